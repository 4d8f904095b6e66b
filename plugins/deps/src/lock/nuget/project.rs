//! Reads the package references of an MSBuild project, and the versions that a solution manages centrally.

use std::collections::{BTreeMap, BTreeSet};

use agentsec_formats::value::{Node, SyntaxError, xml};
use agentsec_sdk::{File, files};

use crate::ecosystem::Ecosystem;
use crate::lock::properties::Setting;
use crate::lock::{Format, Lock, Package};
use crate::paths;

pub const NAMES: &[&str] = &["*.csproj", "*.fsproj", "*.vbproj", "*.props", "*.targets"];
/// MSBuild imports the nearest of each, before the project.
const IMPLICIT: [&str; 2] = ["Directory.Build.props", "Directory.Packages.props"];
const ITEMS: [&str; 3] = ["PackageReference", "PackageVersion", "GlobalPackageReference"];
const MAX_IMPORTS: usize = 64;
/// Of the values that one property takes under different conditions.
const MAX_ALTERNATIVES: usize = 16;

/// What a project and its imports define. Conditions are not evaluated. Names are in lower case.
#[derive(Default)]
struct Definitions {
    /// Each value that a property may have.
    properties: BTreeMap<String, Vec<Setting>>,
    /// The packages whose version is checked in another file.
    versioned: BTreeSet<String>,
    paths: BTreeSet<String>,
}

pub fn parse(file: &File) -> Result<Lock, SyntaxError> {
    // Other programs name their files so too.
    let name = file.name().to_ascii_lowercase();
    if !name.ends_with("proj") && !name.starts_with("directory.") && !ITEMS.iter().any(|it| file.text.contains(it)) {
        return Ok(Lock::default());
    }
    let (root, mut known) = (xml::parse(file.text)?, Definitions::default());
    known.paths.insert(file.path.to_owned());
    IMPLICIT.iter().for_each(|name| known.import_nearest(paths::folder(file.path), name, false));
    known.add(file.path, &root, false);
    known.import_nearest(paths::folder(file.path), "Directory.Build.targets", false);

    let locked = paths::read_beside(file.path, "packages.lock.json").unwrap_or_default();
    let locked = super::lock::parse(&File::new("", &locked)).unwrap_or_default().packages;
    let mut lock = Lock::default();
    for item in root.descendants().filter(|node| ITEMS.contains(&&*node.key)) {
        let written = item.field("VersionOverride").or(item.field("Version"));
        let versions = written.map_or(vec![None], |text| known.expand(text, file.path).into_iter().map(Some).collect());
        // `Update` without a version only changes how a package is used.
        let names = item.field("Include").or(item.field("Update").filter(|_| written.is_some()));
        let names = known.expand(names.unwrap_or_default(), "");
        let names = names.iter().flat_map(|list| list.text.split(';')).map(str::trim).filter(|it| !it.is_empty());
        for (name, version) in names.flat_map(|name| versions.iter().map(move |version| (name, version))) {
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
    fn import_nearest(&mut self, mut folder: &str, name: &str, is_conditional: bool) {
        while !self.import(&format!("{folder}{name}"), is_conditional) && !folder.is_empty() {
            folder = paths::folder(&folder[..folder.len() - 1]);
        }
    }

    /// Says whether there is such a file.
    fn import(&mut self, path: &str, is_conditional: bool) -> bool {
        let Ok(text) = files::read_text(path) else { return false };
        if self.paths.len() < MAX_IMPORTS && self.paths.insert(path.to_owned()) {
            self.add(path, &xml::parse(&text).unwrap_or_default(), is_conditional);
        }
        true
    }

    fn add(&mut self, path: &str, project: &Node, is_conditional: bool) {
        // Not by recursion, since each import would add its depth.
        let mut pending = vec![(project, is_conditional)];
        while let Some((node, is_conditional)) = pending.pop() {
            let is_conditional = is_conditional || node.key == "Otherwise" || has_condition(node);
            match &*node.key {
                "PropertyGroup" => node.children_at(&[]).for_each(|property| self.set(path, property, is_conditional)),
                "Import" => self.follow(path, node.field("Project").unwrap_or_default(), is_conditional),
                key if ITEMS.contains(&key) && node.field("Version").is_some() && Format::of(path).is_some() => {
                    self.versioned.extend(node.field("Include").or(node.field("Update")).map(str::to_lowercase));
                }
                _ => pending.extend(node.children.iter().rev().map(|child| (child, is_conditional))),
            }
        }
    }

    fn set(&mut self, path: &str, property: &Node, is_conditional: bool) {
        let name = property.key.to_lowercase();
        let condition = property.field("Condition").unwrap_or_default().replace(' ', "").to_lowercase();
        let is_default = condition == format!("'$({name})'==''");
        let values = self.properties.entry(name).or_default();
        if !is_conditional && !has_condition(property) {
            values.clear();
        }
        if values.is_empty() || !is_default {
            values.push(Setting::new(&property.text, path));
        }
    }

    fn follow(&mut self, from: &str, import: &str, is_conditional: bool) {
        let folder = paths::folder(from);
        match IMPLICIT.iter().find(|name| import.contains("FileAbove") && import.contains(*name)) {
            Some(_) if folder.is_empty() => {}
            Some(name) => self.import_nearest(paths::folder(&folder[..folder.len() - 1]), name, is_conditional),
            None => {
                if let Some(path) = paths::resolve(from, &import.replace("$(MSBuildThisFileDirectory)", "./")) {
                    self.import(&path, is_conditional);
                }
            }
        }
    }

    /// With the first value of each property, then with the second, and so on.
    fn expand(&self, text: &str, path: &str) -> Vec<Setting> {
        let value =
            |name: &str, nth: usize| self.properties.get(&name.to_lowercase())?.iter().take(nth + 1).next_back();
        let all =
            (0..MAX_ALTERNATIVES).map(|nth| Setting::new(text, path).expand(["$(", ")"], |name| value(name, nth)));
        let mut seen = BTreeSet::new();
        all.filter(|setting| seen.insert(setting.text.clone())).collect()
    }
}

/// That an imported file exists is known once it is read.
fn has_condition(node: &Node) -> bool {
    node.field("Condition").is_some_and(|it| !(node.key == "Import" && it.starts_with("Exists(") && !it.contains('=')))
}

/// NuGet installs the lowest version that a range allows. A floating version has none.
fn lowest(range: &str) -> Option<&str> {
    let bound = range.split(',').next()?.trim_matches(['[', ']', ' ']);
    (!bound.contains(['(', '*', '$', '%', '@'])).then_some(bound)
}
