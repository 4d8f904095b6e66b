//! Finds the descriptions in a JSON list of tools.

use std::ops::Range;

use agentsec_sdk::File;

const MARKERS: [&str; 5] =
    ["\"inputSchema\"", "\"input_schema\"", "\"description_for_model\"", "\"tools\"", "\"function\""];
/// A model is shown the whole schema, so a title or a default can carry an order too.
const KEYS: [&str; 5] = ["description", "description_for_model", "instructions", "title", "default"];

/// The strings, with their quotes. The file need not be valid JSON.
pub fn descriptions(file: &File) -> Vec<Range<usize>> {
    let text = file.text;
    let is_json = matches!(file.name().to_ascii_lowercase().rsplit_once('.'), Some((_, "json" | "jsonc")));
    let has = |part: &str| memchr::memmem::find(text.as_bytes(), part.as_bytes()).is_some();
    if !is_json || !has("\"description") || !MARKERS.into_iter().any(has) {
        return Vec::new();
    }
    let mut found = Vec::new();
    let mut previous = 0..0;
    while let Some(string) = next_string(text, previous.end) {
        if text[previous.end..string.start].trim() == ":" && KEYS.contains(&text[previous].trim_matches('"')) {
            found.push(string.clone());
        }
        previous = string;
    }
    found
}

fn next_string(text: &str, from: usize) -> Option<Range<usize>> {
    let start = from + text[from..].find('"')?;
    let mut at = start + 1;
    loop {
        match text.as_bytes().get(at)? {
            b'"' => return Some(start..at + 1),
            b'\\' => at += 2,
            _ => at += 1,
        }
    }
}
