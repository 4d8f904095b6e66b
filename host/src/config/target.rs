//! Works out what the paths on the command line cover, and what reported paths are relative to.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::{Remote, Revision, is_url};

/// What is to be scanned. Its paths are absolute, with no links in them.
#[derive(Debug, Clone)]
pub struct Target {
    /// Reported paths are relative to this folder.
    pub root: PathBuf,
    /// The deepest folder that holds all of `paths`.
    pub base: PathBuf,
    /// What the user named, in order, and none inside another.
    pub paths: Vec<PathBuf>,
    /// Under `--config-from`, the commit whose settings apply.
    pub revision: Option<Arc<Revision>>,
    /// The root is a home folder, of which nothing but `paths` may be read.
    pub is_home: bool,
    /// Set for a URL. There are then no `paths`, and nothing under `root` is read.
    pub remote: Option<Remote>,
    current_dir: PathBuf,
}

impl Target {
    pub(super) fn resolve(named: &[PathBuf]) -> Result<Self> {
        let current_dir = Path::new(".").canonicalize().context("cannot read the current directory")?;
        let mut paths = Vec::new();
        for path in named {
            // The next error would repeat it, with any credential.
            ensure!(!names_url(path), "this command takes no URL; download the code, and name its path");
            let real =
                path.canonicalize().with_context(|| format!("cannot scan {}; check the path", path.display()))?;
            ensure!(real.is_dir() || real.is_file(), "cannot scan {}; name a regular file or a folder", path.display());
            paths.push(real);
        }
        paths.sort();
        paths.dedup_by(|inner, outer| inner.starts_with(outer));

        let holds_all = |folder: &&Path| folder.is_dir() && paths.iter().all(|path| path.starts_with(folder));
        let base = paths.first().and_then(|first| first.ancestors().find(holds_all));
        let base = base.context("the paths have no folder in common; scan them one at a time")?.to_owned();
        let root = match repository(&base) {
            Some(repository) => repository,
            None if paths[0] != base && base.starts_with(&current_dir) => &current_dir,
            None => &base,
        };
        Ok(Self { root: root.to_owned(), base, paths, revision: None, is_home: false, remote: None, current_dir })
    }

    pub(super) fn of_paths_or_url(named: &[PathBuf]) -> Result<Self> {
        let Some(url) = named.iter().find(|path| names_url(path)) else { return Self::resolve(named) };
        ensure!(named.len() == 1, "a URL cannot be scanned beside other paths; scan one at a time");
        Self::of_url(&url.to_string_lossy())
    }

    pub(super) fn of_url(url: &str) -> Result<Self> {
        let (remote, empty) = (Some(Remote::parse(url)?), Self::empty()?);
        Ok(Self { remote, root: empty.base.clone(), ..empty })
    }

    /// Paths are reported from the home folder, unless a link leads out of it.
    pub(super) fn in_home(home: &Path, places: &[PathBuf]) -> Result<Self> {
        let (target, home) = (Self::resolve(places)?, home.canonicalize()?);
        let root = if target.base.starts_with(&home) { home } else { target.base.clone() };
        Ok(Self { base: root.clone(), root, is_home: true, ..target })
    }

    /// Has no files, but finds its configuration where a scan of the current directory does.
    pub(super) fn empty() -> Result<Self> {
        Self::empty_in(Path::new("."))
    }

    /// It has the settings of that folder.
    pub(super) fn empty_in(folder: &Path) -> Result<Self> {
        Ok(Self { paths: Vec::new(), ..Self::resolve(&[folder.to_owned()])? })
    }

    /// Whether it has neither paths nor a URL.
    pub fn is_empty(&self) -> bool {
        self.paths.is_empty() && self.remote.is_none()
    }

    /// Whether the scan covers an absolute path that has no links in it.
    pub fn contains(&self, path: &Path) -> bool {
        self.paths.iter().any(|named| path.starts_with(named))
    }

    /// The scanned folder as a report spells it.
    pub fn folder(&self) -> String {
        let within = self.base.strip_prefix(&self.root).unwrap_or(Path::new("")).to_string_lossy().replace('\\', "/");
        if within.is_empty() { ".".to_owned() } else { within }
    }

    /// The way from the root to what `--files` names, from the current directory or the scanned folder.
    pub(super) fn locate(&self, named: &Path) -> Result<PathBuf> {
        let mut places =
            [&self.current_dir, &self.base].into_iter().filter_map(|from| from.join(named).canonicalize().ok());
        let found = places.find(|real| self.contains(real));
        let found = found
            .with_context(|| format!("`--files` names {}, which is not under the scanned paths", named.display()))?;
        Ok(found.strip_prefix(&self.root)?.to_owned())
    }

    /// Looks for a configuration file from the scanned folder up to the root. Where agentsec was started plays no part.
    pub(super) fn find(&self, name: &str) -> Option<PathBuf> {
        let mut paths = self.base.ancestors().take_while(|it| it.starts_with(&self.root)).map(|it| it.join(name));
        let path = paths.find(|path| self.has(path))?;
        Some(path.strip_prefix(&self.current_dir).unwrap_or(&path).to_owned())
    }
}

fn names_url(path: &Path) -> bool {
    is_url(&path.to_string_lossy()) && !path.exists()
}

/// The top of the git repository that holds a folder.
pub(super) fn repository(folder: &Path) -> Option<&Path> {
    folder.ancestors().find(|folder| folder.join(".git").exists())
}
