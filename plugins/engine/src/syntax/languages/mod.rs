//! The languages. Each is one module, which lowers its grammar's tree, and one line in [`LANGUAGES`].

#[cfg(feature = "bash")]
mod bash;
#[cfg(feature = "c")]
mod c;
#[cfg(feature = "csharp")]
mod csharp;
#[cfg(feature = "dockerfile")]
mod dockerfile;
#[cfg(feature = "go")]
mod go;
#[cfg(feature = "hcl")]
mod hcl;
#[cfg(feature = "java")]
mod java;
mod javascript;
#[cfg(feature = "json")]
mod json;
#[cfg(feature = "kotlin")]
mod kotlin;
#[cfg(feature = "php")]
mod php;
pub mod python;
#[cfg(feature = "ruby")]
mod ruby;
#[cfg(feature = "rust")]
mod rust;
#[cfg(feature = "yaml")]
mod yaml;

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::syntax::dialect::Dialect;
use crate::syntax::tree::{Draft, Node, NodeId};
use crate::syntax::{Cst, Grammar, Lowering};

static LANGUAGES: &[&Language] = &[
    &python::PYTHON,
    &javascript::JAVASCRIPT,
    &javascript::TYPESCRIPT,
    #[cfg(feature = "bash")]
    &bash::BASH,
    #[cfg(feature = "c")]
    &c::C,
    #[cfg(feature = "csharp")]
    &csharp::CSHARP,
    #[cfg(feature = "dockerfile")]
    &dockerfile::DOCKERFILE,
    #[cfg(feature = "go")]
    &go::GO,
    #[cfg(feature = "hcl")]
    &hcl::HCL,
    #[cfg(feature = "java")]
    &java::JAVA,
    #[cfg(feature = "json")]
    &json::JSON,
    #[cfg(feature = "kotlin")]
    &kotlin::KOTLIN,
    #[cfg(feature = "php")]
    &php::PHP,
    #[cfg(feature = "ruby")]
    &ruby::RUBY,
    #[cfg(feature = "rust")]
    &rust::RUST,
    #[cfg(feature = "yaml")]
    &yaml::YAML,
];

pub struct Language {
    /// What rules call it. The first is its name.
    pub names: &'static [&'static str],
    /// Globs of its files' names, each with at most one `*`.
    pub files: &'static [&'static str],
    pub interpreters: &'static [&'static str],
    /// The language whose rules also apply to it.
    pub extends: Option<&'static str>,
    /// The grammar for a file's path.
    pub grammar: fn(&str) -> &'static Grammar,
    pub lower: fn(&mut Lowering, Cst) -> Draft,
    pub dialect: &'static Dialect,
    pub semantics: Semantics,
}

/// The ways in which languages differ once they are lowered.
#[derive(Clone, Copy)]
pub struct Semantics {
    /// Assigning to a name declares it in the function. Otherwise a `Variable` declares it in its block.
    pub assignment_declares: bool,
    /// An anonymous function that assigns to a variable from around it sets that one.
    pub closures_assign_outward: bool,
    /// A name that is no variable is a call with no arguments.
    pub bare_calls: bool,
    /// A file that its own grammar cannot read may be in one of the dialect's, as JavaScript with type annotations is.
    pub has_dialects: bool,
    /// A method sees the fields of its class by their bare names.
    pub implicit_this: bool,
    /// `a.name` may call `a.getName()`, and assigning to it `a.setName(value)`.
    pub has_properties: bool,
    /// A block may stand for the value of its last statement.
    pub blocks_have_values: bool,
    /// `/` between whole numbers drops the remainder.
    pub truncates_division: bool,
    /// How imports lead to files.
    pub modules: Modules,
    /// The function that loads a module by its name.
    pub module_loader: Option<&'static str>,
    /// The names of the types of string, whole number, fraction and truth literals.
    pub literal_types: [&'static [&'static str]; 4],
    /// Identifiers that do not start with `$` are the same in upper and lower case.
    pub ignore_case: bool,
    /// A CR with no LF after it ends a line, and so a comment.
    pub return_ends_line: bool,
    /// A string equals the number or the truth value that it spells.
    pub converts_literals: bool,
    /// Finds, from the root, the value of each `Member` that refers to a definition elsewhere in the file.
    pub references: fn(Node) -> FxHashMap<NodeId, NodeId>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Modules {
    /// Calls are followed only within a file.
    None,
    Python,
    Script,
    Java,
    Go,
    CSharp,
    Php,
    Ruby,
}

impl Default for Semantics {
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl Semantics {
    pub const DEFAULT: Self = Self {
        assignment_declares: false,
        closures_assign_outward: false,
        bare_calls: false,
        has_dialects: false,
        implicit_this: false,
        has_properties: false,
        blocks_have_values: false,
        truncates_division: false,
        modules: Modules::None,
        module_loader: None,
        literal_types: [&["string"], &["int"], &["float"], &["bool"]],
        ignore_case: false,
        return_ends_line: true,
        converts_literals: false,
        references: |_| FxHashMap::default(),
    };
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct LanguageId(u8);

impl LanguageId {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..LANGUAGES.len() as u8).map(Self)
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|id| id.get().names.iter().any(|known| known.eq_ignore_ascii_case(name)))
    }

    /// By the file's name, or by its first line if it has no extension.
    pub fn of_file(name: &str, text: &str) -> Option<Self> {
        // A prefix keeps its case, or `dockerfile.rs` would be a Dockerfile.
        let fits = |glob: &&str| match glob.split_once('*') {
            Some((prefix, suffix)) => name.starts_with(prefix) && has_ending(name, suffix),
            None => name.eq_ignore_ascii_case(glob),
        };
        Self::all().find(|id| id.get().files.iter().any(fits)).or_else(|| {
            let interpreter = interpreter(text).filter(|_| !name.contains('.'))?;
            Self::all().find(|id| id.get().interpreters.contains(&interpreter))
        })
    }

    pub fn get(self) -> &'static Language {
        LANGUAGES[usize::from(self.0)]
    }

    /// The language in which its rules' patterns are written: its base, if they are spelt alike.
    pub fn of_patterns(self) -> Self {
        if std::ptr::eq(self.get().dialect, self.base().get().dialect) { self.base() } else { self }
    }

    /// The language whose rules and whose program it shares: the one it extends, or itself.
    pub fn base(self) -> Self {
        static BASES: LazyLock<Vec<LanguageId>> = LazyLock::new(|| {
            LanguageId::all().map(|own| own.get().extends.and_then(LanguageId::named).unwrap_or(own)).collect()
        });
        BASES[usize::from(self.0)]
    }
}

/// In any letter case.
pub fn has_ending(name: &str, ending: &str) -> bool {
    name.as_bytes()[name.len().saturating_sub(ending.len())..].eq_ignore_ascii_case(ending.as_bytes())
}

/// `python`, from `#!/usr/bin/env -S python3.12 -u`.
fn interpreter(text: &str) -> Option<&str> {
    let words = text.strip_prefix("#!")?.lines().next()?.split_whitespace();
    let mut programs = words.filter(|word| !word.starts_with('-') && !word.contains('='));
    let program = programs.find_map(|path| path.rsplit('/').next().filter(|&name| name != "env"))?;
    Some(program.trim_end_matches(|last: char| last.is_ascii_digit() || last == '.'))
}

#[cfg(test)]
mod tests {
    use super::LanguageId;

    #[test]
    fn a_file_is_known_by_its_name_or_its_first_line() {
        for (name, text, expected) in [
            ("app.py", "", Some("python")),
            ("app.tsx", "", Some("typescript")),
            ("manage", "#!/usr/bin/env -S python3.12 -u\r\n", Some("python")),
            ("serve", "#! /usr/local/bin/node\n", Some("javascript")),
            ("notes.txt", "#!/usr/bin/python\n", None),
            ("README", "python", None),
        ] {
            assert_eq!(LanguageId::of_file(name, text).map(|id| id.get().names[0]), expected, "{name}");
        }
    }
}
