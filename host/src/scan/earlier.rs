//! Sets a scan's hits against those of earlier code: the base commit, that of `--config-from`, or the older versions in
//! a history.

use std::collections::{BTreeMap, HashSet};
use std::mem::take;
use std::sync::Arc;

use anyhow::Result;

use super::accept::Accepted;
use super::collate::{self, FileHits};
use super::holds::Holds;
use super::linking::{Focus, PartId};
use super::load::Shared;
use super::pipeline::{Task, file_tasks, gather};
use super::push::{Gathered, Pass};
use super::{Progress, Scanner, novelty, removed, ways};
use crate::findings::shard::{Earlier, HitRecord};
use crate::findings::{Problem, Scope};
use crate::source::{FileId, Source};

/// Takes the hits, marks those that an earlier version had, and adds those for what a change removed. Also gives the
/// hits of the earlier commits.
pub async fn compare(scanner: &Scanner, Gathered { accepted, holds, .. }: &mut Gathered) -> (Vec<FileHits>, Earlier) {
    let shared = scanner.shared.clone();
    if let Some(changes) = &shared.source.changes {
        let is_changed = |path: &String| shared.source.find(path).is_none_or(|file| changes.files.contains(&file));
        accepted.gaps.retain(|gap| gap.blocking || gap.path.as_ref().is_none_or(is_changed));
    }
    let marked = mark(scanner, accepted, take(holds)).await;
    marked.inspect_err(|error| accepted.failures.push(Problem::new(error.to_string()))).unwrap_or_default()
}

async fn mark(
    scanner: &Scanner,
    accepted: &mut Accepted,
    holds: BTreeMap<PartId, Holds>,
) -> Result<(Vec<FileHits>, Earlier)> {
    let Scanner { shared, pool, .. } = scanner;
    let (mut earlier, mut linked) = (Earlier::default(), None);
    let base = shared.source.changes.as_ref().map(|changes| &changes.base).filter(|_| !accepted.owners.is_empty());
    if let Some(base) = base {
        (earlier.base_hits, linked) = sightings_in(scanner, base, accepted, !holds.is_empty()).await?;
    }
    if let Err(error) = removed::report(scanner, holds, linked, accepted).await {
        accepted.failures.push(Problem::new(error.to_string()));
    }

    let mut hits = collate::by_file(&shared.config, take(&mut accepted.hits));
    let (mut hits, failures, has_commented) = pool
        .run(move |worker| {
            let failures = ways::identify(&worker.shared, &mut hits);
            let has_commented = novelty::has_commented_flow(&worker.shared, &hits);
            (hits, failures, has_commented)
        })
        .await?;
    accepted.failures.extend(failures);
    if shared.config.scope == Scope::History {
        return pool.run(move |worker| (novelty::mark_repeats(&worker.shared, hits), earlier)).await;
    }

    if let Some(trusted) = shared.source.trusted.as_ref().filter(|_| has_commented) {
        earlier.trusted_hits = match base.filter(|base| base.commit == trusted.commit) {
            Some(_) => earlier.base_hits.clone(),
            None => sightings_in(scanner, trusted, accepted, false).await?.0,
        };
    }
    pool.run(move |worker| {
        novelty::mark_existing(&worker.shared, &mut hits, &earlier);
        (hits, earlier)
    })
    .await
}

/// The hits of a commit, in the order of their places, and the rest of what its scan gave.
async fn sightings_in(
    scanner: &Scanner,
    commit: &Arc<Source>,
    accepted: &mut Accepted,
    keeps_holds: bool,
) -> Result<(Vec<HitRecord>, Option<Gathered>)> {
    let Some((base, mut gathered)) = scan_base(&scanner.shared, commit, accepted, keeps_holds).await else {
        return Ok((Vec::new(), None));
    };
    let mut old = collate::by_file(&base.config, take(&mut gathered.accepted.hits));
    let target = scanner.shared.source.clone();
    let describe = move |_: &mut _| {
        let failures = ways::identify(&base, &mut old);
        (old.iter().flat_map(|file| sightings(&base, &target, file)).collect(), failures)
    };
    let (sightings, failures) = scanner.pool.run(describe).await?;
    accepted.failures.extend(failures);
    Ok((sightings, Some(gathered)))
}

fn sightings(base: &Shared, target: &Source, file: &FileHits) -> Vec<HitRecord> {
    let mut sightings = Vec::new();
    for (mark, hit) in novelty::marks(base, file).into_iter().zip(&file.1) {
        sightings.extend(hit.and_others().map(|hit| HitRecord {
            mark: Some(mark.clone()),
            source_is_gone: hit.way.as_ref().is_some_and(|way| target.find(&way.id.path).is_none()),
            ..collate::sighting(base, hit)
        }));
    }
    sightings
}

/// Scans the earlier versions of the files that gave hits, and the files that are gone, which may have been renamed.
async fn scan_base(
    shared: &Shared,
    commit: &Arc<Source>,
    accepted: &mut Accepted,
    keeps_holds: bool,
) -> Option<(Arc<Shared>, Gathered)> {
    let scanner = Scanner::of(shared.on(commit, &shared.plugins));
    let scanner = scanner.inspect_err(|error| accepted.failures.push(Problem::new(error.to_string()))).ok()?;
    let base = scanner.shared.clone();
    let owners: HashSet<_> = accepted.owners.iter().copied().collect();
    let matters = |&old: &FileId| shared.source.find(base.source.path(old)).is_none_or(|file| owners.contains(&file));
    let pass = Pass::new(0..base.plugins.len()).linking(Some(Focus::Base)).keeping_holds(keeps_holds);
    let quiet = Progress::new(drop);
    let mut tasks = file_tasks(&base, &pass, commit.own_files().filter(matters), &quiet);
    tasks.push(Task::Project);

    let old = gather(&scanner, pass, tasks, &quiet).await;
    if !old.accepted.failures.is_empty() || !base.source.missed.failures.is_empty() {
        accepted.gaps.push(Problem::new("the base commit was not scanned in full, so some findings may not be new"));
    }
    Some((base, old))
}
