//! Reads versions 1 to 3 of `package-lock.json` and `npm-shrinkwrap.json`.

use std::collections::BTreeSet;

use agentsec_formats::value::{Node, SyntaxError, json};
use agentsec_sdk::File;

use super::{alias, manifest};
use crate::ecosystem::Ecosystem;
use crate::lock::{Lock, Package};

const FOLDER: &str = "node_modules/";

pub fn parse(file: &File) -> Result<Lock, SyntaxError> {
    let (root, mut lock) = (json::parse_object(file.text)?, Lock::default());
    // Version 2 lists everything in both ways.
    let mut entries: Vec<_> =
        root.children_of("packages")?.iter().map(|entry| (entry.key.to_string(), entry)).collect();
    let is_nested = entries.is_empty();
    if is_nested {
        flatten(&root, "", &mut entries)?;
        manifest::each_beside(file.path, |entry, is_development| {
            lock.graph.root(inside("", &entry.key), is_development)
        });
    }
    let paths: BTreeSet<_> = entries.iter().map(|(path, _)| path.as_str()).collect();
    for (path, entry) in entries.iter().filter(|(_, entry)| entry.get_text("link") != Some("true")) {
        let required: Vec<_> = match is_nested {
            true => entry.children_at(&["requires"]).map(|it| (it, false)).collect(),
            false => manifest::requirements(entry).collect(),
        };
        let required = required
            .into_iter()
            .filter_map(|(it, is_development)| Some((locate(&paths, path, &it.key)?, is_development)));
        // Any other path is the project or one of its workspaces.
        let Some((_, folder)) = path.rsplit_once(FOLDER) else {
            required.for_each(|(key, is_development)| lock.graph.root(key, is_development));
            continue;
        };
        let sources @ [_, version] = ["resolved", "version"].map(|key| entry.get_text(key).unwrap_or_default());
        let (name, version) = alias(version).unwrap_or((entry.get_text("name").unwrap_or(folder), version));
        lock.graph.add(path, name, required.map(|(key, _)| key));
        let package = Package::from_entry(Ecosystem::Npm, file, entry, name, Some(version));
        super::add(&mut lock, package.keyed(path).development(entry.get_text("dev") == Some("true")), &sources);
    }
    Ok(lock)
}

fn flatten<'a>(parent: &'a Node, path: &str, into: &mut Vec<(String, &'a Node<'a>)>) -> Result<(), SyntaxError> {
    for entry in parent.children_of("dependencies")? {
        let path = inside(path, &entry.key);
        flatten(entry, &path, into)?;
        into.push((path, entry));
    }
    Ok(())
}

/// Node looks in the package's own `node_modules`, and then in that of each folder above.
fn locate(paths: &BTreeSet<&str>, from: &str, name: &str) -> Option<String> {
    super::and_above(from).map(|folder| inside(folder, name)).find(|path| paths.contains(path.as_str()))
}

fn inside(folder: &str, name: &str) -> String {
    format!("{folder}{}{FOLDER}{name}", if folder.is_empty() { "" } else { "/" })
}
