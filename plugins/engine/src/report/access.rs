//! Turns suspected access control flaws into findings, and lists each route's guards so that a change that removes one
//! can be detected.

use std::collections::{BTreeMap, BTreeSet};

use agentsec_sdk::{Confidence, Finding, Span};
use serde_json::json;

use super::routes::Names;
use crate::access::{Flaw, Guard, Kind, Protection, Suspect};
use crate::link::Spelling;

const REMOVED: &str = "access.guard-removed";

/// `None` if the file is a template, where the code's offsets differ from the file's.
pub fn finding(suspect: &Suspect, routes: &[Protection], names: &mut Names) -> Option<Finding> {
    let route = routes[suspect.route].route;
    let (own, guard) = (names.title(route), suspect.guard.and_then(|it| it.written).map(|it| names.at(it)));
    let guard = guard.filter(|name| !name.is_empty()).map_or("a guard".to_owned(), |name| format!("`{name}`"));
    let examples: Vec<_> = suspect.examples.iter().map(|&it| names.citation(routes[it].route)).collect();
    let examples = examples.join(", ");
    let (rule, message) = match suspect.flaw {
        Flaw::MissingGuard => {
            ("missing-guard", format!("`{own}` uses stored data without {guard}, which its siblings have: {examples}."))
        }
        Flaw::IneffectiveGuard => (
            "ineffective-guard",
            format!(
                "`{own}` is registered before {guard} wraps it, so that never runs. Put the route's decorator first."
            ),
        ),
        Flaw::MissingOwnerCheck if examples.is_empty() => (
            "missing-owner-check",
            format!(
                "`{own}` changes a record that the request names. The record has an owner, but nothing ties it to the caller."
            ),
        ),
        Flaw::MissingOwnerCheck => (
            "missing-owner-check",
            format!(
                "`{own}` uses a record that the request names, and nothing ties it to the caller. These routes do: {examples}."
            ),
        ),
        Flaw::IgnoredOwner => {
            let parameter = names.at(suspect.place);
            // A leading underscore marks a parameter as unused on purpose.
            if parameter.starts_with('_') {
                return None;
            }
            (
                "missing-owner-check",
                format!("`{own}` passes `{parameter}` to a function that queries the store without it."),
            )
        }
        Flaw::ExposedSecret => {
            ("exposed-password", format!("`{own}` sends a user's whole record, which holds the password or its hash."))
        }
        Flaw::MissingCsrfDefence => (
            "missing-csrf-defence",
            format!(
                "`{own}` makes a change for a caller that it knows by a cookie, and nothing in the project checks for CSRF."
            ),
        ),
        Flaw::PrivilegeFromRequest => (
            "role-from-request",
            format!("`{own}` stores a role or a permission that the client chose, and checks no role first."),
        ),
        Flaw::OpenDebugRoute => {
            ("open-debug-route", format!("`{own}` looks like a route for debugging, and has no guard."))
        }
        Flaw::UnlimitedAttempts => {
            ("unlimited-attempts", format!("`{own}` takes a password, and nothing in the project limits the attempts."))
        }
    };
    let confidence = match suspect.flaw {
        Flaw::IneffectiveGuard => Confidence::High,
        _ if suspect.is_doubtful => Confidence::Low,
        _ => Confidence::Medium,
    };
    let mut finding =
        Finding::new(format!("access.{rule}"), message, span(names, suspect.place)?).confidence(confidence);
    if let Some(access) = suspect.access {
        finding = finding.step(span(names, route.handler)?, "the id comes with the request");
        if access.via != access.place {
            finding = finding.step(span(names, access.via)?, "it is passed on here");
        }
        finding = finding.step(span(names, access.place)?, "and it selects a record here");
    }
    Some(finding)
}

/// One JSON object for each route and each query, listing the guards that protect it.
pub fn holdings(routes: &[Protection], names: &mut Names) -> Vec<String> {
    let mut counts = BTreeMap::<_, usize>::new();
    let titles: Vec<_> = routes.iter().map(|it| names.title(it.route)).collect();
    titles.iter().for_each(|title| *counts.entry(title).or_default() += 1);
    let mut all = BTreeMap::new();
    for (own, title) in routes.iter().zip(&titles) {
        let Some(Span { path, start, end }) = span(names, own.route.handler) else { continue };
        let subject = if counts[title] > 1 {
            format!("{title} in {path} {}", names.at(own.route.handler))
        } else {
            title.clone()
        };
        let mut hold = |subject: String, items: Vec<_>| {
            let entry = json!({ "subject": subject, "rule": REMOVED, "path": path, "start": start, "end": end, "items": items });
            all.entry(subject).or_insert(entry.to_string());
        };
        let mut name = |guard: &Guard| guard.written.map(|it| names.at(it)).unwrap_or_default();
        // Every guard implies authentication, so that is one item, which is lost only with the last guard.
        let first = own.guards.first().map(|it| json!({ "kind": "authentication", "key": "any", "name": name(it) }));
        let authorizing = own.guards.iter().filter(|it| it.kind != Kind::Authentication);
        let items = authorizing.map(|it| json!({ "kind": "authorization", "key": it.key.spelt(), "name": name(it) }));
        hold(subject.clone(), first.into_iter().chain(items).collect());
    }
    for (subject, (Span { path, start, end }, scopes)) in queries(routes, names) {
        let items = Vec::from_iter(scopes.iter().map(|key| json!({ "kind": "ownership", "key": key, "name": "" })));
        let entry =
            json!({ "subject": subject, "rule": REMOVED, "path": path, "start": start, "end": end, "items": items });
        all.entry(subject).or_insert(entry.to_string());
    }
    all.into_values().collect()
}

/// Merges the scopes of each function's queries on one model, so that deleting a query does not look like removing a
/// guard.
fn queries(routes: &[Protection], names: &mut Names) -> BTreeMap<String, (Span, BTreeSet<String>)> {
    let mut distinct = BTreeMap::new();
    for (route, query) in routes.iter().flat_map(|own| own.queries.iter().map(move |it| (own.route, it))) {
        let scopes = query.scopes.iter().map(|it| it.spelt());
        distinct.entry((query.within, query.model)).or_insert((route, query.place, BTreeSet::new())).2.extend(scopes);
    }
    let mut all = BTreeMap::new();
    for ((within, model), (route, place, scopes)) in distinct {
        let name = Some(names.at(within)).filter(|it| !it.is_empty()).unwrap_or_else(|| names.title(route));
        if let Some(span) = span(names, place) {
            let subject = format!("query {} of {name} in {}", model.spelt(), span.path);
            all.entry(subject).or_insert((span, BTreeSet::new())).1.extend(scopes);
        }
    }
    all
}

/// An anonymous handler's name has an empty span, so it is widened to one character.
fn span(names: &mut Names, (file, place): Spelling) -> Option<Span> {
    let (path, text) = names.file(file)?;
    let end = text.ceil_char_boundary(place.end.max(place.start + 1) as usize);
    text.get(place.start as usize..end).map(|_| Span { path: path.to_owned(), start: place.start, end: end as u32 })
}
