//! Secrets in JSON, at any depth and with their keys in any order.
//!
//! It follows only braces and strings, so the JSON may stand in a script, a document or a template.

use std::collections::VecDeque;
use std::ops::Range;

use crate::context::Candidate;
use crate::context::cursor::{Cursor, MAX_VALUE_LEN};

/// Beyond this depth, the outermost objects are dropped.
const MAX_DEPTH: usize = 64;

/// An object whose end has not been reached.
#[derive(Default)]
struct Object<'a> {
    /// The key that it, or its array, is the value of.
    name: &'a str,
    /// The key that was read last.
    key: &'a str,
    kind: Option<&'a str>,
    /// Its strings, if it is itself a `data` or `stringData`.
    members: Vec<Entry<'a>>,
    /// The members of its `data` and `stringData`.
    entries: Vec<Entry<'a>>,
    /// Those of its `items` that name no kind, as the items of a `SecretList` do not.
    listed: Vec<Entry<'a>>,
}

struct Entry<'a> {
    key: &'a str,
    value: Range<usize>,
    is_encoded: bool,
}

/// Whether the text ends with the key `kind` and its colon.
pub fn ends_with_kind(text: &str) -> bool {
    text.trim_end().strip_suffix(':').is_some_and(|text| text.trim_end().ends_with("\"kind\""))
}

/// The entries under `data` and `stringData`, in each object that is a Secret.
pub fn secrets(text: &str) -> Vec<Candidate> {
    let (mut open, mut found, mut at) = (VecDeque::<Object>::new(), Vec::new(), 0);
    while let Some(skipped) = memchr::memchr3(b'{', b'}', b'"', &text.as_bytes()[at..]) {
        at += skipped + 1;
        match text.as_bytes()[at - 1] {
            b'{' => {
                open.push_back(Object { name: open.back().map_or("", |outer| outer.key), ..Object::default() });
                open.drain(..open.len().saturating_sub(MAX_DEPTH));
            }
            b'}' => found.extend(open.pop_back().into_iter().flat_map(|object| object.close(open.back_mut()))),
            _ => {
                let end = string_end(text, at);
                let is_closed = text[end..].starts_with('"');
                if let Some(object) = open.back_mut().filter(|_| is_closed) {
                    object.read(text, at..end);
                }
                at = end + usize::from(is_closed);
            }
        }
    }
    found.into_iter().filter_map(|it| super::entry(text, it.key, it.value, it.is_encoded)).collect()
}

impl<'a> Object<'a> {
    fn is_data(&self) -> bool {
        matches!(self.name, "data" | "stringData")
    }

    /// Records a string, which is a key or a value.
    fn read(&mut self, text: &'a str, string: Range<usize>) {
        let mut after = Cursor::new(text, string.end + 1);
        after.whitespace();
        let is_member = after.sees(b",}") && text[..string.start - 1].trim_end().ends_with(':');
        if after.sees(b":") {
            self.key = &text[string];
        } else if is_member && self.key == "kind" {
            self.kind = Some(&text[string]);
        } else if is_member && self.is_data() && string.len() <= MAX_VALUE_LEN {
            self.members.push(Entry { key: self.key, value: string, is_encoded: self.name == "data" });
        }
    }

    /// Returns the entries now known to belong to a Secret, and moves the undecided ones to `outer`.
    fn close(self, outer: Option<&mut Self>) -> Vec<Entry<'a>> {
        match (self.kind, outer) {
            (Some("Secret"), _) => return self.entries,
            (Some("SecretList"), _) => return self.listed,
            (_, Some(outer)) if self.is_data() => outer.entries.extend(self.members),
            (None, Some(outer)) if self.name == "items" => outer.listed.extend(self.entries),
            _ => {}
        }
        Vec::new()
    }
}

/// Where the string that starts at `start` has its closing quote, or else where its line ends.
fn string_end(text: &str, start: usize) -> usize {
    let mut is_escaped = false;
    let length = text.as_bytes()[start..].iter().position(|&byte| {
        let is_end = byte == b'\n' || (byte == b'"' && !is_escaped);
        is_escaped = byte == b'\\' && !is_escaped;
        is_end
    });
    length.map_or(text.len(), |length| start + length)
}
