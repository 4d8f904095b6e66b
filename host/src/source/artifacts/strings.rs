//! Extracts every string of a JSON file, unescaped. A parsed value would lose one of two equal keys.

use std::fmt::{self, Write};
use std::sync::LazyLock;

use regex::Regex;
use serde::de::{Deserializer, IgnoredAny, Visitor};

use super::{Pieces, Role};

/// Each string with white space becomes its own file, so that one string cannot make the next look like a quoted
/// example. Keys and single words share one file, since a password is recognised by its key.
pub fn extract(name: &str, json: &str, pieces: &mut Pieces) {
    static STRING: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"("(?:[^"\\]|\\.)*")(\s*:)?"#).expect("the pattern is valid"));
    if let Err(error) = serde_json::from_str::<IgnoredAny>(json) {
        pieces.gap(name, format!("read only as text: it is not valid JSON, at line {}", error.line()));
        pieces.add_prose(name, Role::Output, json);
    }
    let (mut fields, mut number) = (String::new(), 0);
    for found in STRING.captures_iter(json) {
        let text = serde_json::Deserializer::from_str(&found[1]).deserialize_bytes(Lossy);
        let text = text.unwrap_or_else(|_| found[1].to_owned());
        if text.trim_ascii().contains(char::is_whitespace) {
            number += 1;
            pieces.add_prose(&format!("{name}/{number}"), Role::Output, &text);
        } else if found.get(2).is_some() {
            let _ = write!(fields, "\n{} =", text.trim_ascii());
        } else {
            let _ = writeln!(fields, " \"{}\"", text.trim_ascii());
        }
    }
    pieces.add_prose(&format!("{name}/fields"), Role::Output, &fields);
}

/// Accepts half of a surrogate pair, which JavaScript writes when it cuts a string short.
struct Lossy;

impl Visitor<'_> for Lossy {
    type Value = String;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a string")
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<String, E> {
        Ok(String::from_utf8_lossy(bytes).into_owned())
    }
}
