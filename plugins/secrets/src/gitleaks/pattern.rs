//! Regular expressions in Go's syntax, compiled when they are first needed.

use std::fmt::Write;
use std::sync::OnceLock;

use agentsec_sdk::{Result, anyhow};
use regex::{Regex, RegexBuilder};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Pattern {
    /// In Rust's syntax.
    source: String,
    #[serde(skip)]
    compiled: OnceLock<Option<Regex>>,
}

impl Pattern {
    /// Checks the syntax, which costs far less than compiling. Gives the number of groups too.
    pub fn new(go: &str) -> Result<(Self, usize)> {
        let source = translate(go);
        let parsed = regex_syntax::ParserBuilder::new().octal(true).build().parse(&source);
        let groups = parsed.map_err(|error| match error {
            regex_syntax::Error::Parse(error) => anyhow!("{}", error.kind()),
            regex_syntax::Error::Translate(error) => anyhow!("{}", error.kind()),
            other => anyhow!("{other}"),
        })?;
        Ok((Self { source, compiled: OnceLock::new() }, groups.properties().explicit_captures_len()))
    }

    /// `None` if it is too large to compile.
    pub fn regex(&self) -> Option<&Regex> {
        self.compiled.get_or_init(|| RegexBuilder::new(&self.source).octal(true).build().ok()).as_ref()
    }
}

/// Go's `\w`, `\d`, `\s` and `\b` are ASCII, a brace that counts nothing is itself, and its classes have no operators.
fn translate(go: &str) -> String {
    let mut rust = String::with_capacity(go.len());
    let mut rest = go;
    let mut in_class = false;
    while let Some(first) = take(&mut rest) {
        match first {
            '\\' => escape(&mut rest, &mut rust),
            '[' if in_class => match rest.strip_prefix(':').and_then(|name| name.split_once(":]")) {
                Some((name, after)) if name.chars().all(|it| it.is_ascii_lowercase() || it == '^') => {
                    rust.extend(["[:", name, ":]"]);
                    rest = after;
                }
                _ => rust.push_str("\\["),
            },
            '[' => {
                in_class = true;
                rust.push('[');
                for (opening, written) in [('^', "^"), (']', "\\]")] {
                    if let Some(after) = rest.strip_prefix(opening) {
                        rust.push_str(written);
                        rest = after;
                    }
                }
            }
            ']' if in_class => {
                in_class = false;
                rust.push(']');
            }
            '&' | '~' if in_class => rust.extend(['\\', first]),
            // After a class such as `\w`, or as the end of a range, a dash is itself.
            '-' if in_class && (rust.ends_with(":]") || rust.ends_with(['-', '[']) || rust.ends_with("[^")) => {
                rust.push_str("\\x2d")
            }
            '{' if !in_class && !counts(rest) => rust.push_str("\\{"),
            _ => rust.push(first),
        }
    }
    rust
}

fn escape(rest: &mut &str, rust: &mut String) {
    let Some(letter) = take(rest) else { return rust.push('\\') };
    match letter {
        'd' | 'D' | 's' | 'S' | 'w' | 'W' => {
            let name = match letter.to_ascii_lowercase() {
                'd' => "digit",
                's' => "space",
                _ => "word",
            };
            // Classes nest, so this is right inside one too.
            let _ = write!(rust, "[[:{}{name}:]]", if letter.is_uppercase() { "^" } else { "" });
            if let Some(after) = rest.strip_prefix('-') {
                rust.push_str("\\x2d");
                *rest = after;
            }
        }
        'b' | 'B' => rust.extend(["(?-u:\\", if letter == 'b' { "b" } else { "B" }, ")"]),
        'Q' => {
            let (literal, after) = rest.split_once("\\E").unwrap_or((rest, ""));
            rust.push_str(&regex_syntax::escape(literal));
            *rest = after;
        }
        'p' | 'P' | 'x' if rest.starts_with('{') => {
            let (argument, after) = rest.split_at(rest.find('}').map_or(rest.len(), |at| at + 1));
            rust.extend(['\\', letter]);
            rust.push_str(argument);
            *rest = after;
        }
        '<' | '>' => rust.push(letter),
        _ => rust.extend(['\\', letter]),
    }
}

/// Whether the text after a brace is the likes of `3}`, `3,}` or `3,5}`.
fn counts(text: &str) -> bool {
    let after = text.trim_start_matches(|it: char| it.is_ascii_digit());
    let after_most = after.strip_prefix(',').unwrap_or(after).trim_start_matches(|it: char| it.is_ascii_digit());
    after.len() < text.len() && after_most.starts_with('}')
}

fn take(text: &mut &str) -> Option<char> {
    let first = text.chars().next()?;
    *text = &text[first.len_utf8()..];
    Some(first)
}
