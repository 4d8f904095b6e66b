//! Gives a Jupyter notebook the lines that its author sees, which JSON keeps inside strings.

use std::sync::LazyLock;

use regex::Regex;

/// Stands for each byte that only JSON needs.
pub const FILLER: char = '\0';

static STRING: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#""((?:[^"\\]|\\.)*)"(\s*:)?"#).expect("the regex is valid"));
static ESCAPE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\\(?:u([[:xdigit:]]{4})|.)").expect("the regex is valid"));
static LANGUAGE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#""kernelspec"\s*:\s*\{[^{}]*"language"\s*:\s*"([^"]+)""#).expect("the regex is valid")
});

pub fn is_python(json: &str) -> bool {
    LANGUAGE.captures(json).is_none_or(|found| found[1].to_lowercase().contains("python"))
}

/// The text of its strings, each byte at its offset in the file. The strings of one list run together, and an empty
/// line parts all others.
pub fn unquote(json: &str) -> String {
    let (mut text, mut end) = (String::with_capacity(json.len()), 0);
    let pad = |text: &mut String, length: usize| text.extend(std::iter::repeat_n(FILLER, length - text.len()));
    for string in STRING.captures_iter(json) {
        let (Some(whole), Some(body)) = (string.get(0), string.get(1)) else { continue };
        let is_next_item = json[end..whole.start()].trim() == "," && string.get(2).is_none();
        if !is_next_item && end > 0 {
            // In place of the two quotes.
            text.push_str("\n\n");
        }
        pad(&mut text, body.start());
        text += &ESCAPE.replace_all(body.as_str(), |escape: &regex::Captures| {
            let code = escape.get(1).and_then(|hex| u8::from_str_radix(hex.as_str(), 16).ok());
            let meant = match (code, escape[0].as_bytes()[1]) {
                (Some(code @ 1..0x80), _) | (None, code @ (b'"' | b'\\' | b'/')) => code,
                (None, b'n') => b'\n',
                (None, b'r' | b't') => b' ',
                _ => b'?',
            };
            std::iter::repeat_n(FILLER, escape[0].len() - 1).chain([char::from(meant)]).collect::<String>()
        });
        end = whole.end();
    }
    text
}
