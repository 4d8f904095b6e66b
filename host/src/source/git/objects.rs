//! Reads git objects from any thread, in memory that does not grow with the repository.

use std::collections::HashSet;
use std::io;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use gix::ObjectId;
use gix::objs::Kind;
use gix::odb::pack::Find;
use gix::odb::pack::cache::lru::MemoryCappedHashmap;

/// A handle is dropped after reading this much, since the mapped pages of a pack stay resident until then.
const BYTES_PER_HANDLE: usize = 8 << 20;
/// The estimated resident memory that any read adds.
const BYTES_PER_READ: usize = 16 << 10;
/// The kernel maps at least this much around a page that is read, so each region that is touched counts in full.
const REGION: usize = 256 << 10;
const DELTA_CACHE: usize = 4 << 20;
/// The largest object, or base of a delta, that gix may allocate.
const MAX_OBJECT: usize = 1 << 30;

pub struct Objects {
    folder: PathBuf,
    hash: gix::hash::Kind,
    idle: Mutex<Vec<Handle>>,
}

struct Handle {
    database: gix::odb::Handle,
    used: usize,
    /// The regions that were touched, each as a pack's id and an index.
    regions: HashSet<(u32, u64)>,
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
            let found = handle.database.try_find(&id, &mut bytes).map_err(io::Error::other)?;
            let (object, place) = found.ok_or_else(|| missing(id))?;
            let is_new =
                place.is_some_and(|place| handle.regions.insert((place.pack_id, place.pack_offset / REGION as u64)));
            handle.used += object.data.len().max(if is_new { REGION } else { 0 });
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
            let size = header.ok_or_else(|| missing(id))?.size;
            handle.used += size.min(REGION as u64) as usize / 2;
            Ok(size)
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
        let database = database.with_pack_cache(|| Box::new(MemoryCappedHashmap::new(DELTA_CACHE)));
        Ok(Handle { database, used: 0, regions: HashSet::new() })
    }
}

fn missing(id: ObjectId) -> io::Error {
    io::Error::other(format!("the repository lacks {id}; clone it again, without `--filter`"))
}

impl Blob {
    pub fn new(objects: &Arc<Objects>, id: ObjectId) -> Self {
        Self { objects: objects.clone(), id }
    }

    pub fn read(&self) -> io::Result<Vec<u8>> {
        self.objects.read(self.id, Kind::Blob)
    }

    /// Compares hashes, so the blob is not read.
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
