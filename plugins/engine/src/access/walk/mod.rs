//! Interprets a function and its callees abstractly, tracking only each value's origin: the caller's identity, client
//! input, or the store. That shows which conditions are guards, and which queries are scoped to the caller.

mod calls;
mod conditions;
mod scopes;
mod secrets;
mod stores;

use std::rc::Rc;

use bitflags::bitflags;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Access, Guard, Query};
use crate::facts::{Body, Cues, Expr, ExprId, FunctionId, Key, Role, VariableId};
use crate::link::{Callable, Env, Ref, Resolver, Spelling};
use crate::syntax::languages::Modules;
use crate::syntax::tree::Span;

/// The deepest call stack that is followed.
const MAX_DEPTH: usize = 5;
const MAX_NESTING: usize = 200;
/// The most guards, and the most accesses, that are kept for one function.
const MAX_EVENTS: usize = 24;

bitflags! {
    /// Where a value came from.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
    pub struct Origins: u16 {
        const REQUEST = 1;
        const CALLER = 1 << 1;
        const CLIENT = 1 << 2;
        /// An id that the client chose, or a record that was loaded by one.
        const ID = 1 << 3;
        const RECORD = 1 << 4;
        /// It is about the caller's role.
        const ROLE = 1 << 5;
        const ADMIN = 1 << 6;
        /// It identifies the caller personally, and not just the caller's tenant.
        const PERSON = 1 << 7;
        /// A user's record with all its fields.
        const WHOLE = 1 << 8;
    }
}

/// What a function does, for one set of inputs.
#[derive(Clone, Default)]
pub struct Behaviour {
    pub result: Origins,
    pub guards: Vec<Guard>,
    pub accesses: Vec<Access>,
    /// Where it sends a user's whole record.
    pub leak: Option<Spelling>,
    /// It reads a password from a record.
    pub stores_password: bool,
    pub privileges: Vec<Spelling>,
    /// The cues of all the names in the function and its callees.
    pub cues: Cues,
    pub reads_caller: bool,
}

pub type Inputs = Vec<(VariableId, Origins)>;

pub struct Walker<'a> {
    pub resolver: &'a Resolver<'a>,
    /// `queries` and `ignored` are filled when a function is first analysed, and drained by the route that reached it.
    pub queries: Vec<Query>,
    pub ignored: Vec<Spelling>,
    known: FxHashMap<(Ref, Env, Inputs, bool), Rc<Behaviour>>,
    depth: usize,
    nesting: usize,
}

/// The state of analysing one function, including its closures.
struct Walk<'w, 'a> {
    walker: &'w mut Walker<'a>,
    resolver: &'a Resolver<'a>,
    at: Ref,
    env: Env,
    body: &'a Body,
    /// In middleware, an early return is enough to reject the request.
    is_middleware: bool,
    held: FxHashMap<VariableId, Origins>,
    read: FxHashSet<VariableId>,
    /// The owner ids seen in the current statement. `held_scopes` has those assigned to each variable.
    scopes: Vec<Key>,
    held_scopes: FxHashMap<VariableId, Vec<Key>>,
    behaviour: Behaviour,
    /// The names, calls and exits seen since the start of the current condition or branch.
    met: Met,
    /// The conditions on the caller under which the current block has returned early.
    exits: (Origins, Met),
    /// The span of the call or assignment being evaluated.
    span: Span,
}

#[derive(Clone, Copy, Default)]
struct Met {
    cues: Cues,
    names: Key,
    throws: bool,
    returns: bool,
    /// The first call of the project's own code.
    call: Option<(Key, Span)>,
}

impl<'a> Walker<'a> {
    pub fn new(resolver: &'a Resolver<'a>) -> Self {
        Self { resolver, queries: Vec::new(), ignored: Vec::new(), known: FxHashMap::default(), depth: 0, nesting: 0 }
    }

    pub fn behaviour(&mut self, callable: Callable, inputs: Inputs, is_middleware: bool) -> Rc<Behaviour> {
        let (resolver, at) = (self.resolver, callable.function);
        let key = (at, callable.env, inputs, is_middleware);
        if let Some(known) = self.known.get(&key) {
            return known.clone();
        } else if self.depth >= MAX_DEPTH {
            return Rc::default();
        }
        self.known.insert(key.clone(), Rc::default());
        self.depth += 1;
        let body = resolver.codebase.body(at.file);
        let mut walk = Walk {
            walker: self,
            resolver,
            at,
            env: callable.env,
            body,
            is_middleware,
            held: key.2.iter().copied().collect(),
            read: FxHashSet::default(),
            scopes: Vec::new(),
            held_scopes: FxHashMap::default(),
            behaviour: Behaviour::default(),
            met: Met::default(),
            exits: Default::default(),
            span: body.function(at.id).span,
        };
        let result = walk.run(at.id);
        walk.note_ignored(&key.2);
        let mut behaviour = Behaviour { result, ..walk.behaviour };
        behaviour.guards.truncate(MAX_EVENTS);
        behaviour.accesses.truncate(MAX_EVENTS);
        let behaviour = Rc::new(behaviour);
        self.depth -= 1;
        self.known.insert(key, behaviour.clone());
        behaviour
    }
}

impl Walk<'_, '_> {
    /// Evaluates a function's body, and returns the origins of its result.
    fn run(&mut self, id: FunctionId) -> Origins {
        let (function, outer) = (self.body.function(id), std::mem::take(&mut self.behaviour.result));
        let returns = self.met.returns;
        self.evaluate(function.prologue);
        // Applying a parameter's default or type does not count as reading it.
        function.parameters.iter().for_each(|it| _ = self.read.remove(&it.variable));
        let last = self.evaluate(function.body);
        self.met.returns = returns;
        let result = std::mem::replace(&mut self.behaviour.result, outer);
        if function.gives_last_value { result | last } else { result }
    }

    fn evaluate(&mut self, id: ExprId) -> Origins {
        if self.walker.nesting >= MAX_NESTING || !self.resolver.budget.spend(1) {
            return Origins::empty();
        }
        self.walker.nesting += 1;
        let origins = self.compute(id);
        self.walker.nesting -= 1;
        self.behaviour.reads_caller |= origins.contains(Origins::CALLER);
        origins
    }

    fn all(&mut self, parts: impl IntoIterator<Item = ExprId>) -> Origins {
        parts.into_iter().fold(Origins::empty(), |all, part| all | self.evaluate(part))
    }

    fn compute(&mut self, id: ExprId) -> Origins {
        let (id, expr) = self.body.bare(id);
        match *expr {
            Expr::Variable(variable) => {
                let (start, origins) = (self.scopes.len(), self.variable(variable));
                self.named(id, self.body.variable(variable).name, origins, start)
            }
            Expr::Field(object, name) => {
                let (start, origins) = (self.scopes.len(), self.field(object, name));
                self.named(id, name, origins, start)
            }
            Expr::Item(object, index, name) => {
                let (object, index) = (self.evaluate(object), self.evaluate(index));
                name.map_or(object, |name| select(object, self.meet(name))) | index
            }
            Expr::Status(code) => select(Origins::empty(), self.meet(code)),
            Expr::Call(ref call) => self.call(id, call),
            Expr::Function(function) => self.run(function),
            Expr::Collection(ref collection) => {
                collection.items.iter().filter_map(|(key, _)| *key).for_each(|key| _ = self.meet(key));
                let parts = collection.items.iter().map(|&(_, item)| item).chain(collection.spreads.iter().copied());
                self.all(parts).difference(Origins::ROLE | Origins::ADMIN)
            }
            Expr::Assign(ref assign) => {
                self.span = if assign.span == Span::default() { self.span } else { assign.span };
                let (start, value) = (self.scopes.len(), self.evaluate(assign.value));
                self.assign(assign.target, value);
                self.hold_scopes(assign.target, value, start);
                value
            }
            Expr::If(condition, then, otherwise) => self.branch(condition, [then, otherwise]),
            Expr::Logical(left, right, _) => self.logical(left, right),
            Expr::Return(value) | Expr::Yield(value) => {
                let value = self.evaluate(value);
                (self.behaviour.result, self.met.returns) = (self.behaviour.result | value, true);
                Origins::empty()
            }
            Expr::Throw(value) => {
                self.evaluate(value);
                self.met.throws = true;
                Origins::empty()
            }
            Expr::Block(ref statements) => self.block(statements),
            Expr::Each(inner) | Expr::Cast(inner, _) | Expr::Not(inner) => self.evaluate(inner),
            Expr::Check(ref check) => self.evaluate(check.comparison) - Origins::WHOLE,
            Expr::Operator(ref parts) | Expr::Mix(ref parts) => self.all(parts.iter().copied()) - Origins::WHOLE,
            Expr::Either(ref parts) => self.all(parts.iter().copied()),
            Expr::Loop(ref it) => self.all([it.condition, it.body, it.step, it.otherwise]),
            Expr::Switch(ref it) => self.all(it.cases.iter().flat_map(|case| [case.assumes, case.body])),
            Expr::Try(ref it) => {
                self.all([it.body].into_iter().chain(it.catches.iter().copied()).chain([it.otherwise, it.finally]))
            }
            _ => Origins::empty(),
        }
    }

    /// Records that a name was seen, and returns its cues.
    fn meet(&mut self, name: Key) -> Cues {
        let cues = self.body.cues(name);
        (self.met.cues, self.met.names) = (self.met.cues | cues, self.met.names.then(name));
        self.behaviour.cues |= cues - Cues::COOKIE;
        cues
    }

    fn variable(&mut self, id: VariableId) -> Origins {
        let variable = self.body.variable(id);
        let (cues, held) = (self.meet(variable.name), self.held.get(&id).copied().unwrap_or_default());
        self.read.insert(id);
        self.scopes.extend(self.held_scopes.get(&id).into_iter().flatten());
        let is_free = variable.parameter.is_none() && variable.owner == crate::facts::MODULE;
        if held.contains(Origins::REQUEST) && !cues.contains(Cues::REQUEST) && cues.contains(Cues::ID) {
            Origins::CLIENT | Origins::ID
        } else if cues.contains(Cues::REQUEST) && (is_free || held.is_empty() && variable.parameter.is_some()) {
            Origins::REQUEST
        } else if is_free && variable.name == Key::named("User") && self.resolver.is(Modules::CSharp) {
            Origins::CALLER | Origins::PERSON
        } else if is_free && held.is_empty() && cues.intersects(Cues::CALLER | Cues::INPUT) {
            select(Origins::REQUEST, cues.difference(Cues::USER))
        } else if cues.intersects(Cues::USER | Cues::CALLER)
            && !cues.contains(Cues::ID)
            && held.contains(Origins::CALLER)
        {
            held.difference(Origins::CLIENT | Origins::ID)
        } else if cues.contains(Cues::ID) && held.contains(Origins::CLIENT) {
            held | Origins::ID
        } else {
            held
        }
    }

    fn field(&mut self, object: ExprId, name: Key) -> Origins {
        let (mut origins, cues) = (self.evaluate(object), self.meet(name));
        let is_own = matches!(*self.body.bare(object).1, Expr::Variable(id) if self.body.variable(id).is_receiver);
        self.behaviour.stores_password |= origins.contains(Origins::RECORD) && cues.contains(Cues::PASSWORD);
        if self.resolver.codebase.has_accessor(name) {
            let getters = self.resolver.accessors(self.at.at(object), self.env, name, Role::Getter);
            let results = getters.iter().map(|&getter| self.walker.behaviour(getter, Inputs::new(), false).result);
            let result = results.collect();
            if is_own && !getters.is_empty() {
                return result;
            }
        }
        // A controller has the request and its user as members.
        if is_own
            && !cues.contains(Cues::STORE)
            && (cues.intersects(Cues::REQUEST | Cues::INPUT)
                || [self.resolver.key("user"), self.resolver.key("User")].contains(&name))
        {
            origins |= Origins::REQUEST;
        }
        // `db.session` is not the caller's.
        let is_store = self.body.last_name(object).is_some_and(|it| self.body.cues(it).contains(Cues::STORE));
        select(origins, if (is_own || is_store) && name == Key::named("session") { Cues::empty() } else { cues })
    }

    fn assign(&mut self, target: ExprId, value: Origins) {
        if let Expr::Field(_, name) | Expr::Item(_, _, Some(name)) = *self.body.bare(target).1 {
            self.note_privilege(name, value, self.span);
        }
        let Some(root) = self.body.root(target) else { return };
        let is_whole = matches!(self.body.bare(target).1, Expr::Variable(_));
        if is_whole || !self.held.get(&root).is_some_and(|held| held.contains(Origins::REQUEST)) {
            *self.held.entry(root).or_default() |= value;
        }
    }

    /// Records the assignment of client input to a role field.
    fn note_privilege(&mut self, field: Key, value: Origins, span: Span) {
        let is_chosen =
            value.contains(Origins::CLIENT | Origins::ROLE) && !value.intersects(Origins::CALLER | Origins::RECORD);
        if is_chosen && self.body.cues(field).contains(Cues::ROLE) {
            self.behaviour.privileges.push((self.at.file, span));
        }
    }
}

/// The origins of `object.name`, where the name has these cues.
pub fn select(object: Origins, name: Cues) -> Origins {
    let mut role = Origins::empty();
    role.set(Origins::ROLE, name.contains(Cues::ROLE));
    role.set(Origins::ADMIN, name.contains(Cues::ADMIN));
    let object = object - Origins::WHOLE;
    let is_mixed = object.contains(Origins::CALLER | Origins::CLIENT);
    let own = if name.contains(Cues::INPUT) && (object.contains(Origins::REQUEST) || is_mixed) {
        Origins::CLIENT
    } else if name.intersects(Cues::USER | Cues::CALLER)
        && (object.contains(Origins::REQUEST) || is_mixed && !name.contains(Cues::ID))
        || name.contains(Cues::CALLER) && !object.intersects(Origins::CLIENT | Origins::RECORD)
    {
        Origins::CALLER | Origins::PERSON
    } else if name.contains(Cues::ID) && object.intersects(Origins::REQUEST | Origins::CLIENT) {
        object.difference(Origins::REQUEST) | Origins::CLIENT | Origins::ID
    } else {
        object
    };
    own | role
}
