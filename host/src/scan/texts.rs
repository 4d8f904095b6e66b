//! Keeps the files that were used lately, so that one which thousands of traces pass through is read and masked once.

use std::borrow::Cow;
use std::collections::HashMap;
use std::mem::take;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result};

use super::accept::Span;
use super::load::Shared;
use crate::findings::Lines;
use crate::source::{FileId, with_line_feeds};

/// A cache holds about twice this many bytes of files.
const GENERATION_BYTES: u64 = 16 << 20;
/// So that a few large files do not push each other out.
const GENERATION_FILES: usize = 8;

/// A file, unmasked.
pub struct Text {
    pub text: String,
    pub lines: Lines,
    /// Set if the file's own line ends are not those of `text`.
    stored: Option<String>,
}

/// What was made of each file. A value that goes unused for a whole generation is dropped.
pub struct FileCache<T>(Mutex<Generations<T>>);

struct Generations<T> {
    young: HashMap<FileId, T>,
    young_bytes: u64,
    old: HashMap<FileId, T>,
}

impl Text {
    fn new(stored: String) -> Self {
        match with_line_feeds(&stored) {
            Cow::Owned(text) => Self { lines: Lines::new(&text), text, stored: Some(stored) },
            Cow::Borrowed(_) => Self { lines: Lines::new(&stored), text: stored, stored: None },
        }
    }

    /// As the file has it, which is what a baseline's fingerprints are made of.
    pub fn get(&self, span: Span) -> Result<&str> {
        self.stored.as_ref().unwrap_or(&self.text).get(span.range()).context("its place is not in the file")
    }
}

impl Shared {
    pub fn text(&self, file: FileId) -> Result<Arc<Text>> {
        let read = || Ok(Arc::new(Text::new(self.source.read_stored_text(file)?)));
        self.texts.get_or_make(file, self.source.size(file), read)
    }
}

impl<T> Default for FileCache<T> {
    fn default() -> Self {
        Self(Mutex::new(Generations { young: HashMap::new(), young_bytes: 0, old: HashMap::new() }))
    }
}

impl<T: Clone> FileCache<T> {
    /// No lock is held while `make` runs.
    pub fn get_or_make(&self, file: FileId, bytes: u64, make: impl FnOnce() -> Result<T>) -> Result<T> {
        let lock = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let mut cache = lock();
        if let Some(value) = cache.young.get(&file) {
            return Ok(value.clone());
        }
        let kept = cache.old.remove(&file);
        drop(cache);
        let value = kept.map_or_else(make, Ok)?;

        let mut cache = lock();
        if cache.young_bytes > GENERATION_BYTES && cache.young.len() >= GENERATION_FILES {
            (cache.old, cache.young_bytes) = (take(&mut cache.young), 0);
        }
        cache.young_bytes += bytes;
        cache.young.insert(file, value.clone());
        Ok(value)
    }
}
