//! Turns each taint path (a `Way`) from a source to a sink into a finding. This is where source text is read again.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use agentsec_sdk::{Confidence, File, Finding, Gap, Outcome, Severity};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Target, trace};
use crate::budget::Budget;
use crate::facts::SpecId;
use crate::link::{Codebase, FileId};
use crate::matching::document::{self, Document};
use crate::matching::regexes::Regexes;
use crate::matching::{Bound, Match};
use crate::rule::evaluation::Evaluator;
use crate::rule::{Provenance, Specs, variants};
use crate::syntax::extract::{Contents, Extract, is_container};
use crate::syntax::tree::Span;
use crate::taint::{Hit, Place, Results, Way};

const MAX_INDIRECT_WAYS: usize = 4;

pub struct Reporter<'a> {
    codebase: &'a Codebase<'a>,
    specs: Specs<'a>,
    regexes: &'a Regexes,
    read: &'a dyn Fn(&str) -> Option<String>,
    texts: BTreeMap<FileId, Option<Rc<Text>>>,
    /// The trees of the files in which a message, a fix or an option needs a match's metavariables.
    parsed: FxHashMap<FileId, Rc<document::Facts>>,
    matches: FxHashMap<(FileId, SpecId), BTreeMap<Span, Vec<Match>>>,
}

struct Text {
    path: String,
    text: String,
    extract: Option<Extract>,
    /// The offsets of the line ends in its code.
    line_ends: Vec<usize>,
}

impl Text {
    fn code(&self) -> &str {
        self.extract.as_ref().map_or(&self.text, |code| &code.program)
    }

    fn with_target<T>(&self, work: impl FnOnce(Target) -> T) -> T {
        work(Target { file: &File::new(&self.path, &self.text), extract: self.extract.as_ref() })
    }
}

/// The provenance of a path's source, if it is indirect input, which a built-in rule reports under a variant id.
fn indirect(specs: Specs, way: &Way) -> Option<Provenance> {
    specs.source(way.source.0).rows.filter(|it| it.indirect().is_some() && specs.rule(way.source.0).is_builtin())
}

/// Removes duplicates, so that one flaw is one finding. A sink matched by a pattern wins over an enclosing sink from a
/// spec row, and a path from direct input wins over less certain ones.
fn surest(mut hits: Vec<Hit>, specs: Specs) -> Vec<Hit> {
    let (rule, is_row) =
        (|hit: &Hit| specs.model.spec(hit.spec).rules[0], |hit: &Hit| specs.sink(hit.spec).rows.is_some());
    for hit in &mut hits {
        // A source whose label no spec row has is auxiliary: it only helps to satisfy the sink's `requires`.
        let (own, sources) = (specs.model.rule_of(hit.spec), &specs.taint(hit.spec).sources);
        let main = sources.iter().filter(|it| it.rows.is_some()).fold(0, |all, it| all | own.channel(it.label));
        let origins = sources.iter().filter(|it| it.requires.is_none()).fold(0, |all, it| all | own.channel(it.label));
        let is_main = |way: &Way| specs.model.spec(way.source.0).channels & main != 0;
        let least = hit.ways.iter().filter(|way| is_main(way)).map(|way| way.doubt).min().unwrap_or_default();
        hit.ways.iter_mut().filter(|way| !is_main(way)).for_each(|way| way.doubt = way.doubt.max(least));
        if !least.is_great() && hit.ways.iter().any(is_main) {
            hit.ways.retain(|way| !way.doubt.is_great());
        }
        match hit.ways.iter().filter(|way| is_main(way)).map(|way| indirect(specs, way)).min() {
            Some(None) => hit.ways.retain(|way| indirect(specs, way).is_none()),
            Some(best) => {
                hit.ways.retain(|way| is_main(way) && indirect(specs, way) == best);
                hit.ways.truncate(MAX_INDIRECT_WAYS);
            }
            None => hit.ways.retain(|_| main == 0 || specs.may_reach(hit.spec, origins & !main)),
        }
    }
    hits.retain(|hit| !hit.ways.is_empty());
    let matched: BTreeSet<_> = hits.iter().filter(|hit| !is_row(hit)).map(|hit| (rule(hit), hit.place)).collect();
    hits.retain(|hit| {
        let (Place { file, span }, at) = (hit.place, |offset| Span { start: offset, end: offset });
        let mut within = matched.range(
            (rule(hit), Place { file, span: at(span.start) })
                ..(rule(hit), Place { file, span: at(span.end.max(span.start)) }),
        );
        !is_row(hit) || !within.any(|(_, other)| other.span != span && span.contains(other.span))
    });
    hits
}

impl<'a> Reporter<'a> {
    pub fn new(
        codebase: &'a Codebase<'a>,
        specs: Specs<'a>,
        regexes: &'a Regexes,
        read: &'a dyn Fn(&str) -> Option<String>,
    ) -> Self {
        Self {
            codebase,
            specs,
            regexes,
            read,
            texts: Default::default(),
            parsed: Default::default(),
            matches: Default::default(),
        }
    }

    pub fn outcome(mut self, Results { hits, calls, cut_short, .. }: Results) -> Outcome {
        let (mut outcome, mut seen) = (Outcome::default(), FxHashSet::default());
        for mut hit in surest(hits, self.specs) {
            let rule = self.specs.model.spec(hit.spec).rules[0];
            let mut ways = std::mem::take(&mut hit.ways);
            // Of nested sources, such as `request` in `request.args`, prefer the longest, which is the most
            // informative.
            ways.sort_by_key(|Way { source: (_, place), doubt, .. }| {
                (*doubt, place.file, place.span.start, std::cmp::Reverse(place.span.end))
            });
            for way in &ways {
                let source = way.source.1;
                let key = (rule, hit.place, source.file, source.span.start, way.entry);
                let is_wanted = |file| !self.codebase.outline(file).declined.contains(&rule);
                if [source.file, way.entry.file, hit.place.file].into_iter().any(is_wanted)
                    && !seen.contains(&key)
                    && let Some(finding) = self.finding(&hit, way)
                {
                    seen.insert(key);
                    outcome.findings.push(finding);
                }
            }
        }
        let unread = self.texts.iter().filter(|(_, text)| text.is_none()).map(|(&file, _)| self.codebase.path(file));
        outcome
            .gaps
            .extend(unread.map(|path| Gap::limit("a flow through it was lost: it could not be read again").path(path)));
        let reason = "some flows through it were not followed: that took more steps than the limit";
        outcome.gaps.extend(cut_short.into_iter().map(|file| Gap::limit(reason).path(self.codebase.path(file))));

        let unresolved = calls
            .iter()
            .filter(|&(_, &is_found)| !is_found)
            .map(|(place, _)| (self.codebase.path(place.file), place.span));
        let unresolved: Vec<_> = unresolved.filter(|(path, _)| !is_container(path)).collect();
        let counts = [("calls", calls.len()), ("calls-resolved", calls.values().filter(|&&is_found| is_found).count())];
        outcome.properties.extend(counts.map(|(key, count)| (key.to_owned(), count.to_string())));
        outcome
            .properties
            .extend(unresolved.iter().map(|(path, span)| ("unresolved".to_owned(), format!("{} {path}", span.start))));
        outcome
    }

    fn finding(&mut self, hit: &Hit, way: &Way) -> Option<Finding> {
        let (rule, options) = (self.specs.rule(hit.spec), self.specs.taint(hit.spec).options);
        let (mut ends, bare) =
            ([(hit.spec, hit.place), way.source], |place: Place| Match { span: place.span, bindings: Vec::new() });
        if options.focus_on_source {
            ends.reverse();
        }
        let [(_, place), (_, other)] = ends;
        let mut found = bare(place);
        let mut templates = rule.properties.iter().map(|(_, value)| value).chain([&rule.message]);
        if templates.any(|text| text.contains('$')) || rule.fix.is_some() || options.unify_metavariables {
            let [own, others] = ends.map(|(spec, place)| {
                Some(self.matches(spec, place)).filter(|all| !all.is_empty()).unwrap_or(vec![bare(place)])
            });
            let mut pairs = own.iter().flat_map(|own| others.iter().map(move |other| (own, other)));
            let (own, mut other_match) = self.evaluating(place.file, |evaluator| {
                let agrees = |pair: &(&Match, &Match)| {
                    !options.unify_metavariables || place.file == other.file && evaluator.agree(pair.0, pair.1)
                };
                pairs.find(agrees).map(|(own, other)| (own.clone(), other.clone()))
            })??;
            // Bindings from another file keep only their text.
            if other.file != place.file {
                let text = self.text(other.file)?;
                other_match
                    .bindings
                    .iter_mut()
                    .for_each(|binding| binding.value = Bound::Text(binding.text(text.code()).into()));
            }
            found = own;
            found.absorb(&other_match);
        }

        let mut files = way.steps.iter().map(|(_, place)| place.file).chain([way.entry.file, hit.place.file]);
        let is_test = files.any(|file| self.codebase.outline(file).is_test);
        let text = self.text(place.file)?;
        let mut finding = self.evaluating(place.file, |evaluator| {
            text.with_target(|target| super::finding(evaluator, rule, &found, target, is_test))
        })?;
        if let Some((provenance, data)) = indirect(self.specs, way).and_then(|it| Some((it, it.indirect()?))) {
            (finding.rule_id, finding.message) =
                (variants::id(&rule.id, provenance), variants::message(&finding.message, data));
        }
        if let Some(reason) = way.doubt.reason() {
            let is_unlisted = way.doubt.is_great() || finding.confidence == Confidence::Low;
            finding.message = format!("{} {reason}", finding.message.trim_end());
            finding = finding.confidence(if is_unlisted { Confidence::Low } else { Confidence::Medium });
            finding = finding.at_most(Severity::Medium);
        }
        let steps = way.steps.iter().map(|&(event, place)| (Some(event), place)).chain([(None, hit.place)]);
        for (event, place) in trace::shortened(steps, |place| {
            Some(self.text(place.file)?.line_ends.partition_point(|&end| end < place.span.start as usize))
        }) {
            let text = self.text(place.file)?;
            let note = trace::note(event, text.code().get(place.span.range()).unwrap_or_default());
            finding = finding.step(text.with_target(|target| target.span(place.span)), note);
        }
        // Paths with the same source and sink are distinct if different functions connect them.
        let entry = format!("{} {}", self.codebase.path(way.entry.file), way.entry.id);
        finding.properties.push(("entry".to_owned(), entry));
        Some(finding)
    }

    fn matches(&mut self, spec: SpecId, place: Place) -> Vec<Match> {
        if !self.matches.contains_key(&(place.file, spec)) {
            let (formula, mut by_span) = (self.specs.formula(spec), BTreeMap::<_, Vec<_>>::new());
            for found in self.evaluating(place.file, |evaluator| evaluator.matches(formula)).unwrap_or_default() {
                by_span.entry(found.span).or_default().push(found);
            }
            self.matches.insert((place.file, spec), by_span);
        }
        self.matches[&(place.file, spec)].get(&place.span).cloned().unwrap_or_default()
    }

    fn evaluating<T>(&mut self, file: FileId, work: impl FnOnce(Evaluator) -> T) -> Option<T> {
        let (text, language) = (self.text(file)?, self.codebase.outline(file).language);
        let fresh = || Document::new(&text.path, text.code(), language, &self.specs.set.vocabulary).facts;
        let facts = self.parsed.entry(file).or_insert_with(fresh).clone();
        let (document, budget) =
            (&Document { path: &text.path, text: text.code(), language, facts }, &Budget::for_size(text.code().len()));
        Some(work(Evaluator { rules: self.specs.set, regexes: self.regexes, document, budget, scope: None }))
    }

    fn text(&mut self, file: FileId) -> Option<Rc<Text>> {
        let (path, program) = (self.codebase.path(file), self.codebase.outline(file).program);
        let read = || {
            let text = (self.read)(path)?;
            let extract = Contents::read(path, &text).ok()?.programs.into_iter().nth(program).map(|(_, code)| code);
            let mut text = Text { path: path.to_owned(), text, extract, line_ends: Vec::new() };
            text.line_ends = memchr::memchr_iter(b'\n', text.code().as_bytes()).collect();
            Some(Rc::new(text))
        };
        self.texts.entry(file).or_insert_with(read).clone()
    }
}
