//! Which files a scan is about.

use std::path::Path;

use super::load::Shared;
use crate::findings::Scope;
use crate::source::{Class, FileId, FileKind};

impl Shared {
    /// Those that the user wants checked. Any file can be pulled.
    pub fn chosen_files(&self) -> impl Iterator<Item = FileId> {
        self.source.files().filter(|&file| self.is_chosen(file))
    }

    pub fn is_chosen(&self, file: FileId) -> bool {
        self.is_named(file) && self.source.changes.as_ref().is_none_or(|changes| changes.files.contains(&file))
    }

    /// Those that are pushed to the plugins.
    pub fn pushed_files(&self) -> Vec<FileId> {
        if self.config.scope == Scope::History {
            self.source.versions().filter(|&file| self.is_named(file)).collect()
        } else {
            self.source.files().filter(|&file| self.is_pushed(file)).collect()
        }
    }

    /// Of a file that is not of a history.
    pub fn is_pushed(&self, file: FileId) -> bool {
        if self.config.diff.is_some() && self.source.changes.as_ref().is_some_and(|it| !it.is_empty()) {
            // A new sink is found from the file that has its source, which need not have changed, and a deleted file
            // may have held a sanitizer.
            self.is_named(file)
        } else if self.is_lock_file(file)
            && self.source.changes.iter().flat_map(|it| &it.files).any(|&it| self.is_lock_file(it))
        {
            // One, such as a parent pom, may set the versions of another.
            self.is_named(file)
        } else {
            self.is_chosen(file)
        }
    }

    /// Every file is, unless the scan is divided. A history's moves and copies stay together, to be listed once.
    pub fn is_in_shard(&self, file: FileId) -> bool {
        let path = self.source.version(file).map_or(self.source.path(file), |version| &version.family);
        self.config.shard.is_none_or(|shard| shard.has(path))
    }

    /// What belongs to no file is done, or counted, by the first shard.
    pub fn is_first_shard(&self) -> bool {
        self.config.shard.is_none_or(|shard| shard.index == 1)
    }

    fn is_lock_file(&self, file: FileId) -> bool {
        self.source.changes.is_some() && Class::of(self.source.path(file), "").kind == FileKind::Lock
    }

    pub fn is_named(&self, file: FileId) -> bool {
        let (only, path) = (&self.config.only, Path::new(self.source.path(file)));
        only.is_empty() || only.iter().any(|named| path.starts_with(named))
    }
}
