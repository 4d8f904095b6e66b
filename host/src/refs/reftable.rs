//! Reads git's reftable format, which git's `Documentation/technical/reftable` specifies.
//!
//! `reftable/tables.list` names the tables, oldest first. A later table's record replaces or deletes an earlier one's.
//!
//! ```text
//! table:  header, ref blocks, indexes, log blocks under zlib, index, footer
//! block:  type, length, records, restart offsets, their count, padding
//! record: length of the prefix shared with the last key, rest of the key, value type, value
//! ```

use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path};

use anyhow::{Context, Result, ensure};
use flate2::{Crc, Decompress, FlushDecompress, Status};
use gix::ObjectId;

const DAMAGED: &str = "the repository's reftables are damaged, or of an unknown version; clone it again";
/// The limit on all tables, and separately on all keys, which prefix compression can make far larger than a table.
const MAX_BYTES: usize = 1 << 30;
/// git may compact the tables between the reading of their list and of themselves.
const ATTEMPTS: usize = 3;

pub enum Target {
    Object(ObjectId),
    Symbolic(Vec<u8>),
}

/// The tables of a repository, merged.
#[derive(Default)]
pub struct Stack {
    /// By full name.
    pub refs: BTreeMap<Vec<u8>, Target>,
    tables: Vec<Table>,
}

struct Table {
    /// Without the footer.
    bytes: Vec<u8>,
    header_len: usize,
    block_size: usize,
    id_len: usize,
    has_ref_index: bool,
    /// Where the ref blocks and their index end.
    refs_end: usize,
    logs_start: Option<usize>,
}

/// The bytes that are still to be read.
struct Reader<'a>(&'a [u8]);

impl Stack {
    pub fn read(git: &gix::Repository) -> Result<Self> {
        let mut stack = Self::default();
        stack.add_folder(git.common_dir(), git.object_hash())?;
        // A linked worktree has a HEAD of its own.
        if git.git_dir() != git.common_dir() {
            stack.refs.retain(|name, _| name.starts_with(b"refs/"));
            stack.add_folder(git.git_dir(), git.object_hash())?;
        }
        Ok(stack)
    }

    /// All but the latest are only in the log of `refs/stash`.
    pub fn stashes(&self) -> Result<Vec<ObjectId>> {
        let mut stashes = BTreeMap::new();
        for table in self.tables.iter().filter(|_| self.refs.contains_key(b"refs/stash".as_slice())) {
            let keep = |key: &[u8], id: Option<ObjectId>| {
                if key.strip_prefix(b"refs/stash\0").is_some_and(|number| number.len() == 8) {
                    stashes.insert(key.to_vec(), id);
                }
            };
            table.each_log(keep).context(DAMAGED)?;
        }
        Ok(stashes.into_values().flatten().filter(|id| !id.is_null()).collect())
    }

    fn add_folder(&mut self, git_dir: &Path, hash: gix::hash::Kind) -> Result<()> {
        let folder = git_dir.join("reftable");
        let files = (1..ATTEMPTS).fold(read_files(&folder), |files, _| files.or_else(|_| read_files(&folder)));
        let files =
            files.with_context(|| format!("cannot read the reftables in {}; clone it again", folder.display()))?;
        let mut bytes_left = MAX_BYTES;
        for bytes in files {
            let table = Table::new(bytes, hash).context(DAMAGED)?;
            let apply = |name: &[u8], target| {
                bytes_left = bytes_left.checked_sub(name.len())?;
                match target {
                    Some(target) => self.refs.insert(name.to_vec(), target),
                    None => self.refs.remove(name),
                };
                Some(())
            };
            table.each_ref(apply).context(DAMAGED)?;
            self.tables.push(table);
        }
        Ok(())
    }
}

fn read_files(folder: &Path) -> Result<Vec<Vec<u8>>> {
    let mut total = 0;
    let mut read = |name: &str| {
        let is_plain = matches!(Path::new(name).components().collect::<Vec<_>>()[..], [Component::Normal(_)]);
        ensure!(is_plain, "tables.list names a file in another folder");
        let metadata = folder.join(name).symlink_metadata()?;
        total += metadata.len();
        ensure!(metadata.is_file() && total <= MAX_BYTES as u64, "one is not a regular file, or they are over 1 GiB");
        Ok(fs::read(folder.join(name))?)
    };
    String::from_utf8(read("tables.list")?)?.lines().map(read).collect()
}

/// Each method gives `None` if the table is damaged.
impl Table {
    fn new(mut bytes: Vec<u8>, hash: gix::hash::Kind) -> Option<Self> {
        let header_len = match bytes.get(..5)? {
            b"REFT\x01" => 24,
            b"REFT\x02" => 28,
            _ => return None,
        };
        // The header again, five positions, and a checksum.
        let footer = bytes.split_off(bytes.len().checked_sub(header_len + 5 * 8 + 4)?);
        let (mut fields, mut crc) = (Reader(&footer), Crc::new());
        crc.update(&footer[..footer.len() - 4]);
        let header = fields.take(header_len)?;
        let (ref_index, objects, _object_index) = (fields.number(8)?, fields.number(8)? >> 5, fields.number(8)?);
        let (logs, _log_index) = (fields.number(8)?, fields.number(8)?);
        if !bytes.starts_with(header) || fields.number(4)? != crc.sum() as usize {
            return None;
        }
        let has_only_logs = bytes.get(header_len) == Some(&b'g');
        let logs_start = (logs != 0 || has_only_logs).then_some(logs);
        Some(Self {
            header_len,
            block_size: Reader(&header[5..]).number(3)?,
            id_len: hash.len_in_bytes(),
            has_ref_index: ref_index != 0,
            refs_end: if objects != 0 { objects } else { logs_start.unwrap_or(bytes.len()) },
            logs_start,
            bytes,
        })
    }

    /// A deleted ref has no target.
    fn each_ref(&self, mut visit: impl FnMut(&[u8], Option<Target>) -> Option<()>) -> Option<()> {
        let mut start = 0;
        while start.max(self.header_len) < self.refs_end {
            let (kind, len, body) = self.block_at(start)?;
            match kind {
                b'r' => {}
                b'i' if self.has_ref_index => break,
                _ => return None,
            }
            let end = start + len;
            each_record(self.bytes.get(body..end)?, |name, value_type, value| {
                let _update_index = value.varint()?;
                let target = match value_type {
                    0 => None,
                    1 | 2 => Some(Target::Object(value.id(self.id_len)?)),
                    3 => Some(Target::Symbolic(value.string()?.to_vec())),
                    _ => return None,
                };
                let _peeled_tag = value.take(if value_type == 2 { self.id_len } else { 0 })?;
                visit(name, target)
            })?;
            let is_padded = self.bytes.get(end) == Some(&0);
            start = if is_padded { end.max(start + self.block_size) } else { end };
        }
        Some(())
    }

    /// With the id that the ref was set to, which a deleted entry lacks.
    fn each_log(&self, mut visit: impl FnMut(&[u8], Option<ObjectId>)) -> Option<()> {
        let Some(mut start) = self.logs_start else { return Some(()) };
        while start < self.bytes.len() {
            let (kind, len, body) = self.block_at(start)?;
            match kind {
                b'g' => {}
                b'i' => break,
                _ => return None,
            }
            let (mut block, mut zlib) = (Vec::with_capacity(len), Decompress::new(true));
            let status = zlib.decompress_vec(self.bytes.get(body..)?, &mut block, FlushDecompress::Finish).ok()?;
            if status != Status::StreamEnd {
                return None;
            }
            each_record(&block, |key, value_type, value| {
                let mut id = None;
                if value_type != 0 {
                    let _old_id = value.take(self.id_len)?;
                    id = Some(value.id(self.id_len)?);
                    let (_name, _email, _time) = (value.string()?, value.string()?, value.varint()?);
                    let (_zone, _message) = (value.take(2)?, value.string()?);
                }
                visit(key, id);
                Some(())
            })?;
            start = body + zlib.total_in() as usize;
        }
        Some(())
    }

    /// A block's type, its length, and where its records start. The first block holds the table's header.
    fn block_at(&self, start: usize) -> Option<(u8, usize, usize)> {
        let start = start.max(self.header_len);
        let mut block = Reader(self.bytes.get(start..)?);
        Some((block.take(1)?[0], block.number(3)?, start + 4))
    }
}

/// `visit` gets a key and its value's type, and must read the value.
fn each_record(block: &[u8], mut visit: impl FnMut(&[u8], usize, &mut Reader) -> Option<()>) -> Option<()> {
    let (rest, restarts) = block.split_last_chunk::<2>()?;
    let mut records = Reader(&rest[..rest.len().checked_sub(3 * usize::from(u16::from_be_bytes(*restarts)))?]);
    let mut key = Vec::new();
    while !records.0.is_empty() {
        let (shared, packed) = (records.varint()?, records.varint()?);
        let suffix = records.take(packed >> 3)?;
        // Ref blocks have no checksum, but keys ascend. Without this, zeros would read as deletions.
        if suffix <= key.get(shared..)? {
            return None;
        }
        key.truncate(shared);
        key.extend_from_slice(suffix);
        visit(&key, packed & 7, &mut records)?;
    }
    Some(())
}

impl<'a> Reader<'a> {
    fn take(&mut self, len: usize) -> Option<&'a [u8]> {
        self.0.split_off(..len)
    }

    /// Big-endian.
    fn number(&mut self, len: usize) -> Option<usize> {
        self.take(len)?.iter().fold(0, |number, &byte| number << 8 | u64::from(byte)).try_into().ok()
    }

    /// As in a pack's offsets: each further byte adds one, so that a number has one encoding.
    fn varint(&mut self) -> Option<usize> {
        let mut number = 0_usize;
        loop {
            let byte = self.take(1)?[0];
            number |= usize::from(byte & 0x7f);
            if byte & 0x80 == 0 {
                return Some(number);
            }
            number = number.checked_add(1)?.checked_mul(0x80)?;
        }
    }

    fn string(&mut self) -> Option<&'a [u8]> {
        let len = self.varint()?;
        self.take(len)
    }

    fn id(&mut self, len: usize) -> Option<ObjectId> {
        ObjectId::try_from(self.take(len)?).ok()
    }
}
