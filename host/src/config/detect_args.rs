//! The flags of `agentsec detect`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::job_args::JobSettings;
use super::{Config, Target};
use crate::findings::Kind;

#[derive(Debug, Args)]
pub struct DetectArgs {
    /// Files and folders
    #[arg(value_name = "PATH", default_value = ".")]
    pub paths: Vec<PathBuf>,

    /// Read this TOML or YAML file, and not the target's agentsec.toml, and accept all its keys
    #[arg(short, long, value_name = "FILE")]
    pub config: Option<PathBuf>,

    #[command(flatten)]
    pub settings: JobSettings,
}

impl DetectArgs {
    pub fn resolve(self) -> Result<Config> {
        Config::of_kind(Kind::Detection, Target::resolve(&self.paths)?, self.config.as_deref(), self.settings.0)
    }
}
