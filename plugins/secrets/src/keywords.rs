//! Finds all token keywords in one pass over a text, so that only those positions are checked further.

use std::ops::Range;
use std::sync::LazyLock;

use crate::family::Family;
use crate::format::Format;
use crate::keyword_search::{Ends, Filter, Keywords};
use crate::{catalog, context, private_key};

/// Which check a keyword triggers.
#[derive(Clone, Copy)]
pub enum Trigger {
    Token { format: &'static Format, keyword: &'static str },
    Family(&'static Family),
    PrivateKey,
}

/// Where a keyword of a token or of a context may end. One pass over the text serves both.
pub fn ends_in(text: &str) -> Ends {
    static FILTER: LazyLock<Filter> = LazyLock::new(|| Filter::new(KEYWORDS.spellings().chain(context::keywords())));
    FILTER.ends_in(text)
}

/// Every token keyword in `text`, in any letter case, in the order of their ends. They may overlap.
pub fn find(text: &str, ends: &Ends) -> impl Iterator<Item = (Range<usize>, Trigger)> {
    KEYWORDS.find(text, ends)
}

static KEYWORDS: LazyLock<Keywords<Trigger>> = LazyLock::new(|| {
    let tokens = catalog::formats().flat_map(|format| {
        format.keywords().into_iter().map(move |keyword| (keyword, Trigger::Token { format, keyword }))
    });
    let stems = catalog::FAMILIES.iter().map(|family| (family.stem, Trigger::Family(family)));
    let keys = private_key::KEYWORDS.map(|keyword| (keyword, Trigger::PrivateKey));
    Keywords::new(tokens.chain(stems).chain(keys))
});
