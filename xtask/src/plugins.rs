//! Rebuilds the committed components, or checks that they match their sources.

use std::fs;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use wit_component::ComponentEncoder;

use crate::toolchain::Toolchain;
use crate::workspace::Workspace;

struct Component {
    name: &'static str,
    package: &'static str,
    folder: &'static str,
}

const COMPONENTS: &[Component] = &[
    Component { name: "agentic", package: "agentsec-agentic", folder: "plugins/dist" },
    Component { name: "deps", package: "agentsec-deps", folder: "plugins/dist" },
    Component { name: "rules", package: "agentsec-rules", folder: "plugins/dist" },
    Component { name: "secrets", package: "agentsec-secrets", folder: "plugins/dist" },
    Component { name: "misbehaving", package: "misbehaving", folder: "tests/components" },
];

const ZSTD_LEVEL: i32 = 19;

/// Rebuilds the named components, or all of them.
pub fn refresh(names: &[&str]) -> Result<()> {
    for (path, bytes) in stale(names)? {
        fs::create_dir_all(path.with_file_name(""))?;
        fs::write(&path, bytes)?;
        eprintln!("wrote {}", path.display());
    }
    Ok(())
}

/// Fails unless the committed components are, byte for byte, what their sources build.
pub fn check(names: &[&str]) -> Result<()> {
    let paths: Vec<String> = stale(names)?.iter().map(|(path, _)| path.display().to_string()).collect();
    ensure!(paths.is_empty(), "not what the sources build: {}. Run `cargo xtask plugins`.", paths.join(", "));
    Ok(())
}

/// The files that differ from a fresh build, with what they should hold.
fn stale(names: &[&str]) -> Result<Vec<(PathBuf, Vec<u8>)>> {
    let known: Vec<&str> = COMPONENTS.iter().map(|component| component.name).collect();
    if let Some(name) = names.iter().find(|name| !known.contains(name)) {
        bail!("there is no component `{name}`; choose from {}", known.join(", "));
    }
    let workspace = Workspace::locate()?;
    let toolchain = Toolchain::provision(&workspace)?;
    let mut stale = Vec::new();
    for component in COMPONENTS.iter().filter(|component| names.is_empty() || names.contains(&component.name)) {
        let module = toolchain.compile(component.package)?;
        let encoded = ComponentEncoder::default().validate(true).module(&module)?.encode()?;
        let compressed = zstd::bulk::compress(&encoded, ZSTD_LEVEL)?;
        let path = workspace.root.join(component.folder).join(format!("{}.wasm.zst", component.name));
        if !fs::read(&path).is_ok_and(|committed| committed == compressed) {
            stale.push((path, compressed));
        }
    }
    Ok(stale)
}
