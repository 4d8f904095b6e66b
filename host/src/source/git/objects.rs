//! Reads git objects from any thread, in memory that does not grow with the repository.

use std::io;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use gix::ObjectId;
use gix::objs::{FindExt, Kind};
use gix::odb::pack::cache::lru::MemoryCappedHashmap;

/// Packs are mapped, and a page that was read stays resident until its handle is dropped. So each is, after this much.
const BYTES_PER_HANDLE: usize = 8 << 20;
/// What the smallest read is reckoned to make resident.
const BYTES_PER_READ: usize = 16 << 10;
const DELTA_CACHE: usize = 4 << 20;
/// Of any object, and of what a delta is based on.
const MAX_OBJECT: usize = 1 << 30;

pub struct Objects {
    folder: PathBuf,
    hash: gix::hash::Kind,
    idle: Mutex<Vec<Handle>>,
}

struct Handle {
    database: gix::odb::Handle,
    used: usize,
}

/// A version of a file.
#[derive(Clone)]
pub struct Blob {
    objects: Arc<Objects>,
    id: ObjectId,
}

impl Objects {
    pub fn new(folder: PathBuf, hash: gix::hash::Kind) -> Self {
        Self { folder, hash, idle: Mutex::default() }
    }

    pub fn read(&self, id: ObjectId, kind: Kind) -> io::Result<Vec<u8>> {
        self.with_handle(|handle| {
            let mut bytes = Vec::new();
            let object = handle.database.find(&id, &mut bytes).map_err(io::Error::other)?;
            handle.used += object.data.len();
            if object.kind == kind {
                Ok(object.data.to_vec())
            } else {
                Err(io::Error::other(format!("{id} is a {}, and not a {kind}", object.kind)))
            }
        })
    }

    pub fn size(&self, id: ObjectId) -> io::Result<u64> {
        self.with_handle(|handle| {
            let header = gix::objs::FindHeader::try_header(&handle.database, &id).map_err(io::Error::other)?;
            let missing = || io::Error::other(format!("the repository lacks {id}; clone it without `--filter`"));
            Ok(header.ok_or_else(missing)?.size)
        })
    }

    fn with_handle<T>(&self, work: impl FnOnce(&mut Handle) -> io::Result<T>) -> io::Result<T> {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let taken = idle().pop();
        let mut handle = taken.map_or_else(|| self.open(), Ok)?;
        let result = work(&mut handle);
        handle.used += BYTES_PER_READ;
        if handle.used < BYTES_PER_HANDLE {
            idle().push(handle);
        }
        result
    }

    /// It follows no `refs/replace`, which could hide a commit.
    fn open(&self) -> io::Result<Handle> {
        let options = gix::odb::store::init::Options { alloc_limit_bytes: Some(MAX_OBJECT), ..Default::default() };
        let database = gix::odb::at_opts(&self.folder, self.hash, None, options)?;
        Ok(Handle { database: database.with_pack_cache(|| Box::new(MemoryCappedHashmap::new(DELTA_CACHE))), used: 0 })
    }
}

impl Blob {
    pub fn new(objects: &Arc<Objects>, id: ObjectId) -> Self {
        Self { objects: objects.clone(), id }
    }

    pub fn read(&self) -> io::Result<Vec<u8>> {
        self.objects.read(self.id, Kind::Blob)
    }

    /// Answers without reading the blob.
    pub fn holds(&self, bytes: &[u8]) -> bool {
        gix::objs::compute_hash(self.id.kind(), Kind::Blob, bytes).is_ok_and(|id| id == self.id)
    }
}

impl PartialEq for Blob {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl std::fmt::Debug for Blob {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.id.fmt(formatter)
    }
}
