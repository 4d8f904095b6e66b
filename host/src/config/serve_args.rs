//! The flags of `agentsec serve`, and the [`Config`] of each run that a page starts.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;

use super::job_args::{Lacks, SettingsOf};
use super::model::NO_MODEL;
use super::{Config, Roots, Settings};
use crate::findings::Kind;

#[derive(Debug, Args)]
pub struct ServeArgs {
    /// The folders that the page may have read; nothing outside them is
    #[arg(value_name = "ROOT", default_value = ".")]
    roots: Vec<PathBuf>,

    /// Listen on this port of 127.0.0.1 [default: a free one]
    #[arg(long, value_name = "N")]
    pub port: Option<u16>,

    /// Only print the address, and open no browser
    #[arg(long)]
    pub no_open: bool,

    /// Read this TOML or YAML file, and not a folder's agentsec.toml, and accept all its keys
    #[arg(short, long, value_name = "FILE")]
    config: Option<PathBuf>,

    #[command(flatten)]
    settings: SettingsOf<Served>,
}

/// What the user started the server with. A client can only choose a folder and a job.
#[derive(Debug)]
pub struct Served {
    pub roots: Roots,
    pub model: Option<String>,
    pub saved_reports: Option<PathBuf>,
    named_file: Option<PathBuf>,
    flags: Settings,
}

impl Lacks for Served {
    const KEYS: &[&str] =
        &["files", "shard", "dry_run", "format", "output", "also", "tracking", "progress", "allow_incomplete"];
}

impl ServeArgs {
    /// Tries the settings on the first root, so that most mistakes show at once.
    pub fn resolve(self) -> Result<Served> {
        let (roots, flags) = (Roots::new(&self.roots)?, self.settings.0);
        let Config { model, saved_reports, .. } =
            roots.config(Kind::Scan, &roots.all()[0], self.config.as_deref(), flags.clone())?;
        ensure!(model.as_ref().is_none_or(|model| !model.dry_run), "a server cannot keep to `dry_run`; remove the key");
        Ok(Served { roots, model: model.map(|model| model.name), saved_reports, named_file: self.config, flags })
    }
}

impl Served {
    pub fn config(&self, kind: Kind, folder: &Path, uses_model: bool) -> Result<Config> {
        let mut flags = if kind == Kind::Scan { self.flags.clone() } else { self.flags.clone().for_other_jobs() };
        if !uses_model {
            flags.model = Some(NO_MODEL.to_owned());
        }
        self.roots.config(kind, folder, self.named_file.as_deref(), flags)
    }
}
