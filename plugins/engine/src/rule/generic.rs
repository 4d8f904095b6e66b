//! Reads the `generic_*` options of a rule.

use super::yaml::{self, Mapping, Result};
use crate::matching::generic::{BRACKETS, Comments, Lexicon, Options};

/// As in Semgrep, an option for spacegrep has no effect under aliengrep, and the reverse.
pub const OPTIONS: [&str; 8] = [
    "generic_braces",
    "generic_caseless",
    "generic_comment_style",
    "generic_ellipsis_max_span",
    "generic_engine",
    "generic_extra_braces",
    "generic_extra_word_characters",
    "generic_multiline",
];
const DEFAULT_MAX_SPAN: u32 = 10;
/// Quotes count as brackets only in single-line mode.
const QUOTES: [(char, char); 2] = [('"', '"'), ('\'', '\'')];

pub fn options(rule: &Mapping) -> Result<Options> {
    let none = Mapping::new();
    let keys = rule.get("options").and_then(|keys| keys.as_object()).unwrap_or(&none);
    let lexicon = match yaml::optional_text(keys, "generic_engine")?.as_deref() {
        None | Some("spacegrep") => Lexicon::Spacegrep { comments: comments(keys)? },
        Some("aliengrep") => aliengrep(keys)?,
        Some(_) => return yaml::invalid("`generic_engine` must be `spacegrep` or `aliengrep`"),
    };
    let max_span = yaml::number(keys, "generic_ellipsis_max_span")?.unwrap_or(DEFAULT_MAX_SPAN);
    Ok(Options { lexicon, max_span, ignore_case: yaml::flag(keys, "generic_caseless", false)? })
}

fn comments(keys: &Mapping) -> Result<Option<Comments>> {
    match yaml::optional_text(keys, "generic_comment_style")?.as_deref() {
        None => Ok(None),
        Some("c") => Ok(Some(Comments::C)),
        Some("cpp") => Ok(Some(Comments::Cpp)),
        Some("shell") => Ok(Some(Comments::Shell)),
        Some(_) => yaml::invalid("`generic_comment_style` must be `c`, `cpp` or `shell`"),
    }
}

fn aliengrep(keys: &Mapping) -> Result<Lexicon> {
    let is_multiline = yaml::flag(keys, "generic_multiline", true)?;
    let mut brackets = match keys.contains_key("generic_braces") {
        true => pairs(keys, "generic_braces")?,
        false if is_multiline => BRACKETS.to_vec(),
        false => [&BRACKETS[..], &QUOTES].concat(),
    };
    brackets.extend(pairs(keys, "generic_extra_braces")?);
    let word_characters = yaml::texts(keys, "generic_extra_word_characters")?.concat().chars().collect();
    Ok(Lexicon::Aliengrep { is_multiline, word_characters, brackets })
}

fn pairs(keys: &Mapping, key: &str) -> Result<Vec<(char, char)>> {
    let pairs = yaml::items(keys.get(key)).iter().map(|pair| {
        let marks = yaml::items(Some(pair)).iter().map(|mark| mark.as_str()?.parse().ok());
        match marks.collect::<Vec<Option<char>>>()[..] {
            [Some(opener), Some(closer)] => Ok((opener, closer)),
            _ => yaml::invalid(format!("`{key}` must list pairs of characters, such as ['<', '>']")),
        }
    });
    pairs.collect()
}
