//! Stores taint in variables and their fields, and in their aliases.

use super::Frame;
use crate::facts::{Assign, CallModel, Expr, ExprId, Key, NOTHING, Role, VariableId};
use crate::link::Ref;
use crate::semantics::control::Join;
use crate::syntax::tree::Span;
use crate::taint::graph::{Event, START};
use crate::taint::state::State;
use crate::taint::value::{Flow, MAX_NESTING, Path, Value};

/// Limit on the aliases of one object that a store updates.
const MAX_ALIASES: usize = 16;

impl Frame<'_, '_> {
    pub(super) fn load(&self, variable: VariableId) -> Value {
        self.state.as_ref().map(|state| state.get(variable)).unwrap_or_default()
    }

    /// Loads a variable, with `Doubt::Checked` on the flows that have passed a check.
    pub(super) fn read_variable(&self, variable: VariableId) -> Value {
        self.state.as_ref().map(|state| state.checked.apply(state.get(variable))).unwrap_or_default()
    }

    pub(super) fn assign(&mut self, assign: &Assign) -> Value {
        self.span = if assign.span == Span::default() { self.span } else { assign.span };
        let value = self.evaluate(assign.value);
        let value = self.through(assign.span, &value);
        match *self.body.bare(assign.target).1 {
            Expr::Variable(variable) => self.rebind(variable, assign),
            Expr::Field(object, key) if !value.is_clean() => {
                self.evaluate(assign.target);
                self.solver.write_member(self.id, self.at.at(object), self.env, key, &value);
                if self.resolver.codebase.has_accessor(key) {
                    let setters = self.resolver.accessors(self.at.at(object), self.env, key, Role::Setter);
                    if !setters.is_empty() {
                        let receiver = (object, self.evaluate(object));
                        self.run_accessors(&setters, receiver, Some(value.clone()));
                        return value;
                    }
                }
            }
            // Its object and its index may be sinks.
            _ => drop(self.evaluate(assign.target)),
        }
        self.store(assign.target, value.clone());
        value
    }

    /// Strong update: replaces the taint of a place.
    pub(super) fn store(&mut self, place: ExprId, value: Value) {
        let Some((variable, path)) = self.locate(place) else { return };
        if !path.is_empty() {
            self.add_to_aliases(variable, &path, &value);
        }
        self.update(variable, &path, |_| value);
    }

    /// Weak update: adds to the taint of a place.
    pub(super) fn add_to(&mut self, place: ExprId, taint: Value) {
        if let Some((variable, path)) = self.locate(place).filter(|_| !taint.is_clean()) {
            self.add_to_aliases(variable, &path, &taint);
            self.add_at(variable, &path, taint);
        }
    }

    pub(super) fn update(&mut self, variable: VariableId, path: &[Option<Key>], change: impl FnOnce(Value) -> Value) {
        if let Some(state) = &mut self.state {
            let mut held = state.get(variable);
            self.resolver.budget.spend(held.weight());
            held.set(path, change(held.at(path)));
            state.set(variable, held);
        }
    }

    /// The variable in `a.b[c]`, and the keys that lead from it.
    pub(super) fn locate(&self, place: ExprId) -> Option<(VariableId, Path)> {
        let (object, key) = match *self.body.bare(place).1 {
            Expr::Variable(variable) => return Some((variable, Path::new())),
            Expr::Cast(value, _) => return self.locate(value),
            // `out var name`
            Expr::Assign(ref assign) => return self.locate(assign.target),
            Expr::Field(object, key) => (object, Some(key)),
            Expr::Item(object, _, key) => (object, key),
            Expr::Call(ref call) => match call.model {
                // `text.append(a).append(b)`
                CallModel::Append | CallModel::Absorb => return self.locate(self.body.receiver(call)?),
                CallModel::Getter(key) => (self.body.receiver(call)?, Some(key)),
                _ => return None,
            },
            _ => return None,
        };
        let (variable, mut path) = self.locate(object)?;
        path.push(key);
        Some((variable, path))
    }

    /// The tainted variables that a function of this file captures.
    pub(super) fn captured(&self, function: Ref) -> State {
        let mut captured = State::default();
        if let Some(state) =
            self.state.as_ref().filter(|state| function.file == self.at.file && !state.held().is_empty())
        {
            for &variable in &self.body.function(function.id).captures {
                captured.set(variable, state.checked.apply(state.get(variable)).with_length(None));
            }
        }
        captured
    }

    /// Adds a step to the trace of each flow.
    pub(super) fn through(&mut self, span: Span, value: &Value) -> Value {
        if value.is_clean() {
            return value.clone();
        }
        let place = self.place(span);
        value.map(|flow| {
            self.resolver.budget.spend(2);
            Flow { step: self.solver.graph.step(Event::Stored, place, flow.step, START), ..flow }
        })
    }

    /// On assignment, drops the checks and aliases of a variable's old value, and records those of the new one.
    fn rebind(&mut self, variable: VariableId, assign: &Assign) {
        let (body, is_test) = (self.body, assign.test != NOTHING && self.may_teach(assign.test));
        if let Some(state) = &mut self.state {
            state.checked_reads.retain(
                |it| !matches!(body.expr(it.expr), Expr::Spelt(_, spelling) if spelling.variables.contains(&variable)),
            );
            state.tests.retain(|&(holder, test)| holder != variable && !body.tests(test, variable));
            state.tests.extend(is_test.then_some((variable, assign.test)));
        }
        self.aliases.remove(&variable);
        self.aliased.remove(&variable).into_iter().flatten().for_each(|alias| _ = self.aliases.remove(&alias));
        if let Some((root, path)) = self.locate(assign.value).map(|(root, path)| self.unaliased(root, &path))
            && root != variable
            && path.len() <= path.inline_size()
        {
            self.aliases.insert(variable, (root, path));
            let others = self.aliased.entry(root).or_default();
            others.retain(|&other| other != variable);
            others.drain(..others.len().saturating_sub(MAX_ALIASES));
            others.push(variable);
        }
    }

    fn unaliased(&self, variable: VariableId, path: &[Option<Key>]) -> (VariableId, Path) {
        let (root, start) = self.aliases.get(&variable).map_or((variable, &[][..]), |(root, start)| (*root, start));
        (root, start.iter().chain(path).copied().collect())
    }

    fn add_to_aliases(&mut self, variable: VariableId, path: &Path, taint: &Value) {
        if taint.is_clean() {
            return;
        }
        let (root, full) = self.unaliased(variable, path);
        if root != variable {
            self.add_at(root, &full, taint.clone());
        }
        for other in self.aliased.get(&root).cloned().unwrap_or_default() {
            let rest = self
                .aliases
                .get(&other)
                .filter(|(own, _)| *own == root)
                .and_then(|(_, start)| full.strip_prefix(&start[..]));
            // Overwriting a field does not affect an alias of its old value.
            if let Some(rest) =
                rest.filter(|rest| other != variable && (!rest.is_empty() || path.is_empty())).map(Path::from)
            {
                self.add_at(other, &rest, taint.clone());
            }
        }
    }

    fn add_at(&mut self, variable: VariableId, path: &Path, taint: Value) {
        self.update(variable, path, |mut held| {
            held.join(taint.pruned(MAX_NESTING.saturating_sub(path.len())));
            held
        });
    }
}
