//! A bill of materials as CycloneDX 1.6. The same target gives the same bytes, so it holds no time.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use serde_json::{Value, json};

use crate::findings::{InventoryItem, ListedPackage, Sbom, sha256_hex};

const SUBJECT: &str = "project";

pub fn write(sbom: &Sbom, out: &mut dyn Write) -> io::Result<()> {
    let packages =
        grouped(&sbom.packages, |it| Some(it.purl.clone().unwrap_or_else(|| format!("package:{}", it.name))));
    let items = grouped(&sbom.inventory, |item| kind(item).map(|_| format!("{}:{}", item.kind, item.name)));
    let components =
        packages.iter().map(|(id, all)| package(id, all)).chain(items.iter().map(|(id, all)| item(id, all)));

    // A package that nothing is known to require hangs from the project, so that the graph reaches all.
    let required: BTreeSet<_> = sbom.packages.iter().flat_map(|it| &it.requires).flatten().collect();
    let is_top = |id, all: &[&ListedPackage]| all.iter().any(|it| it.direct == Some(true)) || !required.contains(id);
    let top = packages.iter().filter(|(id, all)| is_top(*id, all)).map(|(id, _)| id).chain(items.keys());
    let mut dependencies = vec![json!({"ref": SUBJECT, "dependsOn": Vec::from_iter(top)})];
    // To CycloneDX, an empty list says that there are none, and no entry that they are not known.
    for (id, all) in packages.iter().filter(|(_, all)| all.iter().any(|it| it.requires.is_some())) {
        let theirs =
            all.iter().flat_map(|it| &it.requires).flatten().filter(|it| *it != id && packages.contains_key(*it));
        dependencies.push(json!({"ref": id, "dependsOn": BTreeSet::from_iter(theirs)}));
    }

    let mut document = json!({
        "$schema": "http://cyclonedx.org/schema/bom-1.6.schema.json",
        "bomFormat": "CycloneDX",
        "specVersion": "1.6",
        "version": 1,
        "metadata": {
            "lifecycles": [{"phase": "pre-build"}],
            "tools": {"components": [{"type": "application", "name": "agentsec", "version": env!("CARGO_PKG_VERSION")}]},
            "component": present(json!({"type": "application", "bom-ref": SUBJECT, "name": sbom.name, "version": sbom.commit})),
        },
        "components": Vec::from_iter(components),
        "dependencies": dependencies,
    });
    if !sbom.complete {
        document["compositions"] = json!([{"aggregate": "incomplete", "dependencies": [SUBJECT]}]);
    }
    document["serialNumber"] = serial_number(&document).into();
    super::json::write(&document, out)
}

fn package(id: &str, all: &[&ListedPackage]) -> Value {
    let ListedPackage { name, version, purl, .. } = all[0];
    let scope = match all.iter().map(|it| it.development).collect::<Vec<_>>() {
        uses if uses.contains(&Some(false)) => Some("required"),
        uses if uses.contains(&None) => None,
        _ => Some("excluded"),
    };
    let (group, name) = name.split_once(':').map_or((None, name.as_str()), |(group, name)| (Some(group), name));
    present(json!({
        "type": "library",
        "bom-ref": id,
        "group": group,
        "name": name,
        "version": version,
        "purl": purl,
        "scope": scope,
        "evidence": evidence(all.iter().map(|it| (&it.path, it.line))),
    }))
}

fn item(id: &str, all: &[&InventoryItem]) -> Value {
    let reaches = all.iter().flat_map(|item| &item.reaches).flatten().map(|reach| ("agentsec:reaches", &reach.what));
    let properties = BTreeSet::from_iter(reaches.chain([("agentsec:kind", &all[0].kind)]));
    present(json!({
        "type": kind(all[0]),
        "bom-ref": id,
        "name": all[0].name,
        "description": all.iter().map(|item| &item.description).find(|text| !text.is_empty()),
        "properties": Vec::from_iter(properties.into_iter().map(|(name, value)| json!({"name": name, "value": value}))),
        "evidence": evidence(all.iter().map(|item| (&item.path, Some(item.line)))),
    }))
}

/// `None` for an agent or a tool, which is the project's own code.
fn kind(item: &InventoryItem) -> Option<&'static str> {
    match &*item.kind {
        "model" => Some("machine-learning-model"),
        "server" => Some("application"),
        "skill" => Some("data"),
        _ => None,
    }
}

fn evidence<'a>(places: impl Iterator<Item = (&'a String, Option<u32>)>) -> Value {
    let places = BTreeSet::from_iter(places).into_iter();
    json!({"occurrences": Vec::from_iter(places.map(|(path, line)| present(json!({"location": path, "line": line}))))})
}

fn grouped<T>(all: &[T], id: impl Fn(&T) -> Option<String>) -> BTreeMap<String, Vec<&T>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for (id, one) in all.iter().filter_map(|one| Some((id(one)?, one))) {
        groups.entry(id).or_default().push(one);
    }
    groups
}

/// The schema allows no `null`.
fn present(mut object: Value) -> Value {
    object.as_object_mut().into_iter().for_each(|fields| fields.retain(|_, value| !value.is_null()));
    object
}

/// A UUID of version 8, from the content. Some readers take no document without one.
fn serial_number(document: &Value) -> String {
    let hex = sha256_hex(document.to_string().as_bytes());
    format!("urn:uuid:{}-{}-8{}-8{}-{}", &hex[..8], &hex[8..12], &hex[12..15], &hex[15..18], &hex[18..30])
}
