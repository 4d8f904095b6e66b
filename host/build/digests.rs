//! Hashes the built-in components, so that a scan need not read their megabytes to name them.

use std::fs;
use std::path::Path;

use sha2::{Digest, Sha256};

use super::Result;

pub fn list(out: &Path) -> Result<()> {
    let mut table = Vec::new();
    for entry in fs::read_dir("plugins/dist")? {
        let entry = entry?;
        if let Some(name) = entry.file_name().display().to_string().strip_suffix(".wasm.zst") {
            let hex: String =
                Sha256::digest(fs::read(entry.path())?).iter().map(|byte| format!("{byte:02x}")).collect();
            table.push((name.to_owned(), hex));
        }
    }
    table.sort();
    Ok(fs::write(out.join("digests.rs"), format!("&{table:?}"))?)
}
