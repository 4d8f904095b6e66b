//! Where a scan's time went, and what its caches and links did, for `--stats`.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::time::Duration;

use serde::Serialize;

use super::linking::{Calls, Resolution};
use super::load::Shared;
use crate::sandbox::CallTime;
use crate::source::FileId;

/// How many rules, and how many files, are named.
const SLOWEST: usize = 10;

/// The stages are by the clock. The others are summed over the threads, and the slowest come first.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Stats {
    pub stages: Vec<Timing>,
    pub plugins: Vec<Timing>,
    pub rules: Vec<Timing>,
    pub files: Vec<Timing>,
    pub cache: CacheUse,
    pub calls: Calls,
}

/// How often a plugin's result for a file came from the cache, and how often it could have.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub struct CacheUse {
    pub hits: u64,
    pub misses: u64,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Timing {
    pub name: String,
    pub microseconds: u64,
}

/// What one thread has timed. Plugins are known by their index.
#[derive(Default)]
pub struct Timings {
    plugins: HashMap<usize, Duration>,
    rules: HashMap<(usize, String), Duration>,
    files: HashMap<FileId, Duration>,
    pub cache: CacheUse,
    pub resolution: Resolution,
}

impl Timings {
    /// One call of a plugin. A rule that it did not declare is passed over, since its name has not been checked.
    pub fn add(&mut self, shared: &Shared, plugin: usize, file: Option<FileId>, call: &CallTime) {
        *self.plugins.entry(plugin).or_default() += call.whole;
        if let Some(file) = file {
            *self.files.entry(file).or_default() += call.whole;
        }
        for (id, time) in call.rules.iter().filter(|(id, _)| shared.plugins[plugin].rules.contains_key(id)) {
            *self.rules.entry((plugin, id.clone())).or_default() += *time;
        }
    }

    pub fn absorb(&mut self, other: Self) {
        self.cache.hits += other.cache.hits;
        self.cache.misses += other.cache.misses;
        self.resolution.absorb(other.resolution);
        other.plugins.into_iter().for_each(|(key, time)| *self.plugins.entry(key).or_default() += time);
        other.rules.into_iter().for_each(|(key, time)| *self.rules.entry(key).or_default() += time);
        other.files.into_iter().for_each(|(key, time)| *self.files.entry(key).or_default() += time);
    }

    pub fn into_stats(self, shared: &Shared, stages: &[(&str, Duration)]) -> Stats {
        let plugin = |index: usize| shared.plugins[index].info.name.clone();
        Stats {
            stages: stages.iter().map(|&(name, time)| Timing::new(name.to_owned(), time)).collect(),
            plugins: slowest(self.plugins, usize::MAX, plugin),
            rules: slowest(self.rules, SLOWEST, |(index, id)| format!("{}/{id}", plugin(index))),
            files: slowest(self.files, SLOWEST, |file| shared.source.path(file).to_owned()),
            cache: self.cache,
            calls: self.resolution.into_calls(shared),
        }
    }
}

impl Timing {
    fn new(name: String, time: Duration) -> Self {
        Self { name, microseconds: time.as_micros() as u64 }
    }
}

fn slowest<K>(times: HashMap<K, Duration>, most: usize, name: impl Fn(K) -> String) -> Vec<Timing> {
    let mut times: Vec<_> = times.into_iter().collect();
    times.sort_by_key(|(_, time)| Reverse(*time));
    times.into_iter().take(most).map(|(key, time)| Timing::new(name(key), time)).collect()
}
