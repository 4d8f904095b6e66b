//! Reads the libraries of a Gradle version catalogue.

use agentsec_formats::value::{Node, SyntaxError, toml};
use agentsec_sdk::File;

use super::pinned;
use crate::ecosystem::Ecosystem;
use crate::lock::{Lock, Package};

pub fn parse(file: &File) -> Result<Lock, SyntaxError> {
    let (root, mut lock) = (toml::parse(file.text)?, Lock::default());
    for entry in root.children_of("libraries")? {
        match library(&root, entry) {
            Some((name, version)) => {
                // `[1, 2[!!1.5` is a strict range, and the version that is preferred in it.
                let version = version.and_then(|version| version.split("!!").find_map(pinned));
                let range = entry.key_range.start..entry.range.end.max(entry.key_range.end);
                lock.packages.push(Package::new(Ecosystem::Maven, &name, version, range).direct(true));
            }
            None => lock.unread.push(entry.key_range.start),
        }
    }
    Ok(lock)
}

/// `group:artifact`, and its version unless a platform is to choose that.
fn library<'a>(root: &'a Node, entry: &'a Node) -> Option<(String, Option<&'a str>)> {
    let coordinates = entry.get_text("module").unwrap_or(&entry.text);
    let mut parts = coordinates.split(':');
    let (group, artifact) = entry.get_text("group").zip(entry.get_text("name")).or(parts.next().zip(parts.next()))?;
    let version = entry.get("version").and_then(|version| match version.get_text("ref") {
        Some(name) => root.get("versions")?.get(name),
        None => Some(version),
    });
    Some((format!("{group}:{artifact}"), version.and_then(chosen).or(parts.next())))
}

fn chosen<'a>(version: &'a Node) -> Option<&'a str> {
    let mut constraints = ["strictly", "require", "prefer"].into_iter().filter_map(|key| version.get_text(key));
    if version.children.is_empty() { Some(&version.text) } else { constraints.find(|it| pinned(it).is_some()) }
}
