//! Finds the stretches of a text that are written in base64, hex or escapes, and decodes them.

use std::ops::Range;

use agentsec_formats::decode;

use super::encoded::Decoded;
use crate::text::layout;

const MIN_LEN: usize = 20;
const MIN_ESCAPES: usize = 2;

/// Each stretch of base64 or hex that decodes to text.
pub fn blobs(text: &str) -> Vec<Decoded> {
    let decode = |range: Range<usize>| {
        let digits = &text[range.clone()];
        Some((range, hex(digits.trim_start_matches("0x")).or_else(|| base64(digits))?))
    };
    let mut blobs: Vec<_> = stretches(text).into_iter().filter_map(decode).collect();
    blobs.extend(spaced_hex(text).into_iter().filter_map(|range| Some((range.clone(), hex(&text[range])?))));
    blobs
}

/// Each line in which escapes stand for letters or spaces.
pub fn escaped_lines(text: &str) -> impl Iterator<Item = Decoded> {
    let lines = layout::lines(text).filter(|(_, line)| line.bytes().any(|byte| matches!(byte, b'%' | b'&' | b'\\')));
    lines.filter_map(|(offset, line)| {
        let (mut decoded, mut range, mut escapes, mut at) = (String::new(), 0..0, 0, 0);
        while let Some(written) = line[at..].chars().next() {
            let (character, length) = escape(&line[at..]).unwrap_or((written, written.len_utf8()));
            if character != written && (character.is_ascii_alphabetic() || character == ' ') {
                range = if escapes == 0 { offset + at } else { range.start }..offset + at + length;
                escapes += if character == ' ' { 1 } else { MIN_ESCAPES };
            }
            decoded.push(character);
            at += length;
        }
        (escapes >= MIN_ESCAPES).then_some((range, decoded))
    })
}

fn escape(rest: &str) -> Option<(char, usize)> {
    match rest.as_bytes() {
        [b'%', ..] => Some((decode::percent_escape(rest.as_bytes())?.into(), 3)),
        [b'&', b'#', ..] => decode::entity(rest),
        [b'\\', b'u' | b'U', ..] => decode::unicode_escape(rest),
        [b'\\', b'x' | b'0' | b'1', ..] => Some((decode::byte_escape(rest)?.into(), 4)),
        _ => None,
    }
}

/// Runs of base64. One that is wrapped goes on at the start of the next line.
fn stretches(text: &str) -> Vec<Range<usize>> {
    let run_end =
        |from: usize| from + text.as_bytes()[from..].iter().take_while(|&&byte| decode::is_base64_digit(byte)).count();
    let mut stretches = Vec::new();
    let mut start = 0;
    while start < text.len() {
        let mut end = run_end(start);
        let mut last_run = end - start;
        // A long word that ends the line above is no part of it.
        let is_word = text.as_bytes()[start..end].iter().skip(1).all(u8::is_ascii_lowercase);
        while last_run >= MIN_LEN / 2 && !is_word {
            let next = text.len() - text[end..].trim_ascii_start().len();
            if !text[end..next].contains('\n') || run_end(next) == next {
                break;
            }
            end = run_end(next);
            last_run = end - next;
        }
        if end - start >= MIN_LEN {
            stretches.push(start..end);
        }
        start = end + 1;
    }
    stretches
}

/// Runs such as `68 65 78`.
fn spaced_hex(text: &str) -> Vec<Range<usize>> {
    let bytes = text.as_bytes();
    let is_pair =
        |at: usize| at + 1 < bytes.len() && bytes[at].is_ascii_hexdigit() && bytes[at + 1].is_ascii_hexdigit();
    let mut runs = Vec::new();
    let mut start = 0;
    while start < bytes.len() {
        let mut last = start;
        while is_pair(last) && matches!(bytes.get(last + 2), Some(b' ' | b':' | b',')) && is_pair(last + 3) {
            last += 3;
        }
        if last - start >= MIN_LEN * 2 {
            runs.push(start..last + 2);
        }
        start = last + 1;
    }
    runs
}

fn hex(encoded: &str) -> Option<String> {
    let digits = encoded.bytes().filter(|byte| !byte.is_ascii_whitespace() && !matches!(byte, b':' | b','));
    leading_text(&decode::hex(Vec::from_iter(digits.take_while(u8::is_ascii_hexdigit)))?)
}

fn base64(encoded: &str) -> Option<String> {
    leading_text(&decode::base64(Vec::from_iter(encoded.bytes().filter(|&byte| decode::is_base64_digit(byte))))?)
}

/// The text that some bytes start with. A word from the next line may have been taken for their tail.
fn leading_text(bytes: &[u8]) -> Option<String> {
    // PowerShell encodes UTF-16.
    let text = bytes.utf8_chunks().next()?.valid().replace('\0', "");
    (text.len() >= MIN_LEN / 2).then_some(text)
}
