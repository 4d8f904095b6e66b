//! `agentsec scan`: a report, or only the plan of its review or the list of its plugins.

use std::sync::Arc;

use anyhow::{Context, Result};

use super::{Exit, job, output, progress};
use crate::config::{Config, ScanArgs};
use crate::render;
use crate::scan::{Cancel, Event, Scanner};
use crate::workflow::Job;

/// An error means that nothing was scanned.
pub async fn run(args: ScanArgs) -> Result<Exit> {
    let lists_scanners = args.list_scanners;
    let config = Config::resolve(args)?;
    let _copies = config.target.copies();
    if lists_scanners {
        list_scanners(Arc::new(config)).await
    } else if config.model.as_ref().is_some_and(|model| model.dry_run) {
        plan(Arc::new(config)).await
    } else {
        job::run(config, Job::Scan).await
    }
}

async fn list_scanners(config: Arc<Config>) -> Result<Exit> {
    let (progress, format) = (progress::of_style(config.progress), config.format.for_data());
    let scanner = Scanner::load(config.clone(), progress.clone(), Cancel::default()).await;
    progress.send(Event::Finished);
    let scanner = scanner?;
    let plugins: Vec<_> = scanner.plugins().collect();
    let exit = Exit::passed_if(plugins.len() == config.plugins.len() || config.allow_incomplete);
    Ok(output::print(format, exit, |out| render::write_scanners(&plugins, format, out)))
}

async fn plan(config: Arc<Config>) -> Result<Exit> {
    let (progress, format) = (progress::of_style(config.progress), config.format.for_data());
    let plan = async {
        let run = Job::Scan.load(&config, &progress, &Cancel::default()).await?.context("the plan was interrupted")?;
        run.plan(&progress).await.context("there is no model to plan for")
    };
    let plan = plan.await;
    progress.send(Event::Finished);
    let plan = plan?;
    let exit = Exit::passed_if(plan.complete || config.allow_incomplete);
    Ok(output::print(format, exit, |out| render::write_plan(&plan, format, out)))
}
