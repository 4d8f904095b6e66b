//! `--shard` and `report merge`: the parts give exactly the report of one scan, or say why they cannot.

use std::fs;

use serde_json::{Value, json};

use crate::baselines::{FILE, SHELL, VIEW, create};
use crate::dependencies::{advisory, today};
use crate::git::{commit, git, repository};
use crate::support::{MISBEHAVING, Project, Run, leak, token};

/// Scans each shard, and gives the names of their reports.
fn shards(project: &Project, count: u32, args: &[&str]) -> Vec<String> {
    let scan = |index| {
        let (shard, file) = (format!("{index}/{count}"), format!("../{index}-of-{count}.json"));
        let run = project.scan(&[&["--shard", &shard, "--format", "json", "-o", &file], args].concat());
        assert_ne!(run.code, 2, "{run:?}");
        file
    };
    (1..=count).map(scan).collect()
}

fn merge(project: &Project, files: &[impl AsRef<str>], args: &[&str]) -> Run {
    let files = files.iter().rev().map(AsRef::as_ref);
    project.command().args(["report", "merge"]).args(files).args(args).output().unwrap().into()
}

/// Checks that each division gives the bytes and the exit code of a whole scan, and gives its report.
#[track_caller]
pub fn check(project: &Project, counts: &[u32], args: &[&str]) -> Value {
    let whole = project.scan(&[&["--format", "json"], args].concat());
    for &count in counts {
        let merged = merge(project, &shards(project, count, args), &["--format", "json"]);
        let difference = merged.stdout.lines().zip(whole.stdout.lines()).enumerate().find(|(_, (a, b))| a != b);
        assert!(merged.stdout == whole.stdout, "{count} shards: {difference:?} in {merged:#?}");
        merged.exits(whole.code);
    }
    whole.json()
}

fn read(project: &Project, file: &str) -> String {
    fs::read_to_string(project.path(file)).unwrap()
}

fn listed<'a>(report: &'a Value, path: &str) -> Vec<&'a Value> {
    report["findings"].as_array().unwrap().iter().filter(|finding| finding["path"] == path).collect()
}

/// Six sinks of the same text in one file, each reached from another, and the first from all.
fn flows(project: &Project) {
    let sink = |number| {
        format!(
            "def run{number}(command):\n    os.system(command){}\n",
            ["", "  # nosemgrep"][usize::from(number == 2)]
        )
    };
    project.write("shell.py", format!("import os\n{}", String::from_iter((0..6).map(sink))));
    for number in 0..6 {
        let calls = format!("    shell.run{number}(request.args['q'])\n    shell.run0(request.form['q'])\n");
        project.write(
            format!("view{number}.py"),
            format!("from flask import request\nimport shell\ndef view():\n{calls}"),
        );
    }
}

#[test]
fn the_shards_of_a_project_give_the_report_of_one_scan() {
    let project = Project::new();
    flows(&project);
    project.write("../osv/TEST-1.json", advisory(&today())).write("logo.png", b"\x89PNG\r\n\x1a\n\0\0");
    project.write("agentsec.toml", "exclude = [\"vendor\"]\n").write("vendor/a.py", leak(9));
    project.write("requirements.txt", "left-pad==1.0\nloose\n").write("api/requirements.txt", "left-pad==1.1\n");
    // Only its name shows that this is a secret, so the files that have it bare are masked by what another holds.
    let password = &token(8)[6..];
    project.write("settings.py", format!("db_password = \"{password}\"\n"));
    for number in 0..4 {
        project.write(format!("key{number}.py"), format!("use('{password}')\n{0}{0}", leak(number)));
    }

    let whole = check(&project, &[1, 2, 3, 7], &["--osv-db", "../osv"]);

    let numbers = ["shell.py", "api/requirements.txt", "settings.py", "key0.py"].map(|path| listed(&whole, path).len());
    assert_eq!((numbers, &whole["omitted"]["suppressed"]), ([5, 1, 1, 2], &json!(1)));
    let parts = [1, 2, 3].map(|index| read(&project, &format!("../{index}-of-3.json")));
    assert!(parts.iter().all(|part| !part.contains(password)));
    let parts = parts.map(|part| serde_json::from_str::<Value>(&part).unwrap());
    assert!(parts.iter().all(|part| part["coverage"]["files"].as_u64() < whole["coverage"]["files"].as_u64()));
    assert_eq!(parts.iter().filter(|part| !listed(part, "shell.py").is_empty()).count(), 1);
}

#[test]
fn a_secret_that_another_plugin_names_is_masked_in_every_shards_findings() {
    let project = Project::new();
    project.misbehaving("").write("vault.act", "open-sesame\npin\nsecret vault.act 0 11\nsecret vault.act 12 15\n");
    for number in 0..6 {
        project
            .write(format!("{number}.act"), format!("say {number} open-sesame\nflow vault.act 12 15\nunsure\ngap\n"));
    }
    let whole = check(&project, &[2, 5], MISBEHAVING);
    assert_eq!(listed(&whole, "3.act")[0]["message"], "3 ***********");
}

#[test]
fn what_is_new_since_a_commit_is_decided_across_the_shards() {
    let project = repository();
    flows(&project);
    commit(&project, &[("old.py", &leak(1)), ("view5.py", "")]);
    commit(&project, &[("view.py", "")]);
    flows(&project);
    git(&project, "rm old.py");
    for number in 0..4 {
        project.write(format!("renamed{number}.py"), leak(1));
    }

    let whole = check(&project, &[2, 5], &["--diff", "HEAD"]);

    let numbers = ["shell.py", "renamed0.py", "renamed3.py"].map(|path| listed(&whole, path).len());
    assert_eq!(numbers, [2, 0, 1]);
}

#[test]
fn a_history_and_imported_hits_are_divided_too() {
    let project = repository();
    for number in 0..4 {
        commit(&project, &[("a.py", &format!("{}n = {number}\n", leak(9))), (&format!("{number}.py"), &leak(number))]);
    }
    assert_eq!(check(&project, &[3], &["--git-history"])["findings"].as_array().unwrap().len(), 5);

    let hit = |uri| json!({"ruleId": "key", "level": "error", "locations": [{"physicalLocation": {"artifactLocation": {"uri": uri}}}]});
    let tool = json!({"driver": {"name": "lint", "rules": [{"id": "key", "properties": {"tags": ["CWE-798"]}}]}});
    let results = ["0.py", "1.py", "2.py", "plain.py"].map(hit);
    project
        .write("plain.py", "x = 1\n")
        .write("../lint.sarif", json!({"runs": [{"tool": tool, "results": results}]}).to_string());
    let whole = check(&project, &[3], &["--scanners", "secrets", "--import-sarif", "../lint.sarif"]);
    assert_eq!(listed(&whole, "1.py")[0]["also_found_by"], json!(["sarif:lint/key"]));
}

#[test]
fn a_baseline_applies_to_the_merged_findings() {
    let project = Project::new();
    flows(&project);
    create(project.write("view5.py", ""), &[]).exits(0);
    flows(&project);

    let whole = check(&project, &[3], &["--baseline", FILE]);
    assert_eq!((listed(&whole, "shell.py").len(), &whole["omitted"]["accepted"]), (2, &json!(3)));
    assert_eq!(merge(&project, &shards(&project, 2, &[]), &["--baseline", FILE, "--format", "json"]).json(), whole);
}

#[test]
fn a_merge_takes_the_flags_of_a_scan() {
    let project = Project::new();
    project.write("view.py", VIEW).write("shell.py", SHELL);
    let files = shards(&project, 2, &["--fail-on", "never"]);
    merge(&project, &files, &[]).exits(0).prints(&["1 finding", "--fail-on never"]);
    let run = merge(&project, &files, &["--fail-on", "high", "-o", "../all.txt", "--also", "sarif=../all.sarif"]);
    assert_eq!(read(&project, "../all.txt"), project.scan(&[]).stdout);
    assert_eq!((run.code, read(&project, "../all.sarif")), (1, project.scan(&["--format", "sarif"]).stdout));

    project.scan(&["--format", "json", "-o", "../whole.json"]);
    assert_eq!(merge(&project, &["../whole.json"], &[]).exits(1).stdout, read(&project, "../all.txt"));
    project.scan(&["--shard", "2/2"]).prints(&["only shard 2 of 2"]);
}

#[test]
fn shards_may_write_their_reports_into_the_target() {
    let project = Project::new();
    project.write("a.py", leak(1));
    for (shard, file) in [("1/2", "one.json"), ("2/2", "two.json")] {
        project.scan(&["--shard", shard, "--format", "json", "-o", file]);
    }
    assert_eq!(
        merge(&project, &["one.json", "two.json"], &["--format", "json"]).exits(1).each("findings", "path"),
        ["a.py"]
    );
}

#[test]
fn a_missing_or_failed_shard_never_looks_clean() {
    let project = Project::new();
    project.misbehaving("").write("a.act", "clean\n");
    let files = shards(&project, 3, MISBEHAVING);
    merge(&project, &files, &[]).exits(0);
    merge(&project, &files[1..], &[]).exits(3).prints(&["shard 1/3 is missing", "incomplete"]);
    assert_eq!(
        merge(&project, &files[..1], &["--allow-incomplete", "--format", "json"]).exits(0).json()["complete"],
        false
    );
    assert_eq!(check(project.write("b.act", "fail here\n"), &[3], MISBEHAVING)["complete"], false);
}

#[test]
fn shards_of_different_scans_are_refused() {
    let project = Project::new();
    project.write("a.py", leak(1)).write("../empty.json", "").write(format!("../{FILE}"), "");
    let first = shards(&project, 2, &["--scanners", "secrets"]).remove(0);
    let against = |args: &[&str]| {
        project.scan_secrets(&[&["-o", "../other.json"], args].concat());
        merge(&project, &[&first, "../other.json"], &[])
    };
    against(&["--shard", "2/2"]).exits(1);
    against(&["--shard", "1/2"]).is_refused_with(&["both shard 1/2", "other.json"]);
    against(&["--shard", "2/3"]).is_refused_with(&["one of 3 shards"]);
    against(&[]).is_refused_with(&["other.json is not the report of a shard"]);
    against(&["--shard", "2/2", "--min-confidence", "low"]).is_refused_with(&["different settings"]);
    project.command().args(["baseline", "create", "-o", "../baseline.json"]).output().unwrap();
    against(&["--shard", "2/2", "--baseline", "../baseline.json"]).is_refused_with(&["different baselines"]);
    project.write("a.py", leak(2));
    against(&["--shard", "2/2"]).is_refused_with(&["different files"]);
    merge(&project, &[&first, "../empty.json"], &[]).is_refused_with(&["empty.json is not a report"]);

    project.scan(&["--shard", "0/2"]).is_refused_with(&["counting from 1"]);
    project.scan(&["--shard", "1/2", "--model", "ollama/any"]).is_refused_with(&["--model none"]);
}
