//! The end of the text report: what was missed, what was covered, and the result.

use std::collections::BTreeMap;
use std::io::{self, Write};

use anstyle::Style;

use super::style::{BAD, BOLD, GOOD, WARNING};
use crate::findings::{Framework, Problem, Report, tally};
use crate::render::facts;
use crate::render::prose::{self, count, list};

pub fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    if let Some(review) = &report.review {
        let indented = |text: &str| prose::wrapped(text).replace('\n', "\n    ");
        section(out, BOLD, "The model's summary", review.summary.iter().map(|summary| indented(summary)))?;
        let themes = review.cross_cutting.iter().map(|it| indented(&format!("{}: {}", it.title, it.explanation)));
        section(out, BOLD, "Across the findings", themes)?;
        section(out, BOLD, "Checklists", review.frameworks.iter().map(|framework| indented(&standing(framework))))?;
    }
    section(out, BOLD, "Notes", report.notes.iter().map(|note| prose::line(note)))?;
    let (blocking, others): (Vec<_>, Vec<_>) = report.gaps.iter().partition(|gap| gap.blocking && !report.untrusted);
    section(out, WARNING, "Gaps (checked only in part)", others.into_iter().map(problem))?;
    section(out, BAD, "Gaps that make the scan incomplete", blocking.into_iter().map(problem))?;
    section(out, BAD, "Failures", report.failures.iter().map(problem))?;
    for line in facts::of(report) {
        writeln!(out, "{line}")?;
    }
    writeln!(out, "\n{}", result(report))?;
    if !report.complete {
        writeln!(out, "{BAD}The scan is incomplete{BAD:#}, so it may have missed something: {}.", causes(report))?;
    }
    Ok(())
}

pub fn section(
    out: &mut dyn Write,
    style: Style,
    heading: &str,
    items: impl ExactSizeIterator<Item = String>,
) -> io::Result<()> {
    if items.len() == 0 {
        return Ok(());
    }
    writeln!(out, "{style}{heading}{style:#}")?;
    for item in items {
        writeln!(out, "  - {item}")?;
    }
    writeln!(out)
}

pub fn problem(problem: &Problem) -> String {
    let path = problem.path.as_deref().map(prose::name);
    prose::line(&Problem { path, ..problem.clone() }.to_string())
}

/// The ids of its items by their status, the worst first.
fn standing(Framework { title, items, .. }: &Framework) -> String {
    let mut ids = BTreeMap::<_, Vec<_>>::new();
    items.iter().for_each(|item| ids.entry(item.judgment.status).or_default().push(item.id.as_str()));
    ids.iter().rev().fold(format!("{title}."), |line, (status, ids)| format!("{line} {status}: {}.", ids.join(", ")))
}

fn result(report: &Report) -> String {
    if report.findings.is_empty() {
        let none = if report.omitted.accepted > 0 { "No new findings" } else { "No findings" };
        return if report.has_analysed_all() {
            format!("{GOOD}{none}.{GOOD:#}")
        } else if report.coverage.files == 0 {
            format!("{WARNING}No file was scanned.{WARNING:#}")
        } else {
            format!("{BOLD}{none} in what was checked.{BOLD:#}")
        };
    }
    let severities = tally(report.findings.iter().map(|finding| finding.severity));
    let severities = severities.into_iter().rev().map(|(severity, number)| {
        let style = super::style::of(severity);
        format!("{style}{number} {severity}{style:#}")
    });
    let gate = match report.blocking().count() {
        0 => format!("{GOOD}None fails the scan{GOOD:#}"),
        1 => format!("{BAD}1 fails the scan{BAD:#}"),
        number => format!("{BAD}{number} fail the scan{BAD:#}"),
    };
    format!(
        "{BOLD}{}{BOLD:#}: {}. {gate} (--fail-on {}).",
        count(report.findings.len() as u64, "finding"),
        severities.collect::<Vec<_>>().join(", "),
        report.fail_on,
    )
}

fn causes(report: &Report) -> String {
    let gaps = report.blocking_gaps().count();
    let causes = [(report.failures.len(), "failure"), (gaps, "gap")].into_iter().filter(|(number, _)| *number > 0);
    let causes: Vec<_> = causes.map(|(number, noun)| count(number as u64, noun)).collect();
    format!("see the {} above", list(&causes))
}
