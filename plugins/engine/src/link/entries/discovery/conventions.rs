//! The handlers that a framework finds by their base class, or by their name and their file.

use std::collections::BTreeSet;

use super::{Discovery, Found};
use crate::facts::{Key, NOTHING, Role, with_key};
use crate::link::entries::handlers::Handlers;
use crate::link::entries::patterns;
use crate::link::entries::routers::Router;
use crate::link::{Callable, Ref};
use crate::rule::paths::PathFilter;
use crate::rule::rows::{Effect, Named, Registration, Row, Subject};
use crate::syntax::languages::Modules;
use crate::syntax::tree::Span;

impl<'a> Discovery<'a> {
    /// Adds the handlers in subclasses of `bases`, and in the project's classes that a user's spec row names.
    pub(super) fn add_subclasses(&mut self, bases: BTreeSet<Key>) {
        let resolver = self.resolver;
        if !resolver.active.named.iter().any(|it| it.subject == Subject::Method) {
            return;
        }
        // Skip handlers that a route registers explicitly, since that is more precise.
        let (mut registered, mut actions) = (BTreeSet::new(), BTreeSet::new());
        for Found { handlers, registration, .. } in
            self.found.iter().filter(|it| !it.registration.parameters.is_empty())
        {
            registered.extend(handlers.functions.iter().map(|it| it.function));
            let names = registration.actions.iter().map(|(name, _)| resolver.key(name));
            actions.extend(names.flat_map(|name| handlers.classes.iter().map(move |&class| (class, name))));
        }
        let subclasses = bases.into_iter().flat_map(|name| resolver.subclasses_of(name));
        for class in BTreeSet::from_iter(subclasses.chain(resolver.active.classes.keys().copied())) {
            let names = BTreeSet::from_iter(resolver.table(class).iter().map(|&(name, _)| name));
            for name in names.into_iter().filter(|&name| !actions.contains(&(class, name))) {
                let methods = resolver.methods(class, name).into_iter().filter(|it| !registered.contains(&it.function));
                methods.for_each(|method| self.add_method(class, name, method));
            }
        }
    }

    fn add_method(&mut self, class: Ref, name: Key, method: Callable) {
        let (resolver, at) = (self.resolver, method.function);
        let (table, function, bases) =
            (&resolver.specs.model.apis, resolver.codebase.function(at), resolver.lineage(class));
        let names = || [name].into_iter().chain(function.patterns.iter().copied());
        let mut apis: Vec<_> =
            bases.apis.iter().flat_map(|&base| names().flat_map(move |name| table.members(base, name))).collect();
        apis.retain(|&api| table.word(api) != "*" || function.is_public && function.role == Role::Plain);
        apis.sort_by_key(|&api| table.word(api) == "*");
        let row =
            |api: Key| Some((table.word(api), resolver.rows(&[api], Subject::Method).find_map(Row::registration)?));
        let Some((word, registration)) = apis.into_iter().find_map(row) else { return };
        let decorators: Vec<_> =
            function.decorators.iter().flat_map(|it| resolver.apis_written(at.at(it.value))).collect();
        if resolver.rows(&decorators, Subject::Decorator).any(|row| row.has(|it| matches!(it, Effect::Trusted))) {
            return;
        }
        let handlers = Handlers { functions: vec![method], ..Handlers::default() };
        if registration.route.is_none() {
            return self.add_plain(&handlers, registration);
        }
        let (router, methods) = (self.of_class(class), self.methods(at.at(NOTHING), registration, word));
        if let Some(base) = &registration.base {
            self.routers.node(router).prefixes = vec![patterns::of_file(resolver.codebase.path(class.file), base)];
        }
        let written = (at.file, function.span);
        self.found.push(Found { registration, router, methods, handlers, written, left_out: Vec::new() });
    }

    pub(super) fn add_exports(&mut self, named: &Named, registration: &'a Registration) {
        let (resolver, codebase) = (self.resolver, self.resolver.codebase);
        let mut files: BTreeSet<_> = match named.spelt.as_str() {
            "default" | "*" => codebase.files().collect(),
            _ => codebase.definitions(named.name).map(|(file, _)| file).collect(),
        };
        let directive = registration.directive.as_deref().map(Key::named);
        let filter = std::cell::LazyCell::new(|| registration.filter());
        files.retain(|&file| {
            let outline = codebase.outline(file);
            !outline.is_test
                && directive.is_none_or(|own| outline.directives.contains(&own))
                && filter.accepts(codebase.path(file))
        });
        for file in files {
            let (body, path, mut handlers) = (codebase.body(file), codebase.path(file), Handlers::default());
            let all = body.exported.iter().take_while(|_| named.spelt == "*");
            let declared = with_key(&body.globals, named.name)
                .filter(|id| !resolver.is(Modules::Script) || body.exported.contains(id));
            let variables = declared.chain(all).flat_map(|&id| &body.variable(id).values);
            let own = variables.chain(with_key(&body.exports, named.name));
            let values: Vec<_> = own.chain(body.main_exports.iter().filter(|_| named.spelt == "default")).collect();
            values.iter().for_each(|&&id| resolver.add_handlers(Ref { file, id }, 0, &mut handlers));
            if registration.route.is_none() || values.is_empty() {
                self.add_plain(&handlers, registration);
                continue;
            }
            let methods = self.methods(Ref { file, id: NOTHING }, registration, &named.spelt);
            let methods = patterns::method_of_file(path).map_or(methods, |method| vec![method.to_uppercase()]);
            let (router, written) = (Router::File(file), (file, Span::default()));
            if let Some(base) = &registration.base {
                self.routers.node(router).prefixes = vec![patterns::of_file(path, base)];
            }
            self.found.push(Found { registration, router, methods, handlers, written, left_out: Vec::new() });
        }
    }
}

impl Registration {
    pub(super) fn is_for_file(&self, path: &str) -> bool {
        self.filter().accepts(path)
    }

    fn filter(&self) -> PathFilter {
        PathFilter::new(&self.files, &[]).expect("the globs were checked when the row was read")
    }
}
