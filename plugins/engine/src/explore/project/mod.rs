//! The other files of the target, as far as [`explore`](crate::explore) needs their trees.
//!
//! Imports are followed in Python, JavaScript, TypeScript and Go. Elsewhere, a class or a module is found by its file's name.

mod members;
mod neighbours;
mod references;
mod resolve;

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use agentsec_sdk::files;
pub use references::Item;
use rustc_hash::{FxHashMap, FxHashSet};
use typed_arena::Arena;

use crate::link::Locator;
use crate::matching::document::{Document, Facts};
use crate::matching::words::Vocabulary;
use crate::semantics::Program;
use crate::syntax::languages::{LanguageId, Modules};
use crate::syntax::tree::{Node, NodeId};

/// How much of other files the scan of one file may read and parse. Beyond that, calls are left unresolved.
const MAX_BYTES_READ: usize = 8 << 20;
const MAX_BYTES_PARSED: usize = 2 << 20;
/// The total size of the source files whose trees are cached between scans.
const MAX_BYTES_KEPT: usize = 1 << 20;
const MAX_FILES_KEPT: usize = 512;

/// Caches shared by the scans of all files. They only save work, and change no result.
#[derive(Default)]
pub struct Library {
    python: OnceCell<Locator<'static>>,
    scripts: OnceCell<Locator<'static>>,
    go: OnceCell<Locator<'static>>,
    /// The paths of all the target's files, sorted.
    paths: OnceCell<Vec<String>>,
    by_stem: OnceCell<FxHashMap<String, Vec<String>>>,
    /// By path.
    kept: RefCell<FxHashMap<String, Kept>>,
    scans: Cell<u64>,
}

struct Kept {
    facts: Rc<Facts>,
    bytes: usize,
    /// The number of the scan that last used it.
    last_used: u64,
}

/// Owns what a [`Project`] lends out.
#[derive(Default)]
pub struct Storage<'a> {
    texts: Arena<String>,
    documents: Arena<Document<'a>>,
}

pub struct Project<'a> {
    library: &'a Library,
    vocabulary: &'a Vocabulary,
    storage: &'a Storage<'a>,
    texts: RefCell<FxHashMap<&'a str, Option<&'a str>>>,
    documents: RefCell<FxHashMap<&'a str, &'a Document<'a>>>,
    opened: RefCell<FxHashSet<&'a str>>,
    callees: RefCell<FxHashMap<(&'a str, NodeId), Option<Code<'a>>>>,
    /// By folder.
    go_packages: RefCell<FxHashMap<&'a str, neighbours::Declarations<'a>>>,
    bytes: Bytes,
}

/// How many bytes of other files have been read and parsed.
#[derive(Default)]
struct Bytes {
    read: Cell<usize>,
    parsed: Cell<usize>,
}

/// A node, and the file that it is in.
#[derive(Clone, Copy)]
pub struct Code<'a> {
    pub document: &'a Document<'a>,
    pub program: &'a Program,
    pub node: Node<'a>,
}

impl<'a> Code<'a> {
    pub fn at(self, node: Node<'a>) -> Self {
        Self { node, ..self }
    }
}

impl<'a> Project<'a> {
    pub fn new(
        library: &'a Library,
        vocabulary: &'a Vocabulary,
        storage: &'a Storage<'a>,
        scanned: &'a Document<'a>,
    ) -> Self {
        let documents = RefCell::new(FxHashMap::from_iter([(scanned.path, scanned)]));
        let texts = RefCell::new(FxHashMap::from_iter([(scanned.path, Some(scanned.text))]));
        let opened = RefCell::new(FxHashSet::from_iter([scanned.path]));
        library.make_room();
        Self {
            library,
            vocabulary,
            storage,
            texts,
            documents,
            opened,
            callees: RefCell::default(),
            go_packages: RefCell::default(),
            bytes: Bytes::default(),
        }
    }

    /// Whether a limit kept some call from being followed.
    pub fn is_cut_short(&self) -> bool {
        self.bytes.read.get() > MAX_BYTES_READ || self.bytes.parsed.get() > MAX_BYTES_PARSED
    }

    /// `parts` are those of a dotted name. The first may be the dots of a relative import.
    fn python_module(&self, importer: &str, parts: &[&str]) -> Option<&'a str> {
        let name = match parts {
            [dots, rest @ ..] if dots.starts_with('.') => format!("{dots}{}", rest.join(".")),
            _ => parts.join("."),
        };
        self.library.locate(Modules::Python, importer, &name)
    }

    fn script_module(&self, importer: &str, specifier: &str) -> Option<&'a str> {
        self.library.locate(Modules::Script, importer, specifier)
    }

    /// A file that cannot be read is reported when its own turn comes.
    fn text(&self, path: &'a str) -> Option<&'a str> {
        *self.texts.borrow_mut().entry(path).or_insert_with(|| {
            let text = files::read_text(path).ok().filter(|_| self.bytes.read.get() <= MAX_BYTES_READ)?;
            self.bytes.read.set(self.bytes.read.get() + text.len());
            Some(self.storage.texts.alloc(text).as_str())
        })
    }

    /// The root of a file.
    fn open(&self, path: &'a str) -> Option<Code<'a>> {
        let text = self.text(path)?;
        let load = || &*self.storage.documents.alloc(self.library.document(path, text, self.vocabulary));
        let document = *self.documents.borrow_mut().entry(path).or_insert_with(load);
        if !self.opened.borrow().contains(path) {
            self.bytes.parsed.set(self.bytes.parsed.get() + text.len());
            if self.bytes.parsed.get() > MAX_BYTES_PARSED {
                return None;
            }
            self.opened.borrow_mut().insert(path);
        }
        document.program().map(|program| Code { document, program, node: program.tree.root() })
    }
}

impl Library {
    fn document<'a>(&self, path: &'a str, text: &'a str, vocabulary: &Vocabulary) -> Document<'a> {
        let language = LanguageId::of_file(name(path), text);
        let mut kept = self.kept.borrow_mut();
        let fresh =
            || Kept { facts: Document::new(path, text, language, vocabulary).facts, bytes: text.len(), last_used: 0 };
        let Kept { facts, last_used, .. } = kept.entry(path.to_owned()).or_insert_with(fresh);
        *last_used = self.scans.get();
        facts.parsed().inspect(|program| program.forget_constants());
        Document { path, text, language, facts: facts.clone() }
    }

    /// Evicts the least recently used trees until the cache is within its limits.
    fn make_room(&self) {
        self.scans.set(self.scans.get() + 1);
        let mut kept = self.kept.borrow_mut();
        let weight = |file: &Kept| file.facts.parsed().map_or(0, |_| file.bytes);
        while kept.len() > MAX_FILES_KEPT || kept.values().map(weight).sum::<usize>() > MAX_BYTES_KEPT {
            let oldest = kept.values().map(|file| file.last_used).min();
            kept.retain(|_, file| Some(file.last_used) != oldest);
        }
    }

    /// The file that runs when a module is imported.
    fn locate(&self, modules: Modules, importer: &str, module: &str) -> Option<&str> {
        let locator = match modules {
            Modules::Python => self.python.get_or_init(|| locator(|name| name.ends_with(".py"))),
            Modules::Script => self.scripts.get_or_init(|| locator(may_be_script)),
            Modules::Go => self.go.get_or_init(|| locator(|name| name.ends_with(".go"))),
            _ => return None,
        };
        let files = locator.files_of(locator.locate_from(modules, importer, module)?);
        files.first().map(|&file| locator.path(file))
    }
}

/// A locator over the target's files whose names satisfy `is_module`.
fn locator(is_module: fn(&str) -> bool) -> Locator<'static> {
    Locator::owning(sorted_paths().into_iter().filter(|path| is_module(name(path))))
}

fn sorted_paths() -> Vec<String> {
    let mut paths = files::glob("**").unwrap_or_default();
    paths.sort();
    paths
}

/// A file with no extension may be a script, depending on its shebang.
fn may_be_script(name: &str) -> bool {
    let is_script = |language: LanguageId| language.get().semantics.modules == Modules::Script;
    !name.contains('.') || LanguageId::of_file(name, "").is_some_and(is_script)
}

fn name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}
