//! How each OWASP item gets its status.

use serde_json::{Value, json};

use super::server::{Server, call, calls, error};
use super::{assert_has, clean_project, closing, flaw, leaky_project, verdict};
use crate::support::{Project, Run};

/// A judgment that quotes line 2 of `app.py`.
fn judged(item: &str, status: &str, changes: Value) -> (&'static str, Value) {
    let mut judgment = json!({
        "item": item, "status": status, "reason": "Because.",
        "path": "app.py", "line": 2, "quote": "Invoice.objects.get(id=id)",
    });
    judgment.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    ("assess_item", judgment)
}

/// The assessor reads `app.py`, makes these calls, and leaves the other items not assessed.
fn review(project: &Project, verifier: &str, made: &[(&'static str, Value)]) -> (Run, Vec<String>) {
    review_with(project, verifier, made, "")
}

fn review_with(project: &Project, verifier: &str, made: &[(&'static str, Value)], args: &str) -> (Run, Vec<String>) {
    let (mut items, read) = (closing("Done."), ("read_file", json!({"path": "app.py"})));
    let finish = items.pop().unwrap();
    let script = [calls(&[items, vec![read]].concat()), calls(made), calls(&[finish])];
    let server = Server::new([verdict(verifier)], script);
    (server.review(project, args), server.assessor_results().split_off(11))
}

/// Those that are assessed, each as `ID STATUS SEVERITY`.
fn standing(run: &Run) -> Vec<String> {
    let report = run.json();
    let items = report["review"]["frameworks"][0]["items"].as_array().unwrap();
    assert_eq!(items.len(), 10);
    let assessed = items.iter().filter(|item| item["status"] != "NOT_ASSESSED");
    assessed.map(|item| format!("{} {} {}", item["id"], item["status"], item["severity"]).replace('"', "")).collect()
}

#[test]
fn each_status_has_its_evidence() {
    let made = [
        ("report_finding", flaw(json!({"item": "A01"}))),
        judged("A01:2025", "FAIL", json!({"severity": "high"})),
        judged("A05", "PASS", json!({})),
        judged("A10", "PARTIAL", json!({"severity": "low"})),
    ];
    let (run, _) = review(&clean_project(), "confirmed", &made);
    assert_eq!(standing(&run), ["A01:2025 FAIL high", "A05:2025 PASS null", "A10:2025 PARTIAL low"]);
    let (report, evidence) =
        (run.json(), json!([{"path": "app.py", "line": 2, "quote": "Invoice.objects.get(id=id)"}]));
    let items = &report["review"]["frameworks"][0]["items"];
    assert_eq!((&items[0]["findings"][0], &items[4]["evidence"]), (&report["findings"][0]["fingerprint"], &evidence));

    assert_eq!(items[0]["assessed"], json!(["Because."]));

    let (run, _) = review(&clean_project(), "disproved", &made[..2]);
    assert!(standing(&run).is_empty());
}

#[test]
fn a_judgment_without_its_evidence_is_sent_back() {
    let project = clean_project();
    project.write("unread.txt", super::APP);
    let cases = [
        (judged("A05", "PASS", json!({"quote": null})), "PASS needs the `path`"),
        (judged("A05", "PASS", json!({"quote": "escape(everything)"})), "not in that file"),
        (judged("A05", "PASS", json!({"path": "unread.txt"})), "you have not read"),
        (judged("A05", "PARTIAL", json!({})), "needs a `severity`"),
        (judged("A05", "FAIL", json!({"severity": "high"})), "FAIL needs a finding"),
        (judged("B99", "PASS", json!({})), "must be one of A01:2025"),
    ];
    let (run, results) = review(&project, "confirmed", &cases.clone().map(|(call, _)| call));
    assert!(standing(&run).is_empty() && results.len() == cases.len());
    results.iter().zip(cases).for_each(|(result, (_, expected))| assert_has(result, expected));
}

#[test]
fn no_model_can_pass_an_item_over_a_hit() {
    for (verifier, expected) in [("confirmed", "A07:2025 FAIL critical"), ("disproved", "A07:2025 PARTIAL critical")] {
        let (run, _) = review(&leaky_project(), verifier, &[judged("A07", "PASS", json!({}))]);
        assert_eq!(standing(run.exits(1)), [expected]);
    }
}

#[test]
fn code_that_the_budget_leaves_out_is_a_failure_and_lets_nothing_pass() {
    let (project, made) = (clean_project(), [judged("A05", "PASS", json!({}))]);
    project.write("__init__.py", "");
    assert_eq!(review_with(&project, "confirmed", &made, "--untrusted").0.exits(0).json()["gaps"], json!([]));
    for (folder, is_failure, passed) in [("tests", false, &["A05:2025 PASS null"][..]), ("zoo", true, &[])] {
        (0..45).for_each(|number| _ = project.write(format!("{folder}/{number}.py"), "pass\n"));
        let (run, _) = review_with(&project, "confirmed", &made, "--max-llm-calls 3 --allow-incomplete");
        assert_eq!(run.each("failures", "reason").iter().any(|it| it.contains("shares went unreviewed")), is_failure);
        assert_eq!(standing(&run), passed);
        assert_has(&run.each("gaps", "reason")[0], "no assessor read");
    }
}

#[test]
fn a_finding_with_no_item_goes_by_its_cwe_or_else_withholds_each_pass() {
    for (cwe, severity, verifier, expected) in [
        (89, "critical", "confirmed", &["A01:2025 PASS null", "A05:2025 FAIL critical"][..]),
        (8, "critical", "confirmed", &[]),
        (8, "critical", "disproved", &["A01:2025 PASS null", "A05:2025 PASS null"]),
        (8, "low", "confirmed", &["A01:2025 PASS null", "A05:2025 PASS null"]),
    ] {
        let finding = ("report_finding", flaw(json!({"cwe": cwe, "severity": severity})));
        let made = [finding, judged("A01", "PASS", json!({})), judged("A05", "PASS", json!({}))];
        assert_eq!(standing(&review(&clean_project(), verifier, &made).0), expected, "CWE-{cwe}");
    }
}

#[test]
fn an_imported_hit_fails_the_item_of_its_cwe() {
    let place = json!({"physicalLocation": {"artifactLocation": {"uri": "app.py"}}});
    let hit = json!({"ruleId": "sql", "level": "error", "locations": [place], "properties": {"tags": ["CWE-89"]}});
    let project = clean_project();
    project.write("../a.sarif", json!({"runs": [{"tool": {"driver": {"name": "a"}}, "results": [hit]}]}).to_string());
    let (run, _) = review_with(&project, "confirmed", &[judged("A05", "PASS", json!({}))], "--import-sarif ../a.sarif");
    assert_eq!(standing(&run), ["A05:2025 FAIL high"]);
}

#[test]
fn an_assessor_that_fails_keeps_what_it_judged_and_passes_nothing_else() {
    let script = [
        call("read_file", json!({"path": "app.py"})),
        calls(&[judged("A05", "PASS", json!({}))]),
        error(400, "cyber_policy", "No."),
    ];
    assert_eq!(standing(Server::new([], script).review(&clean_project(), "").exits(3)), ["A05:2025 PASS null"]);
}
