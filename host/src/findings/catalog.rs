//! The rules that some plugins have, whether or not they can run.

use serde::Serialize;

use super::{Problem, Severity};

const MAX_SUGGESTIONS: usize = 5;
/// How alike two ids must be, from 0 to 1, for one to be a typo of the other.
const NEAR: f64 = 0.6;

/// Its strings are masked but untrusted.
#[derive(Debug, Serialize)]
pub struct Catalog {
    pub format_version: u32,
    /// In the order of their plugins and ids.
    pub rules: Vec<CatalogEntry>,
    /// Those that are about no one rule.
    pub gaps: Vec<Problem>,
    /// Of the plugins whose rules are missing here.
    pub failures: Vec<Problem>,
}

#[derive(Debug, Default, Serialize)]
pub struct CatalogEntry {
    pub id: String,
    pub plugin: String,
    pub title: String,
    pub help: String,
    /// `None` if the plugin could not read the rule that far.
    pub severity: Option<Severity>,
    pub tags: Vec<String>,
    /// False if the user switched it off.
    pub enabled: bool,
    /// Why it does not run, or not in full.
    pub gaps: Vec<String>,
    /// The sources, sinks and the like that it obeys, one line each. Only `rule explain` has them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub specs: Option<Vec<String>>,
}

impl Catalog {
    /// The ids that a user who wrote this one may have meant, the likeliest first.
    pub fn near(&self, id: &str) -> Vec<&str> {
        let id = id.to_lowercase();
        let likeness = |known: &str| {
            let known = known.to_lowercase();
            let names = [known.as_str(), known.rsplit('.').next().unwrap_or_default()];
            let [whole, last] = names.map(|name| strsim::normalized_damerau_levenshtein(&id, name));
            whole.max(last) + if known.contains(&id) || id.ends_with(&format!(".{known}")) { 1.0 } else { 0.0 }
        };
        let scored = self.rules.iter().map(|rule| (likeness(&rule.id), rule.id.as_str()));
        let mut near: Vec<_> = scored.filter(|(likeness, _)| *likeness >= NEAR).collect();
        near.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(b.1)));
        near.dedup();
        near.into_iter().take(MAX_SUGGESTIONS).map(|(_, id)| id).collect()
    }
}
