//! Builds a tree from its leaves up, then lays it out in pre-order.

use super::{Data, Kind, NodeId, Span, Tree};

/// Deeper nodes are cut off, which bounds every recursion over a tree.
pub const MAX_DEPTH: usize = 1200;

/// A node under construction. It may be used as a child more than once.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Draft(u32);

#[derive(Default)]
pub struct Builder {
    drafts: Vec<DraftData>,
    children: Vec<Draft>,
    texts: String,
    origins: Vec<(Option<Draft>, Draft)>,
}

struct DraftData {
    kind: Kind,
    span: Span,
    text: Span,
    children: Span,
    placed: Option<NodeId>,
}

impl Builder {
    /// With room for about this many nodes.
    pub fn for_size(nodes: usize) -> Self {
        let (drafts, children) = (Vec::with_capacity(nodes), Vec::with_capacity(nodes));
        Self { drafts, children, texts: String::with_capacity(4 * nodes), origins: Vec::new() }
    }

    pub fn add(&mut self, kind: Kind, text: &str, span: Span, children: &[Draft]) -> Draft {
        let (first_child, first_byte) = (self.children.len(), self.texts.len());
        if !text.is_empty() {
            self.texts.push_str(text);
        }
        for &child in children {
            let data = &self.drafts[child.0 as usize];
            if data.kind == Kind::Splice && matches!(kind, Kind::Block | Kind::Splice) {
                self.children.extend_from_within(data.children.range());
            } else {
                self.children.push(child);
            }
        }
        let (text, children) = (Span::new(first_byte..self.texts.len()), Span::new(first_child..self.children.len()));
        self.drafts.push(DraftData { kind, span, text, children, placed: None });
        Draft(self.drafts.len() as u32 - 1)
    }

    /// Records that a declared name, or with none any unknown name, comes from `origin`.
    pub fn origin(&mut self, name: Option<Draft>, origin: Draft) {
        self.origins.push((name, origin));
    }

    pub fn kind(&self, draft: Draft) -> Kind {
        self.drafts[draft.0 as usize].kind
    }

    pub fn span(&self, draft: Draft) -> Span {
        self.drafts[draft.0 as usize].span
    }

    pub fn text(&self, draft: Draft) -> &str {
        &self.texts[self.drafts[draft.0 as usize].text.range()]
    }

    pub fn children(&self, draft: Draft) -> &[Draft] {
        &self.children[self.drafts[draft.0 as usize].children.range()]
    }

    /// The tree, and the first place where it was too deep.
    pub fn finish(mut self, root: Draft) -> (Tree, Option<Span>) {
        let mut tree = Tree::default();
        // One absent draft fills many slots.
        tree.nodes.reserve(1 + self.children.len());
        tree.children.reserve(self.children.len());
        let mut cut = None;
        self.place(root, None, 0, &mut tree, &mut cut);
        let origins = std::mem::take(&mut self.origins);
        let placed = |name: Draft| self.drafts[name.0 as usize].placed;
        let origins: Vec<_> = origins.into_iter().map(|(name, origin)| (name.map(placed), origin)).collect();
        for (name, origin) in origins.into_iter().filter(|(name, _)| *name != Some(None)) {
            let origin = self.place(origin, None, 0, &mut tree, &mut cut);
            tree.origins.push((name.flatten(), origin));
        }
        tree.texts = self.texts;
        (tree, cut)
    }

    fn place(
        &mut self,
        draft: Draft,
        parent: Option<NodeId>,
        depth: usize,
        tree: &mut Tree,
        cut: &mut Option<Span>,
    ) -> NodeId {
        let id = tree.nodes.len() as NodeId;
        let data = &mut self.drafts[draft.0 as usize];
        data.placed = Some(id);
        let DraftData { mut kind, span, text, children: mut drafts, .. } = *data;
        if depth >= MAX_DEPTH && !drafts.range().is_empty() {
            cut.get_or_insert(span);
            (kind, drafts) = (Kind::Other, Span::default());
        } else if kind == Kind::Splice {
            kind = Kind::Block;
        }
        let first = tree.children.len();
        tree.children.resize(first + drafts.range().len(), 0);
        let children = Span::new(first..tree.children.len());
        tree.nodes.push(Data { kind, span, text, children, parent, after: 0 });
        for (slot, index) in children.range().zip(drafts.range()) {
            let child = self.place(self.children[index], Some(id), depth + 1, tree, cut);
            tree.children[slot] = child;
            // A missing or empty part has no place of its own.
            let child = &mut tree.nodes[child as usize];
            if child.span == Span::default() {
                child.span = Span { start: span.end, end: span.end };
            }
        }
        tree.nodes[id as usize].after = tree.nodes.len() as NodeId;
        id
    }
}
