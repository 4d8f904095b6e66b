//! Collects the extracted files, and records where each came from and which of its lines are new.

use std::collections::{BTreeMap, HashMap};
use std::ops::RangeInclusive;
use std::path::Path;

use gix::bstr::ByteSlice;

use super::{Budget, binary};
use crate::findings::{Problem, SkipReason};
use crate::source::archive::name;
use crate::source::{Entry, Excludes, Listing, ReadError, content};

/// Plugins scan a file with this suffix as a prompt.
pub const PROSE: &str = ".prompt.md";
/// Plugins treat a folder with this file as a skill, and run more rules on everything under it.
pub const SKILL: &str = "SKILL.md";

/// Metadata on the files that were extracted from the artifacts.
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
    /// It was renamed or copied. The new path can make old lines dangerous, as `AGENTS.md` does.
    pub is_moved: bool,
    /// The paths of its versions before the change: one for each parent commit that is available.
    pub earlier: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Prompt,
    /// The agent's output, or a record of its run.
    Output,
    /// A commit's message and headers, or a tag's or a ref's text.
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
    /// One of several attempts to scan text whose file name or context is unknown.
    Guess,
}

pub struct Pieces<'a> {
    pub(super) budget: &'a Budget,
    listing: Listing,
    extraction: Extraction,
    max_file_size: u64,
    excludes: &'a Excludes,
    /// How often each path has been repeated.
    repeats: HashMap<String, u64>,
}

impl Piece {
    pub fn change(extent: Extent, added: Option<Vec<u32>>) -> Self {
        Self { role: Role::Change, extent, added, is_moved: false, earlier: Vec::new() }
    }

    /// A renamed file with no new lines.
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
    pub(super) fn new(max_file_size: u64, excludes: &'a Excludes, budget: &'a Budget) -> Self {
        let (listing, extraction) = (Listing::default(), Extraction::default());
        Self { budget, listing, extraction, max_file_size, excludes, repeats: HashMap::new() }
    }

    /// The numbers of the lines that `new` adds to `old`. `None`, which means all, if either is too large to scan.
    pub fn added_lines(&self, old: &[u8], new: &[u8]) -> Option<Vec<u32>> {
        if old.len().max(new.len()) as u64 > self.max_file_size || self.budget.is_exhausted() {
            return None;
        }
        let (old_lines, new_lines): (Vec<_>, Vec<_>) = (old.lines().collect(), new.lines().collect());
        self.budget.count_work(old.len() + new.len() + size_of_val(&*old_lines) + size_of_val(&*new_lines));
        Some(added_lines(&old_lines, &new_lines))
    }

    pub fn add_prose(&mut self, name: &str, role: Role, text: &str) {
        if !text.trim().is_empty() && !self.budget.is_exhausted() {
            // With NULs, text would pass for a binary file, which no plugin reads.
            let text = text.replace('\0', " ");
            let piece = Piece { role, ..Piece::change(Extent::Whole, None) };
            self.add(format!("{name}{PROSE}"), text.into_bytes(), piece);
        }
    }

    /// `place` is the commit's folder in the report, and `olds` are the file's versions in the parent commits.
    pub fn add_file(&mut self, place: &str, name: &[u8], bytes: Vec<u8>, mut piece: Piece, olds: &[&[u8]]) {
        let Some(path) = self.unique_path(place, name) else { return };
        let head = &bytes[..bytes.len().min(content::HEAD as usize)];
        if content::why_not_text(Path::new(&path), head) == Some(SkipReason::Media) {
            // No plugin reads a picture, but it can carry a secret or a script as plain text.
            let text = binary::printable(&bytes);
            let added = match olds.first() {
                Some(old) => self.added_lines(&binary::printable(old), &text),
                None => piece.added.clone().filter(|_| piece.is_moved),
            };
            self.add(format!("{path}{PROSE}"), text, Piece { added, ..piece.clone() });
        } else if piece.added.is_some() && !piece.is_moved {
            let before = format!("{}/{}", before(place), name::to_path(name).0);
            let olds = olds.iter().filter(|old| !old.is_empty());
            piece.earlier = olds.filter_map(|old| self.add(before.clone(), old.to_vec(), Piece::context())).collect();
        }
        self.add(path, bytes, piece);
    }

    /// Adds an unchanged file beside the commit's changed files, and beside their earlier versions.
    pub fn add_context(&mut self, place: &str, name: &[u8], bytes: &[u8]) {
        let in_commit = name::to_path(name).0;
        for path in [place, &before(place)].map(|place| format!("{place}/{in_commit}")) {
            if !self.extraction.pieces.contains_key(&path) && !self.is_excluded(&in_commit, &path) {
                self.add(path, bytes.to_vec(), Piece::context());
            }
        }
    }

    /// `contents` are the versions of the symlink's target. `None` if that is missing, or is not a regular file.
    pub fn add_link(&mut self, place: &str, name: &[u8], target: &[u8], contents: Option<Vec<Vec<u8>>>) {
        let Some(path) = self.unique_path(place, name) else { return };
        self.add_prose(&path, Role::Message, &String::from_utf8_lossy(target));
        match contents {
            Some(contents) => contents.into_iter().for_each(|bytes| _ = self.add(path.clone(), bytes, Piece::moved())),
            None => {
                self.gap(&path, "not scanned: it is a link, and its target is not a regular file in the repository")
            }
        }
    }

    pub fn add_submodule(&mut self, place: &str, name: &[u8]) {
        if let Some(path) = self.unique_path(place, name) {
            self.leave_out(path, SkipReason::Submodule.into());
        }
    }

    /// Reports a changed file whose content is not available.
    pub fn add_unknown(&mut self, place: &str, name: &[u8], reason: &str) {
        let in_commit = name::to_path(name).0;
        let path = format!("{place}/{in_commit}");
        if !self.is_excluded(&in_commit, &path) {
            self.gap(&path, reason);
        }
    }

    pub fn gap(&mut self, path: &str, reason: impl Into<String>) {
        self.budget.count_file(path.len());
        self.listing.missed.gaps.push(Problem::new(reason).path(path));
    }

    pub fn leave_out(&mut self, path: String, why: ReadError) {
        self.budget.count_file(path.len());
        self.listing.missed.left_out.push((path, why));
    }

    pub(super) fn finish(mut self) -> (Listing, Extraction) {
        if let Some(limit) = self.budget.exceeded_limit() {
            let reason = format!("the artifacts {limit}, and the rest was not read; split the change");
            self.listing.missed.gaps.push(Problem::new(reason));
        }
        (self.listing, self.extraction)
    }

    /// Gives the file a unique path. `None` if the user excluded it.
    fn unique_path(&mut self, place: &str, name: &[u8]) -> Option<String> {
        let (in_commit, problems) = name::to_path(name);
        let mut path = format!("{place}/{in_commit}");
        if self.is_excluded(&in_commit, &path) {
            self.leave_out(path, SkipReason::Excluded.into());
            return None;
        }
        let repeats = *self.repeats.entry(path.clone()).and_modify(|count| *count += 1).or_default();
        if repeats > 0 {
            path = format!("{place}.{repeats}/{in_commit}");
        }
        problems.into_iter().for_each(|problem| self.gap(&path, problem));
        Some(path)
    }

    fn is_excluded(&self, in_commit: &str, path: &str) -> bool {
        [in_commit, path].iter().any(|path| self.excludes.cover(Path::new(path)))
    }

    /// Returns the path under which it was added.
    fn add(&mut self, mut path: String, mut bytes: Vec<u8>, piece: Piece) -> Option<String> {
        if self.budget.is_exhausted() || bytes.is_empty() {
            return None;
        }
        // A commit may change a file twice, or name a file like the text that was extracted from another.
        while self.extraction.pieces.contains_key(&path) {
            path.insert_str(0, &format!("(copy {})/", self.listing.files.len()));
        }
        let size = bytes.len() as u64;
        if size > self.max_file_size {
            bytes.truncate(content::HEAD as usize);
        }
        self.budget.count_file(bytes.len() + path.len());
        self.extraction.pieces.insert(path.clone(), piece);
        self.listing.files.push(Entry::in_memory(path.clone(), bytes.into(), size));
        Some(path)
    }
}

/// The folder for the versions of a commit's files before that commit.
fn before(place: &str) -> String {
    format!("{place}.before")
}

/// The numbers of the lines of `new` that `old` lacks, or has less often.
fn added_lines(old: &[&[u8]], new: &[&[u8]]) -> Vec<u32> {
    let head = old.iter().zip(new).take_while(|(old, new)| old == new).count();
    let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(|(old, new)| old == new).count();
    let mut unmatched = HashMap::<_, usize>::new();
    old[head..old.len() - tail].iter().for_each(|line| *unmatched.entry(line).or_default() += 1);
    let mut is_old = |line| unmatched.get_mut(&line).filter(|left| **left > 0).map(|left| *left -= 1).is_some();
    (head..new.len() - tail).filter(|&index| !is_old(&new[index])).map(|index| index as u32 + 1).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_repeated_line_is_new_once() {
        let [old, new] = [b"a\nb\nc\nd\n".as_slice(), b"a\r\nx\nc\nc\nd"].map(|text| Vec::from_iter(text.lines()));
        assert_eq!(added_lines(&old, &new), [2, 3]);
    }
}
