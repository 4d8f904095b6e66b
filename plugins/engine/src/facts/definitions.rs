//! A file's functions, classes and variables.

use serde::{Deserialize, Serialize};

use super::{ClassId, ExprId, FunctionId, Key, VariableId};
use crate::rule::Hazards;
use crate::syntax::tree::Span;

#[derive(Default, Serialize, Deserialize)]
pub struct Function {
    /// Its own, or that of the variable or the key that holds it.
    pub name: Key,
    /// Of its name, or of its start.
    pub span: Span,
    /// Of its name, or else of that of the variable, the field or the key that holds it.
    pub label: Span,
    /// Of all of it.
    pub extent: Span,
    pub decorators: Vec<Decorator>,
    /// The patterns of rows that its name fits, such as `resolve_*`.
    pub patterns: Vec<Key>,
    /// Code outside the project may call it, as far as its own declaration says.
    pub is_public: bool,
    /// The function that it stands in.
    pub parent: FunctionId,
    pub class: Option<ClassId>,
    pub role: Role,
    /// It has no name of its own, so it may run where it stands.
    pub is_anonymous: bool,
    /// `self`, `this`, or a Go method's receiver.
    pub receiver: Option<VariableId>,
    pub parameters: Vec<Parameter>,
    /// Gives the parameters their defaults, and takes them apart.
    pub prologue: ExprId,
    pub body: ExprId,
    /// The variables of the code around it that it uses, sorted.
    pub captures: Vec<VariableId>,
    /// What it returns or yields, and its declared type.
    pub results: Vec<ExprId>,
    /// The call that it is written in, as an argument.
    pub passed_to: Option<ExprId>,
    /// The call whose callee it is.
    pub called_by: Option<ExprId>,
    /// It has no body, or one that only stands in for an override.
    pub is_abstract: bool,
    /// Its last result is Go's `error`.
    pub returns_error: bool,
    pub has_return: bool,
    /// Its result is the value of the last thing that it ran, as in Ruby.
    pub gives_last_value: bool,
    pub has_closures: bool,
    /// The parameter that it calls with its result, as the function in `new Promise(...)` does.
    pub resolves_promise: Option<VariableId>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    #[default]
    Plain,
    /// A method that is called on its class.
    Static,
    Constructor,
    Getter,
    Setter,
}

#[derive(Serialize, Deserialize)]
pub struct Parameter {
    pub variable: VariableId,
    pub takes: Takes,
    pub span: Span,
    /// Assigning to it sets the caller's variable.
    pub is_reference: bool,
    pub decorators: Vec<Decorator>,
    /// Those that its annotations leave it, if they are enforced.
    pub hazards: Option<Hazards>,
}

/// Or an annotation, or an attribute.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Decorator {
    pub value: ExprId,
    pub span: Span,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Takes {
    One,
    /// Only the argument of its name.
    Keyword,
    Rest,
    RestKeywords,
    /// JavaScript's `arguments`.
    Arguments,
    /// Ruby's block.
    Block,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Class {
    pub name: Key,
    /// Of its name.
    pub span: Span,
    pub decorators: Vec<Decorator>,
    /// Classes with one name and namespace are parts of one.
    pub namespace: Key,
    /// With mixins, traits and Go's embedded types.
    pub bases: Vec<ExprId>,
    /// Its methods, and each value or type that a field is given.
    pub members: Vec<(Key, ExprId)>,
    /// The methods that a Go interface asks for.
    pub requires: Vec<Key>,
    pub is_interface: bool,
    pub is_enum: bool,
    pub constraints: Vec<Constraint>,
    /// The class that it stands in, if it sees that one's members.
    pub outer: Option<ClassId>,
}

/// What a class lets one field hold.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Constraint {
    pub field: Key,
    pub limit: Limit,
    /// It is an annotation or a tag, and so holds only once something has validated the object.
    pub is_optional: bool,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Limit {
    /// No text at all, as in a number or a UUID.
    Closed,
    Characters(Hazards),
    /// It may be an enum, or a class with constraints of its own.
    Type(ExprId),
    /// A function, whose result the field holds.
    Validator(ExprId),
    /// An annotation that may be the project's own validator.
    Custom(ExprId),
}

#[derive(Default, Serialize, Deserialize)]
pub struct Variable {
    pub name: Key,
    pub owner: FunctionId,
    pub is_declared: bool,
    /// Whether it is the first parameter of its owner, the second, and so on.
    pub parameter: Option<u32>,
    /// It stands for its owner's object.
    pub is_receiver: bool,
    /// It is set more than once. For a parameter, being passed counts.
    pub is_reassigned: bool,
    pub is_called: bool,
    /// Its name is one that frameworks give to what lasts for one request.
    pub is_request: bool,
    pub declared_type: Option<ExprId>,
    /// All that it is ever set to.
    pub values: Vec<ExprId>,
    /// All that a field or an item of it is set to. An unknown key is [`Key::NONE`].
    pub fields: Vec<(Key, ExprId)>,
}
