//! Reads `Cargo.lock`, and from the workspace's manifests, what only development needs.

use std::collections::{BTreeMap, BTreeSet};

use agentsec_formats::value::{Node, SyntaxError, toml};
use agentsec_sdk::{File, files};

use super::{Lock, Package};
use crate::ecosystem::Ecosystem;
use crate::paths;

/// One crate of the workspace.
struct Member {
    folder: String,
    for_development: BTreeSet<String>,
}

pub fn parse(file: &File) -> Result<Lock, SyntaxError> {
    let (root, members) = (toml::parse(file.text)?, members(file.path));
    let mut lock = Lock { members: Some(Vec::new()), ..Lock::default() };
    for table in root.children_of("package")? {
        let package = Package::from_table(Ecosystem::Cargo, file, table)?;
        let key = format!("{} {}", package.name, package.version.as_deref().unwrap_or_default());
        // A requirement is `NAME`, with its version and then its source where that is ambiguous.
        let requires =
            table.children_at(&["dependencies"]).filter_map(|it| it.text.split(" (").next()).map(str::to_owned);
        let Some(source) = table.get_text("source") else {
            let member = members.get(&package.name);
            for required in requires {
                let name = required.split(' ').next().unwrap_or_default();
                let is_development = member.is_some_and(|member| member.for_development.contains(name));
                lock.graph.root(required, is_development);
            }
            lock.members = lock.members.zip(member).map(|(known, it)| [known, vec![it.folder.clone()]].concat());
            continue;
        };
        lock.graph.add(&key, &package.name, requires);
        lock.graph.alias(&package.name, &key);
        if source.starts_with("git+") { lock.remote.push(package.name) } else { lock.packages.push(package.keyed(key)) }
    }
    Ok(lock)
}

/// By their names. Of two with one name, the one nearer to the lock file counts.
fn members(lock: &str) -> BTreeMap<String, Member> {
    let mut manifests = paths::find(paths::folder(lock), "**/Cargo.toml");
    manifests.sort_by_key(|path| std::cmp::Reverse(path.matches('/').count()));
    let read = |path: &String| {
        let text = files::read_text(path).ok()?;
        let root = toml::parse(&text).ok()?;
        let needed = &required(&root, "dependencies") | &required(&root, "build-dependencies");
        let for_development = &required(&root, "dev-dependencies") - &needed;
        let member = Member { folder: paths::folder(path).to_owned(), for_development };
        Some((root.get("package")?.get_text("name")?.to_owned(), member))
    };
    manifests.iter().filter_map(read).collect()
}

/// The crates of one kind, for any target.
fn required(manifest: &Node, kind: &str) -> BTreeSet<String> {
    let tables = [manifest].into_iter().chain(manifest.children_at(&["target"]));
    let entries = tables.flat_map(|table| table.children_at(&[kind]));
    entries.map(|entry| entry.get_text("package").unwrap_or(&entry.key).to_owned()).collect()
}
