//! Has a model apply one skill to one share of the files. It is not shown the plugins' hits, which it would imitate.

use std::fmt::Write;

use anyhow::Result;
use schemars::JsonSchema;
use serde::Deserialize;

use super::Context;
use super::notebook::{Notebook, Pages};
use super::routing::Share;
use crate::agent::{FilesRead, Stop, Task, Tool};
use crate::findings::Profile;
use crate::scan::Event;
use crate::workflow::{profile, prose};

const INSTRUCTIONS: &str = include_str!("../../../../skills/prompts/assess.md");
pub const MAX_TURNS: u32 = 40;

pub struct Assessment {
    /// What was handed in before the conversation ended, however it ended.
    pub pages: Pages,
    pub account: Result<String, Stop>,
    pub files_read: Vec<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct FinishReview {
    /// What you examined, and what you did not.
    summary: String,
}

pub async fn assess(context: &Context<'_>, share: &Share<'_>, profile: &Profile) -> Assessment {
    let (task, notebook) = task(context, share, profile);
    let read = task.read.clone();
    let account = match context.agent.run(task).await {
        Ok(account) => Ok(context.agent.masked(&account).await),
        Err(stop) => Err(stop),
    };
    context.progress.send(Event::Assessed);
    Assessment { pages: notebook.take(), account, files_read: read.paths() }
}

pub fn task(context: &Context<'_>, share: &Share<'_>, profile: &Profile) -> (Task<String>, Notebook) {
    let (card, read) = (share.card, FilesRead::default());
    let notebook = Notebook::new(context.scanner, &context.config, &card.items, &read);
    let instructions = format!("{INSTRUCTIONS}\nYour method, `{}`:\n\n{}\n", card.name, card.body);
    let conclusion = Tool::new("finish_review", "End the review.", notebook.clone(), finish_review);
    let task = Task::new(
        share.name.clone(),
        &context.models.analysis,
        &instructions,
        prompt(context, share, profile),
        conclusion,
    );
    let lookups = context.toolbox.tools(&read);
    (Task { lookups, read, records: notebook.tools(), max_turns: MAX_TURNS, ..task }, notebook)
}

fn prompt(context: &Context<'_>, Share { card, files, .. }: &Share<'_>, profile: &Profile) -> String {
    let mut prompt = profile::describe(profile) + "\nYour share of its files:\n";
    prompt.extend(files.iter().map(|file| format!("{file}\n")));
    if !card.items.is_empty() {
        prompt += "\nThe checklist:\n";
        prompt.extend(card.items.iter().map(|item| format!("{} {}\n", item.id, item.title)));
    }
    // Small models do not list the references by themselves.
    let others = context.skills.cards().iter().filter(|other| other.name != card.name && !other.items.is_empty());
    let others: Vec<_> = others.map(|other| other.name.as_str()).collect();
    let _ = writeln!(prompt, "\nIf the code calls for it, `load_reference` also gives: {}.", others.join(", "));
    if !context.settings.prompt.is_empty() {
        let _ = writeln!(prompt, "\nThe user adds:\n{}", context.settings.prompt);
    }
    prompt + "\nBegin by calling `read_file`."
}

async fn finish_review(notebook: Notebook, FinishReview { summary }: FinishReview) -> Result<String> {
    notebook.check_is_done()?;
    prose("summary", &summary)
}
