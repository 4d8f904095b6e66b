//! A variable's points-to set, from its values, its type, its callers' arguments or a definition in another file.

use super::objects::{Knows, Objects, tidy};
use super::{Callable, Env, FileId, Object, Ref, Resolver, Take, pair};
use crate::facts::{CallModel, Definition, Expr, Key, MODULE, Role, with_key};
use crate::rule::rows::Parameter;
use crate::syntax::languages::Modules;

/// A parameter that receives more distinct objects than this is generic, and is treated as unknown.
const MAX_PASSED: usize = 64;
const MAX_REEXPORTS: usize = 16;
/// The types that say nothing of a value.
const OPEN_TYPES: [&str; 6] = ["any", "Any", "object", "unknown", "mixed", "dynamic"];

impl Resolver<'_> {
    pub(super) fn of_variable(&self, at: Ref, env: Env) -> Objects {
        let variable = self.codebase.variable(at);
        let env = if variable.owner == MODULE { Env::NONE } else { env };
        self.remember(&self.memos.variables, (at, env), || {
            let mut objects = self.union(at.file, variable.values.iter().copied(), env);
            let declared = self.union(at.file, variable.declared_type, Env::NONE);
            if variable.is_receiver {
                objects.extend(self.receiver(at, env));
            } else if variable.parameter.is_some() {
                objects.extend(self.parameter(at, env, declared));
            } else if !variable.is_declared && variable.values.is_empty() && variable.name != Key::NONE {
                objects = self.global(at.file, variable.name);
            } else if !objects.iter().any(|object| matches!(object, Object::Exact(_)))
                || objects.iter().any(|object| object.is_foreign())
            {
                // A declared class is more precise than a library call's result.
                let is_own = declared.iter().any(|object| !object.is_foreign());
                objects.retain(|object| {
                    !object.is_foreign() || declared.is_empty() || !is_own && matches!(object, Object::Api(..))
                });
                objects.extend(declared);
            }
            objects.extend((!variable.fields.is_empty()).then_some(Object::Holder(at)));
            tidy(objects)
        })
    }

    /// Follows imports and re-exports to the top-level variable that defines this one.
    pub fn origin(&self, mut at: Ref) -> Ref {
        for _ in 0..MAX_REEXPORTS {
            let (variable, body) = (self.codebase.variable(at), self.codebase.body(at.file));
            let next = match variable.values[..] {
                [] if !variable.is_declared && self.is(Modules::Go) => {
                    self.global_in(Object::Package(self.codebase.outline(at.file).namespace), variable.name)
                }
                [only] if let Expr::Field(module, name) = *body.expr(only) => {
                    self.objects(at.at(module), Env::NONE).iter().find_map(|&module| self.global_in(module, name))
                }
                [only] if let Expr::Import(_) = body.expr(only) => {
                    self.objects(at.at(only), Env::NONE).iter().find_map(|&module| self.main_variable(module))
                }
                _ => None,
            };
            let Some(next) = next else { break };
            at = next;
        }
        at
    }

    /// Whether the root of `a` or `a.b` is a library import or a built-in.
    pub fn is_library_module(&self, at: Ref) -> bool {
        let Some(root) = self.codebase.body(at.file).root(at.id) else { return false };
        let origin = self.origin(at.at(root));
        let (body, variable) = (self.codebase.body(origin.file), self.codebase.variable(origin));
        let is_imported = |&value: &u32| {
            let module = if let Expr::Field(module, _) = *body.expr(value) { module } else { value };
            matches!(body.expr(module), Expr::Import(_))
        };
        variable.owner == MODULE && variable.declared_type.is_none() && variable.values.iter().all(is_imported)
    }

    /// The variable of a name at the top of a module.
    pub fn global_in(&self, module: Object, name: Key) -> Option<Ref> {
        let file = match module {
            Object::Module(file) => file,
            Object::Folder(folder) => self.codebase.locator.packages().initializer(folder)?,
            Object::Package(namespace) => {
                let mut files = self.codebase.definitions(name).filter(|(_, it)| matches!(it, Definition::Global(_)));
                files.find(|&(file, _)| self.codebase.outline(file).namespace == namespace)?.0
            }
            _ => return None,
        };
        with_key(&self.codebase.body(file).globals, name).next().map(|&id| Ref { file, id })
    }

    /// Looks a name up in a module, including its wildcard imports and re-exports.
    pub(super) fn in_module(&self, file: FileId, name: Key) -> Vec<Object> {
        let body = self.codebase.body(file);
        let mut objects = self.union(file, with_key(&body.exports, name).copied(), Env::NONE);
        if objects.is_empty() {
            with_key(&body.globals, name)
                .for_each(|&id| objects.extend_from_slice(&self.of_variable(Ref { file, id }, Env::NONE)));
        }
        if name == Key::named("default") {
            objects.extend(self.union(file, body.main_exports.iter().copied(), Env::NONE));
        }
        if objects.is_empty() { self.in_wildcards(file, name) } else { objects }
    }

    /// The classes, functions and variables of a name in a namespace.
    pub(super) fn in_namespace(&self, namespace: Key, name: Key) -> Vec<Object> {
        let has_several = matches!(self.codebase.modules(), Modules::CSharp | Modules::Php | Modules::Ruby);
        let mut objects = Vec::new();
        for (file, definition) in self.codebase.definitions(name) {
            let is_in_it = self.codebase.outline(file).namespace == namespace;
            match definition {
                Definition::Class(id)
                    if (is_in_it || has_several) && self.codebase.class(Ref { file, id }).namespace == namespace =>
                {
                    objects.push(Object::Class(self.canonical(Ref { file, id })));
                }
                Definition::Global(id) if is_in_it && self.is_own_global(Ref { file, id }) => {
                    objects.extend_from_slice(&self.of_variable(Ref { file, id }, Env::NONE));
                }
                _ => {}
            }
        }
        objects
    }

    /// Whether other files in the namespace see a global. Imports are file-local, and outside Go so are variables.
    fn is_own_global(&self, at: Ref) -> bool {
        let body = self.codebase.body(at.file);
        let mut values = self.codebase.variable(at).values.iter().map(|&value| body.bare(value).1);
        match self.codebase.modules() {
            Modules::Go => !values.any(|value| matches!(value, Expr::Import(_))),
            Modules::Java | Modules::Php | Modules::Ruby => values.any(|value| matches!(value, Expr::Function(_))),
            _ => false,
        }
    }

    fn in_wildcards(&self, file: FileId, name: Key) -> Vec<Object> {
        let modules = self.union(file, self.codebase.body(file).wildcards.iter().copied(), Env::NONE);
        let mut objects = self.read(&modules, name);
        objects.retain(|&object| !object.is_foreign() || self.api_of(object).is_some());
        // A class of the project's own hides a library's.
        if objects.iter().any(|object| !object.is_foreign()) {
            objects.retain(|object| !object.is_foreign());
        }
        objects
    }

    /// Resolves a name that the file uses but does not declare.
    pub(super) fn global(&self, file: FileId, name: Key) -> Vec<Object> {
        let own = |namespace| {
            self.member(Object::Package(namespace), name).iter().copied().filter(|it| !it.is_foreign()).collect()
        };
        let found = |objects: Vec<Object>| Some(objects).filter(|objects| !objects.is_empty());
        let objects = match self.codebase.modules() {
            _ if OPEN_TYPES.iter().any(|open| Key::named(open) == name) => return Vec::new(),
            Modules::None | Modules::Script => None,
            Modules::Python => found(self.in_wildcards(file, name)),
            Modules::Go => {
                found(own(self.codebase.outline(file).namespace)).or_else(|| found(self.in_wildcards(file, name)))
            }
            Modules::Java => found(self.nearest(file, own(self.codebase.outline(file).namespace)))
                .or_else(|| found(self.in_wildcards(file, name))),
            Modules::Php | Modules::CSharp | Modules::Ruby => {
                let namespaces = self.codebase.body(file).classes.iter().rev().map(|class| class.namespace);
                (namespaces.chain([self.codebase.outline(file).namespace]).find_map(|namespace| found(own(namespace))))
                    .or_else(|| found(self.in_wildcards(file, name)))
                    .or_else(|| found(own(Key::NONE)))
                    // An enclosing namespace, a global `using` or an autoloader can bring any class into view.
                    .or_else(|| {
                        found(self.classes_named(file, name)).filter(|all| all.len() == 1 && !self.is(Modules::Php))
                    })
            }
        };
        // It may start a qualified name.
        let is_qualified = matches!(self.codebase.modules(), Modules::Java | Modules::CSharp | Modules::Php);
        let (own, implicit) =
            (Key::NONE.then(name), Key::NONE.then(Key::named("java")).then(Key::named("lang")).then(name));
        objects.unwrap_or_else(|| match self.codebase.modules() {
            Modules::Java if self.specs.model.apis.has(implicit) => vec![Object::Package(implicit)],
            Modules::Go => vec![Object::Library],
            Modules::CSharp if let Some(api) = self.active.in_global_usings(&self.specs.model.apis, name) => {
                vec![Object::Package(api)]
            }
            _ if is_qualified => vec![Object::Package(own)],
            _ => vec![self.foreign(own)],
        })
    }

    /// Kotlin's extension functions of a name that a file can call. Their receivers' types are not compared.
    pub(super) fn extensions(&self, from: FileId, name: Key) -> Vec<Callable> {
        let globals = self.codebase.definitions(name).filter_map(|(file, definition)| match definition {
            Definition::Global(id) if file == from => Some(Ref { file, id }),
            _ => None,
        });
        let mut objects: Vec<_> = globals.flat_map(|global| self.of_variable(global, Env::NONE).to_vec()).collect();
        if objects.is_empty() {
            objects = self.global(from, name);
        }
        let is_extension = |it: &Callable| self.codebase.function(it.function).receiver.is_some();
        objects.iter().filter_map(|object| object.callable()).filter(is_extension).collect()
    }

    pub(super) fn classes_named(&self, from: FileId, name: Key) -> Vec<Object> {
        let classes = self.codebase.definitions(name).filter_map(|(file, definition)| match definition {
            Definition::Class(id) if self.codebase.sees(from, file) => {
                Some(Object::Class(self.canonical(Ref { file, id })))
            }
            _ => None,
        });
        tidy(classes.collect()).to_vec()
    }

    /// Keeps the classes nearest to a file, for when several projects in a repository share a qualified name.
    fn nearest(&self, from: FileId, mut classes: Vec<Object>) -> Vec<Object> {
        let nearness = |object: &Object| match object {
            Object::Class(class) => {
                let (own, other) = (self.codebase.path(from).split('/'), self.codebase.path(class.file).split('/'));
                own.zip(other).take_while(|(left, right)| left == right).count()
            }
            _ => 0,
        };
        let best = classes.iter().map(nearness).max();
        classes.retain(|class| Some(nearness(class)) == best);
        classes
    }

    /// The variable in `export default name`.
    fn main_variable(&self, module: Object) -> Option<Ref> {
        let Object::Module(file) = module else { return None };
        let body = self.codebase.body(file);
        if let Expr::Variable(id) = *body.bare(*body.main_exports.first()?).1 { Some(Ref { file, id }) } else { None }
    }

    fn receiver(&self, at: Ref, env: Env) -> Option<Object> {
        let owner = at.at(self.codebase.variable(at).owner);
        let function = self.codebase.function(owner);
        let known = self
            .frames_of(owner, env)
            .find_map(|it| if let Knows::Receiver(object) = it.knows { Some(object) } else { None });
        match known.or_else(|| Some(Object::Instance(self.canonical(at.at(function.class?)))))? {
            Object::Instance(class) | Object::Exact(class) if function.role == Role::Static => {
                Some(Object::Class(class))
            }
            object => Some(object),
        }
    }

    fn parameter(&self, at: Ref, env: Env, declared: Vec<Object>) -> Vec<Object> {
        let variable = self.codebase.variable(at);
        let (owner, is_own) = (at.at(variable.owner), |objects: &[Object]| objects.iter().any(|it| !it.is_foreign()));
        let call = self.frames_of(owner, env).find_map(|frame| match frame.knows {
            Knows::Call(call, env) => Some((call, env, frame.callable)),
            Knows::Receiver(_) => None,
        });
        let given = self.given_by_framework(at, env);
        // A router's type is not enough: its routes' prefix depends on which router the callers pass.
        let is_router = self.apis_of(&declared).into_iter().any(|api| self.specs.model.apis.is_router(api));
        let passed = match call {
            Some((call, env, callable)) => self.passed(at, call, env, callable),
            None if !given.is_empty() => return [given, declared].concat(),
            None if is_own(&declared) || !declared.is_empty() && !variable.is_called && !is_router => return declared,
            None if let Some(call) = self.codebase.function(owner).called_by => {
                self.passed(at, at.at(call), env, Callable::of(owner, env))
            }
            None if let Some(items) = self.iterated(owner, env) => items,
            None if self.is_shallow.get() => return declared,
            None => {
                let calls = self.callers(owner).into_iter();
                let all = tidy(calls.flat_map(|(call, callable)| self.passed(at, call, Env::NONE, callable)).collect());
                if all.len() > MAX_PASSED { Vec::new() } else { all.to_vec() }
            }
        };
        let is_made = passed.iter().any(|it| matches!(it, Object::Api(_, Some(_))));
        if is_own(&passed) || declared.is_empty() {
            passed
        } else if is_made {
            [passed, declared].concat()
        } else {
            declared
        }
    }

    /// The types that spec rows give to a handler's parameter. An inline handler is typed from its registering call.
    fn given_by_framework(&self, at: Ref, env: Env) -> Vec<Object> {
        let (variable, mut types) = (self.codebase.variable(at), self.types.get(&at).cloned().unwrap_or_default());
        let body = self.codebase.body(at.file);
        if let Some(id) = body.function(variable.owner).passed_to
            && let Expr::Call(call) = body.expr(id)
            && self.specs.model.apis.registering_names.contains(&call.name)
        {
            for registration in self
                .rows_of_call(at.at(id), &self.targets(at.at(id), env).apis)
                .into_iter()
                .filter_map(|it| it.registration())
            {
                if let Parameter::Type(api) = registration.parameter(variable.parameter.unwrap_or_default() as usize) {
                    types.push(api);
                }
            }
        }
        types.into_iter().map(|api| self.foreign(api)).collect()
    }

    /// What one call gives to a parameter.
    fn passed(&self, parameter: Ref, call: Ref, env: Env, callable: Callable) -> Vec<Object> {
        let body = self.codebase.body(call.file);
        let Expr::Call(site) = body.expr(call.id) else { return Vec::new() };
        let mut objects = Vec::new();
        for given in pair(self.codebase, callable, &site.arguments).iter().filter(|it| it.variable == parameter.id) {
            let value = given.argument.map(|index| site.arguments[index].value).or(body.receiver(site));
            let own = self.union(call.file, value, env);
            objects.extend(if let Take::Part(key) = given.take { self.items(&own, key) } else { own });
        }
        objects
    }

    /// The items that `list.forEach` and its like hand to a closure.
    fn iterated(&self, closure: Ref, env: Env) -> Option<Vec<Object>> {
        let body = self.codebase.body(closure.file);
        let Expr::Call(call) = body.expr(body.function(closure.id).passed_to?) else { return None };
        let receiver = body.receiver(call).filter(|_| matches!(call.model, CallModel::Iterate(_)))?;
        let mut items = self.items(&self.objects(closure.at(receiver), env), None);
        items.retain(|item| !item.is_foreign() || matches!(item, Object::Api(..)));
        Some(items)
    }
}
