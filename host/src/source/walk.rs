//! Lists the working tree. It follows no link, and opens nothing but folders and regular ignore files.

use std::cell::OnceCell;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::Result;
use cap_std::fs::{Dir, Metadata};
use ignore::gitignore::Gitignore;

use super::git::Tracked;
use super::{Entries, Entry, Excludes, Listing, ReadError, entries, portable, real_path};
use crate::config::Config;
use crate::findings::SkipReason;
use crate::threads::in_parallel;

/// How many folders are listed at once, and how many are worth a thread.
const MAX_BATCH: usize = 2048;
const MIN_SHARE: usize = 16;
const MAX_THREADS: usize = 4;

/// The files that the user named come apart from the listing, since they may be archives.
pub fn list(root: &Dir, config: &Config, excludes: &Excludes) -> Result<(Listing, Vec<Entry>)> {
    let target = &config.target;
    let mut walk = Walk { root, config, excludes, outputs: outputs(config), listing: Listing::default() };
    let mut named_files = Vec::new();

    for path in &target.paths {
        let relative = path.strip_prefix(&target.root)?;
        match path.metadata() {
            Ok(metadata) if metadata.is_dir() => walk.folder(relative),
            Ok(_) if excludes.cover(relative) => walk.leave_out(relative, SkipReason::Excluded),
            Ok(metadata) => named_files.push(Entry::on_disk(relative.to_owned(), metadata.len())),
            Err(error) => walk.leave_out(relative, error),
        }
    }
    Ok((walk.listing, named_files))
}

fn outputs(config: &Config) -> Vec<PathBuf> {
    let paths = config.outputs().filter(|path| path.as_os_str() != "-").filter_map(|path| real_path(path));
    paths.filter_map(|path| Some(path.strip_prefix(&config.target.root).ok()?.to_owned())).collect()
}

/// A walk's time goes to the system's calls, so threads share them.
fn list_each(root: &Dir, folders: &[&Path], threads: usize) -> Vec<io::Result<Entries>> {
    let list = |some: &[&Path]| Vec::from_iter(some.iter().map(|folder| entries(root, folder)));
    let shares = folders.chunks(folders.len().div_ceil(threads.min(MAX_THREADS)).max(MIN_SHARE));
    in_parallel(shares, list).into_iter().flatten().collect()
}

/// All paths here are relative to the root.
struct Walk<'a> {
    root: &'a Dir,
    config: &'a Config,
    excludes: &'a Excludes,
    /// An earlier report, which this run replaces, is not the user's code.
    outputs: Vec<PathBuf>,
    listing: Listing,
}

/// What git would make of the entries of one folder.
#[derive(Clone, Default)]
struct Ignores {
    repository: Rc<Repository>,
    /// Each with its folder, outermost first.
    files: Vec<Rc<(PathBuf, Gitignore)>>,
    /// The folder is itself ignored, and is entered only for the tracked files in it.
    all: bool,
}

#[derive(Default)]
struct Repository {
    folder: PathBuf,
    /// Read only once something is ignored, or a folder is empty.
    tracked: OnceCell<Tracked>,
}

impl Walk<'_> {
    fn folder(&mut self, start: &Path) {
        let mut pending = vec![(start.to_owned(), self.ignores_above(start))];
        while !pending.is_empty() {
            let batch = pending.split_off(pending.len().saturating_sub(MAX_BATCH));
            let folders: Vec<_> = batch.iter().map(|(folder, _)| folder.as_path()).collect();
            let listed = list_each(self.root, &folders, self.config.threads);
            for ((folder, ignores), entries) in batch.into_iter().zip(listed) {
                match entries {
                    Ok(entries) => self.take_in(&folder, entries, ignores, &mut pending),
                    Err(error) => self.leave_out(&folder, error),
                }
            }
        }
    }

    /// Lists a folder's files, and adds its folders to `pending`.
    fn take_in(
        &mut self,
        folder: &Path,
        entries: Entries,
        mut ignores: Ignores,
        pending: &mut Vec<(PathBuf, Ignores)>,
    ) {
        // A submodule that is not checked out is an empty folder, which git tracks as it does a file.
        if entries.is_empty() && !self.config.untrusted && self.asks_git(folder, &ignores.repository, Tracked::has) {
            self.leave_out(folder, SkipReason::Submodule);
        }
        let has = |name: &str| entries.iter().any(|(path, _)| path.file_name().is_some_and(|own| own == name));
        self.excludes.note_listing(folder, has);
        if has(".git") {
            let repository = Rc::new(Repository { folder: folder.to_owned(), tracked: OnceCell::new() });
            ignores = Ignores { repository, ..Ignores::default() };
        }
        if has(".gitignore") || self.config.target.revision.is_some() {
            self.read_ignore_file(folder, &mut ignores);
        }
        for (path, metadata) in entries {
            match metadata {
                Ok(metadata) => pending.extend(self.entry(path, &metadata, &ignores)),
                Err(error) => self.leave_out(&path, error),
            }
        }
    }

    /// Lists a file, or returns a folder to enter.
    fn entry(&mut self, path: PathBuf, metadata: &Metadata, ignores: &Ignores) -> Option<(PathBuf, Ignores)> {
        let is_dir = metadata.is_dir();
        // Only the target's own repository goes unread when nothing else about it is believed.
        if is_dir && path.ends_with(".git") && (!self.config.untrusted || path == Path::new(".git")) {
            return None;
        }
        if metadata.is_file() && self.outputs.contains(&path) {
            return None;
        }
        let ignored = ignores.matches(&path, is_dir);
        if self.excludes.name(&path, is_dir) {
            self.leave_out(&path, SkipReason::Excluded);
        } else if ignored && !self.asks_git(&path, &ignores.repository, Tracked::holds) {
            self.leave_out(&path, SkipReason::Ignored);
        } else if is_dir {
            return Some((path, Ignores { all: ignored, ..ignores.clone() }));
        } else if metadata.is_file() {
            self.listing.files.push(Entry::on_disk(path, metadata.len()));
        } else if !metadata.is_symlink() {
            self.leave_out(&path, SkipReason::Special);
        } else {
            match self.root.read_link_contents(&path) {
                Ok(target) => self.listing.links.add(portable(&path), &target, &self.config.target.root),
                Err(error) => self.leave_out(&path, error),
            }
        }
        None
    }

    /// A folder that the user names is scanned even if it is ignored, and then no rule from above it applies.
    fn ignores_above(&self, start: &Path) -> Ignores {
        let mut ignores = Ignores::default();
        let mut path = PathBuf::new();
        for name in start {
            self.read_ignore_file(&path, &mut ignores);
            path.push(name);
            if ignores.matches(&path, true) {
                ignores.files.clear();
            }
        }
        ignores
    }

    fn read_ignore_file(&self, folder: &Path, ignores: &mut Ignores) {
        let path = folder.join(".gitignore");
        let file = self.excludes.ignore_files.read(&path, |problem| tracing::debug!("{}{problem}", path.display()));
        ignores.files.extend(file.map(|file| Rc::new((folder.to_owned(), file))));
    }

    fn asks_git(&mut self, path: &Path, repository: &Repository, question: fn(&Tracked, &Path) -> bool) -> bool {
        let tracked = repository.tracked.get_or_init(|| {
            Tracked::read(&self.config.target.root.join(&repository.folder)).unwrap_or_else(|error| {
                self.leave_out(&repository.folder.join(".git/index"), error);
                Tracked::default()
            })
        });
        path.strip_prefix(&repository.folder).is_ok_and(|path| question(tracked, path))
    }

    fn leave_out(&mut self, path: &Path, why: impl Into<ReadError>) {
        let path = if path.as_os_str().is_empty() { ".".to_owned() } else { portable(path) };
        self.listing.missed.left_out.push((path, why.into()));
    }
}

impl Ignores {
    fn matches(&self, path: &Path, is_dir: bool) -> bool {
        let mut verdicts = self.files.iter().rev().filter_map(|file| {
            let (folder, patterns) = &**file;
            Some(patterns.matched(path.strip_prefix(folder).ok()?, is_dir))
        });
        self.all || verdicts.find(|verdict| !verdict.is_none()).is_some_and(|verdict| verdict.is_ignore())
    }
}
