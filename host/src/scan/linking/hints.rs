//! The hints that `link` has asked one file to be indexed with.

use std::collections::BTreeSet;

use anyhow::{Error, Result, anyhow, ensure};

const MAX_HINTS: usize = 256;
const MAX_HINT_BYTES: usize = 256;

#[derive(Default)]
pub struct Hints(BTreeSet<String>);

impl Hints {
    /// Whether any of them is new.
    pub fn add(&mut self, hints: Vec<String>) -> Result<bool> {
        let before = self.0.len();
        for hint in hints {
            ensure!(hint.len() <= MAX_HINT_BYTES, "it gave a hint of over {MAX_HINT_BYTES} bytes");
            ensure!(self.0.len() < MAX_HINTS || self.0.contains(&hint), "it gave a file over {MAX_HINTS} hints");
            self.0.insert(hint);
        }
        Ok(self.0.len() > before)
    }

    pub fn sorted(&self) -> Vec<String> {
        self.0.iter().cloned().collect()
    }
}

pub fn not_given(path: &str) -> Error {
    anyhow!("it asked for `{path}` to be indexed again, which it was never given")
}
