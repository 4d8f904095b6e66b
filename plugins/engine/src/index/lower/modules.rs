//! Lowers imports, exports and namespaces.

use super::Lowering;
use crate::facts::{Definition, Expr, ExprId, Key, NOTHING};
use crate::syntax::languages::Modules;
use crate::syntax::tree::{Kind, Node};

impl<'a> Lowering<'a> {
    /// Reads the file's package and its wildcard imports.
    pub(super) fn read_header(&mut self, root: Node<'a>) {
        if self.is(Modules::Go) {
            self.namespace = Key::named(self.document.path.rsplit_once('/').map_or(".", |(folder, _)| folder));
            for import in self.program.all(Kind::Import, root) {
                let Some(path) = import.header().next().map(Node::text) else { continue };
                let is_version =
                    |part: &&str| part.strip_prefix('v').is_some_and(|number| number.parse::<u32>().is_ok());
                let own = path.rsplit('/').find(|part| !is_version(part)).unwrap_or_default();
                // `gopkg.in/yaml.v3`, `go-sqlite3` and `resty-go`
                let own = own.split('.').next().unwrap_or(own).trim_start_matches("go-").trim_end_matches("-go");
                self.packages.insert(import.aliases().next().map_or(own, |(_, local)| local.text()), path);
                self.outline.imports.push(path.to_owned());
                if self.source(import).trim_start_matches("import").trim_start().starts_with('.') {
                    let module = self.add(Expr::Import(path.to_owned()));
                    self.body.wildcards.push(module);
                }
            }
        } else {
            let is_package = |node: &Node| matches!(node.text(), "package_declaration" | "namespace_definition");
            let name = root.children().find(is_package).and_then(|it| it.children().find(|part| !part.is(Kind::Label)));
            self.namespace = name.map_or(Key::NONE, |name| self.qualified(Key::NONE, name));
            self.body.wildcards = self.program.wildcards().map(|module| self.origin(module)).collect();
        }
        self.outline.namespace = self.namespace;
    }

    /// Enters the namespace that `with` declares, if any, and returns the previous one.
    pub(super) fn enter_namespace(&mut self, with: Node<'a>) -> Key {
        let outer = self.namespace;
        if let Some(name) = with.header().next().filter(|_| with.text() == "namespace") {
            self.namespace = self.qualified(outer, name);
            if self.outline.namespace == Key::NONE {
                self.outline.namespace = self.namespace;
            }
        }
        outer
    }

    /// The expressions that imports bind a name to.
    pub(super) fn imported(&mut self, name: Node<'a>) -> Vec<ExprId> {
        if self.is(Modules::Go) {
            let is_hidden = self.program.declaration(name).is_some_and(|it| it.held_by(Kind::Alias, 1).is_none());
            let path = self.packages.get(name.text()).filter(|_| !is_hidden).map(|path| (*path).to_owned());
            return Vec::from_iter(path.map(|path| self.add(Expr::Import(path))));
        } else if self.program.is_plain_import(name) {
            return vec![self.add(Expr::Import(name.text().to_owned()))];
        }
        let (own, origins): (_, Vec<_>) = (self.key(name.text()), self.program.all_origins(name).collect());
        for origin in &origins {
            let imported = self.key(if origin.is(Kind::Module) { stem(origin.text()) } else { origin.last_name() });
            self.outline.aliases.extend((imported != own).then_some((imported, own)));
        }
        origins.into_iter().map(|origin| self.origin(origin)).collect()
    }

    /// Lowers an import. Even an unused name gets a variable, since other files may import it from this one.
    pub(super) fn import(&mut self, node: Node<'a>) -> ExprId {
        let path: Vec<_> = node.header().map(Node::text).collect();
        if self.is(Modules::Script) {
            self.outline.imports.extend(path.iter().map(|&module| module.to_owned()));
        } else if self.is(Modules::CSharp) && self.source(node).starts_with("global") {
            self.outline.imports.push(path.join("."));
        } else if self.is(Modules::Python) {
            let is_relative = path.first().is_some_and(|first| first.starts_with('.'));
            let (dots, rest) = path.split_at(usize::from(is_relative));
            let spell =
                |last: Option<&str>| dots.concat() + &rest.iter().copied().chain(last).collect::<Vec<_>>().join(".");
            self.outline.imports.extend(node.aliases().map(|(label, _)| Some(label.text())).chain([None]).map(spell));
        }
        node.aliases().for_each(|(_, local)| _ = self.variable_of(local));
        NOTHING
    }

    /// `None` if the node declares nothing.
    pub(super) fn declaration(&mut self, node: Node<'a>) -> Option<ExprId> {
        match node.text() {
            "type_spec" | "type_alias" | "interface_declaration" | "type_alias_declaration" => self.named_type(node),
            "export_statement" => Some(self.export(node)),
            "package_declaration" => Some(NOTHING),
            _ => None,
        }
    }

    fn export(&mut self, node: Node<'a>) -> ExprId {
        let has = |word: &str| node.children().any(|part| part.is(Kind::Label) && part.text() == word);
        let source = node.children().find(|part| part.is(Kind::Str)).filter(|_| has("from"));
        self.outline.imports.extend(source.map(|source| source.text().to_owned()));
        let module = source.map(|source| self.add(Expr::Import(source.text().to_owned())));
        self.body.wildcards.extend(module.filter(|_| has("*")));
        let mut statements = Vec::new();
        for part in node.children().filter(|part| !part.is(Kind::Label) && Some(part.id) != source.map(|it| it.id)) {
            match (part.kind(), part.text()) {
                (Kind::Other, "export_clause") => {
                    part.children().for_each(|specifier| self.export_name(specifier, module))
                }
                (Kind::Other, "namespace_export") => {
                    let name = self.key(part.children().next_back().map_or("", Node::text));
                    self.body.exports.extend(module.map(|module| (name, module)));
                }
                _ => {
                    let value = self.lower(part);
                    if has("default") || has("=") {
                        self.export_as_main(part, value);
                    }
                    statements.push(value);
                }
            }
        }
        self.block(statements)
    }

    /// Lowers the specifier `a as b` of an export, or of a re-export from `module`.
    fn export_name(&mut self, specifier: Node<'a>, module: Option<ExprId>) {
        let mut names = specifier.children().filter(|part| !matches!(part.text(), "as" | "type"));
        let Some(own) = names.next() else { return };
        let given = names.next().unwrap_or(own);
        let value = match module {
            Some(module) if own.text() == "default" => module,
            Some(module) => self.add(Expr::Field(module, self.key(own.text()))),
            None => self.type_name(own),
        };
        if given.text() == "default" {
            return self.export_as_main(own, value);
        }
        let name = self.key(given.text());
        let imported = match module.map(|module| self.body.expr(module)) {
            Some(Expr::Import(module)) if own.text() == "default" => self.key(stem(module)),
            _ => self.key(own.text()),
        };
        self.outline.aliases.extend((imported != name).then_some((imported, name)));
        self.body.exports.push((name, value));
        self.define(name, Definition::Member);
    }

    /// Records a default export. Importers choose their own names for it, so it is also indexed under the file's name.
    pub(super) fn export_as_main(&mut self, written: Node<'a>, value: ExprId) {
        self.body.main_exports.push(value);
        self.name_value(self.key(stem(self.document.path)), written, value, None);
    }

    /// For `module.exports.a = `, `A.prototype.b = ` and their like. Says whether the target is one of these.
    pub(super) fn note_script_definition(&mut self, target: Node<'a>, written: Node<'a>, value: ExprId) -> bool {
        let (object, name) = (target.object(), target.last_name());
        if name == "exports" && object.text() == "module" {
            self.export_as_main(written, value);
        } else if object.last_name() == "exports" {
            self.body.exports.push((self.key(name), value));
            let module = self.add(Expr::Import(String::new()));
            self.name_value(self.key(name), written, value, Some(module));
        } else if name == "prototype" || object.is(Kind::Member) && object.last_name() == "prototype" {
            let class = self.implied_class(if name == "prototype" { object } else { object.object() });
            let mut members = match self.body.bare(value).1 {
                _ if name != "prototype" => vec![(self.key(name), value)],
                Expr::Collection(all) => all.items.iter().filter_map(|&(key, value)| Some((key?, value))).collect(),
                _ => Vec::new(),
            };
            for &(key, member) in &members {
                if let Expr::Function(id) = *self.body.bare(member).1 {
                    let function = &mut self.body.functions[id as usize];
                    (function.class, function.name) = (Some(class), key);
                }
                self.define(key, Definition::Method(class));
            }
            self.body.classes[class as usize].members.append(&mut members);
        } else {
            return false;
        }
        true
    }

    /// The expression of an import, such as `a.b.c`.
    fn origin(&mut self, node: Node<'a>) -> ExprId {
        if !node.is(Kind::Member) {
            return self.add(Expr::Import(node.text().to_owned()));
        }
        // A package may rebind a submodule's name, so resolve the dotted path as a whole and not member by member.
        let object = if self.is(Modules::Python) {
            self.add(Expr::Import(dotted(node.object())))
        } else {
            self.origin(node.object())
        };
        self.add(Expr::Field(object, self.key(node.last_name())))
    }

    pub(super) fn qualified(&self, start: Key, name: Node) -> Key {
        let start = if name.is(Kind::Member) { self.qualified(start, name.object()) } else { start };
        start.then(self.key(name.last_name()))
    }
}

/// The dotted name of a module, such as `a.b` or `..a`.
fn dotted(node: Node) -> String {
    if !node.is(Kind::Member) {
        return node.text().to_owned();
    }
    let outer = dotted(node.object());
    format!("{outer}{}{}", if outer.ends_with('.') { "" } else { "." }, node.last_name())
}

/// The name of a file without its extension, or of its folder if the file is that one's index.
fn stem(path: &str) -> &str {
    let mut names = path.rsplit('/').filter_map(|name| name.split('.').next());
    names.find(|&name| name != "index").unwrap_or_default()
}
