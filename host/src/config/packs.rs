//! The packs of `plugins.toml`: checks each against its pin and its key, and says where its parts are.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

use super::pack_files::{EXAMPLES, PARTS, PackFiles, SKILLS};
use super::{Config, DataPath, RULES_GRANT, SPECS_GRANT, Target, cache, file, plugins};
use crate::findings::Provenance;

#[derive(Debug, Clone, Default)]
pub struct PackSpec {
    pub name: String,
    /// An address, or a path from the current directory.
    pub source: String,
    /// Where its files are. For an archive that is in the cache, once `agentsec plugin fetch` has run.
    pub folder: PathBuf,
    pub is_archive: bool,
    pub sha256: Option<String>,
    pub provenance: Provenance,
    /// Those that have files. It is empty until [`PackSpec::open`] has checked them.
    parts: Vec<&'static str>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Entry {
    source: String,
    pub enabled: Option<bool>,
    sha256: Option<String>,
    origin: Option<String>,
    public_key: Option<String>,
    signed: Option<String>,
    signature: Option<String>,
}

impl Entry {
    pub(super) fn resolve(self, name: &str, file: &Path, cache: Option<&Path>) -> Result<PackSpec> {
        plugins::check_name(name)?;
        let Self { source, sha256, origin, public_key: key, signed, signature, .. } = self;
        let sha256 = sha256.as_deref().map(plugins::digest).transpose()?;
        let (is_remote, path) = (source.contains("://"), file::beside(file, Path::new(&source)));
        let is_archive = is_remote || is_archive_name(&path);
        let source = if is_remote { source } else { path.display().to_string() };
        let folder = if is_archive {
            let sha256 =
                sha256.as_ref().context("this `source` needs a `sha256`; `agentsec plugin add` writes both")?;
            cache::unpacked(cache.context("this `source` needs a cache; pass `--cache-dir`")?, sha256)
        } else {
            path
        };
        let provenance = Provenance { origin, key, signed, signature };
        Ok(PackSpec { name: name.to_owned(), source, folder, is_archive, sha256, provenance, parts: Vec::new() })
    }
}

pub fn is_archive_name(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("tar"))
}

impl PackSpec {
    /// One that no file configures.
    pub fn of_folder(name: &str, source: &str, folder: &Path) -> Self {
        Self { name: name.to_owned(), source: source.to_owned(), folder: folder.to_owned(), ..Self::default() }
    }

    /// Reads it, and lets it be used if it is what the table pins.
    pub fn open(&mut self, target: &Target) -> Result<PackFiles> {
        let pack = self.check(target).with_context(|| format!("pack `{}`", self.name))?;
        self.parts = PARTS.into_iter().filter(|part| pack.part(part).next().is_some()).collect();
        Ok(pack)
    }

    fn check(&mut self, target: &Target) -> Result<PackFiles> {
        let source = &self.source;
        let pack = if self.is_archive {
            ensure!(
                self.folder.exists(),
                "{source} is not in the cache, and a scan downloads nothing; run `agentsec plugin fetch`"
            );
            let pack = PackFiles::read(&self.folder).ok().filter(|pack| Some(&pack.sha256) == self.sha256.as_ref());
            pack.context("its copy in the cache is damaged; run `agentsec plugin fetch`")?
        } else {
            self.folder = target.on_disk(&self.folder)?;
            ensure!(self.folder.is_dir(), "{source} is not a folder; check `source`");
            PackFiles::read(&self.folder).with_context(|| format!("{source} cannot be used"))?
        };
        if let Some(pinned) = self.sha256.as_ref().filter(|pinned| **pinned != pack.sha256) {
            bail!(
                "{source} has the digest {}, not {pinned}, so a file was changed, added or removed; restore it, or run \
                 `agentsec plugin add --replace` if you trust it",
                pack.sha256
            );
        }
        self.provenance.verify(&pack.archive)?;
        Ok(pack)
    }

    pub fn part(&self, part: &str) -> Option<PathBuf> {
        self.parts.contains(&part).then(|| self.folder.join(part))
    }

    /// How plugins and reports spell a part's folder, wherever the pack is kept.
    pub fn alias(&self, part: &str) -> String {
        format!("pack:{}/{part}", self.name)
    }
}

impl Config {
    /// Checks every pack, and puts it to use.
    pub(super) fn open_packs(mut self) -> Result<Self> {
        for spec in &mut self.packs {
            let PackFiles { about, sha256, .. } = spec.open(&self.target)?;
            self.notes.push(format!("the pack {} {} is in use (sha256:{sha256})", spec.name, about.version));
            if let Some(model) = &mut self.model {
                model.usual_skill_folders.extend(spec.part(SKILLS));
            }
        }
        Ok(self)
    }

    /// What the packs add to a data grant.
    pub fn pack_data(&self, grant: &str) -> impl Iterator<Item = DataPath> {
        let packs = self.packs.iter().filter(move |_| [RULES_GRANT, SPECS_GRANT].contains(&grant));
        packs.filter_map(move |pack| Some(DataPath { path: pack.part(grant)?, alias: pack.alias(grant).into() }))
    }

    /// Spells a granted path in the same way on every machine.
    pub fn shown_data(&self, grant: &str, path: &Path) -> String {
        let pack = self.packs.iter().find(|pack| pack.part(grant).as_deref() == Some(path));
        pack.map_or_else(|| self.target.shown(path), |pack| pack.alias(grant))
    }

    /// `place` starts with a path as a plugin's grant has it.
    pub fn is_in_pack_specs(&self, place: &str) -> bool {
        self.packs.iter().any(|pack| place.starts_with(&pack.alias(SPECS_GRANT)))
    }

    /// The folders of the packs' verification examples.
    pub fn pack_examples(&self) -> Vec<PathBuf> {
        self.packs.iter().filter_map(|pack| pack.part(EXAMPLES)).collect()
    }
}
