//! The stages of a scan: push the files to the plugins, learn every secret, and only then quote the findings.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::mem::take;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant, SystemTime};

use super::accept::Accepted;
use super::collate::{self, Collated, FileHits};
use super::linking::{Focus, Program};
use super::load::Shared;
use super::plugin::Plugin;
use super::push::{Ahead, Gathered, Log, Pass};
use super::quote::Quoter;
use super::worker::Worker;
use super::{Event, Progress, Scanner, coverage, earlier, fixed, learning, notes, routes, sharding, stamp, vetting};
use crate::config::{Config, Shard};
use crate::findings::shard::Part;
use crate::findings::{Baseline, Kind, PluginInfo, Problem, Report, Scope, WITHHELD, Way, sha256_hex};
use crate::sandbox::Refusal;
use crate::source::{FileId, ReadError};

const INTERRUPTED: &str = "the scan was interrupted";
/// After this long without a call, a thread has probably done its part for the plugin that went ahead.
const IDLE: Duration = Duration::from_millis(100);

pub enum Task {
    File(FileId),
    Project,
}

pub async fn scan_target(scanner: &Scanner, progress: &Progress) -> Report {
    let (shared, started) = (&scanner.shared, Instant::now());
    let is_change = shared.source.changes.is_some();
    let pass = Pass::new(0..shared.plugins.len()).linking(Focus::of_target(shared));
    let pass = pass.keeping_holds(is_change).keeping_routes(!is_change && shared.config.kind == Kind::Scan);
    let pushed = shared.pushed_files();
    let mut gathered = gather_target(scanner, pass, &pushed, progress).await;
    shared.imports.iter().for_each(|import| import.add_to(&mut gathered.accepted, shared));
    let offers = vetting::offers(scanner, &mut gathered.accepted).await;

    let (hits, old_hits) = earlier::compare(scanner, &mut gathered).await;
    learning::before_quoting(scanner, pushed, &hits, &mut gathered).await;
    let (scanned, digests) = (take(&mut gathered.scanned), take(&mut gathered.digests));
    let (timings, scanned_in) = (take(&mut gathered.timings), started.elapsed());
    let (warnings, routes) = (take(&mut gathered.warnings), take(&mut gathered.routes));
    let (mut report, seen) = report(scanner, gathered, hits).await;
    routes::add_to(scanner, routes, &mut report).await;
    report.inventory = offers;
    if shared.config.stats {
        let stages =
            [("loading", scanner.loaded_in), ("scanning", scanned_in), ("quoting", started.elapsed() - scanned_in)];
        progress.send(Event::Timed(timings.into_stats(shared, &stages)));
    }
    report.notes.extend(shared.notes.iter().map(|(_, note)| note.clone()));
    mask_notes(scanner, &mut report).await;
    stamp::mask_url(scanner, &mut report).await;
    let warnings = notes::of_warnings(scanner, warnings).await;
    warnings.iter().for_each(|warning| tracing::warn!("{warning}"));
    report.notes.extend(warnings);
    report.failures.extend(edited(shared));
    add_refusals(&mut report, &shared.plugins);
    if report.coverage.files == 0 {
        let is_unchanged = shared.source.changes.as_ref().is_some_and(|changes| changes.is_empty());
        report
            .notes
            .push(if is_unchanged { "no file was added or changed" } else { Report::NOTHING_SCANNED }.to_owned());
    }
    sharding::fill_part(scanner, &mut report, old_hits, digests).await;
    report.baseline_match.baseline = Baseline::clone(&scanner.baseline);
    report.conclude(&SystemTime::now().into());
    fixed::settle(shared, &mut report, &scanned, &seen);
    report
}

/// Pushes this shard's share of the files, and accounts for all that was left out.
pub async fn gather_target(scanner: &Scanner, pass: Pass, pushed: &[FileId], progress: &Progress) -> Gathered {
    let shared = &scanner.shared;
    let (files, unwanted): (Vec<_>, Vec<_>) =
        pushed.iter().filter(|&&file| shared.is_in_shard(file)).partition(|&&file| pass.may_want(shared, file));
    let mut tasks = file_tasks(shared, &pass, files.into_iter(), progress);
    let is_first = shared.is_first_shard();
    tasks.extend(is_first.then_some(Task::Project));

    let mut gathered = gather(scanner, pass, tasks, progress).await;
    unwanted.into_iter().for_each(|file| gathered.account(shared, file, "", false));
    if is_first {
        gathered.miss(shared);
    }
    gathered.accepted.gaps.extend(coverage::ungranted(shared, pushed));
    gathered.accepted.gaps.extend_from_slice(&shared.gaps);
    gathered.accepted.failures.extend_from_slice(&shared.failures);
    gathered
}

/// A failure for each file that changed while it was in use.
pub fn edited(shared: &Shared) -> impl Iterator<Item = Problem> {
    shared.source.edited().map(|path| Problem::new(ReadError::Edited.to_string()).path(path))
}

/// The target's settings and a plugin's words can both hold a secret.
async fn mask_notes(scanner: &Scanner, report: &mut Report) {
    for note in &mut report.notes {
        *note = scanner.mask(note).await.unwrap_or_else(|_| WITHHELD.to_owned());
    }
}

/// A denial is the user's choice, and so a note. A request that a limit stopped is work that was not done.
fn add_refusals(report: &mut Report, plugins: &[Plugin]) {
    for Plugin { info, grants, .. } in plugins {
        if grants.overreached.load(Ordering::Relaxed) {
            report
                .notes
                .push(format!("{}: a read was denied, since it went beyond the plugin's `read` grant", info.name));
        }
        for refusal in grants.network.iter().flat_map(|network| network.refusals()) {
            match refusal {
                Refusal::Denied => report.notes.push(format!("{}: {refusal}", info.name)),
                _ => report.gaps.push(Problem::new(refusal.to_string()).plugin(&info.name).blocking(true)),
            }
        }
    }
}

pub async fn scan_files(scanner: &Scanner, plugin: usize, mut files: Vec<FileId>) -> Report {
    files.sort_unstable();
    files.dedup();
    let focus = (scanner.shared.config.scope != Scope::History).then(|| Focus::Files(files.iter().copied().collect()));
    let mut gathered = pass_over(scanner, Pass::for_model(plugin).linking(focus), files.into_iter()).await;
    let hits = collate::by_file(&scanner.shared.config, take(&mut gathered.accepted.hits));
    let warnings = take(&mut gathered.warnings);
    let (mut report, _) = report(scanner, gathered, hits).await;
    let name = &scanner.shared.plugins[plugin].info.name;
    let own = scanner.shared.notes.iter().filter(|(about, _)| about.as_ref() == Some(name));
    report.notes = own.map(|(_, note)| note.clone()).collect();
    report.notes.extend(notes::of_warnings(scanner, warnings).await);
    report
}

/// The report of a scan that was interrupted before any plugin was ready.
pub fn interrupted(config: &Config) -> Report {
    let mut report = Report { failures: vec![Problem::new(INTERRUPTED)], ..blank_report(config, &[]) };
    if let Some(remote) = &config.target.remote {
        report.stamp.target = Some(super::mask_message(&remote.to_string()));
    }
    report.finish();
    report
}

/// Largest first, so that no thread is left with a long file at the end. A history goes path by path and newest
/// first, because git stores a version as a change to the next.
pub fn file_tasks(shared: &Shared, pass: &Pass, files: impl Iterator<Item = FileId>, progress: &Progress) -> Vec<Task> {
    let mut files: Vec<_> = files.filter(|&file| pass.may_want(shared, file)).collect();
    match shared.config.scope {
        Scope::History => files.reverse(),
        _ => files.sort_by_key(|&file| Reverse(shared.source.size(file))),
    }
    let bytes = files.iter().map(|&file| shared.source.size(file)).sum();
    progress.send(Event::Scanning { files: files.len() as u64, bytes });
    files.into_iter().map(Task::File).collect()
}

/// With no progress, and no call about the project.
pub async fn pass_over(scanner: &Scanner, pass: Pass, files: impl Iterator<Item = FileId>) -> Gathered {
    let quiet = Progress::new(drop);
    let tasks = file_tasks(&scanner.shared, &pass, files, &quiet);
    gather(scanner, pass, tasks, &quiet).await
}

pub async fn gather(scanner: &Scanner, pass: Pass, tasks: Vec<Task>, progress: &Progress) -> Gathered {
    let (shared, progress) = (&scanner.shared, progress.clone());
    let pushed = tasks.iter().filter_map(|task| if let Task::File(file) = task { Some(*file) } else { None }).collect();
    let pass = Arc::new(pass);
    let mut linking: Vec<_> =
        pass.plugins().filter(|&index| shared.plugins[index].links && pass.focus.is_some()).collect();
    // A link keeps only one thread busy. So the plugin with the most rules goes ahead, and links while the others scan.
    linking.sort_by_key(|&index| Reverse(shared.plugins[index].info.rules));
    let has_room = scanner.pool.threads() > 1 && pass.plugins().count() > 1 && shared.config.scope != Scope::History;
    let (first, others) = linking.split_at(linking.len().min(has_room.into()));
    let (mut program, mut ahead) = (Program::new(scanner, &pass, Gathered::default()), Ahead::default());
    if let [plugin] = *first {
        ahead = program.index_ahead(plugin, &pushed, &progress).await;
    }
    let own = pass.clone();
    let step = move |worker: &mut Worker, into: &mut Gathered, task| match task {
        Task::Project => own.scan_project(worker, into),
        Task::File(file) => {
            ahead.plugin.into_iter().for_each(|plugin| worker.release(plugin, IDLE));
            own.scan_file(worker, into, file, &ahead);
            let size = worker.shared.source.size(file);
            progress
                .send(Event::Scanned { bytes: size - if ahead.is_scanned.contains_key(&file) { size / 2 } else { 0 } });
        }
    };
    let rest = async {
        let mut gathered = Gathered::default();
        gathered.spread(scanner, tasks, step).await;
        Program::new(scanner, &pass, gathered).link(others, &pushed).await
    };
    let (mut gathered, rest) = tokio::join!(biased; program.link(first, &pushed), rest);
    gathered.absorb(rest);
    let caches = pass.plugins().filter_map(|index| shared.plugins[index].cache.clone()).collect();
    scanner.pool.fold(caches, |_, (): &mut (), cache| cache.save()).await;

    let failures = &mut gathered.accepted.failures;
    for plugin in pass.plugins().map(|index| &shared.plugins[index]) {
        failures.extend(plugin.abandoned.get().map(|reason| Problem::new(reason).plugin(&plugin.info.name)));
    }
    failures.extend(shared.cancel.is_cancelled().then(|| Problem::new(INTERRUPTED)));
    gathered
}

/// With the fingerprints that a baseline is checked against.
async fn report(scanner: &Scanner, gathered: Gathered, hits: Vec<FileHits>) -> (Report, HashMap<String, Vec<Way>>) {
    let Scanner { shared, pool, .. } = scanner;
    let Gathered { accepted: Accepted { secrets, gaps, failures, .. }, skips, coverage, files_scanned, logs, .. } =
        gathered;
    let plugins = shared.plugins.iter().enumerate().map(|(index, plugin)| PluginInfo {
        files: files_scanned.get(&index).copied().unwrap_or_default(),
        ..plugin.info.clone()
    });
    let commit = shared.source.commit.clone();
    let base = shared.source.changes.as_ref().and_then(|changes| changes.base.commit.clone());
    let mut report = Report {
        skips,
        coverage,
        commit,
        base,
        plugins: plugins.collect(),
        ..blank_report(&shared.config, &shared.plugins)
    };
    shared.masking.learn(secrets);
    pool.fold(logs, |worker, (): &mut (), log| pass_on(worker, log)).await;

    let (findings, gaps, failures) = tokio::join!(
        pool.fold(hits, collate::against(&scanner.baseline)),
        pool.fold(by_path(gaps), |worker, into: &mut Collated, some| into.gaps.extend(masked(worker, some))),
        pool.fold(by_path(failures), |worker, into: &mut Collated, some| into.failures.extend(masked(worker, some))),
    );
    let mut seen = HashMap::new();
    for lane in findings.into_iter().chain(gaps).chain(failures) {
        let crashed = |error: anyhow::Error| vec![Problem::new(error.to_string())];
        let lane = lane.unwrap_or_else(|error| Collated { failures: crashed(error), ..Collated::default() });
        report.findings.extend(lane.findings);
        report.rules.extend(lane.rules.into_values());
        report.gaps.extend(lane.gaps);
        report.failures.extend(lane.failures);
        report.omitted.suppressed += lane.omitted.suppressed;
        report.omitted.low_confidence += lane.omitted.low_confidence;
        report.omitted.existing += lane.omitted.existing;
        report.omitted.disabled += lane.omitted.disabled;
        seen.extend(lane.seen);
        if let Some(part) = &mut report.shard {
            part.hits.extend(lane.sightings);
        }
    }
    report.finish();
    (report, seen)
}

pub fn pass_on(worker: &mut Worker, Log { plugin, file, text }: Log) {
    let shared = worker.shared.clone();
    let masked = Quoter::new(worker).mask(&text, file.as_slice()).unwrap_or_else(|_| WITHHELD.to_owned());
    masked.lines().for_each(|line| tracing::debug!("{}: {line}", shared.plugins[plugin].info.name));
}

/// So that each file is read and masked once, however many problems it has.
fn by_path(problems: Vec<Problem>) -> Vec<Vec<Problem>> {
    let mut paths = BTreeMap::<_, Vec<_>>::new();
    for problem in problems {
        paths.entry(problem.path.clone()).or_default().push(problem);
    }
    paths.into_values().collect()
}

/// Only a plugin's words can hold a secret: a panic, for one, may quote the text that caused it.
pub fn masked(worker: &mut Worker, mut problems: Vec<Problem>) -> Vec<Problem> {
    let source = worker.shared.source.clone();
    let mut quoter = Quoter::new(worker);
    for problem in problems.iter_mut().filter(|problem| problem.plugin.is_some()) {
        let file = problem.path.as_deref().and_then(|path| source.find(path));
        let about = file.filter(|&file| quoter.text(file).is_ok());
        problem.reason = quoter.words(&problem.reason, about.as_slice());
        for name in problem.path.iter_mut().filter(|_| file.is_none()).chain(&mut problem.rule_id) {
            *name = quoter.words(name, &[]);
        }
    }
    problems
}

fn blank_report(config: &Config, plugins: &[Plugin]) -> Report {
    let components: Vec<_> = plugins
        .iter()
        .map(|Plugin { info, data_digest, .. }| (&info.sha256, &info.grants, info.rules, data_digest))
        .collect();
    let decisive = serde_json::json!([config.digest_inputs(), components]);
    Report {
        format_version: Report::FORMAT_VERSION,
        kind: config.kind,
        version: env!("CARGO_PKG_VERSION").to_owned(),
        untrusted: config.untrusted,
        scope: config.scope,
        fail_on: config.fail_on,
        config_digest: sha256_hex(decisive.to_string().as_bytes()),
        notes: config.notes.clone(),
        shard: config.shard.map(|Shard { index, count }| Part { index, count, ..Part::default() }),
        stamp: stamp::of(&config.target),
        ..Report::default()
    }
}
