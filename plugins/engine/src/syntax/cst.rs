//! A flat copy of tree-sitter's concrete tree, which is far cheaper to walk than the original.

use std::ops::ControlFlow;
use std::sync::OnceLock;

use tree_sitter::{ParseOptions, Parser};

use super::Respelling;
use crate::syntax::tree::Span;

/// tree-sitter reports progress every hundred operations; ordinary code needs under two for each byte.
const BYTES_PER_PROGRESS_REPORT: usize = 4;
const SPARE_PROGRESS_REPORTS: usize = 1000;

/// A faster parser for the texts that it does not decline.
type Reader = fn(&str) -> Option<ConcreteTree<'_>>;

pub struct Grammar {
    load: fn() -> tree_sitter::Language,
    accepts: fn(&str) -> bool,
    reader: Reader,
    respell: Option<fn(&mut Respelling)>,
    names: OnceLock<Names>,
}

struct Names {
    kinds: Vec<String>,
    fields: Vec<String>,
}

/// The nodes in pre-order, without comments.
pub struct ConcreteTree<'a> {
    source: &'a str,
    /// Where `source` stands in its file.
    offset: u32,
    nodes: Vec<Data<'a>>,
    /// The text that the grammar could not read, and the places where it missed some.
    pub errors: Vec<Span>,
}

#[derive(Clone, Copy)]
pub(super) struct Data<'a> {
    pub kind: &'a str,
    pub role: &'a str,
    pub named: bool,
    pub span: Span,
    pub after: u32,
}

/// A node of the concrete tree.
#[derive(Clone, Copy)]
pub struct Cst<'a> {
    tree: &'a ConcreteTree<'a>,
    index: u32,
}

impl Grammar {
    pub const fn new(load: fn() -> tree_sitter::Language) -> Self {
        Self::only(load, |_| true)
    }

    /// Only for the texts that pass a test, where others would crash its scanner.
    pub const fn only(load: fn() -> tree_sitter::Language, accepts: fn(&str) -> bool) -> Self {
        Self { load, accepts, reader: |_| None, respell: None, names: OnceLock::new() }
    }

    pub const fn with_reader(load: fn() -> tree_sitter::Language, reader: Reader) -> Self {
        Self { load, accepts: |_| true, reader, respell: None, names: OnceLock::new() }
    }

    /// For a grammar that lags its language. A text with errors is tried again as `respell` leaves it.
    pub const fn with_respelling(load: fn() -> tree_sitter::Language, respell: fn(&mut Respelling)) -> Self {
        Self { load, accepts: |_| true, reader: |_| None, respell: Some(respell), names: OnceLock::new() }
    }

    /// `None` if recovering from errors takes far more work than the text's length warrants.
    pub fn parse<'a>(&'static self, source: &'a str) -> Option<ConcreteTree<'a>> {
        (self.reader)(source).or_else(|| self.parse_with_tree_sitter(source))
    }

    /// Whether its faster reader takes a text, which is then valid.
    pub(crate) fn reads_quickly(&self, source: &str) -> bool {
        (self.reader)(source).is_some()
    }

    pub(crate) fn parse_with_tree_sitter<'a>(&'static self, source: &'a str) -> Option<ConcreteTree<'a>> {
        let tree = self.parse_spelling(source, source.as_bytes());
        let errors = |tree: &Option<ConcreteTree>| tree.as_ref().map_or(usize::MAX, |tree| tree.errors.len());
        let respell = self.respell.filter(|_| errors(&tree) > 0);
        let respelt = respell.and_then(|respell| self.parse_spelling(source, &Respelling::apply(source, respell)?));
        if errors(&respelt) < errors(&tree) { respelt } else { tree }
    }

    /// `spelling` has the length of `source`.
    fn parse_spelling<'a>(&'static self, source: &'a str, spelling: &[u8]) -> Option<ConcreteTree<'a>> {
        let language = (self.accepts)(source).then(self.load)?;
        let mut parser = Parser::new();
        parser.set_language(&language).expect("the grammars match the runtime");
        let mut reports = 0..source.len() / BYTES_PER_PROGRESS_REPORT + SPARE_PROGRESS_REPORTS;
        let mut progress = |_: &_| reports.next().map_or(ControlFlow::Break(()), |_| ControlFlow::Continue(()));
        let mut read = |offset: usize, _| spelling.get(offset..).unwrap_or_default();
        let options = ParseOptions::new().progress_callback(&mut progress);
        let parsed = parser.parse_with_options(&mut read, None, Some(options))?;
        let names = self.names.get_or_init(|| Names::of(&language));
        let mut tree = ConcreteTree::new(source, Vec::new());
        tree.copy(&parsed, names);
        Some(tree)
    }
}

impl Names {
    fn of(language: &tree_sitter::Language) -> Self {
        let owned = |name: Option<&str>| name.unwrap_or_default().to_owned();
        Self {
            kinds: (0..language.node_kind_count() as u16).map(|id| owned(language.node_kind_for_id(id))).collect(),
            fields: (0..=language.field_count() as u16).map(|id| owned(language.field_name_for_id(id))).collect(),
        }
    }
}

impl<'a> ConcreteTree<'a> {
    pub(super) fn new(source: &'a str, nodes: Vec<Data<'a>>) -> Self {
        Self { source, offset: 0, nodes, errors: Vec::new() }
    }

    pub fn root(&'a self) -> Cst<'a> {
        Cst { tree: self, index: 0 }
    }

    pub(super) fn node_count(&self) -> usize {
        self.nodes.len()
    }

    /// For a text that stands at `offset` in its file.
    pub(super) fn shifted(mut self, offset: u32) -> Self {
        for span in self.nodes.iter_mut().map(|node| &mut node.span).chain(&mut self.errors) {
            *span = Span { start: span.start + offset, end: span.end + offset };
        }
        Self { offset, ..self }
    }

    fn copy(&mut self, parsed: &tree_sitter::Tree, names: &'static Names) {
        let has_errors = parsed.root_node().has_error();
        self.nodes.reserve(parsed.root_node().descendant_count());
        let mut cursor = parsed.walk();
        let mut open = Vec::new();
        loop {
            let node = cursor.node();
            let span = Span::new(node.byte_range());
            let broken = has_errors && (node.is_error() || node.is_missing());
            if broken {
                self.errors.push(span);
            }
            let kind = names.kinds.get(node.kind_id() as usize).map_or("ERROR", String::as_str);
            // Of the nodes that may stand anywhere, only the bodies of here-documents hold code.
            if broken || !node.is_extra() || kind.starts_with("heredoc") {
                let role = &names.fields[cursor.field_id().map_or(0, u16::from) as usize];
                self.nodes.push(Data { kind, role, named: node.is_named(), span, after: self.nodes.len() as u32 + 1 });
                if cursor.goto_first_child() {
                    open.push(self.nodes.len() - 1);
                    continue;
                }
            }
            while !cursor.goto_next_sibling() {
                let Some(parent) = open.pop() else {
                    // A token that the grammar hides can be missing too.
                    if has_errors && self.errors.is_empty() {
                        self.errors.push(hidden_error(parsed.root_node()));
                    }
                    return;
                };
                self.nodes[parent].after = self.nodes.len() as u32;
                cursor.goto_parent();
            }
        }
    }
}

fn hidden_error(mut node: tree_sitter::Node) -> Span {
    while let Some(child) = node.children(&mut node.walk()).find(|child| child.has_error()) {
        node = child;
    }
    Span::new(node.end_byte()..node.end_byte())
}

impl<'a> Cst<'a> {
    fn data(self) -> &'a Data<'a> {
        &self.tree.nodes[self.index as usize]
    }

    /// The grammar's name for it, or `ERROR`.
    pub fn kind(self) -> &'a str {
        self.data().kind
    }

    /// The field of its parent that it fills, or the empty string.
    pub fn role(self) -> &'a str {
        self.data().role
    }

    pub fn is_named(self) -> bool {
        self.data().named
    }

    pub fn span(self) -> Span {
        self.data().span
    }

    pub fn text(self) -> &'a str {
        let (Span { start, end }, offset) = (self.span(), self.tree.offset);
        &self.tree.source[(start - offset) as usize..(end - offset) as usize]
    }

    /// Its children, with keywords and punctuation.
    pub fn tokens(self) -> impl Iterator<Item = Self> + Clone {
        let end = self.data().after;
        let at = move |index| (index < end).then_some(Self { tree: self.tree, index });
        std::iter::successors(at(self.index + 1), move |child| at(child.data().after))
    }

    /// Itself and all that it holds, in pre-order.
    pub fn subtree(self) -> impl Iterator<Item = Self> {
        (self.index..self.data().after).map(move |index| Self { tree: self.tree, index })
    }

    /// Its named children.
    pub fn children(self) -> impl Iterator<Item = Self> + Clone {
        self.tokens().filter(|child| child.is_named())
    }

    pub fn first(self) -> Option<Self> {
        self.children().next()
    }

    pub fn fields(self, name: &str) -> impl Iterator<Item = Self> {
        self.tokens().filter(move |child| !name.is_empty() && child.role() == name)
    }

    pub fn field(self, name: &str) -> Option<Self> {
        self.fields(name).next()
    }

    /// The source of a field, such as an operator, or the empty string.
    pub fn field_text(self, name: &str) -> &'a str {
        self.field(name).map_or("", Self::text)
    }

    /// The first child or token of a kind.
    pub fn find(self, kind: &str) -> Option<Self> {
        self.tokens().find(|child| child.kind() == kind)
    }
}

impl From<Cst<'_>> for Span {
    fn from(cst: Cst) -> Self {
        cst.span()
    }
}
