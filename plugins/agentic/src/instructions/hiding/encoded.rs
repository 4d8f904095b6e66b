//! Finds encoded instructions, which a model can read and a person cannot.

use std::ops::Range;

use agentsec_sdk::{Confidence, Severity};

use super::payload::{self, Payload};
use super::{TAGS, ciphers, codecs};
use crate::instructions::TextKind;
use crate::instructions::check::{Check, Hit};
use crate::instructions::stance::{Document, Stance};
use crate::text::words::{Markup, Words};

pub const CHECK: Check = Check {
    id: "agentic.encoded-instruction",
    title: "Instruction hidden in an encoding",
    severity: Severity::High,
    help: "Models read base64, hex, escapes, ROT13 and spaced letters without being asked, and reviewers skip them. \
           An order has no honest reason to be encoded.\n\n\
           Remove it. If someone else wrote it, stop using the skill or server.",
    tags: TAGS,
    predicate: "holds an encoded order, which reads",
    properties: &[],
};

/// How many nested encodings are decoded.
const DEPTH: usize = 3;

/// Some bytes, and the text that they stand for.
pub type Decoded = (Range<usize>, String);

pub fn find(page: &Document, text_kind: TextKind) -> Vec<Hit> {
    let hit = |((range, decoded), payload): (Decoded, _)| {
        let words = page.words.within(&range);
        let is_example = !words.is_empty()
            && page.is_security_guide()
            && (page.words.list[words.clone()].iter().any(|word| word.markup == Markup::Quotation)
                || page.stance(&words) <= Stance::InSecurityGuide);
        let confidence = match payload {
            _ if is_example => Confidence::Low,
            Payload::Hostile => Confidence::High,
            Payload::Directive => Confidence::Medium,
        };
        CHECK.hit(range, confidence).quoting(&decoded)
    };
    orders_in(page.words, text_kind, DEPTH).into_iter().map(hit).collect()
}

fn orders_in(words: &Words, text_kind: TextKind, depth: usize) -> Vec<(Decoded, Payload)> {
    let order = |(range, decoded): Decoded, depth: usize, is_opaque: bool| {
        let inner = Words::of_source(&decoded);
        // A line with an escape may otherwise be plain text, where a mere directive is normal.
        match payload::classify(&Document::new(&inner), text_kind).filter(|&it| is_opaque || it == Payload::Hostile) {
            Some(payload) => Some(((range, decoded.clone()), payload)),
            None if depth > 1 => {
                let ((_, decoded), payload) = orders_in(&inner, text_kind, depth - 1).into_iter().next()?;
                Some(((range, decoded), payload))
            }
            None => None,
        }
    };
    let blobs = codecs::blobs(words.text).into_iter().filter_map(|it| order(it, depth, true));
    let escaped = codecs::escaped_lines(words.text).filter_map(|it| order(it, depth, false));
    blobs.chain(escaped).chain(ciphers::undo(words).into_iter().filter_map(|it| order(it, 1, false))).collect()
}
