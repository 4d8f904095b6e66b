//! Reads `Pipfile.lock`, with all of its categories.

use agentsec_sdk::File;

use super::{Lock, Package};
use crate::tree::{SyntaxError, json};

const OWN_SOURCES: [&str; 6] = ["git", "hg", "svn", "bzr", "path", "file"];

pub fn parse(file: &File) -> Result<Lock, SyntaxError> {
    let root = json::parse(file.text)?;
    let categories = root.children.iter().filter(|category| category.key != "_meta");
    Ok((categories.flat_map(|category| &category.children))
        .filter(|entry| OWN_SOURCES.iter().all(|key| entry.get(key).is_none()))
        .map(|entry| {
            let version = entry.text_of("version").map(|version| version.trim_start_matches('='));
            Package::from_entry(file, entry, &entry.key, version)
        })
        .collect())
}
