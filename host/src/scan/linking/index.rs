//! The first phase: a plugin's result for one file, from the cache if that has it.

use std::cell::OnceCell;
use std::sync::atomic::Ordering;

use sha2::{Digest, Sha256};

use super::Facts;
use crate::sandbox::{Fault, Instance, wit};
use crate::scan::accept::{Accepted, Checker};
use crate::scan::load::Shared;
use crate::scan::push::{Gathered, Pass};
use crate::scan::worker::Worker;
use crate::source::FileId;

/// About how much of one plugin's facts the host takes in one pass.
const MAX_FACT_BYTES: usize = 2 << 30;
/// What it costs to hold one file's facts of one part, besides their bytes.
const RECORD_BYTES: usize = 128;

/// What one file gave one plugin.
pub struct IndexedFile {
    pub plugin: usize,
    pub file: FileId,
    /// Whether the call returned an outcome.
    pub is_ok: bool,
    pub accepted: Accepted,
    pub facts: Facts,
}

/// A file's text, which is hashed once for the plugins that share this reading of it.
pub struct Input<'a> {
    pub file: FileId,
    pub text: &'a str,
    digest: OnceCell<[u8; 32]>,
}

impl<'a> Input<'a> {
    pub fn new(file: FileId, text: &'a str) -> Self {
        Self { file, text, digest: OnceCell::new() }
    }
}

impl IndexedFile {
    pub fn new(
        pass: &Pass,
        shared: &Shared,
        plugin: usize,
        (file, text): (FileId, &str),
        outcome: Result<wit::Outcome, Fault>,
        mut facts: Facts,
    ) -> Self {
        let bytes: usize = facts.iter().map(|(part, bytes)| RECORD_BYTES + part.len() + bytes.len()).sum();
        if pass.held(plugin).facts.fetch_add(bytes, Ordering::Relaxed).saturating_add(bytes) > MAX_FACT_BYTES {
            shared.plugins[plugin].abandon(format!("it returned over {} GiB of facts", MAX_FACT_BYTES >> 30));
            facts.clear();
        }
        let (is_ok, checker) = (outcome.is_ok(), Checker::new(shared, &shared.plugins[plugin], Some((file, text))));
        Self { plugin, file, is_ok, accepted: pass.check(shared, plugin, checker, Some(file), outcome), facts }
    }
}

impl Pass {
    /// A plugin that does not link scans the file, and gives no facts. `None` if the plugin is no longer called.
    pub fn index(
        &self,
        worker: &mut Worker,
        into: &mut Gathered,
        index: usize,
        &Input { file, text, ref digest }: &Input,
        hints: &[String],
    ) -> Option<IndexedFile> {
        let shared = worker.shared.clone();
        let (plugin, path) = (&shared.plugins[index], shared.source.path(file));
        let indexed = |outcome, facts| Some(IndexedFile::new(self, &shared, index, (file, text), outcome, facts));
        let slot = plugin.cache.as_ref().map(|cache| {
            let given = [b"index", path.as_bytes(), digest.get_or_init(|| Sha256::digest(text).into())];
            (cache, cache.key(given.into_iter().chain(hints.iter().map(String::as_bytes))))
        });
        if let Some((outcome, facts)) = slot.and_then(|(cache, key)| cache.get(key)) {
            into.timings.cache.hits += 1;
            return indexed(Ok(outcome), facts);
        }
        into.timings.cache.misses += u64::from(slot.is_some());

        let call = |instance: &mut Instance| {
            let indexed = if plugin.links {
                instance.index_file(path, text, hints)?
            } else {
                wit::Indexed { outcome: instance.scan_file(path, text)?, facts: Vec::new() }
            };
            Ok((indexed, instance.has_read()))
        };
        let (wit::Indexed { outcome, facts }, has_read) = match self.call(worker, into, index, Some(file), call)? {
            Ok(result) => result,
            Err(fault) => return indexed(Err(fault), Vec::new()),
        };
        let facts: Facts = facts.into_iter().map(|(part, bytes)| (part, bytes.into())).collect();
        // What `scan-file` reports may depend on the clock, as a token's expiry does.
        let is_clean = outcome.findings.is_empty() && outcome.gaps.is_empty() && outcome.rules.is_empty();
        if let Some((cache, key)) = slot.filter(|_| (is_clean || plugin.links) && !has_read) {
            cache.put(key, &outcome, &facts);
        }
        indexed(Ok(outcome), facts)
    }
}
