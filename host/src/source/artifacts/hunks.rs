//! Parses the hunks of a unified diff, and applies them.

use std::iter::Peekable;
use std::sync::LazyLock;

use gix::bstr::{ByteSlice, LinesWithTerminator};
use gix::hash::Kind::{Sha1, Sha256};
use regex::bytes::Regex;

/// A fragment is padded with up to this many lines, so that its lines keep their numbers.
const MAX_PADDING: usize = 100_000;
/// The length of git's shortest default abbreviation of an id.
const SHORTEST_ID: usize = 7;

pub type Cursor<'a> = Peekable<LinesWithTerminator<'a>>;

#[derive(Default)]
pub struct Hunks<'a> {
    list: Vec<Hunk<'a>>,
    /// A hunk has an invalid header, or fewer lines than its header declares.
    pub is_damaged: bool,
}

struct Hunk<'a> {
    /// How many lines come before it, in the old file and in the new.
    old_offset: usize,
    new_offset: usize,
    lines: Lines<'a>,
}

/// A hunk's lines, each with its sign. They are parsed on each use, since a list would be many times the patch's size.
#[derive(Clone)]
struct Lines<'a> {
    cursor: Cursor<'a>,
    /// How many are still to come, of the old file and of the new.
    old: usize,
    new: usize,
}

/// A version of a file, or parts of it.
#[derive(Default)]
pub struct Patched {
    pub bytes: Vec<u8>,
    pub added: Vec<u32>,
    lines: usize,
}

impl<'a> Hunks<'a> {
    pub fn read(lines: &mut Cursor<'a>) -> Self {
        let mut hunks = Self::default();
        while let Some(header) = lines.next_if(|line| line.starts_with(b"@@")) {
            let Some([(old_offset, old), (new_offset, new)]) = ranges(header) else {
                hunks.is_damaged = true;
                break;
            };
            let mut rest = Lines { cursor: lines.clone(), old, new };
            hunks.list.push(Hunk { old_offset, new_offset, lines: rest.clone() });
            rest.by_ref().for_each(drop);
            hunks.is_damaged |= rest.old + rest.new > 0;
            *lines = rest.cursor;
        }
        hunks
    }

    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    pub fn adds_lines(&self) -> bool {
        self.list.iter().flat_map(|hunk| hunk.lines.clone()).any(|(sign, _)| sign == b'+')
    }

    /// The whole new file. `None` unless each hunk fits `base` exactly where it says.
    pub fn apply(&self, base: &[u8]) -> Option<Patched> {
        let (mut old, mut passed, mut patched) = (base.lines_with_terminator(), 0, Patched::default());
        for hunk in &self.list {
            for _ in 0..hunk.old_offset.checked_sub(passed)? {
                patched.push(b' ', old.next()?);
            }
            passed = hunk.old_offset;
            for (sign, text) in hunk.lines.clone() {
                if sign != b'+' {
                    old.next().filter(|line| trim_newline(line) == trim_newline(text))?;
                    passed += 1;
                }
                patched.push(sign, text);
            }
        }
        old.for_each(|line| patched.push(b' ', line));
        Some(patched)
    }

    /// The old file, if one hunk shows all of it. `id` is its abbreviated blob id, or empty.
    pub fn whole_base(&self, id: &[u8]) -> Option<Vec<u8>> {
        let [Hunk { old_offset: 0, lines, .. }] = self.list.as_slice() else { return None };
        let old: Vec<_> = lines.clone().filter(|(sign, _)| *sign != b'+').flat_map(|(_, text)| text).copied().collect();
        // Context follows a change unless the file ends there, or the patch was made with no context at all.
        let has_context = lines.clone().any(|(sign, _)| sign == b' ');
        let reaches_end = lines.clone().last()?.0 != b' ' && (has_context || old.is_empty() && id.is_empty());
        let has_id = |bytes: &[u8]| {
            let ids = [Sha1, Sha256].map(|hash| gix::objs::compute_hash(hash, gix::objs::Kind::Blob, bytes));
            id.len() >= SHORTEST_ID && ids.iter().flatten().any(|own| own.to_string().as_bytes().starts_with(id))
        };
        (reaches_end || has_id(&old) || old.strip_suffix(b"\n").is_some_and(has_id)).then_some(old)
    }

    /// The added lines, with or without their context. `filler` stands for each other line.
    pub fn fragment(&self, has_context: bool, filler: &[u8]) -> Patched {
        let mut patched = Patched::default();
        for hunk in &self.list {
            (patched.lines..hunk.new_offset.min(MAX_PADDING)).for_each(|_| patched.push(b' ', filler));
            for (sign, text) in hunk.lines.clone() {
                patched.push(sign, if has_context || sign == b'+' { text } else { filler });
            }
        }
        patched
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = (u8, &'a [u8]);

    fn next(&mut self) -> Option<Self::Item> {
        let (sign, text) = match self.cursor.peek().copied()? {
            // An editor may have trimmed the space that marks an empty line of context.
            text @ (b"\n" | b"\r\n") => (b' ', text),
            [sign @ (b' ' | b'-' | b'+'), text @ ..] => (*sign, text),
            _ => return None,
        };
        (self.old, self.new) =
            self.old.checked_sub(usize::from(sign != b'+')).zip(self.new.checked_sub(usize::from(sign != b'-')))?;
        self.cursor.next();
        self.cursor.next_if(|line| line.starts_with(b"\\ "));
        Some((sign, text))
    }
}

impl Patched {
    fn push(&mut self, sign: u8, line: &[u8]) {
        if sign != b'-' {
            self.bytes.extend_from_slice(line);
            self.bytes.extend((!line.ends_with(b"\n")).then_some(b'\n'));
            self.lines += 1;
            self.added.extend((sign == b'+').then_some(self.lines as u32));
        }
    }
}

pub fn trim_newline(line: &[u8]) -> &[u8] {
    line.trim_end_with(|character| matches!(character, '\r' | '\n'))
}

/// The offset and the length of each side of `@@ -1,2 +1,3 @@`.
fn ranges(header: &[u8]) -> Option<[(usize, usize); 2]> {
    static HEADER: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?-u)^@@ -(\d{1,9})(?:,(\d{1,9}))? \+(\d{1,9})(?:,(\d{1,9}))? @@").expect("the pattern is valid")
    });
    let found = HEADER.captures(header)?;
    let number = |group| found.get(group).and_then(|it| it.as_bytes().to_str().ok()?.parse().ok()).unwrap_or(1_usize);
    // The start of an empty range is the line before it.
    Some([1, 3].map(|at| (number(at).saturating_sub(usize::from(number(at + 1) > 0)), number(at + 1))))
}
