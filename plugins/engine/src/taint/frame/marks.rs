//! What sources, sanitizers, propagators and sinks do to the value of an expression that they match.

use super::Frame;
use crate::facts::{Expr, ExprId, Key, Mark, NOTHING, SpecId};
use crate::link::{Env, Object};
use crate::rule::{Channels, DIRECT};
use crate::semantics::control::Join;
use crate::syntax::tree::Span;
use crate::taint::value::{Flow, Value};
use crate::taint::{Doubt, Sink};

impl Frame<'_, '_> {
    /// `value` is that of `marked`.
    pub(super) fn apply_marks(&mut self, marked: ExprId, marks: &[Mark], mut value: Value) -> Value {
        for mark in marks {
            let channels = self.solver.channels_of(mark.spec());
            match *mark {
                _ if channels == 0 || self.state.is_none() => {}
                Mark::To(spec, number) => value.join(self.deliver(spec, number, marked)),
                // `to` may have been evaluated before `from`, as in `list.add(item)`.
                Mark::Propagation(spec, number, ref targets) => {
                    targets.iter().for_each(|&target| value.join(self.deliver(spec, number, target)));
                }
                Mark::Source(spec, _) if self.solver.specs.rule(spec).is_builtin() && self.is_own_request(marked) => {}
                Mark::Source(spec, span) => {
                    let taint = self.originate(spec, span, &value);
                    taint.own.iter().for_each(|&flow| value.add(flow));
                }
                Mark::SourceVariable(spec, span) => {
                    let taint = self.originate(spec, span, &value);
                    let taint = self.through(span, &taint);
                    self.add_to(marked, taint);
                }
                Mark::Handlers(spec, span) => self.run_handlers(marked, spec, span),
                Mark::Sanitizer(_, is_by_name) if value.is_clean() || is_by_name && self.is_own_call(marked) => {}
                Mark::Sanitizer(spec, _) if self.solver.specs.sanitizer(spec).is_partial => {
                    value = value.doubted_for(Doubt::Checked, |_| channels)
                }
                Mark::Sanitizer(..) => value = self.cleared(&value, channels),
                Mark::SanitizedVariable(_) => self.clear(marked, channels),
                Mark::From(spec, number) => self.pick_up(spec, number, channels, &value.whole()),
                Mark::Sink(spec, span, call) if !value.is_clean() => {
                    self.check_sink(self.sink(spec, span), call, &value.whole())
                }
                Mark::Sink(..) | Mark::Guard(..) => {}
            }
        }
        value
    }

    /// Whether an expression is a call of the project's own code, which is judged by its body and not by its name.
    pub(super) fn is_own_call(&self, id: ExprId) -> bool {
        match self.body.bare(id) {
            (id, Expr::Call(_)) => {
                let targets = self.resolver.targets(self.at.at(id), self.env);
                targets.is_own() && targets.classes.iter().all(|(_, constructors)| !constructors.is_empty())
            }
            (_, Expr::Check(check)) => self.is_own_call(check.comparison),
            _ => false,
        }
    }

    /// Whether an expression reads a parameter that is named like a request, but whose type is an interface of the
    /// project. That is typical of a client's outgoing request, which is no source.
    fn is_own_request(&self, id: ExprId) -> bool {
        let object = if let Expr::Field(object, _) = *self.body.bare(id).1 { object } else { id };
        let Expr::Variable(variable) = *self.body.bare(object).1 else { return false };
        let variable = self.body.variable(variable);
        let declared = variable.declared_type.filter(|_| variable.is_request && variable.parameter.is_some());
        let is_own = |object: &Object| {
            matches!(*object, Object::Instance(class)
                if self.resolver.codebase.class(class).is_interface
                    && self.resolver.codebase.class(class).name != Key::NONE
                    && !self.resolver.lineage(class).is_open)
        };
        declared.is_some_and(|written| {
            let objects = self.resolver.objects(self.at.at(written), Env::NONE);
            !objects.is_empty() && objects.iter().all(is_own)
        })
    }

    /// The taint that a source starts, unless it requires labels that the value lacks.
    fn originate(&mut self, spec: SpecId, span: Span, value: &Value) -> Value {
        let (channels, mut taint) = (self.solver.channels_of(spec), Value::default());
        if let Some(requirement) = &self.solver.specs.source(spec).requires {
            let (rule, whole) = (self.solver.model.rule_of(spec), value.whole());
            if !rule.meets(requirement, whole.channels()) {
                return taint;
            }
            // It only relabels taint, so the trace still starts where that did.
            for flow in whole.own.iter().filter(|flow| flow.channels & rule.wanted_by(requirement) != 0) {
                taint.add(Flow { channels: channels | flow.channels & DIRECT, ..*flow });
            }
        }
        if taint.is_clean() {
            let origin = self.solver.graph.source(spec, self.place(span), self.solver.specs.source(spec).is_local);
            taint.add(Flow::starting(origin, channels | DIRECT));
        }
        taint
    }

    /// Runs the functions that an expression names or lists, as a framework would.
    fn run_handlers(&mut self, marked: ExprId, spec: SpecId, span: Span) {
        let taint = self.originate(spec, span, &Value::default());
        let objects = self.resolver.objects(self.at.at(marked), self.env);
        let listed = self.resolver.items(&objects, None);
        let nested = self.resolver.items(&listed, None);
        for handler in objects.iter().chain(&listed).chain(&nested).filter_map(|object| object.callable()) {
            let count = usize::from(self.solver.specs.source(spec).parameters.unwrap_or_default());
            let mut inputs = self.captured(handler.function);
            let parameters = self.resolver.codebase.function(handler.function).parameters.iter();
            parameters.take(count).for_each(|parameter| inputs.set(parameter.variable, taint.clone()));
            self.solver.invoke(self.id, handler, &inputs, None);
        }
    }

    fn pick_up(&mut self, spec: SpecId, number: u32, channels: Channels, taint: &Value) {
        let (propagator, rule) = (self.solver.specs.propagator(spec), self.solver.model.rule_of(spec));
        if !taint.is_clean()
            && propagator.requires.as_ref().is_none_or(|requirement| rule.meets(requirement, taint.channels()))
        {
            let given = |own: Channels| propagator.label.filter(|_| own != 0).map_or(own, |label| rule.channel(label));
            let taint =
                taint.map(|flow| Flow { channels: given(flow.channels & channels) | flow.channels & DIRECT, ..flow });
            self.carried.entry(number).or_default().join(taint);
        }
    }

    fn deliver(&mut self, spec: SpecId, number: u32, target: ExprId) -> Value {
        let taint = self.carried.get(&number).cloned().unwrap_or_default();
        if self.solver.specs.propagator(spec).taints_variable {
            let stored = self.through(Span::default(), &taint);
            self.add_to(target, stored);
        }
        taint
    }

    pub(super) fn sink(&self, spec: SpecId, span: Span) -> Sink {
        Sink { place: self.place(span), spec, must_be_built: false }
    }

    /// Records the flows that reach a sink. `call` is a call matched only by name: no sink if the project defines it.
    pub(super) fn check_sink(&mut self, sink: Sink, call: ExprId, taint: &Value) {
        let spec = sink.spec;
        let (requirement, rule) = (&self.solver.specs.sink(spec).requires, self.solver.model.rule_of(spec));
        let channels = taint.channels() & rule.channels;
        if channels == 0 || !rule.meets(requirement, channels) || call != NOTHING && self.is_own_call(call) {
            return;
        }
        let wanted = Some(rule.wanted_by(requirement) & channels).filter(|&wanted| wanted != 0).unwrap_or(channels);
        let (within, known) = (self.at, self.solver.hits.entry(sink).or_default());
        for &flow in taint.own.iter().filter(|flow| flow.channels & wanted != 0) {
            if known.iter().all(|(own, _)| own.origin != flow.origin || own.doubt > flow.doubt) {
                known.push((flow, within));
            }
        }
    }
}
