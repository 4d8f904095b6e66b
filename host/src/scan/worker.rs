//! One scan thread's instances: at most one of each plugin for each caller, and one that masks.

use std::sync::Arc;
use std::time::Duration;

use super::load::Shared;
use super::masking::Masker;
use super::plugin::Caller;
use crate::sandbox::{Fault, Instance};

pub struct Worker {
    pub shared: Arc<Shared>,
    pub masker: Masker,
    /// By plugin, and then by caller.
    instances: Vec<[Option<Instance>; 2]>,
}

impl Worker {
    pub fn new(shared: Arc<Shared>) -> Self {
        let instances = shared.plugins.iter().map(|_| [None, None]).collect();
        Self { masker: shared.masking.masker(), instances, shared }
    }

    /// Frees the memory of a plugin's instances, if they have not been called for this long.
    pub fn release(&mut self, index: usize, idle: Duration) {
        self.instances[index].iter_mut().for_each(|slot| drop(slot.take_if(|it| it.since_last_call() >= idle)));
    }

    /// Calls a plugin, in a new instance if the last one was stopped. `None` if the user interrupted or the
    /// plugin was given up on: the report says either once, and not for each file.
    pub fn call<T>(
        &mut self,
        index: usize,
        caller: Caller,
        call: impl FnOnce(&mut Instance) -> Result<T, Fault>,
    ) -> Option<Result<T, Fault>> {
        let mut log = String::new();
        let result = self.call_keeping_log(index, caller, &mut log, call);
        self.masker.log(&self.shared.plugins[index].info.name, &log);
        result
    }

    /// The same, for a caller that has to learn the secrets before it shows the log.
    pub fn call_keeping_log<T>(
        &mut self,
        index: usize,
        caller: Caller,
        log: &mut String,
        call: impl FnOnce(&mut Instance) -> Result<T, Fault>,
    ) -> Option<Result<T, Fault>> {
        let shared = self.shared.clone();
        let plugin = &shared.plugins[index];
        if plugin.abandoned.get().is_some() || shared.cancel.is_cancelled() {
            return None;
        }
        let slot = &mut self.instances[index][caller as usize];
        let mut instance = match slot.take().map_or_else(|| plugin.start(caller, &shared.cancel, log), Ok) {
            Ok(instance) => instance,
            Err(Fault::Cancelled) => return None,
            Err(fault) => {
                plugin.abandon(format!("it could not start: {fault}"));
                return None;
            }
        };

        let result = call(&mut instance);
        *log = instance.take_log();
        *slot = Some(instance).filter(Instance::is_reusable);
        match result {
            Err(Fault::Cancelled) => return None,
            Err(Fault::Deadline { .. }) => plugin.missed_deadline(),
            _ => {}
        }
        Some(result)
    }
}
