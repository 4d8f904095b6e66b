//! Extracts what each commit of a git bundle adds to its parents.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, HashSet};

use gix::ObjectId;
use gix::bstr::ByteSlice;
use gix::objs::tree::EntryKind;
use gix::objs::{CommitRef, CommitRefIter, Kind, TreeRefIter};

use super::pack::{Pack, PackError};
use super::pieces::SKILL;
use super::{Extent, Piece, Pieces, Repository, Role, link, orphans};

/// Trees can share subtrees, so a small bundle can list any number of paths.
const MAX_ENTRIES: usize = 5_000_000;
const MAX_PATH_BYTES: usize = 4096;
/// A parsed commit can take ten times its size.
const MAX_COMMIT_BYTES: usize = 16 << 20;
/// A merge is compared with this many parents. What only a later parent has counts as new.
const MAX_PARENTS: usize = 100;

type Tree = BTreeMap<Vec<u8>, (EntryKind, ObjectId)>;

struct Reader<'a, 'p> {
    artifact: &'a str,
    pack: &'a Pack,
    repository: &'a Repository<'a>,
    pieces: &'a mut Pieces<'p>,
    /// The trees and blobs that were reached from a commit.
    reached: HashSet<ObjectId>,
    /// How many tree entries were parsed.
    entries: usize,
    /// The root trees of the commits that the bundle's refs point to.
    tips: BTreeSet<ObjectId>,
    /// Whether a needed object is in neither the pack nor the repository.
    lacks_base: bool,
}

pub fn extract(artifact: &str, bytes: &[u8], repository: &Repository, pieces: &mut Pieces) {
    let is_bundle = bytes.starts_with(b"# v2 git bundle\n") || bytes.starts_with(b"# v3 git bundle\n");
    let Some((header, pack)) = bytes.split_once_str("\n\n").filter(|_| is_bundle) else {
        return pieces.gap(artifact, "it is not a git bundle of version 2 or 3; make it with `git bundle create`");
    };
    let (mut hash, mut refs) = (gix::hash::Kind::Sha1, Vec::new());
    let budget = pieces.budget;
    for line in header.lines().skip(1).take_while(|_| !budget.is_exhausted()) {
        budget.count_path(line);
        match line {
            b"@object-format=sha1" | [b'-', ..] => {}
            b"@object-format=sha256" => hash = gix::hash::Kind::Sha256,
            [b'@', ..] => pieces.gap(artifact, "it is filtered, or has an unknown capability; bundle every object"),
            _ => refs.push(line.split_once_str(" ").unwrap_or((line, b""))),
        }
    }
    let (ids, names): (Vec<_>, Vec<_>) = refs.into_iter().unzip();
    pieces.add_prose(&format!("{artifact}/refs"), Role::Message, &names.join(&b'\n').to_str_lossy());

    let pack = Pack::read(pack, hash, |id| repository.object(id));
    budget.count_work(pack.unpacked);
    let reason = pack.error.map(|error| match error {
        PackError::Damaged => "not read in full: it is damaged or cut short; make the bundle again",
        PackError::TooLarge => "not read in full: it holds too much; bundle only the new commits",
    });
    reason.into_iter().for_each(|reason| pieces.gap(artifact, reason));
    let (reached, tips, lacks_base) = (HashSet::new(), BTreeSet::new(), !pack.unresolved.is_empty());
    let mut reader = Reader { artifact, pack: &pack, repository, pieces, reached, entries: 0, tips, lacks_base };
    for id in ids.into_iter().map(|hex| ObjectId::from_hex(hex).ok()) {
        // A ref to a missing object could be fetched by someone who has that object, which was never scanned.
        reader.lacks_base |= !id.is_some_and(|id| pack.objects.contains_key(&id) || repository.object(id).is_some());
        let root = id.and_then(|id| reader.root(id));
        reader.tips.extend(root);
    }
    // The newest first, since a limit should cut off old history.
    for id in pack.order.values().take_while(|_| !budget.is_exhausted()) {
        let place = format!("{artifact}/{}", id.to_hex_with_len(12));
        match &pack.objects[id] {
            (Kind::Commit, bytes) => reader.commit(&place, bytes, hash),
            (Kind::Tag, bytes) => reader.pieces.add_prose(&place, Role::Message, &bytes.to_str_lossy()),
            _ => {}
        }
    }

    let Reader { reached, entries, lacks_base, .. } = reader;
    if budget.is_exhausted() {
        // Look-ups fail from then on, so `lacks_base` means nothing. The listing gets a gap that names the limit.
        return;
    }
    if entries > MAX_ENTRIES {
        pieces.gap(artifact, "not read in full: it lists too many files; bundle only the new commits");
    } else if lacks_base && !header.contains_str("\n-") {
        pieces.gap(artifact, "it lacks objects, and names no commit that has them; make the bundle again");
    } else if lacks_base {
        let reason = "not read in full: its base commit is not available; name a clone that has it with `--repository`";
        pieces.gap(artifact, reason);
    }
    orphans::extract(artifact, &pack, hash, &reached, pieces);
}

impl<'a> Reader<'a, '_> {
    fn commit(&mut self, place: &str, bytes: &[u8], hash: gix::hash::Kind) {
        let commit = (bytes.len() <= MAX_COMMIT_BYTES).then(|| CommitRef::from_bytes(bytes, hash));
        let Some(Ok(commit)) = commit else {
            return self.pieces.gap(self.artifact, "a commit in it is damaged or too large; make the bundle again");
        };
        let mut parents: Vec<_> = commit.parents().map(|id| self.root(id)).collect();
        // Pushing a commit also publishes its ancestors.
        self.lacks_base |= parents.contains(&None);
        parents.truncate(MAX_PARENTS);
        let headers = commit.extra_headers.iter().flat_map(|(name, value)| [*name, value.as_ref()]);
        let texts = [commit.message, commit.author, commit.committer].into_iter().chain(commit.encoding).chain(headers);
        let mut message = texts.map(|it| it.as_bytes()).collect::<Vec<_>>().join(&b"\n\n"[..]);

        let mut pending = vec![(Vec::new(), commit.tree(), parents)];
        while let Some((folder, id, parents)) = pending.pop() {
            if self.entries > MAX_ENTRIES || self.pieces.budget.is_exhausted() {
                break;
            } else if parents.contains(&Some(id)) {
                continue;
            } else if folder.len() > MAX_PATH_BYTES {
                return self.pieces.gap(place, "not read in full: it has a path that is too long");
            }
            let Some(tree) = self.tree(id) else { continue };
            self.reached.insert(id);
            let olds: Vec<_> = parents.into_iter().map(|parent| self.tree(parent?)).collect();
            let is_comparable = olds.iter().all(Option::is_some);
            for (name, &(kind, id)) in &tree {
                if self.pieces.budget.is_exhausted() {
                    return;
                }
                let olds: Vec<_> = olds.iter().flatten().filter_map(|old| old.get(name)).collect();
                let is_link = |kind| kind == EntryKind::Link;
                let is_same = olds.iter().any(|old| old.1 == id && is_link(old.0) == is_link(kind));
                let path = || [folder.as_slice(), name].concat();
                if is_same && name.eq_ignore_ascii_case(SKILL.as_bytes()) {
                    let skill = self.find(id, Kind::Blob);
                    skill.into_iter().for_each(|bytes| self.pieces.add_context(place, &path(), &bytes));
                }
                // With no parent tree to compare with, an object that is not in the pack is most likely unchanged.
                if is_same || !is_comparable && !self.pack.objects.contains_key(&id) {
                    continue;
                }
                let path = path();
                self.pieces.budget.count_path(&path);
                let olds = olds.into_iter().filter(|old| old.0 == kind || is_file(old.0) && is_file(kind));
                let olds = olds.map(|old| old.1);
                if kind == EntryKind::Tree {
                    let unknown = (!is_comparable).then_some(None);
                    pending.push(([path.as_slice(), b"/"].concat(), id, olds.map(Some).chain(unknown).collect()));
                } else {
                    message.extend([b"\n", path.as_slice()].concat());
                    match kind {
                        EntryKind::Commit => self.pieces.add_submodule(place, &path),
                        EntryKind::Link => self.link(place, &path, id, commit.tree()),
                        _ => self.file(place, &path, id, olds.collect()),
                    }
                }
            }
        }
        self.pieces.add_prose(place, Role::Message, &message.to_str_lossy());
    }

    fn file(&mut self, place: &str, path: &[u8], id: ObjectId, olds: Vec<ObjectId>) {
        let Some(bytes) = self.read(id, Kind::Blob) else { return };
        self.reached.insert(id);
        // The repository already had this content, so the file is a rename or a copy.
        if !self.pack.objects.contains_key(&id) {
            return self.pieces.add_file(place, path, bytes.into_owned(), Piece::moved(), &[]);
        }
        let olds: Vec<_> = olds.into_iter().filter_map(|old| self.find(old, Kind::Blob)).collect();
        let olds: Vec<&[u8]> = olds.iter().map(AsRef::as_ref).collect();
        // In a merge, a line is new only if no parent has it.
        let added = olds
            .iter()
            .filter(|old| !old.contains(&0))
            .filter_map(|old| self.pieces.added_lines(old, &bytes))
            .reduce(|own, other| own.into_iter().filter(|line| other.binary_search(line).is_ok()).collect());
        self.pieces.add_file(place, path, bytes.to_vec(), Piece::change(Extent::Whole, added), &olds);
    }

    /// A later commit may change a symlink's target file, so that file is also read from each ref's commit.
    fn link(&mut self, place: &str, path: &[u8], id: ObjectId, root: ObjectId) {
        let Some(target) = self.read(id, Kind::Blob) else { return };
        self.reached.insert(id);
        let mut roots = if self.entries > MAX_ENTRIES { BTreeSet::new() } else { self.tips.clone() };
        roots.retain(|tip| self.entry(*tip, path) == Some((EntryKind::Link, id)));
        let contents = link::destination(path, &target).and_then(|destination| {
            let file = |root| self.entry(root, &destination).filter(|(kind, _)| is_file(*kind)).map(|(_, id)| id);
            let ids: BTreeSet<_> = roots.into_iter().chain([root]).map(file).collect::<Option<_>>()?;
            ids.into_iter().map(|id| self.read(id, Kind::Blob).map(Cow::into_owned)).collect()
        });
        self.pieces.add_link(place, path, &target, contents);
    }

    fn root(&self, commit: ObjectId) -> Option<ObjectId> {
        let bytes = self.find(commit, Kind::Commit)?;
        CommitRefIter::from_bytes(&bytes, commit.kind()).tree_id().ok()
    }

    fn entry(&mut self, root: ObjectId, path: &[u8]) -> Option<(EntryKind, ObjectId)> {
        path.split_str("/").try_fold((EntryKind::Tree, root), |(kind, id), name| {
            (kind == EntryKind::Tree).then(|| self.tree(id)?.get(name).copied())?
        })
    }

    fn tree(&mut self, id: ObjectId) -> Option<Tree> {
        let entries_left = MAX_ENTRIES.checked_sub(self.entries)?;
        self.entries += 1;
        let bytes = self.read(id, Kind::Tree)?;
        let entries = TreeRefIter::from_bytes(&bytes, id.kind()).take(entries_left).collect::<Result<Vec<_>, _>>().ok();
        let listed = entries.iter().flatten().map(|it| (it.filename.to_vec(), (it.mode.kind(), it.oid.to_owned())));
        let tree: Tree = listed.collect();
        if entries.is_none_or(|entries| entries.len() != tree.len()) {
            self.pieces.gap(self.artifact, "a folder in it is damaged, or has a name twice; make the bundle again");
        }
        self.entries += tree.len();
        Some(tree)
    }

    /// As [`Self::find`], for an object that the change cannot be examined without.
    fn read(&mut self, id: ObjectId, kind: Kind) -> Option<Cow<'a, [u8]>> {
        let found = self.find(id, kind);
        self.lacks_base |= found.is_none();
        found
    }

    fn find(&self, id: ObjectId, kind: Kind) -> Option<Cow<'a, [u8]>> {
        let budget = self.pieces.budget;
        let own = self.pack.objects.get(&id).filter(|_| !budget.is_exhausted());
        let own = own
            .inspect(|(_, bytes)| budget.count_work(bytes.len()))
            .map(|(kind, bytes)| (*kind, Cow::Borrowed(bytes.as_slice())));
        let found = own.or_else(|| self.repository.object(id).map(|(kind, bytes)| (kind, Cow::Owned(bytes))));
        found.filter(|found| found.0 == kind).map(|(_, bytes)| bytes)
    }
}

fn is_file(kind: EntryKind) -> bool {
    matches!(kind, EntryKind::Blob | EntryKind::BlobExecutable)
}
