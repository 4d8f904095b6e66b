//! Reads a git repository's refs, whether it keeps them in files, which gix reads, or in reftables, which gix cannot.

mod reftable;

use anyhow::{Context, Result, bail, ensure};
use gix::ObjectId;
use gix::bstr::ByteSlice;

use self::reftable::{Stack, Target};

/// How many symbolic refs git follows in a row.
const MAX_LINKS: usize = 5;

pub struct Refs<'a> {
    git: &'a gix::Repository,
    /// `None` if the refs are files.
    tables: Option<Stack>,
}

impl<'a> Refs<'a> {
    pub fn open(git: &'a gix::Repository) -> Result<Self> {
        let tables = match git.config_snapshot().string("extensions.refStorage") {
            Some(format) if format.as_bstr() == "reftable" => Some(Stack::read(git)?),
            Some(format) if format.as_bstr() != "files" => bail!(
                "the repository's `extensions.refStorage` is neither `files` nor `reftable`, so its refs cannot be \
                 read; scan a copy from `git clone --ref-format=files`"
            ),
            _ => None,
        };
        Ok(Self { git, tables })
    }

    /// `None` before the first commit.
    pub fn head(&self) -> Result<Option<ObjectId>> {
        const UNREADABLE: &str = "cannot read HEAD; check the repository with `git fsck`";
        let Some(tables) = &self.tables else {
            let peeled = self.git.head().and_then(|mut head| head.try_peel_to_id());
            return Ok(peeled.context(UNREADABLE)?.map(gix::Id::detach));
        };
        ensure!(tables.refs.contains_key(b"HEAD".as_slice()), UNREADABLE);
        follow(tables, b"HEAD")
    }

    /// The commit that a revision such as `origin/main~2` names, if any.
    pub fn commit(&self, revision: &str) -> Result<Option<gix::Commit<'a>>> {
        let revision = match &self.tables {
            Some(tables) => self.with_id_for_name(tables, revision)?,
            None => revision.to_owned(),
        };
        Ok(self.git.rev_parse_single(revision.as_str()).and_then(|id| id.object()?.peel_to_commit()).ok())
    }

    /// The commits of every ref and of every stash, with an error for each that cannot be read.
    pub fn tips(&self) -> Result<Vec<Result<Vec<ObjectId>>>> {
        let Some(tables) = &self.tables else { return self.tips_in_files() };
        let commit = |id| {
            let object = self.git.find_object(id)?.peel_tags_to_end()?;
            Ok(Vec::from_iter(object.kind.is_commit().then_some(object.id)))
        };
        let ids = tables.refs.iter().filter_map(|(name, target)| match target {
            Target::Object(id) if name.starts_with(b"refs/") => Some(*id),
            _ => None,
        });
        Ok(ids.map(commit).chain([tables.stashes()]).collect())
    }

    fn tips_in_files(&self) -> Result<Vec<Result<Vec<ObjectId>>>> {
        let commits = |mut reference: gix::Reference| {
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
        };
        let references = self.git.references()?;
        let all = references.all().context("cannot list the repository's refs")?;
        Ok(all.map(|reference| Ok(reference.and_then(commits)?)).collect())
    }

    /// Turns `main~2` into `ID~2`, which gix can resolve with no ref. Ids and `FETCH_HEAD`, a file, stay as they are.
    fn with_id_for_name(&self, tables: &Stack, revision: &str) -> Result<String> {
        ensure!(
            !revision.contains("@{"),
            "`{revision}` cannot be looked up in a repository that keeps its refs in reftables; name the commit that \
             `git rev-parse` gives for it"
        );
        let (name, steps) = revision.split_at(revision.find(['~', '^', ':']).unwrap_or(revision.len()));
        let name = if name == "@" { "HEAD" } else { name };
        if ObjectId::from_hex(name.as_bytes()).is_ok_and(|id| id.kind() == self.git.object_hash()) {
            return Ok(revision.to_owned());
        }
        // In the order of gitrevisions(7).
        let folders = ["", "refs/", "refs/tags/", "refs/heads/", "refs/remotes/"];
        let full_names = folders.map(|folder| format!("{folder}{name}"));
        for full_name in full_names.into_iter().chain([format!("refs/remotes/{name}/HEAD")]) {
            if let Some(id) = follow(tables, full_name.as_bytes())? {
                return Ok(format!("{id}{steps}"));
            }
        }
        Ok(revision.to_owned())
    }
}

/// `None` if there is no such ref, or it names one that does not exist.
fn follow<'a>(tables: &'a Stack, mut name: &'a [u8]) -> Result<Option<ObjectId>> {
    for _ in 0..=MAX_LINKS {
        match tables.refs.get(name) {
            Some(Target::Object(id)) => return Ok(Some(*id)),
            Some(Target::Symbolic(other)) => name = other,
            None => return Ok(None),
        }
    }
    bail!("the repository's symbolic refs form a cycle; check it with `git fsck`")
}
