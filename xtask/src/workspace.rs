//! Where things are, according to cargo.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

pub struct Workspace {
    pub root: PathBuf,
    pub target: PathBuf,
    metadata: Value,
}

impl Workspace {
    pub fn locate() -> Result<Self> {
        let output = Command::new(env!("CARGO")).args(["metadata", "--format-version=1", "--locked"]).output()?;
        ensure!(output.status.success(), "cargo metadata failed: {}", String::from_utf8_lossy(&output.stderr));
        let metadata: Value = serde_json::from_slice(&output.stdout)?;
        let folder = |key: &str| metadata[key].as_str().map(PathBuf::from).with_context(|| format!("no `{key}`"));
        Ok(Self { root: folder("workspace_root")?, target: folder("target_directory")?, metadata })
    }

    /// The folder that holds a dependency's sources.
    pub fn sources_of(&self, name: &str) -> Result<PathBuf> {
        let mut packages = self.metadata["packages"].as_array().into_iter().flatten();
        let manifest = packages.find(|package| package["name"] == name).and_then(|p| p["manifest_path"].as_str());
        let mut folder = PathBuf::from(manifest.with_context(|| format!("`{name}` is not a dependency"))?);
        folder.pop();
        Ok(folder)
    }
}

/// Builds `agentsec` so that it shares all its work with a `cargo build` typed in a shell.
pub fn build_agentsec(flags: &[&str]) -> Result<()> {
    let mut cargo = Command::new(env!("CARGO"));
    // `--package` would pick other features, and so compile wasmtime again.
    cargo.args(["build", "--locked", "--bin", "agentsec"]).args(flags);
    // `cargo run` set these to describe xtask, and a build script that watches them would run again.
    for (name, _) in std::env::vars_os() {
        if name.to_str().is_some_and(|name| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_")) {
            cargo.env_remove(name);
        }
    }
    run(&mut cargo)
}

/// Runs a command to its end, and fails if it does.
pub fn run(command: &mut Command) -> Result<()> {
    let program = command.get_program().display().to_string();
    let status = command.status().with_context(|| format!("cannot start `{program}`; is it installed?"))?;
    ensure!(status.success(), "`{program}` failed with {status}");
    Ok(())
}
