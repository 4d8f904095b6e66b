//! The flags of `agentsec mcp`, and the [`Config`] that each call of a tool runs under.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;

use super::choice::Choice;
use super::{Config, ModelConfig, Roots, Settings};
use crate::findings::{Confidence, Kind};

/// The client stands where a model would. Naming it overrides any model of the user's, and resolves their skills.
const CLIENT: &str = "mcp/client";

#[derive(Debug, Args)]
pub struct McpArgs {
    /// The folders that the client may have read; nothing outside them is
    #[arg(value_name = "ROOT", default_value = ".")]
    pub roots: Vec<PathBuf>,

    #[command(flatten)]
    choice: Choice,

    /// Check dependencies against the OSV advisories in this folder [default: what `agentsec db update` downloaded]
    #[arg(long, value_name = "DIR", env = "AGENTSEC_OSV_DB")]
    osv_db: Option<PathBuf>,

    /// Hide what matches this .gitignore pattern from every tool; may be repeated
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<String>,

    /// Count, but do not list, findings that are less sure [default: medium]
    #[arg(long, value_name = "LEVEL")]
    min_confidence: Option<Confidence>,

    /// Add the skills in this folder; may be repeated
    #[arg(long, value_name = "DIR")]
    skills_dir: Vec<PathBuf>,

    /// Vet someone else's code: disregard its config, ignore files and suppressions, and fail on any gap
    #[arg(long)]
    untrusted: bool,

    /// Read this file, and not a root's agentsec.toml, and accept all its keys
    #[arg(short, long, value_name = "FILE")]
    config: Option<PathBuf>,

    /// How many files a call scans at once [default: the number of cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,

    /// Where to keep compiled plugins [default: agentsec, in the user's cache folder]
    #[arg(long, value_name = "DIR", env = "AGENTSEC_CACHE_DIR")]
    cache_dir: Option<PathBuf>,
}

impl McpArgs {
    /// Reads the settings as they are now. The [`Config`] has no model, and the other is only for its skills.
    pub fn resolve(&self, roots: &Roots, root: &Path) -> Result<(Config, ModelConfig)> {
        let flags = Settings {
            osv_db: self.osv_db.clone(),
            exclude: self.exclude.clone(),
            min_confidence: self.min_confidence,
            skills_dir: self.skills_dir.clone(),
            untrusted: self.untrusted,
            threads: self.threads,
            cache_dir: self.cache_dir.clone(),
            model: Some(CLIENT.to_owned()),
            // A client can hand a plugin any text that it has read.
            locked_down: true,
            ..self.choice.settings()
        };
        let mut config = roots.config(Kind::Scan, root, self.config.as_deref(), flags)?;
        let client = config.model.take().unwrap_or_default();
        Ok((config, client))
    }
}
