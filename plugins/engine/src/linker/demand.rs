//! Decides which rules are worth following, and which files must be indexed again for them.
//!
//! For a file that was not lowered, sources and sinks are only guessed from its text. The rarest kind that a rule needs
//! is confirmed first, so a project with no LLM calls or tools is never lowered for the rules about them.

use std::collections::{BTreeMap, BTreeSet};

use agentsec_sdk::Request;

use crate::facts::SpecId;
use crate::link::{Codebase, FileId};
use crate::rule::{Channels, SpecKind, Specs};
use crate::syntax::languages::Modules;

/// Asks that a file's code be lowered.
const THOROUGH: &str = "thorough";
/// Asks whether a file really has the sources and sinks that its words suggest.
pub const PROBE: &str = "probe";
/// Says that production code imports a file, even though its path suggests a test.
pub const LIVE: &str = "live";

/// Where one rule's sources and sinks are.
#[derive(Default)]
struct Ends {
    /// The channels of its sources, and its sinks, in the files that were lowered or probed.
    sources: Channels,
    sinks: BTreeSet<SpecId>,
    /// The files that may have a source, by its channel, or a sink, by its spec.
    possible_sources: BTreeMap<Channels, Vec<FileId>>,
    possible_sinks: BTreeMap<SpecId, Vec<FileId>>,
}

/// For each batch, the channels of the rules that have a source and a sink. `Err` has the files to index again first.
pub fn viable_channels(codebase: &Codebase, specs: Specs) -> Result<Vec<Channels>, Vec<Request>> {
    let (mut viable, mut unconfirmed) = (vec![0; specs.model.batches.len()], BTreeSet::new());
    for (index, ends) in ends_by_rule(codebase, specs).iter().enumerate() {
        let possible = ends.possible_sources.keys().fold(ends.sources, |all, channel| all | channel);
        if let Some(&sink) = ends.sinks.iter().find(|&&sink| specs.may_reach(sink, ends.sources)) {
            let rule = &specs.model.rules[index];
            viable[specs.model.spec(sink).batch] |= rule.channels | rule.dormant;
        } else if ends.sinks.iter().chain(ends.possible_sinks.keys()).any(|&sink| specs.may_reach(sink, possible)) {
            let sinks: Vec<_> = ends.possible_sinks.values().flatten().copied().collect();
            let sources = ends.possible_sources.iter().filter(|(channel, _)| *channel & ends.sources == 0);
            let needs_sink = ends.sinks.iter().all(|&sink| !specs.may_reach(sink, possible));
            let kinds = sources.map(|(_, files)| files).chain(needs_sink.then_some(&sinks));
            unconfirmed.extend(kinds.min_by_key(|files| files.len()).into_iter().flatten());
        }
    }
    let is_any_viable = viable.iter().any(|&channels| channels != 0);
    let hint = if is_any_viable { THOROUGH } else { PROBE };
    if is_any_viable {
        unconfirmed.extend(codebase.files().filter(|&file| may_be_lowered(codebase, specs, file)));
    }
    let live = imported_tests(codebase).into_iter().map(|file| (file, LIVE));
    let requests: Vec<_> = (live.chain(unconfirmed.into_iter().map(|file| (file, hint))))
        .map(|(file, hint)| Request { path: codebase.path(file).to_owned(), hints: vec![hint.to_owned()] })
        .collect();
    if requests.is_empty() { Ok(viable) } else { Err(requests) }
}

/// Production code never calls a test, so a test matters only if it has its own source.
fn may_be_lowered(codebase: &Codebase, specs: Specs, file: FileId) -> bool {
    let outline = codebase.outline(file);
    !outline.is_thorough && (!outline.is_test || outline.ends.iter().any(|&id| specs.is_origin(id)))
}

fn ends_by_rule(codebase: &Codebase, specs: Specs) -> Vec<Ends> {
    let mut all: Vec<_> = specs.model.rules.iter().map(|_| Ends::default()).collect();
    let is_mentioned = |id| {
        specs.required_mentions(id).is_empty()
            || codebase.files().any(|file| codebase.outline(file).mentioned_sources.contains(&id))
    };
    // Spec rows are matched only after name resolution, so assume that their sources and sinks are present.
    for (id, spec) in (0..).zip(&specs.model.specs).filter(|&(id, _)| specs.has_rows(id) && is_mentioned(id)) {
        for &rule in &spec.rules {
            match spec.kind {
                SpecKind::Sink => _ = all[rule].sinks.insert(id),
                _ => all[rule].sources |= spec.channels & specs.model.rules[rule].channels,
            }
        }
    }
    for file in codebase.files() {
        let outline = codebase.outline(file);
        for &id in outline.ends.iter().take_while(|_| outline.is_thorough || may_be_lowered(codebase, specs, file)) {
            let spec = specs.model.spec(id);
            for &rule in &spec.rules {
                let (ends, channel) = (&mut all[rule], spec.channels & specs.model.rules[rule].channels);
                match (spec.kind == SpecKind::Sink, outline.is_thorough || outline.is_probed) {
                    (true, true) => _ = ends.sinks.insert(id),
                    (true, false) => ends.possible_sinks.entry(id).or_default().push(file),
                    (false, true) => ends.sources |= channel,
                    (false, false) => ends.possible_sources.entry(channel).or_default().push(file),
                }
            }
        }
    }
    all
}

/// The test files that production code imports, directly or transitively.
fn imported_tests(codebase: &Codebase) -> Vec<FileId> {
    let mut is_live: Vec<_> = codebase.files().map(|file| !codebase.outline(file).is_test).collect();
    if codebase.modules() == Modules::None || !is_live.contains(&false) {
        return Vec::new();
    }
    let (mut imported, mut pending) = (Vec::new(), Vec::from_iter(codebase.files().filter(|&it| is_live[it as usize])));
    while let Some(file) = pending.pop() {
        for other in codebase.imported_by(file) {
            if !std::mem::replace(&mut is_live[other as usize], true) {
                imported.push(other);
                pending.push(other);
            }
        }
    }
    imported
}
