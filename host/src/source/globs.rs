//! A set of paths, given by globs.

use anyhow::{Result, anyhow, ensure};
use globset::{GlobBuilder, GlobSet, GlobSetBuilder};

/// Plugins and models write globs, and compiling one takes the host's time.
const MAX_BYTES: usize = 64 << 10;
const MAX_BRACES: usize = 32;

/// `*` stays within a folder, and `**` crosses folders. A glob after `!` takes paths out, wherever it stands.
#[derive(Debug, Clone)]
pub struct Globs {
    /// It has `**`, the commonest glob, for which globset would run a regex.
    includes_all: bool,
    included: Set,
    excluded: Set,
}

#[derive(Debug, Clone)]
struct Set {
    exact: GlobSet,
    /// Matched against a path in lower case. globset's own option would make a regex of every glob.
    folded: GlobSet,
}

impl Globs {
    pub fn new(patterns: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self> {
        Self::folding(patterns, |_| false)
    }

    /// What the user grants keeps its case, and what they withhold is withheld in any.
    pub fn of_grant(patterns: &[String]) -> Result<Self> {
        Self::folding(patterns, |pattern| pattern.starts_with('!') && !pattern.contains('['))
    }

    /// For a plugin's own globs, since `APP.PY` runs as `app.py` does. One with a class, such as `[!A-Z]`, would
    /// change its meaning, and so keeps its case.
    pub fn in_any_case(patterns: &[String]) -> Result<Self> {
        Self::folding(patterns, |pattern| !pattern.contains('['))
    }

    fn folding(patterns: impl IntoIterator<Item = impl AsRef<str>>, is_folded: fn(&str) -> bool) -> Result<Self> {
        let builders = || [GlobSetBuilder::new(), GlobSetBuilder::new()];
        let (mut included, mut excluded) = (builders(), builders());
        let (mut bytes, mut includes_all) = (0, false);
        for pattern in patterns {
            let pattern = pattern.as_ref();
            bytes += pattern.len() + 1;
            ensure!(bytes <= MAX_BYTES && pattern.matches('{').count() <= MAX_BRACES, "the globs are too long");
            let is_folded = is_folded(pattern);
            includes_all |= pattern == "**";
            let ([exact, folded], pattern) = match pattern.strip_prefix('!') {
                Some(pattern) => (&mut excluded, pattern),
                None => (&mut included, pattern),
            };
            let (set, spelling) =
                if is_folded { (folded, pattern.to_ascii_lowercase()) } else { (exact, pattern.to_owned()) };
            let glob = GlobBuilder::new(spelling.trim_start_matches("./")).literal_separator(true).build();
            set.add(glob.map_err(|error| anyhow!("`{pattern}` is not a valid glob: {}", error.kind()))?);
        }
        Ok(Self { includes_all, included: Set::build(included)?, excluded: Set::build(excluded)? })
    }

    pub fn matches(&self, path: &str) -> bool {
        (self.includes_all || self.included.matches(path)) && !self.excluded.matches(path)
    }
}

impl Set {
    fn build([exact, folded]: [GlobSetBuilder; 2]) -> Result<Self> {
        Ok(Self { exact: exact.build()?, folded: folded.build()? })
    }

    fn matches(&self, path: &str) -> bool {
        (!self.exact.is_empty() && self.exact.is_match(path))
            || (!self.folded.is_empty() && self.folded.is_match(path.to_ascii_lowercase()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_exclusion_wins_wherever_it_stands() {
        let globs = Globs::new(["!**/.env", "src/**", "*.py"]).unwrap();
        for (path, expected) in [("src/a/b", true), ("a.py", true), ("lib/a.py", false), ("src/.env", false)] {
            assert_eq!(globs.matches(path), expected, "{path}");
        }
    }

    #[test]
    fn case_is_ignored_on_request_and_then_in_exclusions_too() {
        let patterns = ["**/Cargo.*", "!private/**"].map(String::from);
        let (exact, loose) = (Globs::new(&patterns).unwrap(), Globs::in_any_case(&patterns).unwrap());
        assert!(!exact.matches("CARGO.LOCK") && loose.matches("CARGO.LOCK"));
        assert!(exact.matches("Private/Cargo.lock") && !loose.matches("Private/Cargo.lock"));
    }

    #[test]
    fn a_class_keeps_its_meaning_where_case_is_ignored() {
        let globs = Globs::in_any_case(&["[!A-Z]*.txt", "[A-_]*.md"].map(String::from)).unwrap();
        for (path, expected) in [("abc.txt", true), ("Abc.txt", false), ("_a.md", true), ("a.md", false)] {
            assert_eq!(globs.matches(path), expected, "{path}");
        }
    }
}
