//! Guesses how likely each piece is to hold a flaw that matters, for what it costs to read.
//!
//! It only orders the work. Each kind of evidence is capped, so that a file with many of one does not outrank the rest.

use std::collections::{BTreeMap, BTreeSet};

use super::pieces::{Piece, Role, position};
use crate::findings::{Finding, Severity};
use crate::navigation::{Code, Terms};
use crate::scan::FunctionId;

/// How far an entry point's exposure is taken to reach.
const MOST_CALLS: u32 = 6;
/// What it costs to show any piece, in bytes, so that a tiny one does not win by its size.
const OVERHEAD: f32 = 3_000.0;
/// From this many words of one topic, a text is about it.
const MANY_WORDS: u32 = 8;

/// The fewest calls by which each function is reached from a route with no guard, and from any input.
struct Exposure {
    open: BTreeMap<FunctionId, u32>,
    any: BTreeMap<FunctionId, u32>,
}

/// One for each piece.
pub fn ranks(pieces: &[Piece], code: &Code, hits: &[Finding]) -> Vec<f32> {
    let mut points = vec![BTreeMap::<&str, Vec<f32>>::new(); pieces.len()];
    let mut add = |path: &str, line, kind, worth| {
        position(pieces, path, line).into_iter().for_each(|index| points[index].entry(kind).or_default().push(worth));
    };
    for Finding { severity, location, trace, .. } in hits {
        let worth = match severity {
            Severity::Critical | Severity::High => 30.0,
            Severity::Medium => 18.0,
            Severity::Low | Severity::Info => 4.0,
        };
        add(&location.path, location.start.line, "hit", if trace.is_empty() { worth / 2.0 } else { worth });
    }
    for flow in &code.map.flows {
        flow.steps.last().into_iter().for_each(|(path, line)| add(path, *line, "flow's end", 8.0));
        flow.steps.iter().for_each(|(path, line)| add(path, *line, "flow's step", 3.0));
    }
    for entry in &code.map.entries {
        add(&entry.route.path, entry.route.line, "route", if entry.route.guards.is_empty() { 7.0 } else { 5.0 });
        for guard in entry.guards.iter().map(|&id| &code.map.functions[id]) {
            add(&guard.path, guard.first_line(), "guard", 8.0);
        }
    }
    let exposure = Exposure::of(code);
    for (id, function) in code.map.functions.iter().enumerate() {
        let (path, line, exposure) = (&function.path, function.first_line(), exposure.at(id));
        function.sinks.iter().for_each(|_| add(path, line, "sink", 3.0 * (1.0 + exposure)));
        function.unknown.iter().filter(|call| call.is_tainted).for_each(|call| add(path, call.line, "unresolved", 1.5));
        add(path, line, "exposure", exposure);
    }
    let rank = |(piece, points): (&Piece, BTreeMap<&str, Vec<f32>>)| {
        let evidence: f32 = points.into_values().map(diminishing).sum();
        (evidence + by_wording(piece, code)) / (piece.text.len() as f32 + OVERHEAD).sqrt()
    };
    pieces.iter().zip(points).map(rank).collect()
}

/// The greatest in full, the next by half, and so on.
fn diminishing(mut points: Vec<f32>) -> f32 {
    points.sort_by(f32::total_cmp);
    points.into_iter().fold(0.0, |lesser, worth| worth + lesser / 2.0)
}

/// What the engine cannot see: that code is itself a defence, or is in a language with no rules.
fn by_wording(piece: &Piece, code: &Code) -> f32 {
    let terms = Terms::get();
    let names = code.functions_in(&piece.path, &piece.lines).map(|(_, function)| function.name.as_str());
    let (in_path, in_names) = (terms.count(&piece.path), terms.count(&Vec::from_iter(names).join(" ")));
    let in_text = terms.count(if piece.is_non_production || piece.role == Role::Template { "" } else { &piece.text });
    let worth = |(topic, weight): (usize, &f32)| {
        let share = |counts: &[u32], many: u32| counts[topic].min(many) as f32 / many as f32;
        weight * (0.4 * share(&in_path, 1) + 0.3 * share(&in_names, 2) + 0.3 * share(&in_text, MANY_WORDS))
    };
    let by_role = match piece.role {
        Role::Code | Role::Template => 0.0,
        Role::ApiSpec | Role::Deployment | Role::Marked => 4.0,
    };
    by_role + diminishing(terms.weights.iter().enumerate().map(worth).collect())
}

impl Exposure {
    fn of(code: &Code) -> Self {
        let entries = || code.map.entries.iter();
        let open = entries().filter(|it| it.route.guards.is_empty()).filter_map(|it| it.function);
        let readers = code.map.functions.iter().enumerate().filter(|(_, it)| it.reads_input).map(|(id, _)| id);
        let any = BTreeSet::from_iter(entries().filter_map(|it| it.function).chain(readers));
        let is_live = |id: &FunctionId| !code.map.tests.contains(&*code.map.functions[*id].path);
        Self {
            open: code.reached_from(open.filter(is_live), MOST_CALLS),
            any: code.reached_from(any.into_iter().filter(is_live), MOST_CALLS),
        }
    }

    /// From 0 to 2.
    fn at(&self, function: FunctionId) -> f32 {
        let nearness = |depths: &BTreeMap<_, u32>| depths.get(&function).map_or(0.0, |&depth| 4.0 / (4 + depth) as f32);
        0.7 * nearness(&self.open) + 1.3 * nearness(&self.any)
    }
}
