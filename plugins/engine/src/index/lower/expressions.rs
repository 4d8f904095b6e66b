//! Lowers expressions and types.

use super::{Lowering, is_constant};
use crate::facts::{Collection, Definition, Expr, ExprId, FALSE, Harmless, Key, MODULE, NOTHING, TRUE};
use crate::semantics::{Program, Type};
use crate::syntax::languages::Modules;
use crate::syntax::tree::{Kind, Node};

impl<'a> Lowering<'a> {
    pub(super) fn lower(&mut self, node: Node<'a>) -> ExprId {
        let id = self.unmarked(node);
        if matches!(node.kind(), Kind::Return | Kind::Throw) { id } else { self.annotate(node, id) }
    }

    pub(super) fn unmarked(&mut self, node: Node<'a>) -> ExprId {
        match node.kind() {
            // A format string has children, the variables that it names, and is handled below.
            Kind::Str if node.children().is_empty() => NOTHING,
            Kind::Number
                if matches!(node.text(), "401" | "403" | "404")
                    && node.parent().is_some_and(|it| !it.is(Kind::Binary)) =>
            {
                self.add(Expr::Status(Key::named(node.text())))
            }
            Kind::Absent | Kind::Label | Kind::Number | Kind::Regex | Kind::Outer => NOTHING,
            Kind::Bool if node.text() == "true" => TRUE,
            Kind::Bool | Kind::Null => FALSE,
            Kind::Name => self.name(node),
            Kind::Module => self.add(Expr::Import(node.text().to_owned())),
            Kind::Member if node.key().is(Kind::Label) => {
                let object = self.lower(node.object());
                let key = self.key(node.key().text());
                let field = self.field(object, key);
                self.note_read(node, key, field);
                self.bare_call(node, key, field)
            }
            Kind::Member | Kind::Index => {
                let (object, index) = (self.lower(node.object()), self.lower(node.key()));
                let key = self.constant_key(node.key());
                let item = self.add(Expr::Item(object, index, key));
                if let Some(key) = key { self.note_read(node, key, item) } else { self.lookup(node, item) }
            }
            Kind::Call | Kind::New => self.call(node, None),
            Kind::Assign | Kind::Variable => self.assignment(node),
            Kind::Binary => self.binary(node),
            Kind::Unary => self.unary(node),
            Kind::Template => {
                let parts = self.each(node.children());
                let joined = self.group(parts, Expr::Operator);
                if self.has_fixed_start(node) { self.no_option(joined) } else { joined }
            }
            Kind::Cast => {
                let (value, written) = (self.lower(node.value()), self.written_type(node.written_type()));
                if is_constant(value) || written == NOTHING { value } else { self.add(Expr::Cast(value, written)) }
            }
            Kind::Pair => {
                let (key, value) = (self.lower(node.key()), self.lower(node.value()));
                if is_constant(key) {
                    return value;
                }
                let key = self.add(Expr::Mix(vec![key]));
                self.add(Expr::Either(vec![key, value]))
            }
            Kind::Spread | Kind::Generic | Kind::Decorator if !node.children().is_empty() => self.lower(node.operand()),
            Kind::List | Kind::Tuple | Kind::Dict | Kind::Record => self.collection(node),
            Kind::Comprehension => {
                let (element, clauses) = node.children().split_at(node.children().len().min(1));
                let mut statements = self.each(clauses);
                let element = self.each(element);
                statements.push(self.group(element, Expr::Mix));
                self.add(Expr::Block(statements))
            }
            Kind::Clause => {
                let collection = self.lower(node.value());
                self.assign_each(node, collection)
            }
            Kind::Function => self.function_value(node),
            Kind::Class => self.class(node),
            Kind::Import => self.import(node),
            Kind::Other if let Some(lowered) = self.declaration(node) => lowered,
            _ if let Some(statement) = self.statement(node) => statement,
            _ => {
                let parts = self.each(node.children());
                self.group(parts, Expr::Mix)
            }
        }
    }

    fn binary(&mut self, node: Node<'a>) -> ExprId {
        let (left, right) = node.sides();
        match node.text() {
            "&&" | "||" => {
                let (is_and, first) = (node.text() == "&&", self.lower(left));
                if self.truth(left) == Some(!is_and) {
                    return first;
                }
                let second = self.lower(right);
                self.add(Expr::Logical(first, second, is_and))
            }
            "??" | "?:" => {
                let parts = self.each(node.children());
                self.group(parts, Expr::Either)
            }
            "instanceof" | "is" if right.subtree().any(|part| part.is(Kind::Variable)) => {
                let subject = self.lower(left);
                let statements = vec![self.bind_pattern(right, subject), NOTHING];
                self.add(Expr::Block(statements))
            }
            _ => {
                let operands = [self.lower(left), self.lower(right)];
                let parts = operands.into_iter().filter(|&id| !is_constant(id)).collect();
                let operation = self.group(parts, Expr::Operator);
                if self.has_fixed_start(node) {
                    self.no_option(operation)
                } else {
                    self.comparison(node, operation, operands)
                }
            }
        }
    }

    fn unary(&mut self, node: Node<'a>) -> ExprId {
        let operand = node.children().next().map_or(NOTHING, |operand| self.lower(operand));
        match node.text() {
            "await" | "&" | "*" | "ref" | "out" | "<-" | "@" => operand,
            "!" => self.add(Expr::Not(operand)),
            word if word.starts_with("yield") => {
                self.function().results.push(operand);
                self.function().has_return = true;
                self.add(Expr::Yield(operand))
            }
            _ if is_constant(operand) => NOTHING,
            _ => self.add(Expr::Operator(vec![operand])),
        }
    }

    /// Lowers a collection literal. Items with constant keys are tracked separately.
    fn collection(&mut self, node: Node<'a>) -> ExprId {
        let is_list = matches!(node.kind(), Kind::List | Kind::Tuple);
        let placed =
            node.children().take_while(|item| is_list && !matches!(item.kind(), Kind::Spread | Kind::Pair)).count();
        let is_positional = is_list && placed == node.children().len();
        let id = self.add(Expr::Nothing);
        let length = (is_positional && node.is(Kind::List)).then(|| node.children().len() as u32);
        let mut collection = Collection { length, ..Collection::default() };
        let mut is_past_options = false;
        for (index, item) in node.children().enumerate() {
            let (key, value) = match item.kind() {
                Kind::Pair => (self.constant_key(item.key()), item.value()),
                // C#'s object initializer.
                Kind::Assign if item.target().is(Kind::Label) => (self.constant_key(item.target()), item.value()),
                Kind::Function if node.is(Kind::Record) => (Some(self.key(item.name().text())), item),
                _ => ((index < placed).then(|| Key::index(index)), item),
            };
            let lowered = self.lower(if item.is(Kind::Assign) && item.target().is(Kind::Label) { value } else { item });
            let lowered = if is_past_options { self.no_option(lowered) } else { lowered };
            is_past_options |= super::texts::ends_options(item);
            key.into_iter().for_each(|key| self.note_option(id, key, value));
            (collection.last, collection.ends_with_spread) = (lowered, item.is(Kind::Spread));
            if item.is(Kind::Spread) {
                collection.spreads.push(lowered);
            } else if !is_constant(lowered)
                || !collection.spreads.is_empty()
                || index < placed && !is_positional
                || lowered == TRUE && item.is(Kind::Pair)
            {
                collection.items.push((key, lowered));
                if let Some(key) = key.filter(|key| key.position().is_none()) {
                    self.name_value(key, value, lowered, Some(id));
                }
            }
        }
        self.body.exprs[id as usize] = Expr::Collection(Box::new(collection));
        id
    }

    /// Records that a value is stored under a name, by which it may then be called. `holder` is the object that has it.
    pub(super) fn name_value(&mut self, name: Key, value: Node, lowered: ExprId, holder: Option<ExprId>) {
        if holder.is_some() && matches!(value.kind(), Kind::Function | Kind::Name | Kind::Member | Kind::Call) {
            self.define(name, Definition::Member);
        }
        match (self.body.bare(lowered).1, value.kind()) {
            (&Expr::Function(id), _) => {
                let function = &mut self.body.functions[id as usize];
                if function.name == Key::NONE {
                    function.name = name;
                } else if function.name != name {
                    self.outline.aliases.push((function.name, name));
                }
                if let Some((receiver, holder)) = function.receiver.zip(holder).filter(|_| function.class.is_none()) {
                    self.body.variables[receiver as usize].values.push(holder);
                }
            }
            // A local variable needs no alias: calls through it are already indexed under its value's name.
            (_, Kind::Name | Kind::Member) if holder.is_some() || self.scope().function == MODULE => {
                let own = self.key(value.last_name());
                self.outline.aliases.extend((own != name).then_some((own, name)));
            }
            // In `name = wrap(function)`, the wrapped function takes the name.
            (Expr::Call(call), Kind::Call) => {
                if let Some((argument, lowered)) =
                    value.arguments().next().zip(call.arguments.first().map(|it| it.value))
                    && argument.is(Kind::Function)
                {
                    self.name_value(name, argument, lowered, None);
                }
            }
            _ => {}
        }
    }

    /// Lowers a type to an expression that stands for any instance of it. A collection of the type, or a union with it,
    /// counts as the type too.
    pub(super) fn written_type(&mut self, node: Node<'a>) -> ExprId {
        let (name, others) = match node.kind() {
            Kind::Absent | Kind::Label | Kind::Null => return NOTHING,
            // Calling a value of type `Function` does not call the `Function` constructor.
            Kind::Name if node.text() == "Function" && self.is(Modules::Script) => return NOTHING,
            Kind::Name | Kind::Member => (self.type_name(node), Vec::new()),
            // Python's forward reference.
            Kind::Str if self.is(Modules::Python) => (self.global_named(node.text()), Vec::new()),
            Kind::Tuple if self.is(Modules::Go) => {
                let items =
                    node.children().enumerate().map(|(at, part)| (Some(Key::index(at)), self.written_type(part)));
                let collection = Collection { items: items.collect(), ..Collection::default() };
                return self.add(Expr::Collection(Box::new(collection)));
            }
            Kind::Generic | Kind::Index => (self.type_name(node.operand()), vec![node.key()]),
            Kind::Other if node.text() == "object_type" => (self.interface(Key::NONE, node, Vec::new()), Vec::new()),
            // `Annotated[User, Depends(...)]`
            Kind::Call if self.is(Modules::Python) => {
                let is_named = |it: &Node| matches!(it.kind(), Kind::Name | Kind::Member | Kind::Call);
                (self.type_name(node.callee()), node.arguments().take(1).filter(is_named).collect())
            }
            Kind::Function | Kind::Call => return NOTHING,
            Kind::Other if matches!(node.text(), "function_type" | "constructor_type") => return NOTHING,
            _ => (NOTHING, node.children().collect()),
        };
        let others: Vec<_> =
            others.into_iter().map(|part| self.written_type(part)).filter(|&id| id != NOTHING).collect();
        match others[..] {
            [] if name == NOTHING => NOTHING,
            [only] if name == NOTHING => only,
            _ => self.add(Expr::Type(name, others.into())),
        }
    }

    /// Lowers a name without resolving it as a member of an implicit `this`.
    pub(super) fn type_name(&mut self, node: Node<'a>) -> ExprId {
        match node.kind() {
            Kind::Name
                if matches!(node.text(), "self" | "static" | "Self")
                    && let Some(class) = self.scope().class =>
            {
                self.add(Expr::Class(class))
            }
            Kind::Name => self.variable_of(node).map_or(NOTHING, |variable| self.add(Expr::Variable(variable))),
            Kind::Member => {
                let object = self.type_name(node.object());
                self.add(Expr::Field(object, self.key(node.key().text())))
            }
            Kind::Generic | Kind::Index | Kind::Unary => self.type_name(node.operand()),
            _ => NOTHING,
        }
    }

    /// Looks up a top-level name that is only known as a string, as in a forward reference.
    fn global_named(&mut self, name: &str) -> ExprId {
        let module = self.add(Expr::Import(String::new()));
        self.add(Expr::Field(module, self.key(name.trim_end_matches(" | None"))))
    }

    /// Why an expression cannot hold free text, if it cannot. A variable assigned such a value is untainted already.
    pub(super) fn harmless(&self, node: Node<'a>) -> Option<Harmless> {
        match (node.kind(), node.text()) {
            (Kind::Name, _) => self.harmless_type(self.program.declared_type(node)?),
            (Kind::Cast, _) => self.harmless_type(node.written_type()),
            (Kind::Unary, "!") => Some(Harmless::Boolean),
            (Kind::Binary, "&&" | "||" | "??" | "?:") => None,
            (Kind::Binary, operator) if Program::is_comparison(operator) => Some(Harmless::Comparison),
            (Kind::Binary, operator) => {
                let (left, right) = node.sides();
                let is_number =
                    left.is(Kind::Number) || !left.is(Kind::Binary) && self.harmless(left) == Some(Harmless::Number);
                let joins = operator == "+" && matches!(right.kind(), Kind::Str | Kind::Template);
                (is_number && !joins).then_some(Harmless::Number)
            }
            (Kind::Call, _) if matches!(node.callee_name(), "ord" | "charCodeAt" | "codePointAt") => {
                Some(Harmless::Number)
            }
            (Kind::Call, _)
                if matches!(node.callee().last_name(), "getClass" | "GetType") || node.callee().text() == "type" =>
            {
                Some(Harmless::Closed)
            }
            (Kind::Call, _) if let Some(left) = self.stripped(node) => Some(Harmless::Stripped(left)),
            (Kind::Call | Kind::Member, _)
                if self.semantics.implicit_this || self.is(Modules::Go) || self.is(Modules::None) =>
            {
                let Type::Written(written) = self.program.type_of(node)? else { return None };
                self.harmless_type(written)
            }
            _ => None,
        }
    }

    pub(super) fn harmless_type(&self, written: Node) -> Option<Harmless> {
        if self.program.names_number(written.text()) {
            Some(Harmless::Number)
        } else if self.program.names_boolean(written.text()) {
            Some(Harmless::Boolean)
        } else {
            self.is_closed_type(written).then_some(Harmless::Closed)
        }
    }

    pub(super) fn truth(&self, condition: Node) -> Option<bool> {
        self.program.constant(condition)?.truth()
    }
}
