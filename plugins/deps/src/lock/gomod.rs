//! Reads `go.mod`: the required modules after their replacements, and the version of Go.

use std::collections::BTreeMap;
use std::ops::Range;

use agentsec_formats::value::SyntaxError;
use agentsec_sdk::File;

use super::{Caveat, Lock, Package, lines, range_in};
use crate::ecosystem::Ecosystem;

/// The names that advisories give the two parts of Go.
pub const STANDARD_LIBRARY: &str = "stdlib";
pub const TOOLCHAIN: &str = "toolchain";

#[derive(Default)]
pub struct Manifest<'a> {
    pub module: &'a str,
    pub requirements: Vec<Requirement<'a>>,
    /// The packages of the `tool` lines.
    pub tools: Vec<&'a str>,
    go: Option<(&'a str, Range<usize>)>,
    unread: Vec<usize>,
}

pub struct Requirement<'a> {
    /// As code imports it.
    pub path: &'a str,
    /// After its replacement.
    pub source: Source<'a>,
    pub is_direct: bool,
    range: Range<usize>,
}

#[derive(Clone, Copy)]
pub enum Source<'a> {
    Module { path: &'a str, version: &'a str },
    Folder(&'a str),
}

pub fn parse(file: &File) -> Result<Lock, SyntaxError> {
    let Manifest { requirements, go, unread, .. } = read(file.text)?;
    let mut lock = Lock { unread, ..Lock::default() };
    for Requirement { source, range, is_direct, .. } in requirements {
        if let Source::Module { path, version } = source {
            lock.packages.push(Package::new(Ecosystem::Go, path, Some(version), range).direct(is_direct));
        }
    }
    if let Some((version, range)) = go {
        let part = |name| Package::new(Ecosystem::Go, name, Some(&release_of_go(version)), range.clone());
        let parts = [STANDARD_LIBRARY, TOOLCHAIN].map(|name| Package { caveat: Some(Caveat::Minimum), ..part(name) });
        lock.packages.extend(parts);
    }
    Ok(lock)
}

pub fn read(text: &str) -> Result<Manifest<'_>, SyntaxError> {
    let (mut manifest, mut replacements) = (Manifest::default(), BTreeMap::new());
    let (mut toolchain, mut block) = (None, None);
    for (offset, line) in lines(text) {
        let (code, comment) = line.split_once("//").unwrap_or((line, ""));
        let (code, comment) = (code.trim(), comment.trim());
        let range = range_in(text, code);
        if block.is_none()
            && let Some(directive) = code.strip_suffix('(')
        {
            block = Some((directive.trim(), offset));
            continue;
        }
        let own_words = code.split_whitespace().map(|word| word.trim_matches(['"', '`']));
        let words: Vec<_> = block.map(|(directive, _)| directive).into_iter().chain(own_words).collect();
        match words[..] {
            _ if code.is_empty() => {}
            [_, ")"] => block = None,
            [_, "()"] | [_, "(", ")"] => {}
            ["module", path] => manifest.module = path,
            ["tool", path] => manifest.tools.push(path),
            ["module" | "exclude" | "retract" | "godebug" | "ignore", ..] | ["toolchain", "default"] => {}
            ["go", version] => manifest.go = Some((version, range)),
            ["toolchain", name] => toolchain = Some((name, range)),
            ["require", path, version] => {
                let is_direct = comment.split(';').next() != Some("indirect");
                manifest.requirements.push(Requirement {
                    path,
                    source: Source::Module { path, version },
                    range,
                    is_direct,
                });
            }
            ["replace", path, "=>", ref new @ ..] => drop(replacements.insert((path, None), (source(new), range))),
            ["replace", path, version, "=>", ref new @ ..] => {
                replacements.insert((path, Some(version)), (source(new), range));
            }
            _ => manifest.unread.push(offset),
        }
    }
    if let Some((_, offset)) = block {
        return Err(SyntaxError::new(offset, "this block is not closed"));
    }
    for requirement in &mut manifest.requirements {
        if let Source::Module { path, version } = requirement.source
            && let Some(new) = replacements.get(&(path, Some(version))).or_else(|| replacements.get(&(path, None)))
        {
            (requirement.source, requirement.range) = new.clone();
        }
    }
    Ok(Manifest { go: toolchain.or(manifest.go), ..manifest })
}

fn source<'a>(words: &[&'a str]) -> Source<'a> {
    match *words {
        [path, version] if !path.starts_with(['.', '/']) => Source::Module { path, version },
        _ => Source::Folder(words.first().unwrap_or(&"")),
    }
}

/// Respells `go1.21rc2` as advisories do, and drops a suffix such as `-custom`.
pub fn release_of_go(version: &str) -> String {
    let version = version.trim_start_matches("go").split(['-', ' ']).next().unwrap_or(version);
    let respelt = ["rc", "beta"]
        .iter()
        .find_map(|stage| version.split_once(stage).map(|(release, number)| format!("{release}.0-{stage}.{number}")));
    respelt.unwrap_or_else(|| version.to_owned())
}
