//! Finds landmarks in a file, such as an agent's tools, and what their code can reach through calls and references in
//! any file.
//!
//! A rule whose id starts with `reach.` matches the operations to look for. Any other rule finds a landmark, and its
//! `$CODE` is a function, or a list of starting points. If its id starts with `declared.`, it has only a `$NAME`, and
//! its code is [looked for](declarations). This is reachability only: no data flow is tracked, and no branch is ruled
//! out.

mod declarations;
pub mod project;

use std::collections::{BTreeMap, VecDeque};

use agentsec_sdk::Gap;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::explore::declarations::Declaration;
use crate::explore::project::{Code, Item, Project};
pub use crate::matching::document::Place;
use crate::matching::{Match, Metavariable};
use crate::report::Target;
use crate::rule::evaluation::Evaluator;
use crate::rule::{Body, Rule};
use crate::syntax::tree::{Kind, Node, Span};

const REACH: &str = "reach.";
const DECLARED: &str = "declared.";
/// What working out one name costs, in steps.
const LOOKUP_COST: usize = 32;
/// In characters.
const MAX_NAME: usize = 120;

#[derive(Default)]
pub struct Exploration {
    pub landmarks: Vec<Landmark>,
    pub gaps: Vec<Gap>,
}

pub struct Landmark {
    /// The rule's message.
    pub kind: String,
    /// The value of `$NAME`, or else what the code calls it.
    pub name: String,
    pub place: Place,
    pub parts: Vec<Part>,
}

/// One of the things that a landmark's `$CODE` lists.
pub struct Part {
    pub name: String,
    pub place: Place,
    /// Whether it resolves to any code, or reaches a match of a `reach.` rule.
    pub is_known: bool,
    /// The nearest match of each `reach.` rule that it leads to, by the rule's message.
    pub reaches: BTreeMap<String, Place>,
}

pub(crate) struct Explorer<'r, 'a> {
    evaluator: Evaluator<'a>,
    project: &'a Project<'a>,
    target: Target<'r>,
    /// The matches of the `reach.` rules in each file visited so far.
    ends: FxHashMap<&'a str, Vec<(&'a str, Span)>>,
}

impl Exploration {
    /// Puts the landmarks in order. Several matches of one place are one landmark, with the parts of all.
    pub(crate) fn new(mut landmarks: Vec<Landmark>, gaps: Vec<Gap>) -> Self {
        let key = |landmark: &Landmark| (landmark.place.span.start, landmark.place.span.end, landmark.kind.clone());
        landmarks.sort_by_key(key);
        landmarks.dedup_by(|later, first| {
            let is_same = key(later) == key(first) && later.name == first.name;
            if is_same {
                let start = |part: &Part| (part.place.span.path.clone(), part.place.span.start);
                let known: FxHashSet<_> = first.parts.iter().map(start).collect();
                first.parts.extend(later.parts.drain(..).filter(|part| !known.contains(&start(part))));
            }
            is_same
        });
        Self { landmarks, gaps }
    }
}

pub(crate) fn finds_landmarks(rule: &Rule) -> bool {
    !rule.id.starts_with(REACH)
}

impl<'r, 'a> Explorer<'r, 'a> {
    pub fn new(evaluator: Evaluator<'a>, project: &'a Project<'a>, target: Target<'r>) -> Self {
        Self { evaluator, project, target, ends: FxHashMap::default() }
    }

    pub fn landmarks(&mut self, rule: &Rule, found: &Match) -> Vec<Landmark> {
        let document = self.evaluator.document;
        let Some(program) = document.program() else { return Vec::new() };
        let root = Code { document, program, node: program.tree.root() };
        let bound = |name| found.get(Metavariable::named(name));
        let code = |name| Some(root.at(bound(name)?.node(Some(program))?));
        let inner = |node: &Node<'a>| node.children().find(|child| child.span().contains(found.span));
        let matched = root.at(std::iter::successors(Some(root.node), inner).last().unwrap_or(root.node));
        if let Some(title) = code("$NAME").filter(|_| rule.id.starts_with(DECLARED)) {
            return self.declared(rule, &Declaration { code: matched, title });
        }
        let items = code("$CODE").map(|written| {
            match written.node.held_by(Kind::Function, 0).or(written.node.held_by(Kind::Class, 0)) {
                Some(definition) => vec![Item { written, referent: written.at(definition) }],
                None => self.project.items(written),
            }
        });
        let constant = code("$NAME").and_then(|title| self.project.string(title));
        let written = || bound("$NAME").map_or_else(|| name(matched.node), |title| title.text(document.text));
        vec![self.landmark(
            rule,
            constant.as_deref().unwrap_or_else(|| written()),
            found.span,
            items.unwrap_or_default(),
        )]
    }

    fn declared(&mut self, rule: &Rule, declaration: &Declaration<'a>) -> Vec<Landmark> {
        let project = self.project;
        let by_callers = declaration.by_callers();
        let shared = if by_callers.is_empty() { Vec::new() } else { declaration.handlers(project) };
        let all = if by_callers.is_empty() { std::slice::from_ref(declaration) } else { &by_callers };
        let landmark = |one: &Declaration<'a>| {
            // The call that declares a tool may also pass in part of its code.
            let handlers = if shared.is_empty() { one.handlers(project) } else { [&shared[..], &[one.code]].concat() };
            let item = |written| Item { written, referent: project.referent(written).unwrap_or(written) };
            let written = || one.title.document.text[one.title.node.span().range()].to_owned();
            let name = project.string(one.title).unwrap_or_else(written);
            self.landmark(rule, &name, one.code.node.span(), handlers.into_iter().map(item).collect())
        };
        all.iter().map(landmark).collect()
    }

    fn landmark(&mut self, rule: &Rule, name: &str, span: Span, items: Vec<Item<'a>>) -> Landmark {
        let document = self.evaluator.document;
        Landmark {
            kind: rule.message.clone(),
            name: shortened(name),
            place: self.target.place(document, document, span),
            parts: items.into_iter().map(|item| self.part(item)).collect(),
        }
    }

    fn part(&mut self, Item { written, referent }: Item<'a>) -> Part {
        let scanned = self.evaluator.document;
        let (mut reaches, mut runs_code) = (BTreeMap::new(), false);
        let (mut seen, mut pending) = (FxHashSet::default(), VecDeque::from([(referent, false), (written, false)]));
        while let Some((code, is_running)) = pending.pop_front().filter(|_| !self.evaluator.budget.is_spent()) {
            if !seen.insert((code.document.path, code.node.id)) {
                continue;
            }
            let target = self.target;
            for &(what, span) in self.ends_in(code).iter().filter(|(_, span)| code.node.span().contains(*span)) {
                reaches.entry(what.to_owned()).or_insert_with(|| target.place(scanned, code.document, span));
            }
            let is_running = is_running || matches!(code.node.kind(), Kind::Function | Kind::Class | Kind::Block);
            runs_code |= is_running;
            pending.extend(self.leads_to(code, is_running).map(|next| (next, is_running)));
        }
        let place = self.target.place(scanned, written.document, written.node.span());
        Part { name: shortened(name(written.node)), place, is_known: runs_code || !reaches.is_empty(), reaches }
    }

    /// The definitions that `code` calls or refers to. In a function's body (`is_running`), only the methods that are
    /// called count. In configuration, a reference to a class includes the whole class.
    fn leads_to(&self, code: Code<'a>, is_running: bool) -> impl Iterator<Item = Code<'a>> {
        let uses = code
            .node
            .subtree()
            .filter(|node| matches!(node.kind(), Kind::Name | Kind::Member | Kind::Call | Kind::New));
        let uses = uses.take_while(|_| self.evaluator.budget.spend(LOOKUP_COST));
        uses.filter_map(move |node| match node.kind() {
            Kind::Call | Kind::New => self.project.callee(code.at(node)),
            _ => self.project.referent(code.at(node)).filter(|other| !(is_running && other.node.is(Kind::Class))),
        })
        .filter(move |other| {
            !std::ptr::eq(other.document, code.document) || !code.node.span().contains(other.node.span())
        })
    }

    fn ends_in(&mut self, Code { document, .. }: Code<'a>) -> &[(&'a str, Span)] {
        let evaluator = Evaluator { document, ..self.evaluator };
        self.ends.entry(document.path).or_insert_with(|| {
            let applies = |rule: &&Rule| {
                !finds_landmarks(rule) && document.language.is_some_and(|language| rule.languages.contains(&language))
            };
            let mut ends = Vec::new();
            for rule in evaluator.rules.rules.iter().filter(applies) {
                evaluator.budget.allow_for(document.text.len());
                if let Body::Search(formula) = &rule.body {
                    ends.extend(evaluator.matches(formula).iter().map(|found| (rule.message.as_str(), found.span)));
                }
            }
            ends
        })
    }
}

/// A display name for some code: its own name, the variable that it is assigned to, or the function that creates it.
fn name(node: Node<'_>) -> &str {
    let kept_as = || node.assigned_to().map(name);
    match node.kind() {
        Kind::Member => node.key().text(),
        Kind::Function | Kind::Class => {
            let decorators = node.modifiers().filter(|modifier| modifier.is(Kind::Decorator)).map(Node::operand);
            let mut calls = decorators.filter(|decorator| decorator.is(Kind::Call));
            calls.find_map(|call| title(call.argument_list())).unwrap_or_else(|| name(node.name()))
        }
        Kind::Index => name(node.object()),
        Kind::Generic => name(node.operand()),
        Kind::Call | Kind::New => title(node.argument_list()).or_else(kept_as).unwrap_or_else(|| name(node.callee())),
        Kind::Dict | Kind::Record => title(node).or_else(kept_as).unwrap_or_default(),
        _ => node.text(),
    }
}

/// The string under a key such as `name`, among arguments or fields.
fn title(holder: Node<'_>) -> Option<&str> {
    let is_object = |node: &Node| matches!(node.kind(), Kind::Record | Kind::Dict);
    let wrapped = |node: Node<'_>| node.is(Kind::Pair) && node.key().text() == "function";
    let objects = holder.children().map(|node| if wrapped(node) { node.value() } else { node }).filter(is_object);
    let pairs = holder.children().chain(objects.flat_map(Node::children));
    let strings: Vec<_> = pairs.filter(|pair| pair.is(Kind::Pair) && pair.value().is(Kind::Str)).collect();
    let under = |key: &&str| strings.iter().find(|pair| pair.key().text() == *key);
    ["name", "Name", "tool_name", "toolName", "role", "type"].iter().find_map(under).map(|pair| pair.value().text())
}

fn shortened(name: &str) -> String {
    format!("{name:.MAX_NAME$}")
}
