//! Each format is made from the JSON alone, and markup in any text stays text.

use pulldown_cmark::{Event, Options, Parser, Tag};

use super::*;

const MARKUP: &str = "\"]<img src=x>|[a](//b)\n::x \u{1b}[2J```##[y]";

fn render(project: &Project, format: &str) -> String {
    let run =
        Run::from(project.command().args(["report", "render", "../it.json", "--format", format]).output().unwrap());
    assert_has(&run.stdout, "Any invoice");
    run.stdout
}

#[test]
fn markup_stays_text() {
    let project = leaky_project();
    project.write("app.py", format!("# {}\nInvoice.objects.get(id=id)\n", MARKUP.replace('\n', " ")));
    let [one, two, three] = [1, 2, 3].map(|number| format!("{number}{MARKUP}"));
    let plan = plan(json!({
        "name": MARKUP, "purpose": MARKUP,
        "subsystems": ([&one, &two, &three].map(|name| json!({"name": name, "purpose": MARKUP, "paths": ["."]}))),
        "elements": [{"name": one, "kind": "actor"}, {"name": two, "kind": "store"}],
        "flows": [{"from": one, "to": two, "data": MARKUP}],
        "trust_boundaries": [{"name": MARKUP, "elements": [two]}],
    }));
    let threat = threat(json!({
        "title": format!("Any invoice {MARKUP}"), "element": two, "scenario": MARKUP, "impact": MARKUP,
        "mitigation": MARKUP, "test": {"given": MARKUP, "when": MARKUP, "then": MARKUP},
    }));
    let [finish, summary] = ["finish_subsystem", "finish_model"].map(|tool| call(tool, json!({"summary": MARKUP})));
    let search = vec![threat, finish];
    let server = Server::in_order([vec![plan], search.clone(), search.clone(), search, vec![summary]].concat());
    project.write("../it.json", &model(&server, &project, "").exits(0).stdout);

    let [text, markdown, html] = ["text", "markdown", "html"].map(|format| render(&project, format));
    for output in [&text, &markdown, &html] {
        assert!(!output.contains('\u{1b}') && !output.contains("##["), "{output}");
        assert!(output.lines().all(|line| !line.trim_start().starts_with("::")), "{output}");
    }
    assert!(!html.contains("<img") && !html.contains(" style=") && html.contains("<svg class=\"diagram\""));
    for event in Parser::new_ext(&markdown, Options::ENABLE_TABLES) {
        let is_live = match &event {
            Event::InlineHtml(tag) => !["<a id=\"f1\">", "</a>"].contains(&&**tag),
            Event::Start(Tag::Link { dest_url, .. }) => !dest_url.starts_with("https://cwe.mitre.org/"),
            other => matches!(other, Event::Html(_)),
        };
        assert!(!is_live, "{event:?}");
    }
    let charts: Vec<_> = markdown.split("```mermaid\n").skip(1).map(|it| it.split_once("```").unwrap().0).collect();
    assert_eq!(charts.iter().map(|chart| chart.lines().count()).collect::<Vec<_>>(), [7, 6]);
    assert!(charts.iter().all(|chart| !chart.contains('<') && !chart.contains("\"]#")), "{charts:?}");
}

#[test]
fn each_format_shows_the_threat_and_that_work_is_missing() {
    let project = leaky_project();
    let citations = json!([
        {"path": "app.py", "line": 2, "quote": "Invoice.objects.get"}, {"path": "settings.py", "line": 1, "quote": "key = \"*\""},
    ]);
    let server = Server::in_order([plan(json!({})), threat(json!({"findings": [1], "citations": citations}))]);
    project.write("../it.json", &model(&server, &project, "--max-llm-calls 2").exits(3).stdout);
    for (format, parts) in [
        ("text", ["high[TH1]", "Rests on: F1", "1 threat in what was checked", "is incomplete"]),
        ("markdown", ["e0 ==>|\"An id\"| e1", "g0 --> t0[\"TH1 Any", "  Given two customers", "is incomplete"]),
        ("html", ["class=\"flow crosses\"", "<mark>Invoice.objects.get</mark>", "href=\"#F1\"", "is incomplete"]),
    ] {
        let output = render(&project, format);
        parts.iter().for_each(|part| assert_has(&output, part));
    }
    let sarif = &serde_json::from_str::<Value>(&render(&project, "sarif")).unwrap()["runs"][0];
    let result = &sarif["results"][1];
    assert_eq!((&result["ruleId"], &result["level"]), (&json!("threat.information-disclosure.high"), &json!("error")));
    assert_eq!(result["relatedLocations"][0]["physicalLocation"]["region"]["startLine"], 1);
    assert_eq!(sarif["invocations"][0]["executionSuccessful"], false);
}
