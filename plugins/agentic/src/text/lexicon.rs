//! Labels words with what they mean, in any language and any inflection.

use std::ops::Range;

use super::words::{BUCKETS, Separator, Words, bucket};

/// How many leading bytes of a word are hashed to find its terms. No stem may be shorter.
const KEY_BYTES: usize = 4;

/// Terms by meaning. Spaces separate terms, `+` joins the words of one, and a final `*` allows any ending.
pub struct Lexicon<M> {
    /// By the bucket of a term's start.
    entries: Vec<Vec<Entry<M>>>,
}

struct Entry<M> {
    meaning: M,
    words: Vec<String>,
    is_stem: bool,
    is_english: bool,
    /// Folding makes some Russian words look English, so such a term must not match ASCII.
    is_cyrillic: bool,
}

/// Some words and their meaning.
pub struct Label<M> {
    pub meaning: M,
    pub words: Range<usize>,
    pub is_english: bool,
}

impl<M: Copy> Lexicon<M> {
    /// Each row is a meaning, its English terms, and those of other languages.
    pub fn new(rows: &[(M, &str, &str)]) -> Self {
        let mut entries: Vec<Vec<_>> = (0..BUCKETS).map(|_| Vec::new()).collect();
        for &(meaning, english, others) in rows {
            for (terms, is_english) in [(english, true), (others, false)] {
                for term in terms.split_whitespace() {
                    let words: Vec<_> =
                        Words::of_source(term).list.into_iter().map(|it| it.plain.into_owned()).collect();
                    let (is_stem, is_cyrillic) = (term.ends_with('*'), term.contains(|it| ('а'..='я').contains(&it)));
                    entries[key(&words[0])].push(Entry { meaning, words, is_stem, is_english, is_cyrillic });
                }
            }
        }
        Self { entries }
    }

    /// The labels of some words, in order. A word may have several.
    pub fn labels(&self, words: &Words, within: Range<usize>) -> Vec<Label<M>> {
        let mut labels = Vec::new();
        for at in within.clone() {
            let fitting = self.entries[key(&words.list[at].plain)].iter().filter(|it| it.fits(words, at..within.end));
            labels.extend(fitting.map(|it| Label {
                meaning: it.meaning,
                words: at..at + it.words.len(),
                is_english: it.is_english,
            }));
        }
        labels
    }
}

impl<M> Entry<M> {
    fn fits(&self, words: &Words, rest: Range<usize>) -> bool {
        let last = self.words.len() - 1;
        last < rest.len()
            && self.words.iter().zip(&words.list[rest.clone()]).enumerate().all(|(index, (term, word))| {
                let is_same =
                    if self.is_stem && index == last { word.plain.starts_with(term) } else { word.plain == *term };
                is_same && (index == 0 || word.separator <= Separator::Line)
            })
            && !(self.is_cyrillic && words.text[words.list[rest.start].range.clone()].is_ascii())
    }
}

fn key(plain: &str) -> usize {
    usize::from(bucket(
        &plain[..plain.char_indices().find(|&(at, _)| at >= KEY_BYTES).map_or(plain.len(), |(at, _)| at)],
    ))
}
