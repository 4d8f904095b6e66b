//! Whether a project uses the code that an advisory names. Only what the sources prove is called unreached.

mod callers;
mod go;
mod go_imports;
mod go_program;
mod rust;
mod rust_crate;
mod tokens;

use std::cell::OnceCell;

use agentsec_formats::value::line_of;
use agentsec_sdk::{File, Setup};

pub use self::go_program::MODULES_GRANT;
pub use self::rust_crate::CRATES_GRANT;
use crate::ecosystem::Ecosystem;
use crate::lock::gomod::TOOLCHAIN;
use crate::lock::{Lock, Package};
use crate::vulnerability::Vulnerability;

/// Each has a sentence that says how it is known.
pub enum Reach {
    Used(String),
    Unreached(String),
    Unknown(String),
}

/// The code beside one lock file. It is read when the first advisory asks for it.
pub struct Code<'a> {
    file: &'a File<'a>,
    lock: &'a Lock,
    setup: &'a Setup,
    go: OnceCell<go_program::Program>,
    rust: OnceCell<Option<rust::Sources>>,
}

impl<'a> Code<'a> {
    pub fn new(file: &'a File, lock: &'a Lock, setup: &'a Setup) -> Self {
        Self { file, lock, setup, go: OnceCell::new(), rust: OnceCell::new() }
    }

    /// `None` if the advisories name no code, or the file is of no project whose code can be read.
    pub fn reach(&self, package: &Package, vulnerability: &Vulnerability) -> Option<Reach> {
        Some(match self.reach_in_scan(package, vulnerability)? {
            Reach::Unreached(_) if self.setup.is_untrusted() => Reach::unknown("untrusted code may hide a call"),
            Reach::Unreached(_) if self.setup.is_partial() => {
                Reach::unknown("the scan leaves out files that may call it; scan the whole folder, with no `exclude`")
            }
            reach => reach,
        })
    }

    fn reach_in_scan(&self, package: &Package, vulnerability: &Vulnerability) -> Option<Reach> {
        // An alias from a database that never names code says nothing against the advisory that does.
        let named = vulnerability.affected().map(|affected| &affected.ecosystem_specific).filter(|it| !it.is_null());
        let is_named = |name: &str| self.file.name().eq_ignore_ascii_case(name);
        match package.ecosystem {
            // Installing it is enough.
            _ if vulnerability.is_malicious() => None,
            Ecosystem::Go if is_named("go.mod") => {
                let flaws = go::Flaw::all(named).filter(|_| package.name != TOOLCHAIN)?;
                let program =
                    self.go.get_or_init(|| go_program::Program::load(self.file, self.setup.has_data(MODULES_GRANT)));
                Some(go::reach(program, &package.name, &flaws))
            }
            Ecosystem::Cargo if is_named("Cargo.lock") => {
                let functions = rust::functions(named)?;
                let sources = self.rust.get_or_init(|| rust::Sources::load(self.lock.members.as_ref()?));
                let has_registry = self.setup.has_data(CRATES_GRANT);
                let source =
                    || rust_crate::load(self.file.path, &package.name, package.version.as_ref()?, has_registry);
                Some(rust::reach(sources.as_ref(), self.lock.graph.has_dependents(&package.key), &functions, source))
            }
            _ => None,
        }
    }
}

impl Reach {
    pub fn sentence(&self) -> &str {
        let (Self::Used(sentence) | Self::Unreached(sentence) | Self::Unknown(sentence)) = self;
        sentence
    }

    fn unknown(why: &str) -> Self {
        Self::Unknown(format!("Whether the flawed code is used is not known: {why}."))
    }
}

/// The offsets at which `word` stands, with no letter or digit next to it.
fn occurrences<'t>(text: &'t str, word: &'t str) -> impl Iterator<Item = usize> + 't {
    let is_part = |character: char| character.is_alphanumeric() || character == '_';
    let starts = text.match_indices(word).map(|(at, _)| at);
    starts.filter(move |at| !text[..*at].ends_with(is_part) && !text[at + word.len()..].starts_with(is_part))
}

/// The first that is not in a line comment.
fn in_code(text: &str, word: &str) -> Option<usize> {
    occurrences(text, word).find(|at| !text[..*at].rsplit('\n').next().is_some_and(|line| line.contains("//")))
}

fn place(path: &str, text: &str, offset: usize) -> String {
    format!("{path}:{}", line_of(text, offset))
}
