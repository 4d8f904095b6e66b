//! `agentsec threat-model` against a scripted server: what a model invents is refused, and no failure looks clean.

#[cfg(unix)]
mod approval;
mod checks;
mod description;
mod follow_up;
mod formats;
mod pictures;
mod steps;
mod url;

use std::process::Command;

use serde_json::{Value, json};

use super::server::{Answer, Server, call, calls};
use super::{assert_has, assert_incomplete, each, leaky_project};
use crate::support::{Project, Run};

/// One conversation at a time, so that a script's order holds.
fn command(server: &Server, project: &Project, args: &str) -> Command {
    let mut command = project.command();
    command.args(["threat-model", "--model", "openai-compatible/main", "--base-url", &server.url()]);
    command.args(["--scanners", "secrets", "--max-concurrent", "1"]).args(args.split_whitespace());
    command.arg("--no-model-cache");
    command
}

fn model(server: &Server, project: &Project, args: &str) -> Run {
    command(server, project, &format!("--format json {args}")).output().unwrap().into()
}

fn changed(mut value: Value, changes: Value) -> Value {
    value.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    value
}

fn part(name: &str, path: &str) -> Value {
    json!({"name": name, "purpose": "It does its part.", "paths": [path]})
}

fn plan(changes: Value) -> Answer {
    let plan = json!({
        "name": "Billing", "purpose": "It shows invoices.", "app_type": "web",
        "subsystems": [part("Views", "./app.py"), part("Settings", "settings.py"), part("All", ".")],
        "elements": [
            {"name": "Customer", "kind": "actor"}, {"name": "API", "kind": "process"}, {"name": "Data", "kind": "store"},
        ],
        "flows": [{"from": "Customer", "to": "api", "data": "An id"}, {"from": "API", "to": "Data", "data": "A query"}],
        "trust_boundaries": [{"name": "Server", "elements": ["API", "Data"]}],
    });
    call("submit_plan", changed(plan, changes))
}

/// Its mean is 7.4.
fn threat(changes: Value) -> Answer {
    let threat = json!({
        "title": "Any invoice can be read", "category": "information_disclosure", "element": "API",
        "scenario": "A customer counts through the ids.", "impact": "All invoices leak.", "dread": dread([7, 9, 8, 7, 6]),
        "mitigation": "Filter by owner.",
        "test": {"given": "Given two customers", "when": "one asks for the other's invoice", "then": "it is refused"},
        "citations": [{"path": "app.py", "line": 2, "quote": "Invoice.objects.get(id=id)"}],
    });
    call("report_threat", changed(threat, changes))
}

fn dread([damage, reproducibility, exploitability, affected_users, discoverability]: [u32; 5]) -> Value {
    json!({
        "damage": damage, "reproducibility": reproducibility, "exploitability": exploitability,
        "affected_users": affected_users, "discoverability": discoverability,
    })
}

/// After the plans, the first subsystem's steps, two subsystems with no threat, and the last step's own.
fn script(plans: Vec<Answer>, first: Vec<Answer>, across: Vec<Answer>) -> Server {
    let read = || calls(&[("read_file", json!({"path": "app.py"})), ("read_file", json!({"path": "settings.py"}))]);
    let ends = (0..3).flat_map(|_| [read(), finish()]).collect();
    Server::in_order([plans, first, ends, across, vec![summary()]].concat())
}

fn finding(first: Vec<Answer>) -> Server {
    script(vec![plan(json!({}))], first, Vec::new())
}

fn finish() -> Answer {
    call("finish_subsystem", json!({"summary": "I read it."}))
}

fn summary() -> Answer {
    call("finish_model", json!({"summary": "Check ownership first."}))
}

fn threats(run: &Run) -> Value {
    run.json()["threat_model"]["threats"].take()
}

/// The result of the last call that a request answers.
fn answer(server: &Server, request: usize) -> String {
    server.requests()[request].said_by("tool").pop().unwrap()
}
