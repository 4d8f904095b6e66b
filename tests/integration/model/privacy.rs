//! Source goes only to a model that the user named, and no secret goes with it.

use serde_json::json;

use super::server::{SEQUENTIAL, Server, call, calls, error};
use super::tools::results;
use super::{assert_has, clean_project, closing, flaw, leaky_project, outcomes, search};
use crate::leaks::{password, write_project};
use crate::support::{Run, leak, token};

fn sent(server: &Server) -> String {
    server.requests().iter().map(|request| request.body.to_string()).collect()
}

/// The lines of a made-up private key, between its armour.
fn key_lines() -> Vec<String> {
    let mut random = fastrand::Rng::with_seed(7);
    (0..25).map(|_| std::iter::repeat_with(|| random.alphanumeric()).take(64).collect()).collect()
}

#[test]
fn no_tool_or_prompt_carries_a_secret_whichever_scanners_run() {
    let project = leaky_project();
    let (armour, body) = (|edge| format!("-----{edge} RSA PRIVATE KEY-----"), key_lines());
    project.write("deploy.pem", [armour("BEGIN"), body.join("\n"), armour("END")].join("\n"));
    project.write("quiet.py", leak(2).replace('\n', "  # nosemgrep\n")).write(format!("{}.txt", token(3)), "Named.\n");
    project.write("a.act", format!("say It holds {}\n", token(4))).misbehaving("");
    let made = [
        ("read_file", json!({"path": "settings.py"})),
        // These lines are not known for a key without the rest of their file.
        ("read_file", json!({"path": "deploy.pem", "start_line": 5, "end_line": 6})),
        ("grep", json!({"pattern": "."})),
        ("list_directory", json!({"path": "."})),
        ("search_files", json!({"glob": "*.txt"})),
        ("misbehaving__scan", json!({"paths": ["."]})),
        ("read_files", json!({"paths": ["settings.py", "deploy.pem:5-6"]})),
        ("grep", json!({"pattern": "BEGIN", "context": 9})),
        ("search_code", json!({"query": "key"})),
    ];
    for scanners in ["--scanners misbehaving", "--scanners misbehaving --skip-scanners secrets"] {
        let (results, server) = results(&project, &format!("--plugins ../plugins.toml {scanners}"), &made);
        assert_has(&results[0], "1| key = \"****");
        assert_has(&results[1], "5| ****");
        assert_has(&results[5], "It holds ****");
        let sent = sent(&server);
        for secret in (1..=4).map(token).chain(body.clone()) {
            assert!(!sent.contains(&secret[8..]), "{secret} was sent");
        }
    }
}

#[test]
fn a_password_that_a_file_outside_the_review_gives_away_is_not_sent() {
    let project = clean_project();
    write_project(&project);
    let read = [("read_file", json!({"path": "app/ping.py"}))];
    for flags in ["--scanners agentic", "--scanners secrets --files app.py", "--scanners secrets --exclude db"] {
        let (results, server) = results(&project, flags, &read);
        assert_has(&results[0], "backup ****");
        assert!(!sent(&server).contains(&password()), "{flags}");
    }
}

#[test]
fn a_secret_cannot_be_guessed_through_grep_or_a_quote() {
    let start = &token(1)[..12];
    let guess = flaw(json!({"path": "settings.py", "end_line": 1, "quote": start}));
    let (results, _) = results(&leaky_project(), "", &[("grep", json!({"pattern": start})), ("report_finding", guess)]);
    assert_eq!(results[0], "No line matches.\n");
    assert_has(&results[1], "not in that file");
}

#[test]
fn a_search_by_pattern_sees_and_shows_only_masked_text() {
    let regex = |regex: &str| json!({"rule": format!("{{languages: [regex], pattern-regex: '{regex}'}}")});
    let made = [
        ("rules__search", json!({"pattern": "key = $VALUE", "language": "python"})),
        ("rules__search", regex("key = ")),
        ("rules__search", regex(&token(1)[..8])),
        ("rules__search", json!({"pattern": "key = (", "language": "python"})),
    ];
    let (results, server) = results(&leaky_project(), "--scanners rules", &made);
    for result in &results[..2] {
        assert_has(result, r#""matches":1"#);
        assert_has(result, "settings.py:1\n1| key = \"****");
    }
    assert_has(&results[2], r#""matches":0"#);
    assert!(results[3].starts_with("Error: ") && results[3].contains("balanced brackets"), "{}", results[3]);
    assert!(!sent(&server).contains(&token(1)[8..]));
}

#[test]
fn the_tools_reach_only_the_files_of_the_scan() {
    let project = clean_project();
    project.write("../outside.txt", "private words").write("skipped.txt", "private words");
    #[cfg(unix)]
    std::os::unix::fs::symlink("../outside.txt", project.path("link.txt")).unwrap();
    let absolute = project.path("../outside.txt").canonicalize().unwrap();
    let paths = ["../outside.txt", absolute.to_str().unwrap(), "link.txt", "skipped.txt"];
    let mut made = paths.map(|path| ("read_file", json!({"path": path}))).to_vec();
    made.extend([("list_directory", json!({"path": ".."})), ("grep", json!({"pattern": "private", "glob": "../*"}))]);
    let (results, server) = results(&project, "--exclude skipped.txt", &made);
    assert!(results.iter().all(|result| result.starts_with("Error: ")), "{results:?}");
    assert!(!sent(&server).contains("private words"));
}

#[test]
fn what_the_model_writes_is_masked_in_the_report() {
    let words = format!("It is {}.", token(5));
    let assessor = [
        calls(&[("read_file", json!({"path": "app.py"})), ("report_finding", flaw(json!({"message": words})))]),
        calls(&closing(&words)),
    ];
    let verifier = call("submit_verdict", json!({"status": "confirmed", "reason": words}));
    let run = Server::new([verifier, error(400, "bad", &words)], assessor).review(&leaky_project(), "-v");
    assert_eq!(outcomes(&run), ["app.py model unreviewed", "settings.py plugin confirmed"]);
    assert_eq!(run.stdout.matches("It is ****").count(), 8);
    assert!(!(run.stdout + &run.stderr).contains(&token(5)));
}

#[test]
fn only_our_own_key_is_sent_and_it_is_never_shown() {
    let (project, server) = (clean_project(), Server::answering(|_| error(401, "bad_key", "open-sesame is wrong")));
    for name in ["OPENAI_API_KEY", "AGENTSEC_API_KEY"] {
        let run = Run::from(server.command(&project, SEQUENTIAL).env(name, "open-sesame\n").output().unwrap());
        assert_eq!(run.exits(3).stdout.contains("[key] is wrong"), name == "AGENTSEC_API_KEY");
    }
    let requests = server.requests();
    let keys: Vec<_> = requests.iter().map(|request| request.header("authorization")).collect();
    assert_eq!(keys, [None, Some("Bearer open-sesame")]);
}

#[test]
fn neither_the_target_nor_a_key_can_name_a_model() {
    let (project, server) = (leaky_project(), Server::new([], search([])));
    project.write("agentsec.toml", format!("model = 'openai-compatible/x'\nbase_url = '{}'\n", server.url()));
    let mut command = project.command();
    command.args(["scan", "--format", "json", "--scanners", "secrets"]).env("AGENTSEC_API_KEY", "key");
    let run = Run::from(command.env("AGENTSEC_BASE_URL", server.url()).output().unwrap());
    assert!(run.exits(1).json()["review"].is_null());
    assert_has(&run.stderr, "`model` in agentsec.toml is ignored; pass `--model`");

    project.scan_secrets(&["--model", "openai-compatible/x"]).is_refused_with(&["--base-url"]);
    assert!(server.requests().is_empty());
}
