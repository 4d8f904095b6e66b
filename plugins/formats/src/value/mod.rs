//! One positioned tree for JSON, TOML, XML and YAML. Every node has its byte range, and no duplicate key is dropped.
//!
//! ```
//! let text = r#"{"servers": {"files": {"command": "npx"}}}"#;
//! let root = agentsec_formats::value::json::parse(text).unwrap();
//! let command = root.at("servers/*/command")[0];
//! assert_eq!(&text[command.entry_range()], r#""command": "npx""#);
//! ```

pub mod dotenv;
pub mod front_matter;
pub mod json;
#[cfg(test)]
mod tests;
pub mod toml;
pub mod xml;
pub mod yaml;

use std::borrow::Cow;
use std::fmt::Display;
use std::ops::Range;

/// Bounds every recursion over a tree. Settings nest about ten deep, and an old npm lock file a few dozen.
const MAX_DEPTH: usize = 200;

/// A scalar, a list or a table, with its key if it is an entry of a table.
///
/// It borrows its strings from the source where it can, since a lock file may have a million of them.
#[derive(Debug, Clone, Default)]
pub struct Node<'a> {
    /// Empty for the root and for an item of a list, as is its range.
    pub key: Cow<'a, str>,
    pub key_range: Range<usize>,
    /// A scalar of any type, decoded. Empty for null, a list or a table.
    pub text: Cow<'a, str>,
    pub range: Range<usize>,
    pub children: Vec<Node<'a>>,
    is_attribute: bool,
}

/// A node that owns its strings, from [`Node::into_owned`].
pub type Value = Node<'static>;

/// Why a file cannot be read at all.
#[derive(Debug)]
pub struct SyntaxError {
    pub offset: usize,
    pub reason: String,
    /// Whether the text may be valid, and is only too deep or too large.
    pub is_limit: bool,
}

impl<'a> Node<'a> {
    /// The last entry with this key, which is the one that most parsers keep.
    pub fn get(&self, key: &str) -> Option<&Self> {
        self.children.iter().rfind(|child| child.key == key)
    }

    pub fn require(&self, key: &str) -> Result<&Self, SyntaxError> {
        self.get(key).ok_or_else(|| SyntaxError::new(self.range.start, format!("`{key}` is missing")))
    }

    pub fn get_text(&self, key: &str) -> Option<&str> {
        self.get(key).map(|child| &*child.text)
    }

    /// The text of an entry, or an empty one if there is no such entry.
    pub fn text_of(&self, key: &str) -> &str {
        self.get_text(key).unwrap_or_default()
    }

    /// The text of an entry, an element or an attribute, whose name may be in any case.
    pub fn field(&self, name: &str) -> Option<&str> {
        self.children.iter().rfind(|child| child.key.eq_ignore_ascii_case(name)).map(|child| &*child.text)
    }

    /// Every node at a path of keys with `/` between them, duplicates included. `*` is any key, or any item of a list.
    pub fn at(&self, path: &str) -> Vec<&Self> {
        path.split('/').fold(vec![self], |parents, key| {
            let children = parents.into_iter().flat_map(|parent| &parent.children);
            children.filter(|child| key == "*" || child.key == key).collect()
        })
    }

    /// The nodes at all of these paths.
    pub fn at_any(&self, paths: &[&str]) -> Vec<&Self> {
        paths.iter().flat_map(|path| self.at(path)).collect()
    }

    /// The children of the node that [`Self::get`] finds by these keys, without XML attributes. It may be absent.
    pub fn children_at<'s>(&'s self, keys: &[&str]) -> impl Iterator<Item = &'s Self> + use<'s, 'a> {
        let parent = keys.iter().try_fold(self, |node, key| node.get(key));
        parent.into_iter().flat_map(|parent| &parent.children).filter(|child| !child.is_attribute)
    }

    /// The children under a key, which may be absent. A scalar there is an error.
    pub fn children_of(&self, key: &str) -> Result<&[Self], SyntaxError> {
        match self.get(key) {
            Some(child) if !child.text.is_empty() => {
                Err(SyntaxError::new(child.range.start, format!("`{key}` should be a list or a table")))
            }
            child => Ok(child.map_or(&[], |child| &child.children)),
        }
    }

    /// The items of a list, or a scalar as a list of one.
    pub fn items(&self) -> &[Self] {
        if self.text.is_empty() { &self.children } else { std::slice::from_ref(self) }
    }

    /// This node and all below it, in the order of the file.
    pub fn descendants(&self) -> impl Iterator<Item = &Self> {
        let mut pending = vec![self];
        std::iter::from_fn(move || pending.pop().inspect(|node| pending.extend(node.children.iter().rev())))
    }

    /// The range of the key with its value.
    pub fn entry_range(&self) -> Range<usize> {
        let name = self.name_range();
        name.start.min(self.range.start)..name.end.max(self.range.end)
    }

    /// The range of the key, or of the value if it has none.
    pub fn name_range(&self) -> Range<usize> {
        if self.key_range.is_empty() { self.range.clone() } else { self.key_range.clone() }
    }

    /// Where `part` of it is written in `source`, or the whole value if escapes hide that part.
    pub fn locate(&self, source: &str, part: &str) -> Range<usize> {
        let found = source.get(self.range.clone()).filter(|_| !part.is_empty()).and_then(|own| own.find(part));
        found.map_or(self.range.clone(), |at| self.range.start + at..self.range.start + at + part.len())
    }

    /// About the bytes that it takes in memory. Not by `size_of`, so that a limit is the same on every target.
    pub fn weight(&self) -> usize {
        128 + self.key.len() + self.text.len() + self.children.iter().map(Self::weight).sum::<usize>()
    }

    pub fn into_owned(self) -> Value {
        let Self { key, key_range, text, range, children, is_attribute } = self;
        let children = children.into_iter().map(Self::into_owned).collect();
        Node { key: key.into_owned().into(), key_range, text: text.into_owned().into(), range, children, is_attribute }
    }

    fn scalar(text: impl Into<Cow<'a, str>>, range: Range<usize>) -> Self {
        Self { text: text.into(), range, ..Self::default() }
    }

    fn collection(children: Vec<Self>, range: Range<usize>) -> Self {
        Self { children, range, ..Self::default() }
    }

    fn under(self, key: impl Into<Cow<'a, str>>, key_range: Range<usize>) -> Self {
        Self { key: key.into(), key_range, ..self }
    }
}

impl SyntaxError {
    pub fn new(offset: usize, reason: impl Display) -> Self {
        Self { offset, reason: reason.to_string(), is_limit: false }
    }

    /// The line and the reason.
    pub fn describe(&self, text: &str) -> String {
        format!("line {}: {}", line_of(text, self.offset), self.reason)
    }

    fn limit(offset: usize, reason: impl Display) -> Self {
        Self { is_limit: true, ..Self::new(offset, reason) }
    }
}

/// The number of the line that holds an offset, from 1.
pub fn line_of(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

fn check_depth(depth: usize, offset: usize) -> Result<(), SyntaxError> {
    if depth > MAX_DEPTH {
        Err(SyntaxError::limit(offset, format!("values nest more than {MAX_DEPTH} deep")))
    } else {
        Ok(())
    }
}
