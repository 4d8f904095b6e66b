//! `copilot/NAME`, with a stand-in for the program. `.ci/copilot` tests the real one.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::PermissionsExt;

use serde_json::{Value, json};

use super::{assert_has, assert_incomplete, leaky_project, outcomes};
use crate::support::{Project, Run, token};

/// Logs each request, and answers the Nth with the lines of the file named N. With no such file, it ends.
const STAND_IN: &str = r#"#!/bin/sh
here=${0%/*}
echo "$* token=$COPILOT_GITHUB_TOKEN files=$(ls -A)." > "$here/start"
pwd > "$here/folder"
number=0
while read -r _ length && read -r _; do
  { dd bs=1 count="${length%?}"; echo; } >> "$here/requests"
  number=$((number + 1))
  [ -e "$here/$number" ] || exit
  while read -r line; do printf 'Content-Length: %s\r\n\r\n%s' "${#line}" "$line"; done < "$here/$number"
done
"#;

/// The result of a request, and the events that follow it.
type Step = (Value, Vec<(&'static str, Value)>);

fn review(project: &Project, args: &[&str], steps: Vec<Step>) -> (Run, Vec<Value>) {
    project.write("../bin/copilot", STAND_IN).write("../bin/requests", "");
    fs::set_permissions(project.path("../bin/copilot"), fs::Permissions::from_mode(0o755)).unwrap();
    for (id, (result, events)) in (1..).zip(steps) {
        let events = events.into_iter().map(|(kind, data)| {
            json!({"method": "session.event", "params": {"sessionId": "s", "event": {"type": kind, "data": data}}})
        });
        let lines = [json!({"id": id, "result": result})].into_iter().chain(events).map(|it| format!("{it}\n"));
        project.write(format!("../bin/{id}"), lines.collect::<Vec<_>>().concat());
    }
    let mut command = project.command();
    command.args("scan -m copilot/m --format json --scanners secrets --triage-only --no-model-cache".split(' '));
    command.env("PATH", format!("{}:/usr/bin:/bin", project.path("../bin").display()));
    let run = command.args(args).output().unwrap().into();
    let requests = fs::read_to_string(project.path("../bin/requests")).unwrap();
    assert!(!requests.contains(&token(1)));
    (run, requests.lines().map(|line| serde_json::from_str(line).unwrap()).collect())
}

fn signed_in(then: impl IntoIterator<Item = Step>) -> Vec<Step> {
    [(json!({"isAuthenticated": true}), vec![]), (json!({"sessionId": "s"}), vec![])].into_iter().chain(then).collect()
}

fn turn(name: &str, arguments: Value) -> Step {
    let events = vec![
        ("assistant.turn_start", json!({})),
        ("assistant.usage", json!({"inputTokens": 100, "cacheReadTokens": 40, "finishReason": "tool_calls"})),
        ("assistant.message", json!({"toolRequests": [{"toolCallId": "c", "name": name, "arguments": arguments}]})),
        ("external_tool.requested", json!({"toolCallId": "c", "requestId": "r"})),
    ];
    (json!({}), events)
}

#[test]
fn the_program_gets_only_our_masked_tools_in_an_empty_folder() {
    let project = leaky_project();
    let read = turn("read_file", json!({"path": "settings.py"}));
    let verdict = turn("submit_verdict", json!({"status": "confirmed", "reason": "Because."}));
    let (run, requests) = review(&project, &["--api-key-command", "echo mine"], signed_in([read, verdict]));
    assert_eq!(outcomes(&run), ["settings.py plugin confirmed"]);
    assert_eq!([&run.json()["review"]["input_tokens"], &run.json()["review"]["cache_read_tokens"]], [200, 80]);

    let (session, result) = (&requests[1]["params"], &requests[3]["params"]);
    let ours = super::each(&session["tools"], "name").into_iter().map(|name| format!("custom:{name}"));
    assert_eq!(session["availableTools"], ours.collect::<Value>());
    assert_eq!([&session["systemMessage"]["mode"], &session["model"], &result["requestId"]], ["replace", "m", "r"]);
    assert_has(result["result"].as_str().unwrap(), "key = \"****");
    let log = |name| fs::read_to_string(project.path("../bin").join(name)).unwrap();
    for part in ["--disable-builtin-mcps", "--no-custom-instructions", "token=mine files=."] {
        assert_has(&log("start"), part);
    }
    assert!(!fs::exists(log("folder").trim()).unwrap());
}

#[test]
fn a_failure_of_the_program_leaves_the_hit_unreviewed() {
    let failing = |error| (json!({}), vec![("session.error", error), ("session.idle", json!({}))]);
    for (steps, reason) in [
        (vec![], "the `copilot` program ended"),
        (vec![failing(json!({"errorType": "quota", "message": "None left."}))], "is spent: None left"),
        (
            vec![failing(json!({"errorType": "authentication", "message": "Not mine."}))],
            "Not [key]; run `copilot login`",
        ),
    ] {
        let (run, _) = review(&leaky_project(), &["--api-key-command", "echo mine"], signed_in(steps));
        assert_eq!(outcomes(run.exits(1)), ["settings.py plugin unreviewed"]);
        assert_incomplete(&run, reason);
    }
}

#[test]
fn a_program_that_cannot_serve_is_refused_before_the_scan() {
    let project = leaky_project();
    review(&project, &[], vec![(json!({"isAuthenticated": false}), vec![])]).0.is_refused_with(&["copilot login"]);
    let (run, requests) = review(&project, &["--offline"], signed_in([]));
    run.is_refused_with(&["--offline", "COPILOT_PROVIDER_BASE_URL"]);
    assert!(requests.is_empty());
    let missing = project.command().args(["scan", "-m", "copilot/m"]).env("PATH", project.path("../none")).output();
    Run::from(missing.unwrap()).is_refused_with(&["npm install -g @github/copilot"]);
}
