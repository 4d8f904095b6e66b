//! The ids and names of the techniques of MITRE ATT&CK and ATLAS.

use anyhow::{Context, Result};

use crate::findings::threats::Technique;

const CATALOGUE: &str = include_str!("../../../skills/techniques.tsv");

/// The error is for a model.
pub fn technique(id: &str) -> Result<Technique> {
    let mut rows = CATALOGUE.lines().filter_map(|line| line.split_once('\t'));
    let (id, name) = rows.find(|(known, _)| known.eq_ignore_ascii_case(id.trim())).with_context(|| {
        format!("`{id}` is not a current technique; take an id from `mitre-attack` or `mitre-atlas`, or leave it out")
    })?;
    Ok(Technique { id: id.to_owned(), name: name.to_owned() })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::skills::Skills;

    #[test]
    fn only_current_techniques_are_known() {
        assert_eq!(technique(" aml.t0051.001").unwrap().name, "LLM Prompt Injection: Indirect");
        // The last two are a revoked technique and a tactic.
        for id in ["", "T9999", "T119", "T1086", "AML.TA0002"] {
            assert!(technique(id).is_err(), "{id}");
        }
    }

    #[test]
    fn the_cards_agree_with_the_catalogue() {
        let skills = Skills::embedded();
        for card in ["mitre-attack", "mitre-atlas"].map(|name| skills.get(name).unwrap()) {
            let rows: Vec<_> =
                card.body.lines().filter_map(|line| line.split_once("| `")?.1.split_once("` ")).collect();
            assert!(!rows.is_empty() && CATALOGUE.contains(&format!(" {}", card.version)), "{}", card.name);
            for (id, name) in rows {
                assert_eq!(technique(id).unwrap().name + " |", name);
            }
        }
    }
}
