//! Tells production code from tests, examples, and vendored or generated code.

use super::Code;

/// Folders whose code is not what the project runs.
const FOLDERS: &str = "test tests __tests__ spec testdata fixtures example examples samples docs benchmarks vendor third_party \
                     node_modules dist migrations";
const NAME_PARTS: [&str; 5] = [".min.", ".test.", ".spec.", "_test.", ".d.ts"];
/// Code whose lines are longer than this on average was made by a program.
const MINIFIED_LINE_BYTES: usize = 500;
const LEAST_MINIFIED_BYTES: usize = 10_000;

impl Code {
    pub fn is_non_production(&self, path: &str) -> bool {
        self.map.tests.contains(path)
            || path.split('/').rev().skip(1).any(|name| FOLDERS.split(' ').any(|aside| aside == name))
            || NAME_PARTS.iter().any(|mark| path.contains(mark))
    }
}

pub fn is_minified(text: &str) -> bool {
    text.len() > LEAST_MINIFIED_BYTES && text.len() / text.lines().count() > MINIFIED_LINE_BYTES
}
