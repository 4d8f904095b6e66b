//! Sets a scan's hits against those of earlier code: the base commit, or the older versions in a history.

use std::collections::HashSet;
use std::mem::take;
use std::sync::Arc;

use super::accept::Accepted;
use super::collate::{self, FileHits};
use super::linking::Focus;
use super::load::Shared;
use super::pipeline::{Task, file_tasks, gather};
use super::push::Pass;
use super::worker::Worker;
use super::{Progress, Scanner, novelty};
use crate::findings::shard::Sighting;
use crate::findings::{Problem, Scope};
use crate::source::FileId;

/// Takes the hits, and marks those that an earlier version had. Also gives the hits of the base commit.
pub async fn compare(scanner: &Scanner, accepted: &mut Accepted) -> (Vec<FileHits>, Vec<Sighting>) {
    let shared = scanner.shared.clone();
    let mut hits = collate::by_file(take(&mut accepted.hits));
    let marked = if let Some(changes) = &shared.source.changes {
        let is_changed = |path: &String| shared.source.find(path).is_none_or(|file| changes.files.contains(&file));
        accepted.gaps.retain(|gap| gap.blocking || gap.path.as_ref().is_none_or(is_changed));
        let Some((base, old)) = scan_base(&shared, accepted).await else { return (hits, Vec::new()) };
        let mark = move |worker: &mut Worker| {
            let old: Vec<_> = old.iter().flat_map(|file| sightings(&base, file)).collect();
            let marks: Vec<_> = old.iter().filter_map(|hit| hit.mark.clone()).collect();
            novelty::mark_existing(&worker.shared, &mut hits, &marks);
            (hits, old)
        };
        scanner.pool.run(mark).await
    } else if shared.config.scope == Scope::History {
        scanner.pool.run(move |worker| (novelty::mark_repeats(&worker.shared, hits), Vec::new())).await
    } else {
        return (hits, Vec::new());
    };
    marked.inspect_err(|error| accepted.failures.push(Problem::new(error.to_string()))).unwrap_or_default()
}

fn sightings(base: &Shared, file: &FileHits) -> Vec<Sighting> {
    let sighting = |(mark, hit)| Sighting { mark: Some(mark), ..collate::sighting(base, hit) };
    novelty::marks(base, file).into_iter().zip(&file.1).map(sighting).collect()
}

/// Scans the earlier versions of the files that gave hits, and the files that are gone, which may have been renamed.
async fn scan_base(shared: &Shared, accepted: &mut Accepted) -> Option<(Arc<Shared>, Vec<FileHits>)> {
    let changes = shared.source.changes.as_ref().filter(|_| !accepted.owners.is_empty())?;
    let scanner = Scanner::of(shared.on(&changes.base, &shared.plugins));
    let scanner = scanner.inspect_err(|error| accepted.failures.push(Problem::new(error.to_string()))).ok()?;
    let base = scanner.shared.clone();
    let owners: HashSet<_> = accepted.owners.iter().copied().collect();
    let matters = |&old: &FileId| shared.source.find(base.source.path(old)).is_none_or(|file| owners.contains(&file));
    let (pass, quiet) = (Pass::new(0..base.plugins.len()).linking(Some(Focus::Base)), Progress::new(drop));
    let mut tasks = file_tasks(&base, &pass, base.source.files().filter(matters), &quiet);
    tasks.push(Task::Project);

    let old = gather(&scanner, pass, tasks, &quiet).await.accepted;
    if !old.failures.is_empty() || !base.source.missed.failures.is_empty() {
        accepted.gaps.push(Problem::new("the base commit was not scanned in full, so some findings may not be new"));
    }
    Some((base, collate::by_file(old.hits)))
}
