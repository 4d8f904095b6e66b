//! Lowers assignments and destructuring, and records the values assigned to each variable and field.

use super::{Lowering, is_constant};
use crate::facts::{Assign, Expr, ExprId, Key, MODULE, NOTHING, VariableId};
use crate::syntax::languages::Modules;
use crate::syntax::tree::{Kind, Node, Span};

impl<'a> Lowering<'a> {
    /// Lowers an `Assign` or a `Variable` node.
    pub(super) fn assignment(&mut self, node: Node<'a>) -> ExprId {
        let (target, written) = (node.target(), node.value());
        let mut statements = Vec::new();
        if node.is(Kind::Variable) {
            statements = self.each(node.modifiers());
            self.declare_type(target, node.written_type());
            if node.text() == "var" && written.is(Kind::Absent) {
                return self.block(statements);
            }
        }
        let mut value = self.lower(written);
        let test = if self.may_be_test(value) { value } else { NOTHING };
        if node.is(Kind::Assign) && !matches!(node.text(), "=" | ":=") {
            let held = self.lower(target);
            value = self.add(Expr::Either(vec![value, held]));
        } else {
            self.note_definition(target, written, value);
        }
        // If the whole statement is a sink, it must see the value before the variable's type sanitizes it.
        if !self.marks.among(node.id..node.id + 1).is_empty() && self.harmless(target).is_some() {
            let (held, first) = self.held(value);
            let (value, again) = (self.read(held), self.read(held));
            statements.extend(first.into_iter().chain([self.assign(target, value, test), again]));
        } else {
            statements.push(self.assign(target, value, test));
        }
        self.block(statements)
    }

    /// Assigns to any target, destructuring the value if the target is a pattern.
    pub(super) fn assign(&mut self, target: Node<'a>, value: ExprId, test: ExprId) -> ExprId {
        if matches!(target.kind(), Kind::Member | Kind::Index) {
            let place = self.lower(target);
            return self.store(place, value, target.span(), NOTHING);
        }
        let value = self.annotate_target(target, value);
        match target.kind() {
            Kind::Name => {
                let place = self.name(target);
                self.store(place, value, target.span(), test)
            }
            Kind::List | Kind::Tuple | Kind::Record => self.take_apart(target, value, test),
            Kind::Pair => self.assign(target.value(), value, NOTHING),
            Kind::Spread | Kind::Unary if !target.children().is_empty() => {
                self.assign(target.operand(), value, NOTHING)
            }
            Kind::Variable => {
                self.declare_type(target.target(), target.written_type());
                self.assign(target.target(), value, NOTHING)
            }
            Kind::Assign => {
                let default = self.lower(target.value());
                let value = self.add(Expr::Either(vec![value, default]));
                self.assign(target.target(), value, NOTHING)
            }
            _ => value,
        }
    }

    /// Binds each variable that a `case` pattern or a type test declares to the matched subject.
    pub(super) fn bind_pattern(&mut self, pattern: Node<'a>, subject: ExprId) -> ExprId {
        let (held, mut statements) = self.held(subject);
        for variable in pattern.subtree().filter(|part| part.is(Kind::Variable) && part.value().is(Kind::Absent)) {
            let subject = self.read(held);
            let item = if variable.id == pattern.id { subject } else { self.add(Expr::Each(subject)) };
            statements.push(self.assign(variable, item, NOTHING));
        }
        self.block(statements)
    }

    /// Stores a value in a new temporary. Returns the temporary and the assignment.
    pub(super) fn held(&mut self, value: ExprId) -> (VariableId, Vec<ExprId>) {
        let held = self.temporary();
        let place = self.read(held);
        (held, vec![self.store(place, value, Span::default(), NOTHING)])
    }

    pub(super) fn store(&mut self, place: ExprId, value: ExprId, span: Span, test: ExprId) -> ExprId {
        if !is_constant(value) {
            match *self.body.bare(place).1 {
                Expr::Variable(variable) => self.body.variables[variable as usize].values.push(value),
                Expr::Field(object, key) | Expr::Item(object, _, Some(key)) => self.note_field(object, key, value),
                Expr::Item(object, ..) => self.note_field(object, Key::NONE, value),
                _ => {}
            }
        }
        self.add(Expr::Assign(Box::new(Assign { target: place, value, span, test })))
    }

    /// Records that `value` may be stored under `key` in `object`.
    pub(super) fn note_field(&mut self, object: ExprId, key: Key, value: ExprId) {
        match *self.body.bare(object).1 {
            Expr::Variable(id) => {
                let variable = &mut self.body.variables[id as usize];
                match self.body.functions[variable.owner as usize].class.filter(|_| variable.is_receiver) {
                    Some(class) => self.body.classes[class as usize].members.push((key, value)),
                    None => variable.fields.push((key, value)),
                }
            }
            // An item stored in a field's collection is recorded as a value of the field.
            Expr::Field(outer, field) if key == Key::NONE => self.note_field(outer, field, value),
            _ => {}
        }
    }

    fn take_apart(&mut self, pattern: Node<'a>, value: ExprId, test: ExprId) -> ExprId {
        let (held, mut statements) = self.held(value);
        let is_positional = !pattern.is(Kind::Record) && !pattern.children().any(|item| item.is(Kind::Spread));
        for (index, item) in pattern.children().enumerate() {
            let key = if item.is(Kind::Pair) {
                self.constant_key(item.key())
            } else {
                is_positional.then(|| Key::index(index))
            };
            let whole = self.read(held);
            let part = match key {
                Some(key) if item.is(Kind::Pair) => {
                    let (local, is_global) = (self.key(item.value().text()), self.scope().function == MODULE);
                    self.outline
                        .aliases
                        .extend((is_global && local != key && local != Key::NONE).then_some((key, local)));
                    let field = self.field(whole, key);
                    self.note_read(item.value(), key, field)
                }
                None if pattern.is(Kind::Record) => whole,
                _ => self.add(Expr::Item(whole, NOTHING, key)),
            };
            // Go's last result says whether the call succeeded.
            let is_outcome = self.is(Modules::Go) && index + 1 == pattern.children().len();
            statements.push(self.assign(item, part, if is_outcome { test } else { NOTHING }));
        }
        statements.push(self.read(held));
        self.block(statements)
    }

    pub(super) fn declare_type(&mut self, target: Node<'a>, written: Node<'a>) {
        if written.is(Kind::Absent) {
            return;
        }
        let written = self.written_type(written);
        let place = self.place(target);
        match *self.body.bare(place).1 {
            _ if written == NOTHING => {}
            Expr::Variable(variable) => self.body.variables[variable as usize].declared_type = Some(written),
            Expr::Field(object, key) => self.note_field(object, key, written),
            _ => {}
        }
    }

    /// Notes the name that an assignment gives a function, and what it exports or adds to a prototype.
    fn note_definition(&mut self, target: Node<'a>, written: Node<'a>, value: ExprId) {
        match target.kind() {
            Kind::Name => self.name_value(self.key(target.text()), written, value, None),
            Kind::Member if self.is(Modules::Script) && self.note_script_definition(target, written, value) => {}
            Kind::Member if !is_constant(value) => {
                let holder = if written.is(Kind::Function) { self.place(target.object()) } else { NOTHING };
                self.name_value(self.key(target.last_name()), written, value, Some(holder));
            }
            _ => {}
        }
    }

    fn may_be_test(&self, value: ExprId) -> bool {
        matches!(
            self.body.bare(value).1,
            Expr::Call(_) | Expr::Check(_) | Expr::Not(_) | Expr::Logical(..) | Expr::Operator(_)
        )
    }

    /// Lowers an expression as a storage location (an lvalue), with no marks and no side effects.
    pub(super) fn place(&mut self, node: Node<'a>) -> ExprId {
        let (object, key) = match node.kind() {
            Kind::Name => return self.name(node),
            Kind::Unary if matches!(node.text(), "&" | "*" | "ref" | "out") => return self.place(node.operand()),
            Kind::Member | Kind::Index => (node.object(), self.constant_key(node.key())),
            Kind::Call if node.callee().is(Kind::Member) && node.callee().last_name() == "get" => {
                let Some(key) = node.arguments().next().and_then(|key| self.constant_key(key)) else { return NOTHING };
                (node.callee().object(), Some(key))
            }
            _ => return NOTHING,
        };
        match (self.place(object), key) {
            (NOTHING, _) => NOTHING,
            (object, Some(key)) if node.is(Kind::Member) => self.add(Expr::Field(object, key)),
            (object, key) => self.add(Expr::Item(object, NOTHING, key)),
        }
    }
}
