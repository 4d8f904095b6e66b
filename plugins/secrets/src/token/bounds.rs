//! Checks a token's boundaries, to reject a part of a longer word or blob that happens to fit its shape.

use std::ops::Range;

use crate::format::Anchor;
use crate::shape::{Alphabet, BASE64};

/// This much more base64 around a token makes it part of an image or the like, and not of a URL's path.
const MIN_BLOB_LEN: usize = 32;

/// Whether the text at `token` starts and ends there.
pub fn stands_alone(text: &[u8], token: &Range<usize>, anchor: Anchor) -> bool {
    let ends = match text[token.end..] {
        [next, ..] if next.is_ascii_alphanumeric() => false,
        // With no prefix to go by, the shape must account for the whole value.
        [b'-' | b'_' | b'+' | b'/' | b'(', ..] => !matches!(anchor, Anchor::Name(_)),
        [b'.', next, ..] if next.is_ascii_alphanumeric() => !matches!(anchor, Anchor::Name(_)),
        _ => true,
    };
    ends && starts_word(&text[..token.start]) && !is_in_blob(text, token)
}

/// Whether a word can start after `before`. Escapes such as `\n`, `%20` and `\u0022` end in a letter or a digit.
pub fn starts_word(before: &[u8]) -> bool {
    match before {
        [.., b'\\', b'n' | b'r' | b't'] | [.., b'\\', b'u', _, _, _, _] => true,
        [.., b'%', high, low] if high.is_ascii_hexdigit() && low.is_ascii_hexdigit() => true,
        // Telegram's URLs.
        [.., b'/', b'b', b'o', b't'] => true,
        [.., last] => !last.is_ascii_alphanumeric(),
        [] => true,
    }
}

/// The end of the characters of `alphabet` from `at`. JSON writers escape some of those of base64.
pub fn run_end(text: &[u8], mut at: usize, alphabet: Alphabet) -> usize {
    loop {
        let (character, length) = match text[at..] {
            [b'\\', b'/', ..] => (b'/', 2),
            [b'\\', b'u', b'0', b'0', b'2', b'b' | b'B', ..] => (b'+', 6),
            [b'\\', b'u', b'0', b'0', b'3', b'd' | b'D', ..] => (b'=', 6),
            [byte, ..] => (byte, 1),
            [] => return at,
        };
        if !alphabet.has(character) {
            return at;
        }
        at += length;
    }
}

fn is_in_blob(text: &[u8], token: &Range<usize>) -> bool {
    let is_base64 = |byte: &&u8| BASE64.has(**byte);
    let before = text[..token.start].iter().rev().take(MIN_BLOB_LEN).take_while(is_base64);
    let around = before.chain(text[token.end..].iter().take(MIN_BLOB_LEN).take_while(is_base64));
    text[token.clone()].iter().all(|&byte| BASE64.has(byte))
        && around.clone().count() >= MIN_BLOB_LEN
        && around.filter(|byte| byte.is_ascii_uppercase()).count() >= MIN_BLOB_LEN / 8
}
