//! What a review would do, for `--dry-run`.

use std::collections::BTreeMap;
use std::io::{self, Write};

use indicatif::HumanCount;

use super::style::BOLD;
use crate::findings::{LeftOut, Plan, PlannedStep};
use crate::render::prose::{self, count};

const FILES_NAMED: usize = 5;

pub fn write(plan: &Plan, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "Languages: {}\nSignals: {}\n", counts(&plan.profile.languages), counts(&plan.profile.signals))?;
    for PlannedStep { name, model, address, conversations, files, estimated_tokens, .. } in &plan.steps {
        let work =
            if files.is_empty() { count(*conversations, "conversation") } else { count(files.len() as u64, "file") };
        let (tokens, server) = (count(*estimated_tokens, "token"), prose::name(&format!("{model} at {address}")));
        writeln!(out, "{BOLD}{name}{BOLD:#}: {work}, about {tokens}, by {server}")?;
    }
    let (tokens, limit) = (count(plan.estimated_tokens, "token"), HumanCount(plan.max_tokens));
    writeln!(out, "\n{BOLD}About {tokens}{BOLD:#}; --max-tokens is {limit}. Nothing was sent.")?;
    let LeftOut { hits, shares, files } = &plan.left_out;
    if *hits > 0 {
        writeln!(out, "Left out: a verdict on {}.", count(*hits, "hit"))?;
    }
    if *shares > 0 {
        let first: Vec<_> = files.iter().take(FILES_NAMED).map(|path| prose::name(path)).collect();
        let (shares, files) = (count(*shares, "share"), count(files.len() as u64, "file"));
        writeln!(out, "Left out: {shares} with {files}, the riskiest of which are {}.", first.join(", "))?;
    }
    if *hits + *shares > 0 {
        writeln!(out, "A second run goes on from there. Or raise the budget, or scan fewer paths.")?;
    }
    if !plan.complete {
        writeln!(out, "The plugins' scan is incomplete, and so is this plan. Scan without --model to see why.")?;
    }
    Ok(())
}

fn counts(files: &BTreeMap<String, u64>) -> String {
    let counts: Vec<_> = files.iter().map(|(name, number)| format!("{} ({number})", prose::name(name))).collect();
    if counts.is_empty() { "none".to_owned() } else { counts.join(", ") }
}
