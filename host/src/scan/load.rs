//! Gets a scan ready: lists the target while the plugins compile, then prepares each under its grants.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicUsize;
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::UNIX_EPOCH;

use anyhow::{Context, Result, bail};

use super::import::Import;
use super::masking::Masking;
use super::plugin::Plugin;
use super::{Event, Progress, accept, declared};
use crate::config::{Config, OSV_GRANT, PluginSource, PluginSpec};
use crate::findings::{self, PluginInfo, Problem};
use crate::sandbox::{Cancel, Component, Fault, Grants, Instance, Network, Sandbox, wit};
use crate::source::{DataGrant, FileId, Globs, Source};

/// The data grant that `--rules` fills.
pub const RULES_GRANT: &str = "rules";
pub const MASKING_PLUGIN: &str = "secrets";

const MAX_NOTES: usize = 20;
const MAX_NOTE_BYTES: usize = 1 << 10;
const MAX_REFUSAL_BYTES: usize = 16 << 10;

type Properties = Vec<(String, String)>;

/// What all scan threads share.
pub struct Shared {
    pub config: Arc<Config>,
    pub source: Arc<Source>,
    pub plugins: Vec<Plugin>,
    pub imports: Vec<Import>,
    pub masking: Masking,
    pub cancel: Cancel,
    /// What the plugins said they can't do. Not yet masked.
    pub gaps: Vec<Problem>,
    /// Of the plugins that were stopped before they were ready. Not yet masked.
    pub failures: Vec<Problem>,
    /// What the plugins have to say in the report. Masked.
    pub notes: Vec<String>,
}

/// Why a plugin is not ready.
enum NotReady {
    Misconfigured(anyhow::Error),
    /// What it declared cannot be used. That is no mistake of the user's, so the other plugins go on.
    Unfit(anyhow::Error),
    Stopped(Fault),
}

impl Shared {
    pub fn load(config: Arc<Config>, progress: &Progress, cancel: Cancel) -> Result<Self> {
        let imports = config.imports.iter().map(|path| Import::read(path)).collect::<Result<_>>()?;
        let sandbox = Sandbox::new(config.cache_dir.clone())?;
        let is_masker =
            |spec: &PluginSpec| spec.name == MASKING_PLUGIN && matches!(spec.source, PluginSource::Builtin(_));
        let own_masker = PluginSpec::builtin(MASKING_PLUGIN)?;
        let mut specs: Vec<_> = config.plugins.iter().collect();
        let masker = specs.iter().position(|spec| is_masker(spec)).unwrap_or_else(|| {
            specs.push(&own_masker);
            config.plugins.len()
        });

        let (source, components) = thread::scope(|scope| {
            let listing = scope.spawn(|| Source::open(&config));
            let components = in_parallel(specs, |spec| {
                let compiling = || progress.send(Event::Compiling { plugin: spec.name.clone() });
                let loaded = spec.on_disk(&config.target).and_then(|spec| sandbox.load(&spec, compiling));
                loaded.with_context(|| format!("plugin `{}`", spec.name))
            });
            (join(listing), components.into_iter().collect::<Result<Vec<_>>>())
        });
        let (source, components) = (Arc::new(source?), components?);

        let masking = Masking::new(components[masker].clone());
        let (plugins, gaps, failures, notes) = Default::default();
        let mut shared =
            Self { config: config.clone(), source, plugins, imports, masking, cancel, gaps, failures, notes };
        let prepared = in_parallel(config.plugins.iter().zip(components), |(spec, component)| {
            let mut log = String::new();
            (shared.prepare(spec, component, &mut log), log)
        });
        for (spec, (result, log)) in config.plugins.iter().zip(prepared) {
            shared.masking.masker().log(&spec.name, &log);
            match result {
                Ok((plugin, gaps, properties)) => {
                    shared.take_notes(&spec.name, properties);
                    shared.gaps.extend(gaps.into_iter().map(|gap| accept::gap(gap, &spec.name)));
                    shared.plugins.push(plugin);
                }
                Err(NotReady::Misconfigured(error)) => return Err(error.context(format!("plugin `{}`", spec.name))),
                Err(NotReady::Stopped(Fault::Refused(reason))) => {
                    let reason = shared.masking.masker().mask_or_withhold(&reason);
                    bail!("plugin `{}`: {}", spec.name, &reason[..reason.floor_char_boundary(MAX_REFUSAL_BYTES)]);
                }
                Err(NotReady::Stopped(Fault::Cancelled)) => {}
                Err(NotReady::Stopped(fault)) => shared.fail(spec, &fault.to_string()),
                Err(NotReady::Unfit(error)) => shared.fail(spec, &format!("{error:#}")),
            }
        }

        let all_ready = shared.plugins.len() == config.plugins.len();
        let takes_rules = shared.plugins.iter().any(|plugin| plugin.grants.data.contains_key(RULES_GRANT));
        if all_ready && !takes_rules && !config.rules.is_empty() {
            bail!("no plugin that runs takes `--rules`; let the `rules` plugin run, or leave the flag out");
        }
        shared.warn_of_unknown_rules();
        shared.note_tuned_rules();
        Ok(shared)
    }

    /// The report's list of plugins leaves it out, so a note names the hosts that it could already reach.
    fn fail(&mut self, spec: &PluginSpec, reason: &str) {
        self.failures.push(Problem::new(format!("{reason} (before it scanned anything)")).plugin(&spec.name));
        if !spec.network.is_empty() {
            self.notes.push(format!("{}: it could send requests to {}", spec.name, spec.network.join(", ")));
        }
    }

    fn take_notes(&mut self, plugin: &str, properties: Properties) {
        let mut masker = self.masking.masker();
        for (kind, text) in properties.iter().filter(|(kind, _)| kind == "note" || kind == "warning").take(MAX_NOTES) {
            let text = masker.mask_or_withhold(text);
            let note = format!("{plugin}: {}", &text[..text.floor_char_boundary(MAX_NOTE_BYTES)]);
            if kind == "warning" {
                tracing::warn!("{note}");
            }
            self.notes.push(note);
        }
    }

    /// The same plugins, set to scan the commit that the target is compared with.
    pub fn of_base(&self) -> Option<Self> {
        let source = self.source.changes.as_ref()?.base.clone();
        let plugins = self.plugins.iter().map(|plugin| plugin.reading(&source)).collect();
        let (config, masking, cancel) = (self.config.clone(), self.masking.clone(), self.cancel.clone());
        let (imports, gaps, failures, notes) = Default::default();
        Some(Self { config, source, plugins, imports, masking, cancel, gaps, failures, notes })
    }

    pub fn plugin_named(&self, name: &str) -> Result<usize> {
        let plugin = self.plugins.iter().position(|plugin| plugin.info.name == name);
        plugin.with_context(|| format!("no plugin is named `{name}`"))
    }

    pub fn file_named(&self, path: &str) -> Result<FileId> {
        let file = self.source.find(path.trim_start_matches("./"));
        file.with_context(|| format!("`{path}` is not a file of the target"))
    }

    fn prepare(
        &self,
        spec: &PluginSpec,
        component: Component,
        log: &mut String,
    ) -> Result<(Plugin, Vec<wit::Gap>, Properties), NotReady> {
        let instance = |grants| Instance::new(&component, grants, spec.limits, self.cancel.clone());
        let manifest = instance(Arc::default())?.describe()?;
        declared::check_manifest(&manifest).map_err(NotReady::Unfit)?;

        let readable = match &spec.read {
            Some(read) => Globs::new(read).context("`read` in plugins.toml")?,
            None => Globs::in_any_case(&manifest.reads).context("`reads` in its manifest").map_err(NotReady::Unfit)?,
        };
        let read = spec.read.clone().unwrap_or(manifest.reads);
        let data = self.open_data(spec, &manifest.data)?;
        let context = serde_json::json!({
            "untrusted": self.config.untrusted,
            "masking": false,
            "builtin_rules": self.config.builtin_rules,
            "disabled_rules": self.config.disabled_rules,
            "data": data.keys().collect::<Vec<_>>(),
            "named": spec.is_named,
            "now": UNIX_EPOCH.elapsed().ok().map(|since| since.as_secs()),
        });
        let paths = |grant: &DataGrant| grant.paths.iter().map(|path| self.config.target.shown(path)).collect();
        let data_paths = data.iter().map(|(name, grant)| (name.clone(), paths(grant))).collect();
        let network = Some(Arc::new(Network::new(spec)));
        let grants = Arc::new(Grants {
            read: Some((self.source.clone(), readable.clone())),
            data: Arc::new(data),
            network,
            ..Grants::default()
        });

        // What a plugin reads of the target to get ready is its configuration.
        let configuration = self.source.trusted.as_ref().unwrap_or(&self.source).clone();
        let read_first = Some((configuration, readable.clone()));
        let mut preparing = instance(Arc::new(Grants { read: read_first, ..Grants::clone(&grants) }))?;
        let plan = preparing.prepare(&spec.config, &context.to_string());
        *log = preparing.take_log();
        let plan = plan?;
        declared::check_plan(&plan).map_err(NotReady::Unfit)?;
        let wanted = Globs::in_any_case(&plan.files).context("the files that it asks for").map_err(NotReady::Unfit)?;
        let rules = accept::rules(plan.rules, &spec.name, &self.config);

        let info = PluginInfo {
            name: spec.name.clone(),
            version: manifest.version,
            description: manifest.description,
            source: spec.source.label(),
            sha256: component.sha256.clone(),
            grants: findings::Grants { read, data: data_paths, network: spec.network.clone() },
            rules: rules.keys().filter(|id| !self.config.disabled_rules.contains(id)).count() as u64,
            files: 0,
        };
        let plugin = Plugin {
            info,
            rules,
            shebangs: plan.shebangs,
            wanted,
            readable,
            data_digest: preparing.take_data_digest(),
            abandoned: OnceLock::new(),
            missed_deadlines: AtomicUsize::new(0),
            component,
            grants,
            limits: spec.limits,
            state: plan.state,
        };
        Ok((plugin, plan.gaps, plan.properties))
    }

    /// `usable` names the grants in the plugin's manifest.
    fn open_data(&self, spec: &PluginSpec, usable: &[String]) -> Result<BTreeMap<String, DataGrant>> {
        let mut paths: BTreeMap<_, _> = spec.data.iter().map(|(name, path)| (name.as_str(), vec![path])).collect();
        if !self.config.rules.is_empty() && usable.iter().any(|name| name == RULES_GRANT) {
            paths.entry(RULES_GRANT).or_default().extend(&self.config.rules);
        }
        if let Some(database) = self.config.osv_db.as_ref().filter(|_| usable.iter().any(|name| name == OSV_GRANT)) {
            paths.entry(OSV_GRANT).or_default().push(database);
        }
        paths.into_iter().map(|(name, paths)| Ok((name.to_owned(), DataGrant::open(paths)?))).collect()
    }
}

impl From<Fault> for NotReady {
    fn from(fault: Fault) -> Self {
        Self::Stopped(fault)
    }
}

impl From<anyhow::Error> for NotReady {
    fn from(error: anyhow::Error) -> Self {
        Self::Misconfigured(error)
    }
}

/// One thread for each item.
pub fn in_parallel<T: Send, R: Send>(items: impl IntoIterator<Item = T>, work: impl Fn(T) -> R + Sync) -> Vec<R> {
    let work = &work;
    thread::scope(|scope| {
        let threads: Vec<_> = items.into_iter().map(|item| scope.spawn(move || work(item))).collect();
        threads.into_iter().map(join).collect()
    })
}

fn join<T>(thread: thread::ScopedJoinHandle<'_, T>) -> T {
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
