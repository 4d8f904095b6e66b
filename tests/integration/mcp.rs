//! `agentsec mcp` in raw JSON-RPC. `tests/clients` calls every tool with the official client.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

use serde_json::{Value, json};

use crate::support::{MISBEHAVING, Project, Run, leak, token};

pub struct Client {
    server: Child,
    answers: BufReader<ChildStdout>,
    last_id: u64,
}

impl Client {
    pub fn start(project: &Project, args: &[&str]) -> Self {
        let mut command = project.command();
        let mut server = command.arg("mcp").args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut client = Self { answers: BufReader::new(server.stdout.take().unwrap()), server, last_id: 0 };
        let info = json!({"name": "test", "version": "1"});
        client.ask("initialize", json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": info}));
        client.send(json!({"method": "notifications/initialized"}));
        client
    }

    fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = json!("2.0");
        writeln!(self.server.stdin.as_mut().unwrap(), "{message}").unwrap();
    }

    fn request(&mut self, method: &str, params: Value) -> u64 {
        self.last_id += 1;
        self.send(json!({"id": self.last_id, "method": method, "params": params}));
        self.last_id
    }

    fn ask(&mut self, method: &str, params: Value) -> Value {
        let id = self.request(method, params);
        let mut answers =
            (&mut self.answers).lines().map(|line| serde_json::from_str::<Value>(&line.unwrap()).unwrap());
        answers.find(|answer| answer["id"] == id).unwrap()
    }

    pub fn call(&mut self, name: &str, arguments: Value) -> Result<String, String> {
        let result = &self.ask("tools/call", json!({"name": name, "arguments": arguments}))["result"];
        let text = result["content"][0]["text"].as_str().unwrap().to_owned();
        if result["isError"] == true { Err(text) } else { Ok(text) }
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.server.kill().and_then(|()| self.server.wait());
    }
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "`{part}` is missing from: {text}");
}

#[test]
fn only_what_a_scan_of_the_root_covers_can_be_read() {
    let project = Project::new();
    project.write("src/a.py", "inside\n").write("../outside.py", "beyond\n");
    project.write(".agentsecignore", "hidden.py\n").write("hidden.py", "beyond\n");
    #[cfg(unix)]
    std::os::unix::fs::symlink("../outside.py", project.path("link.py")).unwrap();
    let mut client = Client::start(&project, &["--scanners", "secrets"]);
    for path in ["src/a.py", "./src/a.py", project.path("src/a.py").to_str().unwrap()] {
        assert_eq!(client.call("read_file", json!({"path": path})).unwrap(), "1| inside\n");
    }
    for path in ["../outside.py", project.path("../outside.py").to_str().unwrap(), "link.py", "hidden.py", "missing"] {
        assert_has(&client.call("read_file", json!({"path": path})).unwrap_err(), "project");
        for tool in ["scan", "secrets__scan"] {
            assert!(client.call(tool, json!({"paths": [path]})).is_err(), "{tool} {path}");
        }
    }
    assert_has(&client.call("grep", json!({"pattern": "beyond"})).unwrap(), "No line matches.");
}

#[test]
fn a_secret_that_another_file_gives_away_is_masked_as_files_change() {
    let project = Project::new();
    project.misbehaving("").write("notes.txt", "plainword\notherword\n").write("copy.txt", "plainword otherword\n");
    project.write("b.act", "secret notes.txt 0 9");
    let mut client = Client::start(&project, MISBEHAVING);
    let mut copy = || client.call("read_file", json!({"path": "copy.txt"})).unwrap();
    assert_eq!([copy(), copy()], ["1| ********* otherword\n"; 2]);
    project.write("a.act", "secret notes.txt 10 19");
    assert_eq!(copy(), "1| ********* *********\n");
    project.write("notes.txt", "something\nelsewhere\n");
    assert_eq!(copy(), "1| plainword otherword\n");
    assert_eq!(client.call("read_file", json!({"path": "notes.txt"})).unwrap(), "1| *********\n2| *********\n");
}

#[test]
fn no_result_or_error_shows_a_secret_or_a_control_character() {
    let project = Project::new();
    project.write("a.py", leak(1) + "# \u{202e}\u{1b}\n").write(format!("{}.txt", token(2)), "");
    let mut client = Client::start(&project, &["--scanners", "secrets"]);
    let mut texts = vec![
        client.call("scan", json!({})).unwrap(),
        client.call("read_file", json!({"path": "a.py"})).unwrap(),
        client.call("list_directory", json!({"path": "."})).unwrap(),
    ];
    assert_has(&client.call("grep", json!({"pattern": &token(1)[..14]})).unwrap(), "No line matches.");
    project.write("agentsec.toml", format!("fail_on = \"{}\"", token(1)));
    texts.push(client.call("scan", json!({})).unwrap_err());
    for text in texts {
        assert_has(&text, "*****");
        assert!(!text.contains(&token(1)) && !text.contains(&token(2)) && !text.contains(['\u{202e}', '\u{1b}']));
    }
    project.write("agentsec.toml", "");
    assert_has(&client.call("scan", json!({})).unwrap(), "Findings: 1.");
}

#[test]
fn pages_hold_every_finding_once() {
    let project = Project::new();
    project.write("a.py", (0..150).map(leak).collect::<String>()).write("b.py", leak(150));
    let mut client = Client::start(&project, &["--scanners", "secrets"]);
    let (mut places, mut offset, mut pages) = (Vec::new(), Some(0), 0);
    while let Some(from) = offset {
        let page = client.call("scan", json!({"paths": ["a.py"], "offset": from})).unwrap();
        places.extend(page.lines().filter_map(|line| line.strip_prefix("a.py:")?.parse::<u32>().ok()));
        offset = page.rsplit_once("`offset` ").map(|(_, rest)| rest.trim_end_matches([']', '\n']).parse().unwrap());
        pages += 1;
        assert_has(&page, "Findings: 150.");
    }
    assert!(pages > 1 && places.into_iter().eq(1..=150));
}

#[test]
fn a_failed_scan_is_an_error_and_a_cancelled_one_frees_its_turn() {
    let project = Project::new();
    project.misbehaving("limits = { time = \"1h\" }").write("a.act", "fail x").write("b.py", leak(1));
    let mut client = Client::start(&project, MISBEHAVING);
    let text = client.call("scan", json!({})).unwrap_err();
    assert!(text.starts_with("INCOMPLETE") && text.contains("Failure: a.act") && text.contains("b.py:1"), "{text}");

    project.write("a.act", "loop");
    for id in [(); 5].map(|()| client.request("tools/call", json!({"name": "scan"}))) {
        client.send(json!({"method": "notifications/cancelled", "params": {"requestId": id}}));
    }
    assert_has(&client.call("list_references", json!({})).unwrap(), "owasp-llm");
    drop(client.server.stdin.take());
    assert_eq!(client.server.wait().unwrap().code(), Some(0));
}

#[test]
fn with_several_roots_each_call_names_one() {
    let project = Project::new();
    project.write("one/a.py", leak(1)).write("two/b.py", "");
    let mut client = Client::start(&project, &["one", "two", "--scanners", "secrets"]);
    let roots = ["one", "two"].map(|root| project.path(root).canonicalize().unwrap());
    for tool in client.ask("tools/list", json!({}))["result"]["tools"].as_array().unwrap() {
        assert_eq!(tool["inputSchema"]["properties"]["project_root"]["enum"], json!(roots));
        assert!(tool["inputSchema"]["required"].as_array().unwrap().contains(&json!("project_root")));
    }
    assert_has(&client.call("scan", json!({"project_root": roots[0]})).unwrap(), "Findings: 1.");
    assert_has(&client.call("scan", json!({"project_root": roots[1]})).unwrap(), "Findings: 0.");
    for arguments in [json!({}), json!({"project_root": project.path("")})] {
        assert_has(&client.call("scan", arguments).unwrap_err(), "`project_root` must be one of");
    }
}

#[test]
fn a_mistake_at_the_start_is_named() {
    let project = Project::new();
    for (args, words) in [(["missing", "."], "missing is not a folder"), (["--rules", "missing"], "`--rules`")] {
        Run::from(project.command().arg("mcp").args(args).output().unwrap()).is_refused_with(&[words]);
    }
}

#[test]
fn the_agent_and_the_skill_agree_and_name_only_real_tools() {
    let files = [
        include_str!("../../.github/agents/security/security-reviewer.agent.md"),
        include_str!("../../.github/skills/agentsec-review/SKILL.md"),
    ];
    let [agent, skill] = files.map(|text| text.split_once("\n---").unwrap().1);
    assert_eq!(agent, skill);
    let tools = Client::start(&Project::new(), &[]).ask("tools/list", json!({}));
    let tools: Vec<_> = tools["result"]["tools"].as_array().unwrap().iter().map(|tool| &tool["name"]).collect();
    let named: Vec<_> = agent.split('`').skip(1).step_by(2).filter(|word| word.contains('_')).collect();
    assert!(named.len() > 10 && named.iter().all(|name| tools.contains(&&json!(name))), "{named:?}");
}
