//! Undoes the escapes with which URLs, string literals, XML and settings write a value.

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
        SYNTAXES.into_iter().filter(move |(signs, _)| text.contains(*signs) && !(is_base64 && *signs == ['+']));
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
    Some((Unit::Byte(super::percent::escape(text.as_bytes())?), 3))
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
    let rest = text.strip_prefix('\\')?;
    let sign = rest.chars().next()?;
    let byte = |digits, radix| Some((Unit::Byte(u8::try_from(number(rest.get(digits)?, radix)?).ok()?), 4));
    let coded = match sign {
        'n' => Some((Unit::Byte(b'\n'), 2)),
        'r' => Some((Unit::Byte(b'\r'), 2)),
        't' => Some((Unit::Byte(b'\t'), 2)),
        'x' => byte(1..3, 16),
        '0'..='3' => byte(0..3, 8),
        'u' | 'U' => unicode(rest).map(|(character, length)| (Unit::Character(character), 1 + length)),
        _ => None,
    };
    coded.or(Some((Unit::Character(sign), 1 + sign.len_utf8())))
}

/// `u00e9`, `u{e9}`, `U000000e9`, or a pair of surrogates.
fn unicode(text: &str) -> Option<(char, usize)> {
    if let Some(rest) = text.strip_prefix("u{") {
        let digits = up_to(rest, b'}')?;
        return Some((char::from_u32(number(digits, 16)?)?, digits.len() + 3));
    }
    let length = if text.starts_with('U') { 9 } else { 5 };
    let code = number(text.get(1..length)?, 16)?;
    char::from_u32(code).map(|character| (character, length)).or_else(|| {
        let low = number(text[length..].strip_prefix("\\u")?.get(..4)?, 16)?;
        Some((char::decode_utf16([code as u16, low as u16]).next()?.ok()?, length + 6))
    })
}

fn entity(text: &str) -> Option<(Unit, usize)> {
    let name = up_to(text.strip_prefix('&')?, b';')?;
    let character = match name {
        "amp" => '&',
        "apos" => '\'',
        "gt" => '>',
        "lt" => '<',
        "quot" => '"',
        _ => {
            let code = name.strip_prefix('#')?;
            char::from_u32(code.strip_prefix(['x', 'X']).map_or_else(|| number(code, 10), |hex| number(hex, 16))?)?
        }
    };
    Some((Unit::Character(character), name.len() + 2))
}

/// The few characters before `end`.
fn up_to(text: &str, end: u8) -> Option<&str> {
    text.bytes().take(10).position(|byte| byte == end).map(|length| &text[..length])
}

fn number(digits: &str, radix: u32) -> Option<u32> {
    u32::from_str_radix(digits, radix).ok()
}
