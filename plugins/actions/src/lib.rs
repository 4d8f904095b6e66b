//! Checks GitHub Actions workflows for the `rules` plugin, and tells `agentic` who can start a job.
//!
//! What a script is given may be decided in another file, so all the work is done in the link phase:
//!
//! ```text
//! project (the files) -> flow (each job, once for each event) -> checks -> report
//! ```

pub mod context;
pub mod guard;
pub mod token;

mod checks;
mod expression;
mod flow;
mod project;
mod report;
mod uses;

use std::hash::{DefaultHasher, Hasher};

use agentsec_sdk::{File, Outcome, Rule, Setup};

use self::project::Project;
use self::report::Report;

/// The part of the program that [`link`] is for.
pub const PART: &str = "github-actions";
pub const FILES: [&str; 2] = ["**/.github/workflows/*.{yml,yaml}", "**/action.{yml,yaml}"];

pub fn rules() -> Vec<Rule> {
    checks::ALL.iter().map(|check| check.rule()).collect()
}

/// The facts of a workflow or an action. They are only a digest, since `link` reads the text again.
pub fn facts(file: &File) -> Option<(String, Vec<u8>)> {
    project::Kind::of(file.path)?;
    let mut digest = DefaultHasher::new();
    digest.write(file.text.as_bytes());
    Some((PART.to_owned(), digest.finish().to_le_bytes().to_vec()))
}

/// Checks the files that have [`facts`].
pub fn link(setup: &Setup, paths: impl IntoIterator<Item = String>) -> Outcome {
    let mut report = Report::new(setup);
    let project = Project::read(paths, &mut report);
    project.documents().for_each(|document| checks::in_document(document, &mut report));
    flow::walk(&project, &mut report, checks::in_job);
    report.finish()
}
