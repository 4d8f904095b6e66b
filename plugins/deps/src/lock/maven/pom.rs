//! Reads the dependencies that a `pom.xml` declares, with what it, its parents and its BOMs say of their versions.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::rc::Rc;

use agentsec_formats::value::{Node, SyntaxError, xml};
use agentsec_sdk::File;

use super::pinned;
use super::repository::{Pom, Poms};
use crate::ecosystem::Ecosystem;
use crate::lock::properties::Setting;
use crate::lock::{Caveat, Lock, Package, with_version};

const DECLARED: &[&str] = &["dependencies"];
const MANAGED: &[&str] = &["dependencyManagement", "dependencies"];

/// With the path of the pom that has it.
type Profile<'a> = (&'a String, &'a Node<'a>);

/// What holds in a project, or in one of its profiles.
struct Scope<'a> {
    poms: &'a Poms,
    path: String,
    properties: BTreeMap<String, Setting>,
    /// Versions by package, with their properties filled in.
    managed: BTreeMap<String, Setting>,
}

pub fn parse(file: &File, poms: &Poms) -> Result<Lock, SyntaxError> {
    let project = xml::parse(file.text)?;
    if project.key != "project" {
        return Err(SyntaxError::new(project.range.start, "expected `<project>`"));
    }
    let pom = Pom::new(file.path, project);
    let scope_of = |pom: &Rc<Pom>, profile: Option<Profile>| Scope::new(poms, pom, profile, &mut BTreeSet::new());
    let scope = scope_of(&pom, None);
    let mut packages = scope.packages(file, &pom.project);
    for profile in pom.project.children_at(&["profiles"]) {
        packages.extend(scope_of(&pom, Some((&pom.path, profile))).packages(file, profile));
    }
    // A profile, here or in a parent, may give the project's own dependencies other versions.
    let mut seen: BTreeSet<_> = packages.iter().map(identity).collect();
    let lineage = poms.lineage(&pom);
    let profiles =
        lineage.iter().flat_map(|it| it.project.children_at(&["profiles"]).map(|profile| (&it.path, profile)));
    for profile in profiles.filter(|(_, it)| it.get("properties").or(it.get("dependencyManagement")).is_some()) {
        let varied = scope_of(&pom, Some(profile)).packages(file, &pom.project);
        packages.extend(varied.into_iter().filter(|it| it.version.is_some() && seen.insert(identity(it))));
    }
    // A parent's dependency is checked in the parent, unless this module gives it another version.
    if let (Some(reference), [_, parents @ ..]) = (pom.project.get("parent"), &lineage[..])
        && let Some(above) = parents.first().map(|parent| scope_of(parent, None))
    {
        for (path, dependency) in
            parents.iter().flat_map(|it| it.project.children_at(DECLARED).map(|node| (&it.path, node)))
        {
            let in_scope = |scope: &Scope| scope.package(dependency, path, place(file, reference));
            let theirs = in_scope(&above).and_then(|package| package.version);
            let is_own =
                |package: &Package| packages.iter().any(|own| own.name == package.name && own.caveat.is_none());
            let changed = in_scope(&scope).filter(|package| package.version != theirs && !is_own(package));
            packages.extend(changed);
        }
    }
    let used: BTreeSet<_> = packages.iter().filter(|package| package.caveat.is_none()).map(identity).collect();
    Ok(packages.into_iter().filter(|package| package.caveat.is_none() || !used.contains(&identity(package))).collect())
}

impl<'a> Scope<'a> {
    /// `imported` has the paths of the BOMs that are already in, so that a cycle ends.
    fn new(poms: &'a Poms, pom: &Rc<Pom>, profile: Option<Profile>, imported: &mut BTreeSet<String>) -> Self {
        let lineage = poms.lineage(pom);
        let nearest_first: Vec<_> =
            (profile.into_iter()).chain(lineage.iter().map(|pom| (&pom.path, &pom.project))).collect();
        let mut scope = Self { poms, path: pom.path.clone(), properties: BTreeMap::new(), managed: BTreeMap::new() };
        for field in ["groupId", "artifactId", "version"] {
            let (own, inherited) = (pom.field(field), pom.project.get("parent").and_then(|it| it.get_text(field)));
            for (prefix, value) in
                [("project.parent", inherited), ("parent", inherited), ("project", own), ("pom", own)]
            {
                scope.properties.extend(value.map(|text| (format!("{prefix}.{field}"), Setting::new(text, &pom.path))));
            }
        }
        for (path, node) in nearest_first.iter().rev() {
            let own =
                node.children_at(&["properties"]).map(|item| (item.key.to_string(), Setting::new(&item.text, path)));
            scope.properties.extend(own);
        }
        let mut boms = Vec::new();
        for (path, entry) in
            nearest_first.iter().flat_map(|(path, node)| node.children_at(MANAGED).map(move |it| (path, it)))
        {
            let Some(version) = entry.get_text("version").map(|text| scope.expand(text, path)) else { continue };
            let name = scope.name(entry);
            if entry.get_text("scope") == Some("import") {
                boms.extend(poms.module(&name, &version.text, &pom.path));
            }
            scope.managed.entry(name).or_insert(version);
        }
        for bom in boms {
            if imported.insert(bom.path.clone()) {
                let mut theirs = Self::new(poms, &bom, None, imported).managed;
                theirs.append(&mut scope.managed);
                scope.managed = theirs;
            }
        }
        scope
    }

    fn packages(&self, file: &File, node: &Node) -> Vec<Package> {
        let own = |dependency| self.package(dependency, &self.path, place(file, dependency));
        let only_managed =
            |it| Package { caveat: Some(Caveat::OnlyManaged), is_direct: None, is_development: None, ..it };
        node.children_at(DECLARED)
            .filter_map(own)
            .chain(node.children_at(MANAGED).filter_map(own).map(only_managed))
            .collect()
    }

    /// `None` for another module of the same build. `path` is the file that declares it.
    fn package(&self, dependency: &Node, path: &str, range: Range<usize>) -> Option<Package> {
        let (name, written) = (self.name(dependency), dependency.get_text("version"));
        let version = written.map(|text| self.expand(text, path)).or_else(|| self.managed.get(&name).cloned());
        let is_own_release =
            written == Some("${project.version}") && name.starts_with(&self.expand("${project.groupId}:", path).text);
        if is_own_release || version.as_ref().is_some_and(|it| self.poms.module(&name, &it.text, &self.path).is_some())
        {
            return None;
        }
        let version = version.filter(|_| !name.contains("${"));
        let package = Package::new(Ecosystem::Maven, &name, version.as_ref().and_then(|it| pinned(&it.text)), range);
        let set_in = version.map(|version| version.path).filter(|path| *path != self.path);
        let is_development = dependency.get_text("scope").map(|scope| scope == "test");
        Some(Package { set_in, ..package.direct(true).development(is_development) })
    }

    fn name(&self, dependency: &Node) -> String {
        let field = |field| self.expand(dependency.get_text(field).unwrap_or_default(), "").text;
        ["groupId", "artifactId"].map(field).join(":")
    }

    fn expand(&self, text: &str, path: &str) -> Setting {
        Setting::new(text, path).expand(["${", "}"], |name| self.properties.get(name))
    }
}

fn identity(package: &Package) -> (String, Option<String>) {
    (package.name.clone(), package.version.clone())
}

fn place(file: &File, dependency: &Node) -> Range<usize> {
    let name = dependency.get("artifactId").unwrap_or(dependency);
    with_version(file, name.range.clone(), dependency.get("version").map(|version| version.range.clone()))
}
