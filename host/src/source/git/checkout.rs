//! Finds the files of the working tree that are unmodified since their checkout.

use anyhow::{Context, Result};
use gix::index::entry::Stat;
use gix::index::fs::Metadata;

use super::{Blob, Repository};
use crate::source::{Source, spell};

impl Repository<'_> {
    /// Records each such file's blob. The two can differ, since `.gitattributes` filters change what is checked out.
    pub fn note_checkout(&self, source: &mut Source) -> Result<()> {
        let index = self.git.index_or_empty().context("cannot read git's index; check it with `git status`")?;
        for staged in index.entries() {
            let Some(file) = source.find(&spell(staged.path(&index))) else { continue };
            let entry = &mut source.files[file.0];
            let metadata = Metadata::from_path_no_follow(&self.config.target.root.join(entry.native()));
            let stat = metadata.ok().and_then(|metadata| Stat::from_fs(&metadata).ok());
            if stat.is_some_and(|stat| (stat.size, stat.mtime) == (staged.stat.size, staged.stat.mtime)) {
                entry.committed = Some(Blob::new(&self.objects, staged.id));
            }
        }
        Ok(())
    }
}
