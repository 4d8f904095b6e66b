//! The engine answers a plugin's questions, about the files of its grant alone.

use super::answers;
use crate::support::Project;

const VIEWS: &str = "from flask import Flask, request\nfrom flask_login import login_required\nfrom src.store import Store\n\
                     app = Flask(__name__)\n\n@app.post('/notes')\n@login_required\ndef add():\n    Store().keep(request.form['a'])\n";
const STORE: &str = "class Store:\r\n    def keep(self, name):\r\n        save(name)\r\n";
const FLOW: &str =
    "matches {languages: [python], pattern-sources: [{specs: remote}], pattern-sinks: [{pattern: save(...)}]}";

/// The same code stands in `src` and in `private`.
fn project(table: &str) -> Project {
    let project = Project::new();
    project
        .write("src/views.py", VIEWS)
        .write("src/store.py", STORE)
        .write("private/views.py", VIEWS.replace("/notes", "/vault"));
    project.misbehaving(table);
    project
}

#[test]
fn matches_flows_routes_and_callers() {
    let questions = [
        "matches {languages: [python], pattern: save($NAME), message: It saves $NAME}",
        FLOW,
        "routes",
        "callers src/store.py Store.keep",
        "callers src/store.py drop",
        "matches {languages: [python], pattern: 'save('}",
    ];
    let said = answers(&project(""), &questions);
    assert_eq!(said[0], "src/store.py `save(name)`: It saves name");
    assert!(said[1].contains("from private/views.py") && said[1].contains("from src/views.py"), "{}", said[1]);
    assert!(said[2].contains("POST /vault `add` [\"login_required\"] `app.post('/vault')`"), "{}", said[2]);
    assert_eq!(said[3], "private/views.py add; src/views.py add");
    assert!(said[4].contains("has no function `drop`") && said[5].contains("balanced"), "{said:?}");
}

#[test]
fn nothing_is_learnt_of_a_file_beyond_the_grant() {
    let questions =
        [FLOW, "routes", "callers src/store.py keep", "callers private/views.py add", "callers private/gone.py add"];
    let said = answers(&project("read = [\"src/**\"]\n"), &questions);
    assert!(said[..3].iter().all(|answer| answer.contains("src/") || answer.contains("/notes")), "{said:?}");
    assert!(said.iter().all(|answer| !answer.contains("private") && !answer.contains("vault")), "{said:?}");
    assert_eq!(said[3..], ["Error::Denied"; 2]);
}

#[test]
fn what_the_engine_could_not_analyse_is_the_plugins_gap() {
    let project = project("");
    project
        .write("src/broken.py", "def f(:\n    save(((\n")
        .write("src/ask.act", "matches {languages: [python], pattern: save(...)}");
    let gaps = project.scan_misbehaving(&[]).json()["gaps"].take();
    assert_eq!([&gaps[0]["path"], &gaps[0]["plugin"]], ["src/broken.py", "misbehaving"]);
}
