//! Matches the taint rules' patterns, and ties each match to the nodes that it covers.

use std::ops::Range;

use crate::budget::Budget;
use crate::charging;
use crate::facts::SpecId;
use crate::matching::Match;
use crate::rule::evaluation::Evaluator;
use crate::rule::{SpecKind, Specs};
use crate::semantics::Program;
use crate::syntax::tree::{Kind, Node, NodeId, Span};

/// In the order of [`Mark`](crate::facts::Mark), which says what each is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    To,
    Propagation,
    Source,
    SourceVariable,
    Handlers,
    Sanitizer,
    SanitizedVariable,
    /// An argument that a built-in sanitizer clears, if the call is a library's.
    SanitizedArgument,
    From,
    Sink,
    Guard,
}

/// One match of a spec.
pub struct Site<'a> {
    pub spec: SpecId,
    pub span: Span,
    /// What a guard checks, or what a propagator delivers to.
    pub nodes: Vec<Node<'a>>,
    /// The spans of a sink's metavariables.
    pub bound: Vec<Span>,
}

pub struct Marks<'a> {
    pub sites: Vec<Site<'a>>,
    /// Each marked node with its role and the index of its site, sorted.
    placed: Vec<(NodeId, Role, u32)>,
    program: &'a Program,
    /// The sorted spans of a rule's sources and sinks, while its `not_conflicting` sanitizer is being matched.
    ends: Vec<Span>,
}

impl<'a> Marks<'a> {
    pub fn find(
        evaluator: Evaluator<'a>,
        program: &'a Program,
        specs: Specs,
        declined: &[usize],
        fall_short: &mut dyn FnMut(SpecId),
    ) -> Self {
        let mut marks = Self { sites: Vec::new(), placed: Vec::new(), program, ends: Vec::new() };
        for id in 0..specs.model.specs.len() as SpecId {
            let formula = specs.formula(id);
            // A flow may pass through any file, but it starts only in one that its rule scans.
            let is_declined =
                specs.is_origin(id) && specs.model.spec(id).rules.iter().all(|rule| declined.contains(rule));
            let is_narrow = || specs.rule(id).is_builtin() || specs.source(id).is_local;
            if is_declined && is_narrow()
                || !specs.set.may_match(formula, evaluator.document)
                || !marks.needs(specs, id)
            {
                continue;
            }
            evaluator.budget.renew(evaluator.document.text.len());
            if specs.model.spec(id).kind == SpecKind::Sanitizer && specs.sanitizer(id).yields {
                marks.ends = marks.ends_of_rule(specs, id).map(|site| site.span).collect();
                marks.ends.sort_unstable();
            }
            let before = (marks.sites.len(), marks.placed.len());
            charging::enter(&specs.rule(id).id);
            evaluator.matches(formula).iter().for_each(|found| marks.add(specs, id, found, evaluator.budget));
            // Discard incomplete matches: a negative pattern that would have excluded them may not have run.
            if evaluator.budget.is_spent() {
                marks.sites.truncate(before.0);
                marks.placed.truncate(before.1);
                fall_short(id);
            }
        }
        marks.placed.sort_unstable();
        // Matches often nest, and one mark of a sanitizer does all that several would.
        let spec_of = |site: u32| marks.sites[site as usize].spec;
        marks.placed.dedup_by(|&mut (id, role, site), &mut (last_id, last_role, last)| {
            (id, role) == (last_id, last_role)
                && (site == last || role == Role::Sanitizer && spec_of(site) == spec_of(last))
        });
        marks
    }

    /// The marks on the nodes with these ids, each with its site's index.
    pub fn among(&self, ids: Range<NodeId>) -> &[(NodeId, Role, u32)] {
        let from = &self.placed[self.placed.partition_point(|&(id, ..)| id < ids.start)..];
        &from[..from.iter().take_while(|&&(id, ..)| id < ids.end).count()]
    }

    pub fn has_within(&self, node: Node) -> bool {
        let next = self.placed.get(self.placed.partition_point(|&(id, ..)| id < node.id));
        next.is_some_and(|&(id, ..)| id < node.after())
    }

    pub fn has_source(&self, node: Node) -> bool {
        self.among(node.id..node.id + 1).iter().any(|&(_, role, _)| role == Role::Source)
    }

    /// Whether a spec is worth matching. A source such as `"..."` is in every file, so it counts only in one with a
    /// sink. A rule's sinks are matched before its sources.
    fn needs(&self, specs: Specs, id: SpecId) -> bool {
        let is_local = specs.is_origin(id) && specs.source(id).is_local;
        !is_local || self.ends_of_rule(specs, id).any(|site| specs.model.spec(site.spec).kind == SpecKind::Sink)
    }

    fn ends_of_rule(&self, specs: Specs, id: SpecId) -> impl Iterator<Item = &Site<'a>> {
        let rule = specs.model.spec(id).rules[0];
        self.sites.iter().filter(move |site| {
            let spec = specs.model.spec(site.spec);
            matches!(spec.kind, SpecKind::Source | SpecKind::Sink) && spec.rules.contains(&rule)
        })
    }

    fn add(&mut self, specs: Specs, spec: SpecId, found: &Match, budget: &Budget) {
        // A sanitizer may match a table once for each of its entries.
        let is_repeated = self.sites.last().is_some_and(|last| (last.spec, last.span) == (spec, found.span));
        if is_repeated && specs.model.spec(spec).kind == SpecKind::Sanitizer && specs.sanitizer(spec).guards.is_none() {
            return;
        }
        let mut site = Site { spec, span: found.span, nodes: Vec::new(), bound: Vec::new() };
        let covered = self.cover(found.span, budget);
        match specs.model.spec(spec).kind {
            SpecKind::Sink => {
                site.bound = found.bindings.iter().map(|binding| binding.span).collect();
                self.place(&covered, Role::Sink, specs.sink(spec).exact, budget);
            }
            SpecKind::Source => {
                let source = specs.source(spec);
                if source.parameters.is_some() {
                    self.place(&covered, Role::Handlers, true, budget);
                } else if source.taints_value {
                    self.place(&covered, Role::Source, source.exact, budget);
                }
                if source.taints_variable {
                    self.place(&covered, Role::SourceVariable, true, budget);
                }
            }
            SpecKind::Sanitizer => {
                let (sanitizer, is_builtin) = (specs.sanitizer(spec), specs.rule(spec).is_builtin());
                if let Some((name, _)) = sanitizer.guards {
                    site.nodes = found.get(name).map(|checked| self.cover(checked.span, budget)).unwrap_or_default();
                    self.place(&covered, Role::Guard, true, budget);
                } else if sanitizer.yields && self.ends.binary_search(&found.span).is_ok() {
                    return;
                } else if is_builtin && sanitizer.cleans_variable && covered.iter().all(|&node| is_argument(node)) {
                    self.place(&covered, Role::SanitizedArgument, true, budget);
                } else {
                    // The call may resolve to a project function of the same name, so its arguments must stay tainted.
                    let is_by_name = is_builtin && covered.iter().all(|node| node.is(Kind::Call));
                    self.place(&covered, Role::Sanitizer, sanitizer.exact || is_by_name, budget);
                    if sanitizer.cleans_variable {
                        self.place(&covered, Role::SanitizedVariable, true, budget);
                    }
                }
            }
            SpecKind::Propagator => {
                let propagator = specs.propagator(spec);
                let Some((from, to)) = found.get(propagator.from).zip(found.get(propagator.to)) else { return };
                site.nodes = self.cover(to.span, budget);
                self.place(&self.cover(from.span, budget), Role::From, true, budget);
                self.place(&covered, Role::Propagation, true, budget);
                self.place(&site.nodes, Role::To, true, budget);
            }
        }
        self.sites.push(site);
    }

    /// Marks nodes for the site that is about to be pushed. Unless `exact`, their descendants are marked too.
    fn place(&mut self, nodes: &[Node], role: Role, exact: bool, budget: &Budget) {
        let site = self.sites.len() as u32;
        for node in nodes {
            let count = if exact { 1 } else { node.after() - node.id };
            if budget.spend(2 * count as usize) {
                self.placed.extend((node.id..node.id + count).map(|id| (id, role, site)));
            }
        }
    }

    /// The outermost value nodes within a span.
    fn cover(&self, span: Span, budget: &Budget) -> Vec<Node<'a>> {
        let (mut covered, mut pending) = (Vec::new(), vec![self.program.tree.root()]);
        while let Some(node) = pending.pop() {
            let is_wrapper = || {
                node.kind().is_group()
                    || node.kind().is_control()
                    || node.children().any(|child| child.span() == node.span() && !child.is(Kind::Label))
            };
            if span.contains(node.span()) && !is_wrapper() {
                covered.extend((!node.is(Kind::Label)).then_some(node));
                continue;
            }
            let mut children = node.children();
            // Kotlin's primary constructor is spread among the other members, so those are in no order.
            let is_unordered = self.program.language.semantics.has_properties && node.held_by(Kind::Class, 3).is_some();
            if node.is(Kind::Block) && !is_unordered {
                let place = |&id: &NodeId| self.program.tree.node(id).span();
                let passed = children.ids.partition_point(|id| place(id).end <= span.start);
                let reached = children.ids.partition_point(|id| place(id).start < span.end);
                children = children.split_at(reached.max(passed)).0.split_at(passed).1;
            }
            budget.spend(1 + children.len() / 4);
            pending.extend(children.rev().filter(|child| child.span().overlaps(span)));
        }
        covered
    }
}

fn is_argument(node: Node) -> bool {
    node.parent().is_some_and(|list| list.held_by(Kind::Call, 1).is_some())
}
