//! Which versions an advisory covers, and what is said of them.

use agentsec_sdk::{Confidence, Plugin};
use serde_json::{Value, json};

use super::{LOCK, add, advisory, check, ranges, scan, start};
use crate::Deps;

/// A later call replaces as many advisories as it gives.
fn publish(advisories: impl IntoIterator<Item = Value>) {
    for (number, advisory) in advisories.into_iter().enumerate() {
        add(&format!("{number}.json"), advisory.to_string());
    }
}

#[test]
fn ranges_cover_versions() {
    const UNFIXED: Option<&str> = Some("No fixed version is known.");
    let shuffled = "fixed 3.1, introduced 3, fixed 1.10, introduced 1.2";
    for (events, version, expected) in [
        ("introduced 0, fixed 2", "0.dev1", Some("Fixed in 2.")),
        ("introduced 0, fixed 2", "2rc1", Some("Fixed in 2.")),
        ("introduced 0, fixed 2", "2.0.0", None),
        (shuffled, "1.1", None),
        (shuffled, "1.2", Some("Fixed in 1.10.")),
        (shuffled, "2", None),
        (shuffled, "3.0.5", Some("Fixed in 3.1.")),
        ("introduced 1, last_affected 2", "2", UNFIXED),
        ("introduced 1, last_affected 2", "2.0.1", None),
        ("last_affected 2, introduced 2", "2", UNFIXED),
        ("last_affected 2, introduced 2", "3", None),
        ("introduced 1, introduced 2, fixed 2, fixed 3", "1", Some("Fixed in 3.")),
        ("introduced 2, fixed 2", "2", None),
        ("introduced 1, limit 2", "1.9", UNFIXED),
        ("introduced 1, limit 2", "2", None),
        ("introduced 1, limit 2, limit *", "2", UNFIXED),
        ("introduced 1, fixed soon", "2", Some("gap: the versions in these advisories cannot be compared: A-1 (owl)")),
    ] {
        publish([advisory("A-1", json!({}), json!({"ranges": ranges(events)}))]);
        check(LOCK, &format!("owl=={version}"), expected.as_slice());
    }
}

#[test]
fn a_list_of_versions_stands_in_for_commits() {
    let commits = json!([{"type": "GIT", "events": [{"introduced": "0"}, {"fixed": "abc"}]}]);
    publish([advisory("A-1", json!({}), json!({"ranges": commits, "versions": ["1.0"]}))]);
    check(LOCK, "owl==1.0.0\nowl==1.1", &["owl 1.0.0"]);
    publish([advisory("A-1", json!({}), json!({"ranges": commits}))]);
    check(LOCK, "owl==1.0", &["gap: the versions"]);
}

#[test]
fn a_package_is_known_by_its_ecosystem_and_normal_name() {
    let of = |id, ecosystem, name| advisory(id, json!({}), json!({"package": {"ecosystem": ecosystem, "name": name}}));
    publish([of("A-1", "PyPI", "Snowy.Owl"), of("A-2", "npm", "snowy-owl"), of("A-3", "PyPI", "snowy")]);
    check(LOCK, "snowy__owl==1\nSNOWY-OWL==1", &["A-1 High snowy__owl 1"]);
}

#[test]
fn aliases_are_merged_transitively_under_the_first_published() {
    let fixed = |version| json!({"ranges": ranges(&format!("introduced 0, fixed {version}"))});
    publish([
        advisory("A-1", json!({"aliases": ["CVE-1"], "published": "2024-02-01T00:00:00Z"}), fixed(2)),
        advisory("B-1", json!({"aliases": ["CVE-2"], "published": "2024-01-01T00:00:00Z"}), fixed(3)),
        advisory("C-1", json!({"aliases": ["CVE-1", "CVE-2"], "database_specific": {"severity": "LOW"}}), fixed(2)),
        advisory("D-1", json!({"aliases": null, "summary": "", "details": "Bites\nhard. Often."}), json!({})),
        advisory("E-1", json!({"withdrawn": "2024-03-01T00:00:00Z"}), json!({})),
        advisory("F-1", json!({"aliases": ["CVE-OFF"]}), json!({})),
    ]);
    let merged = "B-1 Low owl 1: Hoots (A-1, C-1, CVE-1, CVE-2). Fixed in 3.";
    check(LOCK, "owl==1", &[merged, "D-1 High owl 1: Bites hard. No fixed version is known."]);
}

#[test]
fn severity_comes_from_the_best_evidence() {
    let v2 = "AV:N/AC:M/Au:N/C:N/I:P/A:N";
    let v3 = "CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H";
    let v4 = "CVSS:4.0/AV:L/AC:H/AT:P/PR:H/UI:A/VC:L/VI:N/VA:N/SC:N/SI:N/SA:N";
    for (vectors, label, informational, expected) in [
        (vec![v3], "LOW", None, "Critical"),
        (vec![v3, v4], "", None, "Low"),
        (vec![v2], "", None, "Medium"),
        (vec!["CVSS:3.1/odd"], "MODERATE", None, "Medium"),
        (vec![], "", None, "High"),
        (vec![], "", Some("unsound"), "Low"),
        (vec![v3], "", Some("unsound"), "Critical"),
        (vec![v3], "", Some("unmaintained"), "Low"),
        (vec![], "", Some("notice"), "Info"),
    ] {
        let scores: Vec<_> = vectors.iter().map(|vector| json!({"score": vector})).collect();
        let fields = json!({"severity": scores, "database_specific": {"severity": label}});
        publish([advisory("A-1", fields, json!({"database_specific": {"informational": informational}}))]);
        check(LOCK, "owl==1", &[&format!("A-1 {expected} ")]);
    }
}

#[test]
fn malware_is_critical_even_when_it_is_not_pinned() {
    let listed = json!({"ranges": null, "versions": ["2"]});
    publish([
        advisory("MAL-1", json!({}), json!({})),
        advisory("MAL-2", json!({}), listed),
        advisory("A-1", json!({}), json!({})),
    ]);
    check(LOCK, "owl==2", &["A-1 High", "MAL-1 Critical", "It is malicious"]);
    let gap = "gap: 2 dependencies are not pinned to a release, and were not checked: lark, owl";
    check(LOCK, "owl>=1\nlark", &["MAL-1 Critical owl (any version)", gap]);
    check(LOCK, "owl @ git+https://example.com/owl\nlark", &[gap]);
    check(LOCK, "lark @ https://example.com/owl-2-py3-none-any.whl", &["A-1 High", "MAL-1 Critical", "MAL-2 Critical"]);
}

#[test]
fn a_series_of_go_counts_as_its_last_patch() {
    let package = json!({"ecosystem": "Go", "name": "stdlib"});
    publish([advisory("GO-1", json!({}), json!({"package": package, "ranges": ranges("introduced 0, fixed 1.21.5")}))]);
    check("go.mod", "go 1.21", &[]);
    check("go.mod", "go 1.21.4", &["stdlib 1.21.4: Hoots. Fixed in 1.21.5."]);
    assert_eq!(scan("go.mod", "go 1.20").unwrap().findings[0].confidence, Confidence::Medium);
}

#[test]
fn a_minimum_of_go_is_listed_for_both_its_parts_and_fails_no_gate() {
    let of = |id, name| advisory(id, json!({}), json!({"package": {"ecosystem": "Go", "name": name}}));
    publish([of("GO-1", "stdlib"), of("GO-2", "toolchain")]);
    check("go.mod", "go 1.21\ntoolchain go1.22.1", &["GO-1 Medium stdlib 1.22.1", "GO-2 Medium toolchain 1.22.1"]);
    let built = r#"{"bomFormat": "CycloneDX", "components": [{"purl": "pkg:golang/stdlib@go1.22.1"}]}"#;
    check("bom.json", built, &["GO-1 High stdlib 1.22.1"]);
}

#[test]
fn one_upgrade_ends_all_that_can_be_ended_and_brings_no_new_flaw() {
    let within = |id, events| advisory(id, json!({}), json!({"ranges": ranges(events)}));
    publish([
        within("A-1", "introduced 0, fixed 1.1"),
        within("A-2", "introduced 0, fixed 1.4"),
        within("A-3", "introduced 1.2, fixed 1.5"),
        within("A-4", "introduced 1.9, fixed 2"),
        within("A-5", "introduced 0"),
    ]);
    let upgrade = |finding: &agentsec_sdk::Finding| {
        serde_json::from_str::<Value>(&finding.properties[0].1).unwrap()["upgrade"].take()
    };
    let upgrades = Vec::from_iter(scan(LOCK, "owl==1").unwrap().findings.iter().map(upgrade));
    assert_eq!(upgrades, [json!("1.5"), json!("1.5"), Value::Null]);
    check(
        LOCK,
        "owl==1",
        &["Fixed in 1.1. 1.5 leaves the fewest known flaws.", "Fixed in 1.4. 1.5", "No fixed version"],
    );
}

#[test]
fn a_systems_package_gets_the_advisories_and_the_rating_of_its_release() {
    let of = |id, ecosystem, urgency| {
        let package = json!({"ecosystem": ecosystem, "name": "owl"});
        let ranges = ranges("introduced 0, fixed 1:2.0-3");
        advisory(
            id,
            json!({}),
            json!({"package": package, "ranges": ranges, "ecosystem_specific": {"urgency": urgency}}),
        )
    };
    publish([of("D-1", "Debian:12", "unimportant"), of("D-2", "Debian:11", ""), of("U-1", "Ubuntu:Pro:22.04:LTS", "")]);
    for (purl, expected) in [
        ("debian/libowl@1:2.0-2?distro=debian-12.5&upstream=owl", &["D-1 Low owl 1:2.0-2"][..]),
        ("debian/owl@2.0-3?distro=bullseye&epoch=1", &[]),
        ("ubuntu/libowl@9?distro=ubuntu-22.04&upstream=owl%402.0-1", &["U-1 High owl 2.0-1"]),
        ("ubuntu/owl@1?distro=ubuntu-24.04", &[]),
        ("debian/owl@1", &["gap: 1 dependency is of no registry or release that is known here"]),
    ] {
        check(
            "bom.json",
            &json!({"bomFormat": "CycloneDX", "components": [{"purl": format!("pkg:deb/{purl}")}]}).to_string(),
            expected,
        );
    }
}

#[test]
fn a_rule_has_tags_and_short_help() {
    let details = format!("{}\n```\ncode", "Long text. ".repeat(100));
    let fields = json!({"aliases": ["CVE-1"], "details": details, "database_specific": {"cwe_ids": ["CWE-79"]}});
    publish([advisory("A-1", fields, json!({}))]);
    let rule = &scan(LOCK, "owl==1").unwrap().rules[0];
    assert_eq!(rule.tags, ["CVE-1", "CWE-79", "A03:2025"]);
    assert!(
        rule.help.len() < 700 && rule.help.ends_with("…\n\nSee https://osv.dev/vulnerability/A-1"),
        "{}",
        rule.help
    );
}

#[test]
fn a_broken_lock_file_fails_unless_it_is_a_fixture() {
    publish([advisory("A-1", json!({}), json!({}))]);
    check(LOCK, "owl==1\n<<<<<<< HEAD", &["error: line 2: it has an unresolved merge conflict"]);
    check("tests/requirements.txt", "owl==1\n<<<<<<< HEAD", &["gap: line 2"]);
    check(LOCK, "owl==1\ntwo words\n-r more.txt", &["A-1", "lost: line 2: what cannot", "lost: line 3: an included"]);
}

#[test]
fn a_model_can_look_a_version_up() {
    publish([advisory("A-1", json!({}), json!({"ranges": ranges("introduced 0, fixed 2")}))]);
    let (deps, _) = start(json!({}), json!({})).unwrap();
    for (ecosystem, version, expected) in [
        ("pypi", "1", r#""fixed_in":"2""#),
        ("PyPI", "2", r#""count":0"#),
        ("PyPI", ">=1", "not one exact version"),
        ("npm", "1.0.0", "has nothing for npm"),
        ("pip", "1", "must be one of"),
    ] {
        let query = json!({"ecosystem": ecosystem, "package": "Owl", "version": version}).to_string();
        let answer = Deps::tools()[0].call(&deps, &query).map_or_else(|error| error.to_string(), |answer| answer.json);
        assert!(answer.contains(expected), "{answer}");
    }
}
