//! A verification as a scan's report, for the formats that know only findings.

use super::words;
use crate::findings::verification::{Area, CodeError, Verification};
use crate::findings::{Finding, Report, Severity};

/// The errors become findings, and the scores notes.
pub fn as_scan(report: &Report, part: &Verification) -> Report {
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

pub fn as_finding(error: &CodeError, message: String) -> Finding {
    Finding::by_model(&error.area.rule(error.severity), message, error.location.clone(), error.fingerprint.clone())
}
