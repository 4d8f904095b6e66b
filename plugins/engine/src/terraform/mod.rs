//! Runs the built-in Terraform rules on what a module's resources come to, however they are written.
//!
//! A module is a folder, so this is a link. Each file's facts are its tree and the matches in it as it is written.
//! The link expands the resources into plain blocks, runs the same rules on those, and reports both kinds of match.
//! It expands twice, with the variables' defaults and without, to tell which matches rest on a default.

mod evaluate;
mod expand;
mod functions;
mod module;
mod spans;
mod value;

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use agentsec_sdk::{Confidence, FileFacts, Finding, Gap, Outcome};
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use self::evaluate::{Defaults, Interpreter};
use self::expand::Expansion;
use self::module::{Code, Module, Role};
use self::spans::Spans;
use self::value::Place;
use crate::budget::Budget;
use crate::report;
use crate::rule::Rule;
use crate::syntax::languages::LanguageId;
use crate::syntax::tree::{Kind, Span, Tree};

const PART: &str = "terraform-modules-";
/// Modules are spread over this many parts, so that they are linked side by side, and an edit links few of them again.
const PARTS: u32 = 32;
/// For one expansion of a module. A byte of expanded text is a step.
const SPARE_STEPS: u64 = 2_000_000;
const STEPS_PER_BYTE: u64 = 20;

const ON_A_DEFAULT: &str = " This rests on a variable's default, which a caller may replace.";

/// A rule's match in a text.
#[derive(Serialize, Deserialize)]
pub struct Hit {
    pub rule_id: String,
    pub message: String,
    pub span: Span,
    /// What its metavariables stand for.
    pub bound: Vec<Span>,
}

/// Runs the rules on a text, as if it were the file at a path.
pub type Search<'a> = &'a dyn Fn(&str, &str) -> (Vec<Hit>, Vec<Gap>);

#[derive(Serialize, Deserialize)]
struct Facts<'a> {
    tree: Cow<'a, Tree>,
    is_test: bool,
    /// In the file as it is written.
    hits: Vec<Hit>,
}

struct File<'a> {
    path: &'a str,
    role: Role,
    facts: Facts<'a>,
}

/// What one expansion of a file shows.
#[derive(Default)]
struct Reading {
    /// By rule, site, and the places outside the site that its values come from.
    matches: BTreeMap<(String, Span, Vec<Place>), Expanded>,
    unmade: Vec<Span>,
    given: Vec<Span>,
}

struct Expanded {
    message: String,
    origin: Place,
}

struct Linker<'a> {
    files: &'a [File<'a>],
    rules: &'a [Rule],
    search: Search<'a>,
    outcome: &'a mut Outcome,
}

/// Whether a file is part of a module.
pub fn takes(path: &str) -> bool {
    cfg!(feature = "hcl") && Role::of(path).is_some()
}

/// The user's rules mean what they do in Semgrep, so they see a file only as it is written.
pub fn runs(rule: &Rule) -> bool {
    rule.is_builtin() && LanguageId::named("terraform").is_some_and(|language| rule.languages.contains(&language))
}

pub fn is_part(name: &str) -> bool {
    cfg!(feature = "hcl") && name.starts_with(PART)
}

/// With the name of their part.
pub fn facts(path: &str, tree: &Tree, is_test: bool, hits: Vec<Hit>) -> (String, Vec<u8>) {
    let part = folder(path).bytes().fold(0u32, |sum, byte| sum.wrapping_mul(31).wrapping_add(byte.into())) % PARTS;
    let facts = Facts { tree: Cow::Borrowed(tree), is_test, hits };
    (format!("{PART}{part}"), postcard::to_allocvec(&facts).expect("facts can be encoded"))
}

pub fn link(facts: &[FileFacts], rules: &[Rule], search: Search) -> Result<Outcome> {
    let mut folders = BTreeMap::<_, Vec<_>>::new();
    facts.iter().for_each(|file| folders.entry(folder(&file.path)).or_default().push(file));
    let mut outcome = Outcome::default();
    for files in folders.into_values() {
        let files = files.into_iter().map(|FileFacts { path, bytes }| {
            Some(File { path, role: Role::of(path)?, facts: postcard::from_bytes(bytes).ok()? })
        });
        let files: Vec<_> = files.collect::<Option<_>>().context("the facts are not this plugin's")?;
        Linker { files: &files, rules, search, outcome: &mut outcome }.link();
    }
    Ok(outcome)
}

fn folder(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

impl<'a> Linker<'a> {
    fn link(&mut self) {
        let files = self.files;
        let module = Module::new(files.iter().map(|file| (file.role, &*file.facts.tree)));
        let bytes: u64 = files.iter().map(|file| u64::from(file.facts.tree.root().span().end)).sum();
        let steps = SPARE_STEPS + STEPS_PER_BYTE * bytes;
        let budgets = [Budget::of(steps), Budget::of(steps)];
        let mut with_defaults = Interpreter::new(&module, Defaults::Used, &budgets[0]);
        let mut without_defaults = Interpreter::new(&module, Defaults::Unknown, &budgets[1]);
        let mut written = BTreeMap::<_, Vec<_>>::new();
        for (index, file) in files.iter().enumerate() {
            // A rule may match an attribute's name alone, which stands for its value too.
            let pairs = file.facts.tree.root().subtree().filter(|node| node.is(Kind::Pair));
            let pairs: BTreeMap<_, _> =
                pairs.filter(|_| !file.facts.hits.is_empty()).map(|pair| (pair.key().span(), pair.span())).collect();
            for hit in &file.facts.hits {
                written.entry((index, &*hit.rule_id)).or_default().push(*pairs.get(&hit.span).unwrap_or(&hit.span));
            }
        }
        let written: BTreeMap<_, _> = written.into_iter().map(|(key, spans)| (key, Spans::new(spans))).collect();
        let is_written = |rule_id: &str, place: Place| {
            written.get(&(place.file, rule_id)).is_some_and(|spans: &Spans| spans.touch(place.span))
        };

        for (index, file) in files.iter().enumerate() {
            let root = Code { file: index, node: file.facts.tree.root() };
            let likely = self.read(root, &mut with_defaults);
            if likely.matches.is_empty() && file.facts.hits.is_empty() {
                continue;
            }
            let sure = self.read(root, &mut without_defaults);
            self.report_written(index, &likely, &sure);
            for (key @ (rule_id, site, sources), found) in &likely.matches {
                let site = Place { file: index, span: *site };
                if !is_written(rule_id, site) && !is_written(rule_id, found.origin) {
                    let finding = self.finding(rule_id, &found.message, site, !sure.matches.contains_key(key));
                    let steps = sources.iter().map(|&source| (source, "the value is written here"));
                    let steps = steps.chain((!sources.is_empty()).then_some((site, "the resource takes it here")));
                    let finding = steps.fold(finding, |finding, (place, note)| finding.step(self.span(place), note));
                    self.outcome.findings.push(finding);
                }
            }
        }
    }

    fn read<'t>(&mut self, root: Code<'t>, interpreter: &mut Interpreter<'t>) -> Reading {
        let File { path, role, .. } = self.files[root.file];
        if role >= Role::Values {
            return Reading::default();
        }
        let expansion = Expansion::of(root, interpreter);
        let (hits, mut gaps) =
            if expansion.text.is_empty() { Default::default() } else { (self.search)(path, &expansion.text) };
        if interpreter.budget.is_spent() {
            let reason = "some resources were checked only as they are written: expanding them went over a limit";
            gaps.push(Gap::limit(reason).path(path));
        }
        gaps.retain(|gap| !self.outcome.gaps.iter().rev().take_while(|it| it.path == gap.path).any(|it| it == gap));
        self.outcome.gaps.extend(gaps);

        let mut matches = BTreeMap::new();
        for Hit { rule_id, message, span, bound } in hits {
            let Some(part) = expansion.part(span) else { continue };
            let parts = bound.iter().filter_map(|&span| expansion.part(span)).chain([part]);
            let is_elsewhere = |it: &&expand::Part| !Place { file: root.file, span: it.site }.contains(it.origin);
            let mut sources: Vec<_> =
                parts.filter(is_elsewhere).filter(|it| !it.is_password).map(|it| it.origin).collect();
            let mut seen = BTreeSet::new();
            sources.retain(|&source| seen.insert(source));
            matches.insert((rule_id, part.site, sources), Expanded { message, origin: part.origin });
        }
        Reading { matches, unmade: expansion.unmade, given: expansion.given }
    }

    /// A match in the file as it is written is always reported at its own span, so that it keeps its fingerprint. The
    /// expansions can only make it less sure.
    fn report_written(&mut self, file: usize, likely: &Reading, sure: &Reading) {
        let (unmade, given) = (Spans::new(sure.unmade.clone()), Spans::new(likely.given.clone()));
        let mut sites = BTreeMap::new();
        for Hit { rule_id, message, span, .. } in &self.files[file].facts.hits {
            let [is_likely, is_sure] = sites
                .entry(rule_id)
                .or_insert_with(|| [likely.sites(rule_id), sure.sites(rule_id)])
                .each_ref()
                .map(|it| it.touch(*span));
            let finding = self.finding(rule_id, message, Place { file, span: *span }, is_likely && !is_sure);
            let is_refuted = !is_likely && !is_sure && (unmade.hold(*span) || given.end_with(*span));
            self.outcome.findings.push(if is_refuted { finding.confidence(Confidence::Low) } else { finding });
        }
    }

    fn finding(&self, rule_id: &str, message: &str, place: Place, rests_on_default: bool) -> Finding {
        let message = if rests_on_default { format!("{message}{ON_A_DEFAULT}") } else { message.to_owned() };
        let rule = self.rules.iter().find(|rule| rule.id == rule_id && runs(rule));
        let confidence = rule.and_then(|rule| report::confidence(rule, self.files[place.file].facts.is_test));
        // A default is what is deployed unless someone says otherwise, so it is less sure and no less severe.
        let most = if rests_on_default { Confidence::Medium } else { Confidence::High };
        Finding::new(rule_id, message, self.span(place)).confidence(confidence.unwrap_or(most).min(most))
    }

    fn span(&self, Place { file, span }: Place) -> agentsec_sdk::Span {
        agentsec_sdk::Span { path: self.files[file].path.to_owned(), start: span.start, end: span.end }
    }
}

impl Reading {
    fn sites(&self, rule_id: &str) -> Spans {
        Spans::new(self.matches.keys().filter(|(own, ..)| own == rule_id).map(|(_, site, _)| *site).collect())
    }
}
