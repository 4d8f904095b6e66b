//! Scans of a git repository's history, and repositories that are shallow, damaged or keep their refs in reftables.

use std::fs;

use crate::git::{VIEW_WITH_FLAW, commit, git, history, places, repository};
use crate::support::{Project, Run, leak, token};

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
fn a_shallow_clone_is_incomplete_and_has_no_merge_base() {
    let project = repository();
    commit(&project, &[("k.py", &leak(1))]);
    git(&project, "branch side");
    commit(&project, &[("k.py", "")]);
    commit(&project, &[]);
    let url = format!("file://{}", project.path("").display());
    project.run("git", &["clone", "--quiet", "--depth=1", "--no-single-branch", &url, "../shallow"]);
    let run = history(&project, &["../shallow"]);
    assert!(run.each("failures", "reason")[0].contains("shallow clone"));
    history(&project, &["../shallow", "--fail-on", "never"]).exits(3);
    project.scan(&["../shallow", "--diff", "origin/side"]).is_refused_with(&["--unshallow"]);
}

#[test]
fn a_missing_object_makes_the_history_incomplete() {
    for object in ["HEAD~:k.py", "HEAD~^{tree}", "HEAD~"] {
        let project = repository();
        commit(&project, &[("k.py", &leak(1))]);
        commit(&project, &[("k.py", "")]);
        let id = git(&project, &format!("rev-parse {object}"));
        fs::remove_file(project.path(format!(".git/objects/{}/{}", &id[..2], &id[2..]))).unwrap();
        assert!(history(&project, &[]).exits(3).each("failures", "reason")[0].contains(&id), "{object}");
    }
}

/// Clones the project to `../NAME`.
fn clone(project: &Project, depth: u32, name: &str) {
    let (url, depth) = (format!("file://{}", project.path("").display()), format!("--depth={depth}"));
    project.run("git", &["clone", "--quiet", &depth, &url, &format!("../{name}")]);
}

#[test]
fn content_is_judged_at_each_of_its_paths() {
    // No plugin wants the first name, a setting spares the first folder, or it makes the finding less severe there.
    let overrides = |setting| format!("[[overrides]]\npaths = ['old/**']\n{setting}\n");
    let rule = Project::new().write("k.py", leak(1)).scan_secrets(&[]).each("findings", "rule_id").concat();
    for (old, text, settings, expected) in [
        ("old/a/k.txt", VIEW_WITH_FLAW, String::new(), &["new/a/k.py"][..]),
        ("old/a/k.py", &leak(1), overrides(format!("disable_rules = ['{rule}']")), &["new/a/k.py"]),
        (
            "old/a/k.py",
            &leak(1),
            overrides(format!("severity = {{ '{rule}' = 'low' }}")),
            &["new/a/k.py", "old/a/k.py"],
        ),
    ] {
        let project = repository();
        commit(&project, &[(old, text)]);
        git(&project, "rm -r --quiet old");
        let moved = commit(&project, &[("new/a/k.py", text)]);
        let run = history(project.write("agentsec.toml", &settings), &["--scanners", "rules,secrets"]);
        assert_eq!(run.exits(1).each("findings", "path"), expected, "{settings}");
        assert_eq!(run.each("findings", "commit")[0], moved);
    }
}

#[test]
fn a_secret_that_was_only_moved_or_copied_is_listed_once_even_by_shards() {
    let project = repository();
    commit(&project, &[("z/k.py", &leak(1))]);
    let expected = history(&project, &[]).json()["findings"].clone();
    let edited = format!("a = 1\n{}", leak(1));
    commit(&project, &[("z/k.py", &edited)]);
    for (from, to) in [("z", "y"), ("y", "x"), ("x/k.py", "w.py")] {
        git(&project, &format!("mv {from} {to}"));
        commit(&project, &[(&format!("copy-of-{to}"), &edited)]);
    }
    assert_eq!(history(&project, &[]).exits(1).json()["findings"], expected);

    let shards = ["../1.json", "../2.json", "../3.json"];
    for (index, file) in (1..).zip(shards) {
        history(&project, &["--shard", &format!("{index}/3"), "-o", file]);
    }
    let merged = project.command().args(["report", "merge", "--format", "json"]).args(shards).output().unwrap();
    assert_eq!(Run::from(merged).exits(1).json()["findings"], expected);
}

#[test]
fn no_format_blames_the_oldest_commit_of_a_shallow_clone() {
    let project = repository();
    commit(&project, &[("old.py", &leak(1))]);
    let oldest = commit(&project, &[("a", "a\n")]);
    let newest = commit(&project, &[("new.py", &leak(2))]);
    clone(&project, 2, "shallow");
    let run = history(&project, &["../shallow"]);
    assert_eq!(run.exits(1).each("findings", "commit"), [newest.as_str(), &oldest]);
    let findings = &run.json()["findings"];
    assert!(findings[0].get("may_be_older").is_none() && findings[1]["may_be_older"] == true);
    for format in ["text", "sarif", "markdown", "html"] {
        let output = project.scan(&["../shallow", "--git-history", "--format", format]).stdout.to_lowercase();
        let says =
            |words, commit| output.split(words).skip(1).any(|rest| rest.lines().next().unwrap().contains(commit));
        assert!(says("introduced in", &newest) && says("already present in", &oldest), "{output}");
        assert!(!says("introduced in", &oldest), "{output}");
    }

    // git calls this one shallow too.
    clone(&project, 3, "whole");
    let run = history(&project, &["../whole", "--fail-on", "never"]);
    assert!(!run.exits(0).stdout.contains("may_be_older"));
}

#[test]
fn no_commit_is_blamed_for_what_a_missing_object_may_have_held() {
    for object in ["HEAD~:a/k.py", "HEAD~:a", "HEAD~^{tree}", "HEAD~"] {
        let project = repository();
        commit(&project, &[("a/k.py", &leak(1))]);
        commit(&project, &[("a/k.py", &format!("{}a = 1\n", leak(1)))]);
        let id = git(&project, &format!("rev-parse {object}"));
        fs::remove_file(project.path(format!(".git/objects/{}/{}", &id[..2], &id[2..]))).unwrap();
        assert_eq!(history(&project, &[]).exits(1).json()["findings"][0]["may_be_older"], true, "{object}");
    }
}

/// `None` if the installed git is older than 2.45, and cannot make one.
fn reftable_repository(options: &str) -> Option<Project> {
    let project = Project::new();
    let version = git(&project, "version");
    let numbers: Vec<u32> = version.split([' ', '.']).filter_map(|part| part.parse().ok()).collect();
    (numbers >= vec![2, 45]).then(|| git(&project, &format!("init -b main --ref-format=reftable {options}")))?;
    Some(project)
}

#[test]
fn reftables_are_read_for_every_flag() {
    for hash in ["--object-format=sha1", "--object-format=sha256"] {
        let Some(project) = reftable_repository(hash) else { return };
        history(&project, &[]).exits(0);
        let first = commit(&project, &[("a", "a\n"), ("old.py", &leak(1))]);
        // Small blocks give the tables padding and indexes.
        git(&project, "config reftable.blockSize 256");
        for number in 0..40 {
            git(&project, &format!("branch filler/{number}/of-some-length"));
        }
        for (seed, name) in [(2, "deleted"), (3, "tagged"), (4, "zz")] {
            git(&project, &format!("switch --quiet --create {name} main"));
            commit(&project, &[(name, &leak(seed))]);
        }
        git(&project, "switch --quiet main");
        git(&project, "tag --message release v1 tagged");
        for seed in 5..8 {
            git(project.write(format!("stash{seed}"), leak(seed)), "add --all");
            git(&project, "stash");
        }
        git(&project, "pack-refs");
        git(&project, "stash drop stash@{1}");
        git(&project, "branch -D deleted tagged");
        let head = commit(&project, &[("new.py", &leak(8))]);
        for packing in ["status", "pack-refs"] {
            git(&project, packing);
            let paths = history(&project, &[]).exits(1).each("findings", "path");
            assert_eq!(paths, ["new.py", "old.py", "stash5", "stash7", "tagged", "zz"]);
        }

        git(&project, "fetch --quiet . zz");
        for revision in ["zz", "v1", "refs/heads/main~", "@^", "FETCH_HEAD", &first, &first[..10]] {
            assert_eq!(places(project.scan_secrets(&["--diff", revision]).exits(1)), ["new.py:1"], "{revision}");
        }
        project.scan(&["--diff", "deleted"]).is_refused_with(&["no commit"]);
        project.scan(&["--diff", "main@{1}"]).is_refused_with(&["reftables", "git rev-parse"]);
        git(project.write("staged.py", leak(9)), "add staged.py");
        assert_eq!(places(project.scan_secrets(&["--staged"]).exits(1)), ["staged.py:1"]);
        let run = project.write(".agentsecignore", "*.py\n").scan_secrets(&["--config-from", "main"]);
        assert_eq!(run.exits(1).json()["commit"], head);

        git(&project, "worktree add --quiet ../linked zz");
        assert_eq!(places(project.scan_secrets(&["../linked", "--diff", "main"]).exits(1)), ["zz:1"]);
    }
}

#[test]
fn refs_that_cannot_be_read_never_pass() {
    let Some(project) = reftable_repository("--quiet") else { return };
    commit(&project, &[("k.py", &leak(1))]);
    git(&project, "pack-refs");
    let check = |cause: &str| {
        for flags in [&["--git-history"][..], &["--staged"], &["--diff", "main"], &["--config-from", "main"]] {
            project.scan_secrets(flags).is_refused_with(&[cause]);
        }
    };
    let list = fs::read_to_string(project.path(".git/reftable/tables.list")).unwrap();
    let table = format!(".git/reftable/{}", list.trim());
    let whole = fs::read(project.path(&table)).unwrap();
    let zeroed =
        |range: std::ops::Range<usize>| [&whole[..range.start], &vec![0; range.len()], &whole[range.end..]].concat();
    for damaged in [Vec::new(), whole[..whole.len() - 1].to_vec(), zeroed(24..60), zeroed(28..90)] {
        project.write(&table, damaged);
        check("reftables are damaged");
    }
    fs::remove_file(project.path(&table)).unwrap();
    check("cannot read the reftables");
    project.write(".git/reftable/tables.list", "").scan(&["--git-history"]).is_refused_with(&["HEAD"]);
    git(&project, "config --file .git/config extensions.refStorage future");
    check("extensions.refStorage");
}

#[test]
fn ignored_files_of_a_repository_that_cannot_be_opened_make_a_scan_incomplete() {
    let damages: [fn(&Project); 3] = [
        |project| fs::write(project.path(".git/config"), "[core").unwrap(),
        |project| fs::remove_file(project.path(".git/HEAD")).unwrap(),
        |project| {
            fs::remove_dir_all(project.path(".git")).unwrap();
            project.write(".git", "gitdir: ../gone\n");
        },
    ];
    for damage in damages {
        let project = repository();
        commit(&project, &[("k.py", &leak(1))]);
        project.write(".gitignore", "k.py\n").scan_secrets(&[]).exits(1);
        damage(&project);
        assert!(project.scan_secrets(&[]).exits(3).each("failures", "reason")[0].contains("cannot be opened"));
        // With nothing ignored, the repository has no say.
        project.write(".gitignore", "").write("k.py", "").scan_secrets(&[]).exits(0);
    }
}
