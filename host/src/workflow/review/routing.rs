//! Divides a project among assessors, the riskiest code first, and chooses the skills for each.
//!
//! A share starts with the riskiest piece that is left, and takes the pieces that its entry points reach, or that
//! reach it, from among the next riskiest.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use anyhow::Result;

use super::pieces::{self, Piece, Role, position};
use super::risk;
use crate::agent::describe_route;
use crate::findings::{Finding, Location, Topic};
use crate::navigation::Code;
use crate::scan::Scanner;
use crate::skills::{Card, Skills};
use crate::workflow::profile::Subject;

/// As much as one assessor can read with care.
pub const SHARE_BYTES: usize = 80_000;
const SHARE_PIECES: usize = 40;
/// A share is chosen from the code of this many shares. The first choose from fewer, since a budget may end with them.
const CHOICES: [usize; 2] = [2, 8];
const MOST_CALLS: u32 = 3;
const ROUTES_SHOWN: usize = 80;

/// One assessor's work.
pub struct Share<'a> {
    pub name: String,
    pub cards: Vec<&'a Card>,
    /// In the order of paths and lines.
    pub pieces: Vec<Piece>,
    /// Those that it handles, and then those that lead into it.
    pub routes: Vec<String>,
}

/// The inputs from which the shares are chosen.
pub struct Project<'a> {
    pub scanner: &'a Scanner,
    pub code: &'a Code,
    pub subjects: &'a [Subject],
    pub hits: &'a [Finding],
}

/// In the order in which they are to start. `named` skips the routing, and `bytes` is the size of a share.
pub async fn shares<'a>(
    project: &Project<'_>,
    skills: &'a Skills,
    named: &[String],
    bytes: usize,
) -> Result<Vec<Share<'a>>> {
    let has_signal = |card: &Card, signals: &[String]| signals.iter().any(|signal| card.signals.contains(signal));
    let is_chosen = |card: &&Card| match named {
        [] => project.subjects.iter().any(|subject| has_signal(card, &subject.signals)),
        named => named.contains(&card.name),
    };
    let chosen: Vec<_> = skills.cards().iter().filter(is_chosen).collect();
    let pieces = pieces::cut(project.scanner, project.code, project.subjects, &chosen).await?;
    let groups = divide(&pieces, project, bytes);

    let (is_divided, mut pieces) = (groups.len() > 1, Vec::from_iter(pieces.into_iter().map(Some)));
    let share = |(number, group): (usize, BTreeSet<usize>)| {
        let pieces: Vec<_> = group.into_iter().filter_map(|index| pieces[index].take()).collect();
        let has_code = pieces.iter().any(|piece| piece.role == Role::Code);
        let fits = |card: &&Card| {
            !named.is_empty() || card.default && has_code || pieces.iter().any(|piece| has_signal(card, &piece.signals))
        };
        let mut cards: Vec<_> = chosen.iter().copied().filter(fits).collect();
        if cards.is_empty() {
            cards.extend(skills.cards().iter().filter(|card| card.default));
        }
        let name = Vec::from_iter(cards.iter().map(|card| card.name.as_str())).join("+");
        let name = if is_divided { format!("{name}.{number}") } else { name };
        Share { name, cards, routes: routes(&pieces, project.code), pieces }
    };
    Ok((1..).zip(groups).map(share).collect())
}

fn divide(pieces: &[Piece], project: &Project, bytes: usize) -> Vec<BTreeSet<usize>> {
    let size = |index: usize| pieces[index].text.len().min(bytes);
    if pieces.len() <= SHARE_PIECES && (0..pieces.len()).map(size).sum::<usize>() <= bytes {
        return Vec::from_iter((!pieces.is_empty()).then(|| (0..pieces.len()).collect()));
    }
    let (ranks, links) = (risk::ranks(pieces, project.code, project.hits), links(pieces, project.code));
    let mut order = Vec::from_iter(0..pieces.len());
    order.sort_by(|&a, &b| {
        pieces[a].is_non_production.cmp(&pieces[b].is_non_production).then(ranks[b].total_cmp(&ranks[a]))
    });
    let (mut left, mut groups) = (VecDeque::from(order), Vec::new());
    while let Some(seed) = left.pop_front() {
        let breadth = (CHOICES[0] + groups.len() / 4).min(CHOICES[1]);
        let (mut choices, mut chosen_bytes) = (Vec::new(), size(seed));
        while chosen_bytes < breadth * bytes
            && choices.len() < breadth * SHARE_PIECES
            && let Some(next) =
                left.pop_front_if(|next| pieces[*next].is_non_production == pieces[seed].is_non_production)
        {
            chosen_bytes += size(next);
            choices.push((next, ranks[next] / ranks[seed].max(f32::EPSILON)));
        }
        let (mut group, mut room, mut last) = (BTreeSet::from([seed]), bytes - size(seed), seed);
        while group.len() < SHARE_PIECES {
            for (other, appeal) in &mut choices {
                *appeal +=
                    links[last].get(other).copied().unwrap_or_default() + nearness(&pieces[last], &pieces[*other]);
            }
            let fitting = (0..choices.len()).filter(|&at| size(choices[at].0) <= room);
            let Some(best) = fitting.min_by(|&a, &b| choices[b].1.total_cmp(&choices[a].1)) else { break };
            last = choices.remove(best).0;
            room -= size(last);
            group.insert(last);
        }
        choices.into_iter().rev().for_each(|(index, _)| left.push_front(index));
        groups.push(group);
    }
    groups
}

/// For each piece, how strongly others belong with it: a handler with its guards, its API's spec and what it reaches,
/// the steps of a flow, and a caller with its callee.
fn links(pieces: &[Piece], code: &Code) -> Vec<BTreeMap<usize, f32>> {
    let mut links = vec![BTreeMap::<_, f32>::new(); pieces.len()];
    let mut link = |one: Option<usize>, other: Option<usize>, strength: f32| {
        for (from, to) in one.zip(other).into_iter().flat_map(|(one, other)| [(one, other), (other, one)]) {
            links[from].entry(to).and_modify(|own| *own = own.max(strength)).or_insert(strength);
        }
    };
    let functions = &code.map.functions;
    let homes: Vec<_> = functions.iter().map(|it| position(pieces, &it.path, it.first_line())).collect();
    for (home, function) in homes.iter().zip(functions) {
        function.calls.iter().for_each(|&callee| link(*home, homes[callee], 0.3));
    }
    let specs: Vec<_> = pieces.iter().enumerate().filter(|(_, piece)| piece.role == Role::ApiSpec).collect();
    for entry in &code.map.entries {
        let home = position(pieces, &entry.route.path, entry.route.line);
        let reached = code.reached_from(entry.function, MOST_CALLS).into_keys().chain(entry.guards.iter().copied());
        reached.for_each(|function| link(home, homes[function], 0.6));
        let names = [&entry.route.route, &entry.route.handler].into_iter().filter(|name| name.len() > 3);
        let describing = specs.iter().filter(|(_, spec)| names.clone().any(|name| spec.text.contains(name)));
        describing.for_each(|&(spec, _)| link(home, Some(spec), 0.6));
    }
    for steps in code.map.flows.iter().flat_map(|flow| flow.steps.windows(2)) {
        link(position(pieces, &steps[0].0, steps[0].1), position(pieces, &steps[1].0, steps[1].1), 0.8);
    }
    links
}

/// A deployment file belongs with the code below it.
fn nearness(one: &Piece, other: &Piece) -> f32 {
    let folder = |piece: &'_ Piece| piece.path.rfind('/').map_or(0, |slash| slash + 1);
    let (own, others) = (&one.path[..folder(one)], &other.path[..folder(other)]);
    if one.path == other.path {
        0.5
    } else if own == others || other.role == Role::Deployment && own.starts_with(others) {
        0.1
    } else {
        0.0
    }
}

fn routes(pieces: &[Piece], code: &Code) -> Vec<String> {
    let own = pieces.iter().flat_map(|piece| code.functions_in(&piece.path, &piece.lines)).map(|(id, _)| id);
    let before = code.leading_to(own, MOST_CALLS);
    let (handled, others): (Vec<_>, Vec<_>) =
        code.map.entries.iter().partition(|entry| holds(pieces, &entry.route.path, entry.route.line));
    let leading = others.into_iter().filter(|entry| entry.function.is_some_and(|id| before.contains_key(&id)));
    handled.into_iter().chain(leading).take(ROUTES_SHOWN).map(describe_route).collect()
}

fn holds(pieces: &[Piece], path: &str, line: u32) -> bool {
    position(pieces, path, line).is_some_and(|index| pieces[index].lines.contains(&line))
}

impl Share<'_> {
    pub fn files(&self) -> Vec<String> {
        let files = self.pieces.chunk_by(|a, b| a.path == b.path);
        files.map(|pieces| pieces[0].path.clone()).collect()
    }

    /// A line for each file, such as `app.py (lines 1-240, flask)`.
    pub fn listing(&self) -> Vec<String> {
        let describe = |pieces: &[Piece]| {
            let parts = pieces
                .iter()
                .filter(|it| !it.is_whole)
                .map(|it| format!("lines {}-{}", it.lines.start(), it.lines.end()));
            let notes = Vec::from_iter(parts.chain(pieces[0].signals.iter().cloned())).join(", ");
            if notes.is_empty() { pieces[0].path.clone() } else { format!("{} ({notes})", pieces[0].path) }
        };
        self.pieces.chunk_by(|a, b| a.path == b.path).map(describe).collect()
    }

    pub fn topics(&self) -> Vec<Topic> {
        self.cards.iter().flat_map(|card| card.items.clone()).collect()
    }

    pub fn is_non_production(&self) -> bool {
        self.pieces.iter().all(|piece| piece.is_non_production)
    }

    /// Whether a finding, or a step of its flow, is in its code.
    pub fn touches(&self, finding: &Finding) -> bool {
        let mut places = finding.trace.iter().map(|step| &step.location).chain([&finding.location]);
        places.any(|Location { path, start, .. }| holds(&self.pieces, path, start.line))
    }
}
