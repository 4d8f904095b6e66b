//! `agentsec detect`: the verdict on an agent's run, as GitHub Agentic Workflows expect it.

mod conclude;
mod log;
mod results;

use std::sync::Arc;

use anyhow::{Result, ensure};

use self::results::{Results, Unwritable};
use super::{Exit, job};
pub use crate::config::detect_args::DetectArgs as Command;
use crate::config::detect_args::{Step, is_strict, variable_is};
use crate::findings::Report;
use crate::findings::detection::Status;
use crate::source::Layout;
use crate::workflow::{Detector, Job};

pub const EXIT_CODES: &str = "\
Exit codes:
  0  everything was examined, and no threat was found
  1  a threat was found
  2  no verdict: bad usage, an artifact that cannot be examined, or a model that did not finish";

pub async fn run(args: Command) -> Result<Exit> {
    if let Some(Step::Conclude { result_file, detection_log }) = &args.step {
        return conclude::run(result_file, detection_log.as_deref());
    }
    let (status, exit) = detect(args).await.unwrap_or_else(|error| {
        log::error(&format!("{error:#}"));
        (if error.is::<Unwritable>() { Status::OutputWriteError } else { Status::ConfigError }, Exit::Usage)
    });
    log::status(status, exit);
    Ok(exit)
}

/// Ends the process as clap does, but with the status line if the arguments were meant for a detection.
pub fn refuse(error: clap::Error) -> ! {
    let mut words = std::env::args_os().skip(1).filter(|word| !word.as_encoded_bytes().starts_with(b"-"));
    let is_detection = words.next().is_some_and(|it| it == "detect") && words.next().is_none_or(|it| it != "conclude");
    if !is_detection || !error.use_stderr() {
        error.exit();
    }
    error.to_string().lines().for_each(|line| log::print(&log::line(line)));
    log::status(Status::ConfigError, Exit::Usage);
    std::process::exit(Exit::Usage as i32)
}

async fn detect(args: Command) -> Result<(Status, Exit)> {
    let full_output = args.full_output.clone();
    results::remove_earlier(args.verdict_file(), full_output.as_deref());
    let (mut config, options) = args.resolve()?;

    let missing = Layout::find(&config.target.base)?.missing(variable_is("HAS_PATCH", "true"));
    for name in &missing {
        log::command(
            if is_strict() { "error" } else { "warning" },
            &format!("ERR_VALIDATION: missing or empty: {name}"),
        );
    }
    ensure!(missing.is_empty() || !is_strict(), "an artifact is missing; check the step that downloads them");
    config.notes.extend(missing.iter().map(|name| format!("missing or empty: {name}")));

    let config = Arc::new(config);
    let open = || Results::open(&config, full_output.as_deref());
    let (report, results) = job::report(&config, Job::Detection(Detector(options)), open).await?;
    log::coverage(&report);
    let (status, exit) = outcome(&report);
    match results.write(&report) {
        Ok(()) => Ok((status, exit)),
        Err(error) => {
            tracing::error!("cannot write the result: {error}");
            Ok((Status::OutputWriteError, if exit == Exit::Findings { exit } else { Exit::Usage }))
        }
    }
}

/// A threat outweighs whatever else went wrong.
fn outcome(report: &Report) -> (Status, Exit) {
    let Some(detection) = report.body.detection() else { return (Status::Cancelled, Exit::Usage) };
    match detection.stopped {
        _ if detection.has_threat() => (Status::ResultRecorded, Exit::Findings),
        Some(status) => (status, Exit::Usage),
        None if report.complete => (Status::ResultRecorded, Exit::Passed),
        None if report.failures.iter().any(|failure| failure.plugin.is_some()) => (Status::EngineError, Exit::Usage),
        None => (Status::ConfigError, Exit::Usage),
    }
}
