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
pub(super) mod style;
pub(super) mod summary;
#[cfg(test)]
mod tests;
mod upgrades;

use std::cmp::Reverse;
use std::io::{self, Write};

use super::clusters;
use crate::findings::Report;

/// With more clusters of findings than this, they are grouped by rule.
const MOST_IN_FULL: usize = 50;
/// Of the other findings in a cluster.
const NAMED_LINES: usize = 100;

/// Always writes colours. The caller's stream strips them where they are not wanted.
pub fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let mut findings: Vec<_> = report.findings.iter().filter(|finding| finding.dependency.is_none()).collect();
    findings.sort_by_key(|finding| Reverse(finding.severity));
    let clusters = clusters::of(findings);
    if clusters.len() > MOST_IN_FULL {
        grouped::write(report, out)?;
    } else {
        for cluster in clusters {
            writeln!(
                out,
                "{}\n",
                finding::render(cluster.first, report.title(cluster.first), cluster.other_lines(NAMED_LINES))
            )?;
        }
    }
    upgrades::write(report, out)?;
    inventory::write_offers(&report.inventory, out)?;
    summary::write(report, out)
}
