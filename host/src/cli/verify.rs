//! `agentsec verify`: has the code scored, and gates on the total.

use std::sync::Arc;

use anyhow::{Context, Result};

use super::output::Output;
use super::{Exit, job};
use crate::config::verify_args::VerifyArgs;
use crate::findings::verification::{Gate, Verification};
use crate::workflow::{Job, Verifier};

pub async fn run(args: VerifyArgs) -> Result<Exit> {
    let has_gate = args.min_score.is_some();
    let (named, min_score) = (args.examples.clone(), args.min_score);
    let config = Arc::new(args.resolve()?);
    let verifier = match named {
        Some(path) => Verifier::new(&[path], min_score).context("`--examples` cannot be used")?,
        None => Verifier::new(&config.pack_examples(), min_score)?,
    };
    let (report, output) = job::report(&config, Job::Verification(verifier), || Output::open(&config)).await?;
    let written = output.write(&report).inspect_err(|error| tracing::error!("cannot write the report: {error}"));
    // `--allow-incomplete` does not excuse a gate that the missing scores might have failed.
    let is_met = !has_gate || report.body.verification().and_then(Verification::gate) == Some(Gate::Met);
    Ok(Exit::of(&report, config.allow_incomplete && is_met, written.is_ok()))
}
