//! Tracks the quote and comment state of the current line, reading each byte at most once.

/// The lexical state at one position in a line.
#[derive(Clone, Copy, Default)]
pub struct Line {
    at: usize,
    pub start: usize,
    /// The quote that is open.
    pub quote: Option<u8>,
    pub in_comment: bool,
}

impl Line {
    /// Moves forward to `to`.
    pub fn advance(&mut self, text: &[u8], to: usize) {
        if let Some(newline) = memchr::memrchr(b'\n', &text[self.at.min(to)..to]) {
            let start = self.at + newline + 1;
            *self = Self { at: start, start, ..Self::default() };
        }
        while self.at < to {
            match (self.quote, &text[self.at..]) {
                (Some(_), [b'\\', b'"' | b'\'' | b'`' | b'\\', ..]) => self.at += 1,
                (Some(open), [byte, ..]) if open == *byte => self.quote = None,
                (None, [byte @ (b'"' | b'\'' | b'`'), ..]) => self.quote = Some(*byte),
                (None, [b'#', b' ', ..] | [b'/', b'/' | b'*', ..]) => self.in_comment = true,
                _ => {}
            }
            self.at += 1;
        }
    }
}
