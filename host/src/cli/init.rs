//! `agentsec init`: a first `agentsec.toml`, or the schema of one.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::{Exit, output};
use crate::config::{self, DataFormat};
use crate::source::Draft;

const STARTER: &str = include_str!("starter.toml");

#[derive(clap::Args)]
pub struct Args {
    /// The folder to put it in, which is best the top of the repository
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,

    /// Print the JSON Schema of agentsec.toml, and write nothing
    #[arg(long, conflicts_with = "folder")]
    schema: bool,
}

pub fn run(Args { folder, schema }: Args) -> Result<Exit> {
    if schema {
        let schema = serde_json::to_string_pretty(&config::schema())?;
        return Ok(output::print(DataFormat::Json, Exit::Passed, |out| writeln!(out, "{schema}")));
    }
    let root = folder.canonicalize().ok().filter(|real| real.is_dir());
    let root = root.with_context(|| format!("{} is not a folder; check the path", folder.display()))?;
    let path = folder.strip_prefix(".").unwrap_or(&folder).join(config::FILE);
    let shown = path.display();
    ensure!(path.symlink_metadata().is_err(), "{shown} exists already; edit it, or remove it first");

    let write = |draft: Draft| Ok(draft.write(|out| out.write_all(STARTER.as_bytes()))?);
    Draft::new(&path, &root).and_then(write).with_context(|| format!("cannot write {shown}"))?;
    Ok(output::print(DataFormat::Text, Exit::Passed, |out| writeln!(out, "Wrote {shown}. Now run `agentsec scan`.")))
}
