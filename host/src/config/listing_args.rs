//! The flags of `agentsec inventory`, `routes` and `sbom`, which have plugins list what a target holds.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::installed::Installed;
use super::rule_args::{Common, Running};
use super::{Config, RuleIds, Settings};
use crate::findings::Scope;

#[derive(Debug, Args)]
pub struct ListingArgs {
    #[command(flatten)]
    listed: Listed,

    #[command(flatten)]
    pub common: Common,
}

#[derive(Debug, Args)]
pub struct SbomArgs {
    #[command(flatten)]
    listed: Listed,

    /// Write to this file, and not to stdout
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,

    #[command(flatten)]
    running: Running,
}

#[derive(Debug, Args)]
struct Listed {
    /// Files and folders to look in; with --untrusted, also zip, tar and tar.gz archives
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,

    #[command(flatten)]
    installed: Installed,

    /// Skip what matches this .gitignore pattern; may be repeated
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<String>,

    /// Add a file or a folder of specs, which name your own sources, sinks, sanitizers and guards; may be repeated
    #[arg(long, value_name = "PATH")]
    specs: Vec<PathBuf>,

    /// Vet someone else's code or archive: disregard its config and ignore files, and fail on any gap
    #[arg(long)]
    untrusted: bool,

    /// Limit or configure the plugin that makes the list, as this plugins.toml says
    #[arg(long, value_name = "FILE")]
    plugins: Option<PathBuf>,

    /// Read this file, and not the target's agentsec.toml
    #[arg(short, long, value_name = "FILE")]
    config: Option<PathBuf>,
}

impl ListingArgs {
    /// The one that takes the inventory.
    pub const INVENTORY_PLUGIN: &str = "agentic";
    pub const ROUTES_PLUGIN: &str = "rules";

    pub fn for_inventory(self) -> Result<Config> {
        self.listed.resolve(&[Self::INVENTORY_PLUGIN], &self.common.running)
    }

    pub fn for_routes(self) -> Result<Config> {
        self.listed.resolve(&[Self::ROUTES_PLUGIN], &self.common.running)?.listing_routes()
    }
}

impl Config {
    /// A setting that narrows a scan's findings must not shorten the list, so only `exclude` leaves anything out.
    pub(super) fn listing_routes(mut self) -> Result<Self> {
        self.plugins.iter_mut().try_for_each(|plugin| plugin.switch_on("routes"))?;
        Ok(Self {
            scope: Scope::WorkingTree,
            diff: None,
            shard: None,
            only: Vec::new(),
            imports: Vec::new(),
            builtin_rules: true,
            disabled_rules: RuleIds::default(),
            ..self
        })
    }
}

impl SbomArgs {
    /// The one that lists the packages.
    pub const PLUGIN: &str = "deps";

    pub fn resolve(self) -> Result<Config> {
        let mut config = self.listed.resolve(&[ListingArgs::INVENTORY_PLUGIN, Self::PLUGIN], &self.running)?;
        let mut listers = config.plugins.iter_mut().filter(|plugin| plugin.name == Self::PLUGIN);
        listers.try_for_each(|plugin| plugin.switch_on("sbom"))?;
        Ok(Config { osv_db: None, ..config })
    }
}

impl Listed {
    fn resolve(self, scanners: &[&str], running: &Running) -> Result<Config> {
        let Self { paths, installed, exclude, specs, untrusted, plugins, config } = self;
        let scanners = scanners.iter().map(|name| name.to_string()).collect();
        let settings = Settings { scanners, exclude, specs, untrusted, plugins, ..running.settings() };
        let (target, settings) = installed.or(&paths, settings)?;
        let config = Config::for_target(target, config.as_deref(), settings)?;
        // The project's own rules add nothing to any list.
        Ok(Config { rules: Vec::new(), ..config })
    }
}
