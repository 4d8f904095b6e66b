//! Matches the packages of lock files against a local OSV database.

mod advisory;
mod affected;
mod database;
mod ecosystem;
mod finding;
mod includes;
mod installed;
mod listing;
mod lock;
mod paths;
mod purl;
mod reach;
mod release;
mod scan;
mod severity;
#[cfg(test)]
mod tests;
mod text;
mod tools;
mod version;
mod vulnerability;

use std::collections::BTreeSet;

use agentsec_sdk::{Context, File, Manifest, Outcome, Plan, Plugin, Result, Setup, Tool, bail, files};
use serde::Deserialize;

use crate::database::{Database, GRANT, Index, REMEDY, age};
use crate::ecosystem::Ecosystem;
use crate::lock::{Format, Poms, REQUIREMENTS};

const DEFAULT_MAX_AGE_DAYS: u64 = 30;

/// The `deps` plugin.
#[derive(Default)]
pub struct Deps {
    setup: Setup,
    database: Option<Database>,
    /// The files that are requirements only because one includes them.
    included: BTreeSet<String>,
    poms: Poms,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Config {
    max_age_days: Option<u64>,
    /// The host only wants the list of packages, which takes no database.
    #[serde(default)]
    sbom: bool,
}

impl Plugin for Deps {
    fn manifest() -> Manifest {
        Manifest::new("deps", env!("CARGO_PKG_VERSION"), "Finds dependencies with known vulnerabilities")
            // A requirements file may include a file of any name, and code shows what is used.
            .reads(["**"])
            .data(GRANT)
            .data(reach::MODULES_GRANT)
            .data(reach::CRATES_GRANT)
    }

    fn prepare(setup: &Setup) -> Result<Plan> {
        let Config { max_age_days, sbom } = setup.config()?;
        let max_age_days = max_age_days.unwrap_or(DEFAULT_MAX_AGE_DAYS);
        if !setup.has_data(GRANT) && !sbom {
            if setup.is_named() {
                bail!(no_database());
            }
            return Ok(Plan::new([""; 0]).note(format!("dependencies were not checked: {}", no_database())));
        }
        let paths = files::glob("**").context("the target cannot be listed")?;
        let included = includes::find(&paths);
        let mut plan = Plan::new(Format::globs().chain(included.iter().map(|path| paths::glob_of(path))));
        if sbom {
            return Ok(plan.state(postcard::to_allocvec(&(Index::default(), included))?));
        }
        let mut wanted: BTreeSet<_> = paths.iter().flat_map(|path| ecosystems(path)).collect();
        if wanted.is_empty() {
            if !Database::is_small()? {
                return Ok(plan.note("there is no lock file, so the advisory database was not read"));
            }
            wanted.extend(Ecosystem::ALL);
        }
        let (index, gaps) = Index::build(&wanted)?;
        if let Some(note) = age::note(&index) {
            plan = plan.note(note);
        }
        if let Some(warning) = setup.now().and_then(|now| age::warning(&index, now, max_age_days)) {
            plan = plan.warning(warning);
        }
        Ok(plan.gaps(gaps).state(postcard::to_allocvec(&(index, included))?))
    }

    fn start(setup: &Setup, state: &[u8]) -> Result<Self> {
        let (index, included) = if state.is_empty() { Default::default() } else { postcard::from_bytes(state)? };
        let database = setup.has_data(GRANT).then(|| Database::new(index));
        Ok(Self { setup: setup.clone(), database, included, poms: Poms::default() })
    }

    fn scan_file(&self, file: &File) -> Result<Outcome> {
        match self.format(file.path) {
            Some(format) => scan::check(self, format, file),
            None => Ok(Outcome::default()),
        }
    }

    fn tools() -> Vec<Tool<Self>> {
        vec![tools::advisories(), listing::tool()]
    }
}

impl Deps {
    /// `None` for a file that does not list the project's dependencies.
    fn format(&self, path: &str) -> Option<&'static Format> {
        let format = Format::of(path).or(self.included.contains(path).then_some(&REQUIREMENTS))?;
        // An untrusted target may only pretend that a folder was installed.
        (self.setup.is_untrusted() || !installed::contains(path)).then_some(format)
    }

    fn database(&self) -> Result<&Database> {
        self.database.as_ref().with_context(no_database)
    }
}

/// Those whose advisories a file needs. What cannot be read here is reported when the file is scanned.
fn ecosystems(path: &str) -> Vec<Ecosystem> {
    let Some(format) = Format::of(path) else { return Vec::new() };
    let listed = || {
        let lock = format.parse(&File::new(path, &files::read_text(path).ok()?), &Poms::default()).ok()?;
        Some(lock.packages.iter().map(|package| package.ecosystem).collect())
    };
    format.ecosystem.map(|ecosystem| vec![ecosystem]).or_else(listed).unwrap_or_default()
}

fn no_database() -> String {
    format!("there is no advisory database; {REMEDY}")
}

agentsec_sdk::export!(Deps);
