//! The steps, their models, their budget and the gate.

use super::*;
use crate::support::token;

#[test]
fn a_whole_run_has_checked_threats_and_sends_no_secret() {
    let leak = json!({
        "title": "The key is in the source", "category": "spoofing", "dread": dread([10, 9, 9, 9, 8]),
        "scenario": format!("It is {}.", token(1)), "findings": [1], "techniques": ["t1552.001"],
        "citations": [{"path": "settings.py", "line": 1, "quote": "key = \"***\""}],
    });
    let chain = json!({"subsystems": ["settings", "Views"], "builds_on": ["TH1"], "dread": dread([4; 5])});
    let server = script(vec![plan(json!({}))], vec![threat(json!({})), threat(leak)], vec![threat(chain)]);
    let args = "--model-analysis openai-compatible/deep --model-synthesis openai-compatible/last --prompt Insiders";
    let run = model(&server, &leaky_project(), args);
    let (report, threats) = (run.exits(0).json(), threats(&run));

    assert_eq!((&report["kind"], &report["complete"]), (&json!("threat_model"), &json!(true)));
    assert_has(&report["notes"].to_string(), "there is no terminal");
    assert_eq!(report["threat_model"]["design"]["subsystems"][2]["files"], json!(["app.py", "settings.py"]));
    assert_eq!(each(&threats, "id"), ["TH1", "TH2", "TH3"]);
    assert_eq!(each(&threats, "severity"), ["critical", "high", "medium"]);
    assert_eq!(threats[0]["findings"], json!(run.each("findings", "fingerprint")));
    assert_eq!(each(&threats[0]["techniques"], "name"), ["Unsecured Credentials: Credentials In Files"]);
    assert_eq!((&threats[1]["score"], &threats[1]["test"]["given"]), (&json!(7.4), &json!("two customers")));
    assert_eq!(threats[1]["citations"][0]["start"], json!({"line": 2, "column": 12}));
    assert_eq!((&threats[2]["subsystems"], &threats[2]["builds_on"]), (&json!(["Views", "Settings"]), &json!(["TH1"])));
    assert_ne!(threats[1]["fingerprint"], threats[2]["fingerprint"]);

    let requests = server.requests();
    let mut models: Vec<_> = requests.iter().map(|request| request.body["model"].clone()).collect();
    models.dedup();
    assert_eq!(models, ["main", "deep", "last"]);
    for request in &requests {
        assert_has(&request.prompt(), "The user adds:\nInsiders");
        // The model's own turns go back unchanged, and this script put the key in one.
        assert!(!["system", "user", "tool"].map(|role| request.said_by(role)).concat().concat().contains(&token(1)));
    }
    assert!(!run.stdout.contains(&token(1)));
}

#[test]
fn a_spent_budget_keeps_what_was_found_and_leaves_room_for_the_last_step() {
    let second = threat(json!({"title": "Another"}));
    let read = call("read_file", json!({"path": "app.py"}));
    let server = Server::in_order([plan(json!({})), read, threat(json!({})), second, summary()]);
    let run = model(&server, &leaky_project(), "--max-llm-calls 5");
    assert_incomplete(run.exits(3), "3 of the subsystems were not finished: the budget of --max-llm-calls");
    assert_eq!(each(&threats(&run), "title"), ["Any invoice can be read", "Another"]);
    assert_eq!(run.json()["threat_model"]["summary"], "Check ownership first.");
}

#[test]
fn a_run_with_no_plan_is_incomplete() {
    let server = Server::in_order([plan(json!({"subsystems": []}))]);
    assert_incomplete(model(&server, &leaky_project(), "").exits(3), "no plan was made");
    assert_incomplete(model(&server, &Project::new(), "").exits(3), "the target has no file");
}

#[test]
fn the_gate_takes_threats_and_findings() {
    let clean = leaky_project();
    clean.write("settings.py", "DEBUG = False\n");
    for (project, args, code) in
        [(&clean, "--fail-on high", 1), (&clean, "--fail-on critical", 0), (&leaky_project(), "--fail-on critical", 1)]
    {
        model(&finding(vec![threat(json!({}))]), project, args).exits(code);
    }
}

#[test]
fn the_type_decides_which_cards_are_named() {
    for (args, app_type, is_named) in [("", "web", false), ("--app-type agentic", "agentic", true)] {
        let server = finding(vec![call("load_reference", json!({"name": "mitre-atlas"}))]);
        let run = model(&server, &leaky_project(), args);
        assert_eq!(run.exits(0).json()["threat_model"]["design"]["app_type"], app_type);
        assert_eq!(server.requests()[1].prompt().contains("agent-insider"), is_named);
        assert_has(&answer(&server, 2), "AML.T0051.001");
    }
}

#[test]
fn it_needs_a_model() {
    Run::from(leaky_project().command().arg("threat-model").output().unwrap()).is_refused_with(&["--model"]);
}
