//! Resolves flags, the environment and TOML files into one [`Config`], and decides who may set what.

mod args;
pub mod baseline_args;
mod cache;
mod database;
pub mod detect_args;
mod file;
mod fixture_args;
mod install_args;
mod inventory_args;
mod job_args;
mod layers;
pub mod mcp_args;
mod model;
mod network;
mod output;
mod plugins;
mod roots;
mod rule_args;
mod scope;
pub mod serve_args;
mod shard;
mod target;
pub mod threat_args;
pub mod verify_args;
mod yaml;

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use etcetera::BaseStrategy;

pub use self::args::{ScanArgs, Settings};
pub use self::cache::{create_private, download};
pub use self::database::{OSV_GRANT, Update, UpdateArgs};
pub use self::file::read_text;
pub use self::fixture_args::FixtureArgs;
pub use self::install_args::{AddArgs, InstallArgs, Installation};
pub use self::inventory_args::InventoryArgs;
pub use self::model::{ModelConfig, ModelLimits, Steps};
pub use self::output::{Destination, Format, ProgressStyle};
pub use self::plugins::{
    DataPath, Limits, NAME as PLUGINS_FILE, PluginSource, PluginSpec, check as check_plugins_file, is_name,
};
pub use self::roots::Roots;
pub use self::rule_args::{CatalogArgs, DataFormat, TestArgs};
pub use self::shard::Shard;
pub use self::target::Target;
use crate::findings::{Confidence, FailOn, Kind, Scope, Severity};

const DEFAULT_MAX_FILE_SIZE: u64 = 10 << 20;
/// Offsets in the plugin contract have 32 bits, and decoding can triple a file's size.
const LARGEST_MAX_FILE_SIZE: u64 = 1 << 30;

/// Everything that the user asked of one scan.
#[derive(Debug)]
pub struct Config {
    pub kind: Kind,
    pub target: Target,
    /// Set when the target is not source code, but what an agent's run left.
    pub artifacts: Option<detect_args::Artifacts>,
    pub scope: Scope,
    /// The revision since whose merge base a finding must be new.
    pub diff: Option<String>,
    /// Those that are to run, in the order of their names.
    pub plugins: Vec<PluginSpec>,
    pub plugins_file: Option<PathBuf>,
    /// Fills the data grant named `rules`.
    pub rules: Vec<DataPath>,
    pub builtin_rules: bool,
    /// Fills the data grant named `osv`.
    pub osv_db: Option<DataPath>,
    /// Other scanners' reports.
    pub imports: Vec<PathBuf>,
    pub disabled_rules: BTreeSet<String>,
    pub severities: BTreeMap<String, Severity>,
    pub exclude: Vec<String>,
    /// If any, only these files and folders are checked. They start at the root.
    pub only: Vec<PathBuf>,
    pub max_file_size: u64,
    pub min_confidence: Confidence,
    pub fail_on: FailOn,
    pub allow_incomplete: bool,
    pub untrusted: bool,
    /// No connection may be made but to a model on loopback.
    pub offline: bool,
    /// `None` makes the scan deterministic.
    pub model: Option<ModelConfig>,
    pub format: Format,
    pub output: Option<PathBuf>,
    pub also: Vec<Destination>,
    pub baseline: Option<TextFile>,
    pub shard: Option<Shard>,
    pub tracking: bool,
    /// Where the report of a run with a model is kept.
    pub saved_reports: Option<PathBuf>,
    pub progress: ProgressStyle,
    pub threads: usize,
    /// `None` if there is no safe place for one.
    pub cache_dir: Option<PathBuf>,
    /// For the report: what the target's own configuration changed.
    pub notes: Vec<String>,
}

/// A file that a setting names, already read.
#[derive(Debug, Clone)]
pub struct TextFile {
    pub path: PathBuf,
    pub text: String,
}

impl TextFile {
    fn read(path: PathBuf) -> Result<Self> {
        Ok(Self { text: read_text(&path)?, path })
    }
}

/// Where the user keeps their own files.
struct UserFolders {
    home: PathBuf,
    config: PathBuf,
    cache: PathBuf,
    reports: PathBuf,
}

impl UserFolders {
    fn locate() -> Option<Self> {
        let base = etcetera::choose_base_strategy().ok()?;
        let (config, cache) = (base.config_dir().join("agentsec"), base.cache_dir().join("agentsec"));
        let reports = base.data_dir().join("agentsec/reports");
        Some(Self { home: base.home_dir().to_owned(), config, cache, reports })
    }
}

/// Where the reports of runs with a model are kept.
pub fn reports_folder() -> Result<PathBuf> {
    Ok(UserFolders::locate().context("there is no home folder to keep reports in; set HOME")?.reports)
}

/// What the user's own files say, and which they are.
fn user_settings(folders: Option<&UserFolders>) -> Result<(Settings, Vec<PathBuf>)> {
    let files = folders.iter().flat_map(|folders| [Some(folders.config.join(file::NAME)), yaml::find(folders)]);
    let files: Vec<_> = files.flatten().filter(|path| path.exists()).collect();
    let add = |all: Settings, path: &PathBuf| file::read_trusted(path).map(|it| all.over(it));
    Ok((files.iter().try_fold(Settings::default(), add)?, files))
}

impl Config {
    /// An error names the flag or the key, and the remedy.
    pub fn resolve(args: ScanArgs) -> Result<Self> {
        let target = if args.list_scanners { Target::empty()? } else { Target::resolve(&args.paths)? };
        Self::for_target(target, args.config.as_deref(), args.settings)
    }

    /// The settings that decide what is found, for the report's digest.
    pub fn decisive(&self) -> serde_json::Value {
        let tables: Vec<_> = self.plugins.iter().map(|spec| (&spec.name, &spec.config)).collect();
        serde_json::json!([
            tables,
            (self.builtin_rules, &self.disabled_rules, &self.severities, self.min_confidence),
            (&self.exclude, &self.only, self.max_file_size, self.untrusted),
        ])
    }

    fn for_target(target: Target, named_file: Option<&Path>, flags: Settings) -> Result<Self> {
        Self::of_kind(Kind::Scan, target, named_file, flags)
    }

    fn of_kind(kind: Kind, target: Target, named_file: Option<&Path>, flags: Settings) -> Result<Self> {
        let folders = UserFolders::locate();
        let (user, user_files) = user_settings(folders.as_ref())?;

        let mut notes = Vec::new();
        let project = match named_file {
            Some(path) => file::read_trusted(path)?,
            None if flags.untrusted || user.untrusted => Settings::default(),
            None => {
                yaml::warn_of_found(&target, &user_files);
                file::read_found(&target, &mut notes)?
            }
        };
        let adds_rules = !flags.rules.is_empty();
        let from_files = project.over(user);
        let mut settings = flags.over(if kind == Kind::Scan { from_files } else { from_files.for_other_jobs() });
        let scope = scope::resolve(&mut settings, adds_rules)?;

        let max_file_size = settings.max_file_size.map_or(DEFAULT_MAX_FILE_SIZE, |size| size.0);
        ensure!(max_file_size <= LARGEST_MAX_FILE_SIZE, "`--max-file-size` is too large; give at most 1GiB");
        if let Some(pattern) = settings.exclude.iter().find(|pattern| pattern.starts_with('!')) {
            anyhow::bail!("the exclusion `{pattern}` starts with `!`, which is not supported; exclude less instead");
        }
        let model = ModelConfig::resolve(&settings, &target, folders.as_ref())?;
        ensure!(
            model.is_none() || scope != Scope::History,
            "a model cannot review `--git-history`, since it reads only today's files; pass `--model none`"
        );
        let saved_reports = folders.as_ref().filter(|_| !settings.no_save).map(|folders| folders.reports.clone());
        let cache_dir = settings.cache_dir.clone().or_else(|| folders.map(|folders| folders.cache));
        let cache_dir = cache_dir.filter(|folder| cache::is_safe(folder, &target));
        let plugins = plugins::resolve(&settings, &target, cache_dir.as_deref())?;
        let osv_db = database::find(&settings, &target, &plugins)?;
        let rules = settings.rules.iter().map(|path| DataPath::as_typed(path).context("`--rules` cannot be used"));

        Ok(Self {
            kind,
            artifacts: None,
            saved_reports,
            plugins,
            plugins_file: settings.plugins,
            osv_db,
            scope,
            diff: settings.diff,
            rules: rules.collect::<Result<_>>()?,
            builtin_rules: !settings.no_builtin_rules,
            imports: settings.import_sarif,
            only: settings.files.iter().map(|file| target.locate(file)).collect::<Result<_>>()?,
            also: settings.also,
            baseline: settings.baseline.map(TextFile::read).transpose().context("`--baseline` cannot be used")?,
            shard: settings.shard,
            tracking: settings.tracking,
            progress: settings.progress.unwrap_or_default(),
            disabled_rules: settings.disable_rules.into_iter().collect(),
            severities: settings.severity,
            exclude: settings.exclude,
            max_file_size,
            min_confidence: settings.min_confidence.unwrap_or(Confidence::Medium),
            fail_on: settings.fail_on.unwrap_or(if kind == Kind::Scan { FailOn::default() } else { FailOn::Never }),
            allow_incomplete: settings.allow_incomplete,
            untrusted: settings.untrusted,
            offline: settings.offline,
            model,
            format: settings.format.unwrap_or_default(),
            output: settings.output,
            threads: settings
                .threads
                .or_else(|| std::thread::available_parallelism().ok())
                .map_or(1, NonZeroUsize::get),
            cache_dir,
            notes,
            target,
        })
    }
}
