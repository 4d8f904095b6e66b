//! Splits code into words, and knows which of them are about security.

use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, Anchored, Input, MatchKind, StartKind};

/// A topic, its weight, and the starts of its words. One that ends with `$` is a whole word.
const TABLE: &str = include_str!("../../../skills/terms.tsv");

static TERMS: LazyLock<Terms> = LazyLock::new(Terms::parse);

pub struct Terms {
    /// Of each topic: how much a flaw in code about it tends to matter, up to 10.
    pub weights: Vec<f32>,
    /// The topic of each stem, and whether it is a whole word.
    stems: Vec<(usize, bool)>,
    finder: AhoCorasick,
}

impl Terms {
    pub fn get() -> &'static Self {
        &TERMS
    }

    fn parse() -> Self {
        let (mut weights, mut stems, mut texts) = (Vec::new(), Vec::new(), Vec::new());
        for (topic, row) in TABLE.lines().enumerate() {
            let mut cells = row.split_whitespace().skip(1);
            weights.push(cells.next().and_then(|weight| weight.parse().ok()).expect("each topic has a weight"));
            for stem in cells {
                stems.push((topic, stem.ends_with('$')));
                texts.push(stem.trim_end_matches('$'));
            }
        }
        let mut finder = AhoCorasick::builder();
        finder.ascii_case_insensitive(true).start_kind(StartKind::Anchored).match_kind(MatchKind::LeftmostLongest);
        Self { weights, stems, finder: finder.build(texts).expect("the table is small") }
    }

    pub fn topic(&self, word: &str) -> Option<usize> {
        let found = self.finder.find(Input::new(word).anchored(Anchored::Yes))?;
        let (topic, is_whole) = self.stems[found.pattern()];
        (!is_whole || found.end() == word.len()).then_some(topic)
    }

    /// How many words of the text each topic has.
    pub fn count(&self, text: &str) -> Vec<u32> {
        let mut counts = vec![0; self.weights.len()];
        words(text).filter_map(|word| self.topic(word)).for_each(|topic| counts[topic] += 1);
        counts
    }
}

/// `parse`, `XML`, `File` and `name`, from `parseXMLFile_name`.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    let (bytes, mut at) = (text.as_bytes(), 0);
    let is_letter = |byte: &u8| byte.is_ascii_alphabetic() || !byte.is_ascii();
    std::iter::from_fn(move || {
        let start = at + bytes[at..].iter().position(is_letter)?;
        let starts_word = |at: usize| {
            let is_before_lower = bytes.get(at + 1).is_some_and(u8::is_ascii_lowercase);
            bytes[at].is_ascii_uppercase() && (!bytes[at - 1].is_ascii_uppercase() || is_before_lower)
        };
        at = (start + 1..bytes.len()).find(|&at| !is_letter(&bytes[at]) || starts_word(at)).unwrap_or(bytes.len());
        Some(&text[start..at])
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_split_and_their_topics_known() {
        assert_eq!(Vec::from_iter(words("parseXMLFile_größe2(é)")), ["parse", "XML", "File", "größe", "é"]);
        let topic = |word| Terms::get().topic(word);
        assert!(topic("Signing").is_some() && topic("Signing") == topic("hmac") && topic("login") != topic("hmac"));
        assert_eq!([topic("signal"), topic("author"), topic("design")], [None; 3]);
    }
}
