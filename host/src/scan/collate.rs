//! Turns the hits in one file into findings: one for each rule and place, fingerprinted, filtered and masked.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use anyhow::Result;

use super::accept::Hit;
use super::listing::{Listing, heeds_comments, listing};
use super::quote::Quoter;
use super::worker::Worker;
use crate::findings::{Edit, Finding, Omitted, Origin, Problem, Rule, Step, fingerprint};
use crate::source::FileId;

/// One thread's part of a report. All of it is masked.
#[derive(Default)]
pub struct Collated {
    pub findings: Vec<Finding>,
    pub rules: BTreeMap<(String, String), Rule>,
    pub omitted: Omitted,
    pub gaps: Vec<Problem>,
    pub failures: Vec<Problem>,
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

pub fn collate(worker: &mut Worker, into: &mut Collated, (file, hits): FileHits) {
    let shared = worker.shared.clone();
    let path = shared.source.path(file);
    let mut quoter = Quoter::new(worker);
    let has_comments = quoter.text(file).is_ok_and(|file| heeds_comments(&shared.config, &file.text));
    let mut occurrences = HashMap::new();
    let mut keep = |hit: Hit| -> Result<()> {
        let text = quoter.text(file)?;
        // Omitted findings are counted too, so that a comment or a flag changes no other's fingerprint.
        let print = |occurrence| Ok(fingerprint(&hit.rule.plugin, &hit.rule.id, path, text.get(hit.span)?, occurrence));
        let first: Result<String> = print(0);
        let occurrence = *occurrences.entry(first?).and_modify(|count| *count += 1).or_insert(0);
        let fingerprint = print(occurrence)?;

        match listing(&shared, &hit, &text.text, &text.lines, has_comments) {
            _ if hit.existed => into.omitted.existing += u64::from(shared.source.changes.is_some()),
            Listing::Suppressed => into.omitted.suppressed += 1,
            Listing::Unsure => into.omitted.low_confidence += 1,
            Listing::Listed => {
                let key = (hit.rule.plugin.clone(), hit.rule.id.clone());
                let rule = into.rules.entry(key).or_insert_with(|| masked_rule(&mut quoter, &hit.rule));
                let tags = rule.tags.clone();
                into.findings.push(Finding { tags, ..finding(&mut quoter, hit, fingerprint)? });
            }
        }
        Ok(())
    };
    let errors: Vec<_> = hits.into_iter().filter_map(|hit| keep(hit).err()).collect();
    into.failures.extend(errors.iter().map(|error| Problem::new(format!("a finding was lost: {error:#}")).path(path)));
    into.gaps.append(&mut quoter.withheld);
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
        severity: hit.rule.severity,
        confidence: hit.confidence,
        message: quoter.words(&hit.message, &about),
        tags: hit.rule.tags.clone(),
        location: quoter.location(hit.span)?,
        fingerprint,
        commit: quoter.commit(hit.span.file),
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
