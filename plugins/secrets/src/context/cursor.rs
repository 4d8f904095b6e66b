//! A cursor over a text, for reading punctuation, words and string literals.

use std::ops::Range;

/// The longest value that a context rule reads.
pub const MAX_VALUE_LEN: usize = 4096;
/// The longest run of white space to skip: enough for indentation and aligned columns.
const MAX_GAP_LEN: usize = 256;

/// It only stops at ASCII or at the end, so each range that it returns lies on character boundaries.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    text: &'a str,
    pub at: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str, at: usize) -> Self {
        Self { text, at }
    }

    pub fn rest(self) -> &'a [u8] {
        &self.text.as_bytes()[self.at..]
    }

    /// The text before it.
    pub fn before(self) -> &'a str {
        &self.text[..self.at]
    }

    pub fn peek(self) -> Option<u8> {
        self.rest().first().copied()
    }

    /// Whether one of `bytes` is next.
    pub fn sees(self, bytes: &[u8]) -> bool {
        self.peek().is_some_and(|byte| bytes.contains(&byte))
    }

    /// Consumes `literal`, in any letter case, if it is next.
    pub fn eat(&mut self, literal: &str) -> bool {
        let found = self.rest().get(..literal.len()).is_some_and(|it| it.eq_ignore_ascii_case(literal.as_bytes()));
        self.at += if found { literal.len() } else { 0 };
        found
    }

    /// Consumes the first of `literals` that is next.
    pub fn eat_any(&mut self, literals: &[&'static str]) -> Option<&'static str> {
        literals.iter().copied().find(|literal| self.eat(literal))
    }

    /// Consumes a quote, which may be escaped.
    pub fn quote(&mut self) -> bool {
        self.eat_any(&["\"", "'", "`", "\\\"", "\\'"]).is_some()
    }

    /// Consumes up to `most` bytes while `wanted` accepts them.
    pub fn take(&mut self, most: usize, mut wanted: impl FnMut(u8) -> bool) -> &'a str {
        let start = self.at;
        let length = self.rest().iter().take(most).take_while(|&&byte| wanted(byte)).count();
        self.at = self.text.floor_char_boundary(start + length);
        &self.text[start..self.at]
    }

    /// Consumes spaces and tabs, and returns whether there were any.
    pub fn spaces(&mut self) -> bool {
        !self.take(MAX_GAP_LEN, |byte| byte == b' ' || byte == b'\t').is_empty()
    }

    /// Consumes line breaks too.
    pub fn whitespace(&mut self) {
        self.take(MAX_GAP_LEN, |byte| byte.is_ascii_whitespace());
    }

    pub fn word(&mut self) -> &'a str {
        self.take(MAX_GAP_LEN, |byte| byte.is_ascii_alphanumeric() || byte == b'_')
    }

    /// Whether at most a comment is left on the line.
    pub fn ends_line(mut self) -> bool {
        self.spaces();
        self.peek().is_none() || self.sees(b"\r\n#;") || self.eat("//")
    }

    /// Consumes a string literal that closes on its line, and returns the range of its contents.
    pub fn string(&mut self) -> Option<Range<usize>> {
        let mut cursor = *self;
        cursor.eat_any(&["u8", "b", "r#", "r", "u", "f", "L", "N", "@"]);
        let quote = cursor.eat_any(&["\"\"\"", "'''", "\"", "'", "`", "\\\"", "\\'", "&quot;"])?.as_bytes();
        let rest = cursor.rest();
        let mut length = 0;
        while !rest.get(length..)?.starts_with(quote) {
            length += match rest.get(length)? {
                b'\n' => return None,
                _ if length > MAX_VALUE_LEN => return None,
                b'\\' => 2,
                _ => 1,
            };
        }
        self.at = cursor.at + length + quote.len();
        Some(cursor.at..cursor.at + length)
    }

    /// Consumes an unquoted value, which ends at white space or one of `stops`.
    pub fn bare(&mut self, stops: &[u8]) -> Option<Range<usize>> {
        // Each `name=` in a chain starts a value, so to read them all to the end would take quadratic time.
        const MAX_SEPARATORS: usize = 8;
        let (start, mut separators) = (self.at, 0);
        let value = self.take(MAX_VALUE_LEN, |byte| {
            separators += usize::from(byte == b'=' || byte == b':');
            separators <= MAX_SEPARATORS && !byte.is_ascii_whitespace() && !stops.contains(&byte)
        });
        (!value.is_empty() && separators <= MAX_SEPARATORS).then_some(start..self.at)
    }
}
