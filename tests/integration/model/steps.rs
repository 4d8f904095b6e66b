//! The steps of a review: which run, with which model, and the summary at the end.

use serde_json::json;

use super::server::{Server, call, error, silence};
use super::{agreeable, assert_has, assert_incomplete, clean_project, leaky_project, outcomes, verdict};
use crate::support::leak;

#[test]
fn each_step_can_have_its_own_model_or_be_left_out() {
    let models = "--model-analysis openai-compatible/deep --model-synthesis openai-compatible/brief";
    for (args, expected) in [
        ("", "vendor/name deep deep brief"),
        ("--no-llm-analysis", "vendor/name brief"),
        ("--triage-only", "vendor/name"),
    ] {
        let server = Server::answering(agreeable);
        assert_eq!(server.review(&leaky_project(), &format!("{models} {args}")).exits(1).json()["complete"], true);
        let asked: Vec<_> = server.requests().iter().map(|request| super::text(&request.body["model"])).collect();
        assert_eq!(asked.join(" "), expected);
    }
}

#[test]
fn assessors_run_side_by_side() {
    let project = clean_project();
    (0..100).for_each(|number| _ = project.write(format!("{number}.py"), "import flask\n"));
    let server = Server::answering(|_| silence());
    let mut child = server.command(&project, "--scanners secrets").spawn().unwrap();
    // None of them has had an answer.
    server.wait_for_requests(3);
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(server.requests().iter().all(|request| request.is_assessor()));
}

#[test]
fn a_stalled_request_is_made_again() {
    let server = Server::in_order([silence(), verdict("confirmed")]);
    let run = server.review(&leaky_project(), "--triage-only --request-timeout 2s");
    assert_eq!(outcomes(&run), ["settings.py plugin confirmed"]);
}

#[test]
fn a_cross_cutting_finding_must_rest_on_real_findings() {
    let project = leaky_project();
    let theme = |findings| {
        let theme = json!({"title": "Keys in code", "explanation": "Use a vault.", "findings": findings});
        call("submit_summary", json!({"summary": "Two keys.", "cross_cutting": [theme]}))
    };
    let server =
        Server::in_order([verdict("confirmed"), verdict("confirmed"), theme([1, 1]), theme([1, 3]), theme([2, 1])]);
    let run = server.review(project.write("z.py", leak(2)), "--no-llm-analysis");
    assert_eq!(run.json()["review"]["cross_cutting"][0]["findings"], json!(run.each("findings", "fingerprint")));
    let errors = server.requests()[4].said_by("tool");
    assert_has(&errors[0], "two findings or more");
    assert_has(&errors[1], "no finding 3");
}

#[test]
fn a_summary_that_fails_costs_no_verdict() {
    let server = Server::in_order([verdict("confirmed"), error(429, "insufficient_quota", "Pay up.")]);
    let run = server.review(&leaky_project(), "--no-llm-analysis");
    assert_eq!(outcomes(&run), ["settings.py plugin confirmed"]);
    assert_incomplete(&run, "the summary was not written");
}
