//! Reads versions 5 to 9 of `pnpm-lock.yaml`.

use agentsec_formats::value::{Node, SyntaxError, yaml};
use agentsec_sdk::File;

use super::manifest;
use crate::ecosystem::Ecosystem;
use crate::lock::{Lock, Package};

pub fn parse(file: &File) -> Result<Lock, SyntaxError> {
    let mut lock = Lock::default();
    for document in yaml::documents(file.text)?.iter().filter(|root| !root.children.is_empty() || !root.text.is_empty())
    {
        document.require("lockfileVersion")?;
        for entry in document.children_of("packages")? {
            add(entry, &mut lock);
        }
        // From version 9, the requirements are in `snapshots`.
        for entry in document.children_at(&["packages"]).chain(document.children_at(&["snapshots"])) {
            let name = entry.get_text("name").or(split_key(&entry.key).map(|(name, _)| name)).unwrap_or(&entry.key);
            let required =
                ["dependencies", "optionalDependencies"].into_iter().flat_map(|kind| entry.children_at(&[kind]));
            lock.graph.add(&node_key(&entry.key), name, required.map(required_key));
        }
        for (entry, is_development) in
            document.children_at(&["importers"]).chain([document]).flat_map(manifest::requirements)
        {
            lock.graph.root(required_key(entry), is_development);
        }
    }
    Ok(lock)
}

fn add(entry: &Node, lock: &mut Lock) {
    let resolution = |key| entry.get("resolution").and_then(|resolution| resolution.get_text(key)).unwrap_or_default();
    let named = entry.get_text("name").zip(entry.get_text("version")).or_else(|| split_key(&entry.key));
    match (resolution("type"), named) {
        ("directory", _) => {}
        ("git", _) => lock
            .remote
            .push(entry.get_text("name").or(named.map(|(name, _)| name)).unwrap_or("a repository").to_owned()),
        (_, Some((name, source))) => {
            let stated =
                Package::new(Ecosystem::Npm, name, entry.get_text("version").or(Some(source)), entry.key_range.clone());
            let stated = stated.keyed(node_key(&entry.key));
            super::add(lock, stated, &[resolution("tarball"), &entry.key, source]);
        }
        (_, None) if super::is_local(&entry.key) => {}
        (_, None) => lock.unread.push(entry.key_range.start),
    }
}

/// The same for each set of peers.
fn node_key(key: &str) -> String {
    split_key(key).map_or(key.to_owned(), |(name, version)| format!("{name}@{version}"))
}

/// The value is a version or a source, or for an alias, the real package's key.
fn required_key(entry: &Node) -> String {
    let value = entry.get_text("version").unwrap_or(&entry.text);
    let is_version = Ecosystem::Npm.version(value.split(['(', '_']).next().unwrap_or_default()).is_some();
    let is_source = value.split(['@', '/']).next().is_some_and(|start| start.contains(':'));
    if is_version || is_source { node_key(&format!("{}@{value}", entry.key)) } else { node_key(value) }
}

/// A key is `/name/1.0.0_peers` in version 5, `/name@1.0.0(peers)` in 6, and `name@1.0.0` in 9.
fn split_key(key: &str) -> Option<(&str, &str)> {
    let key = key.trim_start_matches('/');
    let after_scope = if key.starts_with('@') { key.find('/')? + 1 } else { 0 };
    let end = after_scope + key[after_scope..].find(['/', '@'])?;
    Some((&key[..end], key[end + 1..].split(['(', '_']).next()?))
}
