//! Where taint came from. A function is analysed with placeholders for its inputs, and each call links those to what
//! it passes. The sources of a hit are found afterwards, by walking these links backwards.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::doubt::Doubt;
use super::value::Flow;
use crate::budget::Budget;
use crate::facts::SpecId;
use crate::link::{FileId, Ref};
use crate::rule::Channels;
use crate::syntax::tree::Span;

/// A source, an input of a function, or a part of shared state.
pub type Origin = u32;
pub type StepId = u32;

/// The step of a flow that has not moved yet.
pub const START: StepId = 0;
/// Limit on a trace through one function and its callees. A longer one keeps its last steps.
const MAX_STEPS: usize = 64;
/// Limit on the full traces per sink. Beyond it, each further source gets one path with only its two ends.
const MAX_TRACED: usize = 32;
const MAX_LINKS: usize = 1_800_000;
const MAX_STORED_STEPS: usize = 7_500_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    pub file: FileId,
    pub span: Span,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Event {
    Source,
    Stored,
    /// The place is a call.
    Passed,
    /// The place is a parameter.
    Received,
    /// The place is a call.
    Returned,
    /// It became a part of a longer string. No trace shows this.
    Built,
    /// It was percent-decoded. No trace shows this.
    Decoded,
}

/// A path from a source to a sink.
pub struct Way {
    pub source: (SpecId, Place),
    /// The function that hands the source's data towards the sink.
    pub entry: Ref,
    /// From the source, and without the sink.
    pub steps: Vec<(Event, Place)>,
    /// Those that hand the data on, and the one that holds the sink.
    pub functions: Vec<Ref>,
    pub doubt: Doubt,
}

impl Way {
    pub fn is_built(&self) -> bool {
        self.steps.iter().any(|(event, _)| *event == Event::Built)
    }
}

#[derive(Clone, Copy)]
struct Step {
    event: Event,
    place: Place,
    previous: StepId,
    /// The last step inside a callee. The callee's steps come between `previous` and this one.
    inner: StepId,
}

#[derive(Default)]
struct Node {
    source: Option<SpecId>,
    place: Option<Place>,
    /// Its data comes only from generic sources, such as every string or every parameter.
    is_local: bool,
    /// Each flow into it, with the function in which that happens.
    incoming: Vec<(Flow, Ref)>,
}

#[derive(Default)]
pub struct Graph {
    nodes: Vec<Node>,
    steps: Vec<Step>,
    sources: FxHashMap<(SpecId, Place), Origin>,
    /// The channels that have gone from an origin into another, within a function.
    linked: FxHashMap<(Origin, Origin, Option<Ref>, Doubt), Channels>,
}

impl Graph {
    pub fn source(&mut self, spec: SpecId, place: Place, is_local: bool) -> Origin {
        *self.sources.entry((spec, place)).or_insert_with(|| {
            self.nodes.push(Node { source: Some(spec), place: Some(place), is_local, incoming: Vec::new() });
            self.nodes.len() as Origin - 1
        })
    }

    /// `place` is that of a parameter.
    pub fn placeholder(&mut self, place: Option<Place>) -> Origin {
        self.nodes.push(Node { place, ..Node::default() });
        self.nodes.len() as Origin - 1
    }

    pub fn is_local(&self, flow: &Flow) -> bool {
        self.nodes[flow.origin as usize].is_local
    }

    pub fn links(&self) -> usize {
        self.linked.len()
    }

    /// A larger one would not fit in a plugin's memory.
    pub fn is_full(&self) -> bool {
        self.linked.len() > MAX_LINKS || self.steps.len() > MAX_STORED_STEPS
    }

    pub fn next_origin(&self) -> Origin {
        self.nodes.len() as Origin
    }

    /// The newest step. Ids increase, so this also serves as a timestamp.
    pub fn last_step(&self) -> StepId {
        self.steps.len() as StepId
    }

    pub fn step(&mut self, event: Event, place: Place, previous: StepId, inner: StepId) -> StepId {
        self.steps.push(Step { event, place, previous, inner });
        self.last_step()
    }

    /// The steps of a closure, after those that led into it.
    pub fn then(&mut self, previous: StepId, last: StepId) -> StepId {
        let Step { event, place, previous: inner, .. } = self.steps[last as usize - 1];
        self.step(event, place, previous, inner)
    }

    /// Adds an edge from `flow` to the placeholder `into`. `call` is the call site, if any.
    pub fn link(&mut self, mut flow: Flow, into: Origin, within: Ref, call: Option<Place>) {
        let key = (flow.origin, into, self.entry(flow.origin, within), flow.doubt);
        let known = self.linked.entry(key).or_default();
        if flow.channels & !*known != 0 && flow.origin != into {
            *known |= flow.channels;
            flow.step = call.map_or(flow.step, |call| self.step(Event::Passed, call, flow.step, START));
            let (is_local, node) = (self.is_local(&flow), &mut self.nodes[into as usize]);
            node.is_local = is_local && (node.is_local || node.incoming.is_empty());
            // Most nodes never get a second link.
            node.incoming.reserve_exact(usize::from(node.incoming.is_empty()));
            node.incoming.push((flow, within));
        }
    }

    /// Searches backwards from a sink's flows for the least doubtful, then shortest, path from each source and entry.
    /// If `is_graded`, paths with great doubt count only if there is no other. Each step follows the first channel set
    /// in `preferred` that some flow carries.
    pub fn ways(&self, hits: &[(Flow, Ref)], preferred: [Channels; 3], is_graded: bool, budget: &Budget) -> Vec<Way> {
        // Each flow that was reached, with the doubt from there on, its function and the index of the flow it leads into.
        let mut reached: Vec<(Flow, Ref, Option<usize>)> = Vec::new();
        let (mut seen, mut sources, mut ways) = (FxHashMap::default(), FxHashSet::default(), Vec::new());
        let (mut pending, mut next) = (BinaryHeap::new(), (hits, None, Doubt::None));
        while budget.spend(1 + next.0.len() / 4) {
            let (flows, from, later) = std::mem::take(&mut next);
            let is_carried = |&channels: &Channels| flows.iter().any(|(flow, _)| flow.channels & channels != 0);
            let wanted = preferred.into_iter().find(is_carried).unwrap_or_default();
            for &(flow, within) in flows.iter().filter(|(flow, _)| flow.channels & wanted != 0) {
                let (doubt, key) = (
                    if is_graded && flow.doubt != Doubt::Blurred { flow.doubt.max(later) } else { later },
                    (flow.origin, self.entry(flow.origin, within)),
                );
                if seen.get(&key).is_none_or(|&known| doubt < known) {
                    seen.insert(key, doubt);
                    pending.push(Reverse((doubt, reached.len())));
                    reached.push((Flow { doubt, ..flow }, within, from));
                }
            }
            let Some(Reverse((doubt, own))) = pending.pop() else { break };
            let (flow, entry, _) = reached[own];
            if doubt.is_great() && ways.first().is_some_and(|first: &Way| !first.doubt.is_great()) {
                break;
            } else if seen[&(flow.origin, self.entry(flow.origin, entry))] < doubt {
                continue;
            }
            let node = &self.nodes[flow.origin as usize];
            next = (&node.incoming, Some(own), doubt);
            let Some(source) = node.source.zip(node.place) else { continue };
            if !sources.insert(flow.origin) && ways.len() >= MAX_TRACED {
                continue;
            }
            let mut steps = vec![(Event::Source, source.1)];
            let path = std::iter::successors(Some(reached[own]), |&(.., next)| Some(reached[next?]));
            let functions: Vec<_> = path.clone().map(|(_, within, _)| within).take(MAX_STEPS).collect();
            for (flow, ..) in path.take_while(|_| ways.len() < MAX_TRACED) {
                let node = &self.nodes[flow.origin as usize];
                steps.extend(node.place.filter(|_| node.source.is_none()).map(|place| (Event::Received, place)));
                steps.extend(self.steps_to(flow.step));
            }
            budget.spend(steps.len());
            let is_decoded = doubt == Doubt::Segment && steps.iter().any(|(event, _)| *event == Event::Decoded);
            ways.push(Way { source, entry, steps, functions, doubt: if is_decoded { Doubt::None } else { doubt } });
        }
        ways
    }

    /// Only a source's flows are told apart by the function that passes them on.
    fn entry(&self, origin: Origin, within: Ref) -> Option<Ref> {
        self.nodes[origin as usize].source.map(|_| within)
    }

    fn steps_to(&self, last: StepId) -> Vec<(Event, Place)> {
        let (mut steps, mut pending) = (Vec::new(), vec![last]);
        while let Some(id) = pending.pop().filter(|_| steps.len() < MAX_STEPS) {
            if let Some(step) = id.checked_sub(1).map(|index| self.steps[index as usize]) {
                steps.push((step.event, step.place));
                pending.extend([step.previous, step.inner]);
            }
        }
        steps.reverse();
        steps
    }
}
