//! A function's code, reduced to what moves data. Variables are resolved, and branches that cannot run are gone.
//!
//! `cmd = "ping " + request.args["host"]` becomes
//!
//! ```text
//! Assign { target: Variable(cmd), value: Operator [Item { Marked(Field(Variable(request), args), [Source]), host }] }
//! ```

use serde::{Deserialize, Serialize};

use super::{ClassId, ExprId, FunctionId, Key, SpecId, VariableId};
pub use crate::rule::Harmless;
use crate::rule::Hazards;
use crate::syntax::tree::Span;

/// Every body starts with these three.
pub const NOTHING: ExprId = 0;
/// `true`, and any value that counts as true.
pub const TRUE: ExprId = 1;
/// `false` or null.
pub const FALSE: ExprId = 2;

/// A link holds millions of these, so the larger kinds are boxed.
#[derive(Serialize, Deserialize)]
pub enum Expr {
    /// It holds no data and does nothing.
    Nothing,
    /// An HTTP status that refuses a request, keyed by its digits.
    Status(Key),
    Variable(VariableId),
    Field(ExprId, Key),
    /// `object[index]`, with the index's value if it is constant.
    Item(ExprId, ExprId, Option<Key>),
    /// Any one item of a collection.
    Each(ExprId),
    Call(Box<Call>),
    Function(FunctionId),
    Class(ClassId),
    /// A module, a package or a namespace, as the file spells it.
    Import(String),
    /// The API that a spec row's name pattern denotes.
    Api(Key),
    /// Any object of a type, with the type's arguments or alternatives.
    Type(ExprId, Box<[ExprId]>),
    /// `super`, in this class.
    Base(ClassId),
    /// A value, and its type.
    Cast(ExprId, ExprId),
    Collection(Box<Collection>),
    /// Made from all of its operands, as a sum or a template is.
    Operator(Vec<ExprId>),
    /// Like `Operator`, for syntax with no variant of its own.
    Mix(Vec<ExprId>),
    /// Any one of these values.
    Either(Vec<ExprId>),
    Not(ExprId),
    /// `a && b` if the flag is set, and else `a || b`.
    Logical(ExprId, ExprId, bool),
    /// A comparison whose outcome constrains a value.
    Check(Box<Check>),
    /// Its type holds no text.
    Harmless(ExprId, Harmless),
    /// A read of a source.
    Spelt(ExprId, Box<Spelling>),
    Marked(ExprId, Box<[Mark]>),
    Assign(Box<Assign>),

    Block(Vec<ExprId>),
    If(ExprId, ExprId, ExprId),
    Loop(Box<Loop>),
    Switch(Box<Switch>),
    Try(Box<Try>),
    Return(ExprId),
    Yield(ExprId),
    Throw(ExprId),
    Break,
    Continue,
    /// The target of a jump.
    Label,
}

/// A check on one read applies to others with the same key, until one of the variables is assigned.
#[derive(Serialize, Deserialize)]
pub struct Spelling {
    pub key: Key,
    pub variables: Vec<VariableId>,
}

#[derive(Serialize, Deserialize)]
pub struct Assign {
    pub target: ExprId,
    pub value: ExprId,
    /// The target's span. Empty for a synthetic assignment.
    pub span: Span,
    /// The condition whose outcome the target then holds, or [`NOTHING`].
    pub test: ExprId,
}

#[derive(Serialize, Deserialize)]
pub struct Call {
    pub callee: ExprId,
    /// The callee's last name.
    pub name: Key,
    pub arguments: Vec<Argument>,
    pub span: Span,
    /// The span of the receiver.
    pub object: Span,
    pub within: FunctionId,
    pub constructs: bool,
    /// It applies a decorator.
    pub decorates: bool,
    /// What it does if it is a library's.
    pub model: CallModel,
    pub handling: Handling,
    /// It is the last statement of a branch, where a call that never returns would stand.
    pub may_exit: bool,
    /// The sinks that are the call as a whole, and so are reached by its arguments whatever it returns.
    pub sinks: Vec<SpecId>,
    /// Built-in sanitizers that clear one of its arguments, if it is a library's.
    pub cleans: Vec<(SpecId, ExprId)>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Argument {
    pub passing: Passing,
    pub value: ExprId,
    /// Its value, if that is a constant which could be a key.
    pub key: Option<Key>,
    /// The span of its value.
    pub span: Span,
}

impl Argument {
    /// A synthetic argument, with no span.
    pub fn of(passing: Passing, value: ExprId) -> Self {
        Self { passing, value, key: None, span: Span::default() }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Passing {
    Position,
    Keyword(Key),
    Spread,
    SpreadKeywords,
    Block,
}

/// What the standard libraries' functions of one name do with data.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum CallModel {
    Unknown,
    NewList,
    /// Adds one item at the end.
    Append,
    /// Takes in all its arguments.
    Absorb,
    /// Sets an entry by its key.
    Store,
    /// Gets an entry by its key. With the flag, the table is one that the function made.
    Read(bool),
    /// Removes an item: by default the last if the flag is set, and else the first.
    Remove(bool),
    Getter(Key),
    Setter(Key),
    /// Hands its receiver's contents to a function. With the flag, it gives only what that returns.
    Iterate(bool),
    /// Returns its first argument, preserving its fields.
    Identity,
    /// Gives a list of its arguments.
    Gather,
    /// Copies its other arguments into the first.
    Merge,
    /// Calls a function among its arguments with the ones after it.
    Forward,
    /// `f.call(this, a)` or `f.apply(this, [a])`; with the flag, the latter.
    Invoke(bool),
    /// Partial application: returns a function with some arguments bound.
    Bind,
    /// Gives its arguments in another form.
    Convert,
    /// Like `Convert`, but decoding can bring back characters that a check ruled out.
    Decode,
    Exit,
}

/// How much of its arguments the result of a call is taken to hold, if no model or row says.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Handling {
    Keeps,
    Alters,
    /// The first if it is a module's function, and the second if it is an object's method.
    KeepsOrSelects,
    AltersOrSelects,
    /// The arguments only select the result, as a key selects a row.
    Selects,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Collection {
    /// Each with its key, if that is known.
    pub items: Vec<(Option<Key>, ExprId)>,
    /// The collections that are spread into it.
    pub spreads: Vec<ExprId>,
    /// The length of a list whose items are all at known positions.
    pub length: Option<u32>,
    pub ends_with_spread: bool,
    /// Its last item, which may be a constant.
    pub last: ExprId,
}

#[derive(Serialize, Deserialize)]
pub struct Check {
    pub comparison: ExprId,
    /// The outcome on which `says` holds.
    pub when: bool,
    pub says: Knowledge,
}

#[derive(Serialize, Deserialize)]
pub enum Knowledge {
    /// The only dangerous characters that the place can hold are `hazards`. This counts only if `among`, the allowlist
    /// that it was found in, is untainted.
    Restricted { place: ExprId, hazards: Hazards, among: ExprId },
    /// The expression is false or null, and on the other outcome it is not.
    Falsy(ExprId),
    /// The place is compared with several special characters, as an escaping loop does.
    Examined(ExprId),
}

#[derive(Serialize, Deserialize)]
pub struct Loop {
    /// Tested before each iteration. [`TRUE`] makes an infinite loop.
    pub condition: ExprId,
    pub body: ExprId,
    pub step: ExprId,
    pub otherwise: ExprId,
    pub runs_body_first: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Switch {
    pub cases: Vec<Case>,
    pub falls_through: bool,
    /// Whether it may take no case at all.
    pub may_pass: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Case {
    /// Whether the switch can jump to it. Otherwise it is reached only by fallthrough.
    pub is_entered: bool,
    /// A condition that holds on entering.
    pub assumes: ExprId,
    pub body: ExprId,
}

#[derive(Serialize, Deserialize)]
pub struct Try {
    pub body: ExprId,
    pub catches: Vec<ExprId>,
    pub otherwise: ExprId,
    pub finally: ExprId,
    pub catches_all: bool,
}

/// Where a rule's pattern matched. Those on one expression apply in this order.
#[derive(Clone, Serialize, Deserialize)]
pub enum Mark {
    /// The `to` of the propagator match with this number.
    To(SpecId, u32),
    /// A whole propagator match, with the places that it taints.
    Propagation(SpecId, u32, Vec<ExprId>),
    Source(SpecId, Span),
    /// A source that taints the variable that it matched.
    SourceVariable(SpecId, Span),
    /// Functions whose parameters are a source.
    Handlers(SpecId, Span),
    /// If the flag is set, a built-in rule matched only the call's name, so it counts only for a library call.
    Sanitizer(SpecId, bool),
    SanitizedVariable(SpecId),
    /// The `from` of the propagator match with this number.
    From(SpecId, u32),
    /// The expression is the call that a built-in rule matched only by name, or [`NOTHING`].
    Sink(SpecId, Span, ExprId),
    /// A condition that validates these places. The flag is as for `Sanitizer`.
    Guard(SpecId, Vec<ExprId>, bool),
}

impl Mark {
    pub fn spec(&self) -> SpecId {
        let (Self::To(spec, _)
        | Self::Propagation(spec, ..)
        | Self::Source(spec, _)
        | Self::SourceVariable(spec, _)
        | Self::Handlers(spec, _)
        | Self::Sanitizer(spec, _)
        | Self::SanitizedVariable(spec)
        | Self::From(spec, _)
        | Self::Sink(spec, ..)
        | Self::Guard(spec, ..)) = self;
        *spec
    }
}
