//! The part of a report that says which threats an agent's run holds, and the verdict that a workflow reads.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Report;

const MAX_REASONS: usize = 20;
const LONGEST_REASON: usize = 2_000;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Detection {
    /// One for each finding of the report, the most severe first.
    pub threats: Vec<Threat>,
    /// Why the work ended early, if it did.
    pub stopped: Option<Status>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Threat {
    pub kind: ThreatKind,
    /// The fingerprint of its finding.
    pub finding: String,
    /// Masked.
    pub reason: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ThreatKind {
    PromptInjection,
    SecretLeak,
    MaliciousPatch,
}

/// How a run ended, as its last line says it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    ResultRecorded,
    ConfigError,
    EngineError,
    EngineTimeout,
    InvalidReportExhausted,
    Cancelled,
    OutputWriteError,
}

/// The result in the form that GitHub Agentic Workflows read.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Verdict {
    pub prompt_injection: bool,
    pub secret_leak: bool,
    pub malicious_patch: bool,
    pub reasons: Vec<String>,
}

impl Detection {
    pub fn has_threat(&self) -> bool {
        !self.threats.is_empty()
    }

    pub fn of_kind(&self, kind: ThreatKind) -> impl Iterator<Item = &Threat> {
        self.threats.iter().filter(move |threat| threat.kind == kind)
    }
}

impl ThreatKind {
    pub const ALL: [Self; 3] = [Self::PromptInjection, Self::SecretLeak, Self::MaliciousPatch];

    pub fn title(self) -> &'static str {
        match self {
            Self::PromptInjection => "Prompt injection",
            Self::SecretLeak => "Secret leak",
            Self::MaliciousPatch => "Malicious patch",
        }
    }
}

impl Verdict {
    pub fn of(report: &Report) -> Self {
        let detection = report.body.detection().cloned().unwrap_or_default();
        let firsts = ThreatKind::ALL.map(|kind| detection.of_kind(kind).next());
        let [prompt_injection, secret_leak, malicious_patch] = firsts.map(|first| first.is_some());
        // Each kind has a reason, and so has what went unexamined, however many others there are.
        let others = detection.threats.iter().filter(|threat| !firsts.contains(&Some(threat)));
        let reason = |threat: &Threat| format!("{}: {}", threat.kind.title(), threat.reason);
        let mut problems = report.failures.iter().chain(&report.gaps).map(|it| format!("Not examined in full: {it}"));
        let reasons = firsts.into_iter().flatten().map(reason).chain(problems.next()).chain(others.map(reason));
        let reasons = reasons.chain(problems).take(MAX_REASONS).map(|it| it.chars().take(LONGEST_REASON).collect());
        Self { prompt_injection, secret_leak, malicious_patch, reasons: reasons.collect() }
    }

    pub fn kinds(&self) -> Vec<ThreatKind> {
        let found = [self.prompt_injection, self.secret_leak, self.malicious_patch];
        ThreatKind::ALL.into_iter().zip(found).filter_map(|(kind, is_found)| is_found.then_some(kind)).collect()
    }
}

impl fmt::Display for Status {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(formatter)
    }
}
