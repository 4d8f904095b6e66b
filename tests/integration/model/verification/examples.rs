//! The team's standard: how it is read, and which of it a reviewer is shown.

use serde_json::{Value, json};

use super::{first_does, gives, last_request, part, read, score, verify};
use crate::model::server::calls;
use crate::model::{assert_has, clean_project};

fn record(kind: &str, language: &str, severity: &str, description: &str) -> Value {
    json!({"type": kind, "language": language, "severity": severity, "description": description, "code": "a()\nb()"})
}

#[test]
fn the_prompt_has_built_in_examples_of_its_area_and_the_projects_language() {
    let server = first_does(gives(4));
    assert_eq!(part(&verify(&server, &clean_project(), ""))["examples"]["built_in"], true);
    let prompt = last_request(&server).prompt();
    assert_has(&prompt, "Bad (Python, low): Vague names");
    assert_has(&prompt, "Good (Python, low)");
    assert!(!prompt.contains("catch-all"), "{prompt}");
}

#[test]
fn a_folder_replaces_them_and_is_searched_by_language_type_severity_and_words() {
    let project = clean_project();
    let list = json!([
        record("bad", "python", "high", "one: retry with no timeout"),
        record("bad", "golang", "low", "two: retry"),
        record("good", "any", "low", "three: locks"),
    ]);
    let mut untidy = record(" Good", "PY", "Medium", "four: café timeouts");
    (untidy["code"], untidy["Area"], untidy["id"]) = (json!("a()\r\nb()"), json!("Known errors"), json!(4));
    project.write("../standard/a.json", list.to_string()).write("../standard/README.md", "Ours.");
    project.write("../standard/deep/B.JSON", format!("\u{feff}{untidy:#}\n\n").replace('\n', "\r\n"));
    project.write("../standard/.vscode/settings.json", "{}");
    let cases = [
        (json!({"query": "retry timeout", "type": "bad"}), "one two"),
        (json!({"query": "retry"}), "two one"),
        (json!({"query": "", "language": "Go"}), "two three"),
        (json!({"query": "", "language": "Python", "type": "good"}), "three four"),
        (json!({"query": "", "severity": "medium"}), "one four"),
        (json!({"query": "sockets"}), ""),
    ];
    let searches: Vec<_> = cases.iter().map(|(arguments, _)| ("find_examples", arguments.clone())).collect();
    let server = first_does(vec![calls(&searches), read("app.py"), score(4)]);
    let run = verify(&server, &project, "--examples ../standard");
    assert_eq!(part(run.exits(0))["examples"], json!({"built_in": false, "count": 4}));

    let request = last_request(&server);
    let results = request.said_by("tool");
    for (result, (arguments, expected)) in results.iter().zip(&cases) {
        let names: Vec<_> = result.lines().filter_map(|line| line.split(": ").nth(1)).collect();
        assert_eq!(names.join(" "), *expected, "{arguments}");
    }
    assert_has(&results[3], "Good (Python, medium): four: café timeouts\n    a()\n    b()");
    assert_has(&results[5], "The languages are Go, Python, any.");
    let prompt = request.prompt();
    assert!(prompt.contains("one: retry") && !prompt.contains("four:") && !prompt.contains("Vague"), "{prompt}");
}

#[test]
fn a_bad_file_is_refused_before_anything_is_sent() {
    let (server, project) = (first_does(gives(4)), clean_project());
    let second_with = |field: &str, value: Value| {
        let mut records = [(); 2].map(|()| record("good", "Go", "low", "Fine."));
        records[1][field] = value;
        json!(records).to_string()
    };
    for (content, expected) in [
        (second_with("type", json!("ugly")), r#"record 2: `type` must be one of ["good","bad"]"#),
        (second_with("severity", json!(3)), "record 2: `severity` must be a string"),
        (second_with("language", json!(null)), "record 2: `language` is missing"),
        (second_with("description", json!(" ")), "record 2: `description` is empty"),
        (second_with("code", json!("x".repeat(8_001))), "record 2: `code` is over 8000"),
        (second_with("area", json!("speed")), "record 2: `area` must be one of"),
        ("[1]".to_owned(), "record 1: write an object"),
        ("[\n{".to_owned(), "line 2"),
        ("[]".to_owned(), "has no example"),
    ] {
        project.write("../team.json", content);
        verify(&server, &project, "--examples ../team.json").is_refused_with(&["team.json", expected]);
    }
    verify(&server, &project, "--examples ../absent").is_refused_with(&["--examples", "absent"]);
    assert!(server.requests().is_empty());
}

#[test]
fn a_packs_examples_replace_them_unless_the_user_names_others() {
    let (project, one) = (clean_project(), record("bad", "python", "high", "no timeout"));
    project.write("../plugins.toml", "[packs.acme]\nsource = 'acme'").write("../own.json", one.to_string());
    project.write("../acme/pack.toml", "name = 'acme'\nversion = '1.0.0'");
    project.write("../acme/examples/a.json", json!([one, one]).to_string());
    for (args, count) in [("", 2), (" --examples ../own.json", 1)] {
        let run = verify(&first_does(gives(4)), &project, &format!("--plugins ../plugins.toml{args}"));
        assert_eq!(part(run.exits(0))["examples"], json!({"built_in": false, "count": count}));
    }
}
