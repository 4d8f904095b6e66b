//! `agentsec plugin add`, `remove`, `fetch` and `vendor`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Subcommand;

use super::details::Inspector;
use crate::cli::Exit;
use crate::cli::output::print;
use crate::config::{AddArgs, DataFormat, InstallArgs, PluginSource};
use crate::findings::Details;
use crate::registry::{self, Addition, Registry};
use crate::render;

#[derive(Subcommand)]
pub enum Command {
    /// Pin a plugin or a pack in plugins.toml, with what it may read
    Add {
        #[command(flatten)]
        args: AddArgs,
        #[command(flatten)]
        common: InstallArgs,
    },
    /// Take plugins and packs out of plugins.toml
    Remove {
        /// As their tables name them
        #[arg(value_name = "NAME", required = true)]
        names: Vec<String>,
        #[command(flatten)]
        common: InstallArgs,
    },
    /// Download every plugin and pack, and compile the plugins, so that scans need do neither
    Fetch(InstallArgs),
    /// Copy the plugins, their data and the packs into a folder that works in an air gap
    Vendor {
        /// The folder to make, which gets a plugins.toml of its own
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        #[command(flatten)]
        common: InstallArgs,
    },
}

pub async fn run(command: Command) -> Result<Exit> {
    match command {
        Command::Add { args, common } => add(&args, common).await,
        Command::Remove { names, common } => {
            let file = common.file();
            registry::remove(&names, &file)?;
            say(|out| writeln!(out, "Removed from {}: {}", file.display(), names.join(", ")))
        }
        Command::Fetch(common) => fetch(common).await,
        Command::Vendor { folder, common } => {
            let file = Registry::new(&common.resolve()?)?.vendor(&folder).await?;
            say(|out| writeln!(out, "Vendored. To use it:\n  agentsec scan --plugins {}", file.display()))
        }
    }
}

async fn add(args: &AddArgs, common: InstallArgs) -> Result<Exit> {
    let file = common.file();
    let setup = common.without_plugins()?;
    let registry = Registry::new(&setup)?;
    let addition = registry.add(args, &file).await?;
    let details = Inspector { config: &setup.config, registry: &registry }.addition(&addition).await?;
    addition.save(&file)?;
    warn_of_grants(&addition, &file);
    if let Details::Plugin(plugin) = &details
        && !plugin.takes_data.is_empty()
    {
        let grants = &plugin.takes_data;
        tracing::warn!("it can use the data grants {grants:?}; fill them under `data` in {}", file.display());
    }
    let is_pack = matches!(details, Details::Pack(_));
    say(|out| {
        render::write_details(&[details], is_pack, DataFormat::Text, out)?;
        writeln!(out, "\nAdded. To use it:\n  agentsec scan --plugins {}", file.display())
    })
}

async fn fetch(common: InstallArgs) -> Result<Exit> {
    let setup = common.resolve()?;
    let cache = setup.config.cache_dir.as_ref().context("there is no cache to fill; pass `--cache-dir`")?;
    crate::config::create_private(cache).with_context(|| format!("cannot use {}", cache.display()))?;
    let registry = Registry::new(&setup)?;
    let inspector = Inspector { config: &setup.config, registry: &registry };
    let mut ready = Vec::new();
    for spec in &setup.config.plugins {
        registry.fetch(spec).await.with_context(|| format!("plugin `{}`", spec.name))?;
        let is_builtin = matches!(spec.source, PluginSource::Builtin(_));
        match if is_builtin { None } else { inspector.plugin(spec).await?.not_ready } {
            Some(reason) => tracing::warn!("`{}` is fetched, but not ready: {reason}", spec.name),
            None => ready.push(spec.name.as_str()),
        }
    }
    for spec in &setup.config.packs {
        registry.fetch_pack(spec).await?;
        ready.push(&spec.name);
    }
    let ready = if ready.is_empty() { "none".to_owned() } else { ready.join(", ") };
    say(|out| writeln!(out, "Ready in {}: {ready}", cache.display()))
}

fn say(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<Exit> {
    Ok(print(DataFormat::Text, Exit::Passed, write))
}

pub fn warn_of_grants(Addition { name, requested, revoked_network, .. }: &Addition, file: &Path) {
    if *revoked_network {
        tracing::warn!("the `network` grant of `{name}` was removed; write it again if you trust the new code");
    }
    if !requested.is_empty() {
        tracing::warn!(
            "`{name}` now asks to read {requested:?}, and a scan with such files is incomplete until you decide: in {}, \
             move the globs of `requested` to `read`, or delete them",
            file.display()
        );
    }
}
