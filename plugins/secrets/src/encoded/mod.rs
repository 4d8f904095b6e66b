//! Finds text that is written in base64, hex or percent escapes, and decodes it.

pub mod escapes;
mod percent;
mod radix;

use std::ops::Range;

pub use self::radix::{base64_text, hex_text};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Encoding {
    Base64,
    Hex,
    Percent,
}

/// A stretch of a text, decoded.
pub struct Decoded {
    pub encoding: Encoding,
    pub range: Range<usize>,
    pub text: String,
    /// The places in `text` of the bytes that were percent escapes.
    escapes: Vec<usize>,
}

/// Each stretch of `text` that decodes to text.
pub fn find(text: &str) -> impl Iterator<Item = Decoded> {
    radix::find(text).chain(percent::find(text))
}

impl Encoding {
    pub fn name(self) -> &'static str {
        match self {
            Self::Base64 => "base64",
            Self::Hex => "hex",
            Self::Percent => "percent escapes",
        }
    }
}

impl Decoded {
    /// What encodes a part of the decoded text. Base64 and hex are unreadable anyway, so they count whole.
    pub fn source(&self, part: Range<usize>) -> Range<usize> {
        let place = |at| self.range.start + at + 2 * self.escapes.partition_point(|&escape| escape < at);
        match self.encoding {
            Encoding::Percent => place(part.start)..place(part.end),
            Encoding::Base64 | Encoding::Hex => self.range.clone(),
        }
    }
}
