//! Abstract interpretation of one function: runs it once over taint values, and produces its summary.

mod calls;
mod checks;
mod expressions;
mod library;
mod marks;
mod rows;
mod schemas;
mod statements;
mod variables;

use rustc_hash::FxHashMap;

use super::contexts::Summary;
use super::doubt::Checked;
use super::graph::{Place, StepId};
use super::state::State;
use super::value::{Flow, Path, Value};
use super::{ContextId, Solver};
use crate::facts::{Body, ExprId, Function, MODULE, VariableId};
use crate::link::{Callable, Env, Ref, Resolver};
use crate::rule::Batch;
use crate::semantics::control::Join;
use crate::syntax::tree::Span;

/// A value's remaining taint if a call returns falsy (index 0) or truthy (1). `None` if that outcome is impossible.
type Outcomes = [Option<Value>; 2];

struct Frame<'s, 'a> {
    solver: &'s mut Solver<'a>,
    resolver: &'a Resolver<'a>,
    options: &'a Batch,
    id: ContextId,
    at: Ref,
    env: Env,
    body: &'a Body,
    function: &'a Function,
    /// Whether spec rows make any of its expressions a source.
    has_sources: bool,
    /// The span of the argument or assignment being evaluated.
    span: Span,

    /// `None` where the code cannot be reached.
    state: Option<State>,
    jumps: Jumps,
    result: Value,
    left: [Option<State>; 2],
    checked: Checked,
    /// The taint that each propagator match has read from its `from`.
    carried: FxHashMap<u32, Value>,
    /// For each call of a validator: its arguments, and the taint that remains in each on either outcome.
    validated: FxHashMap<ExprId, Vec<(ExprId, Outcomes)>>,
    /// The access path that each variable aliases. `aliased` is the reverse index, by root variable.
    aliases: FxHashMap<VariableId, (VariableId, Path)>,
    aliased: FxHashMap<VariableId, Vec<VariableId>>,
}

/// The states at pending jumps, joined until their targets are reached.
#[derive(Default)]
struct Jumps {
    returned: Option<State>,
    /// By throwing, or by ending the program.
    aborted: Option<State>,
    broken: Option<State>,
    continued: Option<State>,
    /// Within a `try`, every state from which something may be thrown.
    thrown: Option<Option<State>>,
}

pub(super) fn run(solver: &mut Solver, id: ContextId) -> Summary {
    let (resolver, context) = (solver.resolver, &solver.contexts[id]);
    let (at, env, mut state) = (context.function, context.env, context.inputs.clone());
    solver.read_cells(id, &mut state);
    let (body, options) = (resolver.codebase.body(at.file), &solver.model.batches[solver.batch]);
    let (function, state) = (body.function(at.id), Some(state));
    Frame {
        has_sources: solver.starts.functions.contains(&at),
        span: function.span,
        solver,
        resolver,
        options,
        id,
        at,
        env,
        body,
        function,
        state,
        jumps: Default::default(),
        result: Default::default(),
        left: Default::default(),
        checked: Default::default(),
        carried: Default::default(),
        validated: Default::default(),
        aliases: Default::default(),
        aliased: Default::default(),
    }
    .run()
}

impl Frame<'_, '_> {
    fn run(mut self) -> Summary {
        let before = self.solver.graph.last_step();
        self.evaluate(self.function.prologue);
        let since = self.solver.graph.last_step();
        let value = self.evaluate(self.function.body);
        if self.function.gives_last_value {
            self.result.join(value);
            self.note_outcome(crate::facts::NOTHING);
        } else {
            self.note_outcome(crate::facts::FALSE);
        }
        let mut last = self.state.take();
        last.join(self.jumps.returned.take());
        let returns = last.is_some();
        last.iter().for_each(|state| self.checked.join(state.checked.clone()));
        // A function that returns tainted data and never throws rejects nothing, so its checks do not count.
        if self.jumps.aborted.is_none() && !self.result.is_clean() && !self.function.returns_error {
            self.checked = Checked::default();
        }
        last.join(self.jumps.aborted.take());
        let last = last.unwrap_or_default();

        self.run_inner_functions(&last);
        self.solver.write_cells(self.id, &last, since);
        let outputs = self.outputs(&last, before, since);
        Summary { returns, result: self.result.with_length(None), outputs, left: self.left, checked: self.checked }
    }

    /// The side effects that the caller sees. Taint moved by the prologue counts only for the receiver.
    fn outputs(&self, last: &State, before: StepId, since: StepId) -> State {
        let mut outputs = State::default();
        for (id, value) in last.held() {
            let variable = self.body.variable(*id);
            let is_passed = variable.parameter.and_then(|index| self.function.parameters.get(index as usize));
            let is_seen =
                is_passed.is_some_and(|it| it.is_reference || !variable.is_reassigned) || variable.is_receiver;
            if is_seen || variable.owner != self.at.id {
                let since = if variable.is_receiver { before } else { since };
                outputs.set(
                    *id,
                    value
                        .map(|flow| if flow.step > since { flow } else { Flow { channels: 0, ..flow } })
                        .with_length(None),
                );
            }
        }
        outputs
    }

    /// Analyses nested named functions with the final state, since they may run later. Top-level functions read the
    /// module's variables through cells instead.
    fn run_inner_functions(&mut self, last: &State) {
        if self.at.id == MODULE || !self.function.has_closures || last.held().is_empty() {
            return;
        }
        self.state = Some(last.clone());
        let inner = (self.at.id + 1..).zip(&self.body.functions[self.at.id as usize + 1..]);
        for (id, function) in inner.take_while(|(_, function)| function.parent >= self.at.id) {
            let captured = if function.parent == self.at.id && !function.is_anonymous {
                self.captured(self.at.at(id))
            } else {
                State::default()
            };
            if !captured.held().is_empty() {
                self.solver.invoke(self.id, Callable::of(self.at.at(id), self.env), &captured, None);
            }
        }
    }

    fn place(&self, span: Span) -> Place {
        Place { file: self.at.file, span }
    }
}
