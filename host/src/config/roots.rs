//! The folders that a server was started with. Its clients can have nothing scanned outside them.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::{Config, Settings, Target, target};
use crate::findings::Kind;

/// Never empty. Its paths are absolute, with no links in them.
#[derive(Debug, Clone)]
pub struct Roots(Vec<PathBuf>);

impl Roots {
    pub fn new(named: &[PathBuf]) -> Result<Self> {
        let real = |path: &PathBuf| {
            let folder = path.canonicalize().ok().filter(|real| real.is_dir());
            folder.with_context(|| format!("{} is not a folder; check the path", path.display()))
        };
        ensure!(!named.is_empty(), "name a folder to serve");
        Ok(Self(named.iter().map(real).collect::<Result<_>>()?))
    }

    pub fn all(&self) -> &[PathBuf] {
        &self.0
    }

    /// The root that holds a client's path, and where that really leads. A relative one starts at the first root that
    /// has it. The error does not tell whether something exists outside the roots.
    pub fn locate(&self, named: &Path) -> Result<(&Path, PathBuf)> {
        let mut places = self.0.iter().filter_map(|root| root.join(named).canonicalize().ok());
        let held = |real: PathBuf| Some((self.0.iter().find(|root| real.starts_with(root))?.as_path(), real));
        places.find_map(held).with_context(|| {
            let named = named.display();
            format!("`{named}` is not under a folder that agentsec was started with, or does not exist; check the path")
        })
    }

    /// For a job on a client's path. `named_file` and `flags` are the user's, from the server's own command line.
    pub fn config(&self, kind: Kind, named: &Path, named_file: Option<&Path>, flags: Settings) -> Result<Config> {
        Config::of_kind(kind, Target::resolve(&[self.locate(named)?.1])?, named_file, flags)
    }

    /// Whether an absolute path with no links in it is under one of them.
    pub fn hold(&self, real: &Path) -> bool {
        self.0.iter().any(|root| real.starts_with(root))
    }

    /// The way to a folder from the top of the repository that it is in.
    pub fn in_project(folder: &Path) -> PathBuf {
        target::repository(folder).and_then(|top| folder.strip_prefix(top).ok()).unwrap_or(Path::new("")).to_owned()
    }
}
