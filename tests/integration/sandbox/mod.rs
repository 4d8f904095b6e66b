//! A plugin gets what it was granted and no more, and one that is stopped costs only itself.

mod analysis;
mod backtraces;
mod contract;
mod files;
mod identity;
mod limits;
pub mod listener;
mod network;
mod output;
mod setup;
mod target;

use crate::support::{Project, Run, leak};

/// The frozen component for WIT 1.0. It must never be regenerated: it stands for plugins that are already published.
const WIT_1_0: &[u8] = include_bytes!("../../components/wit-1.0.wasm.zst");

/// Like [`Project::misbehaving`], with the frozen component in its place.
pub fn frozen<'a>(project: &'a Project, table: &str) -> &'a Project {
    project.misbehaving(table).write("../misbehaving.wasm", zstd::decode_all(WIT_1_0).unwrap())
}

/// Writes over each `old` in the component that [`Project::misbehaving`] set up.
pub fn patch<'a>(project: &'a Project, old: &str, new: &str) -> &'a Project {
    let mut bytes = std::fs::read(project.path("../misbehaving.wasm")).unwrap();
    let places: Vec<_> = memchr::memmem::find_iter(&bytes, old).collect();
    assert!(!places.is_empty(), "the component has no `{old}`");
    for at in places {
        bytes[at..at + old.len()].copy_from_slice(new.as_bytes());
    }
    project.write("../misbehaving.wasm", bytes)
}

/// Has the misbehaving plugin run a command in `describe`.
pub fn on_describe<'a>(project: &'a Project, command: &str) -> &'a Project {
    patch(project, &format!("{:~<96}", "on-describe"), &(command.to_owned() + &"~".repeat(96 - command.len())))
}

/// What the misbehaving plugin says to each of these commands.
fn answers(project: &Project, commands: &[&str]) -> Vec<String> {
    let run = project.write("src/ask.act", commands.join("\n")).scan_misbehaving(&[]);
    assert_eq!(run.exits(1).json()["complete"], true, "{}", run.stdout);
    run.each("findings", "message")
}

/// Scans a file with this command in it, then a harmless file and a leaked token, all on one thread.
fn scan_beside_others(table: &str, command: &str) -> Run {
    let project = Project::new();
    project.misbehaving(table).write("bad.act", format!("{command}\n{}", "#".repeat(100)));
    project.write("good.act", "say fine").write("key.py", leak(1)).write("hidden.txt", "né");
    project.scan_misbehaving(&["--threads", "1"])
}

#[track_caller]
fn check_costs_one_file(table: &str, command: &str, reason: &str) {
    let run = scan_beside_others(table, command);
    assert_eq!(run.exits(1).json()["complete"], false);
    assert_eq!(run.each("findings", "path"), ["good.act", "key.py"], "{command}");
    assert_eq!(run.each("failures", "path"), ["bad.act"], "{command}");
    assert_eq!(run.each("failures", "plugin"), ["misbehaving"]);
    assert!(run.each("failures", "reason")[0].contains(reason), "{command}: {:?}", run.each("failures", "reason"));
}

/// Checks what the plugin says to each command.
#[track_caller]
fn check_answers(project: &Project, cases: &[(&str, &str)]) {
    let commands: Vec<_> = cases.iter().map(|(command, _)| *command).collect();
    let answers = answers(project, &commands);
    assert_eq!(commands.into_iter().zip(answers.iter().map(String::as_str)).collect::<Vec<_>>(), cases);
}

/// Runs a scan until the listener gets a request, and then interrupts it.
#[cfg(unix)]
fn interrupt(project: &Project, listener: &listener::Listener) -> Run {
    use std::process::Stdio;

    let mut command = project.command();
    command.args(["scan", "-v", "--threads", "1", "--format", "json", "--fail-on", "never"]);
    let command = command.args(crate::support::MISBEHAVING).stdout(Stdio::piped()).stderr(Stdio::piped());
    let child = command.spawn().unwrap();
    listener.wait_for_request();
    project.run("sh", &["-c", &format!("kill -INT {}", child.id())]);
    child.wait_with_output().unwrap().into()
}
