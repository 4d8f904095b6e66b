//! Declares rules, and gathers findings. A place that several events reach is reported once, for the worst.

use std::collections::BTreeMap;

use agentsec_sdk::{Confidence, File, Finding, Gap, Outcome, Rule, Setup, Severity, Span};

/// The host refuses a link with more than 100,000.
const MAX_FINDINGS: usize = 50_000;

/// Bounds the further places that one finding lists.
pub const MAX_PLACES: usize = 20;

/// A rule, as a constant.
pub struct Check {
    pub id: &'static str,
    pub title: &'static str,
    pub severity: Severity,
    pub help: &'static str,
    pub tags: [&'static str; 2],
}

impl Check {
    pub fn rule(&self) -> Rule {
        Rule::new(self.id, self.title, self.severity).help(self.help).tags(self.tags)
    }

    /// A finding whose message is the rule's help.
    pub fn at(&self, span: Span) -> Finding {
        self.with_message(span, self.help)
    }

    pub fn with_message(&self, span: Span, message: impl Into<String>) -> Finding {
        Finding::new(self.id, message, span)
    }
}

pub struct Report<'a> {
    setup: &'a Setup,
    /// By path, offset and rule, each with whether it has its rule's full severity.
    findings: BTreeMap<(String, u32, String), (bool, Finding)>,
    gaps: BTreeMap<(Option<String>, String), Gap>,
}

impl<'a> Report<'a> {
    pub fn new(setup: &'a Setup) -> Self {
        Self { setup, findings: BTreeMap::new(), gaps: BTreeMap::new() }
    }

    pub fn add(&mut self, finding: Finding) {
        self.keep(finding, true);
    }

    /// Adds a finding that is less severe than its rule.
    pub fn add_as(&mut self, severity: Severity, finding: Finding) {
        self.keep(finding.at_most(severity), false);
    }

    pub fn gap(&mut self, gap: Gap) {
        self.gaps.insert((gap.path.clone(), gap.reason.clone()), gap);
    }

    pub fn finish(self) -> Outcome {
        let findings = self.findings.into_values().map(|(_, finding)| finding).collect();
        Outcome { findings, gaps: self.gaps.into_values().collect(), ..Outcome::default() }
    }

    fn keep(&mut self, finding: Finding, is_full: bool) {
        if !self.setup.is_enabled(&finding.rule_id) {
            return;
        }
        if self.findings.len() >= MAX_FINDINGS {
            return self.gap(Gap::limit("not every finding is listed: there are too many").path(finding.span.path));
        }
        let rank = |is_full: bool, finding: &Finding| (is_full, finding.confidence == Confidence::High);
        let key = (finding.span.path.clone(), finding.span.start, finding.rule_id.clone());
        if self.findings.get(&key).is_none_or(|(was_full, old)| rank(*was_full, old) < rank(is_full, &finding)) {
            // What is in the target's own `.github` runs, even if it is named for tests.
            let file = File::new(&key.0, "");
            let file = if file.path.starts_with(".github/") { file.live() } else { file };
            let confidence = self.setup.heuristic(&file, finding.confidence);
            self.findings.insert(key, (is_full, finding.confidence(confidence)));
        }
    }
}
