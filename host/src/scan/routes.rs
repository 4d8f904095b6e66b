//! Gathers the routes that a plugin's links give as properties, then checks, locates and masks them.

use std::collections::BTreeMap;
use std::mem::take;

use anyhow::{Result, anyhow, ensure};
use serde::Deserialize;

use super::accept::{Checker, Span};
use super::learning::{self, Seen};
use super::linking::Focus;
use super::pipeline::{self, masked};
use super::push::Pass;
use super::quote::Quoter;
use super::worker::Worker;
use super::{Progress, Scanner, notes};
use crate::findings::{Problem, Report, Route, RouteTable};
use crate::sandbox::wit;

const MAX_ROUTES: usize = 100_000;
/// Of one route's JSON.
const MAX_ROUTE_BYTES: usize = 16 << 10;

/// The value of a property `route`. It is not masked.
#[derive(Deserialize)]
struct Declared {
    method: String,
    route: String,
    handler: String,
    path: String,
    offset: u32,
    #[serde(default)]
    guards: Vec<String>,
    #[serde(default)]
    access: Vec<String>,
}

/// What has been made of some files' routes.
#[derive(Default)]
struct Located {
    routes: Vec<Route>,
    gaps: Vec<Problem>,
    failures: Vec<Problem>,
}

/// The scanner has one plugin, unless that failed to get ready.
pub async fn routes(scanner: &Scanner, progress: &Progress) -> RouteTable {
    let Scanner { shared, pool, .. } = scanner;
    let pass = Pass::new(0..shared.plugins.len()).linking(Some(Focus::Target)).keeping_routes(true);
    let mut gathered = pipeline::gather_target(scanner, pass, &shared.pushed_files(), progress).await;
    let (gaps, mut failures) = (take(&mut gathered.accepted.gaps), take(&mut gathered.accepted.failures));
    let unable = shared.plugins.iter().filter(|plugin| !plugin.links);
    failures.extend(unable.map(|it| Problem::new("it does not link, and so lists no routes").plugin(&it.info.name)));

    let mut learnt = learning::the_rest(scanner, &Seen::default()).await;
    shared.masking.learn(learnt.secrets);
    shared.masking.learn(gathered.accepted.secrets);
    failures.append(&mut learnt.failures);
    pool.fold(gathered.logs, |worker, (): &mut (), log| pipeline::pass_on(worker, log)).await;
    notes::of_warnings(scanner, gathered.warnings).await.iter().for_each(|warning| tracing::warn!("{warning}"));

    let Located { routes, gaps, mut failures } = locate_and_mask(scanner, gathered.routes, gaps, failures).await;
    failures.extend(pipeline::edited(shared));
    let mut table = RouteTable { format_version: Report::FORMAT_VERSION, complete: false, routes, gaps, failures };
    table.finish(shared.config.untrusted);
    table
}

/// Gives a scan's report the routes that its links gave. Every secret must be known by now.
pub async fn add_to(scanner: &Scanner, declared: Vec<(usize, String)>, report: &mut Report) {
    if !declared.is_empty() {
        let Located { routes, gaps, failures } = locate_and_mask(scanner, declared, Vec::new(), Vec::new()).await;
        report.routes = routes;
        report.gaps.extend(gaps);
        report.failures.extend(failures);
    }
}

/// Without those that are not valid, which a scan reports.
pub async fn located(scanner: &Scanner, declared: Vec<(usize, String)>) -> Vec<Route> {
    locate_and_mask(scanner, declared, Vec::new(), Vec::new()).await.routes
}

/// Keeps the routes in this shard's chosen files. The problems that it is given are masked with its own.
async fn locate_and_mask(
    scanner: &Scanner,
    declared: Vec<(usize, String)>,
    mut gaps: Vec<Problem>,
    mut failures: Vec<Problem>,
) -> Located {
    let Scanner { shared, pool, .. } = scanner;
    let mut files = BTreeMap::<_, Vec<_>>::new();
    for (number, (plugin, json)) in declared.into_iter().enumerate() {
        let name = &shared.plugins[plugin].info.name;
        if number == MAX_ROUTES {
            failures.push(
                Problem::new(format!("it gave over {MAX_ROUTES} routes, and the rest were dropped")).plugin(name),
            );
            break;
        }
        match parse(&json) {
            Ok(route) => files.entry((plugin, route.path.clone())).or_default().push(route),
            Err(error) => failures.push(dropped(&error).plugin(name)),
        }
    }
    files
        .retain(|(_, path), _| shared.source.find(path).is_none_or(|it| shared.is_named(it) && shared.is_in_shard(it)));
    let (mut routes, crashed) = (Vec::new(), |error: anyhow::Error| Problem::new(error.to_string()));
    let step = |worker: &mut Worker, into: &mut Located, ((plugin, _), some)| locate_all(worker, plugin, some, into);
    for lane in pool.fold(files.into_iter().collect(), step).await {
        let mut lane = lane.unwrap_or_else(|error| Located { failures: vec![crashed(error)], ..Located::default() });
        routes.append(&mut lane.routes);
        gaps.append(&mut lane.gaps);
        failures.append(&mut lane.failures);
    }

    let problems = pool.run(move |worker| (masked(worker, gaps), masked(worker, failures))).await;
    let (gaps, failures) = problems.unwrap_or_else(|error| (Vec::new(), vec![crashed(error)]));
    Located { routes, gaps, failures }
}

/// An error does not quote the JSON, in which an escape could hide a secret from the masker.
fn parse(json: &str) -> Result<Declared> {
    ensure!(json.len() <= MAX_ROUTE_BYTES, "it is over {} KiB", MAX_ROUTE_BYTES >> 10);
    serde_json::from_str(json).map_err(|_| anyhow!("it is not JSON with a method, route, handler, path and offset"))
}

fn dropped(error: &anyhow::Error) -> Problem {
    Problem::new(format!("a route was dropped: {error:#}"))
}

/// For the routes of one file. Only the first that is not valid is named.
fn locate_all(worker: &mut Worker, plugin: usize, declared: Vec<Declared>, into: &mut Located) {
    let shared = worker.shared.clone();
    let plugin = &shared.plugins[plugin];
    let (mut checker, mut quoter, mut failure) = (Checker::new(&shared, plugin, None), Quoter::new(worker), None);
    for route in declared {
        let span = checker.span(&wit::Span { path: route.path.clone(), start: route.offset, end: route.offset });
        match span.and_then(|span| locate(&mut quoter, route, span)) {
            Ok(route) => into.routes.push(route),
            Err(error) => drop(failure.get_or_insert_with(|| dropped(&error).plugin(&plugin.info.name))),
        }
    }
    into.gaps.append(&mut quoter.withheld);
    into.failures.extend(failure);
}

fn locate(quoter: &mut Quoter, declared: Declared, span: Span) -> Result<Route> {
    let line = quoter.text(span.file)?.lines.number(span.range().start);
    let mut words = |text: &String| quoter.words(text, &[span.file]);
    Ok(Route {
        method: words(&declared.method),
        route: words(&declared.route),
        handler: words(&declared.handler),
        guards: declared.guards.iter().map(&mut words).collect(),
        access: declared.access.iter().map(words).collect(),
        path: declared.path,
        line,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_route_must_be_whole_and_of_a_bounded_size() {
        let route = |rest: &str| format!(r#"{{"method":"WS","route":"/","handler":"h","path":"a.py"{rest}}}"#);
        for (json, is_valid) in [
            (route(r#","offset":0"#), true),
            (route(r#","offset":7,"guards":["g"],"later":1"#), true),
            (route(r#","offset":7,"access":["public"]"#), true),
            (route(r#","offset":7,"access":"public""#), false),
            (route(""), false),
            (route(r#","offset":-1"#), false),
            (route(&format!(r#","offset":0,"guards":["{}"]"#, "g".repeat(MAX_ROUTE_BYTES))), false),
            ("GET /".to_owned(), false),
        ] {
            assert_eq!(parse(&json).is_ok(), is_valid, "{json:.80}");
        }
    }
}
