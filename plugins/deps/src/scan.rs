//! Checks one lock file, and says what in it could not be checked.

use std::collections::{BTreeMap, BTreeSet};

use agentsec_formats::value::{SyntaxError, line_of};
use agentsec_sdk::{File, Gap, Outcome, Result, bail};

use crate::Deps;
use crate::affected::Coverage;
use crate::database::{self, Catalog};
use crate::finding::Flaw;
use crate::includes::Walk;
use crate::lock::{Format, Lock, Package, Routes};
use crate::reach::Code;
use crate::release::Release;
use crate::text::list_first;

/// An included file may be checked with each file that includes it. The host lists each finding and gap once.
pub fn check(deps: &Deps, format: &Format, file: &File) -> Result<Outcome> {
    let (mut walk, mut outcome) = (Walk::default(), Outcome::default());
    match format.parse(file, &deps.poms) {
        Ok(lock) => add(deps, file, &lock, &mut walk, &mut outcome)?,
        // A test's fixture may be broken on purpose.
        Err(error) if file.is_test_or_example() && !deps.setup.is_untrusted() => {
            outcome.gaps.push(Gap::new(unparsed(file, error)).path(file.path));
        }
        Err(error) => bail!(unparsed(file, error)),
    }
    let own_gaps = outcome.gaps.len();
    while let Some((path, text)) = walk.next_file() {
        let file = &File::new(&path, &text);
        match format.parse(file, &deps.poms) {
            Ok(lock) => add(deps, file, &lock, &mut walk, &mut outcome)?,
            Err(error) => outcome.gaps.push(Gap::limit(unparsed(file, error)).path(file.path)),
        }
    }
    // The host tells a lock file by its name, so what an included file lost is charged to this one too.
    let lost = outcome.gaps[own_gaps..].iter().filter(|gap| gap.properties == Gap::limit("").properties);
    let paths: BTreeSet<_> = lost.filter_map(|gap| gap.path.clone()).collect();
    if !paths.is_empty() {
        let reason = format!("what it includes was not checked in full: {}", list_first(paths.iter()));
        outcome.gaps.push(Gap::limit(reason).path(file.path));
    }
    Ok(outcome)
}

/// The check of one file's packages.
struct Check<'a> {
    deps: &'a Deps,
    file: &'a File<'a>,
    routes: Routes<'a>,
    code: Code<'a>,
    outcome: Outcome,
    unpinned: Vec<&'a String>,
    undecided: BTreeSet<String>,
}

fn add(deps: &Deps, file: &File, lock: &Lock, walk: &mut Walk, into: &mut Outcome) -> Result<()> {
    let mut check = Check {
        deps,
        file,
        routes: lock.graph.routes(),
        code: Code::new(file, lock, &deps.setup),
        outcome: Outcome { gaps: unread_lines(file, lock, &walk.follow(file, lock)), ..Outcome::default() },
        unpinned: lock.remote.iter().collect(),
        undecided: BTreeSet::new(),
    };
    let database = deps.database()?;
    for ecosystem in lock.packages.iter().map(|package| package.ecosystem).collect::<BTreeSet<_>>() {
        match database.catalog(ecosystem)? {
            Some(catalog) => check.ecosystem(catalog, &lock.packages)?,
            None if deps.setup.is_named() => check.outcome.gaps.push(Gap::limit(database::lacks(ecosystem))),
            None => check.outcome.gaps.push(Gap::new(database::lacks(ecosystem))),
        }
        check.outcome.gaps.extend(database.unreadable(ecosystem)?);
    }
    let Check { mut outcome, unpinned, undecided, .. } = check;
    if !undecided.is_empty() {
        let advisories = list_first(undecided.iter());
        outcome
            .gaps
            .push(Gap::undecidable(format!("the versions in these advisories cannot be compared: {advisories}")));
    }
    outcome.gaps.extend(unchecked(unpinned, "not pinned to a release"));
    outcome.gaps.extend(unchecked(lock.unsupported.iter().collect(), "of no registry or release that is known here"));
    outcome.findings.sort_by_key(|finding| finding.span.start);
    into.findings.append(&mut outcome.findings);
    into.rules.append(&mut outcome.rules);
    into.gaps.extend(outcome.gaps.into_iter().map(|gap| gap.path(file.path)));
    Ok(())
}

impl<'a> Check<'a> {
    fn ecosystem(&mut self, mut catalog: Catalog, packages: &'a [Package]) -> Result<()> {
        let ecosystem = catalog.ecosystem;
        let mut by_name = BTreeMap::<_, BTreeMap<_, Vec<_>>>::new();
        for package in packages.iter().filter(|package| package.ecosystem == ecosystem) {
            let versions = by_name.entry((ecosystem.normalize(&package.name), package.system.as_deref())).or_default();
            versions.entry(&package.version).or_default().push(package);
        }
        for ((name, system), versions) in by_name {
            let advisories = catalog.advisories(&name, system)?;
            let coverages: Vec<_> = advisories.iter().map(|advisory| Coverage::new(ecosystem, advisory)).collect();
            versions.into_values().for_each(|copies| self.version(&name, &copies, &coverages));
        }
        self.outcome.gaps.extend(catalog.gaps);
        Ok(())
    }

    /// A version that is listed twice is reported where it first stands.
    fn version(&mut self, name: &str, copies: &[&'a Package], coverages: &[Coverage]) {
        let (package, setup) = (copies[0], &self.deps.setup);
        let release = Release::new(package.ecosystem, name, package.version.as_deref());
        match release.version {
            Some(_) => self.undecided.extend(release.undecided(coverages).map(|id| format!("{id} ({name})"))),
            None => self.unpinned.push(&package.name),
        }
        let mut vulnerabilities = release.vulnerabilities(coverages);
        // The host knows only the id, but the user may have turned the flaw off by another name.
        vulnerabilities.retain(|it| it.aliases().iter().all(|alias| setup.is_enabled(alias)));
        if vulnerabilities.is_empty() {
            return;
        }
        let role = copies.iter().map(|copy| self.routes.role(copy)).min_by_key(|role| role.rank()).unwrap_or_default();
        let upgrade = release.upgrade(coverages);
        for vulnerability in &vulnerabilities {
            let fix = release.fix(vulnerability);
            let upgrade = upgrade.filter(|(version, _)| !vulnerability.includes(version)).map(|(_, spelling)| spelling);
            let reach = self.code.reach(package, vulnerability);
            self.outcome
                .findings
                .push(Flaw { package, role: &role, vulnerability, fix, upgrade, reach }.finding(self.file));
            self.outcome.rules.push(vulnerability.rule());
        }
    }
}

pub fn unparsed(file: &File, error: SyntaxError) -> String {
    format!("{}; no dependency was checked, so repair or regenerate the file", error.describe(file.text))
}

fn unchecked(mut names: Vec<&String>, why: &str) -> Option<Gap> {
    names.sort_by_cached_key(|name| name.to_lowercase());
    let (subject, verb) = if names.len() == 1 { ("dependency is", "was") } else { ("dependencies are", "were") };
    let (count, listed) = (names.len(), list_first(names.iter()));
    (count > 0).then(|| Gap::undecidable(format!("{count} {subject} {why}, and {verb} not checked: {listed}")))
}

fn unread_lines(file: &File, lock: &Lock, unfollowed: &[(usize, &str)]) -> Vec<Gap> {
    let mut by_reason = BTreeMap::<_, Vec<_>>::new();
    for (offset, why) in unfollowed {
        by_reason.entry(format!("an included file was not checked, since {why}")).or_default().push(*offset);
    }
    let unread = ("what cannot be parsed was not checked".to_owned(), lock.unread.clone());
    let kinds = [unread].into_iter().chain(by_reason).filter(|(_, offsets)| !offsets.is_empty());
    let gaps = kinds.map(|(reason, offsets)| {
        let lines = list_first(offsets.iter().map(|offset| format!("line {}", line_of(file.text, *offset))));
        Gap::limit(format!("{lines}: {reason}"))
    });
    gaps.collect()
}
