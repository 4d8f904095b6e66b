//! A fixed list of names, which is written as one string and searched by hash.

use std::sync::OnceLock;

use rustc_hash::FxHashSet;

use super::Key;

pub struct NameList {
    /// Separated by spaces.
    names: &'static str,
    has_capitalised: bool,
    keys: OnceLock<FxHashSet<Key>>,
}

impl NameList {
    pub const fn new(names: &'static str) -> Self {
        Self { names, has_capitalised: false, keys: OnceLock::new() }
    }

    /// Each name also counts with a capital first letter, as Go and C# spell it.
    pub const fn in_both_cases(names: &'static str) -> Self {
        Self { names, has_capitalised: true, keys: OnceLock::new() }
    }

    pub fn has(&self, name: &str) -> bool {
        self.has_key(Key::named(name))
    }

    pub fn has_key(&self, name: Key) -> bool {
        let spellings = |own: &str| {
            let capitalised = self.has_capitalised.then(|| Key::named(&(own[..1].to_uppercase() + &own[1..])));
            capitalised.into_iter().chain([Key::named(own)])
        };
        self.keys.get_or_init(|| self.names.split_whitespace().flat_map(spellings).collect()).contains(&name)
    }
}
