//! Finds the "lethal trifecta": an agent that can read untrusted text, read private data, and send data out.

use agentsec_engine::{Landmark, Part, Place};
use agentsec_sdk::{Confidence, File, Finding, Outcome, Rule, Setup, Severity};

use super::Explorer;

const ID: &str = "agentic.lethal-trifecta";

/// Each leg of the trifecta, with the capabilities that provide it.
const LEGS: [(&str, &[&str]); 3] = [
    ("brings in text that anyone can write", &["any-url", "web-search", "read-messages"]),
    ("reads private data", &["read-files", "database", "read-messages", "shell", "code"]),
    ("can send data out", &["send-messages", "any-url", "shell", "code"]),
];

pub fn rule() -> Rule {
    let help = "Text that an agent reads can give it orders. If the same agent can read private data and send data \
                out, whoever wrote that text can take the data. Give the three powers to separate agents, allow only \
                known destinations, or have a person approve each call that sends.";
    Rule::new(ID, "Agent combines untrusted input, private data and a way out", Severity::Medium).help(help).tags([
        "CWE-1427",
        "LLM01:2026",
        "LLM01:2025",
        "LLM03:2026",
        "LLM06:2025",
        "ASI01:2026",
        "MCP06:2025",
    ])
}

pub fn check(explorer: &Explorer, setup: &Setup, file: &File) -> Outcome {
    let confidence = setup.heuristic(file, Confidence::Medium);
    if confidence == Confidence::Low && !setup.wants_low_confidence() {
        return Outcome::default();
    }
    let may_have_agent = ["tools", "Tools", "plugins=", "mcp_servers", "mcpServers", "_agent("]
        .iter()
        .any(|word| memchr::memmem::find(file.text.as_bytes(), word.as_bytes()).is_some());
    if !may_have_agent || !setup.is_enabled(ID) {
        return Outcome::default();
    }
    let found = explorer.0.scanner.explore(file, |id| explorer.0.agents_with_tools.contains(id));
    let findings = found.landmarks.iter().filter_map(finding);
    let findings = findings.map(|finding| finding.confidence(confidence)).collect();
    let gaps = found.gaps.into_iter().filter(|gap| gap.rule_id.is_some()).map(|gap| gap.rule(ID)).collect();
    Outcome { findings, gaps, ..Outcome::default() }
}

fn finding(agent: &Landmark) -> Option<Finding> {
    let legs = LEGS.iter().map(|(role, ways)| {
        let (tool, place) = ways.iter().find_map(|way| first_to_reach(&agent.parts, way))?;
        Some((format!("`{}` {role}", tool.name), place.span.clone()))
    });
    let legs: Vec<_> = legs.collect::<Option<_>>()?;
    let message = format!(
        "Text that this agent reads can make it leak data: {}, {}, and {}. Split these tools among agents, or have a \
         person approve what is sent.",
        legs[0].0, legs[1].0, legs[2].0
    );
    let finding = Finding::new(ID, message, agent.place.span.clone());
    Some(legs.into_iter().fold(finding, |finding, (note, span)| finding.step(span, note)))
}

fn first_to_reach<'a>(tools: &'a [Part], way: &str) -> Option<(&'a Part, &'a Place)> {
    tools.iter().find_map(|tool| Some((tool, tool.reaches.get(way)?)))
}
