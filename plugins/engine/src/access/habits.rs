//! Compares each route with its siblings, and with other routes that access the same model. A *habit* is a check that
//! most of them have, so a route without it is suspect.

use std::collections::BTreeMap;

use super::{Access, Flaw, Guard, Kind, Protection, Suspect};
use crate::facts::{Cues, Key};

/// A check is a habit if at least this many siblings have it, and at least `MIN_SHARE` percent of them.
const MIN_SIBLINGS: usize = 2;
const MIN_SHARE: usize = 70;
/// The stricter thresholds at which a finding is no longer marked as doubtful.
const MIN_FIRM_SIBLINGS: usize = 4;
const MIN_FIRM_SHARE: usize = 80;
/// The thresholds for comparing a route with all the routes of the application.
const MIN_ROUTES: usize = 8;
const MIN_SHARE_OF_ALL: usize = 85;
/// A path prefix with more routes than this, such as `/api`, is too broad to imply a shared access policy.
const MAX_RELATED: usize = 30;
const MAX_EXAMPLES: usize = 3;

struct Habits<'a> {
    routes: &'a [Protection<'a>],
    /// The routes that should need authentication, grouped by their handler's class or file, and by each path prefix.
    by_place: BTreeMap<(u32, Option<u32>), Vec<usize>>,
    by_prefix: BTreeMap<&'a str, Vec<usize>>,
    /// For each model: the routes that check ownership or tenancy, and how many non-admin routes access it by id.
    by_model: BTreeMap<Key, (Vec<usize>, usize)>,
}

pub fn suspects(routes: &[Protection]) -> Vec<Suspect> {
    let habits = Habits::of(routes);
    let judge = |index: usize| {
        let route = &routes[index];
        if let Some(&guard) = route.idle.iter().find(|idle| !route.guards.iter().any(|own| own.kind >= idle.kind)) {
            return Some(Suspect { guard: Some(guard), ..Suspect::new(Flaw::IneffectiveGuard, index, routes) });
        } else if !route.needs_caller() || route.accesses.is_empty() {
            return None;
        }
        if route.guards.is_empty() {
            habits.missing_guard(index).filter(|_| !route.signs_in())
        } else {
            // If a route has no path parameter and already scopes a query to the caller, the evidence is too weak.
            let is_scoped = route.route.parts.is_empty() && route.accesses.iter().any(|it| it.is_scoped);
            let is_personal = route.route.parts.is_empty() && route.accesses.iter().any(|it| it.is_personal);
            let by_model = habits.missing_owner_check(index).filter(|_| !is_scoped);
            let by_siblings =
                habits.missing_authorization(index).filter(|it| !is_scoped || !is_personal && !it.is_doubtful);
            by_model.into_iter().chain(by_siblings).min_by_key(|it| it.is_doubtful)
        }
    };
    (0..routes.len()).filter_map(judge).collect()
}

impl<'a> Habits<'a> {
    fn of(routes: &'a [Protection<'a>]) -> Self {
        let mut habits =
            Self { routes, by_place: BTreeMap::new(), by_prefix: BTreeMap::new(), by_model: BTreeMap::new() };
        for (index, route) in
            routes.iter().enumerate().filter(|(_, it)| it.needs_caller() && it.route.function.is_some())
        {
            // A handler with several routes is one sibling.
            if index > 0 && routes[index - 1].route.handler == route.route.handler {
                continue;
            }
            habits.by_place.entry(place(route)).or_default().push(index);
            prefixes(&route.route.pattern).for_each(|prefix| habits.by_prefix.entry(prefix).or_default().push(index));
            let mut models: Vec<_> = route.accesses.iter().filter(|it| it.by_id).map(|it| it.model).collect();
            models.sort_unstable();
            models.dedup();
            for model in models {
                let (tied, all) = habits.by_model.entry(model).or_default();
                let is_scoped = route.accesses.iter().any(|it| it.model == model && it.by_id && it.is_scoped);
                tied.extend((is_scoped || route.has(&Kind::TYING)).then_some(index));
                *all += usize::from(!route.is_for_admins());
            }
        }
        habits
    }

    /// The other routes in the same class or file or, if too few, under the longest path prefix that has enough.
    fn siblings(&self, index: usize) -> Vec<usize> {
        let route = &self.routes[index];
        let by_prefix =
            prefixes(&route.route.pattern).filter(|it| !it.is_empty()).filter_map(|prefix| self.by_prefix.get(prefix));
        let others = |group: &Vec<usize>| {
            Vec::from_iter(group.iter().copied().filter(|&it| self.routes[it].route.handler != route.route.handler))
        };
        let mut groups = self.by_place.get(&place(route)).into_iter().chain(by_prefix).map(others);
        groups.find(|group| group.len() >= MIN_SIBLINGS).unwrap_or_default()
    }

    /// Whether two routes share a class or file, or a path prefix that has few routes or a parameter.
    fn are_related(&self, index: usize, other: usize) -> bool {
        let has_other = |prefix: &str| {
            let is_narrow = |group: &&Vec<usize>| group.len() <= MAX_RELATED || prefix.contains('{');
            self.by_prefix.get(prefix).filter(is_narrow).is_some_and(|group| group.binary_search(&other).is_ok())
        };
        place(&self.routes[index]) == place(&self.routes[other])
            || prefixes(&self.routes[index].route.pattern).filter(|it| !it.is_empty()).any(has_other)
    }

    /// The siblings that satisfy `has`, if there are enough for a habit. Prefers to compare readers with readers and
    /// writers with writers, since reading is often less restricted.
    fn habit(&self, index: usize, siblings: &[usize], has: impl Fn(&Protection) -> bool) -> Option<Vec<usize>> {
        let writes = self.routes[index].writes();
        let alike: Vec<_> = siblings.iter().copied().filter(|&it| self.routes[it].writes() == writes).collect();
        let group = if alike.len() >= MIN_SIBLINGS || !writes && alike.iter().all(|&it| !has(&self.routes[it])) {
            &alike
        } else {
            siblings
        };
        let having: Vec<_> = group.iter().copied().filter(|&it| has(&self.routes[it])).collect();
        (having.len() >= MIN_SIBLINGS && 100 * having.len() >= MIN_SHARE * group.len()).then_some(having)
    }

    fn missing_guard(&self, index: usize) -> Option<Suspect> {
        let (siblings, is_guarded) = (self.siblings(index), |it: &Protection| !it.guards.is_empty());
        let examples = self.habit(index, &siblings, is_guarded).or_else(|| self.habit_of_all(index))?;
        let (route, is_near) = (&self.routes[index], examples.iter().any(|&it| self.are_related(index, it)));
        // A route that handles a token may authenticate with that instead.
        let has_own_key = route.cues.contains(Cues::SECRET) && (route.route.parts.is_empty() || !is_near);
        // Several unguarded read-only siblings suggest that reading is public on purpose.
        let open = siblings.iter().filter(|&&it| self.routes[it].guards.is_empty() && !self.routes[it].writes());
        // A route that scopes its query to the caller must have identified the caller somehow.
        let knows_caller = route.accesses.iter().find(|it| it.by_id).is_some_and(|it| it.is_personal);
        let is_doubtful = has_own_key || knows_caller || !route.writes() && (!is_near || open.count() >= MIN_SIBLINGS);
        let kinds = [Kind::Authentication, Kind::Tenant, Kind::Role, Kind::Owner];
        Some(Suspect { is_doubtful, ..self.suspect(Flaw::MissingGuard, index, examples, &kinds) })
    }

    /// The application's guarded routes, if nearly all are guarded but none in this class or file is. Only the group's
    /// first writing route is reported.
    fn habit_of_all(&self, index: usize) -> Option<Vec<usize>> {
        let (all, group) = (self.by_prefix.get("")?, self.by_place.get(&place(&self.routes[index]))?);
        let guarded: Vec<_> = all.iter().copied().filter(|&it| !self.routes[it].guards.is_empty()).collect();
        let is_first = group.iter().find(|&&it| self.routes[it].writes()) == Some(&index);
        let is_habit =
            guarded.len() >= MIN_ROUTES && 100 * guarded.len() >= MIN_SHARE_OF_ALL * (all.len() - group.len());
        (is_first && is_habit && group.iter().all(|it| !guarded.contains(it))).then_some(guarded)
    }

    /// Finds a route that lacks its siblings' authorization check. A query scoped to the caller is enough, unless
    /// several siblings check more.
    fn missing_authorization(&self, index: usize) -> Option<Suspect> {
        let (route, mut siblings) = (&self.routes[index], self.siblings(index));
        // If the route is already limited to the caller's tenant, only role and owner checks can be missing.
        let is_in_tenant = route.has(&[Kind::Tenant]) || route.accesses.iter().any(|it| it.by_id && it.is_scoped);
        let kinds = &Kind::AUTHORIZING[usize::from(is_in_tenant)..];
        let first = route.accesses.iter().find(|it| it.by_id).copied();
        let takes_id = |&it: &usize| self.routes[it].accesses.iter().any(|it| it.by_id) || self.routes[it].has(kinds);
        siblings.retain(|&it| self.are_related(index, it));
        if route.has(kinds) {
            return None;
        } else if first.is_some() {
            siblings.retain(takes_id);
        }
        let examples = self.habit(index, &siblings, |it| it.has(kinds))?;
        let are_all = |has: &dyn Fn(&Protection) -> bool| examples.iter().all(|&it| has(&self.routes[it]));
        let is_scoped = route.accesses.iter().any(|it| it.is_personal) && loose_access(route).is_none();
        let is_strict = examples.len() > MIN_SIBLINGS;
        let is_by_role = are_all(&|it| it.has(&[Kind::Role]));
        // Often anyone may read while writing needs a role, so a reader is only compared with other readers.
        let is_alike = route.writes()
            || examples.iter().filter(|&&it| self.routes[it].route.method == route.route.method).count()
                >= MIN_SIBLINGS;
        let checking = siblings.iter().filter(|&&it| self.routes[it].has(kinds)).count();
        let is_firm = checking >= MIN_FIRM_SIBLINGS && 100 * checking >= MIN_FIRM_SHARE * siblings.len();
        let is_own = route.accesses.iter().any(|it| it.by_id && it.is_personal);
        let is_firm = is_firm && !is_own && (!is_by_role || route.writes() && checking == siblings.len())
            || route.has_word("admin") && are_all(&|it| it.is_for_admins());
        let is_exposed = (is_alike || is_firm)
            && (first.is_some() || is_by_role && route.writes() || are_all(&|it| it.is_for_admins()));
        let access = loose_access(route).or(first).filter(|_| !is_by_role);
        let flaw = if access.is_some() { Flaw::MissingOwnerCheck } else { Flaw::MissingGuard };
        // A route that acts on the caller's own data, or only reads, is often meant for every signed-in user.
        let is_doubtful = route.accesses.iter().any(|it| it.is_scoped)
            || route.acts_for_caller()
            || access.is_none() && !(route.writes() && are_all(&|it| it.is_for_admins()));
        (is_exposed && (!is_scoped || is_strict && first.is_some())).then(|| Suspect {
            access,
            is_doubtful: is_doubtful && !is_firm,
            ..self.suspect(flaw, index, examples.clone(), kinds)
        })
    }

    fn missing_owner_check(&self, index: usize) -> Option<Suspect> {
        let route = &self.routes[index];
        let checks_parent = route.has(&Kind::TYING);
        if route.checks_record || route.is_for_admins() {
            return None;
        }
        let access = loose_access(route)?;
        let (tied, all) = self.by_model.get(&access.model)?;
        let has_same_guards = |&other: &usize| {
            let mut own = route.guards.iter().filter(|it| it.kind != Kind::Authentication);
            own.all(|own| self.routes[other].guards.iter().any(|it| it.key == own.key))
        };
        let scopes = |other: usize| {
            let is_scoped = |it: &Access| if checks_parent { it.is_personal } else { it.is_scoped };
            self.routes[other].accesses.iter().any(|it| it.model == access.model && it.by_id && is_scoped(it))
        };
        // An unrelated route's guard may protect a different record.
        let is_telling = |&other: &usize| {
            (self.are_related(index, other) && (!checks_parent || scopes(other))) || route.writes() && scopes(other)
        };
        let peers: Vec<_> = tied.iter().copied().filter(has_same_guards).collect();
        let mut examples: Vec<_> = peers.iter().copied().filter(is_telling).collect();
        let is_usual = if checks_parent { 3 * examples.len() >= peers.len() } else { 2 * tied.len() >= *all };
        let is_habit = !examples.is_empty() && is_usual;
        let is_owned = access.is_owned && route.writes() && !route.has(&Kind::AUTHORIZING);
        // If reading a record needs an ownership check, writing it should too.
        let guards_reading = |&other: &usize| self.routes[other].has(&Kind::TYING) && !self.routes[other].writes();
        let readers: Vec<_> = tied.iter().copied().filter(guards_reading).collect();
        let is_weaker =
            route.writes() && !route.reads_caller && !route.has(&Kind::AUTHORIZING) && readers.len() >= MIN_SIBLINGS;
        // Data loaded for the caller may be compared with the record in ways that the analysis misses.
        let is_doubtful = route.accesses.iter().any(|it| it.is_scoped)
            || route.acts_for_caller()
            || !is_owned && !is_weaker && !examples.iter().any(|&it| self.are_related(index, it));
        if is_weaker && examples.is_empty() {
            examples = readers;
        }
        (is_habit || is_owned || is_weaker).then(|| Suspect {
            is_doubtful,
            access: Some(access),
            ..self.suspect(Flaw::MissingOwnerCheck, index, examples, &Kind::TYING)
        })
    }

    fn suspect(&self, flaw: Flaw, index: usize, mut examples: Vec<usize>, kinds: &[Kind]) -> Suspect {
        let guards = examples
            .iter()
            .flat_map(|&it| &self.routes[it].guards)
            .filter(|it| kinds.contains(&it.kind) && it.written.is_some());
        let mut counts = BTreeMap::<Key, (usize, Guard)>::new();
        guards.for_each(|guard| counts.entry(guard.key).or_insert((0, *guard)).0 += 1);
        let guard = counts.into_values().max_by_key(|&(count, _)| count).map(|(_, guard)| guard);
        examples.sort_by_key(|&it| {
            (self.routes[it].route.handler.0 != self.routes[index].route.handler.0, it.abs_diff(index))
        });
        examples.truncate(MAX_EXAMPLES);
        Suspect { examples, guard, ..Suspect::new(flaw, index, self.routes) }
    }
}

fn place(route: &Protection) -> (u32, Option<u32>) {
    (route.route.handler.0, route.route.holder.map(|class| class.id))
}

/// The prefixes of a path, longest first: `/a/b`, `/a` and the empty string, for `/a/b`.
fn prefixes(pattern: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(pattern), |own| Some(own.rsplit_once('/')?.0))
}

/// The first access by a client-chosen id, unless an access by id to the same model, or through the same call, is
/// scoped to the caller.
fn loose_access(route: &Protection) -> Option<Access> {
    let first = route.accesses.iter().find(|it| it.by_id)?;
    let is_tied = |it: &Access| it.is_scoped && it.by_id && (it.model == first.model || it.via == first.via);
    Some(*first).filter(|_| !route.accesses.iter().any(is_tied))
}
