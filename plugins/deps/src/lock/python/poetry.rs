//! Reads `poetry.lock`.

use agentsec_formats::value::{SyntaxError, toml};
use agentsec_sdk::File;

use super::{is_development, key_of, pyproject};
use crate::ecosystem::Ecosystem;
use crate::lock::{Lock, Package};

pub fn parse(file: &File) -> Result<Lock, SyntaxError> {
    let mut lock = Lock::default();
    for table in toml::parse(file.text)?.children_of("package")? {
        let groups = table.children_at(&["groups"]).map(|group| &*group.text).chain(table.get_text("category"));
        let package = Package::from_table(Ecosystem::PyPi, file, table)?.development(is_development(groups));
        lock.graph.add(
            &package.key,
            &package.name,
            table.children_at(&["dependencies"]).filter_map(|it| key_of(&it.key)),
        );
        let source = |key| table.get("source").and_then(|source| source.get_text(key));
        match source("type") {
            Some("directory" | "file") => {}
            Some("git") => lock.remote.push(package.name),
            Some("url") => super::add(&mut lock, package, source("url")),
            _ => lock.packages.push(package),
        }
    }
    pyproject::add_roots(&mut lock.graph, file.path);
    Ok(lock)
}
