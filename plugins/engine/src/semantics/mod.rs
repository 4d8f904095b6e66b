//! What is known about a program beyond its syntax. Each costly fact is worked out on first use.

mod constants;
pub mod control;
mod definitions;
mod scopes;
pub mod signature;
mod types;

use std::cell::{OnceCell, RefCell};

pub use constants::Constant;
use definitions::Definitions;
use rustc_hash::FxHashMap;
use scopes::Scopes;
pub use scopes::{SymbolId, matched_by};
pub use types::Type;

use crate::hash::hash;
use crate::syntax::languages::{Language, Modules};
use crate::syntax::tree::{Kind, Node, NodeId, Nodes, Tree};
use signature::Signature;

pub struct Program {
    pub tree: Tree,
    pub language: &'static Language,
    /// The nodes of each kind, in order.
    by_kind: Vec<Vec<NodeId>>,
    /// The children of blocks, in order.
    pub statements: Vec<NodeId>,
    cache: Cache,
    /// The length of the source, which sets the budget of analyses.
    size: usize,
}

/// The facts that are worked out on first use.
#[derive(Default)]
struct Cache {
    scopes: OnceCell<Scopes>,
    by_name: OnceCell<FxHashMap<(Kind, u64), NodeId>>,
    definitions: OnceCell<Definitions>,
    references: OnceCell<FxHashMap<NodeId, NodeId>>,
    constants: RefCell<FxHashMap<NodeId, Option<Constant>>>,
    /// Indexed by whether the values assigned to variables are included.
    signatures: [OnceCell<Vec<Signature>>; 2],
}

impl Program {
    pub fn new(tree: Tree, language: &'static Language) -> Self {
        let (mut by_kind, mut statements) = (vec![Vec::new(); Kind::COUNT], Vec::new());
        for node in tree.root().subtree().filter(|node| !node.is(Kind::Absent)) {
            by_kind[node.kind() as usize].push(node.id);
            if node.parent().is_some_and(|parent| {
                parent.is(Kind::Block) || parent.is(Kind::Record) && parent.text() == "statements"
            }) {
                statements.push(node.id);
            }
        }
        let size = tree.root().span().end as usize;
        Self { tree, language, by_kind, statements, cache: Cache::default(), size }
    }

    /// The nodes of a kind within a node.
    pub fn all(&self, kind: Kind, within: Node) -> Nodes<'_> {
        self.among(&self.by_kind[kind as usize], within.id..within.after())
    }

    pub fn statements_in(&self, ids: std::ops::Range<NodeId>) -> Nodes<'_> {
        self.among(&self.statements, ids)
    }

    /// The first function or class of a name.
    pub fn definition(&self, kind: Kind, name: &str) -> Option<Node<'_>> {
        let key = |kind, name: &str| (kind, hash(name.bytes()));
        let by_name = self.cache.by_name.get_or_init(|| {
            let all = [Kind::Function, Kind::Class].into_iter().flat_map(|kind| self.all(kind, self.tree.root()).rev());
            all.map(|definition| (key(definition.kind(), definition.name().text()), definition.id)).collect()
        });
        by_name.get(&key(kind, name)).filter(|_| !name.is_empty()).map(|&id| self.tree.node(id))
    }

    /// The Bloom filter of identifiers for each node's subtree.
    pub fn signatures(&self, through_values: bool) -> &[Signature] {
        self.cache.signatures[usize::from(through_values)].get_or_init(|| signature::offers(self, through_values))
    }

    /// The variable that a `Name`, or `this.name`, refers to.
    pub fn symbol(&self, name: Node) -> Option<SymbolId> {
        self.scopes().symbol_of(name)
    }

    /// Whether the file declares a name, so that it is no built-in and no wildcard import.
    pub fn is_declared(&self, name: Node) -> bool {
        self.symbol(name).is_some_and(|symbol| self.scopes()[symbol].declaration.is_some())
    }

    /// The `Name` that declares a variable.
    pub fn declaration(&self, name: Node) -> Option<Node<'_>> {
        self.scopes()[self.symbol(name)?].declaration.map(|id| self.tree.node(id))
    }

    /// The function or the file that a variable lives in.
    pub fn owner(&self, symbol: SymbolId) -> NodeId {
        self.scopes()[symbol].function
    }

    pub fn write_count(&self, symbol: SymbolId) -> usize {
        self.scopes()[symbol].writes.len()
    }

    /// Like [`Self::origins`], but including imports that come after the name.
    pub fn all_origins(&self, name: Node) -> impl Iterator<Item = Node<'_>> {
        let imports = self.symbol(name).map_or(&[][..], |symbol| &self.scopes()[symbol].origins);
        imports.iter().map(|&(_, origin)| self.tree.node(origin))
    }

    /// Clears the cache of constants. Near the depth limit, a cached result depends on the order of earlier queries.
    pub fn forget_constants(&self) {
        self.cache.constants.borrow_mut().clear();
    }

    /// What an imported name stands for. There are several if the file imports it in several ways.
    pub fn origins<'p>(&'p self, name: Node<'p>) -> impl Iterator<Item = Node<'p>> {
        let symbol = if self.tree.origins().is_empty() { None } else { self.symbol(name) };
        let imports = symbol.map_or(&[][..], |symbol| &self.scopes()[symbol].origins);
        // Where an import is an assignment, it has no effect on the code above it at the same level.
        let function = |node: Node| node.ancestors().find(|outer| outer.is(Kind::Function)).map(|function| function.id);
        let is_too_late = move |import: NodeId| {
            import > name.id
                && self.language.semantics.assignment_declares
                && function(name) == function(self.tree.node(import))
        };
        imports.iter().filter(move |&&(import, _)| !is_too_late(import)).map(|&(_, origin)| self.tree.node(origin))
    }

    /// Python's `import a.b` declares nothing, but gives `a` its meaning.
    pub fn is_plain_import(&self, name: Node) -> bool {
        let starts_with_name = |import: Node| import.header().get(0).is_some_and(|first| first.text() == name.text());
        self.language.semantics.modules == Modules::Python
            && name.is(Kind::Name)
            && !self.is_declared(name)
            && self.all(Kind::Import, self.tree.root()).any(starts_with_name)
    }

    /// The modules of wildcard imports.
    pub fn wildcards(&self) -> impl Iterator<Item = Node<'_>> {
        self.tree.nodes(&self.scopes().wildcards)
    }

    /// The one expression that a variable holds at this use of it.
    pub fn assigned_value<'p>(&'p self, name: Node<'p>) -> Option<Node<'p>> {
        self.referent(name).or_else(|| match self.writes_reaching(name)? {
            [write] => written_value(self.tree.node(*write)),
            _ => None,
        })
    }

    /// The call in `name, err := call()`.
    pub fn first_result_of<'p>(&'p self, name: Node<'p>) -> Option<Node<'p>> {
        let &[write] = self.writes_reaching(name)? else { return None };
        let names = self
            .tree
            .node(write)
            .parent()
            .filter(|it| matches!(it.kind(), Kind::Tuple | Kind::List) && it.id + 1 == write)?;
        written_value(names).filter(|value| value.is(Kind::Call))
    }

    fn referent(&self, member: Node) -> Option<Node<'_>> {
        let references = self.cache.references.get_or_init(|| (self.language.semantics.references)(self.tree.root()));
        references.get(&member.id).map(|&id| self.tree.node(id))
    }

    /// Whether a variable surely has one of its assigned values here, and not a default or one from another file.
    /// Folding a flag wrongly would make a live branch look dead.
    fn is_surely_set(&self, name: Node) -> bool {
        let encloses = |&write: &NodeId| {
            let block = self.tree.node(write).ancestors().find(|outer| outer.is(Kind::Block));
            block.is_some_and(|block| (block.id..block.after()).contains(&name.id))
        };
        self.symbol(name).is_some_and(|symbol| !self.scopes()[symbol].is_open)
            && self.writes_reaching(name).is_some_and(|writes| writes.iter().any(encloses))
    }

    /// The targets of the assignments whose value a variable may have here. `None` if there is no telling.
    fn writes_reaching(&self, name: Node) -> Option<&[NodeId]> {
        let symbol = &self.scopes()[self.symbol(name)?];
        match symbol.writes[..] {
            [] => None,
            [only] => (only != name.id).then_some(&symbol.writes[..]),
            _ => self.cache.definitions.get_or_init(|| Definitions::of(self)).reaching(name),
        }
    }

    fn scopes(&self) -> &Scopes {
        self.cache.scopes.get_or_init(|| Scopes::of(&self.tree, self.language.semantics))
    }

    fn among<'p>(&'p self, sorted: &'p [NodeId], ids: std::ops::Range<NodeId>) -> Nodes<'p> {
        let from = &sorted[sorted.partition_point(|&id| id < ids.start)..];
        self.tree.nodes(&from[..from.partition_point(|&id| id < ids.end)])
    }
}

/// `node:fs` is `fs`.
pub fn module_name(text: &str) -> &str {
    text.strip_prefix("node:").unwrap_or(text)
}

/// `getName`, from `get` and `name`. There is none for a constant or a class.
pub fn accessor_name(verb: &str, property: &str) -> Option<String> {
    let mut letters = property.chars();
    let first = letters.next().filter(char::is_ascii_lowercase)?.to_ascii_uppercase();
    Some(format!("{verb}{first}{}", letters.as_str()))
}

/// The value in `target = value`.
fn written_value(target: Node) -> Option<Node> {
    if let Some(assignment) = target.held_by(Kind::Assign, 0) {
        // In a destructuring pattern, the value is only a default.
        let is_default = assignment.parent().is_some_and(|parent| matches!(parent.kind(), Kind::Pair | Kind::List));
        return (assignment.text() == "=" && !is_default).then(|| assignment.value());
    }
    target.held_by(Kind::Variable, 0)?.value().present()
}
