//! A second run pays only for what changed.

use serde_json::json;

use super::server::{SEQUENTIAL, Server, call, calls, error};
use super::{APP, agreeable, closing, flaw, leaky_project, outcomes, verdict};
use crate::support::{Project, Run, leak};

/// Tests share a cache, and may get one port in turn, so each project has a model's name of its own.
fn review(server: &Server, project: &Project, args: &str) -> (Run, usize) {
    let (before, model) = (server.requests().len(), format!("openai-compatible/{}", project.path("").display()));
    let run = server.command_for(&model, project, &format!("{SEQUENTIAL} {args}")).output().unwrap().into();
    (run, server.requests().len() - before)
}

#[test]
fn a_whole_review_is_recalled_with_its_findings() {
    let project = leaky_project();
    let server = Server::answering(|request| match request.said_by("tool").len() {
        0 if request.is_assessor() => {
            calls(&[("read_file", json!({"path": "app.py"})), ("report_finding", flaw(json!({})))])
        }
        _ if request.is_assessor() => calls(&closing("Done.")),
        _ => agreeable(request),
    });
    let [(first, paid), (second, paid_again)] = [(); 2].map(|()| review(&server, &project, ""));
    assert_eq!((paid, paid_again), (5, 0));
    assert_eq!(outcomes(&second), ["app.py model confirmed", "settings.py plugin confirmed"]);
    for part in ["/findings", "/review/frameworks", "/review/assessors", "/review/summary"] {
        assert_eq!(first.json().pointer(part), second.json().pointer(part));
    }
    assert_eq!(second.json()["review"]["cached"], 4);
    for other in ["--no-model-cache", "--reasoning-effort high", "-s Strict."] {
        assert_eq!(review(&server, &project, other).1, 5, "{other}");
    }
}

#[test]
fn a_verdict_lasts_as_long_as_all_that_it_rests_on() {
    let project = leaky_project();
    let server = Server::answering(|request| match request.said_by("tool").len() {
        0 => call("read_file", json!({"path": "app.py"})),
        _ => verdict("disproved"),
    });
    let paid = || review(&server, &project, "--triage-only").1;
    assert_eq!(paid(), 2);
    project.write("unread.py", "pass\n").write("app.py", APP.replace('\n', "\r\n"));
    assert_eq!(paid(), 0);
    project.write("other.py", leak(2));
    assert_eq!(paid(), 2);
    project.write("app.py", "import settings\n");
    assert_eq!(paid(), 4);
}

#[test]
fn a_failure_is_not_kept() {
    let (project, server) =
        (leaky_project(), Server::in_order([error(400, "cyber_policy", "No."), verdict("confirmed")]));
    let seen = [(); 2].map(|()| outcomes(&review(&server, &project, "--triage-only").0).concat());
    assert_eq!(seen, ["settings.py plugin unreviewed", "settings.py plugin confirmed"]);
}

#[test]
fn a_damaged_result_is_asked_for_again() {
    let (project, server) = (leaky_project(), Server::answering(|_| verdict("confirmed")));
    let run = || review(&server, &project, "--triage-only --cache-dir ../cache");
    assert_eq!([run().1, run().1], [1, 0]);
    let entry = std::fs::read_dir(project.path("../cache/reviews")).unwrap().next().unwrap().unwrap().path();
    project.write(&entry, std::fs::read_to_string(&entry).unwrap().replace("confirmed", "disproved"));
    let (again, paid) = run();
    assert_eq!((outcomes(&again).concat().as_str(), paid), ("settings.py plugin confirmed", 1));
}
