//! The `scan` tool: a report as text for a model, a page at a time.

use std::fmt::Write;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::agent::{Tool, listing, paged, quoted, shortened};
use crate::findings::{Finding, Report, Severity};
use crate::render;
use crate::scan::{Progress, Scanner};

pub const TOOL: &str = "scan";

const PROBLEMS: usize = 20;
const TRACE_STEPS: usize = 20;
const ADVICE_BYTES: usize = 1_000;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Scan {
    /// Check only these files or folders.
    #[serde(default)]
    paths: Vec<String>,
    /// Leave out less severe findings.
    min_severity: Option<Severity>,
    /// How many findings to skip.
    #[serde(default)]
    offset: usize,
}

/// The scanner must be set to check only the call's `paths`.
pub fn tool(scanner: &Scanner) -> Tool {
    let description = "Run every scanner. Gives the findings, the most severe first, and what was not checked.";
    Tool::new(TOOL, description, scanner.clone(), scan)
}

async fn scan(scanner: Scanner, Scan { paths, min_severity, offset }: Scan) -> Result<String> {
    for path in paths.iter().filter(|path| *path != ".") {
        let is_covered = scanner.files().any(|file| Path::new(file).starts_with(path));
        ensure!(is_covered, "`{path}` is not a file or folder of the project, or is ignored; call `list_directory`");
    }
    let report = scanner.scan(&Progress::new(drop)).await;
    let mut findings = report.ranked_findings();
    findings.retain(|finding| Some(finding.severity) >= min_severity);

    let mut text = format!("Findings: {}.", findings.len());
    if findings.len() < report.findings.len() {
        let _ = write!(text, " Less severe, and not listed: {}.", report.findings.len() - findings.len());
    }
    let _ = writeln!(text, "\n{}", render::facts(&report).join(" "));
    for (label, problems) in [("Failure", &report.failures), ("Gap", &report.gaps)] {
        text += &listing(&Vec::from_iter(problems.iter().map(|problem| format!("{label}: {problem}"))), PROBLEMS);
    }
    text += &listing(&Vec::from_iter(report.notes.iter().map(|note| format!("Note: {note}"))), PROBLEMS);
    text += &paged(findings.iter().map(|finding| describe(finding, &report)), offset);
    if !report.complete {
        bail!("INCOMPLETE: some code was not checked, so having no finding proves nothing about it.\n{text}");
    }
    Ok(text)
}

fn describe(finding: &Finding, report: &Report) -> String {
    let Finding { rule_id, severity, confidence, message, tags, location, trace, .. } = finding;
    let mut text = format!("{severity}: {message}\nRule: {rule_id}. Confidence: {confidence}.");
    let _ = write!(text, " Tags: {}.\n{}", tags.join(", "), quoted(location));
    let steps = trace.iter().map(|it| format!("Flow: {}:{}: {}", it.location.path, it.location.start.line, it.note));
    text += &listing(&steps.collect::<Vec<_>>(), TRACE_STEPS);
    if let Some(rule) = report.rule(finding).filter(|rule| !rule.help.is_empty()) {
        let _ = writeln!(text, "Advice: {}", shortened(rule.help.trim(), ADVICE_BYTES));
    }
    text
}
