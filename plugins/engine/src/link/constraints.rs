//! Looks up the constraints that a class's types and annotations put on its fields.

use super::{Env, Object, Ref, Resolver};
use crate::facts::{Constraint, Key, Limit, NOTHING, Parameter};
use crate::rule::rows::{Effect, Row, Subject};

impl Resolver<'_> {
    /// The declared or constructed class of an expression, without searching callers. `None` if it is ambiguous.
    pub fn declared_class(&self, at: Ref) -> Option<Ref> {
        let objects = self.shallowly(|| self.objects(at, Env::NONE));
        let mut classes = objects.iter().filter_map(|object| match *object {
            Object::Instance(class) | Object::Exact(class) => Some(class),
            _ => None,
        });
        let first = classes.next()?;
        classes.all(|other| other == first).then_some(first)
    }

    /// The constraints of a class and its bases, each with its owner. Redeclaring a field overrides its type.
    pub fn constraints(&self, class: Ref) -> Vec<(Ref, Constraint)> {
        let (mut all, lineage) = (Vec::new(), self.lineage(class));
        for (index, &own) in lineage.classes.iter().enumerate() {
            let is_kept = |it: &&Constraint| {
                let declares = |&earlier: &Ref| self.table(earlier).iter().any(|(name, _)| *name == it.field);
                matches!(it.limit, Limit::Validator(_)) || !lineage.classes[..index].iter().any(declares)
            };
            all.extend(self.codebase.class(own).constraints.iter().filter(is_kept).map(|&it| (own, it)));
        }
        all
    }

    /// Whether a type or a name resolves only to enums.
    pub fn is_enum(&self, at: Ref) -> bool {
        let objects = self.shallowly(|| self.objects(at, Env::NONE));
        let mut classes = objects.iter().filter(|it| !it.is_foreign()).peekable();
        let is_enum =
            |it: &Object| matches!(*it, Object::Instance(own) | Object::Class(own) if self.is_enum_class(own));
        classes.peek().is_some() && classes.all(is_enum) && !self.allows_text(at)
    }

    pub fn is_enum_class(&self, class: Ref) -> bool {
        self.lineage(class).classes.iter().any(|&own| self.codebase.class(own).is_enum)
    }

    /// Whether an annotation is one that the project defines. [`NOTHING`] stands for a Go tag that no library has.
    pub fn is_own_validator(&self, at: Ref) -> bool {
        at.id == NOTHING || self.shallowly(|| self.objects(at, Env::NONE)).iter().any(|it| !it.is_foreign())
    }

    /// Whether a decorator on the parameter, its handler or the handler's class turns validation on.
    pub fn is_validated(&self, function: Ref, parameter: &Parameter) -> bool {
        let own = self.codebase.function(function);
        let of_class = own.class.into_iter().flat_map(|class| &self.codebase.class(function.at(class)).decorators);
        let decorators = parameter.decorators.iter().chain(&own.decorators).chain(of_class);
        let apis: Vec<_> = decorators.flat_map(|it| self.apis_written(function.at(it.value))).collect();
        self.rows(&apis, Subject::Decorator).any(|row| self.enforces(row))
    }

    pub fn enforces(&self, row: &Row) -> bool {
        let is_used = |name: Key| name == Key::NONE || !self.live_files_mentioning(name).is_empty();
        row.has(|effect| matches!(*effect, Effect::Enforces(name) if is_used(name)))
    }

    /// Whether a type also admits free text, as `Color | str` and `dict[str, Color]` do.
    fn allows_text(&self, at: Ref) -> bool {
        let body = self.codebase.body(at.file);
        let crate::facts::Expr::Type(name, others) = body.expr(at.id) else { return false };
        let is_text = |own| ["str", "string", "String", "Any", "Object", "object"].map(Key::named).contains(&own);
        body.last_name(*name).is_some_and(is_text) || others.iter().any(|&other| self.allows_text(at.at(other)))
    }
}
