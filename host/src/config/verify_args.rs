//! The flags of `agentsec verify`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::flags::JobFlags;
use super::{Config, Target};
use crate::findings::Kind;
use crate::findings::verification::TOP_TOTAL;

#[derive(Debug, Args)]
#[command(mut_arg("fail_on", |flag| flag.help("Exit with 1 on a finding this severe or worse [default: never]")))]
pub struct VerifyArgs {
    /// Files and folders
    #[arg(value_name = "PATH", default_value = ".")]
    pub paths: Vec<PathBuf>,

    /// Read this TOML or YAML file, and not the target's agentsec.toml, and accept all its keys
    #[arg(short, long, value_name = "FILE")]
    pub config: Option<PathBuf>,

    /// Judge by the good and bad examples in this JSON file or folder, and not by the built-in ones
    #[arg(long, value_name = "PATH")]
    pub examples: Option<PathBuf>,

    /// Exit with 1 if the total is below this, from 0 to 20
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(0..=i64::from(TOP_TOTAL)))]
    pub min_score: Option<u8>,

    #[command(flatten)]
    pub settings: JobFlags,
}

impl VerifyArgs {
    pub fn resolve(self) -> Result<Config> {
        Config::of_kind(Kind::Verification, Target::resolve(&self.paths)?, self.config.as_deref(), self.settings.0)
    }
}
