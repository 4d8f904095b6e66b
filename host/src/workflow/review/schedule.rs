//! Chooses the work that fits the budget. What the cache holds is free, so a second run goes on where the first ended.

use super::routing::Share;
use super::verify::{self, Batch};
use super::{Context, assess};
use crate::agent::{Cost, Limit, Task};
use crate::findings::{LeftOut, Origin, Report};

/// While shares wait, the most severe batch of hits is paid for, and the others get one part of the budget in this many.
const FOR_HITS: u64 = 4;
/// And the verdicts on the assessors' findings, with the summary, get one in this many.
const FOR_CLOSING: u64 = 16;
const MOST_FOR_CLOSING: Cost = Cost { tokens: 100_000, calls: 40, lookups: 80 };
/// A conversation is planned with a turn to look something up, and one to conclude.
const TURNS: u64 = 2;
const TOKENS_PER_VERDICT: u64 = 200;
const TOKENS_PER_ASSESSMENT: u64 = 3_000;

pub struct Schedule {
    /// The plugins' hits, the most severe first, each batch with what it would cost.
    pub batches: Vec<(Batch, Cost)>,
    /// What each of the first shares will cost. The others are left out.
    pub shares: Vec<Cost>,
    pub closing: Cost,
    /// What the hits may take.
    pub for_hits: Cost,
    /// The one that left the first share out.
    pub limit: Option<Limit>,
}

impl Schedule {
    pub async fn of(context: &Context<'_>, report: &Report, shares: &[Share<'_>]) -> Self {
        let (budget, mut batches) = (context.agent.left(), Vec::new());
        for batch in verify::batches(report, |finding| finding.origin == Origin::Plugin) {
            let replies = TOKENS_PER_VERDICT * batch.len() as u64;
            let cost = match verify::task(context, report, &batch).await {
                Ok(task) => cost(context, task, replies).await,
                Err(_) => Cost::default(),
            };
            batches.push((batch, cost));
        }
        let closing = (budget / FOR_CLOSING).least(MOST_FOR_CLOSING);
        let costs = || batches.iter().map(|(_, cost)| *cost);
        let gravest = costs().find(|cost| *cost != Cost::default()).unwrap_or_default();
        let mut left = budget - closing - gravest - (budget / FOR_HITS).least(costs().sum::<Cost>() - gravest);
        let (mut planned, mut limit) = (Vec::new(), None);
        for share in shares {
            let cost = cost(context, assess::task(context, report, share).0, TOKENS_PER_ASSESSMENT).await;
            if let Err(exhausted) = left.covers(cost) {
                limit = Some(exhausted);
                break;
            }
            left = left - cost;
            planned.push(cost);
        }
        let closing = if planned.is_empty() { Cost::default() } else { closing };
        let for_hits = budget - closing - planned.iter().copied().sum();
        Self { batches, shares: planned, closing, for_hits, limit }
    }

    /// The batches that are expected to get their verdicts.
    pub fn affordable(&self) -> impl Iterator<Item = &(Batch, Cost)> {
        let (mut left, mut is_spent) = (self.for_hits, false);
        self.batches.iter().filter(move |(_, cost)| {
            is_spent |= left.covers(*cost).is_err();
            left = left - *cost;
            !is_spent || *cost == Cost::default()
        })
    }
}

pub fn left_out<'a>(hits: usize, shares: impl Iterator<Item = &'a Share<'a>>) -> LeftOut {
    let (mut left_out, mut seen) =
        (LeftOut { hits: hits as u64, ..LeftOut::default() }, std::collections::HashSet::new());
    for share in shares {
        left_out.shares += 1;
        left_out.files.extend(share.files().into_iter().filter(|path| seen.insert(path.clone())));
    }
    left_out
}

async fn cost<T: Send + 'static>(context: &Context<'_>, task: Task<T>, replies: u64) -> Cost {
    let tokens = TURNS * context.agent.opening_tokens(&task) + replies;
    if context.agent.is_cached(task).await { Cost::default() } else { Cost { tokens, calls: TURNS, lookups: 0 } }
}
