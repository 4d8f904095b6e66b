//! One version of a package, and the flaws that it has.

use std::collections::BTreeMap;

use crate::affected::Coverage;
use crate::ecosystem::Ecosystem;
use crate::lock::gomod::{STANDARD_LIBRARY, TOOLCHAIN};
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
            let is_go = ecosystem == Ecosystem::Go && [STANDARD_LIBRARY, TOOLCHAIN].contains(&package);
            let is_series = is_go && text.split('.').count() == 2;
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

    /// The one version to move to: of the fixed ones, that which ends most of its flaws, then has the fewest others,
    /// and then is the lowest.
    pub fn upgrade<'c>(&self, coverages: &'c [Coverage]) -> Option<(&'c Version, &'c str)> {
        let (own, others): (Vec<_>, Vec<_>) = coverages.iter().partition(|coverage| self.is_in(coverage));
        let installed = self.version.as_ref()?;
        let covering = |some: &[&Coverage], version| some.iter().filter(|it| it.includes(version)).count();
        let fixed: BTreeMap<_, _> = coverages.iter().flat_map(|coverage| coverage.fixes(installed)).collect();
        fixed.into_iter().min_by_key(|(version, _)| (covering(&own, version), covering(&others, version)))
    }

    fn is_in(&self, coverage: &Coverage) -> bool {
        match &self.version {
            Some(version) => coverage.includes(version),
            None => coverage.includes_unordered(self.spelling),
        }
    }
}
