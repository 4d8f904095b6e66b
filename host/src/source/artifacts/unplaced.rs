//! Extracts what a pack holds but no commit could be seen to use, as when a thin pack's bases are not at hand.

use std::collections::{BTreeSet, HashMap, HashSet};

use gix::ObjectId;
use gix::objs::{Kind, TreeRefIter};
use regex::bytes::Regex;

use super::delta::Delta;
use super::pack::Pack;
use super::pieces::PROSE;
use super::{Extent, Piece, Pieces};
use crate::source::content::is_binary;

/// Text with no name is read as each of these, since plugins go by a file's name.
const GUESSES: [&str; 4] = [PROSE, ".js", ".py", ".sh"];
const MAX_DEPTH: usize = 64;
const BINARY: &str = "it is binary, and its name is not in the bundle; name the clone with `--repository`";

/// The names of each object, with the folder that gives each, if that is whole.
type Names = HashMap<ObjectId, Vec<(Vec<u8>, Option<ObjectId>)>>;

pub fn extract(artifact: &str, pack: &Pack, hash: gix::hash::Kind, placed: &HashSet<ObjectId>, pieces: &mut Pieces) {
    let unplaced = |wanted| pack.objects.iter().filter(move |(id, (kind, _))| *kind == wanted && !placed.contains(*id));
    let length = hash.len_in_bytes();
    let pattern = |text: String| Regex::new(&format!("(?s-u){text}")).expect("the pattern is valid");
    let entry = format!(r"(?:100644|100755|120000|160000|40000) ([^\x00]+)\x00(.{{{length}}})");
    // A run of a folder's listing may start and end anywhere in an entry.
    let (id_part, name_part) = (format!(".{{0,{length}}}"), r"[^\x00]{0,262}");
    let listing = pattern(format!(
        r"^(?:{name_part}\x00)?{id_part}(?:{entry})*(?:[0-7]{{1,6}}(?: {name_part}(?:\x00{id_part})?)?)?$"
    ));
    let (entry, mut names) = (pattern(entry), Names::new());

    for (folder, (_, bytes)) in unplaced(Kind::Tree) {
        for entry in TreeRefIter::from_bytes(bytes, hash).map_while(Result::ok) {
            names.entry(entry.oid.to_owned()).or_default().push((entry.filename.to_vec(), Some(*folder)));
        }
    }
    for (number, delta) in (1..).zip(&pack.unresolved) {
        let place = format!("{artifact}/delta-{number}");
        let Some(runs) = Delta::parse(delta).map(Delta::insertions) else {
            pieces.gap(&place, "it is damaged; make the bundle again");
            continue;
        };
        let mut text = runs.join(&b'\n');
        if runs.iter().all(|run| listing.is_match(run)) {
            for found in runs.iter().flat_map(|run| entry.captures_iter(run)) {
                names.entry(ObjectId::from_bytes_or_panic(&found[2])).or_default().push((found[1].to_vec(), None));
            }
        } else if is_binary(&text) {
            pieces.gap(&place, BINARY);
        }
        if text.contains(&0) {
            text.iter_mut().filter(|byte| !byte.is_ascii_graphic() && **byte != b'\n').for_each(|byte| *byte = b' ');
        }
        guess(&place, &text, pieces);
    }
    for (id, (_, bytes)) in unplaced(Kind::Blob) {
        let place = format!("{artifact}/blob-{}", id.to_hex_with_len(12));
        let paths: BTreeSet<_> = names.get(id).into_iter().flatten().map(|name| path(name, &names)).collect();
        for path in &paths {
            pieces.add_file(&place, path, bytes.clone(), Piece::change(Extent::Whole, None), &[]);
        }
        match paths.is_empty() {
            true if is_binary(bytes) => pieces.gap(&place, BINARY),
            true => guess(&place, bytes, pieces),
            false => {}
        }
    }
}

/// As much of a path's end as is known.
fn path(name: &(Vec<u8>, Option<ObjectId>), names: &Names) -> Vec<u8> {
    let upwards = std::iter::successors(Some(name), |(_, folder)| names.get(folder.as_ref()?)?.first());
    let mut parts: Vec<_> = upwards.take(MAX_DEPTH).map(|(name, _)| name.as_slice()).collect();
    parts.reverse();
    parts.join(&b'/')
}

fn guess(place: &str, text: &[u8], pieces: &mut Pieces) {
    for ending in GUESSES.iter().filter(|_| !text.is_empty()) {
        let name = format!("unnamed{ending}");
        pieces.add_file(place, name.as_bytes(), text.to_vec(), Piece::change(Extent::Guess, None), &[]);
    }
}
