//! Checks what a skill's scripts do against what its `SKILL.md` declares.

use std::collections::BTreeSet;

use agentsec_sdk::{Confidence, File, Finding, Outcome, Setup, files};

use super::behaviour;
use super::manifest::SkillManifest;
use crate::capabilities::{self, Action, Capability, Code};

/// Checks a file of the skill whose `SKILL.md` is at `manifest`, if it is a script.
pub fn scan_script(setup: &Setup, file: &File, manifest: &str) -> Outcome {
    let is_shell = capabilities::is_shell(file);
    let mut found = capabilities::of_script(file);
    let reads_store = |it: &&Capability| matches!(&it.action, Action::Reads(data) if data.is_store());
    let reading_steps: BTreeSet<_> = found.iter().filter(reads_store).map(|it| it.range.start).collect();
    // The `malicious.*` and `agentic.skill.*` rules report these, but in a shell they see one command at a time.
    found.retain(|capability| match &capability.action {
        Action::Runs(Code::Download(_) | Code::Decoded) => false,
        Action::Sends(transfer) if transfer.data.is_store() => {
            is_shell && !reading_steps.contains(&capability.range.start)
        }
        _ => true,
    });
    let manifest = if found.is_empty() {
        None
    } else {
        files::read_text(manifest).ok().and_then(|text| SkillManifest::read(&text))
    };
    let mut broken: Vec<_> =
        found.iter().filter_map(|it| Some((behaviour::classify(&it.action, manifest.as_ref())?, it))).collect();
    broken.dedup_by_key(|(check, capability)| (check.id, capability.range.start));
    let findings = broken.into_iter().map(|(check, capability)| {
        let message = format!("{}. This script {}.", check.title, capability.action);
        Finding::new(check.id, message, file.span(capability.range.clone()))
            .confidence(setup.heuristic(file, Confidence::Medium))
    });
    findings.collect()
}
