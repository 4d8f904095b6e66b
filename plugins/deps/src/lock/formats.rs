//! Which files list dependencies, and the reader of each.

use agentsec_formats::value::SyntaxError;
use agentsec_sdk::File;

use super::maven::Poms;
use super::{Lock, bundler, cargo, composer, gomod, javascript, lines, maven, nuget, python, sbom};
use crate::ecosystem::Ecosystem::{self, Cargo, Go, Maven, Npm, NuGet, Packagist, PyPi, RubyGems};

pub const REQUIREMENTS: Format =
    Format::new(PyPi, python::requirements::NAMES, |file, _| python::requirements::parse(file));
const FORMATS: &[Format] = &[
    Format::new(Cargo, &["Cargo.lock"], |file, _| cargo::parse(file)),
    Format::new(Go, &["go.mod"], |file, _| gomod::parse(file)),
    Format::new(Maven, &["pom.xml"], maven::pom::parse),
    Format::new(Maven, &["gradle.lockfile", "*-gradle.lockfile"], |file, _| maven::gradle::parse(file)),
    Format::new(Maven, &["*.versions.toml"], |file, _| maven::catalog::parse(file)),
    Format::new(Npm, &["package-lock.json", "npm-shrinkwrap.json"], |file, _| javascript::npm::parse(file)),
    Format::new(Npm, &["pnpm-lock.yaml"], |file, _| javascript::pnpm::parse(file)),
    Format::new(Npm, &["yarn.lock"], |file, _| javascript::yarn::parse(file)),
    Format::new(Npm, &["bun.lock"], |file, _| javascript::bun::parse(file)),
    Format::new(Npm, &["deno.lock"], |file, _| javascript::deno::parse(file)),
    Format::new(NuGet, &["packages.lock.json", "packages.*.lock.json"], |file, _| nuget::lock::parse(file)),
    Format::new(NuGet, &["packages.config"], |file, _| nuget::config::parse(file)),
    Format::new(NuGet, nuget::project::NAMES, |file, _| nuget::project::parse(file)),
    Format::new(Packagist, &["composer.lock"], |file, _| composer::parse(file)),
    REQUIREMENTS,
    Format::new(PyPi, &["poetry.lock"], |file, _| python::poetry::parse(file)),
    Format::new(PyPi, &["uv.lock"], |file, _| python::uv::parse(file)),
    Format::new(PyPi, &["pdm.lock"], |file, _| python::pdm::parse(file)),
    Format::new(PyPi, &["pylock.toml", "pylock.*.toml"], |file, _| python::pylock::parse(file)),
    Format::new(PyPi, &["Pipfile.lock"], |file, _| python::pipenv::parse(file)),
    Format::new(RubyGems, &["Gemfile.lock", "gems.locked"], |file, _| bundler::parse(file)),
    Format { ecosystem: None, names: sbom::NAMES, parser: |file, _| sbom::parse(file) },
];

type Parser = fn(&File, &Poms) -> Result<Lock, SyntaxError>;

pub struct Format {
    /// `None` for a bill of materials, which may have packages of any.
    pub ecosystem: Option<Ecosystem>,
    /// How paths end. A name holds at most one `*`, and is then in lower case, so that matching needs no glob engine.
    names: &'static [&'static str],
    parser: Parser,
}

impl Format {
    const fn new(ecosystem: Ecosystem, names: &'static [&'static str], parser: Parser) -> Self {
        Self { ecosystem: Some(ecosystem), names, parser }
    }

    pub fn of(path: &str) -> Option<&'static Self> {
        let path = path.to_ascii_lowercase();
        FORMATS.iter().find(|format| format.names.iter().any(|name| ends_like(&path, name)))
    }

    pub fn globs() -> impl Iterator<Item = String> {
        FORMATS.iter().flat_map(|format| format.names).map(|name| format!("**/{name}"))
    }

    pub fn has_includes(&self) -> bool {
        self.names == python::requirements::NAMES
    }

    /// The packages come in the order of the file.
    pub fn parse(&self, file: &File, poms: &Poms) -> Result<Lock, SyntaxError> {
        if let Some((offset, _)) = lines(file.text).find(|(_, line)| line.starts_with("<<<<<<<")) {
            return Err(SyntaxError::new(offset, "it has an unresolved merge conflict"));
        }
        let mut lock = (self.parser)(file, poms)?;
        lock.packages.sort_by_key(|package| package.range.start);
        Ok(lock)
    }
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
