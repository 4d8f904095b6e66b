//! `agentsec detect conclude`: turns a verdict into the outputs of a GitHub Actions step.

use std::fs::OpenOptions;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};

use super::log;
use crate::cli::Exit;
use crate::config::detect_args::{is_strict, variable_is};
use crate::findings::detection::{Status, Verdict};

/// Why the agent's output may not be published.
struct Objection {
    reason: Reason,
    message: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Reason {
    ThreatDetected,
    ParseError,
    AgentFailure,
}

pub fn run(result_file: &Path, detection_log: Option<&Path>) -> Result<Exit> {
    let detection_log = detection_log.filter(|path| !path.as_os_str().is_empty());
    let detection_log = detection_log.map_or_else(|| result_file.with_file_name("detection.log"), Path::to_owned);
    let objection = variable_is("RUN_DETECTION", "true").then(|| check(result_file, &detection_log).err());
    let (conclusion, exit) = match &objection {
        None => ("skipped", Exit::Passed),
        Some(None) => ("success", Exit::Passed),
        Some(Some(objection)) if objection.reason.fails_the_job() => ("failure", Exit::Findings),
        Some(Some(_)) => ("warning", Exit::Passed),
    };
    let objection = objection.flatten();
    match &objection {
        Some(objection) => log::command(if exit == Exit::Passed { "warning" } else { "error" }, &objection.message),
        None => log::print(&format!("Threat detection: {conclusion}")),
    }

    let (success, reason) = (objection.is_none(), objection.map_or("", |objection| objection.reason.name()));
    let outputs = append("GITHUB_OUTPUT", &format!("conclusion={conclusion}\nsuccess={success}\nreason={reason}\n"));
    append("GITHUB_ENV", &format!("GH_AW_DETECTION_CONCLUSION={conclusion}\nGH_AW_DETECTION_REASON={reason}\n"))?;
    outputs.map(|()| exit)
}

impl Reason {
    fn name(self) -> &'static str {
        match self {
            Self::ThreatDetected => "threat_detected",
            Self::ParseError => "parse_error",
            Self::AgentFailure => "agent_failure",
        }
    }

    /// A detection whose step failed and left no verdict fails the job in either mode.
    fn fails_the_job(self) -> bool {
        is_strict() || self != Self::ThreatDetected && variable_is("DETECTION_AGENTIC_EXECUTION_OUTCOME", "failure")
    }

    /// The log only says why there is no verdict, and never stands in for one.
    fn of_missing_verdict(detection_log: &Path) -> Self {
        let text = std::fs::read(detection_log).unwrap_or_default();
        match log::last_status(&String::from_utf8_lossy(&text)) {
            Some(Status::InvalidReportExhausted | Status::OutputWriteError) => Self::ParseError,
            _ => Self::AgentFailure,
        }
    }
}

/// No message quotes the file, which nothing has masked.
fn check(path: &Path, detection_log: &Path) -> Result<(), Objection> {
    let bytes = std::fs::read(path).map_err(|error| Objection {
        reason: Reason::of_missing_verdict(detection_log),
        message: format!("There is no verdict in {}: {error}. See the log of the detection.", path.display()),
    })?;
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    // Serde would also take the fields from a list.
    let verdict = serde_json::from_str::<Verdict>(&text).ok().filter(|_| text.trim_start().starts_with('{'));
    let verdict = verdict.ok_or_else(|| Objection {
        reason: Reason::ParseError,
        message: format!("{} is not a verdict. Name the file that `agentsec detect --output` wrote.", path.display()),
    })?;
    let kinds: Vec<_> = verdict.kinds().iter().map(|kind| kind.title().to_lowercase()).collect();
    if kinds.is_empty() {
        return Ok(());
    }
    Err(Objection { reason: Reason::ThreatDetected, message: format!("Threats were found: {}.", kinds.join(", ")) })
}

/// Outside a workflow there is no such file.
fn append(variable: &str, lines: &str) -> Result<()> {
    let Some(path) = std::env::var_os(variable).filter(|path| !path.is_empty()) else { return Ok(()) };
    let appended =
        OpenOptions::new().append(true).create(true).open(&path).and_then(|mut it| it.write_all(lines.as_bytes()));
    appended.with_context(|| format!("cannot append to {}; check {variable}", path.display()))
}
