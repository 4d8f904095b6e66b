//! Demand-driven points-to analysis: resolves an expression's objects backwards from its use, with memoisation.

use std::cell::{Cell, RefCell};
use std::collections::hash_map::Entry;
use std::hash::Hash;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::apis::Active;
use super::calls::Callers;
use super::locate::Location;
use super::members::Lineage;
use super::objects::{Frame, Knows, Objects, tidy};
use super::{Callable, Codebase, Env, FileId, Object, Ref, Targets};
use crate::budget::Budget;
use crate::facts::{Expr, ExprId, FALSE, Key, MODULE};
use crate::rule::{Specs, rows};
use crate::syntax::languages::Modules;

/// Limit on nested queries, which bounds the stack.
const MAX_NESTING: usize = 120;
/// Limit on the depth of a calling context.
const MAX_FRAMES: u8 = 4;

pub struct Resolver<'a> {
    pub codebase: &'a Codebase<'a>,
    pub specs: Specs<'a>,
    pub active: Active<'a>,
    /// The types that frameworks give to parameters.
    pub(super) types: FxHashMap<Ref, Vec<Key>>,
    pub budget: &'a Budget,
    /// In a shallow query, parameters are not resolved through callers. This keeps the search for callers from
    /// cascading.
    pub(super) is_shallow: Cell<bool>,
    nesting: Cell<usize>,
    /// The interned frames, each with its context depth.
    frames: RefCell<Vec<(Frame, u8)>>,
    envs: RefCell<FxHashMap<Frame, Env>>,
    pub(super) memos: Memos,
}

#[derive(Default)]
pub(super) struct Memos {
    expressions: Memo<(Ref, Env), Objects>,
    pub variables: Memo<(Ref, Env), Objects>,
    pub members: Memo<(Object, Key), Objects>,
    pub targets: Memo<(Ref, Env), Rc<Targets>>,
    pub parts: Memo<(Key, Key, u32), Rc<[Ref]>>,
    pub tables: Memo<Ref, Rc<[(Key, Ref)]>>,
    pub lineages: Memo<Ref, Rc<Lineage>>,
    pub descendants: Memo<Ref, Rc<[Ref]>>,
    pub callers: Memo<(Key, Option<FileId>), Rc<Callers>>,
    pub exits: Memo<Ref, bool>,
    pub models: Memo<Ref, Vec<Key>>,
}

/// Memoised results, by query and by whether it was shallow. `None` while one is being worked out.
pub(super) type Memo<K, V> = RefCell<FxHashMap<(K, bool), Option<V>>>;

impl<'a> Resolver<'a> {
    pub fn new(codebase: &'a Codebase<'a>, specs: Specs<'a>, budget: &'a Budget) -> Self {
        let mut resolver = Self {
            codebase,
            specs,
            active: Active::default(),
            types: FxHashMap::default(),
            budget,
            is_shallow: Cell::new(false),
            nesting: Cell::new(0),
            frames: RefCell::default(),
            envs: RefCell::default(),
            memos: Memos::default(),
        };
        let mut active = Active::of(codebase, specs);
        resolver.name_own_code(&mut active);
        (resolver.active, resolver.memos) = (active, Memos::default());
        resolver
    }

    /// Adds parameter types, and returns whether any is new. If so, the memoised results are stale and are cleared.
    pub(super) fn learn_types(&mut self, mut types: FxHashMap<Ref, Vec<Key>>) -> bool {
        types.retain(|&variable, own| {
            let known = self.apis_of(&self.of_variable(variable, Env::NONE));
            own.retain(|&api| !known.contains(&api) && self.specs.model.apis.is_type(api));
            !own.is_empty() && !self.types.contains_key(&variable)
        });
        let is_new = !types.is_empty();
        if is_new {
            self.types.extend(types);
            self.memos = Memos::default();
        }
        is_new
    }

    pub fn objects(&self, expr: Ref, env: Env) -> Objects {
        if expr.id <= FALSE {
            return Objects::default();
        }
        match self.codebase.body(expr.file).bare(expr.id) {
            (_, &Expr::Variable(id)) => self.of_variable(expr.at(id), env),
            (id, _) => {
                self.remember(&self.memos.expressions, (expr.at(id), env), || tidy(self.compute(expr.at(id), env)))
            }
        }
    }

    pub(super) fn union(&self, file: FileId, exprs: impl IntoIterator<Item = ExprId>, env: Env) -> Vec<Object> {
        let mut all = Vec::new();
        exprs.into_iter().for_each(|id| all.extend_from_slice(&self.objects(Ref { file, id }, env)));
        self.budget.spend(all.len() / 4);
        all
    }

    /// Memoises a query. A cyclic query gets the default value where it recurs.
    pub(super) fn remember<K: Copy + Eq + Hash, V: Clone + Default>(
        &self,
        memo: &Memo<K, V>,
        key: K,
        answer: impl FnOnce() -> V,
    ) -> V {
        let key = (key, self.is_shallow.get());
        match memo.borrow_mut().entry(key) {
            Entry::Occupied(known) => return known.get().clone().unwrap_or_default(),
            _ if self.nesting.get() >= MAX_NESTING || !self.budget.spend(8) => return V::default(),
            Entry::Vacant(unknown) => unknown.insert(None),
        };
        self.nesting.update(|nesting| nesting + 1);
        let value = answer();
        self.nesting.update(|nesting| nesting - 1);
        memo.borrow_mut().insert(key, Some(value.clone()));
        value
    }

    pub(super) fn shallowly<T>(&self, work: impl FnOnce() -> T) -> T {
        let outer = self.is_shallow.replace(true);
        let result = work();
        self.is_shallow.set(outer);
        result
    }

    pub fn is(&self, modules: Modules) -> bool {
        self.codebase.modules() == modules
    }

    /// Extends a callable's context with one more frame, up to `MAX_FRAMES`.
    pub(super) fn knowing(&self, callable: Callable, knows: Knows) -> Callable {
        let length = |env: Env| env.0.checked_sub(1).map_or(0, |index| self.frames.borrow()[index as usize].1);
        let (knows, depth) = match knows {
            _ if length(callable.env) >= MAX_FRAMES => return callable,
            Knows::Call(call, env) if length(env) >= MAX_FRAMES => (Knows::Call(call, Env::NONE), length(callable.env)),
            Knows::Call(_, env) => (knows, length(env).max(length(callable.env))),
            Knows::Receiver(_) => (knows, length(callable.env)),
        };
        let frame = Frame { callable, knows };
        let env = *self.envs.borrow_mut().entry(frame).or_insert_with(|| {
            let mut frames = self.frames.borrow_mut();
            frames.push((frame, depth + 1));
            Env(frames.len() as u32)
        });
        Callable { env, ..callable }
    }

    /// Whether a context includes a call site, and so which functions were passed there.
    pub fn knows_call(&self, env: Env) -> bool {
        self.chain(env).any(|frame| matches!(frame.knows, Knows::Call(..)))
    }

    /// The frames of a function in a chain.
    pub(super) fn frames_of(&self, function: Ref, env: Env) -> impl Iterator<Item = Frame> {
        self.chain(env).filter(move |frame| frame.callable.function == function)
    }

    pub(super) fn chain(&self, env: Env) -> impl Iterator<Item = Frame> {
        let frame = |env: Env| Some(self.frames.borrow()[env.0.checked_sub(1)? as usize].0);
        std::iter::successors(frame(env), move |own| frame(own.callable.env))
    }

    fn compute(&self, at: Ref, env: Env) -> Vec<Object> {
        let body = self.codebase.body(at.file);
        match *body.expr(at.id) {
            Expr::Field(object, key) => {
                let mut objects = self.field(at.at(object), env, key, |callable| self.is_getter(callable));
                if let Some(api) =
                    self.specs.model.apis.member_of_any(key).filter(|_| objects.iter().all(|&it| it == Object::Library))
                {
                    objects.extend(self.when_read(api, Object::Library));
                }
                objects
            }
            Expr::Item(object, index, key) => {
                let mut objects = self.items(&self.objects(at.at(object), env), key);
                // `Annotated[User, Depends(...)]`, as a value.
                if let Expr::Collection(parts) = body.expr(index) {
                    objects.extend(self.shallowly(|| self.union(at.file, parts.items.iter().map(|it| it.1), env)));
                }
                objects
            }
            Expr::Api(api) => vec![Object::Api(api, None)],
            Expr::Each(object) => self.items(&self.objects(at.at(object), env), None),
            Expr::Call(ref call) => self.returned(at, call, env),
            Expr::Function(id) => {
                let is_nested = body.function(id).parent != MODULE;
                vec![Object::Function(Callable::of(at.at(id), if is_nested { env } else { Env::NONE }))]
            }
            Expr::Class(id) => vec![Object::Class(self.canonical(at.at(id)))],
            Expr::Base(id) => vec![Object::Base(self.canonical(at.at(id)))],
            Expr::Import(ref name) => self.import(at.file, name),
            Expr::Type(name, ref others) => {
                let named = self.objects(at.at(name), Env::NONE);
                let named = named.iter().filter_map(|&object| match object {
                    Object::Class(class) => Some(Object::Instance(class)),
                    Object::Instance(_) | Object::Library => Some(object),
                    Object::Api(api, _) | Object::Package(api) => Some(self.foreign(api)),
                    _ => None,
                });
                named.chain(self.union(at.file, others.iter().copied(), Env::NONE)).collect()
            }
            Expr::Cast(value, written) => {
                let objects = self.objects(at.at(written), env);
                if objects.iter().all(|it| it.is_foreign()) {
                    self.union(at.file, [value, written], env)
                } else {
                    objects.to_vec()
                }
            }
            Expr::Collection(_) => vec![Object::Literal(at, env)],
            Expr::Either(ref parts) => self.union(at.file, parts.iter().copied(), env),
            Expr::Logical(left, right, _) | Expr::If(_, left, right) => self.union(at.file, [left, right], env),
            Expr::Block(ref statements) => self.union(at.file, statements.last().copied(), env),
            Expr::Assign(ref assign) => self.union(at.file, [assign.value], env),
            // Lists of handlers are joined with `+`.
            Expr::Operator(ref parts) => {
                let mut objects = self.shallowly(|| self.union(at.file, parts.iter().copied(), env));
                objects.retain(|object| matches!(object, Object::Literal(..)));
                if objects.is_empty() { vec![Object::Library] } else { objects }
            }
            Expr::Check(ref check) if let Expr::Item(..) = body.expr(check.comparison) => {
                self.union(at.file, [check.comparison], env)
            }
            Expr::Check(_) | Expr::Not(_) => vec![Object::Library],
            _ => Vec::new(),
        }
    }

    fn import(&self, importer: FileId, name: &str) -> Vec<Object> {
        match self.codebase.modules() {
            _ if name.is_empty() => vec![Object::Module(importer)],
            Modules::Java | Modules::CSharp | Modules::Php => {
                let parts = name.split(['.', '\\']).filter(|part| !part.is_empty());
                parts.fold(vec![Object::Package(Key::NONE)], |outer, part| self.read(&outer, self.key(part)))
            }
            Modules::Ruby => vec![Object::Library],
            modules => {
                let foreign = if name.starts_with('.') {
                    Object::Library
                } else {
                    self.foreign(rows::qualified(name, self.codebase.language))
                };
                let location = self.codebase.locator.locate(modules, importer, name);
                // A folder that is no package may merely have a library's name.
                let is_bare = |it: &Location| matches!(*it, Location::Folder(own) if self.codebase.locator.packages().initializer(own).is_none());
                location
                    .filter(|it| foreign == Object::Library || !is_bare(it))
                    .map_or(vec![foreign], |it| self.at_location(it))
            }
        }
    }

    /// The objects of an imported location. A JavaScript module also resolves to its default export.
    pub(super) fn at_location(&self, location: Location) -> Vec<Object> {
        match location {
            Location::File(file) => {
                let mut objects = self.union(file, self.codebase.body(file).main_exports.iter().copied(), Env::NONE);
                objects.push(Object::Module(file));
                objects
            }
            Location::Folder(folder) => vec![Object::Folder(folder)],
            Location::Package(file) => vec![Object::Package(self.codebase.outline(file).namespace)],
        }
    }

    pub fn key(&self, name: &str) -> Key {
        Key::folded(name, self.codebase.language.get().semantics.ignore_case)
    }
}
