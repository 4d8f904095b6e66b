//! Finds the code that guards outgoing requests. Such a check often sits in a dialer, an agent or a transport, which only a
//! library calls, so no flow leads to it.

use std::collections::BTreeSet;

use super::{Env, Ref, Resolver};
use crate::facts::{Expr, Key, MODULE, with_key};
use crate::rule::rows::{Effect, Row};
use crate::syntax::languages::Modules;

/// Limit on the call depth from a client's construction to its address check.
const MAX_DEPTH: usize = 5;
/// A name that more functions mention is too common to follow.
const MAX_MENTIONS: usize = 24;
pub const KIND: &str = "ssrf";

/// The functions that check an address, and those that name one of them or its class.
pub struct AddressChecks(BTreeSet<Ref>);

impl AddressChecks {
    pub fn of(resolver: &Resolver) -> Self {
        let (codebase, mut all) = (resolver.codebase, BTreeSet::new());
        let checks = |row: &Row| row.has(|it| matches!(it, Effect::Checks(kinds) if kinds.iter().any(|it| it == KIND)));
        let named = resolver.active.named.iter().filter(|it| checks(resolver.specs.row(it.row)));
        for at in BTreeSet::from_iter(named.map(|it| it.name)).into_iter().flat_map(|name| resolver.calls_named(name)) {
            if let Expr::Call(call) = codebase.body(at.file).expr(at.id)
                && resolver.rows_of_call(at, &resolver.targets(at, Env::NONE).apis).into_iter().any(checks)
            {
                all.insert(at.at(call.within));
            }
        }
        let mut latest = Vec::from_iter(all.iter().copied());
        for depth in 0..MAX_DEPTH {
            let mut users = Vec::new();
            for at in latest.into_iter().filter(|at| at.id != MODULE) {
                let function = codebase.function(at);
                // A library is handed an object of the class, and calls the method.
                let class = function.class.filter(|_| depth < 2).map(|class| codebase.class(at.at(class)).name);
                let names = [function.name].into_iter().chain(class);
                users.extend(names.flat_map(|name| users_of(resolver, name)));
                users.extend(function.is_anonymous.then_some(at.at(function.parent)));
            }
            users.retain(|&user| all.insert(user));
            latest = users;
        }
        Self(all)
    }

    /// Whether a function, a function around it, or its class's constructor is one of these.
    pub fn surround(&self, resolver: &Resolver, function: Ref) -> bool {
        let codebase = resolver.codebase;
        let outer = |&at: &Ref| (at.id != MODULE).then(|| at.at(codebase.function(at).parent));
        std::iter::successors(Some(function), outer).any(|at| {
            let class = codebase.function(at).class.map(|class| resolver.canonical(at.at(class)));
            let constructors = class.map(|class| resolver.constructors(class)).unwrap_or_default();
            constructors.iter().chain([&at]).any(|it| self.0.contains(it))
        })
    }
}

/// The non-test functions that use a name. Merely importing it does not count.
fn users_of(resolver: &Resolver, name: Key) -> Vec<Ref> {
    let codebase = resolver.codebase;
    let calls_at_top = |user: &Ref| {
        let body = codebase.body(user.file);
        with_key(&body.calls, name).any(|&id| matches!(body.expr(id), Expr::Call(call) if call.within == MODULE))
    };
    let live = codebase.mentioning(name).filter(|user| name != Key::NONE && !codebase.outline(user.file).is_test);
    let users = live.filter(|user| user.id != MODULE || resolver.is(Modules::Go) || calls_at_top(user));
    Some(users.take(MAX_MENTIONS + 1).collect::<Vec<_>>()).filter(|all| all.len() <= MAX_MENTIONS).unwrap_or_default()
}
