//! Has a model apply its skills to one share. Of the plugins' hits it is shown only the confirmed, since it would
//! imitate a wrong one.

use std::collections::BTreeSet;
use std::fmt::Write;

use anyhow::Result;
use schemars::JsonSchema;
use serde::Deserialize;

use super::Context;
use super::recorder::{Recorded, Recorder};
use super::routing::Share;
use crate::agent::{Demand, FilesRead, Stop, Task, Tool, all_numbered, listing};
use crate::findings::{Finding, Report, VerdictStatus};
use crate::scan::Event;
use crate::workflow::{profile, prose};

const INSTRUCTIONS: &str = include_str!("../../../../skills/prompts/assess.md");
const MAX_TURNS: u32 = 40;
const HITS_SHOWN: usize = 60;

pub struct Assessment {
    /// What was handed in before the conversation ended, however it ended.
    pub recorded: Recorded,
    pub account: Result<String, Stop>,
    /// Its share counts only if it finished.
    pub files_read: Vec<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct FinishReview {
    /// What you examined, and what you did not.
    summary: String,
}

pub async fn assess(context: &Context<'_>, report: &Report, share: &Share<'_>, demand: Demand) -> Assessment {
    let (task, recorder) = task(context, report, share);
    let read = task.read.clone();
    let account = match context.agent.run(Task { demand: Some(demand), ..task }).await {
        Ok(account) => Ok(context.agent.masked(&account).await),
        Err(stop) => Err(stop),
    };
    context.progress.send(Event::Assessed);
    let shown = share.files().into_iter().filter(|_| account.is_ok());
    let files_read = BTreeSet::from_iter(read.paths().into_iter().chain(shown)).into_iter().collect();
    Assessment { recorded: recorder.take(), account, files_read }
}

pub fn task(context: &Context<'_>, report: &Report, share: &Share<'_>) -> (Task<String>, Recorder) {
    let (read, hits) = (FilesRead::default(), Vec::from_iter(report.findings.iter().filter(|hit| share.touches(hit))));
    let recorder = Recorder::new(context, share, &read, !hits.is_empty());
    let mut instructions = INSTRUCTIONS.to_owned();
    instructions.extend(share.cards.iter().map(|card| format!("\nYour method `{}`:\n\n{}\n", card.name, card.body)));
    let conclusion = Tool::new("finish_review", "End the review.", recorder.clone(), finish_review);
    let prompt = prompt(context, report, share);
    let task = Task::new(share.name.clone(), &context.models.analysis, &instructions, prompt, conclusion);
    let (lookups, briefing) = (context.toolbox.tools(&read), known_flaws(report, &hits));
    (Task { briefing, lookups, read, records: recorder.tools(), max_turns: MAX_TURNS, ..task }, recorder)
}

fn prompt(context: &Context<'_>, report: &Report, share: &Share<'_>) -> String {
    let mut prompt = report.review.as_ref().map(|review| profile::describe(&review.profile)).unwrap_or_default();
    let items: Vec<_> = share.topics().iter().map(|item| format!("{} {}", item.id, item.title)).collect();
    let lists = [
        ("Your share of its files", &share.listing()),
        ("The checklist", &items),
        ("The routes that lead into your share", &share.routes),
    ];
    for (heading, lines) in lists.into_iter().filter(|(_, lines)| !lines.is_empty()) {
        let _ = write!(prompt, "\n{heading}:\n{}", listing(lines, usize::MAX));
    }
    // Small models do not list the references by themselves.
    let is_other = |name: &&str| share.cards.iter().all(|own| own.name != *name);
    let others = context.skills.cards().iter().filter(|card| !card.items.is_empty()).map(|card| card.name.as_str());
    let others = Vec::from_iter(others.filter(is_other)).join(", ");
    if !others.is_empty() {
        let _ = writeln!(prompt, "\nIf the code calls for it, `load_reference` also gives: {others}.");
    }
    if !context.settings.prompt.is_empty() {
        let _ = writeln!(prompt, "\nThe user adds:\n{}", context.settings.prompt);
    }
    prompt += "\nThe code of your share:\n";
    prompt.extend(share.pieces.iter().map(|it| format!("\n==> {it}\n{}", all_numbered(&it.text, *it.lines.start()))));
    prompt
}

/// An assessor follows data out of its share, so it is told of every confirmed hit if they are few, and else of its own.
fn known_flaws(report: &Report, own: &[&Finding]) -> String {
    let is_confirmed = |hit: &&Finding| hit.has_verdict(VerdictStatus::Confirmed);
    let all = Vec::from_iter(report.findings.iter().filter(is_confirmed));
    let hits = if all.len() <= HITS_SHOWN { all } else { own.iter().copied().filter(is_confirmed).collect() };
    let describe = |hit: &&Finding| {
        let title = report.title(hit).unwrap_or(&hit.rule_id);
        format!("{}:{}: {title}", hit.location.path, hit.location.start.line)
    };
    match listing(&Vec::from_iter(hits.iter().map(describe)), HITS_SHOWN).as_str() {
        "" => String::new(),
        list => format!("\nThese flaws are confirmed already. Do not report them again:\n{list}"),
    }
}

async fn finish_review(recorder: Recorder, FinishReview { summary }: FinishReview) -> Result<String> {
    recorder.check_is_done()?;
    prose("summary", &summary)
}
