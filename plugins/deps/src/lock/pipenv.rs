//! Reads `Pipfile.lock`, with all of its categories.

use agentsec_sdk::File;

use super::{Lock, Package, python};
use crate::tree::{SyntaxError, json};

const REPOSITORIES: [&str; 4] = ["git", "hg", "svn", "bzr"];

pub fn parse(file: &File) -> Result<Lock, SyntaxError> {
    let root = json::parse(file.text)?;
    let categories = root.children.iter().filter(|category| category.key != "_meta");
    let mut lock = Lock::default();
    for entry in categories.flat_map(|category| &category.children) {
        let version = entry.text_of("version").map(|version| version.trim_start_matches('='));
        let stated = Package::from_entry(file, entry, &entry.key, version);
        match entry.text_of("file").or(entry.text_of("path")) {
            _ if REPOSITORIES.iter().any(|key| entry.get(key).is_some()) => lock.remote.push(stated.name),
            None => lock.packages.push(stated),
            Some(location) if !python::is_remote(location) => {}
            Some(url) if python::release_at(url).is_none() => lock.remote.push(stated.name),
            Some(url) => python::add(&mut lock, stated, [url]),
        }
    }
    Ok(lock)
}
