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
use crate::rule::{Body, RuleSet, Source, Taint};
use crate::taint::may_have_sink;

/// Past this, the target is taken to have everything.
const MAX_BYTES: usize = 256 << 20;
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

impl Candidates<'_> {
    /// Too many to be worth counting.
    const PLENTY: Self = Self { files: Vec::new(), bytes: usize::MAX };
}

impl Library {
    /// One for each rule, judged by the files in a language's family.
    pub fn survey(&self, rules: &RuleSet, regexes: &Regexes, family: LanguageId) -> Vec<Presence> {
        let Some((candidates, bytes)) = self.candidates(rules, family) else {
            return vec![Presence { source: true, sink: true }; rules.rules.len()];
        };
        let mut found = vec![Presence::default(); rules.rules.len()];
        let mut doubts = BTreeMap::<_, (_, Vec<_>)>::new();
        let mut allowance = allowance(bytes);
        for (index, [sources, sinks]) in candidates.iter().enumerate() {
            for (end, own, other) in [(End::Source, sources, sinks), (End::Sink, sinks, sources)] {
                if own.bytes > allowance.min(other.bytes / PAYOFF) {
                    *end.of(&mut found[index]) = true;
                    continue;
                }
                for &(path, language) in &own.files {
                    doubts.entry(path).or_insert((language, Vec::new())).1.push((index, end));
                }
            }
        }
        for (path, (language, mut doubts)) in doubts {
            doubts.retain(|&(index, end)| !*end.of(&mut found[index]));
            let Some(text) = (!doubts.is_empty()).then(|| files::read_text(path).ok()).flatten() else { continue };
            allowance = allowance.saturating_sub(text.len());
            let document = Document::new(path, &text, Some(language), &rules.vocabulary);
            let budget = Budget::for_size(text.len());
            let evaluator = Evaluator { rules, regexes, document: &document, budget: &budget, scope: None };
            for (index, end) in doubts {
                if let Body::Taint(taint) = &rules.rules[index].body {
                    *end.of(&mut found[index]) = allowance == 0 || end.is_in(evaluator, taint);
                }
            }
        }
        found
    }

    /// For each rule, those of its sources and those of its sinks; and the size of all. `None` if that is too large.
    fn candidates(&self, rules: &RuleSet, family: LanguageId) -> Option<(Vec<[Candidates<'_>; 2]>, usize)> {
        let mut all = vec![<[Candidates; 2]>::default(); rules.rules.len()];
        let taints = rules.rules.iter().enumerate().filter_map(|(index, rule)| match &rule.body {
            Body::Taint(taint) => Some((index, rule, taint, key_sources(taint))),
            Body::Search(_) => None,
        });
        let taints: Vec<_> =
            taints.filter(|(_, rule, ..)| rule.languages.iter().any(|it| it.base() == family)).collect();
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
            for (index, _, taint, sources) in taints.iter().filter(|(_, rule, ..)| rule.languages.contains(&language)) {
                let ends = &mut all[*index];
                let is_settled = ends.iter().all(|end| end.bytes > allowance(bytes));
                let has_source = || sources.iter().any(|source| rules.may_match(&source.formula, &document));
                let has_sink = || may_have_sink(rules, taint, &document);
                for (end, may_have) in ends.iter_mut().zip([&has_source as &dyn Fn() -> bool, &has_sink]) {
                    if is_settled || end.bytes > allowance(bytes) * PAYOFF {
                        *end = Candidates::PLENTY;
                    } else if may_have() {
                        end.files.push((path, language));
                        end.bytes += text.len();
                    }
                }
            }
        }
        Some((all, bytes))
    }
}

/// How much of so much text may be parsed to settle doubts.
fn allowance(bytes: usize) -> usize {
    (bytes / 16).max(1 << 20)
}

/// Those of which the target must have one, for a sink alone in its file to be reached.
fn key_sources(rule: &Taint) -> Vec<&Source> {
    let key = rule.key_label();
    rule.sources.iter().filter(|it| it.leads_elsewhere() && key.is_none_or(|key| it.label == key)).collect()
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
            Self::Source => key_sources(rule).into_iter().any(|source| matches(&source.formula)),
            Self::Sink => rule.sinks.iter().any(|sink| matches(&sink.formula)),
        };
        evaluator.regexes.take_failure().is_some() || is_found || evaluator.budget.is_spent()
    }
}
