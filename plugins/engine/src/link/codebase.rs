//! The facts of every file in one language, with indexes by name.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use super::locate::{Location, Locator};
use crate::facts::{Body, Class, Definition, Facts, Function, FunctionId, Key, Outline, Variable, with_key};
use crate::syntax::languages::{LanguageId, Modules};

/// A file's place among the sorted paths.
pub type FileId = u32;

/// An expression, a function, a class or a variable of some file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ref {
    pub file: FileId,
    pub id: u32,
}

pub struct Codebase<'a> {
    pub language: LanguageId,
    units: Vec<Unit<'a>>,
    pub(super) locator: Locator<'a>,
    mentions: OnceCell<Vec<(Key, Ref)>>,
    definitions: OnceCell<Vec<(Key, (FileId, Definition))>>,
    accessors: OnceCell<Vec<Key>>,
    constrained: OnceCell<Vec<Key>>,
    aliases: OnceCell<FxHashMap<Key, Vec<Key>>>,
}

struct Unit<'a> {
    path: &'a str,
    facts: Facts<'a>,
    body: OnceCell<Body>,
    /// The outline's mentions, by function.
    mentions: OnceCell<Vec<(FunctionId, Key)>>,
}

impl Ref {
    /// Another id in the same file.
    pub fn at(self, id: u32) -> Self {
        Self { id, ..self }
    }
}

impl<'a> Codebase<'a> {
    /// `files` are sorted by path.
    pub fn new(language: LanguageId, files: impl Iterator<Item = (&'a str, &'a [u8])>) -> postcard::Result<Self> {
        let unit = |(path, bytes)| {
            Ok(Unit { path, facts: postcard::from_bytes(bytes)?, body: OnceCell::new(), mentions: OnceCell::new() })
        };
        let units = files.map(unit).collect::<postcard::Result<Vec<_>>>()?;
        let locator = Locator::new(units.iter().map(|unit| unit.path).collect());
        Ok(Self {
            language,
            units,
            locator,
            mentions: Default::default(),
            definitions: Default::default(),
            accessors: Default::default(),
            constrained: Default::default(),
            aliases: Default::default(),
        })
    }

    pub fn modules(&self) -> Modules {
        self.language.get().semantics.modules
    }

    pub fn files(&self) -> std::ops::Range<FileId> {
        0..self.units.len() as FileId
    }

    pub fn path(&self, file: FileId) -> &'a str {
        self.units[file as usize].path
    }

    pub fn outline(&self, file: FileId) -> &Outline {
        &self.units[file as usize].facts.outline
    }

    /// The size of a file's encoded body, in bytes.
    pub fn size(&self, file: FileId) -> usize {
        self.units[file as usize].facts.body.len()
    }

    pub fn body(&self, file: FileId) -> &Body {
        let Unit { facts, body, .. } = &self.units[file as usize];
        let decode = || postcard::from_bytes(facts.body).expect("the host has checked the facts");
        body.get_or_init(|| if facts.body.is_empty() { Body::default() } else { decode() })
    }

    pub fn function(&self, function: Ref) -> &Function {
        self.body(function.file).function(function.id)
    }

    pub fn class(&self, class: Ref) -> &Class {
        self.body(class.file).class(class.id)
    }

    pub fn variable(&self, variable: Ref) -> &Variable {
        self.body(variable.file).variable(variable.id)
    }

    /// Whether definitions in `other` are visible from `from`. Production code never sees a test's mocks and calls.
    pub fn sees(&self, from: FileId, other: FileId) -> bool {
        from == other || self.modules() != Modules::None && (self.outline(from).is_test || !self.outline(other).is_test)
    }

    /// The functions that call or read a name, by file.
    pub fn mentioning(&self, name: Key) -> impl ExactSizeIterator<Item = Ref> {
        let all = self.mentions.get_or_init(|| {
            self.gather(|file, outline| outline.mentions.iter().map(move |&(name, id)| (name, Ref { file, id })))
        });
        with_key(all, name).copied()
    }

    pub fn mentioning_in(&self, name: Key, file: FileId) -> impl Iterator<Item = Ref> {
        with_key(&self.outline(file).mentions, name).map(move |&id| Ref { file, id })
    }

    /// The names that a function calls or reads.
    pub fn mentioned_by(&self, function: Ref) -> impl Iterator<Item = Key> {
        let unit = &self.units[function.file as usize];
        let all = unit.mentions.get_or_init(|| {
            let mut all: Vec<_> = unit.facts.outline.mentions.iter().map(|&(name, id)| (id, name)).collect();
            all.sort_unstable();
            all
        });
        let from = &all[all.partition_point(|&(id, _)| id < function.id)..];
        from.iter().take_while(move |&&(id, _)| id == function.id).map(|&(_, name)| name)
    }

    pub fn definitions(&self, name: Key) -> impl Iterator<Item = (FileId, Definition)> {
        let all = self.definitions.get_or_init(|| {
            self.gather(|file, outline| outline.definitions.iter().map(move |&(name, it)| (name, (file, it))))
        });
        with_key(all, name).copied()
    }

    /// Whether a getter or a setter has this name.
    pub fn has_accessor(&self, name: Key) -> bool {
        self.accessors.get_or_init(|| self.names_of(Definition::Accessor)).binary_search(&name).is_ok()
    }

    /// Whether some class limits a field of this name.
    pub fn has_constraint(&self, name: Key) -> bool {
        self.constrained.get_or_init(|| self.names_of(Definition::Constrained)).binary_search(&name).is_ok()
    }

    /// Whether a call of this name could be one of the project's own functions.
    pub fn has_function(&self, name: Key) -> bool {
        self.definitions(name)
            .any(|(_, definition)| matches!(definition, Definition::Method(_) | Definition::Global(_)))
    }

    /// A name and its transitive aliases, from imports and assignments.
    pub fn spellings(&self, name: Key) -> Vec<Key> {
        /// Longer alias chains mostly reach unrelated things that share a name.
        const MAX_SPELLINGS: usize = 32;
        let aliases = self.aliases.get_or_init(|| {
            let mut all = FxHashMap::<Key, Vec<Key>>::default();
            for (own, other) in self.gather(|_, outline| outline.aliases.iter().copied()) {
                all.entry(own).or_default().push(other);
            }
            all
        });
        let (mut names, mut next) = (Vec::from_iter((name != Key::NONE).then_some(name)), 0);
        while next < names.len() && names.len() < MAX_SPELLINGS {
            let others = aliases.get(&names[next]).into_iter().flatten();
            let others: Vec<_> = others.copied().filter(|other| !names.contains(other)).collect();
            names.extend(others);
            next += 1;
        }
        names
    }

    /// The files that a file imports by their paths.
    pub fn imported_by(&self, file: FileId) -> Vec<FileId> {
        let located =
            self.outline(file).imports.iter().filter_map(|name| self.locator.locate(self.modules(), file, name));
        located.flat_map(|location: Location| self.locator.files_of(location)).collect()
    }

    fn names_of(&self, kind: Definition) -> Vec<Key> {
        self.gather(|_, outline| outline.definitions.iter().filter(move |(_, it)| *it == kind).map(|&(name, _)| name))
    }

    fn gather<'s, T: Ord, I: Iterator<Item = T>>(&'s self, of: impl Fn(FileId, &'s Outline) -> I) -> Vec<T> {
        let mut all: Vec<_> = self.files().flat_map(|file| of(file, self.outline(file))).collect();
        all.sort_unstable();
        all.dedup();
        all
    }
}
