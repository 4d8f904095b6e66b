//! A call that takes too long or too much is stopped, and costs one file.

use super::{answers, check_costs_one_file, scan_beside_others};
use crate::support::Project;

#[test]
fn an_endless_loop_or_sleep_is_stopped() {
    check_costs_one_file("limits = { time = '2s' }", "loop", "ran out of time after 2s");
    check_costs_one_file("limits = { time = '2s' }", "wasi sleep", "ran out of time after 2s");
}

#[test]
fn exhausting_memory_stack_or_handles_is_stopped() {
    check_costs_one_file("limits = { memory = '32MiB' }", "allocate", "more than 32.0 MiB of memory");
    check_costs_one_file("", "recurse 100000000", "ran out of stack");
    check_costs_one_file("", "wasi hoard", "stopped");
}

#[test]
fn deep_recursion_has_room() {
    assert_eq!(answers(Project::new().misbehaving(""), &["recurse 100000"]).len(), 1);
}

#[test]
fn a_panic_or_an_error_is_explained() {
    check_costs_one_file("", "panic this", "it panicked on this");
    check_costs_one_file("", "fail this", "it failed on this");
    assert_eq!(scan_beside_others("", "panic").each("failures", "rule_id"), ["acted"]);
}

#[test]
fn a_flood_of_findings_is_cut_off() {
    let run = scan_beside_others("", "flood");
    assert_eq!(run.each("findings", "path"), ["bad.act", "good.act", "key.py"]);
    assert!(run.each("failures", "reason")[0].contains("over 10000 findings"));
}

#[test]
fn a_plugin_that_keeps_missing_its_deadline_is_given_up_on() {
    let project = Project::new();
    for index in 0..30 {
        project.write(format!("{index}.act"), "loop");
    }
    let run = project.misbehaving("limits = { time = '500ms' }").scan_misbehaving(&["--threads", "5"]);
    let reasons = run.exits(3).each("failures", "reason");
    assert!(reasons[0].contains("given up on") && reasons.len() < 20, "{reasons:?}");
}

#[test]
fn a_failed_scan_never_looks_clean() {
    let project = Project::new();
    project.misbehaving("").write("a.act", "panic");
    let (strict, lenient) = (project.scan_misbehaving(&[]), project.scan_misbehaving(&["--allow-incomplete"]));
    assert_eq!(strict.exits(3).json(), lenient.exits(0).json());
    project.scan_misbehaving(&["--fail-on", "never"]).exits(3);
}

#[test]
fn hoarding_open_files_is_stopped() {
    check_costs_one_file("data = { own = 'project' }", "wasi hoard-files key.py", "stopped");
}

#[test]
fn a_flood_of_output_or_rules_is_stopped() {
    check_costs_one_file("", "wasi print", "stopped");
    check_costs_one_file("", "long 70000000", "stopped");
    check_costs_one_file("", "late-rules 50001", "over 50000 rules");
}

#[test]
fn a_flood_of_logs_is_cut_off() {
    let project = Project::new();
    let run = project.misbehaving("").write("a.act", "chatter").scan_misbehaving(&["-v"]);
    assert_eq!(run.exits(1).each("findings", "message"), ["chattered"]);
    assert!((1_000..3_000).contains(&run.stderr.matches("more of the same").count()));
}

#[test]
fn a_long_message_is_cut() {
    let message = &answers(Project::new().misbehaving(""), &["long 100000"])[0];
    assert_eq!((message.len(), &message[4096..]), (4099, "..."));
}

#[cfg(unix)]
#[test]
fn an_interrupt_writes_the_partial_report() {
    let (project, listener) = (Project::new(), super::listener::Listener::start());
    project.misbehaving("network = ['127.0.0.1']\nlimits = { time = '1h' }");
    // The larger file is scanned first.
    project.write("first.act", format!("log {}", "under way ".repeat(9)));
    project.write("second.act", format!("http {}/\nloop", listener.url));
    let run = super::interrupt(&project, &listener);
    assert_eq!(run.exits(3).each("findings", "message"), ["logged"]);
    assert!(run.stderr.contains("under way"), "{run:?}");
    assert_eq!(run.each("failures", "reason"), ["the scan was interrupted"]);
}
