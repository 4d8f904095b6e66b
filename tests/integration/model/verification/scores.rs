//! The total, the gate, and what is left of them when a reviewer fails.

use serde_json::json;

use super::{fault, first_does, gives, part, read, render, score, scores, scripted, verify};
use crate::model::server::turn;
use crate::model::{assert_incomplete, clean_project, each, leaky_project};
use crate::support::{Project, Run};

#[test]
fn the_host_adds_the_total_and_gates_on_it() {
    let (server, project) = (scripted([5, 0, 3, 4].map(gives)), clean_project());
    for (args, exit) in [("", 0), ("--min-score 12", 0), ("--min-score 13", 1)] {
        let run = verify(&server, &project, args);
        assert_eq!(scores(run.exits(exit)), json!([5, 0, 3, 4]));
        assert_eq!((&part(&run)["total"], &part(&run)["out_of"]), (&json!(12), &json!(20)));
        assert_eq!((&run.json()["kind"], &run.json()["review"]["llm_calls"]), (&json!("verification"), &json!(8)));
    }
    verify(&server, &project, "--min-score 21").is_refused_with(&["--min-score", "20"]);
}

#[test]
fn a_failed_area_has_no_score_and_passes_no_gate_that_it_could_decide() {
    let refusal = turn(json!({"role": "assistant", "content": ""}), "content_filter");
    let (server, project) = (first_does(vec![refusal]), clean_project());
    let run = verify(&server, &project, "");
    assert_eq!(scores(run.exits(3)), json!([null, 4, 4, 4]));
    assert_incomplete(&run, "code quality and standards has no score: the model refused");
    for format in ["text", "markdown", "html", "sarif"] {
        render(&project, &run, format).prints(&["12 of the 15 that were scored", "ot scored"]);
    }
    for (args, exit) in [
        ("--allow-incomplete", 0),
        ("--min-score 12", 3),
        ("--min-score 12 --allow-incomplete", 0),
        ("--min-score 13 --allow-incomplete", 3),
        ("--min-score 17 --allow-incomplete", 3),
        ("--min-score 18 --allow-incomplete", 1),
    ] {
        assert_eq!(verify(&server, &project, args).code, exit, "{args}");
    }
}

#[test]
fn a_spent_budget_keeps_the_scores_and_errors_so_far() {
    let server = scripted([gives(5), vec![read("app.py"), fault(json!({})), score(3)], gives(4), gives(4)]);
    let run = verify(&server, &clean_project(), "--max-concurrent 1 --max-llm-calls 4");
    assert_eq!(scores(run.exits(3)), json!([5, null, null, null]));
    assert_eq!(each(&part(&run)["errors"], "area"), ["functional_correctness"]);
    assert_incomplete(&run, "--max-llm-calls is spent");
}

#[test]
fn a_plugins_finding_is_reported_and_gates_only_on_request() {
    let (server, project) = (first_does(gives(4)), leaky_project());
    assert_eq!(verify(&server, &project, "").exits(0).each("findings", "path"), ["settings.py"]);
    verify(&server, &project, "--fail-on high").exits(1);
}

#[test]
fn a_target_with_no_code_has_no_score() {
    let (server, project) = (first_does(gives(4)), Project::new());
    project.write("README.md", "# Notes\n").write("LICENSE", "Free.\n");
    let run = verify(&server, &project, "--min-score 0 --allow-incomplete");
    assert_incomplete(run.exits(3), "there is no code to score");
    assert_eq!((&part(&run)["total"], server.requests().len()), (&json!(null), 0));
}

#[test]
fn it_needs_a_model() {
    Run::from(clean_project().command().arg("verify").output().unwrap()).is_refused_with(&["needs a model", "--model"]);
}
