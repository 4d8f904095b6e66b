//! Finds the handler of a tool that is declared separately from its code, for example by a schema.
//!
//! ```text
//! tool := NewTool("disk"); server.AddTool(tool, measure)      handed over with it: `measure`
//! switch (name) { case "disk": return measure() }             chosen by its name: the case's block
//! const handlers = { disk: measure }                          kept under its name: `measure`
//! ```

use std::iter::successors;

use super::project::{Code, Project};
use crate::syntax::tree::{Kind, Node};

/// How many variables and functions a declaration may pass through before it meets its code.
const MAX_HOPS: usize = 3;
/// The fields under which a declaration may hold its own code.
const HANDLER_KEYS: [&str; 7] = ["handler", "handle", "run", "call", "callback", "func", "function"];
/// The methods that put a value in a table.
const SETTERS: [&str; 6] = ["set", "put", "insert", "Add", "register", "Register"];

pub(super) struct Declaration<'a> {
    pub code: Code<'a>,
    /// The expression that gives its name.
    pub title: Code<'a>,
}

impl<'a> Declaration<'a> {
    /// If the name is a parameter of a helper function, each call of the helper in this file is a declaration.
    pub fn by_callers(&self) -> Vec<Self> {
        let Code { program, node: title, .. } = self.title;
        let parameter = program.declaration(title).and_then(|name| name.held_by(Kind::Param, 0));
        let function = parameter.and_then(|own| own.ancestors().find(|outer| outer.is(Kind::Function)));
        let Some((parameter, function)) = parameter.zip(function) else { return Vec::new() };
        let is_passed = |other: &Node| other.text() != "receiver" && other.target().text() != "self";
        let position = function.parameters().filter(is_passed).position(|other| other.id == parameter.id);
        let declared = |call: Node<'a>| {
            let title = call.arguments().get(position?).filter(|argument| !argument.is(Kind::Pair))?;
            Some(Self { code: self.code.at(call), title: self.code.at(title) })
        };
        calls_of(self.code.at(function)).filter_map(declared).collect()
    }

    /// The code that handles the declared tool: functions, blocks, or calls that create functions.
    pub fn handlers(&self, project: &Project<'a>) -> Vec<Code<'a>> {
        let own = self.own_field(project).or_else(|| self.own_argument(project));
        if let Some(handler) = own.or_else(|| handed_over_with(project, self.code, MAX_HOPS)) {
            return vec![handler];
        }
        let Some(name) = project.string(self.title) else { return Vec::new() };
        let constant = matches!(self.title.node.kind(), Kind::Name | Kind::Member).then(|| self.title.node.last_name());
        let words = [name.as_str(), constant.unwrap_or(&name)];
        let files = project.files_that_mention(self.code, &words);
        files.map(|file| dispatched(project, file, &name)).find(|found| !found.is_empty()).unwrap_or_default()
    }

    fn own_argument(&self, project: &Project<'a>) -> Option<Code<'a>> {
        let call = Some(self.code.node).filter(|node| node.is(Kind::Call))?;
        let is_function = |code: &Code<'a>| project.referent(*code).is_some_and(|it| it.node.is(Kind::Function));
        call.arguments().map(|argument| self.code.at(argument)).find(is_function)
    }

    fn own_field(&self, project: &Project<'a>) -> Option<Code<'a>> {
        let fields = self.code.node.children().filter(|field| matches!(field.kind(), Kind::Pair | Kind::Function));
        let mut values = fields.filter(|field| HANDLER_KEYS.contains(&field.name().text())).map(value_of);
        values.find(|&value| is_handler(project, self.code.at(value))).map(|value| self.code.at(value))
    }
}

/// The handler that is passed along with a value: after it among arguments or results, or in a builder's chain.
fn handed_over_with<'a>(project: &Project<'a>, value: Code<'a>, hops: usize) -> Option<Code<'a>> {
    let wrappers = |inner: &Node<'a>| {
        let outer = inner.parent()?;
        let wraps = match outer.kind() {
            Kind::Unary | Kind::Pair => true,
            Kind::Member | Kind::Call => outer.child(0).id == inner.id,
            _ => false,
        };
        wraps.then_some(outer)
    };
    let whole = successors(Some(value.node), wrappers).last()?;
    let holder = whole.parent()?;
    let further = |user: Node<'a>| handed_over_with(project, value.at(user), hops.checked_sub(1)?);
    match holder.kind() {
        Kind::Items | Kind::Tuple | Kind::Record => {
            let next_in_chain = |call: &Node<'a>| call.held_by(Kind::Member, 0)?.held_by(Kind::Call, 0);
            let chained = successors(holder.parent(), next_in_chain).skip(1).flat_map(Node::arguments);
            let later = holder.children().filter(|other| other.id > whole.id && !holder.is(Kind::Record));
            later.chain(chained).map(|other| value.at(value_of(other))).find(|&other| is_handler(project, other))
        }
        Kind::Variable | Kind::Assign => {
            let (program, variable) = (value.program, value.program.symbol(holder.name())?);
            let names = program.all(Kind::Name, program.tree.root());
            let is_use = |name: &Node| name.id > whole.id && program.symbol(*name) == Some(variable);
            names.filter(is_use).take_while(|name| name.held_by(Kind::Assign, 0).is_none()).find_map(further)
        }
        Kind::Return => {
            calls_of(value.at(holder.ancestors().find(|outer| outer.is(Kind::Function))?)).find_map(further)
        }
        _ => None,
    }
}

/// The code that a file dispatches a name to: branches that test for it, and functions stored under it in a table.
fn dispatched<'a>(project: &Project<'a>, file: Code<'a>, name: &str) -> Vec<Code<'a>> {
    let spells = |label: Node<'a>| {
        // A name in a Rust `match` pattern is parsed as a binding.
        let label = if label.is(Kind::Variable) { label.name() } else { label };
        matches!(label.kind(), Kind::Str | Kind::Name | Kind::Member)
            && project.string(file.at(label)).is_some_and(|value| value == name)
    };
    let is_subject = |subject: Node| {
        let text = file.document.text[subject.span().range()].to_ascii_lowercase();
        !subject.is(Kind::Str) && (text.contains("name") || text.contains("tool"))
    };
    let compares = |left, right| is_subject(left) && spells(right) || is_subject(right) && spells(left);
    let tests = |test: Node<'a>, operators: [&str; 2]| match test.kind() {
        Kind::Binary => operators.contains(&test.text()) && compares(test.left(), test.right()),
        _ => false,
    };
    let equals = |test: Node<'a>| {
        test.callee_name().eq_ignore_ascii_case("equals")
            && test.callee().is(Kind::Member)
            && test.arguments().get(0).is_some_and(|other| compares(test.callee().object(), other))
    };
    let stored = |value: Node<'a>| Some(value).filter(|&value| is_handler(project, file.at(value)));
    let is_key = |key: Node<'a>| key.is(Kind::Label) && key.text() == name || spells(key);
    let runs = |node: Node<'a>| match node.kind() {
        Kind::Switch if node.condition().present().is_some_and(is_subject) => {
            let mut arms = node.arms().skip_while(|arm| !arm.header().any(spells)).map(Node::body);
            arms.find(|block| node.text() != "fallthrough" || !block.children().is_empty())
        }
        Kind::If => {
            let is_chosen = node.condition().subtree().any(|test| tests(test, ["==", "==="]) || equals(test));
            is_chosen.then(|| node.branches().0)
        }
        Kind::Pair if is_table(node.parent()?) => stored(node.value()).filter(|_| is_key(node.key())),
        Kind::Function if node.parent()?.is(Kind::Record) => is_key(node.name()).then_some(node),
        Kind::Assign if node.target().is(Kind::Index) && spells(node.target().key()) => stored(node.value()),
        Kind::Call if SETTERS.contains(&node.callee_name()) && node.arguments().get(0).is_some_and(spells) => {
            stored(node.arguments().get(1)?)
        }
        _ => None,
    };
    let found: Vec<_> = file.node.subtree().filter_map(runs).map(|node| file.at(node)).collect();
    if !found.is_empty() {
        return found;
    }
    // A server with a single tool may reject every other name, so the enclosing block is the handler.
    let refusals = file.program.all(Kind::If, file.node).filter(|check| tests(check.condition(), ["!=", "!=="]));
    refusals.filter_map(Node::parent).map(|block| file.at(block)).collect()
}

/// A function, or a call that wraps or makes one.
fn is_handler<'a>(project: &Project<'a>, value: Code<'a>) -> bool {
    let is_function = |code| project.referent(code).is_some_and(|referent| referent.node.is(Kind::Function));
    let makes_one = |call: Code<'a>| {
        call.node.arguments().any(|argument| is_function(call.at(argument)))
            || project
                .callee(call)
                .is_some_and(|maker| !maker.program.all(Kind::Function, maker.node.body()).is_empty())
    };
    is_function(value) || project.referent(value).is_some_and(|made| made.node.is(Kind::Call) && makes_one(made))
}

/// Whether it is a dictionary or an object. A Go map literal is parsed as a `New`.
fn is_table(holder: Node) -> bool {
    matches!(holder.kind(), Kind::Dict | Kind::Record) || holder.held_by(Kind::New, 1).is_some()
}

fn value_of(item: Node<'_>) -> Node<'_> {
    if item.is(Kind::Pair) { item.value() } else { item }
}

/// The calls of a function in its own file, by name.
fn calls_of(function: Code<'_>) -> impl Iterator<Item = Node<'_>> {
    let (program, name) = (function.program, function.node.name().text());
    program.all(Kind::Call, program.tree.root()).filter(move |call| !name.is_empty() && call.callee_name() == name)
}
