//! Where a cache may be. It holds native code and verdicts, so nobody but the user must be able to supply it.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::Target;

pub(super) fn is_safe(folder: &Path, target: &Target) -> bool {
    let absolute = std::path::absolute(folder).unwrap_or_else(|_| folder.to_owned());
    let real = absolute.ancestors().find_map(|ancestor| ancestor.canonicalize().ok());
    // A link in the target could lead anywhere, so the path counts as it is spelt too.
    let mut spelt = PathBuf::new();
    for name in &absolute {
        if name == ".." {
            spelt.pop();
        } else {
            spelt.push(name);
        }
    }
    let inside = target.contains(&spelt) || real.is_some_and(|real| target.contains(&real));
    if inside {
        tracing::warn!("the cache {} is inside the target, so it is not used; pass `--cache-dir`", folder.display());
    }
    !inside
}

/// Where a downloaded component is kept.
pub fn download(cache: &Path, sha256: &str) -> PathBuf {
    cache.join("downloads").join(sha256.to_ascii_lowercase()).with_extension("wasm")
}

/// Where a downloaded pack is kept.
pub fn unpacked(cache: &Path, sha256: &str) -> PathBuf {
    download(cache, sha256).with_extension("pack")
}

#[cfg(unix)]
pub fn create_private(folder: &Path) -> Result<()> {
    use std::os::unix::fs::{DirBuilderExt, PermissionsExt};

    fs::DirBuilder::new().recursive(true).mode(0o700).create(folder)?;
    anyhow::ensure!(folder.metadata()?.permissions().mode() & 0o022 == 0, "other users can write to it");
    Ok(())
}

#[cfg(not(unix))]
pub fn create_private(folder: &Path) -> Result<()> {
    Ok(fs::create_dir_all(folder)?)
}
