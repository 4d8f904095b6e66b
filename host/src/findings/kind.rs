//! The kinds of report, and what each has besides the plugins' findings.

use serde::{Deserialize, Serialize};

use super::detection::Detection;
use super::threats::ThreatModel;
use super::verification::Verification;

/// The command that made a report.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    #[default]
    Scan,
    ThreatModel,
    Verification,
    Detection,
}

impl Kind {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Scan => "scan",
            Self::ThreatModel => "threat model",
            Self::Verification => "verification",
            Self::Detection => "detection",
        }
    }
}

/// The result that a report is about. In JSON it is one key of the report, named for its kind.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", try_from = "BodyKeys")]
pub enum Body {
    ThreatModel(Box<ThreatModel>),
    Verification(Box<Verification>),
    Detection(Detection),
    /// Only the findings: a scan, or any job that was interrupted before its own work began.
    #[default]
    #[serde(untagged)]
    Scan,
}

/// A damaged key must be an error. Read as an untagged enum, it would turn the report into a clean scan.
#[derive(Deserialize)]
struct BodyKeys {
    threat_model: Option<Box<ThreatModel>>,
    verification: Option<Box<Verification>>,
    detection: Option<Detection>,
}

impl TryFrom<BodyKeys> for Body {
    type Error = &'static str;

    fn try_from(keys: BodyKeys) -> Result<Self, Self::Error> {
        match (keys.threat_model, keys.verification, keys.detection) {
            (None, None, None) => Ok(Self::Scan),
            (Some(model), None, None) => Ok(Self::ThreatModel(model)),
            (None, Some(verification), None) => Ok(Self::Verification(verification)),
            (None, None, Some(detection)) => Ok(Self::Detection(detection)),
            _ => Err("it has more than one of `threat_model`, `verification` and `detection`"),
        }
    }
}

impl Body {
    pub fn threat_model(&self) -> Option<&ThreatModel> {
        if let Self::ThreatModel(model) = self { Some(model) } else { None }
    }

    pub fn verification(&self) -> Option<&Verification> {
        if let Self::Verification(verification) = self { Some(verification) } else { None }
    }

    pub fn detection(&self) -> Option<&Detection> {
        if let Self::Detection(detection) = self { Some(detection) } else { None }
    }
}
