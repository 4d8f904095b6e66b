//! What a team brings from gitleaks: `.gitleaksignore`, and a configuration that extends another.

use crate::git::{commit, git, history, places, repository};
use crate::support::{Project, leak, token};

const IGNORE: &str = ".gitleaksignore";
const EXTEND: &str = "[extend]\npath = 'ci/base.toml'\n";
const NONE: [&str; 0] = [];

#[test]
fn an_entry_covers_its_line_and_its_rule_alone() {
    let project = repository();
    project.write("src/a.py", leak(1) + &leak(2)).write("src/b.py", leak(3)).write("src/c.py", leak(4));
    project.write(IGNORE, "\u{feff}# Revoked.\r\nsrc\\a.py:gitlab-pat:1\r\nsrc/b.py:aws-access-token:1\r\n");
    for args in [&[][..], &["src"]] {
        let run = project.scan_secrets(args);
        assert_eq!(places(run.exits(1)), ["src/a.py:2", "src/b.py:1", "src/c.py:1"]);
        assert_eq!(run.json()["omitted"]["suppressed"], 1);
        assert!(!run.stdout.contains(&token(1)));
    }
    assert_eq!(places(&project.scan_secrets(&["--untrusted"])).len(), 4);
}

#[test]
fn an_entry_with_a_commit_follows_its_secret_and_no_other() {
    let project = repository();
    let first = commit(&project, &[("a.py", &leak(1))]);
    let entry = format!("{first}:a.py:gitlab-pat:1\n{}:a.py:gitlab-pat:1\n", "0".repeat(40));
    commit(&project, &[("a.py", &format!("\n{}", leak(1))), (IGNORE, &entry)]);
    project.scan_secrets(&[]).exits(0);
    history(&project, &[]).exits(0);

    commit(&project, &[("a.py", &(leak(2) + &leak(1))), ("b.py", &format!("\n\n{}", leak(1)))]);
    assert_eq!(places(&project.scan_secrets(&[])), ["a.py:1", "b.py:3"]);
    assert_eq!(places(&history(&project, &[])), ["a.py:1", "b.py:3"]);
}

#[test]
fn an_entry_holds_through_a_history_in_which_its_secret_moves() {
    let project = repository();
    commit(&project, &[("a.py", &(leak(1) + &leak(2))), (IGNORE, "a.py:gitlab-pat:2\n")]);
    commit(&project, &[("a.py", &format!("\n{}{}", leak(1), leak(2)))]);
    git(&project, "mv a.py b.py");
    commit(&project, &[]);
    assert_eq!(places(&history(&project, &[])), ["a.py:1"]);
}

#[test]
fn a_change_can_neither_add_an_entry_nor_use_an_old_one_for_a_new_secret() {
    let project = repository();
    commit(&project, &[("a.py", &leak(1)), (IGNORE, "a.py:gitlab-pat:1\n")]);
    git(&project, "switch --create change");
    let gated = || places(&project.scan_secrets(&["--config-from", "main"]));
    commit(&project, &[("a.py", &format!("\n{}", leak(1)))]);
    assert_eq!(gated(), NONE);
    commit(&project, &[("a.py", &leak(1).repeat(2))]);
    assert_eq!(gated(), ["a.py:2"]);

    let entries = "a.py:gitlab-pat:1\nb.py:gitlab-pat:1\n";
    commit(&project, &[("a.py", &leak(2)), ("b.py", &leak(3)), (IGNORE, entries)]);
    project.scan_secrets(&["--diff", "main"]).exits(0);
    assert_eq!(gated(), ["a.py:1", "b.py:1"]);
}

#[test]
fn an_extended_file_is_read_whatever_is_scanned() {
    let project = repository();
    let base = "[[rules]]\nid = 'own'\nregex = 'own-[0-9]{8}'\n";
    commit(&project, &[(".gitleaks.toml", EXTEND), ("ci/base.toml", base), ("app/a.txt", "own-20481024\n")]);
    for args in [&[][..], &["app"], &["--exclude", "ci"], &["app", "--config-from", "main"]] {
        assert_eq!(project.scan_secrets(args).exits(1).each("findings", "rule_id"), ["gitleaks.own"], "{args:?}");
    }
    project.write("ci/base.toml", "").scan_secrets(&[]).exits(0);
    project.scan_secrets(&["--config-from", "main"]).exits(1);
}

#[test]
fn an_extended_file_that_is_missing_or_cyclic_ends_the_scan() {
    let project = Project::new();
    project.write(".gitleaks.toml", EXTEND).scan_secrets(&[]).is_refused_with(&["ci/base.toml", "no such file"]);
    project.write("ci/base.toml", EXTEND).scan_secrets(&[]).is_refused_with(&["cycle"]);
}
