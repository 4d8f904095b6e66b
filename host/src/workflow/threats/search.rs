//! The conversations that look for threats: one for each subsystem, and one across them.

use std::fmt::Write;
use std::sync::Arc;

use anyhow::{Result, ensure};
use schemars::JsonSchema;
use serde::Deserialize;

use super::material::Material;
use super::recorder::{Recorder, Scope};
use crate::agent::{FilesRead, Stop, Task, Tool, listing};
use crate::findings::Finding;
use crate::findings::threats::{AppType, Design, Subsystem, Threat};
use crate::scan::Event;
use crate::skills::Card;
use crate::workflow::session::Context;

pub const RULES: &str = include_str!("../../../../skills/prompts/threat-rules.md");
const WITHIN: &str = include_str!("../../../../skills/prompts/threat-subsystem.md");
const ACROSS: &str = include_str!("../../../../skills/prompts/threat-cross-cutting.md");
pub const MAX_TURNS: u32 = 40;
const FILES_SHOWN: usize = 150;
const FINDINGS_SHOWN: usize = 40;

pub struct Search {
    /// What was handed in before the conversation ended, however it ended.
    pub threats: Vec<Threat>,
    pub account: Result<String, Stop>,
    pub files_read: Vec<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Finish {
    /// A paragraph of plain text.
    summary: String,
}

pub async fn subsystem(context: &Context<'_>, material: &Arc<Material>, design: &Design, index: usize) -> Search {
    let Subsystem { name, purpose, files, .. } = &design.subsystems[index];
    let mut prompt = format!("{}\nYour subsystem: {name}\n{purpose}\n", describe(design));
    if !files.is_empty() {
        let _ = write!(prompt, "\nIts files:\n{}", listing(files, FILES_SHOWN));
    }
    prompt += &findings(material, |finding| files.contains(&finding.location.path));
    prompt += &(cards(context, design.app_type) + &material.closing(context));

    let recorder = Recorder::new(material, design, context.skills.fields(), Scope::Subsystem(name.clone()));
    let read = FilesRead::default();
    let state = (Arc::clone(material), Arc::clone(&recorder), read.clone());
    let conclusion = Tool::new("finish_subsystem", "Say what you examined, and what not.", state, finish_subsystem);
    let (name, instructions) = (format!("subsystem-{}", index + 1), format!("{WITHIN}\n{RULES}"));
    let task = Task::new(name, &context.models.analysis, &instructions, prompt, conclusion);
    let search = run(context, material, &recorder, Task { read, ..task }).await;
    context.progress.send(Event::Modelled);
    search
}

pub async fn across(context: &Context<'_>, material: &Arc<Material>, design: &Design, threats: &[Threat]) -> Search {
    let mut prompt = describe(design) + "\nIts subsystems:\n";
    for Subsystem { name, purpose, account, .. } in &design.subsystems {
        let _ = writeln!(prompt, "{name}: {purpose} {}", account.as_deref().unwrap_or("Its search did not finish."));
    }
    let lines: Vec<_> = threats.iter().map(line).collect();
    let _ = write!(prompt, "\nThreats so far: {}\n{}", lines.len(), listing(&lines, usize::MAX));
    prompt += &(findings(material, |_| true) + &cards(context, design.app_type) + &material.closing(context));

    let scope = Scope::Across(threats.iter().map(|threat| threat.id.clone()).collect());
    let recorder = Recorder::new(material, design, context.skills.fields(), scope);
    let conclusion = Tool::new("finish_model", "Hand in the summary.", Arc::clone(material), finish_model);
    let instructions = format!("{ACROSS}\n{RULES}");
    let task = Task::new("cross-cutting".to_owned(), &context.models.synthesis, &instructions, prompt, conclusion);
    run(context, material, &recorder, task).await
}

async fn run(context: &Context<'_>, material: &Material, recorder: &Arc<Recorder>, task: Task<String>) -> Search {
    let (lookups, read) = (material.lookups(context, &task.read), task.read.clone());
    let account =
        context.agent.run(Task { lookups, records: vec![recorder.tool()], max_turns: MAX_TURNS, ..task }).await;
    let threats = std::mem::take(&mut *recorder.threats());
    Search { threats, account, files_read: read.paths() }
}

/// Otherwise a model that did nothing would pass for one that found nothing.
async fn finish_subsystem(state: (Arc<Material>, Arc<Recorder>, FilesRead), finish: Finish) -> Result<String> {
    let (material, recorder, read) = state;
    let has_looked = !material.has_code || !read.paths().is_empty() || !recorder.threats().is_empty();
    ensure!(has_looked, "you have read no file yet; call `read_file` first");
    material.prose("summary", &finish.summary).await
}

async fn finish_model(material: Arc<Material>, Finish { summary }: Finish) -> Result<String> {
    material.prose("summary", &summary).await
}

fn describe(design: &Design) -> String {
    let elements: Vec<_> = design.elements.iter().map(|it| it.name.as_str()).collect();
    let mut text = format!("The system: {} ({})\n{}\n", design.name, design.app_type.name(), design.purpose);
    let _ = writeln!(text, "\nIts elements: {}\nIts flows:", elements.join("; "));
    for flow in &design.flows {
        let crossing = if design.crosses_boundary(flow) { " (crosses a trust boundary)" } else { "" };
        let _ = writeln!(text, "{} -> {}: {}{crossing}", flow.from, flow.to, flow.data);
    }
    text
}

pub fn findings(material: &Material, is_shown: impl Fn(&Finding) -> bool) -> String {
    let line = |(number, it): (usize, &Finding)| {
        format!("{number}. {}:{} {}: {}", it.location.path, it.location.start.line, it.rule_id, it.message)
    };
    let lines: Vec<_> = (1..).zip(&material.findings).filter(|(_, it)| is_shown(it)).map(line).collect();
    if lines.is_empty() {
        String::new()
    } else {
        format!("\nThe plugins' findings:\n{}", listing(&lines, FINDINGS_SHOWN))
    }
}

/// Small models do not list the references by themselves. A card of the user's that adds a field is always named.
pub fn cards(context: &Context<'_>, app_type: AppType) -> String {
    let is_named = |card: &&Card| match card.name.as_str() {
        "mitre-attack" => true,
        "owasp-llm" | "mitre-atlas" => app_type != AppType::Web,
        "owasp-agentic" | "agent-insider" => app_type == AppType::Agentic,
        _ => !card.adds_fields.is_empty(),
    };
    let cards = context.skills.cards().iter().filter(is_named).map(|it| format!("{}: {}\n", it.name, it.when_to_load));
    format!("\nCall `load_reference` for those of these that apply:\n{}", cards.collect::<String>())
}

pub fn line(Threat { id, title, category, subsystems, score, citations, .. }: &Threat) -> String {
    let places: Vec<_> = citations.iter().map(|it| format!("{}:{}", it.path, it.start.line)).collect();
    format!("{id} ({}; {}; {score:.1}) {title} [{}]", subsystems.join(", "), category.title(), places.join(", "))
}
