//! The hunks of a unified diff, and the file that they make.

use std::iter::Peekable;
use std::sync::LazyLock;

use gix::bstr::{ByteSlice, LinesWithTerminator};
use gix::hash::Kind::{Sha1, Sha256};
use regex::bytes::Regex;

/// Blank lines stand for what a patch does not show, so that lines keep their numbers, but only so many.
const MAX_PADDING: usize = 100_000;
/// Git abbreviates an id no further, unless it is told to.
const SHORTEST_ID: usize = 7;

pub type Cursor<'a> = Peekable<LinesWithTerminator<'a>>;

#[derive(Default)]
pub struct Hunks<'a> {
    list: Vec<Hunk<'a>>,
    /// One has fewer lines than it says, or a line of no known kind.
    pub is_damaged: bool,
}

struct Hunk<'a> {
    /// How many lines come before it, in the old file and in the new.
    old_offset: usize,
    new_offset: usize,
    /// Each with its sign.
    lines: Vec<(u8, &'a [u8])>,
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
            let Some([(old_offset, mut old), (new_offset, mut new)]) = ranges(header) else {
                hunks.is_damaged = true;
                break;
            };
            let mut hunk = Hunk { old_offset, new_offset, lines: Vec::new() };
            while old + new > 0 {
                let (sign, text) = match lines.peek().copied() {
                    // An editor may have trimmed the blank that marks an empty line of context.
                    Some(text @ (b"\n" | b"\r\n")) if old > 0 && new > 0 => (b' ', text),
                    Some([b' ', text @ ..]) if old > 0 && new > 0 => (b' ', text),
                    Some([b'-', text @ ..]) if old > 0 => (b'-', text),
                    Some([b'+', text @ ..]) if new > 0 => (b'+', text),
                    _ => break,
                };
                lines.next();
                lines.next_if(|line| line.starts_with(b"\\ "));
                (old, new) = (old - usize::from(sign != b'+'), new - usize::from(sign != b'-'));
                hunk.lines.push((sign, text));
            }
            hunks.is_damaged |= old + new > 0;
            hunks.list.push(hunk);
        }
        hunks
    }

    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    /// The whole new file. `None` unless each hunk fits `base` exactly where it says.
    pub fn apply(&self, base: &[u8]) -> Option<Patched> {
        let (mut old, mut passed, mut patched) = (base.lines_with_terminator(), 0, Patched::default());
        for hunk in &self.list {
            for _ in 0..hunk.old_offset.checked_sub(passed)? {
                patched.push(b' ', old.next()?);
            }
            passed = hunk.old_offset;
            for &(sign, text) in &hunk.lines {
                if sign != b'+' {
                    old.next().filter(|line| bare(line) == bare(text))?;
                    passed += 1;
                }
                patched.push(sign, text);
            }
        }
        old.for_each(|line| patched.push(b' ', line));
        Some(patched)
    }

    /// The old file, if one hunk shows all of it. `id` is the start of its blob's id, or empty.
    pub fn whole_base(&self, id: &[u8]) -> Option<Vec<u8>> {
        let [Hunk { old_offset: 0, lines, .. }] = self.list.as_slice() else { return None };
        let old: Vec<_> = lines.iter().filter(|(sign, _)| *sign != b'+').flat_map(|(_, text)| *text).copied().collect();
        // Context follows a change unless the file ends there, or the patch was made with no context at all.
        let has_context = lines.iter().any(|(sign, _)| *sign == b' ');
        let reaches_end = lines.last()?.0 != b' ' && (has_context || old.is_empty() && id.is_empty());
        let has_id = |bytes: &[u8]| {
            let ids = [Sha1, Sha256].map(|hash| gix::objs::compute_hash(hash, gix::objs::Kind::Blob, bytes));
            id.len() >= SHORTEST_ID && ids.iter().flatten().any(|own| own.to_string().as_bytes().starts_with(id))
        };
        (reaches_end || has_id(&old) || old.strip_suffix(b"\n").is_some_and(has_id)).then_some(old)
    }

    /// The added lines, with their context or with blank lines in its place.
    pub fn fragment(&self, has_context: bool) -> Patched {
        let mut patched = Patched::default();
        for hunk in &self.list {
            (patched.lines..hunk.new_offset.min(MAX_PADDING)).for_each(|_| patched.push(b' ', b"\n"));
            for &(sign, text) in &hunk.lines {
                patched.push(sign, if has_context || sign == b'+' { text } else { b"\n" });
            }
        }
        patched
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

/// Without its ending.
pub fn bare(line: &[u8]) -> &[u8] {
    line.trim_end_with(|character| matches!(character, '\r' | '\n'))
}

/// The offset and the length of each side of `@@ -1,2 +1,3 @@`.
fn ranges(header: &[u8]) -> Option<[(usize, usize); 2]> {
    static HEADER: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?-u)^@@ -(\d{1,9})(?:,(\d{1,9}))? \+(\d{1,9})(?:,(\d{1,9}))? @@").expect("the pattern is valid")
    });
    let found = HEADER.captures(header)?;
    let number = |group| found.get(group).and_then(|it| it.as_bytes().to_str().ok()?.parse().ok()).unwrap_or(1_usize);
    // An empty side names the line before it.
    Some([1, 3].map(|at| (number(at).saturating_sub(usize::from(number(at + 1) > 0)), number(at + 1))))
}
