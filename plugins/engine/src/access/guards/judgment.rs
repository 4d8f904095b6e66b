//! Decides whether a piece of middleware is a guard: from a spec row, from its code, or else from its name.

use super::Finder;
use crate::access::walk::Origins;
use crate::access::{Guard, Kind};
use crate::facts::{Body, Call, Cues, Expr, ExprId, Key, Role};
use crate::link::{Callable, Env, Object, Ref, Resolver, Spelling};
use crate::rule::rows::{Effect, Subject};
use crate::syntax::languages::Modules;

/// The deepest nesting of wrappers, lists and dependencies that is followed.
const MAX_DEPTH: usize = 4;
/// The methods that frameworks call on a guard class.
const ASKING: &str = "__call__ __invoke canActivate dispatch handle handleRequest has_object_permission has_permission preHandle test_func use";

/// The result of analysing a piece of middleware.
#[derive(Clone, Default)]
pub(super) struct Judgment {
    pub guards: Vec<Guard>,
    pub is_public: bool,
    pub gives: Origins,
    pub cues: Cues,
}

impl Finder<'_> {
    /// Analyses the middleware at `at`, with caching. `written` locates the name to report it under.
    pub(super) fn judge(&mut self, at: Ref, written: Option<Spelling>, depth: usize) -> Judgment {
        if let Some(known) = self.judged.get(&at) {
            return known.clone();
        } else if depth > MAX_DEPTH {
            return Judgment::default();
        }
        self.judged.insert(at, Judgment::default());
        let judgment = self.judge_anew(at, written, depth);
        self.judged.insert(at, judgment.clone());
        judgment
    }

    fn judge_anew(&mut self, at: Ref, written: Option<Spelling>, depth: usize) -> Judgment {
        let (resolver, body, mut all) = (self.resolver, self.resolver.codebase.body(at.file), Judgment::default());
        let (id, expr) = body.bare(at.id);
        let mut parts: Vec<ExprId> = match expr {
            Expr::Collection(list) => list.items.iter().map(|&(_, item)| item).collect(),
            Expr::Call(call) => call.arguments.iter().map(|it| it.value).collect(),
            Expr::Operator(parts) | Expr::Mix(parts) => parts.clone(),
            Expr::Type(_, parts) => parts.to_vec(),
            _ => Vec::new(),
        };
        parts.retain(|&part| {
            !matches!(body.bare(part).1, Expr::Field(..))
                || !self.functions_of(at.at(part)).is_empty()
                || body.last_name(part).is_some_and(|it| body.cues(it).intersects(Cues::GUARD | Cues::PUBLIC))
        });
        // Nested type annotations do not count towards the depth limit.
        let inner = depth + usize::from(!matches!(expr, Expr::Type(..)));
        parts.into_iter().for_each(|part| all.add(self.judge(at.at(part), None, inner)));
        let name = name_of(resolver, at);
        let arguments = if let Expr::Call(call) = expr { argument_names(body, call) } else { Vec::new() };
        let cues = name.map_or(Cues::empty(), |name| body.cues(name));
        let told = arguments.iter().map(|&it| body.cues(it)).collect::<Cues>() & (Cues::ADMIN | Cues::FILTER);
        (all.cues, all.is_public) = (all.cues | cues | told, all.is_public || (cues | told).contains(Cues::PUBLIC));
        if cues.intersects(Cues::PUBLIC | Cues::FILTER) {
            return Judgment { guards: Vec::new(), ..all };
        }
        // The arguments are part of the key, so that `requires(EDIT)` differs from `requires(VIEW)`.
        let key = arguments.into_iter().fold(name.unwrap_or(Key::NONE), Key::then);
        let functions = self.functions_of(at.at(id));
        let written = written.or_else(|| resolver.spelling_of(at.at(id)));
        let mut own = Vec::from_iter(self.by_row(at).map(|kind| Guard { kind, key, written, is_for_admins: false }));
        for &function in &functions {
            let inputs = self.inputs(function.function, None, &mut all, depth);
            let behaviour = self.walker.behaviour(function, inputs, true);
            (all.gives, all.cues) = (all.gives | behaviour.result, all.cues | behaviour.cues);
            own.extend(behaviour.guards.iter().map(|guard| Guard { key, written, ..*guard }));
            let denies = behaviour.cues.intersects(Cues::UNAUTHORIZED | Cues::FORBIDDEN);
            let decides = behaviour.result.contains(Origins::CALLER)
                && resolver.codebase.function(function.function).class.is_some();
            if behaviour.guards.is_empty() && (denies && behaviour.reads_caller || decides) {
                own.push(named(key, cues | behaviour.cues & (Cues::ROLE | Cues::ADMIN), written));
            }
        }
        // Middleware that is a library's, or extends a library's class, can only be judged by its name.
        let is_opaque = functions.is_empty() || resolver.extends_library(at.at(id));
        // Middleware named `session` only loads the session, and rejects no request.
        let gives_caller = cues.contains(Cues::USER | Cues::CALLER) && !cues.intersects(Cues::TENANT | Cues::COOKIE);
        if own.is_empty()
            && is_opaque
            && (cues.contains(Cues::GUARD)
                || cues.contains(Cues::ROLE) && (depth == 0 || cues.contains(Cues::CAPITAL))
                || gives_caller && depth == 0)
        {
            own.push(named(key, cues, written));
        } else if own.is_empty() && name.is_none_or(|name| name == resolver.key("middleware")) {
            let texts = resolver
                .texts_of(at)
                .into_iter()
                .filter(|(_, cues)| cues.intersects(Cues::GUARD | Cues::ROLE | Cues::USER));
            own.extend(texts.map(|(key, cues)| named(key, cues, written)));
        }
        for guard in own.iter_mut().filter(|it| it.kind != Kind::Owner && (cues | told).contains(Cues::ADMIN)) {
            (guard.kind, guard.is_for_admins) = (Kind::Role, true);
        }
        all.guards.extend(own);
        all
    }

    fn by_row(&self, at: Ref) -> Option<Kind> {
        let apis = self.resolver.apis_written(at);
        let body = self.resolver.codebase.body(at.file);
        let given = if let Expr::Call(call) = body.bare(at.id).1 { &call.arguments[..] } else { &[] };
        // A bare `[Authorize]` only requires authentication, and so does `@PreAuthorize("isAuthenticated()")`.
        let told = given.iter().filter_map(|it| it.key).fold(Cues::empty(), |all, key| all | body.cues(key));
        let only_authenticates = given.is_empty() && self.resolver.is(Modules::CSharp)
            || told.contains(Cues::CALLER | Cues::GUARD) && !told.contains(Cues::ROLE);
        let rows =
            [Subject::Decorator, Subject::Call].into_iter().flat_map(|subject| self.resolver.rows(&apis, subject));
        rows.flat_map(|row| &row.effects).find_map(|effect| match *effect {
            Effect::Guard(authorizes) => {
                Some(if authorizes && !only_authenticates { kind_of(told | Cues::ROLE) } else { Kind::Authentication })
            }
            _ => None,
        })
    }

    /// The functions that run for a piece of middleware. Analysing a factory also covers the closure that it returns.
    fn functions_of(&self, at: Ref) -> Vec<Callable> {
        let (resolver, body) = (self.resolver, self.resolver.codebase.body(at.file));
        let named = match body.bare(at.id).1 {
            Expr::Call(call) => call.callee,
            &Expr::Type(name, _) => name,
            _ => at.id,
        };
        let mut functions = Vec::new();
        for &object in resolver.objects(at.at(named), Env::NONE).iter() {
            match object {
                Object::Function(callable) if resolver.codebase.function(callable.function).role != Role::Getter => {
                    functions.push(callable)
                }
                Object::Class(class) | Object::Exact(class) => {
                    functions.extend(ASKING.split(' ').flat_map(|name| resolver.methods(class, resolver.key(name))))
                }
                _ => {}
            }
        }
        functions.truncate(MAX_DEPTH);
        functions
    }
}

impl Judgment {
    pub(super) fn add(&mut self, other: Self) {
        self.guards.extend(other.guards);
        (self.is_public, self.gives, self.cues) =
            (self.is_public || other.is_public, self.gives | other.gives, self.cues | other.cues);
    }
}

pub(super) fn named(key: Key, cues: Cues, written: Option<Spelling>) -> Guard {
    let kind = kind_of(cues);
    Guard { kind, key, written, is_for_admins: kind == Kind::Role && cues.contains(Cues::ADMIN) }
}

fn kind_of(cues: Cues) -> Kind {
    match cues.contains(Cues::ROLE) {
        true if cues.contains(Cues::OWNER) && !cues.contains(Cues::USER) => Kind::Owner,
        true => Kind::Role,
        false => Kind::Authentication,
    }
}

/// The last name in an expression or, for a call, in its callee.
pub(super) fn name_of(resolver: &Resolver, at: Ref) -> Option<Key> {
    let body = resolver.codebase.body(at.file);
    match body.bare(at.id).1 {
        Expr::Call(call) => Some(call.name),
        &Expr::Type(name, _) => body.last_name(name),
        _ => body.last_name(at.id),
    }
}

/// The strings and the names that a guard is given, as in `requires("admin")` or `requires([Roles.admin])`.
fn argument_names(body: &Body, call: &Call) -> Vec<Key> {
    let items = |id: ExprId| {
        if let Expr::Collection(list) = body.bare(id).1 { list.items.iter().map(|it| it.1).collect() } else { vec![id] }
    };
    let names = call.arguments.iter().flat_map(|it| items(it.value)).filter_map(|id| body.last_name(id));
    names.chain(call.arguments.iter().filter_map(|it| it.key)).collect()
}
