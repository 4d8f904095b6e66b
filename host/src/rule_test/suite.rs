//! Tests one rule file: scans each of its examples, and compares the findings with the annotations.

use std::path::Path;

use anyhow::{Context, Result};

use super::scorecard::{Scorecard, cut};
use super::{annotations, fixes};
use crate::findings::{Difference, DifferenceKind, Lines, Problem, TestResults, suppressions};
use crate::scan::{Match, Trial};
use crate::source::{self, Example, Suite};

struct Run<'a, 'b> {
    trial: &'a mut Trial<'b>,
    card: Scorecard,
}

/// The results are empty for a file that turns out to hold no rules, unless annotations wait for some.
pub fn test(trial: &mut Trial, suite: &Suite) -> TestResults {
    let mut run = Run { trial, card: Scorecard::default() };
    if let Err(error) = run.test(suite) {
        run.fail(&suite.rule_file, Problem::new(format!("{error:#}")));
    }
    run.card.results
}

impl Run<'_, '_> {
    fn test(&mut self, suite: &Suite) -> Result<()> {
        let (ids, gaps) = self.trial.prepare(&suite.rule_file)?;
        self.card.incomplete.extend(gaps.iter().filter_map(|gap| gap.rule_id.clone()));
        self.card.rules = ids.into_iter().chain(self.card.incomplete.clone()).collect();
        for gap in gaps {
            self.fail(&suite.rule_file, gap);
        }
        for example in &suite.examples {
            if let Err(error) = self.test_example(&suite.rule_file, example) {
                self.fail(&example.path, Problem::new(format!("{error:#}")));
                self.card.failed.extend(self.card.rules.clone());
            }
        }

        for id in self.card.rules.clone() {
            let written = self.written_id(&suite.rule_file, &id);
            if let Some(untested) = self.card.grade(&id, written) {
                let untested = self.masked(&suite.rule_file, untested);
                self.card.results.untested.push(untested);
            }
        }
        self.card.results.rule_files = u64::from(self.card.results.passed + self.card.results.failed > 0);
        Ok(())
    }

    fn test_example(&mut self, rule_file: &Path, example: &Example) -> Result<()> {
        let text = match source::read_text(&example.path) {
            // A picture, say, that shares its stem with some tool's settings.
            Err(_) if self.card.rules.is_empty() => return Ok(()),
            text => text.context("it cannot be read")?,
        };
        let path = example.path.display().to_string().replace(std::path::MAIN_SEPARATOR, "/");
        let (mut matches, gaps) = self.trial.scan(&path, &text)?;
        self.card.results.test_files += u64::from(!self.card.rules.is_empty());
        for gap in gaps {
            if gap.rule_id.is_some() {
                self.fail(&example.path, gap);
            } else {
                let note = self.masked(&example.path, gap);
                self.card.results.notes.push(note);
            }
        }

        let lines = Lines::new(&text);
        let find_comment = suppressions(&path, &text);
        matches.retain(|found| find_comment(found.range.start, &found.rule_id, false).is_none());
        let found = matches.iter().map(|it| (lines.number(it.range.start), self.written_id(rule_file, &it.rule_id)));
        let found = found.collect();
        let mismatches = self.card.compare(&annotations::read(&text), &found);
        if !mismatches.is_empty() {
            let masked = self.trial.mask_file(&path, &text);
            let lines = Lines::new(&masked);
            for mismatch in mismatches {
                let rule_id = self.trial.mask(mismatch.rule_id);
                self.card.results.differences.push(mismatch.quote(&path, &masked, &lines, rule_id));
            }
        }
        let may_have_run = self.card.incomplete.is_empty() || !matches.is_empty();
        example.fixed.as_ref().filter(|_| may_have_run).map_or(Ok(()), |fixed| self.test_fixes(fixed, &text, &matches))
    }

    fn test_fixes(&mut self, fixed: &Path, text: &str, matches: &[Match]) -> Result<()> {
        let path = fixed.display().to_string();
        let expected = source::read_text(fixed).with_context(|| format!("{path} cannot be read"))?;
        let actual = fixes::apply(text, matches);
        let Some(line) = fixes::first_difference(&expected, &actual) else { return Ok(()) };

        let [expected, actual] = [expected, actual]
            .map(|text| self.trial.mask_file(&path, &text).lines().nth(line as usize - 1).map(cut).unwrap_or_default());
        let fixing = matches.iter().filter(|found| !found.fix.is_empty()).map(|found| found.rule_id.clone());
        let fixing: Vec<_> = fixing.collect();
        self.card.failed.extend(if fixing.is_empty() { self.card.rules.iter().cloned().collect() } else { fixing });
        let (kind, source) = (DifferenceKind::WrongFix, vec![(line, expected)]);
        self.card.results.differences.push(Difference {
            kind,
            rule_id: None,
            path,
            line,
            source,
            actual: Some(actual),
        });
        Ok(())
    }

    /// The id that annotations use. The plugin puts the file's stem in front of an id that the file has twice.
    fn written_id<'i>(&self, rule_file: &Path, id: &'i str) -> &'i str {
        let stem = rule_file.file_stem().and_then(|stem| stem.to_str()).unwrap_or_default();
        let rest = id.strip_prefix(stem.trim_start_matches('.')).and_then(|rest| rest.strip_prefix('.'));
        let uncounted = rest.and_then(|rest| rest.trim_start_matches(|it: char| it.is_ascii_digit()).strip_prefix('.'));
        rest.into_iter().chain(uncounted).find(|id| self.card.rules.contains(*id)).unwrap_or(id)
    }

    fn fail(&mut self, path: &Path, problem: Problem) {
        self.card.failed.extend(problem.rule_id.clone());
        let failure = self.masked(path, problem);
        self.card.results.failures.push(failure);
    }

    fn masked(&mut self, path: &Path, problem: Problem) -> Problem {
        let rule_id = problem.rule_id.map(|id| self.trial.mask(&id));
        Problem { rule_id, ..Problem::new(self.trial.mask(&problem.reason)).path(path.display().to_string()) }
    }
}
