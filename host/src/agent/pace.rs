//! Works out how many more turns a conversation can pay for, so that it keeps one in which to finish.

use std::time::Duration;

use super::budget::{Allowance, Budget};
use super::cost::Cost;
use super::limit::Limit;
use crate::llm::Usage;

pub struct Pace<'a> {
    budget: &'a Budget,
    /// Without one, it may spend all that is left.
    allowance: Option<Allowance<'a>>,
    /// The last request.
    last: Option<Paid>,
    longest_wait: Duration,
}

struct Paid {
    estimate: u64,
    /// What it would cost to send its text again.
    again: u64,
    output: u64,
}

impl<'a> Pace<'a> {
    pub fn new(budget: &'a Budget, allowance: Option<Allowance<'a>>) -> Self {
        Self { budget, allowance, last: None, longest_wait: Duration::ZERO }
    }

    pub fn has_allowance(&self) -> bool {
        self.allowance.is_some()
    }

    pub fn left(&self) -> Cost {
        let all = self.budget.left();
        self.allowance.as_ref().map_or(all, |own| own.left().least(all))
    }

    /// The tokens of a turn whose request is estimated at `size`.
    pub fn price(&self, size: u64) -> u64 {
        let after =
            |last: &Paid| last.again.saturating_add(size.saturating_sub(last.estimate)).saturating_add(last.output);
        self.last.as_ref().map_or(size, after).max(1)
    }

    /// How many such turns can be paid for, and the limit that ends them.
    pub fn turns(&self, size: u64) -> (u64, Limit) {
        let left = self.left();
        let in_time = self.budget.time_left().as_millis() / self.longest_wait.as_millis().max(1);
        let limits = [
            (left.tokens / self.price(size), Limit::Tokens),
            (left.calls, Limit::LlmCalls),
            (u64::try_from(in_time).unwrap_or(u64::MAX), Limit::Time),
        ];
        let (turns, limit) = limits.into_iter().min_by_key(|(turns, _)| *turns).expect("there are limits");
        (turns, limit)
    }

    pub fn note_turn(&mut self, estimate: u64, usage: Usage, wait: Duration) {
        self.charge(Cost { tokens: usage.total(), calls: 1, lookups: 0 });
        self.last = Some(Paid { estimate, again: usage.to_send_again(), output: usage.output });
        self.longest_wait = self.longest_wait.max(wait);
    }

    /// After a compression, the next request has little in common with the last.
    pub fn forget_request(&mut self) {
        self.last = None;
    }

    /// False if its allowance has no look-up left.
    pub fn take_lookup(&mut self) -> bool {
        let has_one = self.allowance.is_none() || self.left().lookups > 0;
        self.charge(Cost { lookups: 1, ..Cost::default() });
        has_one
    }

    fn charge(&mut self, cost: Cost) {
        self.allowance.iter_mut().for_each(|allowance| allowance.charge(cost));
    }
}
