//! The scan threads. Each owns a [`Worker`], and takes jobs from one queue.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use futures_util::future::join_all;
use tokio::sync::oneshot;

use super::load::Shared;
use super::worker::Worker;
use crate::sandbox::affordable_threads;

/// After this long a lane goes to the back of the queue, so that other work need not wait for all its items.
const TURN: Duration = Duration::from_millis(5);
const CRASHED: &str = "a scan thread crashed, which is a bug in agentsec";

type Job = Box<dyn FnOnce(&mut Worker) + Send>;

/// The threads end when the last clone is dropped.
#[derive(Clone)]
pub struct Pool {
    jobs: mpsc::Sender<Job>,
    threads: usize,
}

/// One thread's share of a [`Pool::fold`].
struct Lane<T, A, F> {
    work: Arc<(Mutex<std::vec::IntoIter<T>>, F)>,
    gathered: A,
    result: oneshot::Sender<A>,
    jobs: mpsc::Sender<Job>,
}

impl Pool {
    pub fn new(shared: &Arc<Shared>) -> Result<Self> {
        let (jobs, queue) = mpsc::channel::<Job>();
        let queue = Arc::new(Mutex::new(queue));
        // Each thread starts its own instances, which is wasted on a thread with next to nothing to scan.
        let threads = shared.config.threads.min(shared.source.files().chain(shared.source.versions()).count()).max(1);
        let threads = affordable_threads(threads);
        for _ in 0..threads {
            let (shared, queue) = (shared.clone(), queue.clone());
            let serve = move || {
                let mut worker = Worker::new(shared.clone());
                let next = || queue.lock().ok()?.recv().ok();
                while let Some(job) = next() {
                    if catch_unwind(AssertUnwindSafe(|| job(&mut worker))).is_err() {
                        worker = Worker::new(shared.clone());
                    }
                }
            };
            let spawned = thread::Builder::new().name("scan".to_owned()).spawn(serve);
            spawned.context("cannot start a scan thread; ask for fewer with `--threads`")?;
        }
        Ok(Self { jobs, threads })
    }

    /// Fails only if the job panics.
    pub async fn run<T: Send + 'static>(&self, job: impl FnOnce(&mut Worker) -> T + Send + 'static) -> Result<T> {
        let (sender, result) = oneshot::channel();
        // A job that is not queued drops its sender, just as one that panics does.
        let _ = self.jobs.send(Box::new(move |worker| drop(sender.send(job(worker)))));
        result.await.context(CRASHED)
    }

    /// Works through `items` in order, on all threads. Each lane gathers its results in an `A` of its own.
    pub async fn fold<T, A>(
        &self,
        items: Vec<T>,
        step: impl Fn(&mut Worker, &mut A, T) + Send + Sync + 'static,
    ) -> Vec<Result<A>>
    where
        T: Send + 'static,
        A: Default + Send + 'static,
    {
        let lanes = self.threads.min(items.len());
        let work = Arc::new((Mutex::new(items.into_iter()), step));
        let lane = |_| {
            let (sender, result) = oneshot::channel();
            Lane { work: work.clone(), gathered: A::default(), result: sender, jobs: self.jobs.clone() }.queue();
            async { result.await.context(CRASHED) }
        };
        join_all((0..lanes).map(lane)).await
    }

    pub fn threads(&self) -> usize {
        self.threads
    }
}

impl<T, A, F> Lane<T, A, F>
where
    T: Send + 'static,
    A: Send + 'static,
    F: Fn(&mut Worker, &mut A, T) + Send + Sync + 'static,
{
    fn queue(self) {
        let _ = self.jobs.clone().send(Box::new(move |worker| self.run(worker)));
    }

    fn run(mut self, worker: &mut Worker) {
        let (started, (items, step)) = (Instant::now(), &*self.work);
        while let Some(item) = items.lock().ok().and_then(|mut items| items.next()) {
            step(worker, &mut self.gathered, item);
            if started.elapsed() > TURN {
                return self.queue();
            }
        }
        drop(self.result.send(self.gathered));
    }
}
