//! A threat model: a system's design, and the threats to it.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use clap::ValueEnum;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{FailOn, Location, Severity};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct ThreatModel {
    /// The file that was modelled in place of code.
    pub description: Option<String>,
    /// Where the code was fetched from, without credentials.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub url: Option<String>,
    /// The description and the pictures, so that a follow-up needs neither again.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub documents: Vec<Document>,
    /// `None` if no plan was made.
    pub design: Option<Design>,
    /// In the order of their ids.
    pub threats: Vec<Threat>,
    /// Those of the cards' fields that some threat has.
    pub columns: Vec<Column>,
    /// `None` if the last step did not finish.
    pub summary: Option<String>,
    /// One for each follow-up, the oldest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub revisions: Vec<Revision>,
}

/// Text that is not code, and that a threat may quote.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Document {
    /// What a citation calls it.
    pub path: String,
    pub kind: DocumentKind,
    /// Of a picture, what a model read in it.
    pub text: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DocumentKind {
    Description,
    Picture,
    FollowUp,
}

/// A user's question or correction, and what came of it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Revision {
    pub request: String,
    pub answer: String,
    /// The ids of threats.
    pub added: Vec<String>,
    pub changed: Vec<String>,
    pub withdrawn: Vec<Withdrawn>,
    pub changed_design: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Withdrawn {
    pub id: String,
    pub title: String,
    pub reason: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Design {
    pub name: String,
    pub purpose: String,
    pub app_type: AppType,
    pub subsystems: Vec<Subsystem>,
    pub elements: Vec<Element>,
    pub flows: Vec<Flow>,
    pub trust_boundaries: Vec<Boundary>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum AppType {
    Web,
    Genai,
    Agentic,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Subsystem {
    pub name: String,
    pub purpose: String,
    pub files: Vec<String>,
    /// In whole or in part. They need not be its own.
    pub files_read: Vec<String>,
    /// What the model says that it examined. `None` if it did not finish.
    pub account: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Element {
    /// A few words, unlike any other element's.
    pub name: String,
    pub kind: ElementKind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum ElementKind {
    Actor,
    Process,
    Store,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Flow {
    /// The name of an element.
    pub from: String,
    /// The name of another.
    pub to: String,
    /// What is sent, in a few words.
    pub data: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Boundary {
    pub name: String,
    /// The names of the elements inside it. None is in two boundaries.
    pub elements: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Threat {
    /// Such as `TH1`. It holds only within one report and its revisions.
    pub id: String,
    pub title: String,
    pub category: Stride,
    /// Their names. A threat that cuts across them has several.
    pub subsystems: Vec<String>,
    /// The element of the diagram that is attacked.
    pub element: Option<String>,
    pub scenario: String,
    pub impact: String,
    pub dread: Dread,
    pub score: f64,
    pub severity: Severity,
    pub mitigation: String,
    pub test: Gherkin,
    pub citations: Vec<Location>,
    /// The fingerprints of plugins' findings.
    pub findings: Vec<String>,
    /// The ids of threats that open the way to it.
    pub builds_on: Vec<String>,
    pub techniques: Vec<Technique>,
    /// Those that cards add, by name.
    pub fields: BTreeMap<String, String>,
    /// Of its category and the text that it cites first, so that other words for it do not change it.
    pub fingerprint: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Stride {
    Spoofing,
    Tampering,
    Repudiation,
    InformationDisclosure,
    DenialOfService,
    ElevationOfPrivilege,
}

/// Each from 1 to 10, where 10 is the worst.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Dread {
    pub damage: u32,
    pub reproducibility: u32,
    pub exploitability: u32,
    pub affected_users: u32,
    pub discoverability: u32,
}

/// The steps of a Gherkin scenario that passes once the threat is mitigated, without their keywords.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Gherkin {
    pub given: String,
    pub when: String,
    pub then: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Technique {
    pub id: String,
    pub name: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Column {
    pub name: String,
    pub title: String,
}

impl ThreatModel {
    pub fn reaches(&self, gate: FailOn) -> bool {
        self.threats.iter().any(|threat| gate.is_reached_by(threat.severity))
    }

    /// The highest number that a threat has had, so that no id is used twice.
    pub fn highest_id(&self) -> u64 {
        let withdrawn = self.revisions.iter().flat_map(|it| &it.withdrawn).map(|it| &it.id);
        let ids = self.threats.iter().map(|it| &it.id).chain(withdrawn);
        ids.filter_map(|id| id.strip_prefix("TH")?.parse::<u32>().ok()).max().map_or(0, u64::from)
    }

    /// The most severe first.
    pub fn ranked(&self) -> Vec<&Threat> {
        let mut threats: Vec<_> = self.threats.iter().collect();
        threats.sort_by_key(|threat| Reverse(threat.dread.total()));
        threats
    }
}

impl Design {
    /// Whether it was made from code, and not from documents alone.
    pub fn has_code(&self) -> bool {
        self.subsystems.iter().any(|subsystem| !subsystem.files.is_empty())
    }

    pub fn position(&self, element: &str) -> Option<usize> {
        self.elements.iter().position(|it| it.name == element)
    }

    /// The position of the boundary that an element is in.
    pub fn boundary(&self, element: &str) -> Option<usize> {
        self.trust_boundaries.iter().position(|it| it.elements.iter().any(|name| name == element))
    }

    pub fn crosses_boundary(&self, flow: &Flow) -> bool {
        self.boundary(&flow.from) != self.boundary(&flow.to)
    }
}

impl AppType {
    pub fn name(self) -> &'static str {
        match self {
            Self::Web => "web",
            Self::Genai => "genai",
            Self::Agentic => "agentic",
        }
    }
}

impl Stride {
    pub const ALL: [Self; 6] = [
        Self::Spoofing,
        Self::Tampering,
        Self::Repudiation,
        Self::InformationDisclosure,
        Self::DenialOfService,
        Self::ElevationOfPrivilege,
    ];

    pub fn title(self) -> &'static str {
        match self {
            Self::Spoofing => "Spoofing",
            Self::Tampering => "Tampering",
            Self::Repudiation => "Repudiation",
            Self::InformationDisclosure => "Information disclosure",
            Self::DenialOfService => "Denial of service",
            Self::ElevationOfPrivilege => "Elevation of privilege",
        }
    }
}

impl Dread {
    pub fn ratings(self) -> [(&'static str, u32); 5] {
        [
            ("damage", self.damage),
            ("reproducibility", self.reproducibility),
            ("exploitability", self.exploitability),
            ("affected users", self.affected_users),
            ("discoverability", self.discoverability),
        ]
    }

    pub fn total(self) -> u32 {
        self.ratings().iter().fold(0, |sum, (_, rating)| sum.saturating_add(*rating))
    }

    /// The mean of the ratings.
    pub fn score(self) -> f64 {
        f64::from(self.total()) / 5.0
    }

    pub fn severity(self) -> Severity {
        match self.score() {
            9.0.. => Severity::Critical,
            7.0.. => Severity::High,
            4.0.. => Severity::Medium,
            _ => Severity::Low,
        }
    }
}
