//! Compares the target with a commit.

use std::collections::{BTreeSet, HashSet};
use std::sync::{Arc, OnceLock};

use super::renames::DeletedLines;
use super::{Class, FileId, FileKind, ReadError, Source};
use crate::findings::{Problem, SkipReason};

/// What a scan of changes is measured against.
#[derive(Debug)]
pub struct Changes {
    /// The same paths, as they were. Its `commit` is `None` before the first one.
    pub base: Arc<Source>,
    /// The files of the target that were added or changed.
    pub files: BTreeSet<FileId>,
    /// Whether a file of the base is gone.
    has_deletions: bool,
    /// Read on first use.
    pub(super) deleted_lines: OnceLock<DeletedLines>,
}

impl Changes {
    pub fn between(base: Source, target: &mut Source) -> Self {
        let files = target.files().filter(|&file| target.differs_from(&base, file)).collect();
        let has_deletions = base.files().any(|old| target.find(base.path(old)).is_none());

        let known: HashSet<_> = base.missed.left_out.iter().map(|(path, _)| path).collect();
        let is_always_told =
            |why: &ReadError| matches!(why, ReadError::Io(_) | ReadError::Skipped(SkipReason::Submodule));
        target.missed.left_out.retain(|(path, why)| !known.contains(path) || is_always_told(why));
        Self { base: Arc::new(base), files, has_deletions, deleted_lines: OnceLock::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.files.is_empty() && !self.has_deletions
    }
}

impl Source {
    /// What a change is measured against: the base of `--diff` or `--staged`, or else the commit of `--config-from`.
    pub(super) fn base(&self) -> Option<&Self> {
        self.changes.as_ref().map(|changes| &*changes.base).or(self.trusted.as_deref())
    }

    /// Never, in a scan that is compared with no commit.
    pub(super) fn is_changed(&self, file: FileId) -> bool {
        self.base().is_some_and(|base| self.differs_from(base, file))
    }

    /// A gap for each changed file that git rewrote as it checked it out, so that what was committed goes unscanned.
    pub(super) fn rewritten(&self) -> Vec<Problem> {
        let reason = "not scanned as it was committed: a `.gitattributes` had git rewrite it on checkout";
        let is_rewritten = |&file: &FileId| {
            let entry = &self.files[file.0];
            let is_in = |base: &Self| base.find(&entry.path).is_some_and(|old| entry.came_from(&base.files[old.0]));
            self.base().is_some_and(|base| !is_in(base))
                && Class::of(&entry.path, "").kind != FileKind::Other
                && entry.committed_text(self.max_file_size).is_some_and(|committed| {
                    let letters = |text: &str| text.replace(['\r', '\n'], "");
                    self.read_text(file).is_ok_and(|own| own != committed && letters(&own) != letters(&committed))
                })
        };
        self.files().filter(is_rewritten).map(|it| Problem::new(reason).path(self.path(it)).blocking(true)).collect()
    }

    fn differs_from(&self, base: &Self, file: FileId) -> bool {
        let old = base.find(self.path(file));
        old.is_none_or(|old| !self.files[file.0].has_content_of(&base.files[old.0], &self.root))
    }
}
