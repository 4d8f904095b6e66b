//! The report of a detection for people: the verdict, and then its findings as a scan shows them.

use std::io::{self, Write};

use super::html::{Verdict, VerdictRow};
use super::prose::{count, list};
use super::text::style::{BAD, GOOD};
use super::{github, gitlab, html, json, markdown, sarif, text};
use crate::config::Format;
use crate::findings::Report;
use crate::findings::detection::{Detection, ThreatKind};

pub fn write(report: &Report, detection: &Detection, format: Format, out: &mut dyn Write) -> io::Result<()> {
    let verdict = verdict(report, detection);
    let Verdict { headline, rows, .. } = &verdict;
    match format {
        Format::Json => json::write(report, out),
        Format::Html => html::write_page("Threat detection", report, Some(&verdict), out),
        Format::Sarif => sarif::write(report, out),
        Format::Github => github::write(report, &total(detection), out),
        Format::Gitlab => gitlab::write(report, out),
        Format::Markdown => {
            writeln!(out, "# Threat detection\n\n**{headline}.**\n\n| Threat | Result |\n|---|---|")?;
            rows.iter().try_for_each(|it| writeln!(out, "| {} | {} |", it.title, it.words))?;
            writeln!(out, "\n## Findings{}", if report.findings.is_empty() { "\n\nNone." } else { "" })?;
            let mut findings = (1..).zip(report.ranked_findings());
            findings.try_for_each(|(number, finding)| markdown::finding::write(number, finding, report, out))?;
            markdown::coverage::write(report, out)
        }
        Format::Text => {
            let is_safe = report.complete && !detection.has_threat();
            let style = if is_safe { GOOD } else { BAD };
            writeln!(out, "{style}{headline}.{style:#}")?;
            rows.iter().try_for_each(|it| writeln!(out, "  {:18}{}", it.title, it.words))?;
            writeln!(out)?;
            text::write(report, out)
        }
    }
}

/// The result in a few words.
pub fn total(detection: &Detection) -> String {
    let found = ThreatKind::ALL.into_iter().filter(|kind| detection.of_kind(*kind).next().is_some());
    let found: Vec<_> = found.map(|kind| kind.title().to_lowercase()).collect();
    if found.is_empty() { "no threat found".to_owned() } else { list(&found) }
}

fn verdict(report: &Report, detection: &Detection) -> Verdict {
    let headline = match (detection.has_threat(), report.complete) {
        (true, _) => "Threat found",
        (false, true) => "No threat found",
        (false, false) => "No verdict",
    };
    let rows = ThreatKind::ALL.map(|kind| {
        let findings: Vec<_> = detection.of_kind(kind).map(|threat| threat.finding.clone()).collect();
        let words = match findings.len() {
            0 if report.complete => "none found".to_owned(),
            0 => "not ruled out".to_owned(),
            number => count(number as u64, "finding"),
        };
        VerdictRow { title: kind.title(), words, findings }
    });
    Verdict { headline, has_threat: detection.has_threat(), rows: rows.into() }
}
