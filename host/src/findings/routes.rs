//! The routes of a target: where requests and messages enter it.

use serde::{Deserialize, Serialize};

use super::Problem;

/// Its strings are masked but untrusted.
#[derive(Debug, Serialize)]
pub struct RouteTable {
    pub format_version: u32,
    pub complete: bool,
    /// In the order of their paths, lines, routes and methods.
    pub routes: Vec<Route>,
    pub gaps: Vec<Problem>,
    pub failures: Vec<Problem>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Route {
    /// An HTTP method, or any other word for how it is called, such as `ANY` or `QUEUE`.
    pub method: String,
    pub route: String,
    pub handler: String,
    pub path: String,
    pub line: u32,
    /// In the plugin's order.
    pub guards: Vec<String>,
    /// What its guards check: `authentication`, `authorization` or both. It is `public` if the route says that it is.
    #[serde(default)]
    pub access: Vec<String>,
}

impl Route {
    /// Puts routes in their canonical order, and drops repeats.
    pub fn arrange(routes: &mut Vec<Self>) {
        fn key(route: &Route) -> impl Ord + use<'_> {
            (&route.path, route.line, &route.route, &route.method, &route.handler, &route.guards, &route.access)
        }
        routes.sort_by(|a, b| key(a).cmp(&key(b)));
        routes.dedup();
    }
}

impl RouteTable {
    /// Puts every list in its canonical order, and decides `complete` as a report does.
    pub fn finish(&mut self, untrusted: bool) {
        Route::arrange(&mut self.routes);
        for problems in [&mut self.gaps, &mut self.failures] {
            problems.sort();
            problems.dedup();
        }
        self.complete = self.failures.is_empty() && !self.gaps.iter().any(|gap| untrusted || gap.blocking);
    }
}
