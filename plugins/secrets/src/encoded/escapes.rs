//! Undoes the escapes with which URLs, string literals, XML and settings write a value.

use agentsec_formats::decode;

/// Reads the escape at the start of a text: what it stands for, and its length.
type Reader = fn(&str) -> Option<(Unit, usize)>;

enum Unit {
    Byte(u8),
    Character(char),
}

/// What `text` decodes to in each syntax whose escapes it holds.
pub fn decodings(text: &str) -> impl Iterator<Item = String> {
    const SYNTAXES: [(&[char], Reader); 5] =
        [(&['%'], percent), (&['+'], form), (&['\\'], backslash), (&['&'], entity), (&['$', '%'], doubled)];
    // A form would have escaped these too, so the `+` is base64's.
    let is_base64 = text.contains(['/', '=']);
    let possible =
        SYNTAXES.into_iter().filter(move |(markers, _)| text.contains(*markers) && !(is_base64 && *markers == ['+']));
    possible.map(move |(_, read)| unescape(text, read)).filter(move |reading| reading != text)
}

fn unescape(mut text: &str, read: Reader) -> String {
    let mut bytes = Vec::with_capacity(text.len());
    while let Some(first) = text.chars().next() {
        let (unit, length) = read(text).unwrap_or((Unit::Character(first), first.len_utf8()));
        match unit {
            Unit::Byte(byte) => bytes.push(byte),
            Unit::Character(character) => bytes.extend(character.encode_utf8(&mut [0; 4]).bytes()),
        }
        text = &text[length..];
    }
    // What is not UTF-8 is Latin-1, as `\xe9` is in Python and JavaScript.
    String::from_utf8(bytes).unwrap_or_else(|error| error.into_bytes().into_iter().map(char::from).collect())
}

fn percent(text: &str) -> Option<(Unit, usize)> {
    Some((Unit::Byte(decode::percent_escape(text.as_bytes())?), 3))
}

/// In a query or a form, `+` is a space.
fn form(text: &str) -> Option<(Unit, usize)> {
    if text.starts_with('+') { Some((Unit::Byte(b' '), 1)) } else { percent(text) }
}

/// Compose and Make double a `$`. Python's INI files, systemd and batch files double a `%`.
fn doubled(text: &str) -> Option<(Unit, usize)> {
    (text.starts_with("$$") || text.starts_with("%%")).then(|| (Unit::Byte(text.as_bytes()[0]), 2))
}

fn backslash(text: &str) -> Option<(Unit, usize)> {
    let escaped = text.strip_prefix('\\')?.chars().next()?;
    let coded = match escaped {
        'n' => Some((Unit::Byte(b'\n'), 2)),
        'r' => Some((Unit::Byte(b'\r'), 2)),
        't' => Some((Unit::Byte(b'\t'), 2)),
        'x' | '0'..='3' => decode::byte_escape(text).map(|byte| (Unit::Byte(byte), 4)),
        'u' | 'U' => decode::unicode_escape(text).map(|(character, length)| (Unit::Character(character), length)),
        _ => None,
    };
    coded.or(Some((Unit::Character(escaped), 1 + escaped.len_utf8())))
}

fn entity(text: &str) -> Option<(Unit, usize)> {
    decode::entity(text).map(|(character, length)| (Unit::Character(character), length))
}
