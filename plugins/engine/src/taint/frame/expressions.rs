//! How taint passes through each kind of expression.

use super::Frame;
use crate::facts::{Collection, Expr, ExprId, FALSE, FunctionId, Key, Role};
use crate::link::{Callable, Env};
use crate::semantics::control::Join;
use crate::taint::doubt::Doubt;
use crate::taint::value::Value;

impl Frame<'_, '_> {
    pub(super) fn evaluate(&mut self, id: ExprId) -> Value {
        let Some(state) = self.state.as_ref().filter(|_| id > FALSE) else { return Value::default() };
        if !self.resolver.budget.spend(1 + state.held().len() / 16) || self.resolver.budget.left() < self.solver.floor {
            self.state = None;
            return Value::default();
        }
        self.solver.nesting += 1;
        let value = self.compute(id);
        let value = if self.has_sources { self.add_sources(id, value) } else { value };
        self.solver.nesting -= 1;
        self.resolver.budget.spend(value.weight() / 2);
        value
    }

    /// Evaluates the parts, and joins their collapsed taint.
    pub(super) fn combine(&mut self, parts: &[ExprId]) -> Value {
        let mut all = Value::default();
        parts.iter().for_each(|&part| all.join(self.evaluate(part).whole()));
        all
    }

    fn compute(&mut self, id: ExprId) -> Value {
        match *self.body.expr(id) {
            Expr::Nothing
            | Expr::Status(_)
            | Expr::Api(_)
            | Expr::Class(_)
            | Expr::Import(_)
            | Expr::Type(..)
            | Expr::Base(_) => Value::default(),
            Expr::Variable(variable) => self.read_variable(variable),
            Expr::Field(object, key) => {
                let value = self.evaluate(object);
                self.field(object, value, key)
            }
            Expr::Item(object, index, key) => {
                let mut item = self.evaluate(object).part(key);
                item.join(self.evaluate(index).whole().without(self.options.safe_indexes));
                item
            }
            Expr::Each(collection) => self.evaluate(collection).whole(),
            Expr::Call(ref call) => self.call(id, call),
            Expr::Function(function) => self.closure(function),
            Expr::Cast(value, _) => self.evaluate(value),
            Expr::Check(ref check) => self.evaluate(check.comparison),
            Expr::Collection(ref collection) => self.collection(collection),
            Expr::Operator(ref parts) => {
                let value = self.combine(parts).without(self.options.only_through_assignments);
                self.built(value)
            }
            Expr::Not(operand) => self.combine(&[operand]).without(self.options.only_through_assignments),
            Expr::Mix(ref parts) => self.combine(parts),
            Expr::Either(ref parts) => {
                let mut values = parts.iter().map(|&part| self.evaluate(part));
                let first = values.next().unwrap_or_default();
                values.fold(first, |mut all, value| {
                    all.join(value);
                    all
                })
            }
            Expr::Logical(left, right, is_and) => {
                let mut value = self.evaluate(left);
                // The right side runs only on one outcome of the left.
                let mut skipped = self.state.clone();
                self.assume(left, is_and);
                value.join(self.evaluate(right));
                std::mem::swap(&mut skipped, &mut self.state);
                // `check(x) or abort()`
                if skipped.is_none() {
                    self.assume(left, !is_and);
                }
                self.state.join(skipped);
                value
            }
            Expr::Harmless(inner, kind) => {
                let value = self.evaluate(inner);
                if value.is_clean() {
                    value
                } else {
                    value.without(self.solver.model.harmless_to(self.solver.batch, kind))
                }
            }
            Expr::Spelt(inner, ref spelling) => {
                let value = self.evaluate(inner);
                let checked =
                    self.state.iter().flat_map(|state| &state.checked_reads).find(|it| it.spelling == spelling.key);
                checked.map(|checked| self.cleared(&value, checked.channels)).unwrap_or(value)
            }
            Expr::Marked(inner, ref marks) => {
                let value = self.evaluate(inner);
                self.apply_marks(inner, marks, value)
            }
            Expr::Assign(ref assign) => self.assign(assign),
            _ => self.statement(id),
        }
    }

    /// `value` is that of the object. A getter may run, or the object may be a module.
    fn field(&mut self, object: ExprId, value: Value, key: Key) -> Value {
        let (mut field, is_tainted_name) = (value.part(Some(key)), self.solver.tainted_names.contains(&key));
        if value.field(key).is_none() && field.has(&|flow| flow.doubt == Doubt::Blurred) {
            field = field.as_one_field();
        }
        if (is_tainted_name || !value.is_clean()) && self.resolver.codebase.has_accessor(key) {
            let getters = self.resolver.accessors(self.at.at(object), self.env, key, Role::Getter);
            if !getters.is_empty() {
                field = value.field(key).cloned().unwrap_or_default();
                field.join(self.run_accessors(&getters, (object, value), None));
            }
        }
        field = self.constrained(object, key, field);
        if is_tainted_name {
            field.join(self.solver.read_member(self.id, self.at.at(object), self.env, key));
            field.join(self.read_record(object, key));
        }
        field
    }

    /// An anonymous function is analysed at its definition, as if it may run there. Its value holds its result's taint.
    fn closure(&mut self, id: FunctionId) -> Value {
        if !self.body.function(id).is_anonymous {
            return Value::default();
        }
        let env = if self.at.id == crate::facts::MODULE { Env::NONE } else { self.env };
        let result = self.run_callbacks(&[Callable::of(self.at.at(id), env)], Vec::new(), None);
        result.under(Some(Key::RESULT))
    }

    /// Keeps apart the items whose keys are known.
    fn collection(&mut self, collection: &Collection) -> Value {
        let mut all = Value::default();
        for &spread in &collection.spreads {
            // Spreading shifts a list's positions, so collapse it. A map keeps its keys.
            let value = self.evaluate(spread);
            all.join(if value.fields().iter().any(|(key, _)| key.position().is_some()) {
                value.whole()
            } else {
                value
            });
        }
        let (placed, others): (Vec<_>, Vec<_>) =
            collection.items.iter().partition(|(key, _)| key.is_some_and(|it| it.position().is_some()));
        for &(key, item) in others.into_iter().chain(placed) {
            let mut value = self.evaluate(item);
            // A spread may come after an entry and replace it.
            if collection.ends_with_spread && key.is_none_or(|key| key.position().is_none()) {
                value.join(all.part(key));
            }
            if !value.is_clean() || !all.is_clean() {
                all.set(&[key], value);
            }
        }
        all.with_length(collection.length)
    }
}
