//! Decides whether a hit goes into the report, or is only counted.

use super::accept::Hit;
use super::load::Shared;
use crate::config::Config;
use crate::findings::{Lines, is_suppressed, may_suppress};

/// Whether a hit goes into the report, or why it is only counted.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Listing {
    Listed,
    Suppressed,
    Unsure,
}

/// Whether a file may hold a comment that suppresses.
pub fn heeds_comments(config: &Config, text: &str) -> bool {
    !config.untrusted && may_suppress(text)
}

/// `has_comments` is what [`heeds_comments`] said of the file.
pub fn listing(shared: &Shared, hit: &Hit, text: &str, lines: &Lines, has_comments: bool) -> Listing {
    let number = lines.number(hit.span.range().start);
    let [line, previous] = [number, number - 1].map(|number| lines.line(text, number));
    if has_comments && is_suppressed(line.unwrap_or_default(), previous, &hit.rule.id) {
        Listing::Suppressed
    } else if hit.confidence < shared.config.min_confidence {
        Listing::Unsure
    } else {
        Listing::Listed
    }
}
