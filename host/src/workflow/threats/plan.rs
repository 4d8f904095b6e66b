//! Has a model classify the system, divide it into subsystems and draw its flows, and checks that all of it fits.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::sync::Arc;

use anyhow::{Result, ensure};
use schemars::JsonSchema;
use serde::Deserialize;

use super::material::{Material, one_of};
use crate::agent::{FilesRead, Stop, Task, Tool, listing, relative};
use crate::findings::threats::{AppType, Boundary, Design, Element, Flow, Subsystem};
use crate::findings::{Report, tally};
use crate::workflow::profile;
use crate::workflow::session::Context;

const INSTRUCTIONS: &str = include_str!("../../../../skills/prompts/threat-plan.md");
const MAX_TURNS: u32 = 12;
const PATHS_SHOWN: usize = 300;
const LONGEST_NAME: usize = 60;
const LONGEST_PURPOSE: usize = 400;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SubmitPlan {
    /// The system's name.
    name: String,
    /// What it does and for whom, in a sentence.
    purpose: String,
    app_type: AppType,
    /// 3 to 7.
    subsystems: Vec<Part>,
    /// 2 to 20.
    elements: Vec<Element>,
    /// 1 to 40.
    flows: Vec<Flow>,
    /// At most 6.
    trust_boundaries: Vec<Boundary>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Part {
    name: String,
    /// What it does, in a sentence.
    purpose: String,
    /// Its files and folders. Leave it out if there is no code.
    paths: Option<Vec<String>>,
}

pub async fn plan(
    context: &Context<'_>,
    material: &Arc<Material>,
    app_type: Option<AppType>,
    report: &Report,
) -> Result<Design, Stop> {
    let mut prompt = if material.has_code { overview(context, report) } else { String::new() };
    prompt.extend(app_type.map(|it| format!("\nThe user says that its type is `{}`.\n", it.name())));
    prompt += &material.closing(context);
    let conclusion = Tool::new("submit_plan", "Hand in the plan.", Arc::clone(material), submit_plan);
    let task = Task::new("plan".to_owned(), &context.models.main, INSTRUCTIONS, prompt, conclusion);
    let read = FilesRead::default();
    let lookups = material.lookups(context, &read);
    let design = context.agent.run(Task { lookups, read, max_turns: MAX_TURNS, ..task }).await?;
    Ok(Design { app_type: app_type.unwrap_or(design.app_type), ..design })
}

/// The files, or of a large project its folders, the shallowest first.
fn overview(context: &Context<'_>, report: &Report) -> String {
    let mut paths: Vec<_> = context.scanner.chosen_files().map(|(path, _)| path.to_owned()).collect();
    if paths.len() > PATHS_SHOWN {
        let folders = tally(paths.iter().map(|path| path.rsplit_once('/').map_or(".", |(folder, _)| folder)));
        paths = folders.iter().map(|(folder, files)| format!("{folder}/ (files: {files})")).collect();
        paths.sort_by_key(|folder| folder.matches('/').count());
    }
    let profile = report.review.as_ref().map(|review| profile::describe(&review.profile)).unwrap_or_default();
    format!("{profile}\nIts files:\n{}", listing(&paths, PATHS_SHOWN))
}

async fn submit_plan(material: Arc<Material>, plan: SubmitPlan) -> Result<Design> {
    check(&material, plan, &[]).await
}

/// A subsystem with no `paths` takes the files of the `earlier` one of its name.
pub async fn check(material: &Material, plan: SubmitPlan, earlier: &[Subsystem]) -> Result<Design> {
    let SubmitPlan { name, purpose, app_type, subsystems: parts, mut elements, mut flows, mut trust_boundaries } = plan;
    check_count("subsystems", parts.len(), 3..=7)?;
    check_count("elements", elements.len(), 2..=20)?;
    check_count("flows", flows.len(), 1..=40)?;
    check_count("trust_boundaries", trust_boundaries.len(), 0..=6)?;

    let mut subsystems = Vec::new();
    for part in parts {
        subsystems.push(subsystem(material, part, earlier).await?);
    }
    check_distinct("subsystems", subsystems.iter().map(|it| &it.name))?;

    // The rest of the plan refers to an element by its name before masking.
    let spelt: Vec<_> = elements.iter().map(|it| it.name.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    for element in &mut elements {
        element.name = material.label("name", &element.name, LONGEST_NAME).await?;
    }
    check_distinct("elements", elements.iter().map(|it| &it.name))?;
    let element = |field: &str, given: &str| -> Result<String> {
        let name = one_of(field, given, &spelt)?;
        Ok(elements.iter().zip(&spelt).filter(|(_, it)| **it == name).map(|(it, _)| it.name.clone()).collect())
    };
    for flow in &mut flows {
        (flow.from, flow.to) = (element("from", &flow.from)?, element("to", &flow.to)?);
        ensure!(flow.from != flow.to, "a flow leads from `{}` to itself; drop it", flow.from);
        flow.data = material.label("data", &flow.data, 2 * LONGEST_NAME).await?;
    }
    for boundary in &mut trust_boundaries {
        boundary.name = material.label("name", &boundary.name, LONGEST_NAME).await?;
        ensure!(!boundary.elements.is_empty(), "the boundary `{}` has no element; drop it", boundary.name);
        boundary.elements = boundary.elements.iter().map(|it| element("elements", it)).collect::<Result<_>>()?;
    }
    check_distinct("trust_boundaries", trust_boundaries.iter().flat_map(|it| &it.elements))?;

    let name = material.label("name", &name, LONGEST_NAME).await?;
    let purpose = material.label("purpose", &purpose, LONGEST_PURPOSE).await?;
    Ok(Design { name, purpose, app_type, subsystems, elements, flows, trust_boundaries })
}

async fn subsystem(
    material: &Material,
    Part { name, purpose, paths }: Part,
    earlier: &[Subsystem],
) -> Result<Subsystem> {
    let name = material.label("name", &name, LONGEST_NAME).await?;
    let purpose = material.label("purpose", &purpose, LONGEST_PURPOSE).await?;
    let mut files = BTreeSet::new();
    if material.has_code {
        for path in paths.unwrap_or_default() {
            let under = files_under(material, &path);
            ensure!(!under.is_empty(), "`{path}` is not a file or folder of the project; use one that you were shown");
            files.extend(under);
        }
        if files.is_empty() {
            files.extend(earlier.iter().filter(|it| it.name == name).flat_map(|it| it.files.clone()));
        }
        ensure!(!files.is_empty(), "the subsystem `{name}` has no `paths`; give its files or folders");
    }
    Ok(Subsystem { name, purpose, files: files.into_iter().collect(), files_read: Vec::new(), account: None })
}

fn files_under(material: &Material, path: &str) -> Vec<String> {
    let path = relative(path).trim_end_matches('/');
    let is_under = |file: &&str| {
        matches!(path, "" | ".") || file.strip_prefix(path).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    };
    material.scanner.chosen_files().map(|(file, _)| file).filter(is_under).map(str::to_owned).collect()
}

fn check_count(field: &str, count: usize, allowed: RangeInclusive<usize>) -> Result<()> {
    ensure!(allowed.contains(&count), "`{field}` has {count} entries; give {} to {}", allowed.start(), allowed.end());
    Ok(())
}

fn check_distinct<'a>(field: &str, names: impl Iterator<Item = &'a String>) -> Result<()> {
    let mut seen = BTreeSet::new();
    for name in names {
        ensure!(seen.insert(name.to_lowercase()), "`{field}` has `{name}` twice; give it once");
    }
    Ok(())
}
