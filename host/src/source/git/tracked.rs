//! Asks a git repository what it tracks.

use std::io;
use std::path::Path;

use super::open;

/// The files in a repository's index, sorted, and spelt with `/`.
#[derive(Debug, Default)]
pub struct Tracked(Vec<Vec<u8>>);

impl Tracked {
    /// Empty if `root` is no repository.
    pub fn read(root: &Path) -> io::Result<Self> {
        let Some(repository) = open(root) else {
            if root.join(".git/HEAD").exists() {
                let root = root.display();
                tracing::warn!("cannot open the repository in {root}, so tracked files that are ignored go unscanned");
            }
            return Ok(Self::default());
        };
        let index = repository.index_or_empty().map_err(|error| io::Error::other(error.to_string()))?;
        Ok(Self(index.entries().iter().map(|entry| entry.path(&index).to_vec()).collect()))
    }

    /// Whether `path` is a tracked file, or a folder that holds one.
    pub fn holds(&self, path: &Path) -> bool {
        let names = path.iter().map(|name| name.as_encoded_bytes());
        let file = names.collect::<Vec<_>>().join(&b'/');
        let folder = [&file, b"/".as_slice()].concat();
        self.0.binary_search(&file).is_ok()
            || self.0.get(self.0.partition_point(|path| *path < folder)).is_some_and(|path| path.starts_with(&folder))
    }
}
