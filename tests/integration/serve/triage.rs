//! Accepting a finding into the baseline, which is the server's only write, and undoing that.

use std::fs;

use super::*;
use crate::baselines::{FILE, SHELL};

const TRIAGE: &[&str] = &["--scanners", "secrets", "--allow-triage"];
const DEFAULT: &str = "agentsec-baseline.json";

/// Scans, and gives the run's address and that of each finding's entry.
fn scan(server: &Server, folder: &str) -> (String, Vec<String>) {
    let (run, last) = server.scan(folder);
    let prints = each(&last["report"]["findings"], "fingerprint");
    let entries = prints.iter().map(|print| format!("{run}/baseline/{print}")).collect();
    (run, entries)
}

fn terms() -> Value {
    json!({"reason": " Only in tests ", "expires": "2999-01-31"})
}

#[track_caller]
fn change(server: &Server, method: &str, entry: &str) {
    assert_eq!(server.ask(&format!("{method} {entry}"), terms()), (204, String::new()));
}

fn read(project: &Project, file: &str) -> Value {
    serde_json::from_slice(&fs::read(project.path(file)).unwrap()).unwrap()
}

#[test]
fn an_accepted_finding_passes_later_scans_until_that_is_undone() {
    let project = Project::new();
    project.write("a.py", leak(1)).write("b.py", leak(2));
    let server = Server::start(&project, TRIAGE);
    let (first, entries) = scan(&server, ".");
    change(&server, "PUT", &entries[0]);
    let written = read(&project, DEFAULT)["accepted"].take();
    let fields = ["path", "reason", "expires"].map(|field| each(&written, field));
    assert_eq!(fields, [["a.py"], ["Only in tests"], ["2999-01-31"]]);
    assert_eq!(project.scan_secrets(&["--baseline", DEFAULT]).each("findings", "path"), ["b.py"]);
    assert_eq!(each(&server.get(&format!("{first}/baseline"))["accepted"], "place"), ["a.py:1"]);

    let server = Server::start(&project, TRIAGE);
    let (second, listed) = scan(&server, ".");
    assert_eq!(listed.len(), 1);
    assert_eq!(each(&server.get(&second)["comparison"]["accepted"], "place"), ["a.py:1"]);
    assert_eq!(each(&server.get(&format!("{second}/baseline"))["accepted"], "reason"), ["Only in tests"]);
    let entry = entries[0].replace(&first, &second);
    change(&server, "DELETE", &entry);
    server.refuses(&format!("DELETE {entry}"), json!({}), 409, "nothing to undo");
    assert_eq!(scan(&server, ".").1.len(), 2);
}

#[test]
fn nothing_is_written_or_applied_without_the_flag() {
    let project = Project::new();
    project.write("a.py", leak(1));
    let server = Server::start(&project, &TRIAGE[..2]);
    let entry = scan(&server, ".").1.remove(0);
    for method in ["PUT", "DELETE"] {
        server.refuses(&format!("{method} {entry}"), terms(), 403, "--allow-triage");
    }
    assert!(!project.path(DEFAULT).exists());

    change(&Server::start(&project, TRIAGE), "PUT", &entry);
    assert_eq!(scan(&server, ".").1.len(), 1);
    let untrusted = Server::start(&project, &[TRIAGE, &["--untrusted"]].concat());
    untrusted.refuses(&format!("PUT {}", scan(&untrusted, ".").1[0]), terms(), 400, "--baseline FILE");
}

#[test]
fn bad_terms_change_nothing() {
    let project = Project::new();
    project.write("a.py", leak(1));
    let server = Server::start(&project, TRIAGE);
    let (run, entries) = scan(&server, ".");
    for (body, words) in [
        (json!({}), "reason"),
        (json!({"reason": " "}), "give a reason"),
        (json!({"reason": "a".repeat(1001)}), "at most 1000"),
        (json!({"reason": "a", "expires": "2001-01-01"}), "has passed"),
        (json!({"reason": "a", "expires": "2999-02-30"}), "not a date"),
        (json!({"reason": "a", "file": "b.json"}), "unknown field"),
    ] {
        server.refuses(&format!("PUT {}", entries[0]), body, 400, words);
    }
    server.refuses(&format!("PUT {run}/baseline/f00d"), terms(), 404, "no such finding");
    assert!(!project.path(DEFAULT).exists());
}

#[test]
fn an_existing_baseline_loses_nothing_even_to_requests_at_once() {
    let project = Project::new();
    (0..8).for_each(|seed| _ = project.write(format!("{seed}.py"), leak(seed)));
    let expired = project.scan_secrets(&[]).json()["findings"][0].take();
    let earlier = json!({
        "format_version": 2,
        "accepted": [
            {"path": "0.py", "plugin": "secrets", "rule_id": expired["rule_id"], "fingerprint": expired["fingerprint"],
             "reason": "Café", "expires": "2001-01-01"},
            {"path": "gone.py", "plugin": "rules", "rule_id": "r", "fingerprint": "f00d", "via": ["a.py"], "reason": "Kept"},
        ],
        "pins": [{"kind": "tool", "name": "convert", "reaches": ["network"], "description": "Converts."}],
    });
    let saved_on_windows = format!("\u{feff}{earlier:#}").replace('\n', "\r\n");
    project.write("ci/accepted.json", saved_on_windows).write("agentsec.toml", "baseline = 'ci/accepted.json'");
    let server = Server::start(&project, TRIAGE);
    let entries = scan(&server, ".").1;
    let at_once = |method| {
        std::thread::scope(|scope| {
            entries.iter().for_each(|entry| drop(scope.spawn(|| change(&server, method, entry))))
        });
    };
    at_once("PUT");
    assert_eq!(read(&project, "ci/accepted.json")["accepted"].as_array().unwrap().len(), 9);
    assert_eq!(project.scan_secrets(&[]).exits(0).json()["omitted"]["accepted"], 8);
    at_once("DELETE");
    assert_eq!(read(&project, "ci/accepted.json"), earlier);
    assert_eq!(project.path("ci").read_dir().unwrap().count(), 1);
}

#[test]
fn a_file_that_cannot_be_read_back_whole_is_left_as_it_is() {
    let project = Project::new();
    project.write("a.py", leak(1));
    let server = Server::start(&project, TRIAGE);
    let entry = scan(&server, ".").1.remove(0);
    for (content, words) in [
        (&b"<<<<<<< HEAD\n"[..], "is not a baseline"),
        (br#"{"name": "a package"}"#, "is not a baseline"),
        (br#"{"format_version": 9, "accepted": []}"#, "upgrade it"),
        (b"{\"format_version\": 1, \"accepted\": [{\"reason\": \"Caf\xe9\"}]}", "UTF-8"),
    ] {
        project.write(DEFAULT, content);
        server.refuses(&format!("PUT {entry}"), terms(), 400, words);
        assert_eq!(fs::read(project.path(DEFAULT)).unwrap(), content);
    }
}

#[cfg(unix)]
#[test]
fn the_write_stays_inside_the_roots() {
    use std::os::unix::fs::symlink;

    const EMPTY: &str = r#"{"format_version": 1, "accepted": []}"#;
    let project = Project::new();
    project.write("a.py", leak(1)).write("../outside/there.json", EMPTY).run("git", &["init"]);
    symlink("../outside", project.path("out")).unwrap();
    symlink("../outside/there.json", project.path("link.json")).unwrap();
    symlink("../outside/new.json", project.path(DEFAULT)).unwrap();
    fs::hard_link(project.path("../outside/there.json"), project.path("twin.json")).unwrap();
    for (named, status) in [
        ("../outside/there.json", 403),
        ("../outside/new.json", 403),
        ("out/there.json", 403),
        ("out/new.json", 403),
        ("link.json", 403),
        (".git/new.json", 403),
        ("conftest.py", 403),
        ("twin.json", 204),
    ] {
        let server = Server::start(&project, &[TRIAGE, &["--baseline", named]].concat());
        assert_eq!(server.ask(&format!("PUT {}", scan(&server, ".").1[0]), terms()).0, status, "{named}");
    }
    let server = Server::start(&project, TRIAGE);
    server.refuses(&format!("PUT {}", scan(&server, ".").1[0]), terms(), 403, "is a link");
    assert_eq!(fs::read_to_string(project.path("../outside/there.json")).unwrap(), EMPTY);
    assert_eq!(project.path("../outside").read_dir().unwrap().count(), 1);
}

#[test]
fn the_default_file_is_as_near_to_the_top_of_the_repository_as_the_roots_allow() {
    let project = Project::new();
    project.write("served/inner/a.py", leak(1)).run("git", &["init"]);
    let server = Server::start(&project, &[TRIAGE, &["served"]].concat());
    change(&server, "PUT", &scan(&server, "inner").1[0]);
    assert!(!project.path(DEFAULT).exists());
    project.scan_secrets(&["--baseline", &format!("served/{DEFAULT}")]).exits(0);
}

#[test]
fn a_flow_is_accepted_as_the_command_accepts_it_and_a_new_source_is_new() {
    let view = |key| format!("from flask import request\nfrom shell import run\ndef view():\n    run(request.{key})\n");
    let project = Project::new();
    project.write("shell.py", SHELL).write("one.py", view("args['a']"));
    let server = Server::start(&project, &["--scanners", "rules", "--allow-triage"]);
    change(&server, "PUT", &scan(&server, ".").1[0]);
    let create = ["baseline", "create", "--scanners", "rules", "--reason", "Only in tests", "--expires", "2999-01-31"];
    Run::from(project.command().args(create).args(["-o", &format!("../{FILE}")]).output().unwrap()).exits(0);
    assert_eq!(read(&project, DEFAULT), read(&project, &format!("../{FILE}")));

    let before = read(&project, DEFAULT);
    assert_eq!(
        each(&server.get(&format!("{}/baseline", server.scan(".").0))["accepted"], "title"),
        ["Command injection"]
    );
    project.write("two.py", view("form['b']"));
    let (run, entries) = scan(&server, ".");
    assert_eq!(each(&server.get(&run)["comparison"]["new"], "place"), ["shell.py:4"]);
    assert_eq!(server.get(&format!("{run}/baseline"))["accepted"], json!([]));
    change(&server, "PUT", &entries[0]);
    assert_eq!(scan(&server, ".").1.len(), 0);
    change(&server, "DELETE", &entries[0]);
    assert_eq!(read(&project, DEFAULT), before);

    // Each undo takes back one acceptance, however many came after it.
    change(&server, "PUT", &entries[0]);
    let between = read(&project, DEFAULT);
    project.write("three.py", view("form['c']"));
    let entry = scan(&server, ".").1.remove(0);
    change(&server, "PUT", &entry);
    for earlier in [between, before] {
        change(&server, "DELETE", &entry);
        assert_eq!(read(&project, DEFAULT), earlier);
    }
}

#[test]
fn one_undo_takes_back_an_acceptance_that_two_tabs_made() {
    let project = Project::new();
    project.write("a.py", leak(1));
    let found = project.scan_secrets(&[]).json()["findings"][0].take();
    let earlier = json!({"format_version": 1, "accepted": [
        {"path": "a.py", "plugin": "secrets", "rule_id": found["rule_id"], "fingerprint": found["fingerprint"],
         "reason": "Kept", "expires": "2001-01-01"},
    ]});
    project.write(DEFAULT, earlier.to_string());
    let server = Server::start(&project, TRIAGE);
    let tabs = [(); 2].map(|()| scan(&server, ".").1.remove(0));
    tabs.iter().for_each(|entry| change(&server, "PUT", entry));
    change(&server, "DELETE", &tabs[1]);
    assert_eq!(read(&project, DEFAULT), earlier);
}
