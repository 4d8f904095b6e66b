//! What the file tools and the plugins' tools give a model.

use std::sync::Mutex;

use serde_json::{Value, json};

use super::server::{Server, calls};
use super::{agreeable, assert_has, clean_project, leaky_project, search};
use crate::support::Project;

/// Makes the calls in one turn of the assessor, and gives their results.
pub fn results(project: &Project, args: &str, made: &[(&str, Value)]) -> (Vec<String>, Server) {
    let script = Mutex::new(search([calls(made)]).into_iter());
    let server = Server::answering(move |request| {
        if request.is_assessor() { script.lock().unwrap().next().unwrap() } else { agreeable(request) }
    });
    assert_eq!(server.review(project, args).json()["failures"], json!([]));
    (server.assessor_results()[..made.len()].to_vec(), server)
}

#[track_caller]
pub fn check(project: &Project, args: &str, cases: &[(&str, Value, &str)]) {
    let made: Vec<_> = cases.iter().map(|(tool, arguments, _)| (*tool, arguments.clone())).collect();
    for (result, (.., expected)) in results(project, args, &made).0.iter().zip(cases) {
        assert_has(result, expected);
        assert_eq!(result.starts_with("Error: "), expected.starts_with("Error: "), "{result}");
    }
}

#[test]
fn the_file_tools_read_list_and_search() {
    let project = clean_project();
    project.write("src/a.js", "one\r\ntwo\r\nthree\r\n").write("src/deep/b.js", "").write("blob.dat", [0, 1, 0, 2]);
    project.write("many.txt", "again\n".repeat(100)).write("min.css", format!("{0}needle{0}", "x".repeat(100_000)));
    check(
        &project,
        "",
        &[
            ("read_file", json!({"path": "src/a.js", "start_line": 2, "end_line": 2}), "2| two\n[the file goes on"),
            ("read_file", json!({"path": "src/deep/b.js"}), "[the file is empty]"),
            ("read_file", json!({"path": "src/a.js", "start_line": 9}), "Error: `src/a.js` has only 3 lines"),
            ("read_file", json!({"path": "blob.dat"}), "Error: `blob.dat`"),
            (
                "read_file",
                json!({"file": "app.py"}),
                "Error: the arguments do not fit the schema: unknown field `file`",
            ),
            ("list_directory", json!({"path": "."}), "app.py\nblob.dat\nmany.txt\nmin.css\nsrc/\n"),
            ("list_directory", json!({"path": "./src/"}), "a.js\ndeep/\n"),
            ("list_directory", json!({"path": "sr"}), "Error: `sr` is not a folder"),
            ("search_files", json!({"glob": "*.js"}), "src/a.js\nsrc/deep/b.js\n"),
            ("search_files", json!({"glob": "lib/*"}), "No file matches."),
            ("grep", json!({"pattern": "^t.*e$", "glob": "src/**"}), "src/a.js:3: three\n"),
            ("grep", json!({"pattern": "^two", "context": 1}), "src/a.js-1- one\nsrc/a.js:2: two\nsrc/a.js-3- three\n"),
            (
                "read_files",
                json!({"paths": ["src/a.js:3-3", "gone", "app.py"]}),
                "==> src/a.js\n3| three\n==> gone\nError: ",
            ),
            ("grep", json!({"pattern": "again"}), "many.txt:60: again\n[there are more"),
            ("grep", json!({"pattern": "needle"}), "xneedlex"),
            ("grep", json!({"pattern": "absent"}), "No line matches.\n[1 files could not be read as text]"),
            ("grep", json!({"pattern": "("}), "Error: `pattern` is not a valid regular expression"),
            ("write_file", json!({}), "Error: there is no tool `write_file`; the tools are read_file, "),
        ],
    );
}

#[test]
fn a_plugin_is_offered_as_its_scanner_and_its_own_tools() {
    check(
        &leaky_project(),
        "",
        &[
            ("secrets__scan", json!({"paths": ["."]}), "Hits: 1.\nsettings.py:1: "),
            ("secrets__scan", json!({"paths": ["app.py"]}), "Files scanned: 1. Hits: 0."),
            ("secrets__scan", json!({"paths": ["gone.py"]}), "Error: `gone.py` is not a file or folder"),
            ("secrets__formats", json!({"provider": "gitlab"}), "GitLab"),
            ("secrets__formats", json!({"provider": 7}), "Error: "),
            ("secrets__formats", json!([]), "Error: the arguments do not fit the schema"),
        ],
    );
}

#[test]
fn every_built_in_plugin_is_offered_and_nothing_that_writes() {
    let (_, server) =
        results(&clean_project(), "--scanners rules,agentic", &[("rules__scan", json!({"paths": ["."]}))]);
    let (plugins, others): (Vec<_>, Vec<_>) =
        server.requests()[0].tools().into_iter().partition(|it| it.contains("__"));
    let expected = "read_file read_files list_directory search_files grep search_code find_definition find_callers find_callees \
                    find_flows list_references load_reference report_finding assess_item finish_review";
    assert_eq!(others.join(" "), expected);
    for name in ["agentic__scan", "rules__scan", "rules__search", "secrets__scan", "secrets__formats"] {
        assert!(plugins.iter().any(|it| it == name), "{name} is missing from {plugins:?}");
    }
}

#[test]
fn a_scan_that_traps_does_not_look_clean_to_the_model() {
    let project = clean_project();
    project.write("a.act", "panic purpose\n").misbehaving("");
    let server = Server::new([], search([calls(&[("misbehaving__scan", json!({"paths": ["a.act"]}))])]));
    server.review(&project, "--plugins ../plugins.toml --scanners misbehaving").exits(3);
    assert_has(&server.assessor_results()[0], "Not fully scanned: a.act");
}
