//! Has a model score one area against its rubric. It is not shown the plugins' hits, which it would imitate.

use std::fmt::Write;
use std::sync::Arc;

use anyhow::{Context as _, Result, ensure};
use schemars::JsonSchema;
use serde::Deserialize;

use super::examples::Examples;
use super::recorder::{Entries, Recorder};
use crate::agent::{FilesRead, Stop, Task, Tool, listing};
use crate::findings::Profile;
use crate::findings::verification::{Area, TOP_SCORE};
use crate::scan::Event;
use crate::workflow::prose;
use crate::workflow::session::Context;

const INSTRUCTIONS: &str = include_str!("../../../../skills/prompts/score.md");
const MAX_TURNS: u32 = 40;
/// The others can still be found with the file tools.
const LISTED_FILES: usize = 300;

/// What every reviewer is given.
pub struct ReviewerInput<'a> {
    pub files: &'a [String],
    pub profile: &'a Profile,
    pub examples: &'a Arc<Examples>,
}

/// All of it is masked.
pub struct Outcome {
    /// What was handed in before the conversation ended, however it ended.
    pub entries: Entries,
    /// The score and its rationale.
    pub conclusion: Result<(u8, String), Stop>,
    pub files_read: Vec<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SubmitScore {
    /// In two or three sentences: which line of the rubric fits, and why.
    rationale: String,
    /// A whole number from 0 to 5.
    score: i64,
}

pub async fn review(context: &Context<'_>, area: Area, input: &ReviewerInput<'_>) -> Outcome {
    let (read, recorder) = (FilesRead::default(), Recorder::new(context.scanner, area));
    let conclusion =
        Tool::new("submit_score", "End the review with its score.", (read.clone(), input.files.into()), submit_score);
    let task = Task::new(
        area.key().to_owned(),
        &context.models.analysis,
        &format!("{INSTRUCTIONS}\nYour area: {}\n\n{}", area.title(), rubric(area)),
        prompt(area, input, &context.settings.prompt),
        conclusion,
    );
    let mut lookups = context.toolbox.tools(&read);
    lookups.push(input.examples.tool());
    let task = Task { lookups, read: read.clone(), records: vec![recorder.tool()], max_turns: MAX_TURNS, ..task };
    let conclusion = match context.agent.run(task).await {
        Ok((score, rationale)) => Ok((score, context.agent.masked(&rationale).await)),
        Err(stop) => Err(stop),
    };
    context.progress.send(Event::Scored);
    Outcome { entries: recorder.take(), conclusion, files_read: read.paths() }
}

fn rubric(area: Area) -> &'static str {
    match area {
        Area::CodeQuality => include_str!("../../../../skills/prompts/rubrics/code-quality.md"),
        Area::FunctionalCorrectness => include_str!("../../../../skills/prompts/rubrics/functional-correctness.md"),
        Area::KnownErrors => include_str!("../../../../skills/prompts/rubrics/known-errors.md"),
        Area::UnknownErrors => include_str!("../../../../skills/prompts/rubrics/unknown-errors.md"),
    }
}

fn prompt(area: Area, ReviewerInput { files, profile, examples }: &ReviewerInput<'_>, addition: &str) -> String {
    let mut prompt = format!("The files of code:\n{}", listing(files, LISTED_FILES));
    // Small models do not look for examples by themselves.
    let languages: Vec<_> = profile.languages.keys().map(String::as_str).collect();
    let nearest = examples.nearest(area, rubric(area), &languages);
    if !nearest.is_empty() {
        prompt += "\nFrom the team's standard. These are not part of the project, and `find_examples` gives more.\n";
        prompt.extend(nearest.iter().map(|example| format!("\n{example}")));
    }
    if !addition.is_empty() {
        let _ = writeln!(prompt, "\nThe user adds:\n{addition}");
    }
    prompt + "\nBegin by calling `read_file`."
}

async fn submit_score(
    (read, files): (FilesRead, Arc<[String]>),
    SubmitScore { rationale, score }: SubmitScore,
) -> Result<(u8, String)> {
    ensure!(
        files.iter().any(|path| read.contains(path)),
        "you have read no file of code yet; call `read_file` on those that are listed"
    );
    let score = u8::try_from(score).ok().filter(|score| *score <= TOP_SCORE);
    let score = score.with_context(|| format!("`score` must be a whole number from 0 to {TOP_SCORE}"))?;
    Ok((score, prose("rationale", &rationale)?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_rubric_says_what_earns_each_score() {
        for area in Area::ALL {
            assert!((0..=TOP_SCORE).all(|score| rubric(area).contains(&format!("\n- {score}: "))), "{area:?}");
        }
    }
}
