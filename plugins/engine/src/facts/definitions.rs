//! A file's functions, classes and variables.

use serde::{Deserialize, Serialize};

use super::{ClassId, ExprId, FunctionId, Key, VariableId};
use crate::rule::Hazards;
use crate::syntax::tree::Span;

#[derive(Default, Serialize, Deserialize)]
pub struct Function {
    /// Its own, or that of the variable or the key that holds it.
    pub name: Key,
    /// The span of its name, or of its start.
    pub span: Span,
    /// The span of its name, or else of the variable, field or key that holds it.
    pub label: Span,
    /// The span of the whole function.
    pub extent: Span,
    pub decorators: Vec<Decorator>,
    /// The spec rows' name patterns that it matches, such as `resolve_*`.
    pub patterns: Vec<Key>,
    /// Code outside the project may call it, as far as its own declaration says.
    pub is_public: bool,
    /// The enclosing function.
    pub parent: FunctionId,
    pub class: Option<ClassId>,
    pub role: Role,
    /// An anonymous function is analysed at its definition, as if it may run there.
    pub is_anonymous: bool,
    /// `self`, `this`, or a Go method's receiver.
    pub receiver: Option<VariableId>,
    pub parameters: Vec<Parameter>,
    /// Code that applies the parameters' defaults and destructuring.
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
    /// It has no body, or only a stub to be overridden.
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
    /// The dangerous characters that its annotations still allow, if they are enforced.
    pub hazards: Option<Hazards>,
}

/// A decorator, an annotation or an attribute.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Decorator {
    pub value: ExprId,
    pub span: Span,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Takes {
    One,
    /// A keyword-only parameter.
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
    /// The span of its name.
    pub span: Span,
    pub decorators: Vec<Decorator>,
    /// Classes with the same name and namespace are merged, as partial classes are.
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
    /// The enclosing class, if its members are in scope here.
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
    /// No free text, as in a number or a UUID.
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
    /// Its index among its owner's parameters.
    pub parameter: Option<u32>,
    /// It is `self`, `this` or a Go receiver.
    pub is_receiver: bool,
    /// It is set more than once. For a parameter, being passed counts.
    pub is_reassigned: bool,
    pub is_called: bool,
    /// It has a name that frameworks use for a request-scoped object.
    pub is_request: bool,
    pub declared_type: Option<ExprId>,
    /// Every expression assigned to it.
    pub values: Vec<ExprId>,
    /// Every expression assigned to one of its fields or items. An unknown key is [`Key::NONE`].
    pub fields: Vec<(Key, ExprId)>,
}
