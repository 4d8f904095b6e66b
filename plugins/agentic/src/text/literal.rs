//! Decodes string literals, and maps ranges of the decoded text back to the source.

use std::borrow::Cow;
use std::ops::Range;

use agentsec_formats::decode;

pub struct Literal<'a> {
    text: Cow<'a, str>,
    start: usize,
    /// Where the text differs from its source, in order.
    rewrites: Vec<Rewrite>,
}

struct Rewrite {
    text: Range<usize>,
    source_end: usize,
}

impl<'a> Literal<'a> {
    pub fn verbatim(source: &'a str, range: Range<usize>) -> Self {
        Self { start: range.start, text: Cow::Borrowed(&source[range]), rewrites: Vec::new() }
    }

    /// Decodes the escapes of Python, JavaScript and JSON, and joins adjacent literals.
    pub fn decode(source: &'a str, range: Range<usize>) -> Self {
        Self::rewrite(source, range.clone(), delimiter(source, &range))
    }

    /// Decodes escapes, and leaves quotes where they are.
    pub fn unescape(source: &'a str, range: Range<usize>) -> Self {
        if source[range.clone()].contains('\\') {
            Self::rewrite(source, range, None)
        } else {
            Self::verbatim(source, range)
        }
    }

    fn rewrite(source: &'a str, range: Range<usize>, delimiter: Option<&str>) -> Self {
        let (mut text, mut rewrites) = (String::new(), Vec::new());
        let mut at = range.start;
        while let Some(character) = source[at..range.end].chars().next() {
            let rest = &source[at..range.end];
            if let Some((decoded, length)) = escape(rest).or_else(|| Some((None, literal_join(rest, delimiter?)?))) {
                let start = text.len();
                text.extend(decoded);
                at += length;
                rewrites.push(Rewrite { text: start..text.len(), source_end: at });
            } else {
                text.push(character);
                at += character.len_utf8();
            }
        }
        Self { text: Cow::Owned(text), start: range.start, rewrites }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The source of a range of the text that is not empty.
    pub fn source_of(&self, range: Range<usize>) -> Range<usize> {
        let shift = |offset: usize, rewrites: usize| match self.rewrites[..rewrites].last() {
            Some(last) => last.source_end + offset - last.text.end,
            None => self.start + offset,
        };
        // A join between literals is empty in the text: a range starts after it, and ends before it.
        let before_start = self.rewrites.partition_point(|rewrite| rewrite.text.end <= range.start);
        let before_end = self.rewrites.partition_point(|rewrite| rewrite.text.start < range.end);
        shift(range.start, before_start)..shift(range.end, before_end)
    }
}

/// The quotes around the literal, which stand just before the range or at its start.
fn delimiter(source: &str, range: &Range<usize>) -> Option<&'static str> {
    const DELIMITERS: [&str; 5] = [r#"""""#, "'''", "\"", "'", "`"];
    let inside = source[range.clone()].trim_start().trim_start_matches(['(', 'f', 'r', 'u']).trim_start();
    let outside = DELIMITERS.into_iter().find(|delimiter| source[..range.start].ends_with(delimiter));
    outside.or_else(|| DELIMITERS.into_iter().find(|delimiter| inside.starts_with(delimiter)))
}

/// The length of a delimiter at the start of `rest`, with whatever joins it to the next literal.
fn literal_join(rest: &str, delimiter: &str) -> Option<usize> {
    let after = rest.strip_prefix(delimiter)?;
    let next = after.trim_start_matches(|it: char| it.is_whitespace() || it == '+' || it == '\\');
    let next = next.strip_prefix(['f', 'r']).unwrap_or(next).strip_prefix(delimiter);
    Some(rest.len() - next.unwrap_or(after).len())
}

/// What the escape at the start of `rest` stands for, and its length.
fn escape(rest: &str) -> Option<(Option<char>, usize)> {
    let (character, length) = match rest.strip_prefix('\\')?.as_bytes() {
        [b'\r', b'\n', ..] => return Some((None, 3)),
        [b'\n', ..] => return Some((None, 2)),
        [b'n', ..] => ('\n', 2),
        [b'r' | b't', ..] => (' ', 2),
        &[byte @ (b'\\' | b'"' | b'\'' | b'`' | b'/'), ..] => (byte.into(), 2),
        [b'x', ..] => (decode::byte_escape(rest)?.into(), 4),
        _ => decode::unicode_escape(rest)?,
    };
    Some((Some(character), length))
}
