//! The second phase: follows taint through the facts of all the files in one language.

mod demand;

use agentsec_sdk::{FileFacts, Gap, Linked, Outcome};
use anyhow::{Context, Result};
pub use demand::{LIVE, PROBE};

use crate::access;
use crate::budget::Budget;
use crate::link::{Codebase, Entries, Resolver};
use crate::matching::regexes::Regexes;
use crate::report::routes::Names;
use crate::report::{self, Reporter};
use crate::rule::Specs;
use crate::syntax::languages::LanguageId;
use crate::taint;

/// The base step budget of the whole program. `STEPS_PER_BYTE` adds to it by size.
const SPARE_STEPS: u64 = 200_000_000;
const STEPS_PER_BYTE: u64 = 100;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Purpose {
    #[default]
    Flows,
    /// The flows, and a map of the program.
    Map,
    Routes,
}

pub fn link(
    language: LanguageId,
    facts: &[FileFacts],
    specs: Specs,
    purpose: Purpose,
    regexes: &Regexes,
    read: &dyn Fn(&str) -> Option<String>,
) -> Result<Linked> {
    let files = facts.iter().map(|file| (file.path.as_str(), file.bytes.as_slice()));
    let codebase = Codebase::new(language, files).context("the facts are not this plugin's")?;
    let wanted = match demand::viable_channels(&codebase, specs) {
        Ok(wanted) => wanted,
        Err(requests) => return Ok(Linked::Again(requests)),
    };
    let steps = SPARE_STEPS + codebase.files().map(|file| STEPS_PER_BYTE * codebase.size(file) as u64).sum::<u64>();
    let budget = Budget::of(steps);
    let mut resolver = Resolver::new(&codebase, specs, &budget);
    let is_lowered = codebase.files().all(|file| codebase.outline(file).is_thorough || codebase.outline(file).is_test);
    let entries = if is_lowered { Entries::of(&mut resolver) } else { Entries::default() };
    let routes = if specs.set.checks_access { access::protections(&resolver, &entries) } else { Vec::new() };
    let has_flows = purpose != Purpose::Routes && wanted.iter().any(|&channels| channels != 0);
    let results = has_flows.then(|| taint::run(&resolver, &entries, &wanted, &access::privileged(&routes)));
    // The map has its own budget and resolver, so that building it cannot change the findings.
    let map = (purpose == Purpose::Map).then(|| {
        let budget = Budget::of(steps);
        let mut resolver = Resolver::new(&codebase, specs, &budget);
        Entries::of(&mut resolver);
        report::map::describe(&resolver, &entries, &routes, results.as_ref().unwrap_or(&Default::default()))
    });
    let reporter = Reporter::new(&codebase, specs, regexes, read);
    let mut outcome = results.map_or_else(Outcome::default, |results| reporter.outcome(results));
    outcome.properties.extend(map.flatten().map(|json| ("map".to_owned(), json)));
    let mut names = Names::new(&codebase, read);
    outcome.properties.extend(routes.iter().map(|it| ("route".to_owned(), report::routes::describe(it, &mut names))));
    if purpose != Purpose::Routes {
        let suspects = access::suspects(&resolver, &routes);
        outcome.findings.extend(suspects.iter().filter_map(|it| report::access::finding(it, &routes, &mut names)));
        let holdings = report::access::holdings(&routes, &mut names);
        outcome.properties.extend(holdings.into_iter().map(|it| ("holds".to_owned(), it)));
    }
    outcome.properties.extend(if is_lowered { resolver.unused_rows() } else { Vec::new() });
    if budget.is_spent() {
        let name = language.get().names[0];
        outcome
            .gaps
            .push(Gap::limit(format!("some {name} flows were not followed: that took more steps than the limit")));
    }
    Ok(Linked::Done(outcome))
}
