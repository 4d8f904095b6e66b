//! Reads versions 5 to 9 of `pnpm-lock.yaml`.

use agentsec_sdk::File;

use super::{Lock, Package, javascript};
use crate::tree::{Node, SyntaxError, yaml};

pub fn parse(file: &File) -> Result<Lock, SyntaxError> {
    let mut lock = Lock::default();
    for document in yaml::parse(file.text)?.iter().filter(|root| !root.children.is_empty() || !root.text.is_empty()) {
        document.require("lockfileVersion")?;
        for entry in document.children_of("packages")? {
            add(entry, &mut lock);
        }
    }
    Ok(lock)
}

fn add(entry: &Node, lock: &mut Lock) {
    let resolution = |key| entry.get("resolution").and_then(|resolution| resolution.text_of(key)).unwrap_or_default();
    let named = entry.text_of("name").zip(entry.text_of("version")).or_else(|| split_key(&entry.key));
    match (resolution("type"), named) {
        ("directory", _) => {}
        ("git", _) => {
            lock.remote.push(entry.text_of("name").or(named.map(|(name, _)| name)).unwrap_or("a repository").to_owned())
        }
        (_, Some((name, source))) => {
            let stated = Package::new(name, entry.text_of("version").or(Some(source)), entry.key_range.clone());
            javascript::add(lock, stated, &[resolution("tarball"), &entry.key, source]);
        }
        (_, None) if javascript::is_local(&entry.key) => {}
        (_, None) => lock.unread.push(entry.key_range.start),
    }
}

/// A key is `/name/1.0.0_peers` in version 5, `/name@1.0.0(peers)` in 6, and `name@1.0.0` in 9.
fn split_key(key: &str) -> Option<(&str, &str)> {
    let key = key.trim_start_matches('/');
    let after_scope = if key.starts_with('@') { key.find('/')? + 1 } else { 0 };
    let end = after_scope + key[after_scope..].find(['/', '@'])?;
    Some((&key[..end], key[end + 1..].split(['(', '_']).next()?))
}
