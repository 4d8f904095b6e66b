//! Reads `plugins.toml`, and chooses the plugins to run and the packs to use.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Deserializer};

use super::units::Size;
use super::{PackSpec, Settings, Target, cache, file, network, packs};
use crate::findings::Provenance;

pub const NAME: &str = "plugins.toml";
const BUILTIN: &str = "builtin";
/// The components that the binary carries, under zstd.
const BUILTINS: [(&str, &[u8]); 4] = [
    ("agentic", include_bytes!("../../../plugins/dist/agentic.wasm.zst")),
    ("deps", include_bytes!("../../../plugins/dist/deps.wasm.zst")),
    ("rules", include_bytes!("../../../plugins/dist/rules.wasm.zst")),
    ("secrets", include_bytes!("../../../plugins/dist/secrets.wasm.zst")),
];

/// One plugin, and what the user grants it.
#[derive(Debug, Clone)]
pub struct PluginSpec {
    pub name: String,
    pub source: PluginSource,
    pub sha256: Option<String>,
    pub provenance: Provenance,
    /// `None` grants what the plugin's manifest asks for.
    pub read: Option<Vec<String>>,
    /// What a new version asks to read beyond that.
    pub requested: Vec<String>,
    pub data: BTreeMap<String, DataPath>,
    /// The hosts that it may send requests to. Empty under `--locked-down`.
    pub network: Vec<String>,
    pub limits: Limits,
    /// The `config` table, as JSON.
    pub config: String,
    /// The user asked for it by name, to scan something.
    pub is_named: bool,
}

#[derive(Debug, Clone)]
pub enum PluginSource {
    /// A component under zstd.
    Builtin(&'static [u8]),
    File(PathBuf),
    /// With where the cache keeps it, once `agentsec plugin fetch` has run.
    Remote {
        address: String,
        copy: PathBuf,
    },
}

/// A file or a folder in a data grant.
#[derive(Debug, Clone)]
pub struct DataPath {
    pub path: PathBuf,
    /// What the plugin sees in place of `path`.
    pub alias: PathBuf,
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    /// For each instance.
    pub memory: Size,
    /// For each call.
    #[serde(deserialize_with = "duration")]
    pub time: Duration,
}

impl Default for Limits {
    fn default() -> Self {
        Self { memory: Size(1 << 30), time: Duration::from_secs(30) }
    }
}

impl PluginSpec {
    /// A built-in plugin as it is by default.
    pub fn builtin(name: &str) -> Result<Self> {
        Entry::default().resolve(name, Path::new(NAME), None)
    }

    /// One that no file configures.
    pub fn of_file(name: &str, path: &Path) -> Result<Self> {
        let entry = Entry { source: Some(".".to_owned()), ..Entry::default() };
        Ok(Self { source: PluginSource::File(path.to_owned()), ..entry.resolve(name, path, None)? })
    }

    /// Sets a key of its `config` table to true, and keeps the user's other keys.
    pub(super) fn switch_on(&mut self, key: &str) -> Result<()> {
        let mut table: serde_json::Map<_, _> = serde_json::from_str(&self.config)?;
        table.insert(key.to_owned(), true.into());
        self.config = serde_json::to_string(&table)?;
        Ok(())
    }

    /// With its component's file where that is to be read.
    pub fn on_disk(&self, target: &Target) -> Result<Self> {
        let PluginSource::File(path) = &self.source else { return Ok(self.clone()) };
        Ok(Self { source: PluginSource::File(target.on_disk(path)?), ..self.clone() })
    }
}

impl PluginSource {
    /// As `plugins.toml` spells it.
    pub fn label(&self) -> String {
        match self {
            Self::Builtin(_) => BUILTIN.to_owned(),
            Self::File(path) => path.display().to_string(),
            Self::Remote { address, .. } => address.clone(),
        }
    }
}

impl DataPath {
    /// The plugin sees the path that the user typed, so that its errors name files as the user knows them.
    pub fn as_typed(path: &Path, target: &Target) -> Result<Self> {
        let on_disk = target.on_disk(path)?;
        let metadata = on_disk.metadata().with_context(|| format!("cannot read {}; check the path", path.display()))?;
        ensure!(metadata.is_dir() || metadata.is_file(), "{} is not a regular file or a folder", path.display());
        Ok(Self { path: on_disk, alias: path.to_owned() })
    }

    /// The plugin sees paths within a folder, or a lone file's name.
    pub(super) fn rooted(path: &Path, target: &Target) -> Result<Self> {
        let typed = Self::as_typed(path, target)?;
        let alias = path.file_name().filter(|_| typed.path.is_file()).unwrap_or_default().into();
        Ok(Self { alias, ..typed })
    }
}

/// The plugins that are to run and the packs that are enabled, in the order of their names.
pub fn resolve(settings: &Settings, target: &Target, cache: Option<&Path>) -> Result<(Vec<PluginSpec>, Vec<PackSpec>)> {
    let path = settings.plugins.as_deref().unwrap_or(Path::new(NAME));
    let (mut entries, mut packs) = (BTreeMap::new(), BTreeMap::new());
    if settings.plugins.is_some() {
        PluginsFile { plugins: entries, packs } = file::parse(path, &target.read_text(path)?, |_| true)?;
    } else if let Some(found) = target.find(NAME).filter(|_| !settings.untrusted) {
        tracing::warn!(
            "{0} is ignored, since a plugin file in the scanned project could run its own code; pass `--plugins {0}` \
             to accept it",
            found.display()
        );
    }
    for (name, _) in BUILTINS {
        entries.entry(name.to_owned()).or_default();
    }

    if let Some(name) = packs.keys().find(|name| entries.contains_key(*name)) {
        bail!("[packs.{name}] in {} has a plugin's name; rename it", path.display());
    }

    for (flag, names) in [("--scanners", &settings.scanners), ("--skip-scanners", &settings.skip_scanners)] {
        if let Some(unknown) = names.iter().find(|name| !entries.contains_key(*name)) {
            let known = entries.keys().map(String::as_str).collect::<Vec<_>>().join(", ");
            bail!("`{flag}` names `{unknown}`, which is no plugin; choose among {known}, or add it with `--plugins`");
        }
    }

    let mut specs = Vec::new();
    for (name, mut entry) in entries {
        let place = format!("[plugins.{name}] in {}", path.display());
        let (named, enabled) = (settings.scanners.contains(&name), entry.enabled.unwrap_or(true));
        ensure!(enabled || !named, "`--scanners` names `{name}`, but {place} has `enabled = false`; remove either");
        if enabled && (named || settings.scanners.is_empty()) && !settings.skip_scanners.contains(&name) {
            let data = std::mem::take(&mut entry.data);
            let mut spec = entry.resolve(&name, path, cache).context(place.clone())?;
            spec.data = data_grants(data, path, target).context(place)?;
            if settings.locked_down || settings.offline {
                spec.network.clear();
            }
            specs.push(PluginSpec { is_named: named && !target.paths.is_empty(), ..spec });
        }
    }
    ensure!(!specs.is_empty(), "no plugin is left to run; check `--scanners`, `--skip-scanners` and `enabled`");
    let packs = packs.into_iter().filter(|(_, entry)| entry.enabled != Some(false)).map(|(name, entry)| {
        entry.resolve(&name, path, cache).with_context(|| format!("[packs.{name}] in {}", path.display()))
    });
    Ok((specs, packs.collect::<Result<_>>()?))
}

/// Whether a text has the form of a plugins file.
pub fn check(path: &Path, text: &str) -> Result<()> {
    file::parse::<PluginsFile>(path, text, |_| true).map(drop)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PluginsFile {
    #[serde(default)]
    plugins: BTreeMap<String, Entry>,
    #[serde(default)]
    packs: BTreeMap<String, packs::Entry>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Entry {
    source: Option<String>,
    enabled: Option<bool>,
    sha256: Option<String>,
    origin: Option<String>,
    public_key: Option<String>,
    signed: Option<String>,
    signature: Option<String>,
    read: Option<Vec<String>>,
    requested: Vec<String>,
    data: BTreeMap<String, PathBuf>,
    network: Vec<String>,
    limits: Limits,
    config: toml::Table,
}

impl Entry {
    /// Grants no data.
    fn resolve(self, name: &str, file: &Path, cache: Option<&Path>) -> Result<PluginSpec> {
        check_name(name)?;
        let network = self.network.iter().map(|host| network::check(host)).collect::<Result<_>>()?;
        let sha256 = self.sha256.as_deref().map(digest).transpose()?;
        let source = match self.source.as_deref().unwrap_or(BUILTIN) {
            BUILTIN => {
                let builtin = BUILTINS.iter().find(|(builtin, _)| *builtin == name);
                PluginSource::Builtin(
                    builtin.context("no built-in plugin has this name; set `source` to a .wasm file")?.1,
                )
            }
            remote if remote.contains("://") => {
                let sha256 =
                    sha256.as_ref().context("a remote `source` needs a `sha256`; `agentsec plugin add` writes both")?;
                let cache = cache.context("a remote `source` needs a cache; pass `--cache-dir`")?;
                PluginSource::Remote { address: remote.to_owned(), copy: cache::download(cache, sha256) }
            }
            local => PluginSource::File(file::beside(file, Path::new(local))),
        };
        Ok(PluginSpec {
            name: name.to_owned(),
            source,
            sha256,
            provenance: Provenance {
                origin: self.origin,
                key: self.public_key,
                signed: self.signed,
                signature: self.signature,
            },
            read: self.read,
            requested: self.requested,
            data: BTreeMap::new(),
            network,
            limits: self.limits,
            config: serde_json::to_string(&self.config)?,
            is_named: false,
        })
    }
}

fn data_grants(written: BTreeMap<String, PathBuf>, file: &Path, target: &Target) -> Result<BTreeMap<String, DataPath>> {
    let grant = |(name, path): (String, PathBuf)| {
        check_name(&name)?;
        let path = DataPath::rooted(&file::beside(file, &path), target).with_context(|| format!("`data.{name}`"))?;
        Ok((name, path))
    };
    written.into_iter().map(grant).collect()
}

/// Takes a digest as registries and `sha256sum` spell it, and gives its digits in lower case.
pub(super) fn digest(text: &str) -> Result<String> {
    let text = text.trim().to_ascii_lowercase();
    let digits = text.strip_prefix("sha256:").unwrap_or(&text);
    let is_digest = digits.len() == 64 && digits.bytes().all(|byte| byte.is_ascii_hexdigit());
    ensure!(is_digest, "`sha256` is not 64 hexadecimal digits; `agentsec plugin add` writes it");
    Ok(digits.to_owned())
}

pub(super) fn check_name(name: &str) -> Result<()> {
    ensure!(is_name(name), "`{name}` is not a valid name; use up to 32 letters, digits, `-` and single `_`");
    Ok(())
}

/// A name goes into paths, and into a tool's name, where `__` ends it.
pub fn is_name(name: &str) -> bool {
    (1..=32).contains(&name.len())
        && !name.contains("__")
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_'))
}

fn duration<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Duration, D::Error> {
    let text = String::deserialize(deserializer)?;
    let time = humantime::parse_duration(&text).ok().filter(|time| !time.is_zero());
    time.ok_or_else(|| serde::de::Error::custom(format!("`{text}` is not a time limit; write one like `10s`")))
}
