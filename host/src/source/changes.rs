//! Compares the target with a commit.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use super::{FileId, Source};

/// What a scan of changes is measured against.
#[derive(Debug)]
pub struct Changes {
    /// The same paths, as they were. Its `commit` is `None` before the first one.
    pub base: Arc<Source>,
    /// The files of the target that were added or changed.
    pub files: BTreeSet<FileId>,
}

impl Changes {
    pub fn between(base: Source, target: &mut Source) -> Self {
        let is_same = |file: usize, old: usize| {
            target.files[file].has_content_of(&base.files[old], &target.root, target.max_file_size)
        };
        let is_changed = |file: &FileId| base.find(target.path(*file)).is_none_or(|old| !is_same(file.0, old.0));
        let files = target.files().filter(is_changed).collect();

        let known: HashSet<_> = base.missed.left_out.iter().map(|(path, _)| path).collect();
        target.missed.left_out.retain(|(path, why)| !known.contains(path) || matches!(why, super::ReadError::Io(_)));
        Self { base: Arc::new(base), files }
    }
}
