//! Looks a name up in a module, an object or a class, with its bases and its subclasses.

use std::rc::Rc;

use super::objects::{Knows, Objects, tidy};
use super::{Callable, Env, FileId, Object, Ref, Resolver};
use crate::facts::{Definition, Expr, Key, Role, Takes, with_key};
use crate::syntax::languages::Modules;

/// The methods that invoke a function object.
pub const RUNNING: [&str; 11] =
    ["accept", "apply", "call", "delay", "get", "Invoke", "run", "test", "__call__", "__invoke", "ServeHTTP"];

#[derive(Default)]
pub struct Lineage {
    /// A class and all its bases, in method resolution order.
    pub classes: Vec<Ref>,
    /// Whether one of its bases is not the project's.
    pub is_open: bool,
    /// The library bases that have spec rows.
    pub apis: Vec<Key>,
    /// The methods that the Go interfaces among them ask for.
    pub requires: Vec<Key>,
}

impl Resolver<'_> {
    /// The points-to set of `object.name`. A getter resolves to its results.
    pub(super) fn read(&self, objects: &[Object], name: Key) -> Vec<Object> {
        self.looked_up(objects, name, |callable| self.is_getter(callable))
    }

    /// The points-to set of `object.name`. The functions that `runs` accepts resolve to their results.
    pub(super) fn field(&self, object: Ref, env: Env, name: Key, runs: impl Fn(Callable) -> bool) -> Vec<Object> {
        let (objects, body) = (self.objects(object, env), self.codebase.body(object.file));
        let is_declared =
            |it: &Object| matches!(*it, Object::Instance(class) | Object::Exact(class) if self.declares(class, name));
        let found = self.looked_up(&objects, name, runs);
        // A bare name that is not a member of `this` comes from the package or from a static import.
        let is_bare = matches!(*body.expr(object.id), Expr::Variable(id) if body.variable(id).is_receiver);
        if !is_bare
            || found.iter().any(|&it| !it.is_foreign() || self.api_of(it).is_some())
            || objects.iter().any(is_declared)
        {
            return found;
        }
        match self.codebase.modules() {
            Modules::Java | Modules::CSharp => self.global(object.file, name),
            // Every object has `Kernel`'s functions.
            Modules::Ruby if let api @ Object::Api(..) = self.foreign(Key::NONE.then(name)) => vec![api],
            _ => found,
        }
    }

    fn looked_up(&self, objects: &[Object], name: Key, runs: impl Fn(Callable) -> bool) -> Vec<Object> {
        // A JavaScript module also resolves to its default export. A named export hides that function's members.
        let exports = |it: &Object| matches!(it, Object::Module(_)) && !self.member(*it, name).is_empty();
        let is_exported = objects.len() > 1 && objects.iter().any(exports);
        let (mut all, objects) = (Vec::new(), objects.iter().filter(|it| !is_exported || it.callable().is_none()));
        for &member in objects.flat_map(|&object| self.member(object, name).to_vec()).collect::<Vec<_>>().iter() {
            match member {
                Object::Function(callable) if runs(callable) => all.extend(self.results(callable)),
                Object::Function(callable) if self.codebase.function(callable.function).role == Role::Setter => {}
                _ => all.push(member),
            }
        }
        self.budget.spend(all.len() / 4);
        all
    }

    /// The getters or the setters of `object.name`.
    pub fn accessors(&self, object: Ref, env: Env, name: Key, role: Role) -> Vec<Callable> {
        let members = self.objects(object, env).iter().flat_map(|&object| self.member(object, name).to_vec()).collect();
        let fits = |&it: &Callable| {
            if role == Role::Getter { self.is_getter(it) } else { self.codebase.function(it.function).role == role }
        };
        tidy(members).iter().filter_map(|member| member.callable()).filter(fits).collect()
    }

    /// The points-to set of an item, or of any item if there is no key. A collection's type is used for its items too.
    pub fn items(&self, objects: &[Object], key: Option<Key>) -> Vec<Object> {
        let mut all = Vec::new();
        for &object in objects {
            match (object, key) {
                (Object::Literal(..) | Object::Holder(_), _) => {
                    all.extend_from_slice(&self.member(object, key.unwrap_or(Key::NONE)))
                }
                (Object::Function(_), _) => all.push(object),
                (Object::Api(api, _), _) => {
                    let members = key.map(|name| self.in_api(object, api, name)).unwrap_or_default();
                    all.extend(if members.is_empty() { vec![object] } else { members });
                }
                (_, Some(name)) if name.position().is_none() => {
                    let members = self.member(object, name);
                    let is_field = |it: &&Object| !it.callable().is_some_and(|it| self.is_getter(it));
                    all.extend(members.iter().filter(is_field).chain(members.is_empty().then_some(&object)));
                }
                (Object::Library | Object::Instance(_) | Object::Exact(_), _) => all.push(object),
                _ => {}
            }
        }
        all
    }

    pub(super) fn member(&self, object: Object, name: Key) -> Objects {
        self.remember(&self.memos.members, (object, name), || {
            tidy(match object {
                Object::Library => vec![object],
                Object::Class(_) | Object::Api(..) if self.is(Modules::Ruby) && name == Key::named("new") => {
                    vec![object]
                }
                Object::Api(api, _) => {
                    Some(self.in_api(object, api, name)).filter(|all| !all.is_empty()).unwrap_or(vec![Object::Library])
                }
                Object::Package(namespace) => {
                    let mut objects = self.in_namespace(namespace, name);
                    if objects.is_empty() {
                        // Keep it as a package, since a longer name may still resolve into the project.
                        let own = namespace.then(name);
                        objects.extend(
                            self.in_api(object, namespace, name)
                                .into_iter()
                                .filter(|it| *it != Object::Api(own, None) && namespace != Key::NONE),
                        );
                        objects.push(Object::Package(own));
                    }
                    objects
                }
                Object::Folder(folder) => {
                    let packages = self.codebase.locator.packages();
                    let mut objects =
                        packages.initializer(folder).map_or(Vec::new(), |file| self.in_module(file, name));
                    objects.extend(packages.entry(folder, name).into_iter().flat_map(|entry| self.at_location(entry)));
                    // A folder that is no package may merely have a library's name.
                    if objects.is_empty() && packages.initializer(folder).is_none() {
                        vec![Object::Library]
                    } else {
                        objects
                    }
                }
                Object::Module(file) => self.in_module(file, name),
                Object::Class(class) | Object::Instance(class) | Object::Exact(class) | Object::Base(class) => {
                    self.in_class(object, class, name)
                }
                // JavaScript's `call` and `apply` take the receiver first, so they have models of their own.
                Object::Function(_) if self.is(Modules::Script) => vec![Object::Library],
                Object::Function(_) => Vec::from_iter(RUNNING.iter().any(|it| self.key(it) == name).then_some(object)),
                Object::Literal(at, env) => self.in_literal(at, env, name),
                Object::Holder(at) => {
                    let fields = self.codebase.variable(at).fields.iter().filter(|(key, _)| fits(*key, name));
                    self.union(at.file, fields.map(|&(_, value)| value), Env::NONE)
                }
            })
        })
    }

    /// The first declaration of a partial or reopened class, which represents all of them.
    pub fn canonical(&self, class: Ref) -> Ref {
        self.parts(class).first().copied().unwrap_or(class)
    }

    pub fn lineage(&self, class: Ref) -> Rc<Lineage> {
        self.remember(&self.memos.lineages, class, || {
            let mut lineage = Lineage { classes: vec![class], ..Lineage::default() };
            lineage.apis.extend(self.active.classes.get(&class));
            lineage.requires.extend(self.parts(class).iter().flat_map(|&part| &self.codebase.class(part).requires));
            let bases = self
                .parts(class)
                .iter()
                .flat_map(|&part| self.codebase.class(part).bases.iter().map(move |&id| part.at(id)))
                .collect::<Vec<_>>();
            for base in bases {
                let objects = self.shallowly(|| self.objects(base, Env::NONE));
                let own = objects
                    .iter()
                    .filter_map(|it| if let Object::Class(base) = it { Some(self.lineage(*base)) } else { None });
                let own: Vec<_> = own.collect();
                lineage.is_open |= own.is_empty() || own.iter().any(|it| it.is_open);
                lineage
                    .apis
                    .extend(self.apis_of(&objects).into_iter().chain(own.iter().flat_map(|it| it.apis.clone())));
                lineage.requires.extend(own.iter().flat_map(|it| &it.requires));
                // A base that two others share comes after both.
                for &ancestor in own.iter().flat_map(|it| &it.classes).filter(|&&it| it != class) {
                    lineage.classes.retain(|&known| known != ancestor);
                    lineage.classes.push(ancestor);
                }
            }
            Rc::new(lineage)
        })
    }

    pub(super) fn descendants(&self, class: Ref) -> Rc<[Ref]> {
        self.remember(&self.memos.descendants, class, || {
            let mut all = Vec::new();
            for (file, definition) in self
                .codebase
                .spellings(self.codebase.class(class).name)
                .into_iter()
                .flat_map(|name| self.codebase.definitions(name))
            {
                if let Definition::Subclass(id) = definition
                    && self.codebase.sees(class.file, file)
                    && let child = self.canonical(Ref { file, id })
                    && self.lineage(child).classes.iter().skip(1).any(|&base| base == class)
                {
                    all.push(child);
                    all.extend_from_slice(&self.descendants(child));
                }
            }
            all.sort_unstable();
            all.dedup();
            all.into()
        })
    }

    /// The files that hold a part of a class, of its bases or of its subclasses.
    pub fn files_of_family(&self, class: Ref) -> Vec<FileId> {
        let classes = [&self.lineage(class).classes[..], &self.descendants(class)].concat();
        let mut files: Vec<_> = classes.iter().flat_map(|&own| self.parts(own).to_vec()).map(|it| it.file).collect();
        files.sort_unstable();
        files.dedup();
        files
    }

    pub fn constructors(&self, class: Ref) -> Vec<Ref> {
        self.member(Object::Exact(class), Key::CONSTRUCTOR)
            .iter()
            .filter_map(|it| Some(it.callable()?.function))
            .collect()
    }

    /// Whether a class or one of its bases declares a member.
    pub fn declares(&self, class: Ref, name: Key) -> bool {
        self.lineage(class).classes.iter().any(|&own| with_key(&self.table(own), name).len() > 0)
    }

    /// The members of all a class's parts, sorted by name.
    pub(super) fn table(&self, class: Ref) -> Rc<[(Key, Ref)]> {
        self.remember(&self.memos.tables, class, || {
            let of_part =
                |&part: &Ref| self.codebase.class(part).members.iter().map(move |&(name, id)| (name, part.at(id)));
            let mut all: Vec<_> = self.parts(class).iter().flat_map(of_part).collect();
            all.sort_unstable();
            all.into()
        })
    }

    pub(super) fn is_getter(&self, callable: Callable) -> bool {
        let function = self.codebase.function(callable.function);
        function.role == Role::Getter
            || self.is(Modules::Ruby) && !function.is_anonymous && function.parameters.is_empty()
    }

    fn parts(&self, class: Ref) -> Rc<[Ref]> {
        let own = self.codebase.class(class);
        let is_shared = own.name != Key::NONE
            && !matches!(self.codebase.modules(), Modules::Python | Modules::Script | Modules::Java | Modules::Php);
        if !is_shared {
            return Rc::from([class]);
        }
        // All parts share one memo key, so the search runs once per class.
        let scope =
            if self.is(Modules::None) { class.file } else { u32::from(self.codebase.outline(class.file).is_test) };
        self.remember(&self.memos.parts, (own.namespace, own.name, scope), || {
            let others = self.codebase.definitions(own.name).filter_map(|(file, definition)| {
                let Definition::Class(id) = definition else { return None };
                let is_near = !self.is(Modules::Go) || self.codebase.outline(file).namespace == own.namespace;
                let is_peer = self.codebase.sees(class.file, file) && self.codebase.sees(file, class.file);
                (is_near && is_peer && self.codebase.class(Ref { file, id }).namespace == own.namespace)
                    .then_some(Ref { file, id })
            });
            others.collect()
        })
    }

    fn in_literal(&self, at: Ref, env: Env, name: Key) -> Vec<Object> {
        let Expr::Collection(collection) = self.codebase.body(at.file).expr(at.id) else { return Vec::new() };
        let items = collection.items.iter().filter(|(key, _)| fits(key.unwrap_or(Key::NONE), name));
        let mut objects = self.union(at.file, items.map(|&(_, value)| value), env);
        for spread in self.union(at.file, collection.spreads.iter().copied(), env) {
            objects.extend_from_slice(&self.member(spread, name));
        }
        objects
    }

    fn in_class(&self, object: Object, class: Ref, name: Key) -> Vec<Object> {
        let lineage = self.lineage(class);
        let mut found = self.inherited(
            object,
            &lineage.classes[usize::from(matches!(object, Object::Base(_))).min(lineage.classes.len())..],
            name,
        );
        if matches!(object, Object::Instance(_)) && name != Key::CONSTRUCTOR {
            let is_abstract = found.is_empty();
            for other in self.subtypes(class, name) {
                let (own, lineage) = ([other], self.lineage(other));
                found.extend(self.inherited(
                    Object::Instance(other),
                    if is_abstract { &lineage.classes } else { &own },
                    name,
                ));
            }
        }
        let own = self.codebase.class(class);
        if found.is_empty()
            && let Some(outer) = own.outer
        {
            found.extend_from_slice(&self.member(Object::Instance(self.canonical(class.at(outer))), name));
        }
        if found.is_empty() && self.is(Modules::Ruby) {
            found = self.in_namespace(
                if matches!(object, Object::Class(_)) { own.namespace.then(own.name) } else { Key::NONE },
                name,
            );
        }
        if found.is_empty() && (!self.declares(class, name) || self.active.classes.contains_key(&class)) {
            found.extend(lineage.apis.iter().flat_map(|&base| self.in_api(object, base, name)));
            found.extend((found.is_empty() && lineage.is_open).then_some(Object::Library));
        }
        found
    }

    /// The subtypes to which a use of this member may dispatch.
    fn subtypes(&self, class: Ref, name: Key) -> Vec<Ref> {
        if !self.is(Modules::Go) {
            return self.descendants(class).to_vec();
        }
        // A Go type implements an interface by having its methods.
        let lineage = self.lineage(class);
        let mut interfaces =
            lineage.classes.iter().filter(|&&own| self.codebase.class(own).is_interface).map(|&own| self.lineage(own));
        let Some(interface) = interfaces.find(|own| own.requires.contains(&name)) else { return Vec::new() };
        let required = &interface.requires;
        let mut all = Vec::new();
        for (file, definition) in self.codebase.definitions(name) {
            if let Definition::Method(id) = definition
                && self.codebase.sees(class.file, file)
            {
                let own = self.canonical(Ref { file, id });
                let implements =
                    |it: &Ref| self.lineage(*it).is_open || required.iter().all(|&method| self.declares(*it, method));
                all.extend([own].into_iter().chain(self.descendants(own).iter().copied()).find(implements));
            }
        }
        all
    }

    /// Looks a member up along `classes`. A method hides later ones unless it overloads them; field values are unioned.
    fn inherited(&self, object: Object, classes: &[Ref], name: Key) -> Vec<Object> {
        let has_overloads =
            matches!(self.codebase.modules(), Modules::Java | Modules::CSharp) && name != Key::CONSTRUCTOR;
        let arity = |it: Callable| {
            self.codebase.function(it.function).parameters.iter().filter(|it| it.takes == Takes::One).count()
        };
        let (mut found, mut arities) = (Vec::new(), Vec::new());
        for &class in classes {
            let hidden = arities.len();
            let table = self.table(class);
            for member in with_key(&table, name).flat_map(|value| self.union(value.file, [value.id], Env::NONE)) {
                let Object::Function(callable) = member else {
                    found.push(member);
                    continue;
                };
                let is_hidden = arities[..hidden].iter().any(|&earlier| !has_overloads || earlier == arity(callable));
                if !is_hidden && !self.codebase.function(callable.function).is_abstract {
                    arities.push(arity(callable));
                    found.push(Object::Function(self.bound(callable, object, class, name)));
                }
            }
        }
        found
    }

    /// Binds a function, the member `name` of class `holder`, to the object that it is read from.
    fn bound(&self, callable: Callable, object: Object, holder: Ref, name: Key) -> Callable {
        let function = self.codebase.function(callable.function);
        // A function that is kept in an object's field gets no receiver from it.
        let is_method = self
            .codebase
            .outline(holder.file)
            .definitions
            .binary_search(&(name, Definition::Method(holder.id)))
            .is_ok();
        let callable =
            Callable { is_bound: callable.is_bound || is_method && !matches!(object, Object::Class(_)), ..callable };
        let receiver = match object {
            Object::Base(class) | Object::Class(class) => Object::Instance(class),
            _ => object,
        };
        let is_inherited =
            function.class.is_some_and(|own| Object::Instance(self.canonical(callable.function.at(own))) != receiver);
        let is_plain =
            matches!(receiver, Object::Exact(class) if class == holder && self.descendants(class).is_empty());
        if is_inherited && !is_plain && callable.env == Env::NONE {
            self.knowing(callable, Knows::Receiver(receiver))
        } else {
            callable
        }
    }
}

/// Whether a stored key matches a lookup. An unknown stored key matches any index, but no name.
fn fits(stored: Key, wanted: Key) -> bool {
    stored == wanted || wanted == Key::NONE || stored == Key::NONE && wanted.position().is_some()
}
