//! Reads `go.mod`: the required modules after their replacements, and the standard library.

use std::collections::BTreeMap;
use std::ops::Range;

use agentsec_sdk::File;

use super::{Lock, Package, lines, range_in};
use crate::tree::SyntaxError;

/// The name that advisories give it.
pub const STANDARD_LIBRARY: &str = "stdlib";
const MINIMUM: &str = "go.mod gives only the lowest version of Go, so a build may use a later one.";

/// A module's path and version. A folder has no version.
type Module<'a> = (&'a str, Option<&'a str>);

pub fn parse(file: &File) -> Result<Lock, SyntaxError> {
    let mut lock = Lock::default();
    let (mut required, mut replacements) = (Vec::new(), BTreeMap::<Module, (Module, Range<usize>)>::new());
    let (mut go, mut toolchain, mut block) = (None, None, None);
    for (offset, line) in lines(file.text) {
        let code = line.split("//").next().unwrap_or(line).trim();
        let range = range_in(file.text, code);
        if block.is_none()
            && let Some(directive) = code.strip_suffix('(')
        {
            block = Some((directive.trim(), offset));
            continue;
        }
        let own_words = code.split_whitespace().map(|word| word.trim_matches(['"', '`']));
        let words: Vec<_> = block.map(|(directive, _)| directive).into_iter().chain(own_words).collect();
        match words[..] {
            _ if code.is_empty() => {}
            [_, ")"] => block = None,
            [_, "()"] | [_, "(", ")"] => {}
            ["module" | "exclude" | "retract" | "godebug" | "tool" | "ignore", ..] | ["toolchain", "default"] => {}
            ["go", version] => go = Some(standard_library(version, range)),
            ["toolchain", name] => toolchain = Some(standard_library(name.trim_start_matches("go"), range)),
            ["require", path, version] => required.push(((path, Some(version)), range)),
            ["replace", path, "=>", ref new @ ..] => drop(replacements.insert((path, None), (target(new), range))),
            ["replace", path, version, "=>", ref new @ ..] => {
                replacements.insert((path, Some(version)), (target(new), range));
            }
            _ => lock.unread.push(offset),
        }
    }
    if let Some((_, offset)) = block {
        return Err(SyntaxError::new(offset, "this block is not closed"));
    }
    for entry @ (module, _) in &required {
        let replacement = replacements.get(module).or_else(|| replacements.get(&(module.0, None)));
        let ((path, version), range) = replacement.unwrap_or(entry);
        lock.packages.extend(version.map(|version| Package::new(path, Some(version), range.clone())));
    }
    lock.packages.extend(toolchain.or(go));
    Ok(lock)
}

fn target<'a>(words: &[&'a str]) -> Module<'a> {
    match words {
        [path, version] if !path.starts_with(['.', '/']) => (path, Some(version)),
        _ => ("", None),
    }
}

/// Respells `1.21rc2` as advisories do, and drops a suffix such as `-custom`.
fn standard_library(version: &str, range: Range<usize>) -> Package {
    let version = version.split('-').next().unwrap_or(version);
    let respelt = ["rc", "beta"]
        .iter()
        .find_map(|stage| version.split_once(stage).map(|(release, number)| format!("{release}.0-{stage}.{number}")));
    Package { doubt: Some(MINIMUM), ..Package::new(STANDARD_LIBRARY, respelt.as_deref().or(Some(version)), range) }
}
