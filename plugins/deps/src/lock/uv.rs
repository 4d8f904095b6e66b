//! Reads `uv.lock`.

use agentsec_sdk::File;

use super::{Lock, Package};
use crate::tree::{SyntaxError, toml};

const OWN_SOURCES: [&str; 5] = ["git", "path", "directory", "editable", "virtual"];

pub fn parse(file: &File) -> Result<Lock, SyntaxError> {
    let root = toml::parse(file.text)?;
    // Early versions of uv called a package a distribution.
    (root.children_of("package")?.iter().chain(root.children_of("distribution")?))
        .filter(|table| {
            table.get("source").is_none_or(|source| OWN_SOURCES.iter().all(|key| source.get(key).is_none()))
        })
        .map(|table| Package::from_table(file, table))
        .collect()
}
