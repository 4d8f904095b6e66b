//! Works out which kinds of dangerous character a regular expression lets through.
//!
//! `^[\w./-]+$` allows separators and a leading `-`, so it makes a value safe for a query but not for a path.

use std::iter::Peekable;
use std::str::Chars;

use crate::rule::Hazards;

/// The hazards that a text may hold if the regex matches it. `is_anchored` says that the call matches the whole text.
pub fn allowed_by(regex: &str, is_anchored: bool) -> Hazards {
    let body = unwrapped(regex);
    let body = body.strip_prefix("(?i)").unwrap_or(body);
    let starts = body.starts_with('^') || body.starts_with(r"\A");
    let ends = ["$", r"\z", r"\Z"].iter().any(|end| body.ends_with(end));
    if !(is_anchored || starts && ends) {
        return Hazards::ALL;
    }
    let (mut characters, mut all, mut depth) = (body.chars().peekable(), Hazards::NONE, 0);
    let mut is_at_start = true;
    while let Some(character) = characters.next() {
        let is_literal = !"[.".contains(character)
            && (character != '\\' || characters.peek().is_some_and(char::is_ascii_punctuation));
        let own = match character {
            '[' => class(&mut characters),
            '\\' if characters.next_if(|next| "AzZbB".contains(*next)).is_some() => continue,
            '\\' => escape(characters.next()),
            '.' => Hazards::ALL,
            '{' => {
                characters.find(|&next| next == '}');
                continue;
            }
            '(' => {
                depth += 1;
                if characters.next_if_eq(&'?').is_some() {
                    characters.find(|next| ":>=!)".contains(*next));
                }
                continue;
            }
            ')' => {
                depth -= 1;
                continue;
            }
            // In `^a|b$`, each alternative is anchored at one end only.
            '|' if depth == 0 && !is_anchored && !body.contains("$|^") => return Hazards::ALL,
            '|' => {
                is_at_start = true;
                continue;
            }
            '^' | '$' | '*' | '+' | '?' => continue,
            literal => Hazards::of_character(literal),
        };
        // A single literal character at a fixed position is not under the attacker's control.
        if !is_literal || depth > 0 || characters.peek().is_some_and(|next| "*+{".contains(*next)) {
            all = all.and(if is_at_start { own } else { own.without(Hazards::OPTION) });
        }
        is_at_start &= depth > 0 || characters.peek().is_some_and(|next| "*?".contains(*next));
    }
    // The path of a URL cannot change its host.
    if body.trim_start_matches('^').starts_with("http") { all.without(Hazards::SEPARATOR) } else { all }
}

/// The hazards left after removing every match of a regex that is a single class or character.
pub fn left_by_removing(regex: &str) -> Hazards {
    let body = unwrapped(regex).trim_end_matches(['+', '*']);
    if let Some(kept) = body.strip_prefix("[^") {
        let mut characters = kept.chars().peekable();
        let hazards = class(&mut characters);
        return if characters.next().is_none() { hazards } else { Hazards::ALL };
    }
    let removed =
        body.strip_prefix('[').and_then(|class| class.strip_suffix(']')).filter(|class| !class.contains("]["));
    match (body, removed) {
        (r"\W" | r"\D", _) => Hazards::NONE,
        ("<", _) => Hazards::ALL.without(Hazards::MARKUP),
        (_, Some(class)) => [('<', Hazards::MARKUP), ('/', Hazards::SEPARATOR)]
            .into_iter()
            .filter(|(character, _)| class.contains(*character))
            .fold(Hazards::ALL, |left, (_, gone)| left.without(gone)),
        _ => Hazards::ALL,
    }
}

/// Without the slashes and the flags of a literal.
fn unwrapped(regex: &str) -> &str {
    let is_flags = |flags: &str| flags.bytes().all(|flag| flag.is_ascii_alphabetic());
    let literal = regex.strip_prefix('/').and_then(|body| body.rsplit_once('/')).filter(|(_, flags)| is_flags(flags));
    literal.map_or(regex, |(body, _)| body)
}

/// The hazards of a character class. Consumes it up to its closing bracket.
fn class(characters: &mut Peekable<Chars>) -> Hazards {
    let is_negated = characters.next_if_eq(&'^').is_some();
    let (mut all, mut previous) = (Hazards::NONE, None);
    while let Some(character) = characters.next().filter(|&character| character != ']') {
        let own = match (character, previous, characters.peek().copied()) {
            ('\\', ..) => escape(characters.next()),
            ('-', Some(first), Some(last)) if !"]\\".contains(last) => {
                (first..=last.min('\u{80}')).map(Hazards::of_character).fold(Hazards::NONE, Hazards::and)
            }
            _ => Hazards::of_character(character),
        };
        previous = Some(character).filter(|&character| !"\\-".contains(character));
        all = all.and(own);
    }
    if is_negated { Hazards::ALL } else { all }
}

fn escape(letter: Option<char>) -> Hazards {
    match letter {
        Some('w' | 'd' | 's') => Hazards::NONE,
        Some(mark) if !mark.is_alphanumeric() => Hazards::of_character(mark),
        _ => Hazards::ALL,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_regex_allows_the_hazards_of_its_characters() {
        for (regex, is_anchored, expected) in [
            (r"^\w+$", false, Hazards::NONE),
            (r"/^[a-z][a-z0-9-]{2,8}$/i", false, Hazards::NONE),
            (r"[\w./-]+", true, Hazards::SEPARATOR.and(Hazards::OPTION)),
            (r"^(?:asc|desc)\z", false, Hazards::NONE),
            (r"^[A-z]+$", false, Hazards::SEPARATOR.and(Hazards::SYNTAX)),
            (r"^[\w ']+$", false, Hazards::SYNTAX),
            (r"^\w+\/\d+$", false, Hazards::NONE),
            (r"\w+", false, Hazards::ALL),
            (r"^a|b$", false, Hazards::ALL),
            (r"^[^;]+$", false, Hazards::ALL),
            (r"^a.+$", false, Hazards::ALL.without(Hazards::OPTION)),
        ] {
            assert_eq!(allowed_by(regex, is_anchored), expected, "{regex}");
        }
    }

    #[test]
    fn removing_a_class_leaves_the_other_hazards() {
        for (regex, expected) in [
            (r"/[^\w.]+/g", Hazards::NONE),
            (r"[^a-z/]", Hazards::SEPARATOR),
            (r#"/[&<>"']/g"#, Hazards::ALL.without(Hazards::MARKUP)),
            (r"\.\./", Hazards::ALL),
            (r"[^a]b", Hazards::ALL),
        ] {
            assert_eq!(left_by_removing(regex), expected, "{regex}");
        }
    }
}
