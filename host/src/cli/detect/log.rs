//! What `detect` tells a CI log, on stderr. Text from the artifacts stays on its line, and forms no command.

use std::io::Write;

use crate::cli::Exit;
use crate::findings::Report;
use crate::findings::detection::Status;
use crate::render::inert;

const STATUS: &str = "THREAT_DETECTION_STATUS:";
/// The contract's own detector puts this before each line that a model wrote.
const FORWARDED: &str = "[engine] ";
const MAX_LINES: usize = 20;

pub fn line(text: &str) -> String {
    inert(text).replace('\n', r"\n").replace("::", r":\u{3a}")
}

/// With stderr gone there is nowhere to say so.
pub fn print(line: &str) {
    let _ = writeln!(std::io::stderr(), "{line}");
}

pub fn error(message: &str) {
    tracing::error!("{}", line(message));
}

/// An annotation of GitHub Actions, whose runner decodes `%0A` in it.
pub fn command(level: &str, message: &str) {
    print(&format!("::{level}::{}", line(message).replace('%', "%25")));
}

pub fn status(status: Status, exit: Exit) {
    print(&format!("{STATUS} reason={status} exit={}", exit as u8));
}

/// The reason on the last status line of a saved log. What saved it may have put a time before each line.
pub fn last_status(log: &str) -> Option<Status> {
    let mut lines = log.lines().rev().filter(|line| !line.trim_start().starts_with(FORWARDED));
    let (_, fields) = lines.find_map(|line| line.split_once(STATUS))?;
    let reason = fields.split_whitespace().find_map(|field| field.strip_prefix("reason="))?;
    serde_json::from_value(reason.into()).ok()
}

/// A verdict has no room for what went unexamined.
pub fn coverage(report: &Report) {
    for note in report.notes.iter().take(MAX_LINES) {
        print(&format!("note: {}", line(note)));
    }
    for problem in report.failures.iter().chain(&report.gaps).take(MAX_LINES) {
        error(&problem.to_string());
    }
}
