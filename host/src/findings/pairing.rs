//! Pairs the current hits with those of an earlier version of the code.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::Severity;
use super::finding::ceiling;
use super::way::{OldWay, Way, match_ways, signature};

/// Digests by which two hits are the same.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct HitDigest {
    pub identity: String,
    /// Of the hit's first line, to tell equal hits in one file apart.
    pub line: String,
    /// The offset of a hit that has ways, to tell equal sinks apart in a file that did not change.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start: Option<usize>,
    /// The cap on the severity of a hit that has no ways. A way has its own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at_most: Option<Severity>,
}

/// One of today's hits, with the ways to it.
pub struct Sink<'a> {
    pub mark: HitDigest,
    pub ways: Vec<&'a mut Way>,
}

/// A hit of an earlier version, with the ways to it.
pub struct OldSink<'a> {
    pub mark: &'a HitDigest,
    pub ways: Vec<OldWay<'a>>,
}

impl HitDigest {
    fn key(&self, by_line: bool, by_start: bool) -> (&str, Option<&str>, Option<usize>) {
        (&self.identity, by_line.then_some(&self.line), self.start.filter(|_| by_start))
    }
}

/// Sets [`Way::existed`] on each way that a hit's old match had, and says of each hit whether it has a match, no new
/// way and no higher cap.
pub fn recognise(sinks: &mut [Sink], old: &[OldSink]) -> Vec<bool> {
    let twins = twins(sinks, old);
    let is_old = |(sink, twin): (&mut Sink, Option<usize>)| {
        let Some(twin) = twin else { return false };
        if sink.ways.is_empty() {
            return ceiling(sink.mark.at_most) <= ceiling(old[twin].mark.at_most);
        }
        let matches = match_ways(&Vec::from_iter(sink.ways.iter().map(|way| &**way)), &old[twin].ways);
        sink.ways.iter_mut().zip(matches).for_each(|(way, found)| way.existed |= found.is_some());
        sink.ways.iter().all(|way| way.existed)
    };
    sinks.iter_mut().zip(twins).map(is_old).collect()
}

/// Each old hit matches one at most. Those with the same ways pair first, so that equal sinks may change places.
fn twins(sinks: &[Sink], old: &[OldSink]) -> Vec<Option<usize>> {
    let (mut twins, mut is_taken) = (vec![None; sinks.len()], vec![false; old.len()]);
    let passes =
        [(true, true, true), (true, true, false), (true, false, false), (false, true, false), (false, false, false)];
    for (by_ways, by_line, by_start) in passes {
        let mut free = HashMap::<_, Vec<_>>::new();
        for (index, OldSink { mark, ways }) in old.iter().enumerate().rev().filter(|(index, _)| !is_taken[*index]) {
            let ways = by_ways.then(|| (mark.at_most, signature(ways.iter().map(|way| way.id))));
            free.entry((mark.key(by_line, by_start), ways)).or_default().push(index);
        }
        for (Sink { mark, ways }, twin) in sinks.iter().zip(&mut twins).filter(|(_, twin)| twin.is_none()) {
            let ways = by_ways.then(|| (mark.at_most, signature(ways.iter().map(|way| &way.id))));
            *twin = free.get_mut(&(mark.key(by_line, by_start), ways)).and_then(Vec::pop);
            twin.iter().for_each(|&index| is_taken[index] = true);
        }
    }
    twins
}
