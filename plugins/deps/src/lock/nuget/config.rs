//! Reads `packages.config`.

use agentsec_formats::value::{SyntaxError, xml};
use agentsec_sdk::File;

use crate::ecosystem::Ecosystem;
use crate::lock::{Lock, Package};

pub fn parse(file: &File) -> Result<Lock, SyntaxError> {
    let (root, mut lock) = (xml::parse(file.text)?, Lock::default());
    for entry in root.children_at(&[]).filter(|entry| entry.key == "package") {
        let Some(name) = entry.field("id") else {
            lock.unread.push(entry.range.start);
            continue;
        };
        let package = Package::new(Ecosystem::NuGet, name, entry.field("version"), entry.range.clone());
        lock.packages.push(package.development(entry.field("developmentDependency").map(|it| it == "true")));
    }
    Ok(lock)
}
