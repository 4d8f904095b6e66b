//! Decides, without parsing a file, that a formula cannot match it.

use serde::{Deserialize, Serialize};

use super::{Condition, Formula, PatternId, RuleSet};
use crate::budget::Budget;
use crate::hash::hash;
use crate::matching::document::Document;
use crate::matching::regexes::{Needs, Regexes};

/// A `file-regex`, which must match somewhere in the file.
#[derive(Serialize, Deserialize)]
pub struct Guard {
    regex: String,
    needs: Needs,
    digest: u64,
}

impl RuleSet {
    /// False only if the formula cannot match the document.
    pub(crate) fn may_match(&self, formula: &Formula, document: &Document) -> bool {
        self.may_match_within(formula, document, false)
    }

    #[inline]
    fn has_words(&self, id: PatternId, document: &Document) -> bool {
        document.words.has_all(self.key_words[id as usize].as_slice())
            && document.words.has_all(&self.patterns[id as usize].words)
    }

    /// A metavariable may stand for part of a word, or for an unescaped string, so the text under it proves nothing.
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
                all.required.iter().all(may_match)
                    && (is_nested || all.needs.iter().all(|needs| needs.may_be_met(&|| document.trigrams())))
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

    /// A regex that gives up rules nothing out.
    fn admits(&self, document: &Document, regexes: &Regexes) -> bool {
        document.admits(self.digest, || {
            let budget = Budget::for_size(document.text.len());
            self.needs.may_be_met(&|| document.trigrams())
                && (regexes.occurs_in_file(&self.regex, document.text, &budget) || budget.is_spent())
        })
    }
}
