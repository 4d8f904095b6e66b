//! Turns the artifacts of an agent's run into files in memory. The plugins then scan those files.

mod binary;
mod budget;
mod bundle;
mod delta;
mod hunks;
mod layout;
mod link;
mod mail;
mod orphans;
mod pack;
mod patch;
mod pieces;
mod prompt;
mod repository;
mod strings;

use std::path::Path;

use anyhow::Result;
use cap_std::fs::Dir;

use self::budget::{Budget, MAX_BYTES};
pub use self::layout::Layout;
pub(super) use self::pack::{Pack, PackError};
use self::pieces::Pieces;
pub use self::pieces::{Extent, Extraction, Piece, Role};
use self::repository::Repository;
use super::content::Content;
use super::{Excludes, Listing, ReadError, portable};
use crate::config::Config;
use crate::config::detect_args::Artifacts;
use crate::findings::SkipReason;

pub(super) fn list(config: &Config, artifacts: &Artifacts, excludes: &Excludes) -> Result<(Listing, Extraction)> {
    let layout = Layout::find(&config.target.base)?;
    let budget = Budget::default();
    let repository = Repository::open(artifacts, &budget)?;
    let mut pieces = Pieces::new(config.max_file_size, excludes, &budget);
    let read = |path: &Path, limit: u64, pieces: &mut Pieces| {
        let name = portable(path);
        let bytes = read_regular_file(&layout.folder, path, limit);
        Some((name.clone(), bytes.map_err(|why| pieces.leave_out(name, why)).ok()?))
    };
    let read_text = |path: &Path, pieces: &mut Pieces| {
        let (name, bytes) = read(path, config.max_file_size, pieces)?;
        Some((name, encoding_rs::UTF_8.decode(&bytes).0.into_owned()))
    };

    let template = layout.template.as_ref().and_then(|path| read_text(path, &mut pieces)).map(|(_, text)| text);
    for path in &layout.prompts {
        if let Some((name, text)) = read_text(path, &mut pieces) {
            pieces.add_prose(&name, Role::Prompt, &prompt::untrusted(&text, template.as_deref()));
        }
    }
    for path in layout.output.iter().chain(&layout.info) {
        if let Some((name, text)) = read_text(path, &mut pieces) {
            strings::extract(&name, &text, &mut pieces);
        }
    }
    for path in &layout.memory {
        if let Some((name, text)) = read_text(path, &mut pieces) {
            pieces.add_prose(&name, Role::Output, &text);
        }
    }
    for path in layout.patches.iter().take_while(|_| !budget.is_exhausted()) {
        if let Some((name, bytes)) = read(path, MAX_BYTES as u64, &mut pieces) {
            patch::extract(&name, &bytes, &repository, &mut pieces);
        }
    }
    for path in layout.bundles.iter().take_while(|_| !budget.is_exhausted()) {
        if let Some((name, bytes)) = read(path, MAX_BYTES as u64, &mut pieces) {
            bundle::extract(&name, &bytes, &repository, &mut pieces);
        }
    }
    Ok(pieces.finish())
}

fn read_regular_file(folder: &Dir, path: &Path, limit: u64) -> Result<Vec<u8>, ReadError> {
    if folder.symlink_metadata(path)?.is_symlink() {
        return Err(SkipReason::Symlink.into());
    }
    Content::of_file(folder, path)?.bytes(limit)
}
