//! A caller's or a collaborator's text that becomes part of a script.

use agentsec_sdk::Severity;

use super::script_injection::scripts;
use crate::flow::{Job, Label, traced};
use crate::report::{Check, MOST_PLACES, Report};

pub const CHECK: Check = Check {
    id: "actions.input-in-script",
    title: "Input pasted into a workflow's script",
    severity: Severity::Low,
    help: "An input, or the name of a branch or a release, is pasted into this script before it runs, so whoever \
           chooses it can run commands in the job. Put the expression under `env`, and read the variable, quoted, \
           in the script.",
    tags: ["CWE-78", "A05:2025"],
};

/// One finding stands for a whole script, which is mended at once.
pub fn check(job: &Job, report: &mut Report) {
    for step in &job.steps {
        let pasted = scripts(step).flat_map(|script| step.scope.pasted(step.document, script));
        let mut pasted = pasted.filter(|it| !it.taint.has(Label::Text) && !it.taint.has(Label::Doubtful));
        let first = pasted.find_map(|it| {
            let taint = it.taint.through(&it.span, "it becomes part of the script");
            Some(traced(CHECK.at(it.span), taint.get(Label::Parameter)?))
        });
        if let Some(first) = first {
            let others = pasted.filter(|it| it.taint.has(Label::Parameter)).take(MOST_PLACES);
            report.add(others.fold(first, |finding, it| finding.step(it.span, "so does this")));
        }
    }
}
