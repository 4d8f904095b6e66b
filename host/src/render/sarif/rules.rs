//! The rules of a SARIF run, which is where GitHub looks for severity, precision and tags.
//!
//! So the findings that a plugin made less severe than their rule get a rule of their own, such as `python.ssrf/medium`.

use std::collections::{BTreeMap, HashSet};

use serde_json::{Value, json};

use crate::findings::{Confidence, Finding, Kind, Report, Rule, Severity};
use crate::render::markdown;

/// GitHub's limits.
const LONGEST_DESCRIPTION: usize = 1024;
const MOST_TAGS: usize = 10;

/// The rules that some findings name, in the order of their ids, plugins and lowered severities.
pub struct Rules<'a> {
    report: &'a Report,
    entries: Vec<Entry>,
}

struct Entry {
    /// Unique in the run.
    sarif_id: String,
    rule: Rule,
    /// The severity of its findings, if a cap lowered it.
    lowered: Option<Severity>,
    /// That of its surest finding.
    precision: Confidence,
    /// GitHub files any other rule under code quality.
    is_security: bool,
}

impl<'a> Rules<'a> {
    pub fn new(report: &'a Report, findings: &[&Finding]) -> Self {
        let mut entries = BTreeMap::new();
        for finding in findings {
            let lowered = lowered(report, finding);
            let entry = entries.entry((&finding.rule_id, &finding.plugin, lowered)).or_insert_with(|| Entry {
                sarif_id: finding.rule_id.clone(),
                rule: report.rule(finding).cloned().unwrap_or_else(|| implied_rule(finding)),
                lowered,
                precision: finding.confidence,
                is_security: report.kind != Kind::Verification,
            });
            entry.precision = entry.precision.max(finding.confidence);
        }
        let mut entries: Vec<_> = entries.into_values().collect();
        for namesakes in entries.chunk_by_mut(|a, b| a.rule.id == b.rule.id) {
            let is_ambiguous = namesakes.iter().any(|entry| entry.rule.plugin != namesakes[0].rule.plugin);
            for entry in namesakes {
                if is_ambiguous {
                    entry.sarif_id = format!("{}/{}", entry.rule.plugin, entry.rule.id);
                }
                if let Some(severity) = entry.lowered {
                    (entry.sarif_id, entry.rule.severity) = (format!("{}/{severity}", entry.sarif_id), severity);
                }
            }
        }
        Self { report, entries }
    }

    /// The index and id of the rule of one of the findings given to [`Rules::new`].
    pub fn reference(&self, finding: &Finding) -> (usize, &str) {
        let key = (&finding.rule_id, &finding.plugin, lowered(self.report, finding));
        let index = self.entries.partition_point(|entry| (&entry.rule.id, &entry.rule.plugin, entry.lowered) < key);
        (index, &self.entries[index].sarif_id)
    }

    pub fn descriptors(&self) -> Value {
        self.entries.iter().map(descriptor).collect()
    }
}

fn lowered(report: &Report, finding: &Finding) -> Option<Severity> {
    finding
        .at_most
        .filter(|&cap| cap == finding.severity && report.rule(finding).is_some_and(|rule| cap < rule.severity))
}

fn implied_rule(finding: &Finding) -> Rule {
    Rule {
        id: finding.rule_id.clone(),
        plugin: finding.plugin.clone(),
        title: String::new(),
        help: String::new(),
        severity: finding.severity,
        tags: finding.tags.clone(),
        folding: Default::default(),
        traits: Default::default(),
    }
}

fn descriptor(Entry { sarif_id, rule, precision, is_security, .. }: &Entry) -> Value {
    let title = if rule.title.trim().is_empty() { &rule.id } else { rule.title.trim() };
    let help = if rule.help.trim().is_empty() { title } else { rule.help.trim() };
    let first_paragraph = help.split("\n\n").next().unwrap_or(help);
    let mut properties = json!({ "tags": tags(rule, *is_security), "precision": precision });
    if *is_security {
        properties["security-severity"] = json!(score(rule.severity));
    }
    json!({
        "id": sarif_id,
        "shortDescription": description(title),
        "fullDescription": description(first_paragraph),
        "help": { "text": help, "markdown": markdown::help(help) },
        "defaultConfiguration": { "level": level(rule.severity) },
        "properties": properties,
    })
}

fn description(text: &str) -> Value {
    json!({ "text": text[..text.floor_char_boundary(LONGEST_DESCRIPTION)] })
}

/// CWEs come first, so that the limit never drops one for another kind of tag.
fn tags(rule: &Rule, is_security: bool) -> Vec<String> {
    let (cwes, others): (Vec<_>, Vec<_>) = rule.tags.iter().partition(|tag| tag.to_lowercase().starts_with("cwe-"));
    let cwes = cwes.into_iter().map(|cwe| cwe.to_lowercase());
    let tags = is_security.then(|| "security".to_owned()).into_iter().chain(cwes).chain(others.into_iter().cloned());
    let mut seen = HashSet::new();
    tags.filter(|tag| seen.insert(tag.clone())).take(MOST_TAGS).collect()
}

pub fn level(severity: Severity) -> &'static str {
    match severity {
        Severity::Critical | Severity::High => "error",
        Severity::Medium => "warning",
        Severity::Low | Severity::Info => "note",
    }
}

/// A score inside GitHub's band for the severity.
fn score(severity: Severity) -> &'static str {
    match severity {
        Severity::Critical => "9.5",
        Severity::High => "8.0",
        Severity::Medium => "5.5",
        Severity::Low => "2.0",
        Severity::Info => "0.0",
    }
}
