//! The model that the user named, and the limits on what it may spend.

use std::num::{NonZeroU32, NonZeroU64, NonZeroUsize};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};
use serde::{Deserialize, Deserializer, de};

use super::{Settings, Target, UserFolders};

/// As `--model`, it overrides a model that a file or the environment names.
pub(super) const NO_MODEL: &str = "none";

#[derive(Debug, Clone, Default)]
pub struct ModelConfig {
    /// `PROVIDER/NAME`, not yet checked. So are the next two.
    pub name: String,
    pub analysis: String,
    pub synthesis: String,
    pub base_url: Option<String>,
    pub api_key_command: Option<String>,
    /// `Name: value`, not yet checked. The weakest comes first.
    pub headers: Vec<String>,
    pub ca_file: Option<PathBuf>,
    pub reasoning_effort: Option<String>,
    /// If any, the routing is skipped.
    pub skills: Vec<String>,
    /// Those that the user named, and then the usual ones, which need not exist. The first card of a name counts.
    pub named_skill_folders: Vec<PathBuf>,
    pub usual_skill_folders: Vec<PathBuf>,
    /// The user's own words, or nothing.
    pub system_message: String,
    pub prompt: String,
    pub steps: Steps,
    pub trust_triage: bool,
    pub dry_run: bool,
    pub log_dir: Option<PathBuf>,
    pub uses_cache: bool,
    pub limits: ModelLimits,
}

/// How far a review goes. Each has the steps of the one before.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Steps {
    Triage,
    Summary,
    #[default]
    All,
}

/// Every limit has a default, so that a run always ends and no bill is a surprise.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ModelLimits {
    pub max_llm_calls: u64,
    pub max_tool_calls: u64,
    pub max_tokens: u64,
    /// `None` leaves it to what the model allows.
    pub max_output_tokens: Option<u32>,
    /// `None` if it is not known until the server rejects a request.
    pub context_window: Option<u64>,
    pub max_concurrent: usize,
    pub timeout: Duration,
    pub request_timeout: Duration,
}

impl Default for ModelLimits {
    fn default() -> Self {
        Self {
            max_llm_calls: 300,
            max_tool_calls: 600,
            max_tokens: 2_000_000,
            max_output_tokens: None,
            context_window: None,
            max_concurrent: 4,
            timeout: Duration::from_secs(3_600),
            request_timeout: Duration::from_secs(600),
        }
    }
}

impl ModelLimits {
    fn resolve(settings: &Settings) -> Self {
        let default = Self::default();
        Self {
            max_llm_calls: settings.max_llm_calls.map_or(default.max_llm_calls, NonZeroU64::get),
            max_tool_calls: settings.max_tool_calls.map_or(default.max_tool_calls, NonZeroU64::get),
            max_tokens: settings.max_tokens.map_or(default.max_tokens, NonZeroU64::get),
            max_output_tokens: settings.max_output_tokens.map(NonZeroU32::get),
            context_window: settings.context_window.map(NonZeroU64::get),
            max_concurrent: settings.max_concurrent.map_or(default.max_concurrent, NonZeroUsize::get),
            timeout: settings.timeout.map_or(default.timeout, |time| time.0),
            request_timeout: settings.request_timeout.map_or(default.request_timeout, |time| time.0),
        }
    }
}

impl ModelConfig {
    /// Only naming a model is consent to send it source code.
    pub(super) fn resolve(settings: &Settings, target: &Target, user: Option<&UserFolders>) -> Result<Option<Self>> {
        let Some(name) = settings.model.clone().filter(|name| name != NO_MODEL) else {
            ensure!(!settings.dry_run, "`--dry-run` plans a model's review; add `--model PROVIDER/NAME`");
            if let Some(flag) = idle_flag(settings).filter(|_| settings.model.is_none()) {
                tracing::warn!(
                    "`--{flag}` is unused, since no model is named; add `--model PROVIDER/NAME` for a review"
                );
            }
            return Ok(None);
        };
        let usual = user.map(|user| [user.config.join("skills"), user.home.join(".copilot/skills")]);
        let prompt = wording(&settings.prompt, settings.prompt_file.as_deref(), target)?;
        Ok(Some(Self {
            analysis: settings.model_analysis.clone().unwrap_or_else(|| name.clone()),
            synthesis: settings.model_synthesis.clone().unwrap_or_else(|| name.clone()),
            name,
            base_url: settings.base_url.clone(),
            api_key_command: settings.api_key_command.clone(),
            headers: settings.header.clone(),
            ca_file: settings.ca_file.as_ref().map(|file| target.on_disk(file)).transpose()?,
            reasoning_effort: settings.reasoning_effort.clone(),
            skills: settings.skills.clone(),
            named_skill_folders: settings.skills_dir.iter().map(|it| target.on_disk(it)).collect::<Result<_>>()?,
            usual_skill_folders: usual.into_iter().flatten().collect(),
            system_message: wording(&settings.system_message, settings.system_message_file.as_deref(), target)?,
            prompt: prompt.replace("{folder_path}", &target.folder()),
            steps: match (settings.triage_only, settings.no_llm_analysis) {
                (true, _) => Steps::Triage,
                (false, true) => Steps::Summary,
                (false, false) => Steps::All,
            },
            trust_triage: settings.trust_triage,
            dry_run: settings.dry_run,
            log_dir: settings.log_dir.clone(),
            uses_cache: !settings.no_model_cache,
            limits: ModelLimits::resolve(settings),
        }))
    }
}

/// A flag that suggests that the user expects a review.
fn idle_flag(settings: &Settings) -> Option<&'static str> {
    let flags = [
        ("base-url", settings.base_url.is_some()),
        ("model-analysis", settings.model_analysis.is_some()),
        ("model-synthesis", settings.model_synthesis.is_some()),
        ("skills", !settings.skills.is_empty()),
        ("triage-only", settings.triage_only),
        ("prompt", settings.prompt.is_some() || settings.prompt_file.is_some()),
        ("system-message", settings.system_message.is_some() || settings.system_message_file.is_some()),
    ];
    flags.into_iter().find_map(|(flag, is_given)| is_given.then_some(flag))
}

fn wording(text: &Option<String>, file: Option<&Path>, target: &Target) -> Result<String> {
    let text = text.clone().map(Ok).or_else(|| file.map(|file| target.read_text(file))).transpose()?;
    Ok(text.unwrap_or_default().replace("\r\n", "\n").trim().to_owned())
}

/// The usual error for a wrong type would quote the value, which may be a credential.
pub(super) fn header_lines<'de, D: Deserializer<'de>>(value: D) -> Result<Vec<String>, D::Error> {
    Vec::deserialize(value).map_err(|_| de::Error::custom(r#"`header` must be a list, such as ["Name: value"]"#))
}
