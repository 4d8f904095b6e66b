//! What the host makes of a plugin's findings: their order, identity, masking and suppression, and the gate.

use serde_json::json;

use crate::support::{MISBEHAVING, Project, leak, token};

#[test]
fn the_report_is_the_same_on_any_number_of_threads() {
    let project = Project::new();
    project.misbehaving("").write("sink.txt", "sink");
    for index in 0..40 {
        let last = ["gap", "panic", "flow sink.txt 0 4", "unsure"][index % 4];
        project.write(format!("{}/{index}.act", index % 7), format!("{}say a\nsay a\n{last}", leak(index as u64)));
    }
    let one = project.scan_misbehaving(&["--threads", "1"]);
    assert_eq!(one.each("findings", "path").len(), 40 + 2 * 30 + 1);
    for threads in ["2", "9"] {
        assert_eq!(project.scan_misbehaving(&["--threads", threads]).stdout, one.stdout);
    }
}

#[test]
fn a_sink_that_many_files_reach_has_one_finding_with_a_trace() {
    let project = Project::new();
    project.misbehaving("").write("sink.txt", "1\nrun(x)");
    project.write("a.act", "flow sink.txt 2 8").write("b.act", "\n\nflow sink.txt 2 8");
    let findings = project.scan_misbehaving(&[]).json()["findings"].take();
    assert_eq!(findings.as_array().unwrap().len(), 1);
    assert_eq!(
        findings[0]["excerpt"],
        json!({"first_line": 1, "text": "1\nrun(x)", "highlight": {"start": 2, "end": 8}})
    );
    assert_eq!(findings[0]["end"], json!({"line": 2, "column": 7}));
    assert_eq!(findings[0]["trace"][0]["path"], "a.act");
}

#[test]
fn a_fingerprint_survives_moved_lines_and_tells_copies_apart() {
    let project = Project::new();
    let scan = |text: String| project.write("a.py", text).scan_secrets(&[]).each("findings", "fingerprint");
    let before = scan(leak(1));
    let after = scan(format!("\r\n{}{}{}", leak(2), leak(1), leak(1)));
    assert_eq!(after.iter().map(|print| *print == before[0]).collect::<Vec<_>>(), [false, true, false]);
}

#[test]
fn a_secret_is_masked_in_every_format_even_when_its_plugin_does_not_run() {
    let project = Project::new();
    let secret = token(1);
    project.misbehaving("").write("a.act", format!("say {secret}\nfix {secret}\nflow b.act 0 5"));
    project.write("b.act", format!("panic {secret}"));
    for format in ["text", "json", "sarif"] {
        let run = project.scan(&[MISBEHAVING, &["--skip-scanners", "secrets", "-v", "--format", format]].concat());
        assert!(run.exits(1).stdout.contains("*****") && run.stdout.contains("it panicked on"), "{}", run.stdout);
        assert!(!run.stdout.contains(&secret[10..]) && !run.stderr.contains(&secret[10..]), "{run:#?}");
    }
}

#[test]
fn what_any_plugin_calls_secret_is_masked_wherever_it_stands() {
    let project = Project::new();
    project.misbehaving("").write("vault.txt", "open sesame");
    project.write("a.act", "secret vault.txt 0 11").write("b.act", "say open sesame, please");
    let run = project.scan_misbehaving(&[]);
    assert_eq!(run.each("findings", "message")[1], "***********, please");
    assert!(!run.stdout.contains("sesame"));
}

#[test]
fn a_fix_is_given_unless_it_holds_a_secret() {
    let project = Project::new();
    project.misbehaving("").write("a.act", format!("fix safe\nfix {}", token(1)));
    let findings = project.scan_misbehaving(&["--skip-scanners", "secrets"]).json()["findings"].take();
    let (start, end) = (json!({"line": 1, "column": 1}), json!({"line": 1, "column": 9}));
    assert_eq!(findings[0]["fix"], json!([{"path": "a.act", "start": start, "end": end, "replacement": "safe"}]));
    assert_eq!(findings[1]["fix"], json!([]));
}

#[test]
fn a_comment_suppresses_any_plugins_finding_unless_the_target_is_untrusted() {
    let project = Project::new();
    let lines = ["say 1 # nosemgrep", "say 2", "# agentsec:ignore acted", "say 3", "say 4 # nosemgrep: other"];
    project.misbehaving("").write("a.act", lines.join("\n")).write("a.py", format!("# nosemgrep\n{}", leak(1)));
    let run = project.scan_misbehaving(&[]);
    assert_eq!(run.each("findings", "message"), ["2", "4 # nosemgrep: other"]);
    assert_eq!(run.json()["omitted"]["suppressed"], 3);
    assert_eq!(project.scan_misbehaving(&["--untrusted"]).each("findings", "message").len(), 5);
}

#[test]
fn a_marker_counts_only_in_a_comment_on_the_findings_line() {
    let view = |line: &str| format!("import os\nfrom flask import request\ndef view():\n    {line}\n");
    let (project, flaw) = (Project::new(), "os.system(\"echo \" + request.args[\"h\"])");
    for (name, code) in [
        ("string", view(&flaw.replace("echo ", "echo # nosem "))),
        ("elsewhere", view(flaw) + "other()  # nosemgrep \n"),
        ("beside", view(&format!("{flaw}  # nosemgrep"))),
        ("above", view(&format!("# nosemgrep\n    {flaw}"))),
    ] {
        let notebook = |source| format!("{:#}", json!({"cells": [{"cell_type": "code", "source": source}]}));
        project.write(format!("{name}.py"), &code).write(format!("{name}-one.ipynb"), notebook(json!(code)));
        project.write(format!("{name}-list.ipynb"), notebook(code.split_inclusive('\n').collect()));
    }
    let run = project.scan(&["--scanners", "rules", "--format", "json"]);
    let expected =
        ["elsewhere", "string"].map(|name| ["-list.ipynb", "-one.ipynb", ".py"].map(|end| name.to_owned() + end));
    assert_eq!(run.each("findings", "path"), expected.concat());
    assert_eq!(run.json()["omitted"]["suppressed"], 6);
}

#[test]
fn an_unsure_finding_is_counted_and_listed_on_request() {
    let project = Project::new();
    project.misbehaving("").write("a.act", "unsure");
    assert_eq!(project.scan_misbehaving(&[]).exits(0).json()["omitted"]["low_confidence"], 1);
    assert_eq!(project.scan_misbehaving(&["--min-confidence", "low"]).exits(1).each("findings", "confidence"), ["low"]);
}

#[test]
fn the_threshold_decides_the_exit_code() {
    let project = Project::new();
    project.misbehaving("").write("a.act", "say something of high severity");
    for (threshold, code) in [("info", 1), ("high", 1), ("critical", 0), ("never", 0)] {
        project.scan_misbehaving(&["--fail-on", threshold]).exits(code);
    }
}

#[test]
fn a_gap_makes_only_an_untrusted_scan_incomplete() {
    let project = Project::new();
    project.misbehaving("").write("a.act", "gap");
    assert_eq!(project.scan_misbehaving(&[]).exits(0).each("gaps", "path"), ["a.act"]);
    assert_eq!(project.scan_misbehaving(&["--untrusted"]).exits(3).json()["complete"], false);
}

#[test]
fn a_report_can_go_to_a_file() {
    let project = Project::new();
    let printed = project.write("a.py", leak(1)).scan_secrets(&[]).stdout;
    assert_eq!(project.scan_secrets(&["-o", "report.json"]).exits(1).stdout, "");
    assert_eq!(std::fs::read_to_string(project.path("report.json")).unwrap(), printed);
}
