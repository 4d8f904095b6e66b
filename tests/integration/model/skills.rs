//! Which skills a project gets, how its files are shared out, and the user's own skills.

use serde_json::json;

use super::server::Server;
use super::tools::results;
use super::{agreeable, assert_has, clean_project, each};
use crate::support::Project;

const CARD: &str =
    "---\nname: payments\ndescription: Our rules.\nsignals: [Invoice]\nlicense: MIT\n---\nCheck each refund.\n";

fn planned(project: &Project, args: &str) -> Vec<String> {
    let plan = Server::new([], []).review(project, &format!("--dry-run {args}")).exits(0).json();
    each(&plan["steps"], "name").into_iter().filter(|name| name != "verify" && name != "summary").collect()
}

#[test]
fn signals_choose_the_skills() {
    for (path, text, expected) in [
        ("a.py", "from flask import Flask", "owasp-top-10"),
        ("a.py", "# Unlike flask or openai, this only adds.", "owasp-top-10"),
        ("a.ts", "import OpenAI from 'openai'", "owasp-llm"),
        ("a.py", "import anthropic, fastapi\nblock.type == 'tool_use'", "owasp-agentic+owasp-llm+owasp-top-10"),
        (".vscode/mcp.json", "{}", "owasp-agentic"),
        ("CLAUDE.md", "Run the tests.", "owasp-agentic"),
        ("notes.txt", "import openai", ""),
    ] {
        assert_eq!(planned(Project::new().write(path, text), "").join(" "), expected, "{text}");
    }
}

#[test]
fn naming_skills_skips_the_routing() {
    assert_eq!(planned(&clean_project(), "--skills owasp-llm,owasp-agentic"), ["owasp-agentic+owasp-llm"]);
    Server::new([], []).review(&clean_project(), "--skills nope").is_refused_with(&["`nope`", "owasp-llm"]);
}

#[test]
fn one_assessor_is_given_the_body_of_each_skill_that_fits() {
    let (project, server) = (clean_project(), Server::answering(agreeable));
    let run = server.review(project.write("chat.py", "import flask, openai\n"), "");
    assert_eq!(each(&run.exits(0).json()["review"]["frameworks"], "skill"), ["owasp-llm", "owasp-top-10"]);
    let holding = |part| server.requests().iter().map(|it| it.body.to_string().contains(part)).collect::<Vec<_>>();
    assert_eq!(holding("## LLM01:2026"), [true, true, false]);
    assert_eq!(holding("## A01:2025"), [true, true, false]);
    assert_eq!(holding("## ASI01:2026"), [false; 3]);
}

#[test]
fn a_large_project_is_divided_and_the_report_says_what_was_read() {
    let project = Project::new();
    for number in 10..100 {
        project
            .write(format!("api/{number}.py"), "import flask\n")
            .write(format!("tests/{number}.py"), "import flask\n");
    }
    let review = Server::answering(agreeable).review(&project, "").exits(0).json()["review"].take();
    assert_eq!(each(&review["assessors"], "name"), [1, 2, 3, 4, 5, 6].map(|number| format!("owasp-top-10.{number}")));
    let files = |index: usize| review["assessors"][index]["files"].as_array().unwrap();
    assert_eq!([0, 1, 2].map(|index| files(index).len()), [40, 40, 10]);
    assert_eq!([&files(2)[9], &files(3)[0]], ["api/99.py", "tests/10.py"]);
    assert_eq!(review["files_read"].as_array().unwrap().len(), 180);
}

#[test]
fn a_user_s_skill_is_found_in_each_of_its_places_but_not_in_the_target() {
    let saved_on_windows = format!("\u{feff}{}", CARD.replace('\n', "\r\n"));
    for (folder, args, expected) in [
        ("../home/.config/agentsec/skills", "", "payments"),
        ("../home/.copilot/skills", "", "payments"),
        ("../mine", "--skills-dir ../mine", "payments"),
        (".copilot/skills", "--exclude SKILL.md", "owasp-top-10"),
    ] {
        assert_eq!(
            planned(clean_project().write(format!("{folder}/payments/SKILL.md"), &saved_on_windows), args),
            [expected]
        );
    }
}

#[test]
fn a_broken_skill_stops_a_scan_only_if_its_folder_was_named() {
    let (project, server) = (clean_project(), Server::answering(agreeable));
    project.write("../home/.copilot/skills/bad/SKILL.md", "No front matter.");
    assert_has(&server.review(&project, "").exits(0).stderr, "a skill is ignored");
    server.review(&project, "--skills-dir ../home/.copilot/skills").is_refused_with(&["SKILL.md", "front matter"]);
}

#[test]
fn references_are_listed_without_their_bodies_and_loaded_from_their_own_folder() {
    let project = clean_project();
    project
        .write("../mine/p/SKILL.md", CARD)
        .write("../mine/p/more/a.md", "More.")
        .write("../mine/private.md", "Hush.");
    let load = |file: &str| ("load_reference", json!({"name": "payments", "file": file}));
    let made = [("list_references", json!({})), load(""), load("more/a.md"), load("../private.md")];
    let (results, _) = results(&project, "--skills-dir ../mine --skills owasp-top-10", &made);
    assert!(results[0].contains("Our rules.") && results[0].contains("when_to_load") && !results[0].contains("refund"));
    assert_eq!(results[1..3], ["Check each refund.", "More."]);
    assert_has(&results[3], "Error: `../private.md` is not a file of this skill");
}
