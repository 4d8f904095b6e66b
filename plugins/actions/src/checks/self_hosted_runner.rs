//! A job that an outsider starts on the project's own machine.

use agentsec_formats::value::Value;
use agentsec_sdk::{Confidence, Severity};

use crate::flow::Job;
use crate::guard::Access;
use crate::report::{Check, Report};

pub const CHECK: Check = Check {
    id: "actions.self-hosted-runner",
    title: "Outsider's job on a self-hosted runner",
    severity: Severity::Medium,
    help: "In a public repository, anyone can start this job on your own machine, where what it leaves behind meets \
           later jobs. Use a hosted runner or one that is discarded after each job, or keep forks out.",
    tags: ["CWE-668", "A06:2025"],
};

pub fn check(job: &Job, report: &mut Report) {
    let Some(runner) = job.value.get("runs-on") else { return };
    if job.access != Access::Open || !(job.trigger.is_privileged() || job.trigger.event == "pull_request") {
        return;
    }
    let mut labels: Vec<_> = runner.descendants().collect();
    if labels.iter().any(|label| label.text.contains("matrix.")) {
        labels.extend(job.value.at("strategy/matrix").into_iter().flat_map(Value::descendants));
    }
    if labels.iter().any(|label| label.text.to_ascii_lowercase().contains("self-hosted")) {
        // Neither the repository's visibility nor the runner's life is in the file.
        report.add(job.caused(CHECK.at(job.document.entry(runner))).confidence(Confidence::Medium));
    }
}
