//! The one tool loop that every workflow uses, and the budget that its conversations share.
//!
//! A workflow describes a [`Task`] and gets back its typed result, or the reason that there is none.
//! Only this module talks to a model, and it masks all the text that it sends.

mod budget;
mod cache;
mod compress;
mod connection;
mod cost;
mod dialogue;
mod limit;
mod pace;
mod stall;
mod stop;
mod task;
mod tool;
mod tools;
mod transcript;

use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;
use futures_util::{StreamExt, stream};

use self::budget::Budget;
pub use self::budget::Spent;
use self::cache::Cache;
pub use self::connection::Connection;
pub use self::cost::{Cost, Demand};
use self::dialogue::Dialogue;
pub use self::limit::Limit;
pub use self::stop::Stop;
pub use self::task::Task;
pub use self::tool::Tool;
pub use self::tools::{
    FilesRead, Toolbox, all_numbered, describe_route, listing, paged, quoted, read_named, relative, shortened,
};
use self::transcript::Transcripts;
use crate::config::{Config, ModelConfig, ModelLimits};
use crate::findings::WITHHELD;
use crate::llm::{Conversation, Failure, Reply};
use crate::scan::{Event, Progress, Scanner};

/// What a run's conversations keep on disk.
pub struct Records {
    cache: Option<Cache>,
    transcripts: Option<Transcripts>,
}

/// Holds the conversations of one run. Its clock starts when it is made.
pub struct Agent {
    scanner: Scanner,
    progress: Progress,
    records: Records,
    /// The user's own words, for every conversation.
    system_message: String,
    limits: ModelLimits,
    budget: Budget,
}

impl Records {
    /// Fails only on a usage error.
    pub fn open(config: &Config, model: &ModelConfig) -> Result<Self> {
        let cache = config.cache_dir.as_deref().filter(|_| model.uses_cache).and_then(Cache::open);
        let log_dir = model.log_dir.as_deref().filter(|_| !model.dry_run);
        Ok(Self { cache, transcripts: log_dir.map(|it| Transcripts::open(it, &config.target.root)).transpose()? })
    }
}

impl Agent {
    pub fn new(scanner: Scanner, config: &ModelConfig, records: Records, progress: Progress) -> Self {
        let (system_message, limits) = (config.system_message.clone(), config.limits);
        Self { scanner, progress, records, system_message, limits, budget: Budget::new(limits) }
    }

    pub async fn run<T: Send + 'static>(&self, task: Task<T>) -> Result<T, Stop> {
        self.check()?;
        tokio::select! {
            biased;
            () = self.scanner.cancel().cancelled() => Err(Stop::Interrupted),
            () = tokio::time::sleep(self.budget.time_left()) => Err(Stop::Spent(Limit::Time)),
            result = self.recall_or_hold(&task) => result,
        }
    }

    /// Starts the jobs in order, `--max-concurrent` at a time, and gives their results in that order.
    pub async fn run_all<T>(&self, jobs: Vec<impl Future<Output = T>>) -> Vec<T> {
        let jobs = jobs.into_iter().enumerate().map(|(index, job)| async move { (index, job.await) });
        let mut results: Vec<_> = stream::iter(jobs).buffer_unordered(self.limits.max_concurrent).collect().await;
        results.sort_by_key(|(index, _)| *index);
        results.into_iter().map(|(_, result)| result).collect()
    }

    pub fn left(&self) -> Cost {
        self.budget.left()
    }

    /// Whether a task would cost nothing. Its records are handed in, so it cannot be run afterwards.
    pub async fn is_cached<T: Send + 'static>(&self, task: Task<T>) -> bool {
        let Some(cache) = &self.records.cache else { return false };
        cache.slot(&task, &self.system_message).recall(&task).await.is_some()
    }

    /// Does some work with `held`, and a part of the time and the look-ups, kept for what comes after.
    pub async fn sparingly<T>(&self, held: Cost, work: impl Future<Output = T>) -> T {
        self.budget.hold_back(held);
        let result = work.await;
        self.budget.release();
        result
    }

    /// Waits for the user, whose time does not count towards `--timeout`.
    pub async fn off_the_clock<T>(&self, wait: impl Future<Output = T>) -> T {
        let started = Instant::now();
        let result = wait.await;
        self.budget.refund_time(started.elapsed());
        result
    }

    /// Fails if not even a cached result can be had any more, so that a workflow need not prepare a task.
    pub fn check(&self) -> Result<(), Stop> {
        if self.scanner.cancel().is_cancelled() {
            Err(Stop::Interrupted)
        } else if self.budget.time_left().is_zero() {
            Err(Stop::Spent(Limit::Time))
        } else {
            Ok(())
        }
    }

    pub fn spent(&self) -> Spent {
        self.budget.spent()
    }

    /// Why some transcript is not whole.
    pub fn transcript_error(&self) -> Option<&str> {
        self.records.transcripts.as_ref()?.error()
    }

    /// About how many tokens a task's first request takes.
    pub fn opening_tokens<T>(&self, task: &Task<T>) -> u64 {
        task.opening(&self.system_message).estimated_tokens()
    }

    /// For what a model or its server wrote, on its way into a report.
    pub async fn masked(&self, text: &str) -> String {
        self.scanner.mask(text).await.unwrap_or_else(|_| WITHHELD.to_owned())
    }

    async fn recall_or_hold<T: Send + 'static>(&self, task: &Task<T>) -> Result<T, Stop> {
        let slot = self.records.cache.as_ref().map(|cache| cache.slot(task, &self.system_message));
        if let Some(slot) = &slot
            && let Some(result) = slot.recall(task).await
        {
            self.budget.note(|spent| spent.cached += 1);
            return Ok(result);
        }
        let (result, calls) = Dialogue::hold(self, task).await?;
        if let Some(slot) = slot {
            slot.keep(calls, &self.scanner).await;
        }
        Ok(result)
    }

    /// `estimate` is the tokens that it is likely to take.
    async fn ask(
        &self,
        connection: &Arc<Connection>,
        conversation: &Conversation,
        estimate: u64,
    ) -> Result<Reply, Stop> {
        connection.check()?;
        let reservation = self.budget.reserve(estimate)?;
        let reply = connection.model.reply(conversation).await;
        reservation.settle(reply.as_ref().map_or_else(|failure| failure.usage, |reply| reply.usage));
        let Spent { llm_calls, usage, .. } = self.spent();
        self.progress.send(Event::ModelAnswered { calls: llm_calls, tokens: usage.total() });
        match reply {
            Ok(reply) => {
                connection.answered();
                Ok(reply)
            }
            Err(Failure { error, .. }) => Err(connection.failed(&error, self.masked(&error.to_string()).await)),
        }
    }
}
