//! Counts of tokens, and what they weigh against a budget.

use std::ops::AddAssign;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    /// The whole prompt, cached or not.
    pub input: u64,
    pub output: u64,
    /// The part of `input` that the provider read from its prompt cache.
    pub cache_read: u64,
    /// The part of `input` that the provider wrote to its prompt cache.
    pub cache_write: u64,
}

impl Usage {
    /// What `--max-tokens` limits. As vendors price them, a cache read weighs a tenth, and a write a quarter more.
    pub fn total(self) -> u64 {
        let read = self.cache_read.min(self.input);
        let input = (self.input - read + read.div_ceil(10)).saturating_add(self.cache_write.div_ceil(4));
        input.saturating_add(self.output)
    }

    /// About what the same input would weigh in the next request. A cache is assumed once one was reported.
    pub fn to_send_again(self) -> u64 {
        let is_cached = self.cache_read > 0 || self.cache_write > 0;
        Self { input: self.input, cache_read: if is_cached { self.input } else { 0 }, ..Self::default() }.total()
    }

    /// For tokens that no server counted.
    pub fn estimated(input: u64, output: u64) -> Self {
        Self { input, output, ..Self::default() }
    }
}

/// It saturates, because the counts come from a server.
impl AddAssign for Usage {
    fn add_assign(&mut self, other: Self) {
        self.input = self.input.saturating_add(other.input);
        self.output = self.output.saturating_add(other.output);
        self.cache_read = self.cache_read.saturating_add(other.cache_read);
        self.cache_write = self.cache_write.saturating_add(other.cache_write);
    }
}

/// About how many tokens some text takes.
pub fn tokens_in(bytes: usize) -> u64 {
    bytes.div_ceil(4) as u64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cached_tokens_count_at_their_weight() {
        let check = |cache_read, cache_write| Usage { input: 1_000, output: 7, cache_read, cache_write }.total();
        assert_eq!([check(0, 0), check(900, 0), check(0, 400), check(u64::MAX, 0)], [1_007, 197, 1_107, 107]);
    }
}
