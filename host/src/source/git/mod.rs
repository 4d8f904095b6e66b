//! Reads a git repository through gix. No program that the repository names is ever run.

mod checkout;
mod commits;
mod objects;
mod tracked;
mod trees;
mod versions;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use gix::ObjectId;
use gix::index::entry::{Flags, Stage};
use gix::objs::{Kind, TreeRef};

pub use self::objects::Blob;
use self::objects::Objects;
pub use self::tracked::Tracked;
use self::trees::Lister;
pub use self::versions::Version;
use super::{Excludes, Listing};
use crate::config::Config;
use crate::findings::Problem;
use crate::refs::Refs;

/// Lists what the target's repository holds under the scanned paths.
pub struct Repository<'a> {
    git: gix::Repository,
    objects: Arc<Objects>,
    config: &'a Config,
    excludes: &'a Excludes,
}

/// The commit that is checked out, if `root` is a repository that has one.
pub fn head(root: &Path) -> Option<String> {
    Some(Refs::open(&open(root)?).ok()?.head().ok()??.to_string())
}

/// `commit` is a whole id. `None` if the repository lacks either, or the file has over `limit` bytes.
pub fn file_in_commit(root: &Path, commit: &str, path: &str, limit: u64) -> Option<Vec<u8>> {
    let git = gix::open_opts(root, gix::open::Options::isolated()).ok()?;
    let id = ObjectId::from_hex(commit.as_bytes()).ok().filter(|id| id.kind() == git.object_hash())?;
    let objects = Objects::new(git.objects.store_ref().path().to_owned(), git.object_hash());
    let blob = path.split('/').try_fold(commits::read(&objects, id).ok()?.tree, |tree, name| {
        let bytes = objects.read(tree, Kind::Tree).ok()?;
        let entries = TreeRef::from_bytes(&bytes, tree.kind()).ok()?.entries;
        entries.iter().find(|entry| entry.filename == name).map(|entry| entry.oid.to_owned())
    })?;
    (objects.size(blob).ok()? <= limit).then(|| objects.read(blob, Kind::Blob).ok())?
}

fn open(root: &Path) -> Option<gix::Repository> {
    let git = Some(root.join(".git")).filter(|git| git.is_dir() || git.is_file())?;
    let opened = gix::open_opts(root, gix::open::Options::isolated());
    opened.inspect_err(|error| tracing::debug!("cannot open {}: {error}", git.display())).ok()
}

impl<'a> Repository<'a> {
    /// `flag` is the one that needs it.
    pub fn open(config: &'a Config, excludes: &'a Excludes, flag: &str) -> Result<Self> {
        let root = &config.target.root;
        let git = gix::open_opts(root, gix::open::Options::isolated()).with_context(|| {
            format!("`{flag}` needs a git repository, and {} is in none that can be opened", root.display())
        })?;
        let objects = Arc::new(Objects::new(git.objects.store_ref().path().to_owned(), git.object_hash()));
        Ok(Self { git, objects, config, excludes })
    }

    pub fn is_bare(&self) -> bool {
        self.git.workdir().is_none() || !self.config.target.root.join(".git").exists()
    }

    /// `None` before the first commit.
    pub fn head(&self) -> Result<Option<ObjectId>> {
        Refs::open(&self.git)?.head()
    }

    /// Where HEAD parted from a revision.
    pub fn merge_base(&self, revision: &str) -> Result<ObjectId> {
        let Some(named) = Refs::open(&self.git)?.commit(revision)? else {
            bail!("`--diff` names `{revision}`, which is no commit of this repository; check the name, or fetch it");
        };
        let head = self.head()?.context("`--diff` needs a commit to be checked out, and HEAD has none")?;
        match self.git.merge_base(head, named.id) {
            Ok(Some(base)) => Ok(base.detach()),
            _ if self.git.is_shallow()? => {
                bail!("this shallow clone lacks the merge base of HEAD and `{revision}`; run `git fetch --unshallow`")
            }
            Ok(None) => bail!("HEAD and `{revision}` have no commit in common; give `--diff` another revision"),
            Err(error) => Err(error).context("cannot find the merge base; check the repository with `git fsck`"),
        }
    }

    /// The files of a commit, and none if there is no commit.
    pub fn tree(&self, commit: Option<ObjectId>) -> Result<Listing> {
        let mut lister = self.lister()?;
        if let Some(commit) = commit {
            let read = commits::read(&self.objects, commit).with_context(|| format!("cannot read commit {commit}"))?;
            lister.add_tree(read.tree, None)?;
        }
        Ok(lister.finish())
    }

    /// The files as the index has them.
    pub fn index(&self) -> Result<Listing> {
        // For `git commit -a` and `git commit PATH`, git hands its hooks another index.
        let index = match std::env::var_os("GIT_INDEX_FILE").map(PathBuf::from) {
            Some(path) => {
                gix::index::File::at(self.config.target.root.join(path), self.git.object_hash(), false, <_>::default())
            }
            None => self.git.index_or_empty().map(|index| gix::index::File::clone(&index)),
        };
        let index = index.context("cannot read git's index; check it with `git status`")?;
        let mut lister = self.lister()?;
        for entry in index.entries().iter().filter(|entry| !entry.flags.contains(Flags::INTENT_TO_ADD)) {
            let path = super::spell(entry.path(&index));
            if entry.stage() != Stage::Unconflicted {
                bail!("`--staged` cannot be used while {path:?} has a conflict; resolve it, and `git add` it");
            }
            if let Some(mode) = entry.mode.to_tree_entry_mode() {
                lister.add_staged(path.trim_end_matches('/'), mode.kind(), entry.id)?;
            }
        }
        Ok(lister.finish())
    }

    /// Each content that a path ever had, once, with the commit that first had it there. Oldest first.
    pub fn history(&self) -> Result<Listing> {
        let mut lister = self.lister()?;
        let shallow = self.git.shallow_commits().context("cannot read the list of shallow commits")?;
        let shallow: HashSet<_> = shallow.iter().flat_map(|commits| commits.iter().copied()).collect();
        let failures = &mut lister.missed.failures;
        let tips = self.tips(failures)?;
        for (appearance, tree) in commits::oldest_first(&self.objects, tips, &shallow, failures) {
            lister.add_tree(tree, Some(appearance))?;
        }
        Ok(lister.finish())
    }

    /// The commits of HEAD, of every ref, and of every stash.
    fn tips(&self, failures: &mut Vec<Problem>) -> Result<Vec<ObjectId>> {
        let refs = Refs::open(&self.git)?;
        let mut tips = Vec::from_iter(refs.head()?);
        for commits in refs.tips()? {
            match commits {
                Ok(commits) => tips.extend(commits),
                Err(error) => failures.push(Problem::new(format!("a ref cannot be read: {error}"))),
            }
        }
        Ok(tips)
    }

    fn lister(&self) -> Result<Lister<'_>> {
        Lister::new(&self.objects, self.config, self.excludes)
    }
}
