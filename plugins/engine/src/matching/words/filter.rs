//! Finds the words of a text eight bytes at a time, and passes over most of those that no pattern needs.

use serde::{Deserialize, Serialize};

const BITS: usize = 1 << 16;
const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

/// A Bloom filter of words, by their length and their first eight letters in any case.
#[derive(Serialize, Deserialize)]
pub struct WordFilter(Vec<u64>);

impl Default for WordFilter {
    fn default() -> Self {
        Self(vec![0; BITS / 64])
    }
}

impl WordFilter {
    pub fn admit(&mut self, word: &[u8]) {
        let place = place(word, word.len());
        self.0[place / 64] |= 1 << (place % 64);
    }

    /// Visits each word that was admitted, and a few others.
    pub fn visit_admitted(&self, text: &[u8], mut visit: impl FnMut(&[u8])) {
        let mut start = None;
        // The last block is never full, so a word at the very end has an edge too.
        for offset in (0..=text.len()).step_by(64) {
            let in_word = (0..8).fold(0, |bits, part| bits | word_bits(eight(text, offset + 8 * part)) << (8 * part));
            let mut edges = in_word ^ (in_word << 1 | u64::from(start.is_some()));
            while edges != 0 {
                let at = offset + edges.trailing_zeros() as usize;
                edges &= edges - 1;
                let Some(start) = start.take() else {
                    start = Some(at);
                    continue;
                };
                let place = place(&text[start..], at - start);
                if self.0[place / 64] >> (place % 64) & 1 == 1 {
                    visit(&text[start..at]);
                }
            }
        }
    }
}

/// Of the word that starts `text`.
#[inline(always)]
fn place(text: &[u8], length: usize) -> usize {
    let head = (eight(text, 0) | (0x20 * EACH_BYTE)) << (64 - 8 * length.min(8));
    ((head ^ head >> 29).wrapping_add(length as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - BITS.ilog2()))
        as usize
}

/// With zeros past the end.
#[inline(always)]
fn eight(text: &[u8], at: usize) -> u64 {
    match text.get(at..).unwrap_or_default() {
        &[a, b, c, d, e, f, g, h, ..] => u64::from_le_bytes([a, b, c, d, e, f, g, h]),
        rest => rest.iter().rfold(0, |all, &byte| all << 8 | u64::from(byte)),
    }
}

/// A bit for each byte that is an ASCII letter, a digit or `_`.
#[inline(always)]
fn word_bits(bytes: u64) -> u64 {
    // With the top bits clear, adding to each byte carries into its own top bit alone.
    let ascii = bytes & (0x7f * EACH_BYTE);
    let from = |bytes: u64, least: u8| bytes + u64::from(0x80 - least) * EACH_BYTE;
    let within = |bytes, first, last: u8| from(bytes, first) & !from(bytes, last + 1);
    let tops = within(ascii | (0x20 * EACH_BYTE), b'a', b'z') | within(ascii, b'0', b'9') | within(ascii, b'_', b'_');
    ((tops & !bytes) >> 7 & EACH_BYTE).wrapping_mul(0x0102_0408_1020_4080) >> 56
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_the_words_that_a_plain_split_does_wherever_they_stand() {
        for (padding, byte) in (0..140).flat_map(|padding| (0..=u8::MAX).map(move |byte| (padding, byte))) {
            let text = [&b"x".repeat(padding)[..], b" Long_Word_9", &[byte], b"a", &[byte]].concat();
            let words = text.split(|&byte| !(byte.is_ascii_alphanumeric() || byte == b'_')).filter(|it| !it.is_empty());
            let (mut filter, mut found) = (WordFilter::default(), Vec::new());
            words.clone().for_each(|word| filter.admit(&word.to_ascii_uppercase()));
            filter.visit_admitted(&text, |word| found.push(word.to_vec()));
            assert!(words.eq(&found), "{text:?}");
            WordFilter::default().visit_admitted(&text, |word| panic!("{word:?} was not admitted"));
        }
    }
}
