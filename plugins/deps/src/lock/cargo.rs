//! Reads `Cargo.lock`.

use agentsec_sdk::File;

use super::{Lock, Package};
use crate::tree::{SyntaxError, toml};

pub fn parse(file: &File) -> Result<Lock, SyntaxError> {
    // A crate with no source is a path or a member of the workspace.
    (toml::parse(file.text)?.children_of("package")?.iter())
        .filter(|table| table.text_of("source").is_some_and(|source| !source.starts_with("git+")))
        .map(|table| Package::from_table(file, table))
        .collect()
}
