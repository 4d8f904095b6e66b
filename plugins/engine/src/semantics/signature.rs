//! The prefilter within a file: each subtree has a small Bloom filter of its identifiers and of some kinds of node,
//! so that most attempts to match it fail in one test.

use serde::{Deserialize, Serialize};

use crate::hash::hash;
use crate::semantics::{Program, accessor_name, module_name};
use crate::syntax::tree::{Kind, Node};

/// Longer identifiers are not used as evidence.
pub const LONGEST_NAME: usize = 64;
/// The other bits are for kinds.
const NAME_BITS: u64 = 60;

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct Signature(u64);

impl Signature {
    const EVERYTHING: Self = Self(u64::MAX);

    pub fn has_all(self, needed: Self) -> bool {
        self.0 & needed.0 == needed.0
    }

    pub fn of(identifier: &str) -> Self {
        let hash = hash(module_name(identifier).bytes().map(|byte| byte | 0x20));
        let bit = |random: u64| 1 << (((random & 0xffff) * NAME_BITS) >> 16);
        Self(bit(hash >> 20) | bit(hash >> 40))
    }

    /// Empty unless a pattern of this kind matches only code that has the same signature.
    pub fn of_kind(kind: Kind) -> Self {
        Self(match kind {
            Kind::Index => 1 << NAME_BITS,
            Kind::Assign | Kind::Variable => 2 << NAME_BITS,
            Kind::If => 4 << NAME_BITS,
            Kind::Binary => 8 << NAME_BITS,
            _ => 0,
        })
    }

    pub fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// The signature of each node: the identifiers in its subtree, and those that its names resolve to.
pub fn offers(program: &Program, through_values: bool) -> Vec<Signature> {
    let tree = &program.tree;
    let mut offers =
        Offers { program, through_values, wildcards: Signature::default(), found: vec![None; tree.node_count()] };
    for &(name, origin) in tree.origins() {
        let signature = offers.visit(tree.node(origin));
        if name.is_none() {
            offers.wildcards = offers.wildcards.and(signature);
        }
    }
    offers.visit(tree.root());
    offers.found.into_iter().map(|found| found.unwrap_or(Signature::EVERYTHING)).collect()
}

struct Offers<'p> {
    program: &'p Program,
    through_values: bool,
    wildcards: Signature,
    found: Vec<Option<Signature>>,
}

impl<'p> Offers<'p> {
    fn visit(&mut self, node: Node<'p>) -> Signature {
        let mut all = node.children().fold(Signature::of_kind(node.kind()), |all, child| all.and(self.visit(child)));
        // What has not been visited yet may hold anything.
        let elsewhere = |other: Node| self.found[other.id as usize].unwrap_or(Signature::EVERYTHING);
        // A short string may be a key, or a module's name.
        if node.kind().is_identifier() || node.is(Kind::Str) && module_name(node.text()).len() <= LONGEST_NAME {
            all = all.and(Signature::of(node.text()));
        }
        if node.is(Kind::Label) && self.program.language.semantics.has_properties {
            let accessors = ["get", "set"].into_iter().filter_map(|verb| accessor_name(verb, node.text()));
            all = accessors.fold(all, |all, name| all.and(Signature::of(&name)));
        }
        if node.is(Kind::Name) {
            let imported = if self.program.is_declared(node) { Signature::default() } else { self.wildcards };
            all = self.program.origins(node).map(elsewhere).fold(all.and(imported), Signature::and);
        }
        if self.through_values && matches!(node.kind(), Kind::Name | Kind::Member) {
            all = all.and(self.program.assigned_value(node).map(elsewhere).unwrap_or_default());
        }
        self.found[node.id as usize] = Some(all);
        all
    }
}
