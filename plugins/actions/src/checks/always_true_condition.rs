//! An `if` that is a string, and so always holds.

use agentsec_sdk::Severity;

use crate::expression;
use crate::project::Document;
use crate::report::{Check, Report};

pub const CHECK: Check = Check {
    id: "actions.always-true-condition",
    title: "Workflow condition that is always true",
    severity: Severity::Medium,
    help: "Text outside `${{ }}` makes this condition a string, which is always true, so it guards nothing. Put the \
           whole condition inside one `${{ }}`, or use none.",
    tags: ["CWE-571", "A06:2025"],
};

pub fn check(document: &Document, report: &mut Report) {
    let conditions = document.steps_and_jobs().into_iter().filter_map(|owner| owner.get("if"));
    for condition in conditions.filter(|it| expression::is_template(&it.text)) {
        report.add(CHECK.at(document.entry(condition)));
    }
}
