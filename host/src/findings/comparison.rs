//! What has changed from one report of a target to the next.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::{Baseline, Body, Date, Finding, Location, Report, Severity};

/// A finding, a threat or a verification's error, as one row of a list.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct FindingSummary {
    pub fingerprint: String,
    pub title: String,
    pub severity: Severity,
    /// `PATH:LINE`, or empty for a threat that cites nothing.
    pub place: String,
    /// The fingerprints of the findings that are folded into it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub folded: Vec<String>,
}

/// The first two divide the later report's rows. The others divide those that only the earlier one lists.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Comparison {
    pub new: Vec<FindingSummary>,
    pub unchanged: Vec<FindingSummary>,
    /// A complete scan would have seen these, and did not.
    pub fixed: Vec<FindingSummary>,
    /// The baseline now accepts these.
    pub accepted: Vec<FindingSummary>,
    /// These may still be there: the scan did not look for them or does not list them, or only a model had found them.
    pub unchecked: Vec<FindingSummary>,
}

impl FindingSummary {
    pub fn of(finding: &Finding, report: &Report) -> Self {
        let of_accepted = || {
            let rule =
                report.baseline_match.rules.iter().find(|it| it.id == finding.rule_id && it.plugin == finding.plugin);
            rule.map(|rule| rule.title.as_str()).filter(|title| !title.is_empty())
        };
        let title = report.title(finding).or_else(of_accepted).unwrap_or(&finding.rule_id);
        let folded = finding.folded.iter().map(|it| it.fingerprint.clone()).collect();
        Self { folded, ..Self::new(&finding.fingerprint, title, finding.severity, Some(&finding.location)) }
    }

    /// What a report of its kind is about, the most severe first.
    pub fn all(report: &Report) -> Vec<Self> {
        match &report.body {
            Body::ThreatModel(model) => {
                let threats = model.ranked().into_iter();
                threats.map(|it| Self::new(&it.fingerprint, &it.title, it.severity, it.citations.first())).collect()
            }
            Body::Verification(verification) => {
                let errors = verification.errors.iter();
                errors.map(|it| Self::new(&it.fingerprint, &it.title, it.severity, Some(&it.location))).collect()
            }
            Body::Scan | Body::Detection(_) => {
                report.ranked_findings().into_iter().map(|finding| Self::of(finding, report)).collect()
            }
        }
    }

    /// Its own first.
    pub fn fingerprints(&self) -> impl Iterator<Item = &String> {
        [&self.fingerprint].into_iter().chain(&self.folded)
    }

    fn new(fingerprint: &str, title: &str, severity: Severity, location: Option<&Location>) -> Self {
        let place = location.map(|it| format!("{}:{}", it.path, it.start.line)).unwrap_or_default();
        Self { fingerprint: fingerprint.to_owned(), title: title.to_owned(), severity, place, folded: Vec::new() }
    }
}

impl Comparison {
    /// `seen` has every finding of the earlier run, even those that its baseline accepted. `later` must come straight
    /// from a scan that was given it, since no saved report says what its scan would have seen.
    pub fn between(earlier: &Report, seen: &Baseline, later: &Report, today: &Date) -> Self {
        let (before, now) = (FindingSummary::all(earlier), FindingSummary::all(later));
        let listed: HashSet<_> = now.iter().flat_map(FindingSummary::fingerprints).collect();
        let mut old: HashSet<_> = before.iter().map(|it| it.fingerprint.clone()).collect();
        // As with a baseline, a finding is new again when a new source reaches it.
        for finding in later.findings.iter().filter(|it| !it.is_pin_change) {
            old.remove(&finding.fingerprint);
        }
        old.extend(seen.accepted_among(&later.findings, today));

        let (unchanged, new) = now.iter().cloned().partition(|it| old.contains(&it.fingerprint));
        let mut comparison = Self { new, unchanged, ..Self::default() };
        let accepted: HashSet<_> = later.baseline_match.accepted.iter().map(|it| &it.fingerprint).collect();
        for gone in before.into_iter().filter(|it| !it.fingerprints().any(|print| listed.contains(print))) {
            if accepted.contains(&gone.fingerprint) {
                comparison.accepted.push(gone);
            } else if later.complete && later.baseline_match.fixed_since_earlier.contains(&gone.fingerprint) {
                comparison.fixed.push(gone);
            } else {
                comparison.unchecked.push(gone);
            }
        }
        comparison
    }
}
