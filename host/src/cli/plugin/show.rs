//! `agentsec plugin list` and `inspect`.

use std::collections::BTreeMap;
use std::mem::take;
use std::sync::Arc;

use anyhow::{Result, ensure};
use clap::{Args, Subcommand};

use crate::cli::output::print;
use crate::cli::{Exit, progress};
use crate::config::{DataFormat, InstallArgs, Installation, PluginSpec, is_name};
use crate::findings::{PluginDetails, ToolDetails};
use crate::registry::{Registry, default_grant};
use crate::render;
use crate::scan::{Cancel, Event, Scanner};

#[derive(Subcommand)]
pub enum Command {
    /// Show each plugin, with its imports and its effective grants
    List(Flags),
    /// Show one plugin's rules and tools too
    Inspect {
        /// A plugin's name, or a source as `add` takes it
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
    let mut setup = common.resolve()?;
    if let Some(plugin) = &only {
        setup.config.plugins = vec![choose(&setup, plugin).await?];
    }
    let (plugins, is_whole) = details(setup).await?;
    let exit = if is_whole { Exit::Passed } else { Exit::Incomplete };
    Ok(print(format, exit, |out| render::write_plugins(&plugins, only.is_some(), format, out)))
}

/// One that is not installed gets what `add` would grant it.
async fn choose(setup: &Installation, plugin: &str) -> Result<PluginSpec> {
    if let Some(spec) = setup.config.plugins.iter().find(|spec| spec.name == plugin) {
        return Ok(spec.clone());
    }
    let is_source = !is_name(plugin) || std::path::Path::new(plugin).is_file();
    ensure!(is_source, "no enabled plugin is named `{plugin}`; see `agentsec plugin list`, and pass `--plugins`");
    let candidate = Registry::new(setup)?.examine(plugin, None).await?;
    let name = Some(candidate.manifest.name.as_str()).filter(|name| is_name(name)).unwrap_or("plugin");
    let read = Some(default_grant(&candidate.manifest.reads));
    Ok(PluginSpec { read, ..PluginSpec::of_file(name, &candidate.path)? })
}

/// Also says whether every plugin answered.
async fn details(mut setup: Installation) -> Result<(Vec<PluginDetails>, bool)> {
    // To look at a plugin is no reason to let it connect.
    let plugins = setup.config.plugins.iter_mut();
    let mut hosts: BTreeMap<_, _> = plugins.map(|spec| (spec.name.clone(), take(&mut spec.network))).collect();
    let mut imports = BTreeMap::new();
    let registry = Registry::new(&setup)?;
    for spec in &setup.config.plugins {
        let [own, _] =
            registry.compile(spec).map_err(|error| error.context(format!("plugin `{}`", spec.name)))?.interfaces();
        imports.insert(spec.name.clone(), own);
    }

    let progress = progress::bar();
    let scanner = Scanner::load(Arc::new(setup.config), progress.clone(), Cancel::default()).await;
    progress.send(Event::Finished);
    let scanner = scanner?;
    let mut catalog = scanner.catalog().await?;
    let mut failures: Vec<_> = catalog.failures.iter().map(ToString::to_string).collect();
    let mut all = Vec::new();
    for mut plugin in scanner.plugins().cloned() {
        let tools = scanner.tools(&plugin.name).await;
        let tools = tools.inspect_err(|error| failures.push(format!("{}: {error:#}", plugin.name))).unwrap_or_default();
        let tools = tools.into_iter().map(|tool| ToolDetails {
            name: tool.name,
            description: tool.description,
            parameters: tool.parameters,
        });
        plugin.grants.network = hosts.remove(&plugin.name).unwrap_or_default();
        all.push(PluginDetails {
            rules: catalog.rules.extract_if(.., |rule| rule.plugin == plugin.name).collect(),
            tools: tools.collect(),
            imports: imports.remove(&plugin.name).unwrap_or_default(),
            plugin,
        });
    }
    failures.iter().for_each(|failure| tracing::warn!("a plugin is not shown in full: {failure}"));
    Ok((all, failures.is_empty()))
}
