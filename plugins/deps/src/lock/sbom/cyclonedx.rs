//! Reads CycloneDX, whose JSON and XML have the same shape.

use std::collections::BTreeSet;

use agentsec_formats::value::Node;

use super::Component;
use crate::lock::Lock;

pub fn read(root: &Node) -> Lock {
    let mut lock = Lock::default();
    let subject = root.get("metadata").and_then(|metadata| metadata.get("component"));
    // What these require is direct: the subject, and the lock files and systems that some tools list as components.
    let mut holders: BTreeSet<_> = subject.and_then(|subject| subject.field("bom-ref")).into_iter().collect();
    let mut pending: Vec<_> =
        [root].into_iter().chain(subject).flat_map(|it| it.children_at(&["components"])).collect();
    while let Some(node) = pending.pop() {
        pending.extend(node.children_at(&["components"]));
        let (key, name) = (node.field("bom-ref").unwrap_or_default(), node.field("name").unwrap_or_default());
        let Some(purl) = node.get("purl").filter(|purl| !purl.text.is_empty()) else {
            match node.field("type") {
                Some("library" | "framework") => lock.unsupported.push(format!("{name} (no package URL)")),
                Some("application") => drop(holders.insert(key)),
                _ => {}
            }
            continue;
        };
        lock.graph.add(key, name, []);
        let is_development = (node.field("scope") == Some("excluded")).then_some(true);
        let (range, version) = (purl.entry_range(), node.field("version"));
        Component { key, name, version, purl: &purl.text, range, source: source(node), is_development }
            .add_to(&mut lock);
    }
    for entry in root.children_at(&["dependencies"]) {
        let key = entry.field("ref").unwrap_or_default();
        let in_xml = entry.children_at(&[]).filter(|it| it.key == "dependency").filter_map(|it| it.field("ref"));
        let required = entry.children_at(&["dependsOn"]).map(|it| &*it.text).chain(in_xml).map(str::to_owned);
        if holders.contains(key) {
            required.for_each(|it| lock.graph.root(it, false))
        } else {
            lock.graph.add(key, key, required)
        }
    }
    lock
}

/// As Trivy gives it.
fn source<'a>(component: &'a Node) -> Option<(&'a str, Option<String>)> {
    let property = |ending: &str| {
        let node = component
            .children_at(&["properties"])
            .find(|it| it.field("name").is_some_and(|name| name.ends_with(ending)))?;
        Some(node.field("value").unwrap_or(&node.text))
    };
    let version = property(":SrcVersion").map(|version| {
        let epoch = property(":SrcEpoch").map(|epoch| format!("{epoch}:")).unwrap_or_default();
        let revision = property(":SrcRelease").map(|revision| format!("-{revision}")).unwrap_or_default();
        epoch + version + &revision
    });
    Some((property(":SrcName")?, version))
}
