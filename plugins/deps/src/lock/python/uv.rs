//! Reads `uv.lock`.

use agentsec_formats::value::{Node, SyntaxError, toml};
use agentsec_sdk::File;

use super::key_of;
use crate::ecosystem::Ecosystem;
use crate::lock::graph::names_development;
use crate::lock::{Lock, Package};

const LOCAL_SOURCES: [&str; 4] = ["path", "directory", "editable", "virtual"];

pub fn parse(file: &File) -> Result<Lock, SyntaxError> {
    let (root, mut lock) = (toml::parse(file.text)?, Lock::default());
    // Early versions of uv called a package a distribution.
    for table in root.children_of("package")?.iter().chain(root.children_of("distribution")?) {
        let is_from = |key: &str| table.get("source").is_some_and(|source| source.get(key).is_some());
        if LOCAL_SOURCES.into_iter().any(is_from) {
            required(table).for_each(|(key, is_development)| lock.graph.root(key, is_development));
            continue;
        }
        let package = Package::from_table(Ecosystem::PyPi, file, table)?;
        let own = key(table).unwrap_or_default();
        lock.graph.add(&own, &package.name, required(table).map(|(key, _)| key));
        lock.graph.alias(&package.key, &own);
        if is_from("git") {
            lock.remote.push(package.name);
        } else {
            let downloads = ["source", "sdist"].into_iter().filter_map(|key| table.get(key));
            let urls = downloads.chain(table.children_of("wheels")?).filter_map(|download| download.get_text("url"));
            super::add(&mut lock, package.keyed(own), urls);
        }
    }
    Ok(lock)
}

/// Each with whether it is for development.
fn required<'a>(table: &'a Node) -> impl Iterator<Item = (String, bool)> + 'a {
    let groups = ["optional-dependencies", "dev-dependencies"].into_iter().flat_map(|kind| table.children_at(&[kind]));
    let lists = table.get("dependencies").into_iter().chain(groups);
    lists.flat_map(|list| list.children.iter().filter_map(key).map(|key| (key, names_development(&list.key))))
}

/// A requirement has a version only where several are locked.
fn key(entry: &Node) -> Option<String> {
    let name = key_of(entry.get_text("name")?)?;
    Some(entry.get_text("version").map_or(name.clone(), |version| format!("{name} {version}")))
}
