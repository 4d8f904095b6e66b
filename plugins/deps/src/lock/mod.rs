//! Which files list dependencies, and the packages that each takes from a registry.

mod bundler;
mod cargo;
mod composer;
mod gomod;
mod gradle;
mod javascript;
mod npm;
mod pipenv;
mod pnpm;
mod poetry;
mod pom;
mod python;
mod requirements;
#[cfg(test)]
mod tests;
mod url;
mod uv;
mod yarn;

use std::collections::BTreeSet;
use std::ops::Range;

use agentsec_sdk::File;

pub use self::gomod::STANDARD_LIBRARY;
use crate::ecosystem::Ecosystem;
use crate::tree::{Node, SyntaxError};

pub const REQUIREMENTS: Format = Format::new(Ecosystem::PyPi, requirements::NAMES, requirements::parse);
pub const FORMATS: &[Format] = &[
    Format::new(Ecosystem::Cargo, &["Cargo.lock"], cargo::parse),
    Format::new(Ecosystem::Go, &["go.mod"], gomod::parse),
    Format::new(Ecosystem::Maven, &["pom.xml"], pom::parse),
    Format::new(Ecosystem::Maven, &["gradle.lockfile", "*-gradle.lockfile"], gradle::parse),
    Format::new(Ecosystem::Npm, &["package-lock.json", "npm-shrinkwrap.json"], npm::parse),
    Format::new(Ecosystem::Npm, &["pnpm-lock.yaml"], pnpm::parse),
    Format::new(Ecosystem::Npm, &["yarn.lock"], yarn::parse),
    Format::new(Ecosystem::Packagist, &["composer.lock"], composer::parse),
    REQUIREMENTS,
    Format::new(Ecosystem::PyPi, &["poetry.lock"], poetry::parse),
    Format::new(Ecosystem::PyPi, &["uv.lock"], uv::parse),
    Format::new(Ecosystem::PyPi, &["Pipfile.lock"], pipenv::parse),
    Format::new(Ecosystem::RubyGems, &["Gemfile.lock", "gems.locked"], bundler::parse),
];

/// The most that a span takes in between a name and its version, not counting white space.
const NEAR_BYTES: usize = 80;

type Parser = fn(&File) -> Result<Lock, SyntaxError>;

pub struct Format {
    pub ecosystem: Ecosystem,
    /// How paths end. A name holds at most one `*`, so that matching needs no glob engine.
    names: &'static [&'static str],
    parser: Parser,
}

/// What one file lists.
#[derive(Default)]
pub struct Lock {
    pub packages: Vec<Package>,
    /// The offsets of lines that were not understood.
    pub unread: Vec<usize>,
    /// The names of the packages from a repository, or from a URL that names no release.
    pub remote: Vec<String>,
    pub includes: Vec<Include>,
}

/// A line that takes in another file.
pub struct Include {
    pub offset: usize,
    /// From the target's root. `None` for a URL, or a path that leaves the target.
    pub path: Option<String>,
}

pub struct Package {
    pub name: String,
    /// `None` if the file does not pin one.
    pub version: Option<String>,
    pub range: Range<usize>,
    /// Why this version may not be the one in use, as a sentence.
    pub doubt: Option<&'static str>,
}

impl Format {
    const fn new(ecosystem: Ecosystem, names: &'static [&'static str], parser: Parser) -> Self {
        Self { ecosystem, names, parser }
    }

    pub fn of(path: &str) -> Option<&'static Self> {
        let path = path.to_ascii_lowercase();
        FORMATS.iter().find(|format| format.names.iter().any(|name| ends_like(&path, name)))
    }

    pub fn globs() -> impl Iterator<Item = String> {
        FORMATS.iter().flat_map(|format| format.names).map(|name| format!("**/{name}"))
    }

    pub fn has_includes(&self) -> bool {
        self.names == requirements::NAMES
    }

    /// The packages come in the order of the file.
    pub fn parse(&self, file: &File) -> Result<Lock, SyntaxError> {
        if let Some((offset, _)) = lines(file.text).find(|(_, line)| line.starts_with("<<<<<<<")) {
            return Err(SyntaxError::new(offset, "it has an unresolved merge conflict"));
        }
        let mut lock = (self.parser)(file)?;
        lock.packages.sort_by_key(|package| package.range.start);
        Ok(lock)
    }
}

impl Lock {
    /// Adds a package as the file states it, and each other release that its URLs name, since an installer fetches
    /// the URL. `None` stands for a URL that names no release.
    fn add_downloaded(
        &mut self,
        ecosystem: Ecosystem,
        stated: Package,
        releases: impl IntoIterator<Item = Option<(String, String)>>,
    ) {
        let identity = |name: &str, version: &str| (ecosystem.normalize(name).into_owned(), ecosystem.version(version));
        let mut seen = BTreeSet::from_iter(stated.version.as_ref().map(|version| identity(&stated.name, version)));
        let (mut others, mut is_remote) = (Vec::new(), false);
        for release in releases {
            match release {
                Some((name, version)) if seen.insert(identity(&name, &version)) => {
                    others.push(Package::new(&name, Some(&version), stated.range.clone()));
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
    fn new(name: &str, version: Option<&str>, range: Range<usize>) -> Self {
        let version = version.filter(|version| !version.is_empty()).map(str::to_owned);
        Self { name: name.to_owned(), version, range, doubt: None }
    }

    /// From a table that has a `name` and a `version`.
    fn from_table(file: &File, table: &Node) -> Result<Self, SyntaxError> {
        let name = table.require("name")?;
        let range = reach(file, name.entry_range(), table.get("version").map(Node::entry_range));
        Ok(Self::new(&name.text, table.text_of("version"), range))
    }

    /// From an entry whose key names it, and which has a `version`.
    fn from_entry(file: &File, entry: &Node, name: &str, version: Option<&str>) -> Self {
        Self::new(name, version, reach(file, entry.key_range.clone(), entry.get("version").map(Node::entry_range)))
    }
}

/// The range of a name, stretched over its version if that follows closely.
fn reach(file: &File, name: Range<usize>, version: Option<Range<usize>>) -> Range<usize> {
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

/// The path is in lower case.
fn ends_like(path: &str, pattern: &str) -> bool {
    let mut parts = path.rsplit('/');
    pattern.rsplit('/').all(|wanted| {
        parts.next().is_some_and(|part| match wanted.split_once('*') {
            Some((start, end)) => part.strip_prefix(start).is_some_and(|rest| rest.ends_with(end)),
            None => part.eq_ignore_ascii_case(wanted),
        })
    })
}
