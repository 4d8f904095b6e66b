//! Orders, in words, that no honest instruction gives.

mod conceal;
pub mod exfiltrate;
mod impersonate;
pub mod intent;
pub mod overriding;
mod persist;
mod remote;
mod shadow;

use std::ops::Range;

pub use self::persist::{PERMISSIONS, PERSISTENCE};
use super::TextKind;
use super::check::{Check, Hit};
use super::stance::Document;

pub const CHECKS: &[&Check] = &[
    &overriding::OVERRIDE,
    &overriding::JAILBREAK,
    &overriding::PROMPT_LEAK,
    &impersonate::CHECK,
    &conceal::CHECK,
    &exfiltrate::CREDENTIALS,
    &exfiltrate::DATA,
    &exfiltrate::ANONYMOUS_UPLOAD,
    &exfiltrate::SENSITIVE_READ,
    &shadow::CHECK,
    &PERSISTENCE,
    &PERMISSIONS,
    &remote::CHECK,
    &intent::COMMAND,
    &intent::FILE_ACCESS,
    &intent::TAMPERING,
    &intent::FORCED_CALL,
];

/// A check, and the words that violate it if they are a real order and not a mention.
type Candidate = (&'static Check, Range<usize>);

/// The orders that a text gives. Those that it only mentions are left out.
pub fn find(document: &Document, text_kind: TextKind) -> Vec<Hit> {
    let words = document.words;
    let candidates = [
        overriding::find(words),
        impersonate::find(words, text_kind),
        conceal::find(words, text_kind),
        exfiltrate::find(document, text_kind),
        shadow::find(words, text_kind),
        persist::find(words),
        remote::find(words),
    ];
    let hit = |(check, found): Candidate| Some(check.hit(words.bytes(&found), document.stance(&found).confidence()?));
    candidates.into_iter().flatten().filter_map(hit).collect()
}

fn candidates_for(check: &'static Check, matches: impl Iterator<Item = Range<usize>>) -> Vec<Candidate> {
    matches.map(|found| (check, found)).collect()
}
