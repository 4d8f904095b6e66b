//! What the tools that use the map of the code give a model.

use serde_json::json;

use super::server::Server;
use super::tools::{check, results};
use super::{agreeable, assert_has, clean_project};
use crate::support::{Project, leak};

pub const VIEWS: &str = "from flask import Flask, request\nfrom flask_login import login_required\nfrom store import Store\n\
                         app = Flask(__name__)\n\n\n@app.post('/notes')\n@login_required\ndef add_note():\n    \
                         return Store().keep(request.form['name'])\n";
pub const STORE: &str = "class Store:\n    def keep(self, name):\n        # Writes the attachment to disk.\n        \
                         open(name, 'w').close()\n\n    def size(self):\n        return 0\n";

fn shop() -> Project {
    let project = clean_project();
    project.write("views.py", VIEWS).write("store.py", STORE.replace('\n', "\r\n"));
    project
}

#[test]
fn routes_definitions_calls_and_flows() {
    check(
        shop().write("dao.js", "function Dao() {\n  this.find = (id) => id;\n}\nconst tidy = (text) => text;\n"),
        "--scanners rules",
        &[
            ("list_routes", json!({}), "POST /notes -> add_note (views.py:9), guards: login_required (authentication)"),
            ("list_routes", json!({"containing": "admin"}), "No route matches."),
            ("find_definition", json!({"name": "store.Store.keep"}), "store.py:2 Store.keep\n2|     def keep("),
            ("find_definition", json!({"name": "keep", "path": "views.py"}), "Error: no function"),
            ("find_definition", json!({"name": "find"}), "dao.js:2 find"),
            ("find_definition", json!({"name": "tidy"}), "dao.js:4 tidy"),
            ("find_callers", json!({"name": "keep"}), "add_note"),
            ("find_callers", json!({"name": "size"}), "none that could be resolved"),
            ("find_callees", json!({"name": "add_note"}), "  store.py:2 Store.keep [sinks: path-traversal"),
            (
                "find_flows",
                json!({"path": "store.py", "line": 4}),
                "path-traversal: views.py:10 -> store.py:2 -> store.py:4",
            ),
            ("find_flows", json!({"path": "store.py", "line": 4}), "Error: you have made this call"),
            ("find_flows", json!({"path": "store.py", "line": 3}), "Routes that may call it:\nPOST /notes"),
            ("find_flows", json!({"path": "store.py", "line": 7}), "Routes that may call it:\nnone found"),
            ("find_flows", json!({"path": "../a.py", "line": 1}), "Error: the calls in"),
        ],
    );
}

#[test]
fn a_search_goes_by_meaning_and_cannot_find_a_secret() {
    let (project, secret) = (shop(), leak(1));
    project.write("settings.py", &secret);
    let queries = ["where are uploads saved", "glpat"].map(|query| ("search_code", json!({"query": query})));
    let (answers, _) = results(&project, "--scanners rules", &queries);
    assert!(answers[0].starts_with("store.py:1-4 Store.keep\n  3| # Writes the attachment"), "{}", answers[0]);
    assert_has(&secret, "glpat");
    assert_eq!(answers[1], "No code matches.");
}

#[test]
fn no_tool_is_offered_that_cannot_work() {
    let offered = |project: &Project, args| results(project, args, &[("grep", json!({"pattern": "a"}))]).1.requests();
    let tools = |project, args| offered(project, args).iter().find(|it| it.is_assessor()).unwrap().tools().join(" ");
    let (shop, plain) = (shop(), clean_project());
    assert_has(&tools(&shop, "--scanners rules"), "find_flows list_routes");
    assert!(!tools(&plain, "--scanners rules").contains("list_routes"));
    assert!(!tools(&shop, "").contains("find_"));

    let server = Server::answering(agreeable);
    server.command(&plain, "").output().unwrap();
    let tools = server.requests()[0].tools().join(" ");
    assert!(tools.contains("rules__scan") && !tools.contains("deps__"), "{tools}");
}
