//! `read_file`, `read_files`, `list_directory`, `search_files` and `grep`. They see the scan's own files, masked, and no others.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, ensure};
use futures_util::{StreamExt, stream};
use regex::Regex;
use schemars::JsonSchema;
use serde::Deserialize;

use super::text::{around, listing, numbered};
use crate::agent::Tool;
use crate::scan::Scanner;

const PATHS: usize = 200;
const MATCHES: usize = 60;
const FILES_AT_ONCE: usize = 8;
const CONTEXT_LINES: usize = 10;
/// Enough to keep the scan threads busy, and few enough that little is wasted when `grep` stops early.
const READ_AHEAD: usize = 16;

#[derive(Clone)]
pub struct Files {
    scanner: Scanner,
    read: FilesRead,
}

/// The files that `read_file` has shown, in whole or in part. Clones share one list.
#[derive(Clone, Default)]
pub struct FilesRead(Arc<Mutex<BTreeSet<String>>>);

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct ReadFile {
    path: String,
    start_line: Option<usize>,
    end_line: Option<usize>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct ReadFiles {
    /// Each may end in lines, as `app.py:10-40` does.
    paths: Vec<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct ListDirectory {
    /// `.` for the root.
    path: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SearchFiles {
    /// Such as `**/*.py`.
    glob: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Grep {
    /// A regular expression.
    pattern: String,
    /// Only these files.
    glob: Option<String>,
    /// Lines to show on each side.
    context: Option<usize>,
}

impl FilesRead {
    pub fn paths(&self) -> Vec<String> {
        self.lock().iter().cloned().collect()
    }

    pub fn contains(&self, path: &str) -> bool {
        self.lock().contains(path)
    }

    pub fn clear(&self) {
        self.lock().clear();
    }

    fn lock(&self) -> MutexGuard<'_, BTreeSet<String>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Files {
    pub fn new(scanner: Scanner, read: FilesRead) -> Self {
        Self { scanner, read }
    }

    pub fn tools(&self) -> Vec<Tool> {
        vec![
            Tool::new("read_file", "Read a file, with line numbers.", self.clone(), Self::read_file),
            Tool::new("read_files", &format!("Read up to {FILES_AT_ONCE} files."), self.clone(), Self::read_files),
            Tool::new("list_directory", "List a folder.", self.clone(), Self::list_directory),
            Tool::new("search_files", "Find files by name.", self.clone(), Self::search_files),
            Tool::new("grep", "Find the lines that match a pattern.", self.clone(), Self::grep),
        ]
    }

    async fn read_file(self, ReadFile { path, start_line, end_line }: ReadFile) -> Result<String> {
        let path = super::relative(&path);
        let text = super::read_named(&self.scanner, path).await?;
        let (first, last) = (start_line.unwrap_or(1).max(1), end_line.unwrap_or(usize::MAX));
        let total = text.lines().count();
        ensure!(first <= last, "`end_line` is before `start_line`");
        ensure!(first <= total.max(1), "`{path}` has only {total} lines");
        self.read.lock().insert(path.to_owned());
        Ok(if total == 0 { "[the file is empty]".to_owned() } else { numbered(&text, first..=last) })
    }

    /// One that cannot be read does not cost the others.
    async fn read_files(self, ReadFiles { paths }: ReadFiles) -> Result<String> {
        ensure!((1..=FILES_AT_ONCE).contains(&paths.len()), "`paths` must name 1 to {FILES_AT_ONCE} files");
        let mut answer = String::new();
        for written in paths {
            let with_lines = written.rsplit_once(':').and_then(|(path, lines)| {
                let (first, last) = lines.split_once('-')?;
                Some((path, first.parse().ok()?, last.parse().ok()?))
            });
            let (path, start_line, end_line) = with_lines
                .map_or((written.as_str(), None, None), |(path, first, last)| (path, Some(first), Some(last)));
            let text = self.clone().read_file(ReadFile { path: path.to_owned(), start_line, end_line }).await;
            answer += &format!("==> {path}\n{}\n", text.unwrap_or_else(|error| format!("Error: {error:#}")).trim_end());
        }
        Ok(answer)
    }

    async fn list_directory(self, ListDirectory { path }: ListDirectory) -> Result<String> {
        let prefix = match super::relative(&path).trim_end_matches('/') {
            "" | "." => String::new(),
            folder => format!("{folder}/"),
        };
        let below = self.scanner.files().filter_map(|file| file.strip_prefix(&prefix));
        let entries: BTreeSet<_> = below.filter_map(|rest| rest.split_inclusive('/').next()).collect();
        ensure!(!entries.is_empty(), "`{path}` is not a folder of the project; list `.` to see what there is");
        Ok(listing(&Vec::from_iter(entries), PATHS))
    }

    async fn search_files(self, SearchFiles { glob }: SearchFiles) -> Result<String> {
        let paths = self.glob(&glob)?;
        Ok(if paths.is_empty() { "No file matches.".to_owned() } else { listing(&paths, PATHS) })
    }

    /// Searches masked text, or else a model could recover a secret by guessing it a character at a time.
    async fn grep(self, Grep { pattern, glob, context }: Grep) -> Result<String> {
        let regex = Regex::new(&pattern).context("`pattern` is not a valid regular expression")?;
        let paths = self.glob(glob.as_deref().unwrap_or("**"))?;
        ensure!(!paths.is_empty(), "`glob` matches no file; leave it out to search them all");
        let scanner = &self.scanner;
        let read = |path: String| async move { (scanner.read_masked(&path).await, path) };
        let mut texts = stream::iter(paths).map(read).buffered(READ_AHEAD);
        let (mut lines, mut unread) = (Vec::new(), 0);
        while lines.len() <= MATCHES
            && let Some((text, path)) = texts.next().await
        {
            let Ok(text) = text else {
                unread += 1;
                continue;
            };
            let (all, context) = (Vec::from_iter(text.lines()), context.unwrap_or_default().min(CONTEXT_LINES));
            let mut shown = 0;
            let matches = all.iter().enumerate().filter_map(|(index, line)| {
                let found = format!("{path}:{}: {}", index + 1, around(line, regex.find(line)?.start()));
                let show = |other: usize| format!("{path}-{}- {}", other + 1, around(all[other], 0));
                let before = (index.saturating_sub(context).max(shown)..index).map(show);
                let after = (index + 1..all.len()).take(context).take_while(|&other| !regex.is_match(all[other]));
                shown = index + 1 + after.clone().count();
                Some(Vec::from_iter(before.chain([found]).chain(after.map(show))).join("\n"))
            });
            lines.extend(matches.take(MATCHES + 1));
        }
        let mut result = listing(&lines[..lines.len().min(MATCHES)], MATCHES);
        if lines.is_empty() {
            result += "No line matches.\n";
        } else if lines.len() > MATCHES {
            result += "[there are more; narrow the pattern or the glob]\n";
        }
        if unread > 0 {
            result += &format!("[{unread} files could not be read as text]\n");
        }
        Ok(result)
    }

    /// Models write `*.py` for files at any depth, and would take no match for proof that there are none.
    fn glob(&self, pattern: &str) -> Result<Vec<String>> {
        match super::relative(pattern) {
            "" | "**" => Ok(self.scanner.files().map(str::to_owned).collect()),
            pattern if pattern.contains('/') => self.scanner.glob(pattern),
            name => self.scanner.glob(&format!("**/{name}")),
        }
    }
}
