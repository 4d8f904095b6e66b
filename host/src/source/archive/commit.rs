//! Reads a fetched git commit as an archive of its files, so that it has the same limits and no checkout.

use std::io;
use std::path::Path;

use anyhow::{Context, bail};
use gix::ObjectId;
use gix::objs::tree::EntryKind;
use gix::objs::{CommitRefIter, Kind, TreeRefIter};

use super::members::{self, Members};
use super::{Stop, name};
use crate::source::artifacts::{Pack, PackError};
use crate::source::{Links, spell};

const MISSING: &str = "the server did not send it, or sent it damaged; fetch it again";

pub struct Commit {
    pack: Pack,
    tree: ObjectId,
}

impl Commit {
    /// Objects are found by the hash of their content, so a server cannot send other files than the commit has.
    pub fn open(id: ObjectId, pack: &[u8]) -> anyhow::Result<Self> {
        let pack = Pack::read(pack, id.kind(), |_| None);
        match pack.error {
            Some(PackError::Damaged) => bail!("what the server sent is damaged or cut short; fetch it again"),
            Some(PackError::TooLarge) => bail!("it is too large to read in memory; clone it, and scan the folder"),
            None => {}
        }
        let tree = object(&pack, id, Kind::Commit)
            .and_then(|bytes| CommitRefIter::from_bytes(bytes, id.kind()).tree_id().ok());
        let tree = tree.with_context(|| format!("the server sent no commit {id}; check the name after `#`"))?;
        Ok(Self { pack, tree })
    }

    pub fn read(&self, members: &mut Members, links: &mut Links) -> Result<(), Stop> {
        let mut pending = vec![(String::new(), EntryKind::Tree, self.tree)];
        while let Some((path, kind, id)) = pending.pop() {
            if id.is_empty_tree() || kind != EntryKind::Tree && members.skips(&path) {
                continue;
            }
            if kind == EntryKind::Commit {
                members.submodule(&path);
                continue;
            }
            let Some(bytes) = object(&self.pack, id, if kind == EntryKind::Tree { Kind::Tree } else { Kind::Blob })
            else {
                members.failure(&path, MISSING);
                continue;
            };
            // One object can stand at any number of paths, so each use of it counts.
            let mut content = members.budget.meter(bytes);
            match kind {
                EntryKind::Tree => {
                    io::copy(&mut content, &mut io::sink())?;
                    for entry in TreeRefIter::from_bytes(bytes, id.kind()) {
                        let entry = entry.map_err(|_| Stop::Damaged)?;
                        let slash = if path.is_empty() { "" } else { "/" };
                        let path = members.enter(&[path.as_bytes(), slash.as_bytes(), entry.filename].concat())?;
                        pending.push((path, entry.mode.kind(), entry.oid.to_owned()));
                    }
                }
                // An absolute target would be resolved on this machine.
                EntryKind::Link if bytes.len() > name::MAX_BYTES || Path::new(&spell(bytes)).has_root() => {
                    members.gap(&path, members::LINK);
                }
                EntryKind::Link => {
                    members.budget.hold(bytes.len())?;
                    links.add(path, Path::new(&spell(bytes)), Path::new(""));
                }
                _ => drop(members.read(&path, content)?),
            }
        }
        Ok(())
    }
}

fn object(pack: &Pack, id: ObjectId, kind: Kind) -> Option<&[u8]> {
    pack.objects.get(&id).filter(|(own, _)| *own == kind).map(|(_, bytes)| bytes.as_slice())
}
