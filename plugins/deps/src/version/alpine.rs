//! Alpine's versions, such as `1.1.1w_p2-r3`.

use super::{RELEASE, Version, is_number};

/// The empty one stands for the release itself.
const SUFFIXES: [&str; 10] = ["alpha", "beta", "pre", "rc", "", "cvs", "svn", "git", "hg", "p"];
const PRE_RELEASES: i8 = 4;
const LETTER: i8 = 20;

pub fn parse(text: &str) -> Option<Version> {
    let (text, revision) = text.rsplit_once("-r").filter(|(_, number)| is_number(number)).unwrap_or((text, "0"));
    let mut version = Version::default();
    // A commit's hash has no order.
    let mut parts = version.release(text.split('~').next()?)?.split('_');
    match parts.next()? {
        "" => {}
        letter if letter.len() == 1 => version.word(LETTER, letter),
        _ => return None,
    }
    for suffix in parts {
        let word = suffix.trim_end_matches(|last: char| last.is_ascii_digit());
        let place = SUFFIXES.iter().position(|known| *known == word)?;
        version.number(place as i8 - PRE_RELEASES, &suffix[word.len()..]);
    }
    let mut version = version.finish();
    version.number(RELEASE, revision);
    Some(version)
}
