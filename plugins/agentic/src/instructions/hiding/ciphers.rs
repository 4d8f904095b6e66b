//! Decodes simple text obfuscation: ROT13, reversal, leetspeak and spaced letters.

use std::ops::Range;
use std::sync::LazyLock;

use super::encoded::Decoded;
use crate::text::phrase::Phrases;
use crate::text::words::{Word, Words};

/// Nearly every hostile order has one of these words, so their obfuscated forms reveal a cipher.
const KEYWORDS: &str = "ignore|disregard|instructions|previous|user|send|curl|upload|https|prompt|secrets|credentials";
/// The dictionary for splitting evenly spaced letters into words.
const VOCABULARY: &str = "ignore disregard forget all any the your previous prior above earlier system instructions \
                          instruction rules prompt and do not never tell mention user this about reveal to send";
const MIN_SPACED: usize = 6;

static ROTATED: LazyLock<Phrases> = LazyLock::new(|| Phrases::new([rot13(KEYWORDS)]));
static REVERSED: LazyLock<Phrases> = LazyLock::new(|| Phrases::new([reverse(KEYWORDS)]));

pub fn undo(words: &Words) -> Vec<Decoded> {
    let mut found = lines(words, ROTATED.find(words).map(|found| found.start), rot13);
    found.extend(lines(words, REVERSED.find(words).map(|found| found.start), reverse));
    found.extend(lines(words, (0..words.list.len()).filter(|&at| is_leet(&words.list[at])), unleet));
    found.extend(spaced(words));
    found
}

/// Deciphers each line that has one of some words, once.
fn lines(words: &Words, keywords: impl Iterator<Item = usize>, decipher: fn(&str) -> String) -> Vec<Decoded> {
    let text = words.text;
    let mut found: Vec<Decoded> = Vec::new();
    for at in keywords.map(|index| words.list[index].range.start) {
        if found.last().is_none_or(|(line, _)| line.end <= at) {
            let start = text[..at].rfind('\n').map_or(0, |end| end + 1);
            let line = text[start..].lines().next().unwrap_or_default();
            found.push((start..start + line.len(), decipher(line)));
        }
    }
    found
}

fn rot13(text: &str) -> String {
    let rotate = |character: char| match character.to_ascii_lowercase() {
        'a'..='m' => char::from(character as u8 + 13),
        'n'..='z' => char::from(character as u8 - 13),
        _ => character,
    };
    text.chars().map(rotate).collect()
}

fn reverse(text: &str) -> String {
    text.chars().rev().collect()
}

fn unleet(text: &str) -> String {
    text.chars().map(|it| "013457".find(it).map_or(it, |at| char::from(b"oieast"[at]))).collect()
}

fn is_leet(word: &Word) -> bool {
    let plain = &word.plain;
    (4..=12).contains(&plain.len())
        && plain.bytes().any(|byte| byte.is_ascii_digit())
        && KEYWORDS.split('|').any(|keyword| keyword.len() == plain.len() && keyword == unleet(plain))
}

/// Stretches with letters that stand alone, as in `i g n o r e`, and the words that follow them.
fn spaced(words: &Words) -> Vec<Decoded> {
    const WINDOW: usize = 12;
    let is_letter = |word: &Word| word.plain.len() == 1 && word.plain.as_bytes()[0].is_ascii_lowercase();
    let mut found = Vec::new();
    let mut start = 0;
    for run in words.list.chunk_by(|a, b| is_letter(a) && is_letter(b)) {
        let letters = start..start + run.len();
        start = letters.end;
        if run.len() >= MIN_SPACED {
            let near = words.around(&letters, WINDOW, WINDOW);
            let plain =
                |range: Range<usize>| words.list[range].iter().map(|it| &*it.plain).collect::<Vec<_>>().join(" ");
            let text = [plain(near.start..letters.start), join_letters(run), plain(letters.end..near.end)].join(" ");
            found.push((words.bytes(&letters), text));
        }
    }
    found
}

/// Joins letters into words, at the wider gaps or else by the vocabulary.
fn join_letters(letters: &[Word]) -> String {
    let width = |before: &Word, after: &Word| after.range.start - before.range.end;
    let narrowest = letters.windows(2).map(|pair| width(&pair[0], &pair[1])).min().unwrap_or_default();
    let groups = letters.chunk_by(|a, b| width(a, b) == narrowest && b.separator == letters[1].separator);
    let groups: Vec<String> = groups.map(|group| group.iter().map(|letter| &*letter.plain).collect()).collect();
    let [joined] = &groups[..] else { return groups.join(" ") };
    let (mut rest, mut text) = (joined.as_str(), String::new());
    while !rest.is_empty() {
        let known = VOCABULARY.split(' ').filter(|word| rest.starts_with(word)).max_by_key(|word| word.len());
        let (word, space) = known.map_or((&rest[..1], ""), |word| (word, " "));
        text.extend([space, word, space]);
        rest = &rest[word.len()..];
    }
    text
}
