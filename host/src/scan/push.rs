//! Reads each file, and pushes its text to every plugin that wants it and has not had it already.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::atomic::{AtomicUsize, Ordering};

use super::Scanner;
use super::accept::{Accepted, Checker};
use super::holds::Holds;
use super::linking::{self, Focus, IndexedFile, Input, PartId};
use super::load::{MASKING_PLUGIN, Shared};
use super::masking::Secret;
use super::notes::Warnings;
use super::plugin::{Caller, Plugin};
use super::stats::Timings;
use super::worker::Worker;
use crate::findings::shard::SecretDigest;
use crate::findings::{Coverage, Problem, Scope, SkipReason};
use crate::sandbox::{Fault, Instance, wit};
use crate::source::{self, FileId};

/// About how much of one plugin's output the host holds.
const MAX_OUTPUT: usize = 256 << 20;

/// The plugins that take part in one pass over some files.
pub struct Pass {
    plugins: BTreeMap<usize, Held>,
    caller: Caller,
    /// What it keeps of the findings about the whole program. Without one, nothing is linked.
    pub focus: Option<Focus>,
    pub keeps_routes: bool,
    pub keeps_maps: bool,
    pub keeps_holds: bool,
    /// If set, no other part is linked.
    parts: Option<BTreeSet<PartId>>,
}

/// The bytes that one plugin has made a pass hold.
#[derive(Default)]
pub struct Held {
    output: AtomicUsize,
    pub facts: AtomicUsize,
}

/// The plugin that has had its files already, and whether it scanned each.
#[derive(Default)]
pub struct Ahead {
    pub plugin: Option<usize>,
    pub is_scanned: HashMap<FileId, bool>,
}

/// What one thread has gathered in a pass.
#[derive(Default)]
pub struct Gathered {
    pub accepted: Accepted,
    pub skips: BTreeMap<SkipReason, u64>,
    pub coverage: Coverage,
    /// By plugin.
    pub files_scanned: BTreeMap<usize, u64>,
    /// Those that at least one plugin scanned.
    pub scanned: Vec<FileId>,
    /// In a shard, of the secrets that other shards do not learn for themselves.
    pub digests: Vec<SecretDigest>,
    /// They wait for the link, which may have them indexed again.
    pub indexed: Vec<IndexedFile>,
    pub warnings: Warnings,
    /// The plugin and the JSON of each, if the pass keeps them. They are not yet checked.
    pub routes: Vec<(usize, String)>,
    /// The JSON of each part's, likewise.
    pub maps: Vec<String>,
    /// Of each part that has subjects, if the pass keeps them.
    pub holds: BTreeMap<PartId, Holds>,
    /// Empty without `--stats`.
    pub timings: Timings,
    /// Empty without `--verbose`. They wait until every secret is known.
    pub logs: Vec<Log>,
    log_bytes: usize,
}

/// What a plugin logged in one call. It is not masked.
pub struct Log {
    pub plugin: usize,
    pub file: Option<FileId>,
    pub text: String,
}

impl Ahead {
    /// `None` for a plugin that has yet to be given the file.
    fn has_scanned(&self, plugin: usize, file: FileId) -> Option<bool> {
        (self.plugin == Some(plugin)).then(|| self.is_scanned.get(&file) == Some(&true))
    }
}

impl Pass {
    pub fn new(plugins: impl IntoIterator<Item = usize>) -> Self {
        Self {
            plugins: plugins.into_iter().map(|plugin| (plugin, Held::default())).collect(),
            caller: Caller::Scan,
            focus: None,
            keeps_routes: false,
            keeps_maps: false,
            keeps_holds: false,
            parts: None,
        }
    }

    /// One that a model asked for.
    pub fn for_model(plugin: usize) -> Self {
        Self { caller: Caller::Model, ..Self::new([plugin]) }
    }

    pub fn linking(self, focus: Option<Focus>) -> Self {
        Self { focus, ..self }
    }

    pub fn keeping_routes(self, keeps_routes: bool) -> Self {
        Self { keeps_routes, ..self }
    }

    pub fn keeping_maps(self) -> Self {
        Self { keeps_maps: true, ..self }
    }

    pub fn keeping_holds(self, keeps_holds: bool) -> Self {
        Self { keeps_holds, ..self }
    }

    pub fn only_parts(self, parts: BTreeSet<PartId>) -> Self {
        Self { parts: Some(parts), ..self }
    }

    pub fn links_part(&self, part: &PartId) -> bool {
        self.parts.as_ref().is_none_or(|parts| parts.contains(part))
    }

    pub fn plugins(&self) -> impl Iterator<Item = usize> {
        self.plugins.keys().copied()
    }

    pub fn held(&self, plugin: usize) -> &Held {
        &self.plugins[&plugin]
    }

    /// Whether a file is worth opening.
    pub fn may_want(&self, shared: &Shared, file: FileId) -> bool {
        self.plugins().any(|plugin| may_want(&shared.plugins[plugin], shared.source.path(file)))
    }

    pub fn scan_file(&self, worker: &mut Worker, into: &mut Gathered, file: FileId, ahead: &Ahead) {
        let shared = worker.shared.clone();
        let path = shared.source.path(file);
        let text = match shared.source.read_text(file) {
            Ok(text) => text,
            Err(error) => return into.unreadable(&shared, file, &error),
        };

        let (input, mut scanned, mut analysed) = (Input::new(file, &text), false, false);
        for index in self.plugins().filter(|&index| wants_text(&shared.plugins[index], path, &text)) {
            if ahead.has_scanned(index, file).unwrap_or_else(|| self.push(worker, into, index, &input)) {
                (scanned, analysed) = (true, analysed || analyses(&shared.plugins[index], path, &text));
                *into.files_scanned.entry(index).or_default() += 1;
            }
        }
        into.account(&shared, file, &text, analysed);
        if scanned {
            into.scanned.push(file);
            into.coverage.files += 1;
            into.coverage.bytes += shared.source.size(file);
        }
    }

    /// Gives a file to one plugin, and says whether that scanned it.
    fn push(&self, worker: &mut Worker, into: &mut Gathered, index: usize, input: &Input) -> bool {
        let (shared, &Input { file, text, .. }) = (worker.shared.clone(), input);
        let (links, path) = (shared.plugins[index].links, shared.source.path(file));
        let result = if links && shared.config.scope == Scope::History {
            // The versions in a history make no program together.
            let outcome = self.call(worker, into, index, Some(file), |it| linking::link_alone(it, path, text));
            outcome.map(|outcome| IndexedFile::new(self, &shared, index, (file, text), outcome, Vec::new()))
        } else {
            self.index(worker, into, index, input, &[])
        };
        let Some(result) = result else { return false };
        let is_ok = result.is_ok;
        if links && self.focus.is_some() {
            into.indexed.push(result);
        } else {
            into.keep(&shared, index, result.accepted);
        }
        is_ok
    }

    pub fn scan_project(&self, worker: &mut Worker, into: &mut Gathered) {
        let shared = worker.shared.clone();
        for index in self.plugins() {
            if let Some(result) = self.call(worker, into, index, None, Instance::scan_project) {
                let checker = Checker::new(&shared, &shared.plugins[index], None);
                into.keep(&shared, index, self.check(&shared, index, checker, None, result));
            }
        }
    }

    /// Turns the result of a call about `file` into hits and problems, and charges them to the plugin.
    pub fn check(
        &self,
        shared: &Shared,
        index: usize,
        checker: Checker,
        file: Option<FileId>,
        result: Result<wit::Outcome, Fault>,
    ) -> Accepted {
        let (plugin, mut accepted) = (&shared.plugins[index], Accepted::default());
        let kept = match result {
            Ok(outcome) => checker.accept(outcome, &mut accepted),
            Err(fault) => {
                let reason = fault.to_string();
                let kept = reason.len();
                accepted.failures.push(Problem {
                    path: file.map(|file| shared.source.path(file).to_owned()),
                    rule_id: fault.rule().map(str::to_owned),
                    ..Problem::new(reason).plugin(&plugin.info.name)
                });
                kept
            }
        };
        self.charge(shared, index, kept);
        accepted
    }

    /// Gives up on a plugin once the host holds too much of its output.
    pub fn charge(&self, shared: &Shared, plugin: usize, bytes: usize) {
        if self.held(plugin).output.fetch_add(bytes, Ordering::Relaxed) + bytes > MAX_OUTPUT {
            shared.plugins[plugin].abandon(format!("it returned over {} MiB", MAX_OUTPUT >> 20));
        }
    }

    pub fn call<T>(
        &self,
        worker: &mut Worker,
        into: &mut Gathered,
        plugin: usize,
        file: Option<FileId>,
        scan: impl FnOnce(&mut Instance) -> Result<T, Fault>,
    ) -> Option<Result<T, Fault>> {
        let shared = worker.shared.clone();
        let mut text = String::new();
        let result = worker.call_keeping_log(plugin, self.caller, &mut text, |instance| {
            let result = scan(instance);
            if shared.config.stats {
                into.timings.add(&shared, plugin, file, &instance.take_time());
            }
            result
        });
        into.log_bytes += text.len();
        if !text.is_empty() && into.log_bytes <= MAX_OUTPUT {
            into.logs.push(Log { plugin, file, text });
        }
        result
    }
}

impl Gathered {
    /// Runs `step` for each item on all threads, unless the user interrupts. The results are in no order.
    pub async fn spread<T: Send + 'static, R: Send + 'static>(
        &mut self,
        scanner: &Scanner,
        items: Vec<T>,
        step: impl Fn(&mut Worker, &mut Self, T) -> R + Send + Sync + 'static,
    ) -> Vec<R> {
        let step = move |worker: &mut Worker, (into, results): &mut (Self, Vec<R>), item| {
            if !worker.shared.cancel.is_cancelled() {
                results.push(step(worker, into, item));
            }
        };
        let mut all = Vec::new();
        for lane in scanner.pool.fold(items, step).await {
            match lane {
                Ok((gathered, results)) => {
                    self.absorb(gathered);
                    all.extend(results);
                }
                Err(error) => self.accepted.failures.push(Problem::new(error.to_string())),
            }
        }
        all
    }

    /// Takes in what one call to a plugin gave.
    pub fn keep(&mut self, shared: &Shared, plugin: usize, accepted: Accepted) {
        if shared.config.shard.is_some() && shared.plugins[plugin].info.name != MASKING_PLUGIN {
            self.digests.extend(accepted.secrets.iter().filter_map(Secret::digest));
        }
        self.append(accepted);
    }

    fn append(&mut self, mut other: Accepted) {
        self.accepted.hits.append(&mut other.hits);
        self.accepted.owners.append(&mut other.owners);
        self.accepted.secrets.append(&mut other.secrets);
        self.accepted.gaps.append(&mut other.gaps);
        self.accepted.failures.append(&mut other.failures);
    }

    pub fn absorb(&mut self, mut other: Self) {
        self.append(other.accepted);
        self.indexed.append(&mut other.indexed);
        self.warnings.append(&mut other.warnings);
        self.routes.append(&mut other.routes);
        self.maps.append(&mut other.maps);
        self.holds.append(&mut other.holds);
        self.scanned.append(&mut other.scanned);
        self.digests.append(&mut other.digests);
        self.timings.absorb(other.timings);
        self.logs.append(&mut other.logs);
        self.coverage.add(&other.coverage);
        for (reason, count) in other.skips {
            *self.skips.entry(reason).or_default() += count;
        }
        for (plugin, count) in other.files_scanned {
            *self.files_scanned.entry(plugin).or_default() += count;
        }
    }
}

/// As far as the path tells.
pub fn may_want(plugin: &Plugin, path: &str) -> bool {
    wants(plugin, path, |_| true)
}

pub fn wants_text(plugin: &Plugin, path: &str, text: &str) -> bool {
    wants(plugin, path, |interpreter| runs_with(text, interpreter))
}

fn analyses(plugin: &Plugin, path: &str, text: &str) -> bool {
    plugin.analysed.matches(path) || is_script(plugin, path, |interpreter| runs_with(text, interpreter))
}

/// `runs_with` says whether the file is a script for an interpreter.
fn wants(plugin: &Plugin, path: &str, runs_with: impl Fn(&str) -> bool) -> bool {
    (plugin.wanted.matches(path) || is_script(plugin, path, runs_with)) && plugin.readable.matches(path)
}

fn is_script(plugin: &Plugin, path: &str, runs_with: impl Fn(&str) -> bool) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path);
    !name.contains('.') && plugin.shebangs.iter().any(|interpreter| runs_with(interpreter))
}

/// Whether the first line is a `#!` that names this interpreter, with or without `env` and a version.
fn runs_with(text: &str, interpreter: &str) -> bool {
    let version = source::interpreter(text).and_then(|name| name.strip_prefix(interpreter));
    version.is_some_and(|version| version.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_script_is_known_by_its_first_line() {
        for (text, expected) in [
            ("#!/usr/bin/python\n", true),
            ("#! /usr/bin/env python3.12\r\n", true),
            ("#!/usr/bin/env -S A=1 python -u\n", true),
            ("#!/usr/bin/pythonic\n", false),
            ("#!/bin/sh python\n", false),
            ("\n#!/usr/bin/python\n", false),
        ] {
            assert_eq!(runs_with(text, "python"), expected, "{text}");
        }
    }
}
