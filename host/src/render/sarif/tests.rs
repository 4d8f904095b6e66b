//! The facts that readers of SARIF depend on.

use serde_json::{Value, json};

use super::{MOST_RESULTS, write_log};
use crate::findings::{Finding, Report, Severity};
use crate::render::sample::{self, find, finding, report_of};

fn log(report: &Report, most_results: usize) -> Value {
    let mut out = Vec::new();
    write_log(report, most_results, &mut out, &|_, _| {}).unwrap();
    serde_json::from_slice(&out).unwrap()
}

/// Asserts the value at each JSON pointer into the log's run.
#[track_caller]
fn check(log: &Value, facts: &[(&str, Value)]) {
    for (pointer, expected) in facts {
        assert_eq!(log["runs"][0].pointer(pointer), Some(expected), "at {pointer}");
    }
}

#[test]
fn every_part_of_a_report_is_carried() {
    insta::assert_snapshot!(format!("{:#}", log(&sample::report(), MOST_RESULTS)));
}

#[test]
fn a_rule_stays_within_githubs_limits() {
    let mut report = sample::report();
    report.rules[0].help = "é".repeat(2000);
    report.rules[0].tags = "a a b c d e f g h i j CWE-1".split(' ').map(String::from).collect();
    check(
        &log(&report, MOST_RESULTS),
        &[
            ("/tool/driver/rules/1/fullDescription/text", json!("é".repeat(512))),
            (
                "/tool/driver/rules/1/properties/tags",
                json!(["security", "cwe-1", "a", "b", "c", "d", "e", "f", "g", "h"]),
            ),
        ],
    );
}

#[test]
fn two_plugins_may_use_one_rule_id() {
    let first = finding("eval", Severity::High, "Eval", find("a.py", "eval", "eval"));
    let second = Finding { plugin: "mine".into(), severity: Severity::Low, ..first.clone() };
    check(
        &log(&report_of(vec![first, second]), MOST_RESULTS),
        &[
            ("/results/0/ruleId", json!("mine/eval")),
            ("/results/1/ruleId", json!("rules/eval")),
            ("/results/1/ruleIndex", json!(1)),
            ("/tool/driver/rules/1/properties/security-severity", json!("8.0")),
        ],
    );
}

#[test]
fn a_capped_finding_has_a_rule_of_its_own_severity() {
    let mut report = sample::report();
    let high = report.findings[1].clone();
    report.findings =
        vec![Finding { severity: Severity::Medium, at_most: Some(Severity::Medium), ..high.clone() }, high];
    check(
        &log(&report, MOST_RESULTS),
        &[
            ("/results/0/ruleId", json!("python.sql-injection/medium")),
            ("/results/0/ruleIndex", json!(1)),
            ("/results/0/level", json!("warning")),
            ("/results/1/ruleId", json!("python.sql-injection")),
            ("/tool/driver/rules/0/properties/security-severity", json!("8.0")),
            ("/tool/driver/rules/1/properties/security-severity", json!("5.5")),
            ("/tool/driver/rules/1/defaultConfiguration/level", json!("warning")),
        ],
    );
}

#[test]
fn untrusted_text_is_no_link_and_no_other_uri() {
    let found = finding("r", Severity::Low, r"{0} \[a](https://b)", find("c:é #?%.py", "x", "x"));
    check(
        &log(&report_of(vec![found]), MOST_RESULTS),
        &[
            ("/results/0/message/text", json!(r"{{0}} \\\[a\](https://b)")),
            ("/results/0/locations/0/physicalLocation/artifactLocation/uri", json!("c%3A%C3%A9%20%23%3F%25.py")),
        ],
    );
}

#[test]
fn too_many_findings_lose_the_least_severe_and_say_so() {
    let found = |path, severity| finding(path, severity, "Message", find(path, "x", "x"));
    let log = log(&report_of(vec![found("a", Severity::Low), found("b", Severity::High)]), 1);
    check(&log, &[("/results/0/ruleId", json!("b")), ("/invocations/0/executionSuccessful", json!(false))]);
    assert!(log.to_string().contains("left out the 1 least severe"));
}
