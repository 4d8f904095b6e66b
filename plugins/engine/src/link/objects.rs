//! The abstract objects of the points-to analysis, with only the detail needed to resolve calls.

use std::rc::Rc;

use super::locate::FolderId;
use super::{FileId, Ref};
use crate::facts::Key;

/// A sorted points-to set. Empty means unknown.
pub type Objects = Rc<[Object]>;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Object {
    /// Something from outside the project.
    Library,
    /// A library value with a spec's qualified name, and for a router or a record the call that created it.
    Api(Key, Option<Ref>),
    /// A namespace or a Go package. If the project has none of this name, it is a library's.
    Package(Key),
    Folder(FolderId),
    Module(FileId),
    Class(Ref),
    /// An object of a class or of any subclass.
    Instance(Ref),
    /// An object of exactly this class.
    Exact(Ref),
    /// `super`, in this class.
    Base(Ref),
    Function(Callable),
    /// The expression of a collection or of an object literal.
    Literal(Ref, Env),
    /// A variable whose fields or items are assigned to.
    Holder(Ref),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Callable {
    pub function: Ref,
    pub env: Env,
    /// It is a bound method, so Python passes the receiver as the first argument.
    pub is_bound: bool,
    /// How many leading arguments partial application has bound.
    pub skipped: u8,
}

/// A calling context: an interned chain of [`Frame`]s. With none, a parameter may hold what any caller passes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Env(pub(super) u32);

/// What is known about one activation of a function.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Frame {
    pub callable: Callable,
    pub knows: Knows,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Knows {
    /// Its call site. This distinguishes the functions that one decorator wraps.
    Call(Ref, Env),
    /// The receiver of an inherited method. This distinguishes the subclasses of one base.
    Receiver(Object),
}

impl Object {
    pub fn is_foreign(self) -> bool {
        matches!(self, Self::Library | Self::Api(..) | Self::Package(_))
    }

    pub fn callable(self) -> Option<Callable> {
        if let Self::Function(callable) = self { Some(callable) } else { None }
    }

    pub fn is_instance(self) -> bool {
        matches!(self, Self::Instance(_) | Self::Exact(_))
    }
}

impl Callable {
    pub fn of(function: Ref, env: Env) -> Self {
        Self { function, env, is_bound: false, skipped: 0 }
    }
}

impl Env {
    pub const NONE: Self = Self(0);
}

pub fn tidy(mut objects: Vec<Object>) -> Objects {
    objects.sort_unstable();
    objects.dedup();
    objects.into()
}
