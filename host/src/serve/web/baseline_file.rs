//! The one file under the roots that the server may write: a folder's baseline.

use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use cap_std::ambient_authority;
use cap_std::fs::Dir;

use super::error::{ApiError, ApiResult};
use crate::config::serve_args::Served;
use crate::findings::Baseline;
use crate::source::{Draft, real_path};

/// It need not exist yet. It is only reached through its root, which no link can lead out of.
pub struct BaselineFile {
    root: PathBuf,
    within: PathBuf,
}

impl BaselineFile {
    pub fn of(served: &Served, folder: &Path) -> ApiResult<Self> {
        let named = served.baseline_of(folder).map_err(ApiError::from_user_error)?;
        let refuse = |why: &str| ApiError::forbidden(format!("the baseline `{}` {why}", named.display()));
        let real = real_path(&named).filter(|real| served.roots.hold(real));
        let real = real.ok_or_else(|| {
            refuse("is in no folder under those that agentsec was started with; name another, or serve its folder")
        })?;
        // The scanned project may name the file, and so must not get a hook or a script of its choice created.
        let is_in_git = real.components().any(|it| it.as_os_str().eq_ignore_ascii_case(".git"));
        if is_in_git || real.extension().is_none_or(|it| it != "json") {
            return Err(refuse("must be named `*.json`, and lie outside `.git`; name another"));
        }
        if real.symlink_metadata().is_ok_and(|it| !it.is_file()) {
            return Err(refuse("is a link, a folder or a special file; name a regular file"));
        }
        let root = served.roots.locate(real.parent().unwrap_or(&real))?.0.to_owned();
        Ok(Self { within: real.strip_prefix(&root)?.to_owned(), root })
    }

    pub fn path(&self) -> PathBuf {
        self.root.join(&self.within)
    }

    /// A file that is missing or blank has no entries.
    pub fn read(&self) -> ApiResult<Baseline> {
        let read = || {
            let mut bytes = Vec::new();
            match Dir::open_ambient_dir(&self.root, ambient_authority())?.open(&self.within) {
                Err(error) if error.kind() == ErrorKind::NotFound => {}
                file => drop(file?.read_to_end(&mut bytes)?),
            }
            // Written back, a character that could not be read would be lost.
            let (text, _, is_damaged) = encoding_rs::UTF_8.decode(&bytes);
            ensure!(!is_damaged, "it is not UTF-8; save it so");
            Ok(text.into_owned())
        };
        let text = read().with_context(|| format!("cannot read `{}`", self.path().display()));
        let text = text.map_err(ApiError::from_user_error)?;
        if text.trim().is_empty() {
            return Ok(Baseline::default());
        }
        Baseline::parse(&self.path(), &text).map_err(ApiError::from_user_error)
    }

    /// Replaces the file whole, or leaves it as it was.
    pub fn write(&self, baseline: &Baseline) -> Result<()> {
        let (path, text) = (self.path(), baseline.to_text()?);
        let write = || {
            ensure!(!path.metadata().is_ok_and(|it| it.permissions().readonly()), "it is read-only");
            Ok(Draft::atomic(&self.within, &self.root)?.write(|out| out.write_all(text.as_bytes()))?)
        };
        write().with_context(|| format!("cannot write `{}`, so it is unchanged", path.display()))
    }
}
