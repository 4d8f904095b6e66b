//! What makes a scan quick, and what tells where its time went. `cargo xtask bench` takes the times themselves.

use serde_json::Value;

use crate::baselines::{SHELL, VIEW};
use crate::support::{Project, Run};

fn events(run: &Run) -> Vec<Value> {
    run.stderr.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn stats_name_the_plugins_rules_and_files_and_leave_the_report_alone() {
    let project = Project::new();
    project.write("view.py", VIEW).write("shell.py", SHELL);
    // A cached file takes no time.
    let run = project.scan(&["--stats", "--cache-dir", "../first"]);
    assert_eq!(run.exits(1).stdout, project.scan(&[]).stdout);
    for name in ["scanning", "secrets", "rules/python.", "view.py"] {
        assert!(run.stderr.contains(&format!(" ms  {name}")), "{name} in {}", run.stderr);
    }

    let timed = events(&project.scan(&["--stats", "--progress", "json", "--cache-dir", "../second"]));
    let timed = timed.iter().find(|event| event["event"] == "timed").unwrap();
    let total =
        |list: &str| timed[list].as_array().unwrap().iter().map(|it| it["microseconds"].as_u64().unwrap()).sum();
    let [rules, files, plugins]: [u64; 3] = ["rules", "files", "plugins"].map(total);
    assert!(0 < rules && rules < files && files < plugins, "{timed}");
}

#[test]
fn a_first_scan_compiles_no_built_in_plugin() {
    #[cfg(target_arch = "x86_64")]
    if !is_x86_feature_detected!("avx2") {
        return;
    }
    let project = Project::new();
    let run = project.write("a.py", "x = 1\n").scan(&["--cache-dir", "../cache", "--progress", "json"]);
    let names: Vec<_> = events(run.exits(0)).into_iter().map(|event| event["event"].clone()).collect();
    assert_eq!(names, ["scanning", "scanned", "finished"]);
}
