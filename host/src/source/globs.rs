//! A set of paths, given by globs.

use anyhow::{Result, anyhow, ensure};
use globset::{Candidate, GlobBuilder, GlobSet, GlobSetBuilder};

/// Plugins and models write globs, and compiling one takes the host's time.
const MAX_BYTES: usize = 64 << 10;
const MAX_BRACES: usize = 32;

/// `*` stays within a folder, and `**` crosses folders. A glob after `!` takes paths out, wherever it stands.
#[derive(Debug, Clone)]
pub struct Globs {
    included: GlobSet,
    excluded: GlobSet,
    ignores_case: bool,
}

impl Globs {
    pub fn new(patterns: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self> {
        let (mut included, mut excluded) = (GlobSetBuilder::new(), GlobSetBuilder::new());
        let mut bytes = 0;
        for pattern in patterns {
            let pattern = pattern.as_ref();
            bytes += pattern.len() + 1;
            ensure!(bytes <= MAX_BYTES && pattern.matches('{').count() <= MAX_BRACES, "the globs are too long");
            let (set, pattern) = match pattern.strip_prefix('!') {
                Some(pattern) => (&mut excluded, pattern),
                None => (&mut included, pattern),
            };
            let glob = GlobBuilder::new(pattern.trim_start_matches("./")).literal_separator(true).build();
            set.add(glob.map_err(|error| anyhow!("`{pattern}` is not a valid glob: {}", error.kind()))?);
        }
        Ok(Self { included: included.build()?, excluded: excluded.build()?, ignores_case: false })
    }

    /// For a plugin's own globs, since `APP.PY` runs as `app.py` does. A user's are taken as they are spelt.
    pub fn in_any_case(patterns: &[String]) -> Result<Self> {
        Ok(Self { ignores_case: true, ..Self::new(patterns.iter().map(|pattern| pattern.to_ascii_lowercase()))? })
    }

    pub fn matches(&self, path: &str) -> bool {
        let lowercase = self.ignores_case.then(|| path.to_ascii_lowercase());
        let path = Candidate::new(lowercase.as_deref().unwrap_or(path));
        self.included.is_match_candidate(&path) && !self.excluded.is_match_candidate(&path)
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
}
