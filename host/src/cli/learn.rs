//! `agentsec learn`: has a model propose specs, and writes them for a person to review.

use std::sync::Arc;

use anyhow::{Context, Result};

use super::{Exit, output, progress};
use crate::config::DataFormat;
use crate::config::learn_args::LearnArgs;
use crate::render;
use crate::scan::{Cancel, Event};
use crate::workflow;

pub async fn run(args: LearnArgs) -> Result<Exit> {
    let (config, path) = args.resolve()?;
    let (config, cancel) = (Arc::new(config), Cancel::default());
    let file = output::draft(Some(&path), &config.target.root, "--output")?.context("`--output` must name a file")?;
    let (progress, interrupted) = (progress::of_style(config.progress), cancel.clone());
    tokio::spawn(async move { tokio::signal::ctrl_c().await.map(|()| interrupted.cancel()) });
    let proposals = workflow::learn(&config, &progress, &cancel).await;
    progress.send(Event::Finished);
    let proposals = proposals?;
    if !proposals.rows.is_empty() {
        let written = file.write(|out| render::write_specs(&proposals, out));
        written.with_context(|| format!("cannot write {}", path.display()))?;
    }
    let exit = Exit::passed_if(proposals.failures.is_empty() || config.allow_incomplete);
    Ok(output::print(DataFormat::Text, exit, |out| render::write_proposals(&proposals, &path, out)))
}
