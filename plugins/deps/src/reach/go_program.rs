//! The files that a Go module's builds and tests are made of, for any platform: its own, and those of each package that
//! they import, from `vendor` or the module cache.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use agentsec_sdk::{File, files};

use super::go_imports::{self, Import};
use crate::lock::gomod::{self, Manifest, Source};
use crate::paths::{self, folder, glob_of};

/// The data grant for the folder that `go env GOMODCACHE` names.
pub const MODULES_GRANT: &str = "go-modules";
/// Of dependencies. What lies beyond them is missing.
const MAX_FILES: usize = 30_000;

#[derive(Default)]
pub struct Program {
    pub files: Vec<GoFile>,
    /// Where each imported dependency's files are among them.
    pub packages: BTreeMap<String, Range<usize>>,
    /// The imported packages whose source could not be read, and which may import anything.
    pub missing: BTreeSet<String>,
    /// The modules that code imports under the name that advisories know.
    pub modules: BTreeSet<String>,
    /// Whether it has code, and all of that could be read.
    pub is_whole: bool,
    /// A direct requirement that none of its files imports. The file that does may be one that git ignores.
    pub unused: Option<String>,
}

pub struct GoFile {
    pub path: String,
    pub origin: Origin,
    pub imports: Vec<Import>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Own,
    /// A dependency that the target holds.
    Target,
    Cache,
}

/// Finds the files of a package.
struct Finder<'a> {
    manifest: Manifest<'a>,
    path: &'a str,
    /// The target's files, by folder.
    folders: BTreeMap<String, Vec<String>>,
    /// The folders that are part of the module's own builds and tests.
    own: BTreeSet<String>,
    is_vendored: bool,
    /// By module, and then by folder within it. `None` if the cache was not granted.
    cached: Option<BTreeMap<String, BTreeMap<String, Vec<String>>>>,
}

impl Program {
    pub fn load(file: &File, has_modules: bool) -> Self {
        let mut finder = Finder::new(file, has_modules);
        let is_same = |it: &&gomod::Requirement| matches!(it.source, Source::Module { path, .. } if path == it.path);
        let modules = finder.manifest.requirements.iter().filter(is_same).map(|it| it.path.to_owned()).collect();
        let own = Vec::from_iter(finder.own.iter().flat_map(|within| finder.folders[within].clone()));
        let mut program = Self { modules, ..Self::default() };
        program.is_whole = !own.is_empty() && program.add(own, Origin::Own);
        let imports = program.files.iter().flat_map(|file| &file.imports).map(|import| import.path.as_str());
        let imports: BTreeSet<_> = imports.chain(finder.manifest.tools.iter().copied()).collect();
        let mut direct = finder.manifest.requirements.iter().filter(|it| it.is_direct).map(|it| it.path);
        program.unused = direct.find(|path| !imports.iter().any(|it| below(it, path).is_some())).map(str::to_owned);

        let mut pending: Vec<_> = finder.manifest.tools.iter().map(|tool| tool.to_string()).collect();
        let (mut seen, mut followed, limit) = (BTreeSet::new(), 0, program.files.len() + MAX_FILES);
        loop {
            pending.extend(program.files[followed..].iter().flat_map(|file| &file.imports).map(|it| it.path.clone()));
            followed = program.files.len();
            let Some(package) = pending.pop() else { return program };
            if seen.insert(package.clone()) {
                let found = finder.package(&package).filter(|_| followed < limit);
                if found.is_some_and(|(paths, origin)| program.add(paths, origin)) {
                    program.packages.insert(package, followed..program.files.len());
                } else {
                    program.missing.insert(package);
                }
            }
        }
    }

    /// Says whether all could be read.
    fn add(&mut self, paths: Vec<String>, origin: Origin) -> bool {
        let wanted = self.files.len() + paths.len();
        self.files.extend(paths.into_iter().filter_map(|path| {
            let file = GoFile { path, origin, imports: Vec::new() };
            Some(GoFile { imports: go_imports::read(&file.text()?)?, ..file })
        }));
        self.files.len() == wanted
    }
}

impl GoFile {
    pub fn text(&self) -> Option<String> {
        match self.origin {
            Origin::Cache => files::read_data_text(MODULES_GRANT, &self.path).ok(),
            Origin::Own | Origin::Target => files::read_text(&self.path).ok(),
        }
    }
}

impl<'a> Finder<'a> {
    fn new(file: &File<'a>, has_modules: bool) -> Self {
        let folders = by_folder(paths::find("", "**/*.go"), |path| Some(folder(path)));
        Self {
            manifest: gomod::read(file.text).unwrap_or_default(),
            path: file.path,
            own: own_folders(folder(file.path), folders.keys()),
            folders,
            is_vendored: paths::read_beside(file.path, "vendor/modules.txt").is_some(),
            cached: has_modules.then(BTreeMap::new),
        }
    }

    /// Its files that are not in the program yet. `None` if they are not to be had.
    fn package(&mut self, package: &str) -> Option<(Vec<String>, Origin)> {
        let root = folder(self.path);
        let in_target = |within: &str| Some((without_tests(self.folders.get(within)?), Origin::Target));
        let required = self.manifest.requirements.iter().filter_map(|it| Some((it.source, below(package, it.path)?)));
        let required = required.min_by_key(|(_, inner)| inner.len());
        let own = below(package, self.manifest.module)
            .filter(|own| required.as_ref().is_none_or(|it| own.len() < it.1.len()));
        match (own, required) {
            (Some(inner), _) if self.own.contains(&format!("{root}{inner}")) => Some((Vec::new(), Origin::Own)),
            // It is in `testdata` or another module of a workspace, or else is generated code that is not here.
            (Some(inner), _) => in_target(&format!("{root}{inner}")),
            // The standard library imports no module.
            (_, None) if !package.split('/').next()?.contains('.') => Some((Vec::new(), Origin::Own)),
            _ if self.is_vendored => in_target(&format!("{root}vendor/{package}/")),
            (_, None) => None,
            (_, Some((Source::Folder(path), inner))) => {
                let within = paths::resolve(self.path, &format!("{path}/{inner}"))?;
                in_target(&if within.is_empty() { within } else { within + "/" })
            }
            (_, Some((Source::Module { path, version }, inner))) => {
                let name = cache_name(&format!("{path}@{version}/"));
                let list = || {
                    let listed = files::glob_data(MODULES_GRANT, &format!("**/{}**/*.go", glob_of(&name)));
                    let listed = listed.unwrap_or_default().into_iter().map(|(path, _)| path);
                    by_folder(listed, |path| Some(folder(path.split_once(&name)?.1)))
                };
                let folders = self.cached.as_mut()?.entry(name.clone()).or_insert_with(list);
                Some((without_tests(folders.get(&inner)?), Origin::Cache))
            }
        }
    }
}

/// Without those of nested modules, and those that Go itself passes over.
fn own_folders<'f>(root: &str, folders: impl Iterator<Item = &'f String>) -> BTreeSet<String> {
    let nested = paths::find(root, "*/**/go.mod");
    let is_own = |within: &&String| {
        let Some(inner) = within.strip_prefix(root) else { return false };
        !inner.starts_with("vendor/")
            && !inner.split('/').any(|part| part == "testdata" || part == "node_modules")
            && !nested.iter().any(|module| within.starts_with(folder(module)))
    };
    folders.filter(is_own).cloned().collect()
}

/// A package's folder within a module, with its last `/`.
pub fn below(package: &str, module: &str) -> Option<String> {
    let rest = package.strip_prefix(module)?;
    if rest.is_empty() { Some(String::new()) } else { Some(format!("{}/", rest.strip_prefix('/')?)) }
}

fn by_folder(
    paths: impl IntoIterator<Item = String>,
    folder: impl Fn(&str) -> Option<&str>,
) -> BTreeMap<String, Vec<String>> {
    let mut folders = BTreeMap::<_, Vec<_>>::new();
    for path in paths {
        if let Some(within) = folder(&path).map(str::to_owned) {
            folders.entry(within).or_default().push(path);
        }
    }
    folders
}

fn without_tests(paths: &[String]) -> Vec<String> {
    paths.iter().filter(|path| !path.ends_with("_test.go")).cloned().collect()
}

/// The cache spells `A` as `!a`.
fn cache_name(name: &str) -> String {
    let spell = |c: char| if c.is_ascii_uppercase() { format!("!{}", c.to_ascii_lowercase()) } else { c.to_string() };
    name.chars().map(spell).collect()
}
