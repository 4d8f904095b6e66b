//! The plugin's rules: their examples, their tags and their reference page.

use std::path::Path;

use agentsec_agentic::Agentic;
use agentsec_engine::{pack, testing};
use agentsec_sdk::{Rule, Setup};

fn rules() -> Vec<Rule> {
    agentsec_sdk::testing::start::<Agentic>(&Setup::default()).unwrap().1.rules
}

#[test]
fn each_rule_flags_its_flawed_examples_and_spares_its_safe_ones() {
    let faults =
        testing::check_own_examples(&pack::read(&["specs", "shared", "frameworks", "agentic"]).unwrap()).unwrap();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn each_framework_has_a_flawed_example_that_is_flagged_and_a_safe_one_that_is_not() {
    testing::check_examples::<Agentic>(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frameworks")).unwrap();
}

#[test]
fn each_rule_has_a_cwe_and_is_in_both_editions_of_the_llm_list_or_in_neither() {
    const EDITIONS: [(u8, u8); 10] = [(1, 1), (2, 2), (3, 6), (4, 3), (5, 4), (6, 10), (7, 9), (8, 7), (9, 8), (10, 5)];
    for rule in rules() {
        let has = |start: &str| rule.tags.iter().any(|tag| tag.starts_with(start));
        let agree = |&(new, old): &(u8, u8)| has(&format!("LLM{new:02}:2026")) == has(&format!("LLM{old:02}:2025"));
        let is_tagged = has("CWE-") && (has("LLM") || has("ASI") || has("MCP")) && EDITIONS.iter().all(agree);
        assert!(is_tagged, "{}: {:?}", rule.id, rule.tags);
    }
}

#[test]
fn a_rule_s_properties_agree_with_its_id() {
    for rule in rules() {
        let is_only_in_skill = rule.properties.iter().any(|(key, value)| key == "only-in" && value == "skill");
        assert_eq!(is_only_in_skill, rule.id.starts_with("agentic.skill."), "{}", rule.id);
        assert!(rule.id.starts_with("agentic."), "{} only locates text, and needs `locates`", rule.id);
    }
}

#[test]
fn the_reference_is_current() {
    let introduction = "\
# Rules for agents and skills

These are the rules of the [`agentic` plugin](agentic.md). The JavaScript rules also run on TypeScript. This page is
generated: to refresh it, run `UPDATE_DOCS=1 cargo test -p agentsec-agentic`.
";
    let group = |rule: &Rule| match rule.id.split('.').collect::<Vec<_>>()[..] {
        [_, group, _] => group.to_owned(),
        _ => "instructions and agents".to_owned(),
    };
    testing::check_reference("../../docs/reference/agentic-rules.md", introduction, rules(), group).unwrap();
}
