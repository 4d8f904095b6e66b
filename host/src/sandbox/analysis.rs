//! Answers a plugin's questions about code from an instance of the engine that has that plugin's grant, and no more.

use std::collections::HashMap;
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::bindings::agentsec::plugin::analysis::{self, Caller, Error, Hit, Route};
use super::imports::State;
use super::{Cancel, Component, Fault, Grants, Instance, limits, wit};
use crate::config::Limits;
use crate::source::{Globs, Source};

/// All of one plugin's questions may take as long as this many links.
const LINKS: u32 = 4;
const MAX_QUESTION_BYTES: usize = 64 << 10;
/// Of the answers that are kept for one plugin.
const MAX_KEPT_BYTES: usize = 64 << 20;
const MAX_GAPS: usize = 100;

/// One for each plugin and target. Its instances take turns, and share the answers.
pub struct Analyst {
    engine: Component,
    source: Arc<Source>,
    readable: Globs,
    limits: Limits,
    /// For all its answers.
    time: Duration,
    cancel: Cancel,
    work: Mutex<Work>,
}

#[derive(Default)]
struct Work {
    instance: Option<Instance>,
    answers: HashMap<String, Result<Arc<str>, String>>,
    kept_bytes: usize,
    spent: Duration,
}

#[derive(Deserialize)]
struct Answer<T> {
    items: Vec<T>,
    gaps: Vec<wit::Gap>,
}

impl Analyst {
    /// `engine` is the built-in `rules` plugin, and `limits` are those of the plugin that asks.
    pub fn new(engine: Component, source: &Arc<Source>, readable: &Globs, limits: Limits, cancel: Cancel) -> Self {
        let time =
            limits.time.saturating_mul(LINKS * (1 + source.files().count() / limits::FILES_PER_LINK_TIME) as u32);
        Self {
            engine,
            source: source.clone(),
            readable: readable.clone(),
            limits,
            time,
            cancel,
            work: Mutex::default(),
        }
    }

    /// The same for other files.
    pub fn reading(&self, source: &Arc<Source>) -> Self {
        Self::new(self.engine.clone(), source, &self.readable, self.limits, self.cancel.clone())
    }

    fn answer(&self, question: String) -> Result<Arc<str>, String> {
        let work = &mut *self.work.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = work.answers.get(&question) {
            return known.clone();
        }
        let started = Instant::now();
        let answer = self.ask(&mut work.instance, &question, self.time.saturating_sub(work.spent));
        work.spent += started.elapsed();
        let answer = answer.map(Arc::<str>::from).map_err(|fault| fault.to_string());
        work.kept_bytes += question.len() + answer.as_ref().map_or_else(String::len, |json| json.len());
        if work.kept_bytes <= MAX_KEPT_BYTES {
            work.answers.insert(question, answer.clone());
        }
        answer
    }

    fn ask(&self, slot: &mut Option<Instance>, question: &str, time: Duration) -> Result<String, Fault> {
        if time.is_zero() {
            return Err(Fault::Deadline { limit: self.time, rule: None });
        }
        let mut instance = slot.take().map_or_else(|| self.start(), Ok)?;
        let answer = instance.analyse(question, time);
        *slot = Some(instance).filter(Instance::is_reusable);
        answer
    }

    fn start(&self) -> Result<Instance, Fault> {
        let grants = Arc::new(Grants { read: Some((self.source.clone(), self.readable.clone())), ..Grants::default() });
        let mut instance = Instance::new(&self.engine, grants, self.limits, self.cancel.clone())?;
        // The plugin chooses what counts among its files, so no test is left out for it.
        let plan = instance.prepare(r#"{"serves": true}"#, r#"{"untrusted": true}"#)?;
        instance.start(&plan.state)?;
        Ok(instance)
    }
}

impl State {
    /// The wait is not the plugin's own time. What the engine could not analyse becomes a gap of the plugin's call.
    fn analysed<T: DeserializeOwned>(&mut self, question: &Value) -> Result<Vec<T>, Error> {
        self.call.reads.add_opaque();
        // A model could spell out a secret by what a pattern matches, since the engine reads files unmasked.
        let analyst = self.grants.analyst.clone().filter(|_| self.mask.is_none()).ok_or(Error::Denied)?;
        let (question, started) = (question.to_string(), Instant::now());
        if question.len() > MAX_QUESTION_BYTES {
            return Err(Error::Failed(format!("the question is over {} KiB", MAX_QUESTION_BYTES >> 10)));
        }
        // Another instance can't be called from within this one's call on the same thread.
        let answer = std::thread::scope(|scope| scope.spawn(|| analyst.answer(question)).join());
        self.call.excuse(started.elapsed(), analyst.time);
        let json = answer.unwrap_or_else(|_| Err("the engine crashed".to_owned())).map_err(Error::Failed)?;
        let Answer { items, gaps } = serde_json::from_str(&json).map_err(|error| Error::Failed(error.to_string()))?;
        let room = MAX_GAPS.saturating_sub(self.call.gaps.len());
        self.call.gaps.extend(gaps.into_iter().take(room));
        Ok(items)
    }
}

impl analysis::Host for State {
    fn matches(&mut self, rule: String) -> Result<Vec<Hit>, Error> {
        self.analysed(&json!({"matches": rule}))
    }

    fn routes(&mut self) -> Result<Vec<Route>, Error> {
        self.analysed(&json!("routes"))
    }

    fn callers(&mut self, path: String, name: String) -> Result<Vec<Caller>, Error> {
        if !self.grants.read.as_ref().is_some_and(|(_, globs)| globs.matches(&path)) {
            self.grants.overreached.store(true, Ordering::Relaxed);
            return Err(Error::Denied);
        }
        self.analysed(&json!({"callers": {"path": path, "name": name}}))
    }
}
