//! Asks a git repository what it tracks.

use std::io;
use std::path::Path;

use super::open;

/// The cause is left out, since it may quote a credential in git's configuration.
const UNOPENED: &str = "the repository cannot be opened, so tracked files that a .gitignore matches were not scanned; \
                        `git status` says what is wrong with it";

/// The files in a repository's index, sorted, with `/` as the separator.
#[derive(Debug, Default)]
pub struct Tracked(Vec<Vec<u8>>);

impl Tracked {
    /// Empty if `root` is not a repository, and an error if it is one that cannot be opened.
    pub fn read(root: &Path) -> io::Result<Self> {
        let Some(repository) = open(root) else {
            return if has_repository(root) { Err(io::Error::other(UNOPENED)) } else { Ok(Self::default()) };
        };
        let index = repository.index_or_empty().map_err(|error| io::Error::other(error.to_string()))?;
        Ok(Self(index.entries().iter().map(|entry| entry.path(&index).to_vec()).collect()))
    }

    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.0.iter().filter_map(|path| str::from_utf8(path).ok()).map(Path::new)
    }

    /// Whether the index has this very path.
    pub fn has(&self, path: &Path) -> bool {
        self.0.binary_search(&index_path(path)).is_ok()
    }

    /// Whether `path` is a tracked file, or a folder that holds one.
    pub fn holds(&self, path: &Path) -> bool {
        let folder = [&index_path(path), b"/".as_slice()].concat();
        self.has(path)
            || self.0.get(self.0.partition_point(|path| *path < folder)).is_some_and(|path| path.starts_with(&folder))
    }
}

fn index_path(path: &Path) -> Vec<u8> {
    path.iter().map(|name| name.as_encoded_bytes()).collect::<Vec<_>>().join(&b'/')
}

/// True even for a damaged one. A `.git` file points to a repository, but an empty `.git` folder only marks a root.
fn has_repository(root: &Path) -> bool {
    let git = root.join(".git");
    let is_absent =
        |name| git.join(name).symlink_metadata().is_err_and(|error| error.kind() == io::ErrorKind::NotFound);
    git.symlink_metadata().is_ok() && !(git.is_dir() && ["HEAD", "index", "objects"].into_iter().all(is_absent))
}
