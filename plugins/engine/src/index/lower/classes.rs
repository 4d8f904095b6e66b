//! Lowers classes and interfaces, and whatever else gives objects their members.

use super::Lowering;
use crate::facts::{Class, ClassId, Definition, Expr, ExprId, Function, Key, NOTHING, Role};
use crate::semantics::accessor_name;
use crate::syntax::languages::Modules;
use crate::syntax::tree::{Kind, Node, NodeId, Span};

impl<'a> Lowering<'a> {
    pub(super) fn class(&mut self, node: Node<'a>) -> ExprId {
        let name = self.key(node.name().last_name());
        let outer = self.namespace;
        // `class Admin::Users`
        if self.is(Modules::Ruby) && node.name().is(Kind::Member) {
            self.namespace = self.qualified(outer, node.name().object());
        }
        let id = self.new_class(name);
        let value = self.add(Expr::Class(id));
        let modifiers: Vec<_> = node.modifiers().map(|modifier| (modifier, self.lower(modifier))).collect();
        let mut statements: Vec<_> =
            modifiers.iter().map(|&(_, lowered)| lowered).filter(|&id| id != NOTHING).collect();
        let created = node.parent().and_then(|body| body.held_by(Kind::New, 2)).map(Node::callee);
        node.bases().chain(created).for_each(|base| self.add_base(id, base));
        statements.extend(self.each(node.bases().filter(|&base| self.marks.has_within(base))));
        let class = &mut self.body.classes[id as usize];
        (class.span, class.decorators) = (node.name().span(), super::functions::only_decorators(&modifiers));
        class.is_interface = node.text() == "interface";
        let is_enum = |base: Node| ["Enum", "Choices", "Flag"].iter().any(|end| base.last_name().ends_with(end));
        class.is_enum = node.text() == "enum" || self.semantics.modules == Modules::Python && node.bases().any(is_enum);
        class.outer = self.scopes.last().and_then(|scope| scope.class).filter(|_| self.semantics.implicit_this);
        for component in node.modifiers().filter(|it| it.is(Kind::Other) && it.text() == "component") {
            if let [name, written, modifiers] = component.children().collect::<Vec<_>>()[..] {
                self.note_constraints(id, self.key(name.text()), (written, name), modifiers.children());
            }
        }
        if node.name().is(Kind::Name)
            && let Some(variable) = self.variable_of(node.name())
        {
            self.body.variables[variable as usize].values.push(value);
        }
        if self.is(Modules::Script) && node.has_modifier("default") {
            self.export_as_main(node.name(), value);
        }

        // The class body is lowered as a function, which sets the fields and defines the methods.
        if self.is(Modules::Ruby) {
            self.namespace = self.namespace.then(name);
        }
        let initializer =
            self.enter(Function { name: Key::NONE, ..Function::default() }, node.id, Some(id), Some(node.id));
        self.give_receiver(None);
        let members = node.body().children().map(|member| self.member(member, id, node.id)).collect();
        let members = self.block(members);
        self.leave_function(members);
        self.namespace = outer;
        statements.extend([self.add(Expr::Function(initializer)), value]);
        self.add(Expr::Block(statements))
    }

    /// Returns the statements that define a method, and the value that its name has once decorators are applied.
    pub(super) fn method(&mut self, node: Node<'a>, class: ClassId, class_node: Option<NodeId>) -> (ExprId, ExprId) {
        let id = self.body.functions.len();
        let (statements, value) = self.decorated(node, Some(class), class_node);
        self.note_validator(class, node, value);
        let function = self.body.functions[id..].iter_mut().find(|function| function.class == Some(class));
        let Some(Function { name, role, parameters, .. }) = function else { return (statements, value) };
        if *role == Role::Constructor {
            *name = Key::CONSTRUCTOR;
        }
        // In Ruby, calling a method with no parameters looks just like reading a field.
        let is_read = self.semantics.bare_calls && parameters.is_empty();
        let (name, is_accessor) = (*name, is_read || matches!(role, Role::Getter | Role::Setter));
        self.body.classes[class as usize].members.push((name, value));
        self.define(name, Definition::Method(class));
        if is_accessor {
            self.define(name, Definition::Accessor);
        }
        (statements, value)
    }

    /// Finds or creates the class for a type that has methods in this file, but may be declared elsewhere or not at
    /// all.
    pub(super) fn implied_class(&mut self, name: Node<'a>) -> ClassId {
        let key = self.key(name.last_name());
        if let Some(&known) = self.implied_classes.get(&key) {
            return known;
        }
        let id = self.new_class(key);
        self.implied_classes.insert(key, id);
        if self.is(Modules::Script)
            && name.is(Kind::Name)
            && let Some(variable) = self.variable_of(name)
        {
            let value = self.add(Expr::Class(id));
            self.body.variables[variable as usize].values.push(value);
        }
        id
    }

    /// Java calls the functions at the top of Kotlin's `util.kt` as the methods of a class `UtilKt`.
    pub(super) fn add_file_class(&mut self, root: Node<'a>) {
        let Some(stem) = self.document.path.rsplit('/').next().and_then(|name| name.strip_suffix(".kt")) else {
            return;
        };
        let class = self.new_class(self.key(&(accessor_name("", stem).unwrap_or(stem.to_owned()) + "Kt")));
        for name in root.children().filter(|node| node.is(Kind::Function)).map(Node::name) {
            let member = (self.key(name.text()), self.type_name(name));
            self.body.classes[class as usize].members.push(member);
        }
    }

    /// Lowers a type that only lists its members. `body` has the grammar's raw nodes.
    pub(super) fn interface(&mut self, name: Key, body: Node<'a>, bases: Vec<Node<'a>>) -> ExprId {
        let id = self.new_class(name);
        bases.into_iter().for_each(|base| self.add_base(id, base));
        for member in body.children() {
            let label = member.children().find(|part| part.is(Kind::Label) && part.text() != "readonly");
            match (member.kind(), member.text(), label) {
                (Kind::Other, "method_elem" | "property_signature", Some(label)) => {
                    let (key, last) =
                        (self.key(label.text()), member.children().next_back().filter(|it| it.id != label.id));
                    let written = last.map_or(NOTHING, |written| self.written_type(written));
                    let class = &mut self.body.classes[id as usize];
                    if member.text() == "method_elem" {
                        class.requires.push(key)
                    } else {
                        class.members.push((key, written))
                    }
                }
                (Kind::Name | Kind::Member, ..) => self.add_base(id, member),
                _ => {}
            }
        }
        self.body.classes[id as usize].is_interface = true;
        self.add(Expr::Class(id))
    }

    /// Go's `type A ...`, and TypeScript's interfaces and aliases.
    pub(super) fn named_type(&mut self, node: Node<'a>) -> Option<ExprId> {
        let (name, written) = (node.children().find(|part| part.is(Kind::Name))?, node.children().next_back()?);
        let key = self.key(name.text());
        let value = match written.text() {
            "interface_type" | "interface_body" | "object_type" => {
                let extended =
                    node.children().filter(|part| part.text() == "extends_type_clause").flat_map(Node::children);
                self.interface(key, written, extended.filter(|base| !base.is(Kind::Label)).collect())
            }
            _ if self.is(Modules::Go) => {
                let id = self.implied_class(name);
                self.add(Expr::Class(id))
            }
            _ => self.written_type(written),
        };
        let variable = self.variable_of(name)?;
        self.body.variables[variable as usize].values.push(value);
        self.add_global(variable);
        Some(NOTHING)
    }

    fn member(&mut self, node: Node<'a>, class: ClassId, class_node: NodeId) -> ExprId {
        let is_field = matches!(node.kind(), Kind::Variable | Kind::Assign) && node.target().is(Kind::Name);
        match node.kind() {
            Kind::Function => {
                let (statements, _) = self.method(node, class, Some(class_node));
                self.annotate(node, statements)
            }
            // Go's embedded type.
            Kind::Variable if node.target().is(Kind::Absent) => {
                let (written, key) = (self.written_type(node.written_type()), node.written_type().subtree().last());
                self.add_base(class, node.written_type());
                let key = self.key(key.map_or("", Node::text));
                self.body.classes[class as usize].members.push((key, written));
                NOTHING
            }
            Kind::Variable if self.is_computed_property(node) => self.computed_property(node, class, class_node),
            _ if is_field => self.field_definition(node, class),
            Kind::Class => {
                let (key, inner) = (self.key(node.name().last_name()), self.body.classes.len() as ClassId);
                let (statements, value) = (self.lower(node), self.add(Expr::Class(inner)));
                self.body.classes[class as usize].members.push((key, value));
                statements
            }
            _ => {
                let is_mixin = matches!(node.callee_name(), "include" | "extend" | "prepend") && self.is(Modules::Ruby);
                let mixins = if is_mixin {
                    Some(node.arguments())
                } else {
                    (node.text() == "use_declaration").then(|| node.children())
                };
                mixins.into_iter().flatten().for_each(|base| self.add_base(class, base));
                self.lower(node)
            }
        }
    }

    /// C#'s `T Name => value;`
    fn is_computed_property(&self, node: Node) -> bool {
        let between = node.target().span().end as usize..node.value().span().start as usize;
        self.is(Modules::CSharp) && self.document.text.get(between).is_some_and(|text| text.trim() == "=>")
    }

    fn computed_property(&mut self, node: Node<'a>, class: ClassId, class_node: NodeId) -> ExprId {
        let name = self.key(node.target().text());
        let id = self.enter(
            Function { name, role: Role::Getter, has_return: true, ..Function::default() },
            node.id,
            Some(class),
            Some(class_node),
        );
        self.give_receiver(None);
        let (value, written) = (self.lower(node.value()), self.written_type(node.written_type()));
        self.function().results = vec![value, written];
        let body = self.add(Expr::Return(value));
        self.leave_function(body);
        let getter = self.add(Expr::Function(id));
        self.body.classes[class as usize].members.push((name, getter));
        self.define(name, Definition::Accessor);
        getter
    }

    fn field_definition(&mut self, node: Node<'a>, class: ClassId) -> ExprId {
        let (target, key) = (node.target(), self.key(node.target().text()));
        let mut statements = Vec::new();
        if node.is(Kind::Variable) {
            statements = self.each(node.modifiers());
            let written = self.written_type(node.written_type());
            self.body.classes[class as usize].members.extend((written != NOTHING).then_some((key, written)));
            self.define(key, Definition::Member);
            self.note_constraints(class, key, (node.written_type(), node.value()), node.modifiers());
        }
        let value = self.lower(node.value());
        self.name_value(key, node.value(), value, Some(NOTHING));
        // The rest of a class's body sees it as a variable.
        let value = if self.semantics.assignment_declares {
            self.assign(target, value, NOTHING)
        } else {
            self.annotate_target(target, value)
        };
        let value = self.annotate(node, value);
        if value != NOTHING
            && let Some(receiver) = self.scope().receiver
        {
            let object = self.read(receiver);
            let field = self.add(Expr::Item(object, NOTHING, Some(key)));
            statements.push(self.store(
                field,
                value,
                if self.semantics.assignment_declares { Span::default() } else { target.span() },
                NOTHING,
            ));
        }
        self.block(statements)
    }

    fn new_class(&mut self, name: Key) -> ClassId {
        let id = self.body.classes.len() as ClassId;
        self.body.classes.push(Class { name, namespace: self.namespace, ..Class::default() });
        self.define(name, Definition::Class(id));
        id
    }

    pub(super) fn add_base(&mut self, class: ClassId, mut written: Node<'a>) {
        while matches!(written.kind(), Kind::Unary | Kind::Generic | Kind::Index) {
            written = written.operand();
        }
        if written.is(Kind::Call) {
            // `class A extends Mixin(Base)`
            self.add_base(class, written.callee());
            return written.arguments().for_each(|inner| self.add_base(class, inner));
        }
        let apis = &self.specs.model.apis;
        for name in apis.patterns_of(written.last_name()).filter(|&name| apis.has(Key::NONE.then(name))) {
            let base = self.add(Expr::Api(Key::NONE.then(name)));
            self.body.classes[class as usize].bases.push(base);
            self.define(name, Definition::Subclass(class));
        }
        let base = self.type_name(written);
        if base != NOTHING {
            self.body.classes[class as usize].bases.push(base);
            self.define(self.key(written.last_name()), Definition::Subclass(class));
        }
    }
}
