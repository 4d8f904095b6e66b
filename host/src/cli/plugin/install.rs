//! `agentsec plugin add`, `fetch`, `vendor` and `publish`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Subcommand;

use crate::cli::Exit;
use crate::cli::output::print;
use crate::config::{AddArgs, DataFormat, InstallArgs, PLUGINS_FILE};
use crate::findings::{Grants, PluginInfo};
use crate::registry::{Addition, Registry};
use crate::render;

#[derive(Subcommand)]
pub enum Command {
    /// Push a component to an OCI registry, with your Docker credentials
    Publish {
        /// The component
        file: String,
        /// Such as oci://registry.example/team/name:1.0
        reference: String,
        #[command(flatten)]
        common: InstallArgs,
    },
    /// Pin a plugin in plugins.toml, with what it may read
    Add {
        #[command(flatten)]
        args: AddArgs,
        #[command(flatten)]
        common: InstallArgs,
    },
    /// Download and compile every plugin, so that scans need do neither
    Fetch(InstallArgs),
    /// Copy the plugins and their data into a folder that works in an air gap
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
        Command::Publish { file, reference, common } => {
            let setup = common.without_plugins()?;
            let registry = Registry::new(&setup)?;
            let candidate = registry.examine(&file, None).await?;
            let (address, sha256) = (registry.publish(&candidate, &reference).await?, candidate.component.sha256);
            say(|out| writeln!(out, "Published. To install it:\n  agentsec plugin add {address} --sha256 {sha256}"))
        }
        Command::Add { args, common } => {
            let file = common.plugins.clone().unwrap_or_else(|| PLUGINS_FILE.into());
            let addition = Registry::new(&common.without_plugins()?)?.add(&args, &file).await?;
            say(|out| show(addition, &file, out))
        }
        Command::Fetch(common) => {
            let setup = common.resolve()?;
            let cache = setup.config.cache_dir.as_ref().context("there is no cache to fill; pass `--cache-dir`")?;
            crate::config::create_private(cache).with_context(|| format!("cannot use {}", cache.display()))?;
            let registry = Registry::new(&setup)?;
            for spec in &setup.config.plugins {
                registry.fetch(spec).await.with_context(|| format!("plugin `{}`", spec.name))?;
            }
            let names: Vec<_> = setup.config.plugins.iter().map(|spec| spec.name.as_str()).collect();
            say(|out| writeln!(out, "Ready in {}: {}", cache.display(), names.join(", ")))
        }
        Command::Vendor { folder, common } => {
            let file = Registry::new(&common.resolve()?)?.vendor(&folder).await?;
            say(|out| writeln!(out, "Vendored. To use it:\n  agentsec scan --plugins {}", file.display()))
        }
    }
}

fn say(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<Exit> {
    Ok(print(DataFormat::Text, Exit::Passed, write))
}

fn show(addition: Addition, file: &Path, out: &mut dyn Write) -> io::Result<()> {
    let Addition { name, source, candidate, read, requested, revoked_network } = addition;
    let ([imports, _], manifest) = (candidate.component.interfaces(), candidate.manifest);
    let plugin = PluginInfo {
        name,
        version: manifest.version,
        description: manifest.description,
        source,
        sha256: candidate.component.sha256,
        grants: Grants { read, ..Grants::default() },
        ..PluginInfo::default()
    };
    render::write_plugin(&plugin, &imports, out)?;
    if revoked_network {
        tracing::warn!(
            "the `network` grant of `{}` was removed; write it again if you trust the new code",
            plugin.name
        );
    }
    if !requested.is_empty() {
        tracing::warn!(
            "it now asks to read {requested:?}, and a scan with such files is incomplete until you decide: in {}, move \
             the globs of `requested` to `read`, or delete them",
            file.display()
        );
    }
    if !manifest.data.is_empty() {
        tracing::warn!("it can use the data grants {:?}; fill them under `data` in {}", manifest.data, file.display());
    }
    writeln!(out, "\nAdded. To use it:\n  agentsec scan --plugins {}", file.display())
}
