//! Reads the package references of an MSBuild project, and the versions that a solution manages centrally.

use std::collections::{BTreeMap, BTreeSet};

use agentsec_sdk::{File, files};

use crate::ecosystem::Ecosystem;
use crate::lock::properties::Setting;
use crate::lock::{Format, Lock, Package};
use crate::paths;
use crate::tree::{Node, SyntaxError, xml};

pub const NAMES: &[&str] = &[
    "*.csproj",
    "*.fsproj",
    "*.vbproj",
    "Directory.Build.props",
    "Directory.Build.targets",
    "Directory.Packages.props",
];
/// MSBuild imports the nearest of each, before the project.
const IMPLICIT: [&str; 2] = ["Directory.Build.props", "Directory.Packages.props"];
const ITEMS: [&str; 3] = ["PackageReference", "PackageVersion", "GlobalPackageReference"];
const MAX_IMPORTS: usize = 64;

/// What a project and its imports define. Conditions are not evaluated. Names are in lower case.
#[derive(Default)]
struct Definitions {
    properties: BTreeMap<String, Setting>,
    /// The packages whose version is checked in another file.
    versioned: BTreeSet<String>,
    paths: BTreeSet<String>,
}

pub fn parse(file: &File) -> Result<Lock, SyntaxError> {
    let (root, mut known) = (xml::parse(file.text)?, Definitions::default());
    known.paths.insert(file.path.to_owned());
    IMPLICIT.iter().for_each(|name| known.import_nearest(paths::folder(file.path), name));
    known.add(file.path, &root);

    let locked = paths::read_beside(file.path, "packages.lock.json").unwrap_or_default();
    let locked = super::lock::parse(&File::new("", &locked)).unwrap_or_default().packages;
    let mut lock = Lock::default();
    for item in root.descendants().filter(|node| ITEMS.contains(&&*node.key)) {
        let written = item.field("VersionOverride").or(item.field("Version"));
        let version = written.map(|text| known.expand(text, file.path));
        // `Update` without a version only changes how a package is used.
        let names = item.field("Include").or(item.field("Update").filter(|_| written.is_some()));
        for name in
            known.expand(names.unwrap_or_default(), "").text.split(';').map(str::trim).filter(|it| !it.is_empty())
        {
            let package = Package::new(
                Ecosystem::NuGet,
                name,
                version.as_ref().and_then(|it| lowest(&it.text)),
                item.range.clone(),
            );
            let is_locked = |it: &Package| {
                it.name.eq_ignore_ascii_case(name) && (package.version.is_none() || it.version == package.version)
            };
            if locked.iter().any(is_locked) || (written.is_none() && known.versioned.contains(&package.key)) {
                continue;
            }
            let is_private = item.field("PrivateAssets").is_some_and(|assets| assets.eq_ignore_ascii_case("all"));
            lock.packages.push(Package {
                is_direct: (item.key != "PackageVersion").then_some(true),
                is_development: (is_private || item.key == "GlobalPackageReference").then_some(true),
                set_in: version.clone().map(|version| version.path).filter(|path| path != file.path),
                ..package
            });
        }
    }
    Ok(lock)
}

impl Definitions {
    fn import_nearest(&mut self, mut folder: &str, name: &str) {
        while !self.import(&format!("{folder}{name}")) && !folder.is_empty() {
            folder = paths::folder(&folder[..folder.len() - 1]);
        }
    }

    /// Says whether there is such a file.
    fn import(&mut self, path: &str) -> bool {
        let Ok(text) = files::read_text(path) else { return false };
        if self.paths.len() < MAX_IMPORTS && self.paths.insert(path.to_owned()) {
            self.add(path, &xml::parse(&text).unwrap_or_default());
        }
        true
    }

    fn add(&mut self, path: &str, project: &Node) {
        let is_scanned = Format::of(path).is_some();
        for node in project.descendants() {
            match &*node.key {
                "PropertyGroup" => self
                    .properties
                    .extend(node.items(&[]).map(|it| (it.key.to_lowercase(), Setting::new(&it.text, path)))),
                "Import" => self.follow(path, node.field("Project").unwrap_or_default()),
                key if is_scanned && ITEMS.contains(&key) && node.field("Version").is_some() => {
                    self.versioned.extend(node.field("Include").or(node.field("Update")).map(str::to_lowercase));
                }
                _ => {}
            }
        }
    }

    fn follow(&mut self, from: &str, import: &str) {
        let folder = paths::folder(from);
        match IMPLICIT.iter().find(|name| import.contains("FileAbove") && import.contains(*name)) {
            Some(_) if folder.is_empty() => {}
            Some(name) => self.import_nearest(paths::folder(&folder[..folder.len() - 1]), name),
            None => drop(
                paths::resolve(from, &import.replace("$(MSBuildThisFileDirectory)", "./")).map(|it| self.import(&it)),
            ),
        }
    }

    fn expand(&self, text: &str, path: &str) -> Setting {
        Setting::new(text, path).expand(["$(", ")"], |name| self.properties.get(&name.to_lowercase()))
    }
}

/// NuGet installs the lowest version that a range allows. A floating version has none.
fn lowest(range: &str) -> Option<&str> {
    let bound = range.split(',').next()?.trim_matches(['[', ']', ' ']);
    (!bound.contains(['(', '*', '$', '%', '@'])).then_some(bound)
}
