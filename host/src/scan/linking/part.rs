//! One call of `link`, from the cache if neither the part's facts nor the files that the call read have changed.

use std::time::Duration;

use super::cache::{Cache, Key};
use crate::sandbox::{Fault, Grants, Part, Read, wit};
use crate::scan::push::{Gathered, Pass};
use crate::scan::worker::Worker;

/// Of facts. Linking more takes far longer than starting another plugin again.
const LARGE_PART_BYTES: usize = 4 << 20;

/// What a link returned, and what it read if that is known.
pub type Answer = (wit::Linked, Option<Vec<Read>>);

impl Pass {
    /// `None` if the plugin is no longer called.
    pub(super) fn link(
        &self,
        worker: &mut Worker,
        into: &mut Gathered,
        index: usize,
        part: Part,
    ) -> Option<Result<Answer, Fault>> {
        let shared = worker.shared.clone();
        let plugin = &shared.plugins[index];
        let slot = plugin.cache.as_deref().map(|cache| (cache, key_of_facts(cache, &part)));
        let known = slot.and_then(|(cache, key)| {
            let (reads, _): (Vec<Read>, _) = cache.get(key)?;
            let (linked, _) = cache.get(key_of_answers(cache, key, &reads, &plugin.grants))?;
            Some((linked, Some(reads)))
        });
        if let Some(answer) = known {
            into.timings.cache.hits += 1;
            return Some(Ok(answer));
        }
        into.timings.cache.misses += u64::from(slot.is_some());

        // A large link is the peak of a scan's memory, and this thread needs no other engine until it ends.
        if part.facts.iter().map(|(_, bytes)| bytes.len()).sum::<usize>() > LARGE_PART_BYTES {
            let others = self.plugins().filter(|&other| other != index && shared.plugins[other].links);
            others.for_each(|other| worker.release(other, Duration::ZERO));
        }
        let result = self.call(worker, into, index, None, |it| Ok((it.link(part)?, it.take_reads())))?;
        if let (Some((cache, key)), Ok((linked, Some(reads)))) = (slot, &result) {
            cache.put(key, reads, &Vec::new());
            cache.put(key_of_answers(cache, key, reads, &plugin.grants), linked, &Vec::new());
        }
        Some(result)
    }
}

fn key_of_facts(cache: &Cache, part: &Part) -> Key {
    let facts = part.facts.iter().flat_map(|(path, bytes)| [path.as_bytes(), bytes]);
    cache.key([&b"link"[..], part.name.as_bytes()].into_iter().chain(facts))
}

fn key_of_answers(cache: &Cache, facts: Key, reads: &[Read], grants: &Grants) -> Key {
    reads.iter().fold(cache.key([facts.as_bytes()]), |key, read| {
        let (Read::Glob(asked) | Read::Text(asked)) = read;
        cache.key([key.as_bytes(), asked.as_bytes(), read.answer(grants).as_bytes()])
    })
}
