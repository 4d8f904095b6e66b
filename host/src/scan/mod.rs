//! The deterministic pipeline: files go to plugins, and checked, masked findings come back.
//!
//! [`Scanner`] is the only way in. Its work runs on the scan threads, so async code may await any of it.
//! All text that it returns, errors included, is masked.

mod accept;
mod catalog;
mod collate;
mod config_schema;
mod coverage;
mod declared;
mod earlier;
mod events;
mod fixed;
mod holds;
mod ignores;
mod import;
mod inventory;
mod learning;
mod linking;
mod listing;
mod load;
mod map;
mod masking;
mod messages;
mod notes;
mod novelty;
mod passages;
mod pipeline;
mod plugin;
mod pool;
mod push;
mod quote;
mod recall;
mod removed;
mod requests;
mod routes;
mod sbom;
mod selection;
mod sharding;
mod stamp;
mod stats;
mod texts;
mod trial;
mod tuned;
mod vetting;
mod ways;
mod worker;

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

pub use self::config_schema::ConfigSchema;
pub use self::events::{Event, Progress};
use self::learning::Seen;
use self::load::{Shared, Words};
pub use self::map::{CodeMap, Entry, Flow, Function, FunctionId};
pub use self::messages::mask_message;
pub use self::pipeline::interrupted;
use self::pool::Pool;
pub use self::recall::KnownSecrets;
pub use self::stats::Stats;
pub use self::trial::{Match, Trial, Trials};
use self::worker::Worker;
use crate::config::Config;
use crate::findings::{
    Baseline, Catalog, Confidence, Finding, Inventory, Location, PluginInfo, Report, RouteTable, Rule, Sbom,
};
pub use crate::sandbox::Cancel;
use crate::source::{Extraction, Globs};

const MAX_REFUSAL_BYTES: usize = 16 << 10;

/// A target and the plugins that are ready to scan it. Clones share both.
#[derive(Clone)]
pub struct Scanner {
    shared: Arc<Shared>,
    pool: Pool,
    baseline: Arc<Baseline>,
    loaded_in: Duration,
}

/// A function that a plugin offers to a model.
#[derive(Debug, Clone)]
pub struct Tool {
    /// Without the plugin's name.
    pub name: String,
    pub description: String,
    /// A JSON Schema.
    pub parameters: serde_json::Value,
}

/// What a plugin's tool returned.
#[derive(Debug, Clone)]
pub struct Answer {
    pub json: String,
    pub locations: Vec<Location>,
}

/// A model's finding, before the host has located it.
#[derive(Debug, Clone)]
pub struct Claim {
    /// Gives the finding its plugin, rule id, severity and tags.
    pub rule: Rule,
    pub confidence: Confidence,
    pub message: String,
    pub path: String,
    /// Bytes of the text that [`Scanner::read_masked`] returns.
    pub range: Range<usize>,
}

impl Scanner {
    /// Lists the target, and compiles and prepares the plugins. An error is the user's mistake.
    pub async fn load(config: Arc<Config>, progress: Progress, cancel: Cancel) -> Result<Self> {
        let (started, mut baseline) = (Instant::now(), config.parse_baseline()?);
        let (shared, words) = tokio::task::spawn_blocking(move || Shared::load(config, &progress, cancel)).await??;
        fixed::note_gone(&shared, &mut baseline);
        let scanner = Self::of(shared)?;
        scanner.pass_on(words).await?;
        Ok(Self { baseline: Arc::new(baseline), loaded_in: started.elapsed(), ..scanner })
    }

    fn of(shared: Shared) -> Result<Self> {
        let shared = Arc::new(shared);
        Ok(Self { pool: Pool::new(&shared)?, shared, baseline: Arc::default(), loaded_in: Duration::ZERO })
    }

    /// A plugin may quote any file as it prepares, so every secret is learnt first.
    async fn pass_on(&self, Words { logs, refusal }: Words) -> Result<()> {
        if logs.is_empty() && refusal.is_none() {
            return Ok(());
        }
        self.shared.masking.learn(learning::the_rest(self, &Seen::default()).await.secrets);
        self.pool.run(move |worker| logs.iter().for_each(|(plugin, log)| worker.masker.log(plugin, log))).await?;
        let Some((plugin, reason)) = refusal else { return Ok(()) };
        let reason = self.pool.run(move |worker| worker.masker.mask_or_withhold(&reason)).await?;
        bail!("plugin `{plugin}`: {}", &reason[..reason.floor_char_boundary(MAX_REFUSAL_BYTES)])
    }

    /// Runs every plugin on the whole target. Whatever goes wrong is a failure in the report.
    pub async fn scan(&self, progress: &Progress) -> Report {
        pipeline::scan_target(self, progress).await
    }

    /// Has every secret masked that a scan would find, at the cost of a search if anything changed since `known` was filled.
    pub async fn learn_secrets(&self, known: &mut KnownSecrets) -> Result<()> {
        recall::learn(self, known).await
    }

    /// Runs one plugin on those of these files that it wants. A folder stands for the files under it.
    /// A model chooses them, so the plugin has no network.
    pub async fn scan_paths(&self, plugin: &str, paths: &[String]) -> Result<Report> {
        let plugin = self.shared.plugin_named(plugin)?;
        let mut files = Vec::new();
        for path in paths {
            let under = self.shared.source.under(path);
            ensure!(!under.is_empty(), "`{path}` is not a file or folder of the target");
            files.extend(under);
        }
        Ok(pipeline::scan_files(self, plugin, files).await)
    }

    /// The path of every file of the target, in order. Some may turn out not to be text.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        self.shared.source.files().map(|file| self.shared.source.path(file))
    }

    /// Where each file came from, if the target is the artifacts of an agent's run. It is not masked.
    pub fn extraction(&self) -> &Extraction {
        &self.shared.source.extraction
    }

    /// The path and the size of each file that the user wants checked, in order.
    pub fn chosen_files(&self) -> impl Iterator<Item = (&str, u64)> {
        self.shared.chosen_files().map(|file| (self.shared.source.path(file), self.shared.source.size(file)))
    }

    /// Gives each of these files that is text to `test`, unmasked. So only numbers come back.
    pub async fn classify(
        &self,
        paths: Vec<String>,
        test: impl Fn(&str, &str) -> Vec<usize> + Send + Sync + 'static,
    ) -> Result<Vec<(String, Vec<usize>)>> {
        let step = move |worker: &mut Worker, into: &mut Vec<_>, path: String| {
            let source = &worker.shared.source;
            let text = source.find(&path).and_then(|file| source.read_text(file).ok());
            into.extend(text.map(|text| (path.clone(), test(&path, &text))));
        };
        Ok(self.pool.fold(paths, step).await.into_iter().collect::<Result<Vec<_>>>()?.concat())
    }

    /// The paths that match a glob, in order. `*` stays within a folder, and `**` crosses folders.
    pub fn glob(&self, pattern: &str) -> Result<Vec<String>> {
        let glob = Globs::new([pattern])?;
        Ok(self.files().filter(|path| glob.matches(path)).map(str::to_owned).collect())
    }

    /// A file's text with each byte of a secret replaced by `*`, so that lines and offsets are unchanged.
    pub async fn read_masked(&self, path: &str) -> Result<String> {
        let file = self.shared.file_named(path)?;
        self.pool.run(move |worker| requests::read_masked(worker, file)).await?
    }

    /// The same for many files. It leaves out those that cannot be read or masked.
    pub async fn read_all_masked(&self, paths: Vec<String>) -> Result<HashMap<String, Arc<str>>> {
        map::masked_texts(self, paths).await
    }

    /// Whether some plugin will give a map.
    pub fn maps(&self) -> bool {
        self.shared.plugins.iter().any(|plugin| plugin.maps)
    }

    /// The functions, calls and flows in the files of `texts`, which are masked.
    pub async fn map(&self, texts: &HashMap<String, Arc<str>>) -> Result<CodeMap> {
        map::map(self, texts).await
    }

    /// Masks any text. After an error, withhold it.
    pub async fn mask(&self, text: &str) -> Result<String> {
        let text = text.to_owned();
        self.pool.run(move |worker| worker.masker.mask(&text, &[])).await?.context("the text could not be masked")
    }

    /// Masks each string of some JSON, in which an escape could hide a secret.
    pub async fn mask_json(&self, json: serde_json::Value) -> Result<serde_json::Value> {
        self.pool.run(move |worker| requests::mask_json(worker, json)).await?
    }

    /// The plugins that are ready, in the order of their names.
    pub fn plugins(&self) -> impl Iterator<Item = &PluginInfo> {
        self.shared.plugins.iter().map(|plugin| &plugin.info)
    }

    /// Every rule that the plugins declared, or said that they cannot run.
    pub async fn catalog(&self) -> Result<Catalog> {
        self.pool.run(catalog::catalog).await
    }

    /// The specs that a plugin declared for one of its rules.
    pub async fn specs(&self, plugin: &str, rule_id: &str) -> Result<Vec<String>> {
        let (plugin, rule_id) = (self.shared.plugin_named(plugin)?, rule_id.to_owned());
        self.pool.run(move |worker| catalog::specs(worker, plugin, &rule_id)).await
    }

    /// The specs under a granted path that can hide a finding, each with the ids of the rules that obey it.
    pub async fn hiding_specs_in(&self, path: String) -> Result<BTreeMap<String, Vec<String>>> {
        self.pool.run(move |worker| catalog::hiding_specs_in(worker, &path)).await
    }

    /// The target's models, agents, tools and MCP servers. Whatever goes wrong is a failure in it.
    pub async fn inventory(&self) -> Inventory {
        inventory::inventory(self).await
    }

    /// The target's packages, with its inventory.
    pub async fn sbom(&self) -> Sbom {
        sbom::sbom(self).await
    }

    /// The target's entry points. Whatever goes wrong is a failure in the table.
    pub async fn routes(&self, progress: &Progress) -> RouteTable {
        routes::routes(self, progress).await
    }

    pub async fn tools(&self, plugin: &str) -> Result<Vec<Tool>> {
        let plugin = self.shared.plugin_named(plugin)?;
        self.pool.run(move |worker| requests::list_tools(worker, plugin)).await?
    }

    /// `arguments` is a JSON object.
    pub async fn call_tool(&self, plugin: &str, tool: &str, arguments: &str) -> Result<Answer> {
        let plugin = self.shared.plugin_named(plugin)?;
        let (tool, arguments) = (tool.to_owned(), arguments.to_owned());
        self.pool.run(move |worker| requests::call_tool(worker, plugin, &tool, &arguments)).await?
    }

    /// Gives a model's finding its position, excerpt and fingerprint, and masks its message.
    pub async fn locate(&self, claim: Claim) -> Result<Finding> {
        let file = self.shared.file_named(&claim.path)?;
        self.pool.run(move |worker| requests::locate(worker, file, claim)).await?
    }

    /// Set when the user interrupts. Plugins then stop, but masking and locating still work.
    pub fn cancel(&self) -> &Cancel {
        &self.shared.cancel
    }
}
