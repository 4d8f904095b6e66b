//! `agentsec plugin new`, `build` and `test`, as far as they need no wasm toolchain. `.ci/plugins` covers the rest.

use std::fs;

use crate::sandbox::listener::Listener;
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
        (&["build", "taken"], "no plugin's project"),
        (&["new", "fine", "--lang", "python", "--sdk", CHECKOUT], "only for Rust"),
        (&["new", "fine", "--lang", "cobol"], "rust, python, javascript"),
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
fn a_project_without_an_sdk_gets_the_contract_and_says_how_to_get_its_tool() {
    let contract = fs::read_to_string(format!("{CHECKOUT}/wit/plugin.wit")).unwrap();
    for (language, source, remedy) in [("python", "app.py", "pip install"), ("javascript", "plugin.js", "npm install")]
    {
        let project = Project::new();
        let run = plugin(&project, &["new", "own", "--lang", language]);
        run.exits(0).prints(&[source, remedy]);
        assert_eq!(run.stderr, "");
        let read = |path: &str| fs::read_to_string(project.path(format!("own/{path}"))).unwrap();
        assert_eq!(read("wit/plugin.wit"), contract);
        assert!(read(source).contains("\"own\"") && !read(source).contains("{{"));

        let build = || Run::from(project.command().env("PATH", "").args(["plugin", "build", "own"]).output().unwrap());
        project.write("own/wit/plugin.wit", "older");
        build().is_refused_with(&["cannot run", remedy]);
        assert_eq!(read("wit/plugin.wit"), "older");
        fs::remove_dir_all(project.path("own/wit")).unwrap();
        build().exits(2);
        assert_eq!(read("wit/plugin.wit"), contract);
        fs::remove_file(project.path(format!("own/{source}"))).unwrap();
        build().is_refused_with(&[&format!("has no {source}")]);
    }
}

#[test]
fn a_broken_manifest_is_named() {
    for (file, text, reason) in [
        ("Cargo.toml", "[workspace]", "no `name` in [package]"),
        ("pyproject.toml", "[project]", "no `name` in [project]"),
        ("pyproject.toml", "project.name = 'a'\ntool.agentsec.word = 'b'", "unknown field `word`"),
        ("package.json", "{}", "missing field `name`"),
        ("package.json", r#"{"name": ""}"#, "empty `name`"),
        ("package.json", "{", "line 1"),
    ] {
        plugin(Project::new().write(file, text), &["build"]).is_refused_with(&[file, reason]);
    }
}

#[cfg(unix)]
#[test]
fn the_projects_own_tool_builds_what_is_tested() {
    // It prints its arguments, and puts the misbehaving plugin where a component is to go.
    let script = "#!/bin/sh\necho \"$* in $VIRTUAL_ENV\"\nfor last; do :; done\n\
        case $last in *.wasm) cp ../../misbehaving.wasm \"$last\"; esac";
    let (python, jco) = ("own/.venv/bin/componentize-py", "own/node_modules/.bin/jco");
    let linking = "\u{feff}project.name = 'own'\r\ntool.agentsec.world = 'linking-plugin'";
    let scoped = "\u{feff}{\"name\": \"@team/own\", \"agentsec\": {\"world\": \"linking-plugin\"}}";
    for (language, tool, manifest, expected) in [
        ("python", python, None, "own/.venv\n"),
        ("python", python, Some(("own/pyproject.toml", linking)), "--world linking-plugin componentize"),
        ("javascript", jco, None, "--world-name plugin --disable http fetch-event --out"),
        ("javascript", jco, Some(("own/package.json", scoped)), "--world-name linking-plugin --disable"),
    ] {
        let project = Project::new();
        plugin(project.misbehaving(""), &["new", "own", "--lang", language]).exits(0);
        if let Some((path, text)) = manifest {
            project.write(path, text);
        }
        project.write("own/fixtures/client.py", "").write("own/fixtures/a.act", "# ruleid: acted\nsay a");
        project.write("../script", script).write(tool, "").run("install", &["../script", tool]);
        let run = plugin(&project, &["test", "own", "--format", "json"]);
        assert!(run.exits(0).json().is_object() && run.stderr.contains(expected), "{}", run.stderr);

        project.write("../script", "#!/bin/sh\necho it broke; exit 1").run("install", &["../script", tool]);
        plugin(&project, &["test", "own"]).is_refused_with(&["it broke", "failed in"]);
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
fn grants_and_config_come_from_the_flags_or_else_from_the_project() {
    let project = Project::new();
    project.misbehaving("").write("policy/a.txt", "");
    let fixture = "# ruleid: acted\nsay a";
    test_fixture(&project, fixture, &["--data", "rules=policy"]).exits(0);
    test_fixture(&project, fixture, &["--data", "rules=absent"]).is_refused_with(&["`--data rules`", "absent"]);

    // A table is found by its name or by its source.
    for table in ["[plugins.misbehaving]\nsource = 'old.wasm'", "[plugins.other]\nsource = '../misbehaving.wasm'"] {
        project.write("plugins.toml", format!("{table}\nconfig = {{ prepare = 'fail its config' }}"));
        test_fixture(&project, fixture, &[]).is_refused_with(&["it failed on its config"]);
        test_fixture(&project, fixture, &["--plugins", "plugins.toml"]).is_refused_with(&["it failed on its config"]);
        test_fixture(&project, fixture, &["--plugins", "../plugins.toml"]).exits(0);
    }
    project.write("plugins.toml", "");
    assert!(test_fixture(&project, fixture, &[]).exits(0).stderr.contains("enables no [plugins.misbehaving]"));
    test_fixture(&project, fixture, &["--plugins", "plugins.toml"]).is_refused_with(&["[plugins.misbehaving]"]);
    test_fixture(project.write("plugins.toml", "[plugins"), fixture, &[]).is_refused_with(&["plugins.toml:1"]);
}

#[test]
fn the_data_of_a_project_is_found_from_any_folder() {
    let project = Project::new();
    let table = "\u{feff}[plugins.misbehaving]\r\nsource = 'misbehaving.wasm'\r\ndata = { rules = 'policy' }\r\n";
    project.misbehaving("").write("own/policy/a.txt", "granted");
    project.write("own/fixtures/a.act", "# ruleid: acted\nsay a");
    project.write("own/plugins.toml", format!("{table}config = {{ project = 'read-data rules a.txt' }}"));
    plugin(&project, &["test", "own", "--component", "../misbehaving.wasm"]).exits(0).prints(&["granted"]);
}

#[test]
fn a_project_that_is_not_built_gets_the_network_only_on_request() {
    let (project, listener) = (Project::new(), Listener::start());
    let table = format!("network = ['127.0.0.1:{}']\nconfig = {{ project = 'http {}/' }}", listener.port, listener.url);
    project.misbehaving(&table).write("plugins.toml", fs::read(project.path("../plugins.toml")).unwrap());
    let fixture = "# ruleid: acted\nsay a";
    let run = test_fixture(&project, fixture, &[]);
    run.exits(0).prints(&["denied"]);
    assert!(run.stderr.contains("pass `--plugins plugins.toml`") && listener.connections() == 0);
    test_fixture(&project, fixture, &["--plugins", "plugins.toml"]).exits(0).prints(&["200 "]);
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
