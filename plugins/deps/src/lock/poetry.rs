//! Reads `poetry.lock`.

use agentsec_sdk::File;

use super::{Lock, Package};
use crate::tree::{SyntaxError, toml};

pub fn parse(file: &File) -> Result<Lock, SyntaxError> {
    (toml::parse(file.text)?.children_of("package")?.iter())
        .filter(|table| {
            let kind = table.get("source").and_then(|source| source.text_of("type"));
            !matches!(kind, Some("git" | "directory" | "file"))
        })
        .map(|table| Package::from_table(file, table))
        .collect()
}
