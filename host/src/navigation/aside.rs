//! Tells a project's own live code from its tests, its examples, and what others or a program wrote.

use super::Code;

/// Folders whose code is not what the project runs.
const ASIDE: &str = "test tests __tests__ spec testdata fixtures example examples samples docs benchmarks vendor third_party \
                     node_modules dist migrations";
const ASIDE_MARKS: [&str; 5] = [".min.", ".test.", ".spec.", "_test.", ".d.ts"];
/// Code whose lines are longer than this on average was made by a program.
const WRITTEN_LINE_BYTES: usize = 500;
const LEAST_MINIFIED_BYTES: usize = 10_000;

impl Code {
    pub fn is_aside(&self, path: &str) -> bool {
        self.map.tests.contains(path)
            || path.split('/').rev().skip(1).any(|name| ASIDE.split(' ').any(|aside| aside == name))
            || ASIDE_MARKS.iter().any(|mark| path.contains(mark))
    }
}

pub fn is_minified(text: &str) -> bool {
    text.len() > LEAST_MINIFIED_BYTES && text.len() / text.lines().count() > WRITTEN_LINE_BYTES
}
