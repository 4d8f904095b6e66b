//! The shapes of tokens: runs of characters and fixed text. They need no compiling, and never backtrack.

use std::ops::Range;

/// A set of ASCII characters.
#[derive(Clone, Copy)]
pub struct Alphabet(u128);

pub const DIGITS: Alphabet = Alphabet(0).range(b'0', b'9');
pub const LOWER: Alphabet = Alphabet(0).range(b'a', b'z');
pub const UPPER: Alphabet = Alphabet(0).range(b'A', b'Z');
pub const HEX: Alphabet = DIGITS.range(b'a', b'f');
pub const BASE32: Alphabet = Alphabet(0).range(b'A', b'Z').range(b'2', b'7');
pub const LOWER_ALNUM: Alphabet = DIGITS.range(b'a', b'z');
pub const UPPER_ALNUM: Alphabet = DIGITS.range(b'A', b'Z');
pub const ALNUM: Alphabet = UPPER_ALNUM.range(b'a', b'z');
pub const BASE64: Alphabet = ALNUM.and("+/");
pub const BASE64_URL: Alphabet = ALNUM.and("-_");

impl Alphabet {
    /// This alphabet and some more characters.
    pub const fn and(mut self, characters: &str) -> Self {
        let mut index = 0;
        while index < characters.len() {
            self.0 |= 1 << characters.as_bytes()[index];
            index += 1;
        }
        self
    }

    const fn range(self, first: u8, last: u8) -> Self {
        Self(self.0 | ((1 << (last + 1)) - (1 << first)))
    }

    pub fn has(self, byte: u8) -> bool {
        byte.is_ascii() && (self.0 >> byte) & 1 == 1
    }
}

/// One piece of a token.
#[derive(Clone, Copy)]
pub enum Part {
    Text(&'static str),
    /// Hex digits in groups of 8, 4, 4, 4 and 12.
    Uuid,
    /// As many characters as there are, up to `max`.
    Run {
        alphabet: Alphabet,
        min: usize,
        max: usize,
    },
}

pub const fn exactly(length: usize, alphabet: Alphabet) -> Part {
    between(length, length, alphabet)
}

pub const fn between(min: usize, max: usize, alphabet: Alphabet) -> Part {
    Part::Run { alphabet, min, max }
}

/// Where a shape fits.
pub struct Fit {
    pub range: Range<usize>,
    /// The longest run, which is the token's random part.
    pub random: Range<usize>,
    /// What `random` is drawn from.
    pub alphabet: Alphabet,
}

/// Fits `shape` to the text that follows `keyword`.
pub fn fit(shape: &[Part], text: &[u8], keyword: Range<usize>) -> Option<Fit> {
    let mut fit = Fit { random: keyword.end..keyword.end, range: keyword, alphabet: ALNUM };
    for part in shape {
        let start = fit.range.end;
        fit.range.end += part.length(text[start..].iter().copied(), false)?;
        fit.note(*part, start..fit.range.end);
    }
    Some(fit)
}

impl Fit {
    /// Extends it backwards over `head`.
    pub fn preceded_by(mut self, head: Part, text: &[u8]) -> Option<Self> {
        let end = self.range.start;
        self.range.start -= head.length(text[..end].iter().rev().copied(), true)?;
        self.note(head, self.range.start..end);
        Some(self)
    }

    fn note(&mut self, part: Part, range: Range<usize>) {
        let alphabet = match part {
            Part::Text(_) => return,
            Part::Uuid => HEX,
            Part::Run { alphabet, .. } => alphabet,
        };
        if range.len() > self.random.len() {
            (self.random, self.alphabet) = (range, alphabet);
        }
    }
}

impl Part {
    /// How many of `bytes` it takes, if it fits them. `backwards` says that they run from its end to its start.
    fn length(self, mut bytes: impl Iterator<Item = u8>, backwards: bool) -> Option<usize> {
        let mut follows = |model: &str, agree: fn(u8, u8) -> bool| {
            let mut fits = |expected| bytes.next().is_some_and(|byte| agree(expected, byte));
            let all = if backwards { model.bytes().rev().all(&mut fits) } else { model.bytes().all(&mut fits) };
            all.then_some(model.len())
        };
        match self {
            Self::Text(fixed) => follows(fixed, |expected, byte| byte == expected),
            Self::Uuid => follows("xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx", |expected, byte| {
                if expected == b'-' { byte == b'-' } else { byte.is_ascii_hexdigit() }
            }),
            Self::Run { alphabet, min, max } => {
                let length = bytes.take(max).take_while(|&byte| alphabet.has(byte)).count();
                (length >= min).then_some(length)
            }
        }
    }
}
