//! The paths that `--exclude` and `.agentsecignore` files leave out.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use cap_std::fs::Dir;
use ignore::Match;
use ignore::gitignore::Gitignore;

use super::ignore_file::IgnoreFiles;
use crate::config::{Config, Patterns};

const IGNORE_FILE: &str = ".agentsecignore";

/// All paths here are relative to the root.
pub struct Excludes {
    patterns: Patterns,
    pub ignore_files: IgnoreFiles,
    heeds_own_files: bool,
    /// The ignore file of each folder that was asked about.
    by_folder: RefCell<HashMap<PathBuf, Option<Gitignore>>>,
}

impl Excludes {
    pub fn new(root: &Dir, config: &Config) -> Result<Self> {
        let patterns =
            Patterns::new(&config.exclude, &config.target).context("`--exclude` or `exclude` is not valid")?;
        Ok(Self { patterns, heeds_own_files: true, ..Self::nothing(root, config)? })
    }

    /// It still gives a walk the `.gitignore` files.
    pub fn nothing(root: &Dir, config: &Config) -> Result<Self> {
        let (patterns, ignore_files) = (Patterns::new(&[], &config.target)?, IgnoreFiles::new(root, config)?);
        Ok(Self { patterns, ignore_files, heeds_own_files: false, by_folder: RefCell::default() })
    }

    /// Whether a pattern matches this very path.
    pub fn name(&self, path: &Path, is_dir: bool) -> bool {
        self.patterns.name(path, is_dir) || self.is_ignored(path, is_dir)
    }

    /// Whether a pattern matches a file, or a folder above it.
    pub fn cover(&self, file: &Path) -> bool {
        self.patterns.cover(file) || file.ancestors().any(|path| self.is_ignored(path, path != file))
    }

    /// As in git, the nearest file that has a word on it decides.
    fn is_ignored(&self, path: &Path, is_dir: bool) -> bool {
        if !self.heeds_own_files {
            return false;
        }
        let mut by_folder = self.by_folder.borrow_mut();
        let verdict = path.ancestors().skip(1).find_map(|folder| {
            if !by_folder.contains_key(folder) {
                let file = folder.join(IGNORE_FILE);
                let warn = |problem: &str| tracing::warn!("{}{problem}", file.display());
                by_folder.insert(folder.to_owned(), self.ignore_files.read(&file, warn));
            }
            match by_folder[folder].as_ref()?.matched(path.strip_prefix(folder).ok()?, is_dir) {
                Match::None => None,
                verdict => Some(verdict.is_ignore()),
            }
        });
        verdict == Some(true)
    }
}
