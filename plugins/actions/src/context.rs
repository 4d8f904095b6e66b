//! Lists what an outsider chooses in the `github` context, and under which events.

/// What a property can hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    /// A name or an address. It has room for a command, and hardly for prose.
    Name,
    Line,
    Lines,
    /// The name of their branch, which is also text.
    Branch,
    /// The hash of their commit, or the name of their fork.
    Commit,
}

pub(crate) struct Property {
    /// With `|` between the alternatives of a part.
    path: &'static str,
    pub form: Form,
    /// The events that carry an outsider's value of it into a run with the repository's secrets.
    pub events: &'static [&'static str],
}

const ISSUE: &[&str] = &["issues", "issue_comment"];
const DISCUSSION: &[&str] = &["discussion", "discussion_comment"];
const COMMENT: &[&str] = &["issue_comment", "discussion_comment", "pull_request_review_comment", "commit_comment"];
/// The other events of a fork's pull request get no secrets, and a token that only reads.
const PULL: &[&str] = &["pull_request_target"];
const RUN: &[&str] = &["workflow_run"];
/// A merge keeps an outsider's message and name.
const PUSH: &[&str] = &["push"];

const fn property(path: &'static str, form: Form, events: &'static [&'static str]) -> Property {
    Property { path, form, events }
}

const PROPERTIES: &[Property] = &[
    property("github.event.issue.title", Form::Line, ISSUE),
    property("github.event.issue.body", Form::Lines, ISSUE),
    property("github.event.discussion.title", Form::Line, DISCUSSION),
    property("github.event.discussion.body", Form::Lines, DISCUSSION),
    property("github.event.comment.body", Form::Lines, COMMENT),
    property("github.event.review.body", Form::Lines, &["pull_request_review"]),
    property("github.event.changes.title|body.from", Form::Lines, &["issues", "issue_comment", "pull_request_target"]),
    property("github.event.pull_request.title", Form::Line, PULL),
    property("github.event.pull_request.body", Form::Lines, PULL),
    property("github.head_ref", Form::Branch, PULL),
    property("github.event.pull_request.head.ref|label", Form::Branch, PULL),
    property("github.event.pull_request.head.repo.default_branch|homepage", Form::Name, PULL),
    property("github.event.pull_request.head.repo.description", Form::Line, PULL),
    property("github.event.pull_request.head.repo.full_name|clone_url", Form::Commit, PULL),
    property("github.event.pull_request.head.sha", Form::Commit, PULL),
    property("github.event.pull_request.merge_commit_sha", Form::Commit, PULL),
    property("github.event.workflow_run.head_branch", Form::Branch, RUN),
    property("github.event.workflow_run.display_title", Form::Line, RUN),
    property("github.event.workflow_run.head_commit.message", Form::Lines, RUN),
    property("github.event.workflow_run.head_commit.author|committer.name|email", Form::Name, RUN),
    property("github.event.workflow_run.head_repository.description", Form::Line, RUN),
    property("github.event.workflow_run.head_repository.full_name", Form::Commit, RUN),
    property("github.event.workflow_run.head_commit.id", Form::Commit, RUN),
    property("github.event.workflow_run.head_sha", Form::Commit, RUN),
    property("github.event.workflow_run.pull_requests.*.head.ref", Form::Name, &[]),
    property("github.event.head_commit.message", Form::Lines, PUSH),
    property("github.event.head_commit.author|committer.name|email", Form::Name, PUSH),
    property("github.event.commits.*.message", Form::Lines, PUSH),
    property("github.event.commits.*.author|committer.name|email", Form::Name, PUSH),
    property("github.event.pages.*.page_name|title", Form::Name, &["gollum"]),
    property("github.event.forkee.description", Form::Line, &["fork"]),
];

/// What someone with write access chooses.
const PARAMETERS: &[&str] = &[
    "github.ref|ref_name|base_ref",
    "github.event.pull_request.base.ref",
    "github.event.ref",
    "github.event.release.tag_name|name|body",
    "github.event.client_payload",
];

/// The properties that a reference is, or holds.
pub(crate) fn properties(reference: &str) -> impl Iterator<Item = &'static Property> {
    PROPERTIES.iter().filter(move |property| overlaps(reference, property.path))
}

impl Property {
    /// Whether a reference that overlaps it is the property itself, and not an object around it.
    pub fn is_named_by(&self, reference: &str) -> bool {
        reference.split('.').count() >= self.path.split('.').count()
    }
}

pub(crate) fn is_parameter(reference: &str) -> bool {
    let is_long_enough = |path: &str| reference.split('.').count() >= path.split('.').count();
    PARAMETERS.iter().any(|path| overlaps(reference, path) && is_long_enough(path))
}

/// Whether a reference into the event is, or holds, prose that an outsider writes.
pub fn is_prose(reference: &str) -> bool {
    reference.starts_with("github.event") && properties(reference).any(|it| matches!(it.form, Form::Line | Form::Lines))
}

fn overlaps(reference: &str, path: &str) -> bool {
    let fits = |(own, part): (&str, &str)| own == "*" || part.split('|').any(|name| name == own);
    reference.split('.').zip(path.split('.')).all(fits)
}
