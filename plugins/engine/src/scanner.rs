//! Runs a set of rules on one file.

use std::cell::{OnceCell, RefCell};

use agentsec_sdk::{File, Gap, Outcome, Setup};
use rustc_hash::FxHashMap;

use crate::budget::Budget;
use crate::charging;
use crate::document::Document;
use crate::explore::{self, Exploration, Explorer};
use crate::formula::Evaluator;
use crate::languages::{LanguageId, Modules, has_ending};
use crate::notebook::{self, Contents};
use crate::paths::PathFilter;
use crate::project::{Library, Presence, Project, Storage};
use crate::regexes::Regexes;
use crate::report::{self, Target};
use crate::rule::{Body, Rule, RuleSet};
use crate::taint::{self, Reached};

#[derive(Default)]
pub struct Scanner {
    rules: RuleSet,
    setup: Setup,
    regexes: Regexes,
    library: Library,
    surveys: RefCell<FxHashMap<LanguageId, Vec<Presence>>>,
    /// One for each rule.
    filters: Vec<OnceCell<Option<PathFilter>>>,
}

/// What a rule is run on.
struct Run<'a> {
    evaluator: Evaluator<'a>,
    project: &'a Project<'a>,
    target: Target<'a>,
}

/// Runs a rule, and says whether its budget was enough.
type Apply<'f> = dyn for<'a> FnMut(&'a Rule, Run<'a>) -> bool + 'f;

impl Scanner {
    pub fn new(rules: RuleSet, setup: &Setup) -> Self {
        let filters = rules.rules.iter().map(|_| OnceCell::new()).collect();
        Self { rules, setup: setup.clone(), filters, ..Self::default() }
    }

    pub fn scan(&self, file: &File) -> Outcome {
        self.scan_with(file, |_| true)
    }

    /// Runs only the rules that are `wanted`, by their ids.
    pub fn scan_with(&self, file: &File, wanted: impl Fn(&str) -> bool) -> Outcome {
        let mut findings = Vec::new();
        let gaps = self.run(file, |rule| wanted(&rule.id), &mut |rule, Run { evaluator, project, target }| {
            let mut hits = match &rule.body {
                Body::Search(formula) => evaluator
                    .matches(formula)
                    .into_iter()
                    .map(|found| Reached { document: evaluator.document, found, trace: Vec::new() })
                    .collect(),
                Body::Taint(spec) => taint::run(evaluator, project, spec),
            };
            // What is left may have missed the pattern that would have ruled it out.
            let is_whole = !evaluator.budget.is_spent();
            if is_whole {
                hits.sort_by_key(|hit| (hit.document.path, hit.found.span));
                hits.dedup_by_key(|hit| (hit.document.path, hit.found.span));
                findings.extend(hits.iter().map(|hit| report::finding(evaluator, rule, hit, target, &self.setup)));
            }
            is_whole
        });
        Outcome { findings, gaps, ..Outcome::default() }
    }

    /// For rules that map code and do not judge it. Only those that are `wanted`, by their ids, find landmarks.
    pub fn explore(&self, file: &File, wanted: impl Fn(&str) -> bool) -> Exploration {
        let mut landmarks = Vec::new();
        let is_wanted = |rule: &Rule| explore::finds_landmarks(rule) && wanted(&rule.id);
        let gaps = self.run(file, is_wanted, &mut |rule, Run { evaluator, project, target }| {
            if let Body::Search(formula) = &rule.body {
                let mut explorer = Explorer::new(evaluator, project, target);
                landmarks.extend(evaluator.matches(formula).iter().filter_map(|found| explorer.landmark(rule, found)));
            }
            !evaluator.budget.is_spent()
        });
        Exploration::new(landmarks, gaps)
    }

    fn run(&self, file: &File, is_wanted: impl Fn(&Rule) -> bool, apply: &mut Apply) -> Vec<Gap> {
        let language = LanguageId::of_file(file.name(), file.text);
        let mut gaps = self.run_on(Target { file, notebook: None }, file.text, language, &is_wanted, apply);
        let is_used = |language: LanguageId| self.rules.rules.iter().any(|rule| rule.languages.contains(&language));
        if has_ending(file.path, notebook::EXTENSION) && notebook::languages().any(is_used) {
            match Contents::read(file.text) {
                Ok(contents) => {
                    for (language, cells) in &contents.programs {
                        let target = Target { file, notebook: Some(cells) };
                        gaps.extend(self.run_on(target, &cells.program, Some(*language), &is_wanted, apply));
                    }
                    gaps.extend(contents.gaps);
                }
                Err(error) => gaps.push(Gap::new(format!("not read as a notebook: {error}"))),
            }
        }
        gaps.into_iter().map(|gap| gap.path(file.path)).collect()
    }

    fn run_on(
        &self,
        target: Target,
        text: &str,
        language: Option<LanguageId>,
        is_wanted: &dyn Fn(&Rule) -> bool,
        apply: &mut Apply,
    ) -> Vec<Gap> {
        let (file, mut gaps) = (target.file, Vec::new());
        // The rules for any text read a notebook as it stands, and not its cells again.
        let applies = |rule: &Rule| match rule.languages[..] {
            _ if !is_wanted(rule) => false,
            [] => target.notebook.is_none(),
            _ => language.is_some_and(|language| rule.languages.contains(&language)),
        };
        if !self.rules.rules.iter().any(applies) {
            return gaps;
        }
        let document = &Document::new(file.path, text, language, &self.rules.vocabulary);
        let budget = Budget::for_size(text.len());
        let storage = Storage::default();
        let project = Project::new(&self.library, &self.rules.vocabulary, &storage, document);
        for (index, rule) in self.rules.rules.iter().enumerate().filter(|(_, rule)| applies(rule)) {
            if !self.may_match(index, document) || !accepts(rule, &self.filters[index], file.path) {
                continue;
            }
            budget.renew(text.len());
            let evaluator =
                Evaluator { rules: &self.rules, regexes: &self.regexes, document, budget: &budget, scope: None };
            let is_whole = charging::for_rule(&rule.id, || apply(rule, Run { evaluator, project: &project, target }));
            let gap = match (is_whole, self.regexes.take_failure()) {
                (true, None) => continue,
                (true, Some(reason)) => Gap::undecidable(format!("run without its fix: {reason}")),
                (false, Some(reason)) => Gap::limit(format!("not run on this file: {reason}")),
                (false, None) => Gap::limit("not run on this file: matching it took more steps than the limit"),
            };
            gaps.push(gap.rule(&rule.id));
        }
        if project.is_cut_short() {
            gaps.push(Gap::limit("some calls were not followed: it leads into too much other code"));
        }
        gaps.extend(document.shortfall(|place| target.line(place)));
        gaps
    }

    fn may_match(&self, index: usize, document: &Document) -> bool {
        let spec = match &self.rules.rules[index].body {
            Body::Search(formula) => return self.rules.may_match(formula, document),
            Body::Taint(spec) => spec,
        };
        let has_source = taint::may_have_source(&self.rules, spec, document);
        let has_sink = taint::may_have_sink(&self.rules, spec, document);
        if has_sink && spec.sources.iter().any(|source| source.is_commonplace && source.requires.is_none()) {
            return true;
        }
        match document.language.map(LanguageId::base) {
            // The other may be in a file that this one imports.
            Some(family) if has_source != has_sink && family.get().semantics.modules != Modules::None => {
                let mut surveys = self.surveys.borrow_mut();
                let elsewhere = surveys
                    .entry(family)
                    .or_insert_with(|| self.library.survey(&self.rules, &self.regexes, family))[index];
                if has_source { elsewhere.sink } else { elsewhere.source }
            }
            _ => has_source && has_sink,
        }
    }
}

fn accepts(rule: &Rule, filter: &OnceCell<Option<PathFilter>>, path: &str) -> bool {
    let is_unfiltered = rule.include.is_empty() && rule.exclude.is_empty();
    // The globs were checked when the rule was loaded.
    is_unfiltered
        || filter
            .get_or_init(|| PathFilter::new(&rule.include, &rule.exclude).ok())
            .as_ref()
            .is_none_or(|filter| filter.accepts(path))
}
