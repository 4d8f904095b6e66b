//! An outsider's text that sets the variables or the search path of later steps.

use agentsec_sdk::Severity;

use crate::flow::{Job, Label, Target, traced};
use crate::guard::Access;
use crate::report::{Check, Report};

pub const CHECK: Check = Check {
    id: "actions.environment-injection",
    title: "Outsider's text written to a job's environment",
    severity: Severity::High,
    help: "An outsider's text is written to `GITHUB_ENV` or `GITHUB_PATH`, so they can set a variable such as \
           `BASH_ENV`, or choose the programs of later steps. Check its form first, or keep it in a file.",
    tags: ["CWE-77", "A05:2025"],
};

pub fn check(job: &Job, report: &mut Report) {
    for step in job.steps.iter().filter(|step| step.access != Access::Closed) {
        // An expression in the script is a script injection already.
        for effect in step.effects.iter().filter(|effect| !effect.is_interpolated) {
            let trace = match effect.target {
                Target::Environment => effect.taint.get(Label::Lines),
                Target::SearchPath => effect.taint.get(Label::Text),
                _ => None,
            };
            let Some(finding) = trace.map(|it| traced(job.caused(CHECK.at(effect.span.clone())), it)) else { continue };
            if step.access == Access::Open { report.add(finding) } else { report.add_as(Severity::Medium, finding) }
        }
    }
}
