//! Finds the files that no import names: the rest of a Go package, a class's own file, and those that mention a word.

use std::cmp::Reverse;

use memchr::memmem;
use rustc_hash::FxHashMap;

use super::{Code, MAX_BYTES_PARSED, MAX_BYTES_READ, Project, name, sorted_paths};
use crate::syntax::languages::{LanguageId, Modules};

/// A search for a word reads this many of the nearest files, and parses this many of those that have it.
const MAX_FILES_SEARCHED: usize = 256;
const MAX_FILES_PARSED: usize = 8;

/// The files of a Go package that declare each name at their top level.
pub(super) type Declarations<'a> = FxHashMap<&'a str, Vec<&'a str>>;

impl<'a> Project<'a> {
    /// The file of `user` first, and then the nearest others in its language.
    pub fn files_that_mention(&self, user: Code<'a>, words: &[&str]) -> impl Iterator<Item = Code<'a>> {
        let own = user.document.path;
        let mut others: Vec<_> = self.kin(user).filter(|&path| path != own && !is_test(path)).collect();
        others.sort_by_key(|path| Reverse(shared_folders(own, path)));
        // Leave half of each byte limit for following calls from the files that are found.
        let has_room =
            |_: &&str| self.bytes.read.get() < MAX_BYTES_READ / 2 && self.bytes.parsed.get() < MAX_BYTES_PARSED / 2;
        let mentions = move |path: &&'a str| {
            let text = self.text(path).unwrap_or_default().as_bytes();
            words.iter().any(|word| memmem::find(text, word.as_bytes()).is_some())
        };
        let found = others.into_iter().take(MAX_FILES_SEARCHED).take_while(has_room).filter(mentions);
        std::iter::once(own).chain(found.take(MAX_FILES_PARSED)).filter_map(|path| self.open(path))
    }

    /// The nearest file that is named after a class, or after a Rust module.
    pub(super) fn file_named(&self, user: Code<'a>, stem: &str) -> Option<&'a str> {
        let by_stem = self.library.by_stem.get_or_init(|| {
            let mut by_stem = FxHashMap::<_, Vec<_>>::default();
            for path in self.library.paths.get_or_init(sorted_paths) {
                let file = path.strip_suffix("/mod.rs").unwrap_or(path);
                by_stem
                    .entry(name(file).split('.').next().unwrap_or_default().to_owned())
                    .or_default()
                    .push(path.clone());
            }
            by_stem
        });
        let candidates = by_stem.get(stem)?.iter().filter(|path| is_kin(user, path));
        candidates.min_by_key(|path| Reverse(shared_folders(user.document.path, path))).map(String::as_str)
    }

    /// A file of the package that an import names.
    pub(super) fn go_package(&self, importer: &str, import: &str) -> Option<&'a str> {
        self.library.locate(Modules::Go, importer, import)
    }

    /// The files in the package of `member` that declare a function, a method, a type or a variable of this name.
    pub(super) fn go_files_declaring(&self, member: &'a str, wanted: &str) -> Vec<&'a str> {
        let folder = |path: &'a str| &path[..path.len() - name(path).len()];
        let read = || {
            let mut declarations = Declarations::default();
            let paths = self.library.paths.get_or_init(sorted_paths).iter().map(String::as_str);
            for path in paths.filter(|path| path.ends_with(".go") && folder(path) == folder(member) && !is_test(path)) {
                for declared in self.text(path).unwrap_or_default().lines().filter_map(go_declaration) {
                    declarations.entry(declared).or_default().push(path);
                }
            }
            declarations
        };
        let mut packages = self.go_packages.borrow_mut();
        packages.entry(folder(member)).or_insert_with(read).get(wanted).cloned().unwrap_or_default()
    }

    fn kin(&self, user: Code<'a>) -> impl Iterator<Item = &'a str> {
        let paths = self.library.paths.get_or_init(sorted_paths).iter();
        paths.map(String::as_str).filter(move |path| is_kin(user, path))
    }
}

/// The name that a line declares. Reading lines spares the parse of a whole package, and `gofmt` makes it reliable.
fn go_declaration(line: &str) -> Option<&str> {
    let rest = ["func ", "type ", "var ", "const "].iter().find_map(|keyword| line.strip_prefix(keyword))?;
    let rest = if rest.starts_with('(') { rest.split_once(") ")?.1 } else { rest };
    rest.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next()
}

/// Whether code in one file can call code in the other, as Kotlin can Java.
fn is_kin(user: Code, path: &str) -> bool {
    let modules = user.program.language.semantics.modules;
    LanguageId::of_file(name(path), "").is_some_and(|other| match modules {
        Modules::None => Some(other) == user.document.language,
        _ => other.get().semantics.modules == modules,
    })
}

/// Tests are skipped, since a mock of a function is not the code that runs.
fn is_test(path: &str) -> bool {
    path.split(['/', '.', '_']).any(|word| matches!(word, "test" | "tests" | "spec"))
}

fn shared_folders(left: &str, right: &str) -> usize {
    left.split('/').zip(right.split('/')).take_while(|(left, right)| left == right).count()
}
