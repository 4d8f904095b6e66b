//! Works out what protects a route: its middleware and decorators, its class, its dependencies, the application's own
//! configuration, and the checks in its handler.

mod judgment;

use rustc_hash::FxHashMap;

use self::judgment::{Judgment, name_of, named};
use super::walk::{Behaviour, Inputs, Origins, Walker};
use super::{Guard, Kind, Protection};
use crate::facts::{Cues, Decorator, Expr, Key, Parameter};
use crate::link::{Callable, Entries, Env, Middleware, Ref, Resolver, Route};
use crate::syntax::languages::Modules;

/// The members of a view's class that list its guards, and the methods that run before its handlers.
const LISTING: &str = "decorators method_decorators permission_classes";
const PREPARING: &str = "dispatch get_object get_queryset initial prepare test_func";

pub struct Finder<'a> {
    resolver: &'a Resolver<'a>,
    entries: &'a Entries,
    walker: Walker<'a>,
    judged: FxHashMap<Ref, Judgment>,
    global: Option<Guard>,
}

impl<'a> Finder<'a> {
    pub fn new(resolver: &'a Resolver<'a>, entries: &'a Entries) -> Self {
        let global = resolver.speaks_of(Cues::GLOBAL).then(|| named(Key::named("global"), Cues::empty(), None));
        Self { resolver, entries, walker: Walker::new(resolver), judged: FxHashMap::default(), global }
    }

    pub fn protection(&mut self, route: &'a Route) -> Protection<'a> {
        let (mut all, mut idle, mut session) = (Judgment::default(), Vec::new(), None);
        for middleware in &route.guards {
            let judgment = self.judge(middleware.expr, Some(middleware.written), 0);
            if judgment.guards.is_empty() && self.is_named_for_sessions(middleware.expr) {
                session = Some(middleware.written);
            }
            if route.is_past(self.resolver, middleware) { idle.extend(judgment.guards) } else { all.add(judgment) }
        }
        let mut behaviour = Behaviour::default();
        if let Some(handler) = route.function {
            self.add_decorators(route, handler.function, &mut all, &mut idle);
            route.holder.into_iter().for_each(|class| self.add_class(class, handler.function, &mut all));
            let inputs = self.inputs(handler.function, Some(route), &mut all, 0);
            behaviour = Behaviour::clone(&self.walker.behaviour(handler, inputs, false));
        }
        let Behaviour { result, guards, accesses, leak, stores_password, privileges, cues, reads_caller } = behaviour;
        let checks_record = guards.iter().any(|it| Kind::TYING.contains(&it.kind));
        let returns_whole = result.contains(Origins::WHOLE) && !self.has_response_model(route);
        let leak = leak.or(returns_whole.then_some(route.handler)).filter(|_| !cues.contains(Cues::PASSWORD));
        all.add(Judgment { guards, cues, ..Judgment::default() });
        let Judgment { mut guards, is_public, cues, .. } = all;
        guards.extend(self.global.filter(|_| !is_public));
        let mut seen = Vec::new();
        guards.retain(|guard| {
            !seen.contains(&(guard.key, guard.kind)) && {
                seen.push((guard.key, guard.kind));
                true
            }
        });
        Protection {
            route,
            guards,
            idle,
            accesses,
            queries: std::mem::take(&mut self.walker.queries),
            ignored: std::mem::take(&mut self.walker.ignored),
            is_public,
            privileges,
            leak,
            session,
            stores_password,
            cues,
            checks_record,
            reads_caller,
        }
    }

    fn is_named_for_sessions(&self, middleware: Ref) -> bool {
        let body = self.resolver.codebase.body(middleware.file);
        name_of(self.resolver, middleware).is_some_and(|name| body.cues(name).contains(Cues::CALLER | Cues::COOKIE))
    }

    /// FastAPI and its like send only the fields of the declared type.
    fn has_response_model(&self, route: &Route) -> bool {
        let Some(at) = route.function.map(|it| it.function).filter(|_| self.resolver.is(Modules::Python)) else {
            return false;
        };
        let (body, function) = (self.resolver.codebase.body(at.file), self.resolver.codebase.function(at));
        let has_options =
            |it: &Decorator| matches!(body.bare(it.value).1, Expr::Call(call) if call.arguments.len() > 1);
        function.decorators.len() > 1
            || function.decorators.iter().any(has_options)
            || function.results.iter().any(|&it| matches!(body.bare(it).1, Expr::Type(..)))
    }

    /// Adds the guards from the handler's and its class's decorators, except those that the route already lists.
    fn add_decorators(&mut self, route: &Route, function: Ref, all: &mut Judgment, idle: &mut Vec<Guard>) {
        let decorators = self.resolver.codebase.function(function).decorators.iter();
        let of_class = route.holder.into_iter().flat_map(|class| self.resolver.lineage(class).classes.clone());
        let of_class =
            of_class.flat_map(|class| self.resolver.codebase.class(class).decorators.iter().map(move |it| (class, it)));
        for (owner, decorator) in decorators.map(|it| (function, it)).chain(of_class).collect::<Vec<_>>() {
            let middleware = Middleware { written: (owner.file, decorator.span), expr: owner.at(decorator.value) };
            if !route.guards.iter().any(|it| it.written == middleware.written)
                && !self.resolver.registers(middleware.expr)
            {
                let judgment = self.judge(middleware.expr, Some(middleware.written), 0);
                if route.is_past(self.resolver, &middleware) { idle.extend(judgment.guards) } else { all.add(judgment) }
            }
        }
    }

    /// Adds the guards that a handler gets from its class: bases, guard lists, dependencies, and Rails' filters.
    fn add_class(&mut self, class: Ref, handler: Ref, all: &mut Judgment) {
        let (resolver, mut declared) = (self.resolver, Vec::new());
        for &own in &resolver.lineage(class).classes {
            let (body, definition) = (resolver.codebase.body(own.file), resolver.codebase.class(own));
            for &base in &definition.bases {
                let name = body.last_name(base).filter(|&name| body.cues(name).contains(Cues::GUARD));
                all.guards.extend(
                    name.filter(|_| resolver.is(Modules::Python)).map(|name| named(name, body.cues(name), None)),
                );
            }
            for &(name, value) in definition.members.iter().filter(|(name, _)| !declared.contains(name)) {
                let value = if let Expr::Assign(assign) = body.bare(value).1 { assign.value } else { value };
                if LISTING.split(' ').any(|it| Key::named(it) == name) || resolver.is_dependency(own.at(value)) {
                    all.add(self.judge(own.at(value), None, 0));
                }
            }
            declared.extend(definition.members.iter().map(|&(name, _)| name));
        }
        let filters = resolver.filters(class, handler);
        let prepared = PREPARING.split(' ').map(|name| resolver.key(name)).filter(|_| resolver.is(Modules::Python));
        for (name, cues) in filters.into_iter().chain(prepared.map(|name| (name, Cues::empty()))) {
            let methods = resolver.methods(class, name);
            if cues.contains(Cues::GUARD) && (methods.is_empty() || cues.contains(Cues::ADMIN)) {
                all.guards.push(named(name, cues, None));
            }
            for method in methods.into_iter().filter(|it| it.function != handler) {
                let behaviour = self.walker.behaviour(method, Inputs::new(), false);
                let written = Some((method.function.file, resolver.codebase.function(method.function).span));
                all.guards.extend(behaviour.guards.iter().map(|guard| Guard { key: name, written, ..*guard }));
                let scopes = behaviour.accesses.iter().any(|it| it.is_scoped && it.by_id);
                all.guards.extend(scopes.then_some(Guard {
                    kind: Kind::Owner,
                    key: name,
                    written,
                    is_for_admins: false,
                }));
            }
        }
    }

    /// The origins of each parameter. Injected dependencies are also analysed as guards, and added to `all`.
    fn inputs(&mut self, function: Ref, route: Option<&Route>, all: &mut Judgment, depth: usize) -> Inputs {
        let (resolver, body) = (self.resolver, self.resolver.codebase.body(function.file));
        let sources = self.entries.sources.range(Callable::of(function, Env::NONE)..);
        let sources = sources.take_while(|(own, _)| own.function == function).flat_map(|(_, own)| own);
        let sources: Vec<_> = sources.map(|&(variable, _)| variable).collect();
        let mut of = |parameter: &Parameter| {
            let variable = body.variable(parameter.variable);
            let written = variable.values.first().copied().into_iter().chain(variable.declared_type);
            if let Some(dependency) = written.map(|id| function.at(id)).find(|&it| resolver.is_dependency(it)) {
                let judgment = self.judge(resolver.unaliased(dependency), None, depth + 1);
                // A library's scheme, such as that for bearer tokens, gives the caller's credentials.
                let is_caller = !judgment.guards.is_empty()
                    || judgment.gives.is_empty() && body.cues(variable.name).contains(Cues::SECRET);
                let gives = if is_caller { Origins::CALLER | Origins::PERSON } else { judgment.gives };
                all.add(judgment);
                return gives;
            }
            let names = parameter.decorators.iter().filter_map(|it| name_of(resolver, function.at(it.value)));
            let declared =
                names.chain(body.type_name(parameter.variable)).fold(Cues::empty(), |all, name| all | body.cues(name));
            let (own, is_source) = (body.cues(variable.name), sources.contains(&parameter.variable));
            let is_part = route.is_some_and(|it| it.parts.contains(&variable.name));
            if declared.contains(Cues::CALLER)
                || !is_source && !is_part && own.intersects(Cues::USER | Cues::CALLER) && !own.contains(Cues::ID)
            {
                Origins::CALLER | Origins::PERSON
            } else if is_part || own.contains(Cues::ID) {
                Origins::CLIENT | Origins::ID
            } else if is_source && !own.contains(Cues::REQUEST) && variable.name != Key::NONE {
                super::walk::select(Origins::CLIENT, own)
            } else if is_source
                || (own | declared).contains(Cues::REQUEST)
                || variable.declared_type.is_none()
                || variable.name == Key::NONE
            {
                Origins::REQUEST
            } else {
                Origins::empty()
            }
        };
        body.function(function.id).parameters.iter().map(|parameter| (parameter.variable, of(parameter))).collect()
    }
}
