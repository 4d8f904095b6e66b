//! Reads the target's `.gitignore` and `.agentsecignore` files, as far as the target is believed.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use cap_std::fs::Dir;
use ignore::gitignore::{Gitignore, GitignoreBuilder};

use super::content::{self, Content};
use crate::config::{Config, Revision};

const MAX_SIZE: u64 = 1 << 20;

/// Where they come from.
pub enum IgnoreFiles {
    Nowhere,
    WorkingTree(Dir),
    Revision(Arc<Revision>),
}

impl IgnoreFiles {
    pub fn new(root: &Dir, config: &Config) -> Result<Self> {
        Ok(match &config.target.revision {
            _ if config.untrusted => Self::Nowhere,
            Some(revision) => Self::Revision(revision.clone()),
            None => Self::WorkingTree(root.try_clone()?),
        })
    }

    /// What can't be used ignores nothing, so no coverage is lost. `complain` gets the words to follow the file's name.
    pub fn read(&self, path: &Path, complain: impl Fn(&str)) -> Option<Gitignore> {
        let text = self.text(path)?.inspect_err(|error| complain(&format!(" is not used: {error:#}"))).ok()?;
        let mut builder = GitignoreBuilder::new("");
        for (number, line) in (1..).zip(text.lines()) {
            if builder.add_line(None, line).is_err() {
                complain(&format!(":{number}: this pattern is not valid, and is not used"));
            }
        }
        builder.build().inspect_err(|_| complain(" is not used, since its patterns are too long")).ok()
    }

    /// `None` unless it is a regular file.
    fn text(&self, path: &Path) -> Option<Result<String>> {
        match self {
            Self::Nowhere => None,
            Self::WorkingTree(root) => {
                let is_file = root.symlink_metadata(path).is_ok_and(|metadata| metadata.is_file());
                is_file.then(|| Ok(content::read_text(root, path, MAX_SIZE)?))
            }
            Self::Revision(revision) => revision.has_file(path).then(|| {
                let bytes = revision.read(path)?;
                Ok(Content::new(bytes.as_slice(), bytes.len() as u64).text(path, MAX_SIZE)?)
            }),
        }
    }
}
