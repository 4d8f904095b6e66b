//! `agentsec verify`: the host checks what each reviewer hands in, and no missing score passes for a good one.

mod examples;
mod formats;
mod reviewers;
mod scores;

use std::process::Command;

use serde_json::{Value, json};

use super::server::{Answer, Request, Server, call, calls, error};
use crate::support::{Project, Run};

/// In the order of a report.
const AREAS: [&str; 4] =
    ["Code quality and standards", "Functional correctness", "Handling of known errors", "Handling of unknown errors"];

/// Each reviewer has a script of its own. One that runs past its end gets an error.
fn scripted(scripts: [Vec<Answer>; 4]) -> Server {
    Server::answering(move |request| {
        let turn = request.body["messages"].as_array().unwrap().iter().filter(|it| it["role"] == "assistant").count();
        scripts[area_of(request)].get(turn).cloned().unwrap_or_else(|| error(400, "unscripted", "no answer"))
    })
}

/// The first reviewer follows the script, and each of the others gives a 4.
fn first_does(script: Vec<Answer>) -> Server {
    scripted([script, gives(4), gives(4), gives(4)])
}

fn area_of(request: &Request) -> usize {
    let system = request.said_by("system").concat();
    AREAS.iter().position(|area| system.contains(&format!("Your area: {area}"))).unwrap()
}

/// The last request of the first reviewer.
fn last_request(server: &Server) -> Request {
    server.requests().into_iter().rfind(|request| area_of(request) == 0).unwrap()
}

fn gives(number: i64) -> Vec<Answer> {
    vec![read("app.py"), score(number)]
}

fn read(path: &str) -> Answer {
    call("read_file", json!({"path": path}))
}

fn score(number: i64) -> Answer {
    call("submit_score", json!({"score": number, "rationale": format!("It earns {number}.")}))
}

/// A report of an error in `app.py`, with some of its arguments changed.
fn fault(changes: Value) -> Answer {
    let mut fault = json!({
        "path": "app.py", "start_line": 2, "end_line": 2, "quote": "Invoice.objects.get(id=id)", "severity": "medium",
        "title": "No such invoice", "explanation": "An unknown id raises.", "fix": "Answer with 404.",
    });
    fault.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    calls(&[("report_error", fault)])
}

/// The arguments are split at spaces.
fn command(server: &Server, project: &Project, args: &str) -> Command {
    let mut command = project.command();
    command.args(["verify", "--scanners", "secrets", "--model", "openai-compatible/name", "--base-url", &server.url()]);
    command.args(args.split_whitespace());
    command
}

fn verify(server: &Server, project: &Project, args: &str) -> Run {
    command(server, project, &format!("--no-model-cache --format json {args}")).output().unwrap().into()
}

/// The run's JSON, rendered again with no model.
fn render(project: &Project, run: &Run, format: &str) -> Run {
    project.write("../report.json", &run.stdout);
    project.command().args(["report", "render", "../report.json", "--format", format]).output().unwrap().into()
}

fn part(run: &Run) -> Value {
    run.json()["verification"].take()
}

fn scores(run: &Run) -> Value {
    part(run)["areas"].as_array().unwrap().iter().map(|area| area["score"].clone()).collect()
}
