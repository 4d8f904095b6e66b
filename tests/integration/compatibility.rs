//! What users stored with an earlier release opens whole. Files are added under `tests/stored`, and never changed.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::baselines::{SHELL, VIEW};
use crate::serve::Server;
use crate::support::{Project, Run, leak};

fn stored(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored").join(name)
}

fn stored_json(name: &str) -> Value {
    serde_json::from_slice(&fs::read(stored(name)).unwrap()).unwrap()
}

/// The code that the files of `2/` were made from, with all of those files in `../stored`.
fn second_project() -> Project {
    let project = Project::new();
    for (path, text) in stored_json("2/sources.json").as_object().unwrap() {
        project.write(path, text.as_str().unwrap());
    }
    let mut pending = vec![stored("2")];
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            pending.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else {
            project
                .write(Path::new("../stored").join(path.strip_prefix(stored("2")).unwrap()), fs::read(&path).unwrap());
        }
    }
    project
}

/// The arguments are split at spaces.
fn agentsec(project: &Project, args: &str) -> Run {
    project.command().args(args.split(' ')).output().unwrap().into()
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
    let first = "scan review shard-1 threat-model verification detection".split(' ').map(|it| format!("1/{it}.json"));
    let second = "scan review shard-1 threat-model vetting history".split(' ').map(|it| format!("2/{it}.json"));
    for name in first.chain(second) {
        let (name, then) = (name.as_str(), stored_json(&name));
        assert!(keeps(&report(&project, "render", &[name], "json").exits(0).json(), &then), "{name}");
        for format in ["text", "sarif", "markdown", "html", "github", "gitlab"] {
            assert!(!report(&project, "render", &[name], format).exits(0).stdout.is_empty(), "{name} as {format}");
        }
    }
}

#[test]
fn shards_merge_to_the_report_of_a_whole_scan() {
    let project = Project::new();
    for files in
        [["1/scan.json", "1/shard-1.json", "1/shard-2.json"], ["2/scan.json", "2/shard-1.json", "2/shard-2.json"]]
    {
        let [whole, merged] =
            [&files[..1], &files[1..]].map(|it| report(&project, "merge", it, "json").exits(1).json());
        assert_eq!(merged, whole);
    }
}

#[test]
fn a_report_whose_own_part_is_damaged_or_doubled_is_refused() {
    let project = Project::new();
    let verification = stored_json("1/verification.json")["verification"].take();
    for (key, value, words) in [("detection", json!({}), "threats"), ("verification", verification, "more than one")] {
        let mut damaged = stored_json("1/detection.json");
        damaged[key] = value;
        agentsec(project.write("it.json", damaged.to_string()), "report render it.json").is_refused_with(&[words]);
    }
}

#[test]
fn settings_keep_their_effect_and_a_baseline_still_accepts_its_findings() {
    let project = Project::new();
    project.write("view.py", VIEW).write("shell.py", SHELL).write("key.py", leak(1));
    project.write("vendor/key.py", leak(2)).write("fixtures/key.py", leak(3)).write("scripts/key.py", leak(4));
    for name in ["agentsec.toml", "baseline.json", "plugins.toml"] {
        project.write(name, fs::read(stored("1").join(name)).unwrap());
    }
    let run = project.scan(&["--plugins", "plugins.toml", "--format", "json"]);
    assert_eq!(
        [run.exits(1).each("findings", "path"), run.each("findings", "severity")],
        [["scripts/key.py"], ["low"]]
    );
    assert_eq!([&run.json()["omitted"]["accepted"], &run.json()["omitted"]["disabled"]], [2, 1]);
    assert_eq!((run.each("plugins", "name").join(" ").as_str(), run.stderr.as_str()), ("agentic rules secrets", ""));
}

#[test]
fn settings_with_specs_and_a_signed_pack_keep_their_effect_and_a_baseline_its_ways() {
    let project = second_project();
    let scan = || agentsec(&project, "scan --config ../stored/agentsec.toml --format json");
    let run = scan();
    assert_eq!(run.exits(1).each("findings", "rule_id"), ["python.ssrf", "no-beep"]);
    assert_eq!(run.json()["omitted"]["accepted"], 3);

    project.write("other.py", VIEW);
    assert_eq!(scan().each("findings", "path"), ["jobs.py", "jobs.py", "shell.py"]);
}

#[test]
fn a_pinned_archive_still_has_its_digest_and_its_signature() {
    let project = second_project();
    let plugins = "--plugins ../stored/plugins.toml";
    agentsec(&project, &format!("plugin fetch {plugins}")).exits(0);
    agentsec(&project, &format!("plugin list {plugins}")).exits(0).prints(&["acme 1.0.0"]);
    agentsec(&project, &format!("scan --scanners rules {plugins}")).exits(1).prints(&["no-beep"]);
    project.write("local.env", "A=1\n");
    agentsec(&project, &format!("scan --scanners secrets {plugins}")).exits(3).prints(&["`requested`"]);

    let table: toml::Table = fs::read_to_string(stored("2/plugins.toml")).unwrap().parse().unwrap();
    let key = table["packs"]["acme"]["public_key"].as_str().unwrap();
    agentsec(&project, &format!("plugin add ../stored/acme.tar --key {key}")).exits(0);
}

#[test]
fn pins_still_approve_a_tool_until_it_changes() {
    let project = second_project();
    let vet = || agentsec(&project, "scan --untrusted --scanners agentic --baseline ../stored/pins.json --format json");
    assert_eq!(vet().exits(0).json()["findings"], json!([]));
    project.write("server.py", fs::read_to_string(project.path("server.py")).unwrap().replace("kilometres", "leagues"));
    assert!(keeps(&vet().exits(1).json()["findings"], &stored_json("2/vetting.json")["findings"]));
}

#[test]
fn the_routes_and_the_inventory_keep_their_fields() {
    let project = second_project();
    for command in ["routes", "inventory"] {
        let now = agentsec(&project, &format!("{command} --format json")).exits(0).json();
        assert!(keeps(&now, &stored_json(&format!("2/{command}.json"))), "{now:#}");
    }
}

#[test]
fn a_saved_run_is_served_whole_and_compared_with_the_next() {
    let project = second_project();
    let mut files = Vec::from_iter(stored("2/runs").read_dir().unwrap().map(|entry| entry.unwrap().path()));
    files.sort();
    let [report, mut note] = [&files[0], &files[1]].map(|file| stored_json(file.to_str().unwrap()));
    // A server lists only the runs of its own folders.
    note["folder"] = json!(project.path("").canonicalize().unwrap());
    for (file, content) in files.iter().zip([&report, &note]) {
        let folder = Path::new("../home/.local/share/agentsec/reports");
        project.write(folder.join(file.file_name().unwrap()), content.to_string());
    }
    let server = Server::start(&project, &["--scanners", "rules"]);
    let run = format!("/api/runs/{}", note["id"].as_str().unwrap());
    let described = server.get(&run);
    assert!(keeps(&note, &described["run"]) && keeps(&described["comparison"], &note["comparison"]));
    assert!(keeps(&server.get(&format!("{run}/report")), &report));

    // What its baseline accepted is in the note alone, and must not look new.
    let next = server.get(&server.scan(".").0)["comparison"].take();
    assert_eq!((&next["earlier"]["id"], &next["new"]), (&note["id"], &json!([])));
    assert_eq!(next["unchanged"].as_array().unwrap().len(), report["findings"].as_array().unwrap().len() + 1);
}
