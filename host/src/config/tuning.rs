//! Rules that are switched off or re-graded, everywhere or for some paths.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Patterns, Target};
use crate::findings::Severity;

/// Changes rules for the findings in some files.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Override {
    /// The files, as .gitignore patterns
    #[schemars(length(min = 1))]
    paths: Vec<String>,

    /// Count, but do not list, the findings of these rules; an id may end in `*`
    #[serde(default)]
    disable_rules: RuleIds,

    /// New severities, by rule id; an id may end in `*`
    #[serde(default)]
    severity: Severities,
}

/// The weakest first.
#[derive(Debug, Clone, Default)]
pub struct Overrides(Vec<(Patterns, Override)>);

/// One that ends in `*` stands for every id that starts so.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[schemars(inline)]
pub struct RuleIds(pub(super) BTreeSet<String>);

/// By rule id, which may end in `*`.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[schemars(inline)]
pub struct Severities(pub(super) BTreeMap<String, Severity>);

impl Overrides {
    pub(super) fn new(written: Vec<Override>, target: &Target) -> Result<Self> {
        let compile = |table: Override| {
            ensure!(!table.paths.is_empty(), "`paths` is empty; name the files that it is for");
            Ok((Patterns::new(&table.paths, target)?, table))
        };
        written.into_iter().map(compile).collect::<Result<_>>().map(Self).context("`[[overrides]]` is not valid")
    }

    pub fn disables(&self, path: &str, rule_id: &str) -> bool {
        self.0.iter().any(|(paths, table)| table.disable_rules.contains(rule_id) && paths.cover(Path::new(path)))
    }

    pub fn severity(&self, path: &str, rule_id: &str) -> Option<Severity> {
        let mut strongest_first = self.0.iter().rev();
        strongest_first
            .find_map(|(paths, table)| table.severity.get(rule_id).filter(|_| paths.cover(Path::new(path))))
            .copied()
    }

    pub(super) fn tables(&self) -> impl Iterator<Item = &Override> {
        self.0.iter().map(|(_, table)| table)
    }
}

impl RuleIds {
    pub fn contains(&self, rule_id: &str) -> bool {
        self.0.iter().any(|written| names_rule(written, rule_id))
    }
}

impl Severities {
    /// The whole id counts before a `*`, and a longer start before a shorter.
    pub fn get(&self, rule_id: &str) -> Option<&Severity> {
        let naming = self.0.iter().filter(|(written, _)| names_rule(written, rule_id));
        self.0.get(rule_id).or_else(|| Some(naming.max_by_key(|(written, _)| written.len())?.1))
    }
}

impl super::Config {
    /// Every rule id in the settings, as it was written.
    pub fn tuned_ids(&self) -> BTreeSet<&str> {
        let by_path = self.overrides.tables().map(|table| (&table.disable_rules, &table.severity));
        let all = by_path.chain([(&self.disabled_rules, &self.severities)]);
        all.flat_map(|(ids, severities)| ids.0.iter().chain(severities.0.keys())).map(String::as_str).collect()
    }
}

/// Whether an id in a setting stands for this rule.
pub fn names_rule(written: &str, rule_id: &str) -> bool {
    written.strip_suffix('*').map_or(written == rule_id, |start| rule_id.starts_with(start))
}
