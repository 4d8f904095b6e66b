//! Keeps one plugin's results about one target between scans, in one pack file.
//!
//! A pack is a run of records, the latest used first. A result may quote a secret, so it is encrypted with a digest of
//! the text that it came from: only someone who has that text can read it.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::mem::take;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::SystemTime;

use anyhow::Result;
use ring::aead::{AES_256_GCM, Aad, LessSafeKey, NONCE_LEN, Nonce, UnboundKey};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use sha2::{Digest, Sha256};

use super::Facts;
use crate::config::{Config, create_private};
use crate::findings::{Scope, sha256_hex};
use crate::scan::plugin::Plugin;

/// It changes with the layout of a pack.
const FORMAT: &str = "facts-2";
/// Of all packs. Those that were used longest ago make room.
const MAX_BYTES: u64 = 1 << 30;
const MAX_PACKS: usize = 1_000;
const MAX_PACK_BYTES: usize = 512 << 20;
/// A pack keeps this much that the scan did not use, or as much as it used: for another branch, or a wider scan.
const SPARE_BYTES: usize = 8 << 20;
const BUFFER_BYTES: usize = 256 << 10;

type Id = [u8; 32];
/// Its id, its nonce and its encrypted body.
type Record<'a> = (&'a Id, &'a [u8; NONCE_LEN], &'a [u8]);

/// A digest of all that a result depends on. It is never stored.
#[derive(Clone, Copy)]
pub struct Key([u8; 32]);

pub struct Cache {
    path: PathBuf,
    /// Of the component, and of all that it was set up with.
    identity: [u8; 32],
    /// Read on first use.
    stored: OnceLock<Pack>,
    added: Mutex<Added>,
}

#[derive(Default)]
struct Pack {
    bytes: Vec<u8>,
    /// Where each record is, and whether it was used.
    records: HashMap<Id, (Range<usize>, AtomicBool)>,
}

/// The new records. They wait in a file that has no name, since in memory they would double the facts.
#[derive(Default)]
struct Added {
    file: Option<BufWriter<File>>,
    records: HashMap<Id, Range<usize>>,
    bytes: usize,
    is_unsaved: bool,
}

impl Cache {
    /// `settings` and `context` are what the plugin was prepared with. A history has no cache, for it would crowd out
    /// today's files.
    pub fn open(config: &Config, plugin: &Plugin, settings: &str, context: &Value) -> Option<Self> {
        let folder = config.cache_dir.as_ref().filter(|_| config.scope != Scope::History)?.join("facts");
        create_private(&folder)
            .inspect_err(|error| tracing::debug!("cannot use {}: {error}", folder.display()))
            .ok()?;

        // The clock is in the context, which the SDK copies into the state.
        let (state, spelt) = (plugin.state.as_slice(), context.to_string());
        let (before, after) = match memchr::memmem::find(state, spelt.as_bytes()) {
            Some(at) => (&state[..at], &state[at + spelt.len()..]),
            None => (state, &[][..]),
        };
        let mut timeless = context.clone();
        timeless["now"] = Value::Null;
        let setup = format!("{FORMAT} {} {:?} {timeless} {settings}", plugin.component.sha256, plugin.limits);
        let identity = digest([setup.as_bytes(), &plugin.data_digest, before, after]);

        let target = [&config.target.root].into_iter().chain(&config.target.paths);
        let name = digest(target.map(|path| path.as_os_str().as_encoded_bytes()).chain([&identity[..]]));
        Some(Self { path: folder.join(sha256_hex(&name)), identity, stored: OnceLock::new(), added: Mutex::default() })
    }

    pub fn key<'a>(&'a self, fields: impl IntoIterator<Item = &'a [u8]>) -> Key {
        Key(digest([&self.identity[..]].into_iter().chain(fields)))
    }

    /// `None` if it is missing or damaged.
    pub fn get<T: DeserializeOwned>(&self, key: Key) -> Option<(T, Facts)> {
        let (pack, id) = (self.stored.get_or_init(|| Pack::read(&self.path).unwrap_or_default()), key.id());
        let stored = pack.records.get(&id).and_then(|(range, is_used)| {
            let result = decode(key, &pack.bytes[range.clone()])?;
            is_used.store(true, Ordering::Relaxed);
            Some(result)
        });
        stored.or_else(|| decode(key, &self.added.lock().ok()?.read(&id)?))
    }

    pub fn put(&self, key: Key, result: &impl Serialize, facts: &Facts) {
        let Some(record) = encode(key, result, facts) else { return };
        let mut added = self.added.lock().unwrap_or_else(PoisonError::into_inner);
        if added.bytes + record.len() <= MAX_PACK_BYTES
            && let Err(error) = added.append(&self.path, key.id(), &record)
        {
            tracing::debug!("cannot write beside {}: {error}", self.path.display());
            // As if it were full, so that nothing more is tried.
            *added = Added { bytes: MAX_PACK_BYTES, ..Added::default() };
        }
    }

    /// A cache that can't be written costs only time. Of scans that save at once, the last one's pack stays, whole.
    pub fn save(&self) {
        let mut added = self.added.lock().unwrap_or_else(PoisonError::into_inner);
        if take(&mut added.is_unsaved)
            && let Err(error) = self.write(&mut added)
        {
            tracing::debug!("cannot write {}: {error}", self.path.display());
        }
    }

    fn write(&self, added: &mut Added) -> Result<()> {
        let (folder, pack) = (self.path.with_file_name(""), self.stored.get_or_init(Pack::default));
        let old = pack.records.iter().filter(|(key, _)| !added.records.contains_key(*key));
        let mut old: Vec<_> = old.map(|(_, (range, is_used))| (is_used.load(Ordering::Relaxed), range)).collect();
        old.sort_unstable_by_key(|(is_used, range)| (!is_used, range.start));
        let used = added.bytes + old.iter().filter(|(is_used, _)| *is_used).map(|(_, it)| it.len()).sum::<usize>();
        let mut room = MAX_PACK_BYTES.min(used + used.max(SPARE_BYTES)) - added.bytes;

        let mut file = tempfile::NamedTempFile::new_in(&folder)?;
        added.reading_from(0, |own| io::copy(own, file.as_file_mut()))?;
        let mut file = BufWriter::with_capacity(BUFFER_BYTES, file);
        for record in old.into_iter().map(|(_, range)| &pack.bytes[range.clone()]) {
            let Some(left) = room.checked_sub(record.len()) else { break };
            file.write_all(record)?;
            room = left;
        }
        file.into_inner()?.persist(&self.path)?;
        evict(&folder, MAX_BYTES, MAX_PACKS)
    }
}

impl Added {
    fn append(&mut self, pack: &Path, id: Id, record: &[u8]) -> io::Result<()> {
        let file = match &mut self.file {
            Some(file) => file,
            none => {
                none.insert(BufWriter::with_capacity(BUFFER_BYTES, tempfile::tempfile_in(pack.with_file_name(""))?))
            }
        };
        file.write_all(record)?;
        self.records.insert(id, self.bytes..self.bytes + record.len());
        (self.bytes, self.is_unsaved) = (self.bytes + record.len(), true);
        Ok(())
    }

    fn read(&mut self, id: &Id) -> Option<Vec<u8>> {
        let range = self.records.get(id)?.clone();
        let mut record = vec![0; range.len()];
        self.reading_from(range.start, |file| file.read_exact(&mut record)).ok()?;
        Some(record)
    }

    /// Leaves the file ready for the next record.
    fn reading_from<T>(&mut self, start: usize, read: impl FnOnce(&mut File) -> io::Result<T>) -> io::Result<T> {
        let file = self.file.as_mut().ok_or(io::ErrorKind::NotFound)?;
        file.seek(SeekFrom::Start(start as u64))?;
        let result = read(file.get_mut());
        file.seek(SeekFrom::End(0))?;
        result
    }
}

impl Pack {
    /// Takes the records up to the first whose length is damaged.
    fn read(path: &Path) -> Option<Self> {
        path.metadata().ok().filter(|it| it.is_file() && it.len() <= MAX_PACK_BYTES as u64)?;
        let bytes = fs::read(path).ok()?;
        // The time only orders the eviction.
        drop(File::options().write(true).open(path).and_then(|file| file.set_modified(SystemTime::now())));
        let (mut records, mut start) = (HashMap::new(), 0);
        while let Some(((id, ..), rest)) = split_record(&bytes[start..]) {
            let end = bytes.len() - rest.len();
            records.insert(*id, (start..end, AtomicBool::new(false)));
            start = end;
        }
        Some(Self { bytes, records })
    }
}

/// Keeps the packs that were used last.
fn evict(folder: &Path, most_bytes: u64, most_packs: usize) -> Result<()> {
    let mut packs = Vec::new();
    for entry in fs::read_dir(folder)?.flatten() {
        let Ok(metadata) = entry.metadata() else { continue };
        packs.push((Reverse(metadata.modified()?), metadata.len(), entry.path()));
    }
    packs.sort_unstable();
    let mut bytes = 0;
    for (place, (_, size, path)) in packs.into_iter().enumerate() {
        bytes += size;
        if bytes > most_bytes || place >= most_packs {
            // Another scan may have removed it first.
            drop(fs::remove_file(path));
        }
    }
    Ok(())
}

fn digest<'a>(fields: impl IntoIterator<Item = &'a [u8]>) -> [u8; 32] {
    let mut hasher = Sha256::new();
    for field in fields {
        hasher.update((field.len() as u64).to_le_bytes());
        hasher.update(field);
    }
    hasher.finalize().into()
}

impl Key {
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    fn id(self) -> Id {
        digest([&self.0[..]])
    }

    fn cipher(self) -> LessSafeKey {
        LessSafeKey::new(UnboundKey::new(&AES_256_GCM, &self.0).expect("a digest is as long as a key"))
    }
}

fn encode(key: Key, result: &impl Serialize, facts: &Facts) -> Option<Vec<u8>> {
    let mut body = Vec::new();
    push_field(&mut body, &serde_json::to_vec(result).ok()?);
    for (part, bytes) in facts {
        push_field(&mut body, part.as_bytes());
        push_field(&mut body, bytes);
    }
    let nonce: [u8; NONCE_LEN] = ring::rand::generate(&ring::rand::SystemRandom::new()).ok()?.expose();
    key.cipher().seal_in_place_append_tag(Nonce::assume_unique_for_key(nonce), Aad::from(key.id()), &mut body).ok()?;
    let mut record = [&key.id()[..], &nonce].concat();
    push_field(&mut record, &body);
    Some(record)
}

fn decode<T: DeserializeOwned>(key: Key, record: &[u8]) -> Option<(T, Facts)> {
    let ((id, nonce, sealed), _) = split_record(record)?;
    let mut sealed = sealed.to_vec();
    let body = key.cipher().open_in_place(Nonce::assume_unique_for_key(*nonce), Aad::from(id), &mut sealed).ok()?;
    let ((result, mut body), mut facts) = (split_field(body)?, Vec::new());
    while !body.is_empty() {
        let (part, rest) = split_field(body)?;
        let (bytes, rest) = split_field(rest)?;
        facts.push((str::from_utf8(part).ok()?.to_owned(), bytes.into()));
        body = rest;
    }
    Some((serde_json::from_slice(result).ok()?, facts))
}

/// The first record, and what follows it.
fn split_record(bytes: &[u8]) -> Option<(Record<'_>, &[u8])> {
    let (id, rest) = bytes.split_first_chunk()?;
    let (nonce, rest) = rest.split_first_chunk()?;
    let (body, rest) = split_field(rest)?;
    Some(((id, nonce, body), rest))
}

fn push_field(into: &mut Vec<u8>, field: &[u8]) {
    into.extend((field.len() as u32).to_le_bytes());
    into.extend(field);
}

fn split_field(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let (length, rest) = bytes.split_first_chunk()?;
    rest.split_at_checked(u32::from_le_bytes(*length) as usize)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_record_with_any_byte_changed_is_a_miss() {
        let facts: Facts = vec![("python".to_owned(), [1, 2, 3].into()), (String::new(), [].into())];
        let (key, decode) = (Key([7; 32]), decode::<String>);
        let record = encode(key, &"words", &facts).unwrap();
        assert_eq!([decode(key, &record), decode(Key([8; 32]), &record)], [Some(("words".to_owned(), facts)), None]);
        for at in 0..record.len() {
            let mut damaged = record.clone();
            damaged[at] ^= 1;
            assert_eq!([decode(key, &damaged), decode(key, &record[..at])], [None, None], "{at}");
        }
    }

    #[test]
    fn the_packs_that_were_used_last_are_kept() {
        for (most_bytes, most_packs, kept) in [(30, 3, "abc"), (29, 3, "bc"), (30, 1, "c")] {
            let folder = tempfile::tempdir().unwrap();
            for (name, age) in [("b", 20), ("c", 10), ("a", 30)] {
                let mut file = File::create(folder.path().join(name)).unwrap();
                file.write_all(&[0; 10]).unwrap();
                file.set_modified(SystemTime::now() - Duration::from_secs(age)).unwrap();
            }
            evict(folder.path(), most_bytes, most_packs).unwrap();
            let left: String = ["a", "b", "c"].into_iter().filter(|name| folder.path().join(name).exists()).collect();
            assert_eq!(left, kept);
        }
    }
}
