//! Sorts a repository's commits topologically, oldest first.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

use anyhow::Result;
use gix::ObjectId;
use gix::objs::{CommitRef, Kind};

use super::Objects;
use super::versions::Appearance;
use crate::findings::Problem;

pub struct Commit {
    pub tree: ObjectId,
    parents: Vec<ObjectId>,
    time: i64,
}

pub fn read(objects: &Objects, id: ObjectId) -> Result<Commit> {
    let bytes = objects.read(id, Kind::Commit)?;
    let commit = CommitRef::from_bytes(&bytes, id.kind())?;
    let time = commit.time().map_or(0, |time| time.seconds);
    Ok(Commit { tree: commit.tree(), parents: commit.parents().collect(), time })
}

/// Each commit with its tree. A parent comes before its children, whatever their timestamps.
pub fn oldest_first(
    objects: &Objects,
    tips: Vec<ObjectId>,
    shallow: &HashSet<ObjectId>,
    failures: &mut Vec<Problem>,
) -> Vec<(Appearance, ObjectId)> {
    let commits = reachable(objects, tips, shallow, failures);
    let lacks_parent = |commit: &Commit| commit.parents.iter().any(|parent| !commits.contains_key(parent));
    // A clone that was deep enough to reach the first commit is called shallow too, and lacks nothing.
    if shallow.iter().filter_map(|id| commits.get(id)).any(lacks_parent) {
        let reason = "this is a shallow clone, so older commits were not scanned; run `git fetch --unshallow`";
        failures.push(Problem::new(reason));
    }
    let (mut children, mut parents_left, mut ready) = (HashMap::<_, Vec<_>>::new(), HashMap::new(), BinaryHeap::new());
    for (&id, commit) in &commits {
        let parents = commit.parents.iter().filter(|&parent| commits.contains_key(parent));
        match parents.map(|&parent| children.entry(parent).or_default().push(id)).count() {
            0 => ready.push(Reverse((commit.time, id))),
            parents => drop(parents_left.insert(id, parents)),
        }
    }

    let mut ordered = Vec::with_capacity(commits.len());
    while let Some(Reverse((_, id))) = ready.pop() {
        let commit = &commits[&id];
        ordered.push((Appearance { commit: id, may_be_older: lacks_parent(commit) }, commit.tree));
        for child in children.remove(&id).unwrap_or_default() {
            if *parents_left.entry(child).and_modify(|parents| *parents -= 1).or_default() == 0 {
                ready.push(Reverse((commits[&child].time, child)));
            }
        }
    }
    if ordered.len() < commits.len() {
        failures.push(Problem::new("some commits were not scanned: their parents form a cycle; run `git fsck`"));
    }
    ordered
}

fn reachable(
    objects: &Objects,
    mut pending: Vec<ObjectId>,
    shallow: &HashSet<ObjectId>,
    failures: &mut Vec<Problem>,
) -> HashMap<ObjectId, Commit> {
    let mut commits = HashMap::new();
    while let Some(id) = pending.pop() {
        if commits.contains_key(&id) {
            continue;
        }
        match read(objects, id) {
            Ok(commit) => {
                pending.extend(commit.parents.iter().filter(|_| !shallow.contains(&id)));
                commits.insert(id, commit);
            }
            // The cause is left out, since it may quote the commit's message, unmasked.
            Err(_) => failures.push(Problem::new(format!("commit {id} cannot be read; run `git fsck`"))),
        }
    }
    commits
}
