//! Lists what the engine could not classify, the likeliest to matter first.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::Arc;

use crate::agent::listing;
use crate::navigation::{Code, Terms, is_minified};
use crate::scan::{Flow, Function, FunctionId};
use crate::workflow::profile::Subject;

const CALLS: usize = 70;
const FUNCTIONS: usize = 40;
const CODE_BYTES: usize = 160;
const MOST_CALLS: u32 = 4;
/// A function that this many handlers call may be a guard.
const SHARED_BY: usize = 2;

/// For a prompt. Empty if there is nothing to ask about.
pub fn describe(code: &Code, subjects: &[Subject]) -> String {
    let is_own = |path: &&str| !code.is_non_production(path) && code.text(path).is_some_and(|text| !is_minified(text));
    let own: HashSet<_> = subjects.iter().map(|subject| subject.path.as_str()).filter(is_own).collect();
    let is_live = |function: &Function| own.contains(&*function.path);
    let live: BTreeMap<_, _> = code.map.functions.iter().enumerate().filter(|(_, it)| is_live(it)).collect();
    let lists = [
        ("Unknown calls that are given untrusted data. Is one a sink or a sanitizer?", calls(code, &live, true), CALLS),
        ("Other unknown calls. Is one a source, a sink or a guard?", calls(code, &live, false), CALLS),
        (
            "Functions that nothing is seen to call. Does a framework give one a client's data?",
            uncalled(code, &live),
            FUNCTIONS,
        ),
        ("Functions that reported data passes through. Is one a sanitizer?", passed(code, &live), FUNCTIONS),
        ("Functions that several routes call. Is one a guard?", shared(code, &live), FUNCTIONS),
    ];
    let lists = lists.into_iter().filter(|(_, lines, _)| !lines.is_empty());
    lists.map(|(heading, lines, most)| format!("\n{heading}\n{}", listing(&lines, most))).collect()
}

type Live<'a> = BTreeMap<FunctionId, &'a Function>;

/// One line for each callee.
fn calls(code: &Code, live: &Live, is_tainted: bool) -> Vec<String> {
    let mut callees = BTreeMap::<_, Vec<_>>::new();
    for function in live.values() {
        for call in function.unknown.iter().filter(|call| call.is_tainted == is_tainted) {
            callees.entry(&call.callee).or_default().push((&function.path, call.line));
        }
    }
    let mut callees = Vec::from_iter(callees);
    // A function that is called everywhere is a utility, and unlikely to matter.
    callees.sort_by_cached_key(|(callee, places)| (Reverse(sensitivity(callee)), places.len().ilog10()));
    let describe = |(callee, places): (&String, Vec<(&Arc<str>, u32)>)| {
        format!(
            "{callee} ({} calls), as at {}:{}: {}",
            places.len(),
            places[0].0,
            places[0].1,
            source(code, places[0].0, places[0].1)
        )
    };
    callees.into_iter().take(2 * CALLS).map(describe).collect()
}

/// Those that lead to a sink first.
fn uncalled(code: &Code, live: &Live) -> Vec<String> {
    let near_sinks = code.leading_to(live.iter().filter(|(_, it)| !it.sinks.is_empty()).map(|(&id, _)| id), MOST_CALLS);
    let handlers: HashSet<_> = code.map.entries.iter().filter_map(|entry| entry.function).collect();
    let is_uncalled = |id: &FunctionId, it: &Function| {
        !it.reads_input && !handlers.contains(id) && it.callers.iter().all(|caller| !live.contains_key(caller))
    };
    let ids = live.iter().filter(|(id, it)| is_uncalled(id, it)).map(|(&id, _)| id);
    functions(code, ids, |id| near_sinks.get(&id).copied().unwrap_or(u32::MAX))
}

fn passed(code: &Code, live: &Live) -> Vec<String> {
    let within = |flow: &Flow| {
        let mut ids = Vec::from_iter(flow.steps.iter().filter_map(|(path, line)| code.function_at(path, *line)));
        let ends = [ids.first().copied(), ids.last().copied()];
        ids.retain(|&id| !ends.contains(&Some(id)) && live.contains_key(&id));
        ids
    };
    functions(code, BTreeSet::from_iter(code.map.flows.iter().flat_map(within)).into_iter(), |_| 0)
}

fn shared(code: &Code, live: &Live) -> Vec<String> {
    let handlers: HashSet<_> = code.map.entries.iter().filter_map(|entry| entry.function).collect();
    let is_shared = |it: &Function| it.callers.iter().filter(|id| handlers.contains(id)).count() >= SHARED_BY;
    functions(code, live.iter().filter(|(_, it)| is_shared(it) && sensitivity(&it.name) > 0).map(|(&id, _)| id), |_| 0)
}

/// The named ones, by `rank` and then by their wording.
fn functions(code: &Code, ids: impl Iterator<Item = FunctionId>, rank: impl Fn(FunctionId) -> u32) -> Vec<String> {
    let mut found = Vec::from_iter(ids.map(|id| (id, &code.map.functions[id])).filter(|(_, it)| !it.name.is_empty()));
    found.sort_by_cached_key(|(id, it)| (rank(*id), Reverse(sensitivity(&it.name) + sensitivity(&it.path))));
    let describe = |(_, it): (_, &Function)| format!("{}: {}", it.title(), source(code, &it.path, it.first_line()));
    found.into_iter().take(2 * FUNCTIONS).map(describe).collect()
}

/// The weight of the most severe topic that a name is about.
fn sensitivity(name: &str) -> u32 {
    let terms = Terms::get();
    let about = terms.count(name).into_iter().zip(&terms.weights).filter(|(count, _)| *count > 0);
    about.map(|(_, &weight)| weight as u32).max().unwrap_or_default()
}

fn source(code: &Code, path: &str, line: u32) -> String {
    let line = code.text(path).and_then(|text| text.lines().nth(line as usize - 1)).unwrap_or_default().trim();
    line[..line.floor_char_boundary(CODE_BYTES)].to_owned()
}
