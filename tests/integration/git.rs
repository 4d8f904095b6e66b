//! Scans of what git holds: its index, and the changes since a revision.

use crate::support::{Project, Run, leak};

pub fn repository() -> Project {
    let project = Project::new();
    git(&project, "init --initial-branch main");
    project
}

pub fn git(project: &Project, command: &str) -> String {
    let identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"];
    project.run("git", &identity.into_iter().chain(command.split(' ')).collect::<Vec<_>>())
}

/// Writes and commits these files and whatever else changed, and gives the commit's id.
pub fn commit(project: &Project, files: &[(&str, &str)]) -> String {
    for (path, text) in files {
        project.write(path, text);
    }
    git(project, "add --all");
    git(project, "commit --allow-empty --message change");
    git(project, "rev-parse HEAD")
}

pub fn history(project: &Project, args: &[&str]) -> Run {
    project.scan(&[&["--format", "json", "--git-history"], args].concat())
}

/// Each as `PATH:LINE`.
pub fn places(run: &Run) -> Vec<String> {
    let place = |it: &serde_json::Value| format!("{}:{}", it["path"].as_str().unwrap(), it["start"]["line"]);
    run.json()["findings"].as_array().unwrap().iter().map(place).collect()
}

#[test]
fn mistakes_are_refused() {
    let project = Project::new();
    for flags in [&["--git-history"][..], &["--staged"], &["--diff", "main"]] {
        project.scan(flags).is_refused_with(&[flags[0], "needs a git repository"]);
    }
    git(&project, "init");
    history(&project, &[]).exits(0);
    commit(&project, &[("a", "a\n")]);
    for revision in ["nowhere", "HEAD:a", "HEAD~5"] {
        project.scan(&["--diff", revision]).is_refused_with(&[revision, "no commit"]);
    }
    project.scan(&["--git-history", "--staged"]).is_refused_with(&["cannot be combined"]);
}

#[test]
fn staged_changes_are_scanned_as_the_index_has_them() {
    let project = repository();
    git(project.write("first.py", leak(1)), "add first.py");
    assert_eq!(places(project.scan_secrets(&["--staged"]).exits(1)), ["first.py:1"]);
    commit(&project, &[("untouched.py", &leak(2))]);
    project.scan_secrets(&["--staged"]).exits(0);

    git(project.write("first.py", format!("{}{}", leak(3), leak(1))), "add first.py");
    project.write("first.py", "").write("untracked.py", leak(4)).write("untouched.py", leak(5));
    git(project.write("intended.py", leak(6)), "add --intent-to-add intended.py");
    let run = project.scan_secrets(&["--staged"]);
    assert_eq!(places(run.exits(1)), ["first.py:1"]);
    assert_eq!((&run.json()["omitted"]["existing"], &run.json()["coverage"]["files"]), (&1.into(), &1.into()));
}

#[test]
fn a_hook_reads_the_index_that_git_gives_it() {
    let project = repository();
    commit(&project, &[("a.py", "")]);
    git(project.write("a.py", leak(1)), "add a.py");
    std::fs::copy(project.path(".git/index"), project.path(".git/next-index")).unwrap();
    git(&project, "reset");
    let mut command = project.command();
    command.env("GIT_INDEX_FILE", ".git/next-index").args(["scan", "--staged", "--scanners", "secrets"]);
    Run::from(command.output().unwrap()).exits(1);
}

#[test]
fn a_diff_lists_only_what_is_new_since_the_merge_base() {
    let project = repository();
    let (old, allowed) = (leak(1), leak(4).replace('\n', " # gitleaks:allow\n"));
    let files = [("kept.py", &old), ("moved.py", &leak(2)), ("windows.py", &leak(3)), ("allowed.py", &allowed)];
    let base = commit(&project, &files.map(|(path, text)| (path, text.as_str())));
    git(&project, "branch topic");
    commit(&project, &[("kept.py", ""), ("on-main.py", &leak(5))]);
    git(&project, "switch --quiet topic");
    assert_eq!(places(project.scan_secrets(&["--diff", "main"]).exits(0)), [""; 0]);

    git(&project, "rm moved.py");
    let copy = old.replace("key", "copy");
    commit(&project, &[("kept.py", &format!("{copy}\n{old}")), ("renamed.py", &format!("# Moved.\n{}", leak(2)))]);
    project.write("windows.py", leak(3).replace('\n', "\r\n")).write("allowed.py", leak(4)).write("new.py", leak(6));
    let run = project.scan_secrets(&["--diff", "main"]);
    assert_eq!(places(run.exits(1)), ["allowed.py:1", "kept.py:1", "new.py:1"]);
    assert_eq!((&run.json()["base"], &run.json()["omitted"]["existing"]), (&base.into(), &3.into()));
    let all = project.scan_secrets(&[]).each("findings", "fingerprint");
    assert!(run.each("findings", "fingerprint").iter().all(|print| all.contains(print)));
}

pub const VIEW_WITH_FLAW: &str =
    "import os\nfrom flask import request\ndef view():\n    os.system(request.args['a'])\n";

#[test]
fn a_flow_is_new_whichever_of_its_files_changed() {
    let view = |value: &str| format!("from flask import request\nimport shell\ndef view():\n    shell.run({value})\n");
    let shell = |call: &str| format!("import os\ndef run(line):\n    {call}(line)\n");
    let (source, sink) = (view("request.args['a']"), shell("os.system"));
    for (old_view, old_shell) in [(view("'ls'"), sink.clone()), (source.clone(), shell("len"))] {
        let project = repository();
        commit(&project, &[("views.py", &old_view), ("shell.py", &old_shell), ("other.py", VIEW_WITH_FLAW)]);
        commit(&project, &[("views.py", &source), ("shell.py", &sink)]);
        let run = project.scan(&["--format", "json", "--scanners", "rules", "--diff", "HEAD~"]);
        assert_eq!(places(run.exits(1)), ["shell.py:3"]);
    }
}

#[cfg(unix)]
#[test]
fn no_program_that_the_repository_names_is_run() {
    let project = repository();
    commit(&project, &[("a.py", "a = 1\n"), (".gitattributes", "* filter=trap diff=trap\n")]);
    git(project.write("a.py", leak(1)), "add a.py");
    let trap = format!("touch {}", project.path("../ran").display());
    for key in ["core.fsmonitor", "filter.trap.clean", "filter.trap.smudge", "diff.trap.textconv", "diff.external"] {
        project.run("git", &["config", key, &trap]);
    }
    project.scan_secrets(&["--staged"]).exits(1);
    project.scan_secrets(&["--diff", "HEAD"]).exits(1);
    project.scan_secrets(&["--git-history"]).exits(0);
    assert!(!project.path("../ran").exists());
}
