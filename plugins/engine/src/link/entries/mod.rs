//! The entry points of a program: the functions that a framework calls, and the routes that lead to them.
//!
//! ```text
//! api = APIRouter(prefix="/api")      a router, which is known by this call
//! @api.get("/items/{name}")           a route of that router, and its handler
//! app.include_router(api)             the router is mounted in another
//! ```

mod discovery;
mod handlers;
mod library;
mod middleware;
mod patterns;
mod routers;

use std::collections::BTreeMap;

pub use library::public_functions;
pub use middleware::Middleware;
use rustc_hash::FxHashMap;

use self::patterns::Pattern;
use super::{Callable, Env, FileId, Ref, Resolver};
use crate::facts::{Expr, Key, Takes, VariableId};
use crate::rule::Provenance;
use crate::rule::rows::{Effect, Parameter, Registration, Subject};
use crate::syntax::languages::Modules;
use crate::syntax::tree::Span;

const MAX_ROUNDS: usize = 3;

/// The location of source text that is read only when routes are listed.
pub type Spelling = (FileId, Span);

#[derive(Default)]
pub struct Entries {
    pub routes: Vec<Route>,
    /// The parameters that a framework fills with a source's data.
    pub sources: BTreeMap<Callable, Vec<(VariableId, Provenance)>>,
    /// For each of those parameters, whether every route gives it one segment of its path.
    pub segments: FxHashMap<Ref, bool>,
    /// The names of path parameters, each with whether it is a single segment in every route.
    pub parts: FxHashMap<Key, bool>,
    /// The API types that a framework gives to handlers' other parameters.
    pub types: FxHashMap<Ref, Vec<Key>>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Route {
    /// The handler's name, or else where the route is registered.
    pub handler: Spelling,
    pub pattern: String,
    pub method: String,
    /// The name of the handler's class.
    pub class: Option<Spelling>,
    pub guards: Vec<Middleware>,
    pub function: Option<Callable>,
    /// The class whose object handles it.
    pub holder: Option<Ref>,
    /// The call or the decorator that makes it.
    pub registration: Option<Ref>,
    /// The names of its pattern's variable parts.
    pub parts: Vec<Key>,
}

impl Entries {
    /// Repeats discovery as it learns the types of handlers' parameters, since more handlers may be registered on
    /// those.
    pub fn of(resolver: &mut Resolver) -> Self {
        let mut entries = discovery::run(resolver);
        for _ in 1..MAX_ROUNDS {
            if !resolver.learn_types(std::mem::take(&mut entries.types)) {
                break;
            }
            entries = discovery::run(resolver);
        }
        resolver.learn_types(std::mem::take(&mut entries.types));
        entries.routes.sort();
        entries.routes.dedup_by(|a, b| {
            (a.handler, &a.pattern, &a.method, &a.guards) == (b.handler, &b.pattern, &b.method, &b.guards)
        });
        entries
    }

    /// `pattern` is that of its route, if it has one.
    fn add_handler(
        &mut self,
        resolver: &Resolver,
        handler: Callable,
        registration: &Registration,
        pattern: Option<&Pattern>,
    ) {
        let (at, body) = (handler.function, resolver.codebase.body(handler.function.file));
        let parameters = body.function(at.id).parameters.iter().skip(usize::from(handler.skipped));
        for (index, parameter) in parameters.enumerate() {
            let name = body.variable(parameter.variable).name;
            let is_named = parameter.takes == Takes::One || parameter.takes == Takes::Keyword;
            let provenance = match registration.parameter(index) {
                Parameter::Other => continue,
                _ if index == 0 && [Key::named("self"), Key::named("cls")].contains(&name) => continue,
                Parameter::Type(api) => {
                    self.types.entry(at.at(parameter.variable)).or_default().push(api);
                    continue;
                }
                _ if pattern.is_some_and(|it| it.is_closed(name)) || is_trusted(resolver, at, parameter) => continue,
                Parameter::Path if pattern.is_some_and(|it| !it.has_text(is_named.then_some(name))) => continue,
                Parameter::Path => Provenance::Remote,
                Parameter::Source(provenance) => provenance,
            };
            // These languages' servers decode a path before they route it, so no `%2F` gets into a segment.
            let decodes_first =
                matches!(resolver.codebase.modules(), Modules::Python | Modules::Java | Modules::CSharp | Modules::Php);
            *self.segments.entry(at.at(parameter.variable)).or_insert(true) &=
                decodes_first && pattern.is_some_and(|it| it.is_segment(name));
            self.add_source(handler, parameter.variable, provenance);
        }
    }

    fn add_source(&mut self, handler: Callable, parameter: VariableId, provenance: Provenance) {
        let known = self.sources.entry(Callable::of(handler.function, handler.env)).or_default();
        known.extend(Some((parameter, provenance)).filter(|new| !known.contains(new)));
    }
}

impl Registration {
    pub(super) fn parameter(&self, index: usize) -> Parameter {
        self.parameters
            .get(index)
            .or(self.parameters.last().filter(|_| self.repeats))
            .copied()
            .unwrap_or(Parameter::Other)
    }
}

/// Whether a parameter is not a source: it is an enum, or a spec trusts its type, default or decorator.
fn is_trusted(resolver: &Resolver, function: Ref, parameter: &crate::facts::Parameter) -> bool {
    let variable = resolver.codebase.variable(function.at(parameter.variable));
    if variable.declared_type.is_some_and(|written| resolver.is_enum(function.at(written))) {
        return true;
    }
    let written = variable.declared_type.into_iter().chain(variable.values.first().copied());
    let written = written.chain(parameter.decorators.iter().map(|it| it.value));
    // `@Param("id", ParseUUIDPipe)`
    let body = resolver.codebase.body(function.file);
    let calls = parameter
        .decorators
        .iter()
        .filter_map(|it| if let Expr::Call(call) = body.bare(it.value).1 { Some(call) } else { None });
    let written = written.chain(calls.flat_map(|call| &call.arguments).map(|it| it.value));
    let mut apis: Vec<_> = written.flat_map(|id| resolver.apis_written(function.at(id))).collect();
    for object in resolver.union(function.file, variable.declared_type, Env::NONE) {
        if let super::Object::Instance(class) = object {
            // A service that the framework injects.
            if resolver.codebase.class(class).is_interface
                && matches!(resolver.codebase.modules(), Modules::CSharp | Modules::Php)
            {
                return true;
            }
            apis.extend(&resolver.lineage(class).apis);
        }
    }
    // A custom annotation means that the project's own argument resolver supplies the value.
    let annotations = resolver.union(function.file, parameter.decorators.iter().map(|it| it.value), Env::NONE);
    if resolver.is(Modules::Java) && annotations.iter().any(|it| !it.is_foreign()) {
        return true;
    }
    let apis: Vec<_> = apis.into_iter().flat_map(|api| resolver.specs.model.apis.with_bases(api)).collect();
    let mut rows =
        [Subject::Type, Subject::Call, Subject::Decorator].into_iter().flat_map(|it| resolver.rows(&apis, it));
    rows.any(|row| row.has(|effect| matches!(effect, Effect::Trusted)))
}
