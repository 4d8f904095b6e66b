//! `--revise`: a follow-up changes only what the model hands in, all of it or none, and the earlier report stays.

use super::*;
use crate::model::server::error;
use crate::support::token;

/// `../first.json` has TH1 and TH2 in the subsystem Views, and TH3, which builds on both.
fn modelled() -> (Project, Run) {
    let project = leaky_project();
    let first = vec![threat(json!({})), threat(json!({"title": "Second"}))];
    let across = threat(json!({"title": "Third", "subsystems": ["Views", "All"], "builds_on": ["TH1", "TH2"]}));
    let run = model(&script(vec![plan(json!({}))], first, vec![across]), &project, "");
    project.write("../first.json", &run.exits(0).stdout);
    (project, run)
}

fn follow_up(project: &Project, args: &str, text: &str, steps: Vec<Answer>) -> (Run, Server) {
    let server = Server::in_order(steps);
    let mut command = command(&server, project, &format!("--format json --revise {args}"));
    (command.args(["--follow-up", text]).output().unwrap().into(), server)
}

fn done() -> Answer {
    call("finish_follow_up", json!({"answer": "It is <b>so</b>.", "summary": "Less to fix."}))
}

fn withdraw(id: &str) -> Answer {
    call("withdraw_threat", json!({"id": id, "reason": "A gateway stops it."}))
}

fn agentsec(project: &Project, args: &str) -> Run {
    project.command().args(args.split(' ')).output().unwrap().into()
}

#[test]
fn a_question_is_answered_from_a_saved_report_and_changes_nothing() {
    let (project, first) = modelled();
    let saved = || agentsec(&project, "report list --format json").each("reports", "id");
    let id = saved().remove(0);
    let steps = vec![call("read_threat", json!({"id": "th2"})), done()];
    let (run, server) = follow_up(&project, &id, &format!("Why TH2? My key is {}", token(5)), steps);

    let mut revised = run.exits(0).json()["threat_model"].take();
    let revisions = revised.as_object_mut().unwrap().remove("revisions").unwrap();
    assert_eq!(revised, first.json()["threat_model"]);
    assert_eq!([&revisions[0]["answer"], &revisions[0]["changed"]], [&json!("It is <b>so</b>."), &json!([])]);
    assert_has(&server.requests()[0].prompt(), "1| Why TH2? My key is ***");
    assert_has(&answer(&server, 1), "A customer counts through the ids.");
    assert!(!run.stdout.contains(&token(5)) && server.requests().len() == 2);
    assert_eq!(saved().len(), 2);
    assert_eq!(agentsec(&project, &format!("report render {id} --format json")).stdout, first.stdout);

    // What `read_threat` shows can be handed back, and is then no change.
    let same = call("report_threat", serde_json::from_str(&answer(&server, 1)).unwrap());
    let (run, server) = follow_up(&project, &id, "Sure?", vec![same, done()]);
    assert_has(&answer(&server, 1), "Recorded as TH2");
    assert_eq!(threats(&run), threats(&first));
}

#[test]
fn a_correction_keeps_ids_says_what_changed_and_never_reuses_an_id() {
    let (project, first) = modelled();
    let new = |quote, path| {
        threat(json!({"title": quote, "subsystems": ["All"], "citations": [{"path": path, "line": 1, "quote": quote}]}))
    };
    let steps = vec![
        withdraw("TH9"),
        withdraw("TH2"),
        threat(json!({"replaces": "TH1", "subsystems": ["Views"], "dread": dread([2; 5])})),
        new("an invented quote", "follow-up-1"),
        new("an open cache", "follow-up-1"),
        call("finish_follow_up", json!({"answer": "Done."})),
        done(),
    ];
    let (run, server) = follow_up(&project, "../first.json", "We have a gateway, and an open cache.", steps);
    for (request, part) in [(1, "no threat `TH9`"), (4, "is not in that file"), (6, "give a new `summary`")] {
        assert_has(&answer(&server, request), part);
    }
    let (now, before) = (threats(run.exits(0)), threats(&first));
    assert_eq!(each(&now, "id"), ["TH1", "TH3", "TH4"]);
    assert_eq!([&now[0]["severity"], &now[1]["builds_on"]], [&json!("low"), &json!(["TH1"])]);
    assert_eq!(
        [&now[0]["fingerprint"], &now[1]["fingerprint"]],
        [&before[0]["fingerprint"], &before[2]["fingerprint"]]
    );
    project.write("../second.json", &run.stdout);
    for format in ["text", "markdown", "html"] {
        let page = agentsec(&project, &format!("report render ../second.json --format {format}"));
        page.prints(&["We have a gateway", "Added TH4: an open cache", "Changed TH1", "Changed TH3", "Withdrew TH2"]);
        page.prints(&["A gateway stops it.", "Less to fix."]);
        assert!(format != "html" || !page.stdout.contains("<b>"));
    }

    let (run, server) = follow_up(&project, "../second.json", "It is closed.", vec![withdraw("TH4"), done()]);
    assert_has(&server.requests()[0].prompt(), "We have a gateway");
    project.write("../third.json", &run.exits(0).stdout);
    let (run, _) =
        follow_up(&project, "../third.json", "A new queue.", vec![new("A new queue", "follow-up-3"), done()]);
    assert_eq!(each(&threats(run.exits(0)), "id"), ["TH1", "TH3", "TH5"]);
}

#[test]
fn a_new_design_must_have_a_place_for_each_threat() {
    let (project, first) = modelled();
    let kept = |name| json!({"name": name, "purpose": "It does its part."});
    let design = json!({
        "name": "Billing", "purpose": "It shows invoices.", "app_type": "web", "trust_boundaries": [],
        "subsystems": [kept("Views"), kept("Settings"), part("Jobs", "app.py")],
        "elements": [{"name": "Clerk", "kind": "actor"}, {"name": "API", "kind": "process"}],
        "flows": [{"from": "Clerk", "to": "API", "data": "An id"}],
    });
    let steps = vec![call("revise_plan", design), done(), withdraw("TH3"), done()];
    let (run, server) = follow_up(&project, "../first.json", "Only clerks use it.", steps);
    assert_has(&answer(&server, 2), "a subsystem of TH3");
    let (now, before) = (&run.exits(0).json()["threat_model"], &first.json()["threat_model"]);
    assert_eq!(each(&now["design"]["elements"], "name"), ["Clerk", "API"]);
    assert_eq!(now["design"]["subsystems"][0], before["design"]["subsystems"][0]);
    assert_eq!(now["revisions"][0]["changed_design"], true);
}

#[test]
fn a_follow_up_that_fails_changes_nothing_and_is_incomplete() {
    let (project, first) = modelled();
    let (run, _) = follow_up(&project, "../first.json", "Drop it.", vec![withdraw("TH1"), error(400, "", "No.")]);
    assert_incomplete(run.exits(3), "nothing was revised");
    assert_eq!(run.json()["threat_model"], first.json()["threat_model"]);
}

#[test]
fn unfinished_work_and_changed_code_still_show_after_a_follow_up() {
    let project = leaky_project();
    project.write(
        "../first.json",
        &model(&finding(vec![threat(json!({}))]), &project, "--max-llm-calls 2").exits(3).stdout,
    );
    project.write("app.py", "def invoice(request, id):\n    return request.user.invoices.get(id)\n");
    let (run, server) = follow_up(&project, "../first.json", "Is it fixed?", vec![done()]);
    assert_incomplete(run.exits(3), "the search of Views did not finish in the first run");
    assert_has(&run.json()["notes"].to_string(), "text which has changed: TH1");
    assert_has(&server.requests()[0].prompt(), "has changed since: TH1");
}

#[test]
fn a_design_is_revised_without_its_file_and_without_code() {
    let project = leaky_project();
    project.write("design.md", "Anyone may ask for an invoice.");
    let steps = [plan(json!({})), finish(), finish(), finish(), summary()];
    let first = model(&Server::in_order(steps), &project, "--description design.md");
    project.write("../first.json", &first.exits(0).stdout).write("design.md", "It has changed.");
    let cited =
        json!({"subsystems": ["All"], "citations": [{"path": "design.md", "line": 1, "quote": "Anyone may ask"}]});
    let (run, server) = follow_up(&project, "../first.json", "And ids?", vec![threat(cited), done()]);
    assert_eq!(each(&threats(run.exits(0)), "id"), ["TH1"]);
    assert!(!server.requests()[0].offers("read_file") && run.json()["findings"] == json!([]));
    follow_up(&project, "../first.json .", "And ids?", vec![]).0.is_refused_with(&["made from no code"]);

    let mut bare = first.json();
    bare["threat_model"].as_object_mut().unwrap().remove("documents");
    project.write("../bare.json", bare.to_string());
    follow_up(&project, "../bare.json", "And ids?", vec![]).0.is_refused_with(&["pass `--description` again"]);
    let (run, server) = follow_up(&project, "../bare.json --description design.md", "And ids?", vec![done()]);
    run.exits(0);
    assert_has(&server.requests()[0].prompt(), "1| It has changed.");
}

#[test]
fn a_mistake_is_refused_before_anything_is_sent_or_overwritten() {
    let (project, first) = modelled();
    project.write("../scan.json", project.scan_secrets(&[]).stdout).write("../other/main.go", "package main\n");
    for (args, text, reason) in [
        ("../absent.json", "Why?", "check the path"),
        ("../scan.json", "Why?", "holds no threat model"),
        ("../first.json", " ", "is empty"),
        ("../first.json", &"a".repeat(9_000), "over 8 KiB"),
        ("../first.json ../other", "Why?", "none of the files"),
        ("../first.json --description app.py", "Why?", "made from code"),
        ("../first.json -o ../project/../first.json", "Why?", "would overwrite"),
        ("../first.json --also json=../first.json", "Why?", "would overwrite"),
    ] {
        let (run, server) = follow_up(&project, args, text, vec![]);
        run.is_refused_with(&[reason]);
        assert!(server.requests().is_empty());
    }
    model(&Server::in_order([]), &project, "--revise ../first.json").is_refused_with(&["--follow-up"]);
    assert_eq!(std::fs::read_to_string(project.path("../first.json")).unwrap(), first.stdout);
}
