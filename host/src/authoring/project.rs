//! A plugin's project: its language, and what its manifest says.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::ValueEnum;
use serde::Deserialize;

use super::{Language, javascript, python, rust};

pub struct Project {
    /// Absolute, because the tools run in it.
    pub(super) folder: PathBuf,
    pub(super) manifest: Manifest,
    language: Language,
    component: PathBuf,
}

/// As `package.json` has it. The other languages' manifests are read into the same form.
#[derive(Deserialize)]
pub(super) struct Manifest {
    pub name: String,
    #[serde(default)]
    pub agentsec: Settings,
}

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Settings {
    /// The world of the WIT that the plugin implements.
    pub world: String,
}

impl Default for Settings {
    fn default() -> Self {
        Self { world: "plugin".to_owned() }
    }
}

impl Project {
    pub fn open(folder: &Path) -> Result<Self> {
        let mut languages = Language::value_variants().iter().copied();
        let language = languages.find(|it| folder.join(it.layout().manifest).is_file()).with_context(|| {
            format!(
                "{} is no plugin's project, since it has no Cargo.toml, pyproject.toml or package.json; \
                 `agentsec plugin new` makes one",
                folder.display()
            )
        })?;
        let path = folder.join(language.layout().manifest);
        let manifest = Manifest::read(&path, language).with_context(|| format!("cannot use {}", path.display()))?;
        // An npm package's name may start with `@scope/`.
        let name = Path::new(&manifest.name).file_name();
        let name = name.with_context(|| format!("{} has an empty `name`; name the plugin there", path.display()))?;
        let component = folder.join(format!("{}.wasm", name.display()));
        Ok(Self { folder: std::path::absolute(folder)?, manifest, language, component })
    }

    /// Where [`Self::build`] puts its result.
    pub fn component(&self) -> &Path {
        &self.component
    }

    /// Blocks. The tools' own messages go straight to stderr.
    pub fn build(&self) -> Result<()> {
        let output = std::path::absolute(&self.component)?;
        match self.language {
            Language::Rust => rust::build(self, &output),
            Language::Python => python::build(self, &output),
            Language::Javascript => javascript::build(self, &output),
        }
    }
}

impl Manifest {
    pub fn read(path: &Path, language: Language) -> Result<Self> {
        let text = fs::read_to_string(path)?;
        let text = text.trim_start_matches('\u{feff}');
        let table = match language {
            Language::Rust => "package",
            Language::Python => "project",
            Language::Javascript => return Ok(serde_json::from_str(text)?),
        };
        let manifest: toml::Table = toml::from_str(text)?;
        let name = manifest.get(table).and_then(|table| table.get("name")?.as_str());
        let name = name.with_context(|| format!("it has no `name` in [{table}]"))?.to_owned();
        let settings = manifest.get("tool").and_then(|tools| tools.get("agentsec")).cloned();
        let agentsec = settings.map(toml::Value::try_into).transpose().context("[tool.agentsec]")?;
        Ok(Self { name, agentsec: agentsec.unwrap_or_default() })
    }
}
