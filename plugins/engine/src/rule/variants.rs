//! Stored data, queue messages and a library's parameters are less likely than a request to be attacker-controlled. So
//! a built-in rule reports such flows at medium severity under a variant id, such as `python.library.sql-injection`.

use agentsec_sdk::Severity;

use super::{Provenance, Taint};

pub fn id(rule: &str, provenance: Provenance) -> String {
    let (start, kind) = rule.rsplit_once('.').unwrap_or(("", rule));
    format!("{start}.{}.{kind}", provenance.name())
}

/// Replaces the first sentence of a rule's message, which states the problem, and keeps the remedy after it.
pub fn message(rule: &str, data: &str) -> String {
    let remedy = rule.split_once(". ").map_or("", |(_, remedy)| remedy);
    format!("This is reached by {data}. Whoever chooses that data can attack it as a request could. {remedy}")
}

pub fn declarations(rule: &agentsec_sdk::Rule, taint: &Taint) -> Vec<agentsec_sdk::Rule> {
    let declare = |provenance: Provenance| {
        let data = provenance.indirect()?;
        let own =
            agentsec_sdk::Rule::new(id(&rule.id, provenance), format!("{}, by {data}", rule.title), Severity::Medium);
        Some(own.help(message(&rule.help, data)).tags(&rule.tags))
    };
    taint.sources.iter().filter_map(|source| declare(source.rows?)).collect()
}
