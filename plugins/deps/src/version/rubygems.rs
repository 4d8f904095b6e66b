//! RubyGems' versions, in which any letter makes a pre-release.

use super::{RELEASE, Version, is_number, runs};

const WORD: i8 = -1;

pub fn parse(text: &str) -> Option<Version> {
    if !text.starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let mut version = Version::default();
    for run in text.replace('-', ".pre.").split('.').flat_map(runs) {
        if is_number(run) {
            version.number(RELEASE, run);
        } else {
            version.trim_zeros();
            version.word(WORD, run);
        }
    }
    version.trim_zeros();
    Some(version.finish())
}
