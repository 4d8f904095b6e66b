//! Tells rule files from other tools' YAML, and from rule files with the wrong top-level structure.

use serde_json::Value;

use super::yaml::{self, Mapping};

/// Other tools' files have a `rules` key too, such as Kubernetes roles and linters' settings.
pub fn are_rules(rules: &Value) -> bool {
    rules.as_array().is_some_and(|rules| rules.is_empty() || rules.iter().any(may_be_rule))
}

/// The error for a document that holds rules, but not in a list under `rules`. `None` if it holds no rules.
pub fn flaw(document: &Value) -> Option<String> {
    let holds = |value, is_rule: fn(&Value) -> bool| yaml::items(Some(value)).iter().any(is_rule);
    if holds(document, is_plainly_rule) {
        return Some("its rules are not under `rules`; put them in a list under that key".to_owned());
    }
    let (key, _) = document.as_object()?.iter().find(|(key, value)| {
        let is_meant = ["rule", "rules"].iter().any(|meant| key.eq_ignore_ascii_case(meant));
        let mut by_id = value.as_object().into_iter().flat_map(Mapping::values);
        holds(value, is_plainly_rule) || is_meant && (holds(value, may_be_rule) || by_id.any(is_plainly_rule))
    })?;
    Some(match key.as_str() {
        "rules" => "`rules` is not a list; start each rule with `- `".to_owned(),
        _ => format!("its rules are under `{key}`; put them in a list under `rules`"),
    })
}

fn may_be_rule(rule: &Value) -> bool {
    let has = |key| rule.get(key).is_some();
    has("languages") || has("id") && has("message") || has_pattern(rule) && (has("id") || has("message"))
}

fn is_plainly_rule(rule: &Value) -> bool {
    let has = |key| rule.get(key).is_some();
    has("languages") && has("message") && (has_pattern(rule) || has("match") || has("taint"))
}

fn has_pattern(rule: &Value) -> bool {
    rule.as_object().into_iter().flat_map(Mapping::keys).any(|key| key.starts_with("pattern"))
}
