//! `--format markdown` and `--tracking`, with no model.

use crate::support::{Project, leak, token};

#[test]
fn an_item_without_a_hit_is_not_assessed() {
    let run = Project::new().write("a.py", leak(1)).scan(&["--scanners", "secrets", "--format", "markdown"]);
    run.exits(1).prints(&[
        "\n> [!CAUTION]\n",
        "| A07:2025 Authentication Failures | FAIL | critical | [F1](#f1) |",
        "| A01:2025 Broken Access Control | NOT_ASSESSED |",
        "| ASI10:2026 Rogue Agents | NOT_ASSESSED |",
        "| PASS | 0 |",
    ]);
    let headings: Vec<_> = run.stdout.lines().filter_map(|line| line.strip_prefix("## ")).collect();
    let expected = "Executive Summary, Findings, Summary Counts, Severity Breakdown, Findings by Framework, \
                    Detailed Remediation, Disproved Findings, Coverage";
    assert_eq!(headings.join(", "), expected);
    assert!(!run.stdout.contains(&token(1)));
}

#[test]
fn tracking_keeps_a_copy_that_the_next_scan_does_not_report() {
    let project = Project::new();
    project.write("a.py", "import os\nos.system(input())\n").write("b.py", leak(1));
    let first = project.scan(&["--tracking", "--format", "markdown"]);
    let day = project.path(".copilot-tracking/security").read_dir().unwrap().next().unwrap().unwrap().path();
    assert_eq!(day.file_name().unwrap().len(), "2000-01-01".len());
    assert_eq!(std::fs::read_to_string(day.join("security-review-project.md")).unwrap(), first.stdout);
    let paths = project.scan(&["--format", "json"]).each("findings", "path");
    assert!(paths.iter().all(|path| path.ends_with(".py")), "{paths:?}");
}

#[cfg(unix)]
#[test]
fn tracking_follows_no_link_of_the_target() {
    let project = Project::new();
    project.write("../elsewhere/keep", "");
    std::os::unix::fs::symlink("../elsewhere", project.path(".copilot-tracking")).unwrap();
    project.scan_secrets(&["--tracking"]).is_refused_with(&["--tracking", "link"]);
    assert_eq!(project.path("../elsewhere").read_dir().unwrap().count(), 1);
}
