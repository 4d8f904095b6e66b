//! Lists many findings by rule, with a line for each cluster of them in a file.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::io::{self, Write};

use super::style::BOLD;
use crate::findings::{Finding, Location, Report};
use crate::render::clusters;
use crate::render::prose::{self, count};

/// Of each rule.
const PLACES: usize = 10;
/// Of the other findings in a cluster.
const NAMED_LINES: usize = 10;
/// A place's line is cut to this many columns, but shows at least `LEAST_SOURCE` of its source.
const WIDTH: usize = 120;
const LEAST_SOURCE: usize = 30;
/// A longer place does not widen the column for the others.
const ALIGNED: usize = 60;

/// The most severe rule first, and then the one with the most findings.
pub fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for finding in report.ranked_findings().into_iter().filter(|finding| finding.dependency.is_none()) {
        groups.entry((Reverse(finding.severity), &finding.rule_id, &finding.plugin)).or_default().push(finding);
    }
    let mut groups: Vec<_> = groups.into_values().collect();
    groups.sort_by_key(|findings| Reverse((findings[0].severity, findings.len())));
    for findings in &groups {
        group(report, findings, out)?;
    }
    writeln!(
        out,
        "So many findings are grouped by rule. `--format html` shows each in full, and `--files` narrows the scan.\n"
    )
}

fn group(report: &Report, findings: &[&Finding], out: &mut dyn Write) -> io::Result<()> {
    let first = findings[0];
    let style = super::style::of(first.severity);
    let title = report.rule(first).map(|rule| prose::line(&rule.title));
    let title = title.filter(|title| !title.is_empty() && *title != first.rule_id);
    let headline = title.as_ref().map(|title| format!(": {title}")).unwrap_or_default();
    let (severity, id) = (first.severity, prose::name(&first.rule_id));
    writeln!(out, "{style}{severity}[{id}]{style:#}{BOLD}{headline}{BOLD:#} ({})", extent(findings, "finding"))?;

    let clusters = clusters::of(findings.iter().copied());
    let (shown, others) = clusters.split_at(clusters.len().min(PLACES));
    let others: Vec<_> = others.iter().flat_map(|cluster| cluster.findings()).collect();
    let places: Vec<_> = shown.iter().map(|cluster| place(cluster.first)).collect();
    let column = places.iter().map(|place| place.chars().count()).filter(|width| *width <= ALIGNED).max().unwrap_or(0);
    for (cluster, place) in shown.iter().zip(&places) {
        let start = format!("  --> {place:column$}  ");
        let room = WIDTH.saturating_sub(start.chars().count()).max(LEAST_SOURCE);
        writeln!(out, "{}", format!("{start}{}", source(&cluster.first.location, room)).trim_end())?;
        if let Some(others) = cluster.other_lines(NAMED_LINES) {
            writeln!(out, "      and {others}")?;
        }
    }
    if !others.is_empty() {
        writeln!(out, "  ... and {}", extent(&others, "more finding"))?;
    }
    let is_shared = findings.iter().all(|finding| finding.message == first.message);
    if title != Some(prose::line(&first.message)) {
        let message = prose::wrapped(&first.message).replace('\n', "\n    ");
        writeln!(out, "  = {}{message}", if is_shared { "" } else { "The first: " })?;
    }
    writeln!(out)
}

fn extent(findings: &[&Finding], noun: &str) -> String {
    let files: HashSet<_> = findings.iter().map(|finding| &finding.location.path).collect();
    format!("{} in {}", count(findings.len() as u64, noun), count(files.len() as u64, "file"))
}

pub fn place(Finding { location: Location { path, start, .. }, commit, verdict, .. }: &Finding) -> String {
    let mut place = format!("{path}:{}:{}", start.line, start.column);
    place.extend(commit.iter().map(|commit| format!(" in {commit:.12}")));
    place.extend(verdict.iter().map(|verdict| format!(" ({})", verdict.status)));
    prose::name(&place)
}

/// The line of the match, or as much as fits from the match on.
fn source(location: &Location, room: usize) -> String {
    let Some(excerpt) = &location.excerpt else { return "(withheld)".to_owned() };
    let (before, from) = excerpt.text.split_at(excerpt.text.floor_char_boundary(excerpt.highlight.start));
    let (before, from) = (before.rsplit('\n').next().unwrap_or(""), from.lines().next().unwrap_or(""));
    let is_near = before.trim_start().chars().count() <= room / 2;
    let line = prose::line(&format!("{}{from}", if is_near { before } else { "..." }));
    if line.chars().count() <= room { line } else { format!("{line:.0$}...", room - 3) }
}
