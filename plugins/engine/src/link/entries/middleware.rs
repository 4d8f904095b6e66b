//! Queries about the middleware that runs before a route's handler.

use super::{Route, Spelling};
use crate::facts::{Cues, Expr, Key, MODULE, with_key};
use crate::link::{Env, Object, Ref, Resolver};
use crate::rule::rows::{Effect, Row, Subject};
use crate::syntax::languages::Modules;

/// The Rails calls that add (`true`) or skip (`false`) a filter before a controller's actions.
const FILTERS: [(&str, bool); 4] =
    [("before_action", true), ("prepend_before_action", true), ("skip_before_action", false), ("middleware", true)];

/// A decorator, or an argument of a router, that runs before a handler.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Middleware {
    pub written: Spelling,
    pub expr: Ref,
}

impl Route {
    /// Whether the route bypasses the middleware: a Python decorator above the route's own is applied too late.
    pub fn is_past(&self, resolver: &Resolver, middleware: &Middleware) -> bool {
        let Some((at, handler)) = self.registration.zip(self.function).filter(|_| resolver.is(Modules::Python)) else {
            return false;
        };
        let (body, decorators) =
            (resolver.codebase.body(at.file), &resolver.codebase.function(handler.function).decorators);
        let position = |wanted: Ref| {
            decorators
                .iter()
                .position(|it| handler.function.at(body.bare(it.value).0) == wanted.at(body.bare(wanted.id).0))
        };
        let is_on_router = matches!(body.expr(at.id), Expr::Call(call) if body.receiver(call).is_some());
        let is_here = handler.function.file == at.file && middleware.expr.file == at.file && self.holder.is_none();
        is_here && is_on_router && position(middleware.expr).zip(position(at)).is_some_and(|(own, route)| own < route)
    }
}

impl Resolver<'_> {
    /// Whether a decorator makes a route or a router.
    pub fn registers(&self, at: Ref) -> bool {
        self.rows(&self.apis_written(at), Subject::Decorator).any(|row| row.registration().is_some())
    }

    /// Whether it is FastAPI's `Depends(...)` or its like, or a type that is annotated with one.
    pub fn is_dependency(&self, at: Ref) -> bool {
        let is_dependency = |row: &Row| row.has(|it| matches!(it, Effect::Trusted)) && row.registration().is_some();
        let apis = if self.is(Modules::Python) { self.apis_written(at) } else { Vec::new() };
        self.rows(&apis, Subject::Call).any(is_dependency)
    }

    /// The parts of the `Annotated[User, Depends(...)]` that a type's name stands for, or else the type itself.
    pub fn unaliased(&self, at: Ref) -> Ref {
        let body = self.codebase.body(at.file);
        let written = if let Expr::Type(name, _) = *body.bare(at.id).1 { name } else { at.id };
        let Some(name) = body.last_name(written) else { return at };
        let of_file = |file| {
            let own = self.codebase.body(file);
            let variables = own.variables.iter().filter(|it| it.name == name && it.owner == MODULE);
            variables.flat_map(|it| &it.values).find_map(|&value| match *own.bare(value).1 {
                Expr::Item(_, id, _) => Some(Ref { file, id }),
                _ => None,
            })
        };
        let defining = self.codebase.definitions(name).map(|(file, _)| file);
        [at.file].into_iter().chain(defining).find_map(of_file).unwrap_or(at)
    }

    /// The methods that a controller's filters run before one of its actions, each with the cues of its name.
    pub fn filters(&self, class: Ref, action: Ref) -> Vec<(Key, Cues)> {
        let (name, mut all) = (self.codebase.function(action).name, Vec::new());
        let takes_filters = self.is(Modules::Ruby);
        for &own in self.lineage(class).classes.iter().rev().take_while(|_| takes_filters) {
            let body = self.codebase.body(own.file);
            for (filter, adds) in FILTERS {
                for &id in with_key(&body.calls, Key::named(filter)) {
                    let Expr::Call(call) = body.expr(id) else { continue };
                    let lists = |key| body.texts(id, Key::named(key)).map(|it| self.key(&it.text)).collect::<Vec<_>>();
                    let (only, except) = (lists("only"), lists("except"));
                    let is_in_class =
                        body.function(call.within).class.is_some_and(|it| self.canonical(own.at(it)) == own);
                    if is_in_class && !except.contains(&name) && (only.is_empty() || only.contains(&name)) {
                        let named = call
                            .arguments
                            .iter()
                            .filter(|it| it.passing == crate::facts::Passing::Position)
                            .filter_map(|it| it.key);
                        named.for_each(|key| {
                            if adds { all.push((key, body.cues(key))) } else { all.retain(|it| it.0 != key) }
                        });
                    }
                }
            }
        }
        all
    }

    /// The strings that a call is given, as Laravel's `middleware("auth")` is.
    pub fn texts_of(&self, at: Ref) -> Vec<(Key, Cues)> {
        let body = self.codebase.body(at.file);
        let own = body.texts.iter().filter(|it| it.owner == at.id && !it.is_name);
        own.map(|it| (self.key(&it.text), body.cues(self.key(&it.text)))).collect()
    }

    /// Where the name of a call, a function or a class is written.
    pub fn spelling_of(&self, at: Ref) -> Option<Spelling> {
        let named = match self.codebase.body(at.file).expr(at.id) {
            Expr::Call(call) => return Some((at.file, call.span)),
            &Expr::Type(name, _) => at.at(name),
            _ => at,
        };
        self.objects(named, Env::NONE).iter().find_map(|object| match *object {
            Object::Function(own) => Some((own.function.file, self.codebase.function(own.function).span)),
            Object::Class(own) => Some((own.file, self.codebase.class(own).span)),
            _ => None,
        })
    }

    /// Whether it names a class with a base that the project does not hold.
    pub fn extends_library(&self, at: Ref) -> bool {
        self.objects(at, Env::NONE).iter().any(|it| matches!(*it, Object::Class(class) if self.lineage(class).is_open))
    }

    /// Whether a variable is imported by a relative path, whether or not that was found.
    pub fn is_own_import(&self, variable: Ref) -> bool {
        let body = self.codebase.body(variable.file);
        body.variable(variable.id).values.iter().any(|&value| {
            let module = if let Expr::Field(module, _) = *body.expr(value) { module } else { value };
            matches!(body.expr(module), Expr::Import(name) if name.starts_with('.'))
        })
    }

    /// The union of the cues of a class's member names, including inherited ones.
    pub fn member_cues(&self, class: Ref) -> Cues {
        let (lineage, codebase) = (self.lineage(class), self.codebase);
        let of_class = |own: &Ref| {
            codebase
                .class(*own)
                .members
                .iter()
                .fold(Cues::empty(), |all, (name, _)| all | codebase.body(own.file).cues(*name))
        };
        lineage.classes.iter().map(of_class).collect()
    }

    /// Whether the names in some non-test file have these cues.
    pub fn speaks_of(&self, cues: Cues) -> bool {
        self.codebase.files().map(|file| self.codebase.outline(file)).any(|it| !it.is_test && it.cues.contains(cues))
    }
}
