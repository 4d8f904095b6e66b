//! One running copy of a plugin. Every call to it has a deadline, and can be cancelled.

use std::sync::Arc;
use std::time::Duration;

use sha2::{Digest, Sha256};
use wasmtime::{Store, Trap, UpdateDeadline};

use super::contract::Exports;
use super::imports::{Call, CallTime, Mask, Part, State};
use super::reads::{Read, Reads};
use super::{Cancel, Component, Grants, crash, limits, wit};
use crate::config::Limits;

/// Why a call gave no result. Its text comes from the plugin, and is not masked.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    /// The plugin returned an error, and can be called again.
    #[error("{0}")]
    Refused(String),
    #[error("stopped: {reason}")]
    Trapped { reason: String, rule: Option<String> },
    #[error("stopped: it ran out of time after {limit:?}; `limits.time` in plugins.toml allows more")]
    Deadline { limit: Duration, rule: Option<String> },
    #[error("interrupted")]
    Cancelled,
}

impl Fault {
    /// The rule that the plugin said it was running.
    pub fn rule(&self) -> Option<&str> {
        match self {
            Self::Trapped { rule, .. } | Self::Deadline { rule, .. } => rule.as_deref(),
            Self::Refused(_) | Self::Cancelled => None,
        }
    }
}

/// Its methods block, so call them from a thread that is not tokio's.
pub struct Instance {
    exports: Exports,
    guard: Guard,
    is_bloated: bool,
    /// What `start` and each `index-file` have read.
    remembered: Reads,
    gaps_of_start: Vec<wit::Gap>,
}

/// A store, and the only way to run code in it.
struct Guard {
    store: Store<State>,
    runtime: tokio::runtime::Handle,
    cancel: Cancel,
    stopped: bool,
    stdio_seen: usize,
}

impl Instance {
    pub fn new(component: &Component, grants: Arc<Grants>, limits: Limits, cancel: Cancel) -> Result<Self, Fault> {
        let state =
            State::new(grants, limits).map_err(|error| Fault::Trapped { reason: format!("{error:#}"), rule: None })?;
        let mut store = Store::new(component.linked.pre.engine(), state);
        store.limiter(|state| &mut state.memory);
        store.set_hostcall_fuel(limits::RETURNED_BYTES);
        store.set_max_component_handles(limits::HANDLES);
        let interrupted = cancel.clone();
        store.epoch_deadline_callback(move |store| {
            let State { call, time, .. } = store.data();
            let stop = interrupted.is_cancelled() || call.started.elapsed().saturating_sub(call.excused) >= *time;
            Ok(if stop { UpdateDeadline::Interrupt } else { UpdateDeadline::Continue(1) })
        });

        let runtime = component.runtime.clone();
        let mut guard = Guard { store, runtime, cancel, stopped: false, stdio_seen: 0 };
        let exports = guard.run(async |store| component.linked.instantiate(store).await)?;
        Ok(Self { exports, guard, is_bloated: false, remembered: Reads::default(), gaps_of_start: Vec::new() })
    }

    pub fn describe(&mut self) -> Result<wit::Manifest, Fault> {
        let setup = &self.exports.setup;
        self.guard.run(async |store| setup.call_describe(store).await)
    }

    pub fn prepare(&mut self, config: &str, context: &str) -> Result<wit::Plan, Fault> {
        let setup = &self.exports.setup;
        self.guard.store.data_mut().data_read = Some(Sha256::new());
        let plan = self.guard.run(async |store| setup.call_prepare(store, config, context).await);
        self.with_gaps(plan, |plan| Some(&mut plan.gaps))
    }

    /// A digest of what [`prepare`](Self::prepare) read from data grants, such as the text of rule files.
    pub fn take_data_digest(&mut self) -> Vec<u8> {
        self.guard.store.data_mut().data_read.take().unwrap_or_default().finalize().to_vec()
    }

    pub fn start(&mut self, state: &[u8]) -> Result<(), Fault> {
        let setup = &self.exports.setup;
        let started = self.guard.run(async |store| setup.call_start(store, state).await);
        self.remembered = self.guard.store.data().call.reads.clone();
        self.gaps_of_start = std::mem::take(&mut self.guard.store.data_mut().call.gaps);
        started?.map_err(Fault::Refused)
    }

    pub fn scan_file(&mut self, path: &str, text: &str) -> Result<wit::Outcome, Fault> {
        let scanner = &self.exports.scanner;
        let before = self.guard.store.data().memory.used();
        let outcome = self.guard.run(async |store| scanner.call_scan_file(store, path, text).await);
        self.note_growth(before, text);
        self.with_gaps(outcome, |outcome| Some(&mut outcome.gaps))
    }

    pub fn index_file(&mut self, path: &str, text: &str, hints: &[String]) -> Result<wit::Indexed, Fault> {
        let linker = self.exports.linker.as_ref().ok_or_else(no_linker)?;
        let before = self.guard.store.data().memory.used();
        let indexed = self.guard.run(async |store| linker.call_index_file(store, path, text, hints).await);
        self.note_growth(before, text);
        self.with_gaps(indexed, |indexed| Some(&mut indexed.outcome.gaps))
    }

    /// Its deadline grows with the number of files.
    pub fn link(&mut self, part: Part) -> Result<wit::Linked, Fault> {
        let linker = self.exports.linker.as_ref().ok_or_else(no_linker)?;
        let (name, shares) = (part.name.clone(), 1 + part.facts.len() / limits::FILES_PER_LINK_TIME);
        let state = self.guard.store.data_mut();
        let (usual, before) = (state.time, state.memory.used());
        (state.time, state.part) = (usual.saturating_mul(shares as u32), part);
        let linked = self.guard.run(async |store| linker.call_link(store, &name).await);
        let state = self.guard.store.data_mut();
        (state.time, state.part) = (usual, Part::default());
        self.is_bloated |= state.memory.used() - before > limits::BLOAT_BYTES;
        self.with_gaps(
            linked,
            |linked| if let wit::Linked::Done(outcome) = linked { Some(&mut outcome.gaps) } else { None },
        )
    }

    /// Has the `rules` plugin answer another's question, in this much time.
    pub(super) fn analyse(&mut self, question: &str, time: Duration) -> Result<String, Fault> {
        let tools = &self.exports.tools;
        self.guard.store.data_mut().time = time;
        let answer = self.guard.run(async |store| tools.call_call_tool(store, "analysis", question).await);
        answer?.map(|answer| answer.json).map_err(Fault::Refused)
    }

    /// Adds to a call's result what the engine could not analyse for it, or for `start`.
    fn with_gaps<T>(
        &mut self,
        result: Result<Result<T, String>, Fault>,
        gaps: fn(&mut T) -> Option<&mut Vec<wit::Gap>>,
    ) -> Result<T, Fault> {
        let mut result = result?.map_err(Fault::Refused)?;
        if let Some(gaps) = gaps(&mut result) {
            gaps.append(&mut self.guard.store.data_mut().call.gaps);
            gaps.append(&mut self.gaps_of_start);
        }
        Ok(result)
    }

    /// Whether the result of the latest call can depend on more than its arguments and the plan's state.
    pub fn has_read(&mut self) -> bool {
        self.remembered.absorb(&self.guard.store.data().call.reads);
        !self.remembered.is_empty()
    }

    /// All that the result of the latest `link` can depend on besides, if that can be asked again.
    pub fn take_reads(&mut self) -> Option<Vec<Read>> {
        let mut reads = std::mem::take(&mut self.guard.store.data_mut().call.reads);
        reads.absorb(&self.remembered);
        reads.into_list()
    }

    fn note_growth(&mut self, before: u64, text: &str) {
        let growth = self.guard.store.data().memory.used() - before;
        self.is_bloated |= text.len() > limits::LARGE_FILE_BYTES && growth > limits::BLOAT_BYTES;
    }

    pub fn scan_project(&mut self) -> Result<wit::Outcome, Fault> {
        let scanner = &self.exports.scanner;
        let outcome = self.guard.run(async |store| scanner.call_scan_project(store).await);
        self.with_gaps(outcome, |outcome| Some(&mut outcome.gaps))
    }

    pub fn list_tools(&mut self) -> Result<Vec<wit::Tool>, Fault> {
        let tools = &self.exports.tools;
        self.guard.run(async |store| tools.call_list_tools(store).await)
    }

    /// The tool reads the target through `mask`. Otherwise a model could spell out a secret by what a search matches.
    pub fn call_tool(&mut self, name: &str, arguments: &str, mask: Mask) -> Result<wit::Answer, Fault> {
        let tools = &self.exports.tools;
        self.guard.store.data_mut().mask = Some(mask);
        let answer = self.guard.run(async |store| tools.call_call_tool(store, name, arguments).await);
        self.guard.store.data_mut().mask = None;
        answer?.map_err(Fault::Refused)
    }

    /// What the latest call logged or printed, and the backtrace of its trap, unmasked. It is empty without `--verbose`.
    pub fn take_log(&mut self) -> String {
        std::mem::take(&mut self.guard.store.data_mut().call.log)
    }

    /// Call it as soon as the latest call has ended.
    pub fn take_time(&mut self) -> CallTime {
        self.guard.store.data_mut().call.take_time()
    }

    /// From that call's start.
    pub fn since_last_call(&self) -> Duration {
        self.guard.store.data().call.started.elapsed()
    }

    /// False after a trap, after a huge file or link, and once so much was printed that an innocent call could overflow the rest.
    pub fn is_reusable(&self) -> bool {
        !self.guard.stopped && !self.is_bloated && self.guard.stdio_seen < limits::STDIO_BYTES / 2
    }
}

fn no_linker() -> Fault {
    Fault::Refused("it does not export the `linker` interface".to_owned())
}

impl Guard {
    fn run<T>(&mut self, call: impl AsyncFnOnce(&mut Store<State>) -> wasmtime::Result<T>) -> Result<T, Fault> {
        self.store.data_mut().call = Call::begin();
        self.store.set_epoch_deadline(1);
        let time = self.store.data().time;
        // Epochs stop code that runs. A plugin that sleeps or polls is stopped by dropping its future.
        let result = self.runtime.block_on(async {
            tokio::select! {
                biased;
                result = call(&mut self.store) => result,
                () = tokio::time::sleep(time) => Err(Trap::Interrupt.into()),
                () = self.cancel.cancelled() => Err(Trap::Interrupt.into()),
            }
        });

        let state = self.store.data_mut();
        let stdio = state.stdio.contents();
        let printed = String::from_utf8_lossy(&stdio[self.stdio_seen..]);
        if tracing::enabled!(tracing::Level::DEBUG) {
            state.call.log += &printed;
        }
        self.stdio_seen = stdio.len();
        result.map_err(|error| self.fault(&error, &printed))
    }

    fn fault(&mut self, error: &wasmtime::Error, printed: &str) -> Fault {
        self.stopped = true;
        let State { call, time, .. } = self.store.data_mut();
        let rule = call.rule.take();
        if let Some(backtrace) = error.downcast_ref().filter(|_| !self.cancel.is_cancelled()) {
            crash::log_backtrace(backtrace, &mut call.log);
        }
        let reason = match error.downcast_ref() {
            Some(Trap::Interrupt) if self.cancel.is_cancelled() => return Fault::Cancelled,
            Some(Trap::Interrupt) => return Fault::Deadline { limit: *time, rule },
            Some(Trap::StackOverflow) => "it ran out of stack".to_owned(),
            Some(Trap::UnreachableCodeReached) => {
                crash::exception(printed).or(call.last_error.as_deref()).unwrap_or("it aborted").to_owned()
            }
            _ => error.root_cause().to_string(),
        };
        Fault::Trapped { reason, rule }
    }
}
