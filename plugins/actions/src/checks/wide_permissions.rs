//! A right to write that a workflow gives to several jobs at once.

use agentsec_sdk::Severity;

use crate::guard::Trigger;
use crate::project::Document;
use crate::report::{Check, MAX_PLACES, Report};

pub const CHECK: Check = Check {
    id: "actions.wide-permissions",
    title: "Write permission given to every job",
    severity: Severity::Medium,
    help: "Several jobs inherit this right to write, and so does every action in them. Keep the workflow's \
           `permissions` to reading, and grant more in the job that needs it.",
    tags: ["CWE-250", "A02:2025"],
};

pub fn check(document: &Document, report: &mut Report) {
    let root = &document.root;
    let inheriting_jobs = root.at("jobs/*").into_iter().filter(|job| job.get("permissions").is_none()).count();
    let mut writes = root.at("permissions/*").into_iter().filter(|scope| scope.text == "write").take(MAX_PLACES);
    let Some(first) = writes.next().filter(|_| inheriting_jobs > 1) else { return };
    let finding =
        writes.fold(CHECK.at(document.entry(first)), |it, scope| it.step(document.entry(scope), "and this one"));
    let is_exposed = Trigger::all(root).iter().any(Trigger::is_privileged);
    if is_exposed { report.add(finding) } else { report.add_as(Severity::Low, finding) }
}
