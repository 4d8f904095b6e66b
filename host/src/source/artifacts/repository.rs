//! The repository that has what a patch or a bundle builds on, if there is one.

use std::path::Path;

use anyhow::{Context, Result};
use gix::ObjectId;
use gix::bstr::ByteSlice;
use gix::objs::Kind;
use gix::objs::tree::EntryKind;

use super::MAX_BYTES;
use crate::config::detect_args::Artifacts;
use crate::refs::Refs;

pub struct Repository(Option<gix::Repository>);

#[derive(Clone)]
pub struct File {
    /// Of a link, its target.
    pub bytes: Vec<u8>,
    pub is_link: bool,
}

impl Repository {
    /// Only one that the user named must exist.
    pub fn open(artifacts: &Artifacts) -> Result<Self> {
        let open = |path: &Path| gix::open_opts(path, gix::open::Options::isolated()).ok();
        let mut git = match &artifacts.repository {
            Some(path) => Some(open(path).with_context(|| {
                format!("`--repository` names {}, which is no git repository; name the root of one", path.display())
            })?),
            None => artifacts.likely_repositories.iter().find_map(|path| open(path)),
        };
        // A replacement could show other content than an id stands for.
        git.iter_mut().for_each(|git| git.objects.ignore_replacements = true);
        Ok(Self(git))
    }

    pub fn object(&self, id: ObjectId) -> Option<(Kind, Vec<u8>)> {
        let git = self.0.as_ref().filter(|git| git.object_hash() == id.kind())?;
        git.find_header(id).ok().filter(|header| header.size() <= MAX_BYTES as u64)?;
        let object = git.find_object(id).ok()?.detach();
        Some((object.kind, object.data))
    }

    /// By the start of its id, as a patch gives it.
    pub fn blob(&self, hex: &[u8]) -> Option<Vec<u8>> {
        let git = self.0.as_ref().filter(|git| hex.len() <= git.object_hash().len_in_hex())?;
        let hex = hex.to_str().ok().filter(|hex| hex.bytes().all(|byte| byte.is_ascii_hexdigit()))?;
        self.content(git.rev_parse_single(hex).ok()?.detach())
    }

    /// As the commit that is checked out has it.
    pub fn file(&self, path: &[u8]) -> Option<File> {
        let git = self.0.as_ref()?;
        let tree = git.find_commit(Refs::open(git).ok()?.head().ok()??).ok()?.tree().ok()?;
        let entry = tree.lookup_entry(path.split_str("/")).ok()??;
        Some(File { bytes: self.content(entry.object_id())?, is_link: entry.mode().kind() == EntryKind::Link })
    }

    fn content(&self, id: ObjectId) -> Option<Vec<u8>> {
        self.object(id).filter(|(kind, _)| *kind == Kind::Blob).map(|(_, bytes)| bytes)
    }
}
