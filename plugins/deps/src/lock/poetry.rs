//! Reads `poetry.lock`.

use agentsec_sdk::File;

use super::{Lock, Package, python};
use crate::tree::{SyntaxError, toml};

pub fn parse(file: &File) -> Result<Lock, SyntaxError> {
    let mut lock = Lock::default();
    for table in toml::parse(file.text)?.children_of("package")? {
        let source = |key| table.get("source").and_then(|source| source.text_of(key));
        match source("type") {
            Some("directory" | "file") => {}
            Some("git") => lock.remote.push(table.require("name")?.text.to_string()),
            Some("url") => python::add(&mut lock, Package::from_table(file, table)?, source("url")),
            _ => lock.packages.push(Package::from_table(file, table)?),
        }
    }
    Ok(lock)
}
