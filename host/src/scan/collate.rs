//! Turns the hits in one file into findings: one for each rule and place, fingerprinted, folded and masked.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;
use std::time::SystemTime;

use anyhow::Result;

use super::accept::Hit;
use super::listing::{Lister, Listing};
use super::load::Shared;
use super::novelty;
use super::quote::{MaskedFiles, Quoter};
use super::worker::Worker;
use crate::config::Config;
use crate::findings::shard::{Disposition, HitRecord, Place};
use crate::findings::{
    Baseline, Candidate, Edit, Entry, Evidence, Finding, Omitted, Origin, Problem, Rule, SourceSpan, Step, Way,
    fingerprint, fold_and_count, hit_to_report, is_standard_tag, nth_fingerprint, other_traces,
};
use crate::source::FileId;

/// One thread's part of a report. All of it is masked.
#[derive(Default)]
pub struct Collated {
    pub findings: Vec<Finding>,
    pub rules: BTreeMap<(String, String), Rule>,
    pub omitted: Omitted,
    pub gaps: Vec<Problem>,
    pub failures: Vec<Problem>,
    /// If there is a baseline, the fingerprint and the ways of every hit.
    pub seen: Vec<(String, Vec<Way>)>,
    /// In a shard, every hit.
    pub sightings: Vec<HitRecord>,
}

/// What all threads share as they collate.
struct Context {
    baseline: Arc<Baseline>,
    entries: HashMap<String, Entry>,
    masked: MaskedFiles,
}

pub type FileHits = (FileId, Vec<Hit>);

/// Groups hits by file, in the order of their places. Of those with one plugin, rule and span, the most severe leads,
/// then the surest, and then the one with the shortest trace, whichever thread came first. One below `--min-confidence`
/// comes last, since it would keep the others from being listed. The leader holds the best of the others for each source
/// and entry.
pub fn by_file(config: &Config, mut hits: Vec<Hit>) -> Vec<FileHits> {
    fn identity(hit: &Hit) -> impl Ord + use<'_> {
        (hit.span, &hit.rule.plugin, &hit.rule.id)
    }
    fn merit<'a>(hit: &'a Hit, config: &Config) -> impl Ord + use<'a> {
        let rank = (hit.confidence < config.min_confidence, Reverse((hit.severity, hit.confidence)));
        (rank, hit.trace.len(), &hit.trace, &hit.message, &hit.fix, hit.at_most)
    }
    hits.sort_unstable_by(|a, b| identity(a).cmp(&identity(b)).then_with(|| merit(a, config).cmp(&merit(b, config))));

    let (mut files, mut starts) = (BTreeMap::<_, Vec<Hit>>::new(), HashSet::new());
    for hit in hits {
        let start = (hit.trace.first().map(|(source, _)| *source), hit.entry.clone());
        let file = files.entry(hit.span.file).or_default();
        match file.last_mut().filter(|best| identity(best) == identity(&hit)) {
            Some(best) => best.others.extend(starts.insert(start).then_some(hit)),
            None => {
                starts = HashSet::from([start]);
                file.push(hit);
            }
        }
    }
    files.into_iter().collect()
}

/// The step of a fold over files. Every secret must be known by now.
pub fn against(baseline: &Arc<Baseline>) -> impl Fn(&mut Worker, &mut Collated, FileHits) + use<> {
    let entries = baseline.by_fingerprint(&SystemTime::now().into());
    let context = Context { baseline: baseline.clone(), entries, masked: MaskedFiles::default() };
    move |worker, into, hits| collate(worker, &context, into, hits)
}

fn collate(worker: &mut Worker, context: &Context, into: &mut Collated, file_hits: FileHits) {
    let shared = worker.shared.clone();
    let (is_shard, changes) = (shared.config.shard.is_some(), shared.source.changes.as_ref());
    let is_compared_later = is_shard && changes.is_some();
    let needs_marks = is_compared_later || is_shard && shared.source.trusted.is_some();
    let mut marks = if needs_marks { novelty::marks(&shared, &file_hits) } else { Vec::new() }.into_iter();
    let (file, hits) = file_hits;
    let path = shared.source.path(file);
    let lost = |error: anyhow::Error| Problem::new(format!("a finding was lost: {error:#}")).path(path);
    let mut quoter = Quoter::new(worker).sharing(&context.masked);
    let text = match quoter.text(file) {
        Ok(text) => text,
        Err(error) => return into.failures.push(lost(error)),
    };
    let lister = Lister::new(&shared, file, &text.text, &text.lines);
    let mut occurrences = HashMap::new();
    let mut candidate = |hit: Hit| -> Result<Candidate> {
        let (mark, existed) = (marks.next(), hit.existed);
        // Omitted findings are counted too, so that a comment or a flag changes no other's fingerprint.
        let first = fingerprint(&hit.rule.plugin, &hit.rule.id, path, text.get(hit.span)?, 0);
        let occurrence = *occurrences.entry(first.clone()).and_modify(|count| *count += 1).or_insert(0);
        let fingerprint = nth_fingerprint(&first, occurrence);
        let all_ways = || hit.ways().chain(&hit.unsure_ways).cloned().collect();
        into.seen.extend(shared.config.baseline.is_some().then(|| (fingerprint.clone(), all_ways())));

        let is_commented = lister.is_commented_flow(&hit);
        let listing = if is_commented { Listing::Listed } else { lister.listing(&hit) };
        let describe = |hit: &Hit| {
            let mut sighting = HitRecord { way: hit.way.clone(), is_commented, ..sighting(&shared, hit) };
            let evidence = &mut sighting.evidence;
            (evidence.tags, evidence.folding) = (hit.rule.tags.clone(), hit.rule.folding.clone());
            evidence.is_disabled = listing == Listing::Disabled;
            evidence.has_comment = is_commented || listing == Listing::Suppressed;
            sighting
        };
        let sightings: Vec<_> = hit.and_others().map(describe).collect();
        let mut for_merge = if is_shard { sightings.clone() } else { Vec::new() };
        for HitRecord { evidence, way, .. } in &mut for_merge {
            way.iter_mut().for_each(|way| way.existed = false);
            let labels = evidence.tags.iter_mut().chain(&mut evidence.folding.yields_to);
            labels.filter(|label| !is_standard_tag(label)).for_each(|label| *label = quoter.words(label, &[]));
        }
        let mut fate_of = |hit: &Hit| -> Result<Disposition> {
            Ok(match listing {
                // Other shards may claim the same hit of the base, so that this one is new after all.
                _ if existed && !is_compared_later => Disposition::Earlier,
                Listing::Suppressed => Disposition::Suppressed,
                Listing::Disabled => Disposition::Disabled,
                Listing::Unsure => Disposition::Unsure,
                Listing::Listed => {
                    let key = (hit.rule.plugin.clone(), hit.rule.id.clone());
                    let rule = into.rules.entry(key).or_insert_with(|| masked_rule(&mut quoter, &hit.rule));
                    let tags = rule.tags.clone();
                    Disposition::Listed(Box::new(Finding { tags, ..finding(&mut quoter, hit, fingerprint.clone())? }))
                }
            })
        };
        // Only the merge knows which way is new, so it gets the trace of each.
        for (hit, sighting) in hit.and_others().zip(for_merge) {
            let (fingerprint, mark, fate) = (first.clone(), mark.clone(), fate_of(hit)?);
            into.sightings.push(HitRecord { fingerprint, mark, fate, ..sighting });
        }
        let fate = if existed {
            Disposition::Earlier
        } else if is_commented && hit.ways().all(|way| way.existed) {
            Disposition::Suppressed
        } else {
            let choice: Vec<_> = hit.and_others().map(|hit| hit.way.as_ref()).collect();
            let index = hit_to_report(&choice, is_commented, &context.baseline, context.entries.get(&fingerprint));
            let hits: Vec<_> = hit.and_others().collect();
            match fate_of(hits[index])? {
                Disposition::Listed(mut finding) => {
                    let files = hits.iter().map(|hit| hit.trace.iter().map(|(step, _)| step.file).collect()).collect();
                    for other in other_traces(files, index) {
                        finding.other_traces.push(self::finding(&mut quoter, hits[other], String::new())?.trace);
                    }
                    Disposition::Listed(Box::new(finding.with_ways(hit.ways().cloned().collect())))
                }
                unlisted => unlisted,
            }
        };
        Ok(Candidate::new(&sightings, existed, fate))
    };
    let mut errors = Vec::new();
    let candidates =
        hits.into_iter().filter_map(|hit| candidate(hit).map_err(|error| errors.push(error)).ok()).collect();
    into.findings.extend(fold_and_count(candidates, shared.config.scope, &mut into.omitted));
    into.failures.extend(errors.into_iter().map(lost));
    into.gaps.append(&mut quoter.withheld);
}

/// With its place, its rank and its way alone.
pub fn sighting(shared: &Shared, Hit { span, rule, severity, confidence, trace, way, .. }: &Hit) -> HitRecord {
    let place = Place {
        path: shared.source.path(span.file).to_owned(),
        commit: shared.source.introduced_by(span.file),
        start: span.range().start,
        end: span.range().end,
        plugin: rule.plugin.clone(),
        rule_id: rule.id.clone(),
    };
    let way = way.clone().map(|way| Way { existed: false, ..way });
    let source = trace.first().map(|(span, _)| SourceSpan {
        path: shared.source.path(span.file).to_owned(),
        start: span.range().start,
        end: span.range().end,
    });
    let is_unsure = *confidence < shared.config.min_confidence;
    HitRecord {
        place,
        confidence: *confidence,
        evidence: Evidence { severity: Some(*severity), source, is_unsure, ..Evidence::default() },
        fingerprint: String::new(),
        mark: None,
        fate: Disposition::Earlier,
        way,
        source_is_gone: false,
        is_commented: false,
    }
}

pub fn finding(quoter: &mut Quoter, hit: &Hit, fingerprint: String) -> Result<Finding> {
    let spans = hit.trace.iter().chain(&hit.fix).map(|(span, _)| span).chain([&hit.span]);
    let mut about: Vec<_> = spans.map(|span| span.file).collect();
    about.sort_unstable();
    about.dedup();

    let mut trace = Vec::new();
    for (span, note) in &hit.trace {
        trace.push(Step { location: quoter.surrounded(*span)?, note: quoter.words(note, &about) });
    }
    let mut fix = Vec::new();
    for (span, replacement) in &hit.fix {
        // Applying a masked edit would corrupt the file, and applying only the others could too.
        if !quoter.mask(replacement, &about).is_ok_and(|masked| masked == *replacement) {
            fix.clear();
            break;
        }
        let location = quoter.location(*span)?;
        fix.push(Edit {
            path: location.path,
            start: location.start,
            end: location.end,
            replacement: replacement.clone(),
        });
    }
    let mut dependency = hit.dependency.clone();
    dependency.iter_mut().flat_map(|it| it.texts_mut()).for_each(|text| *text = quoter.words(text, &about));
    Ok(Finding {
        rule_id: hit.rule.id.clone(),
        plugin: hit.rule.plugin.clone(),
        origin: Origin::Plugin,
        severity: hit.severity,
        at_most: hit.at_most,
        confidence: hit.confidence,
        message: quoter.words(&hit.message, &about),
        tags: hit.rule.tags.clone(),
        location: quoter.location(hit.span)?,
        fingerprint,
        commit: quoter.commit(hit.span.file),
        is_pin_change: hit.rule.traits.is_pin_change,
        may_be_older: quoter.may_be_older(hit.span.file),
        trace,
        fix,
        dependency,
        verdict: None,
        ways: Vec::new(),
        other_traces: Vec::new(),
        assessment: None,
        also_found_by: Vec::new(),
        folded: Vec::new(),
    })
}

fn masked_rule(quoter: &mut Quoter, rule: &Arc<Rule>) -> Rule {
    let mut words = |text: &String| quoter.words(text, &[]);
    let (title, help) = (words(&rule.title), words(&rule.help));
    // Otherwise a target could hide a tag, and what `detect` makes of it, by using it as a password.
    let tags = rule.tags.iter().map(|tag| if is_standard_tag(tag) { tag.clone() } else { words(tag) });
    Rule { title, help, tags: tags.collect(), ..Rule::clone(rule) }
}
