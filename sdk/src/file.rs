//! One file of the target, as a plugin sees it.

use std::ops::Range;

use crate::{Span, layout};

/// A file's path and decoded text.
#[derive(Debug, Clone, Copy)]
pub struct File<'a> {
    /// Relative to the target's root, with `/` between folders.
    pub path: &'a str,
    /// UTF-8 with no byte-order mark, whatever the file's own encoding.
    pub text: &'a str,
    is_live: bool,
}

impl<'a> File<'a> {
    /// A file held in memory.
    pub fn new(path: &'a str, text: &'a str) -> Self {
        Self { path, text, is_live: false }
    }

    /// The last part of the path.
    pub fn name(&self) -> &'a str {
        self.path.rsplit('/').next().unwrap_or(self.path)
    }

    /// A range of bytes of [`text`](Self::text).
    pub fn span(&self, bytes: Range<usize>) -> Span {
        Span { path: self.path.to_owned(), start: bytes.start as u32, end: bytes.end as u32 }
    }

    /// Whether the path is one that its ecosystem keeps for tests or examples. `src/test/java` is, and the package
    /// `com/example` is not.
    pub fn is_test_or_example(&self) -> bool {
        !self.is_live && layout::is_test_or_example(self.path)
    }

    /// The same file, known to be loaded, so that it is no test whatever its path.
    pub fn live(self) -> Self {
        Self { is_live: true, ..self }
    }
}
