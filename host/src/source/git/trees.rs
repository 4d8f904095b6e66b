//! Lists the files of git trees that lie under the scanned paths.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, ensure};
use gix::ObjectId;
use gix::objs::tree::EntryKind;
use gix::objs::{Kind, TreeRef};

use super::{Blob, Objects};
use crate::config::Config;
use crate::findings::{Problem, SkipReason};
use crate::source::{Entry, Excludes, Listing, ReadError, spell};

/// A few small trees that name each other many times over can spell billions of paths.
const MAX_PATHS: usize = 5_000_000;
const MAX_DEPTH: usize = 256;

/// What becomes of a blob that was listed before.
#[derive(Clone, Copy, PartialEq)]
pub enum Repeats {
    Listed,
    Skipped,
}

pub struct Lister<'a> {
    pub listing: Listing,
    objects: &'a Arc<Objects>,
    excludes: &'a Excludes,
    /// Relative to the root.
    scanned: Vec<&'a Path>,
    repeats: Repeats,
    commit: Option<ObjectId>,
    paths: usize,
    /// The blobs that are listed, and the trees of which no file was passed over.
    done: HashSet<ObjectId>,
    /// The other trees. What was passed over at one path may count at another.
    done_at: HashSet<(ObjectId, String)>,
    left_out: HashSet<String>,
}

impl<'a> Lister<'a> {
    pub fn new(
        objects: &'a Arc<Objects>,
        config: &'a Config,
        excludes: &'a Excludes,
        repeats: Repeats,
    ) -> Result<Self> {
        let target = &config.target;
        let scanned = target.paths.iter().map(|path| path.strip_prefix(&target.root)).collect::<Result<_, _>>()?;
        let (listing, commit, paths, done, done_at, left_out) = Default::default();
        Ok(Self { listing, objects, excludes, scanned, repeats, commit, paths, done, done_at, left_out })
    }

    /// Its files are said to come from `commit`.
    pub fn add_tree(&mut self, tree: ObjectId, commit: Option<ObjectId>) -> Result<()> {
        self.commit = commit;
        self.folder("", tree).map(drop)
    }

    /// A sparse index has a tree in place of a folder that is not checked out.
    pub fn add_staged(&mut self, path: &str, kind: EntryKind, id: ObjectId) -> Result<()> {
        if self.is_scanned(path) && self.excludes.cover(Path::new(path)) {
            self.leave_out(path, SkipReason::Excluded);
            return Ok(());
        }
        self.entry(path, kind, id).map(drop)
    }

    /// Says whether no file was passed over for its path.
    fn entry(&mut self, path: &str, kind: EntryKind, id: ObjectId) -> Result<bool> {
        let is_folder = kind == EntryKind::Tree;
        if self.done.contains(&id) {
            return Ok(true);
        }
        let leads_there = is_folder && self.scanned.iter().any(|scanned| scanned.starts_with(path));
        if !leads_there && !self.is_scanned(path) {
            return Ok(false);
        }
        if !leads_there && self.excludes.name(Path::new(path), is_folder) {
            self.leave_out(path, SkipReason::Excluded);
            return Ok(false);
        }
        match kind {
            EntryKind::Tree => return self.folder(path, id),
            EntryKind::Link => self.leave_out(path, SkipReason::Symlink),
            EntryKind::Commit => self.leave_out(path, SkipReason::Submodule),
            EntryKind::Blob | EntryKind::BlobExecutable => self.file(path, id)?,
        }
        Ok(true)
    }

    fn folder(&mut self, path: &str, id: ObjectId) -> Result<bool> {
        if self.done.contains(&id) || id.is_empty_tree() {
            return Ok(true);
        }
        if self.done_at.contains(&(id, path.to_owned())) {
            return Ok(false);
        }
        self.count()?;
        let bytes = self.objects.read(id, Kind::Tree).ok().filter(|_| path.matches('/').count() < MAX_DEPTH);
        let Some(tree) = bytes.as_ref().and_then(|bytes| TreeRef::from_bytes(bytes, id.kind()).ok()) else {
            let reason = format!("tree {id} is missing, damaged, or over {MAX_DEPTH} folders deep; run `git fsck`");
            self.listing.missed.failures.push(Problem::new(reason));
            self.remember(id);
            return Ok(true);
        };
        let mut is_whole = true;
        for entry in &tree.entries {
            if !self.done.contains(entry.oid) {
                let name = spell(entry.filename);
                let path = if path.is_empty() { name } else { format!("{path}/{name}") };
                is_whole &= self.entry(&path, entry.mode.kind(), entry.oid.to_owned())?;
            }
        }
        if is_whole {
            self.remember(id);
        } else {
            self.done_at.insert((id, path.to_owned()));
        }
        Ok(is_whole)
    }

    fn file(&mut self, path: &str, id: ObjectId) -> Result<()> {
        self.count()?;
        self.remember(id);
        match self.objects.size(id) {
            Ok(size) => self.listing.files.push(Entry::in_git(path, Blob::new(self.objects, id), size, self.commit)),
            Err(error) => self.leave_out(path, error),
        }
        Ok(())
    }

    fn is_scanned(&self, path: &str) -> bool {
        self.scanned.iter().any(|scanned| Path::new(path).starts_with(scanned))
    }

    fn remember(&mut self, id: ObjectId) {
        self.done.extend((self.repeats == Repeats::Skipped).then_some(id));
    }

    fn count(&mut self) -> Result<()> {
        self.paths += 1;
        ensure!(
            self.paths <= MAX_PATHS,
            "git holds over {MAX_PATHS} files and folders here; scan one folder at a time"
        );
        Ok(())
    }

    fn leave_out(&mut self, path: &str, why: impl Into<ReadError>) {
        let why = why.into();
        if self.left_out.insert(path.to_owned()) || matches!(why, ReadError::Io(_)) {
            self.listing.missed.left_out.push((path.to_owned(), why));
        }
    }
}
