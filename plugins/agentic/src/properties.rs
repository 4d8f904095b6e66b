//! The properties by which a rule says how to treat its findings, so that neither the host nor this plugin needs its id.

use std::collections::BTreeSet;
use std::ops::Range;

use agentsec_engine::RuleSet;
use agentsec_sdk::{Finding, Rule};

/// A key and its value.
pub type Property = (&'static str, &'static str);

/// The rule finds an attack, though its tags are those of an ordinary flaw.
pub const ATTACK: Property = ("attack", "true");
/// The rule finds code that is open to an injection, though its tags are those of an injection.
pub const NOT_AN_ATTACK: Property = ("attack", "false");
/// Under `--installed` the setting is the user's own choice, so it is less severe.
pub const MEDIUM_IF_INSTALLED: Property = ("installed-severity", "medium");
/// The host reports under this rule that a tool or a skill differs from its baseline.
pub const PIN_CHANGE: Property = ("pin-change", "true");

// The rules in `plugins/packs` set these under `metadata.properties`.

/// The rule reports nothing, and only locates a tool's description.
pub const LOCATES_DESCRIPTION: Property = ("locates", "description");
/// The same, for the fixed text that a tool returns.
pub const LOCATES_RESULT: Property = ("locates", "result");
/// The rule runs only on the files of a skill.
pub const ONLY_IN_SKILL: Property = ("only-in", "skill");
/// The rule finds an agent that is given tools.
pub const HAS_TOOLS: Property = ("has-tools", "true");
/// The key of the host that a finding's data is sent to.
pub const UPLOAD_HOST: &str = "upload-host";

/// Where both rules report the same text, the host lists only the other.
pub const fn yields_to(rule_id: &'static str) -> Property {
    ("yields-to", rule_id)
}

pub fn get<'a>(properties: &'a [(String, String)], key: &str) -> Option<&'a str> {
    properties.iter().find(|(own, _)| own == key).map(|(_, value)| value.as_str())
}

pub fn has(properties: &[(String, String)], (key, value): Property) -> bool {
    get(properties, key) == Some(value)
}

/// The ids of the rules that have a property.
pub fn ids_with(rules: &RuleSet, (key, value): Property) -> BTreeSet<String> {
    rules.ids_with(key, value).collect()
}

/// Removes the findings that have a property, and returns their ranges.
pub fn take_ranges(findings: &mut Vec<Finding>, property: Property) -> Vec<Range<usize>> {
    let taken = findings.extract_if(.., |finding| has(&finding.properties, property));
    taken.map(|finding| finding.span.start as usize..finding.span.end as usize).collect()
}

pub fn add(mut rule: Rule, properties: &[Property]) -> Rule {
    rule.properties.extend(properties.iter().map(|&(key, value)| (key.to_owned(), value.to_owned())));
    rule
}
