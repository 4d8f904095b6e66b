//! `agentsec detect conclude`: turns a verdict into the outputs of a GitHub Actions step.

use std::fs::OpenOptions;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};

use super::log;
use crate::cli::Exit;
use crate::config::detect_args::{is_strict, variable_is};
use crate::findings::detection::Verdict;

/// Why the agent's output may not be published.
struct Objection {
    reason: &'static str,
    message: String,
}

pub fn run(result_file: &Path) -> Result<Exit> {
    let objection = variable_is("RUN_DETECTION", "true").then(|| check(result_file).err());
    let (conclusion, exit) = match &objection {
        None => ("skipped", Exit::Passed),
        Some(None) => ("success", Exit::Passed),
        Some(Some(_)) if is_strict() => ("failure", Exit::Findings),
        Some(Some(_)) => ("warning", Exit::Passed),
    };
    let objection = objection.flatten();
    match &objection {
        Some(objection) => log::command(if is_strict() { "error" } else { "warning" }, &objection.message),
        None => log::print(&format!("Threat detection: {conclusion}")),
    }

    let (success, reason) = (objection.is_none(), objection.map_or("", |objection| objection.reason));
    let outputs = append("GITHUB_OUTPUT", &format!("conclusion={conclusion}\nsuccess={success}\nreason={reason}\n"));
    append("GITHUB_ENV", &format!("GH_AW_DETECTION_CONCLUSION={conclusion}\nGH_AW_DETECTION_REASON={reason}\n"))?;
    outputs.map(|()| exit)
}

/// No message quotes the file, which nothing has masked.
fn check(path: &Path) -> Result<(), Objection> {
    let bytes = std::fs::read(path).map_err(|error| Objection {
        reason: "agent_failure",
        message: format!("There is no verdict in {}: {error}. See the log of the detection.", path.display()),
    })?;
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    // Serde would also take the fields from a list.
    let verdict = serde_json::from_str::<Verdict>(&text).ok().filter(|_| text.trim_start().starts_with('{'));
    let verdict = verdict.ok_or_else(|| Objection {
        reason: "parse_error",
        message: format!("{} is not a verdict. Name the file that `agentsec detect --output` wrote.", path.display()),
    })?;
    let kinds: Vec<_> = verdict.kinds().iter().map(|kind| kind.title().to_lowercase()).collect();
    if kinds.is_empty() {
        return Ok(());
    }
    Err(Objection { reason: "threat_detected", message: format!("Threats were found: {}.", kinds.join(", ")) })
}

/// Outside a workflow there is no such file.
fn append(variable: &str, lines: &str) -> Result<()> {
    let Some(path) = std::env::var_os(variable).filter(|path| !path.is_empty()) else { return Ok(()) };
    let appended =
        OpenOptions::new().append(true).create(true).open(&path).and_then(|mut it| it.write_all(lines.as_bytes()));
    appended.with_context(|| format!("cannot append to {}; check {variable}", path.display()))
}
