//! One run: its progress so far, which any number of clients may follow, and then its report.

use std::sync::Arc;

use anyhow::Result;
use futures_util::{Stream, StreamExt, stream};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, watch};

use super::error::{ApiError, ApiResult};
use super::history::StoredReport;
use super::summary::{Status, Summary};
use crate::config::Config;
use crate::findings::Report;
use crate::scan::{self, Cancel, Event, Progress};
use crate::workflow::Job;

/// A scan's progress is reported in about this many events, however many files it has.
const SCAN_STEPS: u64 = 200;

/// Clones share one run.
#[derive(Clone)]
pub struct Run {
    state: watch::Sender<State>,
    cancel: Cancel,
}

struct State {
    summary: Summary,
    report: Option<StoredReport>,
    events: Vec<Event>,
    /// How many scanned bytes make an event, and how many are in none yet.
    step: u64,
    unreported: u64,
}

impl Run {
    pub fn of(summary: Summary, report: Option<StoredReport>) -> Self {
        let state = State { summary, report, events: Vec::new(), step: 0, unreported: 0 };
        Self { state: watch::Sender::new(state), cancel: Cancel::default() }
    }

    pub fn summary(&self) -> Summary {
        self.state.borrow().summary.clone()
    }

    /// It has none while it runs, and after an error.
    pub fn stored(&self) -> ApiResult<StoredReport> {
        self.state.borrow().report.clone().ok_or_else(|| ApiError::conflict("this run has no report; see its status"))
    }

    pub fn cancel(&self) {
        self.cancel.cancel();
    }

    /// Waits for one of the slots, unless the run is cancelled first.
    pub async fn take_slot(&self, slots: Arc<Semaphore>) -> Option<OwnedSemaphorePermit> {
        if let Ok(slot) = Arc::clone(&slots).try_acquire_owned() {
            return Some(slot);
        }
        self.state.send_if_modified(|state| state.record(Event::Queued));
        tokio::select! {
            slot = slots.acquire_owned() => slot.ok(),
            () = self.cancel.cancelled() => None,
        }
    }

    pub fn is_in_memory(&self) -> bool {
        matches!(self.state.borrow().report, Some(StoredReport::InMemory(..)))
    }

    pub fn drop_report(&self) {
        self.state.send_modify(|state| state.report = Some(StoredReport::Dropped));
    }

    /// An error means that nothing was scanned.
    pub async fn work(&self, config: &Arc<Config>, job: Job) -> Result<Report> {
        if self.cancel.is_cancelled() {
            return Ok(scan::interrupted(config));
        }
        let state = self.state.clone();
        let progress = Progress::new(move |event| _ = state.send_if_modified(|state| state.record(event)));
        Ok(match job.load(config, &progress, &self.cancel).await? {
            Some(ready) => ready.report(&progress).await,
            None => scan::interrupted(config),
        })
    }

    pub fn end(&self, summary: Summary, report: Option<StoredReport>) {
        self.state.send_modify(|state| {
            state.flush_scanned();
            (state.summary, state.report) = (summary, report);
        });
    }

    pub async fn ended(&self) {
        // This fails only with no sender left, and `self` has one.
        let _ = self.state.subscribe().wait_for(|state| state.summary.status != Status::Running).await;
    }

    /// Every event from the first, until the run has ended.
    pub fn events(&self) -> impl Stream<Item = Event> + use<> {
        let batches = stream::unfold((self.state.subscribe(), 0), |(mut state, sent)| async move {
            let has_news = |state: &State| state.events.len() > sent || state.summary.status != Status::Running;
            let news = state.wait_for(has_news).await.ok()?.events[sent..].to_vec();
            let sent = sent + news.len();
            (!news.is_empty()).then(|| (stream::iter(news), (state, sent)))
        });
        batches.flatten()
    }
}

impl State {
    /// Says whether there is a new event for clients.
    fn record(&mut self, event: Event) -> bool {
        // A compilation that a cancelled run left behind may still send events.
        if self.summary.status != Status::Running {
            return false;
        }
        if let Event::Scanned { bytes } = event {
            self.unreported += bytes;
            return self.unreported >= self.step && self.flush_scanned();
        }
        self.flush_scanned();
        if let Event::Scanning { bytes, .. } = event {
            self.step = bytes / SCAN_STEPS;
        }
        self.events.push(event);
        true
    }

    fn flush_scanned(&mut self) -> bool {
        let bytes = std::mem::take(&mut self.unreported);
        self.events.extend((bytes > 0).then_some(Event::Scanned { bytes }));
        bytes > 0
    }
}
