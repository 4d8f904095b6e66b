//! Reads `uv.lock`.

use agentsec_sdk::File;

use super::{Lock, Package, python};
use crate::tree::{SyntaxError, toml};

const LOCAL_SOURCES: [&str; 4] = ["path", "directory", "editable", "virtual"];

pub fn parse(file: &File) -> Result<Lock, SyntaxError> {
    let root = toml::parse(file.text)?;
    let mut lock = Lock::default();
    // Early versions of uv called a package a distribution.
    for table in root.children_of("package")?.iter().chain(root.children_of("distribution")?) {
        let is_from = |key: &str| table.get("source").is_some_and(|source| source.get(key).is_some());
        if is_from("git") {
            lock.remote.push(table.require("name")?.text.to_string());
        } else if !LOCAL_SOURCES.into_iter().any(is_from) {
            let downloads = ["source", "sdist"].into_iter().filter_map(|key| table.get(key));
            let urls = downloads.chain(table.children_of("wheels")?).filter_map(|download| download.text_of("url"));
            python::add(&mut lock, Package::from_table(file, table)?, urls);
        }
    }
    Ok(lock)
}
