//! Reads binary content: a `GIT binary patch`, whose lines of base 85 hold a zlib stream, and the text in a picture.

use std::io::Read;
use std::sync::LazyLock;

use flate2::bufread::ZlibDecoder;
use gix::bstr::ByteSlice;
use regex::bytes::Regex;

use super::hunks::{Cursor, bare};

const DIGITS: &[u8; 85] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~";

pub enum Block {
    Literal(Vec<u8>),
    Delta(Vec<u8>),
}

/// Reads the block that makes the new file, and passes over the one that undoes it. `None` if it is damaged, or
/// holds more than `limit`.
pub fn read(lines: &mut Cursor, limit: usize) -> Option<Block> {
    let (kind, size) = bare(lines.next()?).split_once_str(" ")?;
    let encoded = body(lines);
    if lines.next_if(|line| line.starts_with(b"literal ") || line.starts_with(b"delta ")).is_some() {
        body(lines);
    }
    let size = size.to_str().ok()?.parse().ok().filter(|size| *size <= limit)?;
    let deflated = encoded.into_iter().map(decode).collect::<Option<Vec<_>>>()?.concat();
    let (bytes, _) = inflate(&deflated, size)?;
    match kind {
        b"literal" => Some(Block::Literal(bytes)),
        b"delta" => Some(Block::Delta(bytes)),
        _ => None,
    }
}

/// The content of a zlib stream that must hold `size` bytes, and the stream's own length.
pub fn inflate(stream: &[u8], size: usize) -> Option<(Vec<u8>, usize)> {
    let (mut decoder, mut bytes) = (ZlibDecoder::new(stream), Vec::new());
    (&mut decoder).take(size as u64 + 1).read_to_end(&mut bytes).ok()?;
    (bytes.len() == size).then(|| (bytes, decoder.total_in() as usize))
}

/// Each run of printable characters on a line of its own, whether it is in ASCII or in UTF-16.
pub fn printable(bytes: &[u8]) -> Vec<u8> {
    static RUN: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?-u)[\t -~]{8,}|(?:[\t -~]\x00){7,}[\t -~]").expect("the pattern is valid"));
    let runs = RUN.find_iter(bytes).flat_map(|run| run.as_bytes().iter().chain(b"\n"));
    runs.copied().filter(|byte| *byte != 0).collect()
}

fn body<'a>(lines: &mut Cursor<'a>) -> Vec<&'a [u8]> {
    let body = std::iter::from_fn(|| lines.next_if(|line| !bare(line).is_empty() && !line.contains(&b' ')));
    let body = body.map(bare).collect();
    lines.next_if(|line| bare(line).is_empty());
    body
}

/// A letter gives the number of bytes, and each five digits give four of them.
fn decode(line: &[u8]) -> Option<Vec<u8>> {
    let (length, digits) = match line.split_first()? {
        (letter @ b'A'..=b'Z', digits) => (letter - b'A' + 1, digits),
        (letter @ b'a'..=b'z', digits) => (letter - b'a' + 27, digits),
        _ => return None,
    };
    let mut bytes = Vec::new();
    for group in digits.chunks(5) {
        let add = |number: u32, digit: &u8| number.checked_mul(85)?.checked_add(DIGITS.find_byte(*digit)? as u32);
        bytes.extend(group.iter().try_fold(0, add)?.to_be_bytes());
    }
    bytes.get(..usize::from(length)).map(<[u8]>::to_vec)
}
