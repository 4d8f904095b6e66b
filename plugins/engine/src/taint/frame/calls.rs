//! Propagates taint through calls to the project's own code, by applying the summaries of the possible callees.

use super::{Frame, Outcomes};
use crate::facts::{Argument, Call, CallModel, Expr, ExprId, Harmless, Key, MODULE, NOTHING, Passing};
use crate::link::{Callable, Env, Given, Ref, Take, pair};
use crate::rule::DIRECT;
use crate::semantics::control::Join;
use crate::syntax::languages::Modules;
use crate::syntax::tree::Span;
use crate::taint::graph::{Event, Place};
use crate::taint::state::State;
use crate::taint::value::{Flow, Value};
use crate::taint::{Doubt, Topic};

/// A call with more possible callees than this gets `Doubt::Dispatched`.
const MAX_SURE_TARGETS: usize = 4;

/// A call's evaluated receiver and arguments.
#[derive(Clone, Default)]
pub(super) struct Operands {
    /// In `receiver.method(...)`.
    pub receiver: Option<(ExprId, Value)>,
    pub arguments: Vec<Argument>,
    pub values: Vec<Value>,
}

/// The joined effects of a call's possible callees.
#[derive(Default)]
struct Effects {
    result: Value,
    /// Whether some callee is known to return, and whether some callee has no summary yet.
    returns: bool,
    is_pending: bool,
    /// For each argument, the taint that remains if the call returns false or true.
    left: Vec<Outcomes>,
}

impl Operands {
    /// The taint of all the arguments, as one.
    pub fn given(&self) -> Value {
        let mut all = Value::default();
        self.values.iter().for_each(|value| all.join(value.whole()));
        all
    }

    fn doubted(&self, doubt: Doubt) -> Self {
        let receiver = self.receiver.clone().map(|(place, value)| (place, value.doubted(doubt)));
        let values = self.values.iter().map(|value| value.clone().doubted(doubt)).collect();
        Self { receiver, arguments: self.arguments.clone(), values }
    }

    fn is_clean(&self) -> bool {
        self.values.iter().chain(self.receiver.as_ref().map(|(_, value)| value)).all(Value::is_clean)
    }

    /// An argument by its index, or the receiver for `None`.
    fn get(&self, argument: Option<usize>) -> Option<(ExprId, &Value)> {
        match argument {
            Some(index) => Some((self.arguments[index].value, &self.values[index])),
            None => self.receiver.as_ref().map(|(place, value)| (*place, value)),
        }
    }
}

impl Frame<'_, '_> {
    pub(super) fn call(&mut self, id: ExprId, call: &Call) -> Value {
        let values = Vec::with_capacity(call.arguments.len());
        let mut operands = Operands { receiver: None, arguments: call.arguments.clone(), values };
        let callee = self.callee(call.callee, &mut operands.receiver);
        for argument in &call.arguments {
            self.span = if argument.span == Span::default() { call.span } else { argument.span };
            operands.values.push(self.evaluate(argument.value));
        }
        let called = if call.sinks.is_empty() { Value::default() } else { callee.whole() };
        let mut result = if self.state.is_none() {
            return Value::default();
        } else if callee.is_clean() && operands.is_clean() && !self.may_fetch(call) {
            self.use_library(id, call, callee, &operands)
        } else {
            self.dispatch_with_rows(id, call, callee, &operands)
        };
        if let (CallModel::Getter(name), Some((object, _))) = (call.model, &operands.receiver) {
            result = self.constrained(*object, name, result);
            result.join(self.read_record(*object, name));
        }
        // A call that is a sink is reached by its arguments, whatever it returns.
        let sinks = call.sinks.iter().fold(0, |all, &spec| all | self.solver.channels_of(spec));
        if sinks != 0
            && !operands.is_clean()
            && !(self.is_own_call(id) && call.sinks.iter().all(|&it| self.solver.specs.rule(it).is_builtin()))
        {
            result.join(operands.given().without(!sinks));
            result.join(called.without(!sinks));
        }
        if call.may_exit && self.state.is_some() && self.resolver.exits(self.at.at(id)) {
            self.abort();
        }
        result
    }

    /// Runs callbacks or inline closures, with `values` as their first arguments.
    pub(super) fn run_callbacks(&mut self, callbacks: &[Callable], values: Vec<Value>, call: Option<Place>) -> Value {
        let argument = Argument::of(Passing::Position, NOTHING);
        self.run_each(callbacks, &Operands { receiver: None, arguments: vec![argument; values.len()], values }, call)
    }

    /// Runs getters, or setters if there is a `value`.
    pub(super) fn run_accessors(
        &mut self,
        accessors: &[Callable],
        receiver: (ExprId, Value),
        value: Option<Value>,
    ) -> Value {
        let arguments = Vec::from_iter(value.is_some().then_some(Argument::of(Passing::Position, NOTHING)));
        self.run_each(accessors, &Operands { receiver: Some(receiver), arguments, values: Vec::from_iter(value) }, None)
    }

    /// Runs each function and joins the results. The code after them stays reachable even if none returns.
    pub(super) fn run_each(&mut self, functions: &[Callable], operands: &Operands, call: Option<Place>) -> Value {
        let mut effects = Effects::default();
        functions.iter().for_each(|&function| self.run_function(function, operands, call, false, &mut effects));
        effects.result
    }

    /// Evaluates the callee. A method has its receiver's taint, and the receiver is also stored in `receiver`.
    fn callee(&mut self, id: ExprId, receiver: &mut Option<(ExprId, Value)>) -> Value {
        match *self.body.expr(id) {
            Expr::Marked(inner, ref marks) => {
                let value = self.callee(inner, receiver);
                self.apply_marks(inner, marks, value)
            }
            Expr::Spelt(inner, ..) | Expr::Harmless(inner, _) if matches!(self.body.bare(inner).1, Expr::Field(..)) => {
                self.callee(inner, receiver)
            }
            Expr::Field(object, key) => {
                let value = &receiver.insert((object, self.evaluate(object))).1.clone();
                // A method of `self` or a module's function does not inherit the taint of sibling fields.
                let is_apart = |variable| self.body.variable(variable).is_receiver || self.body.is_import(variable);
                let place = if value.is_clean() { None } else { self.locate(object) };
                if place.is_some_and(|(variable, path)| path.is_empty() && is_apart(variable)) && value.own.is_empty() {
                    return value.part(Some(key));
                }
                let mut whole = value.whole();
                whole.join(value.field(key).cloned().unwrap_or_default());
                whole
            }
            _ => self.evaluate(id),
        }
    }

    /// Whether a call with clean operands may still produce taint, from a source or a captured variable.
    fn may_fetch(&self, call: &Call) -> bool {
        let is_tainted_name = |id: ExprId| match *self.body.bare(id).1 {
            Expr::Variable(variable) => self.solver.tainted_names.contains(&self.body.variable(variable).name),
            _ => false,
        };
        let is_local = match *self.body.bare(call.callee).1 {
            Expr::Variable(variable) if self.body.variable(variable).parameter.is_some() => self.env != Env::NONE,
            Expr::Variable(variable) => {
                self.body.variable(variable).is_declared
                    && self.state.as_ref().is_some_and(|state| !state.held().is_empty())
                    && (self.at.id == MODULE || self.body.variable(variable).owner != MODULE)
            }
            _ => false,
        };
        is_local
            || self.solver.tainted_names.contains(&call.name)
            || self.body.names_behind(call.callee).iter().any(|name| self.solver.tainted_names.contains(name))
            || call.arguments.iter().any(|it| is_tainted_name(it.value))
    }

    fn dispatch_with_rows(&mut self, id: ExprId, call: &Call, callee: Value, operands: &Operands) -> Value {
        let targets = self.resolver.targets(self.at.at(id), self.env);
        let rows = self.resolver.rows_of_call(self.at.at(id), &targets.apis);
        if rows.is_empty() || operands.is_clean() {
            return self.dispatch(id, call, callee, operands);
        }
        // For the rules that a spec row covers, the row replaces analysis of the callee's body.
        let (settled, mut passed) = (self.check_rows(id, call, &rows, operands), operands.clone());
        if targets.is_own() {
            passed.values = passed.values.into_iter().map(|value| value.without(settled)).collect();
        }
        let result = self.dispatch(id, call, callee, &passed);
        self.apply_rows(id, call, &rows, operands, result)
    }

    fn dispatch(&mut self, id: ExprId, call: &Call, callee: Value, operands: &Operands) -> Value {
        let (targets, place) = (self.resolver.targets(self.at.at(id), self.env), Some(self.place(call.span)));
        let (is_found, codebase) = (targets.all().next().is_some(), self.resolver.codebase);
        // No attacker controls a test's arguments, so its calls to production code are treated as library calls.
        let leaves_test = codebase.outline(self.at.file).is_test
            && targets.all().any(|it| !codebase.outline(it.function.file).is_test);
        let is_near = |it: Callable| {
            self.solver.is_in_scope(it.function) || it.function.file == self.at.file && operands.is_clean()
        };
        if leaves_test || is_found && !self.solver.is_in_scope(self.at) && !targets.all().any(is_near) {
            return self.use_library(id, call, callee, operands);
        }
        if !operands.is_clean() && (is_found || targets.is_unknown && codebase.has_function(call.name)) {
            *self.solver.calls.entry(self.place(call.span)).or_default() |= is_found;
        }
        let mut effects = Effects::default();
        // A tainted receiver of unknown class is probably a library's, so guessed callees need a tainted argument.
        let is_followed = !targets.is_unknown || operands.values.iter().any(|value| !value.is_clean());
        let doubted = (targets.functions.len() > MAX_SURE_TARGETS).then(|| operands.doubted(Doubt::Dispatched));
        for &function in targets.functions.iter().filter(|_| is_followed) {
            self.run_function(
                self.resolver.entered(function, self.at.at(id), self.env),
                doubted.as_ref().unwrap_or(operands),
                place,
                false,
                &mut effects,
            );
        }
        for (class, constructors) in &targets.classes {
            let operands = Operands { receiver: None, ..operands.clone() };
            constructors
                .iter()
                .for_each(|&constructor| self.run_function(constructor, &operands, place, true, &mut effects));
            let object = self.plain_object(*class, &operands, !constructors.is_empty());
            effects.result.join(object);
            effects.returns |= constructors.is_empty();
        }
        let mut result = effects.result;
        if !targets.classes.is_empty() && targets.classes.iter().all(|&(class, _)| self.resolver.is_enum_class(class)) {
            return result.without(self.solver.model.harmless_to(self.solver.batch, Harmless::Closed));
        }
        // If the project defines this method, the collection model that its name suggested is wrong.
        let is_misread = is_found && !targets.is_unknown && matches!(call.model, CallModel::Append | CallModel::Absorb);
        if !targets.is_own() && !is_misread {
            result.join(self.use_library(id, call, callee, operands));
            return result;
        }
        if !effects.returns && (effects.is_pending || call.may_exit) {
            self.abort();
        }
        // Taint that a rule put on the callee itself passes to the result.
        let receiver = operands.receiver.as_ref().map(|(_, value)| value.whole()).unwrap_or_default();
        callee
            .own
            .iter()
            .filter(|it| receiver.own.iter().all(|own| own.origin != it.origin))
            .for_each(|&flow| result.add(flow));
        result.join(callee.field(Key::RESULT).cloned().unwrap_or_default());
        self.forget_positions(operands);
        self.note_validation(id, operands, effects.left);
        result
    }

    /// The taint of a new object from the arguments that no constructor in the project receives.
    fn plain_object(&self, class: Ref, operands: &Operands, has_constructor: bool) -> Value {
        let is_field =
            |it: &Argument| matches!(it.passing, Passing::Keyword(key) if self.resolver.declares(class, key));
        let (mut object, takes_fields) = (Value::default(), operands.arguments.iter().any(is_field));
        for (argument, value) in operands.arguments.iter().zip(&operands.values).filter(|(_, value)| !value.is_clean())
        {
            object.join(match argument.passing {
                Passing::Block => value.clone(),
                _ if has_constructor => continue,
                Passing::Keyword(key) if takes_fields => value.clone().under(Some(key)),
                Passing::SpreadKeywords => value.clone(),
                _ => value.whole(),
            });
        }
        object
    }

    fn run_function(
        &mut self,
        callable: Callable,
        operands: &Operands,
        call: Option<Place>,
        constructs: bool,
        effects: &mut Effects,
    ) {
        let function = self.resolver.codebase.function(callable.function);
        // Indirect taint on the receiver (from a library call or a merged value) may be in none of its fields, so it
        // bypasses the callee's body.
        let is_loose = |flow: &Flow| flow.channels & DIRECT == 0;
        if let Some((place, receiver)) = operands.receiver.as_ref().filter(|(_, value)| value.own.iter().any(is_loose))
        {
            let mut loose = Value::default();
            receiver.own.iter().filter(|flow| is_loose(flow)).for_each(|&flow| loose.add(flow));
            if self.resolver.gives_data(callable) {
                effects.result.join(loose.as_one_field());
            }
            let is_kept = |flow: &Flow| !loose.own.contains(flow);
            let receiver = receiver.map(|flow| if is_kept(&flow) { flow } else { Flow { channels: 0, ..flow } });
            let operands = Operands { receiver: Some((*place, receiver)), ..operands.clone() };
            return self.run_function(callable, &operands, call, constructs, effects);
        }
        let pairs = if operands.is_clean() && !self.solver.leaky.contains_key(&callable.function) {
            Vec::new()
        } else {
            pair(self.resolver.codebase, callable, &operands.arguments)
        };
        let mut inputs = self.captured(callable.function);
        for given in &pairs {
            if let Some((_, value)) = operands.get(given.argument).filter(|(_, value)| !value.is_clean()) {
                let value = if let Take::Part(key) = given.take { value.part(key) } else { value.clone() };
                inputs.add(given.variable, value.under(given.under));
            }
        }
        let is_wrapper = callable.env != Env::NONE && call.is_some() && self.resolver.knows_call(callable.env);
        if inputs.held().is_empty() && !is_wrapper && !self.solver.leaky.contains_key(&callable.function) {
            self.solver.watch(Topic::Leak(callable.function), self.id);
            effects.returns = true;
            return self.note_left(effects, operands, &[], &[Some(State::default()), Some(State::default())]);
        }
        let invocation = self.solver.invoke(self.id, callable, &inputs, call);
        let Some(summary) = invocation.summary.clone() else { return effects.is_pending = true };
        effects.returns |= summary.returns;
        self.state.iter_mut().for_each(|state| state.checked.join(invocation.checked()));
        if !constructs || self.resolver.codebase.modules() == Modules::Script {
            effects.result.join(self.solver.instantiate(&invocation, &summary.result, Event::Returned));
        }
        for (variable, output) in summary.outputs.held() {
            let output = self.solver.instantiate(&invocation, output, Event::Passed);
            let is_visible = callable.function.file == self.at.file
                && function.captures.contains(variable)
                && (self.body.variable(*variable).owner == self.at.id || self.function.captures.contains(variable));
            if constructs && function.receiver == Some(*variable) {
                effects.result.join(output);
            } else if is_visible {
                self.state.iter_mut().for_each(|state| state.add(*variable, output.clone()));
            } else if function.resolves_promise == Some(*variable) {
                effects.result.join(output.whole());
            } else {
                for given in pairs.iter().filter(|given| given.variable == *variable && given.take == Take::All) {
                    let output =
                        given.under.map_or(Some(&output), |key| output.field(key)).cloned().unwrap_or_default();
                    operands.get(given.argument).into_iter().for_each(|(place, _)| self.add_to(place, output.clone()));
                }
            }
        }
        self.note_left(effects, operands, &pairs, &summary.left);
    }

    /// Records each argument's remaining taint. One that is not bound directly to a parameter keeps all of it.
    fn note_left(&self, effects: &mut Effects, operands: &Operands, pairs: &[Given], left: &[Option<State>; 2]) {
        effects.left.resize(operands.values.len(), Default::default());
        for (index, value) in operands.values.iter().enumerate().filter(|(_, value)| !value.is_clean()) {
            let given =
                pairs.iter().find(|it| it.argument == Some(index) && it.take == Take::All && it.under.is_none());
            for (all, own) in effects.left[index].iter_mut().zip(left) {
                all.join(
                    own.as_ref().map(|state| given.map_or_else(|| value.clone(), |given| state.get(given.variable))),
                );
            }
        }
    }

    /// Applies the sanitizing that holds on every return, and saves for `assume` what depends on the result.
    fn note_validation(&mut self, id: ExprId, operands: &Operands, left: Vec<Outcomes>) {
        let mut depending = Vec::new();
        for ((argument, value), outcomes) in operands.arguments.iter().zip(&operands.values).zip(left) {
            let takes_away =
                |left: &Value| left.size() != value.size() || value.whole().channels() & !left.whole().channels() != 0;
            let mut always = outcomes[0].clone();
            always.join(outcomes[1].clone());
            if let Some(always) = always.filter(takes_away) {
                self.restrict(argument.value, &always);
            }
            if outcomes[0] != outcomes[1] && outcomes.iter().flatten().any(takes_away) {
                depending.push((argument.value, outcomes));
            }
        }
        if depending.is_empty() {
            self.validated.remove(&id)
        } else {
            self.validated.insert(id, depending)
        };
    }
}
