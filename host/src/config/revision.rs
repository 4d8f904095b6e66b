//! The commit that `--config-from` names. Its files stand in for those of the working tree that tune a scan.

use std::collections::BTreeMap;
use std::ops::Bound;
use std::path::{Component, Path, PathBuf};
use std::{fmt, fs};

use anyhow::{Context, Result, anyhow, bail};
use gix::ObjectId;
use gix::objs::tree::EntryKind;
use tempfile::TempDir;

use crate::refs::Refs;

const INCOMPLETE: &str = "clone the repository again, without `--filter`";

/// The paths that its methods take start at the root of the repository, unless they say otherwise.
pub struct Revision {
    /// As the user wrote it.
    pub name: String,
    pub commit: ObjectId,
    root: PathBuf,
    git: gix::ThreadSafeRepository,
    entries: BTreeMap<PathBuf, (EntryKind, ObjectId)>,
    /// The sandbox can be granted only what is on disk.
    copies: TempDir,
}

impl Revision {
    pub(super) fn open(root: &Path, name: &str) -> Result<Self> {
        let git = gix::open_opts(root, gix::open::Options::isolated()).with_context(|| {
            format!("`--config-from` needs a git repository, and {} is in none that can be opened", root.display())
        })?;
        let Some(commit) = Refs::open(&git)?.commit(name)? else {
            let remedy = if git.is_shallow()? {
                "this shallow clone lacks it. Run `git fetch --depth=1 origin BRANCH`, and name `FETCH_HEAD`"
            } else {
                "check the name, or fetch it"
            };
            bail!("`--config-from` names `{name}`, which is no commit of this repository; {remedy}");
        };
        let listed = commit.tree().and_then(|tree| tree.traverse().breadthfirst.files());
        let listed = listed.with_context(|| format!("cannot list the files of `{name}`; {INCOMPLETE}"))?;
        let entries = listed.into_iter().filter_map(|entry| {
            let path = PathBuf::from(str::from_utf8(&entry.filepath).ok()?);
            let is_plain = path.components().all(|part| matches!(part, Component::Normal(_)));
            is_plain.then(|| (path, (entry.mode.kind(), entry.oid)))
        });
        let id = commit.id;
        drop(commit);
        Ok(Self {
            name: name.to_owned(),
            commit: id,
            root: root.to_owned(),
            git: git.into_sync(),
            entries: entries.collect(),
            copies: TempDir::with_prefix("agentsec-").context("`--config-from` needs a temporary folder")?,
        })
    }

    /// The way from the root to a path that starts at the current directory, if it leads into the repository.
    /// Links in the working tree are not followed, or a change could point one at files of its own.
    pub(super) fn locate(&self, path: &Path) -> Option<PathBuf> {
        let mut place = PathBuf::new();
        for part in std::path::absolute(path).ok()?.components() {
            let is_inside = place.starts_with(&self.root);
            if part == Component::ParentDir {
                place.pop();
            } else {
                place.push(part);
            }
            if !is_inside && let Ok(real) = place.canonicalize() {
                place = real;
            }
        }
        Some(place.strip_prefix(&self.root).ok()?.to_owned())
    }

    pub(super) fn has(&self, path: &Path) -> bool {
        self.entries.contains_key(path)
    }

    /// Whether it is a regular file.
    pub fn has_file(&self, path: &Path) -> bool {
        matches!(self.entries.get(path), Some((EntryKind::Blob | EntryKind::BlobExecutable, _)))
    }

    pub fn read(&self, path: &Path) -> Result<Vec<u8>> {
        let (shown, name) = (path.display(), &self.name);
        match self.entries.get(path) {
            Some((EntryKind::Blob | EntryKind::BlobExecutable, id)) => {
                let git = self.git.to_thread_local();
                let blob = git.find_blob(*id).map(|mut blob| blob.take_data());
                blob.with_context(|| format!("cannot read {shown} in `{name}`; {INCOMPLETE}"))
            }
            Some((EntryKind::Tree, _)) => bail!("{shown} is a folder in `{name}`; name a file"),
            _ => Err(self.why_missing(path)),
        }
    }

    /// Puts a file or a folder on disk, and says where.
    pub(super) fn copy(&self, path: &Path) -> Result<PathBuf> {
        if !path.as_os_str().is_empty() && self.entries.get(path).is_none_or(|(kind, _)| *kind == EntryKind::Link) {
            return Err(self.why_missing(path));
        }
        let from_there = self.entries.range::<Path, _>((Bound::Included(path), Bound::Unbounded));
        for (inner, (kind, _)) in from_there.take_while(|(inner, _)| inner.starts_with(path)) {
            let copy = self.copies.path().join(inner);
            match kind {
                EntryKind::Tree => fs::create_dir_all(copy)?,
                EntryKind::Link => {
                    tracing::warn!("{} is left out, since it is a link in `{}`", inner.display(), self.name)
                }
                _ => {
                    fs::create_dir_all(copy.parent().unwrap_or(&copy))?;
                    fs::write(copy, self.read(inner)?)?;
                }
            }
        }
        Ok(self.copies.path().join(path))
    }

    /// The path that a copy stands for. Any other path is its own.
    pub(super) fn original<'a>(&self, path: &'a Path) -> &'a Path {
        path.strip_prefix(self.copies.path()).unwrap_or(path)
    }

    /// For the end of the process, which waits for no scan thread to drop its share of this.
    pub(super) fn remove_copies(&self) {
        if let Err(error) = fs::remove_dir_all(self.copies.path()) {
            tracing::debug!("cannot remove {}: {error}", self.copies.path().display());
        }
    }

    fn why_missing(&self, path: &Path) -> anyhow::Error {
        let name = &self.name;
        match path.ancestors().find_map(|place| Some((place.display(), self.entries.get(place)?.0))) {
            Some((link, EntryKind::Link)) => anyhow!("{link} is a link in `{name}`; name what it leads to"),
            Some((module, EntryKind::Commit)) => {
                anyhow!("{module} is a submodule, whose files `{name}` lacks; check it out outside the repository")
            }
            _ => anyhow!(
                "`--config-from` reads {} from `{name}`, which lacks it; commit it there first, or keep it outside \
                 the repository",
                path.display()
            ),
        }
    }
}

impl fmt::Debug for Revision {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.commit.fmt(formatter)
    }
}
