//! Matches the packages and symbols of a Go advisory against a program's imports.

use serde::Deserialize;
use serde_json::Value;

use super::callers::Callers;
use super::go_imports::Import;
use super::go_program::{GoFile, Origin, Program, below};
use super::tokens::Language;
use super::{Reach, in_code, occurrences, place};
use crate::lock::gomod::STANDARD_LIBRARY;

/// A flawed package. Its symbols should include each exported one that leads to the flaw. With none, all of it is flawed.
#[derive(Deserialize)]
pub struct Flaw {
    path: String,
    #[serde(default)]
    symbols: Vec<String>,
}

impl Flaw {
    /// `None` unless each entry has some, and all can be read.
    pub fn all<'a>(entries: impl Iterator<Item = &'a Value>) -> Option<Vec<Self>> {
        let mut flaws = Vec::new();
        for entry in entries {
            flaws.extend(Vec::<Self>::deserialize(&entry["imports"]).ok().filter(|own| !own.is_empty())?);
        }
        (!flaws.is_empty()).then_some(flaws)
    }

    fn exported(&self) -> impl Iterator<Item = &str> {
        let is_exported =
            |symbol: &&str| symbol.rsplit('.').next().is_some_and(|it| it.starts_with(char::is_uppercase));
        self.symbols.iter().map(String::as_str).filter(is_exported)
    }

    /// What one file that imports it does. `None` if that cannot reach the flaw.
    fn use_in(&self, file: &GoFile, import: &Import) -> Option<Reach> {
        let (package, text) = (&self.path, file.text().unwrap_or_default());
        let importer = match file.origin {
            Origin::Own => place(&file.path, &text, import.offset),
            _ => format!("a dependency, in {},", file.path),
        };
        if self.symbols.is_empty() || self.symbols.iter().any(|symbol| symbol == "init") {
            return Some(Reach::Used(format!("The flawed package is used: {importer} imports {package}.")));
        }
        let name = import.alias.as_deref().unwrap_or_else(|| usual_name(package));
        let calls = self.exported().map(|symbol| format!("{name}.{symbol}"));
        if let Some((offset, call)) = calls.filter_map(|call| Some((in_code(&text, &call)?, call))).min() {
            return Some(Reach::Used(format!(
                "The flawed code is used: {call} at {}.",
                place(&file.path, &text, offset)
            )));
        }
        // A method may be called through an interface, by code that names neither it nor its package.
        let may_reach = |symbol: &str| symbol.contains('.') || occurrences(&text, symbol).next().is_some();
        (text.is_empty() || self.exported().next().is_none() || self.exported().any(may_reach))
            .then(|| Reach::Unknown(format!("The flawed code may be used: {importer} imports {package}.")))
    }

    /// Whether the package's source, if that is here, has a way to the flaw that the advisory does not list.
    fn has_unlisted_way(&self, program: &Program) -> bool {
        let files = program.packages.get(&self.path).map_or(&[][..], |range| &program.files[range.clone()]);
        let texts = Vec::from_iter(files.iter().filter_map(GoFile::text));
        let listed = self.symbols.iter().filter_map(|symbol| symbol.rsplit('.').next());
        let Some(names) = Callers::read(Language::Go, &texts).and_then(|callers| callers.leading_to(listed)) else {
            return true;
        };
        let exported = Vec::from_iter(names.into_iter().filter(|name| name.starts_with(char::is_uppercase)));
        let importers = program.files.iter().filter(|file| file.imports.iter().any(|it| it.path == self.path));
        importers.filter_map(GoFile::text).any(|text| exported.iter().any(|it| occurrences(&text, it).next().is_some()))
    }
}

pub fn reach(program: &Program, module: &str, flaws: &[Flaw]) -> Reach {
    let (mut uncertain, mut is_imported) = (None, false);
    for (file, import) in program.files.iter().flat_map(|file| file.imports.iter().map(move |it| (file, it))) {
        for flaw in flaws.iter().filter(|flaw| flaw.path == import.path) {
            is_imported = true;
            match flaw.use_in(file, import) {
                Some(used @ Reach::Used(_)) => return used,
                other => uncertain = uncertain.or(other),
            }
        }
    }
    // A package cannot import itself, even by way of others.
    let is_harmless = |missing: &String| is_imported && flaws.iter().all(|flaw| flaw.path == *missing);
    if let Some(uncertain) = uncertain {
        uncertain
    } else if !program.is_whole {
        Reach::unknown("the module's code could not all be read")
    } else if module == STANDARD_LIBRARY {
        Reach::unknown("the project does not call it, but the standard library may")
    } else if !program.modules.contains(module) || flaws.iter().any(|flaw| below(&flaw.path, module).is_none()) {
        Reach::unknown("the module is imported under another name")
    } else if !program.missing.iter().all(is_harmless) {
        Reach::unknown("the project does not call it, but a package whose source is not here may")
    } else if let Some(module) = &program.unused {
        Reach::unknown(&format!("nothing imports {module}, so the scan leaves code out, or go.mod is not tidy"))
    } else if flaws.iter().any(|flaw| flaw.has_unlisted_way(program)) {
        Reach::unknown("the project does not call it, but its own package may")
    } else if is_imported {
        Reach::Unreached("The flawed code is not reached: nothing that imports its package names it.".to_owned())
    } else {
        Reach::Unreached("The flawed code is not reached: nothing imports its package.".to_owned())
    }
}

/// The name of `a.test/go-owl/v2` or `a.test/owl.v2` is usually `owl`.
fn usual_name(path: &str) -> &str {
    let is_major = |part: &str| part.strip_prefix('v').is_some_and(|number| number.parse::<u32>().is_ok());
    let last = path.rsplit('/').find(|part| !is_major(part)).unwrap_or(path);
    last.trim_start_matches("go-").split(['.', '-']).next().unwrap_or(last)
}
