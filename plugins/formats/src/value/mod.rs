//! One tree for JSON, TOML and YAML, in which every value knows its place and no duplicate key is dropped.

pub mod dotenv;
pub mod front_matter;
pub mod json;
pub mod toml;
pub mod yaml;

use std::ops::Range;

/// Bounds every recursion over a tree. Real files nest about ten deep.
const MAX_DEPTH: usize = 64;

#[derive(Debug, Clone, Default)]
pub struct Value {
    /// Empty for the root and for an item of a list.
    pub key: String,
    pub key_range: Option<Range<usize>>,
    pub range: Range<usize>,
    /// A scalar of any type, decoded. Empty for a list or a table.
    pub text: String,
    pub children: Vec<Value>,
}

#[derive(Debug)]
pub struct SyntaxError {
    offset: usize,
    reason: String,
    /// Whether the text may be valid, and is only too deep or too large.
    pub is_limit: bool,
}

impl Value {
    /// Every value at a path of keys with `/` between them. `*` is any key, or any item of a list.
    pub fn at(&self, path: &str) -> Vec<&Self> {
        path.split('/').fold(vec![self], |parents, key| {
            let children = parents.into_iter().flat_map(|parent| &parent.children);
            children.filter(|child| key == "*" || child.key == key).collect()
        })
    }

    /// The values at all of these paths.
    pub fn at_any(&self, paths: &[&str]) -> Vec<&Self> {
        paths.iter().flat_map(|path| self.at(path)).collect()
    }

    /// The last value under a key, which is the one that most parsers keep.
    pub fn get(&self, key: &str) -> Option<&Self> {
        self.children.iter().rfind(|child| child.key == key)
    }

    pub fn text_of(&self, key: &str) -> &str {
        self.get(key).map_or("", |value| &value.text)
    }

    /// The items of a list, or a scalar as a list of one.
    pub fn items(&self) -> &[Self] {
        if self.text.is_empty() { &self.children } else { std::slice::from_ref(self) }
    }

    /// This value and all below it.
    pub fn descendants(&self) -> Vec<&Self> {
        let (mut found, mut pending) = (Vec::new(), vec![self]);
        while let Some(value) = pending.pop() {
            found.push(value);
            pending.extend(value.children.iter().rev());
        }
        found
    }

    /// The key with its value.
    pub fn place(&self) -> Range<usize> {
        self.name_place().start.min(self.range.start)..self.name_place().end.max(self.range.end)
    }

    /// The key, or the value if it has none.
    pub fn name_place(&self) -> Range<usize> {
        self.key_range.clone().unwrap_or(self.range.clone())
    }

    /// Where `part` of it is written in `source`, or the whole value if escapes disguise that part.
    pub fn locate(&self, source: &str, part: &str) -> Range<usize> {
        let found = source.get(self.range.clone()).filter(|_| !part.is_empty()).and_then(|own| own.find(part));
        found.map_or(self.range.clone(), |at| self.range.start + at..self.range.start + at + part.len())
    }

    /// About the bytes that it takes in memory. Not by `size_of`, so that a limit is the same on every target.
    pub fn weight(&self) -> usize {
        128 + self.key.len() + self.text.len() + self.children.iter().map(Self::weight).sum::<usize>()
    }

    fn scalar(text: impl Into<String>, range: Range<usize>) -> Self {
        Self { text: text.into(), range, ..Self::default() }
    }

    fn collection(children: Vec<Self>, range: Range<usize>) -> Self {
        Self { children, range, ..Self::default() }
    }

    fn under(self, key: impl Into<String>, key_range: Range<usize>) -> Self {
        Self { key: key.into(), key_range: Some(key_range), ..self }
    }
}

impl SyntaxError {
    pub fn describe(&self, text: &str) -> String {
        format!("line {}: {}", line_of(text, self.offset), self.reason)
    }

    fn new(offset: usize, reason: impl ToString) -> Self {
        Self { offset, reason: reason.to_string(), is_limit: false }
    }

    fn limit(offset: usize, reason: impl ToString) -> Self {
        Self { is_limit: true, ..Self::new(offset, reason) }
    }

    fn too_deep(offset: usize) -> Self {
        Self::limit(offset, format!("values nest more than {MAX_DEPTH} deep"))
    }
}

pub fn line_of(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}
