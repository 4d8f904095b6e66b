//! Reads versions 1 to 3 of `package-lock.json` and `npm-shrinkwrap.json`.

use agentsec_sdk::File;

use super::javascript::{self, alias};
use super::{Lock, Package};
use crate::tree::{Node, SyntaxError, json};

pub fn parse(file: &File) -> Result<Lock, SyntaxError> {
    let root = json::parse(file.text)?;
    let mut lock = Lock::default();
    // Version 2 lists everything in both ways.
    match root.children_of("packages")? {
        [] => add_nested(file, &root, &mut lock)?,
        by_path => {
            for entry in by_path.iter().filter(|entry| entry.text_of("link") != Some("true")) {
                // Any other path is the project or one of its workspaces.
                if let Some((_, folder)) = entry.key.rsplit_once("node_modules/") {
                    add(file, entry, entry.text_of("name").unwrap_or(folder), &mut lock);
                }
            }
        }
    }
    Ok(lock)
}

fn add_nested(file: &File, parent: &Node, lock: &mut Lock) -> Result<(), SyntaxError> {
    for entry in parent.children_of("dependencies")? {
        add(file, entry, &entry.key, lock);
        add_nested(file, entry, lock)?;
    }
    Ok(())
}

fn add(file: &File, entry: &Node, name: &str, lock: &mut Lock) {
    let sources @ [_, version] = ["resolved", "version"].map(|key| entry.text_of(key).unwrap_or_default());
    let (name, version) = alias(version).unwrap_or((name, version));
    javascript::add(lock, Package::from_entry(file, entry, name, Some(version)), &sources);
}
