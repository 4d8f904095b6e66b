//! Looks a name up in a module, a package, a class or an object.

use memchr::memmem;

use super::Code;
use super::resolve::{Entity, Resolver};
use crate::syntax::languages::Modules;
use crate::syntax::tree::{Kind, Node};

impl<'a> Resolver<'_, 'a> {
    pub(super) fn member(&self, owner: Entity<'a>, name: &'a str) -> Option<Entity<'a>> {
        if !self.may_go_on() {
            return None;
        }
        match owner {
            Entity::Module(path) => self.export(self.project.open(path)?, name),
            Entity::Package(path) => {
                self.go_files(path, name).find_map(|file| self.among(file, name).filter(|found| !is_method(found)))
            }
            Entity::Dotted(user, parts) => self.qualified(user, parts, name),
            Entity::Definition(code) if code.node.is(Kind::Record) => self.among(code, name),
            Entity::Definition(code) | Entity::Instance(code) => {
                self.in_class(code, name).or_else(|| self.method_apart(code, name))
            }
        }
    }

    /// What `module.exports =` or `export default` gives.
    pub(super) fn main_export(&self, file: Code<'a>) -> Option<Entity<'a>> {
        let is_default = |label: Node| label.is(Kind::Label) && label.text() == "default";
        let exported = file.node.children().find_map(|statement| match statement.kind() {
            Kind::Assign => {
                let target = statement.target();
                (target.is(Kind::Member) && target.key().text() == "exports").then(|| statement.value())
            }
            Kind::Function | Kind::Class => statement.modifiers().any(is_default).then_some(statement),
            Kind::Other => statement.children().next_back().filter(|_| statement.children().any(is_default)),
            _ => None,
        });
        self.entity(file.at(exported?))
    }

    fn qualified(&self, user: Code<'a>, parts: Vec<&'a str>, name: &'a str) -> Option<Entity<'a>> {
        let longer = [&parts[..], &[name]].concat();
        // What a package's `__init__.py` imports hides its submodule of that name.
        let imports = |text: &str| memmem::find(text.as_bytes(), format!("import {name}").as_bytes()).is_some();
        let hides = |path| path != user.document.path && self.project.text(path).is_some_and(imports);
        if let Some(path) = self.project.python_module(user.document.path, &parts)
            && (self.project.python_module(user.document.path, &longer).is_none() || hides(path))
        {
            return self.member(Entity::Module(path), name);
        }
        Some(Entity::Dotted(user, longer))
    }

    fn export(&self, file: Code<'a>, name: &'a str) -> Option<Entity<'a>> {
        let is_exports =
            |object: Node| object.text() == "exports" || object.is(Kind::Member) && object.key().text() == "exports";
        self.assigned(file, name, is_exports)
            .or_else(|| self.among(file, name))
            .or_else(|| self.member(self.main_export(file)?, name))
            .or_else(|| self.passed_on(file, name))
    }

    /// Looks a name up in the modules re-exported by `export * from`.
    fn passed_on(&self, file: Code<'a>, name: &'a str) -> Option<Entity<'a>> {
        let is_star = |statement: &Node| {
            statement.is(Kind::Other) && statement.children().get(1).is_some_and(|word| word.text() == "*")
        };
        let sources = file.node.children().filter(is_star).filter_map(|statement| statement.children().next_back());
        let has_name =
            |path| self.project.text(path).is_some_and(|text| text.contains(name) || text.contains("export *"));
        sources.filter_map(|source| self.module(file, source.text())).find_map(|module| match module {
            Entity::Module(path) if has_name(path) => self.member(module, name),
            _ => None,
        })
    }

    fn go_files(&self, member: &'a str, name: &str) -> impl Iterator<Item = Code<'a>> {
        self.project.go_files_declaring(member, name).into_iter().filter_map(|path| self.project.open(path))
    }

    /// A method that is written outside its type: with a receiver in Go, or in one of Rust's `impl` blocks.
    fn method_apart(&self, class: Code<'a>, name: &'a str) -> Option<Entity<'a>> {
        let owner = class.node.is(Kind::Class).then(|| class.node.name().text())?;
        if class.program.language.semantics.modules != Modules::Go {
            let blocks = class.program.all(Kind::Class, class.program.tree.root());
            let mut own = blocks.filter(|block| block.name().text() == owner && block.id != class.node.id);
            return own.find_map(|block| self.among(class.at(block.body()), name));
        }
        let is_wanted = |function: &Node| {
            function.name().text() == name
                && receiver(*function).is_some_and(|own| own.written_type().subtree().any(|part| part.text() == owner))
        };
        let mut files = self.go_files(class.document.path, name);
        files.find_map(|file| file.node.children().find(is_wanted).map(|method| Entity::Definition(file.at(method))))
    }

    fn in_class(&self, class: Code<'a>, name: &'a str) -> Option<Entity<'a>> {
        let assigned = || self.assigned(class, name, |object| matches!(object.text(), "this" | "self"));
        if !class.node.is(Kind::Class) {
            return assigned();
        }
        if class.node.text() == "interface"
            && let Some(only) = implementation(class)
            && let Some(member) = self.among(only.at(only.node.body()), name)
        {
            return Some(member);
        }
        let is_named = |parameter: &Node| {
            parameter.target().text() == name && parameter.modifiers().any(|word| word.is(Kind::Label))
        };
        // `constructor(private db: Db)` declares a field.
        let injected =
            || self.instance(class.at(class.program.all(Kind::Param, class.node).find(is_named)?.written_type()));
        let inherited = || class.node.bases().find_map(|base| self.member(self.instance(class.at(base))?, name));
        self.among(class.at(class.node.body()), name).or_else(assigned).or_else(injected).or_else(inherited)
    }

    /// A definition among the children of a block or an object.
    fn among(&self, holder: Code<'a>, name: &str) -> Option<Entity<'a>> {
        let mut candidates = holder.node.children().filter(|node| match node.kind() {
            Kind::Function | Kind::Class | Kind::Variable | Kind::Assign | Kind::Pair => node.name().text() == name,
            Kind::Import => {
                node.alias_list().children().any(|alias| alias.is(Kind::Alias) && alias.local().text() == name)
            }
            _ => false,
        });
        let first = candidates.next()?;
        let fits = |node: &Node| {
            node.is(Kind::Function) && node.parameters().len() == self.arguments && node.body().is(Kind::Block)
        };
        let found = [first].into_iter().chain(candidates).find(fits).unwrap_or(first);
        match found.kind() {
            Kind::Variable => {
                self.entity(holder.at(found.value())).or_else(|| self.instance(holder.at(found.written_type())))
            }
            Kind::Assign | Kind::Pair => self.entity(holder.at(found.value())),
            Kind::Import => self.entity(
                holder.at(found.alias_list().subtree().find(|local| local.is(Kind::Name) && local.text() == name)?),
            ),
            _ => Some(Entity::Definition(holder.at(found))),
        }
    }

    /// The value in `object.name = value`.
    fn assigned(&self, within: Code<'a>, name: &str, is_object: impl Fn(Node) -> bool) -> Option<Entity<'a>> {
        let mut assignments = within.program.all(Kind::Assign, within.node).filter(|assignment| {
            let target = assignment.target();
            target.is(Kind::Member) && target.key().text() == name && is_object(target.object())
        });
        assignments.find_map(|assignment| self.entity(within.at(assignment.value())))
    }
}

fn receiver(function: Node<'_>) -> Option<Node<'_>> {
    function.is(Kind::Function).then(|| function.parameters().get(0))?.filter(|first| first.text() == "receiver")
}

fn is_method(entity: &Entity) -> bool {
    matches!(entity, Entity::Definition(code) if receiver(code.node).is_some())
}

/// The one class in an interface's file that implements it.
fn implementation(interface: Code<'_>) -> Option<Code<'_>> {
    let (program, wanted) = (interface.program, interface.node.name().text());
    let implements = |class: &Node| {
        class.text().is_empty() && class.bases().any(|base| base.subtree().any(|part| part.text() == wanted))
    };
    let mut classes = program.all(Kind::Class, program.tree.root()).filter(implements);
    classes.next().filter(|_| classes.next().is_none()).map(|class| interface.at(class))
}
