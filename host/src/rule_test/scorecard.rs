//! Compares findings with annotations, and keeps count of the rules that pass.

use std::collections::BTreeSet;

use super::annotations::{Annotation, Expectation};
use crate::findings::{Difference, DifferenceKind, Lines, Problem, TestResults};

/// How many lines are shown above the one at fault, at most.
const CONTEXT_LINES: u32 = 3;
const LINE_CHARACTERS: usize = 200;

#[derive(Default)]
pub struct Scorecard {
    /// The ids of the rules under test.
    pub rules: BTreeSet<String>,
    /// Those that cannot run in full.
    pub incomplete: BTreeSet<String>,
    pub failed: BTreeSet<String>,
    annotated: BTreeSet<String>,
    pub results: TestResults,
}

/// A difference whose source is not quoted yet.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Mismatch<'t> {
    line: u32,
    kind: DifferenceKind,
    pub rule_id: &'t str,
    /// The first line that is worth showing with it.
    first: u32,
}

impl Scorecard {
    /// `found` holds the line and the rule of each finding in one file.
    pub fn compare<'t>(
        &mut self,
        annotations: &[Annotation<'t>],
        found: &BTreeSet<(u32, &'t str)>,
    ) -> BTreeSet<Mismatch<'t>> {
        let mut mismatches = BTreeSet::new();
        let mut unannounced = found.clone();
        for annotation @ &Annotation { rule_id, line, target, .. } in annotations {
            let expectation = annotation.expectation();
            if !self.rules.contains(rule_id) {
                mismatches.insert(Mismatch { line, kind: DifferenceKind::UnknownRule, rule_id, first: line });
                continue;
            }
            self.annotated.insert(rule_id.to_owned());
            self.results.todos += u64::from(expectation == Expectation::Todo);
            unannounced.remove(&(target, rule_id));
            // The failure of a rule that does not run at all says more than each of its misses.
            let ran = || !self.incomplete.contains(rule_id) || found.iter().any(|(_, id)| *id == rule_id);
            let kind = match (expectation, found.contains(&(target, rule_id))) {
                (Expectation::Finding, false) if ran() => DifferenceKind::Missed,
                (Expectation::NoFinding, true) => DifferenceKind::Unexpected,
                _ => continue,
            };
            mismatches.insert(Mismatch { line: target, kind, rule_id, first: line });
        }
        let unexpected =
            |(line, rule_id)| Mismatch { line, kind: DifferenceKind::Unexpected, rule_id, first: line - 1 };
        mismatches.extend(unannounced.into_iter().map(unexpected));
        self.failed.extend(mismatches.iter().map(|mismatch| mismatch.rule_id.to_owned()));
        mismatches
    }

    /// Counts a rule as passed or failed, or says that it has no test. `written` is the id that annotations use.
    pub fn grade(&mut self, id: &str, written: &str) -> Option<Problem> {
        if self.failed.contains(id) || self.failed.contains(written) {
            self.results.failed += 1;
        } else if self.annotated.contains(written) {
            self.results.passed += 1;
        } else {
            return Some(Problem { rule_id: Some(id.to_owned()), ..Problem::new("no annotation names it") });
        }
        None
    }
}

impl Mismatch<'_> {
    /// `lines` are those of `masked`.
    pub fn quote(&self, path: &str, masked: &str, lines: &Lines, masked_id: String) -> Difference {
        let Self { line, kind, first, .. } = *self;
        let numbers = first.max(line.saturating_sub(CONTEXT_LINES))..=line;
        let source = numbers.filter_map(|number| Some((number, cut(lines.line(masked, number)?)))).collect();
        Difference { kind, rule_id: Some(masked_id), path: path.to_owned(), line, source, actual: None }
    }
}

pub fn cut(line: &str) -> String {
    match line.char_indices().nth(LINE_CHARACTERS) {
        Some((end, _)) => format!("{}...", &line[..end]),
        None => line.to_owned(),
    }
}
