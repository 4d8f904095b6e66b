//! Says where each version of a file stands in a history: its commit, its age, and its copies at other paths.

use std::collections::HashMap;
use std::sync::Arc;

use gix::ObjectId;

/// One content at one path.
#[derive(Debug, Clone, PartialEq)]
pub struct Version {
    pub appearance: Appearance,
    /// How many versions of any file are older.
    pub rank: usize,
    /// The same for all versions that have the same content.
    pub content: usize,
    /// One representative of all the paths that renames and copies connect.
    pub family: Arc<str>,
}

/// The oldest commit that was seen to have a version.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Appearance {
    pub commit: ObjectId,
    /// The parent could not be read, as in a shallow clone, so an older commit may have introduced the version.
    pub may_be_older: bool,
}

/// Takes each version's path, blob and appearance, oldest first.
pub fn relate<'a>(found: impl Iterator<Item = (&'a str, ObjectId, Appearance)>) -> Vec<Version> {
    let (mut families, mut first_seen) = (Families::default(), HashMap::new());
    let mut versions = Vec::new();
    for (rank, (path, blob, appearance)) in found.enumerate() {
        let path = families.number(path);
        let &mut (content, first_path) = first_seen.entry(blob).or_insert((rank, path));
        // Empty files would connect unrelated paths.
        if !blob.is_empty_blob() {
            families.join(first_path, path);
        }
        versions.push((appearance, rank, content, path));
    }
    let version = |(appearance, rank, content, path)| {
        let root = families.root(path);
        Version { appearance, rank, content, family: families.paths[root].clone() }
    };
    versions.into_iter().map(version).collect()
}

/// A union-find over paths, which are numbered in the order of their appearance.
#[derive(Default)]
struct Families<'a> {
    numbers: HashMap<&'a str, usize>,
    paths: Vec<Arc<str>>,
    parents: Vec<usize>,
}

impl<'a> Families<'a> {
    fn number(&mut self, path: &'a str) -> usize {
        *self.numbers.entry(path).or_insert_with(|| {
            self.paths.push(path.into());
            self.parents.push(self.parents.len());
            self.parents.len() - 1
        })
    }

    fn root(&mut self, mut path: usize) -> usize {
        while self.parents[path] != path {
            self.parents[path] = self.parents[self.parents[path]];
            path = self.parents[path];
        }
        path
    }

    fn join(&mut self, one: usize, other: usize) {
        let (one, other) = (self.root(one), self.root(other));
        self.parents[one.max(other)] = one.min(other);
    }
}
