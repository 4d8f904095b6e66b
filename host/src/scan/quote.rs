//! Turns checked spans into locations with masked excerpts, and masks the words that go with them.

use std::borrow::Cow;
use std::collections::HashMap;
use std::rc::Rc;

use anyhow::{Context, Result, ensure};

use super::accept::Span;
use super::masking::Masked;
use super::worker::Worker;
use crate::findings::{Lines, Location, Problem, Rule, Severity, WITHHELD};
use crate::source::{FileId, with_line_feeds};

/// The longest message, note or reason in a report.
const MAX_WORDS: usize = 4 << 10;

/// Reads and masks each file once. It holds their text, so keep one only for a single piece of work.
pub struct Quoter<'a> {
    worker: &'a mut Worker,
    files: HashMap<FileId, Rc<Text>>,
    masked: HashMap<FileId, Option<Masked>>,
    /// Most findings in a file share a few messages.
    words: HashMap<(String, Vec<FileId>), String>,
    /// A gap for each file that could not be masked.
    pub withheld: Vec<Problem>,
}

/// A file, unmasked.
pub struct Text {
    pub text: String,
    pub lines: Lines,
    /// Set if the file's own line ends are not those of `text`.
    stored: Option<String>,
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

impl<'a> Quoter<'a> {
    pub fn new(worker: &'a mut Worker) -> Self {
        Self { worker, files: HashMap::new(), masked: HashMap::new(), words: HashMap::new(), withheld: Vec::new() }
    }

    pub fn text(&mut self, file: FileId) -> Result<Rc<Text>> {
        if !self.files.contains_key(&file) {
            let text = self.worker.shared.source.read_stored_text(file)?;
            self.files.insert(file, Rc::new(Text::new(text)));
        }
        Ok(self.files[&file].clone())
    }

    pub fn commit(&self, file: FileId) -> Option<String> {
        self.worker.shared.source.introduced_by(file)
    }

    pub fn may_be_older(&self, file: FileId) -> bool {
        self.worker.shared.source.version(file).is_some_and(|version| version.appearance.may_be_older)
    }

    pub fn severity(&self, file: FileId, rule: &Rule) -> Severity {
        self.worker.shared.severity(file, rule)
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

    /// Masks text that may repeat a secret of any of these files.
    pub fn mask(&mut self, text: &str, about: &[FileId]) -> Result<String> {
        about.iter().for_each(|&file| self.mask_file(file));
        let masked: Vec<_> = about.iter().filter_map(|file| self.masked[file].as_ref()).collect();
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
        let masked = self.text(file).and_then(|text| self.worker.masker.mask_file(Some(file), path, &text.text));
        let gap = |error: &anyhow::Error| Problem::new(format!("its text is withheld: {error:#}")).path(path);
        self.withheld.extend(masked.as_ref().err().map(gap));
        self.masked.insert(file, masked.ok());
    }
}
