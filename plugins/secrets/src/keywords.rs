//! The one pass over a whole text, which finds the few places that are worth a closer look.

use std::ops::Range;
use std::sync::LazyLock;

use aho_corasick::automaton::Automaton;
use aho_corasick::dfa::DFA;

use crate::family::Family;
use crate::format::Format;
use crate::{catalog, private_key};

/// What may stand at a keyword.
#[derive(Clone, Copy)]
pub enum Lead {
    Token { format: &'static Format, keyword: &'static str },
    Stem(&'static Family),
    PrivateKey,
}

/// Every keyword in `text`, in any letter case, in the order of their ends. They may overlap.
pub fn find(text: &str) -> impl Iterator<Item = (Range<usize>, Lead)> {
    let Index { automaton, leads } = &*INDEX;
    let hits = automaton.try_find_overlapping_iter(text.into()).expect("the automaton has standard match semantics");
    hits.map(|hit| (hit.range(), leads[hit.pattern()]))
}

struct Index {
    automaton: DFA,
    leads: Vec<Lead>,
}

static INDEX: LazyLock<Index> = LazyLock::new(|| {
    let tokens = catalog::formats().flat_map(|format| {
        format.keywords().into_iter().map(move |keyword| (keyword, Lead::Token { format, keyword }))
    });
    let stems = catalog::FAMILIES.iter().map(|family| (family.stem, Lead::Stem(family)));
    let keys = private_key::KEYWORDS.map(|keyword| (keyword, Lead::PrivateKey));
    let (keywords, leads): (Vec<_>, _) = tokens.chain(stems).chain(keys).unzip();
    let automaton = DFA::builder().ascii_case_insensitive(true).build(keywords).expect("the keywords are few");
    Index { automaton, leads }
});
