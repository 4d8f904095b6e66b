//! Reads pip's requirements and constraints files.

use agentsec_sdk::File;

use super::{Format, Lock, Package, lines, range_in};
use crate::tree::SyntaxError;

pub const NAMES: &[&str] = &[
    "requirements*.txt",
    "*-requirements.txt",
    "*_requirements.txt",
    "requirements/*.txt",
    "constraints*.txt",
    "*-constraints.txt",
    "*_constraints.txt",
];
const INCLUDE_OPTIONS: [&str; 4] = ["--requirement", "--constraint", "-r", "-c"];
const ARCHIVES: [&str; 4] = [".whl", ".zip", ".tar.gz", ".tgz"];

pub fn parse(file: &File) -> Result<Lock, SyntaxError> {
    let text = logical_lines(file.text);
    let mut lock = Lock::default();
    for (offset, line) in lines(&text) {
        let line = line.trim_start();
        if let Some(included) = INCLUDE_OPTIONS.iter().find_map(|option| line.strip_prefix(option)) {
            lock.unfollowed.extend(Some(offset).filter(|_| !is_scanned(file, included.trim_start_matches([' ', '=']))));
            continue;
        }
        // Markers and options such as `--hash` follow the requirement.
        let requirement =
            [";", " -", "\t-"].iter().fold(line, |line, end| line.split(end).next().unwrap_or(line)).trim();
        if line.starts_with('-') || is_location(requirement) {
            continue;
        }
        match split(requirement) {
            Some((name, version)) => lock.packages.push(Package::new(name, version, range_in(&text, requirement))),
            None => lock.unread.push(offset),
        }
    }
    Ok(lock)
}

/// Turns comments and continuations into spaces, so that offsets stay as they are.
fn logical_lines(text: &str) -> String {
    let mut joined = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        let is_comment = |at: &usize| line[..*at].chars().next_back().is_none_or(char::is_whitespace);
        let comment = line.match_indices('#').map(|(at, _)| at).find(is_comment);
        let code = line[..comment.unwrap_or(line.len())].trim_end();
        let continued = code.strip_suffix('\\');
        let kept = continued.unwrap_or(code);
        joined.push_str(kept);
        joined.extend(std::iter::repeat_n(if continued.is_some() { ' ' } else { '\n' }, line.len() - kept.len()));
    }
    joined
}

fn is_scanned(file: &File, included: &str) -> bool {
    let mut path: Vec<_> = file.path.split('/').collect();
    path.pop();
    for part in included.split('/').filter(|part| *part != ".") {
        if part != ".." {
            path.push(part);
        } else if path.pop().is_none() {
            return false;
        }
    }
    !included.contains("://") && !included.starts_with('/') && Format::of(&path.join("/")).is_some()
}

/// A URL, a path or an archive, with or without a name in front.
fn is_location(requirement: &str) -> bool {
    requirement.starts_with('.')
        || requirement.contains(['/', '\\', '@'])
        || ARCHIVES.iter().any(|extension| requirement.ends_with(extension))
}

/// The name, and the version if exactly one is allowed.
fn split(requirement: &str) -> Option<(&str, Option<&str>)> {
    let end = requirement.find(|c: char| !c.is_ascii_alphanumeric() && !"-_.".contains(c));
    let (name, rest) = requirement.split_at(end.unwrap_or(requirement.len()));
    let rest = if rest.trim_start().starts_with('[') { rest.split_once(']')?.1 } else { rest };
    let clauses = rest.trim_matches(|c: char| c.is_whitespace() || c == '(' || c == ')');
    if name.is_empty() || !(clauses.is_empty() || clauses.starts_with(['=', '<', '>', '~', '!'])) {
        return None;
    }
    let pins = clauses.split(',').filter_map(|clause| clause.trim().strip_prefix("=="));
    Some((name, pins.map(|pin| pin.trim_start_matches('=').trim()).find(|pin| !pin.contains('*'))))
}
