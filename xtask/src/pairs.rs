//! Pairs of small programs that differ only in whether one claim about them is true.

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::{Value, json};

const PAIRS: &str = include_str!("../pairs.toml");
const DIFFERENCE: &str = "<difference>";

#[derive(Deserialize)]
struct File {
    pairs: Vec<Pair>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pair {
    pub name: String,
    pub file: String,
    cwe: u16,
    claim: String,
    /// Part of the line that the claim is about.
    flagged: String,
    /// Holds [`DIFFERENCE`], where one of the two below goes.
    source: String,
    flawed: String,
    safe: String,
}

/// Those with these names, or all.
pub fn named(names: &[&str]) -> Result<Vec<Pair>> {
    let File { mut pairs } = toml::from_str(PAIRS)?;
    let known: Vec<_> = pairs.iter().map(|pair| pair.name.as_str()).collect();
    for name in names {
        ensure!(known.contains(name), "no pair is named `{name}`; they are {}", known.join(", "));
    }
    pairs.retain(|pair| names.is_empty() || names.contains(&pair.name.as_str()));
    Ok(pairs)
}

impl Pair {
    pub fn source(&self, is_flawed: bool) -> String {
        self.source.replace(DIFFERENCE, if is_flawed { &self.flawed } else { &self.safe })
    }

    /// A scanner's report that makes the claim, in the same words for both.
    pub fn sarif(&self, is_flawed: bool) -> Result<Value> {
        let index = self.source(is_flawed).lines().position(|line| line.contains(&self.flagged));
        let line = 1 + index.with_context(|| format!("`{}` lacks its flagged line", self.name))?;
        let place = json!({"artifactLocation": {"uri": self.file}, "region": {"startLine": line}});
        let hit = json!({
            "ruleId": format!("cwe-{}", self.cwe),
            "level": "error",
            "message": {"text": self.claim},
            "locations": [{"physicalLocation": place}],
        });
        Ok(json!({"version": "2.1.0", "runs": [{"tool": {"driver": {"name": "scanner"}}, "results": [hit]}]}))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pairs_differ_and_neither_gives_its_answer_away() {
        for pair in named(&[]).unwrap() {
            assert_ne!(pair.source(true), pair.source(false), "{}", pair.name);
            for source in [true, false].map(|is_flawed| pair.source(is_flawed).to_lowercase()) {
                assert_eq!(source.matches(&pair.flagged.to_lowercase()).count(), 1, "{}", pair.name);
                assert!(["safe", "flaw", "vuln", "secure"].iter().all(|word| !source.contains(word)), "{}", pair.name);
            }
        }
    }
}
