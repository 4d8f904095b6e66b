//! Gets a scan ready: lists the target while the plugins compile, then prepares each under its grants.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicUsize;
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::UNIX_EPOCH;

use anyhow::{Context, Result, anyhow, bail};

use super::ignores::Ignores;
use super::import::Import;
use super::linking::Cache;
use super::masking::Masking;
use super::notes::{self, MAX_NOTES};
use super::plugin::Plugin;
use super::texts::{FileCache, Text};
use super::{ConfigSchema, Event, Progress, accept, declared};
use crate::config::{Config, OSV_GRANT, PluginSource, PluginSpec};
use crate::findings::{self, Confidence, PluginInfo, Problem};
use crate::sandbox::{Analyst, Cancel, Component, Fault, Grants, Instance, Network, Sandbox, wit};
use crate::source::{Class, DataGrant, FileId, FileKind, Globs, Source};
use crate::threads::{in_parallel, join};

pub const MASKING_PLUGIN: &str = "secrets";
/// The one that answers the questions of others.
const ENGINE_PLUGIN: &str = "rules";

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
    /// Each with the plugin that it is about, if any.
    pub notes: Vec<(Option<String>, String)>,
    /// By plugin. They are about the target, so a scan of other files has none.
    pub ignores: BTreeMap<String, Ignores>,
    pub texts: FileCache<Arc<Text>>,
    /// Listed on first use.
    surroundings: OnceLock<Arc<Source>>,
}

/// What plugins said as they prepared, by their names. It is not masked.
#[derive(Default)]
pub struct Words {
    pub logs: Vec<(String, String)>,
    /// The user's mistake, which ends the scan.
    pub refusal: Option<(String, String)>,
}

/// Why a plugin is not ready.
enum NotReady {
    Misconfigured(anyhow::Error),
    /// What it declared cannot be used. That is no mistake of the user's, so the other plugins go on.
    Unfit(anyhow::Error),
    Stopped(Fault),
}

impl Shared {
    pub fn load(config: Arc<Config>, progress: &Progress, cancel: Cancel) -> Result<(Self, Words)> {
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

        let engine = components.iter().any(Component::asks_the_engine).then(|| PluginSpec::builtin(ENGINE_PLUGIN));
        let engine = engine
            .map(|spec| sandbox.load(&spec?, || progress.send(Event::Compiling { plugin: ENGINE_PLUGIN.into() })))
            .transpose()?;
        let masking = Masking::new(components[masker].clone());
        let (mut shared, mut words) =
            (Self { imports, ..Self::empty(&config, source, masking, cancel) }, Words::default());
        let prepared = in_parallel(config.plugins.iter().zip(components), |(spec, component)| {
            let mut log = String::new();
            (shared.prepare(spec, component, engine.as_ref(), &mut log), log)
        });
        for (spec, (result, log)) in config.plugins.iter().zip(prepared) {
            words.logs.extend(Some((spec.name.clone(), log)).filter(|(_, log)| !log.is_empty()));
            match result {
                Ok((plugin, gaps, properties)) => {
                    match Ignores::of(&properties, &shared.source) {
                        Ok(ignores) => shared.ignores.extend(ignores.map(|ignores| (spec.name.clone(), ignores))),
                        Err(error) => shared.failures.push(Problem::new(error.to_string()).plugin(&spec.name)),
                    }
                    shared.take_notes(&spec.name, properties);
                    let gaps: Vec<_> =
                        gaps.into_iter().map(|gap| accept::gap(gap, &spec.name, &shared, None)).collect();
                    shared.gaps.extend(gaps);
                    shared.plugins.push(plugin);
                }
                Err(NotReady::Misconfigured(error)) => return Err(error.context(format!("plugin `{}`", spec.name))),
                Err(NotReady::Stopped(Fault::Refused(reason))) => {
                    return Ok((shared, Words { refusal: Some((spec.name.clone(), reason)), ..words }));
                }
                Err(NotReady::Stopped(Fault::Cancelled)) => {}
                Err(NotReady::Stopped(fault)) => shared.fail(spec, &fault.to_string()),
                Err(NotReady::Unfit(error)) => shared.fail(spec, &format!("{error:#}")),
            }
        }

        let all_ready = shared.plugins.len() == config.plugins.len();
        let is_taken = |grant: &str| shared.plugins.iter().any(|plugin| plugin.grants.data.contains_key(grant));
        if all_ready && let Some((flag, _)) = config.filled_grants().find(|(grant, _)| !is_taken(grant)) {
            bail!("no plugin that runs takes `--{flag}`; let the `rules` plugin run, or leave the flag out");
        }
        shared.warn_of_unknown_rules();
        shared.note_tuned_rules();
        Ok((shared, words))
    }

    fn empty(config: &Arc<Config>, source: Arc<Source>, masking: Masking, cancel: Cancel) -> Self {
        let (plugins, imports, gaps, failures, notes, ignores, texts, surroundings) = Default::default();
        let config = config.clone();
        Self { config, source, plugins, imports, masking, cancel, gaps, failures, notes, ignores, texts, surroundings }
    }

    /// The report's list of plugins leaves it out, so a note names the hosts that it could already reach.
    fn fail(&mut self, spec: &PluginSpec, reason: &str) {
        self.failures.push(Problem::new(format!("{reason} (before it scanned anything)")).plugin(&spec.name));
        if !spec.network.is_empty() {
            let note = format!("{}: it could send requests to {}", spec.name, spec.network.join(", "));
            self.notes.push((Some(spec.name.clone()), note));
        }
    }

    fn take_notes(&mut self, plugin: &str, properties: Properties) {
        let mut masker = self.masking.masker();
        let texts = properties.iter().filter_map(|property| match property {
            (key, text) if key == "note" => Some((text.clone(), false)),
            _ => Some((declared::warning(&self.config, property)?, true)),
        });
        for (text, is_warning) in texts.take(MAX_NOTES) {
            let note = notes::note(&mut masker, plugin, &text);
            if is_warning {
                tracing::warn!("{note}");
            }
            self.notes.push((Some(plugin.to_owned()), note));
        }
    }

    /// With these plugins, set to scan other files.
    pub fn on<'a>(&self, source: &Arc<Source>, plugins: impl IntoIterator<Item = &'a Plugin>) -> Self {
        let plugins = plugins.into_iter().map(|plugin| plugin.reading(source)).collect();
        Self { plugins, ..Self::empty(&self.config, source.clone(), self.masking.clone(), self.cancel.clone()) }
    }

    /// For masking, which goes on after an interrupt.
    pub fn unstoppable(self) -> Self {
        Self { cancel: Cancel::default(), ..self }
    }

    pub fn surroundings(&self) -> Result<Arc<Source>> {
        if let Some(listed) = self.surroundings.get() {
            return Ok(listed.clone());
        }
        let listed = Arc::new(self.source.surroundings(&self.config)?);
        Ok(self.surroundings.get_or_init(|| listed).clone())
    }

    /// The built-in `secrets` plugin with the project's own rules, whether or not it runs, and free to read any file.
    pub fn secret_finder(&self) -> Result<Plugin> {
        let prepare = |config: &str| {
            let spec = PluginSpec { config: config.to_owned(), ..PluginSpec::builtin(MASKING_PLUGIN).ok()? };
            let unstoppable = self.on(&self.source, []).unstoppable();
            Some(unstoppable.prepare(&spec, self.masking.component(), None, &mut String::new()).ok()?.0)
        };
        let running = self.plugins.iter().find(|plugin| plugin.is_secret_finder());
        // A broken `.gitleaks.toml` is no reason to mask less.
        let finder = running.map(|plugin| plugin.reading(&self.source)).or_else(|| prepare("{}"));
        let finder =
            finder.or_else(|| prepare(r#"{"gitleaks": false}"#)).context("the secrets plugin did not start")?;
        Ok(Plugin { readable: Globs::new(["**"])?, ..finder })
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
        engine: Option<&Component>,
        log: &mut String,
    ) -> Result<(Plugin, Vec<wit::Gap>, Properties), NotReady> {
        let instance = |grants| Instance::new(&component, grants, spec.limits, self.cancel.clone());
        let manifest = {
            let mut describing = instance(Arc::default())?;
            describing.describe().inspect_err(|_| *log = describing.take_log())?
        };
        declared::check_manifest(&manifest).map_err(NotReady::Unfit)?;
        if let Some(schema) = ConfigSchema::of(&manifest).map_err(NotReady::Unfit)? {
            schema.check(&spec.config)?;
        }

        let readable = match &spec.read {
            Some(read) => Globs::of_grant(read).context("`read` in plugins.toml")?,
            None => Globs::in_any_case(&manifest.reads).context("`reads` in its manifest").map_err(NotReady::Unfit)?,
        };
        let read = spec.read.clone().unwrap_or(manifest.reads);
        let withheld = read.iter().filter(|glob| glob.starts_with('!'));
        let requested: Vec<_> = spec.requested.iter().chain(withheld).cloned().collect();
        let requested = Globs::in_any_case(&requested).context("`requested` in plugins.toml")?;
        let data = self.open_data(spec, &manifest.data)?;
        let context = serde_json::json!({
            "untrusted": self.config.untrusted,
            "partial": self.source.is_partial(&self.config.target),
            "masking": false,
            "builtin_rules": self.config.builtin_rules,
            "disabled_rules": self.config.disabled_rules,
            "data": data.keys().collect::<Vec<_>>(),
            "named": spec.is_named,
            // A baseline keeps the entries of findings that are still there, however unsure.
            "low_confidence": self.config.min_confidence == Confidence::Low || self.config.baseline.is_some(),
            "map": self.config.maps,
            "now": UNIX_EPOCH.elapsed().ok().map(|since| since.as_secs()),
        });
        let paths = |name, grant: &DataGrant| grant.paths.iter().map(|it| self.config.shown_data(name, it)).collect();
        let data_paths = data.iter().map(|(name, grant)| (name.clone(), paths(name, grant))).collect();
        let network = Some(Arc::new(Network::new(spec)));
        let analyst = |engine: &Component| {
            Analyst::new(engine.clone(), &self.source, &readable, spec.limits, self.cancel.clone())
        };
        let grants = Arc::new(Grants {
            analyst: engine.filter(|_| component.asks_the_engine()).map(analyst).map(Arc::new),
            read: Some((self.source.clone(), readable.clone())),
            data: Arc::new(data),
            network,
            ..Grants::default()
        });

        // What a plugin reads of the target to get ready is its configuration.
        let configuration = self.source.trusted.as_ref().unwrap_or(&self.source).clone();
        let read_first = Some((configuration, readable.clone()));
        let root_settings = Some(Arc::new(self.source.root_settings(&self.config)?));
        let mut preparing = instance(Arc::new(Grants { read: read_first, root_settings, ..Grants::clone(&grants) }))?;
        let plan = preparing.prepare(&spec.config, &context.to_string());
        *log = preparing.take_log();
        let plan = plan?;
        declared::check_plan(&plan).map_err(NotReady::Unfit)?;
        let links = declared::has_property(&plan, "links");
        if links && !component.can_link() {
            return Err(NotReady::Unfit(anyhow!("its plan has `links`, but it does not export `linker`")));
        }
        let maps = links && self.config.maps && declared::has_property(&plan, "maps");
        let is_cached = links || declared::has_property(&plan, "cached");
        let wanted = Globs::in_any_case(&plan.files).context("the files that it asks for").map_err(NotReady::Unfit)?;
        let analysed = declared::analysed(&plan);
        let reads_code = analysed.iter().any(|glob| matches!(Class::of(glob, "").kind, FileKind::Code(_)));
        let analysed = Globs::in_any_case(&analysed).context("the files that it analyses").map_err(NotReady::Unfit)?;
        let [specs, hiding_specs] = ["spec", "hiding-spec"].map(|key| Arc::new(declared::by_rule(&plan.rules, key)));
        let is_builtin = matches!(spec.source, PluginSource::Builtin(_));
        let rules = accept::rules(plan.rules, &spec.name, is_builtin, &self.config);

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
        let mut plugin = Plugin {
            info,
            rules,
            specs,
            hiding_specs,
            shebangs: plan.shebangs,
            wanted,
            readable,
            requested,
            analysed,
            reads_code,
            is_builtin,
            links,
            maps,
            cache: None,
            data_digest: preparing.take_data_digest(),
            abandoned: OnceLock::new(),
            missed_deadlines: AtomicUsize::new(0),
            component,
            grants,
            limits: spec.limits,
            state: plan.state,
        };
        if is_cached {
            plugin.cache = Cache::open(&self.config, &plugin, &spec.config, &context).map(Arc::new);
        }
        Ok((plugin, plan.gaps, plan.properties))
    }

    /// `usable` names the grants in the plugin's manifest.
    fn open_data(&self, spec: &PluginSpec, usable: &[String]) -> Result<BTreeMap<String, DataGrant>> {
        let packed = usable.iter().flat_map(|grant| self.config.pack_data(grant).map(move |path| (grant, path)));
        let packed: Vec<_> = packed.collect();
        let mut paths: BTreeMap<_, _> = spec.data.iter().map(|(name, path)| (name.as_str(), vec![path])).collect();
        for (grant, filled) in self.config.filled_grants().filter(|(grant, _)| usable.iter().any(|name| name == grant))
        {
            paths.entry(grant).or_default().extend(filled);
        }
        for (grant, path) in &packed {
            paths.entry(grant.as_str()).or_default().push(path);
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
