//! Reads `Cargo.lock`.

use agentsec_sdk::File;

use super::{Lock, Package};
use crate::tree::{SyntaxError, toml};

pub fn parse(file: &File) -> Result<Lock, SyntaxError> {
    let mut lock = Lock::default();
    for table in toml::parse(file.text)?.children_of("package")? {
        match table.text_of("source") {
            // A path, or a member of the workspace.
            None => {}
            Some(source) if source.starts_with("git+") => lock.remote.push(table.require("name")?.text.to_string()),
            Some(_) => lock.packages.push(Package::from_table(file, table)?),
        }
    }
    Ok(lock)
}
