//! A caller's or a collaborator's text that becomes part of a script.

use agentsec_sdk::Severity;

use super::script_injection::scripts;
use crate::flow::{Job, Label, traced};
use crate::report::{Check, MAX_PLACES, Report};

pub const CHECK: Check = Check {
    id: "actions.input-in-script",
    title: "Input pasted into a workflow's script",
    severity: Severity::Low,
    help: "An input, or the name of a branch or a release, is pasted into this script before it runs, so whoever \
           chooses it can run commands in the job. Put the expression under `env`, and read the variable, quoted, \
           in the script.",
    tags: ["CWE-78", "A05:2025"],
};

/// One finding covers a whole script, which is fixed at once.
pub fn check(job: &Job, report: &mut Report) {
    for step in &job.steps {
        let interpolated = scripts(step).flat_map(|script| step.scope.interpolated(step.document, script));
        let mut interpolated = interpolated.filter(|it| !it.taint.has(Label::Text) && !it.taint.has(Label::MaybeText));
        let first = interpolated.find_map(|it| {
            let taint = it.taint.through(&it.span, "it becomes part of the script");
            Some(traced(CHECK.at(it.span), taint.get(Label::Parameter)?))
        });
        if let Some(first) = first {
            let others = interpolated.filter(|it| it.taint.has(Label::Parameter)).take(MAX_PLACES);
            report.add(others.fold(first, |finding, it| finding.step(it.span, "so does this")));
        }
    }
}
