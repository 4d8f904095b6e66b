//! A run with a model is saved, and any JSON report can be rendered again with no model.

use serde_json::json;

use super::server::Server;
use super::{agreeable, assert_has, leaky_project};
use crate::support::{Project, Run, token};

fn report(project: &Project, args: &[&str]) -> Run {
    project.command().arg("report").args(args).output().unwrap().into()
}

fn saved(project: &Project, field: &str) -> Vec<String> {
    report(project, &["list", "--format", "json"]).exits(0).each("reports", field)
}

#[test]
fn a_review_is_saved_and_rendered_again_without_its_model() {
    let (project, server) = (leaky_project(), Server::answering(agreeable));
    let review = server.review(&project, "");
    let requests = server.requests().len();

    let listed = ["kind", "target", "model", "outcome"].map(|field| saved(&project, field).concat());
    assert_eq!(listed, ["scan", "project", "openai-compatible/vendor/name", "1 finding"]);
    let (id, file) = (saved(&project, "id").remove(0), saved(&project, "file").remove(0));
    report(&project, &["list"]).exits(0).prints(&[&id, "1 finding"]);
    assert!(!std::fs::read_to_string(&file).unwrap().contains(&token(1)));

    for name in [&id, &file] {
        assert_eq!(report(&project, &["render", name, "--format", "json"]).exits(0).stdout, review.stdout);
    }
    for format in ["text", "markdown", "sarif", "html"] {
        report(&project, &["render", &id, "--format", format]).exits(0).prints(&["settings.py", "It is confirmed."]);
    }
    assert_eq!(server.requests().len(), requests);
}

#[test]
fn nothing_is_saved_without_a_model_or_against_the_users_wish() {
    let project = leaky_project();
    project.scan_secrets(&[]).exits(1);
    Server::answering(agreeable).review(&project, "--no-save").exits(1);
    report(&project, &["list"]).exits(0).prints(&["No report is saved"]);
}

#[test]
fn a_report_that_cannot_be_saved_is_still_written() {
    let project = leaky_project();
    project.write("../home/.local/share/agentsec/reports", "a file is in the way");
    let run = Server::answering(agreeable).review(&project, "");
    assert_eq!(run.exits(1).each("findings", "path"), ["settings.py"]);
    assert_has(&run.stderr, "the report is not saved");
}

#[test]
fn a_damaged_report_is_listed_with_the_reason() {
    let project = Project::new();
    project.write("../home/.local/share/agentsec/reports/20260102-030405-abcdef-my-app.json", "{");
    assert_eq!([saved(&project, "time"), saved(&project, "target")], [["2026-01-02T03:04:05Z"], ["my-app"]]);
    assert_has(&saved(&project, "outcome")[0], "is not a report");
}

#[test]
fn a_report_is_read_as_windows_saves_it() {
    let project = leaky_project();
    let json = project.scan_secrets(&[]).stdout;
    let windows = format!("\u{feff}{}", json.replace('\n', "\r\n"));
    let utf16: Vec<_> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [windows.as_bytes(), &utf16] {
        project.write("../report.json", bytes);
        assert_eq!(report(&project, &["render", "../report.json", "--format", "json"]).exits(0).stdout, json);
    }
}

#[test]
fn what_is_no_report_is_refused_and_overwrites_nothing() {
    let project = Project::new();
    project.write("out.txt", "earlier");
    for (content, words) in [
        (json!({"runs": []}), "is not a report that agentsec wrote"),
        (json!({"format_version": 1}), "missing field"),
        (json!({"format_version": 2}), "upgrade"),
    ] {
        project.write("in.json", content.to_string());
        report(&project, &["render", "in.json", "-o", "out.txt"]).is_refused_with(&["in.json", words]);
    }
    report(&project, &["render", "absent.json"]).is_refused_with(&["cannot read absent.json"]);
    assert_eq!(std::fs::read_to_string(project.path("out.txt")).unwrap(), "earlier");
}

#[test]
fn a_flag_of_scans_alone_is_refused_by_the_other_jobs() {
    for command in ["threat-model", "verify"] {
        let run = Run::from(Project::new().command().args([command, "--staged"]).output().unwrap());
        run.is_refused_with(&["unexpected argument '--staged'"]);
    }
}
