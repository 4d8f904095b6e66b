//! SARIF 2.1.0, in the dialect that GitHub code scanning reads.

pub(super) mod location;
mod rules;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Value, json};

use self::rules::{Rules, level};
use super::json::Streamed;
use crate::findings::{Edit, Finding, Problem, Report, Step};

const SCHEMA: &str = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
/// The key of a result's `partialFingerprints`.
const FINGERPRINT: &str = "agentsec/v1";
/// GitHub refuses a whole file that has more.
const MOST_RESULTS: usize = 25_000;

/// Adds to the result of a finding.
type Extend<'a> = &'a dyn Fn(&Finding, &mut Value);

#[derive(Serialize)]
struct Log<'a> {
    #[serde(rename = "$schema")]
    schema: &'static str,
    runs: [Run<'a>; 1],
    version: &'static str,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Run<'a> {
    column_kind: &'static str,
    invocations: [Value; 1],
    results: Streamed<'a, &'a Finding>,
    tool: Value,
}

pub fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    write_extended(report, out, &|_, _| {})
}

pub fn write_extended(report: &Report, out: &mut dyn Write, extend: Extend) -> io::Result<()> {
    write_log(report, MOST_RESULTS, out, extend)
}

fn write_log(report: &Report, most_results: usize, out: &mut dyn Write, extend: Extend) -> io::Result<()> {
    let mut findings: Vec<_> = report.findings.iter().collect();
    if findings.len() > most_results {
        findings.sort_by_key(|finding| Reverse(finding.severity));
        findings.truncate(most_results);
    }
    let rules = Rules::new(report, &findings);
    let extended = |finding: &&Finding| {
        let mut result = result(finding, &rules);
        extend(finding, &mut result);
        result
    };
    let driver = json!({ "name": "agentsec", "semanticVersion": report.version, "rules": rules.descriptors() });
    let run = Run {
        column_kind: "unicodeCodePoints",
        invocations: [invocation(report, report.findings.len() - findings.len())],
        results: Streamed(&findings, &extended),
        tool: json!({ "driver": driver }),
    };
    super::json::write(&Log { schema: SCHEMA, runs: [run], version: "2.1.0" }, out)
}

fn result(finding: &Finding, rules: &Rules) -> Value {
    let (rule_index, rule_id) = rules.reference(finding);
    let mut result = json!({
        "ruleId": rule_id,
        "ruleIndex": rule_index,
        "level": level(finding.severity),
        "message": message(&finding.message),
        "locations": [location::of(&finding.location)],
        "partialFingerprints": { FINGERPRINT: finding.fingerprint },
        "properties": { "plugin": finding.plugin, "origin": finding.origin, "confidence": finding.confidence },
    });
    // Viewers show no properties.
    if let Some(commit) = &finding.commit {
        let verb = if finding.may_be_older { "Already present" } else { "Introduced" };
        result["message"] = message(&format!("{}\n\n{verb} in commit {commit}.", finding.message));
        result["properties"]["commit"] = json!(commit);
    }
    if let Some(verdict) = &finding.verdict {
        let text = format!("{}\n\nThe model's verdict: {}. {}", finding.message, verdict.status, verdict.reason);
        result["message"] = message(&text);
        result["properties"]["verdict"] = json!(verdict);
    }
    if let Some(assessment) = &finding.assessment {
        result["properties"]["assessment"] = json!(assessment);
    }
    if !finding.trace.is_empty() {
        result["codeFlows"] =
            [&finding.trace].into_iter().chain(&finding.other_traces).map(|it| code_flow(it)).collect();
    }
    if !finding.fix.is_empty() {
        result["fixes"] = json!([{ "artifactChanges": changes(&finding.fix) }]);
    }
    result
}

fn code_flow(trace: &[Step]) -> Value {
    let steps = trace.iter().map(|step| {
        let mut place = location::of(&step.location);
        place["message"] = message(&step.note);
        json!({ "location": place })
    });
    json!({ "threadFlows": [{ "locations": steps.collect::<Value>() }] })
}

fn changes(edits: &[Edit]) -> Value {
    let mut by_path = BTreeMap::<_, Vec<_>>::new();
    for edit in edits {
        by_path.entry(&edit.path).or_default().push(json!({
            "deletedRegion": location::region(edit.start, edit.end),
            "insertedContent": { "text": edit.replacement },
        }));
    }
    let change =
        |(path, edits): (&String, _)| json!({ "artifactLocation": location::file(path), "replacements": edits });
    by_path.into_iter().map(change).collect()
}

fn invocation(report: &Report, left_out: usize) -> Value {
    let gap_level = |gap: &Problem| if report.untrusted || gap.blocking { "error" } else { "warning" };
    let failures = report.failures.iter().map(|failure| notification("error", failure));
    let gaps = report.gaps.iter().map(|gap| notification(gap_level(gap), gap));
    let notes = report.notes.iter().cloned().chain(super::facts::checked(report));
    let notes = notes.map(|note| notification("note", &Problem::new(note)));
    let overflow = (left_out > 0).then(|| {
        let reason = format!("too many findings for SARIF: left out the {left_out} least severe; use --format json");
        notification("error", &Problem::new(reason))
    });
    json!({
        "executionSuccessful": report.complete && left_out == 0,
        "toolExecutionNotifications": failures.chain(overflow).chain(gaps).chain(notes).collect::<Value>(),
        "properties": {
            "coverage": report.coverage,
            "skips": report.skips,
            "omitted": report.omitted,
            "deterministic": report.is_deterministic(),
        },
    })
}

fn notification(level: &str, problem: &Problem) -> Value {
    let mut notification = json!({ "level": level, "message": message(&problem.to_string()) });
    if let Some(path) = &problem.path {
        notification["locations"] = json!([{ "physicalLocation": { "artifactLocation": location::file(path) } }]);
    }
    notification
}

/// Even in plain text, SARIF reads `{0}` as a placeholder and `[text](target)` as a link.
fn message(text: &str) -> Value {
    let mut text = text.replace('{', "{{").replace('}', "}}");
    if text.contains("](") {
        text = text.replace('\\', r"\\").replace('[', r"\[").replace(']', r"\]");
    }
    json!({ "text": text })
}
