//! Ranks sections of code for a question in plain words, by BM25 over names, comments and the call graph.
//!
//! ```text
//! "where are uploads saved"  ->  the stems `upload` and `sav`, and more weakly any word of the topic of uploads
//! ```

use std::ops::RangeInclusive;

use super::terms::{Terms, words};
use super::{Code, Section};

const FILLERS: &str =
    "a an and are by code do does for from function how in is it of on or that the this to what when where which with";
const ENDINGS: [&str; 9] = ["ations", "ation", "ing", "ers", "er", "ed", "es", "e", "s"];
const SHORTEST_STEM: usize = 3;
/// What a word counts for, against one in a section's text.
const IN_NAME: f32 = 6.0;
const IN_PATH: f32 = 2.0;
const IN_NEIGHBOUR: f32 = 0.5;
const MOST_NEIGHBOURS: usize = 12;
const RELATED: f32 = 0.4;
const TEST: f32 = 0.4;
/// BM25's `k1` and `b`.
const SATURATION: f32 = 2.0;
const LENGTH: f32 = 0.5;

pub struct Found<'a> {
    pub path: &'a str,
    pub lines: RangeInclusive<u32>,
    /// The number and the text of the line that fits best.
    pub line: (u32, &'a str),
}

enum Term {
    Stem(String),
    Topic(usize),
}

impl Code {
    /// The best first.
    pub fn search(&self, question: &str, most: usize) -> Vec<Found<'_>> {
        let terms = terms(question);
        let mut counted = Vec::new();
        for (path, text) in &self.texts {
            let in_path = count(&terms, path);
            for section in self.sections(path, text) {
                let counts = self.counts(&terms, path, &section, &in_path);
                counted.push((path.as_str(), section, counts));
            }
        }
        let total = counted.len() as f32;
        let mean = counted.iter().map(|(_, section, _)| section.text.len()).sum::<usize>() as f32 / total;
        let weight = |(index, term): (usize, &Term)| {
            let having = counted.iter().filter(|(.., counts)| counts[index] > 0.0).count() as f32;
            ((total - having + 0.5) / (having + 0.5)).ln_1p()
                * if matches!(term, Term::Topic(_)) { RELATED } else { 1.0 }
        };
        let weights: Vec<_> = terms.iter().enumerate().map(weight).collect();
        let score = |counts: &[f32], bytes: f32| {
            let half = SATURATION * (1.0 - LENGTH + LENGTH * bytes / mean);
            counts.iter().zip(&weights).map(|(count, weight)| weight * count / (count + half)).sum::<f32>()
        };
        let mut scored = Vec::new();
        for (path, section, counts) in counted {
            let own =
                score(&counts, section.text.len() as f32) * if self.map.tests.contains(path) { TEST } else { 1.0 };
            scored.extend((own > 0.0).then_some((own, path, section)));
        }
        scored.sort_by(|a, b| b.0.total_cmp(&a.0).then((a.1, a.2.lines.start()).cmp(&(b.1, b.2.lines.start()))));
        let best = scored.into_iter().take(most).map(|(_, path, Section { lines, text })| {
            let fit = |line: &str| score(&count(&terms, line), mean);
            let numbered = lines.clone().zip(text.lines());
            let line = numbered.min_by(|a, b| fit(b.1).total_cmp(&fit(a.1))).unwrap_or_default();
            Found { path, lines, line }
        });
        best.collect()
    }

    fn counts(&self, terms: &[Term], path: &str, section: &Section, in_path: &[f32]) -> Vec<f32> {
        let mut counts = count(terms, section.text);
        let mut add =
            |found: &[f32], weight: f32| counts.iter_mut().zip(found).for_each(|(own, it)| *own += it * weight);
        add(in_path, IN_PATH);
        for (_, function) in self.functions_in(path, &section.lines) {
            add(&count(terms, &function.name), IN_NAME);
            for &other in function.calls.iter().chain(&function.callers).take(MOST_NEIGHBOURS) {
                add(&count(terms, &self.map.functions[other].name), IN_NEIGHBOUR);
            }
        }
        counts
    }
}

fn terms(question: &str) -> Vec<Term> {
    let own = words(question).map(str::to_lowercase).filter(|word| FILLERS.split(' ').all(|filler| filler != word));
    let own: Vec<_> = own.collect();
    let topics = std::collections::BTreeSet::from_iter(own.iter().filter_map(|word| Terms::get().topic(word)));
    let stem = |word: &String| {
        let mut stems = ENDINGS.iter().filter_map(|ending| word.strip_suffix(ending));
        Term::Stem(stems.find(|stem| stem.len() >= SHORTEST_STEM).unwrap_or(word).to_owned())
    };
    own.iter().map(stem).chain(topics.into_iter().map(Term::Topic)).collect()
}

fn count(terms: &[Term], text: &str) -> Vec<f32> {
    let mut counts = vec![0.0; terms.len()];
    for word in words(text) {
        let topic = Terms::get().topic(word);
        for (count, term) in counts.iter_mut().zip(terms) {
            let fits = match term {
                Term::Stem(stem) => word.get(..stem.len()).is_some_and(|start| start.eq_ignore_ascii_case(stem)),
                Term::Topic(own) => topic == Some(*own),
            };
            *count += f32::from(fits);
        }
    }
    counts
}
