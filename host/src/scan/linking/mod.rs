//! The second phase, for plugins that analyse the whole program: hands each part's facts to `link`, until it is done.
//!
//! ```text
//! index-file(a.py) -> facts of "python"      index-file(b.py) -> facts of "python"
//! link("python")   -> again(b.py, ["live"])  index-file(b.py, ["live"]) replaces all that b.py gave
//! link("python")   -> done(outcome)
//! ```

mod alone;
mod cache;
mod focus;
mod hints;
mod index;
mod part;
mod resolution;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::mem::take;
use std::sync::Arc;

pub use self::alone::link_alone;
pub use self::cache::Cache;
pub use self::focus::Focus;
use self::hints::Hints;
pub use self::index::{IndexedFile, Input};
use self::part::Answer;
pub use self::resolution::{Calls, Resolution};
use super::accept::{self, Accepted, Checker};
use super::holds::Holds;
use super::push::{Ahead, Gathered, Pass, may_want, wants_text};
use super::worker::Worker;
use super::{Event, Progress, Scanner, declared};
use crate::findings::Problem;
use crate::sandbox::{Fault, Part, wit};
use crate::source::{FileId, ReadError};

const MAX_ROUNDS: usize = 12;
/// Of one plugin.
const MAX_PARTS: usize = 4_096;

/// What a file gave, by the name of the part.
type Facts = Vec<(String, Arc<[u8]>)>;
/// A plugin's index, and the name of one of its parts.
pub type PartId = (usize, String);

/// What a part's latest link gave, if that was not a request.
struct Linked {
    accepted: Accepted,
    resolution: Resolution,
    warnings: Vec<String>,
    routes: Vec<String>,
    maps: Vec<String>,
    holds: Holds,
}

enum Reply {
    Done(Box<Linked>),
    Again(Vec<wit::Request>),
}

/// The state of some linking plugins in one pass.
pub struct Program<'a> {
    scanner: &'a Scanner,
    pass: &'a Arc<Pass>,
    gathered: Gathered,
    files: BTreeMap<(usize, FileId), IndexedFile>,
    hints: BTreeMap<(usize, FileId), Hints>,
    linked: BTreeMap<PartId, Linked>,
    /// The parts that have not been linked with the facts that they have now.
    pending: BTreeSet<PartId>,
}

impl<'a> Program<'a> {
    /// `gathered` has the facts of the files that were pushed to its plugins.
    pub fn new(scanner: &'a Scanner, pass: &'a Arc<Pass>, gathered: Gathered) -> Self {
        let (files, hints, linked, pending) = Default::default();
        Self { scanner, pass, gathered, files, hints, linked, pending }
    }

    /// Gives one plugin the pushed files before any other has them. Half of each file's progress is shown now.
    pub async fn index_ahead(&mut self, plugin: usize, pushed: &HashSet<FileId>, progress: &Progress) -> Ahead {
        let jobs = self.jobs(&[plugin], pushed.iter().copied());
        let mut is_scanned: HashMap<_, _> = jobs.iter().map(|&(_, file, _)| (file, false)).collect();
        self.index(jobs, progress).await;
        is_scanned.extend(self.files.values().map(|indexed| (indexed.file, indexed.is_ok)));
        Ahead { plugin: Some(plugin), is_scanned }
    }

    /// Indexes the files that were not `pushed`, links, and adds all that the pass is to keep to what it has gathered.
    pub async fn link(mut self, plugins: &[usize], pushed: &HashSet<FileId>) -> Gathered {
        let Some(focus) = self.pass.focus.as_ref().filter(|_| !plugins.is_empty()) else { return self.gathered };
        let rest = self.scanner.shared.source.own_files().filter(|file| !pushed.contains(file));
        let (rest, quiet) = (self.jobs(plugins, rest), Progress::new(drop));
        self.index(rest, &quiet).await;
        for round in 1..=MAX_ROUNDS {
            let again = self.link_pending().await;
            if round < MAX_ROUNDS {
                self.index(again, &quiet).await;
            }
        }
        self.finish(focus, pushed)
    }

    fn jobs(&self, plugins: &[usize], files: impl Iterator<Item = FileId>) -> Vec<(usize, FileId, Vec<String>)> {
        let shared = &self.scanner.shared;
        let pairs = files.flat_map(|file| plugins.iter().map(move |&plugin| (plugin, file, Vec::new())));
        pairs.filter(|&(plugin, file, _)| may_want(&shared.plugins[plugin], shared.source.path(file))).collect()
    }

    /// Indexes these files with these hints. Their results, and any that wait, replace what the files gave before.
    async fn index(&mut self, mut jobs: Vec<(usize, FileId, Vec<String>)>, progress: &Progress) {
        jobs.sort_by_key(|&(_, file, _)| (Reverse(self.scanner.shared.source.size(file)), file));
        let (pass, progress) = (self.pass.clone(), progress.clone());
        let step = move |worker: &mut Worker, into: &mut Gathered, (plugin, file, hints): (usize, FileId, Vec<_>)| {
            let shared = worker.shared.clone();
            let path = shared.source.path(file);
            match shared.source.read_text(file) {
                Ok(text) if wants_text(&shared.plugins[plugin], path, &text) => {
                    let indexed = pass.index(worker, into, plugin, &Input::new(file, &text), &hints);
                    into.indexed.extend(indexed);
                }
                Err(error @ (ReadError::Io(_) | ReadError::Edited)) => {
                    into.accepted.failures.push(Problem::new(error.to_string()).path(path));
                }
                // A whole scan has no facts of it either.
                Ok(_) | Err(ReadError::Skipped(_) | ReadError::Opaque(_)) => {}
            }
            progress.send(Event::Scanned { bytes: shared.source.size(file) / 2 });
        };
        self.gathered.spread(self.scanner, jobs, step).await;

        for new in take(&mut self.gathered.indexed) {
            let old = self.files.remove(&(new.plugin, new.file)).map(|old| old.facts).unwrap_or_default();
            if old != new.facts {
                self.pending.extend(old.iter().chain(&new.facts).map(|(part, _)| (new.plugin, part.clone())));
            }
            self.files.insert((new.plugin, new.file), new);
        }
    }

    /// Links the pending parts side by side, and gives the files that they ask for.
    async fn link_pending(&mut self) -> Vec<(usize, FileId, Vec<String>)> {
        let (parts, pass) = (self.take_pending(), self.pass.clone());
        let step = move |worker: &mut Worker, into: &mut Gathered, (plugin, part): (usize, Part)| {
            let id = (plugin, part.name.clone());
            let result = pass.link(worker, into, plugin, part)?;
            Some((id, reply(worker, &pass, plugin, result)))
        };
        let mut replies: Vec<_> = self.gathered.spread(self.scanner, parts, step).await.into_iter().flatten().collect();
        replies.sort_by(|a, b| a.0.cmp(&b.0));

        let mut asked = BTreeSet::new();
        for (id, reply) in replies {
            match reply {
                Reply::Done(linked) => drop(self.linked.insert(id, *linked)),
                Reply::Again(requests) => {
                    if let Err(error) = requests.into_iter().try_for_each(|it| self.request(id.0, it, &mut asked)) {
                        let name = &self.scanner.shared.plugins[id.0].info.name;
                        self.gathered.accepted.failures.push(Problem::new(error.to_string()).plugin(name));
                    } else {
                        self.pending.insert(id);
                    }
                }
            }
        }
        asked.into_iter().map(|key| (key.0, key.1, self.hints[&key].sorted())).collect()
    }

    /// With their facts, and the largest first.
    fn take_pending(&mut self) -> Vec<(usize, Part)> {
        let (shared, mut pending) = (&self.scanner.shared, take(&mut self.pending));
        pending.retain(|part| self.pass.links_part(part));
        if pending.is_empty() {
            return Vec::new();
        }
        self.linked.retain(|id, _| !pending.contains(id));
        let mut parts = BTreeMap::<usize, BTreeMap<&String, Vec<_>>>::new();
        for (&(plugin, file), indexed) in &self.files {
            for (name, bytes) in &indexed.facts {
                let facts = parts.entry(plugin).or_default().entry(name).or_default();
                facts.push((shared.source.path(file).to_owned(), bytes.clone()));
            }
        }
        let mut jobs = Vec::new();
        for (plugin, parts) in parts {
            if parts.len() > MAX_PARTS {
                shared.plugins[plugin].abandon(format!("it divided the program into over {MAX_PARTS} parts"));
            }
            let parts = parts.into_iter().map(|(name, facts)| Part { name: name.clone(), facts, lone_file: None });
            jobs.extend(parts.filter(|part| pending.contains(&(plugin, part.name.clone()))).map(|part| (plugin, part)));
        }
        jobs.sort_by_cached_key(|(_, part)| Reverse(part.facts.iter().map(|(_, bytes)| bytes.len()).sum::<usize>()));
        jobs
    }

    /// Adds the file to `asked` if it gets a new hint.
    fn request(
        &mut self,
        plugin: usize,
        request: wit::Request,
        asked: &mut BTreeSet<(usize, FileId)>,
    ) -> anyhow::Result<()> {
        let key = self.scanner.shared.source.find(&request.path).map(|file| (plugin, file));
        let key = key.filter(|key| self.files.contains_key(key)).ok_or_else(|| hints::not_given(&request.path))?;
        if self.hints.entry(key).or_default().add(request.hints)? {
            asked.insert(key);
        }
        Ok(())
    }

    fn finish(self, focus: &Focus, pushed: &HashSet<FileId>) -> Gathered {
        let (shared, mut gathered) = (&self.scanner.shared, self.gathered);
        let mut changed_parts = BTreeSet::new();
        for ((plugin, file), IndexedFile { accepted, facts, .. }) in self.files {
            if shared.source.changes.as_ref().is_some_and(|changes| changes.files.contains(&file)) {
                changed_parts.extend(facts.into_iter().map(|(part, _)| (plugin, part)));
            }
            // The program lacks the facts of a file that failed, whoever chose it.
            let kept = if pushed.contains(&file) {
                accepted
            } else {
                Accepted { secrets: accepted.secrets, failures: accepted.failures, ..Accepted::default() }
            };
            gathered.keep(shared, plugin, kept);
        }
        for (id @ (plugin, _), Linked { accepted, resolution, warnings, routes, maps, holds }) in self.linked {
            if !holds.subjects.is_empty() {
                let has_changed_file = changed_parts.contains(&id);
                gathered.holds.insert(id, Holds { has_changed_file, ..holds });
            }
            gathered.routes.extend(routes.into_iter().map(|json| (plugin, json)));
            gathered.maps.extend(maps);
            gathered.warnings.extend(warnings.into_iter().map(|text| (plugin, text)));
            gathered.keep(shared, plugin, focus.narrow(shared, accepted));
            gathered.timings.resolution.absorb(resolution);
        }
        for (plugin, part) in self.pending {
            let gaps = vec![accept::gap(unsettled(&part), &shared.plugins[plugin].info.name, shared, None)];
            gathered.keep(shared, plugin, focus.narrow(shared, Accepted { gaps, ..Accepted::default() }));
        }
        gathered
    }
}

fn reply(worker: &Worker, pass: &Pass, index: usize, result: Result<Answer, Fault>) -> Reply {
    let (shared, plugin) = (&*worker.shared, &worker.shared.plugins[index]);
    let (result, reads) = match result {
        Ok((wit::Linked::Again(requests), _)) => {
            let texts = requests.iter().flat_map(|request| request.hints.iter().chain([&request.path]));
            pass.charge(shared, index, declared::bytes(texts));
            return Reply::Again(requests);
        }
        Ok((wit::Linked::Done(outcome), reads)) => (Ok(outcome), reads),
        Err(fault) => (Err(fault), None),
    };
    let counted = result.as_ref().ok().filter(|_| shared.config.stats);
    let resolution = counted.map(|outcome| Resolution::of(shared, plugin, outcome)).unwrap_or_default();
    let properties = result.as_ref().map_or(&[][..], |outcome| &outcome.properties);
    let warnings: Vec<_> = properties.iter().filter_map(|it| declared::warning(&shared.config, it)).collect();
    let routes: Vec<_> = declared::values(properties, "route").filter(|_| pass.keeps_routes).cloned().collect();
    let maps: Vec<_> = declared::values(properties, "map").filter(|_| pass.keeps_maps).cloned().collect();
    let compared = result.as_ref().ok().filter(|_| pass.keeps_holds);
    let (holds, error) = compared.map(|outcome| Holds::of(shared, plugin, outcome)).unwrap_or_default();
    pass.charge(
        shared,
        index,
        resolution.bytes() + holds.bytes() + declared::bytes(warnings.iter().chain(&routes).chain(&maps)),
    );
    let mut accepted = pass.check(shared, index, Checker::of_link(shared, plugin), None, result);
    accepted.failures.extend(error.map(|error| Problem::new(format!("{error:#}")).plugin(&plugin.info.name)));
    Reply::Done(Box::new(Linked { accepted, resolution, warnings, routes, maps, holds: Holds { reads, ..holds } }))
}

/// For a part that still asks for files after the last round.
fn unsettled(part: &str) -> wit::Gap {
    wit::Gap {
        path: None,
        rule_id: None,
        reason: format!("the part `{part}` of the program was not analysed: linking took over {MAX_ROUNDS} rounds"),
        properties: vec![("cause".to_owned(), "limit".to_owned())],
    }
}
