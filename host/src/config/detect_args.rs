//! The flags of `agentsec detect`, and the variables that a workflow sets for it.

use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::builder::{OsStringValueParser, TypedValueParser};
use clap::{Args, Subcommand, ValueEnum};

use super::flags::DetectFlags;
use super::units::Time;
use super::{Config, Format, Settings, Target, read_text};
use crate::findings::{FailOn, Kind};

const ENGINE: &str = "Judgment by a model";
/// Where GitHub Agentic Workflows look for the verdict.
const RESULT_FILE: &str = "/tmp/gh-aw/threat-detection/detection_result.json";

#[derive(Debug, Args)]
#[command(args_conflicts_with_subcommands = true, subcommand_negates_reqs = true)]
#[command(mut_arg("format", |flag| flag.help("json gives the verdict alone, and the others a report [default: json]")))]
#[command(mut_arg("output", |flag| flag.help("Write the verdict to this file too; or a report, and not to stdout")))]
pub struct DetectArgs {
    #[command(subcommand)]
    pub step: Option<Step>,

    /// The folder of the run's artifacts
    #[arg(value_name = "DIR", required = true)]
    folder: Option<PathBuf>,

    /// The clone that patches and bundles build on [default: $GITHUB_WORKSPACE, or the current directory]
    #[arg(long, value_name = "DIR")]
    repository: Option<PathBuf>,

    /// Write the verdict with its reasons to this file, or if it is empty to none [default: --output, with _full
    /// before its extension]
    #[arg(long, value_name = "FILE", value_parser = path_or_empty())]
    pub full_output: Option<PathBuf>,

    /// Read this TOML or YAML file, and accept all its keys
    #[arg(short, long, value_name = "FILE")]
    config: Option<PathBuf>,

    /// Does nothing
    #[arg(long, value_name = "FILE", hide = true)]
    step_summary: Option<String>,

    /// The provider of a --model that names none, and without --model, whose GH_AW_MODEL_DETECTION_* variable counts
    #[arg(long, help_heading = ENGINE)]
    engine: Option<Engine>,

    /// Start the conversation again this many times if it ends with no valid result
    #[arg(long, value_name = "N", default_value_t = 0, help_heading = ENGINE)]
    retries: u32,

    /// The same as --timeout
    #[arg(long, value_name = "TIME", conflicts_with = "timeout", help_heading = ENGINE)]
    engine_timeout: Option<Time>,

    /// The most turns of one conversation
    #[arg(long, value_name = "N", default_value = "50", help_heading = ENGINE)]
    max_turns: NonZeroU32,

    /// Give the model the instructions in this file, and not the built-in ones
    #[arg(long, value_name = "FILE", help_heading = ENGINE)]
    prompt_template: Option<PathBuf>,

    /// Tell the model the workflow's name
    #[arg(long, value_name = "TEXT", env = "WORKFLOW_NAME", hide_env_values = true, help_heading = ENGINE)]
    workflow_name: Option<String>,

    /// Tell the model what the workflow is for
    #[arg(long, value_name = "TEXT", env = "WORKFLOW_DESCRIPTION", hide_env_values = true, help_heading = ENGINE)]
    workflow_description: Option<String>,

    /// Add this to the model's task
    #[arg(long, value_name = "TEXT", env = "CUSTOM_PROMPT", hide_env_values = true, help_heading = ENGINE)]
    custom_prompt: Option<String>,

    /// Add the text of this file to the model's task
    #[arg(long, value_name = "FILE", help_heading = ENGINE)]
    custom_prompt_file: Option<PathBuf>,

    #[command(flatten)]
    settings: DetectFlags,
}

#[derive(Debug, Subcommand)]
pub enum Step {
    /// Turn a verdict into the outputs and the exit code of a GitHub Actions step
    Conclude {
        /// What `agentsec detect --output` wrote
        #[arg(long, value_name = "FILE", default_value = RESULT_FILE)]
        result_file: PathBuf,

        /// The stderr of `agentsec detect`, which says why there is no verdict [default: detection.log, beside
        /// --result-file]
        #[arg(long, value_name = "FILE", value_parser = path_or_empty())]
        detection_log: Option<PathBuf>,
    },
}

#[derive(Debug, Clone, Copy, ValueEnum)]
enum Engine {
    Copilot,
    Claude,
    Codex,
}

/// Says that the target is the artifacts of an agent's run.
#[derive(Debug, Clone)]
pub struct Artifacts {
    /// The one that the user named. Without it, the first of the likely ones that opens is used.
    pub repository: Option<PathBuf>,
    pub likely_repositories: Vec<PathBuf>,
}

/// What the user tells the model, and how long it may try.
#[derive(Debug)]
pub struct JudgeOptions {
    pub instructions: Option<String>,
    pub workflow_name: String,
    pub workflow_description: String,
    pub additions: Vec<String>,
    pub retries: u32,
    pub max_turns: u32,
}

/// Whether a missing artifact or a threat fails the job.
pub fn is_strict() -> bool {
    variable_is("GH_AW_DETECTION_CONTINUE_ON_ERROR", "false")
}

pub fn variable_is(name: &str, value: &str) -> bool {
    std::env::var(name).is_ok_and(|own| own.trim().eq_ignore_ascii_case(value))
}

fn path_or_empty() -> impl TypedValueParser<Value = PathBuf> {
    OsStringValueParser::new().map(PathBuf::from)
}

/// The model that a workflow's variables name. With no `--engine` the contract's is Copilot, but a variable that is
/// set for Copilot's own program is then no consent to send it the artifacts.
fn model_of_workflow(engine: Option<Engine>) -> Option<String> {
    let variables: &[_] = match engine {
        None => &["GH_AW_MODEL_DETECTION_COPILOT"],
        Some(Engine::Copilot) => &["GH_AW_MODEL_DETECTION_COPILOT", "COPILOT_MODEL"],
        Some(Engine::Claude) => &["GH_AW_MODEL_DETECTION_CLAUDE", "ANTHROPIC_MODEL"],
        Some(Engine::Codex) => &["GH_AW_MODEL_DETECTION_CODEX"],
    };
    let name = variables.iter().filter_map(|name| std::env::var(name).ok()).find(|name| !name.trim().is_empty())?;
    Some(engine.unwrap_or(Engine::Copilot).qualify(name.trim()))
}

impl DetectArgs {
    /// Where the flags ask for the verdict, and not for a report.
    pub fn verdict_file(&self) -> Option<&Path> {
        let Settings { format, output, .. } = &self.settings.0;
        output.as_deref().filter(|_| matches!(format, None | Some(Format::Json)))
    }

    pub fn resolve(self) -> Result<(Config, JudgeOptions)> {
        let mut settings = self.settings.0;
        let named = settings.model.take().filter(|name| !name.is_empty());
        let named = named.map(|name| self.engine.map(|engine| engine.qualify(&name)).unwrap_or(name));
        settings.model = named.or_else(|| model_of_workflow(self.engine));
        let has_model = settings.model.is_some();
        let (timeout, format) = (self.engine_timeout.or(settings.timeout), settings.format.or(Some(Format::Json)));
        let settings = Settings { untrusted: true, timeout, format, ..settings };

        let folder = self.folder.unwrap_or_default();
        ensure!(folder.is_dir(), "{} is no folder; name the folder of the run's artifacts", folder.display());
        let config = Config::of_kind(Kind::Detection, Target::resolve(&[folder])?, self.config.as_deref(), settings)?;
        ensure!(
            self.engine.is_none() || has_model || config.model.is_some(),
            "`--engine` picks only the provider; add `--model NAME`, set its GH_AW_MODEL_DETECTION_* variable, or pass \
             `--model none` to judge with the plugins alone"
        );
        let workspace = std::env::var_os("GITHUB_WORKSPACE").map(PathBuf::from);
        let likely_repositories = workspace.into_iter().chain([Target::empty()?.root]).collect();
        let artifacts = Some(Artifacts { repository: self.repository, likely_repositories });

        let read = |path: Option<PathBuf>, flag: &str| {
            path.as_deref().map(read_text).transpose().with_context(|| format!("`{flag}` cannot be used"))
        };
        let additions = [self.custom_prompt, read(self.custom_prompt_file, "--custom-prompt-file")?];
        let options = JudgeOptions {
            instructions: read(self.prompt_template, "--prompt-template")?,
            workflow_name: self.workflow_name.unwrap_or_default(),
            workflow_description: self.workflow_description.unwrap_or_default(),
            additions: additions.into_iter().flatten().collect(),
            retries: self.retries,
            max_turns: self.max_turns.get(),
        };
        // The report lists only threats, so each of its findings fails it.
        Ok((Config { artifacts, fail_on: FailOn::Info, only: Vec::new(), ..config }, options))
    }
}

impl Engine {
    /// Puts its provider before a model's name that has none.
    fn qualify(self, model: &str) -> String {
        if model.contains('/') || model == "none" { model.to_owned() } else { format!("{}/{model}", self.provider()) }
    }

    fn provider(self) -> &'static str {
        match self {
            Self::Copilot => "copilot",
            Self::Claude => "anthropic",
            Self::Codex => "openai",
        }
    }
}
