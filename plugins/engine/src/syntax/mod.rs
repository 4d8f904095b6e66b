//! From source text to a neutral tree.

mod assembler;
mod cst;
pub mod dialect;
mod escapes;
pub mod extract;
pub mod languages;
mod lowering;
pub mod notebook;
mod numbers;
mod respelling;
pub mod templates;
pub mod tree;

use std::borrow::Cow;

pub use assembler::{Assembler, Checkpoint};
pub use cst::{ConcreteTree, Cst, Grammar};
pub use escapes::unescape;
pub use lowering::Lowering;
pub use numbers::parse_number;
pub use respelling::Respelling;

use crate::syntax::languages::Language;
use crate::syntax::tree::{Span, Tree};

pub struct Parsed {
    pub tree: Tree,
    /// The first place that the grammar could not read.
    pub error: Option<Span>,
    /// The first place that is nested too deeply to keep.
    pub too_deep: Option<Span>,
}

/// Broken syntax costs only the part that holds it. `None` if the parser gave up.
pub fn parse(language: &Language, path: &str, source: &str) -> Option<Parsed> {
    let source = &as_compiled(language, source);
    let grammar = (language.grammar)(path);
    let mut concrete = grammar.parse(source)?;
    if !concrete.errors.is_empty() && language.semantics.has_dialects {
        let others = language.dialect.grammars.iter().filter(|other| !std::ptr::eq(**other, grammar));
        concrete =
            others.filter_map(|other| other.parse(source)).find(|other| other.errors.is_empty()).unwrap_or(concrete);
    }
    Some(Lowering::run(language.lower, &concrete, false))
}

/// The grammars stop at a NUL, and run a comment on past a CR that ends it. Offsets stay as they are.
fn as_compiled<'a>(language: &Language, source: &'a str) -> Cow<'a, str> {
    let mut source = Cow::from(source);
    if source.contains('\0') {
        source = source.replace('\0', " ").into();
    }
    let is_lone = |(at, _): (usize, _)| source.as_bytes().get(at + 1) != Some(&b'\n');
    if language.semantics.return_ends_line && source.match_indices('\r').any(is_lone) {
        source = source.split("\r\n").map(|part| part.replace('\r', "\n")).collect::<Vec<_>>().join("\r\n").into();
    }
    source
}

/// What [`parse`] would give if the grammar had no faster reader.
#[cfg(not(target_arch = "wasm32"))]
pub fn parse_with_tree_sitter(language: &Language, path: &str, source: &str) -> Option<Parsed> {
    Some(Lowering::run(language.lower, &(language.grammar)(path).parse_with_tree_sitter(source)?, false))
}

pub fn lower_pattern(language: &Language, concrete: &ConcreteTree) -> Parsed {
    Lowering::run(language.lower, concrete, true)
}
