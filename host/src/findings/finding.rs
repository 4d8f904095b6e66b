//! One finding, the rule behind it, and a model's verdict on it.

use std::fmt;
use std::sync::LazyLock;

use clap::ValueEnum;
use regex::Regex;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Dependency, Folded, Folding, ItemStatus, Location, Position, Way};

/// One weakness at one place. Its text is masked but still untrusted: escape it for wherever it goes.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Finding {
    pub rule_id: String,
    /// The plugin's key in `plugins.toml`.
    pub plugin: String,
    pub origin: Origin,
    pub severity: Severity,
    /// The cap that its plugin put on its severity. A severity that the user set for the rule overrides it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at_most: Option<Severity>,
    pub confidence: Confidence,
    pub message: String,
    pub tags: Vec<String>,
    /// For a flow of data, the sink.
    #[serde(flatten)]
    pub location: Location,
    pub fingerprint: String,
    /// In a scan of history, the commit that introduced it. Its place is in that commit's version of the file.
    pub commit: Option<String>,
    /// `commit` has it, but need not have introduced it: what came before could not be read, as in a shallow clone.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub may_be_older: bool,
    /// It says that a tool, skill or server no longer fits its pin. No baseline entry accepts such a finding, or that
    /// would accept the next change too.
    #[serde(rename = "pin_change", default, skip_serializing_if = "std::ops::Not::not")]
    pub is_pin_change: bool,
    /// From the source to the sink.
    pub trace: Vec<Step>,
    /// Every way to the sink, in the order of their sources. The trace is that of one: a new one, if any is.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ways: Vec<Way>,
    /// The traces of some other ways, each of which goes through a file that those before it do not.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub other_traces: Vec<Vec<Step>>,
    pub fix: Vec<Edit>,
    /// The package that has the flaw, if it is not in the project's own code.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dependency: Option<Box<Dependency>>,
    /// `None` when no model was asked about it.
    pub verdict: Option<Verdict>,
    /// What an assessor said of it, if one reported it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub assessment: Option<Assessment>,
    /// The other rules that report the same flaw, imported ones included, each as `PLUGIN/RULE`.
    pub also_found_by: Vec<String>,
    /// What a baseline needs of the findings that yielded to this one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub folded: Vec<Folded>,
}

impl Finding {
    /// One that a model reported, with nothing but its place.
    pub fn by_model(rule: &Rule, message: String, location: Location, fingerprint: String) -> Self {
        Self {
            rule_id: rule.id.clone(),
            plugin: rule.plugin.clone(),
            origin: Origin::Model,
            severity: rule.severity,
            at_most: None,
            confidence: Confidence::Medium,
            message,
            tags: rule.tags.clone(),
            location,
            fingerprint,
            commit: None,
            may_be_older: false,
            is_pin_change: false,
            trace: Vec::new(),
            ways: Vec::new(),
            other_traces: Vec::new(),
            fix: Vec::new(),
            dependency: None,
            verdict: None,
            assessment: None,
            also_found_by: Vec::new(),
            folded: Vec::new(),
        }
    }

    /// The order of a report: by place, then by who found it.
    pub fn sort_key(&self) -> impl Ord + use<'_> {
        let Location { path, start, end, .. } = &self.location;
        (path, start, end, &self.plugin, &self.rule_id, &self.fingerprint, &self.commit)
    }

    pub fn with_ways(self, mut ways: Vec<Way>) -> Self {
        ways.sort_by(|a, b| a.place().cmp(&b.place()));
        Self { ways, ..self }
    }

    /// The steps of its trace, and then those of its other traces.
    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        self.trace.iter().chain(self.other_traces.iter().flatten())
    }

    pub fn has_verdict(&self, status: VerdictStatus) -> bool {
        self.verdict.as_ref().is_some_and(|verdict| verdict.status == status)
    }

    /// The assessor's account of a plugin's hit. A model's own finding has that as its message.
    pub fn second_opinion(&self) -> Option<&Assessment> {
        self.assessment.as_ref().filter(|_| self.origin != Origin::Model)
    }

    pub fn is_disproved(&self) -> bool {
        self.has_verdict(VerdictStatus::Disproved)
    }

    /// Says whether any was new.
    pub fn add_tags(&mut self, tags: &[String]) -> bool {
        let new: Vec<_> = tags.iter().filter(|tag| !self.tags.contains(tag)).cloned().collect();
        self.tags.extend_from_slice(&new);
        !new.is_empty()
    }

    /// The same CWE on a shared line. When in doubt they differ, since a duplicate costs less than a loss.
    pub fn is_same_flaw(&self, other: &Self) -> bool {
        let (here, there) = (&self.location, &other.location);
        let overlap = here.path == there.path && here.start.line <= there.end.line && there.start.line <= here.end.line;
        overlap && self.tags.iter().any(|tag| tag.starts_with("CWE-") && other.tags.contains(tag))
    }
}

/// One step of a trace from a source to a sink.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Step {
    #[serde(flatten)]
    pub location: Location,
    pub note: String,
}

/// A suggested replacement of a range of text.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Edit {
    pub path: String,
    pub start: Position,
    pub end: Position,
    pub replacement: String,
}

/// A kind of finding. It is identified by its plugin and its id together.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rule {
    pub id: String,
    pub plugin: String,
    pub title: String,
    /// Markdown: why it matters and how to fix it.
    pub help: String,
    pub severity: Severity,
    pub tags: Vec<String>,
    #[serde(skip)]
    pub folding: Folding,
    #[serde(skip)]
    pub traits: RuleTraits,
}

/// What a rule's properties tell the host, which knows no rule by its id.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct RuleTraits {
    /// From `attack`: whether it finds hostile content or an ordinary flaw. `None` leaves that to its tags.
    pub is_attack: Option<bool>,
    /// From `pin-change`: the host reports under this rule what has changed since a baseline pinned it.
    pub is_pin_change: bool,
}

/// Whether a tag is a CWE or OWASP id, such as `CWE-89` or `LLM01:2025`. Those are public, and never masked.
pub fn is_standard_tag(tag: &str) -> bool {
    static STANDARD: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^(?:CWE-[0-9]{1,4}|(?:A|LLM|ASI|MCP)[0-9]{2}:20[0-9]{2})$").expect("the regex is valid")
    });
    STANDARD.is_match(tag)
}

/// An assessor's own words for a flaw.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Assessment {
    pub title: String,
    pub explanation: String,
    pub severity: Severity,
}

/// What a model made of a finding.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Verdict {
    pub status: VerdictStatus,
    pub reason: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum VerdictStatus {
    Confirmed,
    Disproved,
    /// Less sure, not less severe.
    Downgraded,
    Unreviewed,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    Plugin,
    Model,
    Both,
}

/// How bad a rule's findings are if they are real.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Info,
    Low,
    Medium,
    High,
    Critical,
}

/// The highest severity that a cap allows.
pub(super) fn ceiling(at_most: Option<Severity>) -> Severity {
    at_most.unwrap_or(Severity::Critical)
}

/// How likely one finding is to be real.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Confidence {
    Low,
    Medium,
    High,
}

/// The least severity that fails a scan.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, ValueEnum,
)]
#[serde(rename_all = "lowercase")]
pub enum FailOn {
    Info,
    Low,
    Medium,
    #[default]
    High,
    Critical,
    Never,
}

impl FailOn {
    pub fn is_reached_by(self, severity: Severity) -> bool {
        match self {
            Self::Info => true,
            Self::Low => severity >= Severity::Low,
            Self::Medium => severity >= Severity::Medium,
            Self::High => severity >= Severity::High,
            Self::Critical => severity >= Severity::Critical,
            Self::Never => false,
        }
    }
}

/// Each of these is displayed as it is spelt in JSON.
macro_rules! display_as_serialized {
    ($($name:ty),*) => {$(
        impl fmt::Display for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.serialize(formatter)
            }
        }
    )*};
}
display_as_serialized!(Confidence, FailOn, ItemStatus, Origin, Severity, VerdictStatus);
