//! One listed file, and where its bytes come from.

use std::io::{self, Cursor};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use cap_std::fs::Dir;
use gix::bstr::ByteSlice;

use super::content::Content;
use super::format::Identity;
use super::git::{Blob, Version};
use super::{ReadError, portable};
use crate::findings::SkipReason;

/// Of a file that is compared or looked into, though it is too large to scan.
pub const MAX_WHOLE: u64 = 1 << 30;

#[derive(Debug)]
pub struct Entry {
    pub path: String,
    pub size: u64,
    /// What it is, if that was looked into and it cannot be read as text.
    pub opaque: Option<Identity>,
    /// In a scan of a change, what git wrote this file from, if nothing has touched it since.
    pub committed: Option<Blob>,
    origin: Origin,
    /// The checksum of its text when that was first read.
    first_read: OnceLock<u32>,
    was_edited: AtomicBool,
}

/// A new kind of source is a variant here, and a module that lists its entries.
#[derive(Debug, Clone, PartialEq)]
enum Origin {
    /// With the path under the root, where that is spelt differently.
    Disk(Option<PathBuf>),
    Memory(Box<[u8]>),
    /// In a history, with its place there.
    Git(Blob, Option<Version>),
    /// Only its name is known.
    Nowhere,
}

impl Entry {
    fn new(path: String, size: u64, origin: Origin) -> Self {
        let (first_read, was_edited) = Default::default();
        Self { path, size, opaque: None, committed: None, origin, first_read, was_edited }
    }

    pub fn on_disk(native: PathBuf, size: u64) -> Self {
        let path = portable(&native);
        let origin = Origin::Disk((native.as_os_str() != path.as_str()).then_some(native));
        Self::new(path, size, origin)
    }

    /// Of a file that is too large to scan, `bytes` need only be the head.
    pub fn in_memory(path: String, bytes: Box<[u8]>, size: u64) -> Self {
        Self::new(path, size, Origin::Memory(bytes))
    }

    pub fn in_git(path: &str, blob: Blob, size: u64, version: Option<Version>) -> Self {
        Self::new(path.to_owned(), size, Origin::Git(blob, version))
    }

    pub fn name_only(path: &str) -> Self {
        Self::new(path.to_owned(), 0, Origin::Nowhere)
    }

    /// The same content under a link's path.
    pub fn alias(&self, path: String) -> Self {
        let origin = match &self.origin {
            Origin::Disk(_) => Origin::Disk(Some(self.native().to_owned())),
            other => other.clone(),
        };
        Self { opaque: self.opaque, ..Self::new(path, self.size, origin) }
    }

    pub fn has_content(&self) -> bool {
        self.origin != Origin::Nowhere
    }

    pub fn open(&self, root: &Dir, limit: u64) -> Result<Content<'_>, ReadError> {
        match &self.origin {
            Origin::Disk(_) => Content::of_file(root, self.native()),
            Origin::Memory(bytes) => Ok(Content::new(&**bytes, self.size)),
            // A blob can be read only whole.
            Origin::Git(..) if self.size > limit => Err(SkipReason::Oversized.into()),
            Origin::Git(blob, _) => Ok(Content::new(Cursor::new(blob.read()?), self.size)),
            Origin::Nowhere => Err(io::Error::from(io::ErrorKind::NotFound).into()),
        }
    }

    pub fn text(&self, root: &Dir, limit: u64) -> Result<String, ReadError> {
        if let Some(identity) = self.opaque {
            return Err(ReadError::Opaque(identity));
        }
        let text = self.open(root, limit).and_then(|content| content.text(self.native(), limit));
        let checksum = text.as_ref().ok().map(|text| crc32fast::hash(text.as_bytes()));
        let first = checksum.map_or(self.first_read.get(), |own| Some(self.first_read.get_or_init(|| own)));
        if first.copied() != checksum {
            self.was_edited.store(true, Ordering::Relaxed);
            return Err(ReadError::Edited);
        }
        text
    }

    pub fn was_edited(&self) -> bool {
        self.was_edited.load(Ordering::Relaxed)
    }

    /// `None` if that is no text, as when it only points to the content.
    pub fn committed_text(&self, limit: u64) -> Option<String> {
        let bytes = self.committed.as_ref()?.read().ok()?;
        Content::new(bytes.as_slice(), bytes.len() as u64).text(self.native(), limit).ok()
    }

    /// Whether git wrote it from that file of a commit.
    pub fn came_from(&self, old: &Self) -> bool {
        matches!((&self.committed, &old.origin), (Some(own), Origin::Git(blob, _)) if own == blob)
    }

    pub fn native(&self) -> &Path {
        match &self.origin {
            Origin::Disk(Some(native)) => native,
            _ => Path::new(&self.path),
        }
    }

    pub fn version(&self) -> Option<&Version> {
        if let Origin::Git(_, version) = &self.origin { version.as_ref() } else { None }
    }

    /// Whether it reads as a file in git does. A checkout may have changed the line endings.
    pub fn has_content_of(&self, old: &Self, root: &Dir) -> bool {
        let bytes = |entry: &Self| entry.open(root, MAX_WHOLE).and_then(|content| content.bytes(MAX_WHOLE)).ok();
        let without_returns = |bytes: Vec<u8>| bytes.replace("\r\n", "\n");
        match (&self.origin, &old.origin) {
            (Origin::Git(own, _), Origin::Git(old, _)) => own == old,
            _ if self.came_from(old) => true,
            (_, Origin::Git(blob, _)) => bytes(self).is_some_and(|own| {
                blob.holds(&own) || bytes(old).is_some_and(|old| without_returns(own) == without_returns(old))
            }),
            _ => false,
        }
    }

    /// Whether to scan one is to scan the other.
    pub fn repeats(&self, other: &Self) -> bool {
        (&self.path, self.size, &self.origin) == (&other.path, other.size, &other.origin)
    }
}
