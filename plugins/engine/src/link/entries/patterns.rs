//! Reads the patterns of routes, however a framework writes their variable parts.
//!
//! `/a/<int:id>`, `/a/:id`, `/a/{id:int}`, `/a/[id]` and `^a/(?P<id>\d+)$` all become `/a/{id}`.

use crate::facts::Key;

/// The converters that let no free text through.
const CLOSED: [&str; 16] = [
    "int", "float", "uuid", "slug", "guid", "long", "bool", "double", "decimal", "datetime", "alpha", "any", r"\d+",
    "[0-9]+", r"[\w-]+", r"[-\w]+",
];

#[derive(Default)]
pub struct Pattern {
    pub text: String,
    /// Each path parameter's name, if it has one, and whether its converter rules out free text.
    parts: Vec<(Key, bool)>,
    /// The names of those that may hold a slash.
    wide: Vec<Key>,
}

impl Pattern {
    /// Joins a router's prefixes and the route's own path into one pattern.
    pub fn of(pieces: &[String]) -> Self {
        let (mut pattern, mut kept) = (Self::default(), Vec::new());
        for piece in pieces.iter().filter(|it| !it.is_empty()) {
            if piece == ".." { drop(kept.pop()) } else { kept.push(piece.clone()) }
        }
        let pieces = kept;
        for piece in
            pieces.iter().map(|it| it.trim_start_matches('^').trim_end_matches('$')).filter(|it| !it.is_empty())
        {
            // In ASP.NET Core, `~/` discards the prefixes so far.
            let piece = piece.strip_prefix("~/").inspect(|_| pattern = Self::default()).unwrap_or(piece);
            pattern.text.truncate(pattern.text.trim_end_matches('/').len());
            pattern.text.push('/');
            pattern.append(piece.trim_start_matches('/'));
        }
        pattern
    }

    pub fn is_closed(&self, name: Key) -> bool {
        self.parts.contains(&(name, true))
    }

    /// The names of its path parameters.
    pub fn names(&self) -> impl Iterator<Item = Key> {
        self.parts.iter().map(|&(name, _)| name).chain(self.wide.iter().copied())
    }

    pub fn is_segment(&self, name: Key) -> bool {
        name != Key::NONE && self.parts.iter().any(|&(own, _)| own == name) && !self.wide.contains(&name)
    }

    /// Whether a part of this name, or one with no name, holds free text. With `None`, whether any part does.
    pub fn has_text(&self, name: Option<Key>) -> bool {
        self.parts
            .iter()
            .any(|&(own, is_closed)| !is_closed && (own == Key::NONE || name.is_none_or(|name| name == own)))
    }

    fn append(&mut self, mut rest: &str) {
        while let Some(first) = rest.chars().next() {
            let (length, part) = match first {
                '<' | '{' | '[' | '(' if let Some(end) = closing(rest) => (end + 1, bracketed(first, &rest[1..end])),
                ':' | '$' if self.text.ends_with(['/', '-', '.']) => {
                    let end =
                        rest[1..].find(|it: char| !it.is_alphanumeric() && it != '_').map_or(rest.len(), |end| end + 1);
                    let limit = closing(&rest[end..])
                        .filter(|_| rest[end..].starts_with('('))
                        .map(|it| &rest[end + 1..end + it]);
                    (
                        end + limit.map_or(0, |it| it.len() + 2),
                        Some((&rest[1..end], limit.unwrap_or_default())).filter(|_| end > 1),
                    )
                }
                _ => (first.len_utf8(), None),
            };
            match part {
                Some((name, converter)) => {
                    let converter = converter.split('(').next().unwrap_or_default();
                    self.parts.push((Key::named(name), CLOSED.contains(&converter)));
                    let is_wide = !matches!(converter, "" | "str" | "string") || first == '(';
                    let is_wide = is_wide || rest[..length].contains(['*', '.']) || rest[length..].starts_with('*');
                    self.wide.extend(is_wide.then(|| Key::named(name)));
                    self.text += &format!("{{{name}}}");
                }
                None => {
                    // Gin's `*rest`
                    self.wide.extend((first == '*').then(|| Key::named(&rest[1..])));
                    self.text += &rest[..length];
                }
            }
            rest = &rest[length..];
        }
    }
}

/// The name and the converter in a pair of brackets. `None` if they hold no variable part.
fn bracketed(opening: char, inside: &str) -> Option<(&str, &str)> {
    match opening {
        // A constant whose value is not known.
        '<' if inside.chars().all(|it| it.is_uppercase() || it.is_numeric() || it == '_') => None,
        '<' => match inside.split_once(':') {
            Some((name, converter))
                if CLOSED.contains(&converter) || converter == "path" && name != "str" && name != "path" =>
            {
                Some((name, converter))
            }
            Some((converter, name)) => Some((name, converter)),
            None => Some((inside, "")),
        },
        '(' if inside.starts_with("?:") => None,
        '(' => Some(
            inside
                .strip_prefix("?P<")
                .or(inside.strip_prefix("?<"))
                .and_then(|it| it.split_once('>'))
                .unwrap_or(("", inside)),
        ),
        '[' if matches!(inside, "controller" | "action" | "area") => None,
        _ => {
            let (name, converter) = inside.split_once(':').unwrap_or((inside, ""));
            Some((name.trim_matches(['.', '*', '?', '[', ']']), converter))
        }
    }
}

/// The offset of the bracket that closes the one at the start.
fn closing(text: &str) -> Option<usize> {
    let (opening, closing) =
        [('<', '>'), ('{', '}'), ('[', ']'), ('(', ')')].into_iter().find(|it| text.starts_with(it.0))?;
    let mut depth = 0;
    text.find(|character| {
        depth += i32::from(character == opening) - i32::from(character == closing);
        depth == 0
    })
}

/// The route of a file, such as `app/(shop)/items/[id]/route.ts`, below its last folder that is named `base`.
pub fn of_file(path: &str, base: &str) -> String {
    let parts: Vec<_> =
        path.rsplit_once('.').map_or(path, |(stem, _)| stem).trim_end_matches(".cshtml").split('/').collect();
    let start = parts.iter().position(|part| *part == base).map_or(0, |index| index + 1);
    let is_shown = |part: &&str| !(part.starts_with('(') && part.ends_with(')') || part.starts_with('@'));
    let mut parts: Vec<_> = parts[start..].iter().copied().filter(is_shown).collect();
    if let Some(last) = parts.last_mut() {
        *last = method_of_file(path).and_then(|_| last.rsplit_once('.')).map_or(*last, |(stem, _)| stem);
    }
    parts.pop_if(|last| matches!(*last, "route" | "page" | "index" | "Index" | "_index") || last.starts_with('+'));
    format!("/{}", parts.join("/"))
}

/// `get`, from `items.get.ts`.
pub fn method_of_file(path: &str) -> Option<&str> {
    path.rsplit('.').nth(1).filter(|part| matches!(*part, "get" | "post" | "put" | "patch" | "delete"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_frameworks_parts_read_alike() {
        for (pieces, text, is_closed) in [
            ("api/ <int:id>/", "/api/{id}/", true),
            ("/api /<path:id>", "/api/{id}", false),
            ("/api/ /<id:int>", "/api/{id}", true),
            (r"^api/ (?P<id>\d+)$", "/api/{id}", true),
            (r"/api /:id(\d+)/x", "/api/{id}/x", true),
            ("/api :id", "/api/{id}", false),
            ("/api {id:guid}", "/api/{id}", true),
            ("/api {id...}", "/api/{id}", false),
            ("/api [...id]", "/api/{id}", false),
            ("/old ~/api/{id}", "/api/{id}", false),
        ] {
            let pattern = Pattern::of(&Vec::from_iter(pieces.split(' ').map(str::to_owned)));
            let id = Key::named("id");
            assert_eq!(
                (&*pattern.text, pattern.is_closed(id), pattern.has_text(Some(id))),
                (text, is_closed, !is_closed)
            );
        }
    }
}
