//! Puts the reports of a divided scan together.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

use anyhow::{Context, Result, bail, ensure};

use super::digest::Secrets;
use super::{Disposition, Earlier, HitRecord, Part};
use crate::findings::{
    Baseline, Candidate, Date, Finding, Problem, Report, Sink, Step, fold_and_count, hit_to_report, nth_fingerprint,
    other_traces,
};

/// How many missing shards are named.
const NAMED_SHARDS: usize = 20;

struct Shard {
    name: String,
    report: Report,
    part: Part,
}

/// Each report comes with its name, for errors. `baseline` takes the place of the shards' own.
pub fn merge(mut reports: Vec<(String, Report)>, baseline: Option<Baseline>, today: &Date) -> Result<Report> {
    // So that a pipeline is the same whether or not it divides the scan.
    if let [(_, Report { shard: None, .. })] = reports[..] {
        let (_, mut whole) = reports.remove(0);
        if let Some(baseline) = baseline {
            whole.baseline_match.baseline = baseline;
            whole.apply_baseline(today, |_| true);
        }
        return Ok(whole);
    }
    let mut shards = by_index(reports)?;
    // A shard that failed may lack a plugin or a file. The result is incomplete then, and says why.
    let mut sound = shards.values().filter(|shard| shard.report.failures.is_empty());
    let first = sound.next().or(shards.values().next()).context("there is no report to merge")?;
    sound.try_for_each(|other| check_same_scan(first, other))?;

    let Report { version, untrusted, commit, scope, base, config_digest, .. } = first.report.clone();
    let mut whole = Report { version, untrusted, commit, scope, base, config_digest, ..Report::default() };
    whole.format_version = Report::FORMAT_VERSION;
    whole.fail_on = shards.values().map(|shard| shard.report.fail_on).min().unwrap_or_default();
    whole.baseline_match.baseline =
        baseline.map_or_else(|| first.part.baseline.clone(), |it| it.with_gone_of(&first.part.baseline));
    whole.failures.extend(missing(&shards, first.part.count));

    let digests: Vec<_> = shards.values_mut().flat_map(|shard| shard.part.secrets.drain(..)).collect();
    let (secrets, mut all) = (Secrets::new(&digests), Part::default());
    for Shard { report, part, .. } in shards.values_mut() {
        // First, since a note that only one shard could mask would otherwise count as two.
        secrets.mask_notes(&mut part.notes);
        add_up(&mut whole, report, part);
        all.hits.append(&mut part.hits);
        all.earlier.base_hits.append(&mut part.earlier.base_hits);
        all.earlier.trusted_hits.append(&mut part.earlier.trusted_hits);
    }
    if whole.coverage.files > 0 {
        whole.notes.retain(|note| note != Report::NOTHING_SCANNED);
    }
    let earlier =
        Earlier { base_hits: distinct(all.earlier.base_hits), trusted_hits: distinct(all.earlier.trusted_hits) };
    add_findings(&mut whole, distinct(all.hits), &earlier, today);
    secrets.mask_report(&mut whole);
    whole.conclude(today);
    Ok(whole)
}

fn by_index(reports: Vec<(String, Report)>) -> Result<BTreeMap<u32, Shard>> {
    let mut shards = BTreeMap::<_, Shard>::new();
    for (name, mut report) in reports {
        let part = report.shard.take().filter(|part| (1..=part.count).contains(&part.index));
        let part = part.with_context(|| format!("{name} is not the report of a shard; scan with `--shard I/N`"))?;
        let (index, count) = (part.index, part.count);
        if let Some(Shard { name: other, part, .. }) = shards.values().next().filter(|it| it.part.count != count) {
            bail!("{other} is one of {} shards, and {name} one of {count}; merge those of one scan", part.count);
        }
        if let Some(other) = shards.get(&index) {
            bail!("{} and {name} are both shard {index}/{count}; give each shard once", other.name);
        }
        shards.insert(index, Shard { name, report, part });
    }
    Ok(shards)
}

fn check_same_scan(first: &Shard, other: &Shard) -> Result<()> {
    let (a, b) = (&first.report, &other.report);
    for (agree, what, remedy) in [
        (a.version == b.version, "versions of agentsec", "install the same one for each"),
        (a.commit == b.commit, "commits", "check out the same one for each"),
        ((a.scope, &a.base) == (b.scope, &b.base), "`--diff`, `--staged` or `--git-history`", "give each the same"),
        (a.config_digest == b.config_digest, "settings, plugins, rules or advisories", "give each the same"),
        (first.part.baseline == other.part.baseline, "baselines", "give each the same"),
        (
            first.part.source_digest == other.part.source_digest,
            "files",
            "give each the same paths and imports, and write nothing there between them",
        ),
    ] {
        ensure!(agree, "{} and {} come from scans with different {what}; {remedy}", first.name, other.name);
    }
    Ok(())
}

fn missing(shards: &BTreeMap<u32, Shard>, count: u32) -> Vec<Problem> {
    let absent = (1..=count).filter(|index| !shards.contains_key(index)).take(NAMED_SHARDS);
    let mut reasons: Vec<_> = absent.map(|index| format!("shard {index}/{count} is missing")).collect();
    let others = count as usize - shards.len() - reasons.len();
    reasons.extend((others > 0).then(|| format!("{others} more shards are missing")));
    reasons.into_iter().map(Problem::new).collect()
}

/// All but the findings.
fn add_up(whole: &mut Report, report: &mut Report, part: &mut Part) {
    whole.coverage.add(&report.coverage);
    for (reason, count) in &report.skips {
        *whole.skips.entry(*reason).or_default() += count;
    }
    for plugin in report.plugins.drain(..) {
        match whole.plugins.binary_search_by(|known| known.name.cmp(&plugin.name)) {
            Ok(known) => whole.plugins[known].files += plugin.files,
            Err(place) => whole.plugins.insert(place, plugin),
        }
    }
    whole.routes.append(&mut report.routes);
    whole.inventory.append(&mut report.inventory);
    whole.gaps.append(&mut report.gaps);
    whole.failures.append(&mut report.failures);
    whole.rules.append(&mut part.rules);
    part.notes.retain(|note| !whole.notes.contains(note));
    whole.notes.append(&mut part.notes);
}

/// Keeps one hit for each place and way, in the order of a whole scan: of those that are sure enough, first the most
/// severe, then the surest, and then the one with the shortest trace.
fn distinct(mut hits: Vec<HitRecord>) -> Vec<HitRecord> {
    fn merit(hit: &HitRecord) -> impl Ord + use<'_> {
        let finding = if let Disposition::Listed(finding) = &hit.fate { Some(finding) } else { None };
        let details = finding.map(|finding| {
            let trace =
                finding.trace.iter().map(|it| (&it.location.path, it.location.start, it.location.end, &it.note));
            let fix = finding.fix.iter().map(|edit| (&edit.path, edit.start, edit.end, &edit.replacement));
            (Reverse(finding.severity), trace.len(), Vec::from_iter(trace), &finding.message, Vec::from_iter(fix))
        });
        (hit.evidence.is_unsure, Reverse((hit.evidence.severity, hit.confidence)), details)
    }
    hits.sort_by(|a, b| a.place.cmp(&b.place).then_with(|| merit(a).cmp(&merit(b))));
    let mut seen = HashSet::new();
    let is_first: Vec<_> =
        hits.iter().map(|hit| seen.insert((&hit.place, hit.way.as_ref().map(|it| it.place())))).collect();
    hits.into_iter().zip(is_first).filter_map(|(hit, is_first)| is_first.then_some(hit)).collect()
}

fn trace_of(hit: &HitRecord) -> &[Step] {
    if let Disposition::Listed(finding) = &hit.fate { &finding.trace } else { &[] }
}

fn add_findings(whole: &mut Report, mut hits: Vec<HitRecord>, earlier: &Earlier, today: &Date) {
    let is_commented = |hits: &[HitRecord]| hits.iter().any(|hit| hit.is_commented);
    let mut places: Vec<_> = hits.chunk_by_mut(|a, b| a.place == b.place).collect();
    let marked = places.iter_mut().filter_map(|hits| {
        let (mark, is_commented) = (hits[0].mark.clone()?, is_commented(hits));
        Some((Sink { mark, ways: hits.iter_mut().filter_map(|hit| hit.way.as_mut()).collect() }, is_commented))
    });
    let mut existed = earlier.recognise(marked.collect()).into_iter();
    let (baseline, mut occurrences) = (&whole.baseline_match.baseline, HashMap::new());
    let (entries, mut candidates) = (baseline.by_fingerprint(today), Vec::new());
    for hits in places {
        let occurrence = occurrences.entry((hits[0].place.commit.clone(), hits[0].fingerprint.clone()));
        let fingerprint =
            nth_fingerprint(&hits[0].fingerprint, *occurrence.and_modify(|count| *count += 1).or_insert(0));
        let ways: Vec<_> = hits.iter().filter_map(|hit| hit.way.clone()).collect();
        let existed = hits[0].mark.is_some() && existed.next() == Some(true) || hits[0].fate == Disposition::Earlier;
        let fate = if existed {
            Disposition::Earlier
        } else if is_commented(hits) && ways.iter().all(|way| way.existed) {
            Disposition::Suppressed
        } else {
            let choice: Vec<_> = hits.iter().map(|hit| hit.way.as_ref()).collect();
            let index = hit_to_report(&choice, is_commented(hits), baseline, entries.get(&fingerprint));
            let traces: Vec<_> = hits.iter().map(trace_of).collect();
            let files = traces.iter().map(|trace| trace.iter().map(|step| &step.location.path).collect()).collect();
            let other_traces = other_traces(files, index).into_iter().map(|other| traces[other].to_vec()).collect();
            match std::mem::replace(&mut hits[index].fate, Disposition::Earlier) {
                Disposition::Listed(finding) => {
                    Disposition::Listed(Box::new(Finding { fingerprint, other_traces, ..*finding }.with_ways(ways)))
                }
                unlisted => unlisted,
            }
        };
        candidates.push(Candidate::new(hits, existed, fate));
    }
    whole.findings = fold_and_count(candidates, whole.scope, &mut whole.omitted);
}
