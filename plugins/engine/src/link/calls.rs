//! The call graph: a call's callees and results, and a function's callers.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::members::RUNNING;
use super::objects::{Knows, tidy};
use super::{Callable, Env, FileId, Object, Ref, Resolver};
use crate::facts::{Call, CallModel, Definition, Expr, ExprId, FALSE, Key, Passing, Role, Takes, with_key};
use crate::rule::NameList;
use crate::syntax::languages::Modules;

/// A callee is guessed from its name only if at most this many methods have that name.
const MAX_GUESSED: usize = 2;
/// Libraries have methods of these names, so one on an unknown object is not taken for the project's.
static COMMON_METHODS: NameList = NameList::in_both_cases(
    "all any clear clone close connect copy count create decode delete encode end error \
    exec execute exists fetch find first flush group handle head index info init is items json keys length list load log \
    match merge next open parse patch post query read reject remove render request reset resolve run save search send \
    set size slice sort split start status stop strip test text to_s toString trim update validate value values warn write",
);

/// The call sites of each function, among the calls of one name.
pub(super) type Callers = FxHashMap<Ref, Vec<(Ref, Callable)>>;

#[derive(Default)]
pub struct Targets {
    pub functions: Vec<Callable>,
    /// The classes that it instantiates, each with its constructors.
    pub classes: Vec<(Ref, Vec<Callable>)>,
    /// The callee's qualified API names, for looking up spec rows.
    pub apis: Vec<Key>,
    /// It may also run code outside the project.
    pub is_open: bool,
    /// Nothing is known of its callee. Any functions are guesses from its name.
    pub is_unknown: bool,
}

impl Targets {
    /// Whether every possible callee is in the project.
    pub fn is_own(&self) -> bool {
        !self.is_open && !self.is_unknown
    }

    pub fn all(&self) -> impl Iterator<Item = Callable> {
        self.functions.iter().chain(self.classes.iter().flat_map(|(_, constructors)| constructors)).copied()
    }
}

impl Resolver<'_> {
    pub fn targets(&self, at: Ref, env: Env) -> Rc<Targets> {
        self.remember(&self.memos.targets, (at, env), || {
            let body = self.codebase.body(at.file);
            let Expr::Call(call) = body.expr(at.id) else { return Rc::default() };
            let callees = match *body.bare(call.callee).1 {
                Expr::Field(object, name) => {
                    let is_property = |it: Callable| self.codebase.function(it.function).role == Role::Getter;
                    tidy(self.field(at.at(object), env, name, is_property))
                }
                _ => self.objects(at.at(call.callee), env),
            };
            let mut targets = self.running(&callees, call.constructs);
            if targets.functions.is_empty()
                && body.receiver(call).is_some()
                && self.codebase.outline(at.file).language.is_some_and(|own| own.get().semantics.has_properties)
                && let functions = self.extensions(at.file, call.name)
                && !functions.is_empty()
            {
                targets = Targets { functions, ..Targets::default() };
            }
            targets.apis = self.apis_of(&callees);
            targets
                .apis
                .extend(targets.classes.iter().flat_map(|&(class, _)| self.router_bases(class)).collect::<Vec<_>>());
            targets.apis.extend(
                targets.all().filter_map(|it| self.active.functions.get(&it.function)).flatten().collect::<Vec<_>>(),
            );
            if targets.apis.is_empty()
                && !targets.is_own()
                && let Expr::Field(_, name) = *body.bare(call.callee).1
            {
                targets.apis.extend(self.specs.model.apis.member_of_any(name));
            }
            if targets.is_unknown && body.receiver(call).is_some() && call.model == CallModel::Unknown {
                targets.functions = self.guessed(at, call.name);
            }
            for functions in
                targets.classes.iter_mut().map(|(_, constructors)| constructors).chain([&mut targets.functions])
            {
                self.choose_overloads(functions, call, at.file);
            }
            Rc::new(targets)
        })
    }

    /// What runs when one of these objects is called.
    pub fn running(&self, callees: &[Object], constructs: bool) -> Targets {
        let mut targets = Targets::default();
        let functions =
            |object, name| self.member(object, name).iter().filter_map(|it| it.callable()).collect::<Vec<_>>();
        let has_class = callees.iter().any(|callee| matches!(callee, Object::Class(_)));
        for &callee in callees {
            match callee {
                Object::Function(_) if has_class && constructs => {}
                Object::Function(callable) => targets.functions.push(callable),
                Object::Class(class) => {
                    targets.classes.push((class, functions(Object::Exact(class), Key::CONSTRUCTOR)))
                }
                Object::Exact(_) | Object::Instance(_) if !constructs => {
                    let names = if self.is(Modules::Java) { &RUNNING[..2] } else { &RUNNING[8..10] };
                    targets.functions.extend(names.iter().flat_map(|name| functions(callee, self.key(name))));
                }
                _ => targets.is_open |= callee.is_foreign(),
            }
        }
        targets.is_unknown = !targets.is_open && targets.functions.is_empty() && targets.classes.is_empty();
        targets
    }

    /// Specialises a callee to one call site. Only higher-order functions need this context.
    pub fn entered(&self, callable: Callable, call: Ref, env: Env) -> Callable {
        let (function, body) = (self.codebase.function(callable.function), self.codebase.body(callable.function.file));
        let gives_function = |&result: &ExprId| match *body.bare(result).1 {
            Expr::Variable(id) => body.variable(id).parameter.is_some() && body.variable(id).declared_type.is_none(),
            _ => false,
        };
        let is_called = function.parameters.iter().any(|it| body.variable(it.variable).is_called);
        if !is_called && !function.results.iter().any(gives_function) && !function.has_closures {
            return callable;
        }
        let Expr::Call(site) = self.codebase.body(call.file).expr(call.id) else { return callable };
        let is_code = |object: &Object| matches!(object, Object::Function(_) | Object::Class(_));
        let takes_code =
            site.arguments.iter().any(|it| self.shallowly(|| self.objects(call.at(it.value), env)).iter().any(is_code));
        if !is_called && !takes_code {
            callable
        } else if self.frames_of(callable.function, env).any(|frame| matches!(frame.knows, Knows::Call(..))) {
            // A recursive call reuses the outer call's context, as if it passed the same functions on.
            Callable { env, ..callable }
        } else {
            self.knowing(callable, Knows::Call(call, env))
        }
    }

    /// The names by which a function may be called.
    pub fn names(&self, function: Ref) -> Vec<Key> {
        let own = self.codebase.function(function);
        let Some(class) = own.class.filter(|_| own.role == Role::Constructor) else {
            // `x = object.getter` aliases the getter's result, not the getter.
            return if own.role == Role::Getter { vec![own.name] } else { self.codebase.spellings(own.name) };
        };
        let class = self.canonical(function.at(class));
        let classes = [class].into_iter().chain(self.descendants(class).to_vec());
        let mut names: Vec<_> =
            classes.flat_map(|class| self.codebase.spellings(self.codebase.class(class).name)).collect();
        names.push(Key::CONSTRUCTOR);
        names.sort_unstable();
        names.dedup();
        names
    }

    /// Whether every way through a function throws or ends the program.
    pub fn never_returns(&self, function: Ref) -> bool {
        let own = self.codebase.function(function);
        self.remember(&self.memos.exits, function, || {
            !own.is_abstract && !own.has_return && self.exits(function.at(own.body))
        })
    }

    pub fn exits(&self, at: Ref) -> bool {
        let (id, expr) = self.codebase.body(at.file).bare(at.id);
        match *expr {
            Expr::Throw(_) => true,
            Expr::Block(ref statements) => statements.last().is_some_and(|&last| self.exits(at.at(last))),
            Expr::If(_, then, otherwise) => self.exits(at.at(then)) && self.exits(at.at(otherwise)),
            Expr::Call(ref call) => {
                let targets = self.shallowly(|| self.targets(at.at(id), Env::NONE));
                let all_exit =
                    || targets.classes.is_empty() && targets.functions.iter().all(|it| self.never_returns(it.function));
                if targets.is_own() { all_exit() } else { call.model == CallModel::Exit }
            }
            _ => false,
        }
    }

    pub fn callers(&self, function: Ref) -> Vec<(Ref, Callable)> {
        // A test's functions are called from its own file, as a rule.
        let test = Some(function.file).filter(|&file| self.codebase.outline(file).is_test);
        let calls_named = |name| {
            self.remember(&self.memos.callers, (name, test), || {
                let all = self.codebase.mentioning(name).map(|it| it.file).take_while(|_| test.is_none());
                let mut files: Vec<_> = all.filter(|&file| !self.codebase.outline(file).is_test).chain(test).collect();
                files.dedup();
                let mut callers = Callers::default();
                for file in files {
                    for call in with_key(&self.codebase.body(file).calls, name).map(|&id| Ref { file, id }) {
                        for callable in self.shallowly(|| self.targets(call, Env::NONE)).all() {
                            callers.entry(callable.function).or_default().push((call, callable));
                        }
                    }
                }
                Rc::new(callers)
            })
        };
        self.names(function)
            .into_iter()
            .flat_map(|name| calls_named(name).get(&function).cloned().unwrap_or_default())
            .collect()
    }

    /// Whether a function returns a value that is not an instance of a project class.
    pub fn gives_data(&self, callable: Callable) -> bool {
        let returns = self.codebase.function(callable.function).results.iter().any(|&result| result > FALSE);
        returns && !self.shallowly(|| self.results(callable)).iter().any(|object| object.is_instance())
    }

    pub(super) fn results(&self, callable: Callable) -> Vec<Object> {
        let results = self.codebase.function(callable.function).results.iter().copied();
        self.union(callable.function.file, results, callable.env)
    }

    /// The points-to set of a call's result.
    pub(super) fn returned(&self, at: Ref, call: &Call, env: Env) -> Vec<Object> {
        let targets = self.targets(at, env);
        let mut objects: Vec<_> = targets.classes.iter().map(|&(class, _)| Object::Exact(class)).collect();
        objects.extend(targets.functions.iter().flat_map(|&callable| self.results(self.entered(callable, at, env))));
        if call.decorates {
            objects.retain(|object| object.callable().is_some());
            if objects.is_empty() || !targets.is_own() {
                objects = self.union(at.file, call.arguments.first().map(|it| it.value), env);
            }
        } else if !targets.is_own() {
            let (mut own, named) =
                (self.returned_by_library(at, call, env), self.returned_by_apis(at, &targets.apis, env));
            let is_opaque = own.iter().all(|it| it.is_foreign()) && targets.is_open && named.is_empty();
            own.retain(|it| named.is_empty() || !it.is_foreign());
            own.extend(named);
            objects.extend(own.into_iter().chain(is_opaque.then_some(Object::Library)));
        } else {
            objects.extend(self.returned_by_apis(at, &targets.apis, env));
        }
        objects
    }

    fn returned_by_library(&self, at: Ref, call: &Call, env: Env) -> Vec<Object> {
        let receiver = self.union(at.file, self.codebase.body(at.file).receiver(call), env);
        let arguments = || self.shallowly(|| self.union(at.file, call.arguments.iter().map(|it| it.value), env));
        let first = || self.union(at.file, call.arguments.first().map(|it| it.value), env);
        let results = |objects: Vec<Object>| {
            let targets = self.running(&objects, false);
            let made = targets.classes.iter().map(|&(class, _)| Object::Exact(class));
            made.chain(targets.functions.iter().flat_map(|&it| self.results(it))).collect()
        };
        match call.model {
            CallModel::Identity => first(),
            CallModel::Merge => arguments(),
            CallModel::Forward | CallModel::Iterate(true) => results(arguments()),
            CallModel::Read(_) | CallModel::Remove(_) if !receiver.iter().all(|it| it.is_foreign()) => {
                self.items(&receiver, call.arguments.first().and_then(|it| it.key))
            }
            CallModel::Getter(field) if !receiver.iter().any(|it| it.is_foreign()) => self.read(&receiver, field),
            CallModel::Bind => {
                let given =
                    call.arguments.iter().filter(|it| it.passing == Passing::Position).count().saturating_sub(1) as u8;
                let functions = if receiver.iter().any(|it| it.callable().is_some()) { receiver } else { first() };
                let bound = |it: Callable| {
                    Object::Function(Callable { skipped: it.skipped.saturating_add(given).min(16), ..it })
                };
                functions.iter().filter_map(|it| it.callable()).map(bound).collect()
            }
            CallModel::Unknown | CallModel::Read(_) | CallModel::Iterate(false) => {
                // Assume that a DI container returns an instance of the class passed to it, and a wrapper its function.
                let given = arguments().into_iter().filter_map(|object| match object {
                    Object::Class(class) => Some(Object::Instance(class)),
                    Object::Function(_) if call.model == CallModel::Unknown && !call.constructs => Some(object),
                    _ => None,
                });
                let is_collection = receiver.iter().any(|it| it.is_foreign());
                let contents = receiver.iter().filter(|it| is_collection && it.is_instance()).copied();
                let mut objects: Vec<_> = given.chain(contents).collect();
                objects.extend(
                    objects.iter().any(|it| !it.is_instance() || !self.is(Modules::Go)).then_some(Object::Library),
                );
                objects
            }
            _ => Vec::new(),
        }
    }

    /// Whether the project has a method of this name, and libraries seldom do.
    pub fn may_be_own_method(&self, name: Key) -> bool {
        self.codebase.definitions(name).any(|(_, it)| matches!(it, Definition::Method(_)))
            && !COMMON_METHODS.has_key(name)
    }

    fn guessed(&self, call: Ref, name: Key) -> Vec<Callable> {
        let classes = self.codebase.definitions(name).filter_map(|(file, definition)| match definition {
            Definition::Method(id) if self.codebase.sees(call.file, file) => Some(Ref { file, id }),
            _ => None,
        });
        let classes: Vec<_> = classes.take(MAX_GUESSED + 1).collect();
        if classes.is_empty() || classes.len() > MAX_GUESSED || name == Key::CONSTRUCTOR || COMMON_METHODS.has_key(name)
        {
            return Vec::new();
        }
        let members =
            classes.into_iter().flat_map(|class| self.member(Object::Instance(self.canonical(class)), name).to_vec());
        tidy(members.collect()).iter().filter_map(|member| member.callable()).collect()
    }

    /// Narrows overloads by argument count, then by declared type names. A filter that would leave none is skipped.
    fn choose_overloads(&self, functions: &mut Vec<Callable>, call: &Call, file: FileId) {
        if functions.len() < 2 || !matches!(self.codebase.modules(), Modules::Java | Modules::CSharp) {
            return;
        }
        let count = call.arguments.iter().filter(|it| it.passing != Passing::Block).count();
        let fits = |it: &Callable| {
            let parameters = &self.codebase.function(it.function).parameters;
            parameters.len() == count || parameters.last().is_some_and(|last| last.takes == Takes::Rest)
        };
        if functions.iter().any(fits) {
            functions.retain(fits);
        }
        let caller = self.codebase.body(file);
        for (index, argument) in call.arguments.iter().enumerate() {
            let Expr::Variable(given) = *caller.bare(argument.value).1 else { continue };
            let Some(name) = caller.type_name(given) else { continue };
            let fits = |it: &Callable| {
                let (body, own) = (self.codebase.body(it.function.file), self.codebase.function(it.function));
                own.parameters.get(index).is_some_and(|own| body.type_name(own.variable) == Some(name))
            };
            if functions.iter().any(fits) {
                functions.retain(fits);
            }
        }
    }
}
