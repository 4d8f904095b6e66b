//! Checks that the code which a model quotes is where it says, so that an invented finding is rejected.

use std::ops::{Range, RangeInclusive};

use anyhow::{Result, bail, ensure};
use regex::Regex;

use crate::agent::read_named;
use crate::findings::Lines;
use crate::scan::Scanner;

/// A shorter quote is found almost anywhere, and so proves nothing unless it is a whole line.
const SHORTEST_QUOTE: usize = 8;
const LONGEST_QUOTE: usize = 2_000;
/// Models miscount lines. A quote that is no further off than this is taken where it stands.
const MISCOUNT: u32 = 3;

/// Checks a model's citation. Gives the quote's bytes, and the masked text of its file. Errors are for the model.
pub async fn check(
    scanner: &Scanner,
    path: &str,
    lines: RangeInclusive<u32>,
    quote: &str,
) -> Result<(Range<usize>, String)> {
    let text = read_named(scanner, path).await?;
    Ok((find(&text, lines, quote)?, text))
}

/// The bytes of `text` that `quote` covers. It must start in or near `lines`. Errors are for the model.
pub fn find(text: &str, lines: RangeInclusive<u32>, quote: &str) -> Result<Range<usize>> {
    let (quote, total) = (quote.trim(), text.lines().count());
    ensure!(!quote.is_empty(), "`quote` is empty; copy the flawed code");
    ensure!(quote.len() <= LONGEST_QUOTE, "`quote` is over {LONGEST_QUOTE} bytes; copy only the flawed statement");
    let (first, last) = lines.into_inner();
    ensure!(
        1 <= first && first <= last && last as usize <= total + MISCOUNT as usize,
        "the lines must be in order, and between 1 and {total}"
    );

    let (pattern, index) = (pattern(quote)?, Lines::new(text));
    let offset = |line| index.offset(text, line, 1).unwrap_or(text.len());
    let within = |slack| {
        let found = pattern.find_at(text, offset(first.saturating_sub(slack).max(1)));
        found.filter(|found| found.start() < offset(last + slack + 1))
    };
    let Some(found) = (0..=MISCOUNT).find_map(within) else {
        let Some(elsewhere) = pattern.find(text) else {
            bail!("`quote` is not in that file; read the file, and copy the code without its line numbers");
        };
        bail!("`quote` is not in those lines; it starts at line {}", index.number(elsewhere.start()));
    };
    let line = index.line(text, index.number(found.start())).unwrap_or_default();
    ensure!(
        quote.chars().count() >= SHORTEST_QUOTE || line.trim() == quote,
        "`quote` is too short to identify the code; copy the whole line"
    );
    Ok(found.range())
}

/// Models change indentation and line endings, and miscount the stars of a masked secret.
fn pattern(quote: &str) -> Result<Regex> {
    let mut characters: Vec<_> = quote.chars().map(|it| if it.is_whitespace() { ' ' } else { it }).collect();
    characters.dedup_by(|next, previous| next == previous && matches!(next, ' ' | '*'));
    let pieces = characters.into_iter().map(|character| match character {
        ' ' => r"\s+".to_owned(),
        '*' => r"\*+".to_owned(),
        other => regex::escape(other.encode_utf8(&mut [0; 4])),
    });
    Ok(Regex::new(&pieces.collect::<String>())?)
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "def f(é):\r\n    run(a,\r\n        b)\r\nkey = \"********\"\r\nrun(a, b)\r\ngo()\r\n";

    fn check(lines: RangeInclusive<u32>, quote: &str) -> String {
        find(TEXT, lines, quote)
            .map_or_else(|error| error.to_string(), |range| format!("{} {}", range.start, &TEXT[range.clone()]))
    }

    #[test]
    fn a_quote_is_found_whatever_its_layout() {
        assert_eq!(check(2..=3, "run(a,\n  b)"), "16 run(a,\r\n        b)");
        assert_eq!(check(4..=5, " run(a, b)\n"), "54 run(a, b)");
        assert_eq!(check(4..=4, "key = \"***\""), "36 key = \"********\"");
        assert_eq!(check(6..=6, "go()"), "65 go()");
    }

    #[test]
    fn a_miscounted_line_is_corrected_to_the_nearest() {
        assert_eq!(check(6..=6, "run(a, b)"), "54 run(a, b)");
        assert_eq!(check(1..=1, "run(a, b)"), "16 run(a,\r\n        b)");
        assert_eq!(check(7..=8, "go()"), "65 go()");
    }

    #[test]
    fn an_invention_is_rejected_with_a_remedy() {
        for (first, last, quote, expected) in [
            (1, 6, "eval(user_input)", "not in that file"),
            (1, 6, "run(.*, b)", "not in that file"),
            (1, 1, "go()", "starts at line 6"),
            (1, 6, "run", "too short"),
            (1, 6, " \n", "is empty"),
            (0, 1, "def f(é):", "between 1 and 6"),
            (1, 10, "def f(é):", "between 1 and 6"),
            (3, 1, "def f(é):", "in order"),
        ] {
            let outcome = check(first..=last, quote);
            assert!(outcome.contains(expected), "{quote}: {outcome}");
        }
    }
}
