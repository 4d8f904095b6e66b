//! What a review tells of itself: its plan, its transcripts and its events.

use serde_json::{Value, json};

use super::server::{Server, call};
use super::{agreeable, assert_has, each, leaky_project, search};
use crate::support::{Run, token};

#[test]
fn a_dry_run_shows_the_plan_and_sends_and_writes_nothing() {
    let (project, server) = (leaky_project(), Server::new([], []));
    project.write("../report.json", "earlier");
    let plan = server.review(&project, "--dry-run -o ../report.json --log-dir ../logs").exits(0).json();
    assert_eq!(each(&plan["steps"], "name"), ["verify", "owasp-top-10", "summary"]);
    assert_eq!(plan["steps"][1]["files"], json!(["app.py", "settings.py"]));
    assert!(plan["steps"].as_array().unwrap().iter().all(|step| step["estimated_tokens"].as_u64() > Some(500)));
    assert_eq!(std::fs::read(project.path("../report.json")).unwrap(), b"earlier");

    let run = Run::from(server.command(&project, "--scanners secrets --dry-run --max-tokens 10").output().unwrap());
    run.exits(0).prints(&["Python (2)", "Nothing was sent.", "a verdict on 1 hit", "1 share with 2 files"]);
    assert!(server.requests().is_empty() && !project.path("../logs").exists());
    project.scan(&["--dry-run"]).is_refused_with(&["--model"]);
}

#[test]
fn each_conversation_has_a_masked_transcript() {
    let project = leaky_project();
    let blurted = call("submit_verdict", json!({"status": "confirmed", "reason": format!("It is\n{}", token(5))}));
    let server = Server::new([blurted], search([call("read_file", json!({"path": "settings.py"}))]));
    server.review(&project, "--log-dir ../logs/new").exits(1);
    let files = project.path("../logs/new").read_dir().unwrap();
    let transcripts: Vec<_> = files.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap()).collect();
    let roles = |it: &String| each(&it.lines().map(|line| line.parse::<Value>().unwrap()).collect(), "role").join(" ");
    let mut roles: Vec<_> = transcripts.iter().map(roles).collect();
    roles.sort();
    let assessor = format!("system user user {}assistant {}end", "assistant tool user ".repeat(2), "tool ".repeat(10));
    assert_eq!(roles, ["system user assistant end", "system user assistant end", &assessor]);
    for transcript in &transcripts {
        assert!(!transcript.contains(&token(1)) && !transcript.contains(&token(5)), "{transcript}");
    }
    assert_has(&transcripts.concat(), r#"1| key = \"****"#);
}

#[test]
fn progress_can_be_read_by_a_program() {
    let run = Server::answering(agreeable).review(&leaky_project(), "--progress json");
    let events: Vec<Value> = run.stderr.lines().map(|line| line.parse().unwrap()).collect();
    let own: Vec<_> = events.iter().filter(|event| event["conversation"] == "owasp-top-10").collect();
    assert_eq!(own[1], &json!({"event": "tool_called", "conversation": "owasp-top-10", "tool": "read_file"}));
    assert_eq!(own.last().unwrap()["concluded"], true);
    let stages = ["scanning", "verifying", "assessing", "summarizing", "finished"];
    let names = each(&events.into(), "event");
    assert_eq!(names.iter().filter(|name| stages.contains(&name.as_str())).collect::<Vec<_>>(), stages);
}
