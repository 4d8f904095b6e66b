//! What becomes of a run: its comparison with the one before, its stamp, and the ways in which it can be lost.

use std::fs;

use super::*;

const SECRETS: &[&str] = &["--scanners", "secrets"];
const REPORTS: &str = "../home/.local/share/agentsec/reports";

fn changes(server: &Server, run: &str) -> [Vec<String>; 5] {
    let comparison = server.get(run)["comparison"].take();
    let places = |key| each(&comparison[key], "place").into_iter().map(str::to_owned).collect();
    ["new", "fixed", "unchanged", "accepted", "unchecked"].map(places)
}

#[test]
fn a_run_is_compared_with_the_last_of_its_folder_even_by_a_later_server() {
    let project = Project::new();
    project.write("stays.py", leak(1)).write("mended.py", leak(2)).write("deleted.py", leak(3));
    project.write("excluded.py", leak(4)).write("other/a.py", "");
    let server = Server::start(&project, SECRETS);
    let first = server.scan(".").0;
    assert_eq!(server.get(&first)["comparison"], Value::Null);
    assert_eq!(server.get(&server.scan("other").0)["comparison"], Value::Null);
    drop(server);

    project.write("stays.py", format!("\n{}", leak(1))).write("mended.py", "").write("added.py", leak(5));
    fs::remove_file(project.write("agentsec.toml", "exclude = ['excluded.py']").path("deleted.py")).unwrap();
    let server = Server::start(&project, SECRETS);
    let second = server.scan(".").0;
    let expected: [&[&str]; 5] =
        [&["added.py:1"], &["deleted.py:1", "mended.py:1"], &["stays.py:2"], &[], &["excluded.py:1"]];
    assert_eq!(changes(&server, &second), expected);
    assert!(first.ends_with(server.get(&second)["comparison"]["earlier"]["id"].as_str().unwrap()));
    assert_eq!(changes(&Server::start(&project, &[]), &second), expected);
}

#[test]
fn an_incomplete_run_calls_nothing_fixed() {
    let project = Project::new();
    project.misbehaving("limits = { time = \"1h\" }").write("a.py", leak(1));
    let server = Server::start(&project, MISBEHAVING);
    server.scan(".");
    project.write("a.py", "").write("a.act", "loop");
    let mut events = server.events("/api/scan", json!({"folder": "."}));
    let run = format!("/api/runs/{}", events.next().unwrap()["run"]["id"].as_str().unwrap());
    assert!(events.any(|event| event["event"] == "scanning"));
    server.ask(&format!("POST {run}/cancel"), json!({}));
    events.for_each(drop);
    assert_eq!(changes(&server, &run), [&[][..], &[], &[], &[], &["a.py:1"]]);
}

#[test]
fn a_page_names_its_folder_and_day_but_nothing_above_the_project_and_json_names_neither() {
    let project = Project::new();
    project.write("my_src/a.py", leak(1)).run("git", &["init"]);
    let day = || humantime::format_rfc3339(std::time::SystemTime::now()).to_string()[..10].to_owned();
    let (before, above) = (day(), project.path("..").canonicalize().unwrap());
    let run = Server::start(&project, SECRETS).scan("my_src").0;
    let server = Server::start(&project, &[]);
    let served = |format| server.ask(&format!("GET {run}/report?format={format}"), json!({})).1;
    let direct = |format| project.scan(&[SECRETS, &["my_src", "--format", format]].concat()).stdout;
    let is_dated = |text: &str| text.contains(&before) || text.contains(&day());
    for page in [served("html"), direct("html")] {
        assert!(page.contains("project/my_src") && is_dated(&page));
        assert!(!page.contains(above.file_name().unwrap().to_str().unwrap()));
    }
    for format in ["json", "sarif"] {
        assert_eq!(served(format), direct(format));
        assert!(!served(format).contains("project/my_src") && !is_dated(&served(format)));
    }
}

#[cfg(unix)]
#[test]
fn a_signal_stops_the_server_and_keeps_the_partial_report() {
    // SIGHUP is among the browser tests, since a server started here under `nohup` would rightly ignore it.
    for signal in ["-INT", "-TERM"] {
        let project = Project::new();
        project.misbehaving("limits = { time = \"1h\" }").write("a.act", "loop");
        let mut server = Server::start(&project, MISBEHAVING);
        let mut events = server.events("/api/scan", json!({"folder": "."}));
        assert!(events.any(|event| event["event"] == "scanning"));
        project.run("sh", &["-c", &format!("kill {signal} {}", server.process.id())]);
        let last = events.last().unwrap();
        assert_eq!((&last["server_stopping"], &last["run"]["status"]), (&json!(true), &json!("incomplete")));
        assert!(server.process.wait().unwrap().success(), "{signal}");
        assert_eq!(Server::start(&project, &[]).get("/api/runs")["runs"], json!([last["run"]]), "{signal}");
    }
}

#[test]
fn a_report_that_is_unsaved_deleted_or_unknown_says_so() {
    let project = Project::new();
    project.write("a.py", leak(1)).write(REPORTS, "a file is in the way");
    let server = Server::start(&project, SECRETS);
    let (unsaved, last) = server.scan(".");
    assert!(last["run"]["unsaved"].as_str().unwrap().contains("the report is not saved"));
    assert_eq!(each(&server.get(&format!("{unsaved}/report"))["findings"], "path"), ["a.py"]);

    fs::remove_file(project.path(REPORTS)).unwrap();
    let (deleted, last) = server.scan(".");
    assert_eq!(last["run"]["unsaved"], Value::Null);
    fs::remove_dir_all(project.path(REPORTS)).unwrap();
    for route in ["", "/report"] {
        server.refuses(&format!("GET {deleted}{route}"), json!({}), 410, "was deleted");
        server.refuses(&format!("GET /api/runs/f00d{route}"), json!({}), 404, "no such run");
    }
    assert_eq!(server.scan(".").1["run"]["status"], "findings");
}

#[test]
fn a_fifth_run_waits_for_its_turn_and_can_be_cancelled_meanwhile() {
    let project = Project::new();
    project.misbehaving("limits = { time = \"1h\" }").write("stuck/a.act", "loop").write("free/a.py", leak(1));
    let server = Server::start(&project, MISBEHAVING);
    let start = |folder: &str, stage: &str| {
        let mut events = server.events("/api/scan", json!({"folder": folder}));
        let run = format!("/api/runs/{}", events.next().unwrap()["run"]["id"].as_str().unwrap());
        assert!(events.any(|event| event["event"] == stage), "{folder} was never {stage}");
        (run, events)
    };
    let cancel = |run: &str| server.ask(&format!("POST {run}/cancel"), json!({}));
    let working = [(); 4].map(|()| start("stuck", "scanning"));
    let [(_, patient), (impatient, events)] = [(); 2].map(|()| start("free", "queued"));
    cancel(&impatient);
    assert_eq!(events.last().unwrap()["run"]["status"], "incomplete");
    cancel(&working[0].0);
    assert_eq!(patient.last().unwrap()["run"]["status"], "findings");
}

#[test]
fn only_the_newest_unsaved_reports_stay_in_memory() {
    let project = Project::new();
    let server = Server::start(&project, &["--no-save", "--scanners", "secrets"]);
    let runs = [(); 21].map(|()| server.scan(".").0);
    server.refuses(&format!("GET {}/report", runs[0]), json!({}), 410, "taken its place in memory");
    assert_eq!(server.get(&format!("{}/report", runs[1]))["complete"], true);
}
