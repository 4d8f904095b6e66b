//! Finds many keywords in one pass, by a shift-or filter over pairs of bytes. Unlike an automaton's, its steps do not
//! wait for one another, and it takes no time to build.
//!
//! The keywords are dealt into eight buckets. A keyword can end at an offset only if some bucket has each of the four
//! pairs before that offset, at the same distance from a keyword's end.

use std::cmp::Reverse;
use std::ops::Range;

/// The low five bits of a letter are the same in either case.
const PAIR_MASK: u16 = 0x1f1f;
const PAIRS: usize = PAIR_MASK as usize + 1;
/// How many pairs at a keyword's end the filter tests.
const DEPTH: usize = 4;
const BUCKETS: usize = 8;
/// The offsets that one step tests.
const STRIDE: usize = 8;

/// Keywords of two bytes or more, each with a value.
pub struct Keywords<T> {
    /// Sorted by their last pairs, and then longest first.
    entries: Vec<(&'static str, T)>,
    /// For each entry, its [`tail`] and the mask of that tail's bytes. They rule out most entries in one comparison.
    tails: Vec<(u32, u32)>,
    /// For each pair, the index of the first entry that ends with it or with a later one.
    firsts: Vec<u16>,
}

/// For each pair, a byte for each distance from a keyword's end, with the bits of the buckets that lack the pair there.
pub struct Filter(Box<[u32; PAIRS]>);

/// The offsets in a text at which a keyword of some [`Filter`] may end, in order.
pub struct Ends(Vec<u32>);

impl<T: Copy> Keywords<T> {
    pub fn new(entries: impl IntoIterator<Item = (&'static str, T)>) -> Self {
        let mut entries = Vec::from_iter(entries);
        entries.sort_by_key(|(keyword, _)| (last_pair(keyword.as_bytes()), Reverse(keyword.len())));
        let mut firsts = Vec::with_capacity(PAIRS + 1);
        for (index, (keyword, _)) in (0..).zip(&entries) {
            firsts.resize(last_pair(keyword.as_bytes()) + 1, index);
        }
        firsts.resize(PAIRS + 1, entries.len() as u16);
        let mask = |keyword: &str| u32::MAX << (8 * 4_usize.saturating_sub(keyword.len()));
        let tails = entries.iter().map(|(keyword, _)| (tail(keyword.as_bytes()), mask(keyword))).collect();
        Self { entries, tails, firsts }
    }

    pub fn spellings(&self) -> impl Iterator<Item = &'static str> {
        self.entries.iter().map(|&(keyword, _)| keyword)
    }

    /// Every keyword in `text`, in any letter case, in the order of their ends. They may overlap.
    pub fn find(&self, text: &str, ends: &Ends) -> impl Iterator<Item = (Range<usize>, T)> {
        let (mut ends, mut before, mut entries) = (ends.0.iter(), &[][..], 0..0);
        std::iter::from_fn(move || {
            loop {
                if let Some(index) = entries.find(|&index| self.ends(before, index)) {
                    let (keyword, value) = self.entries[index];
                    return Some((before.len() - keyword.len()..before.len(), value));
                }
                before = &text.as_bytes()[..*ends.next()? as usize];
                entries = usize::from(self.firsts[last_pair(before)])..usize::from(self.firsts[last_pair(before) + 1]);
            }
        })
    }

    /// Whether the keyword of an entry ends a text.
    #[inline]
    fn ends(&self, text: &[u8], entry: usize) -> bool {
        let (own, mask) = self.tails[entry];
        (tail(text) ^ own) & mask == 0 && {
            let keyword = self.entries[entry].0.as_bytes();
            text.len().checked_sub(keyword.len()).is_some_and(|start| text[start..].eq_ignore_ascii_case(keyword))
        }
    }
}

impl Filter {
    pub fn new(keywords: impl Iterator<Item = &'static str>) -> Self {
        // A keyword with too few pairs fits anything before its start, so it gets a bucket with others of its length.
        let short_buckets = DEPTH - 1;
        let unused = |bucket| (bucket + 1..DEPTH).map(move |distance| 1_u32 << (8 * distance + bucket));
        let mut misfits = Box::new([!(0..short_buckets).flat_map(unused).sum::<u32>(); PAIRS]);
        for keyword in keywords.map(str::as_bytes) {
            let bucket = match keyword.len() - 2 {
                own if own < short_buckets => own,
                _ => short_buckets + last_pair(keyword) % (BUCKETS - short_buckets),
            };
            for (distance, pair) in keyword.windows(2).rev().take(DEPTH).enumerate() {
                misfits[last_pair(pair)] &= !(1 << (8 * distance + bucket));
            }
        }
        Self(misfits)
    }

    pub fn ends_in(&self, text: &str) -> Ends {
        let (mut rest, mut carried, mut ends) = (text.as_bytes(), 0, Vec::new());
        while rest.len() > 1 {
            let offset = text.len() - rest.len();
            let mut fits = match rest.first_chunk() {
                Some(bytes) => self.step(bytes, &mut carried),
                None => self.step(&padded(rest), &mut carried) & !(u64::MAX << (8 * (rest.len() - 1))),
            };
            while fits != 0 {
                let byte = fits.trailing_zeros() as usize / 8;
                fits &= !(0xff << (8 * byte));
                ends.push((offset + byte + 2) as u32);
            }
            rest = &rest[STRIDE.min(rest.len())..];
        }
        Ends(ends)
    }

    /// A byte of fitting buckets for each pair. `carried` has the misfits that reach from one step into the next.
    #[inline(always)]
    fn step(&self, bytes: &[u8; STRIDE + 1], carried: &mut u64) -> u64 {
        let one = |at: usize| u64::from(self.0[last_pair(&bytes[at..at + 2])]) << (8 * (at % 4));
        let low = *carried | one(0) | one(1) | one(2) | one(3);
        let high = low >> 32 | one(4) | one(5) | one(6) | one(7);
        *carried = high >> 32;
        !(low & 0xffff_ffff | high << 32)
    }
}

#[cold]
fn padded(rest: &[u8]) -> [u8; STRIDE + 1] {
    std::array::from_fn(|at| rest.get(at).copied().unwrap_or_default())
}

/// The last four bytes, the last one highest, with each letter in lower case.
#[inline]
fn tail(bytes: &[u8]) -> u32 {
    let short = || bytes.iter().fold(0, |all, &byte| all >> 8 | u32::from(byte) << 24);
    bytes.last_chunk().map_or_else(short, |&last| u32::from_le_bytes(last)) | 0x2020_2020
}

#[inline(always)]
fn last_pair(bytes: &[u8]) -> usize {
    usize::from(u16::from_le_bytes(*bytes.last_chunk().expect("a keyword has two bytes")) & PAIR_MASK)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_what_a_plain_search_does_wherever_a_keyword_stands() {
        let longest_first = ["a-long-keyword", "apikey", "word", "key", "ya", "d,"];
        let keywords = Keywords::new(longest_first.into_iter().rev().map(|keyword| (keyword, keyword)));
        let filter = Filter::new(keywords.spellings());
        for (skipped, length) in (0..22).flat_map(|skipped| (0..70).map(move |length| (skipped, length))) {
            let text: String = "ApiKEYa-long-keyword, ".chars().cycle().skip(skipped).take(length).collect();
            let lower = &text.to_ascii_lowercase();
            let ending_at = |end: usize| {
                let found = longest_first.into_iter().filter(move |keyword| lower[..end].ends_with(keyword));
                found.map(move |keyword| (end - keyword.len()..end, keyword))
            };
            let expected: Vec<_> = (0..=length).flat_map(ending_at).collect();
            assert!(length < 30 || !expected.is_empty());
            assert_eq!(keywords.find(&text, &filter.ends_in(&text)).collect::<Vec<_>>(), expected, "{text}");
        }
    }
}
