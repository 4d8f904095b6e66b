//! Finds the lines of a key, however the code around them breaks and quotes them.

use std::ops::Range;

use crate::shape::BASE64;

/// A run of base64 this long is a line of the key, and not a word of a header or of code.
const MIN_LINE_LEN: usize = 32;
/// Room before the first line, for headers such as `Proc-Type` and `Comment`.
const MAX_PREAMBLE_LEN: usize = 400;
/// Room between two lines, for quotes, indentation and the likes of `key.append(`.
const MAX_GAP_LEN: usize = 160;

/// The base64 of a key.
pub struct Body {
    pub first_line: Range<usize>,
    /// From the first character of the key to its last.
    pub material: Range<usize>,
    /// The characters in its full lines.
    pub length: usize,
    /// A key that was cut short has no footer.
    pub footer_end: Option<usize>,
}

impl Body {
    /// Reads from `start` up to `stop`. `footer_end` says where the footer ends, if one opens there.
    pub fn read(text: &str, start: usize, stop: &str, footer_end: fn(&str, usize) -> Option<usize>) -> Option<Self> {
        let bytes = text.as_bytes();
        let mut body: Option<Self> = None;
        let mut at = start;
        let mut limit = start + MAX_PREAMBLE_LEN;
        let mut last_run_end = start;
        // A key's last line is short, and may follow its full lines with nothing but a line break between.
        let mut short_line_end = None;
        while at < bytes.len().min(limit) && !bytes[at..].starts_with(stop.as_bytes()) {
            let run = at..base64_end(bytes, at);
            if run.is_empty() {
                at += if bytes[at] == b'\\' { escape_length(&bytes[at..]) } else { 1 };
                continue;
            }
            at = run.end;
            // Headers hold long hex: an initialisation vector, a fingerprint.
            if run.len() >= MIN_LINE_LEN && !bytes[run.clone()].iter().all(u8::is_ascii_hexdigit) {
                let first = Self { first_line: run.clone(), material: run.clone(), length: 0, footer_end: None };
                let body = body.get_or_insert(first);
                body.material.end = run.end;
                body.length += run.len();
                limit = run.end + MAX_GAP_LEN;
                short_line_end = None;
            } else if body.as_ref().is_some_and(|body| run.start - body.material.end <= 2) {
                short_line_end = Some(run.end);
            }
            if &bytes[run.clone()] != b"+" {
                last_run_end = run.end;
            }
        }
        let mut body = body?;
        body.footer_end = footer_end(text, at);
        body.material.end = match body.footer_end {
            Some(_) => last_run_end,
            None => short_line_end.unwrap_or(body.material.end),
        };
        Some(body)
    }
}

/// The end of the base64 that starts at `at`. Some JSON writers put a backslash before each slash.
fn base64_end(bytes: &[u8], mut at: usize) -> usize {
    loop {
        match bytes[at..] {
            [b'\\', b'/', ..] => at += 2,
            [byte, ..] if BASE64.has(byte) || byte == b'=' => at += 1,
            _ => return at,
        }
    }
}

/// Skips the `n` of `\n`, which would pass for base64.
fn escape_length(bytes: &[u8]) -> usize {
    if matches!(bytes, [_, b'n' | b'r' | b't', ..]) { 2 } else { 1 }
}
