//! The report as a document, for a pull request, a ticket or an audit.

pub(super) mod coverage;
pub(super) mod escape;
pub(super) mod finding;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::io::{self, Write};

use clap::ValueEnum;

pub use self::escape::help;
use self::escape::{cell, code, place, text};
use super::prose::count;
use super::{checklists, clusters, facts};
use crate::findings::{Finding, Framework, Item, ItemStatus, Report, Severity};

const INDEXED: usize = 200;

/// The findings in the order of their numbers, which start at 1.
struct Numbered<'a> {
    findings: Vec<&'a Finding>,
    numbers: HashMap<&'a str, usize>,
}

pub fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let (numbered, frameworks) = (Numbered::new(report), checklists::of(report));
    writeln!(out, "# Security review\n\n> [!CAUTION]\n> {}", caution(report))?;
    executive_summary(report, &numbered, out)?;
    index(report, &numbered, out)?;
    upgrades(report, &numbered, out)?;
    counts(report, &frameworks, out)?;
    writeln!(out, "\n## Findings by Framework")?;
    for Framework { title, items, .. } in &frameworks {
        writeln!(
            out,
            "\n### {}\n\n| Item | Status | Severity | Findings | Basis |\n|---|---|---|---|---|",
            text(title)
        )?;
        items.iter().try_for_each(|item| row(item, &numbered, out))?;
    }
    let clusters = clusters::of(numbered.findings.iter().copied());
    for (heading, is_disproved) in [("Detailed Remediation", false), ("Disproved Findings", true)] {
        writeln!(out, "\n## {heading}")?;
        let mut listed = clusters.iter().filter(|cluster| cluster.first.is_disproved() == is_disproved).peekable();
        if listed.peek().is_none() {
            writeln!(out, "\nNone.")?;
        }
        listed.try_for_each(|cluster| finding::write_cluster(cluster, report, out))?;
    }
    offers(report, out)?;
    coverage::write(report, out)
}

fn offers(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    if !report.inventory.is_empty() {
        writeln!(out, "\n## Tools and Skills\n\n| Kind | Name | Place | Reaches |\n|---|---|---|---|")?;
    }
    report.inventory.iter().try_for_each(|item| {
        let place = format!("{}:{}", item.path, item.line);
        let cells = [text(&item.kind), code(&item.name), code(&place), text(&item.capabilities())];
        writeln!(out, "| {} |", cells.map(|it| cell(&it)).join(" | "))
    })
}

impl<'a> Numbered<'a> {
    fn new(report: &'a Report) -> Self {
        let findings = report.ranked_findings();
        let numbers = findings.iter().map(|finding| finding.fingerprint.as_str()).zip(1..).collect();
        Self { findings, numbers }
    }

    /// Such as `F1, F4`.
    fn names(&self, fingerprints: &[String]) -> String {
        let mut numbers: Vec<_> = fingerprints.iter().filter_map(|it| self.numbers.get(it.as_str())).collect();
        numbers.sort();
        numbers.iter().map(|&&number| finding::link(number)).collect::<Vec<_>>().join(", ")
    }
}

fn caution(report: &Report) -> String {
    let author = if report.review.is_some() { "Rules and a language model" } else { "Rules" };
    let incomplete = if report.complete { "" } else { " **This scan is incomplete**: see Coverage." };
    format!(
        "{author} made this report. It can be wrong, and what it does not list may still be flawed. Have someone \
         who knows the code check it before you rely on it.{incomplete}"
    )
}

fn executive_summary(report: &Report, numbered: &Numbered, out: &mut dyn Write) -> io::Result<()> {
    writeln!(
        out,
        "\n## Executive Summary\n\nThe scan{} found {} in {}. Failing the gate (`--fail-on {}`): {}.",
        if report.complete { "" } else { ", which is incomplete," },
        count(report.findings.len() as u64, "finding"),
        count(report.coverage.files, "file"),
        report.fail_on,
        report.blocking().count(),
    )?;
    let checked = facts::checked(report);
    if !checked.is_empty() {
        writeln!(out, "\n{}", text(&checked.join(" ")))?;
    }
    let Some(review) = &report.review else {
        return writeln!(out, "\nNo model was used, so an item without a hit is NOT_ASSESSED.");
    };
    if let Some(summary) = &review.summary {
        writeln!(out, "\nIn the words of {}:", code(&review.model_synthesis))?;
        summary.split("\n\n").try_for_each(|paragraph| writeln!(out, "\n> {}", text(paragraph)))?;
    }
    if !review.cross_cutting.is_empty() {
        writeln!(out, "\n### Cross-cutting findings\n")?;
    }
    for theme in &review.cross_cutting {
        writeln!(out, "- {} ({}): {}", text(&theme.title), numbered.names(&theme.findings), text(&theme.explanation))?;
    }
    Ok(())
}

fn index(report: &Report, numbered: &Numbered, out: &mut dyn Write) -> io::Result<()> {
    if !numbered.findings.is_empty() {
        writeln!(out, "\n## Findings\n\n| Finding | Severity | Title | Place | Verdict |\n|---|---|---|---|---|")?;
    }
    for (number, found) in (1..).zip(&numbered.findings).take(INDEXED) {
        let higher = found.second_opinion().filter(|it| it.severity > found.severity);
        let severity =
            higher.map_or(found.severity.to_string(), |it| format!("{}; {} by the model", found.severity, it.severity));
        let (title, place) =
            (cell(&text(report.title(found).unwrap_or(&found.rule_id))), cell(&place(&found.location)));
        let verdict = found.verdict.as_ref().map_or("not asked".to_owned(), |verdict| verdict.status.to_string());
        writeln!(out, "| {} | {severity} | {title} | {place} | {verdict} |", finding::link(number))?;
    }
    match numbered.findings.len().saturating_sub(INDEXED) {
        0 => Ok(()),
        rest => writeln!(out, "\nAnd {rest} more, below."),
    }
}

fn upgrades(report: &Report, numbered: &Numbered, out: &mut dyn Write) -> io::Result<()> {
    let upgrades = report.upgrades();
    if !upgrades.is_empty() {
        writeln!(out, "\n## Upgrades\n\n| Severity | What to do | Place | Origin | Findings |\n|---|---|---|---|---|")?;
    }
    upgrades.iter().try_for_each(|upgrade| {
        let (first, origin) = (upgrade.findings[0], upgrade.dependency.origin.as_deref().unwrap_or_default());
        let cells = [text(&upgrade.advice()), place(&first.location), text(origin)].map(|it| cell(&it)).join(" | ");
        let fingerprints = Vec::from_iter(upgrade.findings.iter().map(|finding| finding.fingerprint.clone()));
        writeln!(out, "| {} | {cells} | {} |", first.severity, numbered.names(&fingerprints))
    })
}

fn counts(report: &Report, frameworks: &[Framework], out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "\n## Summary Counts\n\n| Status | Items |\n|---|--:|")?;
    let items = || frameworks.iter().flat_map(|framework| &framework.items);
    for status in [ItemStatus::Pass, ItemStatus::Fail, ItemStatus::Partial, ItemStatus::NotAssessed] {
        writeln!(out, "| {status} | {} |", items().filter(|item| item.judgment.status == status).count())?;
    }
    writeln!(
        out,
        "\n## Severity Breakdown\n\n| Severity | Findings | Of those, disproved | Items |\n|---|--:|--:|--:|"
    )?;
    for &severity in Severity::value_variants().iter().rev() {
        let findings = || report.findings.iter().filter(|finding| finding.severity == severity);
        let (all, disproved) = (findings().count(), findings().filter(|finding| finding.is_disproved()).count());
        let items = items().filter(|item| item.judgment.severity == Some(severity)).count();
        writeln!(out, "| {severity} | {all} | {disproved} | {items} |")?;
    }
    Ok(())
}

fn row(
    Item { id, title, judgment, assessed, findings }: &Item,
    numbered: &Numbered,
    out: &mut dyn Write,
) -> io::Result<()> {
    let severity = judgment.severity.map(|severity| severity.to_string()).unwrap_or_default();
    let cited = judgment
        .evidence
        .iter()
        .map(|it| format!(" {}: {}", code(&format!("{}:{}", it.path, it.line)), code(&it.quote)));
    let own = assessed.iter().map(|reason| format!("<br>An assessor: {}", text(reason)));
    let basis = text(&judgment.reason) + &cited.chain(own).collect::<String>();
    let (item, basis) = (cell(&text(&format!("{id} {title}"))), cell(&basis));
    writeln!(out, "| {item} | {} | {severity} | {} | {basis} |", judgment.status, numbered.names(findings))
}
