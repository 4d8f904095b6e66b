//! The flags of `agentsec mcp`, and the [`Config`] that each call of a tool runs under.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;

use super::flags::McpFlags;
use super::{Config, ModelConfig, Roots, Settings};
use crate::findings::Kind;

/// The client stands where a model would. Naming it overrides any model of the user's, and resolves their skills.
const CLIENT: &str = "mcp/client";

#[derive(Debug, Args)]
#[command(
    mut_arg("exclude", |flag| flag.help("Hide what matches this .gitignore pattern from every tool; may be repeated")),
    mut_arg("threads", |flag| flag.help("How many files a call scans at once [default: the number of cores]")),
)]
pub struct McpArgs {
    /// The folders that the client may have read; nothing outside them is
    #[arg(value_name = "ROOT", default_value = ".")]
    pub roots: Vec<PathBuf>,

    /// Read this file, and not a root's agentsec.toml, and accept all its keys
    #[arg(short, long, value_name = "FILE")]
    config: Option<PathBuf>,

    #[command(flatten)]
    settings: McpFlags,
}

impl McpArgs {
    /// Reads the settings as they are now. The [`Config`] has no model, and the other is only for its skills.
    pub fn resolve(&self, roots: &Roots, root: &Path) -> Result<(Config, ModelConfig)> {
        let flags = Settings {
            model: Some(CLIENT.to_owned()),
            // A client can hand a plugin any text that it has read.
            locked_down: true,
            ..self.settings.0.clone()
        };
        let mut config = roots.config(Kind::Scan, root, self.config.as_deref(), flags)?;
        let client = config.model.take().unwrap_or_default();
        Ok((config, client))
    }
}
