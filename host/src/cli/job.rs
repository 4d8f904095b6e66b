//! Runs a job until it ends or the user interrupts, and writes its report.

use std::sync::Arc;

use anyhow::Result;

use super::output::Output;
use super::{Exit, progress};
use crate::config::Config;
use crate::findings::Report;
use crate::saved;
use crate::scan::{self, Cancel, Event};
use crate::workflow::Job;

/// An error means that nothing was scanned.
pub async fn run(config: Config, job: Job) -> Result<Exit> {
    let config = Arc::new(config);
    let (report, output) = report(&config, job, || Output::open(&config)).await?;
    let written = output.write(&report).inspect_err(|error| tracing::error!("cannot write the report: {error}"));
    Ok(Exit::of(&report, config.allow_incomplete, written.is_ok()))
}

/// Saves the report if a model had a part in it. `open` is called when the job is ready and before its work, so that
/// a usage error leaves an earlier report's file alone, and a bad path wastes no work.
pub async fn report<T>(config: &Arc<Config>, job: Job, open: impl Fn() -> Result<T>) -> Result<(Report, T)> {
    let (progress, cancel) = (progress::of_style(config.progress), Cancel::default());
    let interrupted = || Ok((scan::interrupted(config), open()?));
    let work = async {
        let Some(run) = job.load(config, &progress, &cancel).await? else { return interrupted() };
        let output = open()?;
        anyhow::Ok((run.report(&progress).await, output))
    };
    let result = tokio::select! {
        // Polled first, so that the handler is in place before any work starts.
        biased;
        () = second_interrupt(&cancel) => interrupted(),
        result = work => result,
    };
    progress.send(Event::Finished);

    let (report, output) = result?;
    if let Some(folder) = config.saved_reports.as_deref().filter(|_| report.review.is_some())
        && let Err(error) = saved::save(&report, &config.target, folder)
    {
        tracing::warn!("the report is not saved in {}: {error:#}; `--no-save` does not try", folder.display());
    }
    Ok((report, output))
}

/// The first Ctrl-C cancels. The second does not wait for the findings to be put together.
async fn second_interrupt(cancel: &Cancel) {
    if tokio::signal::ctrl_c().await.is_ok() {
        cancel.cancel();
        if tokio::signal::ctrl_c().await.is_ok() {
            return;
        }
    }
    std::future::pending().await
}
