//! The decorators that register the function or class that they decorate.

use super::{Discovery, Found};
use crate::facts::Decorator;
use crate::link::entries::handlers::Handlers;
use crate::link::entries::routers::Router;
use crate::link::entries::{Middleware, Spelling, is_trusted};
use crate::link::{Callable, Env, FileId, Object, Ref};
use crate::rule::rows::{Effect, Registration, Row, Slot, Subject};
use crate::syntax::languages::Modules;

impl<'a> Discovery<'a> {
    pub(super) fn add_decorators(&mut self, file: FileId) {
        let (resolver, body) = (self.resolver, self.resolver.codebase.body(file));
        for (class, own) in
            (0..).map(|id| Ref { file, id }).zip(&body.classes).filter(|(_, own)| !own.decorators.is_empty())
        {
            let handlers = || Handlers { classes: vec![class], ..Handlers::default() };
            let router = Router::Class(resolver.canonical(class));
            self.add_decorated(&own.decorators, (file, own.span), router, &handlers, &|it| !it.actions.is_empty());
        }
        for (at, function) in (0..).map(|id| Ref { file, id }).zip(&body.functions) {
            let class = function.class.map(|class| resolver.canonical(at.at(class)));
            let handlers = || match class.filter(|_| function.is_abstract) {
                Some(class) => {
                    let all = resolver.member(Object::Instance(class), function.name);
                    Handlers { functions: all.iter().filter_map(|it| it.callable()).collect(), ..Handlers::default() }
                }
                None => Handlers { functions: vec![Callable::of(at, Env::NONE)], ..Handlers::default() },
            };
            // An annotated interface with no implementation declares an HTTP client, not a route.
            if !function.decorators.is_empty() && !handlers().functions.is_empty() {
                let around =
                    if let Some(class) = class { self.of_class(class) } else { self.enclosing(at.at(function.parent)) };
                self.routers.node(Router::Function(at)).owners = vec![around];
                self.add_decorated(
                    &function.decorators,
                    (file, function.span),
                    Router::Function(at),
                    &handlers,
                    &|it| it.actions.is_empty(),
                );
            }
            for (index, parameter) in function.parameters.iter().enumerate() {
                let apis: Vec<_> =
                    parameter.decorators.iter().flat_map(|it| resolver.apis_written(at.at(it.value))).collect();
                let source = resolver.rows(&apis, Subject::Decorator).find_map(Row::source);
                if let Some(provenance) = source.filter(|_| !is_trusted(resolver, at, parameter)) {
                    for handler in handlers().functions {
                        let own = resolver.codebase.function(handler.function).parameters.get(index);
                        own.into_iter().for_each(|own| self.entries.add_source(handler, own.variable, provenance));
                    }
                }
            }
        }
    }

    /// `router` is the decorated function or class. A decorator that declares no route may add a prefix or a guard.
    pub(super) fn add_decorated(
        &mut self,
        decorators: &[Decorator],
        written: Spelling,
        router: Router,
        handlers: &dyn Fn() -> Handlers,
        fits: &dyn Fn(&Registration) -> bool,
    ) {
        let (resolver, file) = (self.resolver, written.0);
        // `[Route("a")]` is a route by itself, and the prefix of one beside `[HttpPost]`.
        let apis: Vec<_> = decorators.iter().flat_map(|it| resolver.apis_written(Ref { file, id: it.value })).collect();
        let has_route = resolver
            .rows(&apis, Subject::Decorator)
            .filter_map(Row::registration)
            .any(|it| it.route.is_some() && !it.is_router);
        for decorator in decorators {
            let at = Ref { file, id: resolver.codebase.body(file).bare(decorator.value).0 };
            let apis = resolver.apis_written(at);
            let word = apis.first().map_or("", |&api| resolver.specs.model.apis.word(api));
            let rows: Vec<_> = resolver.rows(&apis, Subject::Decorator).collect();
            let is_own = apis.is_empty() && resolver.is(Modules::Python) && resolver.is_own_decorator(at);
            if is_own
                || rows.iter().any(|row| row.has(|it| matches!(it, Effect::Guard(_))) && row.registration().is_none())
            {
                self.routers
                    .node(router)
                    .guards
                    .push((Middleware { written: (file, decorator.span), expr: at }, String::new()));
            }
            for registration in rows.into_iter().filter_map(Row::registration) {
                let receivers = self.routers_of(at, &resolver.given(at, Slot::Receiver));
                let guards = self.spellings(at, &registration.guards, &[]).into_iter().map(|it| (it, String::new()));
                if registration.route.is_some() && fits(registration) && !(registration.is_router && has_route) {
                    if !receivers.is_empty() {
                        self.routers.node(router).owners = receivers;
                    }
                    let methods = self.describe(at, registration, word, vec![router]);
                    self.routers.node(Router::Expr(at)).guards.extend(guards);
                    let (router, handlers, left_out) = (Router::Expr(at), handlers(), Vec::new());
                    self.found.push(Found { registration, router, methods, handlers, written, left_out });
                } else {
                    self.routers.node(router).guards.extend(guards);
                    if registration.is_router || matches!(router, Router::Class(_)) && registration.actions.is_empty() {
                        self.describe(at, registration, word, Vec::new());
                        let prefixes = std::mem::take(&mut self.routers.node(Router::Expr(at)).prefixes);
                        self.routers.node(router).prefixes.extend(prefixes);
                    }
                    if fits(registration) {
                        self.add_plain(&handlers(), registration);
                    }
                }
            }
        }
    }

    /// Whether the router is a decorator of this function, and so has its guards already.
    pub(super) fn is_within(&self, router: Router, function: Ref) -> bool {
        let body = self.resolver.codebase.body(function.file);
        body.function(function.id)
            .decorators
            .iter()
            .any(|it| Router::Expr(function.at(body.bare(it.value).0)) == router)
    }

    pub(super) fn guards_of(&self, function: Ref, decorators: &[Decorator]) -> Vec<Middleware> {
        let resolver = self.resolver;
        let is_guard = |decorator: &&Decorator| {
            let (at, is_guard) = (function.at(decorator.value), |it: &Effect| matches!(it, Effect::Guard(_)));
            resolver.rows(&resolver.apis_written(at), Subject::Decorator).any(|row| row.has(is_guard))
                || resolver.is(Modules::Python) && resolver.is_own_decorator(at)
        };
        decorators
            .iter()
            .filter(is_guard)
            .map(|it| Middleware { written: (function.file, it.span), expr: function.at(it.value) })
            .collect()
    }

    /// A class with no prefix of its own has that of its base.
    pub(super) fn of_class(&mut self, class: Ref) -> Router {
        let (resolver, lineage) = (self.resolver, self.resolver.lineage(class));
        let has_prefix = |&own: &Ref| {
            let decorators = resolver.codebase.class(own).decorators.iter();
            let apis: Vec<_> = decorators.flat_map(|it| resolver.apis_written(own.at(it.value))).collect();
            resolver.rows(&apis, Subject::Decorator).filter_map(Row::registration).any(|it| !it.path.is_empty())
        };
        if let Some(base) = lineage.classes.iter().copied().find(has_prefix).filter(|&base| base != class) {
            self.routers.node(Router::Class(class)).owners = vec![Router::Class(base)];
        }
        Router::Class(class)
    }
}
