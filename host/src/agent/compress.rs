//! Lets a conversation that has outgrown its context go on, from the model's own notes.
//!
//! A history cannot be edited, since providers bind their signatures to it. So another conversation takes the notes,
//! and a third starts from them.

use anyhow::{Result, ensure};
use schemars::JsonSchema;
use serde::Deserialize;

use super::dialogue::Dialogue;
use super::tools::{listing, shortened};
use super::{Agent, Task, Tool};

const INSTRUCTIONS: &str = include_str!("../../../skills/prompts/compress.md");
const LONGEST_NOTES: usize = 8_000;
const CALLS_LISTED: usize = 100;
const CALL_BYTES: usize = 300;

/// A call and its result, as the model saw them.
pub struct Exchange {
    pub call: String,
    pub result: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SaveNotes {
    /// What has been learnt, with paths and lines, and what is left to do.
    notes: String,
}

/// What the next conversation is told of the last. `earlier` is what that one was told.
pub async fn handover<T>(agent: &Agent, task: &Task<T>, round: u32, earlier: &str, exchanges: &[Exchange]) -> String {
    let calls: Vec<_> = exchanges.iter().map(|it| shortened(&it.call, CALL_BYTES)).collect();
    // The history fitted until the last results, so half of it should fit.
    let share = exchanges.iter().map(|it| it.result.len()).sum::<usize>() / 2 / exchanges.len().max(1);
    let results = calls
        .iter()
        .zip(exchanges)
        .map(|(call, it)| format!("> {call}\n{}\n", shortened(&it.result, share.max(CALL_BYTES))));
    let prompt = format!("The task:\n{}\n{earlier}\nThe work so far:\n{}", task.prompt, results.collect::<String>());
    let conclusion = Tool::new("save_notes", "Hand over your notes.", (), save_notes);
    let noting = Task::new(format!("{}-notes-{round}", task.name), &task.connection, INSTRUCTIONS, prompt, conclusion);
    // Without notes the work can still go on, and whatever stopped them will stop that too if it must.
    let notes = Box::pin(Dialogue::hold(agent, &noting)).await.map(|(notes, _)| notes);
    format!(
        "Your context was full, so the results of these calls are no longer shown. What you handed in is kept. Repeat \
         a call only if you must, and ask for less at a time.\n{}Your notes:\n{}",
        listing(&calls, CALLS_LISTED),
        notes.as_deref().unwrap_or("None could be taken."),
    )
}

async fn save_notes((): (), SaveNotes { notes }: SaveNotes) -> Result<String> {
    ensure!(notes.len() <= LONGEST_NOTES, "`notes` is over {LONGEST_NOTES} bytes; shorten it");
    Ok(notes)
}
