//! Turns byte ranges into lines, columns and excerpts.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// Lines quoted on each side of a match.
const CONTEXT_LINES: usize = 1;
/// Bytes quoted on each side of a match, so that a minified file gives a readable excerpt.
const CONTEXT_BYTES: usize = 200;
const MATCH_LINES: usize = 8;
const MATCH_BYTES: usize = 800;
const ELLIPSIS: &str = "...";

/// Both start at 1. A column counts Unicode code points.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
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

/// Masked text around a location. Its lines end in `\n` alone, and `...` stands where one was cut.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Excerpt {
    pub first_line: u32,
    pub text: String,
    /// The bytes of `text` that the location covers.
    pub highlight: Range<usize>,
}

/// Where each line of a text starts. Offsets given to it must be character boundaries of that text.
#[derive(Debug)]
pub struct Lines(Vec<usize>);

impl Lines {
    pub fn new(text: &str) -> Self {
        Self(std::iter::once(0).chain(memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at + 1)).collect())
    }

    pub fn position(&self, text: &str, offset: usize) -> Position {
        let line = self.index(offset);
        Position { line: line as u32 + 1, column: text[self.0[line]..offset].chars().count() as u32 + 1 }
    }

    /// The offset of a position. `None` if there is no such line; a column past its end is that end.
    pub fn offset(&self, text: &str, line: u32, column: usize) -> Option<usize> {
        let own = self.line(text, line)?;
        let within = own.char_indices().nth(column.saturating_sub(1)).map_or(own.len(), |(at, _)| at);
        Some(self.0[line as usize - 1] + within)
    }

    /// The number of the line that an offset is on.
    pub fn number(&self, offset: usize) -> u32 {
        self.index(offset) as u32 + 1
    }

    /// The line with this number, without its ending.
    pub fn line<'a>(&self, text: &'a str, number: u32) -> Option<&'a str> {
        let index = (number as usize).checked_sub(1)?;
        Some(&text[*self.0.get(index)?..self.end(text, index)])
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
        let mut starts = (first.saturating_sub(CONTEXT_LINES)..=first).map(|line| self.0[line]);
        let from = starts.find(|&start| start >= earliest);
        let latest = masked.floor_char_boundary(end + CONTEXT_BYTES);
        let following = if end < range.end { 0 } else { CONTEXT_LINES };
        let mut ends = (last..=(last + following).min(self.0.len() - 1)).rev().map(|line| self.end(masked, line));
        let to = ends.find(|&line_end| line_end <= latest);

        let plain = |part: &str| part.replace("\r\n", "\n");
        let mut text = from.map_or(ELLIPSIS, |_| "").to_owned();
        text += &plain(&masked[from.unwrap_or(earliest)..range.start]);
        let highlight_start = text.len();
        text += &plain(&masked[range.start..end]);
        let highlight = highlight_start..text.len();
        text += plain(&masked[end..to.unwrap_or(latest).max(end)]).trim_end_matches('\n');
        text += to.map_or(ELLIPSIS, |_| "");
        Excerpt { first_line: self.number(from.unwrap_or(earliest)), text, highlight }
    }

    fn index(&self, offset: usize) -> usize {
        self.0.partition_point(|&start| start <= offset) - 1
    }

    fn end(&self, text: &str, index: usize) -> usize {
        match self.0.get(index + 1) {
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
    fn an_excerpt_has_a_line_of_context_and_no_carriage_returns() {
        let excerpt = quote("1\r\n2\r\nrun(x)\r\n4\r\n5\r\n", "run(x)");
        assert_eq!(excerpt, Excerpt { first_line: 2, text: "2\nrun(x)\n4".into(), highlight: 2..8 });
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
