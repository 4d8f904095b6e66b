//! A pull request's code that is checked out and run in a job with secrets.

use agentsec_formats::value::Value;
use agentsec_sdk::{Confidence, Severity, Span};

use crate::flow::{Job, Label, Step, Taint, Target, traced};
use crate::guard::Access;
use crate::project::Document;
use crate::report::{Check, Report};
use crate::token::Token;
use crate::uses::{self, Remote};

pub const CHECK: Check = Check {
    id: "actions.untrusted-checkout",
    title: "Pull request's code run with secrets",
    severity: Severity::High,
    help: "This workflow has the repository's secrets, and it checks out a pull request's code and then builds or \
           runs it. Run that code under `pull_request`, and hand its results to the privileged workflow as data.",
    tags: ["CWE-829", "A08:2025"],
};

const MOVED: &str = "A maintainer approves this run, but its author can push other code before the checkout. Check out \
                     the hash of the commit that was approved.";
const CACHE_ONLY: &str = "This job runs a pull request's code. It has no secrets and its token only reads, but it \
                          shares the default branch's cache. Run that code under `pull_request`.";

const REFUSED: &str = "This job is written to run a pull request's code with secrets, and only the checkout's refusal \
                       of forks stops that. Run that code under `pull_request`.";

pub fn check(job: &Job, report: &mut Report) {
    if !job.trigger.is_privileged() || job.trigger.event.contains("review") {
        return;
    }
    for (at, step) in job.steps.iter().enumerate() {
        let Some((span, taint)) = checkout(step) else { continue };
        let folder = folder(step);
        let is_replaced = |it: &Step| uses::is(it.value, "actions/checkout") && self::folder(it) == folder;
        let later = job.steps[at + 1..].iter().take_while(|it| !is_replaced(it) || checkout(it).is_some());
        let runners = [step].into_iter().chain(later).filter(|it| it.runs_code_in(folder, job));
        let Some(runner) = runners.min_by_key(|it| std::cmp::Reverse(it.access)) else { continue };
        let Some(trace) = taint.get(Label::Code) else { continue };
        let finding = |message| {
            let finding = traced(job.caused(CHECK.with_message(span.clone(), message)), trace);
            finding.step(runner.span(), "this step runs that code").confidence(Confidence::Medium)
        };
        match step.access.min(runner.access) {
            Access::Open if is_refused(job, step) => report.add_as(Severity::Medium, finding(REFUSED)),
            Access::Open if job.token() != Token::Reads || job.has_secrets() => report.add(finding(CHECK.help)),
            Access::Open => report.add_as(Severity::Medium, finding(CACHE_ONLY)),
            Access::Approved if taint.has(Label::Branch) || approval_survives_push(job) => {
                report.add_as(Severity::Medium, finding(MOVED))
            }
            _ => {}
        }
    }
}

/// From version 7, `actions/checkout` refuses a fork's code under these events, unless it is told not to.
fn is_refused(job: &Job, step: &Step) -> bool {
    ["pull_request_target", "workflow_run"].contains(&job.trigger.event)
        && Remote::of(step.value).is_some_and(|it| it.name == "actions/checkout" && it.version().first() >= Some(&7))
        && ["", "false"].contains(&uses::input_text(step.value, "allow-unsafe-pr-checkout"))
}

/// A label stays on a pull request when its author pushes again.
fn approval_survives_push(job: &Job) -> bool {
    job.trigger.access == Access::Open
        && job.value.text_of("if").contains(".labels")
        && job.value.get("environment").is_none()
}

fn folder<'a>(step: &Step<'a>) -> &'a str {
    uses::in_workspace(uses::input_text(step.value, "path"))
}

/// Where a step takes an outsider's code, and how it is named.
fn checkout(step: &Step) -> Option<(Span, Taint)> {
    let taint = |input: &Value| step.scope.of(step.document, input);
    let is_checkout = step.value.text_of("uses").contains("checkout");
    let inputs = ["ref", "repository"].into_iter().filter_map(|name| uses::input(step.value, name));
    if let Some(input) = inputs.filter(|_| is_checkout).find(|input| taint(input).has(Label::Code)) {
        return Some((to_end_of_line(step.document, input), taint(input)));
    }
    if let Some(effect) = step.effects.iter().find(|it| it.target == Target::Checkout && it.taint.has(Label::Code)) {
        return Some((effect.span.clone(), effect.taint.clone()));
    }
    let commands = step.script.commands();
    let has = |program: &str, test: &dyn Fn(&[&str]) -> bool| {
        commands.iter().any(|it| it.is(&[program]) && test(&it.arguments()))
    };
    let is_fetched = has("git", &|all| all.iter().any(|it| it.contains("pull/$")));
    let is_entered = has("git", &|all| all.iter().any(|it| ["checkout", "switch", "merge", "pull"].contains(it)));
    let part = match has("gh", &|all| all.starts_with(&["pr", "checkout"])) {
        true => "gh pr checkout",
        false => (is_fetched && is_entered).then_some("pull/")?,
    };
    let span = step.document.locate(step.value.get("run")?, part);
    Some((span.clone(), Taint::new(&[Label::Code, Label::Branch], &span, "this takes a pull request's code")))
}

/// Baselines know the finding by this text, with any comment after the value.
fn to_end_of_line(document: &Document, input: &Value) -> Span {
    let start = input.name_range().start;
    let line = document.text.get(start..).and_then(|rest| rest.lines().next()).unwrap_or_default();
    document.span(start..start + line.len())
}
