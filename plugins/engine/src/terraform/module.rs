//! The files of one folder, and the locals and variables that they define.

use rustc_hash::FxHashMap;

use super::value::Place;
use crate::syntax::tree::{Kind, Node, Nodes, Span, Tree};

/// What a file is to its module. Later ones take precedence.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Code,
    Override,
    Values,
    AutoValues,
}

/// A node of one of the module's files.
#[derive(Clone, Copy)]
pub struct Code<'t> {
    pub file: usize,
    pub node: Node<'t>,
}

#[derive(Clone, Copy)]
pub struct Block<'t> {
    pub code: Code<'t>,
    pub name: &'t str,
    pub labels: Nodes<'t>,
    body: Node<'t>,
}

#[derive(Default)]
pub struct Variable<'t> {
    pub default: Option<Code<'t>>,
    pub written_type: Option<Code<'t>>,
    /// What a file of values sets it to.
    pub given: Option<Code<'t>>,
}

#[derive(Default)]
pub struct Module<'t> {
    pub roles: Vec<Role>,
    /// Such a file may give any resource another `count`.
    pub has_overrides: bool,
    pub locals: FxHashMap<&'t str, Code<'t>>,
    pub variables: FxHashMap<&'t str, Variable<'t>>,
}

impl Role {
    /// `None` for a file that Terraform does not load by itself, such as `prod.tfvars`.
    pub fn of(path: &str) -> Option<Self> {
        match path.rsplit('/').next()?.rsplit_once('.')? {
            (stem, "tf" | "tofu") if stem == "override" || stem.ends_with("_override") => Some(Self::Override),
            (_, "tf" | "tofu") => Some(Self::Code),
            ("terraform", "tfvars") => Some(Self::Values),
            (stem, "tfvars") if stem.ends_with(".auto") => Some(Self::AutoValues),
            _ => None,
        }
    }
}

impl<'t> Code<'t> {
    pub fn place(self) -> Place {
        Place { file: self.file, span: self.node.span() }
    }

    /// Another node of the same file.
    pub fn at(self, node: Node<'t>) -> Self {
        Self { node, ..self }
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        self.node.children().map(move |node| self.at(node))
    }

    /// The name and the value of an attribute.
    pub fn attribute(self) -> Option<(&'t str, Self)> {
        self.node.is(Kind::Pair).then(|| (self.node.key().text(), self.at(self.node.value())))
    }

    pub fn block(self) -> Option<Block<'t>> {
        let mut labels = self.node.is(Kind::Call).then(|| self.node.arguments())?;
        let body = labels.next_back().filter(|body| body.is(Kind::Record))?;
        Some(Block { code: self, name: self.node.callee().text(), labels, body })
    }
}

impl<'t> Block<'t> {
    pub fn members(self) -> impl Iterator<Item = Code<'t>> {
        self.code.at(self.body).children()
    }

    pub fn get(self, name: &str) -> Option<Code<'t>> {
        self.members().filter_map(Code::attribute).find(|(own, _)| *own == name).map(|(_, value)| value)
    }

    pub fn label(self) -> Option<&'t str> {
        self.labels.get(0).map(Node::text)
    }

    /// As far as its opening brace.
    pub fn header(self) -> Place {
        let start = self.code.node.span().start;
        Place { file: self.code.file, span: Span { start, end: (self.body.span().start + 1).max(start) } }
    }
}

impl<'t> Module<'t> {
    /// The files are in the order of their names.
    pub fn new(files: impl Iterator<Item = (Role, &'t Tree)>) -> Self {
        let mut files: Vec<_> = files.enumerate().collect();
        let mut module = Self { roles: files.iter().map(|(_, (role, _))| *role).collect(), ..Self::default() };
        module.has_overrides = module.roles.contains(&Role::Override);
        files.sort_by_key(|(_, (role, _))| *role);
        for (file, (role, tree)) in files {
            for member in (Code { file, node: tree.root() }).children() {
                if role < Role::Values {
                    member.block().into_iter().for_each(|block| module.define(block));
                } else if let Some((name, value)) = member.attribute() {
                    module.variables.entry(name).or_default().given = Some(value);
                }
            }
        }
        module
    }

    fn define(&mut self, block: Block<'t>) {
        match (block.name, block.label()) {
            ("locals", None) => self.locals.extend(block.members().filter_map(Code::attribute)),
            ("variable", Some(name)) => {
                let variable = self.variables.entry(name).or_default();
                variable.default = block.get("default").or(variable.default);
                variable.written_type = block.get("type").or(variable.written_type);
            }
            _ => {}
        }
    }
}
