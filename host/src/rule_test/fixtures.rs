//! Tests a plugin: scans its fixtures as any target is scanned, and compares the report with their annotations.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Result, ensure};

use super::annotations::{self, Expectation};
use super::scorecard::Scorecard;
use crate::findings::{Lines, Problem, TestResults};
use crate::scan::{Progress, Scanner};

/// The scanner's target is `folder`. Fails only on a usage error, such as a folder that announces no finding.
pub async fn test_plugin(scanner: &Scanner, folder: &Path, progress: &Progress) -> Result<TestResults> {
    let shown = |path: &str| folder.join(path).display().to_string();
    let placed = |problem: Problem| Problem { path: problem.path.as_deref().map(shown), ..problem };
    let report = scanner.scan(progress).await;
    let mut card = Scorecard::default();

    // A plugin may also declare a rule along with its findings.
    card.rules.extend(scanner.catalog().await?.rules.into_iter().map(|rule| rule.id));
    card.rules.extend(report.rules.into_iter().map(|rule| rule.id));
    let (about_rules, notes): (Vec<_>, _) = report.gaps.into_iter().map(placed).partition(|it| it.rule_id.is_some());
    card.results.notes = notes;
    card.results.failures = report.failures.into_iter().map(placed).chain(about_rules).collect();
    card.failed.extend(card.results.failures.iter().filter_map(|failure| failure.rule_id.clone()));
    if scanner.plugins().next().is_none() {
        return Ok(card.results);
    }

    let mut found = BTreeMap::<&str, BTreeSet<_>>::new();
    for finding in &report.findings {
        let place = &finding.location;
        found.entry(&place.path).or_default().insert((place.start.line, finding.rule_id.as_str()));
    }
    // Other files are only there to be pulled, and need not be text.
    let is_annotated = |_: &str, text: &str| if annotations::read(text).is_empty() { vec![] } else { vec![0] };
    let texts = scanner.classify(scanner.files().map(str::to_owned).collect(), is_annotated).await?;
    for (path, _) in texts.iter().filter(|(_, marks)| !marks.is_empty()) {
        found.entry(path).or_default();
    }

    let mut announces_findings = false;
    for (path, found) in found {
        let masked = scanner.read_masked(path).await?;
        let (annotations, lines) = (annotations::read(&masked), Lines::new(&masked));
        announces_findings |= annotations.iter().any(|it| it.expectation() == Expectation::Finding);
        card.results.test_files += 1;
        for mismatch in card.compare(&annotations, &found) {
            let rule_id = scanner.mask(mismatch.rule_id).await?;
            card.results.differences.push(mismatch.quote(&shown(path), &masked, &lines, rule_id));
        }
    }
    // A plugin that does nothing would pass such a test.
    ensure!(
        announces_findings || !card.results.is_pass(),
        "no file in {} has a `ruleid:` comment; put `ruleid: ID` above a line that the plugin must report",
        folder.display()
    );

    for id in card.rules.clone() {
        let untested = card.grade(&id, &id);
        card.results.untested.extend(untested);
    }
    Ok(card.results)
}
