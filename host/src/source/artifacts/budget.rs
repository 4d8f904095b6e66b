//! The limits on what one run's artifacts may cost. A few kilobytes can use one large object at millions of paths.

use std::cell::Cell;

/// The most that is held in memory: of one patch or bundle, of one pack's objects, and of all extracted files.
pub const MAX_BYTES: usize = 512 << 20;
/// Bounds the report. Skips and gaps count as files.
const MAX_FILES: usize = 50_000;
/// Bounds the time spent on copying, parsing and comparing content that is then not kept.
const MAX_WORK_BYTES: usize = 2 << 30;
/// Bounds the memory for the paths that a bundle lists, whether or not they lead to content.
const MAX_PATH_BYTES: usize = 64 << 20;
/// What it takes to keep a path, besides its own bytes.
const PATH_OVERHEAD: usize = 64;

/// What has been spent.
#[derive(Default)]
pub struct Budget {
    files: Cell<usize>,
    memory: Cell<usize>,
    work: Cell<usize>,
    paths: Cell<usize>,
}

impl Budget {
    /// Counts a file, a skip or a gap, which keeps this many bytes in memory.
    pub fn count_file(&self, bytes: usize) {
        add(&self.files, 1);
        add(&self.memory, bytes);
    }

    pub fn count_work(&self, bytes: usize) {
        add(&self.work, bytes);
    }

    pub fn count_path(&self, path: &[u8]) {
        add(&self.paths, path.len() + PATH_OVERHEAD);
    }

    pub fn is_exhausted(&self) -> bool {
        self.exceeded_limit().is_some()
    }

    /// In words that follow "the artifacts".
    pub fn exceeded_limit(&self) -> Option<String> {
        if self.files.get() > MAX_FILES || self.memory.get() > MAX_BYTES {
            Some(format!("hold over {MAX_FILES} files or {} MiB", MAX_BYTES >> 20))
        } else if self.work.get() > MAX_WORK_BYTES {
            Some(format!("take over {} GiB of unpacking and comparing", MAX_WORK_BYTES >> 30))
        } else {
            (self.paths.get() > MAX_PATH_BYTES).then(|| format!("list over {} MiB of paths", MAX_PATH_BYTES >> 20))
        }
    }
}

fn add(total: &Cell<usize>, amount: usize) {
    total.set(total.get().saturating_add(amount));
}
