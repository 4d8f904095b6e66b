//! The flags of `agentsec scan`. One definition serves the command line and `agentsec.toml`.

use std::collections::BTreeMap;
use std::num::{NonZeroU32, NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::str::FromStr;

use clap::Args;
use schemars::JsonSchema;
use serde::Deserialize;

use super::installed::Installed;
use super::model::Time;
use super::{Destination, Format, Override, ProgressStyle, Shard};
use crate::findings::{Confidence, FailOn, Severity};

const DETECTORS: &str = "What to look for";
const FILES: &str = "Where to look";
const REPORT: &str = "The report";
const MODEL: &str = "Review by a model";
const PROVIDER: &str = "The model";
const BUDGET: &str = "The model's budget";
const TRUST: &str = "Trust";
const RESOURCES: &str = "Resources";

#[derive(Debug, Args)]
pub struct ScanArgs {
    /// Files and folders to scan; with --untrusted, also zip, tar and tar.gz archives, such as a wheel or an npm pack,
    /// or the https:// URL of one archive or git repository
    #[arg(value_name = "PATH", default_value = ".")]
    pub paths: Vec<PathBuf>,

    #[command(flatten)]
    pub installed: Installed,

    /// Read this TOML or YAML file, and not the target's agentsec.toml, and accept all its keys
    #[arg(short, long, value_name = "FILE")]
    pub config: Option<PathBuf>,

    /// List the plugins that would run, and scan nothing
    #[arg(long)]
    pub list_scanners: bool,

    /// Does nothing, since a review is always parallel
    #[arg(long, hide = true)]
    pub parallel: bool,

    #[command(flatten)]
    pub settings: Settings,
}

/// What one layer of configuration says. A key that is new here gives power, until `file.rs` says that it only tunes.
#[derive(Debug, Clone, Default, Args, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// Add, limit or configure plugins, as this plugins.toml says
    #[arg(long, value_name = "FILE", help_heading = DETECTORS)]
    pub plugins: Option<PathBuf>,

    /// Run only these plugins [built in: agentic, deps, rules, secrets]
    #[arg(long, value_name = "A,B", value_delimiter = ',', help_heading = DETECTORS)]
    pub scanners: Vec<String>,

    /// Do not run these plugins
    #[arg(long, value_name = "A,B", value_delimiter = ',', help_heading = DETECTORS)]
    pub skip_scanners: Vec<String>,

    /// Add a file or a folder of Semgrep rules; may be repeated
    #[arg(long, value_name = "PATH", help_heading = DETECTORS)]
    pub rules: Vec<PathBuf>,

    /// Add a file or a folder of specs, which name your own sources, sinks, sanitizers and guards; may be repeated
    #[arg(long, value_name = "PATH", help_heading = DETECTORS)]
    pub specs: Vec<PathBuf>,

    /// Leave out the built-in pack of the rules plugin
    #[arg(long, help_heading = DETECTORS)]
    pub no_builtin_rules: bool,

    /// Switch off the rules with these ids; an id may end in `*`
    #[arg(long, value_name = "A,B", value_delimiter = ',', help_heading = DETECTORS)]
    pub disable_rules: Vec<String>,

    /// Add another scanner's hits from a SARIF file; may be repeated
    #[arg(long, value_name = "FILE", help_heading = DETECTORS)]
    pub import_sarif: Vec<PathBuf>,

    /// Check dependencies against the OSV advisories in this folder [default: what `agentsec db update` downloaded]
    #[arg(long, value_name = "DIR", env = "AGENTSEC_OSV_DB", help_heading = DETECTORS)]
    pub osv_db: Option<PathBuf>,

    /// New severities, by rule id; an id may end in `*`
    #[arg(skip)]
    pub severity: BTreeMap<String, Severity>,

    /// Switch off or re-grade rules for some paths
    #[arg(skip)]
    pub overrides: Vec<Override>,

    /// Skip what matches this .gitignore pattern; may be repeated
    #[arg(long, value_name = "GLOB", help_heading = FILES)]
    pub exclude: Vec<String>,

    /// Check only these files; the rest of PATH can still be read for context
    #[arg(long, value_name = "A,B", value_delimiter = ',', help_heading = FILES)]
    pub files: Vec<PathBuf>,

    /// Report only what is new since HEAD parted from this revision
    #[arg(long, value_name = "REF", help_heading = FILES)]
    pub diff: Option<String>,

    /// Report only what the staged changes add, as git's index has them
    #[arg(long, help_heading = FILES)]
    pub staged: bool,

    /// Scan every version of every file in git, with the secrets plugin unless --scanners names others
    #[arg(long, help_heading = FILES)]
    pub git_history: bool,

    /// Scan only part I of N, for `agentsec report merge`
    #[arg(long, value_name = "I/N", help_heading = FILES)]
    pub shard: Option<Shard>,

    /// Skip larger files [default: 10MiB]
    #[arg(long, value_name = "SIZE", help_heading = FILES)]
    pub max_file_size: Option<Size>,

    /// Refuse a URL that sends more [default: 512MiB]
    #[arg(long, value_name = "SIZE", help_heading = FILES)]
    pub max_download_size: Option<Size>,

    /// Give up fetching a URL after this long [default: 10m]
    #[arg(long, value_name = "TIME", help_heading = FILES)]
    pub download_timeout: Option<Time>,

    /// How to write the report [default: text]
    #[arg(long, help_heading = REPORT)]
    pub format: Option<Format>,

    /// Write the report to a file, and not to stdout
    #[arg(short, long, value_name = "FILE", help_heading = REPORT)]
    pub output: Option<PathBuf>,

    /// Write the report in another format too, such as sarif=agentsec.sarif; may be repeated
    #[arg(long, value_name = "FORMAT=FILE", help_heading = REPORT)]
    pub also: Vec<Destination>,

    /// Report only the findings that this file does not accept
    #[arg(long, value_name = "FILE", help_heading = REPORT)]
    pub baseline: Option<PathBuf>,

    /// Also write the Markdown report under .copilot-tracking/security in the target
    #[arg(long, help_heading = REPORT)]
    pub tracking: bool,

    /// How to show progress on stderr [default: auto]
    #[arg(long, value_name = "STYLE", help_heading = REPORT)]
    pub progress: Option<ProgressStyle>,

    /// Count, but do not list, findings that are less sure [default: medium]
    #[arg(long, value_name = "LEVEL", help_heading = REPORT)]
    pub min_confidence: Option<Confidence>,

    /// Exit with 1 on a finding this severe or worse [default: high]
    #[arg(long, value_name = "SEVERITY", help_heading = REPORT)]
    pub fail_on: Option<FailOn>,

    /// Exit with 0, and not 3, when the scan is incomplete
    #[arg(long, help_heading = REPORT)]
    pub allow_incomplete: bool,

    /// Send masked source code to this model for review, or to `none` [providers: anthropic, azure, copilot, gemini,
    /// ollama, openai, openai-compatible]
    #[arg(short, long, value_name = "PROVIDER/NAME", env = "AGENTSEC_MODEL", help_heading = PROVIDER)]
    pub model: Option<String>,

    /// Another model for the assessors
    #[arg(long, value_name = "PROVIDER/NAME", env = "AGENTSEC_MODEL_ANALYSIS", help_heading = PROVIDER)]
    pub model_analysis: Option<String>,

    /// Another model for the summary
    #[arg(long, value_name = "PROVIDER/NAME", env = "AGENTSEC_MODEL_SYNTHESIS", help_heading = PROVIDER)]
    pub model_synthesis: Option<String>,

    /// The server of --model, such as http://127.0.0.1:8080/v1 [default: the provider's]
    #[arg(long, value_name = "URL", env = "AGENTSEC_BASE_URL", hide_env_values = true, help_heading = PROVIDER)]
    pub base_url: Option<String>,

    /// A shell command that prints the key, such as `gh auth token`; it is run again when the key expires
    #[arg(long, value_name = "COMMAND", help_heading = PROVIDER)]
    pub api_key_command: Option<String>,

    /// Send this header to the server of --model; may be repeated, or given as the lines of AGENTSEC_HEADERS
    #[arg(long, value_name = "NAME: VALUE", help_heading = PROVIDER)]
    #[serde(deserialize_with = "super::model::header_lines")]
    pub header: Vec<String>,

    /// Trust the certificates in this PEM file, besides the system's
    #[arg(long, value_name = "FILE", env = "AGENTSEC_CA_FILE", help_heading = PROVIDER)]
    pub ca_file: Option<PathBuf>,

    /// Passed to the model as it is, such as low, medium or high
    #[arg(long, value_name = "LEVEL", help_heading = PROVIDER)]
    pub reasoning_effort: Option<String>,

    /// The model's context, so that a conversation is compressed before it overflows [default for ollama: 32768]
    #[arg(long, value_name = "TOKENS", help_heading = PROVIDER)]
    pub context_window: Option<NonZeroU64>,

    /// Assess with these skills, whatever the project uses [built in: owasp-agentic, owasp-llm, owasp-top-10]
    #[arg(long, value_name = "A,B", value_delimiter = ',', help_heading = MODEL)]
    pub skills: Vec<String>,

    /// Add the skills in this folder; may be repeated
    #[arg(long, value_name = "DIR", help_heading = MODEL)]
    pub skills_dir: Vec<PathBuf>,

    /// Add this to the instructions of every conversation
    #[arg(short, long, value_name = "TEXT", help_heading = MODEL)]
    pub system_message: Option<String>,

    /// As --system-message, from a file
    #[arg(long, value_name = "FILE", help_heading = MODEL)]
    pub system_message_file: Option<PathBuf>,

    /// Add this to each assessor's task; {folder_path} stands for the scanned folder
    #[arg(short, long, value_name = "TEXT", help_heading = MODEL)]
    pub prompt: Option<String>,

    /// As --prompt, from a file
    #[arg(long, value_name = "FILE", help_heading = MODEL)]
    pub prompt_file: Option<PathBuf>,

    /// Only verify the plugins' hits
    #[arg(long, help_heading = MODEL)]
    pub triage_only: bool,

    /// Verify the hits and write the summary, but run no assessor
    #[arg(long, help_heading = MODEL)]
    pub no_llm_analysis: bool,

    /// Show the plan and an estimate of its tokens, and send nothing
    #[arg(long, help_heading = MODEL)]
    pub dry_run: bool,

    /// Keep a masked transcript of each conversation in this folder
    #[arg(long, value_name = "DIR", help_heading = MODEL)]
    pub log_dir: Option<PathBuf>,

    /// Neither reuse nor keep the model's results
    #[arg(long, help_heading = MODEL)]
    pub no_model_cache: bool,

    /// Do not keep the report in the user's data folder
    #[arg(long, help_heading = MODEL)]
    pub no_save: bool,

    /// Let a hit that the model disproved pass, although the scanned code can mislead a model
    #[arg(long, help_heading = MODEL)]
    pub trust_triage: bool,

    /// Stop the review after this many requests [default: 300]
    #[arg(long, value_name = "N", help_heading = BUDGET)]
    pub max_llm_calls: Option<NonZeroU64>,

    /// Stop the review after this many file reads, searches and plugin calls [default: 600]
    #[arg(long, value_name = "N", help_heading = BUDGET)]
    pub max_tool_calls: Option<NonZeroU64>,

    /// Stop the review after this many tokens, in and out; a cached one counts a tenth [default: 2000000]
    #[arg(long, value_name = "N", help_heading = BUDGET)]
    pub max_tokens: Option<NonZeroU64>,

    /// The longest reply, in tokens, with its reasoning [default: 32000, or less if the model needs it]
    #[arg(long, value_name = "N", help_heading = BUDGET)]
    pub max_output_tokens: Option<NonZeroU32>,

    /// How many conversations to hold at once [default: 4]
    #[arg(long, value_name = "N", help_heading = BUDGET)]
    pub max_concurrent: Option<NonZeroUsize>,

    /// Stop the review after this long [default: 1h]
    #[arg(long, value_name = "TIME", help_heading = BUDGET)]
    pub timeout: Option<Time>,

    /// Retry a request that is silent for this long [default: 10m]
    #[arg(long, value_name = "TIME", help_heading = BUDGET)]
    pub request_timeout: Option<Time>,

    /// Vet someone else's code or archive: disregard its config, ignore files and suppressions, and fail on any gap
    #[arg(long, help_heading = TRUST)]
    pub untrusted: bool,

    /// Take the repository's settings, rules, specs, ignore files, baseline and suppressions from this commit
    #[arg(long, value_name = "REF", help_heading = TRUST)]
    #[serde(skip)]
    pub config_from: Option<String>,

    /// Void every plugin's network grant
    #[arg(long, help_heading = TRUST)]
    pub locked_down: bool,

    /// As --locked-down, and connect to nothing but a model on loopback
    #[arg(long, help_heading = TRUST)]
    pub offline: bool,

    /// How many files to scan at once [default: the number of cores]
    #[arg(long, value_name = "N", help_heading = RESOURCES)]
    pub threads: Option<NonZeroUsize>,

    /// Show on stderr where the time went, by plugin, rule and file
    #[arg(long, help_heading = RESOURCES)]
    pub stats: bool,

    /// Where to keep compiled plugins [default: agentsec, in the user's cache folder]
    #[arg(long, value_name = "DIR", env = "AGENTSEC_CACHE_DIR", help_heading = RESOURCES)]
    pub cache_dir: Option<PathBuf>,
}

/// A number of bytes, written with its unit.
#[derive(Debug, Clone, Copy, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
pub struct Size(pub u64);

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let size = text.parse::<bytesize::ByteSize>();
        size.map(|size| Self(size.as_u64())).map_err(|_| format!("`{text}` is not a size; write one like `256MiB`"))
    }
}

impl TryFrom<String> for Size {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}
