//! Decides whether an outsider can start a job or a step.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use agentsec_formats::value::Value;

use crate::expression::Expression;

/// The events in which an outsider writes to a thread, and that run with secrets. A fork's `pull_request` has none.
const THREAD_EVENTS: &[&str] = &[
    "issues",
    "issue_comment",
    "pull_request_target",
    "pull_request_review",
    "pull_request_review_comment",
    "discussion",
    "discussion_comment",
];
const OUTSIDERS_ACTIVITIES: &[&str] =
    &["opened", "edited", "closed", "reopened", "created", "submitted", "synchronize", "ready_for_review"];
const PERMISSION_CHECKS: &[&str] =
    &["getCollaboratorPermissionLevel", "/collaborators/", "user-permission", "checkMembershipForUser"];
/// Bounds a chain of `needs`. Past it, a guard does not count.
const MAX_CHAIN_LEN: usize = 16;

/// Whether an outsider's event gets this far.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Access {
    Closed,
    /// Only once a maintainer has acted, as by a label or a comment.
    Approved,
    Open,
}

#[derive(Clone)]
pub struct Trigger<'a> {
    /// Empty for a caller in another repository, whose event may be any.
    pub event: &'a str,
    pub place: Range<usize>,
    pub access: Access,
}

impl<'a> Trigger<'a> {
    pub fn all(workflow: &'a Value) -> Vec<Self> {
        let trigger = |entry: &'a Value| {
            let is_listed = entry.key.is_empty() || entry.key == "on";
            let (event, place) =
                if is_listed { (&*entry.text, entry.range.clone()) } else { (&*entry.key, entry.name_range()) };
            let is_outsiders = |types: &Value| types.items().iter().any(|it| OUTSIDERS_ACTIVITIES.contains(&&*it.text));
            let is_open = event == "workflow_run" || entry.get("types").is_none_or(is_outsiders);
            Self { event, place, access: if is_open { Access::Open } else { Access::Approved } }
        };
        workflow.at("on").into_iter().flat_map(Value::items).map(trigger).collect()
    }

    /// Those by which anyone can put text into a run with secrets.
    pub fn open_to_outsiders(workflow: &'a Value) -> Vec<Self> {
        let all = Self::all(workflow);
        let open = |event: &&str| all.iter().find(|it| it.event == *event && it.access == Access::Open).cloned();
        THREAD_EVENTS.iter().filter_map(open).collect()
    }

    /// Whether an outsider causes the event, and the run has secrets.
    pub fn is_privileged(&self) -> bool {
        THREAD_EVENTS.contains(&self.event) || self.event == "workflow_run"
    }

    /// The access to each job, by its own condition and those of the jobs that it needs.
    pub fn jobs<'w>(&self, workflow: &'w Value) -> BTreeMap<&'w str, Access> {
        let jobs = workflow.at("jobs/*");
        let mut access: BTreeMap<_, _> = jobs.iter().map(|job| (&*job.key, self.admits(job))).collect();
        // Such a job may only give the answer as an output.
        let asks = |job: &Value| job.at("steps/*").into_iter().any(checks_permission);
        let after: BTreeMap<_, _> =
            jobs.iter().map(|job| (&*job.key, if asks(job) { Access::Approved } else { Access::Open })).collect();
        let needs: Vec<_> = jobs.iter().map(|job| (&*job.key, effective_needs(job))).collect();
        for _ in 0..MAX_CHAIN_LEN {
            for (job, needs) in &needs {
                let each = needs.iter().filter_map(|need| Some(*after.get(need)?.min(access.get(need)?)));
                access.insert(job, each.fold(access[job], Access::min));
            }
        }
        access
    }

    /// What the `if` of a job or a step lets through.
    pub fn admits(&self, owner: &Value) -> Access {
        Expression::parse(owner.text_of("if")).map_or(Access::Open, |condition| self.access_if(&condition, true))
    }

    /// The access where a condition must be true, or must be false.
    fn access_if(&self, condition: &Expression, must_hold: bool) -> Access {
        let is_literal = |it: &Expression, text: &str| matches!(it, Expression::Literal(own) if own == text);
        match condition {
            Expression::Not(inner) => self.access_if(inner, !must_hold),
            Expression::And(operands) | Expression::Or(operands) => {
                let each = operands.iter().map(|operand| self.access_if(operand, must_hold));
                let needs_all = matches!(condition, Expression::And(_)) == must_hold;
                if needs_all { each.min() } else { each.max() }.unwrap_or(Access::Open)
            }
            Expression::Equal(sides) if is_literal(&sides[1], "true") => self.access_if(&sides[0], must_hold),
            Expression::Equal(sides) if is_literal(&sides[1], "false") => self.access_if(&sides[0], !must_hold),
            _ if is_literal(condition, "false") && must_hold => Access::Closed,
            test => self.access_by(test, must_hold),
        }
    }

    fn access_by(&self, test: &Expression, must_hold: bool) -> Access {
        let (references, literals) = (test.references(), test.literals());
        let names = |words: &[&str]| references.iter().any(|it| words.iter().any(|word| it.contains(word)));
        let says = |words: &[&str]| literals.iter().any(|it| words.iter().any(|word| it.contains(word)));
        let is_equality = matches!(test, Expression::Equal(_));
        let only_if = |is_guard: bool, access: Access| if is_guard { access } else { Access::Open };
        let is_reply = self.event.contains("comment") || self.event.contains("review");
        // Anyone can comment on a member's issue, and a member on anyone's pull request.
        let is_about_actor = !is_reply
            || !names(&["issue.author_", "issue.user", "request.author_", "request.user", "discussion.author_"]);
        let for_members = if is_reply { Access::Approved } else { Access::Closed };
        let is_from_fork = ["pull_request_target", "pull_request", "workflow_run", ""].contains(&self.event);
        if names(&["author_association"]) {
            // Leaving out `NONE` alone still admits anyone who has had a typo fix merged.
            only_if(must_hold && is_about_actor && !says(&["none", "contributor", "first_time"]), for_members)
        } else if names(&["github.event_name"]) {
            let is_decided = is_equality && !literals.is_empty() && !self.event.is_empty();
            only_if(is_decided && must_hold != literals.contains(&self.event), Access::Closed)
        } else if references == ["github.event.workflow_run.event"] {
            let is_trusted = !literals.is_empty() && !says(&["pull_request", "issue"]);
            only_if(if must_hold { is_trusted } else { literals == ["pull_request"] }, Access::Closed)
        } else if references == ["github.event.action"] {
            only_if(is_equality && must_hold && !says(OUTSIDERS_ACTIVITIES), Access::Approved)
        } else if names(&["head.repo.fork", "head_repository.fork"]) {
            only_if(is_from_fork && !must_hold, Access::Closed)
        } else if names(&["head.repo.", "head_repository."]) {
            only_if(is_from_fork && must_hold && is_equality, Access::Closed)
        } else if names(&["pull_request.merged"]) {
            only_if(must_hold, Access::Approved)
        } else if !must_hold || literals.is_empty() && !names(&["repository_owner", "owner.login", "vars."]) {
            Access::Open
        } else if names(&["label.name", ".labels"]) {
            Access::Approved
        } else {
            let is_actor = |it: &&str| it.ends_with("actor") || it.ends_with(".login") && !it.ends_with("owner.login");
            only_if(is_about_actor && references.iter().any(is_actor), for_members)
        }
    }
}

/// The jobs without which a job does not run. With `always()`, they are only those whose results its condition reads.
fn effective_needs(job: &Value) -> Vec<&str> {
    let condition = job.text_of("if");
    let runs_anyway = ["always()", "cancelled()"].iter().any(|it| condition.contains(it));
    let read: BTreeSet<_> =
        condition.split("needs.").skip(1).filter_map(|it| Some(it.split_once(".outputs")?.0)).collect();
    let needs = job.get("needs").map_or(&[][..], Value::items).iter().map(|need| &*need.text);
    needs.filter(|need| !runs_anyway || read.contains(need)).collect()
}

/// Whether a step asks GitHub what the actor may do. What it does with the answer is not followed.
pub fn checks_permission(step: &Value) -> bool {
    let code = step.at_any(&["run", "uses", "with/script"]);
    code.iter().any(|code| PERMISSION_CHECKS.iter().any(|call| code.text.contains(call)))
}
