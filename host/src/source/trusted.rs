//! The target as the commit of `--config-from` has it, from which plugins read their configuration.

use std::collections::HashSet;

use anyhow::{Result, bail};

use super::git::Repository;
use super::{Entry, Excludes, ReadError, Source};
use crate::config::{Config, Revision};

/// The files that the target has gained are listed, so that a plugin can plan for them, but cannot be found or read.
pub fn list(target: &Source, revision: &Revision, config: &Config, excludes: &Excludes) -> Result<Source> {
    let mut listing = Repository::open(config, excludes, "--config-from")?.tree(Some(revision.commit))?;
    // Passing over a file would drop the rules in it without a word.
    if let Some((path, why)) = listing.missed.left_out.iter().find(|(_, why)| matches!(why, ReadError::Io(_))) {
        bail!("`--config-from` needs the files of `{}`, and {path} {why}", revision.name);
    }
    let known: HashSet<_> = listing.files.iter().map(|entry| entry.path.as_str()).collect();
    let added = target.files().map(|file| target.path(file)).filter(|path| !known.contains(path));
    let added: Vec<_> = added.map(Entry::name_only).collect();
    listing.files.extend(added);
    Source::new(&target.root, config, listing, Some(revision.commit.to_string()))
}
