//! The flags of `agentsec rule`, and the [`Config`] that each of its commands runs under.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};

use super::settings::Choice;
use super::{Config, PluginSource, Settings, Target};

#[derive(Debug, Clone, Copy, ValueEnum)]
pub enum DataFormat {
    Text,
    Json,
}

#[derive(Debug, Args)]
pub struct CatalogArgs {
    #[command(flatten)]
    choice: Choice,

    /// Read this file, and not the agentsec.toml that a scan here would find
    #[arg(short, long, value_name = "FILE")]
    config: Option<PathBuf>,

    #[command(flatten)]
    pub common: Common,
}

#[derive(Debug, Args)]
pub struct TestArgs {
    /// Rule files, and folders of them
    #[arg(value_name = "PATH", required = true)]
    pub paths: Vec<PathBuf>,

    /// How many rule files to test at once [default: the number of cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,

    #[command(flatten)]
    pub common: Common,
}

#[derive(Debug, Args)]
pub struct Common {
    /// How to write the result
    #[arg(long, default_value = "text")]
    pub format: DataFormat,

    #[command(flatten)]
    pub(super) running: Running,
}

/// How plugins are run.
#[derive(Debug, Args)]
pub(super) struct Running {
    /// Deny every plugin the network, whatever plugins.toml grants
    #[arg(long, alias = "locked-down")]
    offline: bool,

    /// Where to cache plugins and results [default: agentsec, in the user's cache folder]
    #[arg(long, value_name = "DIR", env = "AGENTSEC_CACHE_DIR")]
    cache_dir: Option<PathBuf>,
}

impl CatalogArgs {
    /// That of a scan of the current directory, but with no file to scan.
    pub fn resolve(self) -> Result<Config> {
        Config::for_target(
            Target::empty()?,
            self.config.as_deref(),
            Settings::from(self.choice).over(self.common.running.settings()),
        )
    }

    /// The same, with each rule's specs.
    pub fn resolve_with_specs(self) -> Result<Config> {
        self.resolve()?.explaining()
    }
}

impl Config {
    /// With the built-in plugins that have specs asked to declare each rule's.
    pub fn explaining(mut self) -> Result<Self> {
        for plugin in &mut self.plugins {
            if matches!((plugin.name.as_str(), &plugin.source), ("agentic" | "rules", PluginSource::Builtin(_))) {
                plugin.switch_on("explain")?;
            }
        }
        Ok(self)
    }
}

impl TestArgs {
    /// Only the rules plugin runs. A project's configuration is ignored, since it may exclude the tests.
    pub fn resolve(&self) -> Result<Config> {
        let scanners = vec!["rules".to_owned()];
        let settings = Settings { scanners, untrusted: true, threads: self.threads, ..self.common.running.settings() };
        Config::for_target(Target::resolve(&self.paths)?, None, settings)
    }
}

impl Running {
    pub(super) fn settings(&self) -> Settings {
        Settings { offline: self.offline, cache_dir: self.cache_dir.clone(), ..Settings::default() }
    }
}
