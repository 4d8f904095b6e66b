//! Guards: conditions, inline or in a callee, that sanitize a value on the branch where it passes.

use super::Frame;
use crate::facts::{Expr, ExprId, FALSE, Knowledge, Mark, NOTHING, TRUE};
use crate::rule::{Channels, DIRECT};
use crate::semantics::control::Join;
use crate::taint::entries::PATHS;
use crate::taint::state::{CheckedRead, State};
use crate::taint::value::{Flow, Value};

const MAX_CHECKED_READS: usize = 16;

impl Frame<'_, '_> {
    /// Refines the state for the branch on which `condition` evaluates to `holds`.
    pub(super) fn assume(&mut self, condition: ExprId, holds: bool) {
        if self.state.is_none() || !self.resolver.budget.spend(1) {
            return;
        }
        match *self.body.expr(condition) {
            Expr::Marked(inner, ref marks) => {
                for mark in marks {
                    if let Mark::Guard(spec, ref places, is_by_name) = *mark
                        && let channels @ 1.. = self.solver.channels_of(spec)
                        && let Some((_, when)) = self.solver.specs.sanitizer(spec).guards
                        && !(is_by_name && self.is_own_call(inner))
                    {
                        places.iter().for_each(|&place| self.note_check(place, channels, when == holds));
                        let is_enough = when == holds && !self.solver.specs.sanitizer(spec).is_partial;
                        places.iter().filter(|_| is_enough).for_each(|&place| self.clear(place, channels));
                    }
                }
                self.assume(inner, holds);
            }
            Expr::Spelt(inner, ..) | Expr::Harmless(inner, _) | Expr::Cast(inner, _) => self.assume(inner, holds),
            Expr::Assign(ref assign) => self.assume(assign.value, holds),
            Expr::Not(operand) => self.assume(operand, !holds),
            Expr::Logical(left, right, is_and) if is_and == holds => {
                [left, right].into_iter().for_each(|side| self.assume(side, holds))
            }
            // Either operand may have decided the outcome, so join the two states.
            Expr::Logical(left, right, _) => {
                let before = self.state.clone();
                self.assume(left, holds);
                let by_left = std::mem::replace(&mut self.state, before);
                self.assume(right, holds);
                self.state.join(by_left);
            }
            Expr::Check(ref check) => {
                match check.says {
                    Knowledge::Falsy(subject) => self.assume(subject, holds != check.when),
                    Knowledge::Restricted { place, hazards, among }
                        if holds == check.when && self.evaluate(among).is_clean() =>
                    {
                        self.clear(place, self.solver.model.cleared_by(self.solver.batch, hazards));
                    }
                    Knowledge::Restricted { .. } => {}
                    Knowledge::Examined(place) => self.note_check(place, self.options.builtin, true),
                }
                self.assume(check.comparison, holds);
            }
            Expr::Variable(variable) => {
                // Remove the test while assuming it: it may read its own variable, and would recurse forever.
                let tests = self
                    .state
                    .as_mut()
                    .map(|state| state.tests.extract_if(.., |test| test.0 == variable).collect::<Vec<_>>());
                for (holder, test) in tests.unwrap_or_default() {
                    self.assume(test, holds);
                    self.state.iter_mut().for_each(|state| state.tests.push((holder, test)));
                }
            }
            Expr::Call(_) => {
                for (argument, left) in self.validated.get(&condition).cloned().unwrap_or_default() {
                    let [own, other] =
                        [holds, !holds].map(|it| left[usize::from(it)].as_ref().map(|it| it.whole().channels()));
                    if let Some((own, other)) = own.zip(other) {
                        self.note_check(argument, own & !other, false);
                        // A file path is often checked as a normalised copy, and the original is then used.
                        let paths = self.solver.model.channels_of_kinds(self.solver.batch, &[PATHS.to_owned()]);
                        if own != 0 {
                            self.note_check(argument, other & !own & paths, true);
                        }
                    }
                    left[usize::from(holds)].iter().for_each(|left| self.restrict(argument, left));
                }
            }
            _ => {}
        }
    }

    /// Whether [`Self::assume`] could learn anything from it.
    pub(super) fn may_teach(&self, condition: ExprId) -> bool {
        match *self.body.expr(condition) {
            Expr::Marked(inner, ref marks) => {
                marks.iter().any(|mark| matches!(mark, Mark::Guard(..))) || self.may_teach(inner)
            }
            Expr::Spelt(inner, ..) | Expr::Harmless(inner, _) | Expr::Not(inner) => self.may_teach(inner),
            Expr::Logical(left, right, _) => self.may_teach(left) || self.may_teach(right),
            Expr::Check(_) => true,
            _ => self.validated.contains_key(&condition),
        }
    }

    /// Records the taint that remains in the inputs if the function returns `result` here, for true and for false.
    pub(super) fn note_outcome(&mut self, mut result: ExprId) {
        if self.state.is_none() || self.solver.contexts[self.id].placeholders.is_empty() {
            return;
        }
        if self.function.returns_error {
            if let Expr::Collection(results) = self.body.bare(result).1 {
                result = results.last;
            }
            // An error that is made or passed on is not nil.
            result =
                if result == FALSE || self.validated.contains_key(&self.body.bare(result).0) { result } else { TRUE };
        }
        let constant = self.body.bare(result).0;
        for holds in [false, true].into_iter().filter(|&holds| constant != if holds { FALSE } else { TRUE }) {
            let before = self.state.clone();
            self.assume(result, holds);
            let after = std::mem::replace(&mut self.state, before).unwrap_or_default();
            self.checked.join(after.checked.clone());
            let mut left = State::default();
            for (id, given) in self.solver.contexts[self.id].inputs.held() {
                left.set(
                    *id,
                    if self.body.variable(*id).is_reassigned {
                        given.clone()
                    } else {
                        after.get(*id).with_length(None)
                    },
                );
            }
            self.left[usize::from(holds)].join(Some(left));
        }
    }

    fn note_check(&mut self, place: ExprId, channels: Channels, has_passed: bool) {
        if let Some((variable, path)) = self.locate(place) {
            let value = self.load(variable).at(&path);
            self.state.iter_mut().for_each(|state| state.checked.note(&value, channels, has_passed));
        }
    }

    /// Makes a place safe for these channels.
    pub(super) fn clear(&mut self, place: ExprId, channels: Channels) {
        if place == NOTHING || channels == 0 {
            return;
        }
        if let Some((variable, path)) = self.locate(place).filter(|(_, path)| path.iter().all(Option::is_some)) {
            let cleared = self.cleared(&self.load(variable).at(&path), channels);
            self.update(variable, &path, |_| cleared);
        }
        self.note_checked_read(place, channels);
    }

    /// Sanitizes a value. Path rules' taint moves to a dormant channel, since later decoding would undo the check.
    pub(super) fn cleared(&self, value: &Value, channels: Channels) -> Value {
        let (channels, may_sleep) = (channels & !DIRECT, self.options.may_sleep);
        value.map(|flow| Flow {
            channels: (flow.channels | (flow.channels & channels & may_sleep) << 1) & !channels,
            ..flow
        })
    }

    /// Narrows an argument's taint to `left`, which is what remains in the validator's parameter.
    pub(super) fn restrict(&mut self, argument: ExprId, left: &Value) {
        if let Some((variable, path)) = self.locate(argument).filter(|(_, path)| path.iter().all(Option::is_some)) {
            let restricted = self.restricted(&self.load(variable).at(&path), left);
            self.update(variable, &path, |_| restricted);
        }
        self.note_checked_read(argument, !left.whole().channels());
    }

    fn restricted(&self, value: &Value, left: &Value) -> Value {
        let fields = value
            .keys_with(left)
            .into_iter()
            .map(|key| (key, self.restricted(&value.part(Some(key)), &left.part(Some(key)))));
        let own = self.cleared(&Value::of(value.own.clone(), Vec::new()), !left.channels());
        Value::of(own.own, fields.collect())
    }

    fn note_checked_read(&mut self, mut expr: ExprId, channels: Channels) {
        while let Expr::Marked(inner, _) = *self.body.expr(expr) {
            expr = inner;
        }
        let (Expr::Spelt(_, read), Some(state)) = (self.body.expr(expr), &mut self.state) else { return };
        let (spelling, has_room) = (read.key, state.checked_reads.len() < MAX_CHECKED_READS);
        match state.checked_reads.iter_mut().find(|it| it.spelling == spelling) {
            Some(known) => known.channels |= channels,
            None => state.checked_reads.extend(has_room.then_some(CheckedRead { spelling, expr, channels })),
        }
    }
}
