//! Offers each plugin to a model: its scanner as `PLUGIN__scan`, and its own tools as `PLUGIN__TOOL`.

use std::fmt::Write;

use anyhow::{Result, ensure};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::text::{bounded, listing, quoted};
use crate::agent::Tool;
use crate::findings::{PluginInfo, Problem, Report};
use crate::llm::ToolSpec;
use crate::scan::{self, Scanner};

const HITS: usize = 50;
const PROBLEMS: usize = 10;
const NAME_BYTES: usize = 64;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Scan {
    /// Files or folders.
    paths: Vec<String>,
}

pub async fn tools(scanner: &Scanner, report: &mut Report) -> Vec<Tool> {
    let mut tools = Vec::new();
    for plugin in scanner.plugins() {
        let has_failed = report.failures.iter().any(|failure| failure.plugin.as_ref() == Some(&plugin.name));
        let has_no_files = !has_failed && report.plugins.iter().any(|it| it.name == plugin.name && it.files == 0);
        let problem = |what: &str, error| Problem::new(format!("{what}: {error:#}")).plugin(&plugin.name);
        match tools_of(scanner, plugin, !has_no_files).await {
            Ok(offered) => {
                for tool in offered {
                    // One tool that a provider rejects would fail every request.
                    match check(&tool.spec, &tools) {
                        Ok(()) => tools.push(tool),
                        Err(error) => report.gaps.push(problem("a tool was not offered to the model", error)),
                    }
                }
            }
            Err(_) if scanner.cancel().is_cancelled() => break,
            Err(error) => report.failures.push(problem("its tools could not be listed", error)),
        }
    }
    tools
}

async fn tools_of(scanner: &Scanner, plugin: &PluginInfo, can_scan: bool) -> Result<Vec<Tool>> {
    let key = &plugin.name;
    let description = format!("Run this scanner: {}", scanner.mask(&plugin.description).await?);
    let scan = Tool::new(&format!("{key}__scan"), &description, (scanner.clone(), key.clone()), run_scan);
    let mut tools = Vec::from_iter(can_scan.then_some(scan));
    for scan::Tool { name, description, parameters } in scanner.tools(key).await? {
        let spec = ToolSpec { name: format!("{key}__{name}"), description, parameters };
        tools.push(Tool::with_spec(spec, (scanner.clone(), key.clone(), name), run_tool));
    }
    Ok(tools)
}

fn check(ToolSpec { name, parameters, .. }: &ToolSpec, tools: &[Tool]) -> Result<()> {
    let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-'));
    ensure!(is_plain && name.len() <= NAME_BYTES, "`{name}` must be at most {NAME_BYTES} letters, digits, `_` or `-`");
    ensure!(tools.iter().all(|tool| tool.spec.name != *name), "`{name}` is taken; rename the tool");
    ensure!(parameters["type"] == "object", "the parameters of `{name}` must be the schema of an object");
    Ok(())
}

async fn run_scan((scanner, plugin): (Scanner, String), Scan { paths }: Scan) -> Result<String> {
    ensure!(!paths.is_empty(), "`paths` is empty; name a file or a folder");
    let paths: Vec<_> = paths.iter().map(|path| super::relative(path).to_owned()).collect();
    let report = scanner.scan_paths(&plugin, &paths).await?;
    let hits = report.findings.iter().map(|hit| {
        let (path, line) = (&hit.location.path, hit.location.start.line);
        format!("{path}:{line}: {} ({}): {}", hit.rule_id, hit.severity, hit.message)
    });
    let problems = report.failures.iter().chain(&report.gaps).map(|problem| format!("Not fully scanned: {problem}"));
    let problems = problems.chain(report.notes.iter().map(|note| format!("Note: {note}")));
    Ok(bounded(&format!(
        "Files scanned: {}. Hits: {}.\n{}{}",
        report.coverage.files,
        report.findings.len(),
        listing(&problems.collect::<Vec<_>>(), PROBLEMS),
        listing(&hits.collect::<Vec<_>>(), HITS),
    )))
}

async fn run_tool((scanner, plugin, tool): (Scanner, String, String), arguments: Map<String, Value>) -> Result<String> {
    let answer = scanner.call_tool(&plugin, &tool, &Value::Object(arguments).to_string()).await?;
    let mut text = answer.json;
    for location in &answer.locations {
        let _ = write!(text, "\n{}", quoted(location));
    }
    Ok(bounded(&text))
}
