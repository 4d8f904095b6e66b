//! The package that a finding is about, and the upgrades that end such findings.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::{Finding, Report};

/// As its plugin gave it. `None` stands for what is not known.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Dependency {
    pub ecosystem: String,
    pub package: String,
    pub version: Option<String>,
    /// The lowest version that ends this flaw.
    pub fixed: Option<String>,
    /// The one version that is advised for the package, if that ends this flaw.
    pub upgrade: Option<String>,
    pub direct: Option<bool>,
    /// Only development needs it.
    pub development: Option<bool>,
    /// The names from a direct dependency down to the one that requires it.
    pub chain: Vec<String>,
    /// Sentences on how the package and its version come to be in the project.
    pub origin: Option<String>,
    /// The package itself is the attack.
    pub malicious: bool,
    pub reach: Reach,
    pub reach_reason: Option<String>,
}

/// Whether the project uses the flawed code.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Reach {
    Used,
    Unreached,
    #[default]
    Unknown,
}

/// The findings about one version of a package in one file that one change ends, or that none does.
pub struct Upgrade<'a> {
    pub dependency: &'a Dependency,
    /// The most severe first.
    pub findings: Vec<&'a Finding>,
}

impl Dependency {
    pub fn texts_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let Self { ecosystem, package, version, fixed, upgrade, chain, origin, reach_reason, .. } = self;
        let optional = [version, fixed, upgrade, origin, reach_reason].into_iter().flatten();
        [ecosystem, package].into_iter().chain(optional).chain(chain)
    }
}

impl Report {
    /// In the order of their most severe findings.
    pub fn upgrades(&self) -> Vec<Upgrade<'_>> {
        let (mut upgrades, mut indexes) = (Vec::<Upgrade>::new(), HashMap::new());
        for finding in self.ranked_findings() {
            let Some(dependency) = finding.dependency.as_deref() else { continue };
            let Dependency { ecosystem, package, version, upgrade, malicious, .. } = dependency;
            let key = (&finding.location.path, &finding.commit, ecosystem, package, version, upgrade, malicious);
            let index = *indexes.entry(key).or_insert(upgrades.len());
            match upgrades.get_mut(index) {
                Some(upgrade) => upgrade.findings.push(finding),
                None => upgrades.push(Upgrade { dependency, findings: vec![finding] }),
            }
        }
        upgrades
    }
}

impl Upgrade<'_> {
    /// Such as `Raise owl from 1.0 to 2.4.1 to fix these 12`. It is not yet fit to print.
    pub fn advice(&self) -> String {
        let Dependency { package, version, upgrade, malicious, .. } = self.dependency;
        let version = version.as_deref().unwrap_or("(any version)");
        let them = match self.findings.len() {
            1 => "this flaw".to_owned(),
            count => format!("these {count}"),
        };
        match upgrade {
            _ if *malicious => {
                format!("Remove {package} {version}, and rotate the secrets of any machine that installed it")
            }
            Some(upgrade) => format!("Raise {package} from {version} to {upgrade} to fix {them}"),
            None => format!("No upgrade of {package} {version} is known to fix {them}"),
        }
    }
}
