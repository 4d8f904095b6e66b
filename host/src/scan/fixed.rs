//! Tells the entries of a baseline that were fixed from those that a scan merely did not look for.

use std::collections::HashSet;
use std::io::ErrorKind;
use std::path::Path;

use super::load::Shared;
use super::plugin::Plugin;
use crate::config::OSV_GRANT;
use crate::findings::{Entry, Problem, Report, Scope};
use crate::source::FileId;

/// What one scan shows.
struct Witness<'a> {
    shared: &'a Shared,
    report: &'a Report,
    /// The paths that were read and given to the plugins.
    scanned: HashSet<&'a str>,
    /// Whether the entries' paths start at this target's root, so that a file that is not there is gone.
    shares_root: bool,
}

/// Fills in the report's standing. `seen` has the fingerprint of every hit, listed or not.
pub fn settle(shared: &Shared, report: &mut Report, scanned: &[FileId], seen: &HashSet<String>) {
    let entries = report.standing.baseline.entries();
    let (root, file) = (&shared.config.target.root, shared.config.baseline.as_ref());
    // Outside a repository, the root is whichever folder was scanned.
    let shares_root = root.join(".git").exists()
        || file.is_some_and(|file| file.path.canonicalize().is_ok_and(|path| path.starts_with(root)))
        || entries.iter().any(|entry| shared.source.find(&entry.path).is_some());
    let scanned = scanned.iter().map(|&file| shared.source.path(file)).collect();
    let witness = Witness { shared, report, scanned, shares_root };

    let unmatched = entries.iter().filter(|entry| !seen.contains(&entry.fingerprint));
    let (fixed, unchecked): (Vec<_>, Vec<_>) = unmatched.partition(|entry| report.complete && witness.covers(entry));
    (report.standing.unchecked, report.standing.fixed) =
        (unchecked.len() as u64, fixed.into_iter().map(|entry| entry.fingerprint.clone()).collect());
}

impl Witness<'_> {
    fn covers(&self, entry: &Entry) -> bool {
        if entry.commit.is_some() != (self.report.scope == Scope::History) {
            return false;
        }
        let paths = || entry.via.iter().chain([&entry.path]);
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

    /// A history loses no file.
    fn is_gone(&self, path: &str) -> bool {
        let (config, source) = (&self.shared.config, &self.shared.source);
        let place = config.target.root.join(path);
        let is_absent = place.symlink_metadata().is_err_and(|error| error.kind() == ErrorKind::NotFound);
        let is_named = config.only.is_empty() || config.only.iter().any(|named| Path::new(path).starts_with(named));
        let was_sought = self.shares_root && config.scope != Scope::History && config.target.contains(&place);
        was_sought && is_named && is_absent && source.find(path).is_none()
    }

    fn plugin(&self, name: &str) -> Option<&Plugin> {
        self.shared.plugins.iter().find(|plugin| plugin.info.name == name)
    }
}
