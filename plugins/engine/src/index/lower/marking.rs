//! Wraps an expression in marks: the sources, sinks and sanitizers that match it, and whether its type is harmless.

use super::{Lowering, is_constant};
use crate::facts::{Expr, ExprId, Key, Mark, NOTHING, SpecId, Spelling};
use crate::index::marks::Role;
use crate::rule::SpecKind;
use crate::syntax::tree::{Kind, Node};

impl<'a> Lowering<'a> {
    /// Adds a node's marks in the order in which they apply: sources, then sanitizers, then sinks.
    pub(super) fn annotate(&mut self, node: Node<'a>, mut id: ExprId) -> ExprId {
        if !self.marks.has_within(node) {
            return match self.harmless(node).filter(|_| !is_constant(id)) {
                Some(kind) => self.add(Expr::Harmless(id, kind)),
                None if node.is(Kind::Name) => id,
                None => self.spelt(node, id),
            };
        }
        let own = id;
        id = self.mark(node, id, own, |role| role < Role::Sanitizer);
        if let Some(kind) = self.harmless(node).filter(|_| !is_constant(id) && self.whole_sinks(node).next().is_none())
        {
            id = self.add(Expr::Harmless(id, kind));
        }
        id = self.spelt(node, id);
        self.mark(node, id, own, |role| role >= Role::Sanitizer)
    }

    /// For the target of an assignment, whose marks apply to the value that it is given.
    pub(super) fn annotate_target(&mut self, target: Node<'a>, value: ExprId) -> ExprId {
        let is_about_value = |role| !matches!(role, Role::SourceVariable | Role::SanitizedVariable);
        // Wrap the value so that it is no longer a place, which a propagator could taint by side effect.
        let value = if self.marks.has_within(target) { self.add(Expr::Either(vec![value])) } else { value };
        let value = self.mark(target, value, NOTHING, is_about_value);
        match self.harmless(target).filter(|_| !is_constant(value)) {
            Some(kind) => self.add(Expr::Harmless(value, kind)),
            None => value,
        }
    }

    /// The sinks that match a call as a whole, and not through a metavariable bound to it.
    pub(super) fn whole_sinks(&self, node: Node<'a>) -> impl Iterator<Item = SpecId> + use<'a> {
        let (marks, is_call) = (self.marks, matches!(node.kind(), Kind::Call | Kind::New));
        let sites = marks.among(node.id..node.id + 1).iter().filter(move |(_, role, _)| is_call && *role == Role::Sink);
        let sites = sites.map(|&(.., site)| &marks.sites[site as usize]);
        sites.filter(move |site| site.bound.iter().all(|span| !span.contains(node.span()))).map(|site| site.spec)
    }

    /// Keys an expression that reads a source by its text, so that a check of `request.a` covers later reads of it.
    pub(super) fn spelt(&mut self, node: Node<'a>, id: ExprId) -> ExprId {
        if !self.reads_source(node) {
            return id;
        }
        let names: Vec<_> = node.subtree().filter(|part| part.is(Kind::Name)).collect();
        let variables = names.into_iter().filter_map(|name| self.variable_of(name)).collect();
        self.add(Expr::Spelt(id, Box::new(Spelling { key: Key::named(self.source(node)), variables })))
    }

    /// Whether the node is a source, or a field, item or call of one.
    pub(super) fn reads_source(&self, node: Node) -> bool {
        let is_selection = |node: Node| matches!(node.kind(), Kind::Member | Kind::Index | Kind::Call);
        // Long chains are rarely repeated, and walking them at every link would take quadratic time.
        let chain = std::iter::successors(Some(node), |&node| is_selection(node).then(|| node.object())).take(8);
        let may_be_row = |link: Node| {
            link.is(Kind::Member) && self.specs.model.apis.source_names.contains(&self.key(link.last_name()))
        };
        (is_selection(node) || node.is(Kind::Name))
            && chain.into_iter().any(|link| self.marks.has_source(link) || may_be_row(link))
    }

    /// `own` is the node's expression without any marks.
    fn mark(&mut self, node: Node<'a>, id: ExprId, own: ExprId, is_wanted: impl Fn(Role) -> bool) -> ExprId {
        let mut marks = Vec::new();
        for &(_, role, number) in self.marks.among(node.id..node.id + 1).iter().filter(|(_, role, _)| is_wanted(*role))
        {
            let site = &self.marks.sites[number as usize];
            let (spec, span) = (site.spec, site.span);
            let is_by_name = self.specs.rule(spec).is_builtin() && node.is(Kind::Call);
            marks.push(match role {
                Role::To => Mark::To(spec, number),
                Role::Propagation => {
                    Mark::Propagation(spec, number, site.nodes.iter().map(|&it| self.place(it)).collect())
                }
                Role::Source => Mark::Source(spec, span),
                Role::SourceVariable => Mark::SourceVariable(spec, span),
                Role::Handlers => Mark::Handlers(spec, span),
                Role::Sanitizer => Mark::Sanitizer(spec, is_by_name),
                Role::SanitizedVariable => Mark::SanitizedVariable(spec),
                Role::SanitizedArgument => continue,
                Role::From => Mark::From(spec, number),
                Role::Sink => Mark::Sink(spec, span, self.named_call(node, own, spec)),
                Role::Guard => Mark::Guard(spec, self.checked_places(&site.nodes), is_by_name),
            });
            if self.specs.is_origin(spec) {
                self.outline.starts.push((self.scope().function, spec));
                self.outline.ends.push(spec);
            } else if self.specs.model.spec(spec).kind == SpecKind::Sink {
                self.outline.sinks.push((self.scope().function, spec));
                self.outline.ends.push(spec);
            }
        }
        if marks.is_empty() { id } else { self.add(Expr::Marked(id, marks.into())) }
    }

    /// The call that a built-in sink is, or is an argument of.
    fn named_call(&self, node: Node<'a>, own: ExprId, spec: SpecId) -> ExprId {
        if !self.specs.rule(spec).is_builtin() {
            return NOTHING;
        } else if self.whole_sinks(node).any(|whole| whole == spec) {
            return own;
        }
        let argument = node.held_by(Kind::Pair, 1).unwrap_or(node);
        let holder = argument.parent().and_then(Node::parent).map(|call| call.id);
        self.call.filter(|(call, _)| Some(*call) == holder).map_or(NOTHING, |(_, id)| id)
    }
}
