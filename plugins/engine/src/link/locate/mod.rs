//! Finds the file or the folder that an import names, by each language's conventions.

mod go;
mod python;
mod script;

use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};

use agentsec_sdk::files;
use rustc_hash::FxHashMap;

use super::FileId;
use crate::syntax::languages::Modules;

pub type FolderId = u32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Location {
    File(FileId),
    /// A Python package.
    Folder(FolderId),
    /// A Go package, by its first file.
    Package(FileId),
}

#[derive(Default)]
pub struct Locator<'a> {
    /// Sorted.
    paths: Vec<Cow<'a, str>>,
    /// Memoised results, by the importer's folder and the imported name.
    known: RefCell<FxHashMap<String, Option<Location>>>,
    python: OnceCell<python::Packages>,
    script: OnceCell<script::Manifests>,
    go: OnceCell<go::Manifests>,
}

impl<'a> Locator<'a> {
    pub fn new(paths: Vec<&'a str>) -> Self {
        Self { paths: paths.into_iter().map(Cow::from).collect(), ..Self::default() }
    }

    /// A locator that owns its paths, which must be sorted.
    pub fn owning(paths: impl Iterator<Item = String>) -> Self {
        Self { paths: paths.map(Cow::from).collect(), ..Self::default() }
    }

    pub fn path(&self, file: FileId) -> &str {
        &self.paths[file as usize]
    }

    /// `None` if it is no part of the project.
    pub fn locate(&self, modules: Modules, importer: FileId, name: &str) -> Option<Location> {
        self.locate_from(modules, self.path(importer), name)
    }

    /// As [`Self::locate`], for an importer that need not be among the paths.
    pub fn locate_from(&self, modules: Modules, importer: &str, name: &str) -> Option<Location> {
        let from = folder(importer);
        *self.known.borrow_mut().entry([from, name].join("\0")).or_insert_with(|| match modules {
            Modules::Python => self.packages().locate(from, name),
            Modules::Script => {
                self.script.get_or_init(script::Manifests::read).locate(self, from, name).map(Location::File)
            }
            Modules::Go => self.go.get_or_init(go::Manifests::read).locate(self, from, name).map(Location::Package),
            Modules::Php | Modules::Ruby => {
                let find = |root, ending| self.find(&(join(root, name)? + ending));
                [(from, ""), (from, ".rb"), ("", "")]
                    .into_iter()
                    .find_map(|(root, ending)| find(root, ending))
                    .map(Location::File)
            }
            _ => None,
        })
    }

    pub fn packages(&self) -> &python::Packages {
        self.python.get_or_init(|| python::Packages::of(&self.paths))
    }

    /// The files that run when a location is imported.
    pub fn files_of(&self, location: Location) -> Vec<FileId> {
        match location {
            Location::File(file) => vec![file],
            Location::Folder(folder) => Vec::from_iter(self.packages().initializer(folder)),
            Location::Package(first) => {
                let own = self.within(folder(self.path(first)));
                own.filter(|&file| !self.path(file).ends_with("_test.go")).collect()
            }
        }
    }

    fn find(&self, path: &str) -> Option<FileId> {
        self.paths.binary_search_by(|known| (**known).cmp(path)).ok().map(|index| index as FileId)
    }

    /// The files directly in a folder, whose path ends in `/` or is empty.
    fn within(&self, folder: &str) -> impl Iterator<Item = FileId> {
        self.starting_with(folder).filter(|(_, path)| !path[folder.len()..].contains('/')).map(|(file, _)| file)
    }

    fn starting_with(&self, prefix: &str) -> impl Iterator<Item = (FileId, &str)> {
        let start = self.paths.partition_point(|path| &**path < prefix);
        let paths = self.paths[start..].iter().map(|path| &**path).take_while(move |path| path.starts_with(prefix));
        (start as FileId..).zip(paths)
    }
}

/// Each manifest's path and text. One that cannot be read leaves its imports unresolved.
fn manifests(glob: &str) -> impl Iterator<Item = (String, String)> + use<> {
    let mut paths = files::glob(glob).unwrap_or_default();
    paths.retain(|path| !path.split('/').any(|part| part == "node_modules"));
    paths.sort();
    paths.into_iter().filter_map(|path| Some(files::read_text(&path).ok()?).map(|text| (path, text)))
}

/// A path's folder, with the trailing `/`.
pub fn folder(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |slash| slash + 1)]
}

/// The folder itself first, and the root last.
fn folders_above(start: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(start), |own| own.strip_suffix('/').map(folder))
}

/// The length of the common prefix of two paths.
fn nearness(one: &str, other: &str) -> usize {
    one.bytes().zip(other.bytes()).take_while(|(left, right)| left == right).count()
}

/// Joins and normalises two paths. `None` if the result is outside the scanned folder.
fn join(root: &str, relative: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in root.split('/').chain(relative.split('/')) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}
