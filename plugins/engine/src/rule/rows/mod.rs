//! Specs as data: one row says what one API does, by its resolved name. docs/reference/specs.md has the format.
//!
//! ```yaml
//! - { language: python, call: requests.get, argument: [0, url], sink: ssrf }
//! ```

mod apis;
mod names;
mod parse;

pub use apis::{Apis, Named, RowId};
pub use names::{qualified, segments};
pub use parse::row;
use serde::{Deserialize, Serialize};

use super::Key;
use crate::syntax::languages::LanguageId;

/// The key of the property that warns of a place in a data grant.
pub const DATA_WARNING: &str = "data-warning";

#[derive(Serialize, Deserialize)]
pub struct Row {
    pub language: LanguageId,
    pub subject: Subject,
    /// The qualified names as written, with braces unexpanded.
    pub names: Vec<String>,
    /// The file and the line of a user's row.
    pub written_at: Option<String>,
    /// The arguments that a sink consumes, a source taints, or a sanitizer or a validator checks.
    pub arguments: Vec<Slot>,
    /// If an argument is an object or a list, the parts that count.
    pub fields: Vec<Key>,
    /// Its sink applies only to a string built by concatenation or formatting.
    pub must_be_built: bool,
    /// Its source is the path parameter that its first argument names.
    pub is_route_part: bool,
    pub conditions: Vec<Condition>,
    pub effects: Vec<Effect>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Subject {
    Call,
    Read,
    /// Of a function, a class or a parameter.
    Decorator,
    /// A method that a subclass in the project defines.
    Method,
    Export,
    Type,
}

#[derive(Serialize, Deserialize)]
pub enum Effect {
    Source(Provenance),
    Sink(String),
    /// Sanitizes for these kinds of sink. An empty list means all.
    Sanitizes(Vec<String>),
    /// The call is a condition, and the argument is safe where it has this outcome.
    Validates(Vec<String>, bool),
    /// It checks its arguments for these kinds of sink, but is not sure to make them safe.
    Checks(Vec<String>),
    /// It enforces the validation annotations of an object's class. With a name, only if the project mentions that.
    Enforces(Key),
    Propagates(Vec<Slot>, Slot),
    Returns(Vec<Returned>),
    Extends(Vec<Key>),
    /// A parameter with this type, default or decorator holds no text that a client chose.
    Trusted,
    /// It saves its arguments' fields in the records of this model.
    Stores(Slot),
    /// It returns records of this model.
    Loads(Slot),
    /// `true` for authorization, and `false` for authentication only.
    Guard(bool),
    Registers(Box<Registration>),
}

/// Where data comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Provenance {
    Remote,
    Browser,
    Model,
    Tool,
    Archive,
    Stored,
    Queue,
    Library,
}

/// A part of a call.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Slot {
    Position(u8),
    /// This position and all later ones.
    From(u8),
    Last,
    Keyword(Key),
    Receiver,
    /// The `a` in `a.b().c()`.
    Root,
    Result,
}

#[derive(Serialize, Deserialize)]
pub struct Condition {
    pub slot: Slot,
    /// The strings or names that the argument may be. If empty, it only has to be present and not false.
    pub any_of: Vec<Key>,
    pub holds: bool,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Returned {
    Type(Key),
    Given(Slot),
}

/// How a handler or a router is registered with a framework.
#[derive(Default, Serialize, Deserialize)]
pub struct Registration {
    /// The HTTP method. The value `name` means the API's own name, as in `app.get`.
    pub route: Option<String>,
    pub methods: Vec<Slot>,
    /// A route's pattern, or a router's prefix.
    pub path: Vec<Slot>,
    /// Its result is a router of its own.
    pub is_router: bool,
    pub handlers: Vec<Slot>,
    pub mounts: Vec<Slot>,
    pub guards: Vec<Slot>,
    /// The argument that lists routes as objects, whose keys the other slots then name.
    pub each: Option<Slot>,
    /// For a handler that is a class: the name of each method, and its route, such as `GET /{id}`.
    pub actions: Vec<(String, String)>,
    pub parameters: Vec<Parameter>,
    /// The last of `parameters` also applies to all later ones.
    pub repeats: bool,
    /// Globs of the files whose exports count.
    pub files: Vec<String>,
    /// Its routes are the operations of the project's OpenAPI files.
    pub reads_openapi: bool,
    /// The directive that those files must start with, such as `use server`.
    pub directive: Option<String>,
    /// A path segment between its own path and those of the routers that it mounts. `..` drops the previous segment.
    pub within: Option<String>,
    /// The folder below which a file's path is its route.
    pub base: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Parameter {
    Other,
    Type(Key),
    Source(Provenance),
    /// Remote data, if the route's pattern allows free text in this path parameter.
    Path,
}

impl Slot {
    /// The key of this slot in an object or a tuple.
    pub fn key(self) -> Option<Key> {
        match self {
            Self::Position(position) => Some(Key::index(position.into())),
            Self::Keyword(name) => Some(name),
            _ => None,
        }
    }
}

impl Provenance {
    const NAMES: [(Self, &str); 8] = [
        (Self::Remote, "remote"),
        (Self::Browser, "browser"),
        (Self::Model, "model"),
        (Self::Tool, "tool"),
        (Self::Archive, "archive"),
        (Self::Stored, "stored"),
        (Self::Queue, "queue"),
        (Self::Library, "library"),
    ];

    pub fn named(name: &str) -> Option<Self> {
        Self::NAMES.into_iter().find(|(_, own)| *own == name).map(|(provenance, _)| provenance)
    }

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].1
    }

    /// How messages describe indirect input, which an attacker may or may not control. `None` for direct input.
    pub fn indirect(self) -> Option<&'static str> {
        match self {
            Self::Stored => Some("stored data that a client can write"),
            Self::Queue => Some("a message from a queue"),
            Self::Library => Some("a parameter of this library's public API"),
            _ => None,
        }
    }
}

impl Row {
    pub fn registration(&self) -> Option<&Registration> {
        self.effects.iter().find_map(|it| if let Effect::Registers(own) = it { Some(&**own) } else { None })
    }

    pub fn source(&self) -> Option<Provenance> {
        self.effects.iter().find_map(|it| if let Effect::Source(own) = it { Some(*own) } else { None })
    }

    /// The provenances of all the data that the row introduces.
    pub fn provenances(&self) -> impl Iterator<Item = Provenance> {
        let parameters = self.registration().into_iter().flat_map(|it| &it.parameters).filter_map(|it| match *it {
            Parameter::Source(provenance) => Some(provenance),
            other => (other == Parameter::Path).then_some(Provenance::Remote),
        });
        parameters.chain(self.source()).chain(self.loads().map(|_| Provenance::Stored))
    }

    pub fn sink(&self) -> Option<&str> {
        self.effects.iter().find_map(|it| if let Effect::Sink(kind) = it { Some(kind.as_str()) } else { None })
    }

    pub fn loads(&self) -> Option<Slot> {
        self.effects.iter().find_map(|it| if let Effect::Loads(model) = it { Some(*model) } else { None })
    }

    pub fn has(&self, is_wanted: impl Fn(&Effect) -> bool) -> bool {
        self.effects.iter().any(is_wanted)
    }

    /// The property that warns of a user's row that matches nothing in the project.
    pub fn names_nothing(&self) -> (String, String) {
        let (place, language) = (self.written_at.as_deref().unwrap_or_default(), self.language.get().names[0]);
        let text = format!("`{}` names nothing in the project's {language} code", self.names.join("`, `"));
        (DATA_WARNING.to_owned(), format!("{place}\n{text}"))
    }

    /// The kinds of sink that it names.
    pub fn kinds(&self) -> impl Iterator<Item = &String> {
        self.effects.iter().flat_map(|effect| match effect {
            Effect::Sink(kind) => std::slice::from_ref(kind),
            Effect::Sanitizes(kinds) | Effect::Validates(kinds, _) | Effect::Checks(kinds) => kinds,
            _ => &[],
        })
    }

    /// The properties for each role that the row plays in a rule with these sources and kinds of sink.
    pub fn explain(&self, sources: &[Provenance], kinds: &[&str]) -> Vec<(String, String)> {
        let fits = |own: &[String]| own.is_empty() || own.iter().any(|kind| kinds.contains(&kind.as_str()));
        let feeds = self.provenances().any(|it| sources.contains(&it));
        let roles = self.effects.iter().filter_map(|effect| match effect {
            Effect::Source(_) | Effect::Loads(_) if feeds => Some(("source", false)),
            Effect::Registers(_) if feeds => Some(("source, in a handler's parameters", false)),
            Effect::Sink(kind) if kinds.contains(&kind.as_str()) => Some(("sink", false)),
            Effect::Sanitizes(own) if fits(own) => Some(("sanitizer", true)),
            Effect::Validates(own, _) if fits(own) => Some(("validator", true)),
            Effect::Checks(own) if fits(own) => Some(("check", true)),
            _ => None,
        });
        let place = self.written_at.as_ref().map(|place| format!(" ({place})")).unwrap_or_default();
        let properties = roles.flat_map(|(role, can_hide)| {
            let line = format!("{role}: {}{place}", self.names.join(", "));
            let hiding = self.written_at.as_ref().filter(|_| can_hide).map(|place| format!("{place}\n{line}"));
            hiding.map(|value| ("hiding-spec".to_owned(), value)).into_iter().chain([("spec".to_owned(), line)])
        });
        properties.collect()
    }
}
