//! `agentsec plugin list` and `inspect`.

use anyhow::{Result, ensure};
use clap::{Args, Subcommand};

use super::details::Inspector;
use crate::cli::Exit;
use crate::cli::output::print;
use crate::config::{DataFormat, InstallArgs, is_name};
use crate::findings::{Details, PluginDetails, Provenance};
use crate::registry::Registry;
use crate::render;

#[derive(Subcommand)]
pub enum Command {
    /// Show each plugin and pack, with its imports and its effective grants
    List(Flags),
    /// Show a plugin or a pack in full: its rules, tools and config, and the findings that it would hide
    Inspect {
        /// The name of a plugin or a pack, or a source as `add` takes it
        plugin: String,
        #[command(flatten)]
        flags: Flags,
    },
}

#[derive(Args)]
pub struct Flags {
    /// How to write the result
    #[arg(long, default_value = "text")]
    format: DataFormat,
    #[command(flatten)]
    common: InstallArgs,
}

pub async fn run(command: Command) -> Result<Exit> {
    let (only, Flags { format, common }) = match command {
        Command::List(flags) => (None, flags),
        Command::Inspect { plugin, flags } => (Some(plugin), flags),
    };
    let setup = common.resolve()?;
    let registry = Registry::new(&setup)?;
    let inspector = Inspector { config: &setup.config, registry: &registry };

    let is_chosen = |name: &String| only.as_ref().is_none_or(|only| only == name);
    let mut all = Vec::new();
    for spec in setup.config.plugins.iter().filter(|spec| is_chosen(&spec.name)) {
        all.push(Details::Plugin(inspector.plugin(spec).await?));
    }
    for spec in setup.config.packs.iter().filter(|spec| is_chosen(&spec.name)) {
        all.push(Details::Pack(inspector.pack(spec).await?));
    }
    if let Some(source) = only.as_ref().filter(|_| all.is_empty()) {
        ensure!(
            !is_name(source) || std::path::Path::new(source).exists(),
            "no enabled plugin or pack is named `{source}`; see `agentsec plugin list`, and pass `--plugins`"
        );
        let candidate = registry.examine(source, None).await?;
        all.push(inspector.candidate(source, &candidate, Provenance::default()).await?);
    }

    let mut exit = Exit::Passed;
    for details in &all {
        if let Details::Plugin(PluginDetails { not_ready: Some(reason), was_stopped: true, .. }) = details {
            tracing::warn!("a plugin is not shown in full: {reason}");
            exit = Exit::Incomplete;
        }
    }
    Ok(print(format, exit, |out| render::write_details(&all, only.is_some(), format, out)))
}
