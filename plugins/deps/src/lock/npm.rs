//! Reads versions 1 to 3 of `package-lock.json` and `npm-shrinkwrap.json`.

use agentsec_sdk::File;

use super::javascript::{alias, is_local_or_git};
use super::{Lock, Package};
use crate::tree::{Node, SyntaxError, json};

pub fn parse(file: &File) -> Result<Lock, SyntaxError> {
    let root = json::parse(file.text)?;
    // Version 2 lists everything in both ways.
    let by_path = root.children_of("packages")?;
    if !by_path.is_empty() {
        return Ok(by_path.iter().filter_map(|entry| installed(file, entry)).collect());
    }
    let mut lock = Lock::default();
    add_nested(file, &root, &mut lock)?;
    Ok(lock)
}

fn installed(file: &File, entry: &Node) -> Option<Package> {
    // Any other path is the project or one of its workspaces.
    let (_, folder) = entry.key.rsplit_once("node_modules/")?;
    if entry.text_of("link") == Some("true") {
        return None;
    }
    package(file, entry, entry.text_of("name").unwrap_or(folder))
}

fn add_nested(file: &File, parent: &Node, lock: &mut Lock) -> Result<(), SyntaxError> {
    for entry in parent.children_of("dependencies")? {
        lock.packages.extend(package(file, entry, &entry.key));
        add_nested(file, entry, lock)?;
    }
    Ok(())
}

fn package(file: &File, entry: &Node, name: &str) -> Option<Package> {
    let version = entry.text_of("version").unwrap_or_default();
    if is_local_or_git(version) || entry.text_of("resolved").is_some_and(is_local_or_git) {
        return None;
    }
    let (name, version) = alias(version).unwrap_or((name, version));
    Some(Package::from_entry(file, entry, name, Some(version)))
}
