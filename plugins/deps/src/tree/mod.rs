//! One tree, with positions, for JSON, TOML, XML and YAML.

pub mod json;
pub mod toml;
pub mod xml;
pub mod yaml;

use std::borrow::Cow;
use std::fmt::Display;
use std::ops::Range;

/// Deeper than any lock file, and shallow enough to recurse over.
const DEEPEST: usize = 200;

/// A scalar, a list or a table, with its key if it is an entry of a table.
#[derive(Default)]
pub struct Node<'a> {
    pub key: Cow<'a, str>,
    pub key_range: Range<usize>,
    /// Empty unless it is a scalar.
    pub text: Cow<'a, str>,
    pub range: Range<usize>,
    pub children: Vec<Node<'a>>,
    is_attribute: bool,
}

/// Why a file cannot be read at all.
#[derive(Debug)]
pub struct SyntaxError {
    pub offset: usize,
    pub reason: String,
}

impl<'a> Node<'a> {
    /// The last entry with this key, as the package managers read it.
    pub fn get(&self, key: &str) -> Option<&Self> {
        self.children.iter().rfind(|child| child.key == key)
    }

    pub fn text_of(&self, key: &str) -> Option<&str> {
        self.get(key).map(|child| &*child.text)
    }

    /// The items or entries under a key, which may be absent.
    pub fn children_of(&self, key: &str) -> Result<&[Self], SyntaxError> {
        match self.get(key) {
            Some(child) if !child.text.is_empty() => {
                Err(SyntaxError::new(child.range.start, format!("`{key}` should hold packages")))
            }
            child => Ok(child.map_or(&[], |child| &child.children)),
        }
    }

    /// What the node at the end of a path holds, besides XML's attributes. It may be absent.
    pub fn items<'s>(&'s self, path: &[&str]) -> impl Iterator<Item = &'s Self> + use<'s, 'a> {
        let holder = path.iter().try_fold(self, |node, key| node.get(key));
        holder.into_iter().flat_map(|holder| &holder.children).filter(|child| !child.is_attribute)
    }

    /// The text of an entry, an element or an attribute, whose name may be in any case.
    pub fn field(&self, name: &str) -> Option<&str> {
        self.children.iter().rfind(|child| child.key.eq_ignore_ascii_case(name)).map(|child| &*child.text)
    }

    /// Itself and all below it, in the order of the file.
    pub fn descendants(&self) -> impl Iterator<Item = &Self> {
        let mut pending = vec![self];
        std::iter::from_fn(move || pending.pop().inspect(|node| pending.extend(node.children.iter().rev())))
    }

    pub fn require(&self, key: &str) -> Result<&Self, SyntaxError> {
        self.get(key).ok_or_else(|| SyntaxError::new(self.range.start, format!("`{key}` is missing")))
    }

    /// From the key to the end of the value.
    pub fn entry_range(&self) -> Range<usize> {
        self.key_range.start..self.range.end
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
        Self { offset, reason: reason.to_string() }
    }
}

fn check_depth(depth: usize, offset: usize) -> Result<(), SyntaxError> {
    if depth > DEEPEST { Err(SyntaxError::new(offset, "it nests too deeply")) } else { Ok(()) }
}
