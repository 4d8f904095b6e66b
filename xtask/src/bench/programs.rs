//! The commands that are timed. Each has its use of the network switched off.

use std::path::{Path, PathBuf};

pub struct Program {
    pub path: PathBuf,
    pub arguments: Vec<String>,
    /// The exit codes of a whole scan, with and without findings.
    pub whole: &'static [i32],
    pub cache: Cache,
}

/// What agentsec finds in its cache folder.
#[derive(Clone, PartialEq)]
pub enum Cache {
    /// Nothing, as on a new CI runner.
    Empty,
    /// The compiled plugins, and no facts about the target.
    Cold,
    /// All that the last run left.
    Warm,
    /// The same, but this file has a new line at its top.
    Edited(PathBuf),
}

impl Program {
    pub fn agentsec(binary: &Path, flags: &[&str]) -> Self {
        Self::new(binary.to_owned(), &[&["scan", ".", "--offline", "--model", "none"], flags].concat(), &[0, 1])
    }

    pub fn semgrep(rules: &str, cores: usize) -> Option<Self> {
        let quiet = ["scan", "--experimental", "--metrics=off", "--disable-version-check"];
        let work = ["-j", &cores.to_string(), "--config", rules];
        Some(Self::new(installed("semgrep")?, &[quiet, work].concat(), &[0]))
    }

    pub fn kingfisher() -> Option<Self> {
        let arguments = ["scan", ".", "--no-validate", "--no-update-check", "--git-history", "none", "--no-dedup"];
        Some(Self::new(installed("kingfisher")?, &arguments, &[0, 200]))
    }

    pub fn foxguard() -> Option<Self> {
        Some(Self::new(installed("foxguard")?, &[".", "--format", "json"], &[0, 1]))
    }

    pub fn with(self, cache: Cache) -> Self {
        Self { cache, ..self }
    }

    fn new(path: PathBuf, arguments: &[&str], whole: &'static [i32]) -> Self {
        Self { path, arguments: arguments.iter().map(|&it| it.to_owned()).collect(), whole, cache: Cache::Cold }
    }
}

fn installed(name: &str) -> Option<PathBuf> {
    std::env::split_paths(&std::env::var_os("PATH")?).map(|folder| folder.join(name)).find(|path| path.is_file())
}
