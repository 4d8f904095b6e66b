//! Ranks texts by the words that they share with a query, with Okapi BM25.

use std::collections::{BTreeMap, BTreeSet};

use crate::findings::tally;

/// BM25's `k1`: how soon more repeats of a word stop counting.
const SATURATION: f64 = 1.2;
/// BM25's `b`: how much a text's length counts against it.
const LENGTH_WEIGHT: f64 = 0.75;

/// How often each text has each word.
pub struct Index(Vec<BTreeMap<String, u64>>);

impl Index {
    pub fn new(texts: impl Iterator<Item = String>) -> Self {
        Self(texts.map(|text| tally(words(&text).into_iter())).collect())
    }

    /// One for each text, in order. It is zero if they share no word.
    pub fn scores(&self, query: &str) -> Vec<f64> {
        let lengths: Vec<_> = self.0.iter().map(|counts| counts.values().sum::<u64>() as f64).collect();
        let texts = self.0.len() as f64;
        let mean_length = lengths.iter().sum::<f64>() / texts;
        let mut scores = vec![0.0; self.0.len()];
        for word in BTreeSet::from_iter(words(query)) {
            let counts = self.0.iter().enumerate().filter_map(|(at, counts)| Some((at, *counts.get(&word)? as f64)));
            let holders = counts.clone().count() as f64;
            let rarity = ((texts - holders + 0.5) / (holders + 0.5)).ln_1p();
            for (at, count) in counts {
                let damping = SATURATION * (1.0 - LENGTH_WEIGHT + LENGTH_WEIGHT * lengths[at] / mean_length);
                scores[at] += rarity * count * (SATURATION + 1.0) / (count + damping);
            }
        }
        scores
    }
}

/// In lower case, with names such as `readFile` split, and without the `s` of a plural.
pub fn words(text: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut follows_lower_case = false;
    for character in text.chars() {
        if follows_lower_case && character.is_uppercase() {
            spaced.push(' ');
        }
        follows_lower_case = character.is_lowercase();
        spaced.extend(character.to_lowercase());
    }
    let words = spaced.split(|it: char| !it.is_alphanumeric()).map(|word| word.strip_suffix('s').unwrap_or(word));
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn best(texts: &[&str], query: &str) -> Option<usize> {
        let scores = Index::new(texts.iter().map(|text| (*text).to_owned())).scores(query);
        (0..texts.len()).filter(|&at| scores[at] > 0.0).max_by(|&a, &b| scores[a].total_cmp(&scores[b]))
    }

    #[test]
    fn rare_words_and_short_texts_rank_first() {
        assert_eq!(best(&["a timeout", "the the", "the file", "the lock"], "the timeout"), Some(0));
        assert_eq!(best(&["close it", "close it when all else is done"], "close"), Some(0));
        assert_eq!(best(&["readFile(path)", "write_line"], "Files"), Some(0));
        assert_eq!(best(&["", "one"], "other"), None);
    }
}
