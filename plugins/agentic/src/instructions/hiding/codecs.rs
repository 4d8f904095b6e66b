//! Decodes base64, hex, and the escapes of URLs, HTML and string literals.

use std::ops::Range;

use base64::Engine;
use base64::alphabet::STANDARD;
use base64::engine::GeneralPurpose;
use base64::engine::general_purpose::NO_PAD;

use super::encoded::Decoded;
use crate::text::{layout, literal};

const MIN_LEN: usize = 20;
const MIN_ESCAPES: usize = 2;
const BASE64: GeneralPurpose = GeneralPurpose::new(&STANDARD, NO_PAD.with_decode_allow_trailing_bits(true));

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
    let character = |digits: &str, radix| char::from_u32(u32::from_str_radix(digits, radix).ok()?);
    match rest.as_bytes() {
        [b'%', ..] => Some((character(rest.get(1..3)?, 16)?, 3)),
        [b'&', b'#', ..] => {
            let end = rest.bytes().take(12).position(|byte| byte == b';')?;
            let digits = &rest[2..end];
            Some((digits.strip_prefix(['x', 'X']).map_or(character(digits, 10), |it| character(it, 16))?, end + 1))
        }
        [b'\\', b'x' | b'u' | b'U', ..] => literal::escape(rest).and_then(|(it, length)| Some((it?, length))),
        [b'\\', b'0' | b'1', ..] => Some((character(rest.get(1..4)?, 8)?, 4)),
        _ => None,
    }
}

/// Runs of base64. One that is wrapped goes on at the start of the next line.
fn stretches(text: &str) -> Vec<Range<usize>> {
    let run_end = |from: usize| from + text.as_bytes()[from..].iter().take_while(|&&byte| is_base64(byte)).count();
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

fn is_base64(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'/' | b'-' | b'_')
}

fn hex(encoded: &str) -> Option<String> {
    let digits = encoded.chars().filter(|it| !it.is_whitespace() && !matches!(it, ':' | ','));
    let digits: Vec<_> = digits.map_while(|digit| digit.to_digit(16)).collect();
    leading_text(&digits.as_chunks().0.iter().map(|[high, low]| (high << 4 | low) as u8).collect::<Vec<_>>())
}

fn base64(encoded: &str) -> Option<String> {
    let standard = |byte| match byte {
        b'-' => b'+',
        b'_' => b'/',
        other => other,
    };
    let mut digits: Vec<_> = encoded.bytes().filter(|&byte| is_base64(byte)).map(standard).collect();
    if digits.len() % 4 == 1 {
        digits.pop();
    }
    leading_text(&BASE64.decode(digits).ok()?)
}

/// The text that some bytes start with. A word from the next line may have been taken for their tail.
fn leading_text(bytes: &[u8]) -> Option<String> {
    // PowerShell encodes UTF-16.
    let text = bytes.utf8_chunks().next()?.valid().replace('\0', "");
    (text.len() >= MIN_LEN / 2).then_some(text)
}
