//! Turns byte ranges into lines, columns and excerpts.

use std::ops::Range;
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

/// Lines quoted on each side of a match.
const CONTEXT_LINES: usize = 1;
/// Bytes quoted on each side of a match, so that a minified file gives a readable excerpt.
const CONTEXT_BYTES: usize = 200;
/// Further lines on each side of a step of a trace.
const SURROUNDING_LINES: usize = 4;
const MATCH_LINES: usize = 8;
const MATCH_BYTES: usize = 800;
/// Columns in a longer line are counted from a table that has an item for each so many bytes.
const BLOCK: usize = 1024;
const ELLIPSIS: &str = "...";

/// Both start at 1. A column counts Unicode code points.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

/// A range of a file. `end` is just past its last character.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Location {
    pub path: String,
    pub start: Position,
    pub end: Position,
    /// `None` if the file could not be masked.
    pub excerpt: Option<Excerpt>,
}

impl Location {
    /// Whatever each quotes.
    pub fn is_same_place(&self, other: &Self) -> bool {
        (&self.path, self.start, self.end) == (&other.path, other.start, other.end)
    }
}

/// Masked text around a location. Its lines end in `\n` alone, and `...` stands where one was cut.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Excerpt {
    pub first_line: u32,
    pub text: String,
    /// The bytes of `text` that the location covers.
    pub highlight: Range<usize>,
    /// In a step of a trace, the whole lines above `text`. Each ends in `\n`.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub before: String,
    /// Likewise those below it. Each starts with `\n`.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub after: String,
}

impl Excerpt {
    /// `text` with the lines around it.
    pub fn passage(&self) -> String {
        [&*self.before, &self.text, &self.after].concat()
    }
}

/// Where each line of a text starts. Offsets given to it must be character boundaries of that text.
#[derive(Debug)]
pub struct Lines {
    starts: Vec<usize>,
    /// How many characters start before each block.
    characters: OnceLock<Vec<usize>>,
}

impl Lines {
    pub fn new(text: &str) -> Self {
        let starts = std::iter::once(0).chain(memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at + 1));
        Self { starts: starts.collect(), characters: OnceLock::new() }
    }

    pub fn position(&self, text: &str, offset: usize) -> Position {
        let line = self.index(offset);
        let start = self.starts[line];
        let before = if offset - start <= BLOCK {
            text[start..offset].chars().count()
        } else {
            self.characters_before(text, offset) - self.characters_before(text, start)
        };
        Position { line: line as u32 + 1, column: before as u32 + 1 }
    }

    /// The offset of a position. `None` if there is no such line; a column past its end is that end.
    pub fn offset(&self, text: &str, line: u32, column: usize) -> Option<usize> {
        let length = self.line(text, line)?.len();
        let (mut from, mut skipped) = (self.starts[line as usize - 1], column.saturating_sub(1).min(length));
        let end = from + length;
        if skipped > BLOCK {
            let (wanted, table) = (self.characters_before(text, from) + skipped, self.characters(text));
            let block = table.partition_point(|&count| count <= wanted) - 1;
            (from, skipped) = (text.ceil_char_boundary(block * BLOCK).min(end), wanted - table[block]);
        }
        Some(text[from..end].char_indices().nth(skipped).map_or(end, |(at, _)| from + at))
    }

    /// The number of the line that an offset is on.
    pub fn number(&self, offset: usize) -> u32 {
        self.index(offset) as u32 + 1
    }

    /// The line with this number, without its ending.
    pub fn line<'a>(&self, text: &'a str, number: u32) -> Option<&'a str> {
        let index = (number as usize).checked_sub(1)?;
        Some(&text[*self.starts.get(index)?..self.end(text, index)])
    }

    /// Quotes `masked`, which has the offsets of the text that it was made from.
    pub fn excerpt(&self, masked: &str, range: Range<usize>) -> Excerpt {
        let first = self.index(range.start);
        let last = self.index(range.end.saturating_sub(1).max(range.start)).min(first + MATCH_LINES - 1);
        let limit = masked.floor_char_boundary(range.start + MATCH_BYTES);
        let end = range.end.min(self.end(masked, last)).min(limit).max(range.start);
        let last = self.index(end);

        // A context line is quoted whole or not at all.
        let earliest = masked.ceil_char_boundary(range.start.saturating_sub(CONTEXT_BYTES));
        let mut starts = (first.saturating_sub(CONTEXT_LINES)..=first).map(|line| self.starts[line]);
        let from = starts.find(|&start| start >= earliest);
        let latest = masked.floor_char_boundary(end + CONTEXT_BYTES);
        let following = if end < range.end { 0 } else { CONTEXT_LINES };
        let mut ends = (last..=(last + following).min(self.starts.len() - 1)).rev().map(|line| self.end(masked, line));
        let to = ends.find(|&line_end| line_end <= latest);

        let plain = |part: &str| part.replace("\r\n", "\n");
        let mut text = from.map_or(ELLIPSIS, |_| "").to_owned();
        text += &plain(&masked[from.unwrap_or(earliest)..range.start]);
        let highlight_start = text.len();
        text += &plain(&masked[range.start..end]);
        let highlight = highlight_start..text.len();
        text += plain(&masked[end..to.unwrap_or(latest).max(end)]).trim_end_matches('\n');
        text += to.map_or(ELLIPSIS, |_| "");
        Excerpt { first_line: self.number(from.unwrap_or(earliest)), text, highlight, ..Excerpt::default() }
    }

    /// Adds the lines around an excerpt of `masked`, as far as the first long one on each side.
    pub fn surround(&self, masked: &str, excerpt: Excerpt) -> Excerpt {
        let short = |number| self.line(masked, number).filter(|line| line.len() <= CONTEXT_BYTES);
        let above: Vec<_> = (1..excerpt.first_line).rev().take(SURROUNDING_LINES).map_while(short).collect();
        let next = excerpt.first_line + excerpt.text.split('\n').count() as u32;
        let below = (next..).take(SURROUNDING_LINES).map_while(short);
        let before = String::from_iter(above.into_iter().rev().flat_map(|line| [line, "\n"]));
        let after = String::from_iter(below.flat_map(|line| ["\n", line]));
        Excerpt { before, after: after.trim_end().to_owned(), ..excerpt }
    }

    fn characters(&self, text: &str) -> &[usize] {
        self.characters.get_or_init(|| {
            let mut table = vec![0];
            for start in (0..text.len()).step_by(BLOCK) {
                let block = &text[text.ceil_char_boundary(start)..text.ceil_char_boundary(start + BLOCK)];
                table.push(table[table.len() - 1] + block.chars().count());
            }
            table
        })
    }

    fn characters_before(&self, text: &str, offset: usize) -> usize {
        let block = offset / BLOCK;
        self.characters(text)[block] + text[text.ceil_char_boundary(block * BLOCK)..offset].chars().count()
    }

    fn index(&self, offset: usize) -> usize {
        self.starts.partition_point(|&start| start <= offset) - 1
    }

    fn end(&self, text: &str, index: usize) -> usize {
        match self.starts.get(index + 1) {
            Some(next) => next - 1 - usize::from(text[..*next].ends_with("\r\n")),
            None => text.len(),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::Index;

    use super::*;

    fn quote(text: &str, matched: &str) -> Excerpt {
        let start = text.find(matched).unwrap();
        Lines::new(text).excerpt(text, start..start + matched.len())
    }

    #[test]
    fn columns_count_characters() {
        let text = "a\r\nné = x";
        assert_eq!(Lines::new(text).position(text, text.find('x').unwrap()), Position { line: 2, column: 6 });
    }

    #[test]
    fn columns_hold_far_into_a_long_line() {
        let line = "aé😀".repeat(900);
        let text = format!("é\n{line}\r\n{line}");
        let lines = Lines::new(&text);
        for (number, start) in [(2, 3), (3, line.len() + 5)] {
            for (column, within) in (1..).zip(line.char_indices().map(|(at, _)| at).chain([line.len()])) {
                assert_eq!(lines.position(&text, start + within), Position { line: number, column });
                assert_eq!(lines.offset(&text, number, column as usize), Some(start + within));
            }
            assert_eq!(lines.offset(&text, number, usize::MAX), Some(start + line.len()));
        }
    }

    #[test]
    fn an_excerpt_has_a_line_of_context_and_no_carriage_returns() {
        let excerpt = quote("1\r\n2\r\nrun(x)\r\n4\r\n5\r\n", "run(x)");
        assert_eq!((excerpt.first_line, &*excerpt.passage(), excerpt.highlight), (2, "2\nrun(x)\n4", 2..8));
    }

    #[test]
    fn the_lines_around_an_excerpt_end_at_their_limit_at_a_long_line_or_with_the_file() {
        let long = "x".repeat(CONTEXT_BYTES + 1);
        for (text, before, after) in [
            ("1\r\n2\r\n3\r\n4\r\n5\r\n6\r\nrun\r\n8\r\n9\r\n", "2\n3\n4\n5\n", "\n9"),
            ("run\n\n3\n4\n5\n6", "", "\n\n3\n4\n5"),
            (&format!("1\n{long}\n3\n4\nrun\n{long}\n7"), "3\n", ""),
        ] {
            let excerpt = Lines::new(text).surround(text, quote(text, "run"));
            assert_eq!((&*excerpt.before, &*excerpt.after), (before, after), "{text:?}");
        }
    }

    #[test]
    fn a_long_line_is_cut_around_the_match() {
        let padding = "é".repeat(5000);
        let excerpt = quote(&format!("1\n{padding}run(x){padding}\n3"), "run(x)");
        assert_eq!((excerpt.first_line, &excerpt.text[excerpt.highlight]), (2, "run(x)"));
        assert!(excerpt.text.starts_with("...é") && excerpt.text.ends_with("é...") && excerpt.text.len() < 500);
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn a_position_is_what_an_editor_counts(lines in prop::collection::vec("[a é😀\t]{0,9}", 1..9), at: Index, crlf: bool) {
            let text = lines.join(if crlf { "\r\n" } else { "\n" });
            let (table, line) = (Lines::new(&text), at.index(lines.len()));
            let start: usize = lines[..line].iter().map(|line| line.len() + 1 + usize::from(crlf)).sum();
            let offsets = lines[line].char_indices().map(|(at, _)| at).chain([lines[line].len()]);
            for (column, offset) in (1..).zip(offsets.map(|within| start + within)) {
                prop_assert_eq!(table.position(&text, offset), Position { line: line as u32 + 1, column });
                prop_assert_eq!(table.offset(&text, line as u32 + 1, column as usize), Some(offset));
            }
            prop_assert_eq!(table.line(&text, line as u32 + 1), Some(lines[line].as_str()));
        }

        #[test]
        fn any_range_gives_a_highlight_inside_the_excerpt(text in "(a{0,300}|é|\r|\n){0,30}", a: usize, b: usize) {
            let [a, b] = [a, b].map(|at| text.floor_char_boundary(at % (text.len() + 1)));
            let excerpt = Lines::new(&text).excerpt(&text, a.min(b)..a.max(b));
            prop_assert!(excerpt.text.get(excerpt.highlight).is_some());
        }
    }
}
