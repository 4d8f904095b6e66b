//! Hashed names, which compiled rules and facts hold in place of strings.

use serde::{Deserialize, Serialize};

use crate::hash;

/// A name, a field, a constant key or a position.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Key(#[serde(with = "postcard::fixint::le")] u32);

impl Key {
    /// No name at all.
    pub const NONE: Self = Self(u32::MAX);
    /// The pseudo-field of a function value that holds what it returns.
    pub const RESULT: Self = Self(u32::MAX - 1);
    /// The constructor, whatever its language calls it.
    pub const CONSTRUCTOR: Self = Self(u32::MAX - 2);
    const NAMED: u32 = 1 << 31;

    pub fn named(name: &str) -> Self {
        if name.is_empty() { Self::NONE } else { Self::of_hash(hash::hash(name.bytes())) }
    }

    /// The key of a variable or a member, ignoring any `$` or `@` sigil.
    pub fn folded(name: &str, ignores_case: bool) -> Self {
        let name = &name[name.bytes().take_while(|byte| matches!(byte, b'$' | b'@')).count()..];
        if ignores_case { Self::named(&name.to_ascii_lowercase()) } else { Self::named(name) }
    }

    pub fn index(index: usize) -> Self {
        Self(index as u32 & !Self::NAMED)
    }

    /// Combines two keys in order, as for the parts of a qualified name.
    pub fn then(self, next: Self) -> Self {
        Self::of_hash(hash::hash(self.0.to_le_bytes().into_iter().chain(next.0.to_le_bytes())))
    }

    pub fn position(self) -> Option<usize> {
        (self.0 & Self::NAMED == 0).then_some(self.0 as usize)
    }

    /// The key in hexadecimal, for comparison outside the engine.
    pub fn spelt(self) -> String {
        format!("{:08x}", self.0)
    }

    fn of_hash(hash: u64) -> Self {
        Self((hash >> 32 ^ hash) as u32 | Self::NAMED)
    }
}
