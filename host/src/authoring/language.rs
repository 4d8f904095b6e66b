//! The languages that a plugin's project can be in.

use clap::ValueEnum;

use super::{javascript, python, rust};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Language {
    Rust,
    #[value(alias = "py")]
    Python,
    #[value(alias = "js")]
    Javascript,
}

/// What a project in one language looks like.
pub struct Layout {
    /// The file that tells the language, and names the plugin.
    pub manifest: &'static str,
    /// The file that has the scanner.
    pub source: &'static str,
    /// What an author runs in a new project, before `agentsec plugin test`.
    pub first_steps: &'static [&'static str],
    /// The path and the text of each file. They are stored under other names where a tool would act on them, as
    /// `cargo package` does, which drops a folder that has a `Cargo.toml`.
    pub(super) template: &'static [(&'static str, &'static str)],
}

impl Language {
    pub fn layout(self) -> &'static Layout {
        match self {
            Self::Rust => &rust::LAYOUT,
            Self::Python => &python::LAYOUT,
            Self::Javascript => &javascript::LAYOUT,
        }
    }
}
