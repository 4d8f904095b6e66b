//! Python's packages are folders, and its modules files.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::{FolderId, Location, folder, folders_above, nearness};
use crate::facts::Key;
use crate::link::FileId;

#[derive(Default)]
pub struct Packages {
    folders: FxHashMap<String, FolderId>,
    entries: FxHashMap<(FolderId, Key), Location>,
    /// The top-level packages, by name.
    outermost: FxHashMap<Key, Vec<String>>,
}

impl Packages {
    pub(super) fn of(paths: &[Cow<str>]) -> Self {
        let mut all = Self::default();
        for (file, path) in (0..).zip(paths) {
            let parent = all.add_folder(folder(path));
            if let Some(stem) = path[folder(path).len()..].strip_suffix(".py") {
                all.entries.entry((parent, Key::named(stem))).or_insert(Location::File(file));
            }
        }
        for own in paths.iter().filter_map(|path| path.strip_suffix("/__init__.py").map(|own| &path[..=own.len()])) {
            let (parent, name) = split(own);
            all.entries.insert((all.folders[parent], name), Location::Folder(all.folders[own]));
            if !all.is_package(parent) {
                all.outermost.entry(name).or_default().push(own.to_owned());
            }
        }
        all
    }

    /// Resolves `a.b` from any folder above the importer or its `src`, and `..a` relative to the importer.
    pub(super) fn locate(&self, from: &str, name: &str) -> Option<Location> {
        let relative = name.trim_start_matches('.');
        let mut parts = relative.split('.').filter(|part| !part.is_empty()).map(Key::named);
        let start = match name.len() - relative.len() {
            0 => self.top_level(from, parts.next()?)?,
            dots => Location::Folder(*self.folders.get(folders_above(from).nth(dots - 1)?)?),
        };
        parts.try_fold(
            start,
            |outer, part| if let Location::Folder(outer) = outer { self.entry(outer, part) } else { None },
        )
    }

    pub fn entry(&self, folder: FolderId, name: Key) -> Option<Location> {
        self.entries.get(&(folder, name)).copied()
    }

    pub fn initializer(&self, folder: FolderId) -> Option<FileId> {
        if let Location::File(file) = self.entry(folder, Key::named("__init__"))? { Some(file) } else { None }
    }

    fn top_level(&self, from: &str, name: Key) -> Option<Location> {
        let find = |root: &str| self.entry(*self.folders.get(root)?, name);
        // Sibling modules in a package cannot be imported by bare name, so they shadow no library.
        let mut roots = folders_above(from).filter(|root| root.is_empty() || !self.is_package(root));
        let near = roots.find_map(|root| find(root).or_else(|| find(&format!("{root}src/"))));
        let is_bare = matches!(near, Some(Location::Folder(folder)) if self.initializer(folder).is_none());
        // In a monorepo, the package may belong to a sibling project that is installed with this one.
        let is_installed = |own: &&String| folders_above(own).skip(1).take(2).any(|above| is_project(above, own));
        let installed = || self.outermost.get(&name)?.iter().filter(is_installed).max_by_key(|own| nearness(own, from));
        near.filter(|_| !is_bare).or_else(|| Some(Location::Folder(self.folders[installed()?.as_str()]))).or(near)
    }

    fn is_package(&self, folder: &str) -> bool {
        self.folders.get(folder).is_some_and(|&folder| self.initializer(folder).is_some())
    }

    fn add_folder(&mut self, path: &str) -> FolderId {
        if let Some(&known) = self.folders.get(path) {
            return known;
        }
        let id = self.folders.len() as FolderId;
        self.folders.insert(path.to_owned(), id);
        if !path.is_empty() {
            let (parent, name) = split(path);
            let parent = self.add_folder(parent);
            self.entries.entry((parent, name)).or_insert(Location::Folder(id));
        }
        id
    }
}

/// A folder's parent, and its own name.
fn split(path: &str) -> (&str, Key) {
    let bare = path.trim_end_matches('/');
    (folder(bare), Key::named(&bare[folder(bare).len()..]))
}

/// Whether `above` is where a project keeps `package`: its `src`, or a folder with a manifest.
fn is_project(above: &str, package: &str) -> bool {
    let has = |name: &str| agentsec_sdk::files::read_text(&format!("{above}{name}")).is_ok();
    above.ends_with("src/") && split(package).0 == above || has("pyproject.toml") || has("setup.py")
}
