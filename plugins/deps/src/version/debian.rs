//! Debian's and Ubuntu's versions, `EPOCH:UPSTREAM-REVISION`, in which `~` makes a pre-release.

use super::{RELEASE, Version, is_number, take_digits};

pub fn parse(text: &str) -> Option<Version> {
    let (epoch, rest) = text.split_once(':').filter(|(epoch, _)| is_number(epoch)).unwrap_or(("0", text));
    let (upstream, revision) = rest.rsplit_once('-').unwrap_or((rest, "0"));
    if !upstream.starts_with(|first: char| first.is_ascii_digit()) {
        return None;
    }
    let mut version = Version::default();
    version.number(RELEASE, epoch);
    add(&mut version, upstream);
    add(&mut version, revision);
    Some(version)
}

/// Runs of other characters alternate with numbers. The end of a run sorts after `~`, and before all else.
fn add(version: &mut Version, mut text: &str) {
    while !text.is_empty() {
        let (run, rest) = text.split_at(text.find(|c: char| c.is_ascii_digit()).unwrap_or(text.len()));
        for character in run.chars() {
            let rank = match character {
                '~' => -1,
                _ if character.is_ascii_alphabetic() => 1,
                _ => 2,
            };
            version.word(rank, character.encode_utf8(&mut [0; 4]));
        }
        version.word(0, "");
        text = rest;
        version.number(RELEASE, take_digits(&mut text).unwrap_or_default());
    }
    version.word(0, "");
}
