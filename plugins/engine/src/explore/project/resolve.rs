//! Works out which function a call runs, through variables, imports and declared types.

use std::cell::Cell;

use super::{Code, Project};
use crate::syntax::languages::Modules;
use crate::syntax::tree::{Kind, Node};

/// How many names may be looked up for one call. It also ends cycles of imports.
const MAX_LOOKUPS: usize = 64;

pub(super) struct Resolver<'r, 'a> {
    pub(super) project: &'r Project<'a>,
    /// The call's number of arguments, to choose among overloads.
    pub(super) arguments: usize,
    /// Whether an expression that resolves to no definition is returned as its own value.
    keeps_values: bool,
    lookups: Cell<usize>,
}

/// What an expression refers to.
#[derive(Clone)]
pub(super) enum Entity<'a> {
    /// A function, a class, or an object literal.
    Definition(Code<'a>),
    /// An object of a class, or of a constructor function.
    Instance(Code<'a>),
    /// A file, by its path.
    Module(&'a str),
    /// A Go package, by the path of one of its files.
    Package(&'a str),
    /// A Python name that may be a module or a folder of them, and the file that uses it.
    Dotted(Code<'a>, Vec<&'a str>),
}

impl<'a> Project<'a> {
    /// The function that a call runs.
    pub fn callee(&self, call: Code<'a>) -> Option<Code<'a>> {
        let resolver = Resolver {
            project: self,
            arguments: call.node.arguments().len(),
            keeps_values: false,
            lookups: Cell::new(0),
        };
        *self.callees.borrow_mut().entry((call.document.path, call.node.id)).or_insert_with(|| resolver.callee(call))
    }
}

impl<'r, 'a> Resolver<'r, 'a> {
    pub(super) fn of_values(project: &'r Project<'a>) -> Self {
        Self { project, arguments: 0, keeps_values: true, lookups: Cell::new(0) }
    }

    /// The function that a call's callee refers to, if its body is known.
    fn callee(&self, call: Code<'a>) -> Option<Code<'a>> {
        let target = self.definition(self.entity(call.at(call.node.callee()))?)?;
        let function = if target.node.is(Kind::Class) {
            let names = ["__init__", "constructor"];
            names.into_iter().find_map(|name| self.definition(self.member(Entity::Instance(target), name)?))?
        } else {
            target
        };
        (function.node.is(Kind::Function) && function.node.body().is(Kind::Block)).then_some(function)
    }

    pub(super) fn may_go_on(&self) -> bool {
        self.lookups.set(self.lookups.get() + 1);
        self.lookups.get() <= MAX_LOOKUPS
    }

    pub(super) fn entity(&self, code: Code<'a>) -> Option<Entity<'a>> {
        let (node, part) = (code.node, |part| self.entity(code.at(part)));
        if !self.may_go_on() {
            return None;
        }
        let known = match (node.kind(), node.text()) {
            (Kind::Cast, _) if self.keeps_values => part(node.value()),
            (Kind::Function | Kind::Class | Kind::Record, _) => Some(Entity::Definition(code)),
            (Kind::Name, _) => self.name(code),
            (Kind::Module, _) => self.module(code, node.text()),
            (Kind::Member, _) => match part(node.object()) {
                Some(owner) => self.member(owner, node.key().text()),
                None if matches!(node.object().text(), "crate" | "super") => self.in_own_file(code, node.key().text()),
                None => None,
            },
            (Kind::Generic, _) | (Kind::Unary, "&" | "*" | "await") => part(node.operand()),
            (Kind::Cast | Kind::New, _) => self.instance(code.at(node.written_type())),
            (Kind::Call, _) if Some(node.callee().text()) == code.program.language.semantics.module_loader => {
                self.module(code, node.arguments().get(0)?.text())
            }
            (Kind::Call, _) if node.callee().text() == "super" => part(node.callee()),
            (Kind::Call, _) => part(node.callee()).and_then(|callee| self.result(self.definition(callee)?)),
            _ => None,
        };
        let is_value = node.kind().is_expression() && !matches!(node.kind(), Kind::Name | Kind::Member);
        known.or((self.keeps_values && is_value).then_some(Entity::Definition(code)))
    }

    /// An instance of the type that a node names.
    pub(super) fn instance(&self, written: Code<'a>) -> Option<Entity<'a>> {
        self.definition(self.entity(written)?).map(Entity::Instance)
    }

    /// A module that is called or constructed stands for its main export.
    pub(super) fn definition(&self, entity: Entity<'a>) -> Option<Code<'a>> {
        match entity {
            Entity::Definition(code) => Some(code),
            Entity::Module(path) => self.definition(self.main_export(self.project.open(path)?)?),
            _ => None,
        }
    }

    fn result(&self, callee: Code<'a>) -> Option<Entity<'a>> {
        if !callee.node.is(Kind::Function) {
            return Some(Entity::Instance(callee));
        }
        let declared = callee.node.result_type().present().map(|written| {
            if written.is(Kind::Tuple) { written.children().get(0).unwrap_or(written) } else { written }
        });
        declared.and_then(|written| self.instance(callee.at(written))).or_else(|| {
            let last = callee.node.body().children().next_back().filter(|last| last.is(Kind::Return))?;
            let is_only = callee
                .program
                .all(Kind::Return, callee.node)
                .all(|other| other.id == last.id || function_of(other).map(|own| own.id) != Some(callee.node.id));
            self.entity(callee.at(last.operand())).filter(|_| is_only)
        })
    }

    fn name(&self, code: Code<'a>) -> Option<Entity<'a>> {
        let (program, name) = (code.program, code.node);
        if name.text() == "super" {
            let class = owner(name).filter(|class| class.is(Kind::Class))?;
            return class.bases().find_map(|base| self.instance(code.at(base)));
        }
        if matches!(name.text(), "this" | "self" | "Self" | "cls") {
            return owner(name).map(|class| {
                if class.is(Kind::Record) {
                    Entity::Definition(code.at(class))
                } else {
                    Entity::Instance(code.at(class))
                }
            });
        }
        if let Some(import) = go_import(code) {
            return self.project.go_package(code.document.path, import).map(Entity::Package);
        }
        if let Some(origin) = program.origins(name).next() {
            return self.entity(code.at(origin)).or_else(|| self.imported_class(code.at(origin)));
        }
        let declaration = program.declaration(name).filter(|declared| declared.held_by(Kind::Alias, 1).is_none());
        let Some(declaration) = declaration else { return self.undeclared(code) };
        if let Some(definition) = declaration.held_by(Kind::Function, 0).or(declaration.held_by(Kind::Class, 0)) {
            return Some(Entity::Definition(code.at(definition)));
        }
        let value = program.assigned_value(name).and_then(|value| self.entity(code.at(value)));
        value.or_else(|| self.instance(code.at(program.declared_type(name)?)))
    }

    fn undeclared(&self, code: Code<'a>) -> Option<Entity<'a>> {
        let (program, name) = (code.program, code.node.text());
        if program.is_plain_import(code.node) {
            return Some(Entity::Dotted(code, vec![name]));
        }
        match program.language.semantics.modules {
            Modules::Python => program.wildcards().find_map(|module| {
                self.member(self.entity(code.at(module))?, name).filter(|found| !matches!(found, Entity::Dotted(..)))
            }),
            Modules::Script => None,
            Modules::Go => self.member(Entity::Package(code.document.path), name),
            _ => {
                let mut classes = code.node.ancestors().filter(|outer| outer.is(Kind::Class));
                // A name in the list of bases must not be looked up among the class's own members.
                let is_in_body = |class: &Node| class.body().span().contains(code.node.span());
                let member =
                    classes.find(is_in_body).and_then(|class| self.member(Entity::Instance(code.at(class)), name));
                member.or_else(|| self.in_own_file(code, name))
            }
        }
    }

    /// The class that a Java or Kotlin import names, if its package is the path of a file's folder.
    fn imported_class(&self, origin: Code<'a>) -> Option<Entity<'a>> {
        if origin.program.language.semantics.modules != Modules::Java || !origin.node.is(Kind::Member) {
            return None;
        }
        let (package, class) = (origin.node.object().last_name(), origin.node.key().text());
        let folder = self.project.file_named(origin, class)?.rsplit('/').nth(1)?;
        if folder == package { self.in_own_file(origin, class) } else { None }
    }

    /// The class or the module that a file is named after.
    fn in_own_file(&self, user: Code<'a>, name: &str) -> Option<Entity<'a>> {
        let path = self.project.file_named(user, name)?;
        if user.program.language.semantics.modules == Modules::None {
            return Some(Entity::Module(path));
        }
        let file = self.project.open(path)?;
        let class = file.program.all(Kind::Class, file.node).find(|class| class.name().text() == name)?;
        Some(Entity::Definition(file.at(class)))
    }

    pub(super) fn module(&self, user: Code<'a>, name: &'a str) -> Option<Entity<'a>> {
        match user.program.language.semantics.modules {
            Modules::Script => self.project.script_module(user.document.path, name).map(Entity::Module),
            Modules::Python => Some(Entity::Dotted(user, vec![name])),
            _ => None,
        }
    }
}

/// The import path of the Go package that a name refers to. The tree's origins keep only its last segment.
fn go_import<'a>(Code { program, node: name, .. }: Code<'a>) -> Option<&'a str> {
    let is_variable = || program.declaration(name).is_some_and(|own| own.held_by(Kind::Alias, 1).is_none());
    if program.language.semantics.modules != Modules::Go || name.held_by(Kind::Member, 0).is_none() || is_variable() {
        return None;
    }
    program.all(Kind::Import, program.tree.root()).find_map(|import| {
        let path = import.header().get(0)?.text();
        let alias = import.alias_list().children().next().map(|alias| alias.local().text());
        (alias.or(path.rsplit('/').next())? == name.text()).then_some(path)
    })
}

fn function_of(node: Node<'_>) -> Option<Node<'_>> {
    node.ancestors().find(|outer| outer.is(Kind::Function))
}

/// What `this` belongs to: a class, an object literal, or a constructor function.
fn owner(this: Node<'_>) -> Option<Node<'_>> {
    let is_constructor = |outer: &Node| outer.is(Kind::Function) && outer.name().text().starts_with(char::is_uppercase);
    let class = this.ancestors().find(|outer| outer.is(Kind::Class));
    class
        .or_else(|| this.ancestors().find(is_constructor))
        .or_else(|| function_of(this)?.ancestors().find(|outer| outer.is(Kind::Record)))
}
