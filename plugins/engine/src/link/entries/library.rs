//! The functions that a library offers its users. A package is a library if it is published, and serves no route.

use std::collections::BTreeSet;

use agentsec_sdk::files;
use serde_json::Value;

use super::{Entries, Route};
use crate::facts::{Key, MODULE};
use crate::link::locate::{Location, folder};
use crate::link::{Env, FileId, Object, Ref, Resolver};
use crate::syntax::languages::Modules;

/// Nobody imports what is in one of these.
const PRIVATE_FOLDERS: [&str; 12] =
    ["internal", "cmd", "scripts", "script", "tools", "docs", "doc", "bin", "build", "vendor", "benchmarks", "hack"];
/// Limit on the nesting of the objects that a package exports.
const MAX_DEPTH: usize = 3;

/// The `candidates` that are part of a library's public API.
pub fn public_functions(
    resolver: &Resolver,
    entries: &Entries,
    candidates: impl FnOnce() -> BTreeSet<Ref>,
) -> Vec<Ref> {
    let codebase = resolver.codebase;
    let glob = match codebase.modules() {
        Modules::Python => "**/{setup.py,setup.cfg,pyproject.toml}",
        Modules::Script => "**/package.json",
        Modules::Go => "**/go.mod",
        Modules::Java => "**/{pom.xml,build.gradle,build.gradle.kts}",
        Modules::Php => "**/composer.json",
        Modules::Ruby => "**/*.gemspec",
        _ => return Vec::new(),
    };
    let mut manifests = files::glob(glob).unwrap_or_default();
    manifests.retain(|path| !path.contains("node_modules/"));
    let package_of = |file: FileId| {
        let above = manifests.iter().map(|path| folder(path)).filter(|root| codebase.path(file).starts_with(root));
        above.max_by_key(|root| root.len())
    };
    let is_served = |route: &Route| {
        let is_shown =
            codebase.path(route.handler.0).split('/').any(|name| matches!(name, "doc" | "docs" | "benchmarks"));
        !is_shown && !matches!(route.method.as_str(), "QUEUE" | "EVENT")
    };
    let served: BTreeSet<_> =
        entries.routes.iter().filter(|route| is_served(route)).map(|route| route.handler.0).collect();
    let applications: BTreeSet<_> = served.into_iter().filter_map(package_of).collect();
    let libraries: BTreeSet<_> =
        manifests.iter().map(|path| folder(path)).filter(|root| !applications.contains(root)).collect();
    if libraries.is_empty() {
        return Vec::new();
    }
    let mut exported = Exports { resolver, functions: BTreeSet::new(), seen: BTreeSet::new() };
    libraries.iter().filter(|_| resolver.is(Modules::Script)).for_each(|root| exported.add_package(root));
    let is_public = |&at: &Ref| {
        let (function, path) = (codebase.function(at), codebase.path(at.file));
        let is_hidden = |name: &str| PRIVATE_FOLDERS.contains(&name) || name.starts_with('_') && name != "__init__.py";
        let is_outermost = function.class.is_some() || function.parent == MODULE;
        let package = package_of(at.file).filter(|root| libraries.contains(root));
        match package {
            _ if resolver.is(Modules::Script) => exported.functions.contains(&at) && function.is_public,
            Some(root) => {
                function.is_public
                    && is_outermost
                    && !function.is_anonymous
                    && !path[root.len()..].split('/').any(is_hidden)
            }
            None => false,
        }
    };
    candidates().into_iter().filter(is_public).collect()
}

struct Exports<'a> {
    resolver: &'a Resolver<'a>,
    functions: BTreeSet<Ref>,
    seen: BTreeSet<Object>,
}

impl Exports<'_> {
    fn add_package(&mut self, root: &str) {
        let text = files::read_text(&format!("{root}package.json")).unwrap_or_default();
        let manifest: Value = serde_json::from_str(&text).unwrap_or_default();
        let importer = format!("{root}package.json");
        let main = self.resolver.codebase.locator.locate_from(
            Modules::Script,
            &importer,
            manifest["name"].as_str().unwrap_or("."),
        );
        if let Some(main @ Location::File(_)) = main.filter(|_| manifest["private"] != true) {
            self.add(self.resolver.at_location(main), 0);
        }
    }

    fn add(&mut self, objects: Vec<Object>, depth: usize) {
        let resolver = self.resolver;
        for object in objects.into_iter().filter(|_| depth <= MAX_DEPTH) {
            if !self.seen.insert(object) {
                continue;
            }
            let inner = match object {
                Object::Function(callable) => {
                    self.functions.insert(callable.function);
                    resolver.results(callable)
                }
                Object::Module(file) => {
                    let body = resolver.codebase.body(file);
                    let exported =
                        body.exported.iter().flat_map(|&id| resolver.of_variable(Ref { file, id }, Env::NONE).to_vec());
                    let others = body.exports.iter().map(|&(_, value)| value).chain(body.wildcards.iter().copied());
                    let all = exported.chain(resolver.union(file, others, Env::NONE)).collect();
                    self.add(all, depth);
                    continue;
                }
                Object::Class(class) | Object::Instance(class) | Object::Exact(class) => {
                    let members = resolver
                        .lineage(class)
                        .classes
                        .iter()
                        .flat_map(|&own| resolver.table(own).to_vec())
                        .collect::<Vec<_>>();
                    let members =
                        members.into_iter().flat_map(|(_, value)| resolver.objects(value, Env::NONE).to_vec());
                    members.filter(|it| it.callable().is_some()).collect()
                }
                Object::Literal(..) | Object::Holder(_) => resolver.member(object, Key::NONE).to_vec(),
                _ => Vec::new(),
            };
            self.add(inner, depth + 1);
        }
    }
}
