//! Creates what the user asked to have written. The target may hold a link under the very name that its CI writes to.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use cap_std::ambient_authority;
use cap_std::fs::Dir;

/// With the folders above it.
pub fn create_folder(path: &Path, root: &Path) -> Result<Dir> {
    let Some(within) = within(path, root)? else {
        std::fs::create_dir_all(path)?;
        return Ok(Dir::open_ambient_dir(path, ambient_authority())?);
    };
    let root = Dir::open_ambient_dir(root, ambient_authority())?;
    let has_link = within.ancestors().any(|folder| root.symlink_metadata(folder).is_ok_and(|it| it.is_symlink()));
    ensure!(!has_link, "the target has a link on the way to {}", within.display());
    root.create_dir_all(&within)?;
    Ok(root.open_dir(within)?)
}

/// The way from the root to a path, if it lies under that.
pub fn within(path: &Path, root: &Path) -> Result<Option<PathBuf>> {
    let absolute = std::path::absolute(path)?;
    let inside = absolute.ancestors().skip(1).find(|folder| folder.canonicalize().is_ok_and(|real| real == root));
    let within = inside.and_then(|folder| absolute.strip_prefix(folder).ok()).filter(|path| !path.starts_with(".."));
    Ok(within.map(Path::to_owned))
}

/// Where a file is or will be, with no link on the way to its folder.
pub fn real_path(file: &Path) -> Option<PathBuf> {
    let file = std::path::absolute(file).ok()?;
    Some(file.parent()?.canonicalize().ok()?.join(file.file_name()?))
}
