//! One of the user's rules, and the search for its matches.

use std::collections::BTreeMap;
use std::ops::Range;

use agentsec_sdk::File;
use serde::{Deserialize, Serialize};

use super::allowlist::Subject;
use super::pattern::Pattern;

#[derive(Default, Serialize, Deserialize)]
pub struct UserRule {
    /// With its prefix.
    pub id: String,
    pub title: String,
    pub regex: Option<Pattern>,
    pub path: Option<Pattern>,
    /// Zero for the first group that matched, or else the whole match.
    pub secret_group: usize,
    /// The bits for each character that a secret must exceed.
    pub entropy: f64,
    pub keywords: Vec<String>,
}

impl UserRule {
    /// The matches in `file`, or `None` if an expression is too large. A rule with only a path has one, which is empty.
    pub fn matches(&self, file: &File) -> Option<Vec<Subject<'_>>> {
        if let Some(path) = &self.path
            && !path.regex()?.is_match(file.path)
        {
            return Some(Vec::new());
        }
        let subject = |secret, matched| Subject { rule_id: &self.id, secret, matched: Some(matched) };
        let Some(pattern) = &self.regex else { return Some(vec![subject(0..0, 0..0)]) };
        let found = pattern.regex()?.captures_iter(file.text).filter_map(|groups| {
            let whole = groups.get(0)?;
            let secret = match self.secret_group {
                0 => groups.iter().skip(1).flatten().find(|group| !group.is_empty()).unwrap_or(whole),
                group => groups.get(group)?,
            };
            let secret = without_line_breaks(file.text, secret.range());
            let is_random = self.entropy == 0.0 || entropy(&file.text[secret.clone()]) > self.entropy;
            (!secret.is_empty() && is_random).then(|| subject(secret, without_line_breaks(file.text, whole.range())))
        });
        Some(found.collect())
    }
}

fn without_line_breaks(text: &str, range: Range<usize>) -> Range<usize> {
    let rest = text[range.clone()].trim_start_matches(['\r', '\n']);
    let start = range.end - rest.len();
    start..start + rest.trim_end_matches(['\r', '\n']).len()
}

/// Shannon's, in bits for each character.
fn entropy(text: &str) -> f64 {
    let mut counts = BTreeMap::<char, f64>::new();
    text.chars().for_each(|character| *counts.entry(character).or_default() += 1.0);
    counts.values().map(|count| count / text.len() as f64).map(|share| -share * share.log2()).sum()
}
