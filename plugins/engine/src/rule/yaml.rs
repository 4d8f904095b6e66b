//! Typed access to a rule's YAML, and the ways in which a rule can be at fault.

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Map, Value};
use serde_saphyr::Spanned;

pub enum Fault {
    /// No version of Semgrep would accept it. The user must mend it.
    Invalid(String),
    /// A name that Semgrep does not have, or a pattern or regex that does not parse. The other rules still run.
    Mistaken(String),
    /// It may be right, but this engine cannot run it.
    Unsupported(String),
}

pub type Result<T> = std::result::Result<T, Fault>;
pub type Mapping = Map<String, Value>;

pub fn invalid<T>(reason: impl Into<String>) -> Result<T> {
    Err(Fault::Invalid(reason.into()))
}

pub fn unsupported(reason: impl std::fmt::Display) -> Fault {
    Fault::Unsupported(reason.to_string())
}

pub fn mistaken(reason: impl std::fmt::Display) -> Fault {
    Fault::Mistaken(reason.to_string())
}

/// A fault for an unrecognised feature: unsupported if Semgrep has it, and otherwise the author's mistake.
pub fn unknown(is_semgreps: bool, reason: impl std::fmt::Display) -> Fault {
    if is_semgreps { unsupported(reason) } else { mistaken(reason) }
}

/// Each document of a file.
pub fn parse(text: &str) -> std::result::Result<Vec<Value>, serde_saphyr::Error> {
    serde_saphyr::from_multiple_with_options(text, options())
}

/// The line on which each item of `rules` or `specs` starts. Few files need that, so the text is read again.
pub fn lines_of(text: &str, document: usize, key: &str) -> Vec<u64> {
    #[derive(Deserialize)]
    struct Outline {
        #[serde(default)]
        rules: Vec<Spanned<IgnoredAny>>,
        #[serde(default)]
        specs: Vec<Spanned<IgnoredAny>>,
    }
    let outlines: Vec<Outline> = serde_saphyr::from_multiple_with_options(text, options()).unwrap_or_default();
    let items = outlines.get(document).map(|outline| if key == "rules" { &outline.rules } else { &outline.specs });
    items.into_iter().flatten().map(|item| item.referenced.line()).collect()
}

fn options() -> serde_saphyr::Options {
    serde_saphyr::options! {
        strict_booleans: true,
        with_snippet: false,
        leading_zero_numbers_as_strings: true,
        // The defaults would refuse a whole registry in one file, or a list that many rules share by an alias.
        budget: serde_saphyr::budget! {
            max_events: 8_000_000,
            max_nodes: 4_000_000,
            enforce_alias_anchor_ratio: false,
        },
        duplicate_keys: serde_saphyr::DuplicateKeyPolicy::LastWins,
    }
}

pub fn mapping<'v>(value: &'v Value, key: &str) -> Result<&'v Mapping> {
    value.as_object().map_or_else(|| invalid(format!("`{key}` must hold keys and values")), Ok)
}

/// YAML reads `pattern: 1` as a number, but it is text all the same.
pub fn text(value: &Value, key: &str) -> Result<String> {
    match value {
        Value::String(text) => Ok(text.clone()),
        Value::Number(_) | Value::Bool(_) => Ok(value.to_string()),
        _ => invalid(format!("`{key}` must be text")),
    }
}

pub fn required<'v>(mapping: &'v Mapping, key: &str) -> Result<&'v Value> {
    mapping.get(key).map_or_else(|| invalid(format!("`{key}` is missing")), Ok)
}

pub fn required_text(mapping: &Mapping, key: &str) -> Result<String> {
    text(required(mapping, key)?, key)
}

pub fn optional_text(mapping: &Mapping, key: &str) -> Result<Option<String>> {
    mapping.get(key).map(|value| text(value, key)).transpose()
}

/// The items of a list. A single value counts as a list of one.
pub fn items(value: Option<&Value>) -> &[Value] {
    match value {
        Some(Value::Array(items)) => items,
        None | Some(Value::Null) => &[],
        Some(item) => std::slice::from_ref(item),
    }
}

pub fn texts(mapping: &Mapping, key: &str) -> Result<Vec<String>> {
    items(mapping.get(key)).iter().map(|item| text(item, key)).collect()
}

pub fn number(mapping: &Mapping, key: &str) -> Result<Option<u32>> {
    let parse = |text: String| text.parse().or_else(|_| invalid(format!("`{key}` must be a whole number")));
    optional_text(mapping, key)?.map(parse).transpose()
}

pub fn flag(mapping: &Mapping, key: &str, default: bool) -> Result<bool> {
    match mapping.get(key).map(|value| text(value, key)).transpose()?.map(|text| text.to_lowercase()).as_deref() {
        None => Ok(default),
        Some("true" | "yes") => Ok(true),
        Some("false" | "no") => Ok(false),
        Some(_) => invalid(format!("`{key}` must be true or false")),
    }
}
