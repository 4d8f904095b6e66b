//! The copy of the plugin contract in a project that has no SDK, and the folder for the code that is made from it.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use super::scaffold::write;

pub const TEXT: &str = include_str!("../../../wit/plugin.wit");
pub const FOLDER: &str = "wit";
pub const FILE: &str = "wit/plugin.wit";
/// Each build makes it anew.
pub const BINDINGS: &str = ".bindings";

/// Such as `1.1.0`.
pub fn version() -> Result<&'static str> {
    let version = TEXT.lines().find_map(|line| line.strip_prefix("package agentsec:plugin@")?.strip_suffix(';'));
    version.context("the plugin contract names no version")
}

/// A project keeps the contract that it has, so that a newer agentsec builds a plugin that older ones still run.
pub fn prepare(project: &Path) -> Result<()> {
    if !project.join(FOLDER).exists() {
        write(&project.join(FILE), TEXT)?;
    }
    let bindings = project.join(BINDINGS);
    if bindings.exists() {
        fs::remove_dir_all(&bindings).with_context(|| format!("cannot clear {}", bindings.display()))?;
    }
    Ok(())
}
