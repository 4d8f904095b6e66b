//! GitHub Actions' workflow commands, which a runner turns into annotations.

use std::io::{self, Write};

use super::facts;
use super::prose::{self, count};
use crate::findings::{Finding, Report, Severity};

/// GitHub shows this many annotations of each level for a step, and drops the rest in silence.
const SHOWN_PER_LEVEL: usize = 10;

/// `total` is what the report found, in a few words.
pub fn write(report: &Report, total: &str, out: &mut dyn Write) -> io::Result<()> {
    let mut levels = Vec::new();
    if !report.complete {
        let problems = report.failures.iter().chain(report.blocking_gaps()).take(SHOWN_PER_LEVEL);
        let problems: String = problems.map(|problem| format!("\n{}", prose::line(&problem.to_string()))).collect();
        let message = data(&format!("Not everything was checked.{problems}"));
        writeln!(out, "::error title=The scan is incomplete::{message}")?;
        levels.push("error");
    }
    for finding in report.ranked_findings() {
        let level = level(finding, report);
        annotation(level, finding, out)?;
        levels.push(level);
    }
    let of_level = |level: &str| levels.iter().filter(|it| **it == level).count();
    let hidden: usize =
        ["error", "warning", "notice"].map(|it| of_level(it).saturating_sub(SHOWN_PER_LEVEL)).iter().sum();
    writeln!(out, "agentsec: {}.", prose::line(&facts::outcome(report, total)))?;
    for fact in facts::checked(report).iter().chain(&report.notes) {
        writeln!(out, "agentsec: {}", prose::line(fact))?;
    }
    if hidden > 0 {
        let hidden = count(hidden as u64, "finding");
        writeln!(out, "GitHub annotates {SHOWN_PER_LEVEL} of each level, which leaves {hidden} to this log.")?;
    }
    Ok(())
}

/// An error is what fails the job.
fn level(finding: &Finding, report: &Report) -> &'static str {
    if report.is_blocked_by(finding) {
        "error"
    } else if finding.severity >= Severity::Medium && !report.is_waived_by_verdict(finding) {
        "warning"
    } else {
        "notice"
    }
}

fn annotation(level: &str, finding: &Finding, out: &mut dyn Write) -> io::Result<()> {
    let place = &finding.location;
    let (start, end) = (&place.start, &place.end);
    write!(out, "::{level} file={},line={},endLine={}", property(&place.path), start.line, end.line)?;
    // A runner drops the columns of an annotation that spans lines.
    if start.line == end.line {
        write!(out, ",col={},endColumn={}", start.column, end.column)?;
    }
    let title = property(&format!("{} ({})", finding.rule_id, finding.severity));
    // The log shows the message alone, so that says where it is.
    let message = format!("{}\n{}:{}", finding.message.trim_end(), prose::name(&place.path), start.line);
    writeln!(out, ",title={title}::{}", data(&message))
}

fn data(text: &str) -> String {
    prose::inert(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A"))
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
