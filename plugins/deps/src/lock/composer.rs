//! Reads `composer.lock`, and from `composer.json`, what the project requires itself.

use agentsec_formats::value::{SyntaxError, json};
use agentsec_sdk::File;

use super::{Lock, Package};
use crate::ecosystem::Ecosystem;
use crate::paths;

pub fn parse(file: &File) -> Result<Lock, SyntaxError> {
    let (root, mut lock) = (json::parse_object(file.text)?, Lock::default());
    let manifest = paths::read_beside(file.path, "composer.json").unwrap_or_default();
    let manifest = json::parse_object(&manifest).unwrap_or_default();
    for (locked, required, is_development) in [("packages", "require", false), ("packages-dev", "require-dev", true)] {
        for table in root.children_of(locked)? {
            let package = Package::from_table(Ecosystem::Packagist, file, table)?.development(is_development);
            lock.graph.add(
                &package.key,
                &package.name,
                table.children_at(&["require"]).map(|it| it.key.to_lowercase()),
            );
            // Packagist's own packages have a git source, so only a path tells that one is not the registry's.
            if table.get("dist").and_then(|dist| dist.get_text("type")) != Some("path") {
                lock.packages.push(package);
            }
        }
        manifest.children_at(&[required]).for_each(|entry| lock.graph.root(entry.key.to_lowercase(), is_development));
    }
    Ok(lock)
}
