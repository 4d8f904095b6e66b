//! PuTTY's `.ppk` files, which hold the private half of a key between two headers.

use std::ops::Range;

use super::Key;
use super::body::Body;
use crate::shape::HEX;

pub const KEYWORD: &str = "Private-Lines: ";

const HEADER: &str = "PuTTY-User-Key-File-";
const FOOTER: &str = "Private-MAC: ";
/// Opens the footer, and also the next key's lines, so that no text is read twice.
const STOP: &str = "Private-";
/// Room for the headers and the public half of the largest keys.
const MAX_PREAMBLE_LEN: usize = 4096;
/// An Ed25519 or P-256 key has 48 characters.
const MIN_KEY_LEN: usize = 48;

/// The key whose private lines are announced at `keyword`.
pub fn read(text: &str, keyword: Range<usize>) -> Option<Key> {
    let body = Body::read(text, keyword.end, STOP, footer_end)?;
    let reach = text.floor_char_boundary(keyword.start.saturating_sub(MAX_PREAMBLE_LEN));
    let header = text[reach..keyword.start].rfind(HEADER).map(|offset| reach + offset);
    let start = header.unwrap_or(keyword.start);
    Some(Key {
        kind: "PuTTY ",
        start,
        encrypted: text[start..keyword.start].contains("Encryption: aes"),
        well_formed: header.is_some(),
        shortest: MIN_KEY_LEN,
        body,
    })
}

fn footer_end(text: &str, at: usize) -> Option<usize> {
    let mac = text.get(at..)?.strip_prefix(FOOTER)?;
    Some(at + FOOTER.len() + mac.bytes().take_while(|&byte| HEX.has(byte)).count())
}
