//! Runs a set of rules: those that search on one file at a time, and those that follow taint on the whole program.

use std::cell::OnceCell;

use agentsec_sdk::{File, FileFacts, Gap, Indexed, Linked, Outcome, Setup, files};
use anyhow::{Context, Result};

use crate::budget::Budget;
use crate::charging;
use crate::explore::project::{Library, Project, Storage};
use crate::explore::{self, Exploration, Explorer};
use crate::facts::{Outline, SpecId};
use crate::index::{self, Depth};
use crate::linker::{self, LIVE, PROBE, Purpose};
use crate::matching::Match;
use crate::matching::document::Document;
use crate::matching::regexes::Regexes;
use crate::report::{self, Target};
use crate::rule::evaluation::Evaluator;
use crate::rule::paths::PathFilter;
use crate::rule::{Body, Formula, Model, Rule, RuleSet, Specs};
use crate::syntax::extract::{Container, Contents, is_container};
use crate::syntax::languages::LanguageId;
use crate::syntax::notebook;
use crate::terraform;

#[derive(Default)]
pub struct Scanner {
    rules: RuleSet,
    setup: Setup,
    is_eager: bool,
    purpose: Purpose,
    regexes: Regexes,
    library: Library,
    /// One for each language.
    models: Vec<(LanguageId, OnceCell<Model>)>,
    /// One for each rule.
    filters: Vec<OnceCell<Option<PathFilter>>>,
}

/// The text of a file or of a program in it, and the rules that are wanted there.
#[derive(Clone, Copy)]
struct Subject<'a> {
    evaluator: Evaluator<'a>,
    target: Target<'a>,
    /// Its place among the file's programs.
    program: usize,
    is_wanted: &'a dyn Fn(&Rule) -> bool,
}

impl Scanner {
    pub fn new(rules: RuleSet, setup: &Setup) -> Self {
        let filters = rules.rules.iter().map(|_| OnceCell::new()).collect();
        let models = LanguageId::all().map(|language| (language, OnceCell::new())).collect();
        Self { rules, setup: setup.clone(), filters, models, ..Self::default() }
    }

    /// For rules whose sources most projects have: all code is lowered at once, and not when a source turns up.
    pub fn eager(self) -> Self {
        Self { is_eager: true, ..self }
    }

    /// Its links give the table of routes, and it finds nothing.
    pub fn for_routes(mut self) -> Self {
        self.rules.rules.retain(|rule| matches!(rule.body, Body::Taint(_)));
        let filters = self.rules.rules.iter().map(|_| OnceCell::new()).collect();
        Self { purpose: Purpose::Routes, is_eager: true, filters, ..self }
    }

    /// Its links also give a map of the program.
    pub fn with_map(self) -> Self {
        Self { purpose: Purpose::Map, is_eager: true, ..self }
    }

    /// Scans a file as if it were the whole program.
    pub fn scan(&self, file: &File) -> Outcome {
        let Indexed { mut outcome, facts } =
            self.index_to(if self.rules.rows.is_empty() { Depth::AsNeeded } else { Depth::Full }, file, |_| true);
        facts.into_iter().for_each(|facts| self.link_alone(file, facts, &mut outcome));
        outcome
    }

    /// Runs the rules that search, and gives the facts for those that follow taint. `wanted` chooses rules by id.
    pub fn index(&self, file: &File, hints: &[String], wanted: impl Fn(&str) -> bool) -> Indexed {
        let file = &Self::hinted(file, hints);
        let depth = match hints {
            [] if self.is_eager && self.is_test(file) => Depth::AsNeeded,
            [] if !self.is_eager && !notebook::is_notebook(file.path) => Depth::OnRequest,
            [hint] if hint == PROBE => Depth::Probe,
            _ => Depth::Full,
        };
        self.index_to(depth, file, wanted)
    }

    fn is_test(&self, file: &File) -> bool {
        file.is_test_or_example() && !self.setup.is_untrusted()
    }

    /// All that it found in a test would have low confidence, and tests are often most of a project. A rule with
    /// properties may serve its plugin in another way.
    fn is_unlisted(&self, rule: &Rule, is_test: bool) -> bool {
        let may_be_skipped =
            matches!(rule.body, Body::Taint(_)) || rule.properties.is_empty() && !terraform::runs(rule);
        is_test && rule.is_builtin() && may_be_skipped && !self.setup.wants_low_confidence()
    }

    fn index_to(&self, depth: Depth, file: &File, wanted: impl Fn(&str) -> bool) -> Indexed {
        let is_test = self.is_test(file);
        let (mut findings, mut facts) = (Vec::new(), Vec::new());
        let gaps =
            self.read(file, &|rule| !self.is_unlisted(rule, is_test) && wanted(&rule.id), &mut |subject, gaps| {
                let Subject { evaluator, target, .. } = subject;
                let is_in_module = terraform::takes(file.path) && self.rules.rules.iter().any(terraform::runs);
                let (module_file, mut hits) =
                    (is_in_module.then(|| evaluator.document.program()).flatten(), Vec::new());
                self.search(subject, gaps, &mut |rule, formula| {
                    let matches = whole_matches(evaluator, formula);
                    // The rest of its module has a say, so the link reports these.
                    if module_file.is_some() && terraform::runs(rule) {
                        hits.extend(matches.iter().map(|found| terraform_hit(evaluator, rule, found)));
                    } else {
                        findings.extend(matches.iter().map(|it| report::finding(evaluator, rule, it, target, is_test)));
                    }
                });
                facts.extend(module_file.map(|program| terraform::facts(file.path, &program.tree, is_test, hits)));
                facts.extend(self.facts(subject, depth, is_test, gaps));
            });
        // A file has one set of facts in a part, so a notebook's further programs stand alone.
        let mut indexed = Indexed { outcome: Outcome { findings, gaps, ..Outcome::default() }, facts: Vec::new() };
        for own in facts {
            if indexed.facts.iter().any(|(part, _)| *part == own.0) {
                self.link_alone(file, own, &mut indexed.outcome)
            } else {
                indexed.facts.push(own)
            }
        }
        indexed
    }

    /// The file as [`Self::link`] has asked that it be taken.
    pub fn hinted<'a>(file: &File<'a>, hints: &[String]) -> File<'a> {
        if hints.iter().any(|hint| hint == LIVE) { file.live() } else { *file }
    }

    /// Follows taint through the facts of one language.
    pub fn link(&self, part: &str, facts: &[FileFacts]) -> Result<Linked> {
        self.link_with(part, facts, &|path| files::read_text(path).ok())
    }

    /// For rules that map code and do not judge it. Only those that are `wanted`, by their ids, find landmarks.
    pub fn explore(&self, file: &File, wanted: impl Fn(&str) -> bool) -> Exploration {
        let mut landmarks = Vec::new();
        let gaps = self.read(file, &|rule| explore::finds_landmarks(rule) && wanted(&rule.id), &mut |subject, gaps| {
            let (Subject { evaluator, target, .. }, storage) = (subject, Storage::default());
            let project = Project::new(&self.library, &self.rules.vocabulary, &storage, evaluator.document);
            self.search(subject, gaps, &mut |rule, formula| {
                let mut explorer = Explorer::new(evaluator, &project, target);
                landmarks.extend(evaluator.matches(formula).iter().flat_map(|found| explorer.landmarks(rule, found)));
            });
            if project.is_cut_short() {
                gaps.push(Gap::limit("some calls were not followed: it leads into too much other code"));
            }
        });
        Exploration::new(landmarks, gaps)
    }

    fn link_alone(&self, file: &File, (part, bytes): (String, Vec<u8>), outcome: &mut Outcome) {
        let facts = [FileFacts { path: file.path.to_owned(), bytes }];
        // Without a source it has no flow, and with one it was indexed in full.
        if let Ok(Linked::Done(linked)) = self.link_with(&part, &facts, &|_| Some(file.text.to_owned())) {
            outcome.findings.extend(linked.findings);
            outcome.gaps.extend(linked.gaps.into_iter().map(|gap| gap.path(file.path)));
        }
    }

    fn link_with(&self, part: &str, facts: &[FileFacts], read: &dyn Fn(&str) -> Option<String>) -> Result<Linked> {
        if terraform::is_part(part) {
            let search = |path: &str, text: &str| self.search_expanded(&File::new(path, text));
            return terraform::link(facts, &self.rules.rules, &search).map(Linked::Done);
        }
        let language = LanguageId::named(part).context("there is no such language")?;
        linker::link(language, facts, self.specs(language), self.purpose, &self.regexes, read)
    }

    /// Runs the Terraform rules on what a file expands to.
    fn search_expanded(&self, file: &File) -> (Vec<terraform::Hit>, Vec<Gap>) {
        let mut hits = Vec::new();
        let gaps = self.read(file, &terraform::runs, &mut |subject @ Subject { evaluator, .. }, gaps| {
            self.search(subject, gaps, &mut |rule, formula| {
                let matches = whole_matches(evaluator, formula);
                hits.extend(matches.iter().map(|found| terraform_hit(evaluator, rule, found)));
            });
        });
        (hits, gaps)
    }

    /// Hands each program in a file to `work`.
    fn read(
        &self,
        file: &File,
        is_wanted: &dyn Fn(&Rule) -> bool,
        work: &mut dyn FnMut(Subject, &mut Vec<Gap>),
    ) -> Vec<Gap> {
        let mut gaps = Vec::new();
        let mut read = |target: Target,
                        program: usize,
                        text: &str,
                        language: Option<LanguageId>,
                        gaps: &mut Vec<Gap>| {
            let is_related = |own: &LanguageId| language.is_some_and(|language| language.base() == own.base());
            if self.rules.rules.iter().any(|rule| rule.languages.is_empty() || rule.languages.iter().any(is_related)) {
                let (document, budget) =
                    (&Document::new(file.path, text, language, &self.rules.vocabulary), &Budget::for_size(text.len()));
                let evaluator = Evaluator { rules: &self.rules, regexes: &self.regexes, document, budget, scope: None };
                work(Subject { evaluator, target, program, is_wanted }, gaps);
                charging::leave();
                gaps.extend(document.shortfall(|place| target.line(place)));
            }
        };
        let language = LanguageId::of_file(file.name(), file.text).filter(|_| !is_container(file.path));
        read(Target { file, extract: None }, 0, file.text, language, &mut gaps);
        let is_used = |language: LanguageId| self.rules.rules.iter().any(|rule| rule.languages.contains(&language));
        if Contents::languages(file.path).into_iter().any(is_used) {
            match Contents::read(file.path, file.text) {
                Ok(contents) => {
                    for (program, (language, code)) in contents.programs.iter().enumerate() {
                        let mut own = Vec::new();
                        read(Target { file, extract: Some(code) }, program, &code.program, Some(*language), &mut own);
                        // A template may build a page's script in ways that no parser follows.
                        let is_excused = code.container == Container::Page && !self.setup.is_untrusted();
                        gaps.extend(own.into_iter().filter(|gap| !is_excused || !gap.properties.is_empty()));
                    }
                    gaps.extend(contents.gaps);
                }
                Err(error) => gaps.push(Gap::new(format!("not read as a notebook: {error}"))),
            }
        }
        gaps.into_iter().map(|gap| gap.path(file.path)).collect()
    }

    fn search(&self, subject: Subject, gaps: &mut Vec<Gap>, apply: &mut dyn FnMut(&Rule, &Formula)) {
        let Evaluator { document, budget, .. } = subject.evaluator;
        for (index, rule) in self.rules.rules.iter().enumerate() {
            if let Body::Search(formula) = &rule.body
                && applies(rule, subject)
                && self.rules.may_match(formula, document)
                && self.accepts(index, document.path)
            {
                budget.renew(document.text.len());
                charging::enter(&rule.id);
                apply(rule, formula);
                gaps.extend(self.shortfall(rule, !budget.is_spent()));
            }
        }
    }

    /// With the name of their part.
    fn facts(&self, subject: Subject, depth: Depth, is_test: bool, gaps: &mut Vec<Gap>) -> Option<(String, Vec<u8>)> {
        let (language, path) = (subject.evaluator.document.language?.base(), subject.target.file.path);
        let specs = self.specs(language);
        let is_declined = |&own: &usize| {
            let index = specs.model.rules[own].index;
            !applies(&self.rules.rules[index], subject) || !self.accepts(index, path)
        };
        let declined: Vec<_> = (0..specs.model.rules.len()).filter(is_declined).collect();
        let mut fall_short = |spec: SpecId| {
            let rules = specs.model.spec(spec).rules.iter().filter(|own| !declined.contains(own));
            let gap = self.shortfall(specs.rule(spec), false);
            for rule in rules.map(|&own| &self.rules.rules[specs.model.rules[own].index]) {
                gaps.extend(gap.clone().map(|gap| gap.rule(&rule.id)).filter(|gap| !gaps.contains(gap)));
            }
        };
        let outline = Outline { is_test, program: subject.program, declined: declined.clone(), ..Outline::default() };
        let bytes = index::file(subject.evaluator, specs, depth, outline, &mut fall_short)?;
        Some((language.get().names[0].to_owned(), bytes))
    }

    fn shortfall(&self, rule: &Rule, is_whole: bool) -> Option<Gap> {
        let gap = match (is_whole, self.regexes.take_failure()) {
            (true, None) => return None,
            (true, Some(reason)) => Gap::undecidable(format!("run without its fix: {reason}")),
            (false, Some(reason)) => Gap::limit(format!("not run on this file: {reason}")),
            (false, None) => Gap::limit("not run on this file: matching it took more steps than the limit"),
        };
        Some(gap.rule(&rule.id))
    }

    fn specs(&self, language: LanguageId) -> Specs<'_> {
        let (_, model) = self.models.iter().find(|(own, _)| *own == language).expect("each language has a model");
        Specs { set: &self.rules, model: model.get_or_init(|| Model::of(&self.rules, language)) }
    }

    fn accepts(&self, index: usize, path: &str) -> bool {
        let Rule { include, exclude, .. } = &self.rules.rules[index];
        // The globs were checked when the rule was loaded.
        let filter = || self.filters[index].get_or_init(|| PathFilter::new(include, exclude).ok());
        include.is_empty() && exclude.is_empty() || filter().as_ref().is_none_or(|filter| filter.accepts(path))
    }
}

/// One for each span, and none if the budget ran out: they may have missed the pattern that would have ruled them out.
fn whole_matches(evaluator: Evaluator, formula: &Formula) -> Vec<Match> {
    let mut matches = evaluator.matches(formula);
    matches.retain(|_| !evaluator.budget.is_spent());
    matches.dedup_by_key(|found| found.span);
    matches
}

fn terraform_hit(evaluator: Evaluator, rule: &Rule, found: &Match) -> terraform::Hit {
    let (message, bound) = (report::message(evaluator, rule, found), found.bindings.iter().map(|it| it.span).collect());
    terraform::Hit { rule_id: rule.id.clone(), message, span: found.span, bound }
}

fn applies(rule: &Rule, Subject { evaluator, target, is_wanted, .. }: Subject) -> bool {
    // The rules for any text read a file as it stands, and not the code in it again.
    let fits = match rule.languages[..] {
        [] => target.extract.is_none(),
        _ => evaluator.document.language.is_some_and(|language| rule.languages.contains(&language)),
    };
    fits && is_wanted(rule)
}
