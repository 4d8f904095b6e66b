//! Hazards are the kinds of character that make a value dangerous. A check protects a sink only if it rules out all the
//! hazards that matter there.

use serde::{Deserialize, Serialize};

/// A set of hazards: those that a value may hold, or those that are dangerous at a sink.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hazards(u8);

/// Why a value may be safe whatever it was made from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Harmless {
    Number,
    Boolean,
    Comparison,
    /// Its type has only a few values, or a fixed form, as an enum and a UUID do.
    Closed,
    /// Only these hazards remain: other dangerous characters were removed or ruled out.
    Stripped(Hazards),
}

impl Hazards {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u8::MAX);
    /// `/` and `\`.
    pub const SEPARATOR: Self = Self(1);
    /// A `-` at the start.
    pub const OPTION: Self = Self(2);
    /// `<`.
    pub const MARKUP: Self = Self(4);
    /// Quotes, and all else that has a meaning in a shell, a query or a program.
    pub const SYNTAX: Self = Self(8);

    pub fn of_character(character: char) -> Self {
        match character {
            '/' => Self::SEPARATOR,
            '\\' => Self::SEPARATOR.and(Self::SYNTAX),
            '-' => Self::OPTION,
            '<' => Self::MARKUP.and(Self::SYNTAX),
            ' ' | '_' | '.' | ',' | ':' | '@' | '+' | '=' | '~' | '%' => Self::NONE,
            _ if character.is_alphanumeric() => Self::NONE,
            _ => Self::SYNTAX,
        }
    }

    /// The hazards that matter at a rule's sinks, from its tags, such as `CWE-22`.
    pub fn of_sink(tags: &[String]) -> Self {
        let of_tag = |tag: &String| match tag.strip_prefix("CWE-")? {
            "22" | "23" | "35" | "36" | "73" | "98" | "601" | "918" => Some(Self::SEPARATOR),
            "88" => Some(Self::OPTION),
            "79" | "80" => Some(Self::MARKUP),
            _ => None,
        };
        let any = Self::SYNTAX.and(Self::MARKUP);
        tags.iter()
            .filter(|tag| tag.starts_with("CWE-"))
            .map(|tag| of_tag(tag).unwrap_or(any))
            .reduce(Self::and)
            .unwrap_or(any)
    }

    pub fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}
