//! Lists the files of git trees that lie under the scanned paths.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};
use gix::ObjectId;
use gix::objs::tree::EntryKind;
use gix::objs::{Kind, TreeRef};

use super::versions::{self, Appearance};
use super::{Blob, Objects};
use crate::config::Config;
use crate::findings::{Problem, SkipReason};
use crate::source::{Entry, Excludes, Links, Listing, Missed, ReadError, spell};

/// A few small trees that list each other many times can expand to billions of paths (a git bomb).
const MAX_PATHS: usize = 5_000_000;
/// Bounds their memory, since a name can be of any length.
const MAX_PATH_BYTES: usize = 512 << 20;
const MAX_DEPTH: usize = 256;

pub struct Lister<'a> {
    pub missed: Missed,
    files: Vec<File>,
    links: Links,
    root: &'a Path,
    objects: &'a Arc<Objects>,
    excludes: &'a Excludes,
    /// Relative to the root.
    scanned: Vec<&'a Path>,
    max_file_size: u64,
    /// In a history, the commit whose tree is being listed.
    appearance: Option<Appearance>,
    paths: usize,
    path_bytes: usize,
    /// The trees, and in a history the blobs, that were listed. The path is in the key, since rules depend on it.
    done: HashSet<(ObjectId, String)>,
    /// The files and folders of which some version cannot be read.
    unread: HashSet<PathBuf>,
    left_out: HashSet<String>,
}

struct File {
    path: String,
    blob: ObjectId,
    size: u64,
    appearance: Option<Appearance>,
}

impl<'a> Lister<'a> {
    pub fn new(objects: &'a Arc<Objects>, config: &'a Config, excludes: &'a Excludes) -> Result<Self> {
        let target = &config.target;
        Ok(Self {
            missed: Missed::default(),
            files: Vec::new(),
            links: Links::default(),
            root: &target.root,
            objects,
            excludes,
            scanned: target.paths.iter().map(|path| path.strip_prefix(&target.root)).collect::<Result<_, _>>()?,
            max_file_size: config.max_file_size,
            appearance: None,
            paths: 0,
            path_bytes: 0,
            done: HashSet::new(),
            unread: HashSet::new(),
            left_out: HashSet::new(),
        })
    }

    /// `appearance` is set only when a history is listed.
    pub fn add_tree(&mut self, tree: ObjectId, appearance: Option<Appearance>) -> Result<()> {
        self.appearance = appearance;
        self.folder("", tree)
    }

    /// A sparse index has a tree in place of a folder that is not checked out.
    pub fn add_staged(&mut self, path: &str, kind: EntryKind, id: ObjectId) -> Result<()> {
        if self.is_scanned(path) && self.excludes.cover(Path::new(path)) {
            return self.leave_out(path, SkipReason::Excluded);
        }
        self.entry(path, kind, id)
    }

    pub fn finish(self) -> Listing {
        let Self { files, links, missed, objects, done, .. } = self;
        drop(done);
        let in_history = files.iter().filter_map(|file| Some((file.path.as_str(), file.blob, file.appearance?)));
        let mut versions = versions::relate(in_history).into_iter();
        let entry = |file: File| Entry::in_git(&file.path, Blob::new(objects, file.blob), file.size, versions.next());
        Listing { files: files.into_iter().map(entry).collect(), links, missed }
    }

    fn entry(&mut self, path: &str, kind: EntryKind, id: ObjectId) -> Result<()> {
        let is_folder = kind == EntryKind::Tree;
        let is_above_scanned = is_folder && self.scanned.iter().any(|scanned| scanned.starts_with(path));
        if !is_above_scanned && !self.is_scanned(path) {
            return Ok(());
        }
        if !is_above_scanned && self.excludes.name(Path::new(path), is_folder) {
            return self.leave_out(path, SkipReason::Excluded);
        }
        match kind {
            EntryKind::Tree => self.folder(path, id),
            EntryKind::Link if self.appearance.is_some() => self.leave_out(path, SkipReason::Symlink),
            EntryKind::Link => match self.objects.read(id, Kind::Blob) {
                Ok(target) => {
                    self.count(path.len() + target.len())?;
                    self.links.add(path.to_owned(), Path::new(&spell(&target)), self.root);
                    Ok(())
                }
                Err(error) => self.leave_out(path, error),
            },
            EntryKind::Commit => self.leave_out(path, SkipReason::Submodule),
            EntryKind::Blob | EntryKind::BlobExecutable => self.file(path, id),
        }
    }

    fn folder(&mut self, path: &str, id: ObjectId) -> Result<()> {
        if id.is_empty_tree() || !self.done.insert((id, path.to_owned())) {
            return Ok(());
        }
        self.count(path.len())?;
        let bytes = self.objects.read(id, Kind::Tree).ok().filter(|_| path.matches('/').count() < MAX_DEPTH);
        let Some(tree) = bytes.as_ref().and_then(|bytes| TreeRef::from_bytes(bytes, id.kind()).ok()) else {
            let reason = format!("tree {id} is missing, damaged, or over {MAX_DEPTH} folders deep; run `git fsck`");
            self.missed.failures.push(Problem::new(reason));
            self.unread.insert(path.into());
            return Ok(());
        };
        // Most entries were listed with an earlier commit, so one key serves for all the look-ups.
        let mut key = (id, if path.is_empty() { String::new() } else { format!("{path}/") });
        let prefix = key.1.len();
        for entry in &tree.entries {
            key.0 = entry.oid.to_owned();
            key.1.truncate(prefix);
            key.1.push_str(&spell(entry.filename));
            if !self.done.contains(&key) {
                self.entry(&key.1, entry.mode.kind(), key.0)?;
            }
        }
        Ok(())
    }

    fn file(&mut self, path: &str, blob: ObjectId) -> Result<()> {
        self.count(path.len())?;
        let appearance = self.appearance.map(|mut appearance| {
            self.done.insert((blob, path.to_owned()));
            appearance.may_be_older |= Path::new(path).ancestors().any(|place| self.unread.contains(place));
            appearance
        });
        let size = self.objects.size(blob);
        if !size.as_ref().is_ok_and(|&size| size <= self.max_file_size) {
            self.unread.insert(path.into());
        }
        match size {
            Ok(size) => self.files.push(File { path: path.to_owned(), blob, size, appearance }),
            Err(error) => self.leave_out(path, error)?,
        }
        Ok(())
    }

    fn is_scanned(&self, path: &str) -> bool {
        self.scanned.iter().any(|scanned| Path::new(path).starts_with(scanned))
    }

    /// Counts one path that is kept, and its bytes.
    fn count(&mut self, bytes: usize) -> Result<()> {
        self.paths += 1;
        self.path_bytes += bytes;
        let limit = MAX_PATH_BYTES >> 20;
        ensure!(
            self.path_bytes <= MAX_PATH_BYTES,
            "git holds over {limit} MiB of paths here; scan one folder at a time"
        );
        ensure!(
            self.paths <= MAX_PATHS,
            "git holds over {MAX_PATHS} files and folders here; scan one folder at a time"
        );
        Ok(())
    }

    fn leave_out(&mut self, path: &str, why: impl Into<ReadError>) -> Result<()> {
        let why = why.into();
        if self.left_out.insert(path.to_owned()) || matches!(why, ReadError::Io(_)) {
            self.count(path.len())?;
            self.missed.left_out.push((path.to_owned(), why));
        }
        Ok(())
    }
}
