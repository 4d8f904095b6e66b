//! A verification in each format.

mod html;
mod markdown;
mod text;
mod words;

use std::io::{self, Write};

use super::prose::count;
use super::{github, gitlab, json, sarif};
use crate::config::Format;
use crate::findings::verification::{Area, CodeError, Verification};
use crate::findings::{Confidence, Finding, Origin, Report, Rule, Severity};

pub fn write(report: &Report, part: &Verification, format: Format, out: &mut dyn Write) -> io::Result<()> {
    match format {
        Format::Text => text::write(report, part, out),
        Format::Markdown => markdown::write(report, part, out),
        Format::Html => html::write(report, part, out),
        Format::Sarif => sarif::write(&as_scan(report, part), out),
        Format::Github => github::write(&as_scan(report, part), out),
        Format::Gitlab => gitlab::write(&as_scan(report, part), out),
        Format::Json => json::write(report, out),
    }
}

/// The result in a few words.
pub fn outcome(part: &Verification) -> String {
    format!("{}, {}", words::total(part), count(part.errors.len() as u64, "error"))
}

/// The errors become findings, and the scores notes.
fn as_scan(report: &Report, part: &Verification) -> Report {
    let mut scan = report.clone();
    let message = |it: &CodeError| format!("{}\n\n{}\n\nFix: {}", it.title, it.explanation, it.fix);
    scan.findings.extend(part.errors.iter().map(|error| as_finding(error, message(error))));
    scan.rules.extend(Area::ALL.map(|area| area.rule(Severity::Medium)));
    scan.notes.push(format!("Total: {}.", words::total(part)));
    scan.notes.extend(part.areas.iter().map(|it| format!("{}: {}.", it.area.title(), words::score(it))));
    scan.notes.extend(words::gate(part));
    scan.finish();
    scan
}

fn as_finding(error: &CodeError, message: String) -> Finding {
    let Rule { id: rule_id, plugin, severity, tags, .. } = error.area.rule(error.severity);
    Finding {
        rule_id,
        plugin,
        origin: Origin::Model,
        severity,
        confidence: Confidence::Medium,
        message,
        tags,
        location: error.location.clone(),
        fingerprint: error.fingerprint.clone(),
        commit: None,
        may_be_older: false,
        trace: Vec::new(),
        fix: Vec::new(),
        verdict: None,
        ways: Vec::new(),
        other_traces: Vec::new(),
        assessment: None,
        dependency: None,
        also_found_by: Vec::new(),
        folded: Vec::new(),
        at_most: None,
    }
}
