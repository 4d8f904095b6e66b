//! Finds the continuation of a secret past its reported range: in a concatenated literal, or further words or lines.

use std::ops::Range;

use agentsec_sdk::File;

use super::cursor::{Cursor, MAX_VALUE_LEN};
use super::dialect::Dialect;
use super::lines;
use super::words::in_list;
use crate::shape::BASE64_URL;

/// Bounds a concatenation, since each of its literals may be a finding that repeats those after it.
const MAX_LITERALS: usize = 16;
const MAX_LINES: usize = 256;
/// How far back to look for a setting's indentation and name.
const MAX_LOOKBEHIND: usize = 256;
/// The languages that concatenate adjacent string literals.
const IMPLICIT_CONCATENATION: &str = "c cc cpp cxx dart h hpp ino m mm py pyi rb";

/// The parts of a secret outside its reported range.
#[derive(Default)]
pub struct Continuation {
    pub ranges: Vec<Range<usize>>,
    /// The whole secret, if the file has it only in pieces.
    pub joined: Option<String>,
}

pub fn after(file: &File, secret: Range<usize>) -> Continuation {
    let text = file.text;
    if text[secret.end..].starts_with(['"', '\'', '`']) {
        return literals(file, secret);
    }
    let is_yaml = in_list("yaml yml", extension(file));
    let end = overflow(text, &secret)
        .or_else(|| is_yaml.then(|| block_scalar(text, &secret))?)
        .or_else(|| (is_yaml || in_list("cfg cnf ini properties", extension(file))).then(|| line(text, &secret))?);
    Continuation {
        ranges: end.filter(|&end| end > secret.end).map(|end| secret.start..end).into_iter().collect(),
        joined: None,
    }
}

fn extension<'a>(file: &File<'a>) -> &'a str {
    file.path.rsplit_once('.').map_or("", |(_, extension)| extension)
}

/// The literals that are joined to the one that `secret` ends.
fn literals(file: &File, secret: Range<usize>) -> Continuation {
    let text = file.text;
    let (mut ranges, mut joined) = (Vec::new(), text[secret.clone()].to_owned());
    let mut cursor = Cursor::new(text, secret.end + 1);
    while ranges.len() < MAX_LITERALS {
        let Some(glue) = joint(file, &mut cursor) else { break };
        let Some(piece) = cursor.string() else { break };
        // It is the next part of a URL, a header or a sentence.
        let written = &text[piece.clone()];
        if written.is_empty() || written.starts_with(['&', '?', '/', '\\', ',', ';', ':', '@']) || written.contains(' ')
        {
            break;
        }
        joined.extend([glue, written]);
        ranges.push(piece);
    }
    Continuation { joined: (!ranges.is_empty()).then_some(joined), ranges }
}

/// Consumes what concatenates two literals, and returns the text that it adds to their value.
fn joint(file: &File, cursor: &mut Cursor) -> Option<&'static str> {
    // A shell's `'\''`, and the doubled quotes of SQL, YAML and C#.
    if cursor.eat("\\'") || (cursor.before().ends_with('\'') && cursor.sees(b"'")) {
        return Some("'");
    } else if cursor.before().ends_with('"') && cursor.sees(b"\"") {
        return Some("\"");
    }
    let gap = |cursor: &mut Cursor| {
        cursor.spaces();
        cursor.eat_any(&["\\\n", "\\\r\n"]);
        cursor.whitespace();
    };
    gap(cursor);
    let operator = cursor.eat_any(&["+", "..", ".", "&"]);
    gap(cursor);
    let joins = match operator {
        Some("+") => Dialect::of(file) != Dialect::Configuration,
        Some(_) => Dialect::of(file) == Dialect::Code,
        None => in_list(IMPLICIT_CONCATENATION, extension(file)) && !cursor.rest().starts_with(b"\"\"\""),
    };
    joins.then_some("")
}

/// The end of a value that was too long to be read whole.
fn overflow(text: &str, secret: &Range<usize>) -> Option<usize> {
    (secret.len() + 4 >= MAX_VALUE_LEN).then(|| {
        let mut cursor = Cursor::new(text, secret.end);
        cursor.take(usize::MAX, |byte| BASE64_URL.and("+/.~%").has(byte));
        cursor.take(2, |byte| byte == b'=');
        cursor.at
    })
}

/// The end of YAML's `|` or `>` block, if `secret` opens one.
fn block_scalar(text: &str, secret: &Range<usize>) -> Option<usize> {
    let (above, indentation) = line_before(text, secret).rsplit_once('\n')?;
    let opens = above.trim_end().trim_end_matches('-').ends_with(['|', '>']);
    (opens && indentation.trim().is_empty() && !indentation.is_empty()).then_some(())?;
    let start = secret.start - indentation.len();
    let block = lines(&text[start..]).take(MAX_LINES).take_while(|(_, line)| line.starts_with(indentation));
    block.last().map(|(at, line)| start + at + line.len())
}

/// The end of a setting's value that has spaces and no quotes.
fn line(text: &str, secret: &Range<usize>) -> Option<usize> {
    let line_before = line_before(text, secret).rsplit('\n').next()?.trim();
    line_before.strip_suffix([':', '='])?.trim_end().bytes().all(|byte| BASE64_URL.and(".").has(byte)).then_some(())?;
    // `PGPASSWORD=… psql` is a line of a script.
    (!text[..secret.start].ends_with('=') || line_before.contains(char::is_lowercase)).then_some(())?;
    let rest = Cursor::new(text, secret.end).take(MAX_VALUE_LEN, |byte| byte != b'\n');
    let value = [" #", "\t#", " ;"].into_iter().fold(rest, |rest, marker| rest.split(marker).next().unwrap_or(rest));
    rest.starts_with(' ').then_some(secret.end + value.trim_end().len())
}

fn line_before<'a>(text: &'a str, secret: &Range<usize>) -> &'a str {
    &text[text.ceil_char_boundary(secret.start.saturating_sub(MAX_LOOKBEHIND))..secret.start]
}
