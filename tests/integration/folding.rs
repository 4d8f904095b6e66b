//! One flaw is one finding, and like findings in one file are shown as one.

use serde_json::{Value, json};

use crate::baselines::{FILE, create, entries, prune};
use crate::git::{commit, repository};
use crate::shards;
use crate::support::Project;

const RULES: &str = "rules:
  - {id: any-call, languages: [python], severity: WARNING, message: Any, pattern: run(...), metadata: {yields-to: CWE-1}}
  - id: flow
    languages: [python]
    severity: ERROR
    message: Flow
    mode: taint
    pattern-sources: [{pattern: source()}]
    pattern-sinks: [{pattern: run(...)}]
    metadata: {cwe: CWE-1}
";
const OWN_RULES: &[&str] = &["--scanners", "rules", "--rules", "../rules.yaml"];
const FLOW: &str = "run(source())\n";
const FOLDED: &str = "flow rules/any-call";

fn project() -> Project {
    let project = repository();
    project.write("../rules.yaml", RULES);
    project
}

/// Each finding is its rule, and those that it names. Shards agree with a whole scan.
#[track_caller]
fn check(project: &Project, args: &[&str], expected: &[&str]) {
    let describe = |finding: &Value| {
        let names = [&finding["rule_id"]].into_iter().chain(finding["also_found_by"].as_array().unwrap());
        Vec::from_iter(names.filter_map(Value::as_str)).join(" ")
    };
    let report = shards::check(project, &[2], &[OWN_RULES, args].concat());
    assert_eq!(Vec::from_iter(report["findings"].as_array().unwrap().iter().map(describe)), expected);
}

#[test]
fn a_finding_yields_only_to_one_that_counts_for_as_much() {
    let project = project();
    check(project.write("a.py", FLOW), &[], &[FOLDED]);
    for (settings, expected) in [
        ("severity = {flow = 'low'}", &["any-call", "flow"][..]),
        ("[[overrides]]\npaths = ['a.py']\nseverity = {any-call = 'critical'}", &["any-call", "flow"]),
        ("[[overrides]]\npaths = ['a.py']\ndisable_rules = ['flow']", &["any-call"]),
    ] {
        check(project.write("agentsec.toml", settings), &[], expected);
    }
}

#[test]
fn a_comment_on_a_call_does_not_cover_a_flow_into_it() {
    for (rule, expected) in [("flow", &[][..]), ("any-call", &[FOLDED])] {
        check(project().write("a.py", format!("run(source())  # nosemgrep: {rule}\n")), &[], expected);
    }
}

#[test]
fn a_call_that_gains_a_flow_is_new_and_one_that_loses_it_is_not() {
    let (safe, flawed) = ("a = other()\nrun(a)\n", "a = source()\nrun(a)\n");
    for (before, now, expected) in [(safe, flawed, &[FOLDED][..]), (flawed, safe, &[]), (flawed, flawed, &[])] {
        let project = project();
        commit(&project, &[("a.py", before)]);
        create(&project, OWN_RULES).exits(0);
        project.write("a.py", format!("\n{now}"));
        check(&project, &["--baseline", FILE], expected);
        check(&project, &["--diff", "HEAD"], expected);
    }
}

#[test]
fn a_baseline_from_before_a_fold_still_accepts_and_keeps_its_entries() {
    let (project, text) = (project(), "a = other()\nrun(a)\n");
    project.write("a.py", format!("{}{text}", text.replace("other", "source")));
    create(project.write("../rules.yaml", RULES.replace("yields-to", "other")), OWN_RULES).exits(0);
    let before = entries(&project);
    check(project.write("../rules.yaml", RULES), &["--baseline", FILE], &[]);
    prune(&project, OWN_RULES).exits(0);
    assert_eq!((before.len(), entries(&project)), (3, before));
}

#[test]
fn a_run_is_shown_once_to_people_and_in_full_to_programs() {
    let project = project();
    project.write("a.py", "run(a)\nrun(b)\n\nrun(c)\n");
    let scan = |format| project.scan(&[OWN_RULES, &["--format", format]].concat());
    for (format, once, parts) in [
        ("text", "medium[any-call]", ["in this file: 2 more on lines 2 and 4", "3 findings"]),
        ("markdown", "### <a", ["</a>F2 at `a.py:2", "</a>F3 at `a.py:4"]),
    ] {
        let run = scan(format);
        run.prints(&parts);
        assert_eq!(run.stdout.matches(once).count(), 1, "{}", run.stdout);
    }
    assert_eq!(scan("json").each("findings", "rule_id").len(), 3);
    assert_eq!(scan("sarif").json()["runs"][0]["results"][2]["ruleId"], json!("any-call"));
}
