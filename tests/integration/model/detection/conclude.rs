//! `agentsec detect conclude`.

use super::*;

/// Gives the conclusion, whether it is a success, the reason and the exit code.
fn check(result: Option<&str>, runs: &str, goes_on: &str) -> String {
    let project = Project::new();
    project.write("output", "earlier=1\n");
    result.map(|result| project.write("result.json", result));
    let mut command = project.command();
    command.args(["detect", "conclude", "--result-file", "result.json"]);
    command.envs([("RUN_DETECTION", runs), ("GH_AW_DETECTION_CONTINUE_ON_ERROR", goes_on)]);
    let run = Run::from(command.envs([("GITHUB_OUTPUT", "output"), ("GITHUB_ENV", "env")]).output().unwrap());
    assert_eq!(run.stderr.lines().count(), 1, "{}", run.stderr);

    let output = read(&project, "output");
    let (keys, values): (Vec<_>, Vec<_>) = output.lines().map(|line| line.split_once('=').unwrap()).unzip();
    assert_eq!(keys, ["earlier", "conclusion", "success", "reason"]);
    let variables = format!("GH_AW_DETECTION_CONCLUSION={}\nGH_AW_DETECTION_REASON={}\n", values[1], values[3]);
    assert_eq!(read(&project, "env"), variables);
    format!("{} {}", values[1..].join(" "), run.code)
}

#[test]
fn a_safe_verdict_is_a_success_and_no_run_is_skipped() {
    let safe = format!("\u{feff}{}\r\n", verdict(SAFE));
    assert_eq!(check(Some(&safe), "true", "false"), "success true  0");
    assert_eq!(check(Some(&verdict(LEAK).to_string()), "false", "false"), "skipped true  0");
    assert_eq!(check(None, "", ""), "skipped true  0");
}

#[test]
fn anything_else_is_a_warning_or_in_strict_mode_a_failure() {
    let safe = verdict(SAFE).to_string();
    for (result, reason) in [
        (Some(verdict(INJECTION).to_string()), "threat_detected"),
        (Some(verdict(LEAK).to_string().replace("[]", r#"["a\n::add-mask::b"]"#)), "threat_detected"),
        (Some(verdict(MALICE).to_string()), "threat_detected"),
        (None, "agent_failure"),
        (Some(String::new()), "parse_error"),
        (Some("{}".to_owned()), "parse_error"),
        (Some("[false, false, false, []]".to_owned()), "parse_error"),
        (Some(safe.replace("false", "\"false\"")), "parse_error"),
        (Some(safe.replace('{', "{\"other\": 1, ")), "parse_error"),
        (Some(safe.replace('{', "{\"secret_leak\": true, ")), "parse_error"),
    ] {
        assert_eq!(check(result.as_deref(), "true", ""), format!("warning false {reason} 0"));
        assert_eq!(check(result.as_deref(), "true", "false"), format!("failure false {reason} 1"));
    }
}
