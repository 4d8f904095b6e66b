//! What metavariables stand for in a match.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::hash::hash;
use crate::semantics::Program;
use crate::syntax::tree::{Kind, Node, NodeId, Span};

/// A metavariable, known by the hash of its name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Metavariable(u64);

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Binding {
    pub name: Metavariable,
    pub span: Span,
    pub value: Bound,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Bound {
    Node(NodeId),
    /// What `$...X` took.
    Nodes(Rc<[NodeId]>),
    /// The content of a string, or what a regex captured.
    Text(Rc<str>),
}

/// A place where a pattern, or a formula of patterns, holds.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Match {
    pub span: Span,
    pub bindings: Vec<Binding>,
}

impl Metavariable {
    pub fn named(name: &str) -> Self {
        let number = name.strip_prefix('$').and_then(|digits| digits.parse::<u16>().ok());
        Self(number.map_or_else(|| hash(name.bytes()), u64::from))
    }

    pub fn among(self, bindings: &[Binding]) -> Option<&Binding> {
        bindings.iter().find(|binding| binding.name == self)
    }

    /// `$1` and its like come unasked from a regex's groups, so two of them need not agree.
    pub fn is_numbered(self) -> bool {
        self.0 <= u64::from(u16::MAX)
    }
}

impl Match {
    pub fn get(&self, name: Metavariable) -> Option<&Binding> {
        name.among(&self.bindings)
    }

    /// Takes the bindings that it lacks from another match.
    pub fn absorb(&mut self, other: &Self) {
        for binding in &other.bindings {
            if self.get(binding.name).is_none() {
                self.bindings.push(binding.clone());
            }
        }
    }
}

impl Binding {
    pub fn text<'a>(&'a self, source: &'a str) -> &'a str {
        match &self.value {
            Bound::Text(text) => text,
            _ => source.get(self.span.range()).unwrap_or_default(),
        }
    }

    pub fn node<'p>(&self, program: Option<&'p Program>) -> Option<Node<'p>> {
        match &self.value {
            Bound::Node(id) => Some(program?.tree.node(*id)),
            Bound::Nodes(ids) if ids.len() == 1 => Some(program?.tree.node(ids[0])),
            _ => None,
        }
    }

    /// Whether one metavariable can stand for both.
    pub fn agrees(&self, other: &Self, program: Option<&Program>, source: &str) -> bool {
        let same =
            |program: &Program, (&left, &right)| same_code(program, program.tree.node(left), program.tree.node(right));
        match (&self.value, &other.value, program) {
            (Bound::Node(left), Bound::Node(right), Some(program)) => same(program, (left, right)),
            (Bound::Nodes(left), Bound::Nodes(right), Some(program)) => {
                left.len() == right.len() && left.iter().zip(right.iter()).all(|pair| same(program, pair))
            }
            _ => {
                let content = |binding: &Self| binding.node(program).filter(|node| node.is(Kind::Str)).map(Node::text);
                content(self).unwrap_or(self.text(source)) == content(other).unwrap_or(other.text(source))
            }
        }
    }
}

/// Equal syntax, in which equal names also mean the same variable.
fn same_code(program: &Program, left: Node, right: Node) -> bool {
    if left.id == right.id {
        return true;
    }
    if left.kind().is_identifier() && right.kind().is_identifier() {
        let is_shadowed =
            || program.is_declared(left) && program.is_declared(right) && program.symbol(left) != program.symbol(right);
        return left.text() == right.text() && !is_shadowed();
    }
    let is_key = |node: Node| matches!(node.kind(), Kind::Str | Kind::Label | Kind::Module);
    (left.kind() == right.kind() || is_key(left) && is_key(right))
        && left.text() == right.text()
        && left.after() - left.id == right.after() - right.id
        && left.children().len() == right.children().len()
        && left.children().zip(right.children()).all(|(left, right)| same_code(program, left, right))
}
