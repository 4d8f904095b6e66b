//! `agentsec plugin update`.

use std::path::Path;

use anyhow::{Context, Result, bail};
use clap::Args;

use super::details::Inspector;
use super::install::warn_of_grants;
use crate::cli::Exit;
use crate::cli::output::print;
use crate::config::{Config, DataFormat, InstallArgs, PluginSource, SPECS_GRANT};
use crate::findings::{Details, PluginDetails, Provenance};
use crate::registry::Registry;
use crate::render;

#[derive(Args)]
pub struct UpdateArgs {
    /// The plugins and packs to update [default: all that are pinned]
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// Show the changes, and write nothing
    #[arg(long)]
    dry_run: bool,
    /// Update a pack even if its specs have changed, though they can hide findings
    #[arg(long)]
    accept_specs: bool,
    #[command(flatten)]
    common: InstallArgs,
}

/// A table that has a `sha256`, and a source of its own.
struct Pinned<'a> {
    name: &'a String,
    source: String,
    provenance: &'a Provenance,
}

struct Updater<'a> {
    inspector: Inspector<'a>,
    file: &'a Path,
    dry_run: bool,
    accept_specs: bool,
}

pub async fn run(UpdateArgs { names, dry_run, accept_specs, mut common }: UpdateArgs) -> Result<Exit> {
    let file = common.file();
    common.plugins = Some(file.clone());
    let setup = common.resolve()?;
    let registry = Registry::new(&setup)?;
    let mut pinned = pinned(&setup.config);
    if let Some(unknown) = names.iter().find(|name| pinned.iter().all(|it| it.name != *name)) {
        bail!("{} pins no enabled `{unknown}`; see `agentsec plugin list`, or pass `--plugins`", file.display());
    }
    pinned.retain(|it| names.is_empty() || names.contains(it.name));
    if pinned.is_empty() {
        tracing::warn!("{} pins nothing, so there is nothing to update", file.display());
    }

    let inspector = Inspector { config: &setup.config, registry: &registry };
    let (updater, mut worst) = (Updater { inspector, file: &file, dry_run, accept_specs }, Exit::Passed);
    for one in pinned {
        // One update that fails must not stop the others.
        let exit = updater.update(&one).await.with_context(|| format!("`{}` is not updated", one.name));
        let exit = exit.inspect_err(|error| tracing::error!("{error:#}")).unwrap_or(Exit::Usage);
        worst = std::cmp::max_by_key(worst, exit, |exit| *exit as u8);
    }
    Ok(worst)
}

fn pinned(config: &Config) -> Vec<Pinned<'_>> {
    let plugins =
        config.plugins.iter().filter(|it| it.sha256.is_some() && !matches!(it.source, PluginSource::Builtin(_)));
    let plugins = plugins.map(|it| Pinned { name: &it.name, source: it.source.label(), provenance: &it.provenance });
    let packs = config.packs.iter().filter(|it| it.sha256.is_some());
    let packs = packs.map(|it| Pinned { name: &it.name, source: it.source.clone(), provenance: &it.provenance });
    plugins.chain(packs).collect()
}

impl Updater<'_> {
    async fn update(&self, Pinned { name, source, provenance }: &Pinned<'_>) -> Result<Exit> {
        if let Some(origin) = &provenance.origin {
            bail!("it is a vendored copy of {origin}; update the file that it was vendored from, and vendor it again");
        }
        let old = self.installed(name).await;
        let addition = self.inspector.registry.update(name, source, old.as_ref(), self.file).await?;
        if !addition.is_new_content {
            if !self.dry_run && addition.provenance != **provenance {
                addition.save(self.file)?;
            }
            return Ok(print(DataFormat::Text, Exit::Passed, |out| writeln!(out, "{name} is up to date.")));
        }
        let new = self.inspector.addition(&addition).await?;
        let (exit, outcome) = if self.dry_run {
            (Exit::Passed, "Nothing was written.")
        } else if !self.accept_specs && has_other_specs(old.as_ref(), &new) {
            (Exit::Findings, "Held back, since specs can hide findings. To take these, pass `--accept-specs`.")
        } else {
            addition.save(self.file)?;
            warn_of_grants(&addition, self.file);
            if let Details::Plugin(PluginDetails { not_ready: Some(reason), .. }) = &new {
                tracing::warn!("the new version is not ready: {reason}");
            }
            (Exit::Passed, "Updated.")
        };
        Ok(print(DataFormat::Text, exit, |out| {
            render::write_changes(old.as_ref(), &new, out)?;
            writeln!(out, "{outcome}")
        }))
    }

    /// `None` if it can no longer be had, as when its file was overwritten.
    async fn installed(&self, name: &str) -> Option<Details> {
        let Inspector { config, registry } = self.inspector;
        if let Some(spec) = config.packs.iter().find(|spec| spec.name == name) {
            registry.fetch_pack(spec).await.ok()?;
            return self.inspector.pack(spec).await.ok().map(Details::Pack);
        }
        let spec = config.plugins.iter().find(|spec| spec.name == name)?;
        registry.fetch(spec).await.ok()?;
        self.inspector.plugin(spec).await.ok().map(Details::Plugin)
    }
}

/// Removing a source or a sink hides findings, just as adding a sanitizer does.
fn has_other_specs(old: Option<&Details>, new: &Details) -> bool {
    fn specs(details: Option<&Details>) -> Vec<(&String, &String)> {
        let Some(Details::Pack(pack)) = details else { return Vec::new() };
        pack.files.iter().filter(|(path, _)| path.starts_with(SPECS_GRANT)).collect()
    }
    specs(old) != specs(Some(new))
}
