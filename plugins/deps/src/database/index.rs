//! Goes through the database once, to learn where each package's advisories are.

use std::collections::{BTreeMap, BTreeSet};

use agentsec_sdk::{Context, Error, Gap, Result, anyhow, bail};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::storage::{self, Extent, Reader};
use super::{REMEDY, age};
use crate::advisory::{PackageName, nullable};
use crate::ecosystem::Ecosystem;

/// Of corrupt advisories. The rest are counted.
const MAX_GAPS: usize = 20;
/// OSV's large folders for what no lock file here can name. Any other folder is read, in case it is the user's own.
const OTHER_FOLDERS: &[&str] = &[
    "AlmaLinux",
    "Android",
    "Bitnami",
    "Chainguard",
    "GIT",
    "Linux",
    "Mageia",
    "MinimOS",
    "OSS-Fuzz",
    "Red Hat",
    "Rocky Linux",
    "SUSE",
    "Wolfi",
    "openEuler",
    "openSUSE",
];

#[derive(Default, Serialize, Deserialize)]
pub struct Index {
    paths: Vec<String>,
    /// One for each ecosystem that was asked for.
    pub by_ecosystem: BTreeMap<Ecosystem, EcosystemIndex>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct EcosystemIndex {
    /// Sorted by key.
    entries: Vec<Entry>,
    /// The newest `modified`, as YYYY-MM-DD.
    pub date: Option<String>,
    /// The location of the first advisory that may belong here, but does not say which packages it is about.
    pub unreadable: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    /// A hash of the package's name. A collision only costs a read, since the advisory names the package.
    key: u32,
    path: usize,
    extent: Extent,
}

/// What indexing needs of an advisory. Leaving the rest unparsed saves most of the time.
#[derive(Deserialize)]
struct Header {
    #[serde(rename = "id")]
    _id: String,
    #[serde(default, deserialize_with = "nullable")]
    modified: String,
    #[serde(default, deserialize_with = "nullable")]
    affected: Vec<AffectedHeader>,
}

/// What can still be read of an advisory whose header is not valid.
#[derive(Deserialize)]
struct PartialHeader {
    affected: Vec<AffectedHeader>,
}

#[derive(Deserialize)]
struct AffectedHeader {
    package: Option<PackageName>,
}

#[derive(Default)]
struct Builder {
    index: Index,
    /// Whether there is an advisory of any ecosystem, or a zip that was passed over.
    has_content: bool,
    gaps: Vec<Gap>,
    corrupt: usize,
}

impl Index {
    /// The gaps name the advisories that are corrupt.
    pub fn build(wanted: &BTreeSet<Ecosystem>) -> Result<(Self, Vec<Gap>)> {
        let (mut builder, mut reader) = (Builder::default(), Reader::new());
        builder.index.by_ecosystem = wanted.iter().map(|ecosystem| (*ecosystem, EcosystemIndex::default())).collect();
        for (path, size) in storage::list("**/all.zip")? {
            if !may_hold(&path, wanted) {
                builder.has_content = true;
                continue;
            }
            builder.index.paths.push(path.clone());
            let visit = |name: &str, entry| builder.add(entry, || format!("`{name}` in `{path}`"));
            (reader.each_entry(&path, size, visit))
                .map_err(|error| anyhow!("`{path}` in the advisory database is not a valid zip: {error}; {REMEDY}"))?;
        }
        for (path, size) in storage::list("**/*.json")? {
            builder.index.paths.push(path.clone());
            let entry = Extent::whole_file(size).and_then(|extent| Ok((extent, reader.read(&path, extent)?)));
            builder.add(entry, || format!("`{path}`"));
        }
        builder.finish()
    }

    /// The places of the advisories that may be about a package, whose name is normalized.
    pub fn find(&self, ecosystem: Ecosystem, package: &str) -> impl Iterator<Item = (&str, Extent)> {
        let (entries, key) =
            (self.by_ecosystem.get(&ecosystem).map_or(&[][..], |section| &section.entries), key(package));
        let from_key = entries[entries.partition_point(|entry| entry.key < key)..].iter();
        from_key.take_while(move |entry| entry.key == key).map(|entry| (self.paths[entry.path].as_str(), entry.extent))
    }
}

impl EcosystemIndex {
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }
}

impl Builder {
    /// Adds an advisory of the file that was last put in `paths`.
    fn add(&mut self, entry: Result<(Extent, Vec<u8>)>, place: impl Fn() -> String) {
        let (error, partial) = match entry {
            Ok((extent, json)) => match header(&json) {
                Ok(None) => return,
                Ok(Some(header)) => {
                    self.has_content = true;
                    return self.insert(extent, &header.affected, &header.modified);
                }
                Err(error) => (error, serde_json::from_slice::<PartialHeader>(&json).ok().zip(Some(extent))),
            },
            Err(error) => (error, None),
        };
        self.reject(&place(), &error);
        match partial {
            // Looking up one of its packages then fails.
            Some((partial, extent)) => self.insert(extent, &partial.affected, ""),
            None => {
                let path = &self.index.paths[self.index.paths.len() - 1];
                for (ecosystem, section) in &mut self.index.by_ecosystem {
                    if !path.ends_with(".zip") || may_hold(path, &[*ecosystem].into()) {
                        section.unreadable.get_or_insert_with(&place);
                    }
                }
            }
        }
    }

    fn insert(&mut self, extent: Extent, affected: &[AffectedHeader], modified: &str) {
        let packages = affected.iter().filter_map(|affected| affected.package.as_ref());
        let keys = packages.filter_map(|package| {
            let ecosystem = Ecosystem::named(&package.ecosystem)?;
            Some((ecosystem, key(&ecosystem.normalize(&package.name))))
        });
        for (ecosystem, key) in keys.collect::<BTreeSet<_>>() {
            let Some(section) = self.index.by_ecosystem.get_mut(&ecosystem) else { continue };
            section.entries.push(Entry { key, path: self.index.paths.len() - 1, extent });
            let date = modified.get(.."YYYY-MM-DD".len());
            if date > section.date.as_deref() && date.and_then(age::seconds).is_some() {
                section.date = date.map(str::to_owned);
            }
        }
    }

    fn reject(&mut self, place: &str, error: &Error) {
        self.corrupt += 1;
        if self.corrupt <= MAX_GAPS {
            self.gaps.push(Gap::new(format!("the advisory {place} cannot be read: {error:#}")));
        }
    }

    fn finish(mut self) -> Result<(Index, Vec<Gap>)> {
        if !self.has_content {
            let cause = self.gaps.first().map_or("it needs OSV's JSON or `all.zip` files", |gap| &gap.reason);
            bail!("the advisory database holds no advisory: {cause}; {REMEDY}");
        }
        if self.corrupt > MAX_GAPS {
            self.gaps.push(Gap::new(format!("{} more advisories cannot be read", self.corrupt - MAX_GAPS)));
        }
        for section in self.index.by_ecosystem.values_mut() {
            section.entries.sort_by_key(|entry| entry.key);
        }
        Ok((self.index, self.gaps))
    }
}

/// `None` for valid JSON that is no advisory, such as a list of ids.
fn header(json: &[u8]) -> Result<Option<Header>> {
    if !json.trim_ascii_start().starts_with(b"{") {
        return serde_json::from_slice::<IgnoredAny>(json).map(|_| None).context("it is not JSON");
    }
    serde_json::from_slice(json).map(Some).or_else(|error| {
        let keys: BTreeMap<String, IgnoredAny> = serde_json::from_slice(json).context("it is not JSON")?;
        if keys.contains_key("affected") { Err(error.into()) } else { Ok(None) }
    })
}

/// A zip in a folder that is named for an ecosystem holds that ecosystem's advisories.
fn may_hold(zip: &str, wanted: &BTreeSet<Ecosystem>) -> bool {
    let folder = zip.rsplit('/').nth(1).and_then(|folder| folder.split(':').next()).unwrap_or_default();
    Ecosystem::named(folder).map_or(!OTHER_FOLDERS.contains(&folder), |ecosystem| wanted.contains(&ecosystem))
}

fn key(package: &str) -> u32 {
    crc32fast::hash(package.as_bytes())
}
