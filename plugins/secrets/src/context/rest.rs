//! The rest of a secret that goes on after the text that is reported: in another literal, word or line.

use std::ops::Range;

use agentsec_sdk::File;

use super::cursor::{Cursor, LONGEST_VALUE};
use super::dialect::Dialect;
use super::lines;
use super::words::listed;
use crate::shape::BASE64_URL;

/// Each literal of a chain may be a finding, which repeats those after it.
const MOST_LITERALS: usize = 16;
const MOST_LINES: usize = 256;
/// Room for a setting's indentation and name.
const LONGEST_LEAD: usize = 256;
/// The languages that join two literals with nothing but white space between them.
const JUXTAPOSING: &str = "c cc cpp cxx dart h hpp ino m mm py pyi rb";

/// What belongs to a secret besides the text that is reported.
#[derive(Default)]
pub struct Rest {
    pub ranges: Vec<Range<usize>>,
    /// All of the secret, if the file has it only in pieces.
    pub joined: Option<String>,
}

pub fn after(file: &File, secret: Range<usize>) -> Rest {
    let text = file.text;
    if text[secret.end..].starts_with(['"', '\'', '`']) {
        return literals(file, secret);
    }
    let is_yaml = listed("yaml yml", extension(file));
    let end = overflow(text, &secret)
        .or_else(|| is_yaml.then(|| block_scalar(text, &secret))?)
        .or_else(|| (is_yaml || listed("cfg cnf ini properties", extension(file))).then(|| line(text, &secret))?);
    Rest {
        ranges: end.filter(|&end| end > secret.end).map(|end| secret.start..end).into_iter().collect(),
        joined: None,
    }
}

fn extension<'a>(file: &File<'a>) -> &'a str {
    file.path.rsplit_once('.').map_or("", |(_, extension)| extension)
}

/// The literals that are joined to the one that `secret` ends.
fn literals(file: &File, secret: Range<usize>) -> Rest {
    let text = file.text;
    let (mut ranges, mut joined) = (Vec::new(), text[secret.clone()].to_owned());
    let mut cursor = Cursor::new(text, secret.end + 1);
    while ranges.len() < MOST_LITERALS {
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
    Rest { joined: (!ranges.is_empty()).then_some(joined), ranges }
}

/// Passes what joins two literals, and gives what it adds to their value.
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
        None => listed(JUXTAPOSING, extension(file)) && !cursor.rest().starts_with(b"\"\"\""),
    };
    joins.then_some("")
}

/// The end of a value that was too long to be read whole.
fn overflow(text: &str, secret: &Range<usize>) -> Option<usize> {
    (secret.len() + 4 >= LONGEST_VALUE).then(|| {
        let mut cursor = Cursor::new(text, secret.end);
        cursor.take(usize::MAX, |byte| BASE64_URL.and("+/.~%").has(byte));
        cursor.take(2, |byte| byte == b'=');
        cursor.at
    })
}

/// The end of YAML's `|` or `>` block, if `secret` opens one.
fn block_scalar(text: &str, secret: &Range<usize>) -> Option<usize> {
    let (above, indentation) = lead(text, secret).rsplit_once('\n')?;
    let opens = above.trim_end().trim_end_matches('-').ends_with(['|', '>']);
    (opens && indentation.trim().is_empty() && !indentation.is_empty()).then_some(())?;
    let start = secret.start - indentation.len();
    let block = lines(&text[start..]).take(MOST_LINES).take_while(|(_, line)| line.starts_with(indentation));
    block.last().map(|(at, line)| start + at + line.len())
}

/// The end of a setting's value that has spaces and no quotes.
fn line(text: &str, secret: &Range<usize>) -> Option<usize> {
    let lead = lead(text, secret).rsplit('\n').next()?.trim();
    lead.strip_suffix([':', '='])?.trim_end().bytes().all(|byte| BASE64_URL.and(".").has(byte)).then_some(())?;
    // `PGPASSWORD=… psql` is a line of a script.
    (!text[..secret.start].ends_with('=') || lead.contains(char::is_lowercase)).then_some(())?;
    let rest = Cursor::new(text, secret.end).take(LONGEST_VALUE, |byte| byte != b'\n');
    let value = [" #", "\t#", " ;"].into_iter().fold(rest, |rest, sign| rest.split(sign).next().unwrap_or(rest));
    rest.starts_with(' ').then_some(secret.end + value.trim_end().len())
}

fn lead<'a>(text: &'a str, secret: &Range<usize>) -> &'a str {
    &text[text.ceil_char_boundary(secret.start.saturating_sub(LONGEST_LEAD))..secret.start]
}
