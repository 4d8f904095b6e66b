//! Lowers a file's neutral tree into the code and the definitions of its [`Body`].

mod assignments;
mod calls;
mod checks;
mod classes;
mod constraints;
mod expressions;
mod functions;
mod marking;
mod modules;
mod names;
mod statements;
mod texts;

use std::collections::BTreeMap;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::cues;
use super::marks::Marks;
use crate::facts::{
    Body, ClassId, Cues, Definition, Expr, ExprId, Function, FunctionId, Key, MODULE, NOTHING, Outline, VariableId,
};
use crate::matching::document::Document;
use crate::rule::Specs;
use crate::semantics::{Program, SymbolId};
use crate::syntax::languages::{Modules, Semantics};
use crate::syntax::tree::{Kind, Node, NodeId};

struct Lowering<'a> {
    document: &'a Document<'a>,
    program: &'a Program,
    semantics: Semantics,
    specs: Specs<'a>,
    marks: &'a Marks<'a>,
    outline: Outline,
    body: Body,
    /// The functions around the current node, the innermost last.
    scopes: Vec<Scope>,
    namespace: Key,
    /// The call whose arguments are being lowered.
    call: Option<(NodeId, ExprId)>,
    variables: FxHashMap<SymbolId, VariableId>,
    /// By the ids of their nodes.
    functions: FxHashMap<NodeId, FunctionId>,
    /// The classes that have no declaration here: those of Go's methods, and JavaScript's constructor functions.
    implied_classes: FxHashMap<Key, ClassId>,
    /// The path of each Go import, by its local name.
    packages: FxHashMap<&'a str, &'a str>,
}

/// A function that is being lowered.
struct Scope {
    function: FunctionId,
    /// Its `this` or `self`. A closure has that of the enclosing method.
    receiver: Option<VariableId>,
    class: Option<ClassId>,
    /// The node that declares that class.
    class_node: Option<NodeId>,
    used: Vec<VariableId>,
    /// Set if its declared return type cannot hold free text.
    harmless: Option<crate::facts::Harmless>,
}

pub fn file<'a>(
    document: &'a Document<'a>,
    program: &'a Program,
    specs: Specs<'a>,
    marks: &'a Marks<'a>,
) -> (Outline, Body) {
    let root = program.tree.root();
    let mut lowering = Lowering {
        document,
        program,
        semantics: program.language.semantics,
        specs,
        marks,
        outline: Outline::default(),
        body: Body { exprs: vec![Expr::Nothing, Expr::Nothing, Expr::Nothing], ..Body::default() },
        scopes: vec![Scope::of(MODULE)],
        namespace: Key::NONE,
        call: None,
        variables: FxHashMap::default(),
        functions: FxHashMap::from_iter([(root.id, MODULE)]),
        implied_classes: FxHashMap::default(),
        packages: FxHashMap::default(),
    };
    lowering.body.functions.push(Function { name: Key::NONE, ..Function::default() });
    lowering.read_header(root);
    let directives = root.children().take_while(|statement| statement.is(Kind::Str));
    lowering.outline.directives = directives.map(|it| Key::named(it.text())).collect();
    lowering.body.functions[MODULE as usize].body = lowering.lower(root);
    lowering.add_file_class(root);
    lowering.note_cues(root);
    lowering.finish()
}

impl Scope {
    fn of(function: FunctionId) -> Self {
        Self { function, receiver: None, class: None, class_node: None, used: Vec::new(), harmless: None }
    }
}

impl<'a> Lowering<'a> {
    fn add(&mut self, expr: Expr) -> ExprId {
        self.body.exprs.push(expr);
        self.body.exprs.len() as ExprId - 1
    }

    /// Lowers each node, and drops the constants, which carry no taint.
    fn each(&mut self, nodes: impl Iterator<Item = Node<'a>>) -> Vec<ExprId> {
        nodes.map(|node| self.lower(node)).filter(|&id| !is_constant(id)).collect()
    }

    /// Combines the parts with `make`, or returns [`NOTHING`] if there are none.
    fn group(&mut self, parts: Vec<ExprId>, make: fn(Vec<ExprId>) -> Expr) -> ExprId {
        if parts.is_empty() { NOTHING } else { self.add(make(parts)) }
    }

    fn block(&mut self, mut statements: Vec<ExprId>) -> ExprId {
        statements.retain(|&id| id != NOTHING);
        if let [only] = statements[..] { only } else { self.group(statements, Expr::Block) }
    }

    fn scope(&self) -> &Scope {
        self.scopes.last().expect("the file is a scope")
    }

    fn function(&mut self) -> &mut Function {
        let id = self.scope().function;
        &mut self.body.functions[id as usize]
    }

    fn is(&self, modules: Modules) -> bool {
        self.semantics.modules == modules
    }

    fn source(&self, node: Node) -> &'a str {
        self.document.text.get(node.span().range()).unwrap_or_default()
    }

    fn mention(&mut self, name: Key) {
        self.outline.mentions.push((name, self.scope().function));
    }

    fn define(&mut self, name: Key, definition: Definition) {
        self.outline.definitions.extend((name != Key::NONE).then_some((name, definition)));
    }

    fn note_cues(&mut self, root: Node<'a>) {
        let is_word = |node: &Node| matches!(node.kind(), Kind::Name | Kind::Label | Kind::Str | Kind::Number);
        let mut texts = FxHashSet::with_capacity_and_hasher(root.after() as usize / 6, FxBuildHasher);
        root.subtree().filter(is_word).for_each(|word| _ = texts.insert(word.text()));
        let mut all = BTreeMap::<_, Cues>::new();
        for (text, own) in texts
            .into_iter()
            .map(|text| (text, cues::of(text.trim_start_matches(['$', '@']))))
            .filter(|(_, own)| !own.is_empty())
        {
            *all.entry(self.key(text)).or_default() |= own;
        }
        self.outline.cues = all.values().copied().collect();
        self.body.cues = all.into_iter().collect();
    }

    fn finish(self) -> (Outline, Body) {
        fn tidy<T: Ord>(list: &mut Vec<T>) {
            list.sort_unstable();
            list.dedup();
        }
        let Self { mut outline, mut body, .. } = self;
        tidy(&mut outline.ends);
        tidy(&mut outline.starts);
        tidy(&mut outline.sinks);
        tidy(&mut outline.mentions);
        tidy(&mut outline.definitions);
        tidy(&mut outline.aliases);
        tidy(&mut outline.imports);
        tidy(&mut body.globals);
        tidy(&mut body.calls);
        body.reads.sort_by_key(|(key, _)| *key);
        body.texts.sort_by_key(|it| (it.owner, it.key));
        body.exports.sort_by_key(|(key, _)| *key);
        body.classes.iter_mut().for_each(|class| class.members.sort_by_key(|(key, _)| *key));
        (outline, body)
    }
}

fn is_constant(id: ExprId) -> bool {
    id <= crate::facts::FALSE
}
