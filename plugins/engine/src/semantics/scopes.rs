//! Resolves each name to the variable that it means.

use std::ops::Index;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::syntax::languages::Semantics;
use crate::syntax::tree::{Kind, Node, NodeId, Tree};

pub type SymbolId = u32;
const NO_SYMBOL: SymbolId = SymbolId::MAX;
const ROOT: NodeId = 0;

#[derive(Default)]
pub struct Scopes {
    symbols: Vec<Symbol>,
    of_node: Vec<SymbolId>,
    pub wildcards: Vec<NodeId>,
}

#[derive(Default)]
pub struct Symbol {
    /// The first `Name` that declares it. A name that the file only uses has none.
    pub declaration: Option<NodeId>,
    /// The function or the file that it lives in.
    pub function: NodeId,
    /// The `Name`s that set it.
    pub writes: SmallVec<[NodeId; 2]>,
    /// Each import of it: the `Name` there, and what it stands for.
    pub origins: SmallVec<[(NodeId, NodeId); 1]>,
    /// Whether another function sets it, which may happen at any time.
    pub is_volatile: bool,
    /// Whether it is a field that other files can set.
    pub is_open: bool,
}

/// The scopes around the current node. A scope is identified by the node that opens it.
#[derive(Clone, Copy, Default)]
struct Place {
    block: NodeId,
    /// The nearest function or class.
    definition: NodeId,
    function: NodeId,
    class: Option<NodeId>,
}

#[derive(Default)]
struct Resolver<'t> {
    scopes: Scopes,
    semantics: Semantics,
    /// Maps a scope and a name to its symbol, and to the first node id at which its own function can see it.
    declared: FxHashMap<(NodeId, &'t str), (SymbolId, NodeId)>,
    fields: FxHashMap<(NodeId, &'t str), SymbolId>,
    outer: FxHashSet<(NodeId, &'t str)>,
    /// The scope around each scope.
    parents: FxHashMap<NodeId, NodeId>,
    uses: Vec<(Node<'t>, Place)>,
    writes: Vec<(Node<'t>, Place)>,
}

impl Scopes {
    pub fn of(tree: &Tree, semantics: Semantics) -> Self {
        let scopes = Self { of_node: vec![NO_SYMBOL; tree.node_count()], ..Self::default() };
        let mut resolver = Resolver { scopes, semantics, ..Resolver::default() };
        resolver.visit(tree.root(), Place::default());
        for (name, place) in std::mem::take(&mut resolver.uses) {
            resolver.resolve(name, place);
        }
        let mut scopes = resolver.scopes;
        for (name, place) in resolver.writes {
            if let Some(symbol) = scopes.symbol_of(name).map(|id| &mut scopes.symbols[id as usize]) {
                symbol.writes.push(name.id);
                symbol.is_volatile |= symbol.function != place.function;
            }
        }
        for &(name, origin) in tree.origins() {
            match name.map(|name| (name, scopes.symbol_of(tree.node(name)))) {
                Some((name, Some(symbol))) => scopes.symbols[symbol as usize].origins.push((name, origin)),
                Some((_, None)) => {}
                None => scopes.wildcards.push(origin),
            }
        }
        scopes
    }

    pub fn symbol_of(&self, name: Node) -> Option<SymbolId> {
        Some(self.of_node[name.id as usize]).filter(|&symbol| symbol != NO_SYMBOL)
    }
}

impl Index<SymbolId> for Scopes {
    type Output = Symbol;

    fn index(&self, symbol: SymbolId) -> &Symbol {
        &self.symbols[symbol as usize]
    }
}

impl<'t> Resolver<'t> {
    fn visit(&mut self, node: Node<'t>, mut place: Place) {
        let block_scoped = !self.semantics.assignment_declares;
        let mut children = node.children();
        match node.kind() {
            Kind::Name => return self.uses.push((node, place)),
            Kind::Member if self.semantics.implicit_this && node.object().text() == "this" => {
                self.uses.push((node, place))
            }
            Kind::Function | Kind::Class => {
                let name = children.next().expect("a definition has a slot for its name");
                // A method is not a variable.
                if !is_member(node) {
                    self.declare(name, place.block, 0, place);
                }
                // Decorators and bases belong to the scope outside.
                for outside in children.by_ref().take(if node.is(Kind::Class) { 2 } else { 1 }) {
                    self.visit(outside, place);
                }
                self.open(node, &mut place);
                place.definition = node.id;
                if node.is(Kind::Class) { place.class = Some(node.id) } else { place.function = node.id }
            }
            Kind::Comprehension => self.open(node, &mut place),
            Kind::Block if node.id == ROOT || node.parent().is_some_and(|parent| parent.id == place.definition) => {}
            Kind::Block | Kind::If | Kind::For | Kind::ForEach | Kind::Switch | Kind::With | Kind::Try
                if block_scoped =>
            {
                self.open(node, &mut place);
            }
            Kind::While if block_scoped => self.open(node, &mut place),
            Kind::Case if block_scoped && node.ancestors().nth(1).is_some_and(|switch| switch.text().is_empty()) => {
                self.open(node, &mut place);
            }
            Kind::Variable => self.variable(node, place),
            Kind::Param | Kind::Clause => self.declare(node.target(), place.block, 0, place),
            Kind::Alias => self.declare(node.local(), place.block, 0, place),
            Kind::Catch => {
                if block_scoped {
                    self.open(node, &mut place);
                }
                self.declare(node.target(), place.block, 0, place);
            }
            Kind::Outer => self.outer.extend(children.map(|name| (place.definition, name.text()))),
            Kind::Assign | Kind::ForEach => {}
            Kind::Unary if matches!(node.text(), "++" | "--" | "&" | "ref" | "out") => {
                self.write(node.operand(), place)
            }
            _ => {}
        }
        if matches!(node.kind(), Kind::Assign | Kind::ForEach) && !node.target().is(Kind::Variable) {
            if block_scoped {
                self.write(node.target(), place)
            } else {
                self.declare(node.target(), place.definition, 0, place)
            }
        }
        children.for_each(|child| self.visit(child, place));
    }

    fn variable(&mut self, node: Node<'t>, place: Place) {
        let target = node.target();
        let known = self.writes.len();
        if is_member(node) && !self.semantics.assignment_declares {
            if self.semantics.implicit_this {
                self.declare(target, place.block, 0, place);
            } else {
                self.scopes.of_node[target.id as usize] = self.new_symbol(Some(target.id), place);
            }
            let is_closed = |modifier: Node| matches!(modifier.text(), "final" | "private" | "const" | "readonly");
            if let Some(symbol) = self.scopes.symbol_of(target) {
                self.scopes.symbols[symbol as usize].is_open = !node.modifiers().any(is_closed);
            }
            self.fields.insert((place.definition, target.text()), self.scopes.of_node[target.id as usize]);
        } else if node.text() == "var" {
            self.declare(target, place.definition, 0, place);
        } else {
            // In `x := x`, the value is still the outer one.
            let scope = if outlives_test(node, place.block) { self.parents[&place.block] } else { place.block };
            self.declare(target, scope, node.after(), place);
        }
        if node.value().is(Kind::Absent) && node.held_by(Kind::ForEach, 0).is_none() && matched_by(node).is_none() {
            self.writes.truncate(known);
        }
    }

    fn open(&mut self, scope: Node, place: &mut Place) {
        // Unless fields are seen by their bare names, a class's scope is hidden from its methods.
        let is_hidden = place.class == Some(place.block) && !self.semantics.implicit_this && scope.is(Kind::Function);
        self.parents.insert(scope.id, if is_hidden { self.parents[&place.block] } else { place.block });
        place.block = scope.id;
    }

    fn declare(&mut self, target: Node<'t>, scope: NodeId, visible_from: NodeId, place: Place) {
        target.for_each_target(&mut |name| {
            let key = (scope, name.text());
            if !self.outer.contains(&key) && !self.is_captured(name, place) {
                let known = self.declared.get(&key).map(|&(symbol, _)| symbol);
                let symbol = known.unwrap_or_else(|| self.new_symbol(Some(name.id), place));
                self.declared.entry(key).or_insert((symbol, visible_from));
                self.scopes.of_node[name.id as usize] = symbol;
            }
        });
        self.write(target, place);
    }

    /// Whether an assignment in a closure is to a variable that the code around it has declared.
    fn is_captured(&self, name: Node<'t>, place: Place) -> bool {
        if !self.semantics.closures_assign_outward || name.ancestors().take(2).any(|holder| holder.is(Kind::Param)) {
            return false;
        }
        let definitions = name.ancestors().filter(|outer| matches!(outer.kind(), Kind::Function | Kind::Class));
        let mut closures =
            definitions.take_while(|outer| outer.id <= place.definition && outer.name().is(Kind::Absent));
        closures.any(|closure| {
            self.parents.get(&closure.id).is_some_and(|&around| self.declared.contains_key(&(around, name.text())))
        })
    }

    fn write(&mut self, target: Node<'t>, place: Place) {
        if target.is(Kind::Member) {
            self.writes.push((target, place));
        }
        target.for_each_target(&mut |name| self.writes.push((name, place)));
    }

    fn resolve(&mut self, name: Node<'t>, place: Place) {
        if self.scopes.symbol_of(name).is_some() {
            return;
        }
        let symbol = if name.is(Kind::Member) {
            place.class.and_then(|class| self.fields.get(&(class, name.key().text())).copied()).unwrap_or(NO_SYMBOL)
        } else {
            let mut scopes = std::iter::successors(Some(place.block), |scope| self.parents.get(scope).copied());
            let found = scopes.find_map(|scope| {
                let &(symbol, visible_from) = self.declared.get(&(scope, name.text()))?;
                let is_deferred = self.scopes[symbol].function != place.function;
                (name.id >= visible_from || is_deferred || scope == ROOT).then_some(symbol)
            });
            found.unwrap_or_else(|| {
                let symbol = self.new_symbol(None, Place::default());
                self.declared.insert((ROOT, name.text()), (symbol, 0));
                symbol
            })
        };
        self.scopes.of_node[name.id as usize] = symbol;
    }

    fn new_symbol(&mut self, declaration: Option<NodeId>, place: Place) -> SymbolId {
        self.scopes.symbols.push(Symbol { declaration, function: place.function, ..Symbol::default() });
        self.scopes.symbols.len() as SymbolId - 1
    }
}

/// Whether it tests a value against a pattern, as `a is T b` does.
pub(super) fn is_test(node: Node) -> bool {
    node.is(Kind::Binary) && matches!(node.text(), "is" | "instanceof")
}

/// The `Case` or the test whose pattern binds this `Variable`.
pub fn matched_by(variable: Node) -> Option<NodeId> {
    (variable.is(Kind::Variable) && variable.value().is(Kind::Absent)).then_some(())?;
    let mut around = variable.ancestors().take_while(|outer| !matches!(outer.kind(), Kind::Block | Kind::Call));
    around.find(|outer| outer.is(Kind::Case) || is_test(*outer)).map(|outer| outer.id)
}

/// After `if (!(a instanceof T b)) return;`, `b` is still in scope.
fn outlives_test(variable: Node, scope: NodeId) -> bool {
    let is_negation = |outer: Node| outer.is(Kind::Unary) && matches!(outer.text(), "!" | "not");
    matched_by(variable).is_some()
        && variable.ancestors().any(|outer| outer.id == scope && matches!(outer.kind(), Kind::If | Kind::While))
        && variable.ancestors().take_while(|outer| outer.id != scope).any(is_negation)
}

fn is_member(definition: Node) -> bool {
    definition.parent().is_some_and(|body| body.held_by(Kind::Class, 3).is_some())
}
