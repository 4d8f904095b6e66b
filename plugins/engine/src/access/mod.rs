//! Finds broken access control, taking the checks that an application usually makes as its intended policy.
//!
//! It works out what protects each route, and then compares the route with its siblings, and with the other places that use
//! the same kind of record.

mod exposures;
mod guards;
mod habits;
mod walk;

use std::collections::BTreeSet;

use crate::facts::{Cues, Key};
use crate::link::{Entries, Ref, Resolver, Route, Spelling};

/// A route with one of these words is public by nature.
const PUBLIC_WORDS: &str = "about activate assets auth authenticate authorize callback captcha challenge confirm docs embed embeds explore favicon \
    feed forgot health healthcheck healthz hook hooks install invite invitation live livez login logout manifest oauth oauth2 \
    oidc openapi otp ping public ready readyz register registration reset resetting robots rss saml setup share shared signin signout signup \
    sitemap sso static status swagger token unsubscribe verify version webhook webhooks";
/// A POST to a path that ends in one of these may be a login.
const SESSION_WORDS: [&str; 4] = ["me", "session", "sessions", "tokens"];

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// Requires a signed-in caller.
    Authentication,
    /// Requires that the requested record belongs to the caller's team or workspace.
    Tenant,
    /// Requires a role or a permission.
    Role,
    /// Requires that the requested record belongs to the caller.
    Owner,
}

/// Something that reads the caller's identity, and can refuse.
#[derive(Clone, Copy)]
pub struct Guard {
    pub kind: Kind,
    /// A hash of the guard's name, or of the names in its condition.
    pub key: Key,
    /// Where its name is in the source. An inline condition has none.
    pub written: Option<Spelling>,
    pub is_for_admins: bool,
}

/// A call that reads or changes stored data.
#[derive(Clone, Copy)]
pub struct Access {
    pub model: Key,
    pub place: Spelling,
    /// The call in the handler that leads to it.
    pub via: Spelling,
    pub writes: bool,
    /// It is given an id that the request chose.
    pub by_id: bool,
    /// It is given the caller's identity, or something that was loaded by that.
    pub is_scoped: bool,
    /// That identity is the caller's own, and not only a tenant's.
    pub is_personal: bool,
    /// Its model has a field for an owner.
    pub is_owned: bool,
}

/// A call that looks records up, at any depth.
pub struct Query {
    /// Where the enclosing function's name is.
    pub within: Spelling,
    pub model: Key,
    pub place: Spelling,
    /// Hashes of the names of the owner ids that filter it.
    pub scopes: Vec<Key>,
}

/// What protects one route, and what it does.
pub struct Protection<'a> {
    pub route: &'a Route,
    pub guards: Vec<Guard>,
    /// Guards that are declared but never run.
    pub idle: Vec<Guard>,
    pub accesses: Vec<Access>,
    /// `queries` and `ignored` omit functions that were already analysed for an earlier route.
    pub queries: Vec<Query>,
    /// Owner id parameters that are never read.
    ignored: Vec<Spelling>,
    /// The route is explicitly marked as public.
    pub is_public: bool,
    /// Where it takes a role or an owner from the request.
    pub privileges: Vec<Spelling>,
    /// Where it sends a user's whole record.
    leak: Option<Spelling>,
    /// The route's session middleware.
    session: Option<Spelling>,
    /// It shows that a user's record holds a password.
    stores_password: bool,
    /// The cues of all the names in its guards and its code.
    cues: Cues,
    /// The handler itself checks ownership or tenancy. A check in middleware may only cover the record's parent.
    checks_record: bool,
    /// Its handler reads who the caller is.
    reads_caller: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Flaw {
    MissingGuard,
    IneffectiveGuard,
    MissingOwnerCheck,
    IgnoredOwner,
    PrivilegeFromRequest,
    ExposedSecret,
    MissingCsrfDefence,
    OpenDebugRoute,
    UnlimitedAttempts,
}

pub struct Suspect {
    pub flaw: Flaw,
    /// An index into the list of protections, as each of `examples` is.
    pub route: usize,
    pub place: Spelling,
    /// Comparable routes that have the missing check.
    pub examples: Vec<usize>,
    /// The guard that the examples have, or the one that has no effect here.
    pub guard: Option<Guard>,
    pub access: Option<Access>,
    /// Correct code often looks like this too, so the finding gets low confidence.
    pub is_doubtful: bool,
}

pub fn protections<'a>(resolver: &'a Resolver<'a>, entries: &'a Entries) -> Vec<Protection<'a>> {
    let mut finder = guards::Finder::new(resolver, entries);
    entries.routes.iter().map(|route| finder.protection(route)).collect()
}

/// The handlers that only administrators reach. Upload handlers are excluded, since even an administrator does not
/// intend a file's name to act as a path.
pub fn privileged(routes: &[Protection]) -> BTreeSet<Ref> {
    let is_privileged = |it: &&Protection| it.is_for_admins() && !it.cues.contains(Cues::UPLOAD);
    let (privileged, others): (Vec<_>, Vec<_>) = routes.iter().partition(is_privileged);
    let functions =
        |all: Vec<&Protection>| BTreeSet::from_iter(all.iter().filter_map(|it| Some(it.route.function?.function)));
    &functions(privileged) - &functions(others)
}

/// The suspected flaws. An application with no guards at all has no policy to compare with, and yields none.
pub fn suspects(resolver: &Resolver, routes: &[Protection]) -> Vec<Suspect> {
    if routes.iter().all(|it| it.guards.is_empty() && it.idle.is_empty()) {
        return Vec::new();
    }
    let (mut all, mut seen) = (habits::suspects(routes), BTreeSet::new());
    all.extend(exposures::suspects(resolver, routes));
    all.sort_by_key(|it| it.is_doubtful);
    // Several routes that reach the same unchecked call are reported once.
    all.retain(|it| seen.insert((it.flaw, it.access.map_or(it.place, |access| access.via))));
    all
}

impl Kind {
    /// The kinds that tie a specific record to the caller.
    const TYING: [Self; 2] = [Self::Tenant, Self::Owner];
    pub const AUTHORIZING: [Self; 3] = [Self::Tenant, Self::Role, Self::Owner];
}

impl Protection<'_> {
    pub fn has(&self, kinds: &[Kind]) -> bool {
        self.guards.iter().any(|guard| kinds.contains(&guard.kind))
    }

    fn is_for_admins(&self) -> bool {
        self.guards.iter().any(|guard| guard.is_for_admins)
    }

    fn words(&self) -> impl Iterator<Item = String> {
        let parts = self.route.pattern.split('/').filter(|part| !part.contains('{'));
        parts.flat_map(|part| part.split(['-', '_', '.'])).map(str::to_ascii_lowercase)
    }

    fn has_word(&self, words: &str) -> bool {
        self.words().any(|own| words.split_whitespace().any(|word| word == own))
    }

    /// Whether the route should require authentication. Queues and events have no caller, and some routes are public.
    fn needs_caller(&self) -> bool {
        !self.is_public
            && !matches!(&*self.route.method, "QUEUE" | "EVENT" | "OPTIONS" | "HEAD")
            && !self.has_word(PUBLIC_WORDS)
            && !self.has_key_in_path()
    }

    /// Whether the path holds a secret token, which is then the credential.
    fn has_key_in_path(&self) -> bool {
        let pattern = self.route.pattern.to_ascii_lowercase();
        ["token}", "secret}", "signature}", "{signed"].iter().any(|it| pattern.contains(it))
    }

    /// Whether it looks like a login, such as `POST /session`: it handles credentials and has no path parameter.
    fn signs_in(&self) -> bool {
        matches!(&*self.route.method, "POST" | "ANY")
            && self.cues.contains(Cues::SECRET)
            && self.route.parts.is_empty()
            && self.words().last().is_some_and(|word| SESSION_WORDS.contains(&&*word))
    }

    /// Whether it reads the caller's identity and has no path parameter. Its ids then often refer to the caller's own
    /// data.
    fn acts_for_caller(&self) -> bool {
        self.route.parts.is_empty() && self.reads_caller
    }

    fn writes(&self) -> bool {
        let is_change = matches!(&*self.route.method, "DELETE" | "PATCH" | "PUT");
        self.route.method != "GET" && self.accesses.iter().any(|it| it.writes || is_change)
    }
}

impl Suspect {
    fn new(flaw: Flaw, route: usize, routes: &[Protection]) -> Self {
        Self {
            flaw,
            route,
            place: routes[route].route.handler,
            examples: Vec::new(),
            guard: None,
            access: None,
            is_doubtful: false,
        }
    }
}
