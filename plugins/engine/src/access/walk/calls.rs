//! Evaluates a call, which may run project code, be a library's guard, or access the data store.

use super::{Inputs, Met, Origins, Walk, select};
use crate::access::{Access, Guard, Kind};
use crate::facts::{Call, Cues, Expr, ExprId, Key, Passing};
use crate::link::{Callable, pair};
use crate::rule::rows::Effect;
use crate::syntax::languages::Modules;
use crate::syntax::tree::Span;

/// The most callees that are followed for one call.
const MAX_TARGETS: usize = 3;

impl Walk<'_, '_> {
    pub(super) fn call(&mut self, id: ExprId, call: &Call) -> Origins {
        let start = self.scopes.len();
        let (receiver, before_dot) = self.body.receiver(call).map(|object| self.apart(object)).unwrap_or_default();
        let (cues, outer) = (self.meet(call.name), std::mem::take(&mut self.met));
        let values = self.arguments(call, receiver);
        let (met, given) = (self.met, values.iter().fold(Origins::empty(), |all, &own| all | own));
        (self.met, self.span) = (outer.and(met), call.span);

        let (at, targets) = (self.at.at(id), self.resolver.targets(self.at.at(id), self.env));
        let rows = self.resolver.rows_of_call(at, &targets.apis);
        // A closure is evaluated where it is defined, so skip it where it is called through a parameter.
        let is_parameter =
            matches!(*self.body.bare(call.callee).1, Expr::Variable(it) if self.body.variable(it).parameter.is_some());
        let functions: Vec<_> = targets.all().take(if is_parameter { 0 } else { MAX_TARGETS }).collect();
        let before = self.behaviour.accesses.len();
        let mut result = if functions.is_empty() {
            self.note_leak(call, cues, given);
            self.use_library(call, cues, (receiver, given), met)
        } else {
            let codebase = self.resolver.codebase;
            let inputs = |callable: Callable| {
                let pairs = pair(codebase, callable, &call.arguments).into_iter();
                let inputs = pairs.map(|it| (it.variable, it.argument.map_or(receiver, |index| values[index])));
                inputs.filter(|(_, origins)| !origins.is_empty()).collect()
            };
            let result = self.enter(&functions, inputs, (call.name, call.span));
            // A new object, or a decision about the caller, inherits the origins of the arguments.
            let is_derived = !targets.classes.is_empty()
                || receiver.contains(Origins::CALLER) && cues.contains(Cues::ROLE)
                || given.contains(Origins::CALLER) && !result.contains(Origins::CLIENT);
            let derived = if is_derived { given - Origins::REQUEST - Origins::WHOLE } else { Origins::empty() };
            result | derived | select(Origins::empty(), cues & (Cues::ROLE | Cues::ADMIN))
        };
        if let Some(&Effect::Guard(authorizes)) =
            rows.iter().flat_map(|row| &row.effects).find(|it| matches!(it, Effect::Guard(_)))
        {
            self.note_named_guard(call, if authorizes { cues | Cues::ROLE } else { cues }, given);
        }
        let is_helper = !functions.is_empty() && self.behaviour.accesses.len() == before;
        if !is_helper && !functions.is_empty() && cues.contains(Cues::READ) || self.makes_store(call, &targets.classes)
        {
            self.note_query(call.name, call.span, false, start);
        }
        if cues.contains(Cues::PERMITTED) && given.contains(Origins::CALLER) {
            self.note_owner_guard(call);
        }
        let cues = self.with_effect(call, cues);
        if let Some(model) = self.model_of(id, call, cues, &rows, is_helper) {
            // A repository method counts as one access, which replaces the queries inside it.
            let inner = self.behaviour.accesses.split_off(before);
            let (all, place) = (receiver | given, (self.at.file, call.span));
            // `db.select().where()` is one query.
            let is_link = |it: &mut Access| it.place.0 == place.0 && it.place.1.start == place.1.start;
            let link = self.behaviour.accesses.pop_if(is_link);
            let model =
                self.model_given(call).filter(|_| functions.is_empty()).or(link.map(|it| it.model)).unwrap_or(model);
            // Setting the owner of a new record is not an ownership check.
            if functions.is_empty() && (!cues.contains(Cues::WRITE) || all.contains(Origins::ID)) {
                self.note_query(model, call.span, cues.contains(Cues::WRITE), start);
            }
            self.behaviour.accesses.push(Access {
                model,
                place,
                via: place,
                writes: cues.contains(Cues::WRITE) || inner.iter().chain(&link).any(|it| it.writes),
                by_id: all.contains(Origins::ID),
                is_scoped: all.contains(Origins::CALLER) || inner.iter().any(|it| it.is_scoped),
                is_personal: all.contains(Origins::PERSON) || inner.iter().any(|it| it.is_personal),
                is_owned: self.model_cues(call).contains(Cues::OWNER),
            });
            let is_whole = if functions.is_empty() {
                self.loads_whole(call, model, cues | met.cues | before_dot.cues)
            } else {
                result.contains(Origins::WHOLE)
            };
            result = (all - Origins::REQUEST - Origins::CLIENT - Origins::ROLE - Origins::ADMIN) | Origins::RECORD;
            result.set(Origins::WHOLE, is_whole);
            // Go's `db.First(&invoice, id)`
            if functions.is_empty() && cues.contains(Cues::READ) && self.model_given(call).is_some() {
                self.assign(call.arguments[0].value, result);
            }
        } else if functions.is_empty() && self.is_among_own(call, cues, (receiver, given)) {
            self.note_owner_guard(call);
        }
        // The method's name only matters if it returns the caller's identity, as `getUserId()` does.
        if result.contains(Origins::RECORD) || !result.contains(Origins::CALLER) {
            return result;
        }
        self.named(id, call.name, result, start)
    }

    fn note_owner_guard(&mut self, call: &Call) {
        let written = Some((self.at.file, call.span));
        self.behaviour.guards.push(Guard { kind: Kind::Owner, key: call.name, written, is_for_admins: false });
    }

    /// `current_user.invoices.find(id)` looks only among the caller's own records.
    fn is_among_own(&self, call: &Call, cues: Cues, (receiver, given): (Origins, Origins)) -> bool {
        let is_member = |id| matches!(self.body.bare(id).1, Expr::Field(..) | Expr::Call(_));
        cues.contains(Cues::READ)
            && receiver - Origins::RECORD - Origins::PERSON - Origins::WHOLE == Origins::CALLER
            && given.contains(Origins::ID)
            && self.body.receiver(call).is_some_and(is_member)
    }

    /// Evaluates callees in the project, and merges in their behaviour. Their guards are attributed to this call.
    pub(super) fn enter(
        &mut self,
        functions: &[Callable],
        inputs: impl Fn(Callable) -> Inputs,
        (name, span): (Key, Span),
    ) -> Origins {
        let (mut result, via) = (Origins::empty(), (self.at.file, span));
        self.met.call.get_or_insert((name, span));
        for &function in functions {
            let inner = self.walker.behaviour(function, inputs(function), false);
            for guard in &inner.guards {
                let key = name.then(guard.key);
                if !self.behaviour.guards.iter().any(|own| own.key == key && own.kind == guard.kind) {
                    self.behaviour.guards.push(Guard { key, written: Some(via), ..*guard });
                }
            }
            self.behaviour.leak = self.behaviour.leak.or(inner.leak);
            self.behaviour.stores_password |= inner.stores_password;
            self.behaviour.accesses.extend(inner.accesses.iter().map(|&access| Access { via, ..access }));
            self.behaviour.privileges.extend(inner.privileges.first());
            self.behaviour.cues |= inner.cues;
            self.behaviour.reads_caller |= inner.reads_caller;
            // A helper that only sends a 401 or 403 counts as a denial in the calling branch.
            if inner.guards.is_empty() && !inner.reads_caller && inner.accesses.is_empty() {
                self.met.cues |= inner.cues & (Cues::UNAUTHORIZED | Cues::FORBIDDEN);
            }
            result |= inner.result;
        }
        result
    }

    /// Evaluates the arguments. A closure's parameters get the origins of the receiver and the earlier arguments.
    fn arguments(&mut self, call: &Call, receiver: Origins) -> Vec<Origins> {
        let (mut values, mut others) = (Vec::new(), receiver);
        for argument in &call.arguments {
            if let Expr::Function(id) = *self.body.bare(argument.value).1 {
                for parameter in &self.body.function(id).parameters {
                    *self.held.entry(parameter.variable).or_default() |= others;
                }
            }
            let value = self.evaluate(argument.value);
            if let Passing::Keyword(name) = argument.passing {
                self.meet(name);
            }
            argument.key.into_iter().for_each(|text| _ = self.meet(text));
            others |= value;
            values.push(value);
        }
        values
    }

    fn use_library(&mut self, call: &Call, cues: Cues, (receiver, given): (Origins, Origins), met: Met) -> Origins {
        let is_free = self
            .body
            .receiver(call)
            .is_none_or(|object| self.body.root(object).is_none_or(|root| self.body.variable(root).is_receiver));
        if cues.contains(Cues::GUARD) && !cues.contains(Cues::CALLER) && !call.constructs
            || cues.contains(Cues::GUARD | Cues::READ) && is_free
        {
            self.note_named_guard(call, cues, given);
        } else if cues.contains(Cues::REFUSAL) && call.arguments.len() > 1 && self.resolver.is(Modules::Php) {
            // `abort_unless($allowed, 403)`
            self.note_guard(given, met, Met { throws: true, ..met });
        } else if call.name == Key::named("filter")
            && self.resolver.is(Modules::Java)
            && given.contains(Origins::CALLER | Origins::ID)
        {
            self.note_guard(given, met, Met { throws: true, ..Met::default() });
        }
        let all = receiver | given;
        // Python's `Session()` is a new connection.
        let is_new = cues.contains(Cues::CAPITAL) && self.resolver.is(Modules::Python);
        let result = select(all, if is_new || cues.contains(Cues::REQUEST) { Cues::empty() } else { cues });
        // `request.getAttribute(USER)`, `c.Param("id")`
        let named = |argument: &crate::facts::Argument| {
            argument.key.or(self.body.last_name(argument.value).filter(|_| all.contains(Origins::REQUEST)))
        };
        let keys = call.arguments.iter().filter_map(named).map(|key| self.body.cues(key).difference(Cues::INPUT));
        // A result computed from the caller and an id keeps both origins.
        let about = if given.contains(Origins::CALLER) { given & Origins::ID } else { Origins::empty() };
        let result = keys.fold(result, select) | about;
        // Go's `c.Bind(&form)`
        if self.resolver.is(Modules::Go) && result.contains(Origins::CLIENT) {
            let is_target = |id: &ExprId| matches!(*self.body.bare(*id).1, Expr::Variable(it) if self.body.variable(it).parameter.is_none());
            let targets: Vec<_> = call.arguments.iter().map(|it| it.value).filter(is_target).collect();
            targets
                .into_iter()
                .filter(|_| !cues.intersects(Cues::READ | Cues::WRITE))
                .for_each(|it| self.assign(it, Origins::CLIENT));
        }
        result
    }

    fn note_named_guard(&mut self, call: &Call, cues: Cues, given: Origins) {
        let kind = match cues.contains(Cues::ROLE) {
            true if given.intersects(Origins::ID | Origins::RECORD) && !cues.contains(Cues::ADMIN) => Kind::Owner,
            true => Kind::Role,
            false => Kind::Authentication,
        };
        let (written, is_for_admins) = (Some((self.at.file, call.span)), cues.contains(Cues::ADMIN));
        self.behaviour.guards.push(Guard { kind, key: call.name, written, is_for_admins });
        self.behaviour.reads_caller = true;
    }
}
