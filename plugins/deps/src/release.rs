//! One version of a package, and the flaws that it has.

use crate::affected::Coverage;
use crate::ecosystem::Ecosystem;
use crate::lock::STANDARD_LIBRARY;
use crate::version::Version;
use crate::vulnerability::Vulnerability;

pub struct Release<'a> {
    spelling: Option<&'a str>,
    /// `None` if it is not pinned, or has no place in the order.
    pub version: Option<Version>,
}

impl<'a> Release<'a> {
    pub fn new(ecosystem: Ecosystem, package: &str, spelling: Option<&'a str>) -> Self {
        let version = spelling.and_then(|text| {
            // `go 1.21` names a series, so only the flaws that its last patch still has are certain.
            let is_series = ecosystem == Ecosystem::Go && package == STANDARD_LIBRARY && text.split('.').count() == 2;
            if is_series { ecosystem.version(&format!("{text}.99")) } else { ecosystem.version(text) }
        });
        Self { spelling, version }
    }

    pub fn vulnerabilities<'c>(&self, coverages: &'c [Coverage]) -> Vec<Vulnerability<'c>> {
        Vulnerability::merge(coverages.iter().filter(|coverage| self.is_in(coverage)))
    }

    /// The ids of the advisories that may or may not cover it.
    pub fn undecided<'c>(&self, coverages: &'c [Coverage]) -> impl Iterator<Item = &'c str> {
        let undecided = coverages.iter().filter(|coverage| coverage.is_partial && !self.is_in(coverage));
        undecided.map(|coverage| coverage.advisory.id.as_str())
    }

    pub fn fix<'c>(&self, vulnerability: &Vulnerability<'c>) -> Option<&'c str> {
        vulnerability.fix(self.version.as_ref()?)
    }

    fn is_in(&self, coverage: &Coverage) -> bool {
        match &self.version {
            Some(version) => coverage.includes(version),
            None => coverage.includes_unordered(self.spelling),
        }
    }
}
