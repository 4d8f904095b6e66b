//! Checks one lock file, and says what in it could not be checked.

use std::collections::{BTreeMap, BTreeSet};

use agentsec_sdk::{Confidence, File, Finding, Gap, Outcome, Result, Setup, bail};

use crate::affected::Coverage;
use crate::database::{self, Catalog, Database};
use crate::lock::{Format, Lock, Package};
use crate::release::Release;
use crate::text::{line_at, some_of};
use crate::vulnerability::Vulnerability;

const MALICIOUS: &str = "It is malicious: remove it, and rotate the secrets of any machine that installed it.";

pub fn check(setup: &Setup, database: &Database, file: &File) -> Result<Outcome> {
    let Some(format) = Format::of(file.path) else { return Ok(Outcome::default()) };
    let mut outcome = Outcome::default();
    match format.parse(file) {
        Ok(lock) => {
            outcome.gaps.extend(unread_lines(file, &lock));
            if !lock.packages.is_empty() {
                match database.catalog(format.ecosystem)? {
                    Some(catalog) => check_packages(setup, catalog, file, &lock.packages, &mut outcome)?,
                    None => outcome.gaps.push(Gap::new(database::lacks(format.ecosystem))),
                }
            }
        }
        Err(error) => {
            let (line, reason) = (line_at(file.text, error.offset), error.reason);
            let reason = format!("line {line}: {reason}; no dependency was checked, so repair or regenerate the file");
            // A test's fixture may be broken on purpose.
            if !file.is_test_or_example() || setup.is_untrusted() {
                bail!(reason);
            }
            outcome.gaps.push(Gap::new(reason));
        }
    }
    outcome.gaps = outcome.gaps.into_iter().map(|gap| gap.path(file.path)).collect();
    Ok(outcome)
}

fn check_packages(
    setup: &Setup,
    mut catalog: Catalog,
    file: &File,
    packages: &[Package],
    outcome: &mut Outcome,
) -> Result<()> {
    let ecosystem = catalog.ecosystem;
    // A version that is listed twice is reported where it first stands.
    let mut by_name = BTreeMap::<_, BTreeMap<_, _>>::new();
    for package in packages {
        by_name.entry(ecosystem.normalize(&package.name)).or_default().entry(&package.version).or_insert(package);
    }
    let (mut unpinned, mut undecided) = (Vec::new(), BTreeSet::new());
    for (name, versions) in by_name {
        let advisories = catalog.advisories(&name)?;
        let coverages: Vec<_> = advisories.iter().map(|advisory| Coverage::new(ecosystem, advisory)).collect();
        for package in versions.into_values() {
            let release = Release::new(ecosystem, &name, package.version.as_deref());
            match release.version {
                Some(_) => undecided.extend(release.undecided(&coverages).map(|id| format!("{id} ({name})"))),
                None => unpinned.push(&package.name),
            }
            for vulnerability in release.vulnerabilities(&coverages) {
                // The host knows only the id, but the user may have turned the flaw off by another name.
                if vulnerability.aliases().iter().all(|alias| setup.is_enabled(alias)) {
                    outcome.findings.push(finding(file, package, &vulnerability, release.fix(&vulnerability)));
                    outcome.rules.push(vulnerability.rule());
                }
            }
        }
    }
    outcome.findings.sort_by_key(|finding| finding.span.start);
    outcome.gaps.extend(catalog.gaps);
    if !unpinned.is_empty() {
        let (count, names) = (unpinned.len(), some_of(unpinned.iter()));
        let subject = if count == 1 {
            "dependency is not pinned to a release, and was"
        } else {
            "dependencies are not pinned to a release, and were"
        };
        outcome.gaps.push(Gap::new(format!("{count} {subject} not checked: {names}")));
    }
    if !undecided.is_empty() {
        let advisories = some_of(undecided.iter());
        outcome.gaps.push(Gap::new(format!("the versions in these advisories cannot be compared: {advisories}")));
    }
    Ok(())
}

fn finding(file: &File, package: &Package, vulnerability: &Vulnerability, fix: Option<&str>) -> Finding {
    let (name, version) = (&package.name, package.version.as_deref().unwrap_or("(any version)"));
    let aliases = vulnerability.aliases();
    let aliases = if aliases.is_empty() { String::new() } else { format!(" ({})", some_of(aliases.iter())) };
    let fix = fix.map_or("No fixed version is known.".to_owned(), |fix| format!("Fixed in {fix}."));
    let mut sentences = vec![format!("{name} {version}: {}{aliases}.", vulnerability.title()), fix];
    sentences
        .extend(vulnerability.is_malicious().then_some(MALICIOUS).into_iter().chain(package.doubt).map(str::to_owned));
    let confidence = if package.doubt.is_some() { Confidence::Medium } else { Confidence::High };
    Finding::new(vulnerability.id(), sentences.join(" "), file.span(package.range.clone())).confidence(confidence)
}

fn unread_lines(file: &File, lock: &Lock) -> impl Iterator<Item = Gap> {
    let kinds = [
        (&lock.unread, "what cannot be parsed was not checked"),
        (&lock.unfollowed, "an included file was not checked, since only names such as `requirements*.txt` are read"),
    ];
    kinds.into_iter().filter(|(offsets, _)| !offsets.is_empty()).map(|(offsets, reason)| {
        let lines = some_of(offsets.iter().map(|offset| format!("line {}", line_at(file.text, *offset))));
        Gap::new(format!("{lines}: {reason}"))
    })
}
