//! Decodes the words that hold percent escapes.

use std::ops::Range;

use agentsec_formats::decode::percent_escape;

use super::{Decoded, Encoding};

const MIN_LEN: usize = 16;

pub fn find(text: &str) -> impl Iterator<Item = Decoded> {
    let bytes = text.as_bytes();
    let is_part = |byte: &&u8| byte.is_ascii_graphic() && !b"\"'`<>\\".contains(byte);
    let mut end = 0;
    memchr::memchr_iter(b'%', bytes).filter_map(move |at| {
        percent_escape(&bytes[at..]).filter(|_| at >= end)?;
        let start = at - bytes[..at].iter().rev().take_while(is_part).count();
        end = at + bytes[at..].iter().take_while(is_part).count();
        (end - start >= MIN_LEN).then(|| decode(bytes, start..end))
    })
}

fn decode(bytes: &[u8], range: Range<usize>) -> Decoded {
    let mut rest = &bytes[range.clone()];
    let (mut decoded, mut escapes) = (Vec::with_capacity(rest.len()), Vec::new());
    while let Some(&first) = rest.first() {
        let escaped = percent_escape(rest);
        escapes.extend(escaped.map(|_| decoded.len()));
        decoded.push(escaped.unwrap_or(first));
        rest = &rest[if escaped.is_some() { 3 } else { 1 }..];
    }
    // Each byte that is not UTF-8 becomes one space, so that places stay as they are.
    let mut text = String::with_capacity(decoded.len());
    for chunk in decoded.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|_| ' '));
    }
    Decoded { encoding: Encoding::Percent, range, text, escapes }
}
