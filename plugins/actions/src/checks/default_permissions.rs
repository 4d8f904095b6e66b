//! A workflow that leaves its token's rights to the repository's settings.

use agentsec_sdk::Severity;

use crate::guard::Trigger;
use crate::project::Document;
use crate::report::{Check, Report};

pub const CHECK: Check = Check {
    id: "actions.default-permissions",
    title: "Workflow token with the default permissions",
    severity: Severity::Low,
    help: "This job has no `permissions`, so its token has the repository's default, which may be to write \
           everything. Add `permissions: {contents: read}` to the workflow.",
    tags: ["CWE-276", "A02:2025"],
};

/// One finding covers the file, since one line fixes it.
pub fn check(document: &Document, report: &mut Report) {
    let root = &document.root;
    // A reusable workflow has its caller's.
    if root.get("permissions").is_none()
        && Trigger::all(root).iter().any(|trigger| trigger.event != "workflow_call")
        && let Some(job) = root.at("jobs/*").into_iter().find(|job| job.get("permissions").is_none())
    {
        report.add(CHECK.at(document.span(job.name_range())));
    }
}
