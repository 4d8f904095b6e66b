//! The calls that register handlers, and those that make and mount routers.

use super::{Discovery, Found, HTTP_METHODS};
use crate::facts::{Expr, ExprId, FALSE, Key, MODULE, with_key};
use crate::link::entries::handlers::Handlers;
use crate::link::entries::routers::Router;
use crate::link::entries::{Middleware, Spelling, patterns};
use crate::link::{Env, Object, Ref};
use crate::rule::rows::{Registration, Row, Slot};
use crate::syntax::languages::Modules;

impl<'a> Discovery<'a> {
    pub(super) fn add_call(&mut self, at: Ref) {
        let (resolver, body) = (self.resolver, self.resolver.codebase.body(at.file));
        let Expr::Call(call) = body.expr(at.id) else { return };
        // In a Ruby method, a bare `head` or `delete` is a call on `self`, not a route.
        let mut around =
            std::iter::successors(Some(call.within), |&id| (id != MODULE).then(|| body.function(id).parent));
        let is_bare = body.receiver(call).and_then(|it| body.root(it)).is_none_or(|it| body.variable(it).is_receiver);
        let is_method = |id| id != MODULE && !body.function(id).is_anonymous && body.function(id).name != Key::NONE;
        if resolver.is(Modules::Ruby) && is_bare && around.any(is_method) {
            return;
        }
        let apis = if call.decorates { Vec::new() } else { resolver.targets(at, Env::NONE).apis.clone() };
        let word =
            apis.iter().map(|&api| resolver.specs.model.apis.word(api)).find(|&it| it != "*").unwrap_or_default();
        for registration in resolver.rows_of_call(at, &apis).into_iter().filter_map(Row::registration) {
            let mut owners = self.routers_of(at, &resolver.given(at, Slot::Receiver));
            if owners.is_empty() {
                owners.push(self.enclosing(at.at(call.within)));
            }
            let makes = registration.route.is_some() || registration.is_router || !registration.mounts.is_empty();
            if let Some(slot) = registration.each {
                let mut objects = resolver.union(at.file, resolver.given(at, slot), Env::NONE);
                objects.extend(resolver.items(&objects, None));
                for object in objects {
                    if let Object::Literal(own, _) = object
                        && !self.texts(own, &registration.path).is_empty()
                    {
                        self.register(own, registration, word, owners.clone(), (at.file, call.span));
                    }
                }
            } else if makes || !registration.handlers.is_empty() && registration.guards.is_empty() {
                self.register(at, registration, word, owners, (at.file, call.span));
            } else {
                self.modify(at, registration, &owners);
            }
        }
    }

    /// `at` is a call, or an object that describes a route.
    fn register(&mut self, at: Ref, registration: &'a Registration, word: &str, owners: Vec<Router>, whole: Spelling) {
        let (resolver, own) = (self.resolver, Router::Expr(at));
        let methods = self.describe(at, registration, word, owners);
        let has_default = registration.handlers.is_empty() && registration.route.is_some();
        let slots = if has_default { &[Slot::Last][..] } else { &registration.handlers };
        let mut given: Vec<_> =
            slots.iter().flat_map(|&slot| resolver.given(at, slot)).filter(|&id| id > FALSE).collect();

        // A router in the handler's place is mounted there.
        let mut mounted = self.routers_of(at, given.last().map(std::slice::from_ref).unwrap_or_default());
        mounted.retain(|&router| router != own);
        let is_route = registration.route.is_some() && mounted.is_empty();
        mounted.extend(self.mounted(at, &registration.mounts).into_iter().filter(|&router| router != own));
        self.mount(at, registration, &mounted);

        // All but the last are middleware, which gets the same parameters.
        let last = given.pop_if(|_| is_route);
        self.add_middleware(at, &given, registration);
        let written = last.and_then(|last| self.spelling(at, last));
        let guards = match registration.guards[..] {
            [] if is_route => given
                .iter()
                .filter_map(|&id| Some(Middleware { written: self.spelling(at, id)?, expr: at.at(id) }))
                .collect(),
            _ => [self.spellings(at, &registration.guards, &mounted), self.passed_to_base(at, registration)].concat(),
        };
        let guards = guards.into_iter().filter(|guard| Some(guard.written) != written);
        self.routers.node(own).guards.extend(guards.map(|guard| (guard, String::new())));
        if is_route {
            let (handlers, written) = (Handlers::default(), written.unwrap_or(whole));
            self.add_route(
                at,
                slots,
                last,
                Found { registration, router: own, methods, handlers, written, left_out: Vec::new() },
            );
        }
    }

    /// The guards that a subclass of a router gives to its base's constructor.
    fn passed_to_base(&self, at: Ref, registration: &Registration) -> Vec<Middleware> {
        let (resolver, mut all) = (self.resolver, Vec::new());
        let targets = resolver.targets(at, Env::NONE);
        for constructor in targets.classes.iter().flat_map(|(_, own)| own).map(|it| it.function) {
            let body = resolver.codebase.body(constructor.file);
            let is_within = |&&id: &&ExprId| matches!(body.expr(id), Expr::Call(call) if call.within == constructor.id);
            let calls = with_key(&body.calls, Key::CONSTRUCTOR).filter(is_within);
            all.extend(calls.flat_map(|&id| self.spellings(constructor.at(id), &registration.guards, &[])));
        }
        all
    }

    fn mount(&mut self, at: Ref, registration: &Registration, mounted: &[Router]) {
        let mut around = Router::Expr(at);
        if let Some(within) = &registration.within {
            let between = self.routers.node(Router::Within(at));
            (between.prefixes, between.owners, around) = (vec![within.clone()], vec![around], Router::Within(at));
        }
        mounted.iter().for_each(|&router| self.routers.node(router).mounts.push(around));
        self.global_prefixes.extend(registration.mounts.contains(&Slot::Keyword(Key::named("all"))).then_some(at));
    }

    fn add_route(&mut self, at: Ref, slots: &[Slot], handler: Option<ExprId>, mut found: Found<'a>) {
        let (resolver, registration, texts) = (self.resolver, found.registration, self.texts(at, slots));
        handler.into_iter().for_each(|id| resolver.add_handlers(at.at(id), 0, &mut found.handlers));
        let takes_names = matches!(resolver.codebase.modules(), Modules::Php | Modules::Ruby);
        if takes_names && found.handlers.functions.is_empty() {
            resolver.add_named_handlers(at, &texts, handler.as_slice(), &mut found.handlers);
        }
        let (path, prefixes) = (resolver.codebase.path(at.file), &mut self.routers.node(found.router).prefixes);
        if let Some(base) = &registration.base {
            if !registration.is_for_file(path) {
                return self.add_plain(&found.handlers, registration);
            }
            *prefixes = vec![patterns::of_file(path, base)];
            found.methods = patterns::method_of_file(path).map_or(found.methods, |own| vec![own.to_uppercase()]);
        }
        // `app.get("setting")` and `cache.get(key, fallback)` register nothing.
        let is_resolved = !found.handlers.functions.is_empty() || !found.handlers.classes.is_empty();
        let is_given = handler.is_some() || takes_names && !(prefixes.is_empty() && texts.is_empty());
        if !is_given || !is_resolved && prefixes.is_empty() && !registration.path.is_empty() {
            return;
        }
        // `HandleFunc("GET /items", ...)`
        for prefix in prefixes {
            if let Some((method, path)) = prefix.clone().split_once(' ').filter(|it| HTTP_METHODS.contains(&it.0)) {
                (found.methods, *prefix) = (vec![method.to_owned()], path.trim_start().to_owned());
            }
        }
        let listed = |key| Vec::from_iter(self.texts(at, &[Slot::Keyword(Key::named(key))]).iter().map(|it| &*it.text));
        let (only, except) = (listed("only"), listed("except"));
        let names = registration.actions.iter().map(|(name, _)| name.as_str());
        found.left_out =
            names.filter(|name| except.contains(name) || !only.is_empty() && !only.contains(name)).collect();
        for &class in &found.handlers.classes {
            self.routers.node(Router::Class(class)).mounts.push(found.router);
        }
        // `Router("/items", &Items{}, "get,head:List;post:Add")`
        let mapping = texts.iter().filter(|it| !it.is_name && !takes_names).flat_map(|it| it.text.split(';'));
        let mapping: Vec<_> = mapping.filter_map(|entry| entry.split_once(':')).collect();
        for (methods, name) in &mapping {
            let functions =
                found.handlers.classes.iter().flat_map(|&class| resolver.methods(class, resolver.key(name)));
            let handlers = Handlers { functions: functions.collect(), ..Handlers::default() };
            let methods = methods.split(',').map(|it| it.to_uppercase().replace('*', "ANY")).collect();
            self.found.push(Found { methods, handlers, left_out: Vec::new(), ..found });
        }
        self.found.extend(mapping.is_empty().then_some(found));
    }

    fn add_middleware(&mut self, at: Ref, given: &[ExprId], registration: &Registration) {
        let mut middleware = Handlers::default();
        given.iter().for_each(|&id| self.resolver.add_handlers(at.at(id), 0, &mut middleware));
        self.add_plain(&middleware, registration);
    }

    /// A call that adds guards, methods or a prefix to the router or the route that it is made on.
    fn modify(&mut self, at: Ref, registration: &'a Registration, owners: &[Router]) {
        let given: Vec<_> = registration.guards.iter().flat_map(|&slot| self.resolver.given(at, slot)).collect();
        self.add_middleware(at, &given, registration);
        // Middleware passed along with a mounted router applies only to that router.
        let is_mount = !self.routers_of(at, &given).is_empty();
        let start =
            self.texts(at, &[Slot::Position(0)]).first().map(|it| it.text.clone()).filter(|it| it.starts_with('/'));
        let guards = self.spellings(at, &registration.guards, &[]).into_iter().filter(|_| !is_mount);
        let guards: Vec<_> = guards.map(|guard| (guard, start.clone().unwrap_or_default())).collect();
        let (methods, paths) = (self.methods(at, registration, ""), self.texts(at, &registration.path));
        for &owner in owners {
            let node = self.routers.node(owner);
            node.guards.extend(guards.iter().cloned());
            node.methods.extend(methods.iter().cloned());
            node.prefixes.extend(paths.iter().filter(|it| !it.is_name).map(|it| it.text.clone()));
        }
    }

    /// What a call mounts: routers, or else modules, classes and the functions that register routes.
    fn mounted(&self, at: Ref, slots: &[Slot]) -> Vec<Router> {
        let (resolver, codebase) = (self.resolver, self.resolver.codebase);
        let given: Vec<_> = slots.iter().flat_map(|&slot| resolver.given(at, slot)).collect();
        let (mut routers, mut objects) = (self.routers_of(at, &given), resolver.union(at.file, given, Env::NONE));
        if slots.contains(&Slot::From(0)) {
            return routers;
        } else if !routers.is_empty() {
            objects.retain(|it| matches!(it, Object::Literal(..)));
        }
        let lists: Vec<_> = objects.iter().copied().filter(|it| matches!(it, Object::Literal(..))).collect();
        routers.extend(objects.into_iter().chain(resolver.items(&lists, None)).filter_map(|object| match object {
            Object::Module(file) => Some(Router::File(file)),
            Object::Function(callable) => Some(Router::Function(callable.function)),
            Object::Class(class) | Object::Exact(class) => Some(Router::Class(class)),
            _ => None,
        }));
        for text in self.texts(at, slots).into_iter().filter(|it| !it.is_name) {
            let location = codebase.locator.locate(codebase.modules(), at.file, &text.text);
            routers.extend(location.into_iter().flat_map(|it| codebase.locator.files_of(it)).map(Router::File));
        }
        routers
    }

    /// The location of one of a call's arguments.
    fn spelling(&self, at: Ref, value: ExprId) -> Option<Spelling> {
        let Expr::Call(call) = self.resolver.codebase.body(at.file).expr(at.id) else { return None };
        call.arguments.iter().find(|it| it.value == value).map(|it| (at.file, it.span))
    }
}
