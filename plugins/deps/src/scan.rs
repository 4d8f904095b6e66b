//! Checks one lock file, and says what in it could not be checked.

use std::collections::{BTreeMap, BTreeSet};

use agentsec_sdk::{Confidence, File, Finding, Gap, Outcome, Result, Setup, bail};

use crate::affected::Coverage;
use crate::database::{self, Catalog, Database};
use crate::ecosystem::Ecosystem;
use crate::includes::Walk;
use crate::lock::{Format, Lock, Package};
use crate::release::Release;
use crate::text::{line_at, some_of};
use crate::tree::SyntaxError;
use crate::vulnerability::Vulnerability;

const MALICIOUS: &str = "It is malicious: remove it, and rotate the secrets of any machine that installed it.";

/// An included file may be checked with each file that includes it. The host lists each finding and gap once.
pub fn check(setup: &Setup, database: &Database, format: &Format, file: &File) -> Result<Outcome> {
    let mut check = Check { setup, database, walk: Walk::default(), outcome: Outcome::default() };
    match format.parse(file) {
        Ok(lock) => check.add(format.ecosystem, file, &lock)?,
        // A test's fixture may be broken on purpose.
        Err(error) if file.is_test_or_example() && !setup.is_untrusted() => {
            check.outcome.gaps.push(Gap::new(unparsed(file, error)).path(file.path));
        }
        Err(error) => bail!(unparsed(file, error)),
    }
    let own_gaps = check.outcome.gaps.len();
    while let Some((path, text)) = check.walk.next_file() {
        let file = &File::new(&path, &text);
        match format.parse(file) {
            Ok(lock) => check.add(format.ecosystem, file, &lock)?,
            Err(error) => check.outcome.gaps.push(Gap::limit(unparsed(file, error)).path(file.path)),
        }
    }
    // The host tells a lock file by its name, so what an included file lost is charged to this one too.
    let lost = check.outcome.gaps[own_gaps..].iter().filter(|gap| gap.properties == Gap::limit("").properties);
    let paths: BTreeSet<_> = lost.filter_map(|gap| gap.path.clone()).collect();
    if !paths.is_empty() {
        let reason = format!("what it includes was not checked in full: {}", some_of(paths.iter()));
        check.outcome.gaps.push(Gap::limit(reason).path(file.path));
    }
    Ok(check.outcome)
}

/// The check of one lock file, and of the files that it includes.
struct Check<'a> {
    setup: &'a Setup,
    database: &'a Database,
    walk: Walk,
    outcome: Outcome,
}

impl Check<'_> {
    fn add(&mut self, ecosystem: Ecosystem, file: &File, lock: &Lock) -> Result<()> {
        let mut own = Outcome { gaps: unread_lines(file, lock, &self.walk.follow(file, lock)), ..Outcome::default() };
        let mut unpinned: Vec<_> = lock.remote.iter().collect();
        if !lock.packages.is_empty() {
            match self.database.catalog(ecosystem)? {
                Some(catalog) => unpinned.extend(check_packages(self.setup, catalog, file, &lock.packages, &mut own)?),
                None if self.setup.is_named() => own.gaps.push(Gap::limit(database::lacks(ecosystem))),
                None => own.gaps.push(Gap::new(database::lacks(ecosystem))),
            }
            own.gaps.extend(self.database.unreadable(ecosystem)?);
        }
        if !unpinned.is_empty() {
            unpinned.sort_by_cached_key(|name| ecosystem.normalize(name));
            let (count, names) = (unpinned.len(), some_of(unpinned.iter()));
            let subject = if count == 1 {
                "dependency is not pinned to a release, and was"
            } else {
                "dependencies are not pinned to a release, and were"
            };
            own.gaps.push(Gap::undecidable(format!("{count} {subject} not checked: {names}")));
        }
        self.outcome.findings.append(&mut own.findings);
        self.outcome.rules.append(&mut own.rules);
        self.outcome.gaps.extend(own.gaps.into_iter().map(|gap| gap.path(file.path)));
        Ok(())
    }
}

fn unparsed(file: &File, error: SyntaxError) -> String {
    let (line, reason) = (line_at(file.text, error.offset), error.reason);
    format!("line {line}: {reason}; no dependency was checked, so repair or regenerate the file")
}

/// Returns the names of those that are not pinned.
fn check_packages<'a>(
    setup: &Setup,
    mut catalog: Catalog,
    file: &File,
    packages: &'a [Package],
    outcome: &mut Outcome,
) -> Result<Vec<&'a String>> {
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
    if !undecided.is_empty() {
        let advisories = some_of(undecided.iter());
        outcome
            .gaps
            .push(Gap::undecidable(format!("the versions in these advisories cannot be compared: {advisories}")));
    }
    Ok(unpinned)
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

fn unread_lines(file: &File, lock: &Lock, unfollowed: &[(usize, &str)]) -> Vec<Gap> {
    let mut by_reason = BTreeMap::<_, Vec<_>>::new();
    for (offset, why) in unfollowed {
        by_reason.entry(format!("an included file was not checked, since {why}")).or_default().push(*offset);
    }
    let unread = ("what cannot be parsed was not checked".to_owned(), lock.unread.clone());
    let kinds = [unread].into_iter().chain(by_reason).filter(|(_, offsets)| !offsets.is_empty());
    let gaps = kinds.map(|(reason, offsets)| {
        let lines = some_of(offsets.iter().map(|offset| format!("line {}", line_at(file.text, *offset))));
        Gap::limit(format!("{lines}: {reason}"))
    });
    gaps.collect()
}
