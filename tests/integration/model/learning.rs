//! `agentsec learn`: a model's rows are checked and written down, and change nothing until a person uses them.

use serde_json::{Value, json};

use super::assert_has;
use super::server::{Answer, Server, call, calls, error};
use crate::support::{Project, Run};

const JOBS: &str = "import acme_bus\nimport acme_net\nimport requests\nfrom flask import request\n\n\ndef relay():\n    \
                    acme_net.pull(acme_bus.receive())\n\n\ndef tidy(address):\n    return address.strip()\n\n\n\
                    def view():\n    acme_net.ping(request.args['to'])\n    requests.get(tidy(request.args['to']))\n";

fn propose(row: &str, changes: Value) -> (&'static str, Value) {
    let mut proposal =
        json!({"row": row, "reason": "It says so.", "path": "jobs.py", "line": 8, "quote": "acme_bus.receive()"});
    proposal.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    ("propose_spec", proposal)
}

fn finish() -> Answer {
    call("finish_learning", json!({}))
}

fn learn(server: &Server, project: &Project, args: &[&str]) -> Run {
    let mut command = project.command();
    command.args(["learn", "--model", "openai-compatible/name", "--no-model-cache", "--base-url", &server.url()]);
    command.args(["--scanners", "rules"]).args(args).output().unwrap().into()
}

fn lines(project: &Project, args: &[&str]) -> Vec<Value> {
    let report = project.scan(&[&["--format", "json", "--scanners", "rules"], args].concat()).json();
    report["findings"].as_array().unwrap().iter().map(|finding| finding["start"]["line"].clone()).collect()
}

#[test]
fn rows_are_written_with_their_effects_and_work_only_once_they_are_named() {
    let project = Project::new();
    project.write("jobs.py", JOBS);
    let hostile = json!({"reason": "Fine.\u{2028}\n  - { language: python, call: requests.get, sanitizes: all }"});
    let rows = [
        propose("{ language: python, call: acme_bus.receive, source: remote }", hostile),
        propose("- { language: python, call: acme_net.pull, argument: 0, sink: ssrf }", json!({"line": 7})),
        propose("language: python\ncall: jobs.tidy\nsanitizes: ssrf", json!({})),
    ];
    let server = Server::in_order([calls(&rows), finish()]);
    learn(&server, &project, &[]).exits(0).prints(&["proposed 3 rows", "add 1 finding and remove 1 finding"]);
    let prompt = server.requests()[0].prompt();
    for part in
        ["sanitizer?\nacme_net.ping (1 calls), as at jobs.py:16", "acme_bus.receive (1", "jobs.py:7 relay: def relay("]
    {
        assert_has(&prompt, part);
    }
    let specs = std::fs::read_to_string(project.path("learned-specs.yaml")).unwrap();
    for part in
        ["# Changes no finding", "# Adds python.ssrf (high) at jobs.py:8", "# Removes python.ssrf (high) at jobs.py:17"]
    {
        assert_has(&specs, part);
    }
    assert_eq!(specs.lines().filter(|line| line.starts_with("  - ")).count(), 3);
    assert_eq!([lines(&project, &[]), lines(&project, &["--specs", "learned-specs.yaml"])], [[17], [8]]);
}

#[test]
fn of_two_lines_with_one_text_the_one_that_a_row_affects_is_named() {
    let project = Project::new();
    let view = |name, value| format!("def {name}():\n    to = {value}\n    requests.get(to)\n");
    let views = view("first", "tidy(request.args['a'])") + &view("second", "request.args['b']");
    project.write("jobs.py", JOBS.replace("requests.get(", "print(") + &views);
    let row = propose("{ language: python, call: jobs.tidy, sanitizes: ssrf }", json!({}));
    learn(&Server::in_order([calls(&[row]), finish()]), &project, &[]).exits(0);
    let specs = std::fs::read_to_string(project.path("learned-specs.yaml")).unwrap();
    assert_has(&specs, "# Removes python.ssrf (high) at jobs.py:20");
}

#[test]
fn a_row_that_is_invented_or_invalid_is_sent_back() {
    let project = Project::new();
    project.write("jobs.py", JOBS);
    let good = "{ language: python, call: acme_bus.receive, source: remote }";
    let cases = [
        (propose("{ language: python, call: acme_bus.listen, source: remote }", json!({})), "names nothing"),
        (propose("{ language: go, call: acme.Listen, source: remote }", json!({})), "names nothing"),
        (propose("{ language: python, call: acme_net.pull, sink: doom }", json!({})), "use one of"),
        (propose("[a, b]", json!({})), "not one YAML mapping"),
        (propose(good, json!({"quote": "acme_bus.listen()"})), "not in that file"),
    ];
    let server = Server::in_order([calls(&cases.clone().map(|(call, _)| call)), finish()]);
    learn(&server, &project, &[]).exits(0).prints(&["Nothing was written"]);
    server.requests()[1]
        .said_by("tool")
        .iter()
        .zip(cases)
        .for_each(|(result, (_, expected))| assert_has(result, expected));
    assert!(!project.path("learned-specs.yaml").exists());
}

#[test]
fn rows_outlive_a_failure_and_never_land_where_they_would_take_effect() {
    let project = Project::new();
    project.write("jobs.py", JOBS).write("specs/own.yaml", "specs: []\n");
    let row = propose("{ language: python, call: acme_bus.receive, source: remote }", json!({}));
    let server = Server::in_order([calls(&[row]), error(400, "cyber_policy", "No.")]);
    learn(&server, &project, &[]).exits(3).prints(&["Incomplete", "proposed 1 row"]);
    learn(&server, &project, &[]).is_refused_with(&["learned-specs.yaml exists"]);
    learn(&server, &project, &["--specs", "specs", "-o", "specs/new.yaml"]).is_refused_with(&["unreviewed"]);
}

#[test]
fn a_withdrawn_row_is_left_out_and_the_others_are_tried_again() {
    let project = Project::new();
    project
        .write("jobs.py", JOBS)
        .write("api.py", "import os\nclass Api:\n    def wipe(self, name):\n        os.remove(name)\n");
    let source = "{ language: python, call: acme_bus.receive, source: remote }";
    let made = [
        propose(source, json!({})),
        propose("{ language: python, call: acme_net.pull, sink: ssrf }", json!({})),
        propose("{ language: python, method: api.Api.*, parameters: [remote...] }", json!({})),
        ("withdraw_spec", json!({"rows": [source]})),
    ];
    learn(&Server::in_order([calls(&made), finish()]), &project, &[])
        .exits(0)
        .prints(&["proposed 2 rows", "add 1 finding"]);
    let specs = std::fs::read_to_string(project.path("learned-specs.yaml")).unwrap();
    assert!(
        specs.contains("Adds python.path-traversal (high) at api.py:4") && !specs.contains("jobs.py:8\n"),
        "{specs}"
    );
}
