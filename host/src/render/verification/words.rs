//! The sentences that the formats share. None holds text of the target or of a model.

use crate::findings::verification::{AreaResult, Gate, TOP_SCORE, TOP_TOTAL, Verification};
use crate::findings::{FailOn, Report};
use crate::render::prose::count;

/// The result in a few words.
pub fn outcome(part: &Verification) -> String {
    format!("{}, {}", total(part), count(part.errors.len() as u64, "error"))
}

pub fn total(part: &Verification) -> String {
    match part.total {
        None => "no score".to_owned(),
        Some(total) if part.out_of == TOP_TOTAL => format!("{total} of {TOP_TOTAL}"),
        Some(total) => format!("{total} of the {} that were scored", part.out_of),
    }
}

pub fn score(area: &AreaResult) -> String {
    area.score.map_or("not scored".to_owned(), |score| format!("{score} of {TOP_SCORE}"))
}

pub fn gate(part: &Verification) -> Option<String> {
    let flag = format!("`--min-score {}`", part.min_score?);
    Some(match part.gate()? {
        Gate::Met => format!("It meets {flag}."),
        Gate::Missed => format!("It falls short of {flag}."),
        Gate::Undecided => format!("It does not pass {flag}, which the missing scores would decide."),
    })
}

pub fn no_errors(report: &Report) -> &'static str {
    if report.complete { "The reviewers reported no errors." } else { "No errors were reported in what was reviewed." }
}

pub fn basis(part: &Verification) -> String {
    let (read, unread) = (part.files_read.len(), part.files_unread.len());
    let noun = if part.examples.built_in { "built-in example" } else { "supplied example" };
    format!(
        "The reviewers read {read} of {} of code, and had {} as the standard.",
        count((read + unread) as u64, "file"),
        count(part.examples.count, noun),
    )
}

pub fn findings(report: &Report) -> String {
    let found = count(report.findings.len() as u64, "security finding");
    let gate = match report.fail_on {
        FailOn::Never => String::new(),
        least => format!(", with {} at or above `--fail-on {least}`", report.blocking().count()),
    };
    format!("The plugins made {found}{gate}. Their findings are not scored.")
}
