//! Collects the files and the problems of one archive, in any format.

use std::collections::{HashMap, HashSet};
use std::io::Read;
use std::path::Path;

use super::{Budget, Stop, name};
use crate::findings::{Problem, SkipReason};
use crate::source::{Entry, Excludes, Listing, Missed, content};

pub const LINK: &str = "it is a link, which is not followed";
pub const SPECIAL: &str = "it is a FIFO, a socket or a device";
pub const FOLDER_WITH_CONTENT: &str = "it is a folder that has content of its own";
pub const CONFLICTING_HEADERS: &str = "its headers disagree, so another program may unpack it differently";

/// Its methods take a member's own path, without the archive's.
pub struct Members<'a> {
    pub budget: &'a Budget,
    archive: &'a str,
    /// Put before each member's path in the report.
    prefix: String,
    max_file_size: u64,
    excludes: &'a Excludes,
    files: Vec<Entry>,
    missed: Missed,
}

impl<'a> Members<'a> {
    /// An archive that is scanned beside other paths is reported as a folder of that name.
    pub fn new(archive: &'a str, alone: bool, max_file_size: u64, excludes: &'a Excludes, budget: &'a Budget) -> Self {
        let prefix = if alone { String::new() } else { format!("{archive}/") };
        Self { budget, archive, prefix, max_file_size, excludes, files: Vec::new(), missed: Missed::default() }
    }

    /// Counts an entry of any kind, and gives its path.
    pub fn enter(&mut self, name: &[u8]) -> Result<String, Stop> {
        self.budget.count_entry()?;
        let (path, faults) = name::to_path(name);
        self.budget.hold(path.len() * (1 + faults.len()))?;
        faults.into_iter().for_each(|fault| self.gap(&path, fault));
        Ok(path)
    }

    /// Whether the user excluded this file, which then counts as a skip.
    pub fn skips(&mut self, path: &str) -> bool {
        let reported = self.reported(path);
        let excluded = [path, &reported].iter().any(|path| self.excludes.cover(Path::new(path)));
        self.missed.left_out.extend(excluded.then(|| (reported, SkipReason::Excluded.into())));
        excluded
    }

    /// Keeps a file, or as much as came before an error. Returns whether it was small enough to be read to its end.
    pub fn read(&mut self, path: &str, content: impl Read) -> Result<bool, Stop> {
        let mut bytes = Vec::new();
        let result = content.take(self.max_file_size.min(self.budget.memory_left()) + 1).read_to_end(&mut bytes);
        let size = bytes.len() as u64;
        let is_whole = size <= self.max_file_size;
        if !is_whole {
            bytes = bytes[..bytes.len().min(content::HEAD as usize)].to_vec();
        }
        self.budget.hold(bytes.len())?;
        if result.is_ok() || size > 0 {
            self.files.push(Entry::in_memory(path.to_owned(), bytes.into(), size));
        }
        result?;
        Ok(is_whole)
    }

    pub fn submodule(&mut self, path: &str) {
        self.missed.left_out.push((self.reported(path), SkipReason::Submodule.into()));
    }

    pub fn gap(&mut self, path: &str, reason: impl Into<String>) {
        self.missed.gaps.push(Problem::new(reason).path(self.reported(path)));
    }

    pub fn failure(&mut self, path: &str, reason: impl Into<String>) {
        self.missed.failures.push(Problem::new(reason).path(self.reported(path)));
    }

    pub fn archive_gap(&mut self, reason: impl Into<String>) {
        self.missed.gaps.push(Problem::new(reason).path(self.archive));
    }

    /// Adds it all to the listing. If there was nothing to scan, says why.
    pub fn finish(mut self, result: Result<(), Stop>, listing: &mut Listing) -> Option<String> {
        let is_empty = self.files.is_empty() && self.missed.left_out.is_empty();
        let reason = match &result {
            Err(stop) => Some(stop.to_string()),
            Ok(()) => is_empty.then(|| match self.missed.failures.iter().chain(&self.missed.gaps).next() {
                Some(first) => format!("it holds no file that can be read ({first})"),
                None => "it holds no file".to_owned(),
            }),
        };
        let problem = reason.map(|reason| Problem::new(reason).path(self.archive));
        match result {
            Err(Stop::Damaged | Stop::Io(_)) => self.missed.failures.extend(problem.clone()),
            _ => self.missed.gaps.extend(problem.clone()),
        }

        self.rename_duplicates();
        for mut file in self.files {
            file.path.insert_str(0, &self.prefix);
            listing.files.push(file);
        }
        listing.missed.left_out.append(&mut self.missed.left_out);
        listing.missed.gaps.append(&mut self.missed.gaps);
        listing.missed.failures.append(&mut self.missed.failures);
        problem.filter(|_| is_empty).map(|problem| problem.to_string())
    }

    /// The last of several files with one name keeps it, as it would on disk. Each of the others moves to a folder
    /// `(copy N)`, which keeps the name that plugins choose their rules by.
    fn rename_duplicates(&mut self) {
        let mut files = std::mem::take(&mut self.files);
        files.sort_by(|a, b| a.path.cmp(&b.path));
        files.dedup_by(|later, earlier| later.repeats(earlier));
        let taken: HashSet<_> = files.iter().map(|file| file.path.clone()).collect();
        let mut numbers = HashMap::new();
        for index in 1..files.len() {
            if files[index - 1].path == files[index].path {
                let path = &files[index].path;
                let unused = numbers.entry(path.clone()).or_insert(1_u64..);
                let mut candidates = unused.map(|number| format!("(copy {number})/{path}"));
                let copy = candidates.find(|copy| !taken.contains(copy)).expect("the numbers outlast the files");
                self.gap(path, format!("another entry has the same name, and is scanned as {}", self.reported(&copy)));
                files[index - 1].path = copy;
            }
        }
        self.files = files;
    }

    fn reported(&self, path: &str) -> String {
        format!("{}{path}", self.prefix)
    }
}
