//! However a review goes wrong, the hits stay, finished work is kept, and the scan is incomplete.

use serde_json::json;

use super::server::{Answer, Server, call, calls, error, message, prose, silence, turn};
use super::{assert_has, assert_incomplete, clean_project, flaw, leaky_project, outcomes, search, verdict};
use crate::support::{Project, Run, leak};

/// Has a server give one answer to everything. Even with its triage trusted, nothing may pass.
#[track_caller]
fn check(answer: Answer, requests: usize, reason: &str) {
    let server = Server::answering(move |_| answer.clone());
    let run = server.review(&leaky_project(), "--trust-triage");
    assert_eq!(outcomes(run.exits(1)), ["settings.py plugin unreviewed"]);
    assert_has(&run.json()["findings"][0]["verdict"]["reason"].to_string(), reason);
    assert_incomplete(&run, reason);
    assert_eq!(server.requests().len(), requests, "{reason}");
    assert_incomplete(server.review(&clean_project(), "").exits(3), reason);
}

fn three_hits() -> Project {
    let project = clean_project();
    (1..=3).for_each(|number| _ = project.write(format!("settings{number}.py"), leak(number)));
    project
}

fn statuses(run: &Run) -> Vec<String> {
    outcomes(run).iter().map(|outcome| outcome.rsplit(' ').next().unwrap().to_owned()).collect()
}

#[test]
fn an_error_that_every_request_would_meet_stops_the_review_at_once() {
    check(error(401, "invalid_api_key", "Bad key."), 1, "AGENTSEC_API_KEY");
    check(error(404, "model_not_found", "No such model."), 1, "No such model; check --base-url");
    check(error(429, "insufficient_quota", "Pay up."), 1, "quota");
}

#[test]
fn other_errors_cost_one_conversation() {
    check(error(529, "overloaded", "Overloaded."), 8, "answered 529: Overloaded");
    check(error(429, "rate_limit", "Slow down.").insert_header("retry-after-ms", "86400000"), 2, "answered 429");
    check(error(400, "context_length_exceeded", "Too long."), 2, "does not fit the model's context");
    check(Answer::new(200).set_body_string("<html>Welcome</html>"), 2, "is not JSON");
    check(Answer::new(200).set_body_json(json!({"choices": []})), 2, "has no message");
    check(Answer::new(200).set_body_json(json!({"error": {"code": 400, "message": "Upstream."}})), 2, "Upstream");
}

#[test]
fn a_refusal_is_unreviewed() {
    check(turn(json!({"role": "assistant", "content": null, "refusal": "No."}), "stop"), 2, "refused");
    check(
        turn(message(&[("submit_verdict", json!({"status": "disproved", "reason": "x"}))]), "content_filter"),
        2,
        "refused",
    );
    check(error(400, "cyber_policy", "No."), 2, "refused");
}

#[test]
fn a_model_that_gets_nowhere_is_dropped_after_three_nudges() {
    check(prose(r#"{"status": "disproved", "reason": "All is well."}"#), 8, "without a tool call");
    check(prose(""), 8, "without a tool call");
    check(call("grep", json!({"pattern": "id"})), 10, "repeating");
    check(call("run_shell", json!({})), 8, "invalid tool calls");
    check(error(400, "tool_use_failed", "Failed to call a function."), 8, "invalid tool calls");
}

#[test]
fn a_call_that_was_cut_off_is_not_run_even_if_it_parses() {
    let whole =
        [("submit_verdict", json!({"status": "disproved", "reason": "x"})), ("report_finding", flaw(json!({})))];
    check(turn(message(&whole), "length"), 8, "--max-output-tokens");
}

#[test]
fn a_nudged_model_can_recover() {
    let cut_off = turn(message(&[("submit_verdict", json!(r#"{"status": "dis"#))]), "length");
    let server = Server::new([prose("Let me think."), cut_off, verdict("confirmed")], search([]));
    let run = server.review(&leaky_project(), "");
    assert_eq!((outcomes(&run), &run.json()["complete"]), (vec!["settings.py plugin confirmed".into()], &json!(true)));
    let last = &server.requests()[2];
    assert_eq!(last.said_by("assistant"), ["Let me think."]);
    assert_has(&last.said_by("user")[1], "`submit_verdict`");
    assert_has(&last.said_by("user")[2], "too long");
}

#[test]
fn a_verifier_that_explores_for_ever_is_warned_and_leaves_budget_for_the_rest() {
    let wander = (0..12).map(|number| call("grep", json!({"pattern": format!("name{number}")})));
    let server = Server::new(wander.chain([verdict("confirmed")]).collect::<Vec<_>>(), search([]));
    let run = server.review(&three_hits(), "");
    assert_eq!(statuses(&run), ["unreviewed", "confirmed", "confirmed"]);
    assert_incomplete(&run, "1 of the plugins' hits went unreviewed: the model reached no result in 12 turns");
    assert_has(&server.requests()[10].said_by("user")[1], "out of turns");
}

#[test]
fn a_server_that_keeps_failing_is_given_up_on() {
    let project = clean_project();
    (0..9).for_each(|number| _ = project.write(format!("settings{number}.py"), leak(number)));
    let server = Server::answering(|_| error(400, "bad", "Tools are not supported."));
    assert_eq!(statuses(&server.review(&project, "")), ["unreviewed"; 9]);
    assert_eq!(server.requests().len(), 5);
}

#[test]
fn a_spent_budget_keeps_the_verdicts_that_it_paid_for() {
    let look = |first: &str| calls(&[("grep", json!({"pattern": first})), ("grep", json!({"pattern": "key"}))]);
    for (flag, limit) in [("--max-llm-calls", 2), ("--max-tool-calls", 3), ("--max-tokens", 2_400)] {
        let server = Server::new([look("a"), verdict("confirmed"), look("b"), verdict("confirmed")], search([]));
        let run = server.review(&three_hits(), &format!("{flag} {limit} --fail-on never"));
        assert_eq!(statuses(run.exits(3)), ["confirmed", "unreviewed", "unreviewed"], "{flag}");
        assert_incomplete(&run, flag);
        // An assessor needs no look-up, so it can still work when those are spent.
        let asked =
            server.requests().into_iter().filter(|it| flag != "--max-tool-calls" || it.offers("submit_verdict"));
        assert!(asked.count() <= 3);
    }
}

#[test]
fn a_model_finding_that_there_is_no_budget_to_verify_still_counts() {
    let server = Server::new([], search([call("report_finding", flaw(json!({})))]));
    let run = server.review(&clean_project(), "--max-llm-calls 3");
    assert_eq!(outcomes(run.exits(1)), ["app.py model unreviewed"]);
    assert_incomplete(&run, "1 of the model's findings went unreviewed");
}

#[test]
fn a_silent_server_meets_either_time_limit() {
    let server = Server::answering(|_| silence());
    for flag in ["--timeout", "--request-timeout"] {
        assert_incomplete(server.review(&clean_project(), &format!("{flag} 50ms")).exits(3), flag);
    }
}

#[test]
fn allow_incomplete_changes_the_exit_code_alone() {
    let server = Server::answering(|_| error(401, "invalid_api_key", "Bad key."));
    assert_incomplete(server.review(&clean_project(), "--allow-incomplete").exits(0), "401");
}

#[cfg(unix)]
#[test]
fn an_interrupt_writes_the_partial_report() {
    let (project, server) = (three_hits(), Server::new([verdict("confirmed"), silence()], []));
    let mut command = server.command(&project, &format!("{} --fail-on never", super::server::SEQUENTIAL));
    let child = command.stdout(std::process::Stdio::piped()).spawn().unwrap();
    server.wait_for_requests(2);
    project.run("sh", &["-c", &format!("kill -INT {}", child.id())]);
    let run = Run::from(child.wait_with_output().unwrap());
    assert_eq!(statuses(run.exits(3)), ["confirmed", "unreviewed", "unreviewed"]);
    assert_incomplete(&run, "interrupted");
    assert_eq!(server.requests().len(), 2);
}
