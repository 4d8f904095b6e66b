//! The flags of `agentsec plugin test`, and the [`Config`] under which it scans the fixtures.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;

use super::rule_args::Common;
use super::{Config, DataPath, PluginSource, PluginSpec, Settings, Target, is_name, plugins};
use crate::findings::Confidence;

#[derive(Debug, Args)]
pub struct FixtureArgs {
    /// The plugin's project, which holds the folder `fixtures`
    #[arg(value_name = "DIR", default_value = ".")]
    pub folder: PathBuf,

    /// Test this component, which may be written in any language, and build nothing
    #[arg(long, value_name = "NAME.wasm")]
    pub component: Option<PathBuf>,

    /// Take the grants, limits and config from the table [plugins.NAME] of this file [default: DIR/plugins.toml]
    #[arg(long, value_name = "FILE")]
    plugins: Option<PathBuf>,

    /// Grant a file or a folder as data; may be repeated
    #[arg(long, value_name = "NAME=PATH", value_parser = grant)]
    data: Vec<(String, PathBuf)>,

    #[command(flatten)]
    pub common: Common,
}

impl FixtureArgs {
    pub fn fixtures(&self) -> PathBuf {
        self.in_project("fixtures")
    }

    fn in_project(&self, name: &str) -> PathBuf {
        self.folder.strip_prefix(".").unwrap_or(&self.folder).join(name)
    }

    /// Only the component runs, and it need not exist yet. No setting can hide a fixture or a finding.
    pub fn resolve(&self, component: &Path) -> Result<Config> {
        let fixtures = self.fixtures();
        ensure!(
            fixtures.is_dir(),
            "there are no fixtures; make the folder {}, with files that have `ruleid:` and `ok:` comments",
            fixtures.display()
        );
        let mut target = Target::resolve(&[fixtures])?;
        // The plugin sees the same paths, whether or not the project is in a repository.
        target.root.clone_from(&target.base);

        let name = component.file_stem().unwrap_or_default().to_string_lossy();
        let ungranted = PluginSpec::of_file(&name, component).with_context(|| component.display().to_string())?;
        let file = self.plugins.clone().or_else(|| Some(self.in_project(plugins::NAME)).filter(|own| own.exists()));
        let settings =
            Settings { plugins: file.clone(), min_confidence: Some(Confidence::Low), ..self.common.running.settings() };
        let config = Config::for_plugins(target, settings)?;

        let mut spec = match &file {
            None => ungranted,
            Some(file) => self.listed(file, &config.plugins, &name, component)?.unwrap_or(ungranted),
        };
        spec.is_named = true;
        for (grant, path) in &self.data {
            let path = DataPath::rooted(path, &config.target).with_context(|| format!("`--data {grant}`"))?;
            spec.data.insert(grant.clone(), path);
        }
        Ok(Config { plugins: vec![spec], ..config })
    }

    /// The component with what `file` grants it, in the table whose `source` it is, or else in that of its name.
    fn listed(&self, file: &Path, specs: &[PluginSpec], name: &str, component: &Path) -> Result<Option<PluginSpec>> {
        let place = |path: &Path| std::path::absolute(path).ok();
        let is_source =
            |spec: &PluginSpec| matches!(&spec.source, PluginSource::File(it) if place(it) == place(component));
        let candidates = specs.iter().filter(|spec| is_source(spec) || spec.name == name);
        let file = file.display();
        let Some(listed) = candidates.min_by_key(|spec| (!is_source(spec), spec.name != name)) else {
            ensure!(self.plugins.is_none(), "{file} enables no [plugins.{name}]; add it");
            tracing::warn!("{file} enables no [plugins.{name}], so the plugin is tested without that file");
            return Ok(None);
        };
        let (source, provenance) = (PluginSource::File(component.to_owned()), Default::default());
        let mut spec = PluginSpec { source, sha256: None, provenance, ..listed.clone() };
        // A build runs the project's code anyway. Without one, a stranger's file could send the user's data out.
        if self.plugins.is_none() && self.component.is_some() && !spec.network.is_empty() {
            tracing::warn!("`network` in {file} is ignored under `--component`; pass `--plugins {file}` to accept it");
            spec.network.clear();
        }
        Ok(Some(spec))
    }
}

fn grant(text: &str) -> Result<(String, PathBuf)> {
    let parts = text.split_once('=').filter(|(name, _)| is_name(name));
    let (name, path) = parts.context("write a grant's name and a path, as in `policy=./policy`")?;
    Ok((name.to_owned(), path.into()))
}
