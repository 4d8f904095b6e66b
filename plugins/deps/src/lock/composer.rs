//! Reads `composer.lock`.

use agentsec_sdk::File;

use super::{Lock, Package};
use crate::tree::{SyntaxError, json};

pub fn parse(file: &File) -> Result<Lock, SyntaxError> {
    let root = json::parse(file.text)?;
    // Packagist's own packages have a git source, so only a path tells that one is not the registry's.
    (root.children_of("packages")?.iter().chain(root.children_of("packages-dev")?))
        .filter(|table| table.get("dist").and_then(|dist| dist.text_of("type")) != Some("path"))
        .map(|table| Package::from_table(file, table))
        .collect()
}
