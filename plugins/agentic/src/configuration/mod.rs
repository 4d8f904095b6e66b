//! Checks what coding agents are configured to run and allowed to do, on a developer's machine and in CI.

mod checks;
mod files;
mod inline;
mod launch;
mod listing;
mod permission;
mod report;
mod settings;
mod shape;
#[cfg(test)]
mod tests;
mod url;
mod workflow;

use agentsec_sdk::{File, Gap, Outcome, Rule, Setup};

pub use self::files::FILES;
use self::files::Kind;
pub use self::listing::{Listed, list};
use self::report::{Check, Report};
use self::settings::Settings;

/// The rules that [`scan`] reports under.
pub fn rules() -> Vec<Rule> {
    checks::ALL.iter().chain(workflow::CHECKS).map(|check| Check::rule(check)).collect()
}

/// Checks a file if it configures an agent.
pub fn scan(setup: &Setup, file: &File) -> Outcome {
    let Some(kind) = Kind::of(file) else { return Outcome::default() };
    let mut report = Report::new(setup, file);
    match kind.parse(file) {
        Ok(document) if kind == Kind::Workflow => workflow::check(&document, &mut report),
        Ok(document) => checks::run(&Settings::read(kind, &document), &mut report),
        Err(error) => return Outcome { gaps: vec![Gap::new(files::explain(&error, file))], ..Outcome::default() },
    }
    report.finish()
}
