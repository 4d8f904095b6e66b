//! Turns resolved detections into findings within the host's limits, keeping every secret that must be masked.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use agentsec_sdk::{Finding, Gap, Outcome, Setup};

use crate::detection::{Detection, Status};

/// What the host accepts from one call, and in one finding.
const MAX_FINDINGS: usize = 10_000;
const MAX_SPANS: usize = 1_000;

pub fn of(setup: &Setup, detections: Vec<Detection>, mut gaps: Vec<Gap>) -> Outcome {
    let (mut findings, mut allowed, mut superseded) = (Vec::new(), Vec::new(), Vec::new());
    for Detection { finding, status, downgrade, .. } in detections {
        match status {
            Status::Reported if setup.is_enabled(&finding.rule_id) => findings.push(match downgrade {
                Some(downgrade) => downgrade.apply(finding),
                None => finding,
            }),
            Status::Reported | Status::Allowed => allowed.push(finding),
            Status::Superseded => superseded.push(finding),
        }
    }
    allowed.retain(|finding| !finding.secrets.is_empty());
    drop_redundant(&mut superseded, findings.iter().chain(&allowed));

    let listed = findings.len();
    if listed > MAX_FINDINGS && !setup.is_masking() {
        gaps.push(Gap::limit(format!("only the most certain {MAX_FINDINGS} of its {listed} secrets are reported")));
        findings.sort_by_key(|finding| Reverse(finding.confidence));
    }
    findings.extend(allowed.into_iter().chain(superseded));
    let surplus = findings.split_off(findings.len().min(MAX_FINDINGS));
    if !merge_surplus(surplus, &mut findings) {
        gaps.push(Gap::limit("it holds more secrets than can be masked"));
    }
    let unlisted = findings.split_off(findings.len().min(listed));
    findings.extend(unlisted.into_iter().map(Finding::mask_only));
    findings.sort_by_key(|finding| finding.span.start);
    gaps.dedup();
    Outcome { findings, gaps, ..Outcome::default() }
}

/// Keeps those of `findings` that mask something which no other does.
fn drop_redundant<'a>(findings: &mut Vec<Finding>, others: impl Iterator<Item = &'a Finding>) {
    if findings.is_empty() {
        return;
    }
    let (mut spans, mut texts) = (BTreeSet::new(), BTreeSet::new());
    let mut adds_something = |finding: &Finding| {
        let before = spans.len() + texts.len();
        spans.extend(finding.secrets.iter().map(|span| (span.start, span.end)));
        texts.extend(finding.properties.iter().cloned());
        spans.len() + texts.len() > before
    };
    for other in others {
        adds_something(other);
    }
    findings.retain(adds_something);
}

/// Moves the secrets of the `surplus` findings onto the `kept` ones, and returns whether all of them fit.
fn merge_surplus(surplus: Vec<Finding>, kept: &mut [Finding]) -> bool {
    let size = |finding: &Finding| finding.secrets.len() + finding.properties.len();
    let mut places = (0..kept.len()).cycle();
    for finding in surplus {
        let has_room = |&place: &usize| size(&kept[place]) + size(&finding) <= MAX_SPANS;
        let Some(place) = places.by_ref().take(kept.len()).find(has_room) else { return false };
        kept[place].secrets.extend(finding.secrets);
        kept[place].properties.extend(finding.properties.into_iter().filter(|(name, _)| name == "secret"));
    }
    true
}
