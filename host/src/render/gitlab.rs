//! GitLab's SAST report, in version 15 of its schema.

use std::io::{self, Write};
use std::time::SystemTime;

use serde::Serialize;
use serde_json::{Value, json};

use super::json::Streamed;
use crate::findings::{Finding, Report, Severity};

const SCHEMA_VERSION: &str = "15.0.7";
/// The schema's limit for a finding's name.
const MAX_NAME: usize = 255;

#[derive(Serialize)]
struct Document<'a> {
    scan: Value,
    version: &'static str,
    vulnerabilities: Streamed<'a, &'a Finding>,
}

pub fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let tool = json!({"id": "agentsec", "name": "agentsec", "version": report.version, "vendor": {"name": "agentsec"}});
    // The schema asks for times. A report holds none, so that two runs compare equal.
    let now = humantime::format_rfc3339_seconds(SystemTime::now()).to_string().replace('Z', "");
    let message = |level: &str, value: String| json!({"level": level, "value": value});
    let failures = report.failures.iter().map(|it| message("fatal", it.to_string()));
    let gaps = report.gaps.iter().map(|it| message("warn", it.to_string()));
    let notes = report.notes.iter().cloned().chain(super::facts::checked(report)).map(|it| message("info", it));
    let scan = json!({
        "type": "sast",
        "analyzer": tool,
        "scanner": tool,
        "start_time": now,
        "end_time": now,
        "status": if report.complete { "success" } else { "failure" },
        "messages": failures.chain(gaps).chain(notes).collect::<Value>(),
    });
    let (findings, describe) = (report.ranked_findings(), |finding: &&Finding| vulnerability(finding, report));
    let vulnerabilities = Streamed(&findings, &describe);
    super::json::write(&Document { scan, version: SCHEMA_VERSION, vulnerabilities }, out)
}

fn vulnerability(finding: &Finding, report: &Report) -> Value {
    let rule = report.rule(finding);
    let title = report.title(finding).unwrap_or(&finding.rule_id);
    // GitLab tracks a finding by its first identifier.
    let own = json!({"type": "agentsec_rule_id", "name": finding.rule_id, "value": finding.rule_id});
    let place = &finding.location;
    let mut entry = json!({
        "id": finding.fingerprint,
        "name": title.chars().take(MAX_NAME).collect::<String>(),
        "description": code_block(&finding.message),
        "severity": severity(finding.severity),
        "identifiers": std::iter::once(own).chain(finding.tags.iter().filter_map(|tag| weakness(tag))).collect::<Value>(),
        "location": {"file": place.path, "start_line": place.start.line, "end_line": place.end.line},
    });
    if let Some(rule) = rule.filter(|rule| !rule.help.is_empty()) {
        entry["solution"] = json!(code_block(&rule.help));
    }
    entry
}

/// GitLab reads these fields as Markdown, and a message may quote the target.
fn code_block(text: &str) -> String {
    super::prose::wrapped(text).lines().map(|line| format!("    {line}\n")).collect()
}

fn weakness(tag: &str) -> Option<Value> {
    let number: u32 = tag.strip_prefix("CWE-")?.parse().ok()?;
    let url = format!("https://cwe.mitre.org/data/definitions/{number}.html");
    Some(json!({"type": "cwe", "name": tag, "value": number.to_string(), "url": url}))
}

fn severity(severity: Severity) -> &'static str {
    match severity {
        Severity::Info => "Info",
        Severity::Low => "Low",
        Severity::Medium => "Medium",
        Severity::High => "High",
        Severity::Critical => "Critical",
    }
}
