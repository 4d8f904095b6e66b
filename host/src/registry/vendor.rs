//! Copies plugins, their data and packs into one folder, which works with no network and no cache.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::document::{Document, Section, set};
use super::{Registry, replace, replace_folder};
use crate::config::{DataPath, PLUGINS_FILE, PackFiles, PluginSource};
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
                repoint(&mut document, Section::Plugins, name, &format!("./{name}.wasm"), &component.sha256)?;
            }
            for (grant, data) in &spec.data {
                let within = format!("data/{name}/{grant}");
                copy_data(data, &folder.join(&within))
                    .with_context(|| format!("cannot copy {}", data.path.display()))?;
                let grants = document.table(Section::Plugins, name)?.get_mut("data");
                let grants = grants.and_then(|item| item.as_table_like_mut());
                let path = format!("./{within}/{}", data.alias.display());
                set(grants.context("`data` is not a table")?, grant, path.trim_end_matches('/'));
            }
        }
        for spec in &config.packs {
            let (pack, within) = (self.fetch_pack(spec).await?, format!("packs/{}", spec.name));
            let place = folder.join(&within);
            // An author may keep the pack itself there, with files that are no part of it.
            if !PackFiles::read(&place).is_ok_and(|there| there.sha256 == pack.sha256) {
                let is_copy =
                    Document::read(&copy).is_ok_and(|it| it.text(Section::Packs, &spec.name, "origin").is_some());
                ensure!(is_copy || !place.exists(), "that would overwrite {}; name another folder", place.display());
                replace_folder(&place, |staged| pack.write(staged))
                    .with_context(|| format!("cannot write {}", place.display()))?;
            }
            repoint(&mut document, Section::Packs, &spec.name, &format!("./{within}"), &pack.sha256)?;
        }
        document.write(&copy)?;
        Ok(copy)
    }
}

/// A copy of a copy keeps the first origin.
fn repoint(document: &mut Document, section: Section, name: &str, source: &str, sha256: &str) -> Result<()> {
    let origin = document.text(section, name, "origin").or(document.text(section, name, "source"));
    let table = document.table(section, name)?;
    set(table, "source", source);
    set(table, "sha256", sha256);
    set(table, "origin", origin.unwrap_or_default());
    Ok(())
}

/// Copies just what the plugin could read.
fn copy_data(data: &DataPath, folder: &Path) -> Result<()> {
    let grant = DataGrant::open([data])?;
    replace_folder(folder, |staged| {
        for (path, file) in grant.files() {
            let path = staged.join(path);
            fs::create_dir_all(path.with_file_name(""))?;
            std::io::copy(&mut file.open()?, &mut fs::File::create(path)?)?;
        }
        Ok(())
    })
}
