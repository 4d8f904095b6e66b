//! Starts runs, and knows all of them. A run outlives the request that started it, so that a page can be reloaded.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::anyhow;
use tokio::runtime::Handle;
use tokio::task::spawn_blocking;

use super::history;
use super::run::{Kept, Run};
use crate::config::Config;
use crate::config::serve_args::Served;
use crate::workflow::Job;

/// The oldest first.
pub struct Runs(Mutex<Vec<Run>>);

impl Runs {
    /// Has those of earlier servers, on folders under these roots.
    pub fn recall(served: &Served) -> Self {
        let earlier = served.saved_reports.iter().flat_map(|folder| history::recall(folder, &served.roots));
        Self(Mutex::new(earlier.collect()))
    }

    pub fn newest_first(&self) -> Vec<Run> {
        self.all().iter().rev().cloned().collect()
    }

    pub fn find(&self, id: &str) -> Option<Run> {
        self.all().iter().find(|run| run.summary().id == id).cloned()
    }

    pub fn start(&self, config: Config, job: Job) -> Run {
        let run = Run::new(&config);
        self.all().push(run.clone());
        let (working, watched) = (run.clone(), run.clone());
        // On a thread of its own, since putting a report together would hold up other requests.
        let work = spawn_blocking(move || finish(&working, &Arc::new(config), job));
        tokio::spawn(async move {
            if work.await.is_err() {
                let crash = Err(anyhow!("the run crashed, which is a bug in agentsec"));
                watched.end(watched.summary().concluded(&crash), None);
            }
        });
        run
    }

    fn all(&self) -> MutexGuard<'_, Vec<Run>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn finish(run: &Run, config: &Arc<Config>, job: Job) {
    let result = Handle::current().block_on(run.work(config, job));
    let summary = run.summary().concluded(&result);
    let kept = result.ok().map(|report| {
        let file = config.saved_reports.as_deref().and_then(|folder| {
            let warn = |error: &_| tracing::warn!("the report is not saved in {}: {error:#}", folder.display());
            history::keep(&summary, &report, &config.target, folder).inspect_err(warn).ok()
        });
        file.map_or_else(|| Kept::InMemory(Arc::new(report)), Kept::InFile)
    });
    run.end(summary, kept);
}
