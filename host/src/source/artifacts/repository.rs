//! Reads the base of a patch or a bundle from the local clone, if there is one.

use std::path::Path;

use anyhow::{Context, Result};
use gix::ObjectId;
use gix::bstr::ByteSlice;
use gix::objs::Kind;
use gix::objs::tree::EntryKind;

use super::{Budget, MAX_BYTES};
use crate::config::detect_args::Artifacts;
use crate::refs::Refs;

pub struct Repository<'a> {
    git: Option<gix::Repository>,
    /// The root tree of HEAD.
    head_tree: Option<ObjectId>,
    budget: &'a Budget,
}

#[derive(Clone)]
pub struct File {
    /// The content, or a symlink's target.
    pub bytes: Vec<u8>,
    pub is_link: bool,
}

impl<'a> Repository<'a> {
    /// A missing repository is an error only if the user named it.
    pub fn open(artifacts: &Artifacts, budget: &'a Budget) -> Result<Self> {
        let open = |path: &Path| gix::open_opts(path, gix::open::Options::isolated()).ok();
        let mut git = match &artifacts.repository {
            Some(path) => Some(open(path).with_context(|| {
                format!("`--repository` names {}, which is no git repository; name the root of one", path.display())
            })?),
            None => artifacts.likely_repositories.iter().find_map(|path| open(path)),
        };
        // A ref under `refs/replace` could swap an object's content.
        git.iter_mut().for_each(|git| git.objects.ignore_replacements = true);
        let head_tree = |git| {
            Some(gix::Repository::find_commit(git, Refs::open(git).ok()?.head().ok()??).ok()?.tree_id().ok()?.detach())
        };
        Ok(Self { head_tree: git.as_ref().and_then(head_tree), git, budget })
    }

    pub fn object(&self, id: ObjectId) -> Option<(Kind, Vec<u8>)> {
        let git = self.git.as_ref().filter(|git| git.object_hash() == id.kind() && !self.budget.is_exhausted())?;
        git.find_header(id).ok().filter(|header| header.size() <= MAX_BYTES as u64)?;
        let object = git.find_object(id).ok()?.detach();
        self.budget.count_work(object.data.len());
        Some((object.kind, object.data))
    }

    /// Looks up a blob by the abbreviated id in a patch's `index` line.
    pub fn blob(&self, hex: &[u8]) -> Option<Vec<u8>> {
        let git = self.git.as_ref().filter(|git| hex.len() <= git.object_hash().len_in_hex())?;
        let hex = hex.to_str().ok().filter(|hex| hex.bytes().all(|byte| byte.is_ascii_hexdigit()))?;
        self.content(git.rev_parse_single(hex).ok()?.detach())
    }

    /// Looks up a file in HEAD.
    pub fn file(&self, path: &[u8]) -> Option<File> {
        let tree = self.git.as_ref()?.find_tree(self.head_tree?).ok()?;
        let entry = tree.lookup_entry(path.split_str("/")).ok()??;
        Some(File { bytes: self.content(entry.object_id())?, is_link: entry.mode().kind() == EntryKind::Link })
    }

    fn content(&self, id: ObjectId) -> Option<Vec<u8>> {
        self.object(id).filter(|(kind, _)| *kind == Kind::Blob).map(|(_, bytes)| bytes)
    }
}
