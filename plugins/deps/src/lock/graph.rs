//! Which packages require which, and so how each comes to be in a project.
//!
//! ```text
//! root("web"), add("web", [parser]), add("parser", [owl])  ->  owl is not direct, and comes through web > parser
//! ```

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::Package;

/// Of the names in a chain, counted from the package itself.
const MAX_CHAIN: usize = 12;
const DEVELOPMENT_WORDS: &str = "bench benchmark benchmarks ci coverage dev develop development doc docs lint linting \
                                 mypy test testing tests types typing";

/// Nodes are known by keys that each format chooses. A key that no package has leads nowhere.
#[derive(Default)]
pub struct Graph {
    nodes: BTreeMap<String, Node>,
    aliases: BTreeMap<String, String>,
    /// What the project itself requires, and whether only for development.
    roots: Vec<(String, bool)>,
}

struct Node {
    name: String,
    requires: Vec<String>,
}

/// How a package comes to be in the project. `None` if the files do not say.
#[derive(Clone, Default)]
pub struct Role {
    pub is_direct: Option<bool>,
    pub is_development: Option<bool>,
    /// The names from a direct dependency down to the one that requires it.
    pub chain: Vec<String>,
}

/// The shortest way from the project to each node, with those for production before those for development.
pub struct Routes<'a> {
    graph: &'a Graph,
    roots: BTreeSet<&'a str>,
    /// The node that requires it, and whether only development does.
    reached: BTreeMap<&'a str, (Option<&'a str>, bool)>,
    /// Whether the file says what packages require.
    pub has_edges: bool,
}

impl Graph {
    pub fn add(&mut self, key: &str, name: &str, requires: impl IntoIterator<Item = String>) {
        let node = || Node { name: name.to_owned(), requires: Vec::new() };
        self.nodes.entry(key.to_owned()).or_insert_with(node).requires.extend(requires);
    }

    /// Lets others require `key` as `alias`.
    pub fn alias(&mut self, alias: &str, key: &str) {
        self.aliases.entry(alias.to_owned()).or_insert_with(|| key.to_owned());
    }

    pub fn root(&mut self, key: impl Into<String>, is_development: bool) {
        self.roots.push((key.into(), is_development));
    }

    pub fn requirements(&self, key: &str) -> impl Iterator<Item = &str> {
        self.nodes.get(key).into_iter().flat_map(|node| &node.requires).map(|key| self.resolve(key))
    }

    /// Whether another package requires it.
    pub fn has_dependents(&self, key: &str) -> bool {
        self.nodes.keys().any(|other| self.requirements(other).any(|required| required == key))
    }

    pub fn routes(&self) -> Routes<'_> {
        let mut reached = BTreeMap::new();
        for is_development in [false, true] {
            let roots = self.roots.iter().filter(|root| root.1 == is_development);
            let mut pending: VecDeque<_> = roots.map(|(key, _)| (self.resolve(key), None)).collect();
            while let Some((key, parent)) = pending.pop_front() {
                if !reached.contains_key(key) {
                    reached.insert(key, (parent, is_development));
                    pending.extend(self.requirements(key).map(|required| (required, Some(key))));
                }
            }
        }
        let roots = self.roots.iter().map(|(key, _)| self.resolve(key)).collect();
        let has_edges = self.nodes.values().any(|node| !node.requires.is_empty());
        Routes { graph: self, roots, reached, has_edges }
    }

    fn resolve<'a>(&'a self, key: &'a str) -> &'a str {
        self.aliases.get(key).filter(|_| !self.nodes.contains_key(key)).map_or(key, String::as_str)
    }
}

impl Routes<'_> {
    /// What the file states of the package itself comes first.
    pub fn role(&self, package: &Package) -> Role {
        let key = package.key.as_str();
        let is_direct = package.is_direct.or((!self.roots.is_empty()).then(|| self.roots.contains(key)));
        // With no edges, what development requires may be required in production too.
        let is_known =
            |is_development: &bool| !is_development || self.has_edges || self.roots.len() == self.graph.nodes.len();
        let is_development = package.is_development.or(self.reached.get(key).map(|way| way.1).filter(is_known));
        let parent = |key: &&str| self.reached.get(key)?.0;
        let above = std::iter::successors(parent(&key).filter(|_| is_direct != Some(true)), parent);
        let mut chain: Vec<_> = above.take(MAX_CHAIN + 1).map(|key| self.graph.nodes[key].name.clone()).collect();
        if let Some(rest) = chain.get_mut(MAX_CHAIN) {
            "…".clone_into(rest);
        }
        chain.reverse();
        Role { is_direct, is_development, chain }
    }
}

impl Role {
    /// Of two ways by which one version comes in, the lesser matters more.
    pub fn rank(&self) -> impl Ord + use<> {
        (self.is_development == Some(true), self.is_direct != Some(true), self.chain.is_empty(), self.chain.len())
    }
}

/// Whether a group or a file is named for development, as `dev` and `requirements-test.txt` are.
pub fn names_development(name: &str) -> bool {
    let is_known = |word: &str| DEVELOPMENT_WORDS.split(' ').any(|known| known.eq_ignore_ascii_case(word));
    name.split(|c: char| !c.is_ascii_alphanumeric()).any(is_known)
}
