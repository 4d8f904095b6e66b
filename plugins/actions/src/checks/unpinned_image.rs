//! A container image whose content can change at any time.

use agentsec_sdk::Severity;

use crate::project::Document;
use crate::report::{Check, Report};

pub const CHECK: Check = Check {
    id: "actions.unpinned-image",
    title: "Workflow's container image with no fixed version",
    severity: Severity::Low,
    help: "This image has no version, so whatever is pushed to it next runs in your job. Name its digest, or at \
           least a version.",
    tags: ["CWE-829", "A03:2025"],
};

pub fn check(document: &Document, report: &mut Report) {
    let root = &document.root;
    let mut images = root.at_any(&["jobs/*/container", "jobs/*/container/image", "jobs/*/services/*/image"]);
    let actions = root.at_any(&["jobs/*/steps/*/uses", "runs/steps/*/uses", "runs/image"]);
    images.extend(actions.into_iter().filter(|it| it.text.starts_with("docker://")));
    for image in images.into_iter().filter(|it| !it.text.is_empty() && !it.text.contains(['@', '$'])) {
        let tag = image.text.rsplit('/').next().and_then(|name| name.split_once(':'));
        if tag.is_none_or(|(_, tag)| tag == "latest") {
            report.add(CHECK.at(document.entry(image)));
        }
    }
}
