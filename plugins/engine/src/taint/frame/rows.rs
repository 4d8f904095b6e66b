//! Applies spec rows (the models of library APIs) to the calls and fields that they match.

use super::Frame;
use super::calls::Operands;
use crate::facts::{Call, Expr, ExprId, Handling, Harmless, Key, NOTHING, Passing};
use crate::link::Resolver;
use crate::rule::rows::{Effect, Row, Slot, Subject};
use crate::rule::{Channels, Provenance};
use crate::semantics::control::Join;
use crate::syntax::tree::Span;
use crate::taint::entries::PATHS;
use crate::taint::graph::Event;
use crate::taint::shared::Cell;
use crate::taint::value::{Flow, Value};
use crate::taint::{Doubt, Sink};

const NUMBER_PARSERS: [&str; 7] = ["Number", "UUID", "float", "int", "parseFloat", "parseInt", "parseLong"];

/// An argument or a receiver.
struct Operand<'o> {
    expr: ExprId,
    span: Span,
    value: &'o Value,
}

impl Frame<'_, '_> {
    /// Adds to `value`, the expression's taint, that of the source rows which match it.
    pub(super) fn add_sources(&mut self, id: ExprId, mut value: Value) -> Value {
        let starts = self.solver.starts;
        let Some((span, rows)) = starts.sites.get(&self.at.at(id)) else { return value };
        for (row, provenance) in rows.iter().filter_map(|row| Some((row, row.source()?))) {
            let mut taint = self.solver.originate_rows(provenance, self.place(*span));
            if row.is_route_part
                && let Expr::Call(call) = self.body.bare(id).1
                && call.arguments.iter().filter_map(|it| it.key).any(|name| starts.parts.get(&name) == Some(&true))
            {
                taint = self.solver.as_segment(taint);
            }
            if row.arguments.is_empty() {
                value.join(taint);
                continue;
            }
            let taint = self.through(*span, &taint);
            let (resolver, at) = (self.resolver, self.at.at(id));
            for place in row.arguments.iter().flat_map(|&slot| resolver.given(at, slot)) {
                let taint = if resolver.enforces(row) { self.enforced(place, taint.clone()) } else { taint.clone() };
                self.add_to(place, taint);
            }
        }
        value
    }

    /// The taint that remains in the object at `place` after its class's annotations are enforced.
    fn enforced(&self, place: ExprId, value: Value) -> Value {
        let class = self.resolver.declared_class(self.at.at(place));
        class.map_or(value.clone(), |class| self.solver.validated_object(class, value, 0))
    }

    /// Applies sinks, checks and stores before the call. Returns the channels that need no analysis of the callee.
    pub(super) fn check_rows(&mut self, id: ExprId, call: &Call, rows: &[&Row], operands: &Operands) -> Channels {
        let mut settled = 0;
        for (row, effect) in rows.iter().flat_map(|row| row.effects.iter().map(move |effect| (row, effect))) {
            match effect {
                Effect::Sink(kind) => {
                    for Operand { expr, span, value } in in_slots(call, operands, &row.arguments) {
                        let mut taint = parts(value, &row.fields).whole();
                        // In `run(args...)`, the data need not be the first.
                        let is_spread =
                            call.arguments.iter().any(|it| it.value == expr && it.passing == Passing::Spread);
                        if is_spread && !row.arguments.iter().any(|slot| matches!(slot, Slot::From(_))) {
                            taint = taint.doubted(Doubt::OtherField);
                        }
                        for &spec in self.solver.model.sinks_of(kind).iter().filter(|_| !taint.is_clean()) {
                            if self.solver.channels_of(spec) != 0 {
                                self.check_sink(
                                    Sink { must_be_built: row.must_be_built, ..self.sink(spec, span) },
                                    NOTHING,
                                    &taint,
                                );
                            }
                        }
                    }
                    settled |= self.channels_of_kinds(std::slice::from_ref(kind));
                }
                Effect::Sanitizes(kinds) | Effect::Validates(kinds, _) => settled |= self.channels_of_kinds(kinds),
                Effect::Checks(kinds) => {
                    let channels = self.channels_of_kinds(kinds);
                    for operand in in_slots(call, operands, &row.arguments) {
                        self.state.iter_mut().for_each(|state| state.checked.note(operand.value, channels, true));
                    }
                }
                Effect::Stores(model) => self.store_record(id, call, row, *model, operands),
                _ => {}
            }
        }
        settled
    }

    /// Applies propagators, sanitizers and validators after the call.
    pub(super) fn apply_rows(
        &mut self,
        id: ExprId,
        call: &Call,
        rows: &[&Row],
        operands: &Operands,
        mut result: Value,
    ) -> Value {
        let mut passed: Option<Value> = None;
        for effect in rows.iter().flat_map(|row| &row.effects) {
            let Effect::Propagates(from, to) = effect else { continue };
            let mut taint = Value::default();
            in_slots(call, operands, from).for_each(|operand| taint.join(operand.value.whole()));
            if *to == Slot::Result {
                passed.get_or_insert_default().join(taint);
            } else {
                let taint = self.through(call.span, &taint);
                in_slots(call, operands, &[*to]).for_each(|operand| self.add_to(operand.expr, taint.clone()));
            }
        }
        result = passed.unwrap_or(result);
        // A path only selects what is read, so doubt the result, unless the function may just return the path
        // reformatted.
        if rows.iter().any(|row| row.sink() == Some(PATHS))
            && (call.constructs || call.handling != Handling::Keeps || call.name == Key::named("open"))
        {
            result = result.doubted(Doubt::Selected);
        }
        for (row, effect) in rows.iter().flat_map(|row| row.effects.iter().map(move |effect| (row, effect))) {
            match effect {
                Effect::Sanitizes(kinds) if row.arguments.is_empty() => {
                    result = self.cleared(&result, self.channels_of_kinds(kinds))
                }
                Effect::Sanitizes(kinds) => {
                    let channels = self.channels_of_kinds(kinds);
                    in_slots(call, operands, &row.arguments).for_each(|operand| self.clear(operand.expr, channels));
                    result = self.cleared(&result, channels);
                }
                Effect::Validates(kinds, outcome) => {
                    for Operand { expr, value, .. } in in_slots(call, operands, &row.arguments) {
                        let mut left = [Some(value.clone()), Some(value.clone())];
                        left[usize::from(*outcome)] = Some(self.cleared(value, self.channels_of_kinds(kinds)));
                        let known = self.validated.entry(id).or_default();
                        known.retain(|(own, _)| *own != expr);
                        known.push((expr, left));
                    }
                }
                Effect::Enforces(_) if row.source().is_none() && self.resolver.enforces(row) => {
                    for Operand { expr, value, .. } in in_slots(call, operands, &row.arguments) {
                        let left = self.enforced(expr, value.clone());
                        self.store(expr, left);
                    }
                }
                // A client chooses which record is loaded, but not what it holds.
                Effect::Loads(_) => result = result.without(self.channels_of_kinds(&[]) & self.options.builtin),
                _ => {}
            }
        }
        result
    }

    /// The taint of `object.name`, if the object is a record and some request stores that field.
    pub(super) fn read_record(&mut self, object: ExprId, name: Key) -> Value {
        let mut channels = 0;
        if self.solver.stored_names.contains(&name) {
            for model in self.resolver.models_of(&self.resolver.objects(self.at.at(object), self.env), false) {
                channels |= self.solver.read(self.id, Cell::Stored(model, name)).channels();
            }
        }
        if channels == 0 {
            return Value::default();
        }
        self.solver.originate_rows(Provenance::Stored, self.place(self.span)).without(!(channels | crate::rule::DIRECT))
    }

    /// Records a concatenation, for the sources and sinks that count only as part of a longer string.
    pub(super) fn built(&mut self, value: Value) -> Value {
        if value.is_clean() || !self.solver.notes_building {
            return value;
        }
        let place = self.place(Span::default());
        value.map(|flow| Flow { step: self.solver.graph.step(Event::Built, place, flow.step, 0), ..flow })
    }

    fn store_record(&mut self, id: ExprId, call: &Call, row: &Row, model: Slot, operands: &Operands) {
        let mut record = Value::default();
        for (argument, value) in operands.arguments.iter().zip(&operands.values).filter(|_| row.arguments.is_empty()) {
            record.join(if let Passing::Keyword(name) = argument.passing {
                value.clone().under(Some(name))
            } else {
                parts(value, &row.fields)
            });
        }
        in_slots(call, operands, &row.arguments).for_each(|operand| record.join(parts(operand.value, &row.fields)));
        if record.fields().is_empty() {
            return;
        }
        for model in self.resolver.models_in(self.at.at(id), model) {
            record.fields().iter().for_each(|(name, field)| self.solver.write_stored(model, *name, field));
        }
    }

    /// The result of `map(escape, items)`, where a row or its name says what the library's function does.
    pub(super) fn map_by_reference(&self, operands: &Operands, contents: Value) -> Option<Value> {
        let function = operands.arguments.first()?.value;
        if self.body.last_name(function).is_some_and(|name| NUMBER_PARSERS.map(Key::named).contains(&name)) {
            return Some(contents.without(self.solver.model.harmless_to(self.solver.batch, Harmless::Closed)));
        }
        let apis = self.resolver.apis_of(&self.resolver.objects(self.at.at(function), self.env));
        let rows = self.resolver.rows(&apis, Subject::Call).filter(|row| row.conditions.is_empty());
        let kinds = rows
            .flat_map(|row| &row.effects)
            .filter_map(|it| if let Effect::Sanitizes(own) = it { Some(own) } else { None });
        let channels = kinds.map(|kinds| self.channels_of_kinds(kinds)).reduce(|all, own| all | own)?;
        Some(self.cleared(&contents, channels))
    }

    fn channels_of_kinds(&self, kinds: &[String]) -> Channels {
        self.solver.model.channels_of_kinds(self.solver.batch, kinds)
    }
}

fn in_slots<'o>(call: &Call, operands: &'o Operands, slots: &[Slot]) -> std::vec::IntoIter<Operand<'o>> {
    let mut all = Vec::new();
    for &slot in slots {
        let receiver = operands.receiver.as_ref().filter(|_| slot == Slot::Receiver);
        all.extend(receiver.map(|(expr, value)| Operand { expr: *expr, span: call.object, value }));
        let argument = |index: usize| Operand {
            expr: call.arguments[index].value,
            span: call.arguments[index].span,
            value: &operands.values[index],
        };
        all.extend(Resolver::positions(call, slot).into_iter().map(argument));
    }
    all.into_iter()
}

/// The joined taint under these keys, or the whole value if there are none.
fn parts(value: &Value, keys: &[Key]) -> Value {
    let mut all = if keys.is_empty() { value.clone() } else { Value::default() };
    keys.iter().for_each(|&key| all.join(value.part(Some(key))));
    all
}
