//! What the real binary prints, in each format.

use serde_json::json;

use crate::support::{Project, Run, leak, token};

fn project() -> Project {
    let project = Project::new();
    project
        .write("src/my séttings.py", format!("import os\n{}DEBUG = True\n", leak(1)))
        .write("web/app.js", format!("/* 😀 */ const key = '{}'; // \x1b[2J\u{202e}\n", token(2)))
        .write("logo.png", b"\x89PNG\r\n\x1a\n\0\0");
    project
}

#[test]
fn text_shows_each_finding_in_its_source() {
    let run = project().scan(&["--scanners", "secrets"]);
    insta::assert_snapshot!(run.exits(1).stdout);
    assert_eq!(run.stderr, "", "a pipe gets no progress bar");
}

#[test]
fn text_says_when_a_scan_is_clean_and_when_it_is_incomplete() {
    let project = Project::new();
    project.write("app.py", "print()\n").write("helper.bin", b"\x7fELF\0\0\0\0");
    insta::assert_snapshot!("clean", project.scan(&["--scanners", "secrets"]).exits(0).stdout);
    insta::assert_snapshot!("incomplete", project.scan(&["--scanners", "secrets", "--untrusted"]).exits(3).stdout);
}

#[test]
fn colour_follows_the_environment() {
    let project = project();
    for (variables, coloured) in
        [(&[][..], false), (&["CLICOLOR_FORCE"], true), (&["CLICOLOR_FORCE", "NO_COLOR"], false)]
    {
        let mut command = project.command();
        command.args(["scan", "--scanners", "secrets"]).envs(variables.iter().map(|name| (name, "1")));
        let run = Run::from(command.output().unwrap());
        assert_eq!(run.exits(1).stdout.contains('\x1b'), coloured, "with {variables:?}");
        assert!(!run.stdout.contains("\x1b[2J"));
    }
}

#[test]
fn sarif_has_what_code_scanning_needs() {
    let project = project();
    let fingerprints = project.scan_secrets(&[]).each("findings", "fingerprint");
    let log = project.scan(&["--scanners", "secrets", "--format", "sarif"]).exits(1).json();
    assert_eq!(log["version"], "2.1.0");
    for (pointer, expected) in [
        ("/columnKind", json!("unicodeCodePoints")),
        ("/invocations/0/executionSuccessful", json!(true)),
        ("/tool/driver/rules/0/id", json!("secrets.gitlab-token")),
        ("/tool/driver/rules/0/shortDescription/text", json!("GitLab token")),
        (
            "/tool/driver/rules/0/properties",
            json!({ "tags": ["security", "cwe-798", "A07:2025"], "precision": "high", "security-severity": "9.5" }),
        ),
        ("/results/0/ruleId", json!("secrets.gitlab-token")),
        ("/results/0/partialFingerprints", json!({ "agentsec/v1": fingerprints[0] })),
        ("/results/0/locations/0/physicalLocation/artifactLocation/uri", json!("src/my%20s%C3%A9ttings.py")),
        (
            "/results/1/locations/0/physicalLocation/region",
            json!({ "startLine": 1, "startColumn": 22, "endLine": 1, "endColumn": 48 }),
        ),
    ] {
        assert_eq!(log["runs"][0].pointer(pointer), Some(&expected), "at {pointer}");
    }
}

#[test]
fn sarif_says_when_a_scan_is_incomplete() {
    let project = Project::new();
    project.write("helper.bin", b"\x7fELF\0\0\0\0");
    let log = project.scan(&["--scanners", "secrets", "--format", "sarif", "--untrusted"]).exits(3).json();
    let invocation = &log["runs"][0]["invocations"][0];
    assert_eq!(invocation["executionSuccessful"], false);
    let notification = &invocation["toolExecutionNotifications"][0];
    assert_eq!(notification["level"], "error");
    assert_eq!(notification["locations"][0]["physicalLocation"]["artifactLocation"]["uri"], "helper.bin");
}

#[test]
fn a_step_of_a_trace_has_the_masked_lines_around_it_and_shards_agree() {
    let project = Project::new();
    project.misbehaving("").write("vault.act", "open-sesame\nsecret vault.act 0 11\n");
    for number in 0..6 {
        let flow = format!("1\nopen-sesame\n3\nflow vault.act {number} 11\n5\n6 open-sesame\n");
        project.write(format!("{number}.act"), flow);
    }
    let findings = project.scan_misbehaving(&[]).json()["findings"].take();
    let step = &findings[0]["trace"][0]["excerpt"];
    assert_eq!([&step["before"], &step["after"]], ["1\n***********\n", "\n6 ***********"]);
    assert_eq!(findings[0]["excerpt"].get("before"), None);

    let files = ["../1.json", "../2.json", "../3.json"];
    for (number, file) in (1..).zip(files) {
        project.scan_misbehaving(&["--shard", &format!("{number}/3"), "-o", file]);
    }
    let merged = project.command().args(["report", "merge", "--format", "json"]).args(files).output().unwrap();
    assert_eq!(Run::from(merged).json()["findings"], findings);
}
