//! One root's tools. Each call gets a scanner of its own, so that it sees the files and the settings as they are now.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use rmcp::model::JsonObject;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;
use tokio::sync::Mutex;

use super::findings;
use crate::agent::{FilesRead, Tool, Toolbox};
use crate::config::Roots;
use crate::config::mcp_args::McpArgs;
use crate::findings::Report;
use crate::llm::ToolSpec;
use crate::scan::{Cancel, KnownSecrets, Progress, Scanner};
use crate::skills::Skills;
use crate::workflow;

pub struct Project {
    pub root: PathBuf,
    /// The root as a report spells it. It is empty unless a repository's top is above it.
    folder: PathBuf,
    args: Arc<McpArgs>,
    roots: Roots,
    secrets: Mutex<KnownSecrets>,
}

/// A tool that is ready for its arguments.
pub struct Call {
    pub scanner: Scanner,
    tool: Tool,
    arguments: Value,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct PlanReview {
    /// Use these methods, whatever the project is made of.
    #[serde(default)]
    skills: Vec<String>,
    /// How many shares to skip.
    #[serde(default)]
    offset: usize,
}

impl Project {
    pub fn new(args: &Arc<McpArgs>, roots: &Roots, root: &Path) -> Self {
        let folder = Roots::in_project(root);
        Self { root: root.to_owned(), folder, args: Arc::clone(args), roots: roots.clone(), secrets: Mutex::default() }
    }

    /// Warns of each tool that cannot be offered.
    pub async fn offer(&self) -> Result<(Scanner, Vec<ToolSpec>)> {
        let mut report = Report::default();
        let (scanner, tools) = self.load(Vec::new(), true, Cancel::default(), &mut report).await?;
        report.failures.iter().chain(&report.gaps).for_each(|problem| tracing::warn!("{problem}"));
        Ok((scanner, tools.into_iter().map(|tool| tool.spec).collect()))
    }

    pub async fn prepare(&self, name: &str, mut arguments: JsonObject, cancel: Cancel) -> Result<Call> {
        // What a plugin's own tool calls a path need not be a file's.
        let is_ours = name.split_once("__").is_none_or(|(_, tool)| tool == "scan");
        let paths = if is_ours { self.make_relative(&mut arguments)? } else { Vec::new() };
        let only = if name == findings::TOOL { paths } else { Vec::new() };

        let (scanner, tools) = self.load(only, needs_map(name), cancel, &mut Report::default()).await?;
        let tool = tools.into_iter().find(|tool| tool.spec.name == name);
        let tool = tool.with_context(|| format!("`{name}` is switched off for this root, or its plugin has failed"))?;
        if !matches!(name, findings::TOOL | "list_references" | "load_reference") {
            scanner.learn_secrets(&mut *self.secrets.lock().await).await?;
        }
        Ok(Call { scanner, tool, arguments: arguments.into() })
    }

    async fn load(
        &self,
        only: Vec<PathBuf>,
        maps: bool,
        cancel: Cancel,
        report: &mut Report,
    ) -> Result<(Scanner, Vec<Tool>)> {
        let (mut config, client) = self.args.resolve(&self.roots, &self.root)?;
        (config.only, config.maps) = (only, maps);
        let skills = Arc::new(Skills::load(&client)?);
        let scanner = Scanner::load(Arc::new(config), Progress::new(drop), cancel).await?;
        let plan = "Profile the project, and divide its code into shares, the riskiest first, each with methods and a checklist.";
        let mut tools = vec![
            findings::tool(&scanner),
            Tool::new("plan_review", plan, (scanner.clone(), skills.clone()), plan_review),
        ];
        tools.extend(Toolbox::new(&scanner, &skills, report).await.tools(&FilesRead::default()));
        Ok((scanner, tools))
    }

    /// Spells `path` and `paths` as the scan does, and gives them.
    fn make_relative(&self, arguments: &mut JsonObject) -> Result<Vec<PathBuf>> {
        let mut paths = Vec::new();
        for (_, value) in arguments.iter_mut().filter(|(key, _)| matches!(key.as_str(), "path" | "paths")) {
            let values = match value {
                Value::Array(items) => items.as_mut_slice(),
                value => std::slice::from_mut(value),
            };
            for value in values {
                let Value::String(text) = value else { continue };
                let path = self.relative(Path::new(text)).with_context(|| format!("`{text}` cannot be used"))?;
                let names: Vec<_> = path.iter().map(|name| name.to_string_lossy()).collect();
                *text = if names.is_empty() { ".".to_owned() } else { names.join("/") };
                paths.push(path);
            }
        }
        Ok(paths)
    }

    /// A client may know the root by another name, such as a link to it.
    fn relative(&self, path: &Path) -> Result<PathBuf> {
        let is_root = |folder: &&Path| folder.is_absolute() && folder.canonicalize().is_ok_and(|it| it == self.root);
        let within = path.ancestors().filter(is_root).last().map_or(Ok(path), |root| path.strip_prefix(root))?;
        let names = within.components().filter(|part| *part != Component::CurDir);
        ensure!(names.clone().all(|part| matches!(part, Component::Normal(_))), "it leads outside the project");
        // A path that an answer gave starts at the repository's top.
        let (names, is_relative): (PathBuf, _) = (names.collect(), path.is_relative());
        let is_reported = is_relative && names.starts_with(&self.folder) && !self.root.join(&names).exists();
        Ok(if is_reported { names } else { self.folder.join(names) })
    }
}

impl Call {
    pub async fn run(&self) -> Result<String, String> {
        self.tool.call(&self.arguments.to_string()).await
    }
}

/// A scan is faster without one.
fn needs_map(tool: &str) -> bool {
    tool != findings::TOOL && !tool.contains("__")
}

async fn plan_review((scanner, skills): (Scanner, Arc<Skills>), arguments: PlanReview) -> Result<String> {
    workflow::outline(&scanner, &skills, &arguments.skills, arguments.offset).await
}
