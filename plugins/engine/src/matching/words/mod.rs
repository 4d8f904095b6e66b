//! The prefilter. A pattern cannot match a file that lacks one of its identifiers, so such a file is not parsed.
//!
//! Strings are no evidence, because constants are folded. A module's name is, because it is matched as it is spelt.

mod filter;

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use self::filter::WordFilter;
use crate::hash::hash;
use crate::matching::is_wildcard;
use crate::matching::pattern::Pattern;
use crate::semantics::signature::{LONGEST_NAME, Signature};
use crate::semantics::{accessor_name, module_name};
use crate::syntax::languages::Language;
use crate::syntax::tree::{Kind, Node, Tree};

pub type WordId = u32;

/// The words that some pattern needs, by their hashes. A collision only lets more files through.
#[derive(Default, Serialize, Deserialize)]
pub struct Vocabulary {
    ids: FxHashMap<u64, WordId>,
    filter: WordFilter,
}

/// Which of them a text has.
#[derive(Default)]
pub struct Present(Vec<bool>);

fn words(text: &str) -> impl Iterator<Item = &[u8]> {
    text.as_bytes().split(|&byte| !(byte.is_ascii_alphanumeric() || byte == b'_')).filter(|word| !word.is_empty())
}

fn folded(word: &[u8]) -> u64 {
    hash(word.iter().map(|byte| byte | 0x20))
}

/// Tells `Function` from `function`.
fn cased(word: &[u8]) -> Option<u64> {
    word.iter().any(u8::is_ascii_uppercase).then(|| hash(word.iter().copied()))
}

impl Vocabulary {
    /// The words that any match of a pattern implies, the longest first.
    pub fn needed_by(&mut self, pattern: &Pattern, language: &Language) -> Vec<WordId> {
        let mut spellings = Vec::new();
        collect(pattern.tree.root(), language, &mut spellings);
        let words = self.admit_words(spellings);
        let has_case = !language.semantics.ignore_case;
        self.insert(words.into_iter().flat_map(|word| [Some(folded(word)), cased(word).filter(|_| has_case)]).flatten())
    }

    /// With case ignored.
    pub fn add<'a>(&mut self, spellings: impl IntoIterator<Item = &'a str>) -> Vec<WordId> {
        let words = self.admit_words(spellings);
        self.insert(words.into_iter().map(folded))
    }

    /// Gives the words in these spellings, which the filter now lets through.
    fn admit_words<'a>(&mut self, spellings: impl IntoIterator<Item = &'a str>) -> Vec<&'a [u8]> {
        let mut all: Vec<_> = spellings.into_iter().flat_map(words).inspect(|word| self.filter.admit(word)).collect();
        all.sort_unstable_by_key(|word| (Reverse(word.len()), *word));
        all.dedup();
        all
    }

    fn insert(&mut self, hashes: impl Iterator<Item = u64>) -> Vec<WordId> {
        let ids = hashes.map(|word| {
            let fresh = self.ids.len() as WordId;
            *self.ids.entry(word).or_insert(fresh)
        });
        ids.collect()
    }

    pub fn present_in(&self, text: &str) -> Present {
        let mut present = vec![false; self.ids.len()];
        self.filter.visit_admitted(text.as_bytes(), |word| {
            if let Some(&id) = self.ids.get(&folded(word)) {
                present[id as usize] = true;
                if let Some(&id) = cased(word).and_then(|word| self.ids.get(&word)) {
                    present[id as usize] = true;
                }
            }
        });
        Present(present)
    }
}

impl Present {
    pub fn has_all(&self, words: &[WordId]) -> bool {
        words.iter().all(|&word| self.0[word as usize])
    }
}

/// A text with the names of the getters and setters that its properties may stand for, and the words that Java
/// would spell in its declarations.
pub fn with_accessors(text: &str) -> String {
    let properties = text.split('.').skip(1).filter_map(|rest| str::from_utf8(words(rest).next()?).ok());
    let accessors =
        properties.flat_map(|name| ["get", "set"].into_iter().filter_map(move |verb| accessor_name(verb, name)));
    accessors.fold(format!("{text} final void"), |all, name| all + " " + &name)
}

/// For each node of a pattern, what the code that matches it must have.
pub fn needed_signatures(pattern: &Tree, language: &Language) -> Vec<Signature> {
    let mut needs = vec![Signature::default(); pattern.node_count()];
    for node in (0..pattern.root().after()).rev().map(|id| pattern.node(id)) {
        // A type is declared elsewhere, and a function may take its name from what holds it.
        let skipped = match node.kind() {
            Kind::Typed => 2,
            Kind::Function => 1,
            _ => optional_parts(node, language),
        };
        let own = needed_spelling(node, language).map_or(Signature::of_kind(node.kind()), Signature::of);
        needs[node.id as usize] = node.children().skip(skipped).fold(own, |all, part| all.and(needs[part.id as usize]));
    }
    needs
}

/// The identifier that a leaf of a pattern demands of the code.
fn needed_spelling<'p>(node: Node<'p>, language: &Language) -> Option<&'p str> {
    let text = node.text();
    // What has no place was made up by the lowering, and is not in the code either.
    let is_spelt = node.kind().is_identifier() && !node.span().range().is_empty();
    // An `import` matches the loader too.
    let is_loader = Some(text) == language.semantics.module_loader;
    let is_literal = !is_wildcard(text) || language.dialect.reserved.contains(&text);
    (is_spelt && !is_loader && is_literal && text.len() <= LONGEST_NAME).then(|| module_name(text))
}

/// How many of its first children a node of a pattern matches without their being spelt.
fn optional_parts(node: Node, language: &Language) -> usize {
    let is_inferred = |name: Node| {
        let mut known = language.semantics.literal_types.into_iter().flatten();
        known.any(|known| known.trim_start_matches(['*', '&']) == name.text())
    };
    usize::from(match node.kind() {
        // A type may be inferred from a literal.
        Kind::Typed => node.written_type().subtree().any(is_inferred),
        // A default import need not say so.
        Kind::Alias => node.imported().text() == "default",
        _ => false,
    })
}

/// The string in `require("name")`.
pub fn loaded_module<'t>(call: Node<'t>, language: &Language) -> Option<Node<'t>> {
    let loader = language.semantics.module_loader?;
    let name = (call.is(Kind::Call) && call.callee().text() == loader).then(|| call.arguments().get(0));
    name.flatten().filter(|name| name.is(Kind::Str))
}

/// Neither a metavariable, an ellipsis nor a regex.
fn is_plain(module: &str) -> bool {
    !module.contains(['$', '=', '\\']) && !module.contains("...")
}

fn collect<'p>(node: Node<'p>, language: &Language, spellings: &mut Vec<&'p str>) {
    spellings.extend(needed_spelling(node, language));
    spellings.extend(loaded_module(node, language).map(Node::text).filter(|name| is_plain(name)).map(module_name));
    node.children().skip(optional_parts(node, language)).for_each(|child| collect(child, language, spellings));
}
