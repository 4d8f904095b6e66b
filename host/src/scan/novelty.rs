//! Tells new hits from those that an earlier version of the code had too.

use std::collections::HashMap;

use super::accept::Hit;
use super::collate::FileHits;
use super::listing::{Listing, heeds_comments, listing};
use super::load::Shared;
use crate::findings::{Lines, fingerprint};
use crate::source::Source;

/// What makes two hits the same. One that was suppressed, or less sure, is new once it is listed.
type Identity = (String, Listing);

struct Mark {
    identity: Identity,
    /// Adds the hit's first line, to tell equal hits in one file apart.
    in_line: Identity,
}

/// Marks each hit of the target that has a twin among those of its base.
pub fn mark_existing(shared: &Shared, mut files: Vec<FileHits>, base: &Shared, old: &[FileHits]) -> Vec<FileHits> {
    let old: Vec<_> = old.iter().flat_map(|file| marks(base, file, Some(&shared.source))).collect();
    let mut new = Vec::new();
    for file in &mut files {
        new.extend(marks(shared, file, Some(&base.source)).into_iter().zip(&mut file.1));
    }
    let (mut in_line, mut anywhere) = (HashMap::<_, usize>::new(), HashMap::<_, usize>::new());
    for mark in &old {
        *in_line.entry(&mark.in_line).or_default() += 1;
        *anywhere.entry(&mark.identity).or_default() += 1;
    }
    let take = |unclaimed: Option<&mut usize>| unclaimed.filter(|left| **left > 0).map(|left| *left -= 1).is_some();
    for (mark, hit) in &mut new {
        hit.existed = take(in_line.get_mut(&mark.in_line)) && take(anywhere.get_mut(&mark.identity));
    }
    for (mark, hit) in &mut new {
        hit.existed = hit.existed || take(anywhere.get_mut(&mark.identity));
    }
    files
}

/// Marks each hit in a history that an older version of its file had. The versions of a file are oldest first.
pub fn mark_repeats(shared: &Shared, mut files: Vec<FileHits>) -> Vec<FileHits> {
    let mut most = HashMap::<Identity, usize>::new();
    for file in &mut files {
        let mut here = HashMap::<Identity, usize>::new();
        for (Mark { identity, .. }, hit) in marks(shared, file, None).into_iter().zip(&mut file.1) {
            let count = *here.entry(identity.clone()).and_modify(|count| *count += 1).or_insert(1);
            let most = most.entry(identity).or_default();
            hit.existed = count <= *most;
            *most = count.max(*most);
        }
    }
    files
}

/// One for each hit, or none if the file cannot be read, so that its hits count as new. The files that `other` lacks
/// all have the same name here, so that a hit survives a rename.
fn marks(shared: &Shared, (file, hits): &FileHits, other: Option<&Source>) -> Vec<Mark> {
    let Ok(text) = shared.source.read_text(*file) else { return Vec::new() };
    let path = Some(shared.source.path(*file)).filter(|path| other.is_none_or(|other| other.find(path).is_some()));
    let (lines, has_comments) = (Lines::new(&text), heeds_comments(&shared.config, &text));
    let print = |hit: &Hit, content| fingerprint(&hit.rule.plugin, &hit.rule.id, path.unwrap_or_default(), content, 0);
    let mut line = (0, String::new());
    let mark = |hit: &Hit| {
        let (range, listing) = (hit.span.range(), listing(shared, hit, &text, &lines, has_comments));
        // A minified line may have thousands of hits.
        let number = lines.number(range.start);
        if line.0 != number {
            line = (number, fingerprint("", "", "", lines.line(&text, number).unwrap_or_default(), 0));
        }
        let own = print(hit, text.get(range).unwrap_or_default());
        Mark { in_line: (format!("{own}{}", line.1), listing), identity: (own, listing) }
    };
    hits.iter().map(mark).collect()
}
