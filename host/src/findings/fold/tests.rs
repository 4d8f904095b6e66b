//! Caps and folds, from the hits of a shard to the report, which a merge makes without any plugin.

use serde_json::json;

use crate::findings::shard::{Earlier, HitRecord, Part, merge};
use crate::findings::{Baseline, Date, Report};

/// From `PLUGIN/RULE START..END SEVERITY`, and any of `to=VALUE`, `from=LINE`, `tag=TAG`, `capped`, `likely`, `unsure`,
/// `disabled`, `commented` and `custom`.
fn hit(text: &str) -> HitRecord {
    let words: Vec<_> = text.split(' ').collect();
    let has = |word| words.contains(&word);
    let values = |key| Vec::from_iter(words.iter().filter_map(|word| word.strip_prefix(key)));
    let (plugin, rule_id) = words[0].split_once('/').unwrap();
    let (start, end) = words[1].split_once("..").unwrap();
    let [start, end] = [start, end].map(|it| it.parse::<u32>().unwrap());
    let (severity, at_most) = (words[2], has("capped").then_some(words[2]));
    let confidence = [("unsure", "low"), ("likely", "medium")].iter().find(|it| has(it.0)).map_or("high", |it| it.1);
    let at = |line: u32| json!({"line": line, "column": 1});
    let from = values("from=").first().map(|line| line.parse::<u32>().unwrap());

    let trace = Vec::from_iter(from.map(|line| json!({"path": "b", "start": at(line), "end": at(line), "note": ""})));
    let listed = json!({"listed": {
        "rule_id": rule_id, "plugin": plugin, "origin": "plugin", "severity": severity, "at_most": at_most,
        "confidence": confidence, "message": "", "tags": values("tag="), "path": "a", "start": at(start), "end": at(end),
        "fingerprint": "", "trace": trace, "fix": [], "also_found_by": [],
    }});
    let unlisted = [("disabled", "disabled"), ("commented", "suppressed"), ("unsure", "unsure")];
    let way = from.filter(|_| !has("unsure")).map(|line| {
        json!({
            "path": "b", "digest": line.to_string(), "context": "", "start": at(line), "end": at(line),
            "at_most": at_most, "severity": severity, "confidence": confidence,
        })
    });
    let identity = format!("{} {}", words[0], has("commented"));
    serde_json::from_value(json!({
        "path": "a", "start": start, "end": end, "plugin": plugin, "rule_id": rule_id, "confidence": confidence,
        "fingerprint": words[0], "way": way,
        "mark": {"identity": identity, "line": "", "at_most": at_most.filter(|_| way.is_none())},
        "fate": unlisted.iter().find(|it| has(it.0)).map_or(listed, |it| json!(it.1)),
        "evidence": {
            "severity": severity, "tags": values("tag="), "yields_to": values("to="), "is_builtin": !has("custom"),
            "source": from.map(|line| json!({"path": "b", "start": line, "end": line + 1})),
            "is_unsure": has("unsure"), "is_disabled": has("disabled"), "has_comment": has("commented"),
        },
    }))
    .unwrap()
}

fn today() -> Date {
    "2030-01-31".parse().unwrap()
}

/// Each hit is in a shard of its own, and the first has those of the base commit.
fn scan(hits: &[&str], base: &[&str], baseline: Option<Baseline>) -> Report {
    let shard = |(index, text): (u32, &&str)| {
        let base_hits = base.iter().filter(|_| index == 1).map(|text| hit(text)).collect();
        let earlier = Earlier { base_hits, ..Earlier::default() };
        let part = Part { index, count: hits.len() as u32, hits: vec![hit(text)], earlier, ..Part::default() };
        (index.to_string(), Report { shard: Some(part), ..Report::default() })
    };
    merge((1..).zip(hits).map(shard).collect(), baseline, &today()).unwrap()
}

fn baseline_of(hits: &[&str], expires: Option<&str>) -> Option<Baseline> {
    let mut baseline = Baseline::default();
    baseline.add(&scan(hits, &[], None).findings, None, expires.map(|day| day.parse().unwrap()).as_ref());
    Some(Baseline::parse("baseline.json".as_ref(), &baseline.to_text().unwrap()).unwrap())
}

fn listed(report: &Report) -> Vec<String> {
    let findings = report.findings.iter();
    findings.map(|it| format!("{} {} {}", it.rule_id, it.severity, it.also_found_by.join(" ")).trim().into()).collect()
}

/// `expected` has `RULE SEVERITY`, and the folded rules, for what is listed after a change. A baseline, the same applied
/// to a saved report, and a commit agree on it.
#[track_caller]
fn check(before: &[&str], now: &[&str], expected: &[&str]) {
    assert_eq!(listed(&scan(now, before, None)), expected, "against a commit");
    if !before.is_empty() {
        check_baseline(baseline_of(before, None), now, expected);
    }
}

#[track_caller]
fn check_baseline(baseline: Option<Baseline>, now: &[&str], expected: &[&str]) {
    assert_eq!(listed(&scan(now, &[], baseline.clone())), expected, "against a baseline");
    let saved = serde_json::from_str(&serde_json::to_string(&scan(now, &[], None)).unwrap()).unwrap();
    assert_eq!(listed(&merge(vec![(String::new(), saved)], baseline, &today()).unwrap()), expected, "once saved");
}

const HIGH_WAY: &str = "p/flow 5..9 high from=1 likely tag=T";
const CAPPED_WAY: &str = "p/flow 5..9 medium from=2 capped tag=T";
const CALL: &str = "p/call 0..10 medium likely to=T";
const HASH: &str = "p/hash 0..10 low to=password";
const PASSWORD: &str = "q/password 0..20 medium";

#[test]
fn the_most_severe_way_that_is_sure_enough_leads() {
    check(&[], &[CAPPED_WAY, HIGH_WAY], &["flow high"]);
    check(&[], &["p/flow 5..9 high from=1 unsure", CAPPED_WAY], &["flow medium"]);
}

#[test]
fn a_finding_is_as_severe_as_its_new_ways() {
    let both = [CAPPED_WAY, HIGH_WAY];
    check(&[CAPPED_WAY], &both, &["flow high"]);
    check(&[HIGH_WAY], &both, &["flow medium"]);
    check(&["p/flow 5..9 high from=3"], &both, &["flow high"]);
    check(&both, &[CAPPED_WAY], &[]);
    check_baseline(baseline_of(&[HIGH_WAY], Some("2030-01-30")), &both, &["flow high"]);
}

#[test]
fn what_loses_its_cap_is_new_and_what_gains_one_is_not() {
    for (capped, full) in [(CAPPED_WAY, "p/r 5..9 high from=2"), ("p/r 0..1 medium capped", "p/r 0..1 high")] {
        let capped = &*capped.replace("flow", "r");
        check(&[capped], &[full], &["r high"]);
        check(&[capped], &[capped], &[]);
        check(&[full], &[capped], &[]);
    }
}

#[test]
fn a_rule_yields_to_an_id_or_to_the_tag_of_a_flow() {
    check(&[], &[HASH, PASSWORD], &["password medium p/hash"]);
    check(&[], &["p/hash 5..6 low to=pass*", PASSWORD], &["password medium p/hash"]);
    check(&[], &[CALL, HIGH_WAY], &["flow high p/call"]);
    check(&[], &[HASH, "q/password 10..20 medium"], &["hash low", "password medium"]);
    check(&[], &[CALL, "p/other 5..9 high tag=T"], &["call medium", "other high"]);
    check(&[], &["p/a 0..1 low to=b", "p/b 0..1 low to=c", "p/c 0..1 low to=a"], &["c low p/a p/b"]);
    check(&[], &["p/a 0..2 low to=*", "p/a 1..2 low to=*"], &["a low", "a low"]);
}

#[test]
fn a_survivor_says_all_that_it_hides() {
    check(&[], &[HASH, "q/password 0..20 info capped"], &["hash low", "password info"]);
    check(&[], &[HASH, "q/password 0..20 high likely"], &["hash low", "password high"]);
    check(&[], &[HASH, "q/password 0..20 high disabled"], &["hash low"]);
    check(&[], &[HASH, "q/password 0..20 high unsure commented"], &["hash low"]);
    check(&[], &["p/wide 5..9 high from=1 likely to=flow", HIGH_WAY], &["flow high p/wide"]);
    check(&[], &["p/wide 5..9 high from=3 likely to=flow", HIGH_WAY], &["flow high", "wide high"]);
    check(&[], &["p/wide 5..9 high from=2 likely to=flow", HIGH_WAY, CAPPED_WAY], &["flow high", "wide high"]);
}

#[test]
fn only_a_built_in_rule_has_a_say_about_a_built_in_finding() {
    check(&[], &[HASH, "p/password 0..20 high custom commented"], &["hash low"]);
    check(&[], &[CALL, "x/flow 5..9 high from=1 tag=T custom"], &["call medium", "flow high"]);
    check(&[], &["x/mine 0..9 low to=flow custom", "sarif:x/flow 5..9 high custom"], &["mine low", "flow high"]);
    let mine = "q/mine 0..20 low to=* custom";
    check(&[], &[&format!("{mine} commented"), PASSWORD], &["password medium q/mine"]);
    check(&[mine], &[mine, PASSWORD], &["password medium q/mine"]);
}

#[test]
fn what_was_accepted_or_suppressed_stays_so_unless_there_is_new_evidence() {
    check_baseline(baseline_of(&[HASH], None), &[HASH, PASSWORD], &[]);
    check_baseline(baseline_of(&[HASH], Some("2030-01-30")), &[HASH, PASSWORD], &["password medium p/hash"]);
    check_baseline(baseline_of(&[PASSWORD], None), &[HASH, PASSWORD], &[]);
    check(&[HASH, PASSWORD], &[HASH], &[]);
    check(&[CALL], &[CALL, HIGH_WAY], &["flow high p/call"]);

    let commented = |hit| format!("{hit} commented");
    check(&[], &[&commented(HASH), PASSWORD], &[]);
    check(&[], &[HASH, &commented(PASSWORD)], &[]);
    check(&[], &[&commented(CALL), HIGH_WAY], &["flow high p/call"]);
    assert_eq!(listed(&scan(&[HASH, PASSWORD], &[&commented(HASH), PASSWORD], None)), ["hash low"]);
}
