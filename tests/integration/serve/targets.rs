//! What a client may name as a target, and the lists of what a folder holds.

use super::*;
use crate::fetching::server::{Host, Reply, trust};
use crate::vetting::pack::{deflated, zip};

#[test]
fn a_folder_may_be_typed_as_people_type_it() {
    let project = Project::new();
    project.write("a/src/x", "").write("b/src/x", "").write("shop/lib/x", "").write("shop/ padded /x", "");
    let server = Server::start(&project, &["a/src", "b/src", "shop", "--scanners", "secrets"]);
    let real = |path| project.path(path).canonicalize().unwrap().display().to_string();
    for (typed, folder) in [
        (" lib\t", "shop/lib"),
        ("shop", "shop"),
        ("shop/lib/", "shop/lib"),
        (&format!(" \"{}\" ", real("b/src")), "b/src"),
        (" padded ", "shop/ padded "),
    ] {
        assert_eq!(server.scan(typed).1["run"]["folder"], real(folder), "{typed}");
    }
    for (typed, status, words) in [
        ("missing", 403, "there is no folder `missing`"),
        ("src", 400, "give the whole path"),
        (&real("a"), 403, "agentsec serve FOLDER"),
        (&format!("{}/missing", real("a")), 403, "agentsec serve FOLDER"),
        ("https://localhost/a.git", 400, "--allow-urls"),
        (" ", 400, r#""field":"folder""#),
    ] {
        server.refuses("POST /api/scan", json!({"folder": typed}), status, words);
    }
}

#[test]
fn the_routes_and_the_inventory_are_the_commands() {
    let project = Project::new();
    project.write("views.py", "from flask import Flask\napp = Flask('a')\n@app.get('/up')\ndef up():\n    return ''\n");
    project.write("tools.py", "import os\n@function_tool\ndef run(command):\n    os.system(command)\n");
    let server = Server::start(&project, &["--scanners", "secrets"]);
    for (name, list, field, value) in [("routes", "routes", "route", "/up"), ("inventory", "items", "name", "run")] {
        let listed = server.get(&format!("/api/{name}?folder=."));
        assert_eq!(each(&listed[list], field), [value]);
        assert_eq!(listed, Run::from(project.command().args([name, "--format", "json"]).output().unwrap()).json());
    }
}

#[test]
fn a_url_needs_the_flag_and_a_design_must_be_usable() {
    let (project, model) = (Project::new(), Model::in_order([]));
    let url = model.url().replace("http:", "https:") + "/a.tar.gz";
    let flags = ["--scanners", "secrets", "--model", "openai-compatible/main", "--base-url", &model.url()];
    let server = Server::start(&project, &flags);
    let image = |data: &str| json!({"name": "a.png", "data": data});
    for (route, body, status, words) in [
        ("scan", json!({"url": url}), 403, "--allow-urls"),
        ("threat-model", json!({"url": url}), 403, "--allow-urls"),
        ("scan", json!({"description": "A shop"}), 400, "only a threat model"),
        ("threat-model", json!({"description": "A shop", "folder": "."}), 400, "give one of"),
        ("threat-model", json!({"description": " \n"}), 400, r#""field":"description""#),
        ("threat-model", json!({"description": "a".repeat(200_000)}), 400, "128 KiB"),
        ("threat-model", json!({"images": [image("not base64")]}), 400, "base64"),
        ("threat-model", json!({"images": [image("dGV4dA==")]}), 400, "PNG"),
        ("threat-model", json!({"images": vec![image(""); 5]}), 400, "at most 4"),
    ] {
        server.refuses(&format!("POST /api/{route}"), body, status, words);
    }
    let scan = server.run("/api/scan", json!({"folder": ".", "review": false})).0;
    server.refuses(&format!("POST {scan}/follow-up"), json!({"text": "Why?"}), 400, "threat model");

    let server = Server::start(&project, &[&flags[..], &["--allow-urls"]].concat());
    server.refuses("POST /api/verify", json!({"url": url}), 400, "needs a folder");
    for url in [model.url(), format!("file://{}", project.path("").display()), ".".to_owned()] {
        server.refuses("POST /api/scan", json!({"url": url}), 400, r#""field":"url""#);
    }
    assert!(model.requests().is_empty());
}

#[test]
fn a_token_in_the_path_of_a_url_is_masked_wherever_the_url_is_shown_or_kept() {
    // The launcher before it is a gap of the whole archive.
    let archive = [&b"#!/bin/sh\n"[..], &zip([deflated("app.py", leak(1))])].concat();
    let (project, host) =
        (Project::new(), Host::answering(move |_| Reply::Content("application/zip", archive.clone())));
    let ca_file = trust(&project, &[&host]);
    let flags = ["--scanners", "secrets", "--allow-urls", "--ca-file", ca_file.to_str().unwrap()];
    let server = Server::start(&project, &flags);
    let (run, last) = server.run("/api/scan", json!({"url": format!("{}/get/{}", host.url, token(2))}));
    assert!(each(&last["report"]["gaps"], "path").iter().any(|path| path.starts_with(&host.url)), "{last}");

    let mut texts = vec![last.to_string(), server.ask(&format!("GET {run}/report?format=html"), json!({})).1];
    for file in project.path("../home/.local/share/agentsec/reports").read_dir().unwrap() {
        let file = file.unwrap().path();
        texts.extend([file.display().to_string(), std::fs::read_to_string(file).unwrap()]);
    }
    assert_eq!(texts.iter().find(|text| text.contains(&token(2))), None);
}

#[test]
fn a_token_in_the_path_of_a_url_is_masked_if_the_fetch_is_cancelled() {
    let (project, host) = (Project::new(), Host::answering(|_| Reply::Stall("HTTP/1.1 200 OK\r\n\r\nPK")));
    let ca_file = trust(&project, &[&host]);
    let server = Server::start(&project, &["--allow-urls", "--ca-file", ca_file.to_str().unwrap()]);
    let mut events = server.events("/api/scan", json!({"url": format!("{}/{}/a.zip", host.url, token(2))}));
    let run = format!("/api/runs/{}", events.next().unwrap()["run"]["id"].as_str().unwrap());
    assert!(events.any(|event| event["event"] == "fetching"));
    assert_eq!(server.ask(&format!("POST {run}/cancel"), json!({})).0, 202);
    assert_eq!(events.last().unwrap()["run"]["status"], "incomplete");
    let page = server.ask(&format!("GET {run}/report?format=html"), json!({})).1;
    assert!(page.contains("/a.zip") && !page.contains(&token(2)));
}

#[test]
fn a_design_takes_no_settings_from_outside_the_roots() {
    let (project, model) = (Project::new(), Model::in_order([]));
    project.write("agentsec.toml", "not valid").write("../shop/app.py", "");
    let server = Server::start(&project, &["../shop", "--model", "openai-compatible/main", "--base-url", &model.url()]);
    server.refuses("POST /api/threat-model", json!({"description": " "}), 400, "description is empty");
}
