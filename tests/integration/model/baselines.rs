//! A model reviews only what the baseline does not accept.

use serde_json::json;

use super::server::{Server, call};
use super::{clean_project, flaw, leaky_project, outcomes, search, verdict};
use crate::baselines::{FILE, create, entries};
use crate::support::{Run, leak};

#[test]
fn an_accepted_hit_is_neither_verified_nor_found_again() {
    let project = leaky_project();
    create(&project, &[]).exits(0);
    project.write("other.py", leak(2));
    let quote = format!("key = \"{}", "*".repeat(26));
    let again = flaw(json!({"path": "settings.py", "start_line": 1, "end_line": 1, "quote": quote, "cwe": 798}));
    let server = Server::new([verdict("confirmed")], search([call("report_finding", again)]));

    let run = server.review(&project, &format!("--baseline {FILE}"));

    assert_eq!(outcomes(run.exits(1)), ["other.py plugin confirmed"]);
    assert_eq!(server.assessor_results()[0], "Recorded.");
    assert_eq!(server.requests().iter().filter(|request| request.offers("submit_verdict")).count(), 1);
    assert_eq!(run.json()["omitted"]["accepted"], 1);
}

#[test]
fn a_models_finding_can_be_accepted_and_its_silence_drops_nothing() {
    let project = clean_project();
    let server = || Server::new([verdict("confirmed")], search([call("report_finding", flaw(json!({})))]));
    let first = server();
    let model = ["--model", "openai-compatible/name", "--base-url", &first.url(), "--no-model-cache"];
    Run::from(project.command().args(["baseline", "create", "-o", FILE]).args(model).output().unwrap()).exits(0);

    let run = server().review(&project, &format!("--baseline {FILE}"));
    assert_eq!((outcomes(run.exits(0)).len(), &run.json()["omitted"]["accepted"]), (0, &json!(1)));

    create(&project, &[]).exits(0);
    assert_eq!(entries(&project)[0]["rule_id"], "model.cwe-639");
}
