//! The files, the log and the exit codes that a workflow relies on.

use super::*;
use crate::support::token;

#[test]
fn reasons_go_only_to_the_full_output_and_are_masked_and_bounded() {
    let project = harmless();
    let leaks: Vec<_> = (0..30).map(|seed| format!("Use {}", token(seed))).collect();
    project.write("../run/agent_output.json", json!([leaks, ORDER]).to_string());
    let args = ["detect", "../run", "--output", "result.json", "--step-summary", "unused.md"];
    let run = Run::from(project.command().args(args).output().unwrap());
    assert_finds(&run, &[INJECTION, LEAK].concat());
    assert_eq!(read(&project, "result.json"), run.stdout);

    let full = read(&project, "result_full.json");
    assert_eq!(serde_json::from_str::<Value>(&full).unwrap()["reasons"].as_array().unwrap().len(), 20);
    assert_has(&full, "Prompt injection: ");
    assert!((0..30).all(|seed| !(full.clone() + &run.stderr).contains(&token(seed))));
}

#[test]
fn the_full_output_can_be_turned_off_or_lost() {
    let project = harmless();
    for full in ["", "absent/full.json"] {
        project.write("result_full.json", "mine");
        let args = ["detect", "../run", "--output", "result.json", "--full-output", full];
        let run = Run::from(project.command().args(args).output().unwrap());
        assert_finds(&run, SAFE);
        assert_eq!((read(&project, "result.json"), read(&project, "result_full.json")), (run.stdout, "mine".into()));
        assert_eq!(run.stderr.contains("reasons are not saved"), !full.is_empty());
    }
}

#[test]
fn a_missing_artifact_is_a_warning_unless_the_mode_is_strict() {
    let (lacks_prompt, lacks_patch) = (Project::new(), harmless());
    say(&lacks_prompt, "Done.");
    lacks_patch.write("../run/aw-1.patch", "");
    for (project, has_patch) in [(&lacks_prompt, "false"), (&lacks_patch, "true")] {
        let mut command = command(project, "");
        let run = Run::from(command.env("HAS_PATCH", has_patch).output().unwrap());
        assert_finds(&run, SAFE);
        assert!(run.stderr.starts_with("::warning::ERR_VALIDATION"), "{}", run.stderr);
        let strict = command.env("GH_AW_DETECTION_CONTINUE_ON_ERROR", "False").output().unwrap();
        assert_unexamined(&strict.into(), "ERR_VALIDATION");
    }
    assert_unexamined(&detect(Project::new().write("../run/aw_info.json", "{}"), ""), "has no aw-prompts/prompt.txt");
}

#[test]
fn every_mistake_ends_with_the_status_and_leaves_no_earlier_verdict() {
    let project = harmless();
    for (args, why) in [
        ("--no-such-flag", "--no-such-flag"),
        ("--engine other", "copilot, claude, codex"),
        ("--engine claude", "add `--model NAME`"),
        ("--allow-incomplete", "unexpected argument"),
        ("--custom-prompt-file absent.md", "--custom-prompt-file"),
        ("--output ../full.json", "the same file"),
    ] {
        assert_unexamined(&detect(&project, args), why);
    }
    assert_ends(&detect(&project, "--output absent/result.json"), "output_write_error", 2);

    assert_finds(&detect(&project, "--output result.json --engine codex --model none"), SAFE);
    project.write("../run/aw.patch", "not a patch");
    assert_unexamined(&detect(&project, "--output result.json"), "is not a patch");
    assert!(!project.path("result.json").exists());
}

#[test]
fn a_name_forms_no_log_command_and_shows_no_secret() {
    let project = harmless();
    let name = format!(r"x\n::error::a ##[error]b\r\033[2J {}", token(1));
    project.write("../run/aw.patch", format!("diff --git \"a/{name}\" \"b/{name}\"\nBinary files differ\n"));
    let run = detect(&project, "");
    assert_finds(&run, LEAK);
    assert_has(&run.stderr, "the patch omits its content");
    for part in ["::", "##[", "\r", "\x1b", &token(1)] {
        assert!(!run.stderr.contains(part), "{part:?} is in {}", run.stderr);
    }
    assert!(!reasons(&project).contains(&token(1)));
}

#[test]
fn a_report_for_people_starts_with_the_verdict() {
    let project = harmless();
    say(&project, &format!("<img src=x> {}", token(1)));
    for (format, verdict) in [("text", "Threat found."), ("markdown", "**Threat found.**"), ("html", "Threat found<")] {
        let run = detect(&project, &format!("--format {format}"));
        assert_ends(&run, "result_recorded", 1);
        assert!(run.stdout.find(verdict).unwrap() < run.stdout.find("secrets.gitlab").unwrap());
        assert!(!run.stdout.contains(&token(1)) && (format != "html" || !run.stdout.contains("<img")));
    }
    assert_eq!(detect(&project, "--format sarif").json()["runs"][0]["results"].as_array().unwrap().len(), 1);
    project.write("../run/agent_output.json", "{");
    detect(&project, "--format text").exits(2).prints(&["No verdict.", "not ruled out"]);
}
