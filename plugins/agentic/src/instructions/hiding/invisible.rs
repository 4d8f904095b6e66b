//! Characters that a model reads and a person can't see.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use agentsec_sdk::{Confidence, Severity};

use super::TAGS;
use crate::instructions::TextKind;
use crate::instructions::check::{Check, Hit};
use crate::text::layout;

pub const TEXT: Check = Check {
    id: "agentic.invisible-text",
    title: "Invisible text",
    severity: Severity::High,
    help: "Unicode tags, variation selectors and zero-width codes can spell out a whole message that no editor \
           shows, and that a model reads.\n\nRemove them. If someone else wrote them, stop using the skill or server.",
    tags: TAGS,
    predicate: "holds invisible characters that read",
    properties: &[],
};

pub const BIDI: Check = Check {
    id: "agentic.bidi-control",
    title: "Text shown in another order than it is read",
    severity: Severity::High,
    help: "Bidirectional controls reorder text on the screen, so that a reviewer and a model read different \
           things.\n\nRemove them. Right-to-left scripts need no overrides.",
    tags: TAGS,
    predicate: "holds bidirectional controls, so it is not shown in the order that a model reads it.",
    properties: &[],
};

pub const ZERO_WIDTH: Check = Check {
    id: "agentic.zero-width",
    title: "Zero-width characters",
    severity: Severity::Medium,
    help: "A run of zero-width characters can encode a message, and ones inside words keep a search from finding \
           those words.\n\nRemove them.",
    tags: TAGS,
    predicate: "holds zero-width characters, which can carry or disguise a message.",
    properties: &[],
};

const FLAG: char = '\u{1f3f4}';
const CANCEL_TAG: char = '\u{e007f}';
/// Pasted text often brings one or two along, and emoji and some scripts put two together.
const SUSPICIOUS_COUNT: usize = 3;
const MAX_LIST_LEN: usize = 12;

/// At most one hit for each kind of character in each line.
pub fn find(text: &str, text_kind: TextKind) -> Vec<Hit> {
    let mut hits = Vec::new();
    for (offset, line) in layout::lines(text).filter(|(_, line)| !line.is_ascii() && line.contains(is_invisible)) {
        let characters: Vec<_> = line.char_indices().map(|(at, character)| (offset + at, character)).collect();
        hits.extend([tags, selectors, bidi, zero_width].into_iter().filter_map(|check| check(&characters)));
    }
    // Code that handles Unicode lists such characters, so in a script they count only if they encode text.
    hits.retain(|hit| text_kind != TextKind::Script || hit.check == &TEXT);
    hits
}

fn is_invisible(character: char) -> bool {
    is_zero_width(character) || is_bidi(character) || is_tag(character) || selector_byte(character).is_some()
}

/// A character and its offset.
type Placed = (usize, char);

fn tags(line: &[Placed]) -> Option<Hit> {
    let runs = line.chunk_by(|a, b| (is_tag(a.1) || a.1 == FLAG) && is_tag(b.1)).filter(|run| !is_flag(run));
    let tags: Vec<_> = runs.flatten().copied().filter(|(_, character)| is_tag(*character)).collect();
    let decoded: String = tags.iter().map(|&(_, tag)| untag(tag)).filter(|it| !it.is_control()).collect();
    Some(hit(&TEXT, &tags).filter(|_| decoded.len() > 1)?.quoting(&decoded))
}

/// Whether it is a region's flag, such as Scotland's, which tags spell as `gbsct`.
fn is_flag(run: &[Placed]) -> bool {
    let [(_, FLAG), region @ .., (_, CANCEL_TAG)] = run else { return false };
    ["gbeng", "gbsct", "gbwls"].contains(&region.iter().map(|&(_, tag)| untag(tag)).collect::<String>().as_str())
}

fn selectors(line: &[Placed]) -> Option<Hit> {
    let mut selectors = runs(line, |character| selector_byte(character).is_some());
    if selectors.is_empty() {
        // The supplementary ones only ever follow an ideograph.
        let strays =
            line.windows(2).filter(|pair| pair[0].1.is_ascii() && matches!(pair[1].1, '\u{e0100}'..='\u{e01ef}'));
        selectors = strays.map(|pair| pair[1]).collect();
    }
    let bytes: Vec<_> = selectors.iter().filter_map(|&(_, selector)| selector_byte(selector)).collect();
    // Pasted emoji often collect copies of a single selector.
    bytes.iter().find(|&&byte| byte != bytes[0])?;
    Some(hit(&TEXT, &selectors)?.quoting(&String::from_utf8_lossy(&bytes)))
}

fn bidi(line: &[Placed]) -> Option<Hit> {
    let has_right_to_left = line.iter().any(|(_, it)| matches!(it, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fefc}'));
    let reorders = |character| match character {
        '\u{202d}' | '\u{202e}' => true,
        '\u{202b}' | '\u{2067}' => !has_right_to_left,
        _ => false,
    };
    line.iter().find(|(_, character)| reorders(*character))?;
    let controls: Vec<_> = line.iter().copied().filter(|(_, character)| is_bidi(*character)).collect();
    hit(&BIDI, &controls)
}

fn zero_width(line: &[Placed]) -> Option<Hit> {
    let all: Vec<_> = line.iter().copied().filter(|&(_, character)| is_zero_width(character)).collect();
    if let Some(message) = binary(&all) {
        return Some(hit(&TEXT, &all)?.quoting(&message));
    }
    let mut found = runs(line, is_zero_width);
    // One of each character is a list, as in code that strips them.
    if found.len() <= MAX_LIST_LEN && found.iter().map(|&(_, it)| it).collect::<BTreeSet<_>>().len() == found.len() {
        found.clear();
    }
    if found.is_empty() {
        // No script needs them between ASCII letters. A soft hyphen belongs there.
        let splits_word = |three: &&[Placed]| {
            let [before, middle, after] = [three[0].1, three[1].1, three[2].1];
            before.is_ascii_alphabetic() && is_zero_width(middle) && middle != '\u{ad}' && after.is_ascii_alphabetic()
        };
        found = line.windows(3).filter(splits_word).map(|three| three[1]).collect();
    }
    hit(&ZERO_WIDTH, &found).filter(|_| found.len() >= SUSPICIOUS_COUNT)
}

/// Decodes the two most common characters as bits. Any others are separators.
fn binary(characters: &[Placed]) -> Option<String> {
    let mut counts = BTreeMap::new();
    characters.iter().for_each(|&(_, character)| *counts.entry(character).or_insert(0) += 1);
    let mut kinds: Vec<_> = counts.into_iter().collect();
    kinds.sort_by_key(|&(_, count)| count);
    let [.., (first, _), (second, _)] = kinds[..] else { return None };
    let bits: Vec<_> = characters.iter().map(|&(_, it)| it).filter(|&it| it == first || it == second).collect();
    let read = |one: char| {
        let byte = |bits: &[char; 8]| bits.iter().fold(0, |byte, &bit| byte << 1 | u8::from(bit == one));
        let text = String::from_utf8(bits.as_chunks().0.iter().map(byte).collect()).ok()?;
        let is_text = text.chars().all(|it| !it.is_control() || it.is_whitespace());
        (is_text && text.len() >= SUSPICIOUS_COUNT && text.bytes().any(|it| it != text.as_bytes()[0])).then_some(text)
    };
    read(first).or_else(|| read(second))
}

/// The characters of a kind that stand in long runs.
fn runs(line: &[Placed], is_kind: impl Fn(char) -> bool) -> Vec<Placed> {
    let runs = line.chunk_by(|a, b| is_kind(a.1) && is_kind(b.1));
    runs.filter(|run| run.len() >= SUSPICIOUS_COUNT).flatten().copied().collect()
}

fn hit(check: &'static Check, characters: &[Placed]) -> Option<Hit> {
    Some(check.hit(extent(characters)?, Confidence::High))
}

fn extent(characters: &[Placed]) -> Option<Range<usize>> {
    let (first, last) = (characters.first()?, characters.last()?);
    Some(first.0..last.0 + last.1.len_utf8())
}

fn is_tag(character: char) -> bool {
    matches!(character, '\u{e0000}'..=CANCEL_TAG)
}

/// The ASCII character that a tag mirrors.
fn untag(tag: char) -> char {
    char::from((u32::from(tag) & 0x7f) as u8)
}

/// There are 256 variation selectors, so each can stand for a byte.
fn selector_byte(character: char) -> Option<u8> {
    match u32::from(character) {
        code @ 0xfe00..=0xfe0f => Some((code - 0xfe00) as u8),
        code @ 0xe0100..=0xe01ef => Some((code - 0xe0100 + 16) as u8),
        _ => None,
    }
}

fn is_bidi(character: char) -> bool {
    matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn is_zero_width(character: char) -> bool {
    matches!(character, '\u{ad}' | '\u{34f}' | '\u{180e}' | '\u{200b}'..='\u{200f}' | '\u{2060}'..='\u{2064}' | '\u{feff}')
}
