//! One language's spec rows, as a tree of qualified names. A name that is not in it is an unknown library value.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::{Effect, Parameter, Returned, Row, Slot, Subject, names};
use crate::rule::Key;
use crate::syntax::languages::{LanguageId, Modules};

/// An index among the rule set's rows.
pub type RowId = u32;

/// The limit on a type's bases, direct and inherited.
const MAX_BASES: usize = 16;

#[derive(Default)]
pub struct Apis {
    /// Each qualified name in a row, and each of its prefixes.
    nodes: FxHashMap<Key, Node>,
    /// Each name of each row.
    pub named: Vec<Named>,
    /// The last names of sources, and those of the calls that register something.
    pub source_names: FxHashSet<Key>,
    pub registering_names: FxHashSet<Key>,
    /// The keys of object literals whose string values a registration reads.
    pub option_names: FxHashSet<Key>,
    /// The last names of the calls that rows are about.
    pub call_names: FxHashSet<Key>,
    /// Wildcard names such as `*Servicer` and `resolve_*`, as a prefix, a suffix and a key.
    patterns: Vec<(String, String, Key)>,
}

#[derive(Default)]
struct Node {
    rows: Vec<(RowId, Subject)>,
    bases: Vec<Key>,
    /// The last segment of its name.
    word: String,
    package: Key,
    has_members: bool,
    is_router: bool,
}

pub struct Named {
    pub row: RowId,
    pub subject: Subject,
    pub api: Key,
    /// The first segment of the qualified name. `name` is the last, and `owner` the one before that.
    pub root: Key,
    pub name: Key,
    pub owner: Key,
    /// What a project must import for the row to matter.
    pub package: Key,
    pub spelt: String,
}

impl Apis {
    pub fn of(rows: &[Row], language: LanguageId) -> Self {
        let mut apis = Self::default();
        apis.registering_names.extend(["before_action", "prepend_before_action", "skip_before_action"].map(Key::named));
        for (id, row) in (0..).zip(rows).filter(|(_, row)| row.language == language) {
            for name in row.names.iter().filter_map(|name| names::expand(name)).flatten() {
                as_property(&name, row).into_iter().for_each(|property| apis.add(id, row, Subject::Read, property));
                apis.add(id, row, row.subject, name);
            }
            if let Some(own) = row.registration() {
                let keywords = own.path.iter().chain(&own.methods).chain(&own.handlers);
                apis.option_names
                    .extend(keywords.filter_map(|it| if let Slot::Keyword(key) = it { Some(*key) } else { None }));
            }
        }
        apis
    }

    pub fn has(&self, api: Key) -> bool {
        self.nodes.contains_key(&api)
    }

    /// Whether it has members or bases in the tree.
    pub fn is_type(&self, api: Key) -> bool {
        self.nodes.get(&api).is_some_and(|node| node.has_members || !node.bases.is_empty())
    }

    pub fn is_router(&self, api: Key) -> bool {
        self.with_bases(api).iter().any(|own| self.nodes.get(own).is_some_and(|node| node.is_router))
    }

    pub fn rows(&self, api: Key, subject: Subject) -> impl Iterator<Item = RowId> {
        let all = self.nodes.get(&api).into_iter().flat_map(|node| &node.rows);
        all.filter(move |(_, own)| *own == subject).map(|&(id, _)| id)
    }

    pub fn word(&self, api: Key) -> &str {
        self.nodes.get(&api).map_or("", |node| &node.word)
    }

    /// Resolves `api.name`, by exact name and by `*`, in the type and in its bases.
    pub fn members(&self, api: Key, name: Key) -> SmallVec<[Key; 2]> {
        let all = self.with_bases(api).into_iter().flat_map(|own| [own.then(name), own.then(any())]);
        all.filter(|&member| self.has(member)).collect()
    }

    /// Like [`Self::members`], but without the methods that only the project's subclasses define.
    pub fn inherited(&self, api: Key, name: Key) -> impl Iterator<Item = Key> {
        let is_used =
            |node: &Node| node.has_members || node.rows.iter().any(|&(_, subject)| subject != Subject::Method);
        self.members(api, name).into_iter().filter(move |member| is_used(&self.nodes[member]))
    }

    /// What `*.name` is, which stands for that member of any object from outside the project.
    pub fn member_of_any(&self, name: Key) -> Option<Key> {
        Some(Key::NONE.then(any()).then(name)).filter(|&member| self.has(member))
    }

    /// The patterns that the name of a base class or of a method fits.
    pub fn patterns_of(&self, name: &str) -> impl Iterator<Item = Key> {
        let fits = move |(start, end, _): &&(String, String, Key)| name.starts_with(start) && name.ends_with(end);
        self.patterns.iter().filter(fits).map(|&(.., own)| own)
    }

    /// The types that a row hands out, for which other packages' rows may then matter.
    pub fn types_of(row: &Row) -> Vec<Key> {
        let mut types = Vec::new();
        for effect in &row.effects {
            match effect {
                Effect::Extends(bases) => types.extend(bases),
                Effect::Returns(all) => types
                    .extend(all.iter().filter_map(|it| if let Returned::Type(own) = it { Some(own) } else { None })),
                Effect::Registers(own) => types.extend(
                    own.parameters.iter().filter_map(|it| if let Parameter::Type(own) = it { Some(own) } else { None }),
                ),
                _ => {}
            }
        }
        types
    }

    pub fn package_of(&self, api: Key) -> Option<Key> {
        self.nodes.get(&api).map(|node| node.package)
    }

    pub fn with_bases(&self, api: Key) -> SmallVec<[Key; 4]> {
        let (mut all, mut next) = (SmallVec::from_slice(&[api]), 0);
        while next < all.len() && all.len() < MAX_BASES {
            all.extend_from_slice(self.nodes.get(&all[next]).map_or(&[], |node| &node.bases));
            next += 1;
        }
        all
    }

    fn add(&mut self, id: RowId, row: &Row, subject: Subject, spelt: String) {
        let (language, package) = (row.language, package(&spelt, row.language));
        let (mut api, mut parent, mut name, mut owner) = (Key::NONE, Key::NONE, Key::NONE, Key::NONE);
        for word in names::segments(&spelt, language) {
            (parent, owner, name) = (api, name, names::segment(word, language));
            api = parent.then(name);
            self.nodes.entry(parent).or_default().has_members = true;
            self.nodes.entry(api).or_insert_with(|| Node { word: word.to_owned(), package, ..Node::default() });
            if let Some((start, end)) = word.split_once('*').filter(|_| word != "*") {
                let own = (start.to_owned(), end.to_owned(), name);
                self.patterns.extend(Some(own).filter(|own| !self.patterns.contains(own)));
            }
        }
        let node = self.nodes.entry(api).or_default();
        node.rows.push((id, subject));
        for effect in &row.effects {
            if let Effect::Extends(bases) = effect {
                node.bases.extend(bases);
            }
        }
        if row.source().is_some() && matches!(subject, Subject::Call | Subject::Read) {
            self.source_names.insert(name);
        }
        self.call_names.extend((subject == Subject::Call).then_some(name));
        if let Some(registration) = row.registration() {
            self.registering_names.insert(name);
            self.nodes.entry(parent).or_default().is_router |= !registration.path.is_empty();
        }
        let root = names::segments(&spelt, language).next().map_or(Key::NONE, |word| names::segment(word, language));
        self.named.push(Named { row: id, subject, api, root, name, owner, package, spelt });
    }
}

/// Kotlin reads `a.getName()` as `a.name`.
fn as_property(name: &str, row: &Row) -> Option<String> {
    let (owner, rest) =
        name.rsplit_once(".get").filter(|(_, rest)| rest.starts_with(|it: char| it.is_ascii_uppercase()))?;
    let gives = row.has(|it| matches!(it, Effect::Source(_) | Effect::Returns(_))) && row.subject == Subject::Call;
    (gives && row.language.get().semantics.modules == Modules::Java && !rest.contains('.'))
        .then(|| format!("{owner}.{}{}", rest[..1].to_ascii_lowercase(), &rest[1..]))
}

fn any() -> Key {
    Key::named("*")
}

/// The package that must be imported for a name to apply. [`Key::NONE`] if that has a wildcard, or if the facts do not
/// list this language's imports.
fn package(name: &str, language: LanguageId) -> Key {
    let modules = language.get().semantics.modules;
    let after_folders = name.rfind('/').filter(|_| modules == Modules::Go).map_or(0, |slash| slash + 1);
    let end = name[after_folders..].find(['.', '/']).map_or(name.len(), |dot| after_folders + dot);
    let is_listed = matches!(modules, Modules::Python | Modules::Script | Modules::Go);
    if is_listed && !name[..end].contains('*') { names::qualified(&name[..end], language) } else { Key::NONE }
}
