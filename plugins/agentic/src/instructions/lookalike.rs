//! Finds a skill whose name imitates that of a well-known one.

use agentsec_formats::value::front_matter;
use agentsec_sdk::{Confidence, Severity};

use super::check::{Check, Hit, SUPPLY_CHAIN};
use crate::typos::{is_typo_of, without_separators};

pub const CHECK: Check = Check {
    id: "agentic.lookalike-skill",
    title: "Skill's name imitates a well-known one",
    // Honest authors rename their skills, and misspell them.
    severity: Severity::Medium,
    help: "Anyone can publish a skill under a name that is one typo away from a trusted one, and change it once it is \
           installed.\n\nCheck who publishes it. If the name is an honest typo, correct it.",
    tags: &[&["CWE-1357"], SUPPLY_CHAIN],
    predicate: "gives its skill a name that imitates a well-known one.",
    properties: &[],
};

/// Skills from model vendors and the large collections. One-word names are too generic to list.
const WELL_KNOWN: &str = "skill-creator skill-installer mcp-builder webapp-testing frontend-design canvas-design \
                          algorithmic-art brand-guidelines doc-coauthoring internal-comms slack-gif-creator \
                          theme-factory web-artifacts-builder find-skills agent-browser web-design-guidelines \
                          using-superpowers systematic-debugging test-driven-development clawhub";

pub fn find(text: &str) -> Option<Hit> {
    let matter = front_matter::parse(text, &["name"]).ok()?;
    let written = matter.get("name")?;
    let name = written.text.to_ascii_lowercase().replace(' ', "-");
    // Two authors can independently choose a plural, or another way to join the words.
    let stem = |name: &str| without_separators(name).trim_end_matches('s').to_owned();
    let original = WELL_KNOWN.split(' ').find(|known| is_typo_of(known, &name, &[]) && stem(known) != stem(&name))?;
    Some(Hit { detail: format!(" That is `{original}`."), ..CHECK.hit(written.range.clone(), Confidence::Medium) })
}
