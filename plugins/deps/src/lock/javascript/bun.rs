//! Reads `bun.lock`, in which a package is `"PATH": ["NAME@SOURCE", "URL", {REQUIREMENTS}, …]`.

use std::collections::BTreeSet;

use agentsec_formats::value::{SyntaxError, json};
use agentsec_sdk::File;

use super::{manifest, split_name};
use crate::ecosystem::Ecosystem;
use crate::lock::{Lock, Package};

pub fn parse(file: &File) -> Result<Lock, SyntaxError> {
    let (root, mut lock) = (json::parse_object(file.text)?, Lock::default());
    root.require("lockfileVersion")?;
    let entries = root.children_of("packages")?;
    let paths: BTreeSet<_> = entries.iter().map(|entry| &*entry.key).collect();
    // A version that only one package gets is under that package's path, as `parent/name`.
    let locate = |from: &str, name: &str| {
        let parents = super::and_above(from).filter(|parent| paths.contains(parent) || *parent == from);
        parents
            .map(|parent| format!("{parent}/{name}"))
            .find(|it| paths.contains(it.as_str()))
            .unwrap_or(name.to_owned())
    };
    for workspace in root.children_of("workspaces")? {
        // The root's packages are at the top, even if a package has the root's name.
        let from = workspace.get_text("name").filter(|_| !workspace.key.is_empty()).unwrap_or_default();
        for (entry, is_development) in manifest::requirements(workspace) {
            lock.graph.root(locate(from, &entry.key), is_development);
        }
    }
    for entry in entries {
        let Some((first, (name, source))) = entry.children.first().and_then(|it| Some((it, split_name(&it.text)?)))
        else {
            lock.unread.push(entry.key_range.start);
            continue;
        };
        if source.starts_with("workspace:") || source == "root:" {
            continue;
        }
        let required =
            entry.children.iter().flat_map(manifest::requirements).filter(|(_, is_development)| !is_development);
        lock.graph.add(&entry.key, name, required.map(|(it, _)| locate(&entry.key, &it.key)));
        let version = Some(source).filter(|source| Ecosystem::Npm.version(source).is_some());
        let package = Package::new(Ecosystem::Npm, name, version, entry.key_range.start..first.range.end);
        let url = entry.children.get(1).map_or("", |url| &url.text);
        super::add(&mut lock, package.keyed(&*entry.key), &[source, url]);
    }
    Ok(lock)
}
