//! The local OSV database, from which only the advisories in question are read.

pub mod age;
mod index;
mod storage;

use std::cell::OnceCell;
use std::collections::BTreeMap;

use agentsec_sdk::{Context, Gap, Result, anyhow};
use serde_json::Value;

pub use self::index::Index;
use self::storage::Reader;
use crate::advisory::Advisory;
use crate::ecosystem::Ecosystem;

pub const GRANT: &str = "osv";
pub const REMEDY: &str = "run `agentsec db update`, or pass `--osv-db`";
/// What takes some tens of milliseconds to index.
const SMALL_BYTES: u64 = 2 << 20;

type Built = Result<(Index, Vec<Gap>)>;

#[derive(Default)]
pub struct Database {
    prepared: Index,
    /// For an ecosystem that the target has no lock file of today, but that history or a model asks about.
    late: [OnceCell<Built>; Ecosystem::ALL.len()],
}

/// The advisories of one ecosystem.
pub struct Catalog<'a> {
    pub ecosystem: Ecosystem,
    /// What could not be read, besides what the plan has told of.
    pub gaps: Vec<Gap>,
    index: &'a Index,
    reader: Reader,
}

impl Database {
    pub fn new(prepared: Index) -> Self {
        Self { prepared, ..Self::default() }
    }

    /// Whether it is cheap enough to read when no lock file needs it.
    pub fn is_small() -> Result<bool> {
        Ok(storage::list("**/{all.zip,*.json}")?.iter().map(|(_, size)| size).sum::<u64>() <= SMALL_BYTES)
    }

    /// `None` if it has no advisory for the ecosystem.
    pub fn catalog(&self, ecosystem: Ecosystem) -> Result<Option<Catalog<'_>>> {
        let (index, gaps) = self.index(ecosystem)?;
        Ok((!index.by_ecosystem[&ecosystem].is_empty()).then(|| Catalog {
            ecosystem,
            gaps,
            index,
            reader: Reader::new(),
        }))
    }

    /// The work that any lock file loses if an advisory is too corrupt to say which packages it is about.
    pub fn unreadable(&self, ecosystem: Ecosystem) -> Result<Option<Gap>> {
        Ok(self.index(ecosystem)?.0.by_ecosystem[&ecosystem]
            .unreadable
            .as_ref()
            .map(|place| Gap::limit(format!("the corrupt advisory {place} may be about these dependencies; {REMEDY}"))))
    }

    fn index(&self, ecosystem: Ecosystem) -> Result<(&Index, Vec<Gap>)> {
        if self.prepared.by_ecosystem.contains_key(&ecosystem) {
            return Ok((&self.prepared, Vec::new()));
        }
        let late = self.late[ecosystem as usize].get_or_init(|| Index::build(&[ecosystem].into()));
        late.as_ref().map(|(index, gaps)| (index, gaps.clone())).map_err(|error| anyhow!("{error:#}"))
    }
}

impl Catalog<'_> {
    /// The advisories in force for a package, whose name is normalized. Each keeps only what it says of this package,
    /// and of this release of its `system`.
    pub fn advisories(&mut self, package: &str, system: Option<&str>) -> Result<Vec<Advisory>> {
        let mut by_id = BTreeMap::<String, Advisory>::new();
        for (path, extent) in self.index.find(self.ecosystem, package) {
            let json = self.reader.read(path, extent);
            let json = json.with_context(|| format!("`{path}` in the advisory database changed during the scan"))?;
            match serde_json::from_slice::<Advisory>(&json) {
                // Of two copies, the later one counts.
                Ok(advisory) if by_id.get(&advisory.id).is_some_and(|kept| kept.modified >= advisory.modified) => {}
                Ok(advisory) => drop(by_id.insert(advisory.id.clone(), advisory)),
                Err(error) => {
                    let id = &serde_json::from_slice::<Value>(&json).unwrap_or_default()["id"];
                    self.gaps.push(Gap::limit(format!("the advisory {id} in `{path}` cannot be read: {error}")));
                }
            }
        }
        let in_force = by_id.into_values().filter(|advisory| advisory.withdrawn.is_empty());
        Ok(in_force.filter_map(|advisory| self.narrowed(advisory, package, system)).collect())
    }

    fn narrowed(&self, mut advisory: Advisory, package: &str, system: Option<&str>) -> Option<Advisory> {
        advisory.affected.retain(|affected| {
            affected.package.as_ref().is_some_and(|named| {
                // As in `Debian:12` and `Ubuntu:Pro:22.04:LTS`.
                let release = named.ecosystem.split(':').skip(1).find(|part| *part != "Pro");
                Ecosystem::named(&named.ecosystem) == Some(self.ecosystem)
                    && (system.is_none() || release.is_none() || release == system)
                    && self.ecosystem.normalize(&named.name) == package
            })
        });
        (!advisory.affected.is_empty()).then_some(advisory)
    }
}

/// Why a lock file of this ecosystem cannot be checked.
pub fn lacks(ecosystem: Ecosystem) -> String {
    format!("the advisory database has nothing for {ecosystem}; run `agentsec db update --ecosystems {ecosystem}`")
}
