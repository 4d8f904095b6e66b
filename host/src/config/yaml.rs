//! Reads the `agentsec.yaml` of the Python AgentSec, so that its users need not rewrite theirs.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::{Settings, Target, UserFolders};

const NAMES: [&str; 4] = ["agentsec.yaml", "agentsec.yml", ".agentsec.yaml", ".agentsec.yml"];

#[derive(Default, Deserialize)]
#[serde(default)]
struct File {
    model: Option<String>,
    model_analysis: Option<String>,
    model_synthesis: Option<String>,
    enable_llm_analysis: Option<bool>,
    system_message: Option<String>,
    system_message_file: Option<PathBuf>,
    initial_prompt: Option<String>,
    initial_prompt_file: Option<PathBuf>,
    #[serde(flatten)]
    others: BTreeMap<String, IgnoredAny>,
}

pub fn has_yaml_extension(path: &Path) -> bool {
    path.extension().is_some_and(|extension| ["yaml", "yml"].iter().any(|it| extension.eq_ignore_ascii_case(it)))
}

/// The user's own.
pub fn find(folders: &UserFolders) -> Option<PathBuf> {
    let mut paths = [&folders.home, &folders.config].into_iter().flat_map(|folder| NAMES.map(|name| folder.join(name)));
    paths.find(|path| path.is_file())
}

/// Its keys can name a model and its prompts, so one that was only found in the target is not read at all.
pub fn warn_of_found(target: &Target, user_files: &[PathBuf]) {
    let is_users = |path: &PathBuf| user_files.iter().any(|own| own.canonicalize().ok() == path.canonicalize().ok());
    if let Some(found) = NAMES.iter().find_map(|name| target.find(name)).filter(|path| !is_users(path)) {
        tracing::warn!(
            "{0} is ignored, since it can name a model and its prompts; pass `-c {0}` to accept it",
            found.display()
        );
    }
}

pub fn parse(path: &Path, text: &str) -> Result<Settings> {
    // A snippet could quote a secret.
    let file =
        serde_saphyr::from_str_with_options::<Option<File>>(text, serde_saphyr::options! { with_snippet: false });
    let file = file.map_err(|error| anyhow!("{}: {error}", path.display()))?.unwrap_or_default();
    for key in file.others.keys() {
        tracing::warn!("`{key}` in {} is ignored; other settings go in agentsec.toml", path.display());
    }
    // That tool knew only Copilot's models.
    let qualify = |name: String| if name.contains('/') { name } else { format!("copilot/{name}") };
    Ok(Settings {
        model: file.model.map(qualify),
        model_analysis: file.model_analysis.map(qualify),
        model_synthesis: file.model_synthesis.map(qualify),
        no_llm_analysis: file.enable_llm_analysis == Some(false),
        system_message: file.system_message,
        system_message_file: file.system_message_file,
        prompt: file.initial_prompt,
        prompt_file: file.initial_prompt_file,
        ..Settings::default()
    })
}
