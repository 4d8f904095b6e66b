//! A bad result goes back to the model with the reason, and only its correction is kept.

use super::*;

#[test]
fn a_bad_plan_is_corrected() {
    let parts = |last| json!({"subsystems": [part("A", "."), part("B", "."), last]});
    for (changes, reason) in [
        (json!({"subsystems": [part("A", ".")]}), "give 3 to 7"),
        (parts(part("C", "app")), "`app` is not a file or folder"),
        (parts(part("b", ".")), "`b` twice"),
        (json!({"flows": [{"from": "API", "to": "Queue", "data": "Jobs"}]}), "`Queue`, which is not one of"),
        (
            json!({"trust_boundaries": [{"name": "A", "elements": ["API"]}, {"name": "B", "elements": ["API"]}]}),
            "twice",
        ),
    ] {
        let server = script(vec![plan(changes), plan(json!({}))], Vec::new(), Vec::new());
        let run = model(&server, &leaky_project(), "");
        assert_has(&answer(&server, 1), reason);
        assert_eq!(
            each(&run.exits(0).json()["threat_model"]["design"]["subsystems"], "name"),
            ["Views", "Settings", "All"]
        );
    }
}

#[test]
fn a_bad_threat_is_corrected() {
    let citing = |path, line, quote| json!({"citations": [{"path": path, "line": line, "quote": quote}]});
    let cases = [
        (citing("app.py", 2, "eval(request.body)"), "is not in that file"),
        (citing("app.py", 9, "Invoice.objects.get(id=id)"), "between 1 and 2"),
        (citing("../auth.py", 1, "def login(request):"), "is not a file of the project"),
        (json!({"citations": []}), "give 1 to 6 `citations`"),
        (json!({"techniques": ["T1190", "T9999"]}), "`T9999` is not a current technique"),
        (json!({"findings": [1]}), "`settings.py`, which you do not cite"),
        (json!({"findings": [2]}), "there is no finding 2"),
        (json!({"dread": dread([11, 1, 1, 1, 1])}), "damage is 11"),
        (json!({"element": "Queue"}), "not one of: Customer, API, Data"),
        (json!({"fields": {"colour": "red"}}), "no card adds the field"),
        (json!({"fields": {"owasp_llm": "LLM11"}}), "not one of: LLM01:2026"),
    ];
    let steps = cases.iter().zip(0..).flat_map(|((changes, _), number)| {
        [threat(changes.clone()), threat(json!({"title": format!("Corrected {number}")}))]
    });
    let server = finding(steps.collect());
    let run = model(&server, &leaky_project(), "");
    for (index, (_, reason)) in cases.iter().enumerate() {
        assert_has(&answer(&server, 2 + 2 * index), reason);
    }
    let expected: Vec<_> = (0..cases.len()).map(|number| format!("Corrected {number}")).collect();
    assert_eq!(each(&threats(run.exits(0)), "title"), expected);
    assert_eq!(run.json()["review"]["rejected_findings"], 3);
}

#[test]
fn a_search_must_read_and_the_last_must_span_subsystems() {
    let across =
        [json!({"subsystems": ["Views", "views"]}), json!({"subsystems": ["Views", "All"], "builds_on": ["TH9"]})];
    let server = script(vec![plan(json!({}))], vec![finish()], across.map(threat).into());
    let run = model(&server, &leaky_project(), "");
    assert_has(&answer(&server, 2), "you have read no file yet");
    assert_has(&answer(&server, 9), "needs two or more");
    assert_has(&answer(&server, 10), "`TH9`, which is not one of");
    assert_eq!(threats(run.exits(0)), json!([]));
}

#[test]
fn a_field_of_a_card_is_a_column_only_if_a_threat_has_it() {
    let project = leaky_project();
    let card =
        "---\nname: privacy\nadds_fields: [team, {name: data, title: Data class, values: [Personal]}]\n---\nAsk.";
    project.write("../cards/privacy.md", card);
    let server = finding(vec![threat(json!({"fields": {"data": "personal", "team": "", "owasp_llm": null}}))]);
    let run = Run::from(command(&server, &project, "--skills-dir ../cards --format markdown").output().unwrap());
    run.exits(0).prints(&["| Severity | DREAD | Data class |\n", "| high | 7.4 | Personal |\n"]);
    assert_has(&server.requests()[1].body["tools"].to_string(), r#""enum":["Personal"]"#);
    assert_has(&server.requests()[1].prompt(), "privacy");

    project.write("../cards/privacy.md", card.replace("team", "our team"));
    model(&server, &project, "--skills-dir ../cards").is_refused_with(&["privacy.md", "adds_fields"]);
}
