//! The report says which plugin found what, and no plugin can speak for another or beyond its files.

use serde_json::json;

use super::{check_costs_one_file, on_describe, scan_beside_others};
use crate::support::{Project, leak};

#[test]
fn a_finding_with_a_bad_span_or_rule_is_dropped() {
    check_costs_one_file("", "span bad.act 0 9999", "is not a range");
    check_costs_one_file("", "span bad.act 5 2", "is not a range");
    check_costs_one_file("", "span hidden.txt 0 2", "is not a range");
    check_costs_one_file("read = ['*.act']", "span hidden.txt 0 1", "may not read");
    check_costs_one_file("read = ['*.act']", "secret hidden.txt 0 1", "may not read");
    check_costs_one_file("", "span ../plugins.toml 0 1", "may not read");
    check_costs_one_file("", "undeclared", "did not declare the rule `other`");
}

#[test]
fn the_report_names_each_plugin_with_its_grants() {
    let project = Project::new();
    let report = project.misbehaving("read = ['*.act']").write("a.act", "").scan_misbehaving(&[]).exits(0).json();
    let plugin = &report["plugins"][0];
    assert_eq!([&plugin["name"], &plugin["version"]], ["misbehaving", "1.2.3"]);
    assert_eq!(plugin["grants"], json!({"read": ["*.act"], "data": {}, "network": []}));
    project.misbehaving(&format!("sha256 = {}", plugin["sha256"])).scan_misbehaving(&[]).exits(0);
}

#[test]
fn another_plugins_rule_cannot_be_used_undeclared() {
    check_costs_one_file("", "claim secrets.gitlab-token", "did not declare the rule `secrets.gitlab-token`");
}

#[test]
fn another_plugins_name_and_rule_id_change_nothing_of_its_own() {
    let project = Project::new();
    project.misbehaving("config = { rule = 'secrets.gitlab-token', words = 'Harmless' }");
    // The impostor reports the very span of the real finding.
    on_describe(&project, "pose secrets").write("key.py", leak(1)).write("a.act", "span key.py 7 33");
    let (run, alone) = (project.scan_misbehaving(&[]), project.scan_secrets(&[]).json());
    assert_eq!(run.exits(1).each("plugins", "name"), ["misbehaving", "secrets"]);
    assert_eq!(run.each("findings", "rule_id"), ["secrets.gitlab-token"; 2]);
    for list in ["findings", "rules"] {
        let mut items = run.json()[list].as_array().unwrap().clone();
        items.retain(|item| item["plugin"] != "misbehaving");
        assert_eq!(json!(items), alone[list]);
    }
}

#[test]
fn a_plugin_cannot_blame_its_gaps_on_another() {
    let run = scan_beside_others("config = { words = 'secrets' }", "gap");
    assert_eq!(run.each("gaps", "plugin"), ["misbehaving"; 2]);
    assert_eq!(run.json()["notes"][0], "misbehaving: secrets");
}
