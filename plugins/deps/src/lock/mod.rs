//! What a file of dependencies lists: the packages that it takes from a registry, and which requires which.

mod bundler;
mod cargo;
mod composer;
mod formats;
pub mod gomod;
mod graph;
mod javascript;
mod maven;
mod nuget;
mod properties;
mod python;
mod sbom;
#[cfg(test)]
mod tests;
pub mod url;

use std::collections::BTreeSet;
use std::ops::Range;

use agentsec_formats::value::{Node, SyntaxError};
use agentsec_sdk::File;

pub use self::formats::{Format, REQUIREMENTS};
pub use self::graph::{Graph, Role, Routes};
pub use self::maven::Poms;
use crate::ecosystem::Ecosystem;

/// The most that a span takes in between a name and its version, not counting white space.
const NEAR_BYTES: usize = 80;

/// What one file lists.
#[derive(Default)]
pub struct Lock {
    pub packages: Vec<Package>,
    pub graph: Graph,
    /// The offsets of lines that were not understood.
    pub unread: Vec<usize>,
    /// The names of the packages from a repository, or from a URL that names no release.
    pub remote: Vec<String>,
    /// The names of the packages from a registry or a system that is not known here.
    pub unsupported: Vec<String>,
    pub includes: Vec<Include>,
    /// Of a Cargo workspace, the folders of its crates, if all of them are in the target.
    pub members: Option<Vec<String>>,
}

/// A line that takes in another file.
pub struct Include {
    pub offset: usize,
    /// From the target's root. `None` for a URL, or a path that leaves the target.
    pub path: Option<String>,
}

#[derive(Clone)]
pub struct Package {
    pub ecosystem: Ecosystem,
    pub name: String,
    /// `None` if the file does not pin one.
    pub version: Option<String>,
    pub range: Range<usize>,
    pub caveat: Option<Caveat>,
    /// Its node in the graph.
    pub key: String,
    /// Each of these is `None` unless the file states it of the package itself.
    pub is_direct: Option<bool>,
    pub is_development: Option<bool>,
    /// The other file that sets its version.
    pub set_in: Option<String>,
    /// Of a system's package, the system's release as advisories spell it, such as `12` or `v3.19`.
    pub system: Option<String>,
}

/// Why a version may not be the one in use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Caveat {
    Minimum,
    OnlyManaged,
}

impl Lock {
    /// Adds a package as the file states it, and each other release that its URLs name, since an installer fetches
    /// the URL. `None` stands for a URL that names no release.
    fn add_downloaded(&mut self, stated: Package, releases: impl IntoIterator<Item = Option<(String, String)>>) {
        let ecosystem = stated.ecosystem;
        let identity = |name: &str, version: &str| (ecosystem.normalize(name).into_owned(), ecosystem.version(version));
        let mut seen = BTreeSet::from_iter(stated.version.as_ref().map(|version| identity(&stated.name, version)));
        let (mut others, mut is_remote) = (Vec::new(), false);
        for release in releases {
            match release {
                Some((name, version)) if seen.insert(identity(&name, &version)) => {
                    others.push(Package { name, version: Some(version), ..stated.clone() });
                }
                release => is_remote |= release.is_none(),
            }
        }
        self.remote.extend(is_remote.then(|| stated.name.clone()));
        let is_replaced = stated.version.is_none() && (is_remote || !others.is_empty());
        self.packages.extend((!is_replaced).then_some(stated).into_iter().chain(others));
    }
}

impl FromIterator<Package> for Lock {
    fn from_iter<I: IntoIterator<Item = Package>>(packages: I) -> Self {
        Self { packages: packages.into_iter().collect(), ..Self::default() }
    }
}

impl Package {
    /// Its key is its normalized name.
    fn new(ecosystem: Ecosystem, name: &str, version: Option<&str>, range: Range<usize>) -> Self {
        Self {
            ecosystem,
            name: name.to_owned(),
            version: version.filter(|version| !version.is_empty()).map(str::to_owned),
            range,
            caveat: None,
            key: ecosystem.normalize(name).into_owned(),
            is_direct: None,
            is_development: None,
            set_in: None,
            system: None,
        }
    }

    /// From a table that has a `name` and a `version`.
    fn from_table(ecosystem: Ecosystem, file: &File, table: &Node) -> Result<Self, SyntaxError> {
        let name = table.require("name")?;
        let range = with_version(file, name.entry_range(), table.get("version").map(Node::entry_range));
        Ok(Self::new(ecosystem, &name.text, table.get_text("version"), range))
    }

    /// From an entry whose key names it, and which has a `version`.
    fn from_entry(ecosystem: Ecosystem, file: &File, entry: &Node, name: &str, version: Option<&str>) -> Self {
        let range = with_version(file, entry.key_range.clone(), entry.get("version").map(Node::entry_range));
        Self::new(ecosystem, name, version, range)
    }

    fn keyed(self, key: impl Into<String>) -> Self {
        Self { key: key.into(), ..self }
    }

    fn direct(self, is_direct: bool) -> Self {
        Self { is_direct: Some(is_direct), ..self }
    }

    fn development(self, is_development: impl Into<Option<bool>>) -> Self {
        Self { is_development: is_development.into(), ..self }
    }
}

/// The range of a name, extended over its version if that follows closely.
fn with_version(file: &File, name: Range<usize>, version: Option<Range<usize>>) -> Range<usize> {
    let is_near = |version: &Range<usize>| {
        let between = file.text.get(name.end..version.start);
        between.is_some_and(|text| text.bytes().filter(|byte| !byte.is_ascii_whitespace()).nth(NEAR_BYTES).is_none())
    };
    name.start..version.filter(is_near).map_or(name.end, |version| version.end)
}

/// The lines that are not blank, each with its offset, and without white space at its end.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.lines().map(|line| (range_in(text, line).start, line.trim_end())).filter(|(_, line)| !line.is_empty())
}

/// Where `part`, which is a slice of `text`, lies in it.
fn range_in(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}
