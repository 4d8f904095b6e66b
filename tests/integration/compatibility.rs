//! What users stored with an earlier release opens whole. Files are added under `tests/stored`, and never changed.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::baselines::{SHELL, VIEW};
use crate::support::{Project, Run, leak};

fn stored(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored/1").join(name)
}

fn report(project: &Project, command: &str, files: &[&str], format: &str) -> Run {
    let files = files.iter().map(|name| stored(name));
    project.command().args(["report", command, "--format", format]).args(files).output().unwrap().into()
}

/// A later format may have more fields.
fn keeps(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(_), Value::Object(then)) => then.iter().all(|(key, value)| keeps(&now[key], value)),
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| keeps(now, then))
        }
        _ => now == then,
    }
}

#[test]
fn a_report_of_each_kind_loses_nothing_and_renders_in_every_format() {
    let project = Project::new();
    for name in ["scan.json", "review.json", "shard-1.json", "threat-model.json", "verification.json", "detection.json"]
    {
        let then = serde_json::from_slice(&fs::read(stored(name)).unwrap()).unwrap();
        assert!(keeps(&report(&project, "render", &[name], "json").exits(0).json(), &then), "{name}");
        for format in ["text", "sarif", "markdown", "html", "github", "gitlab"] {
            assert!(!report(&project, "render", &[name], format).exits(0).stdout.is_empty(), "{name} as {format}");
        }
    }
    let [merged, whole] = [&["shard-1.json", "shard-2.json"][..], &["scan.json"]]
        .map(|files| report(&project, "merge", files, "json").exits(1).json());
    assert_eq!(merged, whole);
}

#[test]
fn settings_keep_their_effect_and_a_baseline_still_accepts_its_findings() {
    let project = Project::new();
    project.write("view.py", VIEW).write("shell.py", SHELL).write("key.py", leak(1));
    project.write("vendor/key.py", leak(2)).write("fixtures/key.py", leak(3)).write("scripts/key.py", leak(4));
    for name in ["agentsec.toml", "baseline.json", "plugins.toml"] {
        project.write(name, fs::read(stored(name)).unwrap());
    }
    let run = project.scan(&["--plugins", "plugins.toml", "--format", "json"]);
    assert_eq!(
        [run.exits(1).each("findings", "path"), run.each("findings", "severity")],
        [["scripts/key.py"], ["low"]]
    );
    assert_eq!([&run.json()["omitted"]["accepted"], &run.json()["omitted"]["disabled"]], [2, 1]);
    assert_eq!((run.each("plugins", "name").join(" ").as_str(), run.stderr.as_str()), ("agentic rules secrets", ""));
}
