//! Context sensitivity: a function's summary is memoised per *shape*, meaning which parts of which inputs carry which
//! channels. All call sites and sources with that shape share it.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;
use std::rc::Rc;

use smallvec::SmallVec;

use super::doubt::Checked;
use super::graph::{Event, Origin, Place, START};
use super::state::State;
use super::value::{Flow, Flows, Value};
use super::{ContextId, Solver};
use crate::facts::{Key, VariableId};
use crate::link::{Callable, Env, Ref};
use crate::rule::Channels;

const MAX_DEPTH: usize = 3;
/// Precision drops as the graph passes these numbers of links. Otherwise, in densely linked objects, every function
/// would receive every field.
const PRECISIONS: [(usize, Precision); 4] = [
    (0, Precision { fields: usize::MAX, parts: 40, depth: MAX_DEPTH, contexts: 8, flows: usize::MAX }),
    (200_000, Precision { fields: usize::MAX, parts: 12, depth: 2, contexts: 4, flows: 2 }),
    (400_000, Precision { fields: 12, parts: 0, depth: 1, contexts: 2, flows: 1 }),
    (700_000, Precision { fields: 3, parts: 0, depth: 1, contexts: 1, flows: 1 }),
];
/// A function with this many contexts is no longer specialised by receiver class.
const MAX_WITH_RECEIVERS: usize = 24;

/// The channels of the parts of each input, by the keys that lead to them.
pub(super) type Parts = BTreeMap<(VariableId, SmallVec<[Key; MAX_DEPTH]>), Channels>;

/// Each part of each input: its variable, its depth, its key and its channels.
pub(super) type Shape = Vec<(VariableId, u8, Key, Channels)>;

#[derive(Clone, Copy)]
struct Precision {
    /// Limit on the fields of one input that are followed into a callee.
    fields: usize,
    /// Nested fields are followed only while the input has fewer parts than this.
    parts: usize,
    depth: usize,
    /// Beyond this many contexts of a function, further calls share one with the union of their shapes.
    contexts: usize,
    /// Limit on the flows passed per part. An extra flow is passed only if it adds a channel.
    flows: usize,
}

pub(super) struct Context {
    pub function: Ref,
    pub env: Env,
    /// Its parameters and captured variables at the start, which hold placeholders.
    pub inputs: State,
    pub placeholders: Range<Origin>,
    /// `None` until it has been analysed.
    pub summary: Option<Rc<Summary>>,
    pub is_running: bool,
    /// Set for a synthetic context that models the external caller of this entry point.
    pub entry: Option<Callable>,
}

/// What a function does with the taint of one context.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Summary {
    pub returns: bool,
    pub result: Value,
    /// Side effects: the taint added to its receiver, parameters and captured variables.
    pub outputs: State,
    /// The taint that remains in its inputs if it returns falsy (0) or truthy (1). `None` if it never does.
    pub left: [Option<State>; 2],
    /// The placeholders that it checks before it returns.
    pub checked: Checked,
}

/// A context bound to one call site.
pub(super) struct Invocation {
    pub summary: Option<Rc<Summary>>,
    placeholders: Range<Origin>,
    /// What the call passes for each placeholder.
    actuals: Vec<Flows>,
    call: Option<Place>,
}

impl Context {
    pub fn calling(entry: Callable) -> Self {
        let (function, inputs) = (entry.function, State::default());
        Self {
            function,
            env: Env::NONE,
            inputs,
            placeholders: 0..0,
            summary: None,
            is_running: false,
            entry: Some(entry),
        }
    }
}

impl Summary {
    /// The summary of a function that has no checks and no side effects.
    pub fn passing(inputs: &State, result: Value) -> Self {
        Self { returns: true, result, left: [Some(inputs.clone()), Some(inputs.clone())], ..Self::default() }
    }
}

impl Invocation {
    /// The callee's checks, translated from its placeholders to the caller's origins.
    pub fn checked(&self) -> Checked {
        let mut checked = Checked::default();
        let own = self.summary.iter().flat_map(|summary| summary.checked.entries());
        for &(origin, channels) in own.filter(|(origin, _)| self.placeholders.contains(origin)) {
            let passed = Value::of(self.actuals[(origin - self.placeholders.start) as usize].clone(), Vec::new());
            checked.note(&passed, channels, true);
        }
        checked
    }
}

impl Solver<'_> {
    /// Analyses a callee for `caller`, which is rerun whenever the callee's summary grows.
    pub(super) fn invoke(
        &mut self,
        caller: ContextId,
        callable: Callable,
        inputs: &State,
        call: Option<Place>,
    ) -> Invocation {
        if PRECISIONS.get(self.precision + 1).is_some_and(|(links, _)| *links <= self.graph.links()) {
            self.precision += 1;
            self.merged.clear();
        }
        let precision = PRECISIONS[self.precision].1;
        let (callable, (shape, mut actuals)) = self.choose(callable, inputs, precision);
        actuals.iter_mut().for_each(|flows| flows.thin(precision.flows));
        let id = self.context(callable.function, callable.env, shape);
        let (placeholders, within) = (self.contexts[id].placeholders.clone(), self.contexts[caller].function);
        for (into, flows) in placeholders.clone().zip(&actuals) {
            flows.iter().for_each(|&flow| self.graph.link(flow, into, within, call));
        }
        self.resolver.budget.spend(4 + actuals.iter().map(|flows| flows.len()).sum::<usize>());
        Invocation { summary: self.summary(id, caller), placeholders, actuals, call }
    }

    /// Substitutes the call site's actual flows for the placeholders in a summary's value.
    pub(super) fn instantiate(&mut self, invocation: &Invocation, value: &Value, event: Event) -> Value {
        let Invocation { placeholders, actuals, call, .. } = invocation;
        value.replace(&mut |flow, into| {
            let own = [Flow { step: START, ..flow }];
            let passed = if placeholders.contains(&flow.origin) {
                &actuals[(flow.origin - placeholders.start) as usize][..]
            } else {
                &own
            };
            for actual in passed {
                let channels = flow.channels & self.model.with_labels(self.batch, actual.channels);
                let passed = Flow { channels, doubt: flow.doubt.max(actual.doubt), ..*actual };
                let step = match *call {
                    _ if into.own.iter().any(|own| own.covers(&passed)) => continue,
                    Some(call) => self.graph.step(event, call, actual.step, flow.step),
                    None if flow.step == START => actual.step,
                    None => self.graph.then(actual.step, flow.step),
                };
                into.add(Flow { step, ..passed });
            }
            self.resolver.budget.spend(2 * passed.len());
        })
    }

    pub(super) fn context(&mut self, function: Ref, env: Env, shape: Shape) -> ContextId {
        let key = (function, env, shape);
        if let Some(&known) = self.by_shape.get(&key) {
            return known;
        }
        let (.., shape) = key;
        let (first, mut inputs, mut rest) = (self.graph.next_origin(), State::default(), &shape[..]);
        let parameters = &self.resolver.codebase.function(function).parameters;
        while let [(variable, ..), ..] = *rest {
            let parameter = parameters.iter().find(|it| it.variable == variable && it.span != Default::default());
            inputs.set(
                variable,
                self.placeholders(&mut rest, parameter.map(|it| Place { file: function.file, span: it.span })),
            );
        }
        let (id, placeholders) = (self.contexts.len(), first..self.graph.next_origin());
        self.contexts.push(Context {
            function,
            env,
            inputs,
            placeholders,
            summary: None,
            is_running: false,
            entry: None,
        });
        self.by_shape.insert((function, env, shape), id);
        self.by_function.entry(function).or_default().push(id);
        *self.counts.entry((function, self.general(env))).or_default() += 1;
        id
    }

    /// Builds a placeholder value from the first subtree of `shape`, and advances past it.
    fn placeholders(&mut self, shape: &mut &[(VariableId, u8, Key, Channels)], place: Option<Place>) -> Value {
        let (_, depth, _, channels) = shape[0];
        let (mut own, mut fields) = (Value::default(), Vec::new());
        own.add(Flow::starting(self.graph.placeholder(place), channels));
        *shape = &shape[1..];
        while let Some(&(_, _, key, _)) = shape.first().filter(|part| part.1 > depth) {
            fields.push((key, self.placeholders(shape, place)));
        }
        Value::of(own.own, fields)
    }

    /// Adds the channels of all single-channel rules. They are independent, so one context can serve them all.
    fn widened(&self, channels: Channels) -> Channels {
        let plain = self.wanted & !self.model.batches[self.batch].grouped();
        if channels == 0 { 0 } else { channels | plain }
    }

    /// The context for a call, with the flows of each part of its shape.
    fn choose(&mut self, callable: Callable, inputs: &State, precision: Precision) -> (Callable, (Shape, Vec<Flows>)) {
        let mut parts = Parts::new();
        add_parts(&mut parts, inputs, precision);
        let (general, shape) = (self.general(callable.env), self.shape(&mut parts, inputs));
        let count = self.counts.get(&(callable.function, general)).copied().unwrap_or_default();
        if count < precision.contexts || self.by_shape.contains_key(&(callable.function, callable.env, shape.0.clone()))
        {
            return (callable, shape);
        }
        let env = if count < MAX_WITH_RECEIVERS { callable.env } else { general };
        if parts.is_empty() {
            return (Callable { env, ..callable }, shape);
        }
        let mut merged = self.merged.remove(&(callable.function, env)).unwrap_or_default();
        add_parts(&mut merged, inputs, precision);
        let shape = self.shape(&mut merged, inputs);
        self.merged.insert((callable.function, env), merged);
        (Callable { env, ..callable }, shape)
    }

    /// Merges the inputs' channels into `parts`, and returns the shape with the flows of each part.
    fn shape(&self, parts: &mut Parts, inputs: &State) -> (Shape, Vec<Flows>) {
        let described = parts.iter_mut().map(|((variable, path), channels)| {
            let flows = inputs.value(*variable).map(|value| value.flows_at(path).clone()).unwrap_or_default();
            *channels |= self.widened(flows.iter().fold(0, |all, flow| all | flow.channels));
            ((*variable, path.len() as u8, path.last().copied().unwrap_or(Key::NONE), *channels), flows)
        });
        described.unzip()
    }

    /// Drops receiver classes from an environment, but keeps one that records functions passed as arguments.
    fn general(&self, env: Env) -> Env {
        if self.resolver.knows_call(env) { env } else { Env::NONE }
    }
}

/// Adds the inputs' access paths, breadth first. Those over the limit are dropped: merging them into their parent would
/// taint a whole object that only holds a reference.
fn add_parts(parts: &mut Parts, inputs: &State, precision: Precision) {
    for (variable, value) in inputs.held().iter().filter(|(_, value)| !value.is_clean()) {
        let mut count = parts.range((*variable, SmallVec::new())..(*variable + 1, SmallVec::new())).count();
        let mut pending = VecDeque::from([(SmallVec::new(), value)]);
        while let Some((path, value)) = pending.pop_front() {
            let key = (*variable, path);
            if !parts.contains_key(&key) {
                if count > precision.fields || count >= precision.parts && key.1.len() > 1 {
                    continue;
                }
                count += 1;
                parts.insert(key.clone(), 0);
            }
            let fields = value.fields().iter().filter(|_| key.1.len() < precision.depth);
            pending.extend(fields.map(|(name, field)| (key.1.iter().chain([name]).copied().collect(), field)));
        }
    }
}
