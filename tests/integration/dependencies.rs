//! The deps plugin in the real binary, and the download of its advisories from a server on loopback.

use std::time::SystemTime;

use serde_json::json;
use wiremock::{Mock, MockServer, ResponseTemplate, matchers};

use crate::support::{Project, Run};
use crate::vetting::pack::{deflated, zip};

const LOCK: &str = "# Pinned.\nleft-pad==1.0\nquiet==2.0\n";

pub fn advisory(modified: &str) -> String {
    let range = json!({ "type": "ECOSYSTEM", "events": [{ "introduced": "0" }, { "fixed": "1.10" }] });
    let affected = json!({ "package": { "ecosystem": "PyPI", "name": "left_pad" }, "ranges": [range] });
    let rating = json!({ "severity": "HIGH" });
    json!({ "id": "TEST-1", "modified": modified, "summary": "Pads badly", "affected": [affected], "database_specific": rating })
        .to_string()
}

pub fn today() -> String {
    humantime::format_rfc3339_seconds(SystemTime::now()).to_string()
}

fn project() -> Project {
    let project = Project::new();
    project.write("requirements.txt", LOCK);
    project
}

fn scan(project: &Project, args: &[&str]) -> Run {
    project.scan(&[&["--format", "json", "--skip-scanners", "agentic,rules"], args].concat())
}

fn notes(run: &Run) -> String {
    run.json()["notes"].to_string()
}

/// Answers for PyPI alone.
fn server(answer: ResponseTemplate) -> MockServer {
    tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(async {
        let server = MockServer::builder().start().await;
        Mock::given(matchers::path("/osv/PyPI/all.zip")).respond_with(answer).mount(&server).await;
        server
    })
}

fn update(project: &Project, server: &MockServer, args: &[&str]) -> Run {
    let url = format!("{}/osv", server.uri());
    project.command().args(["db", "update", "--url", &url]).args(args).output().unwrap().into()
}

fn archive() -> ResponseTemplate {
    ResponseTemplate::new(200).set_body_bytes(zip([deflated("TEST-1.json", advisory(&today()))]))
}

#[test]
fn a_finding_has_its_line_and_its_fix_in_either_layout() {
    let now = today();
    let zipped = zip([deflated("TEST-1.json", advisory(&now))]);
    for (path, content) in [("a/b/TEST-1.json", advisory(&now).into_bytes()), ("osv-scanner/PyPI/all.zip", zipped)] {
        let project = project();
        let run = scan(project.write(format!("../osv/{path}"), content), &["--osv-db", "../osv"]);
        assert_eq!(run.exits(1).each("findings", "rule_id"), ["TEST-1"]);
        assert_eq!(run.json()["findings"][0]["start"]["line"], 2);
        assert!(run.each("findings", "message")[0].contains("1.10"));
        assert!(notes(&run).contains(&now[..10]), "{}", notes(&run));
        assert_eq!(run.stderr, "");
    }
}

#[test]
fn a_file_that_two_others_include_is_reported_once() {
    let project = Project::new();
    project.write("../osv/TEST-1.json", advisory(&today())).write("base.in", LOCK);
    project.write("requirements.txt", "-r base.in\n").write("requirements-dev.txt", "-r base.in\n");
    assert_eq!(scan(&project, &["--osv-db", "../osv"]).exits(1).each("findings", "path"), ["base.in"]);
    scan(project.write("base.in", "-r gone.in\n"), &["--osv-db", "../osv"]).exits(3);
}

#[test]
fn an_old_database_is_warned_of() {
    let project = project();
    let run = scan(project.write("../osv/TEST-1.json", advisory("2020-02-03T00:00:00Z")), &["--osv-db", "../osv"]);
    assert!(notes(&run).contains("2020-02-03"));
    assert!(run.stderr.starts_with("warning: deps:") && run.stderr.contains("db update"), "{}", run.stderr);
}

#[test]
fn with_no_database_the_report_says_so_and_naming_the_plugin_is_refused() {
    let project = project();
    assert!(notes(scan(&project, &[]).exits(0)).contains("dependencies were not checked"));
    project.scan(&["--scanners", "deps"]).is_refused_with(&["--osv-db", "agentsec db update"]);
    project.scan(&["--osv-db", "../nowhere"]).is_refused_with(&["--osv-db", "nowhere"]);
    project.rule(&["list", "--scanners", "deps"]).exits(0);
}

#[test]
fn the_target_cannot_choose_the_database() {
    let project = project();
    project.write("osv/TEST-1.json", advisory(&today())).write("agentsec.toml", "osv_db = 'osv'");
    assert!(scan(&project, &[]).exits(0).stderr.contains("`osv_db` in agentsec.toml is ignored"));
}

#[test]
fn a_download_is_used_by_itself_and_can_be_carried_elsewhere() {
    let (project, server) = (project(), server(archive()));
    update(&project, &server, &["--ecosystems", "pypi"]).exits(0).prints(&["PyPI: 1 advisories"]);
    assert_eq!(scan(&project, &["--offline"]).exits(1).each("findings", "rule_id"), ["TEST-1"]);

    update(&project, &server, &["--ecosystems", "PyPI", "--osv-db", "../carried"]).exits(0);
    let carried = project.path("../carried");
    scan(&self::project(), &["--osv-db", carried.to_str().unwrap()]).exits(1);
}

#[test]
fn a_failed_download_keeps_the_earlier_one() {
    let project = project();
    let run = update(&project, &server(archive()), &["--ecosystems", "npm,PyPI"]);
    assert!(run.exits(3).stderr.contains("npm: the server answered 404"), "{}", run.stderr);
    let whole = zip([deflated("TEST-2.json", "{}")]);
    for body in [b"<html>Sign in</html>".to_vec(), whole[..whole.len() - 10].to_vec()] {
        let run = update(&project, &server(ResponseTemplate::new(200).set_body_bytes(body)), &["--ecosystems", "PyPI"]);
        assert!(run.exits(3).stderr.contains("no zip of advisories"), "{}", run.stderr);
    }
    assert_eq!(scan(&project, &[]).exits(1).each("findings", "rule_id"), ["TEST-1"]);
}
