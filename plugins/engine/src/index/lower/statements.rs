//! Lowers control flow statements. Branches that a constant condition rules out are dropped.

use super::Lowering;
use crate::facts::{Case, Expr, ExprId, FALSE, Loop, NOTHING, Switch, TRUE, Try};
use crate::rule::Hazards;
use crate::semantics::{Constant, Type, matched_by};
use crate::syntax::languages::Modules;
use crate::syntax::tree::{Kind, Node};

impl<'a> Lowering<'a> {
    /// `None` if the node is not a control flow statement.
    pub(super) fn statement(&mut self, node: Node<'a>) -> Option<ExprId> {
        let has_values = self.semantics.blocks_have_values || self.is(Modules::None);
        let expr = match node.kind() {
            Kind::Block => {
                let mut statements: Vec<_> = node.children().map(|statement| self.lower(statement)).collect();
                // A block's value is that of its last statement, even if that is a constant.
                if has_values && statements.last() == Some(&NOTHING) && statements.iter().any(|&id| id != NOTHING) {
                    statements.push(self.add(Expr::Nothing));
                }
                return Some(self.block(statements));
            }
            Kind::With => {
                let outer = self.enter_namespace(node);
                let mut statements = self.each(node.header());
                statements.push(self.lower(node.body()));
                self.namespace = outer;
                return Some(self.block(statements));
            }
            Kind::If | Kind::Conditional => {
                let (condition, (then, otherwise)) = (self.lower(node.condition()), node.branches());
                match self.truth(node.condition()) {
                    Some(holds) => Expr::Block(vec![condition, self.lower(if holds { then } else { otherwise })]),
                    None => Expr::If(condition, self.lower(then), self.lower(otherwise)),
                }
            }
            Kind::While | Kind::For | Kind::ForEach => return Some(self.repeat(node)),
            Kind::Switch => return Some(self.switch(node)),
            Kind::Try => Expr::Try(Box::new(self.attempt(node))),
            Kind::Return => {
                let mut value = self.lower(node.operand());
                self.function().results.push(value);
                self.function().has_return = true;
                if let Some(kind) = self.scope().harmless {
                    value = self.add(Expr::Harmless(value, kind));
                }
                return Some(self.leave(node, value, Expr::Return));
            }
            Kind::Throw => {
                let value = self.lower(node.operand());
                return Some(self.leave(node, value, Expr::Throw));
            }
            Kind::Break => Expr::Break,
            Kind::Continue => Expr::Continue,
            // Only in Python: Java's assertions are disabled by default.
            Kind::Other if node.text() == "assert_statement" && self.is(Modules::Python) => {
                let mut parts = node.children().filter(|part| !part.is(Kind::Label));
                let (condition, message) = (parts.next().map_or(NOTHING, |it| self.lower(it)), self.each(parts));
                let message = self.group(message, Expr::Mix);
                Expr::If(condition, NOTHING, self.add(Expr::Throw(message)))
            }
            Kind::Other if node.text() == "label" => Expr::Label,
            _ => return None,
        };
        Some(self.add(expr))
    }

    /// Lowers a `return` or a `throw`. Its marks go on its value, so that they apply before control leaves.
    fn leave(&mut self, node: Node<'a>, value: ExprId, make: fn(ExprId) -> Expr) -> ExprId {
        let value = self.annotate(node, value);
        self.add(make(value))
    }

    fn repeat(&mut self, node: Node<'a>) -> ExprId {
        let (first, condition, mut body, step) = match node.kind() {
            Kind::ForEach => {
                let collection = self.lower(node.value());
                let (held, first) = self.held(collection);
                let collection = self.read(held);
                (first, NOTHING, vec![self.assign_each(node, collection)], None)
            }
            Kind::For => {
                let (first, step) = node.first_and_step();
                (vec![self.lower(first)], self.loop_condition(node.condition()), Vec::new(), Some(step))
            }
            _ => (Vec::new(), self.loop_condition(node.condition()), Vec::new(), None),
        };
        let runs_body_first = node.is(Kind::While) && node.text() == "do";
        if condition != FALSE || runs_body_first {
            body.push(self.lower(node.body()));
        }
        let repeated = Loop {
            condition,
            body: self.block(body),
            step: step.map_or(NOTHING, |step| self.lower(step)),
            otherwise: if node.is(Kind::For) { NOTHING } else { self.lower(node.otherwise()) },
            runs_body_first,
        };
        let statements = [first, vec![self.add(Expr::Loop(Box::new(repeated)))]].concat();
        self.block(statements)
    }

    /// Binds a loop's or a comprehension's variables to an item of the lowered collection. An index is never tainted.
    pub(super) fn assign_each(&mut self, node: Node<'a>, collection: ExprId) -> ExprId {
        let (target, written, item) = (node.target(), node.value(), self.add(Expr::Each(collection)));
        let names = if target.is(Kind::Variable) { target.target() } else { target };
        let is_slice = || match self.program.type_of(written) {
            Some(Type::Written(own)) if own.is(Kind::Unary) => own.text() == "[]",
            _ => matches!(self.program.assigned_value(written).unwrap_or(written).callee_name(), "Split" | "Fields"),
        };
        let is_pair = names.is(Kind::Tuple) && names.children().len() == 2;
        if !(self.is(Modules::Go) && is_slice() || is_pair && written.callee_name() == "enumerate") {
            return self.assign(target, item, NOTHING);
        }
        let parts = if is_pair { names.children().collect() } else { vec![names] };
        let values = parts.into_iter().zip([NOTHING, item]);
        let statements = values.map(|(name, value)| self.assign(name, value, NOTHING)).collect();
        self.block(statements)
    }

    fn loop_condition(&mut self, condition: Node<'a>) -> ExprId {
        match self.truth(condition) {
            _ if condition.is(Kind::Absent) => TRUE,
            Some(holds) => {
                if holds {
                    TRUE
                } else {
                    FALSE
                }
            }
            None => self.lower(condition),
        }
    }

    fn switch(&mut self, node: Node<'a>) -> ExprId {
        let (subject, constant) = (node.condition(), self.program.constant(node.condition()));
        let selects = |label: Node| constant.as_ref()?.clone().apply("==", &Constant::of_literal(label)?)?.truth();
        let is_decided = node.arms().any(|case| case.header().any(|label| selects(label) == Some(true)));
        let value = self.lower(subject);
        let (held, mut statements) = self.held(value);
        statements.push(self.examination(subject, node.arms().flat_map(Node::header)));
        let (mut cases, mut is_open, mut has_default) = (Vec::new(), true, false);
        for case in node.arms() {
            let selections: Vec<_> = case.header().map(selects).collect();
            let is_taken = selections.contains(&Some(true));
            let is_entered =
                is_open && (is_taken || selections.contains(&None) || selections.is_empty() && !is_decided);
            (is_open, has_default) = (is_open && !is_taken, has_default || selections.is_empty());

            let (mut body, mut assumes) = (Vec::new(), NOTHING);
            for label in case.header() {
                if label.subtree().any(|part| matched_by(part) == Some(case.id)) {
                    let subject = self.read(held);
                    body.push(self.bind_pattern(label, subject));
                } else {
                    body.push(self.lower(label));
                }
            }
            if subject.is(Kind::Absent)
                && let [only] = body[..]
            {
                (assumes, body) = (only, Vec::new());
            } else if !selections.is_empty() && case.header().all(|label| label.kind().is_literal()) {
                assumes = self.restricted(NOTHING, true, subject, Hazards::NONE, None);
            }
            body.push(self.lower(case.body()));
            cases.push(Case { is_entered, assumes, body: self.block(body) });
        }
        let switch = Switch { cases, falls_through: node.text() == "fallthrough", may_pass: is_open && !has_default };
        statements.push(self.add(Expr::Switch(Box::new(switch))));
        self.block(statements)
    }

    fn attempt(&mut self, node: Node<'a>) -> Try {
        let body = self.lower(node.body());
        let catches = node.arms().map(|catch| {
            let statements = vec![self.assign(catch.target(), NOTHING, NOTHING), self.lower(catch.body())];
            self.block(statements)
        });
        Try {
            body,
            catches: catches.collect(),
            otherwise: self.lower(node.otherwise()),
            finally: self.lower(node.finally()),
            catches_all: node.arms().any(|catch| catch.written_type().is(Kind::Absent)),
        }
    }
}
