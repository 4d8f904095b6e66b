//! Paths that a setting gives as `.gitignore` patterns.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use ignore::gitignore::{Gitignore, GitignoreBuilder};

use super::Target;

/// The paths that it is asked about start at the root.
#[derive(Debug, Clone)]
pub struct Patterns {
    patterns: Gitignore,
    scanned_folder: PathBuf,
}

impl Patterns {
    pub fn new(written: &[String], target: &Target) -> Result<Self> {
        let mut patterns = GitignoreBuilder::new("");
        for pattern in written {
            ensure!(
                !pattern.starts_with('!'),
                "`{pattern}` starts with `!`, which is not supported; name less instead"
            );
            // Shell completion adds this prefix, and with it a .gitignore pattern would match nothing.
            patterns
                .add_line(None, pattern.strip_prefix('.').filter(|rest| rest.starts_with('/')).unwrap_or(pattern))?;
        }
        Ok(Self { patterns: patterns.build()?, scanned_folder: target.base.strip_prefix(&target.root)?.to_owned() })
    }

    /// Whether a pattern matches this very path.
    pub fn name(&self, path: &Path, is_dir: bool) -> bool {
        self.either_way(path, |path| self.patterns.matched(path, is_dir).is_ignore())
    }

    /// Whether a pattern matches a file, or a folder above it.
    pub fn cover(&self, file: &Path) -> bool {
        self.either_way(file, |path| self.patterns.matched_path_or_any_parents(path, false).is_ignore())
    }

    /// A pattern may start at the root or at the scanned folder, since a user could mean either.
    fn either_way(&self, path: &Path, matches: impl Fn(&Path) -> bool) -> bool {
        !self.patterns.is_empty() && (matches(path) || path.strip_prefix(&self.scanned_folder).is_ok_and(matches))
    }
}
