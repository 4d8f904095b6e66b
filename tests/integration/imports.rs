//! `--import-sarif`: another scanner's hits, placed, masked and merged.

use serde_json::{Value, json};

use crate::git::{commit, places, repository};
use crate::support::{Project, Run, leak, token};

fn hit(rule: &str, uri: &str, line: u32) -> Value {
    let place = json!({"artifactLocation": {"uri": uri}, "region": {"startLine": line}});
    json!({"ruleId": rule, "level": "error", "message": {"text": "It says hunter2-plain."}, "locations": [{"physicalLocation": place}]})
}

fn import(project: &Project, results: Value) -> Run {
    import_run(project, json!({"results": results}), &[])
}

fn import_run(project: &Project, mut run: Value, args: &[&str]) -> Run {
    let rule = |id, tag| json!({"id": id, "properties": {"tags": ["security", tag]}});
    let mut rules =
        [rule("shell", "external/cwe/cwe-078"), rule("password", "CWE-798: Credentials"), rule("vendor-key", "secret")];
    rules[2]["help"] = json!({"text": "Match: hunter2-plain"});
    rules[2]["properties"]["security-severity"] = json!("7.5");
    run["tool"] = json!({"driver": {"name": "Other Lint", "rules": rules}});
    let log = json!({"version": "2.1.0", "runs": [run]});
    let args = [&["--import-sarif", "../other.sarif"], args].concat();
    project.write("../other.sarif", format!("\u{feff}{log}")).scan_secrets(&args)
}

fn with(mut hit: Value, field: &str, value: Value) -> Value {
    hit[field] = value;
    hit
}

#[test]
fn a_hit_is_placed_however_its_path_is_spelt() {
    let project = Project::new();
    project.write("src/my app.py", "import os\r\nos.system(x)\r\n");
    let absolute = format!("file://{}", project.path("src/my app.py").display());
    for uri in ["src/my%20app.py", "./src/my app.py", r"src\my app.py", &absolute] {
        let finding = import(&project, json!([hit("shell", uri, 2)])).exits(1).json()["findings"][0].take();
        let seen = ["plugin", "path", "severity", "tags", "end"].map(|field| &finding[field]);
        assert_eq!(
            json!(seen),
            json!(["sarif:other-lint", "src/my app.py", "high", ["CWE-78"], {"line": 2, "column": 13}])
        );
    }
}

#[test]
fn a_hit_that_a_plugin_has_too_is_one_finding() {
    let run =
        import(Project::new().write("a.py", leak(1)), json!([hit("password", "a.py", 1), hit("shell", "a.py", 1)]));
    assert_eq!(run.each("findings", "plugin"), ["sarif:other-lint", "secrets"]);
    assert_eq!(run.json()["findings"][1]["also_found_by"], json!(["sarif:other-lint/password"]));
}

#[test]
fn a_secret_that_only_the_other_scanner_knows_is_masked() {
    let project = Project::new();
    project.write("a.py", "login('hunter2-plain')\nrun(x)\n");
    let tagged = with(hit("other", "a.py", 1), "properties", json!({"tags": ["Secrets"]}));
    for secret in [hit("password", "a.py", 1), hit("vendor-key", "a.py", 1), tagged] {
        for args in [&[][..], &["--disable-rules", secret["ruleId"].as_str().unwrap()]] {
            let run = import_run(&project, json!({"results": [secret, hit("shell", "a.py", 2)]}), args);
            assert!(!run.exits(1).stdout.contains("hunter2"), "{}", run.stdout);
        }
    }
}

#[test]
fn a_hits_own_score_comes_before_its_rules() {
    let project = Project::new();
    project.write("a.py", "pass\n");
    for (rule, score, expected) in [
        ("shell", json!("9.8"), "critical"),
        ("vendor-key", json!(9.1), "critical"),
        ("vendor-key", json!("NaN"), "high"),
    ] {
        let hit = with(hit(rule, "a.py", 1), "properties", json!({"security-severity": score}));
        assert_eq!(
            import(&project, json!([with(hit, "level", json!("note"))])).each("findings", "severity"),
            [expected]
        );
    }
}

#[test]
fn an_error_of_the_scanner_is_a_masked_gap() {
    let project = Project::new();
    project.write("a.py", "pass\n");
    let notice = |level| {
        let text = format!("Syntax error at {}", leak(1));
        json!({"level": level, "message": {"text": text}, "locations": hit("", "./a.py", 1)["locations"]})
    };
    let invocation =
        json!({"executionSuccessful": true, "toolExecutionNotifications": [notice("error"), notice("note")]});
    let log = json!({"results": [], "invocations": [invocation]});
    let run = import_run(&project, log.clone(), &[]);
    assert_eq!(run.exits(0).each("gaps", "path"), ["a.py"]);
    assert!(run.stdout.contains("Syntax error") && !run.stdout.contains(&token(1)[10..]), "{}", run.stdout);
    import_run(&project, log, &["--untrusted"]).exits(3);
}

#[test]
fn a_hit_with_no_place_is_a_failure_if_it_could_have_failed_the_gate() {
    let project = repository();
    let ignores = [(".gitignore", "built\n"), (".agentsecignore", "old\n")];
    commit(&project, &ignores);
    commit(&project, &["src/a.py", "src/old/a.py", "src/built/a.py", "lib/a.py"].map(|path| (path, "pass\n")));
    project.write("src/a.py", "changed\n");
    let low = |hit| with(hit, "level", json!("note"));
    for (lost, code) in [
        (hit("shell", "src/a.py", 9), 3),
        (hit("shell", "src/gone.py", 1), 3),
        (hit("shell", "/build/src/a.py", 1), 3),
        (with(hit("shell", "", 1), "locations", json!([])), 3),
        (low(hit("shell", "src/gone.py", 1)), 0),
        (hit("shell", "src/old/a.py", 1), 0),
        (hit("shell", "src/built/a.py", 1), 0),
        (hit("shell", "src/dist/absent.py", 1), 0),
        (hit("shell", "lib/a.py", 1), 0),
    ] {
        let log = json!({"results": [low(hit("shell", "src/a.py", 1)), lost]});
        for scope in [&[][..], &["--diff", "HEAD"]] {
            let run = import_run(&project, log.clone(), &[&["src", "--exclude", "dist"], scope].concat());
            assert_eq!(
                run.exits(code).each(if code == 3 { "failures" } else { "gaps" }, "rule_id"),
                ["shell"],
                "{lost}"
            );
        }
    }
}

#[test]
fn a_hit_in_an_unchanged_file_is_kept_if_a_flow_of_it_has_changed() {
    let project = repository();
    commit(&project, &[("sink.py", "run(a)\nrun(b)\nrun(c)\n"), ("old.py", "call(x)\n")]);
    project.write("new.py", "call(x)\n");
    let flow = |uri| json!({"threadFlows": [{"locations": [{"location": hit("", uri, 1)["locations"][0]}]}]});
    let results = [
        with(hit("shell", "sink.py", 1), "codeFlows", json!([flow("old.py"), flow("new.py")])),
        with(hit("shell", "sink.py", 2), "codeFlows", json!([flow("old.py")])),
        hit("shell", "sink.py", 3),
    ];
    let run = import_run(&project, json!({"results": results}), &["--diff", "HEAD"]);
    assert_eq!(places(run.exits(1)), ["sink.py:1"]);
    assert_eq!(run.json()["findings"][0]["trace"][0]["path"], "new.py");
}

#[test]
fn nothing_is_dropped_in_silence() {
    let project = Project::new();
    project.write("a.py", "pass\n").write("../outside.py", "hush\n");
    let run =
        import(&project, json!([hit("shell", "a.py", 1), hit("shell", "a.py", 9), hit("shell", "../outside.py", 1)]));
    assert_eq!(run.exits(1).each("gaps", "path"), ["../outside.py"]);
    assert_eq!(run.each("failures", "path"), ["a.py"]);
    project.write("../empty.sarif", r#"{"runs": []}"#);
    project.scan_secrets(&["--import-sarif", "../empty.sarif"]).exits(3).prints(&["empty.sarif holds no run"]);
    assert!(!run.stdout.contains("hush"));
    import(&project, json!([hit("shell", "elsewhere.py", 1)])).exits(3).prints(&["none of its hits"]);
    import(&project, Value::Null).exits(3).prints(&["did not finish"]);
    project
        .write("../bad.sarif", "[]")
        .scan(&["--import-sarif", "../bad.sarif"])
        .is_refused_with(&["bad.sarif", "not SARIF"]);
}
