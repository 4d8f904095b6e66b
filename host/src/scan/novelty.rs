//! Tells new hits from those that an earlier version of the code had too.

use std::collections::HashMap;
use std::mem::replace;

use super::accept::Hit;
use super::collate::FileHits;
use super::listing::{Lister, Listing};
use super::load::Shared;
use crate::findings::shard::Earlier;
use crate::findings::{HitDigest, Lines, Sink, fingerprint};

/// Marks the ways that an earlier commit had, and each hit that the base had with all its ways.
pub fn mark_existing(shared: &Shared, files: &mut [FileHits], earlier: &Earlier) {
    if earlier.base_hits.is_empty() && earlier.trusted_hits.is_empty() {
        return;
    }
    let mut marked = Vec::new();
    for file in files {
        marked.extend(marks_and_listings(shared, file).into_iter().zip(&mut file.1));
    }
    let sinks = marked.iter_mut().map(|((mark, listing), hit)| {
        let ways = hit.ways_mut();
        let is_commented = *listing == Listing::Suppressed && !ways.is_empty();
        (Sink { mark: mark.clone(), ways }, is_commented)
    });
    let existed = earlier.recognise(sinks.collect());
    marked.into_iter().zip(existed).for_each(|((_, hit), existed)| hit.existed = existed);
}

/// Whether it takes a scan of the commit of `--config-from` to tell what a comment suppresses.
pub fn has_commented_flow(shared: &Shared, files: &[FileHits]) -> bool {
    let has_one = |(file, hits): &FileHits| {
        hits.iter().any(|hit| hit.ways().next().is_some())
            && shared.text(*file).is_ok_and(|text| {
                let lister = Lister::new(shared, *file, &text.text, &text.lines);
                hits.iter().any(|hit| lister.is_commented_flow(hit))
            })
    };
    shared.source.trusted.is_some() && files.iter().any(has_one)
}

/// Marks each hit in a history that an older version of its file had, or that the same content had at an older path.
///
/// A path decides much about a hit. So a copy's is a repeat only if it has the same rule, is as listed or unlisted as
/// the older one, and is no more severe.
pub fn mark_repeats(shared: &Shared, mut files: Vec<FileHits>) -> Vec<FileHits> {
    let mut oldest_first: Vec<_> = files.iter_mut().collect();
    oldest_first.sort_by_key(|(file, _)| shared.source.version(*file).map(|version| version.rank));
    let (mut reported, mut severities) = (HashMap::new(), HashMap::new());
    for file in oldest_first {
        let version = shared.source.version(file.0);
        let mut counts = HashMap::<String, usize>::new();
        for ((HitDigest { identity, .. }, listing), hit) in
            marks_and_listings(shared, file).into_iter().zip(&mut file.1)
        {
            let (rule, range) = (&hit.rule, hit.span.range());
            let severity = Some(hit.severity);
            let is_copy = version.is_some_and(|version| {
                let key = (version.content, range, rule.plugin.clone(), rule.id.clone(), listing);
                let highest = severities.entry(key).or_insert(None);
                severity <= replace(highest, severity.max(*highest))
            });
            let count = *counts.entry(identity.clone()).and_modify(|count| *count += 1).or_insert(1);
            hit.existed = is_copy || {
                let highest = reported.entry((identity, count)).or_insert(None);
                severity <= replace(highest, severity.max(*highest))
            };
        }
    }
    files
}

/// One for each hit, or none if the file cannot be read, so that its hits count as new. A hit survives a rename. One
/// that was suppressed, less sure or of a rule with another severity does not.
pub fn marks(shared: &Shared, file: &FileHits) -> Vec<HitDigest> {
    marks_and_listings(shared, file).into_iter().map(|(mark, _)| mark).collect()
}

fn marks_and_listings(shared: &Shared, (file, hits): &FileHits) -> Vec<(HitDigest, Listing)> {
    let Ok(text) = shared.source.read_text(*file) else { return Vec::new() };
    let path = shared.source.path_in_base(*file, &text);
    let lines = Lines::new(&text);
    let lister = Lister::new(shared, *file, &text, &lines);
    let print = |hit: &Hit, content| fingerprint(&hit.rule.plugin, &hit.rule.id, path, content, 0);
    let mut line = (0, String::new());
    let mark = |hit: &Hit| {
        let (range, listing) = (hit.span.range(), lister.listing(hit));
        // A minified line may have thousands of hits.
        let number = lines.number(range.start);
        if line.0 != number {
            line = (number, fingerprint("", "", "", lines.line(&text, number).unwrap_or_default(), 0));
        }
        let start = hit.ways().next().map(|_| range.start);
        let own = print(hit, text.get(range).unwrap_or_default());
        let (severity, at_most) = (shared.severity(*file, &hit.rule, None), hit.at_most.filter(|_| start.is_none()));
        let identity = format!("{own}{}{severity}{}", listing as u8, if hit.is_always_new { "-removal" } else { "" });
        (HitDigest { identity, line: line.1.clone(), start, at_most }, listing)
    };
    hits.iter().map(mark).collect()
}
