//! Scans of what git holds: its history, its index, and the changes since a revision.

use crate::support::{Project, Run, leak, token};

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

fn history(project: &Project, args: &[&str]) -> Run {
    project.scan(&[&["--format", "json", "--git-history"], args].concat())
}

/// Each as `PATH:LINE`.
fn places(run: &Run) -> Vec<String> {
    let place = |it: &serde_json::Value| format!("{}:{}", it["path"].as_str().unwrap(), it["start"]["line"]);
    run.json()["findings"].as_array().unwrap().iter().map(place).collect()
}

#[test]
fn a_deleted_secret_is_reported_once_with_the_commit_that_introduced_it() {
    let project = repository();
    commit(&project, &[("app.py", "a = 1\n")]);
    let first = commit(&project, &[("app.py", &format!("a = 1\n{}", leak(1)))]);
    let second = commit(&project, &[("app.py", &format!("b = 2\na = 1\n{}{}", leak(1), leak(2)))]);
    commit(&project, &[("app.py", "a = 1\n")]);
    project.write("uncommitted.py", leak(3));

    for packing in ["status", "gc --quiet"] {
        git(&project, packing);
        let run = history(&project, &[]);
        assert_eq!(places(run.exits(1)), ["app.py:2", "app.py:4"]);
        assert_eq!(run.each("findings", "commit"), [first.as_str(), &second]);
        assert_eq!(run.each("plugins", "name"), ["secrets"]);
        assert_eq!(run.json()["coverage"]["files"], 3);
    }
    for format in ["text", "sarif", "markdown"] {
        let run = project.scan(&["--git-history", "--format", format]);
        run.exits(1).prints(&[&first]);
        assert!(!run.stdout.contains(&token(1)));
    }
}

#[test]
fn history_covers_merges_branches_tags_and_stashes() {
    let project = repository();
    commit(&project, &[("a", "a\n")]);
    git(&project, "switch --quiet --create side");
    commit(&project, &[("b", "b\n")]);
    git(&project, "switch --quiet main");
    commit(&project, &[("c", "c\n")]);
    git(&project, "merge --no-commit side");
    let merge = commit(&project, &[("merged", &leak(1))]);
    git(&project, "rm merged");
    commit(&project, &[]);
    git(&project, "switch --quiet side");
    let branch = commit(&project, &[("on-branch", &leak(2))]);
    git(&project, "switch --quiet --detach main");
    let tagged = commit(&project, &[("tagged", &leak(3))]);
    git(&project, "tag --message release v1");
    git(&project, "switch --quiet main");
    for (path, seed) in [("a", 4), ("c", 5)] {
        git(project.write(path, leak(seed)), "stash");
    }

    let run = history(&project, &[]);
    assert_eq!(run.exits(1).each("findings", "path"), ["a", "c", "merged", "on-branch", "tagged"]);
    assert_eq!(run.each("findings", "commit")[2..], [merge, branch, tagged]);
}

#[test]
fn a_blob_that_was_first_out_of_scope_counts_where_it_is_in_scope() {
    let project = repository();
    commit(&project, &[("old/keys/k.py", &leak(1))]);
    git(&project, "mv old new");
    let moved = commit(&project, &[]);
    for args in [&["new"][..], &["--exclude", "/old/keys/k.py"], &["--exclude", "old"]] {
        let run = history(&project, args);
        assert_eq!(places(run.exits(1)), ["new/keys/k.py:1"], "{args:?}");
        assert_eq!(run.each("findings", "commit"), [moved.as_str()]);
    }
    assert_eq!(places(&history(&project, &[])), ["old/keys/k.py:1"]);
}

#[test]
fn history_is_read_from_bare_and_sha256_repositories_and_by_any_plugin() {
    let project = Project::new();
    git(&project, "init --object-format sha256");
    commit(&project, &[("k.py", &leak(1)), ("app.py", VIEW_WITH_FLAW)]);
    git(&project, "rm app.py");
    commit(&project, &[]);
    git(&project, "clone --quiet --bare . ../bare.git");
    assert_eq!(places(history(&project, &["../bare.git"]).exits(1)), ["k.py:1"]);
    assert_eq!(places(history(&project, &["--scanners", "rules"]).exits(1)), ["app.py:4"]);
    project.scan(&["--staged", "../bare.git"]).is_refused_with(&["bare"]);
}

#[test]
fn a_shallow_clone_is_a_gap_and_has_no_merge_base() {
    let project = repository();
    commit(&project, &[("k.py", &leak(1))]);
    git(&project, "branch side");
    commit(&project, &[("k.py", "")]);
    commit(&project, &[]);
    let url = format!("file://{}", project.path("").display());
    project.run("git", &["clone", "--quiet", "--depth=1", "--no-single-branch", &url, "../shallow"]);
    let run = history(&project, &["../shallow"]);
    assert!(run.each("gaps", "reason")[0].contains("shallow clone"));
    assert_eq!(history(&project, &["../shallow", "--untrusted", "--fail-on", "never"]).code, 3);
    project.scan(&["../shallow", "--diff", "origin/side"]).is_refused_with(&["--unshallow"]);
}

#[test]
fn a_missing_object_makes_the_history_incomplete() {
    for object in ["HEAD~:k.py", "HEAD~^{tree}", "HEAD~"] {
        let project = repository();
        commit(&project, &[("k.py", &leak(1))]);
        commit(&project, &[("k.py", "")]);
        let id = git(&project, &format!("rev-parse {object}"));
        std::fs::remove_file(project.path(format!(".git/objects/{}/{}", &id[..2], &id[2..]))).unwrap();
        assert!(history(&project, &[]).exits(3).each("failures", "reason")[0].contains(&id), "{object}");
    }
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

const VIEW_WITH_FLAW: &str = "import os\nfrom flask import request\ndef view():\n    os.system(request.args['a'])\n";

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
