//! The report for people: findings with their source, then what was missed, then a summary.

pub mod baseline;
pub mod catalog;
pub(super) mod finding;
mod grouped;
pub mod inventory;
pub mod plan;
pub mod plugin;
pub mod routes;
pub mod rule_test;
pub mod saved;
pub(super) mod summary;
#[cfg(test)]
mod tests;
mod upgrades;

use std::cmp::Reverse;
use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

use super::runs;
use crate::findings::{Report, Severity};

/// With more runs of findings than this, they are grouped by rule.
const MOST_IN_FULL: usize = 50;
/// Of the other findings in a run.
const NAMED_LINES: usize = 100;

/// Always writes colours. The caller's stream strips them where they are not wanted.
pub fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let mut findings: Vec<_> = report.findings.iter().filter(|finding| finding.dependency.is_none()).collect();
    findings.sort_by_key(|finding| Reverse(finding.severity));
    let runs = runs::of(findings);
    if runs.len() > MOST_IN_FULL {
        grouped::write(report, out)?;
    } else {
        for run in runs {
            writeln!(out, "{}\n", finding::render(run.first, report.title(run.first), run.other_lines(NAMED_LINES)))?;
        }
    }
    upgrades::write(report, out)?;
    inventory::write_offers(&report.inventory, out)?;
    summary::write(report, out)
}

pub fn style(severity: Severity) -> Style {
    let colour = match severity {
        Severity::Critical => AnsiColor::BrightMagenta,
        Severity::High => AnsiColor::BrightRed,
        Severity::Medium => AnsiColor::Yellow,
        Severity::Low => AnsiColor::BrightCyan,
        Severity::Info => AnsiColor::BrightBlue,
    };
    colour.on_default().bold()
}
