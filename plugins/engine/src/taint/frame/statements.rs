//! Follows every path through a function's statements, and joins the states where paths meet.

use super::Frame;
use crate::facts::{Expr, ExprId, FALSE, Loop, NOTHING, Switch, TRUE, Try};
use crate::semantics::control::Join;
use crate::taint::value::Value;

/// A loop's state almost always settles in two rounds.
const MAX_LOOP_ROUNDS: usize = 6;

impl Frame<'_, '_> {
    /// Runs a statement. Its value is that of the last expression run, for languages with implicit results.
    pub(super) fn statement(&mut self, id: ExprId) -> Value {
        let mut value = Value::default();
        match *self.body.expr(id) {
            Expr::Block(ref statements) => statements.iter().for_each(|&statement| value = self.in_block(statement)),
            Expr::If(condition, then, otherwise) => {
                self.evaluate(condition);
                let before = self.state.clone();
                self.assume(condition, true);
                value = self.evaluate(then);
                let after = std::mem::replace(&mut self.state, before);
                self.assume(condition, false);
                value.join(self.evaluate(otherwise));
                self.state.join(after);
            }
            Expr::Loop(ref repeated) => self.repeat(repeated),
            Expr::Switch(ref switch) => value = self.switch(switch),
            Expr::Try(ref attempt) => value = self.attempt(attempt),
            Expr::Return(result) => {
                let result_value = self.evaluate(result);
                if self.state.is_some() {
                    self.result.join(result_value);
                }
                self.note_outcome(if result == NOTHING && self.function.returns_error { FALSE } else { result });
                self.jumps.returned.join(self.state.take());
            }
            Expr::Yield(item) => {
                value = self.evaluate(item);
                self.result.join(value.whole());
                self.jumps.returned.join(self.state.clone());
            }
            Expr::Throw(thrown) => {
                self.evaluate(thrown);
                self.abort();
            }
            Expr::Break => self.jumps.broken.join(self.state.take()),
            Expr::Continue => self.jumps.continued.join(self.state.take()),
            _ => {}
        }
        value
    }

    pub(super) fn abort(&mut self) {
        self.jumps.aborted.join(self.state.take());
    }

    fn in_block(&mut self, statement: ExprId) -> Value {
        // `goto` is not followed, so an unreachable label resumes from the joined states of earlier returns.
        if self.state.is_none() && self.is_label(statement) {
            self.state = Some(self.jumps.returned.clone().unwrap_or_default());
        }
        if let Some(thrown) = &mut self.jumps.thrown {
            thrown.join(self.state.clone());
        }
        self.evaluate(statement)
    }

    fn is_label(&self, statement: ExprId) -> bool {
        matches!(self.body.bare(statement).1, Expr::Label)
    }

    fn repeat(&mut self, repeated: &Loop) {
        let outer = (self.jumps.broken.take(), self.jumps.continued.take());
        let (mut head, mut finished) = (self.state.clone(), None);
        for round in 0..MAX_LOOP_ROUNDS {
            let is_tested = round > 0 || !repeated.runs_body_first;
            if is_tested {
                self.evaluate(repeated.condition);
                let tested = self.state.clone();
                self.assume(repeated.condition, false);
                finished.join(std::mem::replace(&mut self.state, tested).filter(|_| repeated.condition != TRUE));
                self.assume(repeated.condition, true);
                if repeated.condition == FALSE {
                    break;
                }
            }
            self.evaluate(repeated.body);
            self.state.join(self.jumps.continued.take());
            self.evaluate(repeated.step);
            if is_tested {
                self.state.join(head.clone());
                if self.state == head {
                    break;
                }
            }
            head.clone_from(&self.state);
        }
        let broken = self.jumps.broken.take();
        (self.state, (self.jumps.broken, self.jumps.continued)) = (finished, outer);
        self.evaluate(repeated.otherwise);
        self.state.join(broken);
    }

    fn switch(&mut self, switch: &Switch) -> Value {
        let (undecided, outer) = (self.state.take(), self.jumps.broken.take());
        let (mut value, mut finished) = (Value::default(), None);
        for case in &switch.cases {
            if case.is_entered {
                let fallen = std::mem::replace(&mut self.state, undecided.clone());
                self.evaluate(case.assumes);
                self.assume(case.assumes, true);
                self.state.join(fallen);
            }
            value.join(self.evaluate(case.body));
            if !switch.falls_through {
                finished.join(self.state.take());
            }
        }
        finished.join(std::mem::replace(&mut self.jumps.broken, outer));
        self.state.join(finished);
        self.state.join(undecided.filter(|_| switch.may_pass));
        value
    }

    fn attempt(&mut self, attempt: &Try) -> Value {
        let outer = self.jumps.thrown.replace(self.state.clone());
        let mut value = self.evaluate(attempt.body);
        // The last statement may have had its effect, too, before something in it threw.
        let mut thrown = std::mem::replace(&mut self.jumps.thrown, outer).flatten();
        thrown.join(self.state.clone());
        self.evaluate(attempt.otherwise);
        let mut finished = self.state.take();
        for &catch in &attempt.catches {
            self.state.clone_from(&thrown);
            value.join(self.evaluate(catch));
            finished.join(self.state.take());
        }
        if let Some(outer) = &mut self.jumps.thrown {
            outer.join(thrown.clone());
        }
        // `finally` also runs on the exception path, whose state must not reach the code after it.
        if attempt.finally != NOTHING && thrown != finished && (!attempt.catches_all || finished.is_none()) {
            self.state = thrown;
            self.evaluate(attempt.finally);
        }
        self.state = finished;
        self.evaluate(attempt.finally);
        value
    }
}
