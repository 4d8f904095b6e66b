//! Reads pip's requirements and constraints files.

use agentsec_formats::value::SyntaxError;
use agentsec_sdk::File;

use super::{key_of, split_name};
use crate::ecosystem::Ecosystem;
use crate::lock::graph::names_development;
use crate::lock::{Include, Lock, Package, lines, range_in};
use crate::paths::resolve;

pub const NAMES: &[&str] = &[
    "requirements*.txt",
    "*-requirements.txt",
    "*_requirements.txt",
    "requirements/*.txt",
    "constraints*.txt",
    "*-constraints.txt",
    "*_constraints.txt",
];
/// Each option's short name, its long name, and the least of that which pip takes for it.
const INCLUDE_OPTIONS: [[&str; 3]; 2] = [["-r", "--requirement", "--requirem"], ["-c", "--constraint", "--c"]];
const EDITABLE_OPTION: [&str; 3] = ["-e", "--editable", "--e"];
const ARCHIVES: [&str; 4] = [".whl", ".zip", ".tar.gz", ".tgz"];

pub fn parse(file: &File) -> Result<Lock, SyntaxError> {
    let text = logical_lines(file.text);
    let mut lock = Lock::default();
    for (offset, line) in lines(&text) {
        let line = line.trim_start();
        if line.starts_with('-') {
            for included in INCLUDE_OPTIONS.into_iter().flat_map(|option| values(line, option)) {
                lock.includes.push(Include { offset, path: resolve(file.path, included) });
            }
            for location in values(line, EDITABLE_OPTION) {
                add_location(&mut lock, &text, location);
            }
            continue;
        }
        // Markers and options such as `--hash` follow the requirement.
        let requirement =
            [";", " -", "\t-"].iter().fold(line, |line, end| line.split(end).next().unwrap_or(line)).trim();
        if is_location(requirement) {
            add_location(&mut lock, &text, requirement);
            continue;
        }
        match split(requirement) {
            Some((name, version)) => {
                lock.packages.push(Package::new(Ecosystem::PyPi, name, version, range_in(&text, requirement)))
            }
            None => lock.unread.push(offset),
        }
    }
    if names_development(file.name()) {
        lock.packages.iter_mut().for_each(|package| package.is_development = Some(true));
    }
    add_dependents(&mut lock, file.text);
    Ok(lock)
}

/// pip-compile and uv write who requires each package below it: `# via NAME`, or `# via` and then a line for each.
fn add_dependents(lock: &mut Lock, text: &str) {
    let mut is_in_list = false;
    for (offset, line) in lines(text) {
        let comment = line.split_once('#').map_or("", |(_, comment)| comment);
        let opened = comment.strip_prefix(" via").filter(|rest| rest.is_empty() || rest.starts_with(' '));
        is_in_list = opened.is_some() || (is_in_list && comment.starts_with("   "));
        let before = lock.packages.partition_point(|package| package.range.start < offset + line.len());
        let Some(package) = lock.packages[..before].last().filter(|_| is_in_list) else { continue };
        for dependent in opened.unwrap_or(comment).split(',').map(str::trim).filter(|it| !it.starts_with("-c")) {
            if dependent.starts_with("-r") || dependent.ends_with(')') {
                lock.graph.root(&package.key, false);
            } else if let Some(key) = key_of(dependent) {
                lock.graph.add(&key, dependent, [package.key.clone()]);
            }
        }
    }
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

/// What a line gives for an option, as in `-r a`, `-ra`, `--requirement "a b"` and `--requirement=a`.
fn values<'a>(line: &'a str, [short, long, least]: [&str; 3]) -> Vec<&'a str> {
    let mut quote = None;
    let ends_word = |character: char| {
        match quote {
            None if matches!(character, '"' | '\'') => quote = Some(character),
            Some(open) if open == character => quote = None,
            _ => {}
        }
        quote.is_none() && character.is_whitespace()
    };
    let (mut words, mut values) = (line.split(ends_word).filter(|word| !word.is_empty()), Vec::new());
    while let Some(word) = words.next() {
        let (name, joined) = word.split_once('=').unwrap_or((word, ""));
        let is_long = name.starts_with(least) && long.starts_with(name);
        if let Some(joined) = if is_long { Some(joined) } else { word.strip_prefix(short) } {
            let value = if joined.is_empty() { words.next().unwrap_or(joined) } else { joined };
            values.push(value.trim_start_matches('=').trim_matches(['"', '\'']));
        }
    }
    values
}

/// Adds `NAME @ LOCATION` or a bare location, which is a slice of `text`, unless it is local.
fn add_location(lock: &mut Lock, text: &str, requirement: &str) {
    let named = requirement.split_once('@').and_then(|(name, rest)| Some((split(name)?.0, rest.trim())));
    let location = named.map_or(requirement, |(_, location)| location);
    if super::is_remote(location) {
        let egg = || split(location.split_once("egg=")?.1.split('&').next()?).map(|(name, _)| name);
        // The URL is not quoted, since it may hold a password.
        let name = named.map(|(name, _)| name).or_else(egg).unwrap_or("a URL");
        super::add(lock, Package::new(Ecosystem::PyPi, name, None, range_in(text, requirement)), [location]);
    }
}

/// A URL, a path or an archive, with or without a name in front.
fn is_location(requirement: &str) -> bool {
    requirement.starts_with('.')
        || requirement.contains(['/', '\\', '@'])
        || ARCHIVES.iter().any(|extension| requirement.ends_with(extension))
}

/// The name, and the version if exactly one is allowed.
fn split(requirement: &str) -> Option<(&str, Option<&str>)> {
    let (name, rest) = split_name(requirement);
    let rest = if rest.trim_start().starts_with('[') { rest.split_once(']')?.1 } else { rest };
    let clauses = rest.trim_matches(|c: char| c.is_whitespace() || c == '(' || c == ')');
    if name.is_empty() || !(clauses.is_empty() || clauses.starts_with(['=', '<', '>', '~', '!'])) {
        return None;
    }
    let pins = clauses.split(',').filter_map(|clause| clause.trim().strip_prefix("=="));
    Some((name, pins.map(|pin| pin.trim_start_matches('=').trim()).find(|pin| !pin.contains('*'))))
}
