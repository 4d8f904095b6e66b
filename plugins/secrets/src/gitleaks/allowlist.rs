//! Allow-lists, which keep findings out of the report by their path or their text.

use std::ops::Range;

use agentsec_sdk::File;
use serde::{Deserialize, Serialize};

use super::pattern::Pattern;

/// How far a line reaches on each side of a match. Minified code would cost its whole length for each.
const LINE_REACH: usize = 1024;

#[derive(Default, Serialize, Deserialize)]
pub struct Allowlist {
    /// The ids of the rules that it is for, or `None` for all.
    pub rules: Option<Vec<String>>,
    /// Whether each kind of test that it has must pass, and not just one.
    pub needs_all: bool,
    pub paths: Vec<Pattern>,
    pub regexes: Vec<Pattern>,
    pub target: Target,
    /// In lower case.
    pub stopwords: Vec<String>,
}

/// What `regexes` are tried on.
#[derive(Default, Serialize, Deserialize)]
pub enum Target {
    #[default]
    Secret,
    Match,
    Line,
}

/// A finding, as an allow-list sees it.
pub struct Subject<'a> {
    pub rule_id: &'a str,
    pub secret: Range<usize>,
    /// All that the rule's expression matched. A built-in rule has none, so its line and its secret stand in.
    pub matched: Option<Range<usize>>,
}

impl Allowlist {
    pub fn allows(&self, file: &File, subject: &Subject) -> bool {
        if self.rules.as_ref().is_some_and(|ids| !ids.iter().any(|id| id == subject.rule_id)) {
            return false;
        }
        let secret = &file.text[subject.secret.clone()];
        let is_allowed_text = || match (&self.target, subject.matched.clone()) {
            (Target::Secret, _) => any_matches(&self.regexes, secret),
            (Target::Match, Some(matched)) => any_matches(&self.regexes, &file.text[matched]),
            (target, matched) => {
                let line = line(file.text, matched.unwrap_or(subject.secret.clone()));
                any_matches(&self.regexes, &file.text[line])
                    || (matches!(target, Target::Match) && any_matches(&self.regexes, secret))
            }
        };
        let has_stopword = || {
            let secret = secret.to_lowercase();
            self.stopwords.iter().any(|word| secret.contains(word))
        };
        let tests = [
            (!self.paths.is_empty()).then(|| any_matches(&self.paths, file.path)),
            (!self.regexes.is_empty()).then(is_allowed_text),
            (!self.stopwords.is_empty()).then(has_stopword),
        ];
        tests.contains(&Some(true)) && !(self.needs_all && tests.contains(&Some(false)))
    }
}

fn any_matches(patterns: &[Pattern], text: &str) -> bool {
    patterns.iter().filter_map(Pattern::regex).any(|regex| regex.is_match(text))
}

fn line(text: &str, around: Range<usize>) -> Range<usize> {
    let before = &text[text.ceil_char_boundary(around.start.saturating_sub(LINE_REACH))..around.start];
    let after = &text[around.end..text.floor_char_boundary(around.end + LINE_REACH)];
    let before = before.rsplit('\n').next().unwrap_or_default();
    let after = after.split(['\r', '\n']).next().unwrap_or_default();
    around.start - before.len()..around.end + after.len()
}
