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
pub mod whole_program;

mod access;
#[cfg(any(target_arch = "wasm32", test))]
mod allocator;
mod budget;
mod charging;
mod encoding;
mod explore;
mod facts;
mod hash;
mod index;
mod link;
mod linker;
mod matching;
mod report;
mod rule;
mod scanner;
mod semantics;
mod syntax;
mod taint;
mod terraform;

pub use explore::{Exploration, Landmark, Part, Place};
pub use rule::rows::DATA_WARNING;
pub use rule::{Loaded, Loader, Origin, RuleSet, SPECS_GRANT};
pub use scanner::Scanner;
