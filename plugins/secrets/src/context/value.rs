//! Classifies a candidate value as a secret to report, one to mask only, or neither.

use agentsec_sdk::Confidence;

use super::non_secret::{is_location, is_name, is_placeholder, is_reference, is_standard_id};
use super::words::{is_random, words};
use crate::{encoded, placeholder};

/// How secret-like a value must be. The weaker its context, the stricter the requirement.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Expect {
    /// A plain word will do.
    Anything,
    /// It needs a digit or a symbol.
    Mixed,
    /// It has to be long and random.
    Random,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Verdict {
    Report(Confidence),
    /// It is probably harmless, but masking it costs a reader nothing.
    Mask,
}

const MIN_LEN: usize = 4;
const MIN_MIXED_LEN: usize = 6;
const MIN_RANDOM_LEN: usize = 16;

/// `None` for code, labels and other text that has to stay readable.
pub fn classify(value: &str, expect: Expect) -> Option<Verdict> {
    let shortest = match expect {
        Expect::Anything => MIN_LEN,
        Expect::Mixed => MIN_MIXED_LEN,
        Expect::Random => MIN_RANDOM_LEN,
    };
    if value.len() < shortest || !value.chars().any(char::is_alphanumeric) {
        return None;
    }
    let has_digit = value.bytes().any(|byte| byte.is_ascii_digit());
    if is_random_with_symbols(value) {
        return Some(Verdict::Report(Confidence::High));
    }
    if is_location(value) || is_standard_id(value) || is_minified_code(value) {
        return None;
    }
    if is_reference(value) {
        let mut pieces = value.split(|it: char| !it.is_ascii_alphanumeric());
        return pieces.any(|piece| is_random(piece) && piece.contains(char::is_numeric)).then_some(Verdict::Mask);
    }
    if value.contains(char::is_whitespace) {
        let is_grouped = has_digit && is_random(value) && value.split(' ').all(|group| group.len() >= 4);
        return (expect == Expect::Anything && (is_grouped || is_passphrase(value)))
            .then_some(Verdict::Report(Confidence::Medium));
    }
    if is_random(value) && (has_digit || !is_abbreviations(value)) {
        let is_long = value.len() >= MIN_RANDOM_LEN;
        let encodes_placeholder = encoded::base64_text(value).is_some_and(|text| is_placeholder(text.trim()));
        return Some(if encodes_placeholder || is_public(value) || is_hand_typed(value) {
            Verdict::Mask
        } else {
            Verdict::Report(if is_long && expect != Expect::Random { Confidence::High } else { Confidence::Medium })
        });
    }
    if expect == Expect::Random || is_name(value, expect) {
        return None;
    }
    let is_mixed = has_digit || value.trim_end_matches([':', '?', '*']).contains(|it| "!#$%&*+=?@^~".contains(it));
    if is_placeholder(value) {
        return (has_digit && value.contains(char::is_alphabetic)).then_some(Verdict::Mask);
    }
    let is_number = !value.contains(char::is_alphabetic);
    let is_secret = if is_number {
        expect == Expect::Anything && value.bytes().all(|byte| byte.is_ascii_digit())
    } else {
        is_mixed || (expect == Expect::Anything && value.is_ascii())
    };
    is_secret.then_some(Verdict::Report(Confidence::Medium))
}

/// Whether a person typed it. In long base64, a run of `A` is zero bytes, and not filler.
fn is_hand_typed(value: &str) -> bool {
    let without_zeros = value.replace("AAA", "");
    placeholder::is_hand_typed(if without_zeros.len() >= 32 { &without_zeros } else { value })
}

/// Whether it is random over letters and symbols, so that any template syntax or space in it is there by chance.
fn is_random_with_symbols(value: &str) -> bool {
    let symbols = value.bytes().filter(|byte| byte.is_ascii_punctuation() && !b"-_./+=:".contains(byte));
    let symbols = symbols.fold(0_u128, |seen, byte| seen | 1 << byte).count_ones();
    let letters = value.bytes().filter(u8::is_ascii_alphabetic).count();
    let is_varied = || match value.len() {
        ..12 => false,
        12..32 => {
            let has = |class: fn(&u8) -> bool| value.as_bytes().iter().any(class);
            symbols >= 2 && has(u8::is_ascii_lowercase) && has(u8::is_ascii_uppercase) && !value.contains("${")
        }
        _ => symbols >= 4,
    };
    is_varied()
        && value.is_ascii()
        && value.matches(' ').count() * 12 < value.len()
        && letters * 3 > value.len()
        && words(value).count() * 5 > letters * 2
        && !["://", "a-z", "A-Z", "0-9", "\\d+", "\\w+", "\\s*"].iter().any(|marker| value.contains(marker))
        && !is_minified_code(value)
}

fn is_minified_code(value: &str) -> bool {
    let markers = ["function", "return", "this.", "=>", "${", "{{"];
    value.bytes().filter(|byte| b"=,()[]".contains(byte)).count() > 2 + value.len() / 5
        || markers.iter().filter(|marker| value.contains(**marker)).count() > 1
}

/// Whether it is words such as `db_pwd_cfg`, which only seem random for want of vowels.
fn is_abbreviations(value: &str) -> bool {
    let is_one_case = !value.contains(char::is_uppercase) || !value.contains(char::is_lowercase);
    let is_identifier = value.bytes().all(|byte| byte.is_ascii_alphabetic() || b"-_.".contains(&byte));
    is_identifier && (value.len() < MIN_RANDOM_LEN || (is_one_case && value.contains(['-', '_', '.'])))
}

/// Several plain words, with none of the short ones that a sentence needs.
fn is_passphrase(value: &str) -> bool {
    let is_word = |word: &str| word.len() >= 4 && word.bytes().all(|byte| byte.is_ascii_lowercase());
    value.split(' ').count() >= 4
        && value.split(' ').all(is_word)
        && !is_placeholder(value)
        && !is_name(value, Expect::Anything)
}

/// Whether its form says that it is meant to be published, or is a digest or an address.
fn is_public(value: &str) -> bool {
    const PREFIXES: &[&str] = &[
        "pk_live_",
        "pk_test_",
        "pk.eyJ",
        "phc_",
        "sb_publishable_",
        "sha1-",
        "sha256-",
        "sha256:",
        "sha384-",
        "sha512-",
    ];
    PREFIXES.iter().any(|prefix| value.starts_with(prefix)) || (value.starts_with("0x") && value.len() == 42)
}
