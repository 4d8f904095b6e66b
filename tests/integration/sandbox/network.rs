//! A plugin reaches the hosts in its `network` grant, through the `http` import, and nothing else.

use serde_json::json;

use super::listener::Listener;
use super::{answers, check_answers, scan_beside_others};
use crate::support::{MISBEHAVING, Project, Run};

const FINE: &str = "200 text/plain fine";
const DENIAL: &str = "misbehaving: a request was denied, since it went beyond the plugin's `network` grant";

fn granted(hosts: &[&str]) -> Project {
    let project = Project::new();
    project.misbehaving(&format!("network = {hosts:?}"));
    project
}

/// Checks that each request is denied, and that the report says so.
#[track_caller]
fn check_denied(project: &Project, args: &[&str], requests: &[String]) -> Run {
    let commands: String = requests.iter().map(|request| format!("http {request}\n")).collect();
    let run = project.write("a.act", commands).scan_misbehaving(&[args, &["--skip-scanners", "secrets"]].concat());
    assert_eq!(run.exits(1).each("findings", "message"), vec!["denied"; requests.len()], "{requests:#?}");
    assert_eq!(run.json()["notes"], json!([DENIAL]));
    run
}

#[test]
fn a_granted_host_is_reached() {
    let listener = Listener::start();
    let (url, port) = (&listener.url, listener.port);
    let post = format!("http {url}/path?query method=POST header=X-Key:value body=3");
    check_answers(&granted(&[&format!("127.0.0.1:{port}")]), &[(&post, FINE)]);
    let request = &listener.requests()[0];
    assert!(request.starts_with("POST /path?query ") && request.ends_with("\r\n\r\nxxx"), "{request}");
    assert!(request.contains("x-key: value\r\n") && request.contains(&format!("host: 127.0.0.1:{port}\r\n")));
    check_answers(&granted(&["LocalHost"]), &[(&format!("http http://LOCALHOST:{port}/"), FINE)]);
}

#[test]
fn the_grant_holds_in_prepare_start_and_the_project_scan() {
    let listener = Listener::start();
    let steps = ["prepare", "start", "project"].map(|step| format!("{step} = 'http {}/{step}'", listener.url));
    let run = scan_beside_others(&format!("network = ['127.0.0.1']\nconfig = {{ {} }}", steps.join(", ")), "");
    assert_eq!(run.exits(1).each("gaps", "reason"), [FINE]);
    let requests = listener.requests();
    let paths: Vec<_> = requests.iter().map(|request| request.split(' ').nth(1).unwrap()).collect();
    assert_eq!(paths, ["/prepare", "/start", "/project"]);
}

#[cfg(target_os = "linux")]
#[test]
fn https_needs_a_certificate_that_the_system_trusts() {
    let (project, (listener, authority)) = (granted(&["127.0.0.1"]), Listener::start_tls());
    project.write("../ours.pem", authority).write("../other.pem", Listener::start_tls().1);
    project.write("a.act", format!("http {}/", listener.url));
    for (roots, answer, requests) in [("../other.pem", "failed: invalid peer certificate", 0), ("../ours.pem", FINE, 1)]
    {
        let mut command = project.command();
        command.env("SSL_CERT_FILE", roots).args(["scan", "--format", "json"]).args(MISBEHAVING);
        let said = Run::from(command.output().unwrap()).each("findings", "message");
        assert!(said[0].starts_with(answer), "{said:?}");
        assert_eq!(listener.requests().len(), requests);
    }
}

#[test]
fn nothing_is_granted_by_default() {
    let listener = Listener::start();
    check_denied(&granted(&[]), &[], std::slice::from_ref(&listener.url));
    assert_eq!(listener.connections(), 0);
}

#[test]
fn another_host_port_or_scheme_is_denied() {
    let (ours, other) = (Listener::start(), Listener::start());
    let (host, elsewhere) = (format!("127.0.0.1:{}", ours.port), format!("127.0.0.1:{}", other.port));
    let requests = [
        other.url.clone(),
        format!("http://localhost:{}/", ours.port),
        format!("http://{host}@{elsewhere}/"),
        format!("http://{elsewhere}\\@{host}/"),
        format!("http://{elsewhere}#@{host}/"),
        format!("http://user:word@{host}/"),
        format!("ftp://{host}/"),
        format!("ws://{host}/"),
        host.clone(),
        // The names under `.invalid` are reserved, so that they belong to no one.
        "http://granted.invalid/".to_owned(),
        "http://granted.invalid:443/".to_owned(),
        "https://granted.invalid:8443/".to_owned(),
        "https://sub.granted.invalid/".to_owned(),
        "https://granted.invalid.other.invalid/".to_owned(),
        "https://notgranted.invalid/".to_owned(),
        "https://ported.invalid/".to_owned(),
    ];
    check_denied(&granted(&[&host, "granted.invalid", "ported.invalid:8443"]), &[], &requests);
    assert_eq!([ours.connections(), other.connections()], [0, 0]);
}

#[test]
fn a_request_cannot_be_rerouted_by_its_headers_or_method() {
    let listener = Listener::start();
    let options = [
        "header=Host:other.invalid",
        "header=X-Forwarded-Host:other.invalid",
        "header=Content-Length:0",
        "header=Transfer-Encoding:chunked",
        "header=Upgrade:websocket",
        "header=Proxy-Authorization:any",
        r"header=A:b\r\nHost:other.invalid",
        "method=CONNECT",
        "method=TRACE",
    ];
    check_denied(&granted(&["127.0.0.1"]), &[], &options.map(|option| format!("{}/ {option}", listener.url)));
    assert_eq!(listener.connections(), 0);
}

#[test]
fn a_redirect_is_not_followed_even_to_a_granted_host() {
    let (ours, other) = (Listener::start(), Listener::start());
    let command = format!("http {}/redirect?{}/", ours.url, other.url);
    check_answers(&granted(&["127.0.0.1"]), &[(&command, "307 text/plain moved")]);
    assert_eq!([ours.connections(), other.connections()], [1, 0]);
}

#[test]
fn a_request_that_passes_a_limit_fails_and_is_a_gap() {
    for (request, time, reason, sent) in [
        ("/ body=1048577", "5m", "a request was over 1 MiB", 0),
        ("/endless", "5m", "a response was over 16 MiB", 1),
        ("/slow", "6s", "a request took over 3s", 1),
        ("/silent", "6s", "a request took over 3s", 1),
        ("/ times=1001", "5m", "it tried to send over 1000 requests", 1000),
    ] {
        let listener = Listener::start();
        let table = format!("network = ['127.0.0.1']\nlimits = {{ time = '{time}' }}");
        let run = scan_beside_others(&table, &format!("http {}{request}", listener.url));
        assert_eq!(run.exits(1).each("findings", "path"), ["bad.act", "good.act", "key.py"]);
        assert!(run.each("findings", "message")[0].starts_with(&format!("failed: {reason}")), "{}", run.stdout);
        assert!(run.each("gaps", "reason")[0].starts_with(reason), "{}", run.stdout);
        assert_eq!(listener.connections(), sent);
    }
}

#[cfg(unix)]
#[test]
fn an_interrupt_ends_a_request() {
    let (project, listener) = (Project::new(), Listener::start());
    project.misbehaving("network = ['127.0.0.1']\nlimits = { time = '1h' }");
    let run = super::interrupt(project.write("a.act", format!("http {}/silent", listener.url)), &listener);
    assert_eq!(run.exits(3).each("failures", "reason"), ["the scan was interrupted"]);
}

#[test]
fn locked_down_and_offline_void_the_grant() {
    let listener = Listener::start();
    for flag in ["--locked-down", "--offline"] {
        let run = check_denied(&granted(&["127.0.0.1"]), &[flag], std::slice::from_ref(&listener.url));
        assert_eq!(run.json()["plugins"][0]["grants"]["network"], json!([]));
    }
    assert_eq!(listener.connections(), 0);
}

#[test]
fn sockets_and_name_lookup_are_denied_whatever_is_granted() {
    for hosts in [&[][..], &["localhost", "127.0.0.1"]] {
        assert_eq!(answers(&granted(hosts), &["wasi tcp", "wasi udp", "wasi lookup localhost"]), ["refused"; 3]);
    }
}

#[test]
fn the_report_lists_the_grant() {
    let project = granted(&["API.Bücher.invalid", "[0::1]:08080"]);
    let report = project.write("a.act", "").scan_misbehaving(&[]).json();
    assert_eq!(report["plugins"][0]["grants"]["network"], json!(["api.xn--bcher-kva.invalid", "[::1]:8080"]));
    for format in ["text", "markdown"] {
        let run = project.scan(&[&["--format", format], MISBEHAVING].concat());
        run.exits(0).prints(&["The plugin misbehaving could send what it read to api.xn--bcher-kva.invalid and "]);
        assert!(!run.stdout.contains("deterministic"));
    }
    let stopped = scan_beside_others("network = ['localhost']\nconfig = { prepare = 'panic' }", "");
    assert_eq!(stopped.json()["notes"], json!(["misbehaving: it could send requests to localhost"]));
}

#[test]
fn an_entry_that_is_no_exact_host_is_refused() {
    for (entry, remedy) in [
        ("*.a.invalid", "list each host"),
        ("https://a.invalid", "it has a scheme"),
        ("a.invalid/v1", "it has a path"),
        ("me@a.invalid", "it has a user name"),
        ("a.invalid:0", "from 1 to 65535"),
        ("a.invalid:", "from 1 to 65535"),
        (".a.invalid", "it is not a host"),
        ("a.invalid,b.invalid", "it is not a host"),
        ("::1", "`[::1]`"),
        ("", "it is not a host"),
    ] {
        granted(&[entry]).scan_misbehaving(&[]).is_refused_with(&["[plugins.misbehaving]", "`network`", entry, remedy]);
    }
}
