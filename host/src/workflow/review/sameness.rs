//! Decides whether an assessor's finding is a flaw that is known already.

use std::ops::RangeInclusive;

use crate::findings::{Finding, Location, Rule};
use crate::skills::family;

/// A range that is longer says too little about where the flaw is.
const MOST_LINES: u32 = 40;

/// A finding as an assessor handed it in.
pub struct Reported {
    pub finding: Finding,
    pub rule: Rule,
    /// Those that it named, which hold its quote.
    pub lines: RangeInclusive<u32>,
}

/// From the weakest evidence to the strongest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Overlap {
    /// Its quote is a step of the other's flow.
    Trace,
    /// The other lies in the lines that it named.
    Range,
    Quote,
}

impl Reported {
    /// `None` unless their CWEs are of one family.
    pub fn overlap(&self, other: &Finding) -> Option<Overlap> {
        let Self { finding, lines, .. } = self;
        let families =
            |finding: &'_ Finding| Vec::from_iter(finding.tags.iter().filter_map(|tag| family(tag).map(str::to_owned)));
        let quoted = finding.location.start.line..=finding.location.end.line;
        let meets = |lines: &RangeInclusive<u32>, Location { path, start, end, .. }: &Location| {
            *path == finding.location.path && *lines.start() <= end.line && start.line <= *lines.end()
        };
        let mut steps = other.trace.iter().chain(other.other_traces.iter().flatten());
        let overlap = if meets(&quoted, &other.location) {
            Overlap::Quote
        } else if lines.end() - lines.start() < MOST_LINES && meets(lines, &other.location) {
            Overlap::Range
        } else {
            steps.any(|step| meets(&quoted, &step.location)).then_some(Overlap::Trace)?
        };
        families(finding).iter().any(|own| families(other).contains(own)).then_some(overlap)
    }

    /// Of two assessors' findings, each must lie in what the other named: one function may have a flaw twice.
    pub fn repeats(&self, other: &Self) -> bool {
        [self.overlap(&other.finding), other.overlap(&self.finding)].iter().all(Option::is_some)
    }
}
