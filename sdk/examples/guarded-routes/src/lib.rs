//! Reports each FastAPI route that lacks the team's dependency for authentication, and offers to add it.

use agentsec_sdk::{Finding, Manifest, Outcome, Plan, Plugin, Result, Rule, Setup, Severity, Span, analysis, files};

#[derive(Default, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GuardedRoutes {
    dependency: String,
    #[serde(default)]
    public: Vec<String>,
}

impl Plugin for GuardedRoutes {
    fn manifest() -> Manifest {
        Manifest::new("guarded-routes", "1.0.0", "Finds routes without our authentication").reads(["**/*.py"])
    }

    fn prepare(setup: &Setup) -> Result<Plan> {
        setup.config::<Self>()?;
        Ok(Plan::new(["**/*.py"])
            .rules([Rule::new("unguarded-route", "Route is open", Severity::High).tags(["CWE-306"])]))
    }

    fn start(setup: &Setup, _: &[u8]) -> Result<Self> {
        setup.config()
    }

    fn scan_project(&self) -> Result<Outcome> {
        let Self { dependency, public } = self;
        let is_open = |route: &analysis::Route| !route.guards.contains(dependency) && !public.contains(&route.pattern);
        let report = |route: analysis::Route| {
            let finding =
                Finding::new("unguarded-route", format!("`{}` lacks `{dependency}`.", route.pattern), route.handler);
            let Some(call) = route.registration else { return Ok(finding) };
            let text = &files::read_text(&call.path)?[call.start as usize..call.end as usize - 1];
            let end = call.start + text.trim_end().trim_end_matches(',').len() as u32;
            let addition = format!(", dependencies=[Depends({dependency})]");
            Ok(if text.contains("dependencies") {
                finding
            } else {
                finding.fix(Span { start: end, end, ..call }, addition)
            })
        };
        analysis::routes()?.into_iter().filter(is_open).map(report).collect()
    }
}

agentsec_sdk::export!(GuardedRoutes);
