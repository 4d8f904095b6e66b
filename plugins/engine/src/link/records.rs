//! Finds a database record's model, to connect one request's write to another's read.

use super::{Env, Object, Ref, Resolver};
use crate::facts::{Expr, Key};
use crate::rule::rows::Slot;

impl Resolver<'_> {
    /// The names of the models in a slot of a call. Without a class, a model goes by the name that is written there.
    pub fn models_in(&self, call: Ref, slot: Slot) -> Vec<Key> {
        let body = self.codebase.body(call.file);
        let mut given = self.given(call, if slot == Slot::Root { Slot::Receiver } else { slot });
        for id in given.iter_mut().filter(|_| slot == Slot::Root) {
            while let Some(inner) = match body.bare(*id).1 {
                Expr::Field(object, _) => Some(*object),
                Expr::Call(inner) => Some(inner.callee),
                _ => None,
            } {
                *id = inner;
            }
        }
        let of_expr = |&id: &u32| {
            let known = self.models_of(&self.objects(call.at(id), Env::NONE), true);
            if known.is_empty() { Vec::from_iter(body.last_name(id)) } else { known }
        };
        given.iter().flat_map(of_expr).collect()
    }

    /// The models of which these objects are records. With `with_classes`, model classes count too.
    pub fn models_of(&self, objects: &[Object], with_classes: bool) -> Vec<Key> {
        let of_object = |object: &Object| match *object {
            Object::Instance(class) => vec![self.codebase.class(class).name],
            Object::Exact(class) | Object::Class(class) if with_classes => vec![self.codebase.class(class).name],
            Object::Api(_, Some(site)) => self.remember(&self.memos.models, site, || {
                let rows = self.rows_of_call(site, &self.targets(site, Env::NONE).apis);
                rows.iter().filter_map(|row| row.loads()).flat_map(|slot| self.models_in(site, slot)).collect()
            }),
            _ => Vec::new(),
        };
        objects.iter().flat_map(of_object).collect()
    }
}
