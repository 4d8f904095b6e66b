//! Reads SPDX 2, as JSON or as tags and values.

use std::collections::BTreeSet;
use std::ops::Range;

use agentsec_formats::value::Node;

use super::Component;
use crate::lock::{Lock, lines, range_in};

#[derive(Default)]
struct Entry<'a> {
    id: &'a str,
    name: &'a str,
    version: Option<&'a str>,
    purl: Option<(&'a str, Range<usize>)>,
    source_info: &'a str,
    purpose: &'a str,
}

/// An element, the kind of its relationship, and the other element.
type Relationship<'a> = [&'a str; 3];

pub fn read_json(root: &Node) -> Lock {
    let entries = root.children_at(&["packages"]).map(|node| {
        let reference = node.children_at(&["externalRefs"]).find(|it| it.field("referenceType") == Some("purl"));
        let [id, name, source_info, purpose] =
            ["SPDXID", "name", "sourceInfo", "primaryPackagePurpose"].map(|key| node.field(key).unwrap_or_default());
        let purl = reference.and_then(|it| it.get("referenceLocator")).map(|it| (&*it.text, it.entry_range()));
        Entry { id, name, version: node.field("versionInfo"), purl, source_info, purpose }
    });
    let fields = ["spdxElementId", "relationshipType", "relatedSpdxElement"];
    let relationships =
        root.children_at(&["relationships"]).map(|it| fields.map(|key| it.field(key).unwrap_or_default()));
    let described = root.children_at(&["documentDescribes"]).map(|id| ["", "DESCRIBES", &*id.text]);
    assemble(entries.collect(), &Vec::from_iter(relationships.chain(described)))
}

pub fn read_tags(text: &str) -> Lock {
    let (mut entries, mut relationships, mut is_in_text) = (Vec::<Entry>::new(), Vec::new(), false);
    for (_, line) in lines(text) {
        let is_prose = is_in_text;
        is_in_text = (is_in_text || line.contains("<text>")) && !line.contains("</text>");
        let Some((tag, value)) = line.split_once(':').filter(|_| !is_prose) else { continue };
        let (value, words) = (value.trim(), Vec::from_iter(value.split_whitespace()));
        match (tag.trim(), &words[..], entries.last_mut()) {
            ("PackageName", ..) => entries.push(Entry { name: value, ..Entry::default() }),
            ("Relationship", &[from, kind, to], _) => relationships.push([from, kind, to]),
            // The package's files follow it, with ids of their own.
            ("SPDXID", _, Some(entry)) if entry.id.is_empty() => entry.id = value,
            ("PackageVersion", _, Some(entry)) => entry.version = Some(value),
            ("PackageSourceInfo", _, Some(entry)) => entry.source_info = value,
            ("PrimaryPackagePurpose", _, Some(entry)) => entry.purpose = value,
            ("ExternalRef", &[_, "purl", url], Some(entry)) => entry.purl = Some((url, range_in(text, url))),
            _ => {}
        }
    }
    assemble(entries, &relationships)
}

fn assemble(entries: Vec<Entry>, relationships: &[Relationship]) -> Lock {
    let mut lock = Lock::default();
    let subjects: BTreeSet<_> =
        relationships.iter().filter(|[_, kind, _]| *kind == "DESCRIBES").map(|it| it[2]).collect();
    let mut without_url = Vec::new();
    for Entry { id, name, version, purl, source_info, purpose } in entries {
        lock.graph.add(id, name, []);
        // As Trivy gives it.
        let source = source_info.strip_prefix("built package from: ").and_then(|source| source.split_once(' '));
        let source = source.map(|(name, version)| (name, Some(version.to_owned())));
        match purl {
            // The repository itself.
            Some((purl, _)) if subjects.contains(id) && purl.starts_with("pkg:github/") => {}
            Some((purl, range)) => {
                Component { key: id, name, version, purl, range, source, is_development: None }.add_to(&mut lock)
            }
            // Its packages are listed too.
            None if purpose.starts_with("OPERATING") => {}
            None if version.is_some() && !subjects.contains(id) => without_url.push(format!("{name} (no package URL)")),
            None => {}
        }
    }
    lock.unsupported.append(&mut without_url);
    for &[from, kind, to] in relationships {
        let (dependent, required) = match kind {
            "DEPENDS_ON" => (from, to),
            _ if kind.ends_with("DEPENDENCY_OF") => (to, from),
            _ => continue,
        };
        if subjects.contains(dependent) {
            lock.graph.root(required, matches!(kind, "DEV_DEPENDENCY_OF" | "TEST_DEPENDENCY_OF"));
        } else {
            lock.graph.add(dependent, dependent, [required.to_owned()]);
        }
    }
    lock
}
