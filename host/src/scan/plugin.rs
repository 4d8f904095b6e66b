//! A plugin that is ready to scan: what it may read, and how to start another instance of it.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use super::linking::Cache;
use super::load::MASKING_PLUGIN;
use crate::config::Limits;
use crate::findings::{PluginInfo, Rule};
use crate::sandbox::{Cancel, Component, Fault, Grants, Instance};
use crate::source::{Globs, Source};

pub struct Plugin {
    pub info: PluginInfo,
    pub rules: HashMap<String, Arc<Rule>>,
    /// What each rule obeys, by its id. Not yet masked.
    pub specs: Arc<HashMap<String, Vec<String>>>,
    /// Those of them that can hide a finding, each after a line with its place.
    pub hiding_specs: Arc<HashMap<String, Vec<String>>>,
    pub shebangs: Vec<String>,
    pub wanted: Globs,
    pub readable: Globs,
    /// What its new version asks to read, on which the user has yet to decide.
    pub requested: Globs,
    /// Of the files that it wants, those that it understands, and does not merely search.
    pub analysed: Globs,
    /// Whether any of those is code.
    pub reads_code: bool,
    pub is_builtin: bool,
    /// Whether it indexes each file, and then links the whole program.
    pub links: bool,
    /// Whether its links will give a map of the code.
    pub maps: bool,
    pub cache: Option<Arc<Cache>>,
    /// Of the data that it read to get ready, such as rule files.
    pub data_digest: Vec<u8>,
    /// Why it is no longer called. Not yet masked.
    pub abandoned: OnceLock<String>,
    pub missed_deadlines: AtomicUsize,
    pub component: Component,
    pub grants: Arc<Grants>,
    pub limits: Limits,
    pub state: Vec<u8>,
}

/// On whose behalf an instance runs. No instance serves both, since it could keep what one gave it for the other.
#[derive(Clone, Copy)]
pub enum Caller {
    Scan,
    /// A model can pass on any text that it has read, so its instances have no network.
    Model,
}

impl Plugin {
    /// A plugin that hangs on every file would otherwise cost its deadline thousands of times.
    const MAX_MISSED_DEADLINES: usize = 10;

    /// If that fails, `log` gets what the plugin logged.
    pub fn start(&self, caller: Caller, cancel: &Cancel, log: &mut String) -> Result<Instance, Fault> {
        let grants = match caller {
            Caller::Scan => self.grants.clone(),
            Caller::Model => Arc::new(Grants { network: None, ..Grants::clone(&self.grants) }),
        };
        let mut instance = Instance::new(&self.component, grants, self.limits, cancel.clone())?;
        instance.start(&self.state).inspect_err(|_| *log = instance.take_log())?;
        Ok(instance)
    }

    /// A copy with the same grants, on other files.
    pub fn reading(&self, source: &Arc<Source>) -> Self {
        let analyst = self.grants.analyst.as_ref().map(|analyst| Arc::new(analyst.reading(source)));
        let grants =
            Grants { read: Some((source.clone(), self.readable.clone())), analyst, ..Grants::clone(&self.grants) };
        let (abandoned, missed_deadlines) = Default::default();
        Self {
            info: self.info.clone(),
            rules: self.rules.clone(),
            specs: self.specs.clone(),
            hiding_specs: self.hiding_specs.clone(),
            shebangs: self.shebangs.clone(),
            wanted: self.wanted.clone(),
            readable: self.readable.clone(),
            requested: self.requested.clone(),
            analysed: self.analysed.clone(),
            reads_code: self.reads_code,
            is_builtin: self.is_builtin,
            links: self.links,
            maps: self.maps,
            cache: self.cache.clone(),
            data_digest: self.data_digest.clone(),
            abandoned,
            missed_deadlines,
            component: self.component.clone(),
            grants: Arc::new(grants),
            limits: self.limits,
            state: self.state.clone(),
        }
    }

    pub fn is_secret_finder(&self) -> bool {
        self.is_builtin && self.info.name == MASKING_PLUGIN
    }

    pub fn missed_deadline(&self) {
        if self.missed_deadlines.fetch_add(1, Ordering::Relaxed) + 1 == Self::MAX_MISSED_DEADLINES {
            self.abandon(format!("it ran out of time {} times", Self::MAX_MISSED_DEADLINES));
        }
    }

    /// The first reason stands.
    pub fn abandon(&self, reason: String) {
        self.abandoned.get_or_init(|| format!("given up on, so it did not scan every file: {reason}"));
    }
}
