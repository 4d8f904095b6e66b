//! Gathers what was extracted, and remembers of each file where it came from and which of its lines are new.

use std::collections::{BTreeMap, HashMap};
use std::ops::RangeInclusive;
use std::path::Path;

use super::delta::added_lines;
use super::{MAX_BYTES, binary};
use crate::findings::{Problem, SkipReason};
use crate::source::archive::name;
use crate::source::{Entry, Excludes, Listing, ReadError, content};

/// Plugins read a file with this ending as text that a model is given to obey.
pub const PROSE: &str = ".prompt.md";
/// Plugins take the files in and under the folder of this one for a skill's, and have more rules for them.
pub const SKILL: &str = "SKILL.md";
const MAX_FILES: usize = 50_000;

/// What is known of the files that artifacts became.
#[derive(Debug, Default)]
pub struct Extraction {
    /// By path.
    pub pieces: BTreeMap<String, Piece>,
}

#[derive(Debug, Clone)]
pub struct Piece {
    pub role: Role,
    pub extent: Extent,
    /// The numbers of the lines that are new, in order. `None` if all are.
    pub added: Option<Vec<u32>>,
    /// It had another path, where its old lines may have meant something else.
    pub is_moved: bool,
    /// The paths of its versions before the change: one for each parent that is at hand.
    pub earlier: Vec<String>,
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
    /// A file that was there before, and is scanned only so that a change can be judged.
    Context,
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
        Self { role: Role::Change, extent, added, is_moved: false, earlier: Vec::new() }
    }

    /// A file that is new only in its name.
    pub fn moved() -> Self {
        Self { is_moved: true, ..Self::change(Extent::Whole, Some(Vec::new())) }
    }

    fn context() -> Self {
        Self { role: Role::Context, ..Self::change(Extent::Whole, Some(Vec::new())) }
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
            let piece = Piece { role, ..Piece::change(Extent::Whole, None) };
            self.add(format!("{name}{PROSE}"), text.into_bytes(), piece);
        }
    }

    /// `place` is the folder that stands for the commit, and `olds` are what the file was in its parents.
    pub fn add_file(&mut self, place: &str, name: &[u8], bytes: Vec<u8>, mut piece: Piece, olds: &[&[u8]]) {
        let Some(path) = self.enter(place, name) else { return };
        let head = &bytes[..bytes.len().min(content::HEAD as usize)];
        if content::why_not_text(Path::new(&path), head) == Some(SkipReason::Media) {
            // No plugin reads a picture, but it can carry a secret or a script as plain text.
            let text = binary::printable(&bytes);
            let added = olds.first().map(|old| added_lines(&binary::printable(old), &text));
            let added = added.or_else(|| piece.added.clone().filter(|_| piece.is_moved));
            self.add(format!("{path}{PROSE}"), text, Piece { added, ..piece.clone() });
        } else if piece.added.is_some() && !piece.is_moved {
            let before = format!("{}/{}", before(place), name::to_path(name).0);
            let olds = olds.iter().filter(|old| !old.is_empty());
            piece.earlier = olds.filter_map(|old| self.add(before.clone(), old.to_vec(), Piece::context())).collect();
        }
        self.add(path, bytes, piece);
    }

    /// Puts a file that the commit left alone beside those that it changed, and beside their earlier versions.
    pub fn add_context(&mut self, place: &str, name: &[u8], bytes: &[u8]) {
        let within = name::to_path(name).0;
        for path in [place, &before(place)].map(|place| format!("{place}/{within}")) {
            if !self.extraction.pieces.contains_key(&path) && !self.is_excluded(&within, &path) {
                self.add(path, bytes.to_vec(), Piece::context());
            }
        }
    }

    /// `contents` are the versions of the file that it leads to. `None` if that is no plain file, or is not at hand.
    pub fn add_link(&mut self, place: &str, name: &[u8], target: &[u8], contents: Option<Vec<Vec<u8>>>) {
        let Some(path) = self.enter(place, name) else { return };
        self.add_prose(&path, Role::Message, &String::from_utf8_lossy(target));
        match contents {
            Some(contents) => contents.into_iter().for_each(|bytes| _ = self.add(path.clone(), bytes, Piece::moved())),
            None => self.gap(&path, "not scanned: it is a link, and leads to no plain file in the repository at hand"),
        }
    }

    pub fn add_submodule(&mut self, place: &str, name: &[u8]) {
        if let Some(path) = self.enter(place, name) {
            self.leave_out(path, SkipReason::Submodule.into());
        }
    }

    /// A changed file whose content cannot be had.
    pub fn add_unknown(&mut self, place: &str, name: &[u8], reason: &str) {
        let within = name::to_path(name).0;
        let path = format!("{place}/{within}");
        if !self.is_excluded(&within, &path) {
            self.gap(&path, reason);
        }
    }

    pub fn gap(&mut self, path: &str, reason: impl Into<String>) {
        self.listing.missed.gaps.push(Problem::new(reason).path(path));
    }

    pub fn leave_out(&mut self, path: String, why: ReadError) {
        self.listing.missed.left_out.push((path, why));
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
        if self.is_excluded(&within, &path) {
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

    fn is_excluded(&self, within: &str, path: &str) -> bool {
        [within, path].iter().any(|path| self.excludes.cover(Path::new(path)))
    }

    /// Gives the path that it got.
    fn add(&mut self, mut path: String, mut bytes: Vec<u8>, piece: Piece) -> Option<String> {
        if self.is_full() || bytes.is_empty() {
            return None;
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
        self.listing.files.push(Entry::in_memory(path.clone(), bytes.into(), size));
        Some(path)
    }
}

/// The folder of what a commit's files were before it.
fn before(place: &str) -> String {
    format!("{place}.before")
}
