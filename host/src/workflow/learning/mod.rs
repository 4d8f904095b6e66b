//! Has a model say what the calls are that the engine cannot classify, as rows for a specs file.
//!
//! Each row is tried in a scan of its own, and nothing here changes what any other scan finds.

mod candidates;
mod trials;

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use schemars::JsonSchema;
use serde::Deserialize;

use self::trials::Trials;
use super::profile;
use super::session::{Session, record_stops};
use crate::agent::{Cost, Demand, Task, Tool};
use crate::config::Config;
use crate::findings::Proposals;
use crate::scan::{Cancel, Progress, Scanner};

const INSTRUCTIONS: &str = include_str!("../../../../skills/prompts/learn.md");
const MAX_TURNS: u32 = 30;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Finish {}

/// Fails only on a usage error.
pub async fn learn(config: &Arc<Config>, progress: &Progress, cancel: &Cancel) -> Result<Proposals> {
    let session = Session::open(config).await?.context("no model is named")?;
    let scanner = Scanner::load(config.clone(), progress.clone(), cancel.clone()).await?;
    ensure!(scanner.maps(), "specs are for the `rules` plugin, which is not running; leave out `--scanners`");
    let mut report = scanner.scan(progress).await;
    let trials = Trials::new(&scanner, config, &report);
    let context = session.start(&scanner, &mut report, progress).await;
    let subjects = context.gather_subjects(&mut report).await;

    let candidates = candidates::describe(context.toolbox.navigator.code().await?, &subjects);
    if !candidates.is_empty() {
        let (profile, words) = (profile::describe(&profile::profile(&subjects)), &context.settings.prompt);
        let words = if words.is_empty() { String::new() } else { format!("\nThe user adds:\n{words}\n") };
        let conclusion = Tool::new("finish_learning", "End your work.", (), |(), Finish {}| async { Ok(()) });
        let prompt = format!("{profile}{words}{candidates}");
        let task = Task::new("learn".to_owned(), &context.models.analysis, INSTRUCTIONS, prompt, conclusion);
        let (lookups, records) = (context.toolbox.tools(&task.read), trials.tools());
        let demand = Some(Demand { least: Cost::default(), kept: Cost::default(), sharers: 1 });
        let result = context.agent.run(Task { lookups, records, demand, max_turns: MAX_TURNS, ..task }).await;
        record_stops(result.err().iter(), "the model's conversations did not finish", &mut report);
    }
    let (model, tokens) = (context.models.analysis.model.name.clone(), context.agent.spent().usage.total());
    context.close(&mut report);
    Ok(Proposals { model, rows: trials.take().await, failures: report.failures, tokens })
}
