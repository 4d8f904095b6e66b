//! Accepts one finding at a time, and takes that back.

use super::{Baseline, Entry};
use crate::findings::{Date, Finding, FindingSummary, Report};

impl Baseline {
    /// One that accepts just these.
    pub fn of(findings: &[Finding]) -> Self {
        let mut baseline = Self::default();
        baseline.add(findings, None, None);
        baseline
    }

    /// The fingerprints of those findings that a scan would no longer list.
    pub fn accepted_among(&self, findings: &[Finding], today: &Date) -> Vec<String> {
        let mut report = Report { findings: findings.to_vec(), ..Report::default() };
        report.baseline_match.baseline = self.clone();
        report.apply_baseline(today, |_| true);
        report.baseline_match.accepted.into_iter().map(|finding| finding.fingerprint).collect()
    }

    /// Unlike [`Baseline::add`], it renews an entry that the finding already has.
    pub fn accept(&mut self, finding: &Finding, reason: &str, expires: Option<&Date>, today: &Date) {
        self.add([finding], Some(reason), expires);
        for entry in &mut self.entries {
            let is_folded = finding.folded.iter().any(|it| it.fingerprint == entry.fingerprint);
            if entry.fingerprint == finding.fingerprint || (is_folded && entry.expired_on(today).is_some()) {
                (entry.reason, entry.expires) = (Some(reason.to_owned()), expires.cloned());
            }
        }
    }

    /// A finding's own entry, and those of the findings that are folded into it.
    pub fn entries_of(&self, finding: &FindingSummary) -> Vec<Entry> {
        let is_its = |entry: &&Entry| finding.fingerprints().any(|print| *print == entry.fingerprint);
        self.entries.iter().filter(is_its).cloned().collect()
    }

    pub fn replace_entries_of(&mut self, finding: &FindingSummary, entries: Vec<Entry>) {
        self.remove(&finding.fingerprints().cloned().collect());
        self.entries.extend(entries);
        self.entries.sort();
    }
}
