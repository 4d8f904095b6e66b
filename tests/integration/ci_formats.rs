//! The formats that CI systems read, and several formats from one scan.

use std::fs;

use serde_json::{Value, json};

use crate::support::{MISBEHAVING, Project, leak};

const RULES: &str = r#"rules:
  - id: "odd,id"
    languages: [python]
    severity: WARNING
    message: "100% sure\n::error::forged ##[error]too <b>[x](y)</b>"
    pattern: odd(...)
    metadata: {cwe: "CWE-89: SQL injection"}
"#;
const OWN_RULES: &[&str] = &["--scanners", "rules,secrets", "--no-builtin-rules", "--rules", "../rules.yaml"];

fn project() -> Project {
    let project = Project::new();
    project.write("../rules.yaml", RULES).write("a,b.py", "odd(\n  1)\n").write("keys.py", leak(1));
    project
}

#[test]
fn github_gets_one_command_for_each_finding_whatever_its_text() {
    let run = project().scan(&[OWN_RULES, &["--format", "github"]].concat());

    let lines: Vec<_> = run.exits(1).stdout.lines().collect();
    assert_eq!(lines.len(), 4, "{lines:#?}");
    assert!(lines[0].starts_with("::error file=keys.py,line=1,endLine=1,col=8,endColumn=34,title="), "{}", lines[0]);
    assert!(lines[1].starts_with("::warning file=a%2Cb.py,line=1,endLine=2,title="), "{}", lines[1]);
    assert!(lines[1].contains("odd%2Cid (medium)::100%25 sure"), "{}", lines[1]);
    assert!(lines[1].ends_with("%0Aa,b.py:1") && !lines[1].contains("##["), "{}", lines[1]);
    assert_eq!(lines[2..], ["agentsec: 2 findings.", "agentsec: Analysed: Python (2 files)."]);
}

#[test]
fn github_is_told_how_many_findings_it_will_not_annotate() {
    let project = Project::new();
    project.write("keys.py", (0..13).map(leak).collect::<String>());

    project.scan(&["--scanners", "secrets", "--format", "github"]).exits(1).prints(&["leaves 3 findings to this log"]);
}

#[test]
fn gitlab_gets_the_fields_that_its_schema_requires() {
    let report = project().scan(&[OWN_RULES, &["--format", "gitlab"]].concat()).exits(1).json();

    let scan = &report["scan"];
    assert_eq!([&report["version"], &scan["type"], &scan["status"]], ["15.0.7", "sast", "success"]);
    assert_eq!([&scan["analyzer"]["vendor"]["name"], &scan["scanner"]["id"]], ["agentsec", "agentsec"]);
    assert!(humantime::parse_rfc3339(&format!("{}Z", scan["end_time"].as_str().unwrap())).is_ok());
    let [secret, odd] = report["vulnerabilities"].as_array().unwrap().as_slice() else { panic!("{report:#}") };
    assert_eq!([&secret["severity"], &odd["severity"]], ["Critical", "Medium"]);
    assert_ne!(secret["id"], odd["id"]);
    assert_eq!(odd["location"], json!({"file": "a,b.py", "start_line": 1, "end_line": 2}));
    assert_eq!([&odd["identifiers"][1]["type"], &odd["identifiers"][1]["value"]], ["cwe", "89"]);
    assert!(odd["description"].as_str().unwrap().lines().all(|line| line.starts_with("    ")), "{odd:#}");
}

#[test]
fn a_failed_scan_does_not_look_clean_in_either() {
    let project = Project::new();
    project.misbehaving("").write("a.act", "panic here");
    let scan = |format| project.scan(&[MISBEHAVING, &["--format", format]].concat());

    scan("github").exits(3).prints(&[
        "::error title=The scan is incomplete::",
        "misbehaving",
        "0 findings, incomplete",
    ]);
    let report = scan("gitlab").exits(3).json();
    assert_eq!(report["scan"]["status"], "failure");
    assert!(report["scan"]["messages"].to_string().contains("misbehaving"));
}

#[test]
fn one_scan_writes_several_formats_and_the_next_does_not_scan_them() {
    let project = Project::new();
    project.write("keys.py", leak(1));
    let read = |name| fs::read_to_string(project.path(name)).unwrap();

    for _ in 0..2 {
        let copies = ["--also", "sarif=out.sarif", "--also", "github=-", "--also", "text=out.txt"];
        project.scan_secrets(&[&["-o", "out.json"], &copies[..]].concat()).exits(1).prints(&["::error file=keys.py"]);

        assert_eq!(serde_json::from_str::<Value>(&read("out.json")).unwrap()["coverage"]["files"], 1);
        assert_eq!(serde_json::from_str::<Value>(&read("out.sarif")).unwrap()["version"], "2.1.0");
        assert!(read("out.txt").contains("keys.py:1") && !read("out.txt").contains('\u{1b}'));
    }
}

#[test]
fn a_copy_that_cannot_be_written_is_refused_and_the_earlier_report_stays() {
    let project = Project::new();
    project.write("out.json", "earlier");
    let check = |args: &[&str], words: &[&str]| project.scan_secrets(args).is_refused_with(words);

    check(&["--also", "sarif"], &["sarif=agentsec.sarif"]);
    check(&["--also", "pdf=out.pdf"], &["`pdf` is not a format", "gitlab"]);
    check(&["--also", "sarif=-"], &["two formats", "`-`"]);
    check(&["-o", "out.json", "--also", "sarif=./out.json"], &["two formats", "out.json"]);
    check(&["-o", "out.json", "--also", "sarif=missing/out.sarif"], &["missing/out.sarif", "--also"]);
    assert_eq!(fs::read_to_string(project.path("out.json")).unwrap(), "earlier");
}
