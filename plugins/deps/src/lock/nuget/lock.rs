//! Reads `packages.lock.json`, which lists the packages of each framework apart.

use agentsec_formats::value::{Node, SyntaxError, json};
use agentsec_sdk::File;

use crate::ecosystem::Ecosystem;
use crate::lock::{Lock, Package, with_version};

pub fn parse(file: &File) -> Result<Lock, SyntaxError> {
    let (root, mut lock) = (json::parse_object(file.text)?, Lock::default());
    for framework in root.children_of("dependencies")? {
        // `net8.0/linux-x64` only adds to `net8.0`.
        let key_of =
            |name: &str| format!("{} {}", framework.key.split('/').next().unwrap_or_default(), name.to_lowercase());
        for entry in &framework.children {
            let (key, kind) = (key_of(&entry.key), entry.get_text("type"));
            lock.graph.add(&key, &entry.key, entry.children_at(&["dependencies"]).map(|it| key_of(&it.key)));
            if matches!(kind, Some("Direct" | "Project")) {
                lock.graph.root(&key, false);
            }
            if kind != Some("Project") {
                let range = with_version(file, entry.key_range.clone(), entry.get("resolved").map(Node::entry_range));
                lock.packages
                    .push(Package::new(Ecosystem::NuGet, &entry.key, entry.get_text("resolved"), range).keyed(key));
            }
        }
    }
    Ok(lock)
}
