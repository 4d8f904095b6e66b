//! Declares rules, and gathers the findings of one file.

use std::collections::BTreeSet;
use std::ops::Range;

use agentsec_formats::value::{Value, line_of};
use agentsec_sdk::{File, Finding, Gap, Outcome, Rule, Setup, Severity, Span};

use crate::properties::{self, Property};

pub const SUPPLY_CHAIN: &[&str] = &["LLM04:2026", "LLM03:2025", "ASI04:2026", "MCP04:2025"];
pub const EXECUTION: &[&str] = &["LLM04:2026", "LLM03:2025", "ASI04:2026", "ASI05:2026", "MCP05:2025"];
pub const DISCLOSURE: &[&str] = &["LLM02:2026", "LLM02:2025", "ASI03:2026", "MCP01:2025"];
pub const MODEL_OUTPUT: &[&str] = &["LLM10:2026", "LLM05:2025", "ASI05:2026", "MCP05:2025"];
pub const TRANSPORT: &[&str] = &["LLM02:2026", "LLM02:2025", "ASI07:2026", "MCP07:2025"];
pub const AGENCY: &[&str] = &["LLM03:2026", "LLM06:2025", "ASI02:2026", "MCP02:2025"];

/// A rule, as a constant.
pub struct Check {
    pub id: &'static str,
    pub title: &'static str,
    pub severity: Severity,
    pub help: &'static str,
    pub cwe: &'static str,
    pub owasp: &'static [&'static str],
    pub properties: &'static [Property],
}

impl Check {
    pub fn rule(&self) -> Rule {
        let rule = Rule::new(self.id, self.title, self.severity).help(self.help);
        properties::add(rule.tags([self.cwe]).tags(self.owasp.iter().copied()), self.properties)
    }
}

pub struct Report<'a> {
    setup: &'a Setup,
    file: &'a File<'a>,
    outcome: Outcome,
    /// Duplicate keys and YAML aliases lead to the same place twice.
    reported: BTreeSet<(&'static str, usize)>,
    /// Where the high and critical findings start.
    high: BTreeSet<usize>,
}

impl<'a> Report<'a> {
    pub fn new(setup: &'a Setup, file: &'a File<'a>) -> Self {
        Self { setup, file, outcome: Outcome::default(), reported: BTreeSet::new(), high: BTreeSet::new() }
    }

    pub fn add(&mut self, check: &Check, place: Range<usize>, message: impl Into<String>) {
        self.add_with(check, place, message, |finding| finding);
    }

    /// Adds a finding, to which `refine` may give a confidence, a trace or a secret.
    pub fn add_with(
        &mut self,
        check: &Check,
        place: Range<usize>,
        message: impl Into<String>,
        refine: impl FnOnce(Finding) -> Finding,
    ) {
        if self.reported.insert((check.id, place.start)) {
            if matches!(check.severity, Severity::High | Severity::Critical) {
                self.high.insert(place.start);
            }
            let finding = refine(Finding::new(check.id, message, self.span(place)));
            let confidence = self.setup.heuristic(self.file, finding.confidence);
            self.outcome.findings.push(finding.confidence(confidence));
        }
    }

    /// Whether a high or critical finding is about the whole of a value.
    pub fn has_high_at(&self, place: &Range<usize>) -> bool {
        self.high.contains(&place.start)
    }

    /// Records, once for the file, that a command was not read to its end.
    pub fn too_deep(&mut self, command: &Value) {
        if self.outcome.gaps.is_empty() {
            let line = line_of(self.file.text, command.range.start);
            self.outcome
                .gaps
                .push(Gap::limit(format!("line {line}: a command nests too deeply to be checked in full")));
        }
    }

    pub fn span(&self, place: Range<usize>) -> Span {
        self.file.span(place)
    }

    /// The range of `part` within a value, or of the whole value if escapes hide it.
    pub fn locate(&self, value: &Value, part: &str) -> Range<usize> {
        value.locate(self.file.text, part)
    }

    pub fn finish(mut self) -> Outcome {
        self.outcome.findings.sort_by_key(|finding| finding.span.start);
        self.outcome
    }
}
