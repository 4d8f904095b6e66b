//! The flags of `agentsec baseline create` and `prune`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;

use super::flags::BaselineFlags;
use super::installed::Installed;
use super::model::NO_MODEL;
use super::{Config, TextFile, read_text};
use crate::findings::{Baseline, Kind, Scope};

#[derive(Debug, Args)]
#[command(
    mut_arg("output", |flag| flag.help("Write the baseline to this file [default: that of --baseline]").help_heading(None)),
    mut_arg("baseline", |flag| flag.help("Start from this baseline [default: that of --output]").help_heading(None)),
)]
pub struct BaselineArgs {
    /// Files and folders to scan; with --untrusted, also archives, or one https:// URL
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,

    #[command(flatten)]
    installed: Installed,

    /// Read this TOML or YAML file, and not the target's agentsec.toml, and accept all its keys
    #[arg(short, long, value_name = "FILE")]
    config: Option<PathBuf>,

    #[command(flatten)]
    settings: BaselineFlags,
}

impl BaselineArgs {
    /// For a command that adds no entry, and so has no use for a model.
    pub fn without_model(mut self) -> Self {
        self.settings.0.model = Some(NO_MODEL.to_owned());
        self
    }

    /// Gives the file to write too. The configuration has the earlier baseline, if there is one.
    pub fn resolve(self) -> Result<(Config, PathBuf)> {
        let (target, flags) = self.installed.or_url(&self.paths, self.settings.0)?;
        let (input, output) = (flags.baseline.clone(), flags.output.clone());
        let (mut config, named) = Config::without_baseline(Kind::Scan, target, self.config.as_deref(), flags)?;
        for (is_set, flag) in [
            (config.diff.is_some(), "--diff"),
            (config.scope == Scope::Staged, "--staged"),
            (config.shard.is_some(), "--shard"),
            (config.model.as_ref().is_some_and(|model| model.dry_run), "--dry-run"),
        ] {
            ensure!(!is_set, "a baseline needs a whole scan; leave out `{flag}`");
        }

        let file = output.or(named).context("no baseline is named; add `-o FILE`, such as agentsec-baseline.json")?;
        let earlier = input.filter(|input| *input != file).or_else(|| file.is_file().then(|| file.clone()));
        let read = |path: PathBuf| read_text(&path).map(|text| TextFile { path, text });
        config.baseline = earlier.map(read).transpose()?.filter(|earlier| !earlier.text.trim().is_empty());
        Ok((config, file))
    }
}

impl Config {
    /// With no file, it has no entries.
    pub fn parse_baseline(&self) -> Result<Baseline> {
        self.baseline.as_ref().map_or(Ok(Baseline::default()), |file| Baseline::parse(&file.path, &file.text))
    }
}
