//! Decodes runs of base64, standard or URL-safe, and of hex. Either may be wrapped over lines.

use std::ops::Range;

use agentsec_formats::decode;

use super::{Decoded, Encoding};

/// A shorter run decodes to too little to be a secret.
const MIN_RUN_LEN: usize = 20;
const MIN_TEXT_LEN: usize = 15;
/// Encoders wrap at 60 columns or more, and people at a little less.
const MIN_WRAPPED_LINE_LEN: usize = 40;
/// Text in base64 has both letter cases, with more capitals than a long name does.
const MIN_CAPITALS: usize = 6;
const MAX_INDENTATION_LEN: usize = 64;

/// A table, since the search for runs tests a large share of all bytes.
static IS_DIGIT: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0);
    while byte < table.len() {
        table[byte] = decode::is_base64_digit(byte as u8);
        byte += 1;
    }
    table
};

pub fn find(text: &str) -> impl Iterator<Item = Decoded> {
    let bytes = text.as_bytes();
    let mut at = 0;
    let blocks = std::iter::from_fn(move || {
        let mut start = next_run(bytes, at)?;
        while let Some(end) = end_of_name(bytes, start) {
            start = next_run(bytes, end)?;
        }
        let block = Block::read(bytes, start);
        at = block.end;
        Some(block)
    });
    blocks.flat_map(Block::decode)
}

/// The text that all of `value` encodes in base64, if it is text.
pub fn base64_text(value: &str) -> Option<String> {
    let digits = value.trim_end_matches('=').as_bytes();
    (digits.len() % 4 != 1 && digits.iter().all(is_digit)).then(|| as_text(&unpack(digits, Encoding::Base64)))?
}

/// The same for hex.
pub fn hex_text(value: &str) -> Option<String> {
    let digits = value.as_bytes();
    let is_hex = digits.len().is_multiple_of(2) && digits.iter().all(u8::is_ascii_hexdigit);
    is_hex.then(|| as_text(&unpack(digits, Encoding::Hex)))?
}

fn is_digit(byte: &u8) -> bool {
    IS_DIGIT[usize::from(*byte)]
}

/// The start of the next long run. Scanning each window from its end skips most bytes.
fn next_run(bytes: &[u8], mut at: usize) -> Option<usize> {
    while let Some(other) = bytes.get(at..at + MIN_RUN_LEN)?.iter().rposition(|byte| !is_digit(byte)) {
        at += other + 1;
    }
    Some(at)
}

/// The end of a run that is too short to be wrapped, and that [`Block::decode`] would not try, as most are.
fn end_of_name(bytes: &[u8], start: usize) -> Option<usize> {
    let (mut length, mut capitals, mut hex) = (0, 0, 0);
    for byte in bytes[start..].iter().take_while(|byte| is_digit(byte)).take(MIN_WRAPPED_LINE_LEN) {
        (length, capitals) = (length + 1, capitals + usize::from(byte.is_ascii_uppercase()));
        hex += usize::from(byte.is_ascii_hexdigit());
    }
    (length < MIN_WRAPPED_LINE_LEN && capitals < MIN_CAPITALS && hex < 2 * MIN_TEXT_LEN).then_some(start + length)
}

/// A run of digits, and those that continue it on the next lines.
struct Block {
    digits: Vec<u8>,
    /// Where each line starts, among the digits and in the text.
    lines: Vec<(usize, usize)>,
    /// After any padding.
    end: usize,
}

impl Block {
    fn read(bytes: &[u8], mut start: usize) -> Self {
        let run = |at: usize| bytes[at..].iter().take_while(|byte| is_digit(byte)).count();
        let mut block = Self { digits: Vec::new(), lines: Vec::new(), end: start };
        loop {
            let length = run(start);
            block.lines.push((block.digits.len(), start));
            block.end = start + length;
            block.digits.extend(&bytes[start..block.end]);
            // A word that something follows is the next setting, and not a last line.
            let continues = |&next: &usize| match bytes[next + run(next)..] {
                [b':' | b'(' | b'.', ..] | [b'=' | b' ', b'0'..=b'9' | b'A'..=b'z', ..] => {
                    run(next) >= MIN_WRAPPED_LINE_LEN
                }
                _ => run(next) > 0,
            };
            match next_line(bytes, block.end).filter(|next| length >= MIN_WRAPPED_LINE_LEN && continues(next)) {
                Some(next) => start = next,
                None => break,
            }
        }
        block.end += bytes[block.end..].iter().take(2).take_while(|&&byte| byte == b'=').count();
        block.without_stray_word(bytes)
    }

    /// Drops the last line, if the block decodes to text only without it.
    fn without_stray_word(mut self, bytes: &[u8]) -> Self {
        let is_text = |digits: &[u8]| digits.len() % 4 != 1 && as_text(&unpack(digits, Encoding::Base64)).is_some();
        if let [_, .., (first, _)] = self.lines[..]
            && !bytes[..self.end].ends_with(b"=")
            && is_text(&self.digits[..first])
            && !is_text(&self.digits)
        {
            self.end = self.place(first - 1) + 1;
            self.digits.truncate(first);
            self.lines.pop();
        }
        self
    }

    fn decode(self) -> Vec<Decoded> {
        let mut found = Vec::new();
        let mut start = 0;
        for run in self.digits.split(|byte| !byte.is_ascii_hexdigit()) {
            if run.len() >= 2 * MIN_TEXT_LEN {
                self.decode_part(start..start + run.len(), Encoding::Hex, &mut found);
            }
            start += run.len() + 1;
        }
        let capitals = self.digits.iter().filter(|byte| byte.is_ascii_uppercase()).count();
        if capitals >= MIN_CAPITALS && self.digits.iter().any(u8::is_ascii_lowercase) {
            self.decode_part(0..self.digits.len(), Encoding::Base64, &mut found);
        }
        found
    }

    fn decode_part(&self, part: Range<usize>, encoding: Encoding, found: &mut Vec<Decoded>) {
        // Each `group` of digits decodes to `size` bytes.
        let (group, size) = if encoding == Encoding::Hex { (2, 1) } else { (4, 3) };
        let mut keep = |digits: Range<usize>, text| {
            let end = if digits.end >= self.digits.len() { self.end } else { self.place(digits.end - 1) + 1 };
            found.push(Decoded { encoding, range: self.place(digits.start)..end, text, escapes: Vec::new() });
        };
        // Something else may be glued to it, such as a URL's path, so it can start at any digit.
        for start in part.start..part.start + group {
            let bytes = unpack(&self.digits[start..part.end], encoding);
            if let Some(text) = as_text(&bytes) {
                keep(start..if encoding == Encoding::Hex { start + 2 * bytes.len() } else { part.end }, text);
                return;
            }
            let mut at = 0;
            for stretch in bytes.split(|byte| !byte.is_ascii_graphic() && !byte.is_ascii_whitespace()) {
                if stretch.len() >= MIN_TEXT_LEN {
                    let end = start + ((at + stretch.len()) * group).div_ceil(size);
                    keep(start + at * group / size..end, String::from_utf8_lossy(stretch).into_owned());
                }
                at += stretch.len() + 1;
            }
        }
    }

    /// Where a digit is in the text.
    fn place(&self, digit: usize) -> usize {
        let (first, start) = self.lines[self.lines.partition_point(|&(first, _)| first <= digit) - 1];
        start + digit - first
    }
}

/// Skips a line break, which may be escaped, and the indentation after it.
fn next_line(bytes: &[u8], at: usize) -> Option<usize> {
    let breaks = ["\n", "\r\n", "\\n", "\\r\\n", "\\\n", "\\\r\n"];
    let at = at + breaks.iter().find(|it| bytes[at..].starts_with(it.as_bytes()))?.len();
    Some(at + bytes[at..].iter().take(MAX_INDENTATION_LEN).take_while(|byte| b" \t".contains(byte)).count())
}

fn unpack(digits: &[u8], encoding: Encoding) -> Vec<u8> {
    if encoding == Encoding::Hex { decode::hex(digits) } else { decode::base64(digits) }.unwrap_or_default()
}

/// UTF-8, or ASCII in UTF-16 as PowerShell encodes its commands.
fn as_text(bytes: &[u8]) -> Option<String> {
    let is_text =
        |text: &&str| !text.is_empty() && !text.chars().any(|it| it.is_control() && !it.is_ascii_whitespace());
    if bytes.len() >= MIN_TEXT_LEN && bytes.chunks(2).all(|unit| matches!(unit, [1..0x80, 0])) {
        return Some(bytes.iter().step_by(2).map(|&byte| char::from(byte)).collect());
    }
    str::from_utf8(bytes).ok().filter(is_text).map(str::to_owned)
}
