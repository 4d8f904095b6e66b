//! The flags of `agentsec learn`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;

use super::flags::LearnFlags;
use super::{Config, Target};
use crate::findings::{Kind, Scope};

const DEFAULT_FILE: &str = "learned-specs.yaml";

#[derive(Debug, Args)]
#[command(mut_arg("output", |flag| flag.help("Write the specs to this new file [default: learned-specs.yaml]")))]
pub struct LearnArgs {
    /// Files and folders
    #[arg(value_name = "PATH", default_value = ".")]
    pub paths: Vec<PathBuf>,

    /// Read this TOML or YAML file, and not the target's agentsec.toml, and accept all its keys
    #[arg(short, long, value_name = "FILE")]
    pub config: Option<PathBuf>,

    #[command(flatten)]
    pub settings: LearnFlags,
}

impl LearnArgs {
    /// With the file to write.
    pub fn resolve(self) -> Result<(Config, PathBuf)> {
        let flags = self.settings.0;
        let file = flags.output.clone().unwrap_or_else(|| DEFAULT_FILE.into());
        let (config, _) =
            Config::without_baseline(Kind::Scan, Target::resolve(&self.paths)?, self.config.as_deref(), flags)?;
        ensure!(config.model.is_some(), "`learn` needs a model, and none is named; add `--model PROVIDER/NAME`");

        ensure!(
            !file.exists(),
            "{} exists, and may have been reviewed; name a new file with `--output`",
            file.display()
        );
        let place = std::path::absolute(&file)?;
        let folder = place.ancestors().find_map(|folder| folder.canonicalize().ok()).unwrap_or_default();
        ensure!(
            !config.specs.iter().any(|specs| specs.path.canonicalize().is_ok_and(|used| folder.starts_with(used))),
            "{} is among the specs in use, where it would take effect unreviewed; name another place with `--output`",
            file.display()
        );
        Ok((Config { scope: Scope::WorkingTree, diff: None, shard: None, imports: Vec::new(), ..config }, file))
    }
}
