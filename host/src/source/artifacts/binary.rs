//! Reads binary content: a `GIT binary patch`, which is a zlib stream in base 85, and the strings in a media file.

use std::io::Read;
use std::sync::LazyLock;

use flate2::bufread::ZlibDecoder;
use gix::bstr::ByteSlice;
use regex::bytes::Regex;

use super::Budget;
use super::hunks::{Cursor, trim_newline};

const DIGITS: &[u8; 85] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~";

pub enum Block {
    Literal(Vec<u8>),
    Delta(Vec<u8>),
}

/// Reads the forward block and skips the reverse one. `None` if it is damaged, or inflates to more than `limit`.
pub fn read(lines: &mut Cursor, limit: usize, budget: &Budget) -> Option<Block> {
    let (kind, size) = trim_newline(lines.next()?).split_once_str(" ")?;
    let encoded = body(lines);
    if lines.next_if(|line| line.starts_with(b"literal ") || line.starts_with(b"delta ")).is_some() {
        drop(body(lines));
    }
    let size = size.to_str().ok()?.parse().ok().filter(|size| *size <= limit)?;
    let mut deflated = Vec::new();
    for line in encoded {
        deflated.extend(decode(line)?);
    }
    // A block that turns out to be damaged has cost as much as a sound one.
    budget.count_work(size);
    let mut bytes = Vec::new();
    ZlibDecoder::new(&*deflated).take(size as u64 + 1).read_to_end(&mut bytes).ok().filter(|read| *read == size)?;
    match kind {
        b"literal" => Some(Block::Literal(bytes)),
        b"delta" => Some(Block::Delta(bytes)),
        _ => None,
    }
}

/// Each run of printable characters on a line of its own, whether it is in ASCII or in UTF-16.
pub fn printable(bytes: &[u8]) -> Vec<u8> {
    static RUN: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?-u)[\t -~]{8,}|(?:[\t -~]\x00){7,}[\t -~]").expect("the pattern is valid"));
    let runs = RUN.find_iter(bytes).flat_map(|run| run.as_bytes().iter().chain(b"\n"));
    runs.copied().filter(|byte| *byte != 0).collect()
}

/// Moves past a block's lines, and returns them.
fn body<'a>(lines: &mut Cursor<'a>) -> impl Iterator<Item = &'a [u8]> + use<'a> {
    let start = lines.clone();
    let count =
        std::iter::from_fn(|| lines.next_if(|line| !trim_newline(line).is_empty() && !line.contains(&b' '))).count();
    lines.next_if(|line| trim_newline(line).is_empty());
    start.take(count).map(trim_newline)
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
