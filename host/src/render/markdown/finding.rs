//! One finding: where it is, what shows it, how to mend it, and where its file has more like it.

use std::io::{self, Write};

use super::escape::{self, code, listing, place, text};
use crate::findings::{Assessment, Edit, Finding, Report};
use crate::render::clusters::Cluster;

pub fn write(number: usize, finding: &Finding, report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let Finding { rule_id, severity, confidence, message, tags, location, trace, .. } = finding;
    let rule = report.rule(finding);
    let title = report.title(finding).unwrap_or(rule_id);
    writeln!(out, "\n### {}F{number}. {}\n\n{}\n", anchor(number), text(title), text(message))?;
    writeln!(out, "- Place: {}\n- Severity: {severity}, with {confidence} confidence", place(location))?;
    writeln!(out, "- Rule: {}, found by {}", code(rule_id), text(&crate::render::prose::finders(finding)))?;
    if let Some(commit) = &finding.commit {
        let verb = if finding.may_be_older { "Already present" } else { "Introduced" };
        writeln!(out, "- {verb} in: {}", code(commit))?;
    }
    if !tags.is_empty() {
        writeln!(out, "- Tags: {}", Vec::from_iter(tags.iter().map(|it| tag(it))).join(", "))?;
    }
    if let Some(Assessment { title, explanation, severity }) = finding.second_opinion() {
        writeln!(out, "- The model rates it {severity}: {}. {}", text(title), text(explanation))?;
    }
    if let Some(verdict) = &finding.verdict {
        writeln!(out, "- Verdict: {}. {}", verdict.status, text(&verdict.reason))?;
    }
    if finding.is_disproved() && report.is_blocked_by(finding) {
        writeln!(out, "- It still fails the gate, since the scanned code can mislead a model.")?;
    }
    if let Some(excerpt) = &location.excerpt {
        writeln!(out, "\n{}", listing(excerpt.first_line, &excerpt.text))?;
    }
    if !trace.is_empty() {
        writeln!(out, "\nThe flow of data:\n")?;
    }
    for (number, step) in (1..).zip(trace) {
        writeln!(out, "{number}. {}: {}", place(&step.location), text(&step.note))?;
    }
    let help =
        rule.map(|rule| rule.help.trim()).filter(|help| !help.is_empty() && help != message && !finding.is_disproved());
    help.into_iter().try_for_each(|help| writeln!(out, "\n{}", escape::help(help)))?;
    for Edit { path, start, end, replacement } in &finding.fix {
        let range = format!("{path}:{}:{}-{}:{}", start.line, start.column, end.line, end.column);
        writeln!(out, "\nSuggested edit: replace {} with {}.", code(&range), code(replacement))?;
    }
    Ok(())
}

/// The first in full, and a line for each of the others.
pub fn write_cluster(cluster: &Cluster, report: &Report, out: &mut dyn Write) -> io::Result<()> {
    write(cluster.number, cluster.first, report, out)?;
    if !cluster.others.is_empty() {
        writeln!(out, "\nMore like it in this file:\n")?;
    }
    for (number, other) in &cluster.others {
        let source = other.trace.first().map(|step| format!(", from {}", place(&step.location))).unwrap_or_default();
        let words =
            if other.message == cluster.first.message { String::new() } else { format!(": {}", text(&other.message)) };
        writeln!(out, "- {}F{number} at {}{source}{words}", anchor(*number), place(&other.location))?;
    }
    Ok(())
}

pub fn link(number: usize) -> String {
    format!("[F{number}](#f{number})")
}

/// Each renderer makes another anchor of a heading, so a finding has one of its own.
fn anchor(number: usize) -> String {
    format!(r#"<a id="f{number}"></a>"#)
}

fn tag(tag: &str) -> String {
    match tag.strip_prefix("CWE-").and_then(|number| number.parse::<u16>().ok()) {
        Some(number) => format!("[CWE-{number}](https://cwe.mitre.org/data/definitions/{number}.html)"),
        None => text(tag),
    }
}
