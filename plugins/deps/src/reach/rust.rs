//! Matches the functions of a RustSec advisory against the code of a workspace.

use std::collections::BTreeSet;

use agentsec_sdk::files;
use serde_json::Value;

use super::callers::Callers;
use super::tokens::{Language, tokens};
use super::{Reach, in_code, occurrences, place};
use crate::paths;

/// Paths and texts.
pub struct Sources(Vec<(String, String)>);

impl Sources {
    /// `None` unless each crate's folder has code, and all of it can be read.
    pub fn load(folders: &[String]) -> Option<Self> {
        let mut all = Vec::new();
        for folder in folders {
            let mut own = paths::find(folder, "**/*.rs");
            own.retain(|path| !["vendor/", "target/"].iter().any(|other| path[folder.len()..].starts_with(other)));
            all.extend(Some(own).filter(|own| !own.is_empty())?);
        }
        all.sort();
        all.dedup();
        let texts = all.into_iter().map(|path| Some((path.clone(), files::read_text(&path).ok()?)));
        texts.collect::<Option<Vec<_>>>().filter(|texts| !texts.is_empty()).map(Self).filter(Self::has_every_module)
    }

    /// A module may be generated, or in a file that git ignores.
    fn has_every_module(&self) -> bool {
        let stems = self.0.iter().filter_map(|(path, _)| path.strip_suffix("/mod.rs").or(path.strip_suffix(".rs")));
        let modules: BTreeSet<_> = stems.filter_map(|stem| stem.rsplit('/').next()).collect();
        self.0.iter().filter(|(_, text)| !text.contains("path = \"")).all(|(_, text)| {
            let words = Vec::from_iter(tokens(Language::Rust, text).map(|(_, token)| token));
            !words.windows(3).any(|words| matches!(words, ["mod", name, ";"] if !modules.contains(name)))
        })
    }
}

/// Paths such as `owl::Nest::insert`. `None` unless each entry has some.
pub fn functions<'a>(entries: impl Iterator<Item = &'a Value>) -> Option<Vec<&'a str>> {
    let mut functions = Vec::new();
    for entry in entries {
        let lists = [&entry["affects"]["functions"], &entry["affected_functions"]];
        let own = Vec::from_iter(lists.into_iter().filter_map(Value::as_array).flatten().filter_map(Value::as_str));
        functions.extend((!own.is_empty()).then_some(own)?);
    }
    (!functions.is_empty()).then_some(functions)
}

/// `source` gives the texts of the flawed crate.
pub fn reach(
    sources: Option<&Sources>,
    has_dependents: bool,
    functions: &[&str],
    source: impl FnOnce() -> Option<Vec<String>>,
) -> Reach {
    let Some(Sources(sources)) = sources else { return Reach::unknown("the workspace's code could not all be read") };
    let mut uncertain = None;
    for function in functions {
        let parts: Vec<_> = function.split("::").collect();
        let [krate, .., name] = parts[..] else { return Reach::unknown("the advisory names a whole crate") };
        let owner = parts[parts.len() - 2];
        for (path, text) in sources {
            let Some(mention) = occurrences(text, name).next() else { continue };
            if let Some(offset) = in_code(text, &format!("{owner}::{name}")).filter(|_| in_code(text, krate).is_some())
            {
                return Reach::Used(format!("The flawed code is used: {function} at {}.", place(path, text, offset)));
            }
            uncertain.get_or_insert_with(|| format!("{} may mean {function}", place(path, text, mention)));
        }
    }
    match uncertain {
        Some(why) => Reach::unknown(&why),
        None if has_dependents => Reach::unknown("the project does not call it, but another crate may"),
        None => match source() {
            Some(texts) => within_crate(sources, functions, &texts),
            None => Reach::unknown("the project does not call it, but the crate, whose source is not here, may"),
        },
    }
}

/// An advisory names the flawed functions, and not the crate's other functions that call them.
fn within_crate(sources: &[(String, String)], functions: &[&str], texts: &[String]) -> Reach {
    let Some(callers) = Callers::read(Language::Rust, texts) else {
        return Reach::unknown("the crate's source could not all be read");
    };
    let names = functions.iter().filter_map(|function| function.rsplit("::").next());
    if let Some(name) = names.clone().find(|name| !callers.defines(name)) {
        return Reach::unknown(&format!("the crate's source has no function {name}"));
    }
    let Some(names) = callers.leading_to(names) else {
        return Reach::unknown("it can run without being named, as through a trait or a macro");
    };
    for (path, text) in sources {
        if let Some((offset, name)) = names.iter().find_map(|name| Some((occurrences(text, name).next()?, name))) {
            return Reach::unknown(&format!("{} may mean {name}, which leads to it", place(path, text, offset)));
        }
    }
    let why = "only the project uses the crate, and it names no function that leads to the flaw";
    Reach::Unreached(format!("The flawed code is not reached: {why}."))
}
