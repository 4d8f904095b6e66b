//! The package registries that are known, and how each spells names and orders versions.

use std::borrow::Cow;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::version::{self, Version};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Ecosystem {
    Alpine,
    Cargo,
    Debian,
    Go,
    Maven,
    Npm,
    NuGet,
    Packagist,
    PyPi,
    RubyGems,
    Ubuntu,
}

impl Ecosystem {
    pub const ALL: [Self; 11] = [
        Self::Alpine,
        Self::Cargo,
        Self::Debian,
        Self::Go,
        Self::Maven,
        Self::Npm,
        Self::NuGet,
        Self::Packagist,
        Self::PyPi,
        Self::RubyGems,
        Self::Ubuntu,
    ];

    /// From OSV's name, which may go on with a colon and a repository or a release.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.split(':').next()?;
        Self::ALL.into_iter().find(|ecosystem| ecosystem.name().eq_ignore_ascii_case(name))
    }

    /// As OSV spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Alpine => "Alpine",
            Self::Cargo => "crates.io",
            Self::Debian => "Debian",
            Self::Go => "Go",
            Self::Maven => "Maven",
            Self::Npm => "npm",
            Self::NuGet => "NuGet",
            Self::Packagist => "Packagist",
            Self::PyPi => "PyPI",
            Self::RubyGems => "RubyGems",
            Self::Ubuntu => "Ubuntu",
        }
    }

    /// Whether it is an operating system, whose advisories are for one release each.
    pub fn is_system(self) -> bool {
        matches!(self, Self::Alpine | Self::Debian | Self::Ubuntu)
    }

    /// The one spelling of all the names that the registry takes for the same package.
    pub fn normalize(self, package: &str) -> Cow<'_, str> {
        match self {
            Self::PyPi => {
                let words: Vec<_> = package.split(['-', '_', '.']).filter(|word| !word.is_empty()).collect();
                words.join("-").to_ascii_lowercase().into()
            }
            Self::NuGet | Self::Packagist => package.to_ascii_lowercase().into(),
            _ => package.into(),
        }
    }

    /// `None` for what has no place in the order, such as a branch.
    pub fn version(self, text: &str) -> Option<Version> {
        let parse = match self {
            Self::Cargo | Self::Go | Self::Npm => version::semver::parse,
            Self::Alpine => version::alpine::parse,
            Self::Debian | Self::Ubuntu => version::debian::parse,
            Self::NuGet => |text: &str| version::semver::parse(&text.to_ascii_lowercase()),
            Self::Maven => version::maven::parse,
            Self::Packagist => version::composer::parse,
            Self::PyPi => version::pep440::parse,
            Self::RubyGems => version::rubygems::parse,
        };
        parse(text.trim())
    }
}

impl fmt::Display for Ecosystem {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name())
    }
}
