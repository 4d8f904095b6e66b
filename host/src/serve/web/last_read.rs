//! Remembers the file that was parsed last, since triage asks for one report many times.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use anyhow::Result;

/// A file's path, and its size and time of change if it has any.
type Version = (PathBuf, Option<(u64, SystemTime)>);

#[derive(Default)]
pub struct LastRead<T>(Mutex<Option<(Version, Arc<T>)>>);

impl<T> LastRead<T> {
    /// Calls `read` unless the file is the one that was read last, unchanged. Only one file is read at a time.
    pub fn get(&self, file: &Path, read: impl FnOnce() -> Result<T>) -> Result<Arc<T>> {
        let mut last = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let version = (file.to_owned(), file.metadata().and_then(|it| Ok((it.len(), it.modified()?))).ok());
        let value = match last.take().filter(|(known, _)| *known == version) {
            Some((_, value)) => value,
            None => Arc::new(read()?),
        };
        *last = Some((version, Arc::clone(&value)));
        Ok(value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_read_again_only_after_a_change_or_another_file() {
        let (folder, last) = (tempfile::tempdir().unwrap(), LastRead::default());
        let get = |name, value: u8| *last.get(&folder.path().join(name), || Ok(value)).unwrap();
        std::fs::write(folder.path().join("a"), "1").unwrap();
        assert_eq!([get("a", 1), get("a", 2), get("b", 3), get("a", 4)], [1, 1, 3, 4]);
        std::fs::write(folder.path().join("a"), "22").unwrap();
        assert_eq!(get("a", 5), 5);
    }
}
