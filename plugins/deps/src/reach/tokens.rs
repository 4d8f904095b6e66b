//! Splits Go or Rust into words, literals and single characters, without comments.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    Go,
    Rust,
}

/// Each comes with its offset.
pub fn tokens(language: Language, text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut rest = text;
    let all = std::iter::from_fn(move || {
        rest = rest.trim_start();
        let offset = text.len() - rest.len();
        let (token, after) = rest.split_at(length(language, rest)?);
        rest = after;
        Some((offset, token))
    });
    all.filter(|(_, token)| !token.starts_with("//") && !token.starts_with("/*"))
}

/// Of the token that a text starts with.
fn length(language: Language, text: &str) -> Option<usize> {
    let through = |from: usize, end: &str| text[from..].find(end).map_or(text.len(), |at| from + at + end.len());
    Some(match text.chars().next()? {
        '/' if text.starts_with("//") => through(2, "\n"),
        '/' if text.starts_with("/*") && language == Language::Rust => nested_comment(text),
        '/' if text.starts_with("/*") => through(2, "*/"),
        '`' => through(1, "`"),
        '"' => quoted(text),
        // Otherwise it starts a lifetime.
        '\'' if text.starts_with("'\\") || text.chars().nth(2) == Some('\'') => quoted(text),
        first => {
            let word = text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len());
            let quote = text.len() - text[word..].trim_start_matches('#').len();
            if language == Language::Rust
                && ["r", "br", "cr"].contains(&&text[..word])
                && text[quote..].starts_with('"')
            {
                through(quote + 1, &format!("\"{}", &text[word..quote]))
            } else {
                word.max(first.len_utf8())
            }
        }
    })
}

fn quoted(text: &str) -> usize {
    let (bytes, mut at) = (text.as_bytes(), 1);
    while at < bytes.len() && bytes[at] != bytes[0] {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    bytes.len().min(at + 1)
}

fn nested_comment(text: &str) -> usize {
    let (mut depth, mut at) = (1, 2);
    while depth > 0 && at < text.len() {
        (depth, at) = match text.as_bytes()[at..] {
            [b'/', b'*', ..] => (depth + 1, at + 2),
            [b'*', b'/', ..] => (depth - 1, at + 2),
            _ => (depth, at + 1),
        };
    }
    at
}
