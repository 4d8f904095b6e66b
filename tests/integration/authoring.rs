//! `agentsec plugin new`, `build` and `test`, as far as they need no wasm toolchain. `.ci/plugins` covers the rest.

use std::fs;

use crate::support::{Project, Run, token};

const CHECKOUT: &str = env!("CARGO_MANIFEST_DIR");

fn plugin(project: &Project, args: &[&str]) -> Run {
    project.command().arg("plugin").args(args).output().unwrap().into()
}

/// Tests the misbehaving plugin, which reports each line that is a command under the rule `acted`.
fn test_fixture(project: &Project, fixture: &str, args: &[&str]) -> Run {
    project.write("fixtures/a.act", fixture);
    plugin(project, &[&["test", "--component", "../misbehaving.wasm"], args].concat())
}

#[test]
fn a_new_project_takes_the_sdk_from_where_it_is_told() {
    let folder = fs::canonicalize(format!("{CHECKOUT}/sdk")).unwrap().display().to_string();
    let (url, version) = ("https://example.com/agentsec.git", env!("CARGO_PKG_VERSION"));
    for (args, expected) in [
        (&["--sdk", CHECKOUT][..], toml::toml!(sdk = { path = (folder.as_str()) })),
        (&["--sdk", &folder], toml::toml!(sdk = { path = (folder.as_str()) })),
        (&["--sdk", url], toml::toml!(sdk = { git = url })),
        (&[], toml::toml!(sdk = version)),
    ] {
        let project = Project::new();
        let run = plugin(&project, &[&["new", "my-check"], args].concat());
        run.exits(0).prints(&["cd my-check"]);
        assert_eq!(run.stderr.contains("until it is published"), args.is_empty());
        let manifest = fs::read_to_string(project.path("my-check/Cargo.toml")).unwrap();
        let manifest: toml::Table = toml::from_str(&manifest).unwrap();
        assert_eq!(manifest["package"]["name"].as_str(), Some("my-check"));
        assert_eq!(manifest["dependencies"]["agentsec-sdk"], expected["sdk"]);
    }
}

#[test]
fn a_refused_project_writes_nothing() {
    let project = Project::new();
    project.write("taken/README.md", "mine");
    for (args, reason) in [
        (&["new", "taken"][..], "already exists"),
        (&["new", "../out"], "not a valid name"),
        (&["new", "1st"], "not a valid name"),
        (&["new", "secrets"], "a part of agentsec"),
        (&["new", "fine", "--sdk", "taken"], "holds no agentsec-sdk"),
        (&["build", "taken"], "no plugin's Rust project"),
    ] {
        plugin(&project, args).is_refused_with(&[reason]);
    }
    assert_eq!(fs::read_dir(project.path("")).unwrap().count(), 1);
    assert_eq!(fs::read_to_string(project.path("taken/README.md")).unwrap(), "mine");
}

#[cfg(unix)]
#[test]
fn a_missing_target_is_named_and_an_old_component_is_not_tested() {
    let project = Project::new();
    plugin(&project, &["new", "old"]).exits(0);
    fs::copy(project.misbehaving("").path("../misbehaving.wasm"), project.path("old/old.wasm")).unwrap();
    for verb in ["build", "test"] {
        // Like a compiler without the target, `echo` prints what is no folder.
        let output = project.command().env("RUSTC", "echo").args(["plugin", verb, "old"]).output().unwrap();
        Run::from(output).is_refused_with(&["`rustup target add wasm32-unknown-unknown`"]);
    }
}

#[test]
fn findings_are_compared_with_annotations() {
    let project = Project::new();
    project.misbehaving("");
    for (fixture, code, expected) in [
        ("# ruleid: acted\nsay a\n# ok: acted\nrest", 0, &["ok: 1 rule passed"][..]),
        ("# ruleid: acted\nunsure", 0, &["ok: 1 rule passed"]),
        ("# ruleid: acted\nsay a\ngap", 0, &["note: fixtures/a.act", "it gave up"]),
        ("# ruleid: acted\nrest", 1, &["missed[acted]", "fixtures/a.act:2", "1 failed"]),
        ("# ok: acted\nsay a", 1, &["unexpected[acted]"]),
        ("say a", 1, &["unexpected[acted]"]),
        ("# ruleid: other\nrest", 1, &["unknown[other]"]),
        ("# ruleid: acted\nfail this", 1, &["failure: fixtures/a.act", "it failed on this"]),
    ] {
        test_fixture(&project, fixture, &[]).exits(code).prints(expected);
    }
}

#[test]
fn a_plugin_pulls_other_fixtures_by_their_paths_in_the_folder() {
    let project = Project::new();
    project.misbehaving("").write(".git/HEAD", "").write(".gitignore", "fixtures");
    project.write("fixtures/lib/b.txt", "# ruleid: acted\nsink");
    test_fixture(&project, "flow lib/b.txt 16 20", &[]).exits(0).prints(&["ok: 1 rule passed"]);
}

#[test]
fn grants_and_config_come_only_from_flags() {
    let project = Project::new();
    project.misbehaving("config = { prepare = 'fail its config' }").write("policy/a.txt", "");
    project.write("plugins.toml", fs::read(project.path("../plugins.toml")).unwrap());
    let fixture = "# ruleid: acted\nsay a";
    test_fixture(&project, fixture, &["--data", "rules=policy"]).exits(0);
    test_fixture(&project, fixture, &["--data", "rules=absent"]).is_refused_with(&["`--data rules`", "absent"]);
    test_fixture(&project, fixture, &["--plugins", "plugins.toml"]).is_refused_with(&["it failed on its config"]);
    project.write("plugins.toml", "");
    test_fixture(&project, fixture, &["--plugins", "plugins.toml"]).is_refused_with(&["[plugins.misbehaving]"]);
}

#[test]
fn a_test_that_cannot_fail_is_refused() {
    let project = Project::new();
    plugin(project.misbehaving(""), &["test", "--component", "../misbehaving.wasm"]).is_refused_with(&["no fixtures"]);
    for fixture in ["", "# ok: acted\nrest"] {
        test_fixture(&project, fixture, &[]).is_refused_with(&["`ruleid:`"]);
    }
}

#[test]
fn a_quoted_fixture_is_masked() {
    let run = test_fixture(Project::new().misbehaving(""), &format!("say {}", token(1)), &[]);
    run.exits(1).prints(&["unexpected[acted]", "say "]);
    assert!(!run.stdout.contains(&token(1)));
}
