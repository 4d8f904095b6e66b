//! Turns the hits in one file into findings: one for each rule and place, fingerprinted, filtered and masked.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use anyhow::Result;

use super::accept::Hit;
use super::listing::{Listing, Sieve};
use super::load::Shared;
use super::novelty;
use super::quote::Quoter;
use super::worker::Worker;
use crate::findings::shard::{Fate, Place, Sighting};
use crate::findings::{Edit, Finding, Omitted, Origin, Problem, Rule, Step, fingerprint, nth_fingerprint};
use crate::source::FileId;

/// One thread's part of a report. All of it is masked.
#[derive(Default)]
pub struct Collated {
    pub findings: Vec<Finding>,
    pub rules: BTreeMap<(String, String), Rule>,
    pub omitted: Omitted,
    pub gaps: Vec<Problem>,
    pub failures: Vec<Problem>,
    /// If there is a baseline, the fingerprint of every hit.
    pub seen: Vec<String>,
    /// In a shard, every hit.
    pub sightings: Vec<Sighting>,
}

pub type FileHits = (FileId, Vec<Hit>);

/// Groups hits by file, in the order of their places. Of those with one plugin, rule and span, the surest
/// and then the one with the shortest trace is kept, whichever thread came first.
pub fn by_file(mut hits: Vec<Hit>) -> Vec<FileHits> {
    fn identity(hit: &Hit) -> impl Ord + use<'_> {
        (hit.span, &hit.rule.plugin, &hit.rule.id)
    }
    fn merit(hit: &Hit) -> impl Ord + use<'_> {
        (Reverse((hit.confidence, hit.rule.severity)), hit.trace.len(), &hit.trace, &hit.message, &hit.fix)
    }
    hits.sort_unstable_by(|a, b| identity(a).cmp(&identity(b)).then_with(|| merit(a).cmp(&merit(b))));
    hits.dedup_by(|a, b| identity(a) == identity(b));

    let mut files = BTreeMap::<_, Vec<_>>::new();
    for hit in hits {
        files.entry(hit.span.file).or_default().push(hit);
    }
    files.into_iter().collect()
}

pub fn collate(worker: &mut Worker, into: &mut Collated, file_hits: FileHits) {
    let shared = worker.shared.clone();
    let (is_shard, changes) = (shared.config.shard.is_some(), shared.source.changes.as_ref());
    let is_compared_later = is_shard && changes.is_some();
    let mut marks = if is_compared_later { novelty::marks(&shared, &file_hits) } else { Vec::new() }.into_iter();
    let (file, hits) = file_hits;
    let path = shared.source.path(file);
    let lost = |error: anyhow::Error| Problem::new(format!("a finding was lost: {error:#}")).path(path);
    let mut quoter = Quoter::new(worker);
    let text = match quoter.text(file) {
        Ok(text) => text,
        Err(error) => return into.failures.push(lost(error)),
    };
    let sieve = Sieve::new(&shared, file, &text.text, &text.lines);
    let mut occurrences = HashMap::new();
    let mut keep = |hit: Hit| -> Result<()> {
        let (mark, existed) = (marks.next(), hit.existed);
        // Omitted findings are counted too, so that a comment or a flag changes no other's fingerprint.
        let first = fingerprint(&hit.rule.plugin, &hit.rule.id, path, text.get(hit.span)?, 0);
        let occurrence = *occurrences.entry(first.clone()).and_modify(|count| *count += 1).or_insert(0);
        let fingerprint = nth_fingerprint(&first, occurrence);
        into.seen.extend(shared.config.baseline.is_some().then(|| fingerprint.clone()));

        let sighting = is_shard.then(|| Sighting { fingerprint: first, mark, ..sighting(&shared, &hit) });
        let fate = match sieve.listing(&hit) {
            // Other shards may claim the same hit of the base, so that this one is new after all.
            _ if existed && !is_compared_later => Fate::Earlier,
            Listing::Suppressed => Fate::Suppressed,
            Listing::Disabled => Fate::Disabled,
            Listing::Unsure => Fate::Unsure,
            Listing::Listed => {
                let key = (hit.rule.plugin.clone(), hit.rule.id.clone());
                let rule = into.rules.entry(key).or_insert_with(|| masked_rule(&mut quoter, &hit.rule));
                let tags = rule.tags.clone();
                Fate::Listed(Box::new(Finding { tags, ..finding(&mut quoter, hit, fingerprint)? }))
            }
        };
        into.sightings.extend(sighting.map(|sighting| Sighting { fate: fate.clone(), ..sighting }));
        if existed {
            into.omitted.existing += u64::from(changes.is_some());
        } else {
            into.findings.extend(fate.count_in(&mut into.omitted));
        }
        Ok(())
    };
    let errors: Vec<_> = hits.into_iter().filter_map(|hit| keep(hit).err()).collect();
    into.failures.extend(errors.into_iter().map(lost));
    into.gaps.append(&mut quoter.withheld);
}

/// With its place and confidence alone.
pub fn sighting(shared: &Shared, Hit { span, rule, confidence, .. }: &Hit) -> Sighting {
    let place = Place {
        path: shared.source.path(span.file).to_owned(),
        commit: shared.source.introduced_by(span.file),
        start: span.range().start,
        end: span.range().end,
        plugin: rule.plugin.clone(),
        rule_id: rule.id.clone(),
    };
    Sighting { place, confidence: *confidence, fingerprint: String::new(), mark: None, fate: Fate::Earlier }
}

pub fn finding(quoter: &mut Quoter, hit: Hit, fingerprint: String) -> Result<Finding> {
    let spans = hit.trace.iter().chain(&hit.fix).map(|(span, _)| span).chain([&hit.span]);
    let mut about: Vec<_> = spans.map(|span| span.file).collect();
    about.sort_unstable();
    about.dedup();

    let mut trace = Vec::new();
    for (span, note) in &hit.trace {
        trace.push(Step { location: quoter.location(*span)?, note: quoter.words(note, &about) });
    }
    let mut fix = Vec::new();
    for (span, replacement) in hit.fix {
        // Applying a masked edit would corrupt the file, and applying only the others could too.
        if !quoter.mask(&replacement, &about).is_ok_and(|masked| masked == replacement) {
            fix.clear();
            break;
        }
        let location = quoter.location(span)?;
        fix.push(Edit { path: location.path, start: location.start, end: location.end, replacement });
    }
    Ok(Finding {
        rule_id: hit.rule.id.clone(),
        plugin: hit.rule.plugin.clone(),
        origin: Origin::Plugin,
        severity: quoter.severity(hit.span.file, &hit.rule),
        confidence: hit.confidence,
        message: quoter.words(&hit.message, &about),
        tags: hit.rule.tags.clone(),
        location: quoter.location(hit.span)?,
        fingerprint,
        commit: quoter.commit(hit.span.file),
        may_be_older: quoter.may_be_older(hit.span.file),
        trace,
        fix,
        verdict: None,
        also_found_by: Vec::new(),
    })
}

fn masked_rule(quoter: &mut Quoter, rule: &Arc<Rule>) -> Rule {
    let mut words = |text: &String| quoter.words(text, &[]);
    let (title, help) = (words(&rule.title), words(&rule.help));
    Rule { title, help, tags: rule.tags.iter().map(words).collect(), ..Rule::clone(rule) }
}
