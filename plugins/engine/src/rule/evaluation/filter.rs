//! Applies a conjunction's `metavariable-regex` conditions early, before matches are kept and combined.

use std::cell::OnceCell;

use smallvec::SmallVec;

use super::Evaluator;
use crate::matching::regexes::{Occurrences, Source};
use crate::matching::{Binding, Bound, Metavariable};
use crate::rule::Condition;

/// In bytes. From this length, running a regex costs more than finding its literals in the file.
const LONG_TEXT: usize = 256;

pub struct RegexFilter<'a> {
    evaluator: Evaluator<'a>,
    tests: SmallVec<[Test<'a>; 2]>,
    /// Code of this length or more is first tested by whether one of the regex's literals lies within it.
    located_from: usize,
}

struct Test<'a> {
    name: Metavariable,
    regex: &'a Source,
    /// Of the regex's literals in the file.
    occurrences: OnceCell<Option<Occurrences>>,
}

impl<'a> RegexFilter<'a> {
    pub fn new(evaluator: Evaluator<'a>, conditions: &'a [Condition]) -> Self {
        let tests = conditions.iter().filter_map(|condition| match *condition {
            Condition::Regex { name, ref regex, of_constant: false } => {
                Some(Test { name, regex, occurrences: OnceCell::new() })
            }
            _ => None,
        });
        Self { evaluator, tests: tests.collect(), located_from: LONG_TEXT }
    }

    /// For a search that tries much of the file, and so gains from locating the literals whatever the lengths.
    pub fn for_many(self) -> Self {
        Self { located_from: 0, ..self }
    }

    pub fn is_empty(&self) -> bool {
        self.tests.is_empty()
    }

    /// False if the text of a bound metavariable fails its regex.
    pub fn accepts(&self, bindings: &[Binding]) -> bool {
        let Evaluator { regexes, document, budget, scope, .. } = self.evaluator;
        self.tests.iter().all(|Test { name, regex, occurrences }| {
            name.among(bindings).is_none_or(|binding| {
                // A scope is one of many in its file, and cannot pay for a search of all of it.
                let is_located = scope.is_none()
                    && !matches!(binding.value, Bound::Text(_))
                    && binding.span.range().len() >= self.located_from;
                let occurrences = || occurrences.get_or_init(|| regex.needs.occurrences(&|| document.trigrams()));
                (!is_located || occurrences().as_ref().is_none_or(|all| all.has_one_in(binding.span)))
                    && regexes.matches_start(regex, binding.text(document.text), budget)
            })
        })
    }
}
