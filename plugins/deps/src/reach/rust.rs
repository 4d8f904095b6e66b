//! Sets the functions of a RustSec advisory against the code of a workspace.

use agentsec_sdk::files;
use serde_json::Value;

use super::{Reach, in_code, occurrences, place};
use crate::paths;

/// The language, the standard library or a common trait calls a method of these names, so code need not spell it.
const IMPLICIT: &str = "add as_mut as_ref borrow borrow_mut clone clone_from cmp consume default deref deref_mut \
                        deserialize div drop eq extend fill_buf flush fmt from from_iter from_str hash index index_mut \
                        into_iter mul neg next next_back not partial_cmp poll poll_flush poll_next poll_read poll_write \
                        read rem seek serialize size_hint sub try_from write";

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
        texts.collect::<Option<Vec<_>>>().filter(|texts| !texts.is_empty()).map(Self)
    }
}

/// Paths such as `owl::Nest::insert`. `None` if there is none.
pub fn functions<'a>(entries: impl Iterator<Item = &'a Value>) -> Option<Vec<&'a str>> {
    let lists = entries.flat_map(|entry| [&entry["affects"]["functions"], &entry["affected_functions"]]);
    let functions: Vec<_> = lists.filter_map(Value::as_array).flatten().filter_map(Value::as_str).collect();
    (!functions.is_empty()).then_some(functions)
}

pub fn reach(sources: Option<&Sources>, has_dependents: bool, functions: &[&str]) -> Reach {
    let Some(Sources(sources)) = sources else { return Reach::unknown("the workspace's code could not all be read") };
    let mut doubt = None;
    for function in functions {
        let parts: Vec<_> = function.split("::").collect();
        let [krate, .., name] = parts[..] else { return Reach::unknown("the advisory names a whole crate") };
        let owner = parts[parts.len() - 2];
        let is_function = name.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'_');
        if !is_function || function.contains('<') || IMPLICIT.split(' ').any(|implicit| implicit == name) {
            doubt.get_or_insert_with(|| format!("{function} can run without being named"));
        }
        for (path, text) in sources {
            let Some(mention) = occurrences(text, name).next() else { continue };
            if let Some(offset) = in_code(text, &format!("{owner}::{name}")).filter(|_| in_code(text, krate).is_some())
            {
                return Reach::Used(format!("The flawed code is used: {function} at {}.", place(path, text, offset)));
            }
            doubt.get_or_insert_with(|| format!("{} may mean {function}", place(path, text, mention)));
        }
    }
    match doubt {
        Some(why) => Reach::unknown(&why),
        None if has_dependents => Reach::unknown("the project does not call it, but another crate may"),
        None => Reach::Unreached(
            "The flawed code is not reached: only the project uses the crate, and it names none of the advisory's functions."
                .to_owned(),
        ),
    }
}
