//! Reads each file once, and pushes its text to every plugin that wants it.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::accept::{Accepted, Checker};
use super::load::{MASKING_PLUGIN, Shared};
use super::masking::Secret;
use super::plugin::{Caller, Plugin};
use super::stats::Timings;
use super::worker::Worker;
use crate::findings::shard::SecretDigest;
use crate::findings::{Coverage, Problem, SkipReason};
use crate::sandbox::{Fault, Instance, wit};
use crate::source::{self, FileId};

/// About how much of one plugin's output the host holds.
const MAX_OUTPUT: usize = 256 << 20;

/// The plugins that take part in one pass over some files.
pub struct Pass {
    /// Each with the bytes of its output that were kept.
    plugins: Vec<(usize, AtomicUsize)>,
    caller: Caller,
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

impl Pass {
    pub fn new(plugins: impl IntoIterator<Item = usize>) -> Self {
        Self {
            plugins: plugins.into_iter().map(|plugin| (plugin, AtomicUsize::new(0))).collect(),
            caller: Caller::Scan,
        }
    }

    /// One that a model asked for.
    pub fn for_model(plugin: usize) -> Self {
        Self { caller: Caller::Model, ..Self::new([plugin]) }
    }

    pub fn plugins(&self) -> impl Iterator<Item = usize> {
        self.plugins.iter().map(|(plugin, _)| *plugin)
    }

    /// Whether a file is worth opening.
    pub fn may_want(&self, shared: &Shared, file: FileId) -> bool {
        self.plugins().any(|plugin| wants(&shared.plugins[plugin], shared.source.path(file), |_| true))
    }

    pub fn scan_file(&self, worker: &mut Worker, into: &mut Gathered, file: FileId) {
        let shared = worker.shared.clone();
        let path = shared.source.path(file);
        let text = match shared.source.read_text(file) {
            Ok(text) => text,
            Err(error) => return into.unreadable(&shared, file, &error),
        };

        let (mut scanned, mut analysed) = (false, false);
        for (index, output) in &self.plugins {
            let plugin = &shared.plugins[*index];
            if wants(plugin, path, |interpreter| runs_with(&text, interpreter))
                && let Some(result) = self.call(worker, into, *index, Some(file), |it| it.scan_file(path, &text))
            {
                scanned |= result.is_ok();
                analysed |= result.is_ok() && analyses(plugin, path, &text);
                *into.files_scanned.entry(*index).or_default() += u64::from(result.is_ok());
                record(&shared, plugin, output, Some((file, &text)), result, into);
            }
        }
        into.account(&shared, file, &text, analysed);
        if scanned {
            into.scanned.push(file);
            into.coverage.files += 1;
            into.coverage.bytes += shared.source.size(file);
        }
    }

    pub fn scan_project(&self, worker: &mut Worker, into: &mut Gathered) {
        let shared = worker.shared.clone();
        for (index, output) in &self.plugins {
            if let Some(result) = self.call(worker, into, *index, None, Instance::scan_project) {
                record(&shared, &shared.plugins[*index], output, None, result, into);
            }
        }
    }

    fn call(
        &self,
        worker: &mut Worker,
        into: &mut Gathered,
        plugin: usize,
        file: Option<FileId>,
        scan: impl FnOnce(&mut Instance) -> Result<wit::Outcome, Fault>,
    ) -> Option<Result<wit::Outcome, Fault>> {
        let shared = worker.shared.clone();
        worker.call(plugin, self.caller, |instance| {
            let result = scan(instance);
            if shared.config.stats {
                into.timings.add(&shared, plugin, file, &instance.take_time());
            }
            let text = instance.take_log();
            into.log_bytes += text.len();
            if !text.is_empty() && into.log_bytes <= MAX_OUTPUT {
                into.logs.push(Log { plugin, file, text });
            }
            result
        })
    }
}

impl Gathered {
    pub fn absorb(&mut self, mut other: Self) {
        self.accepted.hits.append(&mut other.accepted.hits);
        self.accepted.owners.append(&mut other.accepted.owners);
        self.accepted.secrets.append(&mut other.accepted.secrets);
        self.accepted.gaps.append(&mut other.accepted.gaps);
        self.accepted.failures.append(&mut other.accepted.failures);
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

fn record(
    shared: &Shared,
    plugin: &Plugin,
    output: &AtomicUsize,
    pushed: Option<(FileId, &str)>,
    result: Result<wit::Outcome, Fault>,
    Gathered { accepted: into, digests, .. }: &mut Gathered,
) {
    let known = into.secrets.len();
    let kept = match result {
        Ok(outcome) => Checker::new(shared, plugin, pushed).accept(outcome, into),
        Err(fault) => {
            let reason = fault.to_string();
            let kept = reason.len();
            into.failures.push(Problem {
                path: pushed.map(|(file, _)| shared.source.path(file).to_owned()),
                rule_id: fault.rule().map(str::to_owned),
                ..Problem::new(reason).plugin(&plugin.info.name)
            });
            kept
        }
    };
    if shared.config.shard.is_some() && plugin.info.name != MASKING_PLUGIN {
        digests.extend(into.secrets[known..].iter().filter_map(Secret::digest));
    }
    if output.fetch_add(kept, Ordering::Relaxed) + kept > MAX_OUTPUT {
        plugin.abandon(format!("it returned over {} MiB", MAX_OUTPUT >> 20));
    }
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
