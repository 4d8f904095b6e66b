//! Reads `pdm.lock`.

use agentsec_sdk::File;

use super::{REPOSITORIES, is_development, is_remote, key_of, pyproject};
use crate::ecosystem::Ecosystem;
use crate::lock::{Lock, Package};
use crate::tree::{SyntaxError, toml};

pub fn parse(file: &File) -> Result<Lock, SyntaxError> {
    let mut lock = Lock::default();
    for table in toml::parse(file.text)?.children_of("package")? {
        let groups = table.items(&["groups"]).map(|group| &*group.text);
        let package = Package::from_table(Ecosystem::PyPi, file, table)?.development(is_development(groups));
        lock.graph.add(&package.key, &package.name, table.items(&["dependencies"]).filter_map(|it| key_of(&it.text)));
        let url = table.text_of("url");
        if REPOSITORIES.iter().any(|key| table.get(key).is_some()) {
            lock.remote.push(package.name);
        } else if table.get("path").is_none() && url.is_none_or(is_remote) {
            let files = table.items(&["files"]).filter_map(|download| download.text_of("url"));
            super::add(&mut lock, package, url.into_iter().chain(files));
        }
    }
    pyproject::add_roots(&mut lock.graph, file.path);
    Ok(lock)
}
