//! A third party's action that is taken from a branch.

use agentsec_formats::value::Value;
use agentsec_sdk::Severity;

use crate::project::Document;
use crate::report::{Check, Report};
use crate::uses::Remote;

pub const CHECK: Check = Check {
    id: "actions.action-from-branch",
    title: "Third-party action taken from a branch",
    severity: Severity::Low,
    help: "This action is taken from a branch, so whoever can push there can run code in your workflow. Pin it to a \
           full commit hash.",
    tags: ["CWE-829", "A03:2025"],
};

pub fn check(document: &Document, report: &mut Report) {
    for owner in document.steps_and_jobs().into_iter().filter(|owner| applies(owner)) {
        let Some(uses) = owner.get("uses") else { continue };
        // Baselines know the finding by this text, which has no closing quote.
        let (start, end) = (uses.name_range().start, uses.locate(&document.text, &uses.text).end);
        report.add(CHECK.at(document.span(if start < end { start..end } else { uses.name_range() })));
    }
}

pub fn applies(owner: &Value) -> bool {
    Remote::of(owner).is_some_and(|action| {
        ["main", "master", "develop", "latest"].contains(&action.revision)
            && !action.is_githubs()
            && !action.name.contains(".github/")
    })
}
