//! Finds entry points in the calls, decorators, subclasses and exports that match spec rows.

mod arguments;
mod calls;
mod conventions;
mod decorators;
mod openapi;

use std::collections::BTreeSet;

use super::handlers::Handlers;
use super::patterns::Pattern;
use super::routers::{Router, Routers};
use super::{Entries, Route, Spelling};
use crate::link::locate::folder;
use crate::link::{Callable, Ref, Resolver};
use crate::rule::rows::{Registration, Subject};
use crate::syntax::languages::Modules;

const HTTP_METHODS: [&str; 8] = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS", "TRACE"];

struct Discovery<'a> {
    resolver: &'a Resolver<'a>,
    routers: Routers,
    /// The routes found so far. They are finished once every router is known.
    found: Vec<Found<'a>>,
    /// The calls that give every controller a prefix.
    global_prefixes: Vec<Ref>,
    entries: Entries,
}

struct Found<'a> {
    registration: &'a Registration,
    router: Router,
    methods: Vec<String>,
    handlers: Handlers,
    /// The location to report if the handler is not resolved.
    written: Spelling,
    /// The actions that `only` or `except` leave out.
    left_out: Vec<&'a str>,
}

pub fn run<'a>(resolver: &'a Resolver<'a>) -> Entries {
    let mut discovery = Discovery {
        resolver,
        routers: Routers::default(),
        found: Vec::new(),
        global_prefixes: Vec::new(),
        entries: Entries::default(),
    };
    let (mut calls, mut decorators, mut bases) = (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
    let mut operations = None;
    for named in &resolver.active.named {
        let row = resolver.specs.row(named.row);
        match (named.subject, row.registration()) {
            (Subject::Call, Some(registration)) => {
                calls.insert(named.name);
                let subclasses = resolver.subclasses_of(named.name).into_iter().take_while(|_| registration.is_router);
                calls.extend(subclasses.map(|class| resolver.codebase.class(class).name));
            }
            (Subject::Decorator, _) => decorators.extend(resolver.codebase.spellings(named.name)),
            (Subject::Method, Some(_)) => _ = bases.insert(named.owner),
            (Subject::Type, Some(registration)) if registration.reads_openapi => operations = Some(registration),
            (Subject::Type, _) => _ = bases.insert(named.name),
            (Subject::Export, Some(registration)) => discovery.add_exports(named, registration),
            _ => {}
        }
    }
    let calls: BTreeSet<_> = calls.into_iter().flat_map(|name| resolver.calls_named(name)).collect();
    calls.into_iter().for_each(|call| discovery.add_call(call));
    let files: BTreeSet<_> = decorators.into_iter().flat_map(|name| resolver.live_files_mentioning(name)).collect();
    files.into_iter().for_each(|file| discovery.add_decorators(file));
    operations.into_iter().for_each(|registration| discovery.add_operations(registration));
    discovery.add_subclasses(bases);
    discovery.add_global_prefixes();
    std::mem::take(&mut discovery.found).into_iter().for_each(|found| discovery.finish(found));
    discovery.entries
}

impl Discovery<'_> {
    /// Applies each global prefix to the classes in its file's folder and below.
    fn add_global_prefixes(&mut self) {
        let codebase = self.resolver.codebase;
        for class in self.routers.outermost_classes().into_iter().take_while(|_| !self.global_prefixes.is_empty()) {
            let is_above = |call: &&Ref| codebase.path(class.file).starts_with(folder(codebase.path(call.file)));
            let calls = self.global_prefixes.iter().filter(is_above).map(|&call| Router::Expr(call));
            self.routers.node(Router::Class(class)).owners = calls.take(1).collect();
        }
    }

    /// Adds entry points that have no route.
    fn add_plain(&mut self, handlers: &Handlers, registration: &Registration) {
        let of_class =
            |&class: &Ref| self.actions(class, registration).into_iter().flat_map(|(_, _, functions)| functions);
        let functions: Vec<_> =
            handlers.functions.iter().copied().chain(handlers.classes.iter().flat_map(of_class)).collect();
        functions
            .into_iter()
            .for_each(|function| self.entries.add_handler(self.resolver, function, registration, None));
    }

    /// The methods of a class that handle a route, each with its name and its own route, such as `GET /{id}`.
    fn actions<'r>(&self, class: Ref, registration: &'r Registration) -> Vec<(&'r str, &'r str, Vec<Callable>)> {
        let resolver = self.resolver;
        let named = registration.actions.iter().map(|(name, route)| (name.as_str(), route.as_str()));
        let all = named.chain(["ServeHTTP", "__invoke", "__call__"].map(|name| (name, "")));
        let functions = |name| {
            if name == "*" { resolver.public_methods(class) } else { resolver.methods(class, resolver.key(name)) }
        };
        all.map(|(name, route)| (name, route, functions(name))).collect()
    }

    fn finish(&mut self, Found { registration, router, methods, mut handlers, written, left_out }: Found) {
        let codebase = self.resolver.codebase;
        if self.resolver.is(Modules::Ruby) {
            let chains = self.routers.chains(router);
            let namespaces: Vec<_> = chains.iter().flat_map(|it| &it.prefixes).flat_map(|it| it.split('/')).collect();
            self.resolver.keep_in_folders(&mut handlers.classes, |it| it.file, &namespaces);
            self.resolver.keep_in_folders(&mut handlers.functions, |it| it.function.file, &namespaces);
        }
        let mut served: Vec<_> = handlers.functions.iter().map(|&function| ("", Some(function))).collect();
        for &class in &handlers.classes {
            let actions = self.actions(class, registration).into_iter().filter(|(name, ..)| !left_out.contains(name));
            served.extend(
                actions.flat_map(|(_, route, functions)| functions.into_iter().map(move |it| (route, Some(it)))),
            );
        }
        if served.is_empty() {
            // A resource has its routes even if its class is unresolved, and a class may inherit its handlers.
            let actions = registration.actions.iter().filter(|(name, _)| !left_out.contains(&name.as_str()));
            let is_resource = registration.actions.iter().any(|(_, route)| route.contains(' '));
            served =
                if is_resource { actions.map(|(_, route)| (route.as_str(), None)).collect() } else { vec![("", None)] };
        }
        for (route, handler) in served {
            let (method, suffix) = route.split_once(' ').unwrap_or((route, ""));
            let function = handler.map(|it| (it.function, codebase.function(it.function)));
            let class = function.and_then(|(at, own)| Some(at.at(own.class?))).or(handlers.classes.first().copied());
            let holder = class.map(|class| self.resolver.canonical(class));
            let holder = if let [only] = handlers.classes[..] { Some(only) } else { holder };
            let class = class.map(|class| (class.file, codebase.class(class).span));
            let own_guards = function
                .filter(|(at, _)| !self.is_within(router, *at))
                .map(|(at, own)| self.guards_of(at, &own.decorators));
            for mut chain in self.routers.chains(router) {
                chain.prefixes.push(suffix.to_owned());
                chain.guards.extend(own_guards.iter().flatten());
                let pattern = Pattern::of(&chain.prefixes);
                pattern
                    .names()
                    .for_each(|name| *self.entries.parts.entry(name).or_insert(true) &= pattern.is_segment(name));
                handler
                    .into_iter()
                    .for_each(|it| self.entries.add_handler(self.resolver, it, registration, Some(&pattern)));
                let callable = handler;
                let handler = function.map(|(at, own)| (at.file, own.span)).or(class).unwrap_or(written);
                let methods = if methods == ["ANY"] && !chain.methods.is_empty() { &chain.methods } else { &methods };
                for method in if method.is_empty() { methods.clone() } else { vec![method.to_owned()] } {
                    self.entries.routes.push(Route {
                        handler,
                        pattern: pattern.text.clone(),
                        method,
                        class,
                        guards: chain.guards.clone(),
                        function: callable,
                        holder,
                        registration: if let Router::Expr(at) = router { Some(at) } else { None },
                        parts: pattern.names().collect(),
                    });
                }
            }
        }
    }
}
