//! Every setting, in groups. One definition serves the command line and `agentsec.toml`.
//!
//! A command takes the groups that it has a use for: see `flags.rs`. A key that is new here is ignored in the target's
//! own `agentsec.toml`, unless `file.rs` lists it as one that only tunes a scan.

use std::collections::BTreeMap;
use std::num::{NonZeroU32, NonZeroU64, NonZeroUsize};
use std::path::PathBuf;

use super::layers::{replace, settings, weakest_first};
use super::units::{Size, Time};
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

settings! {
    /// Which plugins and rules run.
    Choice {
        /// Add, limit or configure plugins, as this plugins.toml says
        #[arg(long, value_name = "FILE", help_heading = DETECTORS)]
        plugins: Option<PathBuf>,

        /// Run only these plugins [built in: agentic, deps, rules, secrets]
        #[arg(long, value_name = "A,B", value_delimiter = ',', help_heading = DETECTORS)]
        scanners: Vec<String> => replace,

        /// Do not run these plugins
        #[arg(long, value_name = "A,B", value_delimiter = ',', help_heading = DETECTORS)]
        skip_scanners: Vec<String>,

        /// Add a file or a folder of Semgrep rules; may be repeated
        #[arg(long, value_name = "PATH", help_heading = DETECTORS)]
        rules: Vec<PathBuf>,

        /// Add a file or a folder of specs, which name your own sources, sinks, sanitizers and guards; may be repeated
        #[arg(long, value_name = "PATH", help_heading = DETECTORS)]
        specs: Vec<PathBuf>,

        /// Leave out the built-in pack of the rules plugin
        #[arg(long, help_heading = DETECTORS)]
        no_builtin_rules: bool,
    }

    /// Rules that are switched off or re-graded.
    Tuning {
        /// Switch off the rules with these ids; an id may end in `*`
        #[arg(long, value_name = "A,B", value_delimiter = ',', help_heading = DETECTORS)]
        disable_rules: Vec<String>,

        /// New severities, by rule id; an id may end in `*`
        #[arg(skip)]
        severity: BTreeMap<String, Severity>,

        /// Switch off or re-grade rules for some paths
        #[arg(skip)]
        overrides: Vec<Override> => weakest_first,
    }

    /// Other scanners' results.
    Imports {
        /// Add another scanner's hits from a SARIF file; may be repeated
        #[arg(long, value_name = "FILE", help_heading = DETECTORS)]
        import_sarif: Vec<PathBuf>,
    }

    /// The advisory database.
    Advisories {
        /// Check dependencies against the OSV advisories in this folder [default: what `agentsec db update` downloaded]
        #[arg(long, value_name = "DIR", env = "AGENTSEC_OSV_DB", help_heading = DETECTORS)]
        osv_db: Option<PathBuf>,
    }

    /// Files that are left out.
    Exclusions {
        /// Skip what matches this .gitignore pattern; may be repeated
        #[arg(long, value_name = "GLOB", help_heading = FILES)]
        exclude: Vec<String>,
    }

    /// The only files to check.
    NamedFiles {
        /// Check only these files; the rest of PATH can still be read for context
        #[arg(long, value_name = "A,B", value_delimiter = ',', help_heading = FILES)]
        files: Vec<PathBuf> => replace,
    }

    /// Only what a change adds.
    Change {
        /// Report only what is new since the merge base of HEAD and this revision
        #[arg(long, value_name = "REF", help_heading = FILES)]
        diff: Option<String>,

        /// Report only what the staged changes add, as git's index has them
        #[arg(long, help_heading = FILES)]
        staged: bool,
    }

    /// Every commit.
    History {
        /// Scan every version of every file in git, with the secrets plugin unless --scanners names others
        #[arg(long, help_heading = FILES)]
        git_history: bool,
    }

    /// One part of a scan.
    Sharding {
        /// Scan only part I of N, for `agentsec report merge`
        #[arg(long, value_name = "I/N", help_heading = FILES)]
        shard: Option<Shard>,
    }

    /// Limits on what is read and fetched.
    InputLimits {
        /// Skip larger files [default: 10MiB]
        #[arg(long, value_name = "SIZE", help_heading = FILES)]
        max_file_size: Option<Size>,

        /// Refuse a URL that sends more [default: 512MiB]
        #[arg(long, value_name = "SIZE", help_heading = FILES)]
        max_download_size: Option<Size>,

        /// Give up fetching a URL after this long [default: 10m]
        #[arg(long, value_name = "TIME", help_heading = FILES)]
        download_timeout: Option<Time>,
    }

    /// The formats of a report.
    Formats {
        /// How to write the report [default: text]
        #[arg(long, help_heading = REPORT)]
        format: Option<Format>,

        /// Write the report in another format too, such as sarif=agentsec.sarif; may be repeated
        #[arg(long, value_name = "FORMAT=FILE", help_heading = REPORT)]
        also: Vec<Destination>,
    }

    /// Where the result goes.
    OutputFile {
        /// Write the report to a file, and not to stdout
        #[arg(short, long, value_name = "FILE", help_heading = REPORT)]
        output: Option<PathBuf>,
    }

    /// Findings that were accepted.
    BaselineFile {
        /// Report only the findings that this file does not accept
        #[arg(long, value_name = "FILE", help_heading = REPORT)]
        baseline: Option<PathBuf>,
    }

    /// A copy of the report in the target.
    Tracking {
        /// Also write the Markdown report under .copilot-tracking/security in the target
        #[arg(long, help_heading = REPORT)]
        tracking: bool,
    }

    /// What stderr shows during a run.
    Progress {
        /// How to show progress on stderr [default: auto]
        #[arg(long, value_name = "STYLE", help_heading = REPORT)]
        progress: Option<ProgressStyle>,
    }

    /// Which findings are listed.
    MinConfidence {
        /// Count, but do not list, findings of lower confidence [default: medium]
        #[arg(long, value_name = "LEVEL", help_heading = REPORT)]
        min_confidence: Option<Confidence>,
    }

    /// Which findings fail a run.
    Gate {
        /// Exit with 1 on a finding this severe or worse [default: high]
        #[arg(long, value_name = "SEVERITY", help_heading = REPORT)]
        fail_on: Option<FailOn>,
    }

    /// Whether a gap fails a run.
    Completeness {
        /// Exit with 0, and not 3, when the scan is incomplete
        #[arg(long, help_heading = REPORT)]
        allow_incomplete: bool,
    }

    /// The model, and how to reach it.
    Provider {
        /// Send masked source code to this model for review, or to `none` [providers: anthropic, azure, copilot,
        /// gemini, ollama, openai, openai-compatible]
        #[arg(short, long, value_name = "PROVIDER/NAME", env = "AGENTSEC_MODEL", help_heading = PROVIDER)]
        model: Option<String>,

        /// Another model for the assessors
        #[arg(long, value_name = "PROVIDER/NAME", env = "AGENTSEC_MODEL_ANALYSIS", help_heading = PROVIDER)]
        model_analysis: Option<String>,

        /// Another model for the summary
        #[arg(long, value_name = "PROVIDER/NAME", env = "AGENTSEC_MODEL_SYNTHESIS", help_heading = PROVIDER)]
        model_synthesis: Option<String>,

        /// The server of --model, such as http://127.0.0.1:8080/v1 [default: the provider's]
        #[arg(long, value_name = "URL", env = "AGENTSEC_BASE_URL", hide_env_values = true, help_heading = PROVIDER)]
        base_url: Option<String>,

        /// A shell command that prints the key, such as `gh auth token`; it is run again when the key expires
        #[arg(long, value_name = "COMMAND", help_heading = PROVIDER)]
        api_key_command: Option<String>,

        /// Send this header to the server of --model; may be repeated, or given as the lines of AGENTSEC_HEADERS
        #[arg(long, value_name = "NAME: VALUE", help_heading = PROVIDER)]
        #[serde(deserialize_with = "super::model::header_lines")]
        header: Vec<String> => weakest_first,

        /// Trust the certificates in this PEM file, besides the system's
        #[arg(long, value_name = "FILE", env = "AGENTSEC_CA_FILE", help_heading = PROVIDER)]
        ca_file: Option<PathBuf>,

        /// Passed to the model as it is, such as low, medium or high
        #[arg(long, value_name = "LEVEL", help_heading = PROVIDER)]
        reasoning_effort: Option<String>,

        /// The model's context, so that a conversation is compressed before it overflows [default for ollama: 32768]
        #[arg(long, value_name = "TOKENS", help_heading = PROVIDER)]
        context_window: Option<NonZeroU64>,
    }

    /// The steps of a scan's review.
    Review {
        /// Assess with these skills, whatever the project uses [built in: owasp-agentic, owasp-llm, owasp-top-10]
        #[arg(long, value_name = "A,B", value_delimiter = ',', help_heading = MODEL)]
        skills: Vec<String> => replace,

        /// Only verify the plugins' hits
        #[arg(long, help_heading = MODEL)]
        triage_only: bool,

        /// Verify the hits and write the summary, but run no assessor
        #[arg(long, help_heading = MODEL)]
        no_llm_analysis: bool,

        /// Do not fail on a finding that the model disproved, although the scanned code can mislead a model
        #[arg(long, help_heading = MODEL)]
        trust_triage: bool,
    }

    /// The user's own skills.
    SkillFolders {
        /// Add the skills in this folder; may be repeated
        #[arg(long, value_name = "DIR", help_heading = MODEL)]
        skills_dir: Vec<PathBuf>,
    }

    /// What is added to the model's conversations, and what is kept of them.
    Conversations {
        /// Add this to the instructions of every conversation
        #[arg(short, long, value_name = "TEXT", help_heading = MODEL)]
        system_message: Option<String>,

        /// As --system-message, from a file
        #[arg(long, value_name = "FILE", help_heading = MODEL)]
        system_message_file: Option<PathBuf>,

        /// Add this to each assessor's task; {folder_path} stands for the scanned folder
        #[arg(short, long, value_name = "TEXT", help_heading = MODEL)]
        prompt: Option<String>,

        /// As --prompt, from a file
        #[arg(long, value_name = "FILE", help_heading = MODEL)]
        prompt_file: Option<PathBuf>,

        /// Keep a masked transcript of each conversation in this folder
        #[arg(long, value_name = "DIR", help_heading = MODEL)]
        log_dir: Option<PathBuf>,

        /// Neither reuse nor keep the model's results
        #[arg(long, help_heading = MODEL)]
        no_model_cache: bool,

        /// Do not keep the report in the user's data folder
        #[arg(long, help_heading = MODEL)]
        no_save: bool,
    }

    /// A plan in place of a review.
    DryRun {
        /// Show the plan and an estimate of its tokens, and send nothing
        #[arg(long, help_heading = MODEL)]
        dry_run: bool,
    }

    /// What a model may spend.
    Budget {
        /// Stop the review after this many requests [default: 300]
        #[arg(long, value_name = "N", help_heading = BUDGET)]
        max_llm_calls: Option<NonZeroU64>,

        /// Stop the review after this many file reads, searches and plugin calls [default: 600]
        #[arg(long, value_name = "N", help_heading = BUDGET)]
        max_tool_calls: Option<NonZeroU64>,

        /// Stop the review after this many tokens, in and out; a cached one counts a tenth [default: 2000000]
        #[arg(long, value_name = "N", help_heading = BUDGET)]
        max_tokens: Option<NonZeroU64>,

        /// The longest reply, in tokens, with its reasoning [default: 32000, or less if the model needs it]
        #[arg(long, value_name = "N", help_heading = BUDGET)]
        max_output_tokens: Option<NonZeroU32>,

        /// How many conversations to hold at once [default: 4]
        #[arg(long, value_name = "N", help_heading = BUDGET)]
        max_concurrent: Option<NonZeroUsize>,

        /// Stop the review after this long [default: 1h]
        #[arg(long, value_name = "TIME", help_heading = BUDGET)]
        timeout: Option<Time>,

        /// Retry a request that is silent for this long [default: 10m]
        #[arg(long, value_name = "TIME", help_heading = BUDGET)]
        request_timeout: Option<Time>,
    }

    /// Someone else's code.
    Untrusted {
        /// Vet someone else's code or archive: disregard its config, ignore files and suppressions, and fail on any gap
        #[arg(long, help_heading = TRUST)]
        untrusted: bool,
    }

    /// Settings from a trusted commit.
    ConfigFrom {
        /// Take the repository's settings, rules, specs, ignore files, baseline and suppressions from this commit
        #[arg(long, value_name = "REF", help_heading = TRUST)]
        #[serde(skip)]
        config_from: Option<String>,
    }

    /// What may connect.
    Network {
        /// Deny every plugin the network, whatever plugins.toml grants
        #[arg(long, help_heading = TRUST)]
        locked_down: bool,

        /// As --locked-down, and connect to nothing but a model on loopback
        #[arg(long, help_heading = TRUST)]
        offline: bool,
    }

    /// Parallelism.
    Threads {
        /// How many files to scan at once [default: the number of cores]
        #[arg(long, value_name = "N", help_heading = RESOURCES)]
        threads: Option<NonZeroUsize>,
    }

    /// Timings.
    Stats {
        /// Show on stderr where the time went, by plugin, rule and file
        #[arg(long, help_heading = RESOURCES)]
        stats: bool,
    }

    /// The cache folder.
    Cache {
        /// Where to cache plugins and results [default: agentsec, in the user's cache folder]
        #[arg(long, value_name = "DIR", env = "AGENTSEC_CACHE_DIR", help_heading = RESOURCES)]
        cache_dir: Option<PathBuf>,
    }
}

impl Settings {
    /// Lays these settings over weaker ones.
    pub(super) fn over(self, mut weaker: Self) -> Self {
        // Asking for a plugin by name outweighs a weaker layer's wish to skip it.
        weaker.skip_scanners.retain(|name| !self.scanners.contains(name));
        // A server, its key and its headers belong to the provider that was named beside them.
        if self.provider().zip(weaker.provider()).is_some_and(|(own, other)| own != other) {
            (weaker.base_url, weaker.api_key_command, weaker.header) = (None, None, Vec::new());
        }
        // A text and its file are one setting.
        if self.system_message.is_some() || self.system_message_file.is_some() {
            (weaker.system_message, weaker.system_message_file) = (None, None);
        }
        if self.prompt.is_some() || self.prompt_file.is_some() {
            (weaker.prompt, weaker.prompt_file) = (None, None);
        }
        self.merge(weaker)
    }

    /// Without what only a scan has. A file's `fail_on` is a gate for findings, and would surprise in another job.
    pub(super) fn for_other_jobs(self) -> Self {
        let unscoped = self.without::<Change>().without::<History>().without::<Sharding>().without::<ConfigFrom>();
        let unreviewed = unscoped.without::<Review>().without::<DryRun>();
        unreviewed.without::<BaselineFile>().without::<Tracking>().without::<Gate>()
    }

    fn provider(&self) -> Option<&str> {
        self.model.as_deref()?.split('/').next()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each layer is the text of an `agentsec.toml`.
    #[track_caller]
    fn check(stronger: &str, weaker: &str, expected: &str) {
        let [stronger, weaker, expected] =
            [stronger, weaker, expected].map(|it| toml::from_str::<Settings>(it).unwrap());
        assert_eq!(format!("{:?}", stronger.over(weaker)), format!("{expected:?}"));
    }

    #[test]
    fn values_override_and_lists_add_up_unless_they_choose() {
        check("threads = 1", "threads = 2\noffline = true", "threads = 1\noffline = true");
        check("exclude = ['a']", "exclude = ['b']", "exclude = ['a', 'b']");
        check("header = ['A: 1']", "header = ['A: 2']", "header = ['A: 2', 'A: 1']");
        check("scanners = ['a']", "scanners = ['b']\nskills = ['c']", "scanners = ['a']\nskills = ['c']");
        check("severity.a = 'low'", "severity = { a = 'high', b = 'high' }", "severity = { a = 'low', b = 'high' }");
    }

    #[test]
    fn a_setting_displaces_those_that_belong_to_another_choice() {
        check("scanners = ['a']", "skip_scanners = ['a', 'b']", "scanners = ['a']\nskip_scanners = ['b']");
        check("prompt_file = 'a'", "prompt = 'b'", "prompt_file = 'a'");
        check("system_message = 'a'", "system_message_file = 'b'", "system_message = 'a'");
        let server = "model = 'a/x'\nbase_url = 'u'\napi_key_command = 'k'\nheader = ['A: 1']";
        check("model = 'b/x'", server, "model = 'b/x'");
        check("model = 'a/y'", server, &server.replace("a/x", "a/y"));
    }
}
