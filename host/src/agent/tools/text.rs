//! Lays out masked text for a model, within a size, and says whenever something is left out.

use std::fmt::Write;
use std::ops::RangeInclusive;

use crate::findings::Location;

/// About 6,000 tokens. Every later request of the conversation pays for a result again.
const RESULT_BYTES: usize = 24_000;
const LINE_BYTES: usize = 1_000;

/// Those of the lines that fit, each after its number.
pub fn numbered(text: &str, lines: RangeInclusive<usize>) -> String {
    let total = text.lines().count();
    let mut page = String::new();
    for (number, line) in (1..).zip(text.lines()).skip(lines.start().saturating_sub(1)) {
        if number > *lines.end() || page.len() > RESULT_BYTES {
            let _ = writeln!(page, "[the file goes on, from line {number} to line {total}]");
            break;
        }
        let _ = writeln!(page, "{number}| {}", around(line, 0));
    }
    page
}

/// All the lines of a text that starts at line `first`, each after its number.
pub fn all_numbered(text: &str, first: u32) -> String {
    (first..).zip(text.lines()).map(|(number, line)| format!("{number}| {}\n", around(line, 0))).collect()
}

/// A place, and its excerpt if it has one.
pub fn quoted(location: &Location) -> String {
    let mut text = format!("{}:{}\n", location.path, location.start.line);
    if let Some(excerpt) = &location.excerpt {
        for (number, line) in (excerpt.first_line..).zip(excerpt.text.lines()) {
            let _ = writeln!(text, "{number}| {line}");
        }
    }
    text
}

/// One item a line, up to `limit` of them.
pub fn listing(items: &[impl AsRef<str>], limit: usize) -> String {
    let mut list = String::new();
    for (shown, item) in items.iter().enumerate() {
        if shown == limit || list.len() > RESULT_BYTES {
            let _ = writeln!(list, "[and {} more]", items.len() - shown);
            break;
        }
        let _ = writeln!(list, "{}", item.as_ref());
    }
    list
}

/// The blocks from `offset` on that fit, and where the next page starts.
pub fn paged(blocks: impl ExactSizeIterator<Item = String>, offset: usize) -> String {
    let total = blocks.len();
    let mut page = String::new();
    for (index, block) in blocks.enumerate().skip(offset) {
        if page.len() > RESULT_BYTES {
            let _ = writeln!(page, "\n[and {} more; call again with `offset` {index}]", total - index);
            break;
        }
        let _ = write!(page, "\n{}", bounded(&block));
    }
    page
}

/// A line, or the part of a long one that holds the byte at `focus`.
pub fn around(line: &str, focus: usize) -> String {
    if line.len() <= LINE_BYTES {
        return line.to_owned();
    }
    let start = line.floor_char_boundary(focus.saturating_sub(LINE_BYTES / 4));
    let end = line.floor_char_boundary(start + LINE_BYTES);
    let cut = |bytes: usize| if bytes == 0 { String::new() } else { format!("[{bytes} bytes left out]") };
    format!("{}{}{}", cut(start), &line[start..end], cut(line.len() - end))
}

/// As much of the text as fits in a result.
pub fn bounded(text: &str) -> String {
    shortened(text, RESULT_BYTES)
}

pub fn shortened(text: &str, bytes: usize) -> String {
    let end = text.floor_char_boundary(bytes);
    match text.len() - end {
        0 => text.to_owned(),
        rest => format!("{}\n[{rest} bytes left out; ask for less]", &text[..end]),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_says_where_to_go_on() {
        assert_eq!(numbered("a\r\nb\nc\nd", 2..=3), "2| b\n3| c\n[the file goes on, from line 4 to line 4]\n");
        assert_eq!(numbered("a\nb\n", 1..=9), "1| a\n2| b\n");
        let page = numbered(&"0123456789\n".repeat(10_000), 1..=usize::MAX);
        assert!(page.len() < RESULT_BYTES + 100 && page.ends_with("to line 10000]\n"));
    }

    #[test]
    fn pages_of_blocks_leave_none_out() {
        let blocks = || (0..5).map(|number| format!("{number}{}\n", "-".repeat(10_000)));
        let firsts = |page: &str| page.lines().filter_map(|line| line.chars().next()).collect::<String>();
        assert!(paged(blocks(), 0).ends_with("[and 2 more; call again with `offset` 3]\n"));
        assert_eq!([0, 3, 5].map(|offset| firsts(&paged(blocks(), offset))), ["012[", "34", ""]);
    }

    #[test]
    fn nothing_is_cut_silently() {
        let line = format!("{0}needle{0}", "é".repeat(5_000));
        let part = around(&line, 10_000);
        assert!(part.starts_with("[9750 bytes left out]é") && part.contains("needle") && part.ends_with("left out]"));
        assert_eq!(listing(&["a", "b", "c"], 2), "a\nb\n[and 1 more]\n");
        assert!(bounded(&line.repeat(2)).ends_with("left out; ask for less]"));
    }
}
