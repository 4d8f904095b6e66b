//! Decides which versions of a package an advisory covers.

use std::cmp::Ordering;

use crate::advisory::{Advisory, Affected, Event};
use crate::ecosystem::Ecosystem;
use crate::version::Version;

/// An advisory about one package, with its versions parsed.
pub struct Coverage<'a> {
    pub advisory: &'a Advisory,
    listed: Vec<Version>,
    /// Each is sorted.
    ranges: Vec<Vec<(Version, &'a Event)>>,
    /// It has a range that cannot be ordered, and no list of versions to stand in for it.
    pub is_partial: bool,
}

impl<'a> Coverage<'a> {
    /// `advisory` names only the package in question.
    pub fn new(ecosystem: Ecosystem, advisory: &'a Advisory) -> Self {
        let mut coverage = Self { advisory, listed: Vec::new(), ranges: Vec::new(), is_partial: false };
        for Affected { ranges, versions, .. } in &advisory.affected {
            coverage.listed.extend(versions.iter().filter_map(|version| ecosystem.version(version)));
            let ordered: Vec<_> = ranges.iter().filter(|range| range.kind != "GIT").collect();
            coverage.is_partial |= versions.is_empty() && ordered.is_empty() && !ranges.is_empty();
            for range in ordered {
                match sorted(ecosystem, &range.events) {
                    Some(events) => coverage.ranges.push(events),
                    None => coverage.is_partial |= versions.is_empty(),
                }
            }
        }
        coverage
    }

    pub fn includes(&self, version: &Version) -> bool {
        self.listed.contains(version) || self.ranges.iter().any(|events| is_within(events, version))
    }

    /// Whether it covers a version that has no place in the order, or that is not known.
    pub fn includes_unordered(&self, version: Option<&str>) -> bool {
        let mut listed = self.advisory.affected.iter().flat_map(|affected| &affected.versions);
        let is_endless =
            |events: &Vec<(_, &Event)>| matches!(&events[..], [(_, Event::Introduced(first))] if is_origin(first));
        listed.any(|listed| Some(listed.as_str()) == version)
            || (self.advisory.is_malicious() && self.ranges.iter().any(is_endless))
    }

    /// The fixed versions above `installed` that it does not cover again, each with its spelling.
    pub fn fixes(&self, installed: &Version) -> impl Iterator<Item = (&Version, &'a str)> {
        self.ranges.iter().flatten().filter_map(move |(version, event)| match event {
            Event::Fixed(text) if version > installed && !self.includes(version) => Some((version, text.as_str())),
            _ => None,
        })
    }
}

fn sorted(ecosystem: Ecosystem, events: &[Event]) -> Option<Vec<(Version, &Event)>> {
    let mut parsed = Vec::new();
    let is_unlimited = events.iter().any(|event| matches!(event, Event::Limit(text) if text.contains('*')));
    for event in events {
        match event {
            Event::Limit(_) if is_unlimited => {}
            Event::Introduced(text) if text == "0" => parsed.push((Version::default(), event)),
            Event::Introduced(text) | Event::Fixed(text) | Event::LastAffected(text) | Event::Limit(text) => {
                parsed.push((ecosystem.version(text)?, event));
            }
        }
    }
    parsed.sort_by(|(left, _), (right, _)| left.cmp(right));
    Some(parsed)
}

fn is_within(events: &[(Version, &Event)], version: &Version) -> bool {
    let limit = events.iter().rfind(|(_, event)| matches!(event, Event::Limit(_)));
    if limit.is_some_and(|(limit, _)| version >= limit) {
        return false;
    }
    let mut is_affected = false;
    // Events at one version cancel out, whether they join two intervals or make an empty one.
    for together in events.chunk_by(|(left, _), (right, _)| left == right) {
        let change = together.iter().map(|(bound, event)| match event {
            Event::Introduced(_) if bound <= version => 1,
            Event::Fixed(_) if bound <= version => -1,
            Event::LastAffected(_) if bound < version => -1,
            _ => 0,
        });
        match change.sum::<i32>().cmp(&0) {
            Ordering::Greater => is_affected = true,
            Ordering::Less => is_affected = false,
            Ordering::Equal => {}
        }
    }
    is_affected
}

/// RustSec spells the first of all versions in SemVer.
fn is_origin(version: &str) -> bool {
    matches!(version, "0" | "0.0.0-0")
}
