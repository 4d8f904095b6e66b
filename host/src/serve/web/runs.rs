//! Starts runs, and knows all of them. A run outlives the request that started it, so that a page can be reloaded.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use anyhow::anyhow;
use axum::http::StatusCode;
use tokio::runtime::Handle;
use tokio::sync::Semaphore;
use tokio::task::spawn_blocking;

use super::error::{ApiError, ApiResult};
use super::history::{self, Compared, Recent, Record, StoredReport};
use super::run::Run;
use super::summary::{Status, Summary};
use crate::config::Config;
use crate::config::serve_args::Served;
use crate::findings::{Baseline, Comparison, FindingSummary, Report};
use crate::scan::mask_message;
use crate::workflow::Job;

/// Each has its own instances of the plugins, and uses every core. Further runs wait, in the order of their starts.
const RUNS_AT_ONCE: usize = 4;
/// Those that work and those that wait.
const MAX_UNFINISHED: usize = 100;
/// Of the reports that are not on disk, as under `--no-save`.
const MAX_IN_MEMORY: usize = 20;

/// Clones share all.
#[derive(Clone)]
pub struct Runs {
    state: Arc<Mutex<State>>,
    slots: Arc<Semaphore>,
    recent: Arc<Recent>,
}

struct State {
    /// The oldest first.
    runs: Vec<Run>,
    is_stopping: bool,
}

/// The run with which a new one is compared.
struct Earlier {
    summary: Summary,
    report: Arc<Report>,
    /// All that it found, whether listed or accepted.
    seen: Arc<Baseline>,
}

impl Runs {
    /// Has those of earlier servers, on folders under these roots.
    pub fn recall(served: &Served) -> Self {
        let earlier = served.saved_reports.iter().flat_map(|folder| history::recall(folder, &served.roots));
        let recent = Arc::<Recent>::default();
        let runs =
            earlier.map(|(summary, file)| Run::of(summary, Some(StoredReport::InFile(file, recent.clone())))).collect();
        let state = Arc::new(Mutex::new(State { runs, is_stopping: false }));
        Self { state, slots: Arc::new(Semaphore::new(RUNS_AT_ONCE)), recent }
    }

    pub fn newest_first(&self) -> Vec<Run> {
        self.state().runs.iter().rev().cloned().collect()
    }

    pub fn find(&self, id: &str) -> ApiResult<Run> {
        let found = self.state().runs.iter().find(|run| run.summary().id == id).cloned();
        found.ok_or_else(|| {
            ApiError::not_found(
                "there is no such run: its report was deleted or never saved, or its folder is not served here",
            )
        })
    }

    pub fn start(&self, summary: Summary, config: Config, job: Job) -> ApiResult<Run> {
        let (run, others) = (Run::of(summary, None), self.newest_first());
        let mut state = self.state();
        if state.is_stopping {
            return Err(ApiError::new(StatusCode::SERVICE_UNAVAILABLE, "the server is stopping"));
        }
        if state.runs.iter().filter(|run| run.summary().status == Status::Running).count() >= MAX_UNFINISHED {
            let reason = format!("{MAX_UNFINISHED} runs have not finished; wait for some, or cancel them");
            return Err(ApiError::new(StatusCode::TOO_MANY_REQUESTS, reason));
        }
        state.runs.push(run.clone());
        let (runs, working, watched) = (self.clone(), run.clone(), run.clone());
        tokio::spawn(async move {
            let _slot = watched.take_slot(runs.slots.clone()).await;
            // On a thread of its own, since putting a report together would hold up other requests.
            if spawn_blocking(move || finish(&working, config, job, &others, &runs)).await.is_err() {
                let crash = Err(anyhow!("the run crashed, which is a bug in agentsec"));
                watched.end(watched.summary().concluded(&crash), None);
            }
        });
        Ok(run)
    }

    /// Starts no more runs, cancels those under way, and waits for their partial reports.
    pub async fn stop(&self) {
        self.state().is_stopping = true;
        let runs = self.newest_first();
        runs.iter().for_each(Run::cancel);
        for run in runs {
            run.ended().await;
        }
    }

    pub fn is_stopping(&self) -> bool {
        self.state().is_stopping
    }

    /// Drops the oldest reports from memory, so that one more fits.
    fn make_room(&self) {
        self.newest_first().iter().filter(|run| run.is_in_memory()).skip(MAX_IN_MEMORY - 1).for_each(Run::drop_report);
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Earlier {
    /// The newest that the run follows, and whose report can still be read.
    fn among(others: &[Run], summary: &Summary) -> Option<Self> {
        others.iter().filter(|other| summary.follows(&other.summary())).find_map(|other| {
            let kept = other.stored().ok()?;
            let (report, mut seen) = (kept.report().ok()?, kept.record().ok()?.unlisted_ways.clone());
            seen.add(&report.findings, None, None);
            Some(Self { summary: other.summary(), report, seen: Arc::new(seen) })
        })
    }

    fn compared_with(self, later: &Report) -> Compared {
        let changes = Comparison::between(&self.report, &self.seen, later, &SystemTime::now().into());
        Compared { earlier: self.summary, earlier_was_complete: self.report.complete, changes }
    }
}

fn finish(run: &Run, mut config: Config, job: Job, others: &[Run], runs: &Runs) {
    let earlier = Earlier::among(others, &run.summary());
    config.earlier = earlier.as_ref().map(|earlier| Arc::clone(&earlier.seen));
    let config = Arc::new(config);
    let result = Handle::current().block_on(run.work(&config, job));
    let mut summary = run.summary().concluded(&result);
    let Ok(report) = result else { return run.end(summary, None) };

    let unlisted = report.baseline_match.accepted.iter().map(|finding| FindingSummary::of(finding, &report)).collect();
    let comparison = earlier.map(|earlier| earlier.compared_with(&report));
    let unlisted_ways = Baseline::of(&report.baseline_match.accepted);
    let record = Record { unlisted, unlisted_ways, comparison, target: report.stamp.target.clone() };
    if let Some(folder) = &config.saved_reports {
        match history::keep(&summary, &record, &report, &config.target, folder) {
            Ok(file) => return run.end(summary, Some(StoredReport::InFile(file, runs.recent.clone()))),
            Err(error) => {
                let why = format!("the report is not saved in {}: {error:#}", folder.display());
                tracing::warn!("{why}");
                summary.unsaved = Some(mask_message(&why));
            }
        }
    }
    runs.make_room();
    run.end(summary, Some(StoredReport::InMemory(Arc::new(report), Arc::new(record))));
}
