//! Resolves flags, the environment and TOML files into one [`Config`], and decides who may set what.

pub mod baseline_args;
mod cache;
mod database;
pub mod detect_args;
mod file;
mod fixture_args;
mod flags;
mod inputs;
mod install_args;
mod installed;
mod layers;
pub mod learn_args;
mod listing_args;
pub mod mcp_args;
mod model;
mod network;
mod output;
mod pack_files;
mod packs;
mod patterns;
mod plugins;
mod remote;
mod resolve;
mod revision;
mod roots;
mod rule_args;
mod scan_args;
mod schema;
mod scope;
pub mod serve_args;
mod settings;
mod shard;
mod signature;
mod target;
pub mod threat_args;
mod threat_inputs;
mod tuning;
mod units;
pub mod verify_args;
mod yaml;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use etcetera::BaseStrategy;

pub use self::cache::{create_private, download, unpacked};
pub use self::database::{OSV_GRANT, Update, UpdateArgs};
pub use self::file::{NAME as FILE, decode, read_text};
pub use self::fixture_args::FixtureArgs;
pub use self::install_args::{AddArgs, InstallArgs, Installation};
pub use self::listing_args::{ListingArgs, SbomArgs};
pub use self::model::{ModelConfig, ModelLimits, Steps};
pub use self::output::{Destination, Format, ProgressStyle};
pub use self::pack_files::{EXAMPLES, PackFiles, SKILLS};
pub use self::packs::{PackSpec, is_archive_name};
pub use self::patterns::Patterns;
pub use self::plugins::{
    DataPath, Limits, NAME as PLUGINS_FILE, PluginSource, PluginSpec, check as check_plugins_file, is_name,
};
pub use self::remote::{Download, Fetching, Remote, is_url};
pub use self::revision::Revision;
pub use self::roots::Roots;
pub use self::rule_args::{CatalogArgs, DataFormat, TestArgs};
pub use self::scan_args::ScanArgs;
pub use self::schema::schema;
pub use self::settings::Settings;
pub use self::shard::Shard;
pub use self::signature::trusted_comment;
pub use self::target::Target;
pub use self::tuning::names_rule;
use self::tuning::{Override, Overrides, RuleIds, Severities};
use crate::findings::{Baseline, Confidence, FailOn, Kind, Scope};

/// The data grants that the flags of the same names fill.
pub const RULES_GRANT: &str = "rules";
pub const SPECS_GRANT: &str = "specs";

/// Everything that the user asked of one scan.
#[derive(Debug, Clone)]
pub struct Config {
    pub kind: Kind,
    pub target: Target,
    /// Set when the target is not source code, but what an agent's run left.
    pub artifacts: Option<detect_args::Artifacts>,
    pub fetching: Fetching,
    /// What the target's URL led to, once it is fetched.
    pub download: Option<Arc<Download>>,
    pub scope: Scope,
    /// The revision since whose merge base a finding must be new.
    pub diff: Option<String>,
    /// Those that are to run, in the order of their names.
    pub plugins: Vec<PluginSpec>,
    /// Those that are enabled, in the order of their names.
    pub packs: Vec<PackSpec>,
    /// No `--scanners` or `--skip-scanners` left one out.
    pub has_all_plugins: bool,
    pub plugins_file: Option<PathBuf>,
    /// Fills the data grant named `rules`.
    pub rules: Vec<DataPath>,
    /// Fills the data grant named `specs`.
    pub specs: Vec<DataPath>,
    pub builtin_rules: bool,
    /// Fills the data grant named `osv`.
    pub osv_db: Option<DataPath>,
    /// Other scanners' reports.
    pub imports: Vec<PathBuf>,
    pub disabled_rules: RuleIds,
    pub severities: Severities,
    pub overrides: Overrides,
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
    /// The plugins that link are asked for a map of the code.
    pub maps: bool,
    pub format: Format,
    pub output: Option<PathBuf>,
    pub also: Vec<Destination>,
    pub baseline: Option<TextFile>,
    /// What an earlier run of the same target found, so that the scan can say which of it was fixed.
    pub earlier: Option<Arc<Baseline>>,
    pub shard: Option<Shard>,
    pub tracking: bool,
    /// Where the report of a run with a model is kept.
    pub saved_reports: Option<PathBuf>,
    pub progress: ProgressStyle,
    pub threads: usize,
    pub stats: bool,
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
    let add = |all: Settings, path: &PathBuf| anyhow::Ok(all.over(file::parse_trusted(path, &read_text(path)?)?));
    Ok((files.iter().try_fold(Settings::default(), add)?, files))
}

impl Config {
    /// An error names the flag or the key, and the remedy.
    pub fn resolve(args: ScanArgs) -> Result<Self> {
        let ScanArgs { paths, installed, config, list_scanners, flags, .. } = args;
        let (target, flags) =
            if list_scanners { (Target::empty()?, flags.0) } else { installed.or_url(&paths, flags.0)? };
        Self::for_target(target, config.as_deref(), flags)
    }

    /// The paths that the report and its copies are written to.
    pub fn outputs(&self) -> impl Iterator<Item = &PathBuf> {
        self.output.iter().chain(self.also.iter().map(|copy| &copy.path))
    }

    /// The name and the paths of each data grant that the user filled by its flag or key.
    pub fn filled_grants(&self) -> impl Iterator<Item = (&str, &[DataPath])> {
        [(RULES_GRANT, &self.rules[..]), (SPECS_GRANT, &self.specs[..])]
            .into_iter()
            .filter(|(_, paths)| !paths.is_empty())
    }

    /// The settings that decide what is found, for the report's digest.
    pub fn digest_inputs(&self) -> serde_json::Value {
        let tables: Vec<_> = self.plugins.iter().map(|spec| (&spec.name, &spec.config)).collect();
        serde_json::json!([
            tables,
            (self.builtin_rules, &self.disabled_rules, &self.severities, self.min_confidence),
            (&self.exclude, &self.only, self.max_file_size, self.untrusted),
            (
                self.overrides.tables().collect::<Vec<_>>(),
                self.target.revision.as_ref().map(|it| it.commit.to_string())
            ),
        ])
    }
}
