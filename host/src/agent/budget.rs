//! What all the conversations of a run may spend between them.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::cost::{Cost, Demand};
use super::limit::Limit;
use crate::config::ModelLimits;
use crate::llm::Usage;

/// Of the time and the look-ups that are left, one part in this many is held back.
const HELD_BACK: u32 = 4;

pub struct Budget {
    limits: ModelLimits,
    account: Mutex<Account>,
}

struct Account {
    /// Moved on by any time that does not count.
    started: Instant,
    /// The limits, less what is held back.
    ceiling: ModelLimits,
    spent: Spent,
    /// Tokens held for requests under way, so that parallel ones can't each take the last of the budget.
    reserved: u64,
    /// What is left of the allowances of the conversations under way.
    allowed: Cost,
    /// Once set, nothing more is paid for, so that what is left does not go to the least important work.
    exhausted: Option<Limit>,
}

#[derive(Clone, Debug, Default)]
pub struct Spent {
    pub llm_calls: u64,
    pub usage: Usage,
    /// The calls of each tool that looks something up. Handing in a result is free.
    pub tools: BTreeMap<String, u64>,
    pub cached: u64,
    pub compressions: u64,
}

/// What one conversation may spend, so that it can finish whatever the others do.
pub struct Allowance<'a> {
    budget: &'a Budget,
    left: Cost,
}

/// The tokens of one request. If it is abandoned, they count as spent.
pub struct Reservation<'a> {
    budget: &'a Budget,
    estimate: u64,
    usage: Usage,
}

impl Budget {
    pub fn new(limits: ModelLimits) -> Self {
        let (spent, reserved, allowed, exhausted) = Default::default();
        let account = Account { started: Instant::now(), ceiling: limits, spent, reserved, allowed, exhausted };
        Self { limits, account: Mutex::new(account) }
    }

    /// Pays for a request of about `estimate` tokens.
    pub fn reserve(&self, estimate: u64) -> Result<Reservation<'_>, Limit> {
        let account = &mut *self.lock();
        let tokens = account.spent.usage.total().saturating_add(account.reserved + estimate);
        account.require(account.spent.llm_calls < account.ceiling.max_llm_calls, Limit::LlmCalls)?;
        account.require(tokens <= account.ceiling.max_tokens, Limit::Tokens)?;
        account.spent.llm_calls += 1;
        account.reserved += estimate;
        Ok(Reservation { budget: self, estimate, usage: Usage::estimated(estimate, 0) })
    }

    pub fn left(&self) -> Cost {
        self.lock().left()
    }

    /// Grants a conversation its minimum, and an equal share of the budget that is not reserved.
    pub fn allow(&self, Demand { least, kept, sharers }: Demand) -> Result<Allowance<'_>, Limit> {
        let account = &mut *self.lock();
        let free = account.left() - account.allowed;
        free.covers(least)?;
        let left = least + (free - least - kept) / sharers;
        account.allowed = account.allowed + left;
        Ok(Allowance { budget: self, left })
    }

    pub fn charge_tool(&self, name: &str) -> Result<(), Limit> {
        let account = &mut *self.lock();
        account.require(account.spent.tool_calls() < account.ceiling.max_tool_calls, Limit::ToolCalls)?;
        *account.spent.tools.entry(name.to_owned()).or_default() += 1;
        Ok(())
    }

    pub fn check(&self) -> Result<(), Limit> {
        self.lock().exhausted.map_or(Ok(()), Err)
    }

    pub fn time_left(&self) -> Duration {
        let account = self.lock();
        account.ceiling.timeout.saturating_sub(account.started.elapsed())
    }

    pub fn refund_time(&self, time: Duration) {
        self.lock().started += time;
    }

    /// Sets aside some tokens and calls, and a part of the rest.
    pub fn hold_back(&self, held: Cost) {
        let time_left = self.time_left();
        let Account { ceiling, spent, exhausted: None, .. } = &mut *self.lock() else { return };
        ceiling.max_llm_calls = ceiling.max_llm_calls.saturating_sub(held.calls);
        ceiling.max_tokens = ceiling.max_tokens.saturating_sub(held.tokens);
        ceiling.max_tool_calls -= ceiling.max_tool_calls.saturating_sub(spent.tool_calls()) / u64::from(HELD_BACK);
        ceiling.timeout -= time_left / HELD_BACK;
    }

    pub fn release(&self) {
        let mut account = self.lock();
        if account.ceiling != self.limits {
            (account.ceiling, account.exhausted) = (self.limits, None);
        }
    }

    pub fn note(&self, count: impl FnOnce(&mut Spent)) {
        count(&mut self.lock().spent);
    }

    pub fn spent(&self) -> Spent {
        self.lock().spent.clone()
    }

    fn lock(&self) -> MutexGuard<'_, Account> {
        self.account.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Account {
    fn left(&self) -> Cost {
        let Self { ceiling, spent, .. } = self;
        Cost { tokens: ceiling.max_tokens, calls: ceiling.max_llm_calls, lookups: ceiling.max_tool_calls }
            - Cost { tokens: spent.usage.total(), calls: spent.llm_calls, lookups: spent.tool_calls() }
    }

    fn require(&mut self, holds: bool, limit: Limit) -> Result<(), Limit> {
        self.exhausted = self.exhausted.or((!holds).then_some(limit));
        self.exhausted.map_or(Ok(()), Err)
    }
}

impl Spent {
    fn tool_calls(&self) -> u64 {
        self.tools.values().sum()
    }
}

impl Allowance<'_> {
    pub fn left(&self) -> Cost {
        self.left
    }

    pub fn charge(&mut self, cost: Cost) {
        let (mut account, rest) = (self.budget.lock(), self.left - cost);
        (account.allowed, self.left) = (account.allowed - self.left + rest, rest);
    }
}

impl Drop for Allowance<'_> {
    fn drop(&mut self) {
        self.charge(self.left);
    }
}

impl Reservation<'_> {
    pub fn settle(mut self, usage: Usage) {
        self.usage = usage;
    }
}

impl Drop for Reservation<'_> {
    fn drop(&mut self) {
        let Account { spent, reserved, .. } = &mut *self.budget.lock();
        *reserved -= self.estimate;
        spent.usage += self.usage;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of_tokens(max_tokens: u64) -> Budget {
        Budget::new(ModelLimits { max_tokens, ..ModelLimits::default() })
    }

    #[test]
    fn a_request_holds_its_tokens_until_it_is_settled() {
        let budget = of_tokens(100);
        budget.reserve(60).unwrap().settle(Usage::estimated(30, 10));
        let _under_way = budget.reserve(40).unwrap();
        assert_eq!(budget.reserve(21).err(), Some(Limit::Tokens));
    }

    #[test]
    fn an_absurd_count_spends_the_budget() {
        let budget = Budget::new(ModelLimits::default());
        budget.reserve(1).unwrap().settle(Usage::estimated(u64::MAX, u64::MAX));
        assert_eq!(budget.reserve(1).err(), Some(Limit::Tokens));
    }

    #[test]
    fn refunded_time_is_not_spent() {
        let budget = Budget::new(ModelLimits { timeout: Duration::from_secs(1), ..ModelLimits::default() });
        budget.lock().started -= Duration::from_secs(2);
        assert!(budget.time_left().is_zero());
        budget.refund_time(Duration::from_secs(3_600));
        assert!(!budget.time_left().is_zero());
    }

    #[test]
    fn an_allowance_leaves_the_others_theirs_and_gives_back_its_rest() {
        let (budget, tokens) = (of_tokens(100), |tokens| Cost { tokens, ..Cost::default() });
        let allow = |least, kept, sharers| budget.allow(Demand { least: tokens(least), kept: tokens(kept), sharers });
        let first = allow(30, 50, 2).unwrap();
        assert_eq!(first.left().tokens, 40);
        assert_eq!(allow(61, 0, 1).err(), Some(Limit::Tokens));
        drop(first);
        assert_eq!(allow(61, 0, 1).unwrap().left().tokens, 100);
    }

    #[test]
    fn what_was_held_back_can_be_spent_later() {
        let budget = of_tokens(100);
        budget.hold_back(Cost { tokens: 25, ..Cost::default() });
        assert!(budget.reserve(75).is_ok() && budget.reserve(1).is_err());
        budget.release();
        assert!(budget.reserve(25).is_ok() && budget.reserve(1).is_err());
    }
}
