//! A checklist such as the OWASP Top 10, and how each of its items stands.

use serde::{Deserialize, Serialize};

use super::{Confidence, Finding, Report, Severity, VerdictStatus};

const MOST_REASONS: usize = 3;

/// An item, as a card declares it.
#[derive(Debug, Clone, Deserialize)]
pub struct Topic {
    pub id: String,
    #[serde(default)]
    pub title: String,
    /// Its ids in other editions.
    #[serde(default)]
    pub also: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Framework {
    pub skill: String,
    pub title: String,
    pub items: Vec<Item>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Item {
    pub id: String,
    pub title: String,
    #[serde(flatten)]
    pub judgment: Judgment,
    /// The reasons that the assessors gave, where its status rests on something else.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub assessed: Vec<String>,
    /// The fingerprints of those that count against it.
    pub findings: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Judgment {
    pub status: ItemStatus,
    /// Of `FAIL` and `PARTIAL` alone.
    pub severity: Option<Severity>,
    pub reason: String,
    pub evidence: Vec<Citation>,
}

/// From the best to the worst.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum ItemStatus {
    Pass,
    NotAssessed,
    Partial,
    Fail,
}

/// Masked code that the host found where a model said it was.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Citation {
    pub path: String,
    pub line: u32,
    pub quote: String,
}

impl Topic {
    pub fn ids(&self) -> impl Iterator<Item = &String> {
        [&self.id].into_iter().chain(&self.also)
    }
}

impl Judgment {
    pub fn not_assessed(reason: impl Into<String>) -> Self {
        Self { status: ItemStatus::NotAssessed, severity: None, reason: reason.into(), evidence: Vec::new() }
    }

    fn badness(&self) -> (ItemStatus, Option<Severity>) {
        (self.status, self.severity)
    }
}

impl Item {
    /// The worst of what the report's findings show and of what each assessor judged. So no model can pass an item
    /// over a hit, and an item passes only in every part of the project.
    pub fn decide(topic: &Topic, report: &Report, mut judgments: Vec<Judgment>) -> Self {
        let is_about = |finding: &&Finding| topic.ids().any(|id| finding.tags.contains(id));
        let findings: Vec<_> =
            report.findings.iter().filter(is_about).filter(|it| !report.is_waived_by_verdict(it)).collect();
        let said = judgments.iter().filter(|it| it.status != ItemStatus::NotAssessed);
        let mut assessed: Vec<_> = said.map(|it| (std::cmp::Reverse(it.badness()), it.reason.clone())).collect();
        assessed.sort();
        // An assessor fails an item only by a finding, and that is verified apart.
        for judgment in judgments.iter_mut().filter(|it| it.status == ItemStatus::Fail) {
            *judgment = Judgment::not_assessed("The finding on which the assessor failed it does not stand.");
        }
        let worst =
            findings.iter().map(|finding| shown_by(finding)).chain(judgments).rev().max_by_key(Judgment::badness);
        let judgment =
            worst.unwrap_or_else(|| Judgment::not_assessed("No hit, which does not show that there is no flaw."));
        let mut assessed: Vec<_> =
            assessed.into_iter().map(|(_, reason)| reason).filter(|it| *it != judgment.reason).collect();
        assessed.dedup();
        assessed.truncate(MOST_REASONS);
        Self {
            id: topic.id.clone(),
            title: topic.title.clone(),
            judgment,
            assessed,
            findings: findings.iter().map(|finding| finding.fingerprint.clone()).collect(),
        }
    }
}

fn shown_by(finding: &Finding) -> Judgment {
    let is_doubted = finding.is_disproved() || finding.has_verdict(VerdictStatus::Downgraded);
    let (status, reason) = if is_doubted || finding.confidence == Confidence::Low {
        (ItemStatus::Partial, format!("A finding is in doubt: {}", finding.message))
    } else {
        (ItemStatus::Fail, finding.message.clone())
    };
    Judgment { status, severity: Some(finding.severity), reason, evidence: Vec::new() }
}
