//! Matches one pattern against a program, with the equivalences that Semgrep applies unasked.
//!
//! Every method takes what is to be done next, and calls it once for each way in which it matches. It
//! returns true to stop the search.

pub mod analysis;
mod bindings;
pub mod document;
pub mod generic;
mod heads;
mod lists;
mod literals;
mod nodes;
pub mod pattern;
mod places;
mod properties;
pub mod regexes;
mod search;
mod statements;
pub mod words;

pub use bindings::{Binding, Bound, Match, Metavariable};
pub use literals::{content_span, is_wildcard, string_regex};
pub use places::Places;
pub use search::{Wanted, matches_node, search};
use serde::{Deserialize, Serialize};

use crate::budget::Budget;
use crate::matching::pattern::Pattern;
use crate::matching::regexes::Regexes;
use crate::semantics::Program;
use crate::semantics::signature::Signature;
use crate::syntax::tree::{Node, Span};

/// The `options` of a rule that change how its patterns match.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Options {
    pub constant_propagation: bool,
    pub symbolic_propagation: bool,
    pub implicit_deep_exprstmt: bool,
    pub vardef_assign: bool,
    pub ac_matching: bool,
    pub commutative_boolop: bool,
    pub symmetric_eq: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            constant_propagation: true,
            symbolic_propagation: false,
            implicit_deep_exprstmt: true,
            vardef_assign: true,
            ac_matching: true,
            commutative_boolop: false,
            symmetric_eq: false,
        }
    }
}

/// All that matching needs besides the pattern.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub program: &'a Program,
    pub source: &'a str,
    pub regexes: &'a Regexes,
    pub budget: &'a Budget,
    pub options: Options,
}

struct Matcher<'a> {
    context: Context<'a>,
    needs: &'a [Signature],
    offers: &'a [Signature],
    bindings: Vec<Binding>,
    /// How many variables are being looked through, which could otherwise go round in a circle.
    indirections: usize,
}

type Next<'n, 'a> = &'n mut dyn FnMut(&mut Matcher<'a>) -> bool;

impl<'a> Matcher<'a> {
    fn new(context: Context<'a>, pattern: &'a Pattern) -> Self {
        let offers = context.program.signatures(context.options.symbolic_propagation);
        Self { context, needs: &pattern.needs, offers, bindings: Vec::new(), indirections: 0 }
    }

    /// False only if neither the code nor any part of it matches.
    fn may_match(&self, pattern: Node, code: Node) -> bool {
        self.offers[code.id as usize].has_all(self.needs[pattern.id as usize])
    }

    fn bind(&mut self, name: &str, span: Span, value: Bound, next: Next<'_, 'a>) -> bool {
        if matches!(name, "$_" | "$..._" | "") {
            return next(self);
        }
        let binding = Binding { name: Metavariable::named(name), span, value };
        if let Some(earlier) = self.bindings.iter().find(|earlier| earlier.name == binding.name) {
            return earlier.agrees(&binding, Some(self.context.program), self.context.source) && next(self);
        }
        self.bindings.push(binding);
        let stop = next(self);
        self.bindings.pop();
        stop
    }

    fn bind_node(&mut self, name: &str, node: Node, next: Next<'_, 'a>) -> bool {
        self.bind(name, node.span(), Bound::Node(node.id), next)
    }

    /// Runs `attempt`, and says whether it matched at all and whether to stop.
    fn try_match(&mut self, next: Next<'_, 'a>, attempt: impl FnOnce(&mut Self, Next<'_, 'a>) -> bool) -> (bool, bool) {
        let mut matched = false;
        let stop = attempt(self, &mut |matcher| {
            matched = true;
            next(matcher)
        });
        (matched, stop)
    }
}
