//! Resolves overlapping detections: one is reported, and the others only add to what is masked.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use agentsec_sdk::{Confidence, Finding, Setup, Span};

use crate::downgrade::Downgrade;

pub struct Detection {
    pub finding: Finding,
    pub evidence: Evidence,
    pub status: Status,
    pub downgrade: Option<Downgrade>,
}

/// What identified a secret. Where two detections overlap, the earlier variant wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Evidence {
    Format,
    EncodedFormat,
    Context,
    EncodedContext,
    /// Last, so that a token that a context rule also finds keeps that rule, and so its fingerprint.
    Family,
    EncodedFamily,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Reported,
    /// Masked but not reported. It still suppresses the detections that overlap it.
    Allowed,
    /// Masked but not reported, and it suppresses nothing.
    Superseded,
}

impl Evidence {
    pub fn encoded(self) -> Self {
        match self {
            Self::Format | Self::EncodedFormat => Self::EncodedFormat,
            Self::Context | Self::EncodedContext => Self::EncodedContext,
            Self::Family | Self::EncodedFamily => Self::EncodedFamily,
        }
    }
}

impl Detection {
    fn range(&self) -> Range<usize> {
        range(self.finding.secrets.first().unwrap_or(&self.finding.span))
    }
}

/// Supersedes each detection that overlaps a better one, or, when masking, that lies within one.
pub fn resolve_overlaps(detections: &mut [Detection], setup: &Setup) {
    let is_masking = setup.is_masking();
    protect_family_tokens(detections, setup);
    detections.sort_by_key(|detection| (detection.evidence, detection.status, Reverse(detection.finding.confidence)));
    // The ranges already won, disjoint and keyed by their starts.
    let mut taken = BTreeMap::<usize, usize>::new();
    let mut encoded = BTreeSet::new();
    for detection in detections.iter_mut().filter(|detection| detection.status != Status::Superseded) {
        let Range { mut start, mut end } = detection.range();
        let winner = taken.range(..end).next_back().filter(|(_, winner_end)| **winner_end > start);
        let loses = match winner {
            Some((&winner_start, &winner_end)) if is_masking => winner_start <= start && end <= winner_end,
            _ => winner.is_some(),
        };
        // One base64 block can hold several secrets, and allow-listing one must not hide the others.
        let is_encoded = detection.evidence == detection.evidence.encoded();
        if loses
            && detection.evidence != Evidence::Format
            && !(is_encoded && !is_masking && encoded.contains(&(start, end)))
        {
            detection.status = Status::Superseded;
            continue;
        }
        if is_encoded {
            encoded.insert((start, end));
        }
        while let Some((&other_start, &other_end)) = taken.range(..end).next_back().filter(|(_, it)| **it > start) {
            taken.remove(&other_start);
            (start, end) = (start.min(other_start), end.max(other_end));
        }
        if start < end {
            taken.insert(start, end);
        }
    }
}

/// Keeps a downgraded or disabled context detection from hiding a token that its family prefix would report.
fn protect_family_tokens(detections: &mut [Detection], setup: &Setup) {
    let is_shown =
        |detection: &Detection| detection.status == Status::Reported && setup.is_enabled(&detection.finding.rule_id);
    let stems = detections.iter().filter(|detection| detection.evidence >= Evidence::Family && is_shown(detection));
    let stems: BTreeMap<_, _> =
        stems.map(|it| (it.range().start, (it.range().end, it.finding.confidence, it.downgrade))).collect();
    for detection in detections.iter_mut().filter(|detection| detection.evidence == Evidence::Context) {
        let Range { start, end } = detection.range();
        match stems.range(..end).next_back().filter(|(_, (stem_end, ..))| *stem_end > start) {
            Some((_, &(_, least, downgrade))) if is_shown(detection) => {
                detection.finding.confidence = detection.finding.confidence.max(least);
                if least > Confidence::Low {
                    detection.downgrade = detection.downgrade.min(downgrade);
                }
            }
            Some(_) => detection.status = Status::Superseded,
            None => {}
        }
    }
}

pub fn range(span: &Span) -> Range<usize> {
    span.start as usize..span.end as usize
}
