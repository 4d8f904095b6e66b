//! A function is analysed once for each *shape* of taint that enters it, whoever calls it and from whichever source.

use std::ops::Range;
use std::rc::Rc;

use super::graph::{Event, Origin, Place, START};
use super::state::State;
use super::value::{Flow, Flows, Value};
use super::{ContextId, Solver};
use crate::facts::{Key, VariableId};
use crate::link::{Callable, Env, Ref};
use crate::rule::{Channels, DIRECT};

/// Of one input. A larger one is taken with less of its depth.
const MAX_PARTS: usize = 32;
/// A function with more contexts takes its inputs as wholes. One with twice as many takes them all as tainted, and no
/// longer keeps apart the subclasses that it runs for.
const MAX_CONTEXTS: usize = 12;

/// Each part of each input: its variable, its depth, its key and its channels.
pub(super) type Shape = Vec<(VariableId, u8, Key, Channels)>;

pub(super) struct Context {
    pub function: Ref,
    pub env: Env,
    /// Its parameters and captured variables at the start, which hold placeholders.
    pub inputs: State,
    pub placeholders: Range<Origin>,
    /// `None` until it has been analysed.
    pub summary: Option<Rc<Summary>>,
    pub is_running: bool,
}

/// What a function does with the taint of one context.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Summary {
    pub returns: bool,
    pub result: Value,
    /// What it adds to its receiver, its parameters and the variables that it captures.
    pub outputs: State,
    /// What is left of its inputs when it returns something false, and something true. `None` if it never does.
    pub left: [Option<State>; 2],
}

/// A context as one call uses it.
pub(super) struct Invocation {
    pub summary: Option<Rc<Summary>>,
    placeholders: Range<Origin>,
    /// What the call passes for each placeholder.
    actuals: Vec<Flows>,
    call: Option<Place>,
}

impl Summary {
    /// Of a function that checks and changes nothing.
    pub fn passing(inputs: &State, result: Value) -> Self {
        Self { returns: true, result, outputs: State::default(), left: [Some(inputs.clone()), Some(inputs.clone())] }
    }
}

impl Solver<'_> {
    /// Runs a function for `caller`, who is run again whenever its summary grows.
    pub(super) fn invoke(
        &mut self,
        caller: ContextId,
        callable: Callable,
        inputs: &State,
        call: Option<Place>,
    ) -> Invocation {
        let (callable, (shape, actuals)) = self.choose(callable, inputs);
        let id = self.context(callable.function, callable.env, shape);
        let (placeholders, within) = (self.contexts[id].placeholders.clone(), self.contexts[caller].function);
        for (into, flows) in placeholders.clone().zip(&actuals) {
            flows.iter().for_each(|&flow| self.graph.link(flow, into, within, call));
        }
        self.resolver.budget.spend(4 + actuals.iter().map(Flows::len).sum::<usize>());
        Invocation { summary: self.summary(id, caller), placeholders, actuals, call }
    }

    /// A value of a summary, with what the call passed in the place of the placeholders.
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
                let step = match *call {
                    Some(call) => self.graph.step(event, call, actual.step, flow.step),
                    None if flow.step == START => actual.step,
                    None => self.graph.then(actual.step, flow.step),
                };
                into.add(Flow { origin: actual.origin, step, channels });
            }
            self.resolver.budget.spend(2 * passed.len());
        })
    }

    pub(super) fn context(&mut self, function: Ref, env: Env, shape: Shape) -> ContextId {
        if let Some(&known) = self.by_shape.get(&(function, env, shape.clone())) {
            return known;
        }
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
        self.contexts.push(Context { function, env, inputs, placeholders, summary: None, is_running: false });
        self.by_shape.insert((function, env, shape), id);
        self.by_function.entry(function).or_default().push(id);
        *self.counts.entry((function, self.general(env))).or_default() += 1;
        id
    }

    /// Builds the value whose parts start a shape, and moves past them.
    fn placeholders(&mut self, shape: &mut &[(VariableId, u8, Key, Channels)], place: Option<Place>) -> Value {
        let (_, depth, _, channels) = shape[0];
        let (mut own, mut fields) = (Value::default(), Vec::new());
        own.add(Flow { origin: self.graph.placeholder(place), step: START, channels });
        *shape = &shape[1..];
        while let Some(&(_, _, key, _)) = shape.first().filter(|part| part.1 > depth) {
            fields.push((key, self.placeholders(shape, place)));
        }
        Value::of(own.own, fields)
    }

    /// A rule with one channel gets the same summary whether or not it is asked for, so one context serves them all.
    fn widened(&self, channels: Channels) -> Channels {
        let plain = self.wanted & !self.model.batches[self.batch].grouped();
        if channels == 0 { 0 } else { channels | plain }
    }

    /// The context for a call, with the flows of each part of its shape.
    fn choose(&self, callable: Callable, inputs: &State) -> (Callable, (Shape, Vec<Flows>)) {
        fn describe(variable: VariableId, depth: u8, key: Key, value: &Value, into: &mut (Shape, Vec<Flows>)) {
            into.0.push((variable, depth, key, value.channels()));
            into.1.push(value.own.clone());
            value.fields().iter().for_each(|(key, field)| describe(variable, depth + 1, *key, field, into));
        }
        let tainted = || inputs.held().iter().filter(|(_, value)| !value.is_clean());
        let at_depth = |depth: usize| {
            let mut described: (Shape, _) = Default::default();
            for (variable, value) in tainted() {
                let fitting =
                    (0..=depth).rev().map(|depth| value.clone().truncated(depth)).find(|it| it.size() <= MAX_PARTS);
                describe(*variable, 0, Key::NONE, &fitting.unwrap_or_default(), &mut described);
            }
            described.0.iter_mut().for_each(|part| part.3 = self.widened(part.3));
            described
        };
        let general = Callable { env: self.general(callable.env), ..callable };
        let count = self.counts.get(&(callable.function, general.env)).copied().unwrap_or_default();
        let is_known = |shape: &Shape| self.by_shape.contains_key(&(callable.function, callable.env, shape.clone()));
        for (depth, most) in [(3, MAX_CONTEXTS), (0, 2 * MAX_CONTEXTS)] {
            let described = at_depth(depth);
            if count < most || is_known(&described.0) {
                return (callable, described);
            } else if described.0.is_empty() {
                return (general, described);
            }
        }
        let function = self.resolver.codebase.function(callable.function);
        let mut variables: Vec<_> =
            function.parameters.iter().map(|it| it.variable).chain(tainted().map(|it| it.0)).collect();
        variables.sort_unstable();
        variables.dedup();
        let channels = tainted().fold(DIRECT, |all, (_, value)| all | self.widened(value.whole().channels()));
        (
            general,
            variables
                .into_iter()
                .map(|variable| ((variable, 0, Key::NONE, channels), inputs.get(variable).whole().own))
                .unzip(),
        )
    }

    /// Without what it knows of receivers. Which functions a call has passed must not be forgotten.
    fn general(&self, env: Env) -> Env {
        if self.resolver.knows_call(env) { env } else { Env::NONE }
    }
}
