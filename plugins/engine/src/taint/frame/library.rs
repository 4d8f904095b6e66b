//! Propagates taint through library calls: by a built-in model, or else from all operands to the result.

use super::Frame;
use super::calls::Operands;
use crate::facts::{Argument, Call, CallModel, Cues, Expr, ExprId, Handling, Harmless, Key, Passing};
use crate::link::{Targets, address_checks};
use crate::rule::DIRECT;
use crate::rule::rows::Effect;
use crate::semantics::control::Join;
use crate::syntax::languages::Modules;
use crate::syntax::tree::Span;
use crate::taint::doubt::Doubt;
use crate::taint::graph::{Event, START};
use crate::taint::value::{Flow, Value};

impl Frame<'_, '_> {
    /// `callee` is the taint of the receiver, or of the function.
    pub(super) fn use_library(&mut self, id: ExprId, call: &Call, callee: Value, operands: &Operands) -> Value {
        for &(spec, place) in &call.cleans {
            if !self.is_own_call(id) {
                self.clear(place, self.solver.channels_of(spec));
            }
        }
        // A rule's match on the callee takes precedence over a model.
        let is_described = matches!(self.body.expr(call.callee), Expr::Marked(..))
            && operands.receiver.as_ref().is_none_or(|it| it.1.is_clean());
        let modelled = if is_described && !callee.is_clean() {
            None
        } else {
            (self.use_collection(id, call, operands))
                .or_else(|| self.use_function(call, &callee, operands))
                .or_else(|| self.use_schema(call, operands))
                .or_else(|| self.use_declarations(call, operands))
        };
        if let Some(result) = modelled {
            return result;
        }
        if operands.values.iter().any(|value| !value.is_clean()) {
            self.solver.library_calls.insert(self.place(call.span));
        }
        self.forget_positions(operands);
        let mut given = operands.given();
        if let Expr::Variable(variable) = *self.body.bare(call.callee).1
            && self.body.function(self.body.variable(variable).owner).resolves_promise == Some(variable)
        {
            let resolved = self.through(call.span, &given);
            self.add_to(call.callee, resolved);
        }
        if call.model == CallModel::Unknown {
            operands
                .values
                .iter()
                .filter_map(|value| value.field(Key::RESULT))
                .for_each(|result| given.join(result.whole()));
        }
        let lost = if matches!(call.model, CallModel::Unknown | CallModel::Read(_) | CallModel::Iterate(_)) {
            DIRECT
        } else {
            0
        };
        if lost != 0 && !given.is_clean() {
            given = given.doubted(self.doubt_in(id, call));
        }
        let mut result = callee.field(Key::RESULT).cloned().unwrap_or_default();
        result.join(callee.whole());
        result.join(given.without(self.options.safe_functions | lost));
        let joins = operands.values.len() + usize::from(!callee.is_clean() || call.name == Key::named("format")) > 1
            || call.name == Key::named("join");
        if joins && matches!(call.model, CallModel::Convert | CallModel::Append) || call.name == Key::named("concat") {
            result = self.built(result);
        }
        if call.model == CallModel::Decode {
            let dormant = self.options.may_sleep << 1;
            let place = self.place(Span::default());
            result = result.map(|flow| Flow {
                channels: flow.channels & !dormant | (flow.channels & dormant) >> 1,
                step: self.solver.graph.step(Event::Decoded, place, flow.step, START),
                ..flow
            });
        }
        result
    }

    /// The doubt for taint that passes from the arguments to the result of a call with no model.
    fn doubt_in(&self, id: ExprId, call: &Call) -> Doubt {
        if call.handling == Handling::Keeps {
            return Doubt::None;
        }
        let rows = self.resolver.rows_of_call(self.at.at(id), &self.resolver.targets(self.at.at(id), self.env).apis);
        let is_on_module =
            || self.body.receiver(call).is_some_and(|it| self.resolver.is_library_module(self.at.at(it)));
        let may_be_own = || {
            !self.body.cues(call.name).intersects(Cues::READ | Cues::WRITE)
                && self.resolver.may_be_own_method(call.name)
        };
        match call.handling {
            _ if rows.iter().any(|row| row.has(|it| matches!(it, Effect::Sanitizes(_)))) => Doubt::None,
            Handling::Alters => Doubt::Altered,
            Handling::AltersOrSelects if may_be_own() => Doubt::Dispatched,
            // Whoever chooses a URL chooses the response.
            Handling::AltersOrSelects if rows.iter().any(|row| row.sink() == Some(address_checks::KIND)) => {
                Doubt::Altered
            }
            Handling::AltersOrSelects if is_on_module() => Doubt::Altered,
            Handling::KeepsOrSelects if is_on_module() => Doubt::None,
            _ => Doubt::Selected,
        }
    }

    /// The result of an implicitly defined method: an enum's lookup, or the accessor of a Java record.
    fn use_declarations(&mut self, call: &Call, operands: &Operands) -> Option<Value> {
        let (object, held) = operands.receiver.as_ref()?;
        let (codebase, given) = (self.resolver.codebase, operands.given());
        if !given.is_clean()
            && held.is_clean()
            && call.handling == Handling::Keeps
            && self.resolver.is_enum(self.at.at(*object))
        {
            return Some(given.without(self.solver.model.harmless_to(self.solver.batch, Harmless::Closed)));
        }
        let is_declared = || held.field(call.name).is_some() || !held.is_clean() && codebase.has_constraint(call.name);
        let is_accessor = call.arguments.is_empty() && codebase.modules() == Modules::Java && is_declared();
        is_accessor.then(|| self.constrained(*object, call.name, held.part(Some(call.name))))
    }

    /// An unknown function may reorder a list that it is given.
    pub(super) fn forget_positions(&mut self, operands: &Operands) {
        let arguments = operands.arguments.iter().map(|argument| argument.value).zip(&operands.values);
        for (place, _) in arguments
            .chain(operands.receiver.iter().map(|(place, value)| (*place, value)))
            .filter(|it| it.1.length.is_some())
        {
            if let Expr::Variable(variable) = *self.body.bare(place).1 {
                self.update(variable, &[], |held| held.whole());
            }
        }
    }

    /// The result of a call that makes, changes or reads a collection.
    fn use_collection(&mut self, id: ExprId, call: &Call, operands: &Operands) -> Option<Value> {
        if call.model == CallModel::NewList {
            return Some(Value::default().with_length(Some(0)));
        }
        let (place, held) = operands.receiver.as_ref()?;
        let (key, mut changed) = (|slot: usize| operands.arguments[slot].key, held.clone());
        let pair = || key(0).zip(key(1)).map(|(first, second)| first.then(second));
        let result = match (call.model, &operands.values[..], held.length) {
            (CallModel::Append, [item], Some(length)) if operands.arguments[0].passing == Passing::Position => {
                changed.set(&[Some(Key::index(length as usize))], self.through(call.span, item));
                changed = changed.with_length(Some(length + 1));
                changed.whole()
            }
            (CallModel::Remove(is_last), values @ ([] | [_]), Some(length)) => {
                let default = if is_last { length.checked_sub(1)? as usize } else { 0 };
                let index = if values.is_empty() { default } else { key(0)?.position()? };
                changed.remove(Some(index).filter(|&index| index < length as usize)?)
            }
            (CallModel::Store, [index, .., value], _) => {
                changed
                    .set(&[if operands.values.len() == 2 { key(0) } else { pair() }], self.through(call.span, value));
                changed.join(self.through(call.span, &index.whole()));
                changed.whole()
            }
            (CallModel::Setter(field), [value], _) if !value.is_clean() => {
                let value = self.through(call.span, value).without(!(self.options.builtin | DIRECT));
                self.add_to(*place, value.under(Some(field)));
                return None;
            }
            (CallModel::Getter(field), [], _) if held.field(field).is_some() => return Some(held.part(Some(field))),
            (CallModel::Read(is_local), [index, rest @ ..], _) if !held.is_clean() || is_local => {
                let mut item = held.part(key(0));
                // The second argument is a default, or with the first it is a key, as for an INI file's section and option.
                if let [default, ..] = rest {
                    item.join(held.part(pair().or(key(0))));
                    item.join(default.clone());
                }
                let safe = self.options.safe_indexes | if held.is_clean() { self.options.safe_functions } else { 0 };
                let index = index.whole().without(safe);
                if !index.is_clean() {
                    item.join(index.doubted(self.doubt_in(id, call)));
                }
                return Some(item);
            }
            // Saving to a database repository does not taint the repository object.
            (CallModel::Append | CallModel::Absorb, ..)
                if self.body.last_name(*place).is_some_and(|it| self.body.cues(it).contains(Cues::STORE)) =>
            {
                return None;
            }
            (CallModel::Append | CallModel::Absorb, ..) => {
                let given = self.built(operands.given());
                let given = self.through(call.span, &given);
                self.add_to(*place, given);
                return None;
            }
            _ => return None,
        };
        self.store(*place, changed.clone());
        // Aliases of the collection gain its taint too.
        if self.locate(*place).is_some_and(|(variable, path)| path.is_empty() && self.is_aliased(variable)) {
            self.add_to(*place, changed.whole());
        }
        Some(result)
    }

    /// The result of a higher-order call, or of one that preserves its arguments' fields.
    fn use_function(&mut self, call: &Call, callee: &Value, operands: &Operands) -> Option<Value> {
        let place = Some(self.place(call.span));
        let after = |index: usize| Operands {
            receiver: None,
            arguments: operands.arguments[index + 1..].to_vec(),
            values: operands.values[index + 1..].to_vec(),
        };
        match call.model {
            // Go's `T{A: a}`
            _ if call.constructs && self.resolver.codebase.modules() == Modules::Go => {
                let mut object = Value::default();
                for (argument, value) in operands.arguments.iter().zip(&operands.values) {
                    let Passing::Keyword(name) = argument.passing else { return None };
                    object.join(value.clone().under(Some(name)));
                }
                Some(object)
            }
            _ if call.name == Key::named("keys")
                && let [object] = &operands.values[..] =>
            {
                Some(Value::of(object.own.clone(), Vec::new()))
            }
            CallModel::Identity => operands.values.first().cloned(),
            CallModel::Gather if operands.arguments.iter().all(|it| it.passing == Passing::Position) => {
                let mut list = Value::default();
                operands
                    .values
                    .iter()
                    .enumerate()
                    .for_each(|(index, value)| list.set(&[Some(Key::index(index))], value.clone()));
                Some(list)
            }
            CallModel::Merge => {
                let mut merged = Value::default();
                operands.values.iter().for_each(|value| merged.join(value.clone()));
                let merged = self.through(call.span, &merged);
                self.add_to(
                    operands.arguments.first()?.value,
                    merged.clone().without(!(self.options.builtin | DIRECT)),
                );
                Some(merged)
            }
            CallModel::Iterate(transforms) => {
                let contents = if operands.receiver.is_some() { callee.whole() } else { operands.given() };
                let Some((_, callback)) = self.callback(operands).filter(|_| !contents.is_clean()) else {
                    return (transforms && !contents.is_clean()).then(|| self.map_by_reference(operands, contents))?;
                };
                // A promise's value keeps its fields.
                let item = operands
                    .receiver
                    .as_ref()
                    .filter(|_| call.name == Key::named("then"))
                    .map_or(contents.clone(), |it| it.1.clone());
                let mut result = self.run_callbacks(&callback.functions, vec![item], place);
                let is_known = transforms && callback.is_own() && callback.classes.is_empty();
                if is_known && call.name != Key::named("then") {
                    result = result.whole();
                }
                Some(if is_known { result } else { contents })
            }
            CallModel::Forward | CallModel::Bind
                if call.model == CallModel::Forward || call.name == Key::named("partial") =>
            {
                let (index, callback) = self.callback(operands)?;
                let mut given = after(index);
                // `Thread(target=f, args=(a,), kwargs={...})`
                for Argument { passing, .. } in &mut given.arguments {
                    let spreads = [("args", Passing::Spread), ("kwargs", Passing::SpreadKeywords)];
                    *passing = spreads
                        .into_iter()
                        .find(|it| *passing == Passing::Keyword(Key::named(it.0)))
                        .map_or(*passing, |it| it.1);
                }
                let result = self.run_each(&callback.functions, &given, place);
                let result = if call.model == CallModel::Bind { result.under(Some(Key::RESULT)) } else { result };
                Some(result).filter(|_| callback.is_own() && callback.classes.is_empty())
            }
            CallModel::Invoke(spreads) if !operands.given().is_clean() => {
                let (function, _) = operands.receiver.as_ref()?;
                let targets = self.resolver.running(&self.resolver.objects(self.at.at(*function), self.env), false);
                let mut given =
                    Operands { receiver: Some((operands.arguments[0].value, operands.values[0].clone())), ..after(0) };
                given.arguments.iter_mut().take(usize::from(spreads)).for_each(|it| it.passing = Passing::Spread);
                Some(self.run_each(&targets.functions, &given, place)).filter(|_| targets.is_own())
            }
            CallModel::Bind if !operands.given().is_clean() => {
                let (function, _) = operands.receiver.as_ref()?;
                let targets = self.resolver.running(&self.resolver.objects(self.at.at(*function), self.env), false);
                let given =
                    Operands { receiver: Some((operands.arguments[0].value, operands.values[0].clone())), ..after(0) };
                Some(self.run_each(&targets.functions, &given, place).under(Some(Key::RESULT)))
                    .filter(|_| targets.is_own())
            }
            _ => None,
        }
    }

    /// The first argument that is a function of the project, with its index.
    fn callback(&self, operands: &Operands) -> Option<(usize, Targets)> {
        let running = |argument: &Argument| {
            self.resolver.running(&self.resolver.objects(self.at.at(argument.value), self.env), false)
        };
        operands.arguments.iter().take(3).map(running).enumerate().find(|(_, targets)| !targets.functions.is_empty())
    }

    fn is_aliased(&self, variable: crate::facts::VariableId) -> bool {
        self.aliases.contains_key(&variable) || self.aliased.contains_key(&variable)
    }
}
