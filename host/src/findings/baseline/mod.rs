//! The findings that a team has accepted, and what that does to a report.

mod decisions;
mod pins;
mod ways;

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

pub use self::pins::Pin;
pub use self::ways::hit_to_report;
use super::finding::ceiling;
use super::{Date, Finding, Report, Rule, Severity, WayId};

/// The second has pins. A file with none is written as the first, which every release reads.
const FORMAT_VERSION: u32 = 2;
/// How many places a note on expired entries names.
const NAMED_PLACES: usize = 5;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Baseline {
    /// In order, and one for each fingerprint.
    entries: Vec<Entry>,
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pins: BTreeSet<Pin>,
    /// The files of its ways that the target no longer has. It is no part of the file.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    gone: BTreeSet<String>,
}

/// One accepted finding. Its fingerprint and its ways are matched. The rest is for readers, and for pruning.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    pub path: String,
    pub plugin: String,
    pub rule_id: String,
    pub fingerprint: String,
    /// The other files that its traces go through.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub via: BTreeSet<String>,
    /// Set if a scan of history found it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub commit: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The last day on which it holds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expires: Option<Date>,
    /// The cap that a finding with no ways had. The entry does not accept it with a higher one, or with none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at_most: Option<Severity>,
    /// The ways to its sink that are accepted, in order. With `None`, all are.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ways: Option<Vec<WayId>>,
}

/// Which baseline entries a scan matched, and which it found fixed. It is no part of the written report.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct BaselineMatch {
    pub baseline: Baseline,
    pub accepted: Vec<Finding>,
    /// Those that no listed finding names any more.
    pub rules: Vec<Rule>,
    /// The fingerprints of the entries whose finding the scan would have seen, and did not.
    pub fixed: HashSet<String>,
    /// By fingerprint, the ways that entries keep: all but those that the scan would have seen, and did not.
    pub ways: HashMap<String, Vec<WayId>>,
    /// How many other entries matched nothing.
    pub unchecked: u64,
    /// The fingerprints of an earlier run's findings that the scan would have seen, and did not.
    pub fixed_since_earlier: HashSet<String>,
}

impl Entry {
    /// Its last day, if that is past.
    pub fn expired_on(&self, today: &Date) -> Option<&Date> {
        self.expires.as_ref().filter(|day| *day < today)
    }

    fn allows(&self, at_most: Option<Severity>) -> bool {
        ceiling(at_most) <= ceiling(self.at_most)
    }
}

impl Baseline {
    /// `path` is only for the error.
    pub fn parse(path: &Path, text: &str) -> Result<Self> {
        #[derive(Deserialize)]
        struct Header {
            format_version: u32,
        }
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct File {
            #[serde(rename = "format_version")]
            _version: u32,
            accepted: Vec<Entry>,
            #[serde(default)]
            pins: BTreeSet<Pin>,
        }

        let shown = path.display();
        let not_one = || format!("{shown} is not a baseline as `agentsec baseline create` writes one");
        let Header { format_version } = serde_json::from_str(text).with_context(not_one)?;
        ensure!(
            format_version <= FORMAT_VERSION,
            "{shown} has format {format_version}, and this agentsec reads up to {FORMAT_VERSION}; upgrade it"
        );
        let File { accepted: mut entries, pins, .. } = serde_json::from_str(text).with_context(not_one)?;
        entries.sort();
        entries.dedup();
        let mut prints = HashSet::new();
        for Entry { fingerprint, .. } in &entries {
            ensure!(prints.insert(fingerprint), "{shown} has two entries for `{fingerprint}` that differ; keep one");
        }
        Ok(Self { entries, pins, gone: BTreeSet::new() })
    }

    /// JSON with an entry on each line, so that a diff shows whole entries.
    pub fn to_text(&self) -> serde_json::Result<String> {
        fn list(key: &str, items: impl IntoIterator<Item: Serialize>) -> serde_json::Result<String> {
            let lines = items.into_iter().map(|item| Ok(format!("\n    {}", serde_json::to_string(&item)?)));
            Ok(format!(",\n  \"{key}\": [{}\n  ]", lines.collect::<serde_json::Result<Vec<_>>>()?.join(",")))
        }
        let (version, pins) =
            if self.has_pins() { (FORMAT_VERSION, list("pins", &self.pins)?) } else { (1, String::new()) };
        Ok(format!("{{\n  \"format_version\": {version}{}{pins}\n}}\n", list("accepted", &self.entries)?))
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The entries that have not expired.
    pub fn by_fingerprint(&self, today: &Date) -> HashMap<String, Entry> {
        let in_force = self.entries.iter().filter(|entry| entry.expired_on(today).is_none());
        in_force.map(|entry| (entry.fingerprint.clone(), entry.clone())).collect()
    }

    /// A finding that has an entry keeps its reason and its expiry. Gives the number of entries that are new, or that
    /// accept more. A folded finding gets an entry too, so that it is still accepted once it stands alone.
    pub fn add<'a>(
        &mut self,
        findings: impl IntoIterator<Item = &'a Finding>,
        reason: Option<&str>,
        expires: Option<&Date>,
    ) -> u64 {
        let mut added = 0;
        let mut entries: HashMap<_, _> = self.entries.drain(..).map(|it| (it.fingerprint.clone(), it)).collect();
        for finding in findings.into_iter().flat_map(Finding::unfolded).filter(|it| !it.is_pin_change) {
            let is_new = !entries.contains_key(&finding.fingerprint);
            let entry = entries.entry(finding.fingerprint.clone()).or_insert_with(|| Entry {
                path: finding.location.path.clone(),
                plugin: finding.plugin.clone(),
                rule_id: finding.rule_id.clone(),
                fingerprint: finding.fingerprint.clone(),
                via: BTreeSet::new(),
                commit: None,
                reason: reason.map(str::to_owned),
                expires: expires.cloned(),
                at_most: finding.at_most.filter(|_| finding.ways.is_empty()),
                ways: (!finding.ways.is_empty()).then(Vec::new),
            });
            let is_raised = !entry.allows(finding.at_most);
            if is_raised {
                entry.at_most = finding.at_most;
            }
            added += u64::from(entry.add_ways(&finding) || is_new || is_raised);
            entry.commit = entry.commit.take().or_else(|| finding.commit.clone());
        }
        self.entries.extend(entries.into_values());
        self.entries.sort();
        added
    }

    pub fn remove(&mut self, fingerprints: &HashSet<String>) {
        self.entries.retain(|entry| !fingerprints.contains(&entry.fingerprint));
    }

    /// For a report to carry, since a reason is text that nobody has masked.
    pub fn without_reasons(&self) -> Self {
        let entries = self.entries.iter().map(|entry| Entry { reason: None, ..entry.clone() }).collect();
        Self { entries, pins: self.pins.clone(), gone: self.gone.clone() }
    }
}

impl Report {
    /// Counts the findings that [`BaselineMatch::baseline`] accepts, and no longer lists them.
    pub fn apply_baseline(&mut self, today: &Date, applies_to: impl Fn(&Finding) -> bool) {
        let BaselineMatch { baseline, accepted, .. } = &mut self.baseline_match;
        // A scan of changes leaves out its old findings, whose entries would look unused.
        if self.base.is_none() {
            baseline.realign(accepted.iter().chain(&self.findings));
        }
        let entries: HashMap<_, _> = baseline.entries.iter().map(|entry| (&entry.fingerprint, entry)).collect();
        let mut expired = BTreeMap::<_, Vec<_>>::new();
        let before = accepted.len();
        accepted.extend(self.findings.extract_if(.., |finding| {
            let of_folded = || {
                finding.folded.iter().filter(|folded| folded.is_same_evidence).find_map(|folded| {
                    let entry = entries.get(&folded.fingerprint).filter(|entry| entry.allows(folded.at_most))?;
                    baseline.new_ways(Some(entry), &Vec::from_iter(&folded.ways)).is_empty().then_some(entry)
                })
            };
            let entry = entries.get(&finding.fingerprint).or_else(of_folded);
            let Some(entry) = entry.filter(|_| applies_to(finding)) else { return false };
            let Some(day) = entry.expired_on(today) else {
                if entry.fingerprint != finding.fingerprint {
                    return true;
                }
                let new = baseline.new_ways(Some(entry), &Vec::from_iter(&finding.ways));
                let new: Vec<_> = new.into_iter().cloned().collect();
                ways::point_to_new_way(finding, &new);
                return new.is_empty() && (!finding.ways.is_empty() || entry.allows(finding.at_most));
            };
            expired.entry(day).or_default().push(format!("{}:{}", finding.location.path, finding.location.start.line));
            false
        }));
        self.omitted.accepted += (accepted.len() - before) as u64;

        for (day, places) in expired {
            let named = places[..places.len().min(NAMED_PLACES)].join(", ");
            let others = places.len().saturating_sub(NAMED_PLACES);
            let others = if others > 0 { format!(" and {others} more") } else { String::new() };
            self.notes.push(format!("the baseline no longer accepts what expired on {day}: {named}{others}"));
        }
        let named: HashSet<_> = self.findings.iter().map(|finding| (&finding.plugin, &finding.rule_id)).collect();
        self.baseline_match.rules.extend(self.rules.extract_if(.., |rule| !named.contains(&(&rule.plugin, &rule.id))));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_holds_through_its_last_day() {
        let finding = serde_json::json!({
            "rule_id": "r", "plugin": "p", "origin": "plugin", "severity": "high", "confidence": "high", "message": "",
            "tags": [], "path": "a", "start": {"line": 1, "column": 1}, "end": {"line": 1, "column": 2},
            "fingerprint": "f00d", "trace": [], "fix": [], "also_found_by": [],
        });
        for (today, accepted) in [("2030-01-30", 1), ("2030-01-31", 1), ("2030-02-01", 0)] {
            let findings = vec![serde_json::from_value(finding.clone()).unwrap()];
            let mut report = Report { findings, ..Report::default() };
            report.baseline_match.baseline.add(&report.findings, None, Some(&"2030-01-31".parse().unwrap()));
            report.apply_baseline(&today.parse().unwrap(), |_| true);
            assert_eq!((report.omitted.accepted, report.findings.len() as u64), (accepted, 1 - accepted), "{today}");
        }
    }
}
