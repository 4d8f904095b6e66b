//! How a review spends its budget: on the riskiest code first, and only on what it can finish.

use serde_json::{Value, json};

use super::navigation::{STORE, VIEWS};
use super::server::{SEQUENTIAL, Server, call, calls};
use super::{agreeable, assert_has, assert_incomplete, closing, each, flaw, outcomes};
use crate::support::{Project, Run};

/// About 200 kB of harmless code, whose paths come before those of the flaw.
fn large_project() -> Project {
    let project = Project::new();
    for number in 10..50 {
        let functions = (0..130).map(|index| format!("def area{index}(side):\n    return side * {number}\n"));
        project.write(format!("geometry/{number}.py"), functions.collect::<String>());
    }
    project.write("views.py", VIEWS).write("store.py", STORE).write("tests/test_views.py", VIEWS);
    project.write("openapi.yaml", "paths:\n  /notes: {}\n").write("Dockerfile", "FROM scratch\nUSER 1\n");
    project
}

fn shares(plan: &Value) -> Vec<&Value> {
    plan["steps"].as_array().unwrap().iter().filter(|step| step["files"] != json!([])).collect()
}

#[test]
fn a_plan_fits_its_budget_and_starts_with_what_an_entry_point_reaches() {
    let run = Server::new([], []).review(&large_project(), "--scanners rules --dry-run --max-tokens 80000");
    let plan = run.exits(0).json();
    assert!(plan["estimated_tokens"].as_u64().unwrap() <= 80_000);
    for path in ["views.py", "store.py", "openapi.yaml", "Dockerfile"] {
        assert!(shares(&plan)[0]["files"].as_array().unwrap().contains(&json!(path)), "{path}");
    }
    assert_eq!(plan["left_out"]["files"].as_array().unwrap().last().unwrap(), "tests/test_views.py");
}

#[test]
fn the_risky_part_of_a_long_file_does_not_wait_for_the_rest() {
    let project = Project::new();
    let padding: String = (0..3_000).map(|index| format!("def area{index}(side):\n    return side * side\n")).collect();
    project.write("store.py", format!("{padding}{STORE}")).write("views.py", VIEWS);
    let plan = Server::new([], []).review(&project, "--scanners rules --dry-run --max-tokens 60000").json();
    let parts = shares(&plan)[0]["parts"].to_string();
    assert_has(&parts, "-6007\"");
    assert_eq!(plan["left_out"]["files"], json!(["store.py"]));
}

#[test]
fn the_first_message_has_the_code_its_routes_its_confirmed_hits_and_the_budget() {
    let (project, server) = (Project::new(), Server::answering(agreeable));
    server.review(project.write("views.py", VIEWS).write("store.py", STORE), "--scanners rules").exits(1);
    let request = server.requests().into_iter().rfind(|request| request.is_assessor()).unwrap();
    for part in ["==> store.py\n1| class Store:", "POST /notes -> add_note", "again:\nstore.py:4: ", "tokens left"] {
        assert_has(&request.prompt(), part);
    }
    assert_has(&request.said_by("user")[1], "tokens left");
}

#[test]
fn each_assessor_is_told_of_a_hit_in_another_share() {
    let (project, server) = (large_project(), Server::answering(agreeable));
    server.review(project.write("views.py", VIEWS).write("store.py", STORE), "--scanners rules").exits(1);
    let assessors = Vec::from_iter(server.requests().into_iter().filter(|request| request.is_assessor()));
    assert!(assessors.iter().any(|request| !request.prompt().contains("==> store.py")));
    assessors.iter().for_each(|request| assert_has(&request.prompt(), "again:\nstore.py:4: "));
}

#[test]
fn a_second_run_goes_on_where_the_first_ended() {
    let (project, server) =
        (large_project(), Server::answering(|it| it.routine_answer().unwrap_or(calls(&closing("Done.")))));
    let model = format!("openai-compatible/{}", project.path("").display());
    let args = format!("{SEQUENTIAL} --max-llm-calls 4");
    let [first, second] = [(); 2].map(|()| Run::from(server.command_for(&model, &project, &args).output().unwrap()));
    assert_incomplete(first.exits(3), "run the review again to go on");
    let names = |run: &Run| each(&run.json()["review"]["assessors"], "name");
    assert_eq!([names(&first).len(), names(&second).len()], [2, 4]);
    assert_eq!(second.exits(0).json()["review"]["left_out"]["shares"], 0);
    assert_eq!(server.requests().iter().filter(|request| request.is_assessor()).count(), 4);
}

#[test]
fn a_reader_that_would_never_stop_is_given_a_last_turn_in_each_share() {
    let server = Server::answering(|request| match request.routine_answer() {
        Some(answer) => answer,
        None if request.said_by("user").last().unwrap().contains("out of turns") => calls(&closing("Done.")),
        None => call("grep", json!({"pattern": format!("name{}", request.said_by("tool").len())})),
    });
    let run = server.review(&large_project(), "--max-llm-calls 16");
    let review = &run.exits(0).json()["review"];
    assert_eq!(each(&review["assessors"], "account"), ["Done."; 4]);
    assert!(review["llm_calls"].as_u64().unwrap() <= 16);
}

#[test]
fn only_a_finding_that_is_severe_or_would_fail_the_gate_is_verified() {
    for (args, expected) in [("", "app.py model unasked"), ("--fail-on medium", "app.py model confirmed")] {
        let report = call("report_finding", flaw(json!({"severity": "medium"})));
        let server = Server::new([super::verdict("confirmed")], super::search([report]));
        assert_eq!(outcomes(&server.review(&super::clean_project(), args)), [expected]);
    }
}
