//! Blanks out secrets without moving any other text.

use std::ops::Range;

/// Stands for a message that could not be checked for secrets.
pub const WITHHELD: &str = "[withheld: it could not be checked for secrets]";

/// Overwrites each byte of the ranges with `*`, except for line endings. So every offset and line number
/// of `text` also holds in the result. A range that splits a character covers all of it.
pub fn mask_ranges(text: &str, ranges: impl IntoIterator<Item = Range<usize>>) -> String {
    let mut ranges: Vec<_> = ranges.into_iter().collect();
    ranges.sort_unstable_by_key(|range| range.start);
    let mut masked = String::with_capacity(text.len());
    for range in ranges {
        let start = text.floor_char_boundary(range.start).max(masked.len());
        let end = text.ceil_char_boundary(range.end).max(start);
        masked.push_str(&text[masked.len()..start]);
        let secret = text[start..end].bytes();
        masked.extend(secret.map(|byte| if matches!(byte, b'\r' | b'\n') { char::from(byte) } else { '*' }));
    }
    masked.push_str(&text[masked.len()..]);
    masked
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn offsets_and_lines_are_kept() {
        assert_eq!(mask_ranges("k=é1\r\n23;", [7..9, 3..8, 4..5]), "k=***\r\n**;");
        assert_eq!(mask_ranges("abc", [2..99, 50..60]), "ab*");
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn just_the_characters_that_a_range_touches_are_masked(
            text in "[a é😀\r\n]{0,30}",
            ranges in prop::collection::vec((0..80usize, 1..20usize), 0..5),
        ) {
            let ranges: Vec<_> = ranges.into_iter().map(|(start, length)| start..start + length).collect();
            let expected = text.char_indices().map(|(at, own)| {
                let is_touched = ranges.iter().any(|range| range.start < at + own.len_utf8() && at < range.end);
                if is_touched && !matches!(own, '\r' | '\n') { "*".repeat(own.len_utf8()) } else { own.to_string() }
            });
            prop_assert_eq!(mask_ranges(&text, ranges.clone()), expected.collect::<String>());
        }
    }
}
