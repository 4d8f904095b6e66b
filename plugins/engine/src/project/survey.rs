//! Which rules have a source, and which a sink, anywhere in the target. Most rules are for libraries that a
//! project does not use, and for them a source or a sink alone in a file leads nowhere.

use std::collections::BTreeMap;

use agentsec_sdk::files;

use super::{Library, name};
use crate::budget::Budget;
use crate::document::Document;
use crate::formula::Evaluator;
use crate::languages::LanguageId;
use crate::regexes::Regexes;
use crate::rule::{Body, RuleSet, Taint};
use crate::taint::{may_have_sink, may_have_source};

/// Past this, the target is taken to have everything.
const MAX_BYTES: usize = 64 << 20;
/// If more text than this has the words of a rule's source or sink, it is taken to have the thing itself.
const MAX_BYTES_DOUBTED: usize = 1 << 20;
/// A doubt is settled by parsing only if that may spare this many times as much text. Each thread does it anew.
const PAYOFF: usize = 4;

#[derive(Clone, Copy, Default)]
pub struct Presence {
    pub source: bool,
    pub sink: bool,
}

#[derive(Clone, Copy)]
enum End {
    Source,
    Sink,
}

/// The files that have the words of one end of a rule.
#[derive(Clone, Default)]
struct Candidates<'l> {
    files: Vec<(&'l str, LanguageId)>,
    bytes: usize,
}

impl Library {
    /// One for each rule, judged by the files in a language's family.
    pub fn survey(&self, rules: &RuleSet, regexes: &Regexes, family: LanguageId) -> Vec<Presence> {
        let Some(candidates) = self.candidates(rules, family) else {
            return vec![Presence { source: true, sink: true }; rules.rules.len()];
        };
        let mut found = vec![Presence::default(); rules.rules.len()];
        let mut doubts = BTreeMap::<_, (_, Vec<_>)>::new();
        for (index, [sources, sinks]) in candidates.iter().enumerate() {
            for (end, own, other) in [(End::Source, sources, sinks), (End::Sink, sinks, sources)] {
                if own.bytes > MAX_BYTES_DOUBTED.min(other.bytes / PAYOFF) {
                    *end.of(&mut found[index]) = true;
                    continue;
                }
                for &(path, language) in &own.files {
                    doubts.entry(path).or_insert((language, Vec::new())).1.push((index, end));
                }
            }
        }
        for (path, (language, doubts)) in doubts {
            let Ok(text) = files::read_text(path) else { continue };
            let document = Document::new(path, &text, Some(language), &rules.vocabulary);
            let budget = Budget::for_size(text.len());
            let evaluator = Evaluator { rules, regexes, document: &document, budget: &budget, scope: None };
            for (index, end) in doubts {
                if let (Body::Taint(taint), known @ false) = (&rules.rules[index].body, end.of(&mut found[index])) {
                    *known = end.is_in(evaluator, taint);
                }
            }
        }
        found
    }

    /// For each rule, those of its sources and those of its sinks. `None` if the target is too large.
    fn candidates(&self, rules: &RuleSet, family: LanguageId) -> Option<Vec<[Candidates<'_>; 2]>> {
        let mut all = vec![<[Candidates; 2]>::default(); rules.rules.len()];
        let mut bytes = 0;
        for path in self.paths() {
            let Some(language) = LanguageId::of_file(name(path), "").filter(|own| own.base() == family) else {
                continue;
            };
            let Ok(text) = files::read_text(path) else { continue };
            bytes += text.len();
            if bytes > MAX_BYTES {
                return None;
            }
            let document = Document::new(path, &text, Some(language), &rules.vocabulary);
            for (rule, ends) in rules.rules.iter().zip(&mut all) {
                let (Body::Taint(taint), true) = (&rule.body, rule.languages.contains(&language)) else { continue };
                let is_settled = ends.iter().all(|end| end.bytes > MAX_BYTES_DOUBTED);
                for (end, may_have) in ends.iter_mut().zip([may_have_source, may_have_sink]) {
                    if !is_settled && end.bytes <= MAX_BYTES_DOUBTED * PAYOFF && may_have(rules, taint, &document) {
                        end.files.push((path, language));
                        end.bytes += text.len();
                    }
                }
            }
        }
        Some(all)
    }
}

impl End {
    fn of(self, presence: &mut Presence) -> &mut bool {
        match self {
            Self::Source => &mut presence.source,
            Self::Sink => &mut presence.sink,
        }
    }

    /// One stray word, such as `tool` in a comment, would otherwise have every file with the other end analysed.
    fn is_in(self, evaluator: Evaluator, rule: &Taint) -> bool {
        let matches = |formula| !evaluator.matches(formula).is_empty();
        let is_found = match self {
            Self::Source => rule.sources.iter().any(|source| source.leads_elsewhere() && matches(&source.formula)),
            Self::Sink => rule.sinks.iter().any(|sink| matches(&sink.formula)),
        };
        evaluator.regexes.take_failure().is_some() || is_found || evaluator.budget.is_spent()
    }
}
