//! The code-analysis engine behind the `rules` and `agentic` plugins. It reads files only through the SDK.
//!
//! Each language is lowered into one neutral tree, so matching and dataflow are written once.

#![cfg_attr(
    not(all(feature = "dockerfile", feature = "java", feature = "yaml")),
    allow(dead_code, unused_imports, reason = "some helpers serve only the languages that are left out")
)]

#[cfg(not(target_arch = "wasm32"))]
pub mod pack;
#[cfg(not(target_arch = "wasm32"))]
pub mod testing;

mod analysis;
mod budget;
mod charging;
mod document;
mod explore;
mod facts;
mod formula;
mod generic;
mod index;
mod languages;
mod link;
mod linker;
mod matching;
mod notebook;
mod paths;
mod pattern;
mod project;
mod regexes;
mod report;
mod rule;
mod scanner;
mod semantics;
mod signature;
mod syntax;
mod taint;
mod tree;
mod words;

pub use explore::{Exploration, Landmark, Part, Place};
pub use rule::{Loaded, Loader, Origin, RuleSet};
pub use scanner::Scanner;
