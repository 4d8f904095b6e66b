//! Semantic Versioning, for crates.io, npm, NuGet and Go. Go's pseudo-versions are pre-releases.

use super::{Version, is_number};

const PRE_RELEASE: i8 = -1;
const NUMBER: i8 = 1;
const WORD: i8 = 2;

pub fn parse(text: &str) -> Option<Version> {
    let mut version = Version::default();
    let without_build = text.trim_start_matches(['v', '=']).split('+').next()?;
    let rest = version.release(without_build)?;
    if !rest.is_empty() {
        // Early npm packages left the hyphen out, as in `1.0.0beta`.
        if !rest.starts_with(|c: char| c == '-' || c.is_ascii_alphabetic()) {
            return None;
        }
        version.word(PRE_RELEASE, "");
        for identifier in rest.strip_prefix('-').unwrap_or(rest).split('.') {
            if is_number(identifier) { version.number(NUMBER, identifier) } else { version.word(WORD, identifier) }
        }
    }
    Some(version.finish())
}
