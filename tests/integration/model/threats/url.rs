//! `threat-model URL`: the code is fetched, and is not trusted.

use super::*;
use crate::fetching::server::{Host, trust};
use crate::git::{commit, git};

#[test]
fn a_repository_is_modelled_by_its_url_and_revised_only_if_that_is_named_again() {
    let (origin, project) = (leaky_project(), Project::new());
    git(&origin, "init");
    let head = commit(&origin, &[("agentsec.toml", "exclude = ['app.py']")]);
    let host = Host::of_repository(&origin);
    trust(&project, &[&host]);
    let args = format!("--ca-file ../ca.pem --log-dir ../log {}/shop.git", host.url.replace("://", "://me:hush@"));
    let server = finding(vec![threat(json!({}))]);
    model(&server, &project, &format!("--offline {args}")).is_refused_with(&["--offline"]);
    let run = model(&server, &project, &args);

    let (report, url) = (run.exits(0).json(), format!("{}/shop.git", host.url));
    assert_eq!(
        [&report["untrusted"], &report["commit"], &report["threat_model"]["url"]],
        [&json!(true), &json!(head), &json!(url)]
    );
    assert_eq!(each(&threats(&run)[0]["citations"], "path"), ["app.py"]);
    let files =
        ["../log", "../home/.local/share/agentsec/reports"].map(|it| std::fs::read_dir(project.path(it)).unwrap());
    let kept = files.into_iter().flatten().map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap());
    let sent = server.requests().into_iter().map(|request| request.body.to_string());
    assert!(kept.chain(sent).chain([run.stderr.clone(), run.stdout.clone()]).all(|text| !text.contains("hush")));

    project.write("../first.json", &run.stdout);
    let (server, fetched) =
        (Server::in_order([call("finish_follow_up", json!({"answer": "No."}))]), host.requests().len());
    let follow_up = "--revise ../first.json --follow-up More?";
    model(&server, &project, follow_up).is_refused_with(&[&url, "name that URL again"]);
    assert_eq!(host.requests().len(), fetched);
    assert_eq!(threats(model(&server, &project, &format!("{follow_up} {args}")).exits(0)), threats(&run));
}
