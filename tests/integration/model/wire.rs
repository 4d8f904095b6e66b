//! Choosing a model, and what travels between agentsec and its server.

use std::net::TcpListener;

use serde_json::{Value, json};

use super::server::{Answer, SEQUENTIAL, Server, error, message, turn};
use super::{assert_has, assert_incomplete, clean_project, leaky_project, outcomes, search, verdict};
use crate::support::Run;

#[test]
fn a_bad_choice_is_refused_before_anything_is_scanned_or_sent() {
    let (project, server) = (leaky_project(), Server::new([], []));
    let url = server.url();
    let check =
        |args: String, words: &[&str]| project.scan(&args.split(' ').collect::<Vec<_>>()).is_refused_with(words);
    check(format!("--model acme/x --base-url {url}"), &["`acme`", "openai-compatible"]);
    check(format!("--model x --base-url {url}"), &["PROVIDER/NAME", "openai-compatible"]);
    check(format!("--model openai-compatible/ --base-url {url}"), &["PROVIDER/NAME"]);
    let model = "--model openai-compatible/x";
    check(model.to_owned(), &["--base-url"]);
    check(format!("{model} --base-url {}", url.replace("http://", "")), &["--base-url", "http://"]);
    check(format!("{model} --base-url {}", url.replace("://", "://me:pw@")), &["AGENTSEC_API_KEY"]);
    // This spelling of our own server is not a loopback address.
    check(format!("{model} --offline --base-url {}", url.replace("127.0.0.1", "0.0.0.0")), &["--offline", "loopback"]);
    check(format!("{model} --base-url {url} --timeout soon"), &["--timeout", "90s"]);
    check(format!("{model} --base-url {url} --max-concurrent 0"), &["--max-concurrent"]);
    assert!(server.requests().is_empty());
}

#[test]
fn a_request_is_plain_and_a_turn_is_replayed_as_it_came() {
    let mut first = message(&[("list_directory", json!({"path": "."}))]);
    first["reasoning_content"] = "Let me look.".into();
    first["tool_calls"][0]["extra_content"] = json!({"signature": "opaque"});
    let server = Server::new([turn(first.clone(), "stop"), verdict("confirmed")], search([]));
    server.review(&leaky_project(), "--offline --max-output-tokens 77").exits(1);

    let request = &server.requests()[1];
    assert_eq!((request.path.as_str(), request.header("authorization")), ("/v1/chat/completions", None));
    let mut body = request.body.as_object().unwrap().clone();
    assert_eq!(body.remove("messages").unwrap()[2], first);
    for tool in body.remove("tools").unwrap().as_array().unwrap() {
        assert_eq!([&tool["type"], &tool["function"]["parameters"]["type"]], ["function", "object"]);
        assert!(!tool.to_string().contains("$ref"), "{tool}");
    }
    assert_eq!(
        json!(body),
        json!({"model": "vendor/name", "max_tokens": 77, "stream": true, "stream_options": {"include_usage": true}})
    );
}

#[test]
fn the_model_can_be_named_in_a_trusted_file_or_the_environment() {
    let project = clean_project();
    let server = Server::new([], [search([]), search([])].concat());
    let url = server.url().replace("127.0.0.1", "localhost") + "/";
    project.write(
        "../mine.toml",
        format!("model = 'openai-compatible/a'\nbase_url = '{url}'\ntimeout = 900\nno_model_cache = true\n"),
    );
    project.scan_secrets(&["--config", "../mine.toml"]).exits(0);
    let mut command = project.command();
    command.args(["scan", "--scanners", "secrets", "--config", "../mine.toml"]);
    Run::from(command.env("AGENTSEC_MODEL", "openai-compatible/b").output().unwrap()).exits(0);
    let seen: Vec<_> = server.requests().iter().map(|it| format!("{} {}", it.path, it.body["model"])).collect();
    assert_eq!(seen, ["a", "a", "a", "b", "b", "b"].map(|name| format!("/v1/chat/completions \"{name}\"")));
}

#[test]
fn transient_errors_are_retried_with_the_same_request() {
    let [busy, overloaded, broken] = [429, 529, 500].map(|status| error(status, "transient", "Later."));
    let server = Server::new([busy, overloaded, broken, verdict("confirmed")], search([]));
    let run = server.review(&leaky_project(), "");
    assert_eq!(outcomes(&run), ["settings.py plugin confirmed"]);
    assert_eq!((&run.json()["complete"], &run.json()["review"]["llm_calls"]), (&json!(true), &json!(4)));
    assert!(server.requests()[..4].windows(2).all(|pair| pair[0].body == pair[1].body));
}

#[test]
fn the_newer_name_of_the_output_limit_is_used_once_a_server_asks_for_it() {
    let rejection = error(400, "unsupported_parameter", "Use 'max_completion_tokens' instead.");
    let server = Server::new([rejection, verdict("confirmed")], search([]));
    assert_eq!(outcomes(&server.review(&leaky_project(), "")), ["settings.py plugin confirmed"]);
    let limits = |name| server.requests().iter().map(|it| it.body.get(name).is_some()).collect::<Vec<_>>();
    assert_eq!(limits("max_tokens"), [true, false, false, false, false]);
    assert_eq!(limits("max_completion_tokens"), [false, true, true, true, true]);
}

#[test]
fn a_request_is_changed_only_where_the_server_objects_and_the_user_did_not_choose() {
    let check = |args: &str, message: &str, field: &str, expected: Value| {
        let server = Server::new([error(400, "", message), verdict("confirmed")], search([]));
        server.review(&leaky_project(), args);
        let sent: Value = server.requests()[..3].iter().map(|it| it.body[field].clone()).collect();
        assert_eq!(sent, expected, "{message}");
    };
    check("", "`max_tokens` must be at most 16384.", "max_tokens", json!([32_000, 8_192, 8_192]));
    check("", "Over the context length: 32000 in the completion.", "max_tokens", json!([32_000, 8_192, 32_000]));
    check("--max-output-tokens 20000", "`max_tokens` is too large.", "max_tokens", json!([20_000, 20_000, 20_000]));
    check("--context-window 80000", "No.", "max_tokens", json!([20_000, 20_000, 20_000]));
    check("", "Unknown field: stream_options.", "stream", json!([true, null, null]));
    check("", "The upstream objects.", "stream", json!([true, true, true]));
}

#[test]
fn a_failed_request_is_paid_for_if_the_model_probably_read_it() {
    for (status, is_paid) in [(504, true), (429, false)] {
        let run = Server::answering(move |_| error(status, "", "No.")).review(&leaky_project(), "--triage-only");
        assert_eq!(run.json()["review"]["input_tokens"] != 0, is_paid, "{status}");
    }
}

#[test]
fn cached_tokens_are_shown_and_spend_less_of_the_budget() {
    let look = message(&[("list_directory", json!({"path": "."}))]);
    let usage = json!({"prompt_tokens": 100_000, "prompt_tokens_details": {"cached_tokens": 99_000}});
    let look = Answer::new(200).set_body_json(json!({"choices": [{"message": look}], "usage": usage}));
    let (project, server) = (leaky_project(), Server::in_order([look, verdict("confirmed")]));
    let run =
        Run::from(server.command(&project, "--scanners secrets --triage-only --max-tokens 50000").output().unwrap());
    assert_has(&run.stdout, "read 99,000 tokens from its prompt cache");
    assert_eq!(server.requests().len(), 2);
}

#[test]
fn extra_headers_come_from_the_user_alone_and_are_never_shown() {
    let project = leaky_project();
    project.write("agentsec.toml", "header = ['X-Target: hush0']");
    project.write("../home/.config/agentsec/agentsec.toml", "header = ['X-File: Bearer hush1', 'X-Flag: weaker']");
    let server = Server::in_order([error(400, "", "Not hush1, hush2, hush3 or hush4.")]);
    let mut command = server.command_for("anthropic/m", &project, &format!("{SEQUENTIAL} --header X-Flag:hush2"));
    command
        .env("ANTHROPIC_CUSTOM_HEADERS", "X-Vendor: hush3\r\n\nX-Own: weaker")
        .env("AGENTSEC_HEADERS", "X-Own: hush4");
    let run = Run::from(command.env("OPENAI_CUSTOM_HEADERS", "X-Other: hush5").output().unwrap());
    assert_incomplete(&run, "Not [key], [key], [key] or [key]");
    let request = &server.requests()[0];
    let sent = ["target", "file", "flag", "vendor", "own", "other"].map(|name| request.header(&format!("x-{name}")));
    assert_eq!(sent, [None, Some("Bearer hush1"), Some("hush2"), Some("hush3"), Some("hush4"), None]);

    project.write("../wrong.toml", "header = 'X-File: hush6'");
    let wrong = ["--header hush7", "--config ../wrong.toml"].map(|args| server.review(&project, args));
    wrong.iter().for_each(|run| run.is_refused_with(&["header", "Name: value"]));
    assert!(wrong.iter().chain([&run]).all(|run| !run.stdout.contains("hush") && !run.stderr.contains("hush")));
}

#[test]
fn a_server_that_counts_no_tokens_still_spends_the_budget() {
    let body = json!({"choices": [{"message": {"role": "assistant", "content": "word ".repeat(4_000)}}]});
    let server = Server::answering(move |_| Answer::new(200).set_body_json(&body));
    assert_incomplete(server.review(&clean_project(), "--max-tokens 10000").exits(3), "--max-tokens");
    assert_eq!(server.requests().len(), 1);
}

#[test]
fn a_server_that_hangs_up_is_reported_with_its_address() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/v1", listener.local_addr().unwrap());
    std::thread::spawn(move || listener.incoming().for_each(drop));
    let run = clean_project().scan_secrets(&["--model", "openai-compatible/x", "--base-url", &format!("{url}?k=hush")]);
    assert_incomplete(run.exits(3), &format!("cannot reach {url}/chat/completions: "));
    assert!(!run.stdout.contains("hush"));
}

#[test]
fn neither_a_redirect_nor_a_proxy_diverts_a_local_request() {
    let elsewhere = Server::new([], []);
    let location = format!("{}/chat/completions", elsewhere.url());
    let server = Server::answering(move |_| Answer::new(307).insert_header("location", location.as_str()));
    let project = clean_project();
    let mut command = server.command(&project, SEQUENTIAL);
    let run =
        Run::from(command.envs(["http_proxy", "ALL_PROXY"].map(|name| (name, elsewhere.url()))).output().unwrap());
    assert_has(&run.exits(3).stdout, "redirects are not followed");
    assert_eq!((server.requests().len(), elsewhere.requests().len()), (1, 0));
}
