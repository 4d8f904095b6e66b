//! A plugin that misbehaves in `describe`, `prepare` or `start` fails once, and the others go on.

use super::listener::Listener;
use super::on_describe;
use crate::support::{Project, Run, leak};

/// Each command, the limits under which it runs, and what the report says of it.
const STOPPED: [(&str, &str, &str); 8] = [
    ("loop", "limits = { time = '2s' }", "ran out of time after 2s"),
    ("wasi sleep", "limits = { time = '2s' }", "ran out of time after 2s"),
    ("recurse 100000000", "", "ran out of stack"),
    ("allocate", "limits = { memory = '32MiB' }", "more than 32.0 MiB of memory"),
    ("wasi hoard", "", "stopped"),
    ("wasi print", "", "stopped"),
    ("panic purpose", "", "it panicked on purpose"),
    ("fail-long 70000000", "", "stopped"),
];

fn scan(project: &Project, args: &[&str]) -> Run {
    project.write("a.act", "say ran").write("b.act", "say ran").write("key.py", leak(1)).scan_misbehaving(args)
}

#[track_caller]
fn check_fails_once(project: &Project, reason: &str) {
    let run = scan(project, &[]);
    assert_eq!(run.exits(1).each("findings", "path"), ["key.py"], "{reason}");
    assert_eq!(run.json()["complete"], false);
    assert_eq!(run.each("failures", "plugin"), ["misbehaving"]);
    assert!(run.each("failures", "reason")[0].contains(reason), "{reason}: {:?}", run.each("failures", "reason"));
}

#[test]
fn describe_is_stopped() {
    for (command, limits, reason) in STOPPED {
        check_fails_once(on_describe(Project::new().misbehaving(limits), command), reason);
    }
}

#[test]
fn prepare_and_start_are_stopped() {
    for step in ["prepare", "start"] {
        for (command, limits, reason) in STOPPED {
            let table = format!("config = {{ {step} = '{command}' }}\n{limits}");
            check_fails_once(Project::new().misbehaving(&table), reason);
        }
    }
}

#[test]
fn a_flood_of_logs_is_cut_off() {
    let project = Project::new();
    on_describe(project.misbehaving("config = { prepare = 'chatter', start = 'chatter' }"), "chatter");
    let run = scan(&project, &["-v"]);
    assert_eq!(run.exits(1).each("findings", "path"), ["a.act", "b.act", "key.py"]);
    assert!((1_000..3_000).contains(&run.stderr.matches("more of the same").count()));
}

#[test]
fn an_enormous_or_broken_manifest_is_refused() {
    for (command, reason) in [("long 1000000", "its manifest is over 4 KiB"), ("reads {a", "not a valid glob")] {
        check_fails_once(on_describe(Project::new().misbehaving(""), command), reason);
    }
}

#[test]
fn an_enormous_or_broken_plan_is_refused() {
    for (config, reason) in [
        ("rules = 50000", "over 50000 rules"),
        ("tags = 1000", "id and tags are over 8 KiB"),
        ("gaps = 50001", "over 50000 gaps"),
        ("shebangs = 100", "over 100 interpreters"),
        ("files = '{a'", "not a valid glob"),
    ] {
        check_fails_once(Project::new().misbehaving(&format!("config = {{ {config} }}")), reason);
    }
}

#[test]
fn a_flood_of_notes_or_a_long_error_is_cut_off() {
    let run = scan(Project::new().misbehaving("config = { notes = 10000 }"), &[]);
    assert_eq!(run.exits(1).json()["notes"].as_array().unwrap().len(), 20);
    let run = scan(Project::new().misbehaving("config = { prepare = 'fail-long 100000' }"), &[]);
    assert!((16_000..17_000).contains(&run.exits(2).stderr.len()));
}

#[test]
fn describe_has_no_grants() {
    let listener = Listener::start();
    let table = "network = ['127.0.0.1']\nread = ['**']\ndata = { own = 'project' }";
    for (command, answer) in [
        (format!("http {}/ok", listener.url).as_str(), "denied"),
        ("read a.act", r#"Err("denied")"#),
        ("wasi preopens", "[]"),
    ] {
        let run = scan(on_describe(Project::new().misbehaving(table), command), &[]);
        assert_eq!(run.each("plugins", "description")[0], answer);
    }
    assert_eq!(listener.connections(), 0);
}
