//! A reusable workflow that is given every secret.

use agentsec_sdk::Severity;

use crate::project::Document;
use crate::report::{Check, MAX_PLACES, Report};
use crate::uses;

pub const CHECK: Check = Check {
    id: "actions.secrets-inherit",
    title: "All secrets given to a reusable workflow",
    severity: Severity::Medium,
    help: "`secrets: inherit` hands every secret of the repository and its organization to the called workflow. \
           Name only the secrets that it needs.",
    tags: ["CWE-250", "A01:2025"],
};

/// The calls of a file's own repository share a finding, since that code is reviewed with the caller.
pub fn check(document: &Document, report: &mut Report) {
    let mut local = Vec::new();
    for job in document.root.at("jobs/*") {
        let Some(secrets) = job.get("secrets").filter(|it| it.text == "inherit") else { continue };
        match uses::local(job) {
            Some(_) => local.push(document.entry(secrets)),
            None => report.add(CHECK.at(document.entry(secrets))),
        }
    }
    let mut local = local.into_iter().take(MAX_PLACES);
    if let Some(first) = local.next() {
        report.add_as(Severity::Low, local.fold(CHECK.at(first), |it, span| it.step(span, "so does this call")));
    }
}
