//! Reads a git repository through gix. No program that the repository names is ever run.

mod commits;
mod objects;
mod tracked;
mod trees;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use gix::ObjectId;
use gix::index::entry::{Flags, Stage};

pub use self::objects::Blob;
use self::objects::Objects;
pub use self::tracked::Tracked;
use self::trees::{Lister, Repeats};
use super::{Excludes, Listing};
use crate::config::Config;
use crate::findings::Problem;

/// Lists what the target's repository holds under the scanned paths.
pub struct Repository<'a> {
    git: gix::Repository,
    objects: Arc<Objects>,
    config: &'a Config,
    excludes: &'a Excludes,
}

/// The commit that is checked out, if `root` is a repository that has one.
pub fn head(root: &Path) -> Option<String> {
    Some(open(root)?.head_id().ok()?.to_string())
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
        let peeled = self.git.head().and_then(|mut head| head.try_peel_to_id());
        Ok(peeled.context("cannot read HEAD; check the repository with `git fsck`")?.map(gix::Id::detach))
    }

    /// Where HEAD parted from a revision.
    pub fn merge_base(&self, revision: &str) -> Result<ObjectId> {
        let named = self.git.rev_parse_single(revision).and_then(|id| id.object()?.peel_to_commit());
        let Ok(named) = named else {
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
        let mut lister = self.lister(Repeats::Listed)?;
        if let Some(commit) = commit {
            let read = commits::read(&self.objects, commit).with_context(|| format!("cannot read commit {commit}"))?;
            lister.add_tree(read.tree, None)?;
        }
        Ok(lister.listing)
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
        let mut lister = self.lister(Repeats::Listed)?;
        for entry in index.entries().iter().filter(|entry| !entry.flags.contains(Flags::INTENT_TO_ADD)) {
            let path = super::spell(entry.path(&index));
            if entry.stage() != Stage::Unconflicted {
                bail!("`--staged` cannot be used while {path:?} has a conflict; resolve it, and `git add` it");
            }
            if let Some(mode) = entry.mode.to_tree_entry_mode() {
                lister.add_staged(path.trim_end_matches('/'), mode.kind(), entry.id)?;
            }
        }
        Ok(lister.listing)
    }

    /// Each blob that a ref leads to, once, under the path and the commit that first had it. Oldest first.
    pub fn history(&self) -> Result<Listing> {
        let mut lister = self.lister(Repeats::Skipped)?;
        let shallow = self.git.shallow_commits().context("cannot read the list of shallow commits")?;
        let shallow: HashSet<_> = shallow.iter().flat_map(|commits| commits.iter().copied()).collect();
        if !shallow.is_empty() {
            let reason = "this is a shallow clone, so older commits were not scanned; run `git fetch --unshallow`";
            lister.listing.missed.gaps.push(Problem::new(reason));
        }
        let failures = &mut lister.listing.missed.failures;
        let tips = self.tips(failures)?;
        for (commit, tree) in commits::oldest_first(&self.objects, tips, &shallow, failures) {
            lister.add_tree(tree, Some(commit))?;
        }
        Ok(lister.listing)
    }

    /// The commits of HEAD, of every ref, and of every stash.
    fn tips(&self, failures: &mut Vec<Problem>) -> Result<Vec<ObjectId>> {
        let mut tips = Vec::from_iter(self.head()?);
        for reference in self.git.references()?.all().context("cannot list the repository's refs")? {
            let commits = reference.and_then(|mut reference| {
                let mut ids = Vec::new();
                if reference.name().as_bstr() == "refs/stash"
                    && let Ok(Some(log)) = reference.log_iter().all()
                {
                    ids.extend(log.flatten().map(|line| line.new_oid()));
                }
                // A remote's HEAD may name a branch that is gone.
                if reference.target().try_id().is_some() {
                    let id = reference.peel_to_id()?;
                    ids.extend(id.header()?.kind().is_commit().then(|| id.detach()));
                }
                Ok(ids)
            });
            match commits {
                Ok(commits) => tips.extend(commits),
                Err(error) => failures.push(Problem::new(format!("a ref cannot be read: {error}"))),
            }
        }
        Ok(tips)
    }

    fn lister(&self, repeats: Repeats) -> Result<Lister<'_>> {
        Lister::new(&self.objects, self.config, self.excludes, repeats)
    }
}
