//! Turns checked spans into locations with masked excerpts, and masks the words that go with them.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Result, ensure};

use super::accept::Span;
use super::masking::Masked;
use super::texts::{FileCache, Text};
use super::worker::Worker;
use crate::findings::{Location, Problem, WITHHELD};
use crate::source::FileId;

/// The longest message, note or reason in a report.
const MAX_WORDS: usize = 4 << 10;

/// Reads and masks each file once. It holds their text, so keep one only for a single piece of work.
pub struct Quoter<'a> {
    worker: &'a mut Worker,
    files: HashMap<FileId, Arc<Text>>,
    masked: HashMap<FileId, Option<Arc<Masked>>>,
    /// What other quoters have masked, if no secret is learnt while they work.
    cache: Option<&'a MaskedFiles>,
    /// Most findings in a file share a few messages.
    words: HashMap<(String, Vec<FileId>), String>,
    /// A gap for each file that could not be masked.
    pub withheld: Vec<Problem>,
}

/// A failure is kept too, since it may have taken as long as the deadline.
pub type MaskedFiles = FileCache<Result<Arc<Masked>, String>>;

impl<'a> Quoter<'a> {
    pub fn new(worker: &'a mut Worker) -> Self {
        let (files, masked, words) = (HashMap::new(), HashMap::new(), HashMap::new());
        Self { worker, files, masked, cache: None, words, withheld: Vec::new() }
    }

    pub fn sharing(self, cache: &'a MaskedFiles) -> Self {
        Self { cache: Some(cache), ..self }
    }

    pub fn text(&mut self, file: FileId) -> Result<Arc<Text>> {
        if !self.files.contains_key(&file) {
            self.files.insert(file, self.worker.shared.text(file)?);
        }
        Ok(self.files[&file].clone())
    }

    pub fn commit(&self, file: FileId) -> Option<String> {
        self.worker.shared.source.introduced_by(file)
    }

    pub fn may_be_older(&self, file: FileId) -> bool {
        self.worker.shared.source.version(file).is_some_and(|version| version.appearance.may_be_older)
    }

    pub fn location(&mut self, span: Span) -> Result<Location> {
        let file = self.text(span.file)?;
        file.get(span)?;
        self.mask_file(span.file);
        Ok(Location {
            path: self.worker.shared.source.path(span.file).to_owned(),
            start: file.lines.position(&file.text, span.range().start),
            end: file.lines.position(&file.text, span.range().end),
            excerpt: self.masked[&span.file].as_ref().map(|masked| file.lines.excerpt(&masked.text, span.range())),
        })
    }

    /// A location whose excerpt also has the code around it, for a step of a trace.
    pub fn surrounded(&mut self, span: Span) -> Result<Location> {
        let (location, file) = (self.location(span)?, self.text(span.file)?);
        let quoted = location.excerpt.zip(self.masked[&span.file].as_ref());
        Ok(Location { excerpt: quoted.map(|(excerpt, masked)| file.lines.surround(&masked.text, excerpt)), ..location })
    }

    /// Masks text that may repeat a secret of any of these files.
    pub fn mask(&mut self, text: &str, about: &[FileId]) -> Result<String> {
        about.iter().for_each(|&file| self.mask_file(file));
        let masked: Vec<_> = about.iter().filter_map(|file| self.masked[file].as_deref()).collect();
        ensure!(masked.len() == about.len(), "a file that it is about could not be masked");
        self.worker.masker.mask(text, &masked)
    }

    /// Masks words for a report. They are cut only afterwards, since half of a secret would not be recognised.
    pub fn words(&mut self, text: &str, about: &[FileId]) -> String {
        let key = (text.to_owned(), about.to_vec());
        if let Some(words) = self.words.get(&key) {
            return words.clone();
        }
        let mut words = self.mask(text, about).unwrap_or_else(|_| WITHHELD.to_owned());
        if words.len() > MAX_WORDS {
            words = format!("{}...", &words[..words.floor_char_boundary(MAX_WORDS)]);
        }
        self.words.insert(key, words.clone());
        words
    }

    fn mask_file(&mut self, file: FileId) {
        if self.masked.contains_key(&file) {
            return;
        }
        let source = self.worker.shared.source.clone();
        let path = source.path(file);
        let (cache, describe) = (self.cache, |error: anyhow::Error| format!("{error:#}"));
        let mut mask = || {
            let text = self.text(file)?;
            Ok(self.worker.masker.mask_file(Some(file), path, &text.text)?.into())
        };
        let masked = match cache {
            Some(cache) => {
                cache.get_or_make(file, source.size(file), || Ok(mask().map_err(describe))).map_err(describe).flatten()
            }
            None => mask().map_err(describe),
        };
        let gap = |error: &String| Problem::new(format!("its text is withheld: {error}")).path(path);
        self.withheld.extend(masked.as_ref().err().map(gap));
        self.masked.insert(file, masked.ok());
    }
}
