//! A third party's action or workflow that is named by a tag.

use std::collections::BTreeMap;

use agentsec_formats::value::Value;
use agentsec_sdk::Severity;

use super::action_from_branch;
use crate::project::Document;
use crate::report::{Check, MAX_PLACES, Report};
use crate::uses::Remote;

pub const CHECK: Check = Check {
    id: "actions.unpinned-action",
    title: "Third-party action not pinned to a commit",
    severity: Severity::Low,
    help: "Whoever controls this action can move its tag to other code, which then runs with the job's token and \
           secrets. Pin it to a full commit hash.",
    tags: ["CWE-829", "A03:2025"],
};

/// One finding stands for all of a file's uses of an action at one tag.
pub fn check(document: &Document, report: &mut Report) {
    let mut places = BTreeMap::<&str, Vec<&Value>>::new();
    for owner in document.steps_and_jobs().into_iter().filter(|owner| !action_from_branch::applies(owner)) {
        if Remote::of(owner).is_some_and(|action| !action.is_githubs() && !action.is_pinned()) {
            places.entry(owner.text_of("uses")).or_default().extend(owner.get("uses"));
        }
    }
    for uses in places.values() {
        let others = uses.iter().skip(1).take(MAX_PLACES).map(|it| document.entry(it));
        report.add(others.fold(CHECK.at(document.entry(uses[0])), |it, span| it.step(span, "it is used here too")));
    }
}
