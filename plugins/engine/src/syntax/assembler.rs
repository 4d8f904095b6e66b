//! Builds a concrete tree for a hand-written parser, which knows a node's kind only after its children.

use super::cst::{ConcreteTree, Data};
use crate::syntax::tree::Span;

/// The nodes in post-order. Until it is finished, each one's `after` is the index of its first descendant.
#[derive(Default)]
pub struct Assembler<'a>(Vec<Data<'a>>);

/// Where a node starts.
#[derive(Clone, Copy)]
pub struct Checkpoint {
    node: u32,
    offset: u32,
}

impl<'a> Assembler<'a> {
    pub fn for_text(text: &str) -> Self {
        Self(Vec::with_capacity(text.len() / 6))
    }

    pub fn checkpoint(&self, offset: u32) -> Checkpoint {
        Checkpoint { node: self.0.len() as u32, offset }
    }

    /// Adds a node that holds all that was added since the checkpoint.
    pub fn close(&mut self, checkpoint: Checkpoint, kind: &'a str, end: u32) {
        self.0.push(Data {
            kind,
            role: "",
            named: true,
            span: Span { start: checkpoint.offset, end },
            after: checkpoint.node,
        });
    }

    /// Adds a keyword or an operator.
    pub fn token(&mut self, kind: &'a str, span: Span) {
        self.0.push(Data { kind, role: "", named: false, span, after: self.0.len() as u32 });
    }

    /// Says which field of its parent the latest node fills.
    pub fn role(&mut self, role: &'a str) {
        self.0.last_mut().into_iter().for_each(|node| node.role = role);
    }

    pub fn latest_kind(&self) -> &'a str {
        self.0.last().map_or("", |node| node.kind)
    }

    pub fn rewind(&mut self, checkpoint: Checkpoint) {
        self.0.truncate(checkpoint.node as usize);
    }

    /// The latest node is the root.
    pub fn finish(self, source: &'a str) -> ConcreteTree<'a> {
        let mut nodes = self.0.clone();
        let mut ancestors: Vec<u32> = Vec::new();
        for (index, node) in self.0.into_iter().enumerate().rev() {
            while ancestors.pop_if(|first| *first > index as u32).is_some() {}
            // In pre-order, its ancestors come before it too.
            let depth = ancestors.len() as u32;
            nodes[(node.after + depth) as usize] = Data { after: index as u32 + depth + 1, ..node };
            ancestors.push(node.after);
        }
        ConcreteTree::new(source, nodes)
    }
}
