//! Bounds what a plugin says about itself, its plan and its rules.

use std::collections::HashMap;

use anyhow::{Result, ensure};

use crate::config::Config;
use crate::sandbox::wit;

const MAX_MANIFEST_BYTES: usize = 4 << 10;
const MAX_RULES: usize = 50_000;
const MAX_SHEBANGS: usize = 100;
/// Of a rule's id, tags and `yields-to`, which each of its findings repeats.
const MAX_LABEL_BYTES: usize = 8 << 10;

/// Its globs are bounded where they are compiled.
pub fn check_manifest(manifest: &wit::Manifest) -> Result<()> {
    let bytes = bytes([&manifest.name, &manifest.version, &manifest.description].into_iter().chain(&manifest.data));
    ensure!(bytes <= MAX_MANIFEST_BYTES, "its manifest is over {} KiB", MAX_MANIFEST_BYTES >> 10);
    Ok(())
}

pub fn check_plan(plan: &wit::Plan) -> Result<()> {
    ensure!(plan.gaps.len() <= MAX_RULES, "its plan has over {MAX_RULES} gaps");
    ensure!(plan.shebangs.len() <= MAX_SHEBANGS, "its plan has over {MAX_SHEBANGS} interpreters");
    check_rules(&plan.rules)
}

/// The globs of the files that it understands. Unless it says, they are those that it asks for by name or extension.
pub fn analysed(plan: &wit::Plan) -> Vec<String> {
    match plan.properties.iter().find(|(key, _)| key == "analyses") {
        Some((_, globs)) => globs.lines().map(str::to_owned).collect(),
        None => plan.files.iter().filter(|glob| glob.starts_with('!') || !glob.ends_with('*')).cloned().collect(),
    }
}

pub fn has_property(plan: &wit::Plan, name: &str) -> bool {
    plan.properties.iter().any(|(key, _)| key == name)
}

/// The value of each property with this name.
pub fn values<'a>(properties: &'a [(String, String)], name: &'a str) -> impl Iterator<Item = &'a String> {
    properties.iter().filter(move |(key, _)| key == name).map(|(_, value)| value)
}

/// The text of a property that is a warning. A pack's specs serve many projects, so the user hears nothing of them.
pub fn warning(config: &Config, (key, value): &(String, String)) -> Option<String> {
    match (key.as_str(), value.split_once('\n')) {
        ("warning", _) => Some(value.clone()),
        ("data-warning", Some((place, text))) if !config.is_in_pack_specs(place) => Some(format!("{place}: {text}")),
        _ => None,
    }
}

/// The values of a property, such as `spec`, for the rules that have any, by id.
pub fn by_rule(rules: &[wit::Rule], key: &str) -> HashMap<String, Vec<String>> {
    let mut specs = HashMap::<_, Vec<_>>::new();
    for rule in rules {
        for row in values(&rule.properties, key) {
            specs.entry(rule.id.clone()).or_default().push(row.clone());
        }
    }
    specs
}

pub fn check_rules(rules: &[wit::Rule]) -> Result<()> {
    ensure!(rules.len() <= MAX_RULES, "it declared over {MAX_RULES} rules");
    let size = |rule: &wit::Rule| label_bytes(&rule.id, &rule.tags) + bytes(values(&rule.properties, "yields-to"));
    let fits = rules.iter().all(|rule| size(rule) <= MAX_LABEL_BYTES);
    ensure!(fits, "it declared a rule whose id and tags are over {} KiB", MAX_LABEL_BYTES >> 10);
    Ok(())
}

/// What it costs to hold one copy of a rule's id and tags.
pub fn label_bytes(id: &String, tags: &[String]) -> usize {
    bytes(tags.iter().chain([id]))
}

/// An empty string is not free.
pub fn bytes<'a>(texts: impl Iterator<Item = &'a String>) -> usize {
    texts.map(|text| size_of::<String>() + text.len()).sum()
}
