//! Decides, without parsing a file, that a formula cannot match it.

use serde::{Deserialize, Serialize};

use super::{Condition, Formula, PatternId, RuleSet};
use crate::budget::Budget;
use crate::hash::hash;
use crate::matching::document::Document;
use crate::matching::regexes::{Needs, Regexes};
use crate::syntax::tree::Kind;

/// A `file-regex`, which must match somewhere in the file.
#[derive(Serialize, Deserialize)]
pub struct Guard {
    regex: String,
    needs: Needs,
    digest: u64,
}

impl RuleSet {
    /// False only if the formula cannot match the document.
    #[inline]
    pub(crate) fn may_match(&self, formula: &Formula, document: &Document) -> bool {
        match formula {
            Formula::Pattern(id) if !self.is_unfiltered => self.has_words(*id, document),
            _ if !self.is_unfiltered => self.may_match_within(formula, document, false),
            Formula::All(all) => all.guards.iter().all(|guard| guard.occurs(document, &self.guards)),
            _ => true,
        }
    }

    /// Ranks a formula by its cost to match: regexes, then patterns with an identifier, then ever broader ones without.
    pub(crate) fn cost(&self, formula: &Formula) -> u8 {
        match formula {
            Formula::Regex { .. } => 0,
            Formula::Generic(_) => 1,
            Formula::Pattern(id) if self.key_words[*id as usize].is_some() => 1,
            Formula::Pattern(id) => match self.patterns[*id as usize].pattern.get().tree.root().kind() {
                Kind::Metavariable => 4,
                Kind::Block | Kind::Function | Kind::Class => 3,
                _ => 2,
            },
            Formula::Any(options) => options.iter().map(|it| self.cost(it)).max().unwrap_or(0).max(1),
            Formula::All(all) => all.required.iter().map(|it| self.cost(it)).min().unwrap_or(0).max(1),
            Formula::Inside(inner) | Formula::Shared(_, inner) => self.cost(inner).max(1),
        }
    }

    #[inline]
    fn has_words(&self, id: PatternId, document: &Document) -> bool {
        document.words.has_all(self.key_words[id as usize].as_slice())
            && document.words.has_all(&self.patterns[id as usize].words)
    }

    /// `is_nested` is set under `metavariable-pattern`. The text there may be part of a word or an unescaped string, so
    /// the file need not contain it literally.
    fn may_match_within(&self, formula: &Formula, document: &Document, is_nested: bool) -> bool {
        let may_match = |part| self.may_match_within(part, document, is_nested);
        match formula {
            Formula::Pattern(id) => self.has_words(*id, document),
            Formula::Generic(pattern) => is_nested || document.words.has_all(&pattern.words),
            Formula::Regex { needs, .. } => is_nested || needs.may_be_met(&|| document.trigrams()),
            Formula::Any(options) => options.iter().any(|option| match option {
                Formula::Pattern(id) => self.has_words(*id, document),
                _ => may_match(option),
            }),
            Formula::Shared(digest, inner) if !is_nested => document.admits(*digest, || may_match(inner)),
            Formula::Inside(inner) | Formula::Shared(_, inner) => may_match(inner),
            Formula::All(all) => {
                let may_hold = |&index: &usize| match &all.conditions[index] {
                    Condition::Regex { regex, .. } => regex.needs.may_be_met(&|| document.trigrams()),
                    _ => true,
                };
                all.required.iter().all(may_match)
                    && (is_nested || all.verbatim.iter().all(may_hold))
                    && all.conditions.iter().all(|condition| match condition {
                        Condition::Pattern { syntax: None, formula, .. } => {
                            self.may_match_within(formula, document, true)
                        }
                        _ => true,
                    })
                    && all.guards.iter().all(|guard| guard.admits(document, &self.guards))
            }
        }
    }
}

impl Guard {
    pub fn new(regex: String) -> anyhow::Result<Self> {
        Ok(Self { needs: Needs::of(&Regexes::parse(&regex)?), digest: hash(regex.bytes()), regex })
    }

    fn admits(&self, document: &Document, regexes: &Regexes) -> bool {
        document
            .admits(self.digest, || self.needs.may_be_met(&|| document.trigrams()) && self.occurs(document, regexes))
    }

    /// Whether the regex matches. If it runs out of budget, assume that it does.
    fn occurs(&self, document: &Document, regexes: &Regexes) -> bool {
        let budget = Budget::for_size(document.text.len());
        regexes.occurs_in_file(&self.regex, document.text, &budget) || budget.is_spent()
    }
}
