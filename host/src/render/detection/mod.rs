//! The report of a detection for people: the verdict, and then its findings as a scan shows them.

use std::io::{self, Write};

use anstyle::AnsiColor;

use super::prose::{count, list};
use super::{github, gitlab, html, markdown, sarif, text};
use crate::config::Format;
use crate::findings::Report;
use crate::findings::detection::{Detection, ThreatKind};

/// What is known of one kind of threat.
pub struct Standing {
    pub title: &'static str,
    pub words: String,
    /// The fingerprints of its findings.
    pub findings: Vec<String>,
}

/// JSON never comes here, since it is the same for every kind of report.
pub fn write(report: &Report, detection: &Detection, format: Format, out: &mut dyn Write) -> io::Result<()> {
    let (headline, standings) = (headline(report, detection), standings(report, detection));
    match format {
        Format::Html => html::write(report, out),
        Format::Sarif => sarif::write(report, out),
        Format::Github => github::write(report, out),
        Format::Gitlab => gitlab::write(report, out),
        Format::Markdown => {
            writeln!(out, "# Threat detection\n\n**{headline}.**\n\n| Threat | Result |\n|---|---|")?;
            standings.iter().try_for_each(|it| writeln!(out, "| {} | {} |", it.title, it.words))?;
            writeln!(out, "\n## Findings{}", if report.findings.is_empty() { "\n\nNone." } else { "" })?;
            let mut findings = (1..).zip(report.ranked_findings());
            findings.try_for_each(|(number, finding)| markdown::finding::write(number, finding, report, out))?;
            markdown::coverage::write(report, out)
        }
        Format::Text | Format::Json => {
            let is_safe = report.complete && !detection.has_threat();
            let style = if is_safe { AnsiColor::BrightGreen } else { AnsiColor::BrightRed }.on_default().bold();
            writeln!(out, "{style}{headline}.{style:#}")?;
            standings.iter().try_for_each(|it| writeln!(out, "  {:18}{}", it.title, it.words))?;
            writeln!(out)?;
            text::write(report, out)
        }
    }
}

/// The result in a few words.
pub fn outcome(detection: &Detection) -> String {
    let found = ThreatKind::ALL.into_iter().filter(|kind| detection.of_kind(*kind).next().is_some());
    let found: Vec<_> = found.map(|kind| kind.title().to_lowercase()).collect();
    if found.is_empty() { "no threat found".to_owned() } else { list(&found) }
}

pub fn headline(report: &Report, detection: &Detection) -> &'static str {
    match (detection.has_threat(), report.complete) {
        (true, _) => "Threat found",
        (false, true) => "No threat found",
        (false, false) => "No verdict",
    }
}

pub fn standings(report: &Report, detection: &Detection) -> [Standing; 3] {
    ThreatKind::ALL.map(|kind| {
        let findings: Vec<_> = detection.of_kind(kind).map(|threat| threat.finding.clone()).collect();
        let words = match findings.len() {
            0 if report.complete => "none found".to_owned(),
            0 => "not ruled out".to_owned(),
            number => count(number as u64, "finding"),
        };
        Standing { title: kind.title(), words, findings }
    })
}
