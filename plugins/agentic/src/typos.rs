//! Tells a mistyped name from another name.

use strsim::osa_distance;

/// Below this length, one edit makes another word, as with `git` and `gist`.
const MIN_WORD_LEN: usize = 5;

/// Whether `name` is one edit away from `known`. An edit in a short word counts only if that is among `short_words`.
pub fn is_typo_of(known: &str, name: &str, short_words: &[&str]) -> bool {
    let changed = known.split('-').zip(name.split('-')).find(|(known, word)| known != word);
    // A number at the end is a version, as in `sqlite3`.
    let is_typo = |(known, word): (&str, &str)| {
        (known.len() >= MIN_WORD_LEN || short_words.contains(&known))
            && word.trim_end_matches(|c: char| c.is_ascii_digit()) != known
    };
    osa_distance(known, name) == 1 && changed.is_some_and(is_typo)
}

pub fn without_separators(name: &str) -> String {
    name.replace(['-', '_', '.'], "")
}
