//! `agentsec sbom`: writes a bill of materials.

use std::sync::Arc;

use anyhow::Result;

use super::output::{draft, print};
use super::{Exit, progress};
use crate::config::{DataFormat, SbomArgs};
use crate::render;
use crate::scan::{Cancel, Event, Scanner};

pub const EXIT_CODES: &str = "\
Exit codes:
  0  the bill is whole
  2  bad usage or configuration
  3  something could not be read, and is missing from it";

pub async fn run(args: SbomArgs) -> Result<Exit> {
    let path = args.output.clone();
    let (config, progress) = (Arc::new(args.resolve()?), progress::bar());
    let file = draft(path.as_deref(), &config.target.root, "--output")?;
    let scanner = Scanner::load(config, progress.clone(), Cancel::default()).await;
    progress.send(Event::Finished);
    let sbom = scanner?.sbom().await;
    sbom.problems.iter().for_each(|problem| tracing::warn!("{problem}"));
    Ok(print(DataFormat::Json, Exit::passed_if(sbom.complete), |stdout| match file {
        Some(file) => file.write(|out| render::write_sbom(&sbom, out)),
        None => render::write_sbom(&sbom, stdout),
    }))
}
