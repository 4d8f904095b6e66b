//! What a rule says about itself: its severity, title, help, tags, fix and options.

use std::cmp::Ordering;

use agentsec_sdk::Severity;
use serde_json::Value;

use super::yaml::{self, Mapping, Result};
use super::{Confidence, Fix, TaintOptions, formula, generic};
use crate::matching::Options;

const MAX_TITLE: usize = 100;
/// The Semgrep that `min-version` and `max-version` are compared with.
const SEMGREP_VERSION: [u32; 3] = [1, 189, 0];

pub fn declaration(id: &str, message: &str, rule: &Mapping) -> Result<agentsec_sdk::Rule> {
    let texts = |key: &str| {
        let values = yaml::items(rule.get("metadata").and_then(|metadata| metadata.get(key)));
        values.iter().filter_map(Value::as_str)
    };
    let mut help = texts("help").next().unwrap_or(message).trim().to_owned();
    for (index, reference) in texts("references").enumerate() {
        help += &format!("{}\n- {reference}", if index == 0 { "\n" } else { "" });
    }
    let mut tags: Vec<String> = texts("cwe").filter_map(cwe).chain(texts("owasp").filter_map(owasp)).collect();
    tags.dedup();
    let title = texts("title").next().map_or_else(|| first_sentence(message), str::to_owned);
    let declared = agentsec_sdk::Rule::new(id, title, severity(&yaml::required_text(rule, "severity")?)?);
    let tag_or_id =
        |text: &str| cwe(text).filter(|_| text.to_ascii_uppercase().starts_with("CWE-")).unwrap_or(text.to_owned());
    let attack = rule.get("metadata").and_then(|metadata| metadata.get("attack")?.as_bool());
    let properties = texts("yields-to").map(|text| ("yields-to".to_owned(), tag_or_id(text)));
    let properties = properties.chain(attack.map(|is_attack| ("attack".to_owned(), is_attack.to_string()))).collect();
    Ok(agentsec_sdk::Rule { properties, ..declared.help(help).tags(tags) })
}

/// `metadata.properties`: data for the plugin and the host, which would otherwise have to know the rule's id.
pub fn properties(rule: &Mapping) -> Vec<(String, String)> {
    let table = rule.get("metadata").and_then(|metadata| metadata.get("properties")?.as_object());
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    table.into_iter().flatten().map(|(key, value)| (key.clone(), text(value))).collect()
}

pub fn confidence(rule: &Mapping) -> Confidence {
    let written = rule.get("metadata").and_then(|metadata| metadata.get("confidence")?.as_str());
    match written.map(str::to_ascii_lowercase).as_deref() {
        Some("low") => Confidence::Low,
        Some("medium") => Confidence::Medium,
        _ => Confidence::High,
    }
}

pub fn fix(rule: &Mapping) -> Result<Option<Fix>> {
    let Some(keys) = rule.get("fix-regex").filter(|_| !rule.contains_key("fix")) else {
        return Ok(yaml::optional_text(rule, "fix")?.map(|fix| Fix::Template(fix.trim_end().to_owned())));
    };
    let keys = yaml::mapping(keys, "fix-regex")?;
    Ok(Some(Fix::Regex {
        regex: formula::regex(yaml::required(keys, "regex")?, "regex")?,
        replacement: yaml::required_text(keys, "replacement")?,
        count: yaml::number(keys, "count")?.unwrap_or(0) as usize,
    }))
}

/// The options, and the names of those that were not understood.
pub fn options(rule: &Mapping) -> Result<(Options, TaintOptions, Vec<String>)> {
    let (mut matching, mut taint, mut ignored) = (Options::default(), TaintOptions::default(), Vec::new());
    let Some(keys) = rule.get("options").filter(|keys| !keys.is_null()) else { return Ok((matching, taint, ignored)) };
    let keys = yaml::mapping(keys, "options")?;
    for (key, value) in keys {
        let option = match key.as_str() {
            "constant_propagation" => &mut matching.constant_propagation,
            "symbolic_propagation" => &mut matching.symbolic_propagation,
            "implicit_deep_exprstmt" => &mut matching.implicit_deep_exprstmt,
            "vardef_assign" => &mut matching.vardef_assign,
            "ac_matching" => &mut matching.ac_matching,
            "commutative_boolop" => &mut matching.commutative_boolop,
            "commutative_compop" | "symmetric_eq" => &mut matching.symmetric_eq,
            "taint_unify_mvars" => &mut taint.unify_metavariables,
            "taint_assume_safe_functions" => &mut taint.safe_functions,
            "taint_assume_safe_indexes" => &mut taint.safe_indexes,
            "taint_assume_safe_numbers" => &mut taint.safe_numbers,
            "taint_assume_safe_booleans" => &mut taint.safe_booleans,
            "taint_assume_safe_comparisons" => &mut taint.safe_comparisons,
            "taint_only_propagate_through_assignments" => &mut taint.only_through_assignments,
            "taint_focus_on" => {
                taint.focus_on_source = value == "source";
                continue;
            }
            key if generic::OPTIONS.contains(&key) => continue,
            // Taint always crosses files.
            "interfile" if value == false || rule.get("mode").is_some_and(|mode| mode == "taint") => continue,
            _ => {
                ignored.push(key.clone());
                continue;
            }
        };
        *option = yaml::flag(keys, key, false)?;
    }
    Ok((matching, taint, ignored))
}

pub fn check_versions(rule: &Mapping) -> Result<()> {
    for (key, outside, side) in
        [("min-version", Ordering::Greater, "later"), ("max-version", Ordering::Less, "earlier")]
    {
        let Some(written) = yaml::optional_text(rule, key)? else { continue };
        let mut numbers = written.split(['.', '-', '+']).map(|number| number.parse().unwrap_or(0));
        let version: [u32; 3] = std::array::from_fn(|_| numbers.next().unwrap_or(0));
        if version.cmp(&SEMGREP_VERSION) == outside {
            return Err(yaml::unsupported(format!("it is written for Semgrep {written} or {side}")));
        }
    }
    Ok(())
}

fn severity(name: &str) -> Result<Severity> {
    Ok(match name.to_ascii_uppercase().as_str() {
        "CRITICAL" => Severity::Critical,
        "ERROR" | "HIGH" => Severity::High,
        "WARNING" | "MEDIUM" => Severity::Medium,
        "INFO" | "LOW" => Severity::Low,
        "INVENTORY" | "EXPERIMENT" => Severity::Info,
        _ => {
            return yaml::invalid(format!(
                "the severity `{name}` is none of LOW, MEDIUM, HIGH, CRITICAL, INFO, WARNING and ERROR"
            ));
        }
    })
}

/// `CWE-89`, from `CWE-089: Improper Neutralization…`.
fn cwe(text: &str) -> Option<String> {
    let digits = text.trim_start_matches(|character: char| !character.is_ascii_digit());
    let number: u32 = digits.split(|character: char| !character.is_ascii_digit()).next()?.parse().ok()?;
    Some(format!("CWE-{number}"))
}

/// `A01:2017`, from `A1:2017 - Injection`.
fn owasp(text: &str) -> Option<String> {
    let id = text.split([' ', '-']).next()?.trim_end_matches(':');
    let (list, rest) = id.split_at(id.find(|character: char| character.is_ascii_digit())?);
    let (number, edition) = rest.split_at(rest.find(':').unwrap_or(rest.len()));
    Some(format!("{list}{:02}{edition}", number.parse::<u8>().ok()?)).filter(|_| !list.is_empty())
}

fn first_sentence(message: &str) -> String {
    let message = message.split_whitespace().collect::<Vec<_>>().join(" ");
    let sentence = message.split(". ").next().unwrap_or_default().trim_end_matches('.');
    match sentence.char_indices().nth(MAX_TITLE) {
        Some((cut, _)) => format!("{}…", sentence[..cut].trim_end()),
        None => sentence.to_owned(),
    }
}
