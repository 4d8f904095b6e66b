//! `--config-from`: each way in which a change could loosen its own gate.

use std::fs;

use serde_json::json;

use crate::git::{commit, git, repository};
use crate::support::{Project, Run, leak};

pub const RULE: &str =
    "rules: [{id: no-launch, languages: [python], severity: ERROR, message: No., pattern: launch(...)}]";
const ALLOW_ALL: &str = "[allowlist]\npaths = ['.*']\n";
const RULES_ALONE: &[&str] = &["--format", "json", "--scanners", "rules", "--no-builtin-rules"];

type Files<'a> = &'a [(&'a str, &'a str)];

/// `main` has the first files, and the branch that is checked out adds the second.
fn proposal(base: Files, change: Files) -> Project {
    let project = repository();
    commit(&project, base);
    git(&project, "switch --create change");
    commit(&project, change);
    project
}

fn gated(project: &Project, args: &[&str]) -> Run {
    project.scan(&[args, &["--config-from", "main"]].concat())
}

/// The change passes its own gate, but not that of `main`, unless `main` takes it in.
#[track_caller]
fn check(project: &Project, args: &[&str]) {
    project.scan(args).exits(0);
    gated(project, args).exits(1);
    project.scan(&[args, &["--config-from", "change"]].concat()).exits(0);
}

#[test]
fn a_change_cannot_bring_its_own_settings() {
    let secret = leak(1);
    for (path, text, args) in [
        ("agentsec.toml", "exclude = ['src']", ""),
        ("agentsec.toml", "fail_on = 'never'", ""),
        ("agentsec.toml", "disable_rules = ['secrets.*']", ""),
        ("agentsec.toml", "severity = { '*' = 'low' }", ""),
        ("agentsec.toml", "overrides = [{ paths = ['src'], disable_rules = ['*'] }]", ""),
        ("src/agentsec.toml", "fail_on = 'never'", "src"),
        ("ci/scan.toml", "fail_on = 'never'", "--config ci/scan.toml"),
        ("ci/scan.toml", "fail_on = 'never'", "--config ../project/src/../ci/scan.toml"),
        ("ci/plugins.toml", "[plugins.secrets]\nread = ['docs/**']", "--plugins ci/plugins.toml"),
        (".agentsecignore", "src", ""),
        ("src/.agentsecignore", "*.py", ""),
        (".gitleaks.toml", ALLOW_ALL, ""),
        ("ci/leaks.toml", ALLOW_ALL, "--plugins ci/config.toml"),
        ("ci/leaks.toml", ALLOW_ALL, "--plugins ci/data.toml"),
    ] {
        let base = [
            ("ci/scan.toml", ""),
            ("ci/plugins.toml", ""),
            ("ci/leaks.toml", ""),
            ("ci/config.toml", "plugins.secrets.config.gitleaks = 'ci/leaks.toml'"),
            ("ci/data.toml", "plugins.secrets.data.gitleaks = 'leaks.toml'"),
        ];
        let project = proposal(&base, &[("src/app.py", &secret), (path, text)]);
        println!("{path}: {text}");
        check(&project, &["--scanners", "secrets"].into_iter().chain(args.split_whitespace()).collect::<Vec<_>>());
    }
}

#[test]
fn a_change_cannot_ignore_a_file_that_the_build_makes() {
    let project = proposal(&[("old/.gitignore", "*.py")], &[(".gitignore", "made.py")]);
    project.write("made.py", leak(1)).write("old/a.py", leak(2));
    check(&project, &["--scanners", "secrets"]);

    fs::remove_file(project.path("old/.gitignore")).unwrap();
    assert_eq!(gated(&project, &["--scanners", "secrets", "--format", "json"]).each("findings", "path"), ["made.py"]);
}

#[test]
fn a_change_cannot_weaken_or_remove_rules() {
    let base = [("agentsec.toml", "\u{feff}rules = ['règles']\r\n"), ("règles/deep/a.yml", RULE)];
    let project = proposal(&base, &[("a.py", "launch(1)\n"), ("règles/deep/a.yml", &RULE.replace("launch(", "land("))]);
    check(&project, RULES_ALONE);

    fs::remove_dir_all(project.path("règles")).unwrap();
    fs::remove_file(project.path("agentsec.toml")).unwrap();
    assert_eq!(gated(&project, RULES_ALONE).exits(1).each("findings", "rule_id"), ["no-launch"]);
    #[cfg(unix)]
    {
        project.write("../harmless/deep/a.yml", RULE.replace("launch(", "land("));
        std::os::unix::fs::symlink("../harmless", project.path("règles")).unwrap();
        gated(&project, RULES_ALONE).exits(1);
    }
}

#[test]
fn the_report_is_the_same_on_every_run_and_no_copy_is_left() {
    let project = proposal(&[("rules/a.yml", RULE)], &[("a.py", "launch(1)\n")]);
    let temporary = project.path("../temporary");
    fs::create_dir(&temporary).unwrap();
    let scan = || -> Run {
        let mut command = project.command();
        command.env("TMPDIR", &temporary).arg("scan").args(RULES_ALONE);
        command.args(["--rules", "rules", "--config-from", "main"]).output().unwrap().into()
    };

    let run = scan();
    assert_eq!(run.exits(1).stdout, scan().stdout);
    assert_eq!(run.json()["plugins"][0]["grants"]["data"]["rules"], json!(["rules"]));
    run.prints(&[&git(&project, "rev-parse main")]);
    assert_eq!(temporary.read_dir().unwrap().count(), 0);
}

#[test]
fn a_change_cannot_replace_a_component() {
    let project = repository();
    for name in ["plugins.toml", "misbehaving.wasm"] {
        fs::copy(project.misbehaving("").path("..").join(name), project.path(name)).unwrap();
    }
    commit(&project, &[]);
    project.write("misbehaving.wasm", "another").write("a.act", "say ran");
    let run = gated(&project, &["--format", "json", "--plugins", "plugins.toml", "--scanners", "misbehaving"]);
    assert_eq!(run.exits(1).each("findings", "message"), ["ran"]);
    assert_eq!(run.each("plugins", "source"), ["misbehaving.wasm"]);
}

#[test]
fn a_change_cannot_withdraw_an_advisory_and_its_new_lock_file_is_checked() {
    let advisory = |version: &str| {
        let affected = json!({"package": {"ecosystem": "PyPI", "name": "flask"}, "versions": [version]});
        json!({"id": "TEST-1", "modified": "2024-01-01T00:00:00Z", "affected": [affected]}).to_string()
    };
    let base = [("osv/a.json", &*advisory("1.0")), ("Cargo.lock", "version = 3\n")];
    let project = proposal(&base, &[("osv/a.json", &advisory("0.1")), ("requirements.txt", "flask==1.0\n")]);
    check(&project, &["--scanners", "deps", "--osv-db", "osv", "--fail-on", "info"]);
}

#[test]
fn a_change_cannot_accept_its_own_findings() {
    let accept = |project: &Project| {
        let args = ["baseline", "create", "--scanners", "secrets", "-o", "accepted.toml"];
        Run::from(project.command().args(args).output().unwrap()).exits(0);
        commit(project, &[]);
    };
    let project = proposal(&[("old.py", &leak(1))], &[]);
    accept(&project);
    let args = ["--scanners", "secrets", "--baseline", "accepted.toml"];
    check(&project, &args);
    assert!(gated(&project, &args).stderr.contains("`main` has no accepted.toml"));

    commit(&project, &[("agentsec.toml", "baseline = 'accepted.toml'")]);
    git(&project, "branch --force main");
    accept(project.write("new.py", leak(2)));
    check(&project, &args[..2]);
    assert_eq!(gated(&project, &["--scanners", "secrets", "--format", "json"]).each("findings", "path"), ["new.py"]);
}

#[test]
fn only_the_comments_that_the_commit_has_suppress() {
    let (beside, above) = ("launch(1)  # nosemgrep\n", "# agentsec:ignore no-launch\nlaunch(1)\n");
    let long = "launch(  # nosemgrep\n  1)\n";
    for (old, new, listed) in [
        (beside, beside, 0),
        (above, "a = 1\r\nif a:\r\n  # agentsec:ignore no-launch\r\n  launch(1)", 0),
        (long, &format!("a = 1\n{long}"), 0),
        ("", beside, 1),
        ("launch(1)\n", beside, 1),
        ("launch(1)\n", above, 1),
        (beside, &beside.repeat(2), 1),
        (above, &above.replace('1', "2"), 1),
        (long, &long.replace('1', "2"), 1),
        (&above.replace("no-launch", "other"), above, 1),
    ] {
        let project =
            proposal(&[("agentsec.toml", "rules = ['r.yml']"), ("r.yml", RULE), ("a.py", old)], &[("a.py", new)]);
        let run = gated(&project, RULES_ALONE);
        assert_eq!(run.each("findings", "path").len(), listed, "{old} became {new}");
        assert_eq!(run.json()["omitted"]["suppressed"], new.matches("launch(").count() - listed, "{old} became {new}");
    }
}

#[test]
fn a_new_comment_suppresses_nothing_in_any_scope() {
    let allowed = |seed| leak(seed).replace('\n', " # gitleaks:allow\n");
    let project = proposal(&[("old.py", &allowed(1))], &[("new.py", &allowed(2))]);
    for scope in ["", "--diff main", "--staged --diff main", "--git-history"] {
        let args: Vec<_> =
            ["--scanners", "secrets", "--format", "json"].into_iter().chain(scope.split_whitespace()).collect();
        check(&project, &args);
        assert_eq!(gated(&project, &args).each("findings", "path"), ["new.py"], "{scope}");
    }
}

#[test]
fn another_scanner_cannot_pass_on_a_new_suppression() {
    let project = proposal(&[("old.py", "run(a)  # nosec\n")], &[("new.py", "run(b)  # nosec\n")]);
    let hit = |path| {
        let place = json!({"physicalLocation": {"artifactLocation": {"uri": path}, "region": {"startLine": 1}}});
        let suppressions = json!([{"kind": "inSource"}]);
        json!({"ruleId": "B1", "level": "error", "message": {"text": "No."}, "locations": [place], "suppressions": suppressions})
    };
    let run = json!({"tool": {"driver": {"name": "other"}}, "results": [hit("new.py"), hit("old.py")]});
    project.write("other.sarif", json!({"version": "2.1.0", "runs": [run]}).to_string());

    let args = ["--scanners", "secrets", "--format", "json", "--import-sarif", "other.sarif"];
    check(&project, &args);
    assert_eq!(gated(&project, &args).each("findings", "path"), ["new.py"]);
    assert_eq!(project.scan(&args).json()["omitted"]["suppressed"], 2);
}

#[test]
fn what_the_commit_lacks_is_refused_with_the_remedy() {
    let project = proposal(&[], &[("rules.yml", RULE), ("a.py", "launch(1)\n")]);
    gated(&project, &["--rules", "rules.yml"]).is_refused_with(&["rules.yml", "`main`", "outside the repository"]);
    gated(project.write("../rules.yml", RULE), &[RULES_ALONE, &["--rules", "../rules.yml"]].concat()).exits(1);
    project.scan(&["--config-from", "trunk"]).is_refused_with(&["`trunk`", "check the name"]);
    gated(&Project::new(), &[]).is_refused_with(&["`--config-from` needs a git repository"]);
}

#[test]
fn a_shallow_clone_is_told_what_to_fetch() {
    let origin = proposal(&[("a.py", "")], &[("a.py", &leak(1)), (".agentsecignore", "a.py")]);
    let (clone, address) = (Project::new(), format!("file://{}", origin.path("").display()));
    clone.run("git", &["clone", "--depth=1", &address, "."]);
    clone.scan(&["--config-from", "origin/main"]).is_refused_with(&["shallow", "git fetch --depth=1", "FETCH_HEAD"]);

    git(&clone, "fetch --depth=1 origin main");
    clone.scan_secrets(&[]).exits(0);
    clone.scan_secrets(&["--config-from", "FETCH_HEAD"]).exits(1);
}
