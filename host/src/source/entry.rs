//! One listed file, and where its bytes come from.

use std::io::{self, Cursor};
use std::path::{Path, PathBuf};

use cap_std::fs::Dir;

use super::content::Content;
use super::format::Identity;
use super::git::{Blob, Version};
use super::{ReadError, portable};
use crate::findings::SkipReason;

#[derive(Debug)]
pub struct Entry {
    pub path: String,
    pub size: u64,
    /// What it is, if that was looked into and it cannot be read as text.
    pub opaque: Option<Identity>,
    origin: Origin,
}

/// A new kind of source is a variant here, and a module that lists its entries.
#[derive(Debug, PartialEq)]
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
    pub fn on_disk(native: PathBuf, size: u64) -> Self {
        let path = portable(&native);
        let origin = Origin::Disk((native.as_os_str() != path.as_str()).then_some(native));
        Self { path, size, opaque: None, origin }
    }

    /// Of a file that is too large to scan, `bytes` need only be the head.
    pub fn in_memory(path: String, bytes: Box<[u8]>, size: u64) -> Self {
        Self { path, size, opaque: None, origin: Origin::Memory(bytes) }
    }

    pub fn in_git(path: &str, blob: Blob, size: u64, version: Option<Version>) -> Self {
        Self { path: path.to_owned(), size, opaque: None, origin: Origin::Git(blob, version) }
    }

    pub fn name_only(path: &str) -> Self {
        Self { path: path.to_owned(), size: 0, opaque: None, origin: Origin::Nowhere }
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
    pub fn has_content_of(&self, old: &Self, root: &Dir, limit: u64) -> bool {
        let bytes = |entry: &Self| entry.open(root, limit).and_then(|content| content.bytes(limit)).ok();
        let without_returns = |bytes: Vec<u8>| bytes.into_iter().filter(|&byte| byte != b'\r');
        match (&self.origin, &old.origin) {
            (Origin::Git(own, _), Origin::Git(old, _)) => own == old,
            (_, Origin::Git(blob, _)) => bytes(self).is_some_and(|own| {
                blob.holds(&own) || bytes(old).is_some_and(|old| without_returns(own).eq(without_returns(old)))
            }),
            _ => false,
        }
    }

    /// Whether to scan one is to scan the other.
    pub fn repeats(&self, other: &Self) -> bool {
        (&self.path, self.size, &self.origin) == (&other.path, other.size, &other.origin)
    }
}
