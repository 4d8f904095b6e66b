//! Reads the npm packages of `deno.lock`, in versions 2 to 5.

use std::collections::{BTreeMap, BTreeSet};

use agentsec_formats::value::{Node, SyntaxError, json};
use agentsec_sdk::File;

use super::{alias, split_name};
use crate::ecosystem::Ecosystem;
use crate::lock::{Graph, Lock, Package, url};

pub fn parse(file: &File) -> Result<Lock, SyntaxError> {
    let (root, mut lock) = (json::parse_object(file.text)?, Lock::default());
    let (holder, packages) = match root.get_text("version") {
        Some("2") => (root.get("npm"), "packages"),
        Some("3") => (root.get("packages"), "npm"),
        _ => (Some(&root), "npm"),
    };
    // Version 1 has only the URLs of modules.
    let urls = root.children_at(&["remote"]).chain(&root.children).filter_map(|entry| module_name(&entry.key));
    lock.remote.extend(urls.collect::<BTreeSet<_>>());
    let Some(holder) = holder else { return Ok(lock) };
    lock.unsupported.extend(holder.children_at(&["jsr"]).map(|entry| format!("{} (JSR)", entry.key)));
    for entry in holder.children_of(packages)? {
        let Some((name, version)) = split_name(&entry.key) else {
            lock.unread.push(entry.key_range.start);
            continue;
        };
        let required = ["dependencies", "optionalDependencies"].into_iter().flat_map(|kind| entry.children_at(&[kind]));
        lock.graph.add(&entry.key, name, required.map(|it| real(&it.text)));
        // From version 4, a requirement is the bare name where that is not ambiguous.
        lock.graph.alias(name, &entry.key);
        let package = Package::new(Ecosystem::Npm, name, version.split('_').next(), entry.key_range.clone());
        super::add(&mut lock, package.keyed(&*entry.key), entry.get_text("tarball").as_slice());
    }
    add_roots(&mut lock.graph, holder, root.get("workspace"));
    Ok(lock)
}

/// The specifiers are those of the project, and those of the JSR packages that it uses.
fn add_roots(graph: &mut Graph, holder: &Node, workspace: Option<&Node>) {
    let own: BTreeSet<_> = workspace.into_iter().flat_map(Node::descendants).map(|node| &*node.text).collect();
    let mut of_jsr = BTreeMap::new();
    for package in holder.children_at(&["jsr"]) {
        of_jsr.extend(package.children_at(&["dependencies"]).map(|required| (&*required.text, &*package.key)));
    }
    for specifier in holder.children_at(&["specifiers"]) {
        let Some(key) = resolved(specifier) else { continue };
        // A requirement has no range where that is not ambiguous.
        let bare = specifier.key.rsplit_once('@').map_or("", |(bare, _)| bare);
        match of_jsr.get(&*specifier.key).or(of_jsr.get(bare)).filter(|_| !own.contains(&*specifier.key)) {
            Some(package) => {
                let node = format!("jsr:{package}");
                graph.add(&node, split_name(package).map_or(package, |(name, _)| name), [key]);
                graph.root(node, false);
            }
            None => graph.root(key, false),
        }
    }
}

/// Without an alias, as in `nickname@npm:name@1.0.0`.
fn real(requirement: &str) -> String {
    let aliased = split_name(requirement).and_then(|(_, rest)| alias(rest));
    aliased.map_or(requirement.to_owned(), |(name, version)| format!("{name}@{version}"))
}

/// The key that an npm specifier stands for. From version 4, the file gives only the version.
fn resolved(specifier: &Node) -> Option<String> {
    let wanted = Some(&specifier.key).filter(|key| !key.starts_with("jsr:"))?.trim_start_matches("npm:");
    let given = specifier.text.trim_start_matches("npm:");
    let name = split_name(wanted).map_or(wanted, |(name, _)| name);
    let is_whole = given.strip_prefix(name).is_some_and(|rest| rest.starts_with('@'));
    Some(if is_whole { given.to_owned() } else { format!("{name}@{given}") })
}

/// What a remote module is called: its URL's path as far as the version, or else its first part.
fn module_name(address: &str) -> Option<String> {
    let path = url::segments(address)?;
    let end = path.iter().position(|part| split_name(part).is_some()).unwrap_or_default();
    Some(path.get(..=end)?.join("/"))
}
