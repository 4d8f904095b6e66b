//! `agentsec detect conclude`.

use super::*;

/// Gives the conclusion, whether it is a success, the reason and the exit code.
fn check(result: Option<&str>, runs: &str, goes_on: &str) -> String {
    check_in(&Project::new(), result, &[], &[("RUN_DETECTION", runs), ("GH_AW_DETECTION_CONTINUE_ON_ERROR", goes_on)])
}

fn check_in(project: &Project, result: Option<&str>, args: &[&str], variables: &[(&str, &str)]) -> String {
    project.write("env", "").write("output", "earlier=1\n");
    result.map(|result| project.write("result.json", result));
    let mut command = project.command();
    command.args(["detect", "conclude", "--result-file", "result.json"]).args(args);
    command.env("RUN_DETECTION", "true").envs(variables.iter().copied());
    let run = Run::from(command.envs([("GITHUB_OUTPUT", "output"), ("GITHUB_ENV", "env")]).output().unwrap());
    assert_eq!(run.stderr.lines().count(), 1, "{}", run.stderr);

    let output = read(project, "output");
    let (keys, values): (Vec<_>, Vec<_>) = output.lines().map(|line| line.split_once('=').unwrap()).unzip();
    assert_eq!(keys, ["earlier", "conclusion", "success", "reason"]);
    let variables = format!("GH_AW_DETECTION_CONCLUSION={}\nGH_AW_DETECTION_REASON={}\n", values[1], values[3]);
    assert_eq!(read(project, "env"), variables);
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
fn the_log_says_why_there_is_no_verdict() {
    let status = |reason: &str| format!("THREAT_DETECTION_STATUS: reason={reason} exit=2\n");
    let lapsed = status("invalid_report_exhausted");
    for (log, reason) in [
        (format!("12:00 {lapsed}Done.\n"), "parse_error"),
        (status("output_write_error").replace('\n', "\r\n"), "parse_error"),
        (lapsed.clone() + &status("engine_error"), "agent_failure"),
        (lapsed.clone() + "THREAT_DETECTION_STATUS:", "agent_failure"),
        (format!("{} [engine] {lapsed}", status("cancelled")), "agent_failure"),
        (status("result_recorded") + &verdict(SAFE).to_string(), "agent_failure"),
    ] {
        for (name, args) in [("detection.log", [].as_slice()), ("other.log", &["--detection-log", "other.log"])] {
            assert_eq!(
                check_in(Project::new().write(name, &log), None, args, &[]),
                format!("warning false {reason} 0")
            );
        }
    }
}

#[test]
fn a_failed_step_with_no_verdict_fails_the_job_in_either_mode() {
    for (result, outcome, expected) in [
        (None, "failure", "failure false agent_failure 1"),
        (Some("{}".to_owned()), "failure", "failure false parse_error 1"),
        (Some(verdict(LEAK).to_string()), "failure", "warning false threat_detected 0"),
        (Some(verdict(SAFE).to_string()), "failure", "success true  0"),
        (None, "success", "warning false agent_failure 0"),
    ] {
        let variables = [("DETECTION_AGENTIC_EXECUTION_OUTCOME", outcome)];
        assert_eq!(check_in(&Project::new(), result.as_deref(), &[], &variables), expected);
    }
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
