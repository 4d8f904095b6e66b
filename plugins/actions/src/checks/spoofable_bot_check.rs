//! A condition that trusts a pull request because a bot last acted on it.

use agentsec_sdk::Severity;

use crate::expression::Expression;
use crate::guard::Trigger;
use crate::project::Document;
use crate::report::{Check, Report};

pub const CHECK: Check = Check {
    id: "actions.spoofable-bot-check",
    title: "Pull request trusted for its last actor",
    severity: Severity::Medium,
    help: "The actor is whoever caused the last event, and an outsider can have a bot update their own pull \
           request. Test `github.event.pull_request.user.login` instead.",
    tags: ["CWE-290", "A07:2025"],
};

pub fn check(document: &Document, report: &mut Report) {
    if !Trigger::all(&document.root).iter().any(|it| ["pull_request_target", "workflow_run"].contains(&it.event)) {
        return;
    }
    for condition in document.steps_and_jobs().into_iter().filter_map(|owner| owner.get("if")) {
        let Some(whole) = Expression::parse(&condition.text) else { continue };
        let checks_author = whole.references().iter().any(|it| it.ends_with("user.login") || it.contains("head.repo"));
        if trusts_bot(&whole) && !checks_author {
            report.add(CHECK.at(document.entry(condition)));
        }
    }
}

fn trusts_bot(condition: &Expression) -> bool {
    match condition {
        Expression::And(operands) | Expression::Or(operands) => operands.iter().any(trusts_bot),
        Expression::Equal(_) => {
            condition.references().iter().any(|it| it.ends_with("actor") || it.ends_with("actor.login"))
                && condition.literals().iter().any(|it| it.ends_with("[bot]"))
        }
        _ => false,
    }
}
