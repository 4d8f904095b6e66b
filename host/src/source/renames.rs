//! Finds the deleted file that an added one was made from.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use super::{FileId, Source};
use crate::findings::tally;

/// For each line, the deleted files that had it.
#[derive(Debug, Default)]
pub struct DeletedLines(HashMap<String, Vec<FileId>>);

impl Source {
    /// The path that a file had in the base: that of the deleted file which had at least half of its lines, or else
    /// its own. `text` is the file's.
    pub fn path_in_base(&self, file: FileId, text: &str) -> &str {
        let path = self.path(file);
        let Some(changes) = self.changes.as_ref().filter(|changes| changes.base.find(path).is_none()) else {
            return path;
        };
        let DeletedLines(holders) = changes.deleted_lines.get_or_init(|| DeletedLines::of(&changes.base, self));
        let own = lines(text);
        let shared = tally(own.iter().filter_map(|line| holders.get(*line)).flatten().copied());
        let name = |path: &str| path.rsplit('/').next().map(str::to_owned);
        let merit = |&(old, count): &(FileId, u64)| (count, name(changes.base.path(old)) == name(path), Reverse(old));
        let best = shared.into_iter().max_by_key(merit).filter(|(_, count)| count * 2 >= own.len() as u64);
        best.map_or(path, |(old, _)| changes.base.path(old))
    }
}

impl DeletedLines {
    fn of(base: &Source, target: &Source) -> Self {
        let mut all = Self::default();
        for old in base.files().filter(|&old| target.find(base.path(old)).is_none()) {
            for line in lines(&base.read_text(old).unwrap_or_default()) {
                all.0.entry(line.to_owned()).or_default().push(old);
            }
        }
        all
    }
}

fn lines(text: &str) -> HashSet<&str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty()).collect()
}
