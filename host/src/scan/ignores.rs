//! Applies the findings that a plugin's plan says to ignore, such as the entries of `.gitleaksignore`.
//!
//! An entry names a line, and lines move. So where it names a commit, or the scan has several versions of the file, it
//! stands for the text that the line had, and covers a hit that has that text.

use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;
use std::sync::{Once, OnceLock};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::declared;
use super::load::Shared;
use crate::findings::{Lines, Rule, Scope, sha256_hex};
use crate::source::{FileId, Source};

const MAX_BYTES: usize = 64 << 20;
/// Of one hit. The longest private keys have about a hundred.
const MAX_LINES: u32 = 256;

/// The property `ignores`.
#[derive(Deserialize)]
struct Declared {
    /// Sets of rules' ids, by a name.
    groups: HashMap<String, HashSet<String>>,
    entries: Vec<Entry>,
}

#[derive(Deserialize)]
struct Entry {
    commit: Option<String>,
    path: String,
    group: String,
    line: u32,
}

/// One plugin's entries, which cover only its own hits.
#[derive(Default)]
pub struct Ignores {
    groups: HashMap<String, HashSet<String>>,
    /// By path, or in a history by the path that stands for a file's moves and copies.
    files: HashMap<String, FileEntries>,
}

#[derive(Default)]
struct FileEntries {
    entries: Vec<Entry>,
    /// Read on first use, and found by the digest of their first line.
    anchors: OnceLock<HashMap<String, Vec<Anchor>>>,
}

/// The text that an entry stands for.
struct Anchor {
    entry: usize,
    /// Of each line from the entry's on, without its indentation.
    digests: Vec<String>,
}

/// What kind of entry covers a hit. A commit fixes its text, while anyone can write on a line.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cover {
    Line,
    Commit,
}

/// Gives the digests of a text's lines, and works each out once: a minified line may have thousands of hits.
#[derive(Default)]
pub struct Digests(HashMap<u32, Option<String>>);

impl Ignores {
    pub fn of(properties: &[(String, String)], source: &Source) -> Result<Option<Self>> {
        let Some(json) = declared::values(properties, "ignores").next() else { return Ok(None) };
        ensure!(json.len() <= MAX_BYTES, "its plan's `ignores` is over {} MiB", MAX_BYTES >> 20);
        // The cause is left out, since it may quote the text, unmasked.
        let Declared { groups, entries } =
            serde_json::from_str(json).ok().context("its plan's `ignores` is malformed")?;
        let families: HashMap<_, _> = source.versions().map(|file| (source.path(file), key(source, file))).collect();
        let mut files = HashMap::<_, FileEntries>::new();
        for entry in entries {
            let key = families.get(entry.path.as_str()).copied().unwrap_or(&entry.path).to_owned();
            files.entry(key).or_default().entries.push(entry);
        }
        files.values_mut().for_each(|file| file.entries.sort_by_key(|entry| entry.line));
        Ok(Some(Self { groups, files }))
    }

    /// `lines` are those of a hit, counted from 1, and `digest` gives that of a line in its file.
    pub fn cover(
        &self,
        shared: &Shared,
        (file, rule): (FileId, &Rule),
        lines: RangeInclusive<u32>,
        mut digest: impl FnMut(u32) -> Option<String>,
    ) -> Option<Cover> {
        let FileEntries { entries, anchors } = self.files.get(key(&shared.source, file))?;
        let has_rule = |entry: &Entry| self.groups.get(&entry.group).is_some_and(|rules| rules.contains(&rule.id));
        let first = *lines.start();
        let mut on_line =
            entries[entries.partition_point(|it| it.line < first)..].iter().take_while(|it| it.line == first);
        if is_one_version(shared) && on_line.any(|entry| entry.commit.is_none() && has_rule(entry)) {
            return Some(Cover::Line);
        }
        let anchors = anchors.get_or_init(|| self::anchors(shared, entries)).get(&digest(first)?)?;
        let own: Vec<_> = lines.take(MAX_LINES as usize + 1).map(digest).collect::<Option<_>>()?;
        let covering = anchors.iter().filter(|it| it.digests.starts_with(&own)).map(|it| &entries[it.entry]);
        covering
            .filter(|entry| has_rule(entry))
            .map(|it| if it.commit.is_some() { Cover::Commit } else { Cover::Line })
            .max()
    }
}

impl Digests {
    pub fn get(&mut self, text: &str, lines: &Lines, number: u32) -> Option<String> {
        let digest = || lines.line(text, number).map(|line| sha256_hex(line.trim().as_bytes()));
        self.0.entry(number).or_insert_with(digest).clone()
    }
}

fn key(source: &Source, file: FileId) -> &str {
    source.version(file).map_or(source.path(file), |version| &version.family)
}

/// Whether a line's number alone says what an entry means.
fn is_one_version(shared: &Shared) -> bool {
    shared.config.scope != Scope::History && shared.source.trusted.is_none()
}

fn anchors(shared: &Shared, entries: &[Entry]) -> HashMap<String, Vec<Anchor>> {
    let mut places = HashMap::<_, Vec<_>>::new();
    for (index, entry) in entries.iter().enumerate() {
        places.entry((entry.commit.as_deref(), entry.path.as_str())).or_default().push(index);
    }
    let mut anchors = HashMap::<_, Vec<_>>::new();
    for ((commit, path), indexes) in places {
        // A line that `before` has too was not written in this version.
        let mut add = |text: &str, before: &str| {
            let (lines, mut known) = (Lines::new(text), Digests::default());
            let old: HashSet<_> = before.lines().map(str::trim).collect();
            for &entry in &indexes {
                let first = entries[entry].line;
                if lines.line(text, first).is_some_and(|line| !old.contains(line.trim())) {
                    let numbers = first..first.saturating_add(MAX_LINES);
                    let digests: Vec<_> = numbers.map_while(|number| known.get(text, &lines, number)).collect();
                    anchors.entry(digests[0].clone()).or_default().push(Anchor { entry, digests });
                }
            }
        };
        let source = &shared.source;
        let current = |source: &Source| source.find(path).and_then(|file| source.read_text(file).ok());
        match (commit, &source.trusted) {
            (Some(commit), _) => match Source::text_in_commit(&shared.config, commit, path) {
                Some(text) => add(&text, ""),
                None => warn_of_missing_commit(),
            },
            (None, Some(trusted)) => add(&current(trusted).unwrap_or_default(), ""),
            (None, None) if is_one_version(shared) => {}
            (None, None) => {
                add(&current(source).unwrap_or_default(), "");
                let mut before = String::new();
                for text in source.versions_of(path).filter_map(|file| source.read_text(file).ok()) {
                    add(&text, &before);
                    before = text;
                }
            }
        }
    }
    anchors
}

fn warn_of_missing_commit() {
    static WARNED: Once = Once::new();
    WARNED.call_once(|| {
        tracing::warn!(
            "an entry of an ignore file has no effect, since this clone lacks its commit or the file there; \
             in a shallow clone, run `git fetch --unshallow`"
        );
    });
}
