//! Finds every match of a pattern, trying it only on nodes that could be one.

use super::heads::Heads;
use super::statements::Progress;
use super::{Binding, Context, Match, Matcher, Places};
use crate::matching::pattern::Pattern;
use crate::syntax::languages::Semantics;
use crate::syntax::tree::{Kind, Node, Span};

/// What keeping a match costs, in steps. It bounds the memory that matches take.
const MATCH_COST: usize = 16;

/// Which matches are of use. Others may be left out.
#[derive(Clone, Copy, Default)]
pub struct Wanted<'w> {
    pub places: Option<&'w Places>,
    pub bindings: Option<BindingTest<'w>>,
}

type BindingTest<'w> = &'w dyn Fn(&[Binding]) -> bool;

/// The matches within a node, sorted by place. That node itself may match whatever its role is.
pub fn search<'a>(context: Context<'a>, pattern: &'a Pattern, within: Node<'a>, wanted: Wanted) -> Vec<Match> {
    let (program, root) = (context.program, pattern.tree.root());
    let mut matcher = Matcher::new(context, pattern);
    let is_in_place = |span: Span| wanted.places.is_none_or(|places| places.meets(span));
    let mut matches = Vec::new();
    let mut record = |matcher: &mut Matcher, span: Span| {
        if !is_in_place(span) || wanted.bindings.is_some_and(|are_wanted| !are_wanted(&matcher.bindings)) {
            return context.budget.is_spent();
        }
        matches.push(Match { span, bindings: matcher.bindings.clone() });
        !context.budget.spend(MATCH_COST)
    };
    let mut statements = program.statements_in(within.id..within.after());
    if root.is(Kind::Block) {
        let is_open = root.children().get(0).is_some_and(|first| first.is(Kind::Ellipsis));
        statements.any(|first| {
            let block = first.parent().expect("a statement is in a block");
            let start = Progress { block, from: first.id, end: first.span().start };
            (!is_open || first.id == block.id + 1)
                && matcher.may_match(root, block)
                && is_in_place(Span { end: block.span().end.max(first.span().end), ..first.span() })
                && matcher.run(root.children(), start, &mut |matcher, progress| {
                    record(matcher, Span { start: first.span().start, end: progress.end })
                })
        });
    } else if pattern.is_statement {
        statements
            .filter(|statement| is_in_place(statement.span()))
            .any(|statement| matcher.statement(root, statement, &mut |matcher| record(matcher, statement.span())));
    } else {
        let (offers, needs) = (matcher.offers, pattern.needs[0]);
        let mut attempt = |node: Node<'a>| matcher.node(root, node, &mut |matcher| record(matcher, node.span()));
        // With symbolic propagation, a metavariable may also take a variable's value.
        let heads = wanted.bindings.filter(|_| !context.options.symbolic_propagation).map(|it| (Heads::of(root), it));
        let is_inner = |node: &Node| {
            offers[node.id as usize].has_all(needs)
                && node.id != within.id
                && is_in_place(node.span())
                && heads.as_ref().is_none_or(|(heads, are_wanted)| heads.all(*node, |head| are_wanted(&[head])))
                && !is_declared_name(*node, root)
                && (!pattern.is_prototype || node.body().is(Kind::Absent))
        };
        attempt(within);
        match candidates(root, program.language.semantics) {
            Some(kinds) => kinds.into_iter().flat_map(|kind| program.all(kind, within)).filter(is_inner).any(attempt),
            None => within.subtree().filter(|node| node.kind().is_expression()).filter(is_inner).any(attempt),
        };
    }
    matches.sort_unstable();
    matches.dedup();
    matches
}

/// Whether a pattern matches this very node.
pub fn matches_node<'a>(context: Context<'a>, pattern: &'a Pattern, node: Node<'a>) -> bool {
    let mut matcher = Matcher::new(context, pattern);
    matcher.node(pattern.tree.root(), node, &mut |_| true)
}

/// The kinds of node that a pattern can match, or `None` for any expression.
fn candidates(root: Node, semantics: Semantics) -> Option<Vec<Kind>> {
    use Kind::*;
    Some(match root.kind() {
        Metavariable | Ellipsis | Deep | Typed => return None,
        Member if root.key().is(Ellipsis) => return None,
        Str | Number | Bool | Null => vec![root.kind(), Name, Member, Binary, Unary, Template],
        Member => vec![Member, Name],
        Call if semantics.bare_calls => vec![Call, Name],
        Call if semantics.has_properties => vec![Call, Member, Assign],
        Assign => vec![Assign, Variable],
        Import => vec![Import, Variable],
        For => vec![For, ForEach],
        Set | Dict | Record => vec![Set, Dict, Record],
        kind => vec![kind],
    })
}

/// The name of a definition, a parameter or an import is no use of it. Nor is that of a variable a value of its type.
fn is_declared_name(node: Node, pattern: Node) -> bool {
    node.is(Kind::Name)
        && node.parent().is_some_and(|parent| {
            parent.is(Kind::Alias)
                || pattern.is(Kind::Typed) && node.held_by(Kind::Variable, 0).is_some()
                || matches!(parent.kind(), Kind::Function | Kind::Class | Kind::Param) && parent.id + 1 == node.id
        })
}
