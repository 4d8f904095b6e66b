//! Turns each ecosystem's versions into keys that sort as the ecosystem does.
//!
//! The parsers are lenient, because advisories hold bounds such as `1.2` that a registry would refuse.

pub mod alpine;
pub mod composer;
pub mod debian;
pub mod maven;
pub mod pep440;
pub mod rubygems;
pub mod semver;
#[cfg(test)]
mod tests;

/// Comparable with the versions of the same ecosystem. The default is below all others.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version(Vec<Part>);

/// A part of a negative rank makes a version earlier than it is without the part, and any other makes it later.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Part {
    rank: i8,
    /// So that numbers of any size compare as text.
    digits: usize,
    text: String,
}

/// The rank of the numbers in `1.2.3`.
const RELEASE: i8 = i8::MAX;

impl Version {
    fn number(&mut self, rank: i8, digits: &str) {
        let digits = digits.trim_start_matches('0');
        self.0.push(Part { rank, digits: digits.len(), text: digits.to_owned() });
    }

    fn word(&mut self, rank: i8, word: &str) {
        self.0.push(Part { rank, digits: 0, text: word.to_owned() });
    }

    /// Adds the dotted numbers that `text` starts with, and returns the rest.
    fn release<'a>(&mut self, mut text: &'a str) -> Option<&'a str> {
        self.number(RELEASE, take_digits(&mut text)?);
        while let Some(mut rest) = text.strip_prefix('.')
            && let Some(digits) = take_digits(&mut rest)
        {
            self.number(RELEASE, digits);
            text = rest;
        }
        self.trim_zeros();
        Some(text)
    }

    /// Makes `1.0` equal to `1`.
    fn trim_zeros(&mut self) {
        while self.0.pop_if(|part| part.rank == RELEASE && part.digits == 0).is_some() {}
    }

    fn finish(mut self) -> Self {
        self.word(0, "");
        self
    }
}

fn take_digits<'a>(text: &mut &'a str) -> Option<&'a str> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    *text = rest;
    Some(digits).filter(|digits| !digits.is_empty())
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Splits where digits and other characters meet.
fn runs(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let is_digit = text.chars().next()?.is_ascii_digit();
        let (run, rest) = text.split_at(text.find(|c: char| c.is_ascii_digit() != is_digit).unwrap_or(text.len()));
        text = rest;
        Some(run)
    })
}
