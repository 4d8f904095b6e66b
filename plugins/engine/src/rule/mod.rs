//! Rules, compiled from Semgrep's YAML.

mod conditions;
mod definitions;
pub mod evaluation;
mod experimental;
mod formula;
mod generic;
mod hazards;
mod key;
mod keys;
mod loader;
mod metadata;
mod model;
mod name_list;
pub mod paths;
mod prefilter;
mod requirement;
pub mod rows;
mod shape;
mod specs_files;
mod spelling;
mod stored;
mod taint;
pub mod variants;
mod verbatim;
pub(crate) mod yaml;

pub use hazards::{Harmless, Hazards};
pub use key::Key;
pub use loader::{Loaded, Loader, Origin};
pub use model::{Batch, Channels, DIRECT, Model, SpecId, SpecKind, Specs};
pub use name_list::NameList;
pub use requirement::Requirement;
pub use rows::Provenance;
use serde::{Deserialize, Serialize};
pub use specs_files::SPECS_GRANT;

use crate::encoding::{self, Lazy};
use crate::matching::analysis::Analyzer;
use crate::matching::pattern::Pattern;
use crate::matching::regexes::{self, Needs, Regexes};
use crate::matching::words::{Vocabulary, WordId};
use crate::matching::{Metavariable, Options};
use crate::syntax::languages::LanguageId;

pub type PatternId = u32;
/// The index of a label among those of its rule.
pub type Label = u8;

#[derive(Default, Serialize, Deserialize)]
pub struct RuleSet {
    pub(crate) rules: Vec<Rule>,
    /// Each distinct pattern once, so that rules share its matches.
    pub(crate) patterns: Vec<SharedPattern>,
    /// For each pattern, the word that a file is least likely to have. Most patterns are ruled out by this table alone.
    key_words: Vec<Option<WordId>>,
    pub(crate) vocabulary: Vocabulary,
    pub(crate) rows: Vec<rows::Row>,
    /// Whether the built-in access control rules, which have no patterns, are included.
    pub(crate) checks_access: bool,
    /// The kinds of sink that each language's rules have, even those that are switched off.
    kinds: Vec<(LanguageId, String)>,
    #[serde(skip)]
    guards: Regexes,
    /// Turns the prefilters off, to test that they change no result.
    #[serde(skip)]
    pub(crate) is_unfiltered: bool,
}

#[derive(Serialize, Deserialize)]
pub struct SharedPattern {
    /// Most are for a language that the project lacks.
    pub pattern: Lazy<Pattern>,
    pub options: Options,
    pub words: Vec<WordId>,
}

/// A rule for one syntax. A rule that names several is compiled once for each.
#[derive(Serialize, Deserialize)]
pub struct Rule {
    pub id: String,
    pub message: String,
    /// Its findings carry these, with the metavariables in their values filled in.
    pub properties: Vec<(String, String)>,
    /// `None` for the user's rules, which report everything with full confidence.
    pub confidence: Option<Confidence>,
    /// The languages of the files that it scans. With none, it scans every file.
    pub languages: Vec<LanguageId>,
    pub include: Vec<String>,
    pub exclude: Vec<String>,
    pub fix: Option<Fix>,
    pub body: Body,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Confidence {
    Low,
    Medium,
    High,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Fix {
    Template(String),
    Regex { regex: String, replacement: String, count: usize },
}

#[derive(Serialize, Deserialize)]
pub enum Body {
    Search(Formula),
    Taint(Taint),
}

/// How a formula's patterns are read.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Syntax {
    Code(LanguageId),
    Generic,
    Regex,
}

#[derive(Serialize, Deserialize)]
pub enum Formula {
    Pattern(PatternId),
    Generic(Box<crate::matching::generic::Pattern>),
    Regex {
        regex: String,
        needs: Needs,
    },
    Any(Vec<Formula>),
    All(Box<Conjunction>),
    /// `pattern-inside`: its matches only constrain others.
    Inside(Box<Formula>),
    /// A whole source, sink or sanitizer, with a digest by which the rules that have the same one share its matches.
    Shared(u64, Box<Formula>),
}

#[derive(Default, Serialize, Deserialize)]
pub struct Conjunction {
    pub required: Vec<Formula>,
    pub forbidden: Vec<Formula>,
    pub conditions: Vec<Condition>,
    /// The indices of the conditions whose regex can match only if the file contains its literals.
    pub verbatim: Vec<usize>,
    pub guards: Vec<prefilter::Guard>,
    /// Each entry narrows a match further, to any of its metavariables.
    pub focus: Vec<Vec<Metavariable>>,
}

#[derive(Serialize, Deserialize)]
pub enum Condition {
    Regex {
        name: Metavariable,
        regex: regexes::Source,
        of_constant: bool,
    },
    /// With a `syntax`, the metavariable's text is parsed anew.
    Pattern {
        name: Metavariable,
        syntax: Option<Syntax>,
        formula: Formula,
    },
    /// A Python expression.
    Comparison {
        expression: Pattern,
        strip: bool,
        base: Option<u32>,
    },
    Analysis {
        name: Metavariable,
        analyzer: Analyzer,
    },
    Type {
        name: Metavariable,
        any_of: Vec<PatternId>,
    },
}

#[derive(Default, Serialize, Deserialize)]
pub struct Taint {
    pub sources: Vec<Source>,
    pub sinks: Vec<Sink>,
    pub sanitizers: Vec<Sanitizer>,
    pub propagators: Vec<Propagator>,
    pub options: TaintOptions,
    /// The number of labels.
    pub labels: Label,
    /// The kinds of character that are dangerous at its sinks.
    pub hazards: Hazards,
}

#[derive(Serialize, Deserialize)]
pub struct Source {
    pub formula: Formula,
    /// If set, the spec rows of this provenance are the source, in place of the formula.
    pub rows: Option<Provenance>,
    /// If not empty, the built-in rows apply only to a project that contains one of these strings.
    pub if_mentioned: Vec<String>,
    /// Its data counts only once it is built into a longer string.
    pub must_be_built: bool,
    pub label: Label,
    pub requires: Option<Requirement>,
    /// Otherwise every part of a match is a source too.
    pub exact: bool,
    pub taints_value: bool,
    pub taints_variable: bool,
    /// Its pattern has no identifier, like `"..."`. Every file may match, so it counts only in files that have a sink.
    pub is_local: bool,
    /// If set, the pattern matches functions, and this many of their first parameters are the source.
    pub parameters: Option<u8>,
}

#[derive(Serialize, Deserialize)]
pub struct Sink {
    pub formula: Formula,
    /// If set, the spec rows of this kind are the sink, in place of the formula.
    pub rows: Option<String>,
    pub requires: Requirement,
    pub exact: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Sanitizer {
    pub formula: Formula,
    pub exact: bool,
    pub cleans_variable: bool,
    /// It does not apply where a source or a sink matches the same code.
    pub yields: bool,
    /// If set, it is a guard: a condition that sanitizes this metavariable in the branch with this outcome.
    pub guards: Option<(Metavariable, bool)>,
    /// It may be insufficient, so it adds doubt to a flow instead of removing it.
    pub is_partial: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Propagator {
    pub formula: Formula,
    pub from: Metavariable,
    pub to: Metavariable,
    pub taints_variable: bool,
    pub requires: Option<Requirement>,
    pub label: Option<Label>,
}

#[derive(Default, Clone, Copy, Serialize, Deserialize)]
pub struct TaintOptions {
    pub unify_metavariables: bool,
    pub safe_functions: bool,
    pub safe_indexes: bool,
    pub safe_numbers: bool,
    pub safe_booleans: bool,
    pub safe_comparisons: bool,
    pub only_through_assignments: bool,
    pub focus_on_source: bool,
}

impl Rule {
    pub fn is_builtin(&self) -> bool {
        self.confidence.is_some()
    }
}

impl RuleSet {
    /// The ids of the rules that have this property.
    pub fn ids_with(&self, key: &str, value: &str) -> impl Iterator<Item = String> {
        let has_it = move |rule: &&Rule| rule.properties.iter().any(|(own, text)| own == key && text == value);
        self.rules.iter().filter(has_it).map(|rule| rule.id.clone())
    }

    /// Lets every rule scan a file wherever it lies, so that its `paths` do not hide its own test.
    pub fn ignore_paths(&mut self) {
        for rule in &mut self.rules {
            rule.include.clear();
            rule.exclude.clear();
        }
    }

    /// For [`agentsec_sdk::Plan::state`].
    pub fn to_bytes(&self) -> anyhow::Result<Vec<u8>> {
        Ok(encoding::to_bytes(self))
    }

    pub fn from_bytes(bytes: &[u8]) -> anyhow::Result<Self> {
        Ok(postcard::from_bytes(bytes)?)
    }
}
