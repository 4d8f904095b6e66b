//! The flags of `agentsec threat-model`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;

use super::job_args::JobSettings;
use super::{Config, Target, read_text};
use crate::findings::Kind;
use crate::findings::threats::AppType;

/// It is sent whole with every request.
const LARGEST_DESCRIPTION: usize = 128 << 10;

#[derive(Debug, Default, Args)]
pub struct ThreatArgs {
    /// Files and folders
    #[arg(value_name = "PATH", default_value = ".")]
    pub paths: Vec<PathBuf>,

    /// Model the design that this text describes, and read no code
    #[arg(long, value_name = "FILE", conflicts_with_all = ["paths", "files"])]
    pub description: Option<PathBuf>,

    /// Treat the application as this type, whatever the model makes of it
    #[arg(long, value_name = "TYPE")]
    pub app_type: Option<AppType>,

    /// Follow the model's plan without asking
    #[arg(short, long)]
    pub yes: bool,

    /// Read this TOML or YAML file, and not the target's agentsec.toml, and accept all its keys
    #[arg(short, long, value_name = "FILE")]
    pub config: Option<PathBuf>,

    #[command(flatten)]
    pub settings: JobSettings,
}

/// What only a threat model is told.
#[derive(Debug, Default)]
pub struct ThreatOptions {
    pub app_type: Option<AppType>,
    pub description: Option<Description>,
}

/// A design in words.
#[derive(Debug, Clone)]
pub struct Description {
    /// As a report spells it.
    pub path: String,
    pub text: String,
}

impl ThreatArgs {
    pub fn resolve(self) -> Result<(Config, ThreatOptions)> {
        let target = if self.description.is_some() { Target::empty()? } else { Target::resolve(&self.paths)? };
        let description = self.description.map(|path| Description::read(&path, &target.root));
        let description = description.transpose().context("`--description` cannot be used")?;
        let config = Config::of_kind(Kind::ThreatModel, target, self.config.as_deref(), self.settings.0)?;
        Ok((config, ThreatOptions { app_type: self.app_type, description }))
    }
}

impl Description {
    fn read(file: &Path, root: &Path) -> Result<Self> {
        let (text, name) = (read_text(file)?.replace("\r\n", "\n"), file.display());
        let is_text = !text.contains('\0') && !text.starts_with("%PDF-");
        ensure!(is_text, "{name} is not text; save it as plain text or Markdown");
        ensure!(!text.trim().is_empty(), "{name} is empty; describe the system's parts, its users and its data");
        ensure!(text.len() <= LARGEST_DESCRIPTION, "{name} is over 128 KiB; shorten it, or model one part at a time");
        // A report names no folder outside the project.
        let within = file.canonicalize().ok().and_then(|real| Some(real.strip_prefix(root).ok()?.to_owned()));
        let path = within.unwrap_or_else(|| file.file_name().unwrap_or_default().into());
        Ok(Self { path: path.to_string_lossy().replace('\\', "/"), text })
    }
}
