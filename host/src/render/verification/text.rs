//! A verification for a terminal: findings and errors with their source, what was missed, and the scores last.

use std::io::{self, Write};

use super::as_scan::as_finding;
use super::words;
use crate::findings::verification::{Gate, Verification};
use crate::findings::{Report, Rule};
use crate::render::text::finding;
use crate::render::text::style::{BAD, BOLD, GOOD, WARNING};
use crate::render::text::summary::{problem, section};
use crate::render::{facts, prose};

/// The other formats list them all.
const UNREAD_FILES: usize = 10;

pub fn write(report: &Report, part: &Verification, out: &mut dyn Write) -> io::Result<()> {
    for found in report.ranked_findings() {
        writeln!(out, "{}\n", finding::render(found, report.title(found), None))?;
    }
    for error in &part.errors {
        let rule = Rule { title: error.title.clone(), ..error.area.rule(error.severity) };
        let found = as_finding(error, format!("{} Fix: {}", error.explanation, error.fix));
        writeln!(out, "{}\n", finding::render(&found, Some(&rule.title), None))?;
    }
    section(out, BOLD, "Notes", report.notes.iter().map(|note| prose::line(note)))?;
    section(out, WARNING, "Gaps (checked only in part)", report.gaps.iter().map(problem))?;
    let mut unread: Vec<_> = part.files_unread.iter().take(UNREAD_FILES).map(|path| prose::name(path)).collect();
    let more = part.files_unread.len() - unread.len();
    unread.extend((more > 0).then(|| format!("and {more} more, which `--format json` lists")));
    section(out, WARNING, "Not read", unread.into_iter())?;
    section(out, BAD, "Failures", report.failures.iter().map(problem))?;
    for line in facts::of(report).into_iter().chain([words::findings(report), words::basis(part)]) {
        writeln!(out, "{line}")?;
    }
    writeln!(out)?;
    scores(report, part, out)
}

fn scores(report: &Report, part: &Verification, out: &mut dyn Write) -> io::Result<()> {
    let areas = part.areas.iter().map(|area| {
        let rationale = area.rationale.as_deref().unwrap_or_default();
        let line = format!("{}: {}. {rationale}", area.area.title(), words::score(area));
        prose::wrapped(&line).replace('\n', "\n    ")
    });
    section(out, BOLD, "Scores", areas)?;
    writeln!(out, "{BOLD}Total: {}.{BOLD:#}", words::outcome(part))?;
    if let Some(gate) = words::gate(part) {
        let style = if part.gate() == Some(Gate::Met) { GOOD } else { BAD };
        writeln!(out, "{style}{gate}{style:#}")?;
    }
    if !report.complete {
        writeln!(out, "{BAD}The verification is incomplete{BAD:#}, so it may have missed something: see above.")?;
    }
    Ok(())
}
