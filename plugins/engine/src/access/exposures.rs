//! Finds flaws that need no comparison with siblings: open debug routes, leaked passwords, ignored owner ids, roles
//! taken from the request, unlimited login attempts and missing CSRF protection.

use super::{Flaw, Kind, Protection, Suspect};
use crate::facts::Cues;
use crate::link::Resolver;
use crate::syntax::languages::Modules;

const DEBUG_WORDS: &str = "debug dump env heapdump phpinfo pprof";
const LOGIN_WORDS: &str = "login signin";

pub fn suspects(resolver: &Resolver, routes: &[Protection]) -> Vec<Suspect> {
    let mut all = Vec::new();
    let shows_passwords =
        routes.iter().any(|it| it.stores_password) && !resolver.speaks_of(Cues::HIDING | Cues::PASSWORD);
    for (index, route) in routes.iter().enumerate().filter(|(_, it)| it.route.function.is_some()) {
        if route.guards.is_empty() && route.needs_caller() && route.has_word(DEBUG_WORDS) {
            all.push(Suspect::new(Flaw::OpenDebugRoute, index, routes));
        }
        let at = |flaw, place| Suspect { place, ..Suspect::new(flaw, index, routes) };
        all.extend(route.leak.filter(|_| shows_passwords).map(|place| at(Flaw::ExposedSecret, place)));
        all.extend(route.ignored.iter().map(|&place| at(Flaw::IgnoredOwner, place)));
        if route.writes() && !route.has(&[Kind::Role, Kind::Owner]) {
            all.extend(route.privileges.first().map(|&place| at(Flaw::PrivilegeFromRequest, place)));
        }
    }
    let is_login =
        |it: &Protection| it.route.method == "POST" && it.has_word(LOGIN_WORDS) && it.cues.contains(Cues::SECRET);
    let login = routes.iter().position(is_login).filter(|_| !resolver.speaks_of(Cues::LIMIT));
    all.extend(login.map(|index| Suspect::new(Flaw::UnlimitedAttempts, index, routes)));
    all.extend(forgeable(resolver, routes).map(|index| {
        let suspect = Suspect::new(Flaw::MissingCsrfDefence, index, routes);
        // The remedy belongs where the cookie is set up.
        Suspect { place: routes[index].session.unwrap_or(suspect.place), ..suspect }
    }));
    all
}

/// The first route that is open to CSRF. Only in Python, Go and JavaScript: other frameworks defend by default.
fn forgeable(resolver: &Resolver, routes: &[Protection]) -> Option<usize> {
    let is_bare = [Modules::Python, Modules::Go, Modules::Script].into_iter().any(|it| resolver.is(it));
    let is_forgeable = |it: &Protection| {
        it.route.method == "POST"
            && it.writes()
            && it.needs_caller()
            && !it.guards.is_empty()
            && it.cues.contains(Cues::COOKIE)
    };
    routes.iter().position(is_forgeable).filter(|_| is_bare && !resolver.speaks_of(Cues::CSRF))
}
