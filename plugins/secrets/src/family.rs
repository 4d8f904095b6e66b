//! Recognises a token by its provider's common prefix (the stem), when the catalog lacks its exact format.
//!
//! ```text
//! sk-ant-  usr-     Xk3…9Qa      gh    k_     Xk3…9Qa
//! stem     labels   random       stem  head   random
//! ```
//!
//! A stem is weaker evidence than a full prefix, so the rest must be more clearly random.

use std::ops::Range;

use agentsec_sdk::{Confidence, File, Finding, Setup};

use crate::context::{in_list, is_random};
use crate::format::Format;
use crate::shape::{self, Alphabet, BASE64_URL, LOWER_ALNUM, Part};
use crate::token::bounds;
use crate::{catalog, placeholder};

/// How much of a body is tested for randomness. More would only cost time.
const SAMPLE: usize = 160;
/// Random text has a capital or a digit among its first so many characters.
const OPENING: usize = 20;
const MAX_LABELS: usize = 5;
const MAX_LABEL_LEN: usize = 16;
/// A shorter stem also occurs inside words, so even when masking it must start a word.
const MIN_UNAMBIGUOUS_LEN: usize = 5;
/// A body in one letter case needs a run this long, which no UUID has.
const MIN_ONE_CASE_RUN_LEN: usize = 24;

/// The tokens of one provider that share a stem.
pub struct Family {
    /// The format whose rule reports them.
    pub format: &'static str,
    pub stem: &'static str,
    /// The kind or the version, between the stem and the body.
    pub head: &'static [Part],
    pub body: Body,
    /// Words before the random part that make it a public key, another provider's, or an ordinary name.
    pub except: &'static str,
}

/// What follows the head. The number is the least length of its random part.
#[derive(Clone, Copy)]
pub enum Body {
    /// In both letter cases, unlike a slug or a digest.
    Mixed(usize, Alphabet),
    /// Hex or one letter case will do too.
    AnyCase(usize, Alphabet),
    Uuid,
}

impl Family {
    pub const fn new(format: &'static str, stem: &'static str, head: &'static [Part], body: Body) -> Self {
        Self { format, stem, head, body, except: "" }
    }

    pub const fn except(self, except: &'static str) -> Self {
        Self { except, ..self }
    }

    /// The finding for the token whose stem may be at `stem`, and the format that reports it.
    pub fn check(&self, setup: &Setup, file: &File, stem: Range<usize>) -> Option<(Finding, &'static Format)> {
        let (text, bytes) = (file.text, file.text.as_bytes());
        let may_be_glued = setup.is_masking() && self.stem.len() >= MIN_UNAMBIGUOUS_LEN;
        if !(may_be_glued || bounds::starts_word(&bytes[..stem.start])) || &text[stem.clone()] != self.stem {
            return None;
        }
        let random = self.body.random_part(text, shape::fit(self.head, bytes, stem.clone())?.range.end)?;
        let mut labels = text[stem.start..random.start].split(['-', '_', '.']).filter(|label| !label.is_empty());
        if labels.any(|label| in_list(self.except, label))
            || (!may_be_glued && continues_random_text(text, stem.start))
            || (!setup.is_masking() && placeholder::is_hand_typed(&text[random.clone()]))
        {
            return None;
        }

        let format = catalog::formats().find(|format| format.id == self.format)?;
        let span = file.span(stem.start..self.body.end(text, random));
        let message = format!(
            "Hard-coded {}, judging by its prefix. Revoke it, and load its replacement at run time.",
            format.title
        );
        let confidence = if format.heuristic { setup.heuristic(file, Confidence::Medium) } else { Confidence::Medium };
        Some((Finding::new(format.rule_id(), message, span.clone()).confidence(confidence).secret(span), format))
    }
}

impl Body {
    /// A sample of the random part of the body at `start`, if it has one.
    fn random_part(self, text: &str, mut start: usize) -> Option<Range<usize>> {
        let (Self::Mixed(shortest, alphabet) | Self::AnyCase(shortest, alphabet)) = self else {
            let uuid = shape::fit(&[Part::Uuid], text.as_bytes(), start..start)?.range;
            return (!text[uuid.end..].starts_with(|it: char| it.is_ascii_alphanumeric())).then_some(uuid);
        };
        for _ in 0..MAX_LABELS {
            let label = run(text, start, LOWER_ALNUM, MAX_LABEL_LEN);
            let is_separator = |&byte: &u8| b"-_.".contains(&byte) && alphabet.has(byte);
            let is_label = text.as_bytes().get(label.end).is_some_and(is_separator);
            // Random text may well open with a letter and a hyphen.
            if !is_label || (label.len() <= 2 && run(text, label.end + 1, alphabet, shortest).len() < shortest) {
                break;
            }
            start = label.end + 1;
        }
        // This cheaply rejects nearly every slug and identifier.
        let mut opening = text[start..].bytes().take(OPENING);
        opening.any(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit()).then_some(())?;
        let random = run(text, start, alphabet, SAMPLE);
        let sample = &text[random.clone()];
        let is_drawn = || is_mixed(sample) || (matches!(self, Self::AnyCase(..)) && has_one_case_run(sample));
        (sample.len() >= shortest && is_drawn()).then_some(random)
    }

    /// Where the token ends, however long it is.
    fn end(self, text: &str, random: Range<usize>) -> usize {
        match self {
            Self::Mixed(_, alphabet) | Self::AnyCase(_, alphabet) => run(text, random.start, alphabet, usize::MAX).end,
            Self::Uuid => random.end,
        }
    }
}

/// At most `most` characters from `start`, without a sentence's full stop.
fn run(text: &str, start: usize, alphabet: Alphabet, most: usize) -> Range<usize> {
    let length = text[start..].bytes().take(most).take_while(|&byte| alphabet.has(byte)).count();
    start..start + text[start..start + length].trim_end_matches('.').len()
}

/// Whether it is random in both letter cases. Identifiers and slugs are mostly words, and have many separators.
fn is_mixed(text: &str) -> bool {
    let count = |class: fn(&u8) -> bool| text.bytes().filter(class).count();
    let words = text.split(|it: char| !it.is_ascii_lowercase()).filter(|word| word.len() >= 3);
    count(u8::is_ascii_uppercase).min(count(u8::is_ascii_lowercase)) * 10 >= text.len()
        && count(u8::is_ascii_punctuation) * 6 <= text.len()
        && words.map(str::len).sum::<usize>() * 2 <= text.len()
        && is_random(text)
}

fn has_one_case_run(text: &str) -> bool {
    text.split(|it: char| !it.is_ascii_alphanumeric()).any(|piece| {
        let is_one_case = !piece.contains(char::is_uppercase) || !piece.contains(char::is_lowercase);
        piece.len() >= MIN_ONE_CASE_RUN_LEN && is_one_case && piece.contains(char::is_numeric) && is_random(piece)
    })
}

/// Whether random URL-safe base64 precedes `at`. A long run of it contains any short stem by chance.
fn continues_random_text(text: &str, at: usize) -> bool {
    let before = &text[at - text[..at].bytes().rev().take(32).take_while(|&byte| BASE64_URL.has(byte)).count()..at];
    before.len() >= 12 && before.ends_with(['-', '_']) && is_mixed(before)
}
