//! Reads `pdm.lock`.

use agentsec_formats::value::{SyntaxError, toml};
use agentsec_sdk::File;

use super::{REPOSITORIES, is_development, is_remote, key_of, pyproject};
use crate::ecosystem::Ecosystem;
use crate::lock::{Lock, Package};

pub fn parse(file: &File) -> Result<Lock, SyntaxError> {
    let mut lock = Lock::default();
    for table in toml::parse(file.text)?.children_of("package")? {
        let groups = table.children_at(&["groups"]).map(|group| &*group.text);
        let package = Package::from_table(Ecosystem::PyPi, file, table)?.development(is_development(groups));
        lock.graph.add(
            &package.key,
            &package.name,
            table.children_at(&["dependencies"]).filter_map(|it| key_of(&it.text)),
        );
        let url = table.get_text("url");
        if REPOSITORIES.iter().any(|key| table.get(key).is_some()) {
            lock.remote.push(package.name);
        } else if table.get("path").is_none() && url.is_none_or(is_remote) {
            let files = table.children_at(&["files"]).filter_map(|download| download.get_text("url"));
            super::add(&mut lock, package, url.into_iter().chain(files));
        }
    }
    pyproject::add_roots(&mut lock.graph, file.path);
    Ok(lock)
}
