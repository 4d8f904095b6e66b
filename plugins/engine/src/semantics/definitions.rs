//! Reaching definitions: which assignments a variable's value may come from, at each use of it.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::control::{Analysis, Join, Paths, branch, walk};
use super::{Program, SymbolId};
use crate::budget::Budget;
use crate::syntax::tree::{Kind, Node, NodeId};

/// Only for variables that are set in several places.
#[derive(Default)]
pub struct Definitions {
    reaching: FxHashMap<NodeId, SmallVec<[NodeId; 2]>>,
}

/// The assignments that reach the current point, sorted.
#[derive(Default, Clone, PartialEq)]
struct Live(Vec<(SymbolId, NodeId)>);

struct Walker<'p> {
    program: &'p Program,
    paths: Paths<Live>,
    function: NodeId,
    definitions: Definitions,
    budget: Budget,
}

impl Definitions {
    pub fn of(program: &Program) -> Self {
        let (paths, budget) = (Paths::starting_at(Live::default()), Budget::for_size(program.size));
        let mut walker = Walker { program, paths, function: 0, definitions: Self::default(), budget };
        walk(&mut walker, program.tree.root());
        // Discard incomplete results, which could make a variable look constant.
        if walker.budget.is_spent() { Self::default() } else { walker.definitions }
    }

    pub fn reaching(&self, name: Node) -> Option<&[NodeId]> {
        self.reaching.get(&name.id).map(SmallVec::as_slice).filter(|writes| !writes.is_empty())
    }
}

impl Join for Live {
    fn join(&mut self, other: Self) {
        if *self != other {
            self.0.extend(other.0);
            self.0.sort();
            self.0.dedup();
        }
    }
}

impl Live {
    fn of(&self, symbol: SymbolId) -> std::ops::Range<usize> {
        self.0.partition_point(|&(own, _)| own < symbol)..self.0.partition_point(|&(own, _)| own <= symbol)
    }
}

impl<'p> Walker<'p> {
    fn tracked(&self, name: Node) -> Option<SymbolId> {
        self.program.symbol(name).filter(|&id| {
            let symbol = &self.program.scopes()[id];
            symbol.writes.len() > 1 && !symbol.is_volatile && symbol.function == self.function
        })
    }

    fn read(&mut self, name: Node) {
        if let (Some(symbol), Some(live)) = (self.tracked(name), &self.paths.current) {
            let writes = self.definitions.reaching.entry(name.id).or_default();
            self.budget.spend(writes.len());
            writes.extend(live.0[live.of(symbol)].iter().map(|&(_, write)| write));
            writes.sort_unstable();
            writes.dedup();
        }
    }

    fn write(&mut self, target: Node<'p>) {
        if matches!(target.kind(), Kind::Member | Kind::Index) {
            self.evaluate(target.object());
            self.evaluate(target.key());
        }
        target.for_each_target(&mut |name| {
            if let (Some(symbol), Some(live)) = (self.tracked(name), &mut self.paths.current) {
                live.0.splice(live.of(symbol), [(symbol, name.id)]);
            }
        });
    }
}

impl<'p> Analysis<'p> for Walker<'p> {
    type State = Live;

    fn paths(&mut self) -> &mut Paths<Live> {
        &mut self.paths
    }

    fn evaluate(&mut self, node: Node<'p>) {
        // Copying and joining states is the real cost, and it grows with their size.
        if !self.budget.spend(1 + self.paths.current.as_ref().map_or(0, |live| live.0.len() / 16)) {
            return self.paths.current = None;
        }
        match node.kind() {
            Kind::Name => self.read(node),
            Kind::Assign => {
                self.evaluate(node.value());
                if node.text() != "=" {
                    self.read(node.target());
                }
                self.write(node.target());
            }
            Kind::Unary if matches!(node.text(), "++" | "--" | "&" | "ref" | "out") => self.write(node.operand()),
            Kind::Variable | Kind::Param => {
                self.evaluate(node.value());
                if node.is(Kind::Param) || node.value().present().is_some() {
                    self.write(node.target());
                }
            }
            Kind::Alias => self.write(node.local()),
            Kind::Conditional => branch(self, node),
            Kind::Function => {
                self.evaluate(node.modifier_list());
                self.write(node.name());
                let paths = std::mem::replace(&mut self.paths, Paths::starting_at(Live::default()));
                let function = std::mem::replace(&mut self.function, node.id);
                self.evaluate(node.parameter_list());
                walk(self, node.body());
                (self.paths, self.function) = (paths, function);
            }
            Kind::Class => {
                node.children().skip(1).for_each(|child| self.evaluate(child));
                self.write(node.name());
            }
            kind if kind.is_control() => walk(self, node),
            _ => node.children().for_each(|child| self.evaluate(child)),
        }
    }

    fn bind(&mut self, target: Node<'p>) {
        self.write(target);
    }
}
