//! The results of testing rules, for people: each difference in its source, then what was not run, then the counts.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

use crate::findings::{Difference, DifferenceKind, Problem, TestResults};
use crate::render::prose;

const BAD: Style = AnsiColor::BrightRed.on_default().bold();
const GOOD: Style = AnsiColor::Green.on_default().bold();
const NOTE: Style = AnsiColor::Yellow.on_default().bold();
const GUTTER: Style = AnsiColor::BrightBlue.on_default().bold();
/// Of the notes, and of the rules without tests. JSON has them all.
const MAX_LISTED: usize = 20;

pub fn write(results: &TestResults, out: &mut dyn Write) -> io::Result<()> {
    for difference in &results.differences {
        draw(difference, out)?;
    }
    list("failure", BAD, &results.failures, usize::MAX, out)?;
    list("note", NOTE, &results.notes, MAX_LISTED, out)?;
    list("untested", NOTE, &results.untested, MAX_LISTED, out)?;

    let (rule_files, test_files) =
        (prose::count(results.rule_files, "rule file"), prose::count(results.test_files, "test file"));
    match results.rule_files {
        0 => writeln!(out, "Tested on {test_files}.")?,
        _ => writeln!(out, "Tested {rule_files} on {test_files}.")?,
    }
    let mut counts =
        vec![format!("{} passed", prose::count(results.passed, "rule")), format!("{} failed", results.failed)];
    counts.push(format!("{} without tests", results.untested.len()));
    counts.extend((results.todos > 0).then(|| format!("{} marked todo", prose::count(results.todos, "line"))));
    let (style, verdict) = if results.is_pass() { (GOOD, "ok") } else { (BAD, "FAILED") };
    writeln!(out, "{style}{verdict}{style:#}: {}.", counts.join(", "))
}

fn draw(difference: &Difference, out: &mut dyn Write) -> io::Result<()> {
    let Difference { kind, rule_id, path, line, source, actual } = difference;
    let (label, explanation) = match kind {
        DifferenceKind::Missed => ("missed", "the rule must match here, and does not"),
        DifferenceKind::Unexpected => ("unexpected", "the rule matches here, and no `ruleid:` says that it must"),
        DifferenceKind::UnknownRule => ("unknown", "the annotation names no rule under test"),
        DifferenceKind::WrongFix => ("wrong fix", "the suggested fixes do not give this file"),
    };
    let id = rule_id.as_ref().map(|id| format!("[{}]", prose::name(id))).unwrap_or_default();
    let width = line.to_string().len();
    writeln!(out, "{BAD}{label}{id}{BAD:#}: {explanation}")?;
    writeln!(out, "{GUTTER}{:width$}-->{GUTTER:#} {}:{line}", "", prose::name(path))?;
    let bar = if actual.is_some() { '-' } else { '|' };
    for (number, text) in source {
        writeln!(out, "{GUTTER}{number:width$} {bar}{GUTTER:#} {}", prose::inert(text))?;
    }
    if let Some(text) = actual {
        writeln!(out, "{GUTTER}{line} +{GUTTER:#} {}", prose::inert(text))?;
    }
    writeln!(out)
}

fn list(label: &str, style: Style, problems: &[Problem], limit: usize, out: &mut dyn Write) -> io::Result<()> {
    for problem in problems.iter().take(limit) {
        writeln!(out, "{style}{label}{style:#}: {}", prose::line(&problem.to_string()))?;
    }
    if problems.len() > limit {
        writeln!(out, "{style}{label}{style:#}: and {} more, which `--format json` lists", problems.len() - limit)?;
    }
    if problems.is_empty() { Ok(()) } else { writeln!(out) }
}
