//! Keeps compiled plugins on disk. They are native code, so the folder must be the user's alone.

use std::fs::File;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use flate2::CrcReader;
use wasmtime::Engine;
use wasmtime::component::Component;

use crate::config::create_private;

/// A CRC-32, which follows the code in its file. It is against damage, not forgery, and every start pays for it.
type Checksum = [u8; 4];

/// Small enough to stay in the CPU's cache between being read and being summed.
const CHUNK_BYTES: usize = 128 << 10;

pub struct Cache {
    folder: PathBuf,
    engine: Engine,
    /// Of wasmtime's version and settings, and this machine's CPU.
    engine_hash: u64,
}

impl Cache {
    /// A cache that can't be used costs only time, so that is a warning.
    pub fn open(cache_dir: &Path, engine: &Engine) -> Option<Self> {
        let folder = cache_dir.join("compiled");
        if let Err(error) = create_private(&folder) {
            tracing::warn!("cannot use the cache in {}: {error}; `--cache-dir` names another", folder.display());
            return None;
        }
        let mut hasher = DefaultHasher::new();
        engine.precompile_compatibility_hash().hash(&mut hasher);
        Some(Self { folder, engine: engine.clone(), engine_hash: hasher.finish() })
    }

    pub fn get_or_compile(&self, sha256: &str, compile: impl FnOnce() -> Result<Component>) -> Result<Component> {
        let path = self.folder.join(format!("{sha256}-{:016x}.cwasm", self.engine_hash));
        if let Some(component) = self.read(&path) {
            return Ok(component);
        }
        // Scans that start together wait for one compilation. Without the lock they only repeat it.
        let _lock = File::create(path.with_extension("lock")).and_then(|file| file.lock().map(|()| file));
        if let Some(component) = self.read(&path) {
            return Ok(component);
        }
        let component = compile()?;
        if let Err(error) = self.write(&path, &component) {
            tracing::warn!("cannot write to {}: {error}; `--cache-dir` names another cache", self.folder.display());
        }
        Ok(component)
    }

    /// `None` if it is missing or damaged, and so has to be made again.
    #[expect(unsafe_code, reason = "wasmtime cannot check that a file of native code is its own")]
    fn read(&self, path: &Path) -> Option<Component> {
        let file = File::open(path).ok()?;
        let code_len = file.metadata().ok()?.len().checked_sub(size_of::<Checksum>() as u64)?;
        let (actual, mut stored) = (checksum(path, (&file).take(code_len)).ok()?, Checksum::default());
        (&file).read_exact(&mut stored).ok()?;
        if actual != stored {
            tracing::debug!("{} does not match its checksum, so it is made again", path.display());
            return None;
        }
        // SAFETY: the file is as `write` left it. Only the user can write to the folder, and `write` replaces a file
        // but never changes one.
        unsafe { Component::deserialize_file(&self.engine, path) }.ok()
    }

    fn write(&self, path: &Path, component: &Component) -> Result<()> {
        let (mut file, code) = (tempfile::NamedTempFile::new_in(&self.folder)?, component.serialize()?);
        file.write_all(&code)?;
        file.write_all(&checksum(path, code.as_slice())?)?;
        file.as_file().sync_all()?;
        file.persist(path)?;
        Ok(())
    }
}

/// It covers the file's name too, so that one plugin's code cannot stand in for another's.
fn checksum(path: &Path, code: impl Read) -> io::Result<Checksum> {
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    let mut reader = BufReader::with_capacity(CHUNK_BYTES, CrcReader::new(name.chain(code)));
    while let read @ 1.. = reader.fill_buf()?.len() {
        reader.consume(read);
    }
    Ok(reader.get_ref().crc().sum().to_le_bytes())
}
