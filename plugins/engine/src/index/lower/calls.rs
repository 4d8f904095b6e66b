//! Lowers calls and object construction.

use super::{Lowering, is_constant};
use crate::facts::{Argument, Call, CallModel, Expr, ExprId, Handling, Key, NOTHING, Passing};
use crate::index::calls;
use crate::index::marks::Role;
use crate::syntax::languages::Modules;
use crate::syntax::tree::{Kind, Node, Span};

impl<'a> Lowering<'a> {
    /// `block` is Ruby's, which the tree has as the argument of a second call.
    pub(super) fn call(&mut self, node: Node<'a>, block: Option<Node<'a>>) -> ExprId {
        let (callee, first) = (node.callee(), node.arguments().next());
        if let Some(module) = self.loaded_module(node) {
            return module;
        } else if let Some(made) = first.filter(|_| self.is(Modules::Go) && callee.text() == "new") {
            // Go's `new` takes either a type or a value.
            let (written, value) = (self.written_type(made), self.lower(made));
            return self.add(Expr::Either(vec![written, value]));
        } else if let Some(condition) = first.filter(|_| self.is(Modules::Java) && is_assertion(callee)) {
            let (condition, message) = (self.lower(condition), self.each(node.arguments().skip(1)));
            let message = self.group(message, Expr::Mix);
            let thrown = self.add(Expr::Throw(message));
            return self.add(Expr::If(condition, NOTHING, thrown));
        } else if self.is(Modules::Python) && callee.text() == "super" {
            return self.base();
        } else if self.is(Modules::Ruby) && callee.is(Kind::Call) && first.is_some_and(|it| it.is(Kind::Function)) {
            let inner = self.call(callee, first);
            return self.annotate(callee, inner);
        }
        let id = self.add(Expr::Nothing);
        let (name, target) = self.callee(node);
        let outer = self.call.replace((node.id, id));
        let mut arguments: Vec<_> = node.arguments().map(|argument| self.argument(argument, id)).collect();
        if let Some(pattern) = self.schema_pattern(node) {
            arguments[0].value = pattern;
        }
        let options = node.arguments().position(super::texts::ends_options).map_or(arguments.len(), |end| end + 1);
        arguments[options..].iter_mut().for_each(|argument| argument.value = self.no_option(argument.value));
        arguments.extend(block.map(|block| Argument { passing: Passing::Block, ..self.argument(block, id) }));
        self.call = outer;
        // The body of an anonymous class, or an object initializer.
        let extras = self.each(node.children().split_at(2).1);
        arguments.extend(extras.into_iter().map(|value| Argument::of(Passing::Block, value)));

        let call = Call {
            callee: target,
            name,
            span: node.span(),
            object: if callee.is(Kind::Member) { callee.object().span() } else { callee.span() },
            within: self.scope().function,
            constructs: node.is(Kind::New),
            decorates: false,
            model: self.model(node, arguments.len()),
            handling: self.handling(node),
            may_exit: is_last_of_branch(node),
            sinks: self.whole_sinks(node).collect(),
            cleans: self.cleaned_arguments(node),
            arguments,
        };
        self.note_contents(&call);
        self.note_texts(node, id, target);
        if let Expr::Function(function) = *self.body.bare(target).1 {
            self.body.functions[function as usize].called_by = Some(id);
        }
        if let CallModel::Getter(field) = call.model {
            self.mention(field);
        }
        // `event.get("body")`
        if let (CallModel::Read(_), Some(key)) = (call.model, call.arguments.first().and_then(|it| it.key)) {
            self.note_read(node, key, id);
        }
        for name in self.body.names_behind(target).into_iter().chain([name]) {
            self.mention(name);
            self.body.calls.push((name, id));
        }
        self.body.exprs[id as usize] = Expr::Call(Box::new(call));
        self.validation(node, id)
    }

    /// Lowers a Ruby call without parentheses, such as `text.html_safe`, if a spec row names it. `callee` is the
    /// lowered member access.
    pub(super) fn bare_call(&mut self, node: Node<'a>, name: Key, callee: ExprId) -> ExprId {
        let is_called = node.held_by(Kind::Call, 0).is_some() || node.held_by(Kind::Assign, 0).is_some();
        let (apis, is_constant) = (&self.specs.model.apis, node.last_name().starts_with(char::is_uppercase));
        if !self.semantics.bare_calls || is_called || is_constant || !apis.call_names.contains(&name) {
            return callee;
        }
        let (span, object) = (node.span(), node.object().span());
        let id = self.add(Expr::Call(Box::new(Call { callee, name, span, object, ..self.plain_call() })));
        self.body.calls.push((name, id));
        id
    }

    fn plain_call(&self) -> Call {
        Call {
            callee: NOTHING,
            name: Key::NONE,
            arguments: Vec::new(),
            span: Span::default(),
            object: Span::default(),
            within: self.scope().function,
            constructs: false,
            decorates: false,
            model: CallModel::Unknown,
            handling: Handling::Keeps,
            may_exit: false,
            sinks: Vec::new(),
            cleans: Vec::new(),
        }
    }

    /// Builds the implicit call `decorator(function)`. It is used for resolution, and is in no function's body.
    pub(super) fn applied(&mut self, decorator: ExprId, written: Node, function: ExprId) -> ExprId {
        let name = self.key(written.last_name());
        let (arguments, span) = (vec![Argument::of(Passing::Position, function)], written.span());
        let call = Call { callee: decorator, name, arguments, span, decorates: true, ..self.plain_call() };
        let id = self.add(Expr::Call(Box::new(call)));
        self.body.calls.push((name, id));
        id
    }

    fn callee(&mut self, call: Node<'a>) -> (Key, ExprId) {
        let (callee, text) = (call.callee(), call.callee().last_name());
        let chains = callee.is(Kind::Name) && (self.is_super(text) || text == "this");
        let is_constructor = matches!(text, "__init__" | "__construct");
        let name = if chains && self.is(Modules::Ruby) {
            self.function().name
        } else if chains || is_constructor {
            Key::CONSTRUCTOR
        } else if self.is(Modules::Ruby) && text == "new" && callee.is(Kind::Member) {
            self.key(callee.object().last_name())
        } else {
            self.key(text)
        };
        let target = if chains || is_constructor && callee.is(Kind::Member) {
            let object = self.lower(if chains { callee } else { callee.object() });
            self.add(Expr::Field(object, name))
        } else if self.is(Modules::Ruby) && text == "yield" {
            self.implicit_block()
        } else {
            self.lower(callee)
        };
        let called = match *self.body.bare(target).1 {
            Expr::Field(object, _) if matches!(text, "accept" | "apply" | "call" | "Invoke") => object,
            _ => target,
        };
        if let Expr::Variable(variable) = *self.body.bare(called).1 {
            self.body.variables[variable as usize].is_called = true;
        }
        (name, target)
    }

    fn argument(&mut self, node: Node<'a>, call: ExprId) -> Argument {
        let passing = match (node.kind(), node.text()) {
            (Kind::Pair, _) => self.constant_key(node.key()).map_or(Passing::SpreadKeywords, Passing::Keyword),
            (Kind::Spread, "**") => Passing::SpreadKeywords,
            (Kind::Spread, "&") => Passing::Block,
            (Kind::Spread, _) => Passing::Spread,
            _ => Passing::Position,
        };
        let value = self.lower(node);
        if let Expr::Function(function) = *self.body.bare(value).1 {
            let is_executor =
                node.ancestors().nth(1).is_some_and(|call| call.is(Kind::New) && call.callee_name() == "Promise");
            let function = &mut self.body.functions[function as usize];
            function.passed_to = Some(call);
            function.resolves_promise = function.parameters.first().map(|first| first.variable).filter(|_| is_executor);
        }
        let is_leading = node.parent().is_some_and(|list| list.children().take(2).any(|it| it.id == node.id));
        let takes_key = node.ancestors().nth(1).is_some_and(|call| takes_keys(call.callee().last_name()));
        let written = if node.is(Kind::Pair) { node.value() } else { node };
        let key = (is_leading && takes_key || written.is(Kind::Str) || written.text() == "symbol")
            .then(|| self.constant_key(written))
            .flatten();
        Argument { passing, value, key, span: written.span() }
    }

    fn model(&self, call: Node<'a>, arguments: usize) -> CallModel {
        let callee = if call.callee().is(Kind::Generic) { call.callee().operand() } else { call.callee() };
        let receiver = callee.is(Kind::Member).then(|| callee.object());
        let is_local = || {
            let made = receiver.and_then(|receiver| self.program.assigned_value(receiver));
            made.is_some_and(|made| !matches!(made.kind(), Kind::Name | Kind::Member | Kind::Index))
        };
        match calls::model(receiver.map(Node::last_name), callee.last_name(), arguments, is_local) {
            CallModel::Invoke(_) if !self.is(Modules::Script) => CallModel::Unknown,
            model => model,
        }
    }

    /// Guesses how taint passes through a call that has no spec. A constructor keeps the taint of its arguments.
    fn handling(&self, call: Node<'a>) -> Handling {
        let callee = if call.callee().is(Kind::Generic) { call.callee().operand() } else { call.callee() };
        let is_class =
            |name: &str| name.starts_with(char::is_uppercase) && (name.len() < 5 || name.contains(char::is_lowercase));
        let capitalises = self.is(Modules::Go) || self.is(Modules::CSharp);
        if call.is(Kind::New)
            || !capitalises && is_class(callee.last_name())
            || !matches!(callee.kind(), Kind::Name | Kind::Member)
        {
            return Handling::Keeps;
        }
        let is_on_class = !callee.is(Kind::Member) || !self.is(Modules::Go) && is_class(callee.object().last_name());
        let receiver = if callee.is(Kind::Member) { callee.object().last_name() } else { "" };
        calls::handling(receiver, callee.last_name(), is_on_class)
    }

    fn cleaned_arguments(&mut self, call: Node<'a>) -> Vec<(crate::facts::SpecId, ExprId)> {
        let mut cleans = Vec::new();
        for argument in call.arguments().filter(|&argument| self.marks.has_within(argument)) {
            for &(_, role, site) in self.marks.among(argument.id..argument.id + 1) {
                if role == Role::SanitizedArgument {
                    cleans.push((self.marks.sites[site as usize].spec, self.checked_place(argument)));
                }
            }
        }
        cleans
    }

    /// Records a value added to a collection, since it may later be taken out and called.
    fn note_contents(&mut self, call: &Call) {
        if let (Expr::Field(object, _), CallModel::Append | CallModel::Store, Some(last)) =
            (self.body.bare(call.callee).1, call.model, call.arguments.last())
            && !is_constant(last.value)
        {
            self.note_field(*object, Key::NONE, last.value);
        }
    }

    /// Lowers `require("m")` or `import("m")`. In PHP and Ruby, only records the loaded file as an import.
    fn loaded_module(&mut self, call: Node<'a>) -> Option<ExprId> {
        let includes = match call.callee().text() {
            "include" | "include_once" | "require" | "require_once" => self.is(Modules::Php),
            name => name == "require_relative" && self.is(Modules::Ruby),
        };
        let path = call
            .arguments()
            .next()
            .filter(|_| includes)
            .and_then(|path| path.subtree().filter(|it| it.is(Kind::Str)).last());
        self.outline.imports.extend(path.map(|path| path.text().to_owned()));

        let is_loader = self.is(Modules::Script) && matches!(call.callee().text(), "require" | "import");
        let name = call.arguments().next().filter(|name| is_loader && name.is(Kind::Str))?;
        self.outline.imports.push(name.text().to_owned());
        let (marked, module) = (self.lower(name), self.add(Expr::Import(name.text().to_owned())));
        Some(if marked == NOTHING { module } else { self.add(Expr::Either(vec![marked, module])) })
    }
}

/// Guava's, Spring's and Apache's ways to write `if (!test) throw`.
fn is_assertion(callee: Node) -> bool {
    let owner = if callee.is(Kind::Member) { callee.object().last_name() } else { "" };
    matches!(
        (owner, callee.last_name()),
        ("Preconditions" | "", "checkArgument" | "checkState") | ("Assert" | "Validate", "isTrue" | "state")
    )
}

fn takes_keys(method: &str) -> bool {
    matches!(calls::model(Some(""), method, 2, || true), CallModel::Store | CallModel::Read(_) | CallModel::Remove(_))
}

fn is_last_of_branch(call: Node) -> bool {
    let statement = call.held_by(Kind::Unary, 0).unwrap_or(call);
    statement.parent().is_some_and(|block| {
        block.children().next_back().is_some_and(|last| last.id == statement.id)
            && (block.is(Kind::Binary)
                || block.parent().is_some_and(|it| matches!(it.kind(), Kind::If | Kind::Catch | Kind::Case)))
    })
}
