//! Reports what a change removes: links the base where the change may matter, and compares what its subjects hold.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use anyhow::Result;

use super::accept::{Accepted, Checker, Hit};
use super::holds::{Holds, describe_loss};
use super::linking::{Focus, Input, PartId};
use super::load::Shared;
use super::pipeline::gather;
use super::push::{Gathered, Pass, may_want, wants_text};
use super::worker::Worker;
use super::{Progress, Scanner};
use crate::findings::{Confidence, Problem};
use crate::sandbox::Read;
use crate::source::{Changes, FileId, Globs, Loss};

/// What the base's version of a changed or deleted file gave a plugin.
struct OldFile {
    plugin: usize,
    /// `None` if it could not be indexed, and so may be of any part.
    parts: Option<Vec<String>>,
    is_cut_short: bool,
}

/// Adds a hit for each subject of the target that has lost an item. `linked` is a pass over the base that kept what
/// its subjects hold, if there has been one.
pub async fn report(
    scanner: &Scanner,
    mut holds: BTreeMap<PartId, Holds>,
    linked: Option<Gathered>,
    accepted: &mut Accepted,
) -> Result<()> {
    let shared = &scanner.shared;
    let Some(changes) = shared.source.changes.as_ref().filter(|_| !holds.is_empty()) else { return Ok(()) };
    let base = Scanner::of(shared.on(&changes.base, &shared.plugins))?;
    let paths = changed_paths(shared, changes);
    let old_files = index_old_files(&base, plugins_of(&holds), &paths).await?;
    holds.retain(|(plugin, part), holds| {
        let was_in_part =
            |old: &OldFile| old.plugin == *plugin && old.parts.as_ref().is_none_or(|it| it.contains(part));
        holds.has_changed_file || old_files.iter().any(was_in_part) || has_read_any(holds, &paths)
    });
    if holds.is_empty() {
        return Ok(());
    }

    let old = match linked {
        Some(linked) => linked,
        None => {
            let pass = Pass::new(plugins_of(&holds)).linking(Some(Focus::Base)).keeping_holds(true);
            gather(&base, pass.only_parts(holds.keys().cloned().collect()), Vec::new(), &Progress::new(drop)).await
        }
    };
    let gap = |plugin| gap_in_base(&base.shared, plugin, &old.accepted, &old_files);
    accepted.gaps.extend(plugins_of(&holds).into_iter().filter_map(gap));
    let mut lost = scanner.pool.run(move |worker| compare(&worker.shared, &old.holds, &holds)).await?;
    accepted.hits.append(&mut lost.hits);
    accepted.failures.append(&mut lost.failures);
    Ok(())
}

fn plugins_of(holds: &BTreeMap<PartId, Holds>) -> BTreeSet<usize> {
    holds.keys().map(|(plugin, _)| *plugin).collect()
}

/// Of the files that were added, changed or deleted.
fn changed_paths<'a>(Shared { source, .. }: &'a Shared, Changes { base, files, .. }: &'a Changes) -> BTreeSet<&'a str> {
    let deleted = base.own_files().map(|old| base.path(old)).filter(|path| source.find(path).is_none());
    files.iter().map(|&file| source.path(file)).chain(deleted).collect()
}

/// A manifest gives no facts, and may still decide what a name means.
fn has_read_any(holds: &Holds, paths: &BTreeSet<&str>) -> bool {
    let is_affected = |read: &Read| match read {
        Read::Text(path) => paths.contains(path.as_str()),
        Read::Glob(glob) => Globs::new([glob.as_str()]).is_ok_and(|glob| paths.iter().any(|path| glob.matches(path))),
    };
    holds.reads.as_ref().is_none_or(|reads| reads.iter().any(is_affected))
}

/// A file that was deleted or emptied is in no part of the target, so only the base can say where it was.
async fn index_old_files(base: &Scanner, plugins: BTreeSet<usize>, paths: &BTreeSet<&str>) -> Result<Vec<OldFile>> {
    let shared = &base.shared;
    let mut jobs = Vec::new();
    for (path, file) in paths.iter().filter_map(|path| Some((path, shared.source.find(path)?))) {
        jobs.extend(plugins.iter().filter(|&&it| may_want(&shared.plugins[it], path)).map(|&plugin| (plugin, file)));
    }
    let pass = Arc::new(Pass::new(plugins));
    let step = move |worker: &mut Worker, into: &mut Vec<_>, (plugin, file)| {
        into.extend(index_old_file(worker, &pass, plugin, file));
    };
    let lanes = base.pool.fold(jobs, step).await.into_iter().collect::<Result<Vec<_>>>()?;
    Ok(lanes.into_iter().flatten().collect())
}

fn index_old_file(worker: &mut Worker, pass: &Pass, plugin: usize, file: FileId) -> Option<OldFile> {
    let shared = worker.shared.clone();
    let Ok(text) = shared.source.read_text(file) else {
        let is_source = shared.source.is_incomplete_after(file, Loss::Limit);
        return is_source.then_some(OldFile { plugin, parts: None, is_cut_short: true });
    };
    if !wants_text(&shared.plugins[plugin], shared.source.path(file), &text) {
        return None;
    }
    let indexed =
        pass.index(worker, &mut Gathered::default(), plugin, &Input::new(file, &text), &[]).filter(|it| it.is_ok);
    let is_cut_short = indexed.as_ref().is_none_or(|it| it.accepted.gaps.iter().any(|gap| is_lost_work(&shared, gap)));
    let parts = indexed.map(|it| it.facts.into_iter().map(|(part, _)| part).collect());
    Some(OldFile { plugin, parts, is_cut_short })
}

fn is_lost_work(shared: &Shared, gap: &Problem) -> bool {
    gap.blocking || shared.config.untrusted && !gap.is_undecidable
}

/// A failure, or a part that was given up on, makes the scan incomplete. A limit in the old version of a changed file
/// is only listed, or else no change could mend that file.
fn gap_in_base(base: &Shared, plugin: usize, old: &Accepted, old_files: &[OldFile]) -> Option<Problem> {
    let name = &base.plugins[plugin].info.name;
    let is_own = |problem: &Problem| problem.plugin.as_ref().is_none_or(|plugin| plugin == name);
    let has_failed = old.failures.iter().chain(&base.source.missed.failures).any(is_own)
        || old.gaps.iter().any(|gap| is_own(gap) && gap.path.is_none() && is_lost_work(base, gap));
    let reason = "the base commit was not linked in full, so a check that this change removes may be missed";
    (has_failed || old_files.iter().any(|old| old.plugin == plugin && old.is_cut_short))
        .then(|| Problem::new(reason).plugin(name).blocking(has_failed))
}

/// Gives this shard's hits. A rule has one finding at a place, so the subjects that share a span share a message.
fn compare(shared: &Shared, before: &BTreeMap<PartId, Holds>, now: &BTreeMap<PartId, Holds>) -> Accepted {
    let (mut hits, mut failures) = (BTreeMap::<_, Hit>::new(), BTreeMap::new());
    for (id @ (index, _), holds) in now {
        let (plugin, Some(old)) = (&shared.plugins[*index], before.get(id)) else { continue };
        let mut checker = Checker::of_link(shared, plugin);
        for (name, subject) in &holds.subjects {
            let loss = old.subjects.get(name).and_then(|old| describe_loss(name, &old.items, &subject.items));
            let Some(sentence) = loss else { continue };
            match checker.span(&subject.span) {
                Ok(span) if shared.is_in_shard(span.file) => {
                    let hit = Hit::new(shared, span, subject.rule.clone(), Confidence::High, sentence.clone());
                    hits.entry((span, index, &subject.rule.id))
                        .and_modify(|hit| hit.message.extend([" ", &sentence]))
                        .or_insert(Hit { is_always_new: true, ..hit });
                }
                Ok(_) => {}
                Err(error) => {
                    let reason = format!("a property `holds` was dropped: {error:#}");
                    failures.entry(index).or_insert_with(|| Problem::new(reason).plugin(&plugin.info.name));
                }
            }
        }
    }
    Accepted { hits: hits.into_values().collect(), failures: failures.into_values().collect(), ..Accepted::default() }
}
