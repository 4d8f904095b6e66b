//! `agentsec serve` over HTTP: who gets an answer, what can be read, and how a run goes. The page is in `tests/browser`.

mod runs;
mod targets;
mod triage;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use crate::model::server::{Server as Model, error};
use crate::support::{MISBEHAVING, Project, Run, leak, token};

pub struct Server {
    process: Child,
    host: String,
    token: String,
}

impl Server {
    pub fn start(project: &Project, args: &[&str]) -> Self {
        let mut process = project.command().arg("serve").args(args).stdout(Stdio::piped()).spawn().unwrap();
        let address = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let (host, token) = address.strip_prefix("http://").unwrap().split_once("/?token=").unwrap();
        Self { process, host: host.to_owned(), token: token.to_owned() }
    }

    /// In HTTP/1.0, whose body ends with the connection.
    fn open(&self, request: &str, headers: &[String], body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let headers: String = headers.iter().map(|header| format!("{header}\r\n")).collect();
        write!(stream, "{request} HTTP/1.0\r\n{headers}Content-Length: {}\r\n\r\n{body}", body.len()).unwrap();
        stream
    }

    fn send(&self, request: &str, headers: &[String], body: &str) -> (u16, String) {
        let mut response = String::new();
        self.open(request, headers, body).read_to_string(&mut response).unwrap();
        let (head, body) = response.split_once("\r\n\r\n").unwrap();
        (head.split(' ').nth(1).unwrap().parse().unwrap(), body.to_owned())
    }

    fn credentials(&self) -> [String; 2] {
        [format!("Host: {}", self.host), format!("Authorization: Bearer {}", self.token)]
    }

    fn ask(&self, request: &str, body: Value) -> (u16, String) {
        self.send(request, &self.credentials(), &body.to_string())
    }

    pub fn get(&self, path: &str) -> Value {
        serde_json::from_str(&self.ask(&format!("GET {path}"), json!({})).1).unwrap()
    }

    /// Checks the status, and that the reason has these words.
    #[track_caller]
    fn refuses(&self, request: &str, body: Value, status: u16, words: &str) {
        let answer = self.ask(request, body);
        assert!(answer.0 == status && answer.1.contains(words), "{request}: {answer:?}");
    }

    /// Gives the run's address, and its last event.
    fn run(&self, route: &str, body: Value) -> (String, Value) {
        let last = self.events(route, body).last().unwrap();
        (format!("/api/runs/{}", last["run"]["id"].as_str().unwrap()), last)
    }

    pub fn scan(&self, folder: &str) -> (String, Value) {
        self.run("/api/scan", json!({"folder": folder}))
    }

    pub fn events(&self, route: &str, body: Value) -> impl Iterator<Item = Value> + use<> {
        let lines = BufReader::new(self.open(&format!("POST {route}"), &self.credentials(), &body.to_string())).lines();
        lines.filter_map(|line| Some(serde_json::from_str(line.unwrap().strip_prefix("data:")?).unwrap()))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

/// One string field of each item of a list.
#[track_caller]
fn each<'a>(list: &'a Value, field: &str) -> Vec<&'a str> {
    list.as_array().unwrap().iter().map(|item| item[field].as_str().unwrap()).collect()
}

#[test]
fn a_request_needs_the_token_and_this_host_and_no_foreign_origin() {
    let server = Server::start(&Project::new(), &[]);
    let [host, key] = server.credentials();
    let with_query = format!("GET /api/health?token={}", server.token);
    let line = str::to_owned;
    for (request, headers, status) in [
        ("GET /api/health", vec![host.clone(), key.clone()], 200),
        (&with_query, vec![line("Host: localhost:1"), line("Origin: http://localhost:1")], 200),
        ("GET /api/health", vec![host.clone()], 401),
        ("GET /", vec![host.clone()], 401),
        ("GET /nothing", vec![host.clone()], 401),
        ("POST /api/scan", vec![host.clone(), line("Authorization: Bearer ")], 401),
        ("POST /api/scan?token=wrong", vec![host.clone()], 401),
        ("POST /api/scan", vec![host.clone(), key.clone(), line("Origin: http://other.example")], 403),
        ("POST /api/scan", vec![host.clone(), key.clone(), line("Origin: http://127.0.0.1:1")], 403),
        ("POST /api/scan", vec![host.clone(), key.clone(), line("Origin: null")], 403),
        ("POST /api/scan", vec![line("Host: other.example"), key.clone()], 403),
        ("POST /api/scan", vec![key.clone()], 403),
    ] {
        assert_eq!(server.send(request, &headers, r#"{"folder": "."}"#).0, status, "{request} {headers:?}");
    }
    assert_eq!(server.get("/api/runs")["runs"], json!([]));
    assert!(server.host.starts_with("127.0.0.1:"));
    assert_ne!(server.token, Server::start(&Project::new(), &[]).token);
}

#[test]
fn a_browser_is_refused_with_a_page_and_a_reports_key_opens_nothing_else() {
    let project = Project::new();
    let server = Server::start(&project, &["--scanners", "secrets"]);
    let [host, _] = server.credentials();
    let (status, page) = server.send("GET /", &[host.clone(), "Accept: text/html,*/*".to_owned()], "");
    assert!(status == 401 && page.starts_with("<!doctype html>") && page.contains("<code>agentsec serve</code>"));

    let (run, other) = (server.scan(".").0, server.scan(".").0);
    let address = server.get(&run)["report_address"].as_str().unwrap().to_owned();
    let key = address.split_once("?key=").unwrap().1;
    assert!(!address.contains(&server.token));
    for (request, status) in [
        (format!("GET {address}"), 200),
        (format!("POST {address}"), 401),
        (format!("GET {other}/report?key={key}"), 401),
        (format!("GET /api/runs?key={key}"), 401),
        (format!("GET /api/runs?token={key}"), 401),
    ] {
        assert_eq!(server.send(&request, std::slice::from_ref(&host), "").0, status, "{request}");
    }
}

#[test]
fn nothing_outside_the_roots_is_listed_or_scanned() {
    let project = Project::new();
    project.write("inner/a.py", "").write("../outside/a.py", leak(1));
    #[cfg(unix)]
    std::os::unix::fs::symlink("../outside", project.path("link")).unwrap();
    let server = Server::start(&project, &[]);
    for folder in ["..", "../outside", "inner/../..", "link", "missing", project.path("../outside").to_str().unwrap()] {
        for (route, key) in [("scan", "folder"), ("verify", "directory_path"), ("threat-model", "folder")] {
            assert_eq!(server.ask(&format!("POST /api/{route}"), json!({key: folder})).0, 403, "{route} {folder}");
        }
        for route in ["folders?path", "routes?folder", "inventory?folder"] {
            assert_eq!(server.ask(&format!("GET /api/{route}={folder}"), json!({})).0, 403, "{route} {folder}");
        }
    }
    let listing = server.get("/api/folders?path=.");
    assert_eq!((listing["folders"].as_array().unwrap().len(), &listing["parent"]), (1, &Value::Null));
    for body in
        [json!({}), json!({"folder": ""}), json!({"folder": "inner/a.py"}), json!({"folder": ".", "model": "a/b"})]
    {
        assert_eq!(server.ask("POST /api/scan", body.clone()).0, 400, "{body}");
    }
}

#[test]
fn a_scan_streams_its_progress_and_gives_the_commands_report() {
    let project = Project::new();
    project.write("a.py", leak(1));
    let server = Server::start(&project, &["--scanners", "secrets"]);
    let events: Vec<_> = server.events("/api/scan", json!({"folder": "."})).collect();
    let names: Vec<_> = events.iter().map(|it| it["event"].as_str().unwrap()).filter(|it| *it != "compiling").collect();
    assert_eq!(names, ["started", "scanning", "scanned", "finished"]);
    let Value::Object(last) = events.last().unwrap() else { panic!() };
    assert_eq!((&last["run"]["status"], &last["report"]), (&json!("findings"), &project.scan_secrets(&[]).json()));

    drop(server);
    let report = format!("GET /api/runs/{}/report", last["run"]["id"].as_str().unwrap());
    let later = Server::start(&project, &[]);
    for format in ["text", "json", "sarif", "markdown", "html", "github", "gitlab"] {
        let (status, body) = later.ask(&format!("{report}?format={format}"), json!({}));
        assert!(status == 200 && body.contains("a.py") && !body.contains(&token(1)), "{format}: {body}");
    }
    assert_eq!(later.ask(&format!("{report}?format=pdf"), json!({})).0, 400);
    project.write("../elsewhere/b.py", "");
    assert_eq!(Server::start(&project, &["../elsewhere"]).ask(&report, json!({})).0, 404);
}

#[test]
fn a_cancelled_run_is_incomplete() {
    let project = Project::new();
    project.misbehaving("limits = { time = \"1h\" }").write("a.act", "loop");
    let server = Server::start(&project, MISBEHAVING);
    let mut events = server.events("/api/scan", json!({"folder": "."}));
    let id = events.next().unwrap()["run"]["id"].as_str().unwrap().to_owned();
    assert!(events.any(|event| event["event"] == "scanning"));
    assert_eq!(server.ask(&format!("GET /api/runs/{id}/report"), json!({})).0, 409);
    assert_eq!(server.ask(&format!("POST /api/runs/{id}/cancel"), json!({})).0, 202);
    let last = events.last().unwrap();
    assert_eq!((&last["run"]["status"], &last["report"]["complete"]), (&json!("incomplete"), &json!(false)));
}

#[test]
fn each_job_goes_to_the_servers_model_and_a_plain_scan_does_not() {
    let (project, model) = (Project::new(), Model::in_order([error(400, "invalid", "no")]));
    project.write("a.py", "x = 1\n");
    let flags = ["--scanners", "secrets", "--model", "openai-compatible/main", "--base-url", &model.url()];
    let server = Server::start(&project, &flags);
    for (route, body, kind, status) in [
        ("/api/scan", json!({"folder": ".", "review": false}), "scan", "passed"),
        ("/api/scan", json!({"folder": "."}), "scan", "incomplete"),
        ("/api/verify", json!({"directory_path": "."}), "verification", "incomplete"),
        ("/api/threat-model", json!({"folder": "."}), "threat_model", "incomplete"),
    ] {
        let before = model.requests().len();
        let last = server.events(route, body).last().unwrap();
        assert_eq!([&last["report"]["kind"], &last["run"]["status"]], [kind, status]);
        assert_eq!(model.requests().len() > before, status == "incomplete");
    }
    let last = Server::start(&project, &[]).events("/api/verify", json!({"directory_path": "."})).last().unwrap();
    assert_eq!(last["run"]["status"], "error");
    assert!(last["run"]["outcome"].as_str().unwrap().contains("needs a model"));
}

#[test]
fn a_mistake_at_the_start_is_named() {
    let (project, taken) = (Project::new(), std::net::TcpListener::bind("127.0.0.1:0").unwrap());
    let port = taken.local_addr().unwrap().port().to_string();
    for (args, words) in [
        (&["missing"][..], "missing is not a folder"),
        (&["--port", &port], "name another with `--port`"),
        (&["--output", "a.json"], "unexpected argument '--output'"),
        (&["--scanners", "nothing"], "nothing"),
        (&["--offline", "--allow-urls"], "leave out `--allow-urls`"),
    ] {
        Run::from(project.command().arg("serve").args(args).output().unwrap()).is_refused_with(&[words]);
    }
}
