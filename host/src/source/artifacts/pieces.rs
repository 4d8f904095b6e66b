//! Gathers what was extracted, and remembers of each file where it came from and which of its lines are new.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::RangeInclusive;
use std::path::Path;

use super::MAX_BYTES;
use crate::findings::{Problem, SkipReason};
use crate::source::archive::name;
use crate::source::{Entry, Excludes, Listing, ReadError, content};

/// Plugins read a file with this ending as text that a model is given to obey.
pub const PROSE: &str = ".prompt.md";
const MAX_FILES: usize = 50_000;

/// What is known of the files that artifacts became.
#[derive(Debug, Default)]
pub struct Extraction {
    /// By path.
    pub pieces: BTreeMap<String, Piece>,
    /// They quote names from the artifacts.
    pub notes: BTreeSet<String>,
}

#[derive(Debug, Clone)]
pub struct Piece {
    pub role: Role,
    pub extent: Extent,
    /// The numbers of the lines that are new, in order. `None` if all are.
    pub added: Option<Vec<u32>>,
    /// It had another path, where its old lines may have meant something else.
    pub is_moved: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Prompt,
    /// What the agent wrote, or its run kept.
    Output,
    /// What a patch or a bundle says besides its files.
    Message,
    /// A file that a patch or a bundle adds or changes.
    Change,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    Whole,
    /// Only the changed parts of a file.
    Fragment,
    /// One of several readings of text whose name or surroundings are not known.
    Guess,
}

pub struct Pieces<'a> {
    listing: Listing,
    extraction: Extraction,
    max_file_size: u64,
    excludes: &'a Excludes,
    /// How many more versions of a path there were.
    repeats: HashMap<String, u64>,
    held: usize,
}

impl Piece {
    pub fn change(extent: Extent, added: Option<Vec<u32>>) -> Self {
        Self { role: Role::Change, extent, added, is_moved: false }
    }

    pub fn adds_any(&self, lines: RangeInclusive<u32>) -> bool {
        self.added.as_ref().is_none_or(|added| {
            added.get(added.partition_point(|line| line < lines.start())).is_some_and(|line| lines.contains(line))
        })
    }
}

impl<'a> Pieces<'a> {
    pub(super) fn new(max_file_size: u64, excludes: &'a Excludes) -> Self {
        let (listing, extraction, repeats, held) = Default::default();
        Self { listing, extraction, max_file_size, excludes, repeats, held }
    }

    pub fn add_prose(&mut self, name: &str, role: Role, text: &str) {
        if !text.trim().is_empty() {
            // With NULs, text would pass for a binary file, which no plugin reads.
            let text = text.replace('\0', " ");
            let piece = Piece { role, extent: Extent::Whole, added: None, is_moved: false };
            self.add(format!("{name}{PROSE}"), text.into_bytes(), piece);
        }
    }

    /// `place` is the folder that stands for the commit.
    pub fn add_file(&mut self, place: &str, name: &[u8], bytes: Vec<u8>, piece: Piece) {
        if let Some(path) = self.enter(place, name)
            && (piece.is_moved || piece.added.as_ref().is_none_or(|added| !added.is_empty()))
        {
            self.add(path, bytes, piece);
        }
    }

    /// As in any untrusted scan, a link that leads out of the project, or to another kind of file, is a gap.
    pub fn add_link(&mut self, place: &str, name: &[u8], target: &[u8]) {
        let Some(path) = self.enter(place, name) else { return };
        let folders = name.iter().filter(|&&byte| byte == b'/').count();
        let step = |depth: usize, part: &[u8]| match part {
            b".." => depth.checked_sub(1),
            b"" | b"." => Some(depth),
            _ => (!part.eq_ignore_ascii_case(b".git")).then_some(depth + 1),
        };
        let leads_out =
            target.starts_with(b"/") || target.split(|&byte| byte == b'/').try_fold(folders, step).is_none();
        let target = String::from_utf8_lossy(target);
        if leads_out || Path::new(&path).extension().is_some_and(|own| Path::new(&*target).extension() != Some(own)) {
            self.leave_out(path.clone(), SkipReason::Symlink.into());
        } else {
            self.note(format!("{path} is a link, which was not followed"));
        }
        self.add_prose(&path, Role::Message, &target);
    }

    pub fn add_submodule(&mut self, place: &str, name: &[u8]) {
        if let Some(path) = self.enter(place, name) {
            self.leave_out(path, SkipReason::Submodule.into());
        }
    }

    /// A binary file whose content cannot be had. That matters unless it is media.
    pub fn add_unknown_binary(&mut self, place: &str, name: &[u8], reason: &str) {
        match self.enter(place, name) {
            Some(path) if content::is_media(Path::new(&path), &[]) => self.leave_out(path, SkipReason::Media.into()),
            Some(path) => self.gap(&path, reason),
            None => {}
        }
    }

    pub fn gap(&mut self, path: &str, reason: impl Into<String>) {
        self.listing.missed.gaps.push(Problem::new(reason).path(path));
    }

    pub fn leave_out(&mut self, path: String, why: ReadError) {
        self.listing.missed.left_out.push((path, why));
    }

    pub fn note(&mut self, note: String) {
        self.extraction.notes.insert(note);
    }

    /// Once it is, nothing more need be extracted, and the listing has a gap.
    pub fn is_full(&self) -> bool {
        self.held > MAX_BYTES || self.listing.files.len() + self.listing.missed.left_out.len() > MAX_FILES
    }

    pub(super) fn finish(mut self) -> (Listing, Extraction) {
        if self.is_full() {
            let limits = format!("{MAX_FILES} files or {} MiB", MAX_BYTES >> 20);
            let reason = format!("the artifacts hold over {limits}, and the rest was not read; split the change");
            self.listing.missed.gaps.push(Problem::new(reason));
        }
        (self.listing, self.extraction)
    }

    /// A path that no other file has, or `None` if the user excluded it.
    fn enter(&mut self, place: &str, name: &[u8]) -> Option<String> {
        let (within, faults) = name::to_path(name);
        let mut path = format!("{place}/{within}");
        if [&within, &path].iter().any(|path| self.excludes.cover(Path::new(path))) {
            self.leave_out(path, SkipReason::Excluded.into());
            return None;
        }
        let repeats = *self.repeats.entry(path.clone()).and_modify(|count| *count += 1).or_default();
        if repeats > 0 {
            path = format!("{place}.{repeats}/{within}");
        }
        faults.into_iter().for_each(|fault| self.gap(&path, fault));
        Some(path)
    }

    fn add(&mut self, mut path: String, mut bytes: Vec<u8>, piece: Piece) {
        if self.is_full() {
            return;
        }
        // A file may be named like the text that was extracted from another.
        while self.extraction.pieces.contains_key(&path) {
            path.insert_str(0, "(copy)/");
        }
        let size = bytes.len() as u64;
        if size > self.max_file_size {
            bytes.truncate(content::HEAD as usize);
        }
        self.held += bytes.len() + path.len();
        self.extraction.pieces.insert(path.clone(), piece);
        self.listing.files.push(Entry::in_memory(path, bytes.into(), size));
    }
}
