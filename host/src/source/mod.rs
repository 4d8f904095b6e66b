//! The files to scan. Only what was listed can be read, and only through a handle on the target's root.

mod archive;
mod artifacts;
mod changes;
mod class;
mod content;
mod data;
mod draft;
mod entry;
mod excludes;
mod format;
mod git;
mod globs;
mod ignore_file;
mod links;
mod losses;
mod renames;
mod suites;
mod surroundings;
mod trusted;
mod unscannable;
mod walk;
mod write;

use std::borrow::Cow;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use cap_std::ambient_authority;
use cap_std::fs::Dir;

pub use self::archive::is_named_like_archive;
pub use self::artifacts::{Extent, Extraction, Layout, Piece, Role};
pub use self::changes::Changes;
pub use self::class::{Class, FileKind, interpreter};
pub use self::content::{ReadError, with_line_feeds};
pub use self::data::DataGrant;
pub use self::draft::Draft;
use self::entry::Entry;
use self::excludes::Excludes;
use self::git::Repository;
pub use self::git::Version;
pub use self::globs::Globs;
use self::links::Links;
pub use self::losses::Loss;
pub use self::suites::{Example, Suite, find_suites, read_text};
pub use self::write::{create_folder, real_path};
use crate::config::{Config, Download};
use crate::findings::{Problem, Scope, SkipReason};

/// A file of a [`Source`]. Ids are in the order of paths, and the versions of a path are oldest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(usize);

/// A listing of the target. It holds the content of archives' members and of artifacts, and of no other file.
#[derive(Debug)]
pub struct Source {
    root: Dir,
    /// Those that can be found by their paths, and then the versions in a history.
    files: Vec<Entry>,
    findable: usize,
    max_file_size: u64,
    links: Links,
    pub missed: Missed,
    pub commit: Option<String>,
    /// Set when only what is new is wanted.
    pub changes: Option<Changes>,
    /// Under `--config-from`, the same paths as that commit has them.
    pub trusted: Option<Arc<Source>>,
    /// Empty unless the target is the artifacts of an agent's run.
    pub extraction: Extraction,
}

/// What is known to go unchecked, whichever plugins run. It quotes names from the target, but no content.
#[derive(Debug, Default)]
pub struct Missed {
    pub left_out: Vec<(String, ReadError)>,
    pub gaps: Vec<Problem>,
    pub failures: Vec<Problem>,
}

/// A [`Source`] in the making.
#[derive(Default)]
struct Listing {
    files: Vec<Entry>,
    links: Links,
    missed: Missed,
}

impl Source {
    /// Lists what the configuration asks to scan.
    pub fn open(config: &Config) -> Result<Self> {
        let path = &config.target.root;
        let root = Dir::open_ambient_dir(path, ambient_authority())
            .with_context(|| format!("cannot open {}; check its permissions", path.display()))?;
        let excludes = Excludes::new(&root, config)?;
        let mut source = Self::list(&root, config, &excludes)?;
        let trusted = config.target.revision.as_ref().map(|it| trusted::list(&source, it, config, &excludes));
        source.trusted = trusted.transpose()?.map(Arc::new);
        if config.scope == Scope::WorkingTree && source.base().is_some() {
            if source.changes.is_none() {
                Repository::open(config, &excludes, "--config-from")?.note_checkout(&mut source)?;
            }
            let rewritten = source.rewritten();
            source.missed.gaps.extend(rewritten);
        }
        links::account(&mut source, config);
        Ok(source)
    }

    fn list(root: &Dir, config: &Config, excludes: &Excludes) -> Result<Self> {
        let of = |listing, commit| Self::new(root, config, listing, commit);
        if let Some(artifacts) = &config.artifacts {
            let (mut listing, extraction) = artifacts::list(config, artifacts, excludes)?;
            unscannable::note(root, config.max_file_size, &mut listing);
            return Ok(Self { extraction, ..of(listing, None)? });
        }
        if let Some(remote) = &config.target.remote {
            let download = config.download.as_deref().with_context(|| format!("{remote} has not been fetched"))?;
            let mut listing = archive::list_download(remote, download, config, excludes)?;
            unscannable::note(root, config.max_file_size, &mut listing);
            return of(listing, if let Download::Commit { id, .. } = download { Some(id.to_string()) } else { None });
        }
        let flag = match (config.scope, &config.diff) {
            (Scope::WorkingTree, None) => {
                let commit = if config.untrusted { None } else { git::head(&config.target.root) };
                return of(working_tree(root, config, excludes)?, commit);
            }
            (Scope::WorkingTree, Some(_)) => "--diff",
            (Scope::Staged, _) => "--staged",
            (Scope::History, _) => "--git-history",
        };

        let repository = Repository::open(config, excludes, flag)?;
        let head = repository.head()?;
        let commit = head.map(|id| id.to_string());
        if config.scope == Scope::History {
            // Plugins still pull today's files, such as their own configuration.
            let files = if repository.is_bare() { Vec::new() } else { walk::list(root, config, excludes)?.0.files };
            return Ok(of(Listing { files, ..Listing::default() }, commit)?.with_history(repository.history()?));
        }
        ensure!(!repository.is_bare(), "`{flag}` needs a working tree, and this repository is bare; clone it");
        let base = config.diff.as_ref().map_or(Ok(head), |revision| repository.merge_base(revision).map(Some))?;
        let base = of(repository.tree(base)?, base.map(|id| id.to_string()))?;
        let listing =
            if config.scope == Scope::Staged { repository.index() } else { working_tree(root, config, excludes) };
        let mut target = of(listing?, commit)?;
        if config.scope == Scope::WorkingTree {
            repository.note_checkout(&mut target)?;
        }
        target.changes = Some(Changes::between(base, &mut target));
        Ok(target)
    }

    fn new(
        root: &Dir,
        config: &Config,
        Listing { files, links, missed }: Listing,
        commit: Option<String>,
    ) -> Result<Self> {
        let mut source = Self {
            root: root.try_clone()?,
            files,
            findable: 0,
            max_file_size: config.max_file_size,
            links,
            missed,
            commit,
            changes: None,
            trusted: None,
            extraction: Extraction::default(),
        };
        source.sort();
        source.add_aliases();
        Ok(source)
    }

    fn sort(&mut self) {
        self.files.sort_unstable_by(|a, b| {
            (&a.path, b.has_content(), a.native()).cmp(&(&b.path, a.has_content(), b.native()))
        });
        self.files.dedup_by(|later, earlier| later.path == earlier.path && !later.has_content());
        self.findable = self.files.len();
    }

    fn with_history(mut self, Listing { files: mut versions, missed, .. }: Listing) -> Self {
        versions.sort_by(|a, b| a.path.cmp(&b.path));
        self.files.append(&mut versions);
        Self { missed, ..self }
    }

    /// Those that can be found by their paths.
    pub fn files(&self) -> impl Iterator<Item = FileId> + use<> {
        (0..self.findable).map(FileId)
    }

    /// Without those that the commit of `--config-from` only names, because they were added since.
    pub fn own_files(&self) -> impl Iterator<Item = FileId> {
        self.files().filter(|&file| self.find(self.path(file)).is_some())
    }

    /// Those of a history.
    pub fn versions(&self) -> impl Iterator<Item = FileId> + use<> {
        (self.findable..self.files.len()).map(FileId)
    }

    /// Those of one path, oldest first.
    pub fn versions_of(&self, path: &str) -> impl Iterator<Item = FileId> {
        let first = self.findable + self.files[self.findable..].partition_point(|entry| entry.path.as_str() < path);
        (first..self.files.len()).map(FileId).take_while(move |&file| self.path(file) == path)
    }

    /// Of any file in the target's repository, as [`read_text`](Self::read_text) would give it.
    pub fn text_in_commit(config: &Config, commit: &str, path: &str) -> Option<String> {
        let bytes = git::file_in_commit(&config.target.root, commit, path, config.max_file_size)?;
        let content = content::Content::new(bytes.as_slice(), bytes.len() as u64);
        Some(with_line_feeds(&content.text(Path::new(path), config.max_file_size).ok()?).into_owned())
    }

    /// Of a version in a history.
    pub fn introduced_by(&self, file: FileId) -> Option<String> {
        self.version(file).map(|version| version.appearance.commit.to_string())
    }

    /// `None` unless the file is of a history.
    pub fn version(&self, file: FileId) -> Option<&Version> {
        self.files[file.0].version()
    }

    pub fn find(&self, path: &str) -> Option<FileId> {
        let index = self.files[..self.findable].binary_search_by(|entry| entry.path.as_str().cmp(path)).ok();
        index.filter(|&index| self.files[index].has_content()).map(FileId)
    }

    /// The file at `path`, or the files in the folder there.
    pub fn under(&self, path: &str) -> Vec<FileId> {
        let path = Path::new(path);
        let path = path.strip_prefix(".").unwrap_or(path);
        self.files().filter(|&file| Path::new(self.path(file)).starts_with(path)).collect()
    }

    /// At any depth. The root is `""`.
    fn in_folder(&self, folder: &str) -> impl Iterator<Item = FileId> {
        let start = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        let first = self.files[..self.findable].partition_point(|entry| entry.path < start);
        (first..self.findable).map(FileId).take_while(move |&file| self.path(file).starts_with(&start))
    }

    /// Relative to the root, with `/` between folders.
    pub fn path(&self, file: FileId) -> &str {
        &self.files[file.0].path
    }

    /// In bytes, when it was listed.
    pub fn size(&self, file: FileId) -> u64 {
        self.files[file.0].size
    }

    /// As plugins get it. Every read of a file gives the same text, or an error.
    pub fn read_text(&self, file: FileId) -> Result<String, ReadError> {
        let text = self.read_stored_text(file)?;
        Ok(if let Cow::Owned(converted) = with_line_feeds(&text) { converted } else { text })
    }

    /// With its own line ends, and the offsets of [`read_text`](Self::read_text).
    pub fn read_stored_text(&self, file: FileId) -> Result<String, ReadError> {
        self.files[file.0].text(&self.root, self.max_file_size)
    }

    /// The files of which two reads have differed, so that no result about them can be relied on.
    pub fn edited(&self) -> impl Iterator<Item = &str> {
        self.files.iter().filter(|entry| entry.was_edited()).map(|entry| entry.path.as_str())
    }

    pub fn read_bytes(&self, file: FileId) -> Result<Vec<u8>, ReadError> {
        self.files[file.0].open(&self.root, self.max_file_size)?.bytes(self.max_file_size)
    }
}

/// With the members of each archive that the user named.
fn working_tree(root: &Dir, config: &Config, excludes: &Excludes) -> Result<Listing> {
    let (mut listing, named_files) = walk::list(root, config, excludes)?;
    archive::list(named_files, root, config, excludes, &mut listing)?;
    if config.untrusted {
        unscannable::note(root, config.max_file_size, &mut listing);
    }
    Ok(listing)
}

/// Spells a path with `/`.
fn portable(path: &Path) -> String {
    let text = spell(path.as_os_str().as_encoded_bytes());
    if cfg!(windows) { text.replace('\\', "/") } else { text }
}

/// Spells each byte that is not UTF-8 as `%FF`.
fn spell(name: &[u8]) -> String {
    let mut text = String::new();
    for chunk in name.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|&byte| percent_encoding::percent_encode_byte(byte)));
    }
    text
}

/// A folder's entries, with what each is.
type Entries = Vec<(PathBuf, io::Result<cap_std::fs::Metadata>)>;

/// Links are not followed.
fn entries(root: &Dir, folder: &Path) -> io::Result<Entries> {
    let entries = if folder.as_os_str().is_empty() { root.entries() } else { root.read_dir(folder) };
    entries?.map(|entry| entry.map(|entry| (folder.join(entry.file_name()), entry.metadata()))).collect()
}

impl From<SkipReason> for ReadError {
    fn from(reason: SkipReason) -> Self {
        Self::Skipped(reason)
    }
}
