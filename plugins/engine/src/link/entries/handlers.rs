//! Finds the functions and the classes that a registration hands to a framework.

use std::collections::BTreeSet;

use crate::facts::{Definition, Expr, ExprId, Key, Role, Text};
use crate::link::objects::Knows;
use crate::link::{Callable, Env, FileId, Object, Ref, Resolver};
use crate::syntax::languages::Modules;

/// Limit on the nesting of wrappers and tables around a handler.
const MAX_DEPTH: usize = 4;

#[derive(Default)]
pub struct Handlers {
    pub functions: Vec<Callable>,
    pub classes: Vec<Ref>,
}

impl Resolver<'_> {
    /// Collects the handlers of an expression, looking through wrappers, lists and tables.
    pub(super) fn add_handlers(&self, at: Ref, depth: usize, into: &mut Handlers) {
        let (body, before) = (self.codebase.body(at.file), into.functions.len() + into.classes.len());
        if let Expr::Call(call) = body.bare(at.id).1
            && depth < MAX_DEPTH
        {
            // `View.as_view()`
            let receivers = self.union(at.file, body.receiver(call), Env::NONE).into_iter();
            let is_view =
                !self.targets(at.at(body.bare(at.id).0), Env::NONE).is_own() || call.name == Key::named("as_view");
            into.classes.extend(
                receivers
                    .filter_map(|it| if let Object::Class(own) = it { Some(own).filter(|_| is_view) } else { None }),
            );
            let mut wrapped = Handlers::default();
            call.arguments
                .iter()
                .for_each(|argument| self.add_handlers(at.at(argument.value), depth + 1, &mut wrapped));
            into.functions.extend(wrapped.functions);
            into.classes
                .extend(wrapped.classes.into_iter().filter(|_| call.arguments.len() == 1 && self.is(Modules::Python)));
        }
        if into.functions.len() + into.classes.len() == before {
            self.add_objects(&self.objects(at, Env::NONE), depth, into);
        }
    }

    pub(super) fn add_objects(&self, objects: &[Object], depth: usize, into: &mut Handlers) {
        for &object in objects.iter().filter(|_| depth <= MAX_DEPTH) {
            match object {
                Object::Function(callable) => {
                    let mut wrapped = Handlers::default();
                    for frame in self.chain(callable.env) {
                        let Knows::Call(call, _) = frame.knows else { continue };
                        let Expr::Call(site) = self.codebase.body(call.file).expr(call.id) else { continue };
                        site.arguments
                            .iter()
                            .for_each(|it| self.add_handlers(call.at(it.value), depth + 1, &mut wrapped));
                    }
                    into.functions.extend(if wrapped.functions.is_empty() {
                        vec![callable]
                    } else {
                        wrapped.functions
                    });
                }
                Object::Class(class) | Object::Exact(class) | Object::Instance(class) => into.classes.push(class),
                Object::Literal(..) => self.add_objects(&self.items(&[object], None), depth + 1, into),
                _ => {}
            }
        }
    }

    /// Resolves handlers named by strings: `users#show`, `UserController@show`, `[UserController::class, "show"]`, or
    /// `users` for a resource.
    pub(super) fn add_named_handlers(&self, at: Ref, texts: &[&Text], listed: &[ExprId], into: &mut Handlers) {
        let (body, mut classes) = (self.codebase.body(at.file), Vec::new());
        for &id in listed {
            let items = if let Expr::Collection(list) = body.bare(id).1 {
                list.items.iter().map(|it| it.1).collect()
            } else {
                vec![id]
            };
            for item in items {
                if let Expr::Field(class, name) = *body.bare(item).1
                    && name == Key::named("class")
                {
                    classes.extend_from_slice(&self.objects(at.at(class), Env::NONE));
                }
            }
        }
        let mut method = None;
        if let Some(text) = texts.iter().rfind(|it| !it.is_name).map(|it| it.text.as_str()) {
            let (class, own) = match text.split_once(['#', '@']) {
                Some((class, own)) => (class, Some(own)),
                None if classes.is_empty() => (text, None),
                None => ("", Some(text)),
            };
            let (folders, class) = class.rsplit_once(['/', '\\']).unwrap_or(("", class));
            let words = class.split('_').filter_map(|word| Some(word.get(..1)?.to_uppercase() + &word[1..]));
            let name =
                if class.ends_with("Controller") { class.to_owned() } else { words.collect::<String>() + "Controller" };
            let mut named = self.classes_named(at.file, self.key(&name));
            if !folders.is_empty() {
                let file = |it: &Object| if let Object::Class(own) = it { own.file } else { at.file };
                self.keep_in_folders(&mut named, file, &Vec::from_iter(folders.split(['/', '\\'])));
            }
            classes.extend(named.into_iter().filter(|_| !class.is_empty()));
            method = own;
        }
        for class in classes.into_iter().filter_map(|it| if let Object::Class(own) = it { Some(own) } else { None }) {
            match method {
                Some(method) => into.functions.extend(self.methods(class, self.key(method))),
                None => into.classes.push(class),
            }
        }
    }

    /// Of controllers with one name, keeps those whose folders best fit a route's namespaces, as `admin/` does `/admin/users`.
    pub(super) fn keep_in_folders<T>(&self, all: &mut Vec<T>, file: impl Fn(&T) -> FileId, namespaces: &[&str]) {
        let fit = |own: &T| {
            let path = self.codebase.path(file(own));
            let folders = path.rsplit('/').skip(1).take_while(|it| !it.eq_ignore_ascii_case("controllers"));
            folders.map(|folder| if namespaces.contains(&folder) { 1 } else { -1 }).sum::<i32>()
        };
        let best = all.iter().map(fit).max();
        all.retain(|own| Some(fit(own)) == best);
    }

    pub(super) fn public_methods(&self, class: Ref) -> Vec<Callable> {
        let names: BTreeSet<_> =
            self.lineage(class).classes.iter().flat_map(|&own| self.table(own).to_vec()).map(|it| it.0).collect();
        let is_public = |it: &Callable| {
            let own = self.codebase.function(it.function);
            own.is_public && own.role == Role::Plain
        };
        names.into_iter().flat_map(|name| self.methods(class, name)).filter(is_public).collect()
    }

    /// The non-test classes that have a base of this name, and their subclasses.
    pub(super) fn subclasses_of(&self, name: Key) -> BTreeSet<Ref> {
        let (codebase, mut classes) = (self.codebase, BTreeSet::new());
        for (file, definition) in codebase.spellings(name).into_iter().flat_map(|name| codebase.definitions(name)) {
            if let Definition::Subclass(id) = definition
                && !codebase.outline(file).is_test
            {
                let class = self.canonical(Ref { file, id });
                classes.extend(self.descendants(class).iter().chain([&class]));
            }
        }
        classes
    }

    /// The project's functions that run when this method is called on an instance of `class`.
    pub fn methods(&self, class: Ref, name: Key) -> Vec<Callable> {
        let mut handlers = Handlers::default();
        self.add_objects(&self.member(Object::Exact(class), name), 0, &mut handlers);
        handlers.functions
    }
}
