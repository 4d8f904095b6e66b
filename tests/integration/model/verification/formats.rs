//! Each format shows the scores and the errors, keeps untrusted text as text, and holds no secret.

use pulldown_cmark::{Event, Options, Parser, Tag};
use serde_json::json;

use super::{AREAS, command, fault, first_does, read, render, score, verify};
use crate::model::server::call;
use crate::model::{assert_has, clean_project, leaky_project};
use crate::support::{Run, leak, token};

const FORMATS: [&str; 5] = ["text", "markdown", "html", "sarif", "json"];

#[test]
fn each_format_is_the_same_from_a_run_and_from_its_json() {
    let (server, project) = (first_does(vec![read("app.py"), fault(json!({})), score(3)]), leaky_project());
    let run = verify(&server, &project, "--min-score 16");
    for format in ["text", "markdown", "html", "sarif"] {
        let args = format!("--no-model-cache --min-score 16 --format {format}");
        let direct = Run::from(command(&server, &project, &args).output().unwrap());
        direct.exits(1).prints(&AREAS);
        direct.prints(&["15 of 20", "falls short", "No such invoice", "An unknown id raises.", "Answer with 404."]);
        direct.prints(&["app.py", "settings.py"]);
        // JSON holds neither the folder nor the date.
        let unstamped =
            |text: &str| text.split_inclusive('\n').filter(|it| !it.contains("class=\"stamp")).collect::<String>();
        assert_eq!(unstamped(&direct.stdout), unstamped(&render(&project, &run, format).stdout));
    }
    render(&project, &run, "html").prints(&["Copy fix prompt", "A code review reports an error at app.py:2."]);
    let sarif = &render(&project, &run, "sarif").json()["runs"][0];
    let (result, rules) = (&sarif["results"][0], sarif["tool"]["driver"]["rules"].as_array().unwrap());
    let rule = rules.iter().find(|rule| rule["id"] == "verify.code-quality").unwrap();
    assert!(!rule["properties"].to_string().contains("security"), "{rule}");
    assert_eq!(result["ruleId"], "verify.code-quality");
    assert_eq!(result["locations"][0]["physicalLocation"]["region"]["startLine"], 2);
}

#[test]
fn markup_in_any_text_stays_text() {
    let markup = "<img src=x> [a](b) | \u{1b}[2J\n```\n::error::x\n# Forged ##[error]";
    let (project, path) = (clean_project(), "[a](b)&amp;.py");
    project.write(path, "show('<img src=x> ```')\n").write("[c](d).py", "x = 1\n");
    let texts = json!({
        "path": path, "start_line": 1, "end_line": 1, "quote": "<img src=x>",
        "title": markup, "explanation": markup, "fix": markup,
    });
    let conclusion = call("submit_score", json!({"score": 1, "rationale": markup}));
    let run = verify(&first_does(vec![read(path), fault(texts), conclusion]), &project, "");
    let [text, markdown, html] = ["text", "markdown", "html"].map(|it| render(&project, run.exits(0), it).stdout);
    for output in [&text, &markdown, &html] {
        assert_has(output, "Forged");
        assert!(!output.contains('\u{1b}') && !output.contains("##["), "{output}");
    }
    assert!(text.lines().chain(markdown.lines()).all(|line| !line.trim_start().starts_with("::")));
    assert!(!html.contains("<img") && !html.contains(" style=") && !html.contains("(b)&amp;.py"), "{html}");
    for event in Parser::new_ext(&markdown, Options::ENABLE_TABLES) {
        let is_live = matches!(event, Event::Html(_) | Event::InlineHtml(_) | Event::Start(Tag::Link { .. }));
        assert!(!is_live, "{event:?}");
    }
}

#[test]
fn no_secret_is_in_a_request_or_a_report() {
    let project = leaky_project();
    let example = json!({"type": "bad", "language": "py", "severity": "high", "description": "A key", "code": leak(2)});
    project.write("../team.json", example.to_string());
    let said = format!("It holds {}", token(1));
    let texts = json!({
        "path": "settings.py", "start_line": 1, "end_line": 1, "quote": "key = \"***\"",
        "title": said, "explanation": said, "fix": said,
    });
    let server = first_does(vec![
        read("settings.py"),
        call("find_examples", json!({"query": "key"})),
        fault(texts),
        call("submit_score", json!({"score": 1, "rationale": said})),
    ]);
    let run = verify(&server, &project, "--examples ../team.json");
    let reports = FORMATS.map(|format| render(&project, run.exits(0), format).stdout).concat();
    // A model's own turns go back to it as they came.
    let requests = server.requests();
    let sent: String =
        requests.iter().flat_map(|it| ["system", "user", "tool"].map(|role| it.said_by(role).concat())).collect();
    assert_has(&reports, "It holds **");
    assert_has(&sent, "A key\n    key = \"");
    for output in [&reports, &sent, &run.stdout, &run.stderr] {
        assert!(!output.contains(&token(1)) && !output.contains(&token(2)), "{output}");
    }
}
