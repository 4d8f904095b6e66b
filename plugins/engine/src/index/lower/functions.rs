//! Lowers functions and their parameters.

use super::{Lowering, Scope};
use crate::facts::{
    ClassId, Decorator, Expr, ExprId, Function, FunctionId, Key, NOTHING, Parameter, Role, Takes, Variable, VariableId,
};
use crate::syntax::languages::Modules;
use crate::syntax::tree::{Kind, Node, NodeId, Span};

/// With one of these, a constructor's parameter declares a field too.
const PROMOTING: &[&str] = &["private", "protected", "public", "readonly"];

impl<'a> Lowering<'a> {
    /// Lowers a function that is not declared in a class body. It may still be a Go method or a JavaScript constructor.
    pub(super) fn function_value(&mut self, node: Node<'a>) -> ExprId {
        let receiver = node.parameters().next().filter(|first| first.is(Kind::Param) && first.text() == "receiver");
        let name = own_name(node);
        let is_constructor = self.is(Modules::Script)
            && name.text().starts_with(char::is_uppercase)
            && !self.is_arrow(node)
            && self.program.all(Kind::Name, node).any(|name| name.text() == "this");
        let class = match receiver {
            Some(receiver) if self.is(Modules::Go) => {
                let named = receiver.written_type().subtree().find(|part| part.is(Kind::Name));
                named.map(|named| self.implied_class(named))
            }
            _ => is_constructor.then(|| self.implied_class(name)),
        };
        let (statements, value) = match class {
            Some(class) => self.method(node, class, None),
            None => self.decorated(node, None, None),
        };
        if node.name().is(Kind::Name)
            && let Some(variable) = self.variable_of(name)
        {
            self.body.variables[variable as usize].values.push(value);
        }
        statements
    }

    /// Returns the statements that define a function, and the value that its name has once decorators are applied.
    pub(super) fn decorated(
        &mut self,
        node: Node<'a>,
        class: Option<ClassId>,
        class_node: Option<NodeId>,
    ) -> (ExprId, ExprId) {
        let decorators: Vec<_> = node.modifiers().map(|modifier| (modifier, self.lower(modifier))).collect();
        let id = self.define_function(node, class, class_node);
        self.body.functions[id as usize].decorators = only_decorators(&decorators);
        let plain = self.add(Expr::Function(id));
        let mut value = plain;
        if self.is(Modules::Python) && matches!(self.body.function(id).role, Role::Plain) {
            for &(written, decorator) in decorators.iter().rev().filter(|(written, _)| written.is(Kind::Decorator)) {
                value = self.applied(decorator, written.operand(), value);
            }
        }
        if self.is(Modules::Script) && node.has_modifier("default") {
            self.export_as_main(node.name(), value);
        }
        let statements = decorators.into_iter().map(|(_, decorator)| decorator).chain([plain]).collect();
        (self.block(statements), value)
    }

    fn define_function(&mut self, node: Node<'a>, class: Option<ClassId>, class_node: Option<NodeId>) -> FunctionId {
        let role = if class.is_some() { self.role(node) } else { Role::Plain };
        let mut parameters = node.parameters().filter(|parameter| parameter.is(Kind::Param)).peekable();
        let is_explicit = |first: &Node| {
            first.text() == "receiver"
                || first.target().text() == "self" && self.is(Modules::None)
                || self.is(Modules::Python)
                    && class.is_some()
                    && first.text().is_empty()
                    && !has_decorator(node, "staticmethod")
        };
        let explicit = parameters.next_if(is_explicit);
        let has_own_object = class.is_some()
            || self.is(Modules::Script) && !self.is_arrow(node)
            || self.is(Modules::Ruby) && node.text() != "lambda";
        let function = Function {
            name: self.key(self.property_of(node).map_or(node.name(), Node::target).text()),
            span: node.name().present().map_or(Span { end: node.span().start, ..node.span() }, Node::span),
            label: label(node),
            extent: node.span(),
            patterns: self.specs.model.apis.patterns_of(node.name().text()).take_while(|_| class.is_some()).collect(),
            is_public: self.is_public(node),
            role,
            is_anonymous: node.name().is(Kind::Absent),
            is_abstract: self.is_abstract(node),
            returns_error: self.is(Modules::Go)
                && node.result_type().subtree().last().is_some_and(|it| it.text() == "error"),
            ..Function::default()
        };
        let id = self.enter(function, node.id, class, class_node);
        let explicit_variable = explicit.and_then(|first| self.variable_of(first.target()));
        if has_own_object || explicit_variable.is_some() {
            self.give_receiver(explicit_variable);
        }
        let harmless = self.harmless_type(node.result_type());
        self.scopes.last_mut().expect("it was just entered").harmless = harmless;
        let result = self.written_type(node.result_type());
        self.function().results.extend((result != NOTHING).then_some(result));

        let mut prologue =
            Vec::from_iter(explicit.zip(explicit_variable).map(|(first, variable)| self.receive(first, variable)));
        parameters.for_each(|parameter| prologue.push(self.parameter(parameter, role)));
        if role == Role::Setter && self.is(Modules::CSharp) {
            self.implicit_parameter(self.scope().function, Takes::One);
        }
        self.function().prologue = self.block(prologue);
        let body = self.lower(node.body());
        if self.is(Modules::Ruby) {
            self.function().results.push(body);
            self.function().gives_last_value = true;
        }
        self.leave_function(body);
        id
    }

    /// Opens the scope of a new function. `node` is the syntax node that its variables are scoped to.
    pub(super) fn enter(
        &mut self,
        function: Function,
        node: NodeId,
        class: Option<ClassId>,
        class_node: Option<NodeId>,
    ) -> FunctionId {
        let (id, outer) = (self.body.functions.len() as FunctionId, self.scope());
        let scope = match class {
            Some(_) => Scope { class, class_node, ..Scope::of(id) },
            None => {
                Scope { receiver: outer.receiver, class: outer.class, class_node: outer.class_node, ..Scope::of(id) }
            }
        };
        let parent = outer.function;
        self.body.functions[parent as usize].has_closures = true;
        self.body.functions.push(Function { parent, class, ..function });
        self.functions.insert(node, id);
        self.scopes.push(scope);
        id
    }

    pub(super) fn give_receiver(&mut self, named: Option<VariableId>) {
        let receiver = named.unwrap_or_else(|| self.temporary());
        self.body.variables[receiver as usize].is_receiver = true;
        self.function().receiver = Some(receiver);
        self.scopes.last_mut().expect("a function is a scope").receiver = Some(receiver);
    }

    pub(super) fn leave_function(&mut self, body: ExprId) {
        let Scope { function, mut used, .. } = self.scopes.pop().expect("a function is a scope");
        used.sort_unstable();
        used.dedup();
        let outer = self.scopes.last_mut().expect("the file is a scope");
        outer.used.extend(used.iter().filter(|&&id| self.body.variable(id).owner != outer.function));
        let function = &mut self.body.functions[function as usize];
        (function.body, function.captures) = (body, used);
    }

    /// The block that Ruby's `yield` calls.
    pub(super) fn implicit_block(&mut self) -> ExprId {
        let method =
            self.scopes.iter().rev().map(|scope| scope.function).find(|&id| !self.body.function(id).is_anonymous);
        let method = method.unwrap_or_default();
        let known = self.body.function(method).parameters.iter().find(|parameter| parameter.takes == Takes::Block);
        let variable =
            known.map(|parameter| parameter.variable).unwrap_or_else(|| self.implicit_parameter(method, Takes::Block));
        self.read(variable)
    }

    /// JavaScript's `arguments`, in the function whose `this` is `receiver`.
    pub(super) fn implicit_arguments(&mut self, receiver: VariableId) -> ExprId {
        let owner = self.body.variable(receiver).owner;
        let known =
            self.body.function(owner).parameters.iter().find(|it| it.takes == Takes::Arguments).map(|it| it.variable);
        let variable = known.unwrap_or_else(|| self.implicit_parameter(owner, Takes::Arguments));
        self.read(variable)
    }

    fn implicit_parameter(&mut self, owner: FunctionId, takes: Takes) -> VariableId {
        let parameter = Some(self.body.function(owner).parameters.len() as u32);
        let variable = self.new_variable(Variable { name: Key::NONE, owner, parameter, ..Variable::default() });
        self.body.functions[owner as usize].parameters.push(Parameter {
            variable,
            takes,
            span: Span::default(),
            is_reference: false,
            decorators: Vec::new(),
            hazards: None,
        });
        variable
    }

    /// The C# property that this function is an accessor of. In the tree, accessors directly follow their property.
    fn property_of(&self, function: Node<'a>) -> Option<Node<'a>> {
        let members = function
            .parent()
            .filter(|_| self.is(Modules::CSharp) && matches!(function.name().text(), "get" | "set" | "init"))?
            .children();
        let earlier = members.split_at(members.ids.partition_point(|&id| id < function.id)).0;
        earlier.rev().take(2).find(|member| member.is(Kind::Variable) && member.has_modifier(function.name().text()))
    }

    fn parameter(&mut self, node: Node<'a>, role: Role) -> ExprId {
        let target = node.target();
        let named = target.is(Kind::Name).then(|| self.variable_of(target)).flatten();
        let variable = named.unwrap_or_else(|| self.temporary());
        let takes = match node.text() {
            "" if self.is(Modules::Python) && self.function().parameters.iter().any(|it| it.takes == Takes::Rest) => {
                Takes::Keyword
            }
            "" => Takes::One,
            ":" => Takes::Keyword,
            "**" => Takes::RestKeywords,
            "&" => Takes::Block,
            _ => Takes::Rest,
        };
        let is_reference = ["ref", "out", "&"].iter().any(|word| node.has_modifier(word));
        let (written, position) = (self.written_type(node.written_type()), self.function().parameters.len() as u32);
        let modifiers: Vec<_> = node.modifiers().map(|modifier| (modifier, self.lower(modifier))).collect();
        let decorators = only_decorators(&modifiers);
        let (span, hazards) = (target.span(), self.annotated_hazards(node));
        self.function().parameters.push(Parameter { variable, takes, span, is_reference, decorators, hazards });
        let own = &mut self.body.variables[variable as usize];
        (own.parameter, own.declared_type) = (Some(position), Some(written).filter(|&id| id != NOTHING));

        let mut statements: Vec<_> = modifiers.into_iter().map(|(_, lowered)| lowered).collect();
        statements.push(self.receive(node, variable));
        if role == Role::Constructor
            && PROMOTING.iter().any(|word| node.has_modifier(word))
            && let Some(receiver) = self.scope().receiver
        {
            let (object, value) = (self.read(receiver), self.read(variable));
            let field = self.field(object, self.key(target.text()));
            statements.push(self.store(field, value, Span::default(), NOTHING));
        }
        self.block(statements)
    }

    /// Lowers a parameter's default, marks and destructuring into a statement of the function's prologue.
    fn receive(&mut self, node: Node<'a>, variable: VariableId) -> ExprId {
        let (target, default) = (node.target(), self.lower(node.value()));
        let is_plain = target.is(Kind::Name) && super::is_constant(default) && self.harmless(target).is_none();
        let has_call = node.written_type().subtree().any(|part| part.is(Kind::Call));
        if is_plain && !has_call && !self.marks.has_within(node) {
            return NOTHING;
        }
        let given = self.read(variable);
        let value = self.add(Expr::Either(vec![given, default]));
        let value = self.within_pattern(node, value);
        let assignment = self.assign(target, value, NOTHING);
        // Record only the default as a value, or the parameter would resolve to itself.
        if target.is(Kind::Name) {
            self.body.variables[variable as usize].values = vec![default];
        }
        self.annotate(node, assignment)
    }

    fn role(&self, node: Node<'a>) -> Role {
        let name = node.name().text();
        let is_named_as_class = self.semantics.implicit_this
            && node.result_type().is(Kind::Absent)
            && node.ancestors().nth(1).is_some_and(|class| class.is(Kind::Class) && class.name().text() == name);
        let is_function = self.is(Modules::Script)
            && own_name(node).is(Kind::Name)
            && own_name(node).text().starts_with(char::is_uppercase);
        if matches!(name, "__init__" | "constructor" | "__construct" | "initialize" if name != "initialize" || self.is(Modules::Ruby))
            || is_named_as_class
            || is_function
        {
            Role::Constructor
        } else if self.property_of(node).is_some() {
            if name == "get" { Role::Getter } else { Role::Setter }
        } else if node.has_modifier("get") || ["property", "cached_property"].iter().any(|it| has_decorator(node, it)) {
            Role::Getter
        } else if node.has_modifier("set") || has_decorator(node, "setter") {
            Role::Setter
        } else if ["staticmethod", "classmethod"].iter().any(|it| has_decorator(node, it)) {
            Role::Static
        } else {
            Role::Plain
        }
    }

    fn is_public(&self, function: Node) -> bool {
        let name = function.name().text();
        match self.semantics.modules {
            Modules::Go => name.starts_with(char::is_uppercase),
            Modules::Java | Modules::CSharp => function.has_modifier("public"),
            _ => {
                (!name.starts_with(['_', '#']) || matches!(name, "__init__" | "__call__" | "__construct"))
                    && !["private", "protected"].iter().any(|word| function.has_modifier(word))
            }
        }
    }

    /// An arrow function has the `this` of the code around it.
    fn is_arrow(&self, function: Node) -> bool {
        function.name().is(Kind::Absent)
            && !self.source(function).trim_start_matches("async").trim_start().starts_with("function")
    }

    fn is_abstract(&self, function: Node) -> bool {
        let mut statements = function.body().children().filter(|statement| !statement.is(Kind::Str));
        let stands_in =
            |only: Node| self.source(only) == "..." || only.is(Kind::Throw) && self.source(only).contains("mplement");
        function.body().is(Kind::Absent)
            || has_decorator(function, "overload")
            || statements.next().is_some_and(|only| statements.next().is_none() && stands_in(only))
    }
}

/// Picks the decorators out of modifiers that are paired with their lowered values.
pub(super) fn only_decorators(modifiers: &[(Node, ExprId)]) -> Vec<Decorator> {
    let decorators = modifiers.iter().filter(|(written, _)| written.is(Kind::Decorator));
    decorators.map(|&(written, value)| Decorator { value, span: written.operand().span() }).collect()
}

/// A function's name, or else that of the variable that it initialises.
fn own_name(function: Node) -> Node {
    function.name().present().or(function.held_by(Kind::Variable, 2).map(Node::target)).unwrap_or(function.name())
}

fn has_decorator(function: Node, name: &str) -> bool {
    function.modifiers().any(|modifier| modifier.is(Kind::Decorator) && modifier.operand().last_name() == name)
}

fn label(function: Node) -> Span {
    let holder = || match function.parent()? {
        holder if holder.is(Kind::Pair) => Some(holder.key()),
        holder if matches!(holder.kind(), Kind::Variable | Kind::Assign) => Some(holder.target()),
        _ => None,
    };
    let name = function.name().present().or_else(holder).map(|it| if it.is(Kind::Member) { it.key() } else { it });
    name.filter(|it| matches!(it.kind(), Kind::Name | Kind::Label)).map_or_else(Span::default, Node::span)
}
