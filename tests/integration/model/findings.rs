//! The model's own findings: checked against the target, merged with the hits, and verified.

use serde_json::json;

use super::server::{Server, call, calls, error};
use super::{
    APP, assert_has, assert_incomplete, clean_project, closing, flaw, leaky_project, outcomes, search, verdict,
};
use crate::git::{commit, repository};
use crate::support::Project;

#[test]
fn a_finding_is_located_by_the_host_and_verified_in_a_fresh_context() {
    let server = Server::new([verdict("confirmed")], search([call("report_finding", flaw(json!({})))]));
    let run = server.review(&clean_project(), "");
    assert_eq!(outcomes(run.exits(1)), ["app.py model confirmed"]);
    let report = run.json();
    let finding = &report["findings"][0];
    assert_eq!(
        [&finding["start"], &finding["end"]],
        [&json!({"line": 2, "column": 12}), &json!({"line": 2, "column": 38})]
    );
    assert_eq!([&finding["rule_id"], &report["rules"][0]["id"]], ["model.cwe-639"; 2]);
    assert_eq!(finding["tags"], json!(["CWE-639", "A01:2025"]));
    let review = json!({
        "model": "openai-compatible/vendor/name", "trust_triage": false,
        "llm_calls": 5, "input_tokens": 5000, "output_tokens": 50, "tool_calls": {"read_file": 1},
        "files_read": ["app.py"], "summary": "In short.", "rejected_findings": 0,
    });
    for (field, expected) in review.as_object().unwrap() {
        assert_eq!(&report["review"][field], expected, "{field}");
    }

    let verifier = server.requests().remove(3);
    assert_eq!(verifier.body["messages"].as_array().unwrap().len(), 2);
    assert_has(&verifier.prompt(), "Anyone can read any invoice.");
    assert_has(&verifier.prompt(), "1| def invoice(request, id):");
}

#[test]
fn an_empty_target_costs_no_request() {
    let server = Server::new([], []);
    assert_eq!(server.review(&Project::new(), "").json()["review"]["llm_calls"], 0);
    assert!(server.requests().is_empty());
}

#[test]
fn a_finding_that_the_model_withdraws_is_listed_and_passes() {
    let server = Server::new([verdict("disproved")], search([call("report_finding", flaw(json!({})))]));
    assert_eq!(outcomes(server.review(&clean_project(), "").exits(0)), ["app.py model disproved"]);
}

#[test]
fn an_invention_is_sent_back_and_never_reported() {
    let project = clean_project();
    project.write("../outside.py", APP).write("long.py", "\n".repeat(10) + APP);
    let cases = [
        (json!({"path": "views.py"}), "call `search_files`"),
        (json!({"path": "../outside.py"}), "outside.py"),
        (json!({"quote": "eval(request.body)"}), "not in that file"),
        (json!({"path": "long.py", "end_line": 1}), "starts at line 12"),
        (json!({"end_line": 99}), "between 1 and 2"),
        (json!({"severity": "dire"}), "unknown variant `dire`"),
        (json!({"cwe": 0}), "not a CWE number"),
    ];
    let reports: Vec<_> = cases.iter().map(|(changes, _)| ("report_finding", flaw(changes.clone()))).collect();
    let server = Server::new([], search([calls(&reports)]));
    let report = server.review(&project, "").exits(0).json();
    assert_eq!((&report["findings"], &report["review"]["rejected_findings"]), (&json!([]), &json!(5)));
    for (result, (_, expected)) in server.assessor_results().iter().zip(cases) {
        assert!(result.starts_with("Error: ") && result.contains(expected), "{result}");
    }
}

#[test]
fn the_search_cannot_end_before_each_item_is_judged_or_over_a_rejected_finding() {
    let finish = || ("finish_review", json!({"summary": "Done."}));
    let script = [
        calls(&[finish(), ("read_file", json!({"path": "./app.py"}))]),
        calls(&[finish(), ("report_finding", flaw(json!({"quote": "Invoice.get(id)"})))]),
        calls(&[finish(), ("report_finding", flaw(json!({})))]),
        calls(&closing("Done.")),
    ];
    let server = Server::new([verdict("confirmed")], script);
    assert_eq!(outcomes(&server.review(&clean_project(), "")), ["app.py model confirmed"]);
    let results = server.assessor_results();
    assert_has(&results[0], "first call `assess_item`");
    assert_has(&results[2], "first correct or drop");
    assert_has(&results[4], "first call `assess_item` for A01:2025, A02:2025");
}

#[test]
fn the_same_flaw_is_merged_and_another_on_its_line_is_kept() {
    let project = leaky_project();
    let at_key =
        |cwe| json!({"path": "settings.py", "end_line": 1, "quote": "key = \"***\"", "cwe": cwe, "severity": "low"});
    let reports = [798, 798, 1188].map(|cwe| ("report_finding", flaw(at_key(cwe))));
    let server = Server::new([verdict("disproved"), verdict("confirmed")], search([calls(&reports)]));
    let run = server.review(&project, "--trust-triage");
    assert_has(&server.assessor_results()[1], "reported this already");
    // The model both rejected the hit and found it, so even trust does not excuse it.
    assert_eq!(outcomes(run.exits(1)), ["settings.py model unasked", "settings.py both disproved"]);
    assert_eq!(run.each("findings", "severity"), ["low", "critical"]);
}

const QUERY: &str = "from flask import request\nimport sqlite3\n\n\ndef find():\n    name = request.args['name']\n    \
                     query = f\"select * from users where name = '{name}'\"\n    db = sqlite3.connect('a')\n    \
                     return db.execute(query)\n";

#[test]
fn a_hit_is_matched_by_the_reported_range_by_its_trace_and_by_the_family_of_its_cwe() {
    for (lines, quote, cwe, expected) in [
        ([7, 7], "query = f", 89, &["both"][..]),
        ([5, 9], "def find():", 564, &["both"]),
        ([5, 5], "def find():", 89, &["model", "plugin"]),
        ([9, 9], "db.execute(query)", 862, &["model", "plugin"]),
    ] {
        let said = json!({
            "path": "find.py", "start_line": lines[0], "end_line": lines[1], "quote": quote, "cwe": cwe,
            "severity": "critical", "title": "Users can be dumped", "message": "Any name is run as SQL.",
        });
        let server = Server::new([verdict("confirmed")], search([call("report_finding", said)]));
        let run = server.review(clean_project().write("find.py", QUERY), "--scanners rules --fail-on critical");
        assert_eq!(run.exits(1).each("findings", "origin"), expected, "{quote} {cwe}");
        let opinion =
            json!({"title": "Users can be dumped", "explanation": "Any name is run as SQL.", "severity": "critical"});
        assert_eq!(run.json()["findings"][0]["assessment"], opinion);
        assert_eq!(run.each("findings", "severity").last().unwrap(), "high");
    }
}

#[test]
fn a_finding_has_its_title_and_its_lines_and_a_miscount_is_corrected() {
    let project = clean_project();
    project.write("find.py", QUERY);
    let said = json!({"path": "find.py", "start_line": 5, "end_line": 8, "quote": "db.execute(query)", "title": "Anyone's row"});
    let server = Server::new([verdict("confirmed")], search([call("report_finding", flaw(said))]));
    let run = server.review(&project, "--also markdown=../review.md");
    let finding = &run.json()["findings"][0];
    assert_eq!([&finding["start"]["line"], &finding["excerpt"]["first_line"]], [9, 5]);
    let markdown = std::fs::read_to_string(project.path("../review.md")).unwrap();
    assert_has(&markdown, "| [F1](#f1) | high | Anyone's row | `find.py:9` | confirmed |");
    assert_has(&markdown, "### <a id=\"f1\"></a>F1. Anyone's row");
}

#[test]
fn a_flaw_in_an_unchanged_file_is_sent_back_for_the_change_that_causes_it() {
    let project = repository();
    commit(&project, &[("old.py", APP)]);
    project.write("app.py", APP);
    let first = [("read_file", json!({"path": "app.py"})), ("report_finding", flaw(json!({"path": "old.py"})))];
    let script = [
        calls(&[&first[..], &closing("Done.")].concat()),
        calls(&[("report_finding", flaw(json!({}))), ("finish_review", json!({"summary": "Moved."}))]),
    ];
    let server = Server::new([verdict("confirmed")], script);
    assert_eq!(outcomes(server.review(&project, "--diff HEAD").exits(1)), ["app.py model confirmed"]);
    assert_has(&server.assessor_results()[1], "call `report_finding` on the changed line");
}

#[test]
fn findings_outlive_a_search_that_fails() {
    let assessor = [call("report_finding", flaw(json!({}))), error(400, "context_length_exceeded", "Too long")];
    let run = Server::new([verdict("confirmed")], assessor).review(&clean_project(), "");
    assert_eq!(outcomes(run.exits(1)), ["app.py model confirmed"]);
    assert_incomplete(&run, "1 of the assessors did not finish");
    assert!(run.json()["review"]["assessors"][0]["account"].is_null());
}

#[test]
fn the_users_tuning_applies_to_the_models_findings() {
    let project = clean_project();
    let review = |args| {
        Server::new([verdict("confirmed")], search([call("report_finding", flaw(json!({})))])).review(&project, args)
    };
    assert!(outcomes(review("--disable-rules model.cwe-639").exits(0)).is_empty());
    project.write("../config.toml", "severity = { \"model.cwe-639\" = \"low\" }\n");
    assert_eq!(review("--config ../config.toml").exits(0).each("findings", "severity"), ["low"]);

    project.write("app.py", APP.replace("id=id)", "id=id)  # agentsec:ignore model.cwe-639"));
    assert_eq!(review("").exits(0).json()["omitted"]["suppressed"], 1);
    assert_eq!(outcomes(review("--untrusted").exits(1)), ["app.py model confirmed"]);
}
