//! What a model may ask this plugin.

use std::cmp::Reverse;

use agentsec_sdk::{Answer, Context, Result, Severity, Tool};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use crate::affected::Coverage;
use crate::ecosystem::Ecosystem;
use crate::release::Release;
use crate::{Deps, database};

const MAX_LISTED: usize = 20;

#[derive(Deserialize, JsonSchema)]
struct Query {
    /// One of `crates.io`, `Go`, `Maven`, `npm`, `NuGet`, `Packagist`, `PyPI` and `RubyGems`.
    ecosystem: String,
    /// For Maven, `group:artifact`.
    package: String,
    /// One exact version.
    version: String,
}

pub fn advisories() -> Tool<Deps> {
    let description = "Lists the known vulnerabilities of one version of a package, the most severe first, \
                       from the local OSV database.";
    Tool::new("advisories", description, look_up).offered_if(|deps: &Deps| deps.database.is_some())
}

fn look_up(deps: &Deps, query: Query) -> Result<Answer> {
    let registries = || Ecosystem::ALL.into_iter().filter(|ecosystem| !ecosystem.is_system()).map(Ecosystem::name);
    let ecosystem = Ecosystem::named(&query.ecosystem)
        .filter(|ecosystem| !ecosystem.is_system())
        .with_context(|| format!("the ecosystem must be one of {}", Vec::from_iter(registries()).join(", ")))?;
    let name = ecosystem.normalize(&query.package);
    let release = Release::new(ecosystem, &name, Some(&query.version));
    release.version.as_ref().with_context(|| format!("`{}` is not one exact version", query.version))?;

    let mut catalog = deps.database()?.catalog(ecosystem)?.with_context(|| database::lacks(ecosystem))?;
    let advisories = catalog.advisories(&name, None)?;
    let coverages: Vec<_> = advisories.iter().map(|advisory| Coverage::new(ecosystem, advisory)).collect();
    let mut found = release.vulnerabilities(&coverages);
    found.sort_by_key(|vulnerability| Reverse(vulnerability.severity()));
    let listed = found.iter().take(MAX_LISTED).map(|vulnerability| {
        json!({
            "id": vulnerability.id(),
            "aliases": vulnerability.aliases(),
            "severity": label(vulnerability.severity()),
            "summary": vulnerability.title(),
            "details": vulnerability.details(),
            "fixed_in": release.fix(vulnerability),
        })
    });
    let unchecked = release.undecided(&coverages).chain(catalog.gaps.iter().map(|gap| gap.reason.as_str()));
    let (listed, unchecked): (Vec<_>, Vec<_>) = (listed.collect(), unchecked.collect());
    Answer::new(&json!({ "count": found.len(), "vulnerabilities": listed, "unchecked": unchecked }))
}

fn label(severity: Severity) -> &'static str {
    match severity {
        Severity::Info => "info",
        Severity::Low => "low",
        Severity::Medium => "medium",
        Severity::High => "high",
        Severity::Critical => "critical",
    }
}
