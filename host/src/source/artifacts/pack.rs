//! Reads a git pack into memory. It may be thin: a delta's base object may be in the repository, or missing.
//!
//! gix parses and inflates the entries, but does not resolve the deltas. Its `Tree::traverse` needs a file and stops at
//! the first missing base. Its `decode_entry` copies or inflates the base again for each delta, so no limit on the
//! output bounds its time.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;

use gix::ObjectId;
use gix::objs::Kind;
use gix::odb::pack::data::entry::Header;
use gix::odb::pack::data::{File, header};
use gix::zlib::Inflate;

use super::budget::MAX_BYTES;
use super::delta::Delta;

const MAX_OBJECTS: u32 = 200_000;

#[derive(Default)]
pub struct Pack {
    pub objects: BTreeMap<ObjectId, (Kind, Vec<u8>)>,
    /// The ids by offset. Git writes the newest commit first.
    pub order: BTreeMap<u64, ObjectId>,
    /// The deltas whose base was not found.
    pub unresolved: Vec<Vec<u8>>,
    /// Set if part of the pack could not be read. The other objects are kept.
    pub error: Option<PackError>,
    /// The bytes of all objects and deltas that were inflated or rebuilt.
    pub unpacked: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Base {
    Offset(u64),
    Id(ObjectId),
}

/// The deltas that are not yet applied, by base. Each has its own offset.
type Pending = HashMap<Base, Vec<(u64, Vec<u8>)>>;

#[derive(Clone, Copy)]
pub enum PackError {
    Damaged,
    TooLarge,
}

impl Pack {
    /// `find_base` looks up a delta's base that is not in the pack.
    pub fn read(bytes: &[u8], hash: gix::hash::Kind, find_base: impl Fn(ObjectId) -> Option<(Kind, Vec<u8>)>) -> Self {
        let (mut pack, mut pending) = (Self::default(), Pending::new());
        pack.error = pack.read_entries(bytes, hash, &mut pending).err();

        let mut ready: Vec<_> = pack.order.iter().map(|(offset, id)| (Some(*offset), *id)).collect();
        ready.extend(pending.keys().filter_map(|base| if let Base::Id(id) = base { Some((None, *id)) } else { None }));
        ready.sort();
        while let Some((offset, id)) = ready.pop() {
            let bases = [offset.map(Base::Offset), Some(Base::Id(id))].into_iter().flatten();
            if !bases.clone().any(|base| pending.contains_key(&base)) {
                continue;
            }
            let Some((kind, base)) = pack.objects.get(&id).cloned().or_else(|| find_base(id)) else { continue };
            for (offset, delta) in bases.filter_map(|base| pending.remove(&base)).flatten() {
                match pack.apply(&delta, &base).and_then(|content| pack.insert(offset, hash, kind, content)) {
                    Ok(id) => ready.push((Some(offset), id)),
                    Err(error) => pack.error = Some(error),
                }
            }
        }
        let unresolved: BTreeMap<_, _> = pending.into_values().flatten().collect();
        Self { unresolved: unresolved.into_values().collect(), ..pack }
    }

    fn read_entries(&mut self, bytes: &[u8], hash: gix::hash::Kind, pending: &mut Pending) -> Result<(), PackError> {
        let file = File::from_data(bytes, PathBuf::new(), hash)?;
        let (mut inflate, mut next) = (Inflate::default(), header::SIZE as u64);
        for number in 0..file.num_objects() {
            let (offset, entry) = (next, file.entry(next)?);
            if number == MAX_OBJECTS {
                return Err(PackError::TooLarge);
            }
            let mut content = vec![0; self.reserve(entry.decompressed_size)?];
            next = entry.data_offset + file.decompress_entry(&entry, &mut inflate, &mut content)? as u64;
            let base = match entry.header {
                Header::RefDelta { base_id } => Base::Id(base_id),
                Header::OfsDelta { base_distance } => {
                    Base::Offset(entry.checked_base_pack_offset(base_distance).ok_or(PackError::Damaged)?)
                }
                whole => {
                    self.insert(offset, hash, whole.as_kind().ok_or(PackError::Damaged)?, content)?;
                    continue;
                }
            };
            pending.entry(base).or_default().push((offset, content));
        }
        let mut hasher = gix::hash::hasher(hash);
        hasher.update(&bytes[..file.pack_end()]);
        let is_intact = next == file.pack_end() as u64 && hasher.try_finalize()? == file.checksum();
        is_intact.then_some(()).ok_or(PackError::Damaged)
    }

    fn apply(&mut self, delta: &[u8], base: &[u8]) -> Result<Vec<u8>, PackError> {
        let delta = Delta::parse(delta).ok_or(PackError::Damaged)?;
        let size = self.reserve(delta.size as u64)?;
        delta.apply(base, size).ok_or(PackError::Damaged)
    }

    /// Counts a declared size against the limit, before anything is allocated for it.
    fn reserve(&mut self, size: u64) -> Result<usize, PackError> {
        let size = usize::try_from(size).ok().filter(|size| *size <= MAX_BYTES - self.unpacked);
        size.inspect(|size| self.unpacked += size).ok_or(PackError::TooLarge)
    }

    fn insert(&mut self, at: u64, hash: gix::hash::Kind, kind: Kind, bytes: Vec<u8>) -> Result<ObjectId, PackError> {
        let id = gix::objs::compute_hash(hash, kind, &bytes)?;
        self.order.insert(at, id);
        self.objects.insert(id, (kind, bytes));
        Ok(id)
    }
}

impl From<gix::Error> for PackError {
    fn from(_: gix::Error) -> Self {
        Self::Damaged
    }
}
