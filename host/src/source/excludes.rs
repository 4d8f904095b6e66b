//! The paths that `--exclude` and `.agentsecignore` files leave out.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use cap_std::fs::Dir;
use ignore::gitignore::Gitignore;

use super::ignore_file::IgnoreFiles;
use crate::config::{Config, Patterns};

const IGNORE_FILE: &str = ".agentsecignore";

/// All paths here are relative to the root.
pub struct Excludes {
    patterns: Patterns,
    pub ignore_files: IgnoreFiles,
    heeds_own_files: bool,
    /// The ignore files in and above each folder that was asked about.
    by_folder: RefCell<HashMap<OsString, Files>>,
}

/// Each with its folder, the nearest first.
type Files = Vec<Arc<(PathBuf, Gitignore)>>;

impl Excludes {
    pub fn new(root: &Dir, config: &Config) -> Result<Self> {
        let patterns =
            Patterns::new(&config.exclude, &config.target).context("`--exclude` or `exclude` is not valid")?;
        Ok(Self { patterns, heeds_own_files: !config.untrusted, ..Self::nothing(root, config)? })
    }

    /// It still gives a walk the `.gitignore` files.
    pub fn nothing(root: &Dir, config: &Config) -> Result<Self> {
        let (patterns, ignore_files) = (Patterns::new(&[], &config.target)?, IgnoreFiles::new(root, config)?);
        Ok(Self { patterns, ignore_files, heeds_own_files: false, by_folder: RefCell::default() })
    }

    /// Whether a pattern matches this very path.
    pub fn name(&self, path: &Path, is_dir: bool) -> bool {
        self.patterns.name(path, is_dir) || is_ignored(&self.files_above(path), path, is_dir)
    }

    /// Whether a pattern matches a file, or a folder above it.
    pub fn cover(&self, file: &Path) -> bool {
        let files = self.files_above(file);
        self.patterns.cover(file) || file.ancestors().any(|path| is_ignored(&files, path, path != file))
    }

    /// Spares the look for an ignore file in a folder of the working tree that has none of that name.
    pub fn note_listing(&self, folder: &Path, has: impl Fn(&str) -> bool) {
        if matches!(self.ignore_files, IgnoreFiles::WorkingTree(_)) && !has(IGNORE_FILE) {
            let inherited = self.files_above(folder);
            self.by_folder.borrow_mut().insert(folder.into(), inherited);
        }
    }

    fn files_above(&self, path: &Path) -> Files {
        let (mut files, mut unknown) = (Files::new(), Vec::new());
        for folder in path.ancestors().skip(1).take_while(|_| self.heeds_own_files) {
            if let Some(known) = self.by_folder.borrow().get(folder.as_os_str()) {
                files.clone_from(known);
                break;
            }
            unknown.push(folder);
        }
        for folder in unknown.into_iter().rev() {
            let path = folder.join(IGNORE_FILE);
            let warn = |problem: &str| tracing::warn!("{}{problem}", path.display());
            files.splice(..0, self.ignore_files.read(&path, warn).map(|file| Arc::new((folder.to_owned(), file))));
            self.by_folder.borrow_mut().insert(folder.into(), files.clone());
        }
        files
    }
}

/// As in git, the nearest file with a matching pattern decides.
fn is_ignored(files: &Files, path: &Path, is_dir: bool) -> bool {
    let mut matches = files.iter().map(Arc::as_ref).filter_map(|(folder, file)| {
        let inner = path.strip_prefix(folder).ok().filter(|inner| !inner.as_os_str().is_empty())?;
        Some(file.matched(inner, is_dir))
    });
    matches.find(|found| !found.is_none()).is_some_and(|found| found.is_ignore())
}
