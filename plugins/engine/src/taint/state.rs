//! What taint analysis knows at one point of a function.

use std::rc::Rc;

use super::doubt::Checked;
use super::value::Value;
use crate::facts::{ExprId, Key, VariableId};
use crate::rule::Channels;
use crate::semantics::control::Join;

#[derive(Clone, Default, PartialEq)]
pub struct State {
    /// The variables that hold taint, sorted. The states of two branches share them until one changes.
    held: Option<Rc<Vec<(VariableId, Value)>>>,
    /// Source expressions that a guard has sanitized on every path. Reading one again would otherwise taint it anew.
    pub checked_reads: Vec<CheckedRead>,
    pub checked: Checked,
    /// The variables that hold the outcome of a check, with that check.
    pub tests: Vec<(VariableId, ExprId)>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct CheckedRead {
    pub spelling: Key,
    /// One expression that is spelt so.
    pub expr: ExprId,
    pub channels: Channels,
}

impl State {
    pub fn held(&self) -> &[(VariableId, Value)] {
        self.held.as_deref().map_or(&[], Vec::as_slice)
    }

    pub fn value(&self, variable: VariableId) -> Option<&Value> {
        self.place(variable).ok().map(|place| &self.held()[place].1)
    }

    pub fn get(&self, variable: VariableId) -> Value {
        self.value(variable).cloned().unwrap_or_default()
    }

    pub fn set(&mut self, variable: VariableId, value: Value) {
        match (self.place(variable), value.is_blank()) {
            (Ok(_), true) if self.held().len() == 1 => self.held = None,
            (Ok(place), true) => drop(self.held_mut().remove(place)),
            (Ok(place), false) => self.held_mut()[place].1 = value,
            // Most states that outlive a run hold one variable.
            (Err(_), false) if self.held.is_none() => self.held = Some(Rc::new(vec![(variable, value)])),
            (Err(place), false) => self.held_mut().insert(place, (variable, value)),
            (Err(_), true) => {}
        }
    }

    /// Weak update: joins `value` with the variable's taint.
    pub fn add(&mut self, variable: VariableId, mut value: Value) {
        value.join(self.get(variable));
        self.set(variable, value);
    }

    fn place(&self, variable: VariableId) -> Result<usize, usize> {
        self.held().binary_search_by_key(&variable, |(own, _)| *own)
    }

    fn held_mut(&mut self) -> &mut Vec<(VariableId, Value)> {
        Rc::make_mut(self.held.get_or_insert_default())
    }

    /// Joins the variables of two branches. A list that only one branch tracks loses its known length.
    fn join_held(&mut self, other: &[(VariableId, Value)]) {
        let own = self.held.take().map(Rc::unwrap_or_clone).unwrap_or_default();
        let (mut all, mut others) = (Vec::with_capacity(own.len().max(other.len())), other.iter().peekable());
        let mut keep = |variable, value: Value| all.extend((!value.is_blank()).then_some((variable, value)));
        for (variable, mut value) in own {
            while let Some((earlier, value)) = others.next_if(|(it, _)| *it < variable) {
                keep(*earlier, value.clone().with_length(None));
            }
            match others.next_if(|(it, _)| *it == variable) {
                Some((_, other)) => value.absorb(other),
                None => value.length = None,
            }
            keep(variable, value);
        }
        others.for_each(|(variable, value)| keep(*variable, value.clone().with_length(None)));
        self.held = (!all.is_empty()).then(|| Rc::new(all));
    }
}

impl Join for State {
    fn join(&mut self, other: Self) {
        self.checked_reads.retain_mut(|own| {
            own.channels &=
                other.checked_reads.iter().find(|it| it.spelling == own.spelling).map_or(0, |it| it.channels);
            own.channels != 0
        });
        self.tests.retain(|test| other.tests.contains(test));
        if self.held != other.held {
            self.join_held(other.held());
        }
        self.checked.join(other.checked);
    }
}
