//! Reads `Pipfile.lock`, with all of its categories.

use agentsec_formats::value::{SyntaxError, json, toml};
use agentsec_sdk::File;

use super::{REPOSITORIES, key_of};
use crate::ecosystem::Ecosystem;
use crate::lock::graph::names_development;
use crate::lock::{Lock, Package};
use crate::paths;

pub fn parse(file: &File) -> Result<Lock, SyntaxError> {
    let root = json::parse_object(file.text)?;
    let categories = root.children.iter().filter(|category| category.key != "_meta");
    let mut lock = Lock::default();
    let pipfile = paths::read_beside(file.path, "Pipfile").unwrap_or_default();
    let pipfile = toml::parse(&pipfile).unwrap_or_default();
    let required = pipfile.children.iter().filter(|table| table.key != "scripts").flat_map(|table| &table.children);
    required.filter_map(|entry| key_of(&entry.key)).for_each(|key| lock.graph.root(key, false));
    for (category, entry) in categories.flat_map(|it| it.children.iter().map(move |entry| (&it.key, entry))) {
        let version = entry.get_text("version").map(|version| version.trim_start_matches('='));
        let stated = Package::from_entry(Ecosystem::PyPi, file, entry, &entry.key, version)
            .development(names_development(category));
        match entry.get_text("file").or(entry.get_text("path")) {
            _ if REPOSITORIES.iter().any(|key| entry.get(key).is_some()) => lock.remote.push(stated.name),
            None => lock.packages.push(stated),
            Some(location) if !super::is_remote(location) => {}
            Some(url) if super::release_at(url).is_none() => lock.remote.push(stated.name),
            Some(url) => super::add(&mut lock, stated, [url]),
        }
    }
    Ok(lock)
}
