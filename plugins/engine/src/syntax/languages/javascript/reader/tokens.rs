//! Reads the keywords and punctuation between oxc's nodes, where no literal can stand.

use super::Reader;
use crate::syntax::tree::Span;

pub fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}')
}

impl Reader<'_> {
    /// Where the next token starts.
    pub(super) fn next_start(&self) -> u32 {
        let mut rest = &self.source[self.read_to as usize..];
        loop {
            rest = rest.trim_ascii_start();
            rest = match rest.as_bytes() {
                [b'\x0b' | 0x80.., ..] if rest.starts_with(is_space) => rest.trim_start_matches(is_space),
                [b'/', b'/', ..] => rest.find(['\n', '\r', '\u{2028}', '\u{2029}']).map_or("", |end| &rest[end..]),
                [b'/', b'*', ..] => rest[2..].split_once("*/").map_or("", |(_, after)| after),
                _ => return (self.source.len() - rest.len()) as u32,
            };
        }
    }

    /// Adds the tokens that start before `end`.
    pub(super) fn tokens(&mut self, end: u32) {
        while self.read_to < end && !self.is_declined {
            let start = self.next_start();
            if start >= end {
                break;
            }
            self.token(start, token_length(&self.source[start as usize..]));
        }
    }

    /// Adds the tokens before the next one that is spelt so, and says where that starts.
    pub(super) fn seek(&mut self, text: &str) -> u32 {
        loop {
            let start = self.next_start();
            let rest = &self.source[start as usize..];
            self.is_declined |= rest.is_empty();
            if self.is_declined || rest.starts_with(text) {
                return start;
            }
            self.token(start, token_length(rest));
        }
    }

    /// Adds the tokens up to the next one that is spelt so, and that one.
    pub(super) fn take(&mut self, text: &str) -> &mut Self {
        let start = self.seek(text);
        if !self.is_declined {
            self.token(start, text.len());
        }
        self
    }

    fn token(&mut self, start: u32, length: usize) {
        let span = Span { start, end: start + length as u32 };
        self.read_to = span.end;
        match &self.source[span.range()] {
            // The lowering ignores these.
            "," | ";" | ")" | "}" => {}
            "public" | "private" | "protected" => self.tree.token("accessibility_modifier", span),
            text => self.tree.token(text, span),
        }
    }
}

fn token_length(rest: &str) -> usize {
    match rest.as_bytes() {
        [b'.', b'.', b'.', ..] => 3,
        [b'=', b'>', ..] => 2,
        [b'a'..=b'z', ..] => rest.bytes().take_while(u8::is_ascii_lowercase).count(),
        _ => rest.chars().next().map_or(0, char::len_utf8),
    }
}
