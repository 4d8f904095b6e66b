//! What indexing learns from one file. It has names and offsets, and no other text of the source.
//!
//! The link step decodes every file's [`Outline`], and a [`Body`] only when data or a name leads into it.

mod code;
mod cues;
mod definitions;

pub use code::*;
pub use cues::Cues;
pub use definitions::*;
use serde::{Deserialize, Serialize};

pub use crate::rule::Key;
pub use crate::rule::SpecId;
use crate::syntax::languages::LanguageId;
use crate::syntax::tree::Span;

pub type ExprId = u32;
pub type FunctionId = u32;
pub type ClassId = u32;
pub type VariableId = u32;

/// The code at the top of a file.
pub const MODULE: FunctionId = 0;

/// Limit on the assigned values that `names_behind` examines.
const MAX_BEHIND: usize = 8;

#[derive(Default, Serialize, Deserialize)]
pub struct Facts<'a> {
    pub outline: Outline,
    /// An encoded [`Body`]. It is empty if the file was not indexed thoroughly.
    #[serde(serialize_with = "crate::encoding::as_bytes")]
    pub body: &'a [u8],
}

/// What it takes to find a file, and to know whether it matters.
#[derive(Default, Serialize, Deserialize)]
pub struct Outline {
    /// Whether its code was lowered into a [`Body`].
    pub is_thorough: bool,
    /// Whether `ends` were matched, though its code may not have been lowered.
    pub is_probed: bool,
    /// It is a test or an example, and the scan trusts the target's claim to that.
    pub is_test: bool,
    pub language: Option<LanguageId>,
    /// Which of a notebook's or a template's programs it is.
    pub program: usize,
    /// The rules of the [`Model`](crate::rule::Model) that do not scan it. Their flows may only pass through it.
    pub declined: Vec<usize>,
    /// Its sources and sinks. If it was neither lowered nor probed, those that its text could match.
    pub ends: Vec<SpecId>,
    /// The sources whose `if-mentioned` text occurs in the file.
    pub mentioned_sources: Vec<SpecId>,
    /// The functions that hold a source, and those that hold a sink.
    pub starts: Vec<(FunctionId, SpecId)>,
    pub sinks: Vec<(FunctionId, SpecId)>,
    /// The names that each function calls or reads.
    pub mentions: Vec<(Key, FunctionId)>,
    pub definitions: Vec<(Key, Definition)>,
    /// Pairs of an original name and its alias.
    pub aliases: Vec<(Key, Key)>,
    /// Its package or namespace, or the first of them.
    pub namespace: Key,
    /// Such as `"use server"`.
    pub directives: Vec<Key>,
    /// The modules that it imports, as it spells them. For C#, only its global usings.
    pub imports: Vec<String>,
    /// The union of the cues of all its names.
    pub cues: Cues,
}

/// What a name stands for in a file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Definition {
    Class(ClassId),
    /// A class that has a base of this name.
    Subclass(ClassId),
    /// A method of this class.
    Method(ClassId),
    /// A method that runs when its name is read or assigned.
    Accessor,
    /// A field whose type or validator may limit what it holds.
    Constrained,
    /// A variable or a function at the top of the file.
    Global(VariableId),
    /// A field, or a key of an object, that may hold a function.
    Member,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Body {
    pub exprs: Vec<Expr>,
    pub functions: Vec<Function>,
    pub classes: Vec<Class>,
    pub variables: Vec<Variable>,
    /// The variables at the top of the file, sorted.
    pub globals: Vec<(Key, VariableId)>,
    /// What it exports under another name than a variable's.
    pub exports: Vec<(Key, ExprId)>,
    /// The variables that are declared with `export`.
    pub exported: Vec<VariableId>,
    /// `export default`, or `module.exports =`.
    pub main_exports: Vec<ExprId>,
    /// The modules or namespaces of which it imports every name, or passes every name on.
    pub wildcards: Vec<ExprId>,
    /// Its calls, sorted by the callee's last name.
    pub calls: Vec<(Key, ExprId)>,
    /// The fields and items that have the name of a row's source, sorted.
    pub reads: Vec<(Key, Read)>,
    /// Sorted by owner and key.
    pub texts: Vec<Text>,
    /// The cues of each name and short string that has any, sorted.
    pub cues: Vec<(Key, Cues)>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Read {
    pub expr: ExprId,
    pub within: FunctionId,
    pub span: Span,
}

/// A string in an argument or an option that may register a route. It is the only kind of literal that facts hold.
#[derive(Serialize, Deserialize)]
pub struct Text {
    /// A call or a collection.
    pub owner: ExprId,
    /// A position or a keyword. A list has a text for each item.
    pub key: Key,
    pub text: String,
    /// It is the name of something whose value is not known here.
    pub is_name: bool,
}

impl Body {
    pub fn expr(&self, id: ExprId) -> &Expr {
        &self.exprs[id as usize]
    }

    /// The expression without its `Marked`, `Spelt` and `Harmless` wrappers.
    pub fn bare(&self, mut id: ExprId) -> (ExprId, &Expr) {
        while let Expr::Marked(inner, _) | Expr::Spelt(inner, ..) | Expr::Harmless(inner, _) = self.expr(id) {
            id = *inner;
        }
        (id, self.expr(id))
    }

    /// The object in `object.method(...)`.
    pub fn receiver(&self, call: &Call) -> Option<ExprId> {
        if let Expr::Field(object, _) = *self.bare(call.callee).1 { Some(object) } else { None }
    }

    pub fn texts(&self, owner: ExprId, key: Key) -> impl Iterator<Item = &Text> {
        let from = &self.texts[self.texts.partition_point(|it| (it.owner, it.key) < (owner, key))..];
        from.iter().take_while(move |it| (it.owner, it.key) == (owner, key))
    }

    pub fn cues(&self, name: Key) -> Cues {
        with_key(&self.cues, name).next().copied().unwrap_or_default()
    }

    /// The last name in `a.b`, or that of a variable.
    pub fn last_name(&self, id: ExprId) -> Option<Key> {
        match *self.bare(id).1 {
            Expr::Variable(variable) => Some(self.variable(variable).name),
            Expr::Field(_, name) => Some(name),
            _ => None,
        }
    }

    /// The last name of a variable's declared type.
    pub fn type_name(&self, variable: VariableId) -> Option<Key> {
        if let Expr::Type(name, _) = *self.expr(self.variable(variable).declared_type?) {
            self.last_name(name)
        } else {
            None
        }
    }

    /// The variable in `a.b.c`.
    pub fn root(&self, id: ExprId) -> Option<VariableId> {
        match *self.bare(id).1 {
            Expr::Variable(variable) => Some(variable),
            Expr::Field(object, _) | Expr::Item(object, ..) => self.root(object),
            _ => None,
        }
    }

    /// The names of what a local variable is set to: `read`, for `f` after `f = files.read`.
    pub fn names_behind(&self, id: ExprId) -> Vec<Key> {
        let Expr::Variable(variable) = *self.bare(id).1 else { return Vec::new() };
        let variable = self.variable(variable);
        let (mut names, mut pending) = (Vec::new(), Vec::from_iter(variable.values.iter().copied().take(MAX_BEHIND)));
        while let Some(value) = pending.pop().filter(|_| variable.owner != MODULE) {
            match *self.bare(value).1 {
                Expr::Field(_, name) => names.push(name),
                Expr::Variable(other) => names.push(self.variable(other).name),
                Expr::Logical(left, right, _) | Expr::If(_, left, right) => pending.extend([left, right]),
                _ => {}
            }
        }
        names
    }

    /// Whether a condition tests a variable.
    pub fn tests(&self, condition: ExprId, variable: VariableId) -> bool {
        match *self.bare(condition).1 {
            Expr::Not(operand) => self.tests(operand, variable),
            Expr::Logical(left, right, _) => self.tests(left, variable) || self.tests(right, variable),
            Expr::Call(ref call) => call.arguments.iter().any(|argument| self.root(argument.value) == Some(variable)),
            Expr::Check(ref check) => match check.says {
                Knowledge::Restricted { place, .. } | Knowledge::Examined(place) => self.root(place) == Some(variable),
                Knowledge::Falsy(subject) => self.tests(subject, variable),
            },
            _ => false,
        }
    }

    pub fn is_import(&self, id: VariableId) -> bool {
        self.variable(id).values.iter().any(|&value| matches!(self.expr(value), Expr::Import(_)))
    }

    pub fn variable(&self, id: VariableId) -> &Variable {
        &self.variables[id as usize]
    }

    pub fn function(&self, id: FunctionId) -> &Function {
        &self.functions[id as usize]
    }

    pub fn class(&self, id: ClassId) -> &Class {
        &self.classes[id as usize]
    }
}

/// The entries of a sorted list that have a key.
pub fn with_key<T>(sorted: &[(Key, T)], key: Key) -> impl ExactSizeIterator<Item = &T> + Clone {
    let from = &sorted[sorted.partition_point(|(own, _)| *own < key)..];
    from[..from.partition_point(|(own, _)| *own == key)].iter().map(|(_, value)| value)
}
