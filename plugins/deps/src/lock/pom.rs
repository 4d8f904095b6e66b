//! Reads the dependencies that a `pom.xml` declares, with what the same file says of their versions.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use agentsec_sdk::File;
use roxmltree::{Document, Node, ParsingOptions};

use super::{Lock, Package, reach};
use crate::tree::SyntaxError;

/// Of properties in one value, since they may refer to each other without end.
const MAX_EXPANSIONS: usize = 32;
const MAX_VALUE_BYTES: usize = 1024;
const ONLY_MANAGED: &str = "The version is only managed here, so the package may not be in use.";

/// The project, or a profile on top of it.
struct Scope<'a> {
    outer: Option<&'a Scope<'a>>,
    properties: BTreeMap<String, String>,
    /// Versions by package, with their properties still in them.
    managed: BTreeMap<String, String>,
}

pub fn parse(file: &File) -> Result<Lock, SyntaxError> {
    // XML allows nothing before its declaration.
    let xml = file.text.trim_start();
    let skipped = file.text.len() - xml.len();
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(xml, options).map_err(|error| {
        let before = xml.split_inclusive('\n').take(error.pos().row as usize - 1);
        SyntaxError::new(skipped + before.map(str::len).sum::<usize>(), error)
    })?;
    let project = document.root_element();
    if project.tag_name().name() != "project" {
        return Err(SyntaxError::new(skipped + project.range().start, "expected `<project>`"));
    }
    let range = |node: Node| skipped + node.range().start..skipped + node.range().end;
    let place = |dependency: Node| {
        let name = child(dependency, "artifactId").unwrap_or(dependency);
        reach(file, range(name), child(dependency, "version").map(range))
    };

    let scope = Scope::new(project, None);
    let mut packages = scope.packages(project, &place);
    for profile in items(project, &["profiles"]) {
        packages.extend(Scope::new(profile, Some(&scope)).packages(profile, &place));
    }
    let identity = |package: &Package| (package.name.clone(), package.version.clone());
    let used: BTreeSet<_> = packages.iter().filter(|package| package.doubt.is_none()).map(identity).collect();
    Ok(packages.into_iter().filter(|package| package.doubt.is_none() || !used.contains(&identity(package))).collect())
}

impl<'a> Scope<'a> {
    fn new(node: Node, outer: Option<&'a Self>) -> Self {
        let mut properties = BTreeMap::new();
        for field in ["groupId", "artifactId", "version"].into_iter().filter(|_| outer.is_none()) {
            let inherited = child(node, "parent").and_then(|parent| value(parent, field));
            let own = value(node, field).or(inherited.clone());
            for (prefix, value) in [("project.parent", &inherited), ("project", &own), ("pom", &own)] {
                properties.extend(value.clone().map(|value| (format!("{prefix}.{field}"), value)));
            }
        }
        properties.extend(items(node, &["properties"]).map(|item| (item.tag_name().name().to_owned(), text(item))));
        let mut scope = Self { outer, properties, managed: BTreeMap::new() };
        scope.managed = managed(node).filter_map(|item| Some((scope.name(item), value(item, "version")?))).collect();
        scope
    }

    fn packages(&self, node: Node, place: &dyn Fn(Node) -> Range<usize>) -> Vec<Package> {
        let declared = items(node, &["dependencies"]).map(|dependency| (dependency, None));
        let all = declared.chain(managed(node).map(|dependency| (dependency, Some(ONLY_MANAGED))));
        all.filter_map(|(dependency, doubt)| {
            let name = self.name(dependency);
            let written = value(dependency, "version").or_else(|| self.find(|scope| scope.managed.get(&name)).cloned());
            if written.as_ref().is_some_and(|version| self.is_sibling(&name, version)) {
                return None;
            }
            let version = written.map(|version| self.expand(version)).filter(|_| !name.contains("${"));
            Some(Package { doubt, ..Package::new(&name, version.as_deref().and_then(pinned), place(dependency)) })
        })
        .collect()
    }

    /// Whether it is another module of the same build.
    fn is_sibling(&self, name: &str, version: &str) -> bool {
        version == "${project.version}" && name.starts_with(&self.expand("${project.groupId}:".to_owned()))
    }

    fn name(&self, dependency: Node) -> String {
        ["groupId", "artifactId"].map(|field| self.expand(value(dependency, field).unwrap_or_default())).join(":")
    }

    /// Stops at a property that is not known.
    fn expand(&self, mut value: String) -> String {
        for _ in 0..MAX_EXPANSIONS {
            let Some((before, rest)) = value.split_once("${") else { break };
            let Some((name, after)) = rest.split_once('}') else { break };
            match self.find(|scope| scope.properties.get(name)) {
                Some(known) if value.len() + known.len() <= MAX_VALUE_BYTES => value = [before, known, after].concat(),
                _ => break,
            }
        }
        value
    }

    fn find<'s>(&'s self, get: impl Fn(&'s Self) -> Option<&'s String>) -> Option<&'s String> {
        get(self).or_else(|| get(self.outer?))
    }
}

/// `[1.0]` is a range of one version.
fn pinned(version: &str) -> Option<&str> {
    let is_open = version.contains(['$', '@', ',']) || matches!(version, "LATEST" | "RELEASE");
    (!is_open).then(|| version.trim_matches(['[', ']']))
}

fn managed<'a, 'x>(node: Node<'a, 'x>) -> impl Iterator<Item = Node<'a, 'x>> {
    items(node, &["dependencyManagement", "dependencies"])
}

/// The elements in the one at the end of a path.
fn items<'a, 'x>(node: Node<'a, 'x>, path: &[&str]) -> impl Iterator<Item = Node<'a, 'x>> + use<'a, 'x> {
    let list = path.iter().try_fold(node, |node, name| child(node, name));
    list.into_iter().flat_map(|list| list.children()).filter(Node::is_element)
}

fn child<'a, 'x>(node: Node<'a, 'x>, name: &str) -> Option<Node<'a, 'x>> {
    node.children().find(|child| child.tag_name().name() == name)
}

fn value(node: Node, name: &str) -> Option<String> {
    child(node, name).map(text)
}

/// Without comments.
fn text(node: Node) -> String {
    node.children().filter(Node::is_text).filter_map(|part| part.text()).collect::<String>().trim().to_owned()
}
