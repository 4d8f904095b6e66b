//! Reads the files that settings name. Under `--config-from`, those in the repository come from that commit.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;

use super::{Revision, Target, file};

/// Removes the copies that were made of a commit's files when it is dropped.
pub struct Copies(Option<Arc<Revision>>);

impl Target {
    pub(super) fn read_text(&self, path: &Path) -> Result<String> {
        match self.in_revision(path) {
            Some((revision, path)) => Ok(file::decode(&revision.read(&path)?)),
            None => file::read_text(path),
        }
    }

    /// Where to open a file or a folder.
    pub fn on_disk(&self, path: &Path) -> Result<PathBuf> {
        self.in_revision(path).map_or_else(|| Ok(path.to_owned()), |(revision, path)| revision.copy(&path))
    }

    /// Spells what [`Target::on_disk`] gave in the same way on every run, wherever agentsec was started.
    pub fn shown(&self, path: &Path) -> String {
        let original = self.revision.as_ref().map_or(path, |revision| revision.original(path));
        let real = path.canonicalize().unwrap_or_default();
        let within = real.strip_prefix(&self.root).ok().filter(|within| !within.as_os_str().is_empty());
        within.unwrap_or(original).display().to_string()
    }

    pub fn copies(&self) -> Copies {
        Copies(self.revision.clone())
    }

    /// Even as a link that leads nowhere.
    pub(super) fn has(&self, path: &Path) -> bool {
        self.in_revision(path).map_or_else(|| path.symlink_metadata().is_ok(), |(revision, path)| revision.has(&path))
    }

    /// Whether it is a regular file, and no link to one.
    pub(super) fn has_file(&self, path: &Path) -> bool {
        match self.in_revision(path) {
            Some((revision, path)) => revision.has_file(&path),
            None => path.symlink_metadata().is_ok_and(|metadata| metadata.is_file()),
        }
    }

    /// One that does not exist is reported later, like any other.
    pub(super) fn is_outside(&self, path: &Path) -> bool {
        self.in_revision(path).is_none() && path.canonicalize().is_ok_and(|real| !real.starts_with(&self.root))
    }

    pub(super) fn in_revision(&self, path: &Path) -> Option<(&Revision, PathBuf)> {
        let revision = self.revision.as_deref()?;
        Some((revision, revision.locate(path)?))
    }
}

impl Drop for Copies {
    fn drop(&mut self) {
        self.0.iter().for_each(|revision| revision.remove_copies());
    }
}
