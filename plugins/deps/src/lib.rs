//! Matches the packages of lock files against a local OSV database.

use agentsec_sdk::{Manifest, Plan, Plugin, Result, Setup, bail};

const GRANT: &str = "osv";
const NO_DATABASE: &str = "there is no advisory database; run `agentsec db update`, or pass `--osv-db`";
const FILES: [&str; 19] = [
    "**/Cargo.lock",
    "**/package-lock.json",
    "**/npm-shrinkwrap.json",
    "**/pnpm-lock.yaml",
    "**/yarn.lock",
    "**/requirements*.txt",
    "**/*-requirements.txt",
    "**/requirements/*.txt",
    "**/constraints*.txt",
    "**/poetry.lock",
    "**/uv.lock",
    "**/Pipfile.lock",
    "**/go.mod",
    "**/pom.xml",
    "**/gradle.lockfile",
    "**/buildscript-gradle.lockfile",
    "**/Gemfile.lock",
    "**/gems.locked",
    "**/composer.lock",
];

/// The `deps` plugin.
#[derive(Default)]
pub struct Deps;

impl Plugin for Deps {
    fn manifest() -> Manifest {
        Manifest::new("deps", env!("CARGO_PKG_VERSION"), "Finds dependencies with known vulnerabilities")
            .reads(FILES)
            .data(GRANT)
    }

    fn prepare(setup: &Setup) -> Result<Plan> {
        if setup.has_data(GRANT) {
            bail!("this build cannot read an advisory database");
        }
        if setup.is_named() {
            bail!(NO_DATABASE);
        }
        Ok(Plan::new([""; 0]).note(format!("dependencies were not checked: {NO_DATABASE}")))
    }
}

agentsec_sdk::export!(Deps);
