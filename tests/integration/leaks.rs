//! What a whole scan masks is masked in every narrower one, in logs, and in errors.

use crate::git::{commit, git, repository};
use crate::support::{MISBEHAVING, Project, Run, token};

/// Only its name in `db/settings.ini` gives it away.
pub fn password() -> String {
    token(9)[6..].to_owned()
}

/// `app/ping.py` has a flaw, on a line where the password stands bare.
pub fn write_project(project: &Project) {
    let call = format!("os.system('backup {} ' + request.args['h'])", password());
    project.write("app/ping.py", format!("import os\nfrom flask import request\ndef ping():\n    {call}\n"));
    project.write("db/settings.ini", format!("db_password = {}\n", password()));
}

#[track_caller]
fn check_masked(run: &Run, secret: &str) {
    let all = format!("{}{}", run.stdout, run.stderr);
    assert!(!all.contains(secret) && all.contains("********"), "{all}");
}

#[test]
fn no_flag_narrows_what_is_masked() {
    let project = repository();
    commit(&project, &[]);
    write_project(&project);
    git(&project, "add db");
    git(&project, "commit --message settings");
    git(&project, "add app");
    for flags in [
        "app",
        "app/ping.py",
        "--staged",
        "--diff HEAD --files app",
        "--exclude db",
        "--skip-scanners secrets",
        "--disable-rules secrets.*",
        "--scanners rules --shard 1/1",
        "--scanners rules --untrusted",
    ] {
        check_masked(project.scan(&Vec::from_iter(flags.split(' '))).exits(1), &password());
    }
    let project = Project::new();
    write_project(&project);
    check_masked(project.scan(&["app/ping.py"]).exits(1), &password());
}

#[test]
fn nor_do_the_targets_own_settings() {
    for (path, text) in [
        ("agentsec.toml", "exclude = ['db/']"),
        ("agentsec.toml", "scanners = ['rules']"),
        (".agentsecignore", "*.ini"),
        (".gitignore", "*.ini"),
        (".gitleaks.toml", "[allowlist]\npaths = ['db/']"),
    ] {
        let project = Project::new();
        write_project(&project);
        check_masked(project.write(path, text).scan(&[]).exits(1), &password());
    }
}

#[test]
fn the_roots_gitleaks_rules_hold_in_a_scan_of_a_folder() {
    let project = repository();
    write_project(&project);
    let rule = format!("[[rules]]\nid = 'own'\nregex = '{}[[:alnum:]]+'\n", &password()[..4]);
    project.write(".gitleaks.toml", rule).write("db/settings.ini", "");
    assert_eq!(project.scan_secrets(&["app"]).exits(1).each("findings", "rule_id"), ["gitleaks.own"]);
    check_masked(&project.scan(&["app", "--scanners", "rules"]), &password());
}

#[test]
fn a_plugins_log_and_refusal_are_masked_by_all_that_the_project_gives_away() {
    let project = Project::new();
    write_project(&project);
    // As the largest file, it is scanned before the one that names the password.
    project.write("a.act", format!("log It is {}\n{}", password(), "\n".repeat(500)));
    let flags = [MISBEHAVING, &["--verbose", "--threads", "1"]].concat();
    check_masked(&project.misbehaving("").scan(&flags), &password());
    project.write("a.act", "");
    for verb in ["log", "fail"] {
        let run = project.misbehaving(&format!("config = {{ prepare = '{verb} {}' }}", password())).scan(&flags);
        assert!(run.stderr.contains("********") && !run.stderr.contains(&password()), "{run:?}");
    }
}

#[test]
fn a_secret_that_only_another_plugin_knows_is_masked_when_its_file_is_not_chosen() {
    let project = Project::new();
    project.write("a.act", "secret word.txt 0 12\n").write("word.txt", "tulip-garden\n");
    project.write("b.act", "say It is tulip-garden.\n").misbehaving("");
    check_masked(&project.scan_misbehaving(&["--files", "b.act"]), "tulip-garden");
}

#[test]
fn errors_warnings_and_notes_quote_no_secret() {
    for (secret, path, text, flags) in [
        (password(), "agentsec.toml", "min_confidence = '@'", &[][..]),
        (password(), "agentsec.toml", "exclude = '@'", &[]),
        (password(), "a.sarif", r#"{"runs": "@"}"#, &["--import-sarif", "a.sarif"]),
        (token(1), "agentsec.toml", "'@' = 1", &[]),
        (token(1), "agentsec.toml", "rules = ['@']", &[]),
        (token(1), "agentsec.toml", "disable_rules = ['@']", &[]),
    ] {
        check_masked(&Project::new().write(path, text.replace('@', &secret)).scan(flags), &secret);
    }
    Project::new().write("agentsec.toml", "fail_on = 'hihg'").scan(&[]).is_refused_with(&["`hihg`"]);
}
