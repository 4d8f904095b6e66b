//! A fixed list of names, which is written as one string and searched by hash.

use std::sync::OnceLock;

use rustc_hash::FxHashSet;

use super::Key;

pub struct NameList {
    /// Separated by spaces.
    names: &'static str,
    keys: OnceLock<FxHashSet<Key>>,
}

impl NameList {
    pub const fn new(names: &'static str) -> Self {
        Self { names, keys: OnceLock::new() }
    }

    pub fn has(&self, name: &str) -> bool {
        self.has_key(Key::named(name))
    }

    pub fn has_key(&self, name: Key) -> bool {
        self.keys.get_or_init(|| self.names.split_whitespace().map(Key::named).collect()).contains(&name)
    }
}
