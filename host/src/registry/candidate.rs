//! A component or a pack that is on this machine, and has said what it is.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};

use super::Registry;
use super::address::Address;
use crate::config::{self, PackFiles, PluginSpec};
use crate::findings::About;
use crate::sandbox::{Cancel, Component, Instance, read_component, wit};

pub struct Candidate {
    /// A component's file, or a pack's folder.
    pub path: PathBuf,
    pub sha256: String,
    pub about: About,
    pub content: Content,
}

pub enum Content {
    Plugin { described: Described, bytes: Vec<u8> },
    Pack(PackFiles),
}

/// A compiled component.
pub struct Described {
    pub component: Component,
    /// Its own words, unchecked.
    pub manifest: wit::Manifest,
}

impl Candidate {
    /// What is published, pinned and signed.
    pub fn bytes(&self) -> &[u8] {
        match &self.content {
            Content::Plugin { bytes, .. } => bytes,
            Content::Pack(pack) => &pack.archive,
        }
    }

    /// The globs that it asks to read.
    pub fn reads(&self) -> &[String] {
        match &self.content {
            Content::Plugin { described, .. } => &described.manifest.reads,
            Content::Pack(_) => &[],
        }
    }
}

impl Described {
    pub fn about(&self) -> About {
        let wit::Manifest { name, version, description, properties, .. } = &self.manifest;
        let values = |name| properties.iter().filter(move |(key, _)| key == name).map(|(_, value)| value.clone());
        About {
            name: name.clone(),
            version: version.clone(),
            description: description.clone(),
            source: values("source").next(),
            license: values("license").next(),
            authors: values("author").collect(),
        }
    }
}

impl Registry<'_> {
    /// Downloads what a path, a URL or an OCI reference names, if it must, and asks it what it is.
    pub async fn examine(&self, source: &str, sha256: Option<&str>) -> Result<Candidate> {
        let path = match Address::parse(source)? {
            Address::File(path) if !config::is_archive_name(&path) => path,
            other => self.download(&other, sha256).await?,
        };
        if path.is_dir() {
            return examine_pack(source, &path, sha256);
        }
        let spec = PluginSpec { sha256: sha256.map(str::to_owned), ..PluginSpec::of_file("plugin", &path)? };
        let described = self.describe(self.compile(&spec)?, &spec).with_context(|| source.to_owned())?;
        let (sha256, about, bytes) = (described.component.sha256.clone(), described.about(), read_component(&path)?);
        Ok(Candidate { path, sha256, about, content: Content::Plugin { described, bytes } })
    }

    pub fn describe(&self, component: Component, spec: &PluginSpec) -> Result<Described> {
        let manifest = tokio::task::block_in_place(|| {
            Instance::new(&component, Arc::default(), spec.limits, Cancel::default())?.describe()
        });
        Ok(Described { manifest: manifest.context("it does not say what it is; tell its author")?, component })
    }
}

fn examine_pack(source: &str, folder: &Path, pinned: Option<&str>) -> Result<Candidate> {
    let pack = PackFiles::read(folder).with_context(|| format!("{source} cannot be used as a pack"))?;
    let (sha256, about) = (pack.sha256.clone(), pack.about.clone());
    if let Some(pinned) = pinned.filter(|pinned| *pinned != sha256) {
        bail!("{source} has the digest {sha256}, not {pinned}; restore its files, or check the digest");
    }
    Ok(Candidate { path: folder.to_owned(), sha256, about, content: Content::Pack(pack) })
}
