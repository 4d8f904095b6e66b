//! What the settings for rules come to, and telling the user so.

use std::collections::BTreeSet;

use super::load::Shared;
use crate::config::names_rule;
use crate::findings::{Rule, Severity};
use crate::source::FileId;

impl Shared {
    /// What the user set for the rule, in this file or everywhere. Failing that, the rule's own, within a hit's cap.
    pub fn severity(&self, file: FileId, rule: &Rule, at_most: Option<Severity>) -> Severity {
        let at_most = at_most.filter(|_| self.config.severities.get(&rule.id).is_none());
        let capped = at_most.map_or(rule.severity, |cap| cap.min(rule.severity));
        self.config.overrides.severity(self.source.path(file), &rule.id).unwrap_or(capped)
    }

    /// A rule that is off does not run, so it is counted, and its findings cannot be.
    pub(super) fn note_tuned_rules(&mut self) {
        let (config, ids) = (&self.config, self.rule_ids());
        let off = ids.iter().filter(|id| config.disabled_rules.contains(id)).count();
        let regraded = ids.iter().filter(|id| !config.disabled_rules.contains(id));
        let regraded = regraded.filter(|id| config.severities.get(id).is_some()).count();
        for (number, state) in [(off, "switched off"), (regraded, "re-graded")] {
            match number {
                0 => {}
                1 => self.notes.push((None, format!("1 rule is {state}"))),
                _ => self.notes.push((None, format!("{number} rules are {state}"))),
            }
        }
    }

    /// An id may belong to a plugin that is not running, or to an imported scanner. Then only a likely typo is reported.
    pub(super) fn warn_of_unknown_rules(&self) {
        let known = self.rule_ids();
        let knows_all = self.config.has_all_plugins && self.failures.is_empty() && self.imports.is_empty();
        for id in self.config.tuned_ids() {
            if is_named_later(id) || known.iter().any(|known| names_rule(id, known)) {
                continue;
            }
            let ending = format!(".{id}");
            let near = known.iter().map(|known| (strsim::damerau_levenshtein(id, known), known)).min();
            if let Some(whole) = known.iter().find(|known| known.ends_with(&ending)) {
                tracing::warn!("the setting for the rule `{id}` does not apply to `{whole}`; write its whole id");
            } else if let Some((..=2, near)) = near {
                tracing::warn!("the setting for `{id}` matches no rule; did you mean `{near}`?");
            } else if knows_all {
                tracing::warn!("the setting for `{id}` matches no rule; see `agentsec rule list`");
            }
        }
    }

    fn rule_ids(&self) -> BTreeSet<&str> {
        let declared = self.plugins.iter().flat_map(|plugin| plugin.rules.keys());
        declared.chain(self.gaps.iter().filter_map(|gap| gap.rule_id.as_ref())).map(String::as_str).collect()
    }
}

/// A model's rules, and advisories such as `CVE-2024-3094`, are declared only with their findings.
fn is_named_later(id: &str) -> bool {
    let is_database = |name: &str| !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_uppercase());
    id.starts_with("model.") || id.split_once('-').is_some_and(|(name, _)| is_database(name))
}
