//! What every language's lowering needs, so that each is little more than a table of node kinds.

use std::ops::{Deref, DerefMut};

use super::{ConcreteTree, Cst, Grammar, Parsed};
use crate::syntax::tree::{Builder, Draft, Kind, MAX_DEPTH, Span};

type Lower = fn(&mut Lowering, Cst) -> Draft;

pub struct Lowering {
    builder: Builder,
    lower: Lower,
    depth: usize,
    too_deep: Option<Span>,
    error: Option<Span>,
    /// Fills a slot for which the source has nothing.
    pub absent: Draft,
    pub is_pattern: bool,
}

impl Lowering {
    pub(super) fn run(lower: Lower, concrete: &ConcreteTree, is_pattern: bool) -> Parsed {
        let mut builder = Builder::for_size(concrete.node_count());
        let absent = builder.add(Kind::Absent, "", Span::default(), &[]);
        let mut lowering = Self {
            builder,
            lower,
            depth: 0,
            too_deep: None,
            error: concrete.errors.first().copied(),
            absent,
            is_pattern,
        };
        let root = lowering.block(concrete.root());
        let (tree, cut) = lowering.builder.finish(root);
        Parsed { tree, error: lowering.error, too_deep: lowering.too_deep.or(cut) }
    }

    /// Lowers a text in another language, which stands at `offset` in the file, into a `Block`.
    pub fn embedded(&mut self, grammar: &'static Grammar, lower: Lower, text: &str, offset: u32) -> Draft {
        let span = Span { start: offset, end: offset + text.len() as u32 };
        let Some(concrete) = grammar.parse(text).map(|concrete| concrete.shifted(offset)) else {
            self.error.get_or_insert(span);
            return self.make(Kind::Block, span, &[]);
        };
        self.error = self.error.or(concrete.errors.first().copied());
        let outer = std::mem::replace(&mut self.lower, lower);
        let block = self.block(concrete.root());
        self.lower = outer;
        block
    }

    /// Lowers any node. Recurse through this, because it bounds the depth.
    pub fn node<'a>(&mut self, cst: impl Into<Option<Cst<'a>>>) -> Draft {
        let Some(cst) = cst.into() else { return self.absent };
        self.node_with(self.lower, cst)
    }

    /// Like [`Self::node`], for a place where the grammar's kinds have another meaning.
    pub fn node_with(&mut self, lower: Lower, cst: Cst) -> Draft {
        if self.depth >= MAX_DEPTH {
            return self.omit(cst);
        }
        self.depth += 1;
        let draft = if cst.kind() == "ERROR" { self.group(Kind::Splice, cst) } else { lower(self, cst) };
        self.depth -= 1;
        draft
    }

    /// Leaves out what is too large to keep, which is reported as a gap.
    pub fn omit(&mut self, cst: Cst) -> Draft {
        self.too_deep.get_or_insert(cst.span());
        self.make(Kind::Other, cst, &[])
    }

    /// A string that names something. A pattern's is a `Label` if it is a plain word, so that the prefilter needs it.
    pub fn key(&mut self, text: &str, span: Span) -> Draft {
        let is_plain = |character: char| character.is_ascii_alphanumeric() || "_-./".contains(character);
        let is_fixed = self.is_pattern && !text.is_empty() && text.chars().all(is_plain) && !text.contains("__");
        self.add(if is_fixed { Kind::Label } else { Kind::Str }, text, span, &[])
    }

    pub fn field(&mut self, cst: Cst, name: &str) -> Draft {
        self.node(cst.field(name))
    }

    pub fn each<'a>(&mut self, nodes: impl IntoIterator<Item = Cst<'a>>) -> Vec<Draft> {
        nodes.into_iter().map(|cst| self.node(cst)).collect()
    }

    pub fn make(&mut self, kind: Kind, span: impl Into<Span>, children: &[Draft]) -> Draft {
        self.add(kind, "", span.into(), children)
    }

    /// A node whose text is its source.
    pub fn leaf(&mut self, kind: Kind, cst: Cst) -> Draft {
        self.add(kind, cst.text(), cst.span(), &[])
    }

    pub fn label<'a>(&mut self, cst: impl Into<Option<Cst<'a>>>) -> Draft {
        cst.into().map_or(self.absent, |cst| self.leaf(Kind::Label, cst))
    }

    /// A node whose slots are these fields.
    pub fn slots<const N: usize>(&mut self, kind: Kind, text: &str, cst: Cst, fields: [&str; N]) -> Draft {
        let children = fields.map(|name| self.field(cst, name));
        self.add(kind, text, cst.span(), &children)
    }

    /// A node that holds the first child, if any.
    pub fn wrap(&mut self, kind: Kind, text: &str, cst: Cst) -> Draft {
        let operand = self.node(cst.first());
        self.add(kind, text, cst.span(), &[operand])
    }

    /// A node that holds all the children. With no `cst`, it is empty.
    pub fn group<'a>(&mut self, kind: Kind, cst: impl Into<Option<Cst<'a>>>) -> Draft {
        let cst = cst.into();
        let mut children = self.each(cst.into_iter().flat_map(Cst::children));
        children.retain(|&child| child != self.absent);
        self.make(kind, cst.map(Cst::span).unwrap_or_default(), &children)
    }

    /// A node that spans exactly its children.
    pub fn around(&mut self, kind: Kind, children: &[Draft]) -> Draft {
        let spans = children.iter().map(|&child| self.span(child)).filter(|&span| span != Span::default());
        let span = spans.reduce(Span::to).unwrap_or_default();
        self.make(kind, span, children)
    }

    /// The body of a statement, which is a `Block` even if the source has no braces.
    pub fn block<'a>(&mut self, cst: impl Into<Option<Cst<'a>>>) -> Draft {
        let Some(cst) = cst.into() else { return self.absent };
        let body = self.node(cst);
        match self.kind(body) {
            Kind::Block => body,
            Kind::Absent => self.make(Kind::Block, cst, &[]),
            _ => self.make(Kind::Block, cst, &[body]),
        }
    }

    /// The body of a function. A bare expression is returned.
    pub fn function_body(&mut self, cst: Option<Cst>) -> Draft {
        let body = self.node(cst);
        if matches!(self.kind(body), Kind::Block | Kind::Absent) {
            return body;
        }
        let result = self.around(Kind::Return, &[body]);
        self.around(Kind::Block, &[result])
    }

    pub fn member(&mut self, cst: Cst, object: &str, name: &str) -> Draft {
        let children = [self.field(cst, object), self.label(cst.field(name))];
        self.make(Kind::Member, cst, &children)
    }

    /// A parameter or a variable with no type, value or modifier.
    pub fn bare(&mut self, kind: Kind, text: &str, span: impl Into<Span>, target: Draft) -> Draft {
        let (absent, modifiers) = (self.absent, self.around(Kind::Unordered, &[]));
        self.add(kind, text, span.into(), &[target, absent, absent, modifiers])
    }

    /// A name that a match pattern binds in the whole function. A rule's placeholder stands for any pattern.
    pub fn capture(&mut self, name: Draft) -> Draft {
        let is_placeholder = self.is_pattern && self.text(name).starts_with("__");
        let span = self.span(name);
        if is_placeholder { name } else { self.bare(Kind::Variable, "var", span, name) }
    }

    /// The labels of a case. With a guard, equal values no longer mean that it is taken, so each value is wrapped.
    pub fn case_labels(&mut self, mut labels: Vec<Draft>, guard: Option<Cst>) -> Draft {
        if guard.is_some() {
            labels.push(self.node(guard));
            for label in &mut labels {
                if self.kind(*label) != Kind::Variable {
                    *label = self.around(Kind::Other, &[*label]);
                }
            }
        }
        self.around(Kind::Items, &labels)
    }

    /// `a.b.c`, from a root and labels. For the origin of an import.
    pub fn dotted(&mut self, root: Draft, labels: &[Draft]) -> Draft {
        labels.iter().fold(root, |object, &label| self.around(Kind::Member, &[object, label]))
    }

    /// A copy of a leaf, of another kind.
    pub fn recast(&mut self, leaf: Draft, kind: Kind) -> Draft {
        let (text, span) = (self.text(leaf).to_owned(), self.span(leaf));
        self.add(kind, &text, span, &[])
    }

    /// Syntax with no neutral form keeps its children, keywords and operators, so it matches only its like.
    pub fn other(&mut self, cst: Cst) -> Draft {
        let mut children = Vec::new();
        for token in cst.tokens() {
            if token.is_named() {
                children.push(self.node(token));
            } else if !matches!(token.kind(), "," | ";" | "(" | ")" | "{" | "}") {
                children.push(self.label(token));
            }
        }
        if cst.tokens().next().is_none() {
            children.push(self.label(cst));
        }
        self.add(Kind::Other, cst.kind(), cst.span(), &children)
    }
}

impl Deref for Lowering {
    type Target = Builder;

    fn deref(&self) -> &Builder {
        &self.builder
    }
}

impl DerefMut for Lowering {
    fn deref_mut(&mut self) -> &mut Builder {
        &mut self.builder
    }
}
