//! Reads the paths, methods, routers and guards among a registration's arguments.

use std::collections::BTreeSet;

use super::{Discovery, HTTP_METHODS};
use crate::facts::{Expr, ExprId, Key, MODULE, Text};
use crate::link::entries::Middleware;
use crate::link::entries::routers::Router;
use crate::link::{Env, Object, Ref, Resolver};
use crate::rule::rows::{Registration, Row, Slot};

impl<'a> Discovery<'a> {
    /// Fills in a registration's router node, and returns its HTTP methods.
    pub(super) fn describe(
        &mut self,
        at: Ref,
        registration: &Registration,
        word: &str,
        owners: Vec<Router>,
    ) -> Vec<String> {
        let shown =
            |text: &Text| if text.is_name { format!("<{}>", text.text.to_uppercase()) } else { text.text.clone() };
        let is_router = |text: &&Text| {
            text.is_name && !registration.mounts.is_empty() && registration.mounts.contains(&Slot::From(0))
        };
        let paths: Vec<_> = self
            .texts(at, &registration.path)
            .into_iter()
            .filter(|it| !is_router(it) && !HTTP_METHODS.contains(&it.text.as_str()))
            .map(shown)
            .collect();
        let node = self.routers.node(Router::Expr(at));
        if node.prefixes.is_empty() {
            node.prefixes = paths;
        }
        node.owners = owners;
        let methods = self.methods(at, registration, word);
        if registration.route.is_none() {
            self.routers.node(Router::Expr(at)).methods.clone_from(&methods);
        }
        methods
    }

    pub(super) fn methods(&self, at: Ref, registration: &Registration, word: &str) -> Vec<String> {
        let tidy = |text: &str| match text.to_uppercase().trim_start_matches("METHOD") {
            "ALL" | "*" => "ANY".to_owned(),
            "DEL" => "DELETE".to_owned(),
            other => other.to_owned(),
        };
        let listed = self.texts(at, &registration.methods).into_iter().map(|it| tidy(&it.text));
        let listed =
            listed.chain(registration.methods.contains(&Slot::Keyword(Key::named("name"))).then(|| tidy(word)));
        let listed: Vec<_> = listed.filter(|it| it == "ANY" || HTTP_METHODS.contains(&it.as_str())).collect();
        let own = registration.route.as_deref().map(|route| tidy(if route == "name" { word } else { route }));
        if listed.is_empty() { Vec::from_iter(own) } else { listed }
    }

    /// The routers that these expressions hold, or list.
    pub(super) fn routers_of(&self, at: Ref, exprs: &[ExprId]) -> Vec<Router> {
        let mut objects = self.resolver.union(at.file, exprs.iter().copied(), Env::NONE);
        let lists: Vec<_> = objects.iter().copied().filter(|it| matches!(it, Object::Literal(..))).collect();
        objects.extend(self.resolver.items(&lists, None));
        let sites = objects.into_iter().filter_map(|it| if let Object::Api(_, site) = it { site } else { None });
        let registers = |&site: &Ref| {
            let rows = self.resolver.rows_of_call(site, &self.resolver.targets(site, Env::NONE).apis);
            rows.into_iter()
                .filter_map(Row::registration)
                .any(|it| it.is_router || it.route.is_some() || !it.mounts.is_empty())
        };
        Vec::from_iter(BTreeSet::from_iter(sites.filter(registers).map(Router::Expr)))
    }

    pub(super) fn texts(&self, at: Ref, slots: &[Slot]) -> Vec<&'a Text> {
        let (resolver, body) = (self.resolver, self.resolver.codebase.body(at.file));
        let of_slot = |&slot: &Slot| {
            let keys = match (slot, body.expr(at.id)) {
                _ if let Some(key) = slot.key() => vec![key],
                (_, Expr::Call(call)) => Resolver::positions(call, slot).into_iter().map(Key::index).collect(),
                _ => Vec::new(),
            };
            let owners = [vec![at], resolver.options(at, slot)].concat();
            Vec::from_iter(
                owners
                    .into_iter()
                    .flat_map(|owner| keys.clone().into_iter().flat_map(move |key| body.texts(owner.id, key))),
            )
        };
        slots.iter().flat_map(of_slot).collect()
    }

    /// The arguments in these slots as middleware, except for paths and mounted routers.
    pub(super) fn spellings(&self, at: Ref, slots: &[Slot], mounted: &[Router]) -> Vec<Middleware> {
        let body = self.resolver.codebase.body(at.file);
        let Expr::Call(call) = body.expr(at.id) else { return Vec::new() };
        let is_guard = |&index: &usize| {
            let is_path = body.texts(at.id, Key::index(index)).any(|it| !it.is_name && it.text.starts_with(['/', '*']));
            let routers = self.routers_of(at, &[call.arguments[index].value]);
            !is_path && !routers.iter().any(|router| mounted.contains(router))
        };
        let indices = slots.iter().flat_map(|&slot| Resolver::positions(call, slot)).filter(is_guard);
        // String literals are not lowered to expressions, so use the call instead.
        let expr = |value: ExprId| {
            if body.texts(at.id, Key::index(0)).any(|it| !it.is_name) && value <= crate::facts::FALSE
                || matches!(body.expr(value), Expr::Collection(list) if list.items.is_empty())
            {
                at
            } else {
                at.at(value)
            }
        };
        indices
            .map(|index| call.arguments[index])
            .map(|it| Middleware { written: (at.file, it.span), expr: expr(it.value) })
            .collect()
    }

    /// The implicit router for the calls in a function, nested in that of the enclosing code.
    pub(super) fn enclosing(&mut self, function: Ref) -> Router {
        if function.id == MODULE {
            return Router::File(function.file);
        } else if !self.routers.has(Router::Function(function))
            || self.routers.node(Router::Function(function)).owners.is_empty()
        {
            let own = self.resolver.codebase.function(function);
            let outer = match own.class.filter(|_| own.name == Key::NONE && !own.is_anonymous) {
                Some(class) => self.of_class(self.resolver.canonical(function.at(class))),
                None => self.enclosing(function.at(own.parent)),
            };
            self.routers.node(Router::Function(function)).owners = vec![outer];
        }
        Router::Function(function)
    }
}
