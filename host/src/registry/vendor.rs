//! Copies plugins and their data into one folder, which works with no network and no cache.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::document::{Document, set};
use super::{Registry, replace};
use crate::config::{DataPath, PLUGINS_FILE, PluginSource};
use crate::sandbox::read_component;
use crate::source::DataGrant;

impl Registry<'_> {
    /// Gives the folder's own plugins file. That is written last, so a folder that has it is whole.
    pub async fn vendor(&self, folder: &Path) -> Result<PathBuf> {
        let config = &self.setup.config;
        let file = config.plugins_file.as_ref().context("there is nothing to vendor; pass `--plugins FILE`")?;
        let mut document = Document::read(file)?;
        fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
        let copy = folder.join(PLUGINS_FILE);
        ensure!(
            copy.canonicalize().ok() != Some(file.canonicalize()?),
            "that would overwrite {}; name another folder",
            file.display()
        );

        for spec in &config.plugins {
            let name = &spec.name;
            if let PluginSource::File(path) | PluginSource::Remote { copy: path, .. } = &spec.source {
                let component = self.fetch(spec).await.with_context(|| format!("plugin `{name}`"))?;
                replace(&folder.join(format!("{name}.wasm")), &read_component(path)?)?;
                let table = document.table(name)?;
                set(table, "source", format!("./{name}.wasm"));
                set(table, "sha256", &component.sha256);
            }
            for (grant, data) in &spec.data {
                let within = format!("data/{name}/{grant}");
                copy_data(data, &folder.join(&within))
                    .with_context(|| format!("cannot copy {}", data.path.display()))?;
                let grants = document.table(name)?.get_mut("data").and_then(|item| item.as_table_like_mut());
                let path = format!("./{within}/{}", data.alias.display());
                set(grants.context("`data` is not a table")?, grant, path.trim_end_matches('/'));
            }
        }
        document.write(&copy)?;
        Ok(copy)
    }
}

/// Copies just what the plugin could read. An earlier copy goes, so that a file that was deleted is too.
fn copy_data(data: &DataPath, folder: &Path) -> Result<()> {
    let grant = DataGrant::open([data])?;
    let parent = folder.parent().context("it has no folder")?;
    fs::create_dir_all(parent)?;
    let fresh = tempfile::tempdir_in(parent)?;
    let staged = fresh.path().join("grant");
    fs::create_dir(&staged)?;
    for (path, file) in grant.files() {
        let path = staged.join(path);
        fs::create_dir_all(path.with_file_name(""))?;
        std::io::copy(&mut file.open()?, &mut fs::File::create(path)?)?;
    }
    if folder.exists() {
        fs::rename(folder, fresh.path().join("earlier"))?;
    }
    Ok(fs::rename(staged, folder)?)
}
