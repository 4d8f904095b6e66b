//! The review by a model, against a scripted server: no hit is lost, no secret is sent, no failure looks clean.

mod access;
mod baselines;
mod cache;
mod checklists;
mod context;
mod copilot;
mod detection;
mod failures;
mod findings;
mod habits;
mod learning;
mod navigation;
mod planning;
mod privacy;
mod providers;
mod records;
mod sandbox;
mod saved;
pub mod server;
mod skills;
mod steps;
mod streams;
mod threats;
mod tools;
mod verdicts;
mod verification;
mod wire;

use serde_json::{Value, json};

use self::server::{Answer, Request, call, calls};
use crate::support::{Project, Run, leak};

/// No plugin finds the missing check of ownership on line 2.
const APP: &str = "def invoice(request, id):\n    return Invoice.objects.get(id=id)\n";

fn clean_project() -> Project {
    let project = Project::new();
    project.write("app.py", APP);
    project
}

/// Has one critical hit, at `settings.py:1`.
fn leaky_project() -> Project {
    let project = clean_project();
    project.write("settings.py", leak(1));
    project
}

fn verdict(status: &str) -> Answer {
    call("submit_verdict", json!({"status": status, "reason": format!("It is {status}.")}))
}

/// The steps of an assessor, followed by the least that ends its search properly.
fn search(steps: impl IntoIterator<Item = Answer>) -> Vec<Answer> {
    let read = call("read_file", json!({"path": "app.py", "start_line": 1}));
    steps.into_iter().chain([read, calls(&closing("I read app.py."))]).collect()
}

/// The calls that leave each item of the OWASP Top 10 not assessed, and end the search.
fn closing(account: &str) -> Vec<(&'static str, Value)> {
    let items = (1..=10).map(|number| unassessed(&format!("A{number:02}")));
    items.chain([("finish_review", json!({"summary": account}))]).collect()
}

fn unassessed(item: &str) -> (&'static str, Value) {
    ("assess_item", json!({"item": item, "status": "NOT_ASSESSED", "reason": "It does not apply."}))
}

fn verdicts(statuses: &[&str]) -> Answer {
    let verdict = |(claim, status)| json!({"claim": claim, "status": status, "reason": format!("It is {status}.")});
    call("submit_verdicts", json!({"verdicts": Vec::from_iter((1..).zip(statuses).map(verdict))}))
}

/// A model that confirms each claim, and as an assessor of any skill reads its first file and finds nothing.
fn agreeable(request: &Request) -> Answer {
    if request.offers("submit_verdicts") {
        return verdicts(&vec!["confirmed"; request.prompt().matches("\nPlace: ").count()]);
    } else if !request.is_assessor() {
        return request.routine_answer().unwrap_or_else(|| verdict("confirmed"));
    }
    let prompt = request.prompt();
    let listed =
        |heading| prompt.lines().skip_while(move |line| *line != heading).skip(1).take_while(|line| !line.is_empty());
    let firsts = |heading| listed(heading).map(|line| line.split(' ').next().unwrap().to_owned()).collect::<Vec<_>>();
    if request.said_by("tool").is_empty() {
        return call("read_file", json!({"path": firsts("Your share of its files:")[0]}));
    }
    let items = firsts("The checklist:").into_iter().map(|item| unassessed(&item));
    calls(&items.chain([("finish_review", json!({"summary": "Nothing."}))]).collect::<Vec<_>>())
}

/// One field of each item of a list.
fn each(list: &Value, field: &str) -> Vec<String> {
    list.as_array().unwrap().iter().map(|item| text(&item[field])).collect()
}

/// The arguments that report the flaw in [`APP`], with some of them changed.
fn flaw(changes: Value) -> Value {
    let mut flaw = json!({
        "path": "app.py", "start_line": 1, "end_line": 2, "quote": "Invoice.objects.get(id=id)",
        "cwe": 639, "severity": "high", "message": "Anyone can read any invoice.",
    });
    flaw.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    flaw
}

/// Each finding as `PATH ORIGIN VERDICT`.
fn outcomes(run: &Run) -> Vec<String> {
    let report = run.json();
    let status = |it: &Value| it["verdict"]["status"].as_str().unwrap_or("unasked").to_owned();
    let outcome = |it: &Value| [text(&it["path"]), text(&it["origin"]), status(it)].join(" ");
    report["findings"].as_array().unwrap().iter().map(outcome).collect()
}

fn text(value: &Value) -> String {
    value.as_str().unwrap_or_else(|| panic!("{value} is not a string")).to_owned()
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "`{part}` is missing from: {text}");
}

#[track_caller]
fn assert_incomplete(run: &Run, reason: &str) {
    assert_eq!(run.json()["complete"], false);
    assert_has(&run.each("failures", "reason").join("\n"), reason);
}
