//! Extracts the blobs and deltas of a pack that no commit was found to use, as when a thin pack's bases are missing.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::LazyLock;

use gix::ObjectId;
use gix::objs::{Kind, TreeRefIter};
use regex::bytes::Regex;

use super::delta::Delta;
use super::pack::Pack;
use super::pieces::PROSE;
use super::{Extent, Piece, Pieces};
use crate::source::content::is_binary;

/// Text with no name is scanned under each of these suffixes, since plugins choose their rules by file name.
const SUFFIXES: [&str; 4] = [PROSE, ".js", ".py", ".sh"];
const MAX_DEPTH: usize = 64;
const BINARY: &str = "it is binary, and its name is not in the bundle; name the clone with `--repository`";

/// Each object's names, each with the id of the tree that lists it. A name that was found in a delta has no tree.
type Names = HashMap<ObjectId, Vec<(Vec<u8>, Option<ObjectId>)>>;

/// Recognise the bytes that a delta inserts into a tree. No parser can, since they start and end anywhere in an entry.
struct TreePatterns {
    /// One whole entry. Its groups are the name and the id.
    entry: Regex,
    /// Any stretch of a tree.
    fragment: Regex,
}

pub fn extract(artifact: &str, pack: &Pack, hash: gix::hash::Kind, reached: &HashSet<ObjectId>, pieces: &mut Pieces) {
    let budget = pieces.budget;
    let is_orphan = |id: &ObjectId| pack.objects.contains_key(id) && !reached.contains(id) && !budget.is_exhausted();
    let orphans = |wanted| pack.objects.iter().filter(move |(id, (kind, _))| *kind == wanted && is_orphan(id));
    let mut names = Names::new();
    let mut add_name = |id: ObjectId, name: &[u8], tree: Option<ObjectId>| {
        if is_orphan(&id) {
            budget.count_path(name);
            names.entry(id).or_default().push((name.to_vec(), tree));
        }
    };

    for (tree, (_, bytes)) in orphans(Kind::Tree) {
        for entry in TreeRefIter::from_bytes(bytes, hash).map_while(Result::ok) {
            add_name(entry.oid.to_owned(), entry.filename, Some(*tree));
        }
    }
    for (number, delta) in (1..).zip(&pack.unresolved).take_while(|_| !budget.is_exhausted()) {
        let place = format!("{artifact}/delta-{number}");
        let Some(runs) = Delta::parse(delta).map(Delta::insertions) else {
            pieces.gap(&place, "it is damaged; make the bundle again");
            continue;
        };
        let mut text = runs.join(&b'\n');
        let TreePatterns { entry, fragment } = TreePatterns::of(hash);
        if runs.iter().all(|run| fragment.is_match(run)) {
            for found in runs.iter().flat_map(|run| entry.captures_iter(run)) {
                add_name(ObjectId::from_bytes_or_panic(&found[2]), &found[1], None);
            }
        } else if is_binary(&text) {
            pieces.gap(&place, BINARY);
        }
        if text.contains(&0) {
            text.iter_mut().filter(|byte| !byte.is_ascii_graphic() && **byte != b'\n').for_each(|byte| *byte = b' ');
        }
        add_unnamed(&place, &text, pieces);
    }
    for (id, (_, bytes)) in orphans(Kind::Blob) {
        let place = format!("{artifact}/blob-{}", id.to_hex_with_len(12));
        let own_names = names.get(id).into_iter().flatten().take_while(|_| !budget.is_exhausted());
        let paths: BTreeSet<_> = own_names.map(|name| path(name, &names)).inspect(|it| budget.count_path(it)).collect();
        for path in paths.iter().take_while(|_| !budget.is_exhausted()) {
            budget.count_work(bytes.len());
            pieces.add_file(&place, path, bytes.clone(), Piece::change(Extent::Whole, None), &[]);
        }
        match paths.is_empty() {
            true if is_binary(bytes) => pieces.gap(&place, BINARY),
            true => add_unnamed(&place, bytes, pieces),
            false => {}
        }
    }
}

impl TreePatterns {
    fn of(hash: gix::hash::Kind) -> &'static Self {
        static SHA1: LazyLock<TreePatterns> = LazyLock::new(|| TreePatterns::new(gix::hash::Kind::Sha1));
        static SHA256: LazyLock<TreePatterns> = LazyLock::new(|| TreePatterns::new(gix::hash::Kind::Sha256));
        if hash == gix::hash::Kind::Sha1 { &SHA1 } else { &SHA256 }
    }

    fn new(hash: gix::hash::Kind) -> Self {
        let length = hash.len_in_bytes();
        let entry = format!(r"(?:100644|100755|120000|160000|40000) ([^\x00]+)\x00(.{{{length}}})");
        let (id_part, name_part) = (format!(".{{0,{length}}}"), r"[^\x00]{0,262}");
        let fragment =
            format!(r"^(?:{name_part}\x00)?{id_part}(?:{entry})*(?:[0-7]{{1,6}}(?: {name_part}(?:\x00{id_part})?)?)?$");
        let compile = |text: String| Regex::new(&format!("(?s-u){text}")).expect("the pattern is valid");
        Self { entry: compile(entry), fragment: compile(fragment) }
    }
}

/// The longest known suffix of a path.
fn path(name: &(Vec<u8>, Option<ObjectId>), names: &Names) -> Vec<u8> {
    let upwards = std::iter::successors(Some(name), |(_, folder)| names.get(folder.as_ref()?)?.first());
    let mut parts: Vec<_> = upwards.take(MAX_DEPTH).map(|(name, _)| name.as_slice()).collect();
    parts.reverse();
    parts.join(&b'/')
}

fn add_unnamed(place: &str, text: &[u8], pieces: &mut Pieces) {
    for suffix in SUFFIXES.iter().filter(|_| !text.is_empty()) {
        let name = format!("unnamed{suffix}");
        pieces.add_file(place, name.as_bytes(), text.to_vec(), Piece::change(Extent::Guess, None), &[]);
    }
}
