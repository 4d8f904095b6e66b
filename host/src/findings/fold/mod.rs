//! Folds the findings of one flaw at one place into the most specific, alike in a whole scan and in a merge.
//!
//! Only the rule that is to be hidden can ask for it, by naming what it yields to:
//!
//!     python.weak-hash            md5(password)    yields to python.weak-password-hash
//!     python.weak-password-hash   md5(password)    is listed, and also found by rules/python.weak-hash
//!
//! Folding comes after fingerprints are given and commits are compared, so it changes neither.

#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::cmp::Reverse;
use std::mem::replace;

use serde::{Deserialize, Serialize};

use super::shard::{Disposition, HitRecord, Place};
use super::{Confidence, Finding, IMPORTED, Omitted, Scope, Severity, Way};

/// A rule's part in folding.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Folding {
    /// Each is a rule's id, which may end in `*`, or a tag of a flow of data.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub yields_to: Vec<String>,
    /// It came with agentsec, and not from another plugin or a rule file, which may claim any id or tag.
    pub is_builtin: bool,
}

/// What ranks a hit and decides whether it folds. It is known even of a hit that is not listed.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Evidence {
    pub severity: Option<Severity>,
    /// The first step of its trace.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<SourceSpan>,
    /// Of its rule.
    pub tags: Vec<String>,
    #[serde(flatten)]
    pub folding: Folding,
    /// It is below `--min-confidence`.
    pub is_unsure: bool,
    /// Its rule is off for its path.
    pub is_disabled: bool,
    /// A comment covers its place.
    pub has_comment: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct SourceSpan {
    pub path: String,
    /// In bytes.
    pub start: usize,
    pub end: usize,
}

/// A finding that yielded to another.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Folded {
    pub plugin: String,
    pub rule_id: String,
    pub fingerprint: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at_most: Option<Severity>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ways: Vec<Way>,
    /// The survivor rests on nothing more, so a baseline that accepts this finding accepts the survivor.
    pub is_same_evidence: bool,
}

/// The hits of one rule at one place.
pub struct Candidate {
    place: Place,
    /// These two are of its best hit.
    confidence: Confidence,
    evidence: Evidence,
    sources: Vec<(SourceSpan, Option<Severity>)>,
    /// A comment covers it with all its ways.
    is_suppressed: bool,
    /// An earlier version of the code had it with all its ways.
    existed: bool,
    fate: Disposition,
}

/// Gives the listed findings, and counts the others that did not fold. The candidates are in the order of their places.
pub fn fold_and_count(mut candidates: Vec<Candidate>, scope: Scope, omitted: &mut Omitted) -> Vec<Finding> {
    let in_one_file =
        |a: &Candidate, b: &Candidate| (&a.place.path, &a.place.commit) == (&b.place.path, &b.place.commit);
    let is_folded: Vec<_> = candidates.chunk_by_mut(in_one_file).flat_map(fold).collect();
    let mut findings = Vec::new();
    for (candidate, _) in candidates.into_iter().zip(is_folded).filter(|(_, is_folded)| !is_folded) {
        if candidate.existed {
            omitted.existing += u64::from(scope != Scope::History);
        } else {
            findings.extend(candidate.fate.count_in(omitted));
        }
    }
    findings
}

/// Says of each candidate in one file whether it went into another.
fn fold(file: &mut [Candidate]) -> Vec<bool> {
    let survivors = survivors(file);
    for (index, &survivor) in survivors.iter().enumerate() {
        if let Ok([survivor, folded]) = file.get_disjoint_mut([survivor, index]) {
            survivor.absorb(folded);
        }
    }
    survivors.into_iter().enumerate().map(|(index, survivor)| survivor != index).collect()
}

/// For each candidate, the index of the one that is reported for it. Of two that yield to each other, the later is.
fn survivors(file: &[Candidate]) -> Vec<usize> {
    fn last_of_chain(next: &mut [usize], mut index: usize) -> usize {
        while next[index] != index {
            next[index] = next[next[index]];
            index = next[index];
        }
        index
    }
    // The furthest end so far bounds the search, since a minified file may have thousands of hits.
    let mut furthest = 0;
    let reach = Vec::from_iter(file.iter().map(|it| {
        furthest = it.place.end.max(furthest);
        furthest
    }));
    let mut next = Vec::from_iter(0..file.len());
    for (index, own) in file.iter().enumerate().filter(|(_, it)| !it.evidence.folding.yields_to.is_empty()) {
        let first = reach.partition_point(|&end| end <= own.place.start);
        let near = first..file.partition_point(|other| other.place.start < own.place.end);
        let able = near.filter(|&other| own.yields_to(&file[other]) && last_of_chain(&mut next, other) != index);
        let best = able.min_by_key(|&other| Reverse((file[other].evidence.severity, file[other].confidence)));
        next[index] = best.unwrap_or(index);
    }
    (0..file.len()).map(|index| last_of_chain(&mut next, index)).collect()
}

impl Candidate {
    /// `hits` are at one place, best first. `fate` is that of the one to report.
    pub fn new(hits: &[HitRecord], existed: bool, fate: Disposition) -> Self {
        let best = &hits[0];
        let ways = hits[1..].iter().filter(|hit| hit.way.is_some());
        let source = |hit: &HitRecord| Some((hit.evidence.source.clone()?, hit.evidence.severity));
        let is_covered = |hit: &HitRecord| !hit.is_commented || hit.way.as_ref().is_none_or(|way| way.existed);
        Self {
            place: best.place.clone(),
            confidence: best.confidence,
            evidence: best.evidence.clone(),
            sources: [best].into_iter().chain(ways).filter_map(source).collect(),
            is_suppressed: best.evidence.has_comment && hits.iter().all(is_covered),
            existed,
            fate,
        }
    }

    fn yields_to(&self, other: &Self) -> bool {
        self.names(other)
            && !self.evidence.is_disabled
            && other.can_hide(self)
            // Its comment may be what a change removed, and then nothing else would be listed.
            && !(other.existed && !self.existed && self.is_same_evidence_as(other))
    }

    /// A rule's id names a finding that overlaps this one, and a tag names a flow of data that ends within it.
    fn names(&self, other: &Self) -> bool {
        let (own, Place { start, end, rule_id, .. }) = (&self.place, &other.place);
        let overlaps = *start < own.end && own.start < *end;
        let is_flow_within = !other.sources.is_empty() && (own.start..own.end).contains(start);
        let is_named = |value: &String| {
            overlaps && value.strip_suffix('*').map_or(value == rule_id, |prefix| rule_id.starts_with(prefix))
                || is_flow_within && other.evidence.tags.contains(value)
        };
        (&own.plugin, &own.rule_id) != (&other.place.plugin, rule_id)
            && self.evidence.folding.yields_to.iter().any(is_named)
    }

    /// It must be at least as severe and sure as `other`, and have all its sources, so that no gate is loosened.
    fn can_hide(&self, other: &Self) -> bool {
        let Evidence { severity, folding, is_unsure, is_disabled, .. } = &self.evidence;
        let has_source = |(source, severity): &(SourceSpan, _)| {
            self.sources.iter().any(|(own, own_severity)| own.overlaps(source) && own_severity >= severity)
        };
        !is_unsure
            && !is_disabled
            && (folding.is_builtin || !other.evidence.folding.is_builtin)
            && !self.place.plugin.starts_with(IMPORTED)
            && *severity >= other.evidence.severity
            && self.confidence >= other.confidence
            && other.sources.iter().all(has_source)
    }

    /// Whether accepting or suppressing this finding also covers the survivor, which then has no further source. A
    /// custom rule covers only other custom rules of its own plugin, since it could yield to anything.
    fn is_same_evidence_as(&self, survivor: &Self) -> bool {
        let is_peer = self.place.plugin == survivor.place.plugin && !survivor.evidence.folding.is_builtin;
        let is_known = |(source, _): &(SourceSpan, _)| self.sources.iter().any(|(own, _)| own.overlaps(source));
        (self.evidence.folding.is_builtin || is_peer) && survivor.sources.iter().all(is_known)
    }

    fn absorb(&mut self, folded: &mut Self) {
        // A plugin may leave out unsure hits, so nothing can depend on them.
        if folded.evidence.is_unsure {
            return;
        }
        let is_same_evidence = folded.is_same_evidence_as(self);
        if folded.is_suppressed && is_same_evidence {
            self.fate = Disposition::Suppressed;
        }
        let Disposition::Listed(survivor) = &mut self.fate else { return };
        let name = format!("{}/{}", folded.place.plugin, folded.place.rule_id);
        if !survivor.also_found_by.contains(&name) {
            survivor.also_found_by.push(name);
        }
        if let Disposition::Listed(finding) = replace(&mut folded.fate, Disposition::Earlier) {
            let Finding { plugin, rule_id, fingerprint, at_most, ways, tags, .. } = *finding;
            survivor.add_tags(&tags);
            survivor.folded.push(Folded { plugin, rule_id, fingerprint, at_most, ways, is_same_evidence });
        }
    }
}

impl SourceSpan {
    fn overlaps(&self, other: &Self) -> bool {
        self == other || self.path == other.path && self.start < other.end && other.start < self.end
    }
}

impl Finding {
    /// This finding, and as much of each that it hides as a baseline keeps.
    pub(super) fn unfolded(&self) -> impl Iterator<Item = Cow<'_, Self>> {
        let restored =
            self.folded.iter().cloned().map(|Folded { plugin, rule_id, fingerprint, at_most, ways, .. }| {
                let shared = Self { trace: Vec::new(), is_pin_change: false, ..self.clone() };
                Cow::Owned(Self { plugin, rule_id, fingerprint, at_most, ways, ..shared })
            });
        [Cow::Borrowed(self)].into_iter().chain(restored)
    }
}
