//! What a list of runs says of one.

use std::path::Path;
use std::time::SystemTime;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::config::Roots;
use crate::findings::{FindingSummary, Kind, Report, Severity};
use crate::{render, scan};

#[derive(Clone, Serialize, Deserialize)]
pub struct Summary {
    pub id: String,
    pub kind: Kind,
    #[serde(flatten)]
    pub subject: Subject,
    /// The id of the threat model that this one revises.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub revises: Option<String>,
    /// In RFC 3339.
    pub started: String,
    pub status: Status,
    /// The result in a few words, or why there is none.
    pub outcome: String,
    /// The highest severity that it reports, whatever the gate.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub worst: Option<Severity>,
    /// Why its report is not on disk, though it should be.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unsaved: Option<String>,
}

/// What a run is of.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Subject {
    /// With one of the other two, it is the first root, and only decides which later servers list the run.
    pub folder: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub url: Option<String>,
    /// A name for what was typed or pictured.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub design: Option<String>,
}

/// Those after the first match the command's exit codes.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Running,
    Passed,
    Findings,
    Error,
    Incomplete,
}

impl Subject {
    /// It gets its name from the model's plan.
    pub fn design(roots: &Roots) -> Self {
        Self { design: Some("a design".to_owned()), ..Self::folder(&roots.all()[0]) }
    }

    pub fn folder(folder: &Path) -> Self {
        Self { folder: folder.display().to_string(), url: None, design: None }
    }

    pub fn is_folder(&self) -> bool {
        self.url.is_none() && self.design.is_none()
    }
}

impl Summary {
    pub fn new(kind: Kind, subject: Subject, revises: Option<String>) -> Self {
        Self {
            id: format!("{:016x}", fastrand::u64(..)),
            kind,
            subject,
            revises,
            started: humantime::format_rfc3339_millis(SystemTime::now()).to_string(),
            status: Status::Running,
            outcome: String::new(),
            worst: None,
            unsaved: None,
        }
    }

    /// Whether a comparison with that run tells anything. Two designs need have nothing in common.
    pub fn follows(&self, earlier: &Self) -> bool {
        match &self.revises {
            Some(id) => *id == earlier.id,
            None => (self.kind, &self.subject) == (earlier.kind, &earlier.subject) && self.subject.design.is_none(),
        }
    }

    pub fn concluded(mut self, result: &Result<Report>) -> Self {
        let report = match result {
            Ok(report) => report,
            Err(error) => {
                return Self { status: Status::Error, outcome: scan::mask_message(&format!("{error:#}")), ..self };
            }
        };
        let status = match (report.fails_gate(), report.complete) {
            (true, _) => Status::Findings,
            (false, true) => Status::Passed,
            (false, false) => Status::Incomplete,
        };
        let planned = report.body.threat_model().and_then(|model| model.design.as_ref());
        if let Some((name, planned)) = self.subject.design.as_mut().zip(planned) {
            name.clone_from(&planned.name);
        }
        let worst = FindingSummary::all(report).iter().map(|it| it.severity).max();
        Self { status, outcome: render::outcome(report), worst, ..self }
    }
}
