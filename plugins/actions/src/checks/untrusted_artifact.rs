//! An artifact of an outsider's run that is unpacked over code that then runs.

use agentsec_sdk::{Confidence, Severity};

use crate::flow::Job;
use crate::guard::Access;
use crate::report::{Check, Report};
use crate::uses;

pub const CHECK: Check = Check {
    id: "actions.untrusted-artifact",
    title: "Outsider's artifact unpacked over code that runs",
    severity: Severity::High,
    help: "A pull request chooses the files in this artifact, and they are unpacked where a later step runs code, \
           with the repository's secrets. Download it into a folder under `runner.temp`, and read it only as data.",
    tags: ["CWE-829", "A08:2025"],
};

pub fn check(job: &Job, report: &mut Report) {
    if job.trigger.event != "workflow_run" {
        return;
    }
    for (at, step) in job.steps.iter().enumerate().filter(|(_, step)| step.access == Access::Open) {
        let Some(folder) = step.download() else { continue };
        // A checkout cleans the workspace.
        let mut later = job.steps[at + 1..].iter().take_while(|it| !uses::is(it.value, "actions/checkout"));
        let Some(runner) = later.find(|it| it.access == Access::Open && it.runs_code_in(folder, job)) else { continue };
        let finding = job.caused(CHECK.at(step.span())).confidence(Confidence::Medium);
        let finding = finding.step(runner.span(), "this step runs code from there");
        // A folder of its own that a command names may be only that command's data.
        if folder.is_empty() { report.add(finding) } else { report.add_as(Severity::Medium, finding) }
    }
}
