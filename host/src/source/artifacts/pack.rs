//! Reads the objects of a pack in memory. A thin pack has deltas on objects that it lacks.

use std::collections::{BTreeMap, HashMap};

use gix::ObjectId;
use gix::objs::Kind;
use gix::odb::pack::data::Entry;
use gix::odb::pack::data::entry::Header;

use super::MAX_BYTES;
use super::binary::inflate;
use super::delta::Delta;

const MAX_OBJECTS: u32 = 200_000;
const HEADER_BYTES: usize = 12;

#[derive(Default)]
pub struct Pack {
    pub objects: BTreeMap<ObjectId, (Kind, Vec<u8>)>,
    /// The ids in the order of the pack, which has the newest commit first.
    pub order: BTreeMap<u64, ObjectId>,
    /// The deltas whose base is nowhere.
    pub unresolved: Vec<Vec<u8>>,
    /// Why not all of it could be read. What could is kept.
    pub fault: Option<PackFault>,
    held: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Base {
    At(u64),
    Named(ObjectId),
}

/// Each delta with its own offset.
type Waiting = HashMap<Base, Vec<(u64, Vec<u8>)>>;

#[derive(Clone, Copy)]
pub enum PackFault {
    Damaged,
    TooLarge,
}

impl Pack {
    /// `elsewhere` finds the base of a delta that the pack lacks.
    pub fn read(bytes: &[u8], hash: gix::hash::Kind, elsewhere: impl Fn(ObjectId) -> Option<(Kind, Vec<u8>)>) -> Self {
        let (mut pack, mut waiting) = (Self::default(), Waiting::new());
        pack.fault = pack.read_entries(bytes, hash, &mut waiting).err();

        let mut ready: Vec<_> = pack.order.iter().map(|(offset, id)| (Some(*offset), *id)).collect();
        ready.extend(
            waiting.keys().filter_map(|base| if let Base::Named(id) = base { Some((None, *id)) } else { None }),
        );
        ready.sort();
        while let Some((offset, id)) = ready.pop() {
            let bases = [offset.map(Base::At), Some(Base::Named(id))].into_iter().flatten();
            if !bases.clone().any(|base| waiting.contains_key(&base)) {
                continue;
            }
            let Some((kind, base)) = pack.objects.get(&id).cloned().or_else(|| elsewhere(id)) else { continue };
            for (offset, delta) in bases.filter_map(|base| waiting.remove(&base)).flatten() {
                let room = MAX_BYTES.saturating_sub(pack.held);
                let content = Delta::parse(&delta).ok_or(PackFault::Damaged).and_then(|delta| {
                    let fault = if delta.size > room { PackFault::TooLarge } else { PackFault::Damaged };
                    delta.apply(&base, room).ok_or(fault)
                });
                match content.and_then(|content| pack.insert(offset, hash, kind, content)) {
                    Ok(id) => ready.push((Some(offset), id)),
                    Err(fault) => pack.fault = Some(fault),
                }
            }
        }
        let unresolved: BTreeMap<_, _> = waiting.into_values().flatten().collect();
        Self { unresolved: unresolved.into_values().collect(), ..pack }
    }

    fn read_entries(&mut self, bytes: &[u8], hash: gix::hash::Kind, waiting: &mut Waiting) -> Result<(), PackFault> {
        let Some(&[b'P', b'A', b'C', b'K', 0, 0, 0, 2 | 3, a, b, c, d]) = bytes.first_chunk::<HEADER_BYTES>() else {
            return Err(PackFault::Damaged);
        };
        let mut at = HEADER_BYTES;
        for number in 0..u32::from_be_bytes([a, b, c, d]) {
            let offset = at as u64;
            let entry =
                Entry::from_read(&mut &bytes[at..], offset, hash.len_in_bytes()).map_err(|_| PackFault::Damaged)?;
            if number == MAX_OBJECTS || entry.decompressed_size > MAX_BYTES.saturating_sub(self.held) as u64 {
                return Err(PackFault::TooLarge);
            }
            let stream = bytes.get(entry.data_offset as usize..).ok_or(PackFault::Damaged)?;
            let (content, length) = inflate(stream, entry.decompressed_size as usize).ok_or(PackFault::Damaged)?;
            at = entry.data_offset as usize + length;
            let base = match entry.header {
                Header::RefDelta { base_id } => Base::Named(base_id),
                Header::OfsDelta { base_distance } => {
                    Base::At(offset.checked_sub(base_distance).ok_or(PackFault::Damaged)?)
                }
                whole => {
                    self.insert(offset, hash, whole.as_kind().ok_or(PackFault::Damaged)?, content)?;
                    continue;
                }
            };
            self.held += content.len();
            waiting.entry(base).or_default().push((offset, content));
        }
        let mut hasher = gix::hash::hasher(hash);
        hasher.update(&bytes[..at]);
        hasher.try_finalize().is_ok_and(|sum| sum.as_bytes() == &bytes[at..]).then_some(()).ok_or(PackFault::Damaged)
    }

    fn insert(&mut self, at: u64, hash: gix::hash::Kind, kind: Kind, bytes: Vec<u8>) -> Result<ObjectId, PackFault> {
        let id = gix::objs::compute_hash(hash, kind, &bytes).map_err(|_| PackFault::Damaged)?;
        self.held += bytes.len();
        self.order.insert(at, id);
        self.objects.insert(id, (kind, bytes));
        Ok(id)
    }
}
