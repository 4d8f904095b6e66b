//! Which ways to its sink an entry accepts, and how they are kept up to date.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap, HashSet};

use super::{Baseline, Entry};
use crate::findings::Finding;
use crate::findings::way::{OldWay, Way, WayId, match_ways, signature};

impl Baseline {
    /// Notes which files of its ways no longer exist, so that those ways are still accepted in a renamed file.
    pub fn note_gone(&mut self, is_gone: impl Fn(&str) -> bool) {
        let paths: BTreeSet<_> = self.entries.iter().flat_map(Entry::sources).collect();
        self.gone = paths.into_iter().filter(|path| is_gone(path)).cloned().collect();
    }

    /// Takes over what a scan with another baseline found out about the files.
    pub fn with_gone_of(self, other: &Self) -> Self {
        Self { gone: other.gone.clone(), ..self }
    }

    /// Those of these ways that are new: they did not exist before, and the entry does not accept them.
    pub fn new_ways<'a>(&self, entry: Option<&Entry>, ways: &[&'a Way]) -> Vec<&'a Way> {
        let accepted = entry.map_or_else(|| vec![false; ways.len()], |entry| self.accepts(entry, ways));
        ways.iter().zip(accepted).filter(|(way, accepted)| !way.existed && !accepted).map(|(way, _)| *way).collect()
    }

    /// What is left of an entry's ways when these are all that reach its sink.
    pub fn remaining_ways(&self, entry: &Entry, ways: &[Way]) -> Vec<WayId> {
        let accepted = self.accepts(entry, &Vec::from_iter(ways));
        let mut ids: Vec<_> = ways.iter().zip(accepted).filter(|(_, it)| *it).map(|(way, _)| way.id.clone()).collect();
        ids.sort();
        ids
    }

    /// By fingerprint.
    pub fn set_ways(&mut self, ways: &HashMap<String, Vec<WayId>>) {
        for entry in &mut self.entries {
            entry.ways = ways.get(&entry.fingerprint).cloned().or(entry.ways.take());
        }
    }

    fn accepts(&self, entry: &Entry, ways: &[&Way]) -> Vec<bool> {
        let Some(old) = &entry.ways else { return ways.iter().map(|way| entry.allows(way.id.at_most)).collect() };
        let old: Vec<_> = old.iter().map(|id| OldWay { id, is_gone: self.gone.contains(&id.path) }).collect();
        match_ways(ways, &old).iter().map(Option::is_some).collect()
    }

    /// Equal sinks in one file are numbered from the top, so they trade fingerprints when one moves or goes. This has
    /// their entries trade ways to match.
    pub(super) fn realign<'a>(&mut self, findings: impl Iterator<Item = &'a Finding>) {
        let indexes: HashMap<_, _> = self.entries.iter().zip(0..).map(|(it, index)| (&it.fingerprint, index)).collect();
        let (mut settled, mut astray) = (HashSet::new(), Vec::new());
        for finding in findings.filter(|finding| !finding.ways.is_empty()) {
            let Some(&index) = indexes.get(&finding.fingerprint) else { continue };
            if self.accepts(&self.entries[index], &Vec::from_iter(&finding.ways)).contains(&false) {
                astray.push((index, finding));
            } else {
                settled.insert(index);
            }
        }
        let mut spare = HashMap::<_, Vec<_>>::new();
        for (index, entry) in self.entries.iter().enumerate().filter(|(index, _)| !settled.contains(index)) {
            let ways = signature(entry.ways.iter().flatten());
            spare.entry((&entry.path, &entry.plugin, &entry.rule_id, ways)).or_default().push(index);
        }
        let (mut givers, mut moves) = (BTreeSet::new(), HashMap::new());
        for (index, Finding { location, plugin, rule_id, ways, .. }) in astray {
            let key = (&location.path, plugin, rule_id, signature(ways.iter().map(|way| &way.id)));
            if let Some(giver) = spare.get_mut(&key).and_then(Vec::pop) {
                givers.insert(giver);
                moves.insert(index, self.entries[giver].ways.clone());
            }
        }
        givers.into_iter().for_each(|giver| self.entries[giver].ways = Some(Vec::new()));
        moves.into_iter().for_each(|(index, ways)| self.entries[index].ways = ways);
    }
}

impl Entry {
    /// The files in which its ways start.
    pub fn sources(&self) -> impl Iterator<Item = &String> {
        self.ways.iter().flatten().map(|way| &way.path)
    }

    /// Accepts a finding's ways too, and keeps those that it lacks, which the scan may not have looked for. Says whether
    /// any was new.
    pub(super) fn add_ways(&mut self, finding: &Finding) -> bool {
        let (mut is_any_new, mut has_others) = (false, false);
        if let Some(ids) = &mut self.ways {
            let old: Vec<_> = ids.iter().map(|id| OldWay { id, is_gone: false }).collect();
            let matches = match_ways(&Vec::from_iter(&finding.ways), &old);
            has_others = matches.iter().flatten().count() < ids.len();
            is_any_new = matches.contains(&None);
            ids.extend(finding.ways.iter().zip(matches).filter(|(_, it)| it.is_none()).map(|(way, _)| way.id.clone()));
            ids.sort();
        }
        if !has_others {
            self.via.clear();
        }
        // A saved report's ways lack their files, so its other traces stand in.
        let steps = finding.steps().map(|step| &step.location.path);
        let paths = steps.chain(finding.ways.iter().flat_map(|way| &way.via));
        self.via.extend(paths.filter(|path| **path != self.path).cloned());
        is_any_new
    }
}

/// Of the hits at one sink, given best first by their ways, the one to report: the best with a new way. `is_commented`
/// says that a comment covers the sink.
pub fn hit_to_report(hits: &[Option<&Way>], is_commented: bool, baseline: &Baseline, entry: Option<&Entry>) -> usize {
    let ways: Vec<_> = hits.iter().flatten().copied().collect();
    if !is_commented && entry.is_none() && !ways.iter().any(|way| way.existed) {
        return 0;
    }
    let new = baseline.new_ways(entry, &ways).first().copied().or(ways.into_iter().find(|way| !way.existed));
    new.and_then(|new| hits.iter().position(|way| *way == Some(new))).unwrap_or(0)
}

/// A saved report has one trace for each finding. Unless that is of one of the most severe new ways, this names such a
/// way in its place, and gives the finding that way's severity.
pub(super) fn point_to_new_way(finding: &mut Finding, new: &[Way]) {
    let Some(best) = new.iter().min_by_key(|way| Reverse((way.severity, way.confidence))) else { return };
    let is_shown = |way: &Way| finding.trace.first().is_some_and(|step| way.starts_at(&step.location));
    if !new.iter().any(|way| way.severity == best.severity && is_shown(way)) {
        finding.message += &format!("\n\nA new source reaches it from {}:{}.", best.id.path, best.start.line);
        finding.trace.clear();
    }
    // Ways from several entry functions may share the source that is shown.
    if finding.trace.is_empty() || best.severity != Some(finding.severity) {
        finding.severity = best.severity.unwrap_or(finding.severity);
        finding.confidence = best.confidence.unwrap_or(finding.confidence);
        finding.at_most = best.id.at_most;
    }
}
