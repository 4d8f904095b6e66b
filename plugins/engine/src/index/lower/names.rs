//! Turns each name into a variable, or into a field of the current object.

use super::Lowering;
use crate::facts::{Definition, Expr, ExprId, Key, MODULE, NOTHING, Role, Variable, VariableId};
use crate::syntax::languages::Modules;
use crate::syntax::tree::{Kind, Node};

/// What frameworks call the object that lasts for one request.
const REQUEST_NAMES: &[&str] = &["req", "request", "ctx", "context", "res", "g"];

impl<'a> Lowering<'a> {
    pub(super) fn key(&self, name: &str) -> Key {
        Key::folded(name, self.semantics.ignore_case)
    }

    /// The key of a field or of a constant index.
    pub(super) fn constant_key(&self, key: Node) -> Option<Key> {
        use crate::semantics::Constant;
        match key.kind() {
            Kind::Label | Kind::Str => Some(self.key(key.text())),
            Kind::Other if key.text() == "symbol" => Some(self.key(key.children().next()?.text())),
            Kind::Name | Kind::Number | Kind::Binary | Kind::Member | Kind::Template => {
                match self.program.constant(key)? {
                    Constant::Str(name) => Some(self.key(&name)),
                    Constant::Number(index) if index >= 0.0 => Some(Key::index(index as usize)),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    pub(super) fn name(&mut self, node: Node<'a>) -> ExprId {
        let text = node.text();
        if let Some(receiver) = self.scope().receiver {
            if self.is_this(node) {
                return self.read(receiver);
            } else if self.is(Modules::Script) && text == "arguments" && !self.program.is_declared(node) {
                return self.implicit_arguments(receiver);
            } else if self.is_super(text) {
                return self.base();
            } else if self.is(Modules::CSharp) && text == "value" && self.function().role == Role::Setter {
                let value = self.function().parameters[0].variable;
                return self.read(value);
            } else if self.is(Modules::Ruby) && text.starts_with('@') {
                // Lower `@name` as an item and not a field, since reading it bypasses any accessor of that name.
                let (object, key) = (self.read(receiver), self.key(text));
                self.mention(key);
                return self.add(Expr::Item(object, NOTHING, Some(key)));
            } else if let Some(receiver) = self.implicit_receiver(node) {
                let object = self.read(receiver);
                let field = self.field(object, self.key(text));
                return self.note_read(node, self.key(text), field);
            }
        }
        self.variable_of(node).map_or(NOTHING, |variable| self.read(variable))
    }

    pub(super) fn field(&mut self, object: ExprId, key: Key) -> ExprId {
        self.mention(key);
        self.add(Expr::Field(object, key))
    }

    pub(super) fn read(&mut self, id: VariableId) -> ExprId {
        let Variable { name, owner, .. } = *self.body.variable(id);
        if owner == MODULE {
            self.mention(name);
        }
        let scope = self.scopes.last_mut().expect("the file is a scope");
        scope.used.extend((owner != scope.function).then_some(id));
        self.add(Expr::Variable(id))
    }

    /// `super`, as the current object with the type of its bases.
    pub(super) fn base(&mut self) -> ExprId {
        let Some((receiver, class)) = self.scope().receiver.zip(self.scope().class) else { return NOTHING };
        let (object, base) = (self.read(receiver), self.add(Expr::Base(class)));
        self.add(Expr::Cast(object, base))
    }

    pub(super) fn is_super(&self, text: &str) -> bool {
        match self.semantics.modules {
            Modules::Script | Modules::Java | Modules::Ruby => text == "super",
            Modules::CSharp => text == "base",
            Modules::Php => text == "parent",
            _ => false,
        }
    }

    fn is_this(&self, node: Node) -> bool {
        match self.semantics.modules {
            Modules::Script | Modules::Java | Modules::CSharp => node.text() == "this",
            Modules::Php => matches!(node.text(), "$this" | "self" | "static"),
            Modules::Ruby => node.text() == "self",
            _ => false,
        }
    }

    /// The object whose member a bare name stands for. An inner class sees the fields of those around it.
    fn implicit_receiver(&self, name: Node) -> Option<VariableId> {
        if !self.semantics.implicit_this {
            return None;
        }
        let Some(declaration) = self.program.declaration(name) else {
            let is_called = name.held_by(Kind::Call, 0).is_some();
            let is_member = is_called || name.text().starts_with(|first: char| first.is_lowercase() || first == '_');
            return self.scope().receiver.filter(|_| is_member && name.held_by(Kind::New, 0).is_none());
        };
        let class = declaration.held_by(Kind::Variable, 0)?.parent()?.held_by(Kind::Class, 3)?;
        self.scopes.iter().rev().find(|scope| scope.class_node == Some(class.id))?.receiver.or(self.scope().receiver)
    }

    pub(super) fn variable_of(&mut self, name: Node<'a>) -> Option<VariableId> {
        let symbol = self.program.symbol(name)?;
        if let Some(&known) = self.variables.get(&symbol) {
            return Some(known);
        }
        let (declaration, key) = (self.program.declaration(name), self.key(name.text()));
        let owner = self.functions.get(&self.program.owner(symbol)).copied().unwrap_or(MODULE);
        let id = self.new_variable(Variable {
            name: key,
            owner,
            is_declared: declaration.is_some(),
            is_reassigned: self.program.write_count(symbol) > 1,
            is_request: REQUEST_NAMES.contains(&name.text().trim_start_matches('$')),
            ..Variable::default()
        });
        self.variables.insert(symbol, id);
        let is_in_class = |node: Node| node.ancestors().skip(1).any(|outer| outer.is(Kind::Class));
        if owner == MODULE && !name.text().starts_with('$') && declaration.is_some_and(|it| !is_in_class(it)) {
            self.add_global(id);
            let is_exported = |it: Node| {
                it.parent().is_some_and(|own| {
                    matches!(own.kind(), Kind::Function | Kind::Class | Kind::Variable) && own.has_modifier("export")
                })
            };
            self.body.exported.extend(declaration.filter(|&it| is_exported(it)).map(|_| id));
        }
        let values = self.imported(name);
        self.body.variables[id as usize].values = values;
        Some(id)
    }

    pub(super) fn add_global(&mut self, id: VariableId) {
        let name = self.body.variable(id).name;
        self.body.globals.push((name, id));
        self.define(name, Definition::Global(id));
    }

    pub(super) fn new_variable(&mut self, variable: Variable) -> VariableId {
        self.body.variables.push(variable);
        self.body.variables.len() as VariableId - 1
    }

    /// A new unnamed variable in the current function.
    pub(super) fn temporary(&mut self) -> VariableId {
        let owner = self.scope().function;
        self.new_variable(Variable { name: Key::NONE, owner, ..Variable::default() })
    }
}
