//! Finds all token keywords in one pass over a text, so that only those positions are checked further.

use std::ops::Range;
use std::sync::LazyLock;

use crate::automaton::Keywords;
use crate::family::Family;
use crate::format::Format;
use crate::{catalog, private_key};

/// Which check a keyword triggers.
#[derive(Clone, Copy)]
pub enum Trigger {
    Token { format: &'static Format, keyword: &'static str },
    Family(&'static Family),
    PrivateKey,
}

/// Every keyword in `text`, in any letter case, in the order of their ends. They may overlap.
pub fn find(text: &str) -> impl Iterator<Item = (Range<usize>, Trigger)> {
    KEYWORDS.find(text)
}

static KEYWORDS: LazyLock<Keywords<Trigger>> = LazyLock::new(|| {
    let tokens = catalog::formats().flat_map(|format| {
        format.keywords().into_iter().map(move |keyword| (keyword, Trigger::Token { format, keyword }))
    });
    let stems = catalog::FAMILIES.iter().map(|family| (family.stem, Trigger::Family(family)));
    let keys = private_key::KEYWORDS.map(|keyword| (keyword, Trigger::PrivateKey));
    Keywords::new(tokens.chain(stems).chain(keys))
});
