//! Reads versions 5 to 9 of `pnpm-lock.yaml`.

use agentsec_sdk::File;

use super::javascript::is_local_or_git;
use super::{Lock, Package};
use crate::tree::{Node, SyntaxError, yaml};

pub fn parse(file: &File) -> Result<Lock, SyntaxError> {
    let mut lock = Lock::default();
    for document in yaml::parse(file.text)?.iter().filter(|root| !root.children.is_empty() || !root.text.is_empty()) {
        document.require("lockfileVersion")?;
        for entry in document.children_of("packages")?.iter().filter(|entry| !has_own_source(entry)) {
            match entry.text_of("name").zip(entry.text_of("version")).or_else(|| split_key(&entry.key)) {
                Some((_, version)) if is_local_or_git(version) => {}
                Some((name, version)) => {
                    let version = entry.text_of("version").unwrap_or(version);
                    lock.packages.push(Package::new(name, Some(version), entry.key_range.clone()));
                }
                None => lock.unread.push(entry.key_range.start),
            }
        }
    }
    Ok(lock)
}

fn has_own_source(entry: &Node) -> bool {
    let resolution = |key| entry.get("resolution").and_then(|resolution| resolution.text_of(key));
    is_local_or_git(&entry.key)
        || matches!(resolution("type"), Some("git" | "directory"))
        || resolution("tarball").is_some_and(is_local_or_git)
}

/// A key is `/name/1.0.0_peers` in version 5, `/name@1.0.0(peers)` in 6, and `name@1.0.0` in 9.
fn split_key(key: &str) -> Option<(&str, &str)> {
    let key = key.trim_start_matches('/');
    let after_scope = if key.starts_with('@') { key.find('/')? + 1 } else { 0 };
    let end = after_scope + key[after_scope..].find(['/', '@'])?;
    Some((&key[..end], key[end + 1..].split(['(', '_']).next()?))
}
