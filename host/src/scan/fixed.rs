//! Tells the findings of a baseline or an earlier run that were fixed from those that a scan merely did not look for.

use std::collections::{HashMap, HashSet};
use std::io::ErrorKind;
use std::path::Path;

use super::load::Shared;
use super::plugin::Plugin;
use crate::config::OSV_GRANT;
use crate::findings::{Baseline, Entry, Problem, Report, Scope, Way, WayId};
use crate::source::FileId;

/// What one scan shows.
struct Witness<'a> {
    shared: &'a Shared,
    report: &'a Report,
    /// The paths that were read and given to the plugins.
    scanned: HashSet<&'a str>,
    shares_root: bool,
}

/// Tells a baseline which of its sources' files were deleted or renamed.
pub fn note_gone(shared: &Shared, baseline: &mut Baseline) {
    let shares_root = shares_root(shared, baseline);
    baseline.note_gone(|path| shares_root && is_gone(shared, path));
}

/// Fills in the report's standing. `seen` has the fingerprint and the ways of every hit, listed or not.
pub fn settle(shared: &Shared, report: &mut Report, scanned: &[FileId], seen: &HashMap<String, Vec<Way>>) {
    let baseline = &report.baseline_match.baseline;
    let scanned = scanned.iter().map(|&file| shared.source.path(file)).collect();
    let witness = Witness { shared, report, scanned, shares_root: shares_root(shared, baseline) };

    let ways_of = |entry: &Entry| Some((entry.fingerprint.clone(), witness.ways(entry, seen.get(&entry.fingerprint))?));
    let ways = baseline.entries().iter().filter_map(ways_of).collect();
    let unmatched = baseline.entries().iter().filter(|entry| !seen.contains_key(&entry.fingerprint));
    let (fixed, unchecked): (Vec<_>, Vec<_>) = unmatched.partition(|entry| report.complete && witness.covers(entry));
    let earlier = shared.config.earlier.iter().flat_map(|earlier| earlier.entries());
    // An earlier run was of this very folder, so its paths start at the same root.
    let witness = Witness { shares_root: true, ..witness };
    let gone = earlier.filter(|entry| !seen.contains_key(&entry.fingerprint) && witness.covers(entry));
    report.baseline_match.fixed_since_earlier = gone.map(|entry| entry.fingerprint.clone()).collect();
    (report.baseline_match.unchecked, report.baseline_match.fixed, report.baseline_match.ways) =
        (unchecked.len() as u64, fixed.into_iter().map(|entry| entry.fingerprint.clone()).collect(), ways);
}

/// Whether the entries' paths start at this target's root, so that a file that is not there is gone.
fn shares_root(shared: &Shared, baseline: &Baseline) -> bool {
    let (root, file) = (&shared.config.target.root, shared.config.baseline.as_ref());
    // Outside a repository, the root is whichever folder was scanned.
    root.join(".git").exists()
        || file.is_some_and(|file| file.path.canonicalize().is_ok_and(|path| path.starts_with(root)))
        || baseline.entries().iter().any(|entry| shared.source.find(&entry.path).is_some())
}

/// A history loses no file.
fn is_gone(Shared { config, source, .. }: &Shared, path: &str) -> bool {
    let place = config.target.root.join(path);
    let is_absent = || place.symlink_metadata().is_err_and(|error| error.kind() == ErrorKind::NotFound);
    let is_named = config.only.is_empty() || config.only.iter().any(|named| Path::new(path).starts_with(named));
    let was_sought = config.scope != Scope::History && config.target.contains(&place);
    was_sought && is_named && source.find(path).is_none() && is_absent()
}

impl Witness<'_> {
    /// The ways that an entry keeps, given those to its sink. One that has none yet accepts them all, so it takes them
    /// only from a scan that is not narrowed.
    fn ways(&self, entry: &Entry, seen: Option<&Vec<Way>>) -> Option<Vec<WayId>> {
        let can_tell = |ways: &&Vec<Way>| {
            (entry.ways.is_some() || !ways.is_empty() && self.shared.config.only.is_empty())
                && self.report.complete
                && self.covers(entry)
        };
        let remaining =
            seen.filter(can_tell).map(|ways| self.report.baseline_match.baseline.remaining_ways(entry, ways));
        remaining.or_else(|| entry.ways.clone())
    }

    fn covers(&self, entry: &Entry) -> bool {
        if entry.commit.is_some() != (self.report.scope == Scope::History) {
            return false;
        }
        let paths = || entry.via.iter().chain(entry.sources()).chain([&entry.path]);
        let is_hidden_by = |gap: &Problem| {
            gap.path.as_ref().is_none_or(|path| paths().any(|own| own == path))
                && gap.plugin.as_ref().is_none_or(|plugin| *plugin == entry.plugin)
                && gap.rule_id.as_ref().is_none_or(|rule_id| *rule_id == entry.rule_id)
        };
        self.is_gone(&entry.path)
            || (self.ran_rule_of(entry)
                && paths().all(|path| self.was_scanned(path, &entry.plugin) || self.is_gone(path))
                && !self.report.gaps.iter().any(is_hidden_by))
    }

    fn ran_rule_of(&self, Entry { path, plugin, rule_id, .. }: &Entry) -> bool {
        let config = &self.shared.config;
        let ran = match self.plugin(plugin) {
            // An advisory is a rule that is declared only with its finding.
            Some(plugin) => plugin.rules.contains_key(rule_id) || plugin.grants.data.contains_key(OSV_GRANT),
            None => self.shared.imports.iter().any(|import| import.scanners().any(|name| name == *plugin)),
        };
        ran && !config.disabled_rules.contains(rule_id) && !config.overrides.disables(path, rule_id)
    }

    fn was_scanned(&self, path: &str, plugin: &str) -> bool {
        self.scanned.contains(path) && self.plugin(plugin).is_none_or(|plugin| plugin.readable.matches(path))
    }

    fn is_gone(&self, path: &str) -> bool {
        self.shares_root && is_gone(self.shared, path)
    }

    fn plugin(&self, name: &str) -> Option<&Plugin> {
        self.shared.plugins.iter().find(|plugin| plugin.info.name == name)
    }
}
