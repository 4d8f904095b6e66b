//! An amount of each thing that a run has a budget for.

use std::iter::Sum;
use std::ops::{Add, Div, Sub};

use super::limit::Limit;

/// Its arithmetic saturates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cost {
    pub tokens: u64,
    pub calls: u64,
    pub lookups: u64,
}

/// What a conversation asks of the budget before it starts.
#[derive(Clone, Copy)]
pub struct Demand {
    pub least: Cost,
    /// For the work that has yet to start.
    pub kept: Cost,
    /// How many conversations, including this one, share the rest.
    pub sharers: u64,
}

impl Cost {
    pub fn covers(self, other: Self) -> Result<(), Limit> {
        let limits = [(self.tokens < other.tokens, Limit::Tokens), (self.calls < other.calls, Limit::LlmCalls)];
        limits.into_iter().find(|(is_short, _)| *is_short).map_or(Ok(()), |(_, limit)| Err(limit))
    }

    pub fn least(self, other: Self) -> Self {
        self.with(other, u64::min)
    }

    fn with(self, other: Self, join: fn(u64, u64) -> u64) -> Self {
        let (tokens, calls) = (join(self.tokens, other.tokens), join(self.calls, other.calls));
        Self { tokens, calls, lookups: join(self.lookups, other.lookups) }
    }
}

impl Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.with(other, u64::saturating_add)
    }
}

impl Sub for Cost {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.with(other, u64::saturating_sub)
    }
}

impl Div<u64> for Cost {
    type Output = Self;

    fn div(self, parts: u64) -> Self {
        Self { tokens: self.tokens / parts, calls: self.calls / parts, lookups: self.lookups / parts }
    }
}

impl Sum for Cost {
    fn sum<I: Iterator<Item = Self>>(costs: I) -> Self {
        costs.fold(Self::default(), Add::add)
    }
}
