//! The whole plugin, run on made-up advisories.

mod database;
mod includes;
mod installed;
mod listing;
mod matching;
mod reach;

use agentsec_sdk::{File, Finding, Gap, Outcome, Plan, Plugin, Result, Setup, Severity, testing};
use serde_json::{Value, json};

use crate::Deps;

const LOCK: &str = "requirements.txt";

/// An advisory about every version of `owl` on PyPI, with `fields` laid over it and `affected` over its one package.
fn advisory(id: &str, fields: Value, affected: Value) -> Value {
    let merge = |mut base: Value, over: Value| {
        base.as_object_mut().unwrap().extend(over.as_object().unwrap().clone());
        base
    };
    let package = json!({"package": {"ecosystem": "PyPI", "name": "owl"}, "ranges": ranges("introduced 0")});
    let affected = [merge(package, affected)];
    merge(json!({"id": id, "modified": "2024-03-01T10:00:00Z", "summary": "Hoots", "affected": affected}), fields)
}

/// From events such as `introduced 1, fixed 2`.
fn ranges(events: &str) -> Value {
    let events = events.split(", ").map(|event| event.split_once(' ').unwrap());
    json!([{"type": "ECOSYSTEM", "events": events.map(|(kind, version)| json!({kind: version})).collect::<Vec<_>>()}])
}

fn add(path: &str, content: impl Into<Vec<u8>>) {
    testing::add_data("osv", path, content);
}

fn start(config: Value, mut context: Value) -> Result<(Deps, Plan)> {
    context["data"] = json!(["osv"]);
    testing::start(&Setup::new(&config.to_string(), &context.to_string())?)
}

/// With the plan's gaps before the file's.
fn scan(path: &str, text: &str) -> Result<Outcome> {
    testing::add_file(path, text);
    let (deps, plan) = start(json!({}), json!({"disabled_rules": ["CVE-OFF"]}))?;
    let mut outcome = deps.scan_file(&File::new(path, text))?;
    outcome.gaps.splice(..0, plan.gaps);
    Ok(outcome)
}

fn kind(gap: &Gap) -> &'static str {
    if gap.properties == Gap::limit("").properties { "lost" } else { "gap" }
}

/// Each finding, then each gap, or else the error, must hold the text that is expected of it.
#[track_caller]
fn check(path: &str, text: &str, expected: &[&str]) {
    let found: Vec<_> = match scan(path, text) {
        Err(error) => vec![format!("error: {error:#}")],
        Ok(Outcome { findings, gaps, rules, .. }) => {
            let severity = |id: &str| rules.iter().find(|rule| rule.id == id).unwrap().severity;
            let is_capped = |it: &Finding| it.properties.iter().any(|(key, cap)| key == "at-most" && cap == "medium");
            let severity = |it: &Finding| if is_capped(it) { Severity::Medium } else { severity(&it.rule_id) };
            let findings = findings.iter().map(|it| format!("{} {:?} {}", it.rule_id, severity(it), it.message));
            findings.chain(gaps.iter().map(|gap| format!("{}: {}", kind(gap), gap.reason))).collect()
        }
    };
    let found: Vec<_> = found.iter().map(|line| line.replace("Severity::", "")).collect();
    let agrees = found.len() == expected.len() && found.iter().zip(expected).all(|(line, part)| line.contains(part));
    assert!(agrees, "{text}: expected {expected:#?}, found {found:#?}");
}
