//! What a scan looked at, and what of that no plugin understood.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Coverage {
    /// These two are of the text that at least one plugin scanned.
    pub files: u64,
    pub bytes: u64,
    /// The project's own code, by language.
    pub code: Tally,
    /// By name.
    pub lock_files: Tally,
    /// How many files of code are vendored or minified. They are scanned, but no limit in them fails the scan.
    pub vendored: u64,
}

/// Numbers of files. One that was only searched for secrets is not analysed.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub analysed: BTreeMap<String, u64>,
    pub not_analysed: BTreeMap<String, u64>,
}

impl Coverage {
    pub fn add(&mut self, other: &Self) {
        self.files += other.files;
        self.bytes += other.bytes;
        self.vendored += other.vendored;
        self.code.add(&other.code);
        self.lock_files.add(&other.lock_files);
    }
}

impl Tally {
    pub fn count(&mut self, name: &str, is_analysed: bool, files: u64) {
        let numbers = if is_analysed { &mut self.analysed } else { &mut self.not_analysed };
        *numbers.entry(name.to_owned()).or_default() += files;
    }

    fn add(&mut self, other: &Self) {
        other.analysed.iter().for_each(|(name, files)| self.count(name, true, *files));
        other.not_analysed.iter().for_each(|(name, files)| self.count(name, false, *files));
    }
}
